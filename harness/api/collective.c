#include "api/collective.h"

const char *const collective_operation_names[] = {"all_reduce", "all_gather", "reduce_scatter",
                                                  "all_to_all", "broadcast",  NULL};

const Field agreement_fields[] = {FIELD(Agreement, value), FIELD(Agreement, text), {0}};

uint64_t collective_size(const Collective *collective) {
    return collective->part_bytes *
           (uint64_t)MAX(collective_input_parts(collective), collective_output_parts(collective));
}

double collective_bus_bytes(const Collective *collective) {
    const double size = (double)collective_size(collective), members = collective->members;
    if (collective->operation == BROADCAST)
        return size;
    return (collective->operation == ALL_REDUCE ? 2 : 1) * size * (members - 1) / members;
}

bool agree_on_largest(const Lockstep *lockstep, double *value, GError **error) {
    Agreement agreement = {*value};
    if (lockstep && !lockstep->agree(lockstep->context, &agreement, error))
        return false;
    *value = agreement.value;
    return true;
}

bool agree_on_any(const Lockstep *lockstep, bool *is_true, GError **error) {
    double value = *is_true;
    const bool agreed = agree_on_largest(lockstep, &value, error);
    *is_true = value > 0;
    return agreed;
}

bool await_members(const Lockstep *lockstep, GError **error) {
    return agree_on_largest(lockstep, &(double){0}, error);
}
