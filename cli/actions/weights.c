#include "cli/actions/weights.h"

#include "cli/actions/dumps.h"
#include "cli/actions/tensor_files.h"

enum {
    USUAL_LEAST_SIZE = 1024
};

/* In the order of the flag's words. */
enum weights {
    WEIGHTS_KEEP,
    WEIGHTS_ELIDE,
    WEIGHTS_SPLAT,
    WEIGHTS_ARGUMENTS,
};

struct weights_settings {
    enum weights way;
    size_t least_size;
    bool has_least_size;
    const char *to, *from;
    struct tensor_files *files; /* at either path */
};

static void read_way(const struct flag_use *use)
{
    ((struct weights_settings *)use->settings)->way =
        (enum weights)(WEIGHTS_ELIDE + flag_choose(use, text_from(use->argument)));
}

static void read_size(const struct flag_use *use)
{
    struct weights_settings *settings = use->settings;
    if (!text_to_size(text_from(use->argument), &settings->least_size))
        fail_at(use->context, use->argument, "expected a number of bytes");
    settings->has_least_size = true;
}

static const struct flag flags[] = {
    {"weights", "elide|splat|arguments", "replace the large constants in this way", read_way,
     .works_alone = true},
    {"weights-over", "BYTES", "the size from which a constant is large", read_size,
     .needs = "weights weights-to"},
    {"weights-to", "PATH", "move large constants to .safetensors or a directory",
     READ_INTO(flag_string, struct weights_settings, to), .trait = ACTION_COPIES_INPUT,
     .works_alone = true},
    {"weights-from", "PATH", "fill the resources that have no data from there",
     READ_INTO(flag_string, struct weights_settings, from), .excludes = "weights weights-to",
     .trait = ACTION_COPIES_INPUT, .works_alone = true},
    {0},
};

/* The IR is printed only once the weights are safe. */
static void prepare(struct stage *stage, void *argument)
{
    struct weights_settings *settings = argument;
    if (settings->to && settings->way && settings->way != WEIGHTS_ARGUMENTS)
        fail_at(&stage->run->context, NULL, "--weights-to goes with no --weights but 'arguments'");
    if (settings->to || settings->from)
        settings->files = tensor_files_at(stage->run, settings->to ? settings->to : settings->from);
    stage->may_stream &= !settings->to;
    stage->needs_every_op |=
        (settings->way || settings->files) && action_has(stage->action, ACTION_COPIES_INPUT);
}

static void finish(struct stage *stage, void *argument)
{
    const struct weights_settings *settings = argument;
    (void)stage;
    if (settings->to)
        tensor_files_save(settings->files);
}

static const struct weights_settings defaults = {WEIGHTS_KEEP, .least_size = USUAL_LEAST_SIZE};

const struct flag_group weights_flags = {"Weights", flags,   sizeof defaults,
                                         &defaults, prepare, finish};

void filter_weights(struct job *job, struct rewriter *rewriter)
{
    const struct weights_settings *settings = settings_of(job->stage->options, &weights_flags);
    struct weight_store *store = settings->files ? tensor_files_store(settings->files, job) : NULL;
    if (settings->way)
        require_no_data_in_messages(job, settings->least_size);
    if (settings->way == WEIGHTS_ARGUMENTS) {
        require_top_users_in_sight(job);
        move_weights_to_arguments(rewriter, settings->least_size, store);
    } else if (settings->way) {
        remove_weights(rewriter,
                       (struct removal_settings){settings->way == WEIGHTS_SPLAT,
                                                 settings->least_size, !settings->has_least_size});
    } else if (settings->to) {
        move_weights_out(rewriter, settings->least_size, store);
    } else if (settings->from) {
        move_weights_in(rewriter, store);
    }
}
