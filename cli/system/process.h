/* Shell commands as child processes. */
#ifndef CLI_SYSTEM_PROCESS_H
#define CLI_SYSTEM_PROCESS_H

#include <stdbool.h>
#include <sys/types.h>

#include "core/base/context.h"

/* The descriptors that become the child's standard streams. */
struct streams {
    int input, output, errors;
};

/* Starts `sh -c command`, with default signals and, if asked, as the leader of a process group.
 * Returns -1 and sets errno if it cannot. */
pid_t process_start(const char *command, struct streams streams, bool leads_group);

/* Its status, as waitpid gives it. */
int process_wait(pid_t process);

/* "exited with status 1", "died of signal 11" */
struct text describe_status(struct context *context, int status);

/* On a clock that never goes back. */
double seconds_now(void);

#endif
