// Which machine and which process this is.
#pragma once

#include <stdbool.h>

// The host's name, or GPUVET_HOST, for a container whose own name means nothing.
const char *host_name(void);

// "node001@1a2b3c4d": tells apart machines of one name, and outlasts reboots and swapped cards.
char *host_id(void);

// Names this process among all processes of all hosts, ever. It is fit to be a file's name.
char *process_id(void);

typedef enum { PROCESS_ALIVE, PROCESS_DEAD, PROCESS_ELSEWHERE } ProcessState;

ProcessState process_state(const char *id);

// "process 4711 on node001"
char *process_describe(const char *id);
