// What a rank keeps about a worker whose group runs in lockstep. Beyond the messages of agent.h:
//
//   <- waiting, proceed ->   with an `agreement`, whenever the members must decide alike
//   end ->                   another member has failed
//   <- leaving, leave ->     before the outcome, so that no message of MPI is left undelivered
#pragma once

#include "run/collective_pump.h"
#include "wire/messages.h"

typedef struct {
    CollectivePump *pump; // NULL if it could not start
    bool is_local;        // the next member is on the same machine
    int next_rank;
    enum { LOCKSTEP_RUNNING, LOCKSTEP_LEAVING, LOCKSTEP_RELEASED } state;
    double release_deadline;
    uint64_t barriers; // that the worker has reached
    uint64_t progress; // those barriers, and the operations that the worker has begun
    double progress_at;
    bool is_pumping;
} LockstepMember;

// Starts the pump for the coordinator's `measure` message, and gives `task` the relay's path. After
// a failure too, the member must leave its group.
bool lockstep_member_start(LockstepMember *member, Comm *comm, const json_t *message, Task *task,
                           GError **error);
void lockstep_member_free(LockstepMember *member);

// Moves data, and notes the worker's progress.
void lockstep_member_step(LockstepMember *member);

// Returns the `leaving` message, which tells the coordinator how far the worker came.
json_t *lockstep_member_leave(LockstepMember *member, const Task *task, const Outcome *outcome);

// Handles the coordinator's `leave` message.
void lockstep_member_release(LockstepMember *member, const json_t *message, double timeout);

// Returns whether the member has left, so that its outcome may be reported.
bool lockstep_member_has_left(const LockstepMember *member);

static inline bool lockstep_member_uses_mpi(const LockstepMember *member) {
    return member && member->pump && collective_pump_uses_mpi(member->pump);
}
