#include "cli/command.h"
#include "cli/system/heap.h"
#include "cli/system/speedups.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A build with -DNO_THRESHOLDS takes the smallest input down the paths of the largest. */
#ifdef NO_THRESHOLDS
static const struct thresholds thresholds = {0};
#else
static const struct thresholds thresholds = {
    .lazy_chunk = 64 << 10, .lazy_body = 256, .shared_chunk = 1 << 10, .worker = 1 << 20};
#endif

int main(int argc, char **argv)
{
    struct heap heap = process_heap();
    const char *no_color = getenv("NO_COLOR");
    struct environment environment = {
        .input = stdin,
        .output = stdout,
        .errors = stderr,
        .is_output_terminal = isatty(STDOUT_FILENO),
        .is_errors_terminal = isatty(STDERR_FILENO),
        .allows_color = !(no_color && *no_color),
        .heap = &heap,
        .compiler = getenv("MLIR_CLONE_OPT"),
        .progress_delay = 0.5,
        .cores = speedup_core_count(),
        .thresholds = thresholds,
    };
    signal(SIGXFSZ, SIG_IGN); /* a write then fails, and its temporary file is removed */
    setvbuf(stderr, NULL, _IOLBF, 0);
    enum exit_status status = run_command(argc, argv, &environment);
    if (fclose(stdout) != 0 && errno != EBADF && status != EXIT_ERROR) {
        fprintf(stderr, "mlir-clone: error: cannot write '<stdout>': %s\n", strerror(errno));
        return EXIT_ERROR;
    }
    return (int)status;
}
