#include "cli/tests/replay.h"

#include "cli/actions/table.h"
#include "cli/job.h"
#include "cli/tests/harness.h"
#include "core/rewrite/rewriter.h"

void replay_edit(struct document *document, const char *const *arguments)
{
    char *argv[MAX_ARGV];
    struct run run = {.registry = {.context = &run.context},
                      .output = output_create(document->context, NULL)};
    context_init(&run.context, document->context->host, 0);
    run.options =
        options_parse(&run.context, actions, make_argv(argv, arguments), argv, &(size_t){0});
    struct stage stage;
    stage_prepare(&stage, &run, 0);
    struct job job = {&stage, .chunk = &(struct chunk){.source.name = ""}, .document = document};
    context_init(&job.context, document->context->host, 0);
    job_select(&job);
    struct rewriter rewriter = rewriter_begin(document);
    stage.action->edit(&job, &rewriter);
    rewriter_commit(&rewriter);
    context_absorb(document->context, &job.context);
    context_absorb(document->context, &run.context);
}
