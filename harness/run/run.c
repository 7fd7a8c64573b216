#include "run/run.h"

#include "base/clock.h"
#include "base/text.h"
#include "run/deal.h"
#include "run/interrupt.h"
#include "run/opening.h"
#include "run/turn.h"

#include <math.h>

typedef struct {
    Agent *agent;
    const Job *job;
    Database *database;
    Cluster *cluster;
    Progress progress;
    bool interrupted;
} Coordinator;

// The next message for the coordinator, or NULL if there is none yet.
static json_t *poll_ranks(Agent *agent, int *sender) {
    const bool stepped = agent_step(agent);
    json_t *message = comm_receive(agent->comm, TO_COORDINATOR, sender);
    if (message)
        agent->last_activity = clock_now();
    else if (!stepped)
        agent_rest(agent);
    return message;
}

// NULL once any rank has been asked to stop.
static json_t *await_ranks(Coordinator *coordinator, int *sender) {
    json_t *message = NULL;
    while (!message)
        message = poll_ranks(coordinator->agent, sender);
    coordinator->interrupted = message_is(message, "interrupted");
    if (coordinator->interrupted)
        g_clear_pointer(&message, json_decref);
    return message;
}

static bool gather_hellos(Coordinator *coordinator, GError **error) {
    const int ranks = coordinator->agent->comm->size;
    g_autofree Hello *hellos = g_new0(Hello, (size_t)ranks);
    for (int heard = 0, sender = 0; heard < ranks; heard++) {
        g_autoptr(json_t) message = await_ranks(coordinator, &sender);
        if (!message)
            return true;
        if (!hello_from_message(message, &hellos[sender], error))
            return false;
    }
    coordinator->cluster = cluster_new(hellos, ranks);
    return true;
}

static void gather_surveys(Coordinator *coordinator) {
    const Cluster *cluster = coordinator->cluster;
    double timeout = 0;
    for (guint i = 0; i < coordinator->job->cases->len; i++)
        timeout = fmax(timeout, start_timeout(job_case(coordinator->job, i)->measure.timeout));
    int scouts = 0;
    for (guint n = 0; n < cluster->nodes->len; n++) {
        const GArray *members = cluster_node(cluster, n)->members;
        for (guint m = 0; m < members->len; m++) {
            if (member_at(members, m)->scout != member_at(members, m)->rank)
                continue;
            comm_send(coordinator->agent->comm, member_at(members, m)->rank, TO_AGENT,
                      json_pack("{ss sf}", "type", "discover", "timeout", timeout));
            scouts++;
        }
    }
    for (int sender = 0; scouts > 0 && !coordinator->interrupted; scouts--) {
        g_autoptr(json_t) message = await_ranks(coordinator, &sender);
        if (message)
            cluster_add_survey(coordinator->cluster, sender, survey_from_message(message));
    }
}

// Records the turn if it is over, and begins others until one has to be waited for. `busy` falls
// when the node has none left.
static bool advance(Coordinator *coordinator, const Schedule *schedule, Turn *turn, guint *busy,
                    GError **error) {
    while (!turn->slots || turn_is_over(turn)) {
        if (turn->slots &&
            !turn_record(turn, schedule, coordinator->database, &coordinator->progress, error))
            return false;
        if (interrupt_pending())
            break;
        if (!turn_begin(turn, schedule)) {
            --*busy;
            break;
        }
    }
    return true;
}

static bool take_turns(Coordinator *coordinator, const Schedule *schedule, GError **error) {
    const Cluster *cluster = coordinator->cluster;
    guint busy = cluster->nodes->len;
    g_autofree Turn *turns = g_new0(Turn, cluster->nodes->len);
    bool ok = true;
    for (guint n = 0; ok && n < cluster->nodes->len; n++) {
        turns[n].node = cluster_node(cluster, n);
        ok = advance(coordinator, schedule, &turns[n], &busy, error);
    }
    for (int sender = 0; ok && busy > 0;) {
        g_autoptr(json_t) message = await_ranks(coordinator, &sender);
        if (!message)
            break;
        Turn *turn = &turns[cluster->node_of[sender]];
        turn_hear(turn, schedule, sender, message);
        ok = advance(coordinator, schedule, turn, &busy, error);
    }
    for (guint n = 0; n < cluster->nodes->len; n++)
        g_free(turns[n].slots);
    return ok;
}

static ExitStatus status_of(const RunSummary *summary, const GArray *remarks) {
    if (!summary->complete)
        return EXIT_INCOMPLETE;
    ExitStatus status = summary->failed > 0 || summary->ok == 0 ? EXIT_FAILED : EXIT_OK;
    for (guint i = 0; i < remarks->len; i++) {
        const ExitStatus remarked = g_array_index(remarks, Remark, i).status;
        if (status != EXIT_FAILED && remarked != EXIT_OK)
            status = remarked;
    }
    return status;
}

static bool run_on_cluster(Coordinator *coordinator, RunSummary *summary, GError **error) {
    Database *database = coordinator->database;
    g_autoptr(GArray) remarks = deal_devices(coordinator->cluster, coordinator->job);
    g_autoptr(GArray) order = schedule_order(coordinator->job);
    const Schedule schedule = {coordinator->job, coordinator->cluster, coordinator->agent->comm,
                               order};
    g_autofree char *run_id = g_uuid_string_random();
    int64_t row = 0;
    if (!open_run(&schedule, remarks, run_id, database, &row, error))
        return false;
    SET_TEXT(summary->run_id, run_id);

    Progress *progress = &coordinator->progress;
    progress_start(progress, schedule_size(&schedule));
    const bool ok = take_turns(coordinator, &schedule, error);
    progress_clear(progress);
    summary->complete = ok && !coordinator->interrupted;
    summary->ok = progress->ok;
    summary->skipped = progress->skipped;
    summary->failed = progress->failed;
    summary->status = status_of(summary, remarks);
    return record_run_end(database, row, summary->complete, ok ? error : NULL) && ok;
}

bool run_coordinate(Agent *agent, const Job *job, Database *database, RunSummary *summary,
                    GError **error) {
    *summary = (RunSummary){.status = EXIT_INCOMPLETE};
    Coordinator coordinator = {.agent = agent, .job = job, .database = database};
    if (!gather_hellos(&coordinator, error))
        return false;
    if (!coordinator.cluster)
        return true;
    gather_surveys(&coordinator);
    const bool ok = coordinator.interrupted || run_on_cluster(&coordinator, summary, error);
    cluster_free(coordinator.cluster);
    return ok;
}

void run_dismiss(Agent *agent, ExitStatus status) {
    for (int rank = 0; rank < agent->comm->size; rank++)
        comm_send(agent->comm, rank, TO_AGENT,
                  json_pack("{ss si}", "type", "finish", "status", (int)status));
    // Each rank's last message is its bye, so that none is left in flight when MPI ends.
    for (int left = agent->comm->size, sender = 0; left > 0;) {
        g_autoptr(json_t) message = poll_ranks(agent, &sender);
        left -= message_is(message, "bye");
    }
}

ExitStatus run_serve(Agent *agent) {
    while (agent->state != AGENT_FINISHED)
        if (!agent_step(agent))
            agent_rest(agent);
    return agent->status;
}
