#include "cli/actions/rewriting.h"

#include "cli/actions/dumps.h"
#include "cli/assembly.h"
#include "core/clone/commands.h"
#include "core/lit/hoisting.h"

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
     READ_INTO(flag_switch, struct filters, is_generic), .works_alone = true},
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

static unsigned omissions_of(const struct stage *stage)
{
    unsigned strips = filters_of(stage)->strips;
    return (strips & STRIP_LOCATIONS ? OMIT_LOCATIONS : 0) |
           (strips & STRIP_COMMENTS ? OMIT_COMMENTS : 0);
}

static void run_filters(struct job *job, struct rewriter *rewriter)
{
    const struct filters *filters = filters_of(job->stage);
    bool is_new_file = rewriter->root != job->document->root;
    if (filters->strips & STRIP_UNUSED && !is_new_file && may_strip_unused(job))
        strip_unused(rewriter);
    if (filters->strips & STRIP_LOCATIONS) {
        require_no_locations_in_messages(job);
        rewriter_sweep(rewriter, SWEEP_LOCATIONS, NO_TEXT);
    }
    filter_weights(job, rewriter);
    if (filters->is_generic)
        rewriter_set_form(rewriter, rewriter->root, FORM_GENERIC_THROUGHOUT, NULL);
}

void verify_result(struct job *job, struct text_list pieces)
{
    struct run *run = job->stage->run;
    if (run->options.files.verifies && job->stage->is_last)
        compiler_verify(&run->compiler, &job->context, pieces);
}

/* Tests */

void note_outdated(struct job *job, const char *place)
{
    if (place && job_test(job) && !job->file->outdated_line)
        job->file->outdated_line =
            source_locate(job->document ? job->document->source : &job->chunk->source, place).line;
}

/* Without its comments a test is none. */
static bool keeps_test(const struct job *job)
{
    return job_test(job) && !(omissions_of(job->stage) & OMIT_COMMENTS);
}

/* Some edits leave their marks only at the commit. */
static bool may_be_edited(const struct job *job)
{
    return job->selection.count || job->document->root->flags & OP_DIRTY ||
           job->document->is_edited || wants_generic(job->stage);
}

static bool sends_cases_away(const struct job *job)
{
    return job->lacks_anchor && job->selection.count && are_cases(job->document, &job->selection);
}

bool upkeep_places_cases(const struct job *job)
{
    return job->hoisted_to || sends_cases_away(job);
}

static void look_for_anchor(struct job *job)
{
    const struct stage *stage = job->stage;
    if (!stage->anchor || !keeps_test(job))
        return;
    match_vector matches = matcher_select(job->matcher, stage->anchor);
    if (matches.count == 1 && !stage->specialisation->conversion.pairs.count &&
        needs_hoisting(job->document, &job->selection, matches.items->op))
        job->hoisted_to = matches.items->op;
    if (!stage->copies_all || !job->chunk->is_split)
        return;
    job->lacks_anchor = !matches.count;
    if (matches.count)
        assembly_add_anchors(job_assembly(job), job->document, &matches, stage->is_before_anchor);
}

static struct kept_chunk keep_cases(struct job *job, struct rewriter *rewriter, unsigned omissions)
{
    const struct stage *stage = job->stage;
    bool is_new_file = rewriter->root != job->document->root;
    struct kept_chunk kept = commit_with_upkeep(
        rewriter, &(struct upkeep){job_test(job), job->part ? job->part : &job->selection,
                                   stage->specialisation ? stage->specialisation->conversion.pairs
                                                         : (type_pair_vector){0},
                                   job->chunk->is_split && (stage->copies_all || is_new_file),
                                   sends_cases_away(job), job->hoisted_to, stage->is_before_anchor,
                                   omissions, &job->excerpts});
    note_outdated(job, kept.outdated);
    return kept;
}

/* False if it has only committed, since the result is no test. */
static bool print_test(struct job *job, struct rewriter *rewriter, struct output *output)
{
    struct kept_chunk kept = keep_cases(job, rewriter, omissions_of(job->stage));
    if (!kept.has_case)
        return false;
    verify_result(job, (struct text_list){&kept.text, !kept.is_gone});
    for (size_t i = 0; i < kept.new_chunks.count; i++)
        verify_result(job, (struct text_list){&kept.new_chunks.items[i].text, 1});
    if (rewriter->root == job->document->root) {
        output_write(output, job->stage->copies_all ? NO_TEXT : kept.text);
        job->kept = arena_copy(&job->context, &kept, 1, sizeof kept);
    } else if (output == job->output) {
        assembly_add_excerpt(job_assembly(job), kept.text);
    } else {
        struct assembly assembly = assembly_for(job);
        assembly_add_excerpt(&assembly, kept.text);
        assembly_finish(&assembly, &output->sink);
    }
    return true;
}

/* Results */

void print_rewritten(struct job *job, struct rewriter *rewriter, struct output *output)
{
    bool is_new_file = rewriter->root != job->document->root;
    run_filters(job, rewriter);
    if (!keeps_test(job) || !(is_new_file || may_be_edited(job)))
        rewriter_commit(rewriter);
    else if (print_test(job, rewriter, output))
        return;
    if (!is_new_file)
        job_is_certain(job);
    size_t first = output->pieces.count;
    print_op_tree(job->document, rewriter->root, omissions_of(job->stage), &output->sink);
    if (job->stage->run->options.files.verifies)
        output_settle(output);
    size_t count = output->pieces.count - first;
    verify_result(job, (struct text_list){count ? output->pieces.items + first : NULL, count});
}

void edit_chunk(struct job *job)
{
    job_select(job);
    look_for_anchor(job);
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
