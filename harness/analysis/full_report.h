// Fills the HTML page that holds every report that applies. The SQL in scripts/charts/page says
// which reports apply, and in what order.
#pragma once

#include "analysis/report_dispatch.h"

bool full_report_fill(const ReportRequest *request, GError **error);
