/* The whole program, apart from the process that it runs in. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "cli/environment.h"

/* `argv` ends with a null. Releases all that it allocates. */
enum exit_status run_command(int argc, char **argv, const struct environment *environment);

#endif
