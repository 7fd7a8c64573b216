#include "collective/communicator.h"

#include "pattern/pattern.h"

const char *const communicator_library_names[] = {"auto", "nccl", "mpi", NULL};

bool communicator_check_path(const Value *library, bool on_device, GError **error) {
    return on_device || library->whole != LIBRARY_NCCL ||
           FAIL(error, ERROR_INPUT,
                "path: host needs library: mpi, since NCCL works on the devices");
}

void communicator_resolve_library(Value *library, bool on_device, const Target *target) {
    if (library->whole == LIBRARY_AUTO)
        library->whole = on_device && target->has_nccl ? LIBRARY_NCCL : LIBRARY_MPI;
}

bool communicator_open(Communicator *communicator, BenchContext *bench,
                       const Collective *collective, bool on_device, GError **error) {
    const size_t in = collective->part_bytes * (size_t)collective_input_parts(collective);
    const size_t out = collective->part_bytes * (size_t)collective_output_parts(collective);
    const Relay *relay = bench->relay;
    communicator->collective = *collective;
    if (!on_device)
        return (communicator->input =
                    bench_wrap_host_memory(bench, MEMORY_EXTERNAL, relay->outbox, in, error)) &&
               (communicator->output =
                    bench_wrap_host_memory(bench, MEMORY_EXTERNAL, relay->inbox, out, error));
    if (!(communicator->input = bench_allocate(bench, MEMORY_DEVICE, in, error)) ||
        !(communicator->output = bench_allocate(bench, MEMORY_DEVICE, out, error)))
        return false;
    if (collective->uses_nccl)
        return (communicator->nccl = nccl_join(bench, error));
    outcome_add_flag(bench->outcome, "through_host");
    const bool sends = collective->operation != BROADCAST || bench->lockstep->member == 0;
    return (!sends || (communicator->outbox = bench_wrap_host_memory(bench, MEMORY_EXTERNAL_PINNED,
                                                                     relay->outbox, in, error))) &&
           (communicator->inbox =
                bench_wrap_host_memory(bench, MEMORY_EXTERNAL_PINNED, relay->inbox, out, error));
}

void communicator_close(Communicator *communicator) {
    g_clear_pointer(&communicator->nccl, nccl_leave);
}

bool communicator_reset(const Communicator *communicator, BenchContext *bench, GError **error) {
    return bench_poison(bench, communicator->output, error) &&
           (!communicator->outbox || bench_poison(bench, communicator->outbox, error)) &&
           (!communicator->inbox || bench_poison(bench, communicator->inbox, error));
}

static bool copy_and_wait(BenchContext *bench, const Buffer *to, const Buffer *from,
                          GError **error) {
    return !to || !from ||
           (bench_copy(bench, &(Copy){to, from, .bytes = to->size}, error) &&
            bench_wait(bench, 0, error));
}

bool communicator_enqueue(const Communicator *communicator, BenchContext *bench, GError **error) {
    if (communicator->nccl) {
        bench->relay->state->asked++; // after a timeout, the count shows which member fell behind
        return nccl_enqueue(communicator->nccl, &communicator->collective, communicator->input,
                            communicator->output, error);
    }
    return copy_and_wait(bench, communicator->outbox, communicator->input, error) &&
           bench_swap(bench, error) &&
           copy_and_wait(bench, communicator->output, communicator->inbox, error);
}

static bool verify_copy(BenchContext *bench, const Buffer *to, const Buffer *from,
                        Precision precision, const char *where, GError **error) {
    if (!to || !from || pattern_check_equal(bench, to, from, precision, error))
        return true;
    g_prefix_error(error, "in the copy %s, ", where);
    return false;
}

bool communicator_verify(const Communicator *communicator, BenchContext *bench, GError **error) {
    if (communicator->nccl)
        return nccl_report(communicator->nccl, bench->outcome, error);
    const Precision precision = communicator->collective.precision;
    return verify_copy(bench, communicator->outbox, communicator->input, precision,
                       "down to the host", error) &&
           verify_copy(bench, communicator->output, communicator->inbox, precision,
                       "up to the device", error);
}

bool communicator_wrong_arrival(int sender, GError **error) {
    if (error && error_kind(*error) == ERROR_WRONG)
        (*error)->code = ERROR_GROUP_WRONG;
    if (sender < 0)
        g_prefix_error(error, "in what arrived from the group, ");
    else
        g_prefix_error(error, "in what arrived from member %d, ", sender);
    return false;
}
