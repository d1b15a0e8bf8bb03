#include "cli/stage.h"

static void explain(struct stage *stage)
{
    struct buffer explanation = {.context = &stage->run->context};
    program_explain(stage->program, &explanation);
    output_write(stage->run->output, buffer_text(&explanation));
    stage->may_select_nothing = true;
}

const struct action explain_action = {
    {"explain", .help = "print what selectors and patterns compile to"},
    "--explain 'arith.addf(arith.mulf, _)'",
    ACTION_LISTING,
    .run = explain,
};
