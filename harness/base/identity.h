// Identifies this machine and this process, and tells whether another process is still alive.
#pragma once

#include <stdbool.h>

// Returns the host's name. GPUVET_HOST overrides it, for a container whose own name means nothing.
const char *host_name(void);

// Returns an id such as "node001@1a2b3c4d". It tells apart machines with the same name, and
// survives reboots and replaced GPUs.
char *host_id(void);

// Returns an id that is unique among all processes of all hosts, ever. It can be used as a file
// name.
char *process_id(void);

typedef enum { PROCESS_ALIVE, PROCESS_DEAD, PROCESS_ELSEWHERE } ProcessState;

ProcessState process_state(const char *id);

// Describes a process id for a message, as in "process 4711 on node001".
char *process_describe(const char *id);
