/* Runs each test's RUN lines, several tests at a time, and has its checks brought up to date. */
#include "cli/actions/check_runner.h"
#include "cli/system/interrupts.h"

#include <errno.h>

static const double DEFAULT_TIMEOUT = 60; /* seconds */

struct settings {
    const char *only;
    double timeout;

    struct selector *only_selector;
    struct children children;
    struct check_runner *runners; /* beside the files */
    size_t runner_count;          /* of those that have begun */
    struct check_runner **owners; /* beside the children; null for one that is free */
};

#define INTO(reader, member) READ_INTO(reader, struct settings, member)

static const struct flag flags[] = {
    {"check-only", "SEL", "check only these ops of the output", INTO(flag_string, only)},
    {"timeout", "SECONDS", "the time that one RUN line may take", INTO(flag_seconds, timeout)},
    {0},
};

static void prepare(struct stage *stage, void *argument)
{
    struct settings *settings = argument;
    settings->only_selector = stage_compile(stage, &settings->only, 1);
    if (stage->run->options.files.is_plain)
        fail_at(&stage->run->context, NULL, "--plain does not go with --update-checks");
}

/* Starts the next files, as long as a child is free. */
static void begin_files(struct stage *stage, struct settings *settings)
{
    struct run *run = stage->run;
    for (size_t i = 0; i < settings->children.count; i++) {
        while (!settings->owners[i] && settings->runner_count < run->files.count) {
            size_t number = settings->runner_count++;
            struct check_runner *runner = &settings->runners[number];
            *runner =
                (struct check_runner){stage, &run->files.items[number], settings->only_selector,
                                      &settings->children, .child = i};
            settings->owners[i] = check_runner_step(runner) ? runner : NULL;
        }
    }
}

static void await_step(struct stage *stage, struct settings *settings)
{
    size_t index = children_wait(&settings->children);
    if (index == settings->children.count)
        run_stop(stage->run);
    if (!check_runner_step(settings->owners[index]))
        settings->owners[index] = NULL;
}

/* The files are finished in order, so that nothing that can be seen depends on --jobs. */
static void run(struct stage *stage)
{
    struct run *run = stage->run;
    struct settings *settings = stage->settings;
    size_t count = run->pool.size < run->files.count ? run->pool.size : run->files.count;
    settings->children = children_create(&run->context, count);
    settings->children.timeout = settings->timeout > 0 ? settings->timeout : DEFAULT_TIMEOUT;
    settings->children.watch = check_runner_watch;
    settings->runners = arena_array(&run->context, run->files.count, sizeof *settings->runners);
    settings->owners = arena_array(&run->context, count, sizeof *settings->owners);
    if (!interrupts_catch())
        fail_at(&run->context, NULL, "cannot catch signals: %s", strerror(errno));
    for (size_t i = 0; i < run->files.count; i++) {
        for (begin_files(stage, settings); !settings->runners[i].is_done;
             begin_files(stage, settings))
            await_step(stage, settings);
        check_runner_finish(&settings->runners[i]);
        stage_show_progress(stage, i + 1);
    }
    interrupts_release();
}

static void release(void *argument)
{
    struct settings *settings = argument;
    for (size_t i = 0; i < settings->children.count; i++)
        child_stop(&settings->children.items[i]);
    for (size_t i = 0; i < settings->runner_count; i++)
        check_runner_release(&settings->runners[i]);
}

const struct action update_checks_action = {
    {"update-checks", .help = "write the checks of a test that fail or are missing"},
    "--update-checks -i test/",
    ACTION_TAKES_SELECTOR | ACTION_EDITS,
    {NULL, flags, sizeof(struct settings), .prepare = prepare},
    .refuses = "chunk verify",
    .run = run,
    .release = release,
};
