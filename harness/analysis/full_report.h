// The page with every report that applies. scripts/charts/page says which do, and in what order.
#pragma once

#include "analysis/report_dispatch.h"

bool full_report_fill(const ReportRequest *request, GError **error);
