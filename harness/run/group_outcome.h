// Settles the outcomes of a group that ran in lockstep, where one member's fault spoils the case
// for all.
#pragma once

#include "run/group_run.h"

// If all members are ok, and the rate is the group's, gives each the group's samples. Otherwise
// only the members at fault keep their failure, and the others are skipped with a reason that names
// one of them.
void settle_group_outcomes(GroupRun *group_run);
