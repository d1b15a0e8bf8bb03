#include "cli/actions/rewriting.h"

#include "cli/actions/dumps.h"
#include "core/clone/commands.h"

/* In the order of the flag's words. */
enum {
    STRIP_LOCATIONS = 1 << 0,
    STRIP_COMMENTS = 1 << 1,
    STRIP_UNUSED = 1 << 2,
};

struct filters {
    unsigned strips;
    bool is_generic;
};

static void read_strip(const struct flag_use *use)
{
    for (const char *at = use->argument;; at++) {
        struct text word = {at, strcspn(at, ",")};
        ((struct filters *)use->settings)->strips |= 1U << flag_choose(use, word);
        at = text_end(word);
        if (!*at)
            return;
    }
}

static const struct flag flags[] = {
    {"strip", "locations,comments,unused", "leave these out of the whole result", read_strip,
     .repeats = true, .works_alone = true},
    {"generic", NULL, "print every op in generic form",
     READ_INTO(flag_switch, struct filters, is_generic)},
    {0},
};

static void prepare(struct stage *stage, void *settings)
{
    stage->needs_every_op |= ((struct filters *)settings)->is_generic;
}

const struct flag_group filter_flags = {"Filters", flags, sizeof(struct filters),
                                        .prepare = prepare};

static const struct filters *filters_of(const struct stage *stage)
{
    return settings_of(stage->options, &filter_flags);
}

bool wants_generic(const struct stage *stage)
{
    return filters_of(stage)->is_generic;
}

void print_rewritten(struct job *job, struct rewriter *rewriter, struct output *output)
{
    const struct filters *filters = filters_of(job->stage);
    struct run *run = job->stage->run;
    bool is_new_file = rewriter->root != job->document->root;
    unsigned omissions = (filters->strips & STRIP_LOCATIONS ? OMIT_LOCATIONS : 0) |
                         (filters->strips & STRIP_COMMENTS ? OMIT_COMMENTS : 0);
    if (filters->strips & STRIP_UNUSED && !is_new_file && may_strip_unused(job))
        strip_unused(rewriter);
    if (filters->strips & STRIP_LOCATIONS) {
        require_no_locations_in_messages(job);
        rewriter_sweep(rewriter, SWEEP_LOCATIONS, NO_TEXT);
    }
    filter_weights(job, rewriter);
    if (filters->is_generic)
        rewriter_set_form(rewriter, rewriter->root, FORM_GENERIC_THROUGHOUT, NULL);
    rewriter_commit(rewriter);
    if (!is_new_file)
        job_is_certain(job);
    size_t first = output->pieces.count;
    print_op_tree(job->document, rewriter->root, omissions, &output->sink);
    if (run->options.files.verifies && job->stage->is_last)
        compiler_verify(
            &run->compiler, &job->context,
            (struct text_list){output->pieces.items + first, output->pieces.count - first});
}

void edit_chunk(struct job *job)
{
    job_select(job);
    struct rewriter rewriter = rewriter_begin(job->document);
    if (job->selection.count)
        job->stage->action->edit(job, &rewriter);
    output_write(job->output, job->stage->copies_all ? job->chunk->head : NO_TEXT);
    print_rewritten(job, &rewriter, job->output);
    output_write(job->output, job->stage->copies_all ? job->chunk->trailer : NO_TEXT);
}

void copy_chunk(struct job *job)
{
    const struct chunk *chunk = job->chunk;
    output_write(job->output, job->stage->copies_all
                                  ? text_between(chunk->head.start, text_end(chunk->trailer))
                                  : chunk->text);
}
