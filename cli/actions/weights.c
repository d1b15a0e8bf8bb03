#include "cli/actions/weights.h"

#include "cli/actions/dumps.h"
#include "core/clone/commands.h"

struct weights_settings {
    enum weights way;
    size_t least_size;
};

static void read_way(const struct flag_use *use)
{
    ((struct weights_settings *)use->settings)->way =
        (enum weights)(WEIGHTS_ELIDE + flag_choose(use, text_from(use->argument)));
}

static void read_size(const struct flag_use *use)
{
    if (!text_to_size(text_from(use->argument),
                      &((struct weights_settings *)use->settings)->least_size))
        fail_at(use->context, use->argument, "expected a number of bytes");
}

static const struct flag flags[] = {
    {"weights", "elide|splat|arguments", "replace the large constants in this way", read_way,
     .works_alone = true},
    {"weights-over", "BYTES", "the size from which a constant is large", read_size,
     .needs = "weights"},
    {0},
};

static const struct weights_settings defaults = {WEIGHTS_KEEP, 1024};

const struct flag_group weights_flags = {"Weights", flags, sizeof defaults, .defaults = &defaults};

static const struct weights_settings *settings_in(const struct stage *stage)
{
    return settings_of(stage->options, &weights_flags);
}

void filter_weights(struct job *job, struct rewriter *rewriter)
{
    const struct weights_settings *settings = settings_in(job->stage);
    if (!settings->way)
        return;
    require_no_data_in_messages(job, settings->least_size);
    if (settings->way == WEIGHTS_ARGUMENTS)
        require_top_users_in_sight(job);
    replace_weights(rewriter, settings->way, settings->least_size);
}
