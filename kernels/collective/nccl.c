#include "collective/nccl.h"

#include "base/library.h"
#include "base/text.h"
#include "collective/nccl_abi.h"
#include "collective/nccl_log.h"

// clang-format off
#define EACH_FUNCTION(X) \
    X(ncclGetVersion) \
    X(ncclGetErrorString) \
    X(ncclGetUniqueId) \
    X(ncclCommInitRank) \
    X(ncclCommAbort) \
    X(ncclCommGetAsyncError) \
    X(ncclGroupStart) \
    X(ncclGroupEnd) \
    X(ncclAllReduce) \
    X(ncclReduceScatter) \
    X(ncclAllGather) \
    X(ncclBroadcast) \
    X(ncclSend) \
    X(ncclRecv)
// clang-format on

struct Nccl {
    EACH_FUNCTION(FUNCTION_MEMBER)
    FUNCTION_MEMBER(ncclGetLastError) // NULL in an old library
    BenchContext *bench;
    NcclComm *comm;
    size_t log_offset;
};

static bool open_library(Nccl *nccl, const Backend *backend, GError **error) {
    if (!backend->cuda_handles)
        return FAIL(error, ERROR_UNSUPPORTED, "NCCL runs only under CUDA: use library: mpi");
    void *library = dlopen("libnccl.so.2", RTLD_LAZY);
    BIND_MEMBER(library, nccl, ncclGetLastError);
#define BIND(name) BIND_MEMBER(library, nccl, name) &&
    return (library && EACH_FUNCTION(BIND) true) ||
           FAIL(error, ERROR_UNAVAILABLE,
                "NCCL 2.7 or later is not installed (%s): add its folder to LD_LIBRARY_PATH, or "
                "use library: mpi",
                dlerror());
}

bool nccl_is_usable(const Backend *backend) {
    Nccl nccl;
    return open_library(&nccl, backend, NULL);
}

// A failure to join is blamed on the setup. After that, only an error of CUDA is blamed on the
// member's own device.
static bool succeeded(const Nccl *nccl, int result, const char *call, GError **error) {
    if (result == NCCL_SUCCESS)
        return true;
    const char *detail = nccl->ncclGetLastError ? nccl->ncclGetLastError(NULL) : "";
    const ErrorKind kind = !nccl->comm                 ? ERROR_SETUP
                           : result == NCCL_CUDA_ERROR ? ERROR_FAILED
                                                       : ERROR_GROUP_FAILED;
    return FAIL(error, kind, "%s: %s%s%s", call, nccl->ncclGetErrorString(result),
                detail[0] ? ": " : "", detail);
}

#define NCCL(error, function, ...) succeeded(nccl, nccl->function(__VA_ARGS__), #function, error)

// Member 0 makes the id, and the ranks pass it on to the others.
static bool share_id(const Nccl *nccl, NcclId *id, GError **error) {
    const Lockstep *lockstep = nccl->bench->lockstep;
    Agreement agreement = {0};
    if (lockstep->member == 0) {
        if (!NCCL(error, ncclGetUniqueId, id))
            return false;
        g_autofree char *text = g_base64_encode((const guchar *)id, sizeof *id);
        SET_TEXT(agreement.text, text);
    }
    if (!lockstep->agree(lockstep->context, &agreement, error))
        return false;
    gsize length = 0;
    g_autofree guchar *bytes = g_base64_decode(agreement.text, &length);
    if (length != sizeof *id)
        return FAIL(error, ERROR_SETUP, "NCCL's id did not arrive from the group's first member");
    memcpy(id, bytes, sizeof *id);
    return true;
}

Nccl *nccl_join(BenchContext *bench, GError **error) {
    g_autofree Nccl *nccl = g_new(Nccl, 1);
    *nccl = (Nccl){.bench = bench, .log_offset = nccl_log_start()};
    NcclId id;
    NcclComm *comm = NULL;
    if (!open_library(nccl, bench->backend, error) || !share_id(nccl, &id, error) ||
        !NCCL(error, ncclCommInitRank, &comm, bench->lockstep->members, id,
              bench->lockstep->member))
        return NULL;
    nccl->comm = comm;
    return g_steal_pointer(&nccl);
}

// ncclCommDestroy() can wait for members that are dead, and ncclCommAbort() waits until the living
// have called it too. The others call it only after they have heard of a member's failure, so the
// member that has failed must not wait. Its communicator ends with its process.
void nccl_leave(Nccl *nccl) {
    if (!nccl->bench->has_own_failure)
        nccl->ncclCommAbort(nccl->comm);
    g_free(nccl);
}

typedef struct {
    const char *input;
    char *output;
    size_t count; // elements in a part
    int type;
    void *stream;
} Call;

static bool send_and_receive(const Nccl *nccl, Call call, size_t offset, int to, int from,
                             GError **error) {
    return NCCL(error, ncclSend, call.input + offset, call.count, call.type, to, nccl->comm,
                call.stream) &&
           NCCL(error, ncclRecv, call.output + offset, call.count, call.type, from, nccl->comm,
                call.stream);
}

// Sends and receives that depend on each other must be in one of NCCL's groups.
static bool enqueue_messages(const Nccl *nccl, const Collective *collective, Call call,
                             GError **error) {
    const Lockstep *lockstep = nccl->bench->lockstep;
    if (!succeeded(nccl, nccl->ncclGroupStart(), "ncclGroupStart", error))
        return false;
    bool ok = true;
    if (collective->operation == SEND_RECEIVE) {
        call.count = collective->part_bytes;
        call.type = NCCL_BYTE;
        ok = send_and_receive(nccl, call, 0, lockstep->sends_to, lockstep->receives_from, error);
    } else {
        for (int peer = 0; ok && peer < collective->members; peer++)
            ok = send_and_receive(nccl, call, (size_t)peer * collective->part_bytes, peer, peer,
                                  error);
    }
    return succeeded(nccl, nccl->ncclGroupEnd(), "ncclGroupEnd", ok ? error : NULL) && ok;
}

bool nccl_enqueue(Nccl *nccl, const Collective *collective, const Buffer *input,
                  const Buffer *output, GError **error) {
    const CudaHandles *handles = nccl->bench->backend->cuda_handles;
    Session *session = nccl->bench->session;
    Call call = {.count = collective->part_bytes / real_size(collective->precision),
                 .type = collective->precision == FP64 ? NCCL_DOUBLE : NCCL_FLOAT,
                 .stream = handles->stream(session)};
    call.input = handles->address(session, input);
    call.output = handles->address(session, output);
    switch (collective->operation) {
    case ALL_REDUCE:
        return NCCL(error, ncclAllReduce, call.input, call.output, call.count, call.type, NCCL_SUM,
                    nccl->comm, call.stream);
    case REDUCE_SCATTER:
        return NCCL(error, ncclReduceScatter, call.input, call.output, call.count, call.type,
                    NCCL_SUM, nccl->comm, call.stream);
    case ALL_GATHER:
        return NCCL(error, ncclAllGather, call.input, call.output, call.count, call.type,
                    nccl->comm, call.stream);
    case BROADCAST:
        return NCCL(error, ncclBroadcast, call.input, call.output, call.count, call.type, 0,
                    nccl->comm, call.stream);
    default:
        return enqueue_messages(nccl, collective, call, error);
    }
}

bool nccl_report(const Nccl *nccl, Outcome *outcome, GError **error) {
    int result = NCCL_SUCCESS, code = 0;
    if (!NCCL(error, ncclCommGetAsyncError, nccl->comm, &result) ||
        !succeeded(nccl, result, "NCCL", error) || !NCCL(error, ncclGetVersion, &code))
        return false;
    const int major = code < 10000 ? 1000 : 10000; // before 2.9, the minor version had one digit
    g_autofree char *version =
        g_strdup_printf("NCCL %d.%d.%d", code / major, code % major / 100, code % 100);
    g_autofree char *transports = nccl_log_transports(nccl->log_offset);
    g_autofree char *transport = g_strconcat(version, ": ", transports, NULL);
    g_autofree char *settings = nccl_settings();
    outcome_add_fact(outcome, "library_version", version);
    outcome_add_fact(outcome, "transport", transport);
    outcome_add_fact(outcome, "nccl_settings", settings);
    return true;
}
