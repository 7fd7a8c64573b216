// Converts the units of rates and times that other tools and papers use.
#pragma once

// Returns the factor that converts `unit`, such as TB/s or MiB/s, to `wanted`, such as GB/s.
// Returns 0 if they measure different things.
double rate_factor(const char *unit, const char *wanted);

// Returns the seconds in one `unit`, such as "ms", "hours" or "us/step". Returns 0 if the unit is
// not a time, such as "ns/day".
double time_factor(const char *unit);
