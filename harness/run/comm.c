#include "run/comm.h"

#include "base/text.h"
#include "run/scheduler.h"

#include <mpi.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    MPI_Request request;
    char *text;
} Sending;

static bool uses_mpi(const Comm *comm) {
    return comm->mpi_version[0] != '\0';
}

static void start_mpi(Comm *comm) {
    // hwloc would load every OpenCL driver into each rank.
    setenv("HWLOC_COMPONENTS", "-opencl,-gl", false);
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &comm->rank);
    MPI_Comm_size(MPI_COMM_WORLD, &comm->size);
    MPI_Comm machine = MPI_COMM_NULL;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Allreduce(&comm->rank, &comm->machine, 1, MPI_INT, MPI_MIN, machine);
    MPI_Comm_free(&machine);

    char version[MPI_MAX_LIBRARY_VERSION_STRING];
    int length = 0;
    MPI_Get_library_version(version, &length);
    FORMAT_TEXT(comm->mpi_version, "%.*s", (int)strcspn(version, ",\n"), version);
}

bool comm_start(Comm *comm, GError **error) {
    *comm = (Comm){.size = 1};
    const int tasks = slurm_context().tasks;
    if (getenv("OMPI_COMM_WORLD_SIZE") || getenv("PMIX_RANK") || getenv("PMI_RANK"))
        start_mpi(comm);
    return tasks <= comm->size ||
           FAIL(error, ERROR_FAILED,
                "srun started %d tasks, and MPI joined only %d: each would measure the same "
                "devices. Use srun --mpi=pmix (see srun --mpi=list), or mpirun",
                tasks, comm->size);
}

static void forget_sent(Comm *comm) {
    for (GList *link = comm->sending.head, *next = NULL; link; link = next) {
        Sending *sending = link->data;
        int done = 0;
        next = link->next;
        MPI_Test(&sending->request, &done, MPI_STATUS_IGNORE);
        if (done) {
            g_free(sending->text);
            g_free(sending);
            g_queue_delete_link(&comm->sending, link);
        }
    }
}

void comm_finish(Comm *comm) {
    for (int mailbox = 0; mailbox < MAILBOX_COUNT; mailbox++)
        while (comm->from_self[mailbox].length > 0)
            json_decref(g_queue_pop_head(&comm->from_self[mailbox]));
    for (; comm->sending.length > 0; g_usleep(1000))
        forget_sent(comm);
    if (uses_mpi(comm))
        MPI_Finalize();
}

void comm_abort(ExitStatus status) {
    MPI_Abort(MPI_COMM_WORLD, (int)status);
}

void comm_send(Comm *comm, int rank, Mailbox mailbox, json_t *message) {
    if (rank == comm->rank) {
        g_queue_push_tail(&comm->from_self[mailbox], message);
        return;
    }
    Sending *sending = g_new(Sending, 1);
    sending->text = json_to_line(message);
    json_decref(message);
    MPI_Isend(sending->text, (int)strlen(sending->text), MPI_CHAR, rank, (int)mailbox,
              MPI_COMM_WORLD, &sending->request);
    g_queue_push_tail(&comm->sending, sending);
}

json_t *comm_receive(Comm *comm, Mailbox mailbox, int *sender) {
    int arrived = 0, length = 0;
    MPI_Status status;
    if (comm->size > 1) {
        forget_sent(comm);
        MPI_Iprobe(MPI_ANY_SOURCE, (int)mailbox, MPI_COMM_WORLD, &arrived, &status);
    }
    *sender = arrived ? status.MPI_SOURCE : comm->rank;
    if (!arrived)
        return g_queue_pop_head(&comm->from_self[mailbox]);
    MPI_Get_count(&status, MPI_CHAR, &length);
    g_autofree char *text = g_malloc((size_t)length);
    MPI_Recv(text, length, MPI_CHAR, *sender, (int)mailbox, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return json_loadb(text, (size_t)length, 0, NULL);
}
