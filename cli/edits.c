/* The actions that print IR: each runs some commands in a rewriter, and prints its root. */
#include "cli/edits.h"

#include "core/clone/commands.h"
#include "core/compiler/compiler.h"
#include "core/dialect/conventions.h"
#include "core/extract/extract.h"

static struct rewriter prepare(struct rewriter rewriter, const struct options *options)
{
    if (options->strips & STRIP_UNUSED || options->weights == WEIGHTS_ARGUMENTS)
        rewriter_track_symbol_uses(&rewriter);
    return rewriter;
}

static void commit_and_print(const struct job *job, struct rewriter *rewriter,
                             struct output *output)
{
    const struct options *options = &job->run->options;
    unsigned omissions = (options->strips & STRIP_LOCATIONS ? OMIT_LOCATIONS : 0) |
                         (options->strips & STRIP_COMMENTS ? OMIT_COMMENTS : 0);
    if (options->strips & STRIP_UNUSED && options->action != ACTION_EXTRACT)
        strip_unused(rewriter);
    if (options->strips & STRIP_LOCATIONS)
        rewriter_sweep(rewriter, SWEEP_LOCATIONS);
    if (options->weights)
        replace_weights(rewriter, options->weights, options->weights_over);
    if (options->all_generic)
        rewriter_use_generic_form_throughout(rewriter, rewriter->root);
    rewriter_commit(rewriter);
    if (options->action != ACTION_EXTRACT)
        release_if_certain(job);
    size_t first = output->pieces.count;
    print_op_tree(rewriter->document, rewriter->root, omissions, &output->sink);
    if (options->verifies)
        compiler_verify(
            &job->run->compiler, rewriter->context,
            (struct text_list){output->pieces.items + first, output->pieces.count - first});
}

static void print_clones(const struct job *job, struct rewriter *rewriter, const op_vector *clones)
{
    for (size_t i = 0; i < clones->count; i++) {
        struct op *clone = clones->items[i];
        if (job->run->options.all_generic)
            rewriter_use_generic_form_throughout(rewriter, clone);
        else if (op_name(rewriter->document, clone)->definition)
            rewriter_qualify_names(rewriter, clone);
    }
    rewriter_commit(rewriter);
    release_if_certain(job);
    for (size_t i = 0; i < clones->count; i++)
        print_op_tree(rewriter->document, clones->items[i], 0, &job->run->output->sink);
}

static struct op *select_anchor(const struct job *job, struct document *document,
                                struct matcher *matcher)
{
    const struct options *options = &job->run->options;
    const char *option = options->is_before_anchor ? "--before" : "--after";
    match_vector matches = matcher_select(matcher, job->run->anchor);
    if (!matches.count)
        fail_at(document->context, options->anchor,
                "%s needs one op, and this selects none in '%.200s'", option, job->source->name);
    if (matches.count > 1)
        fail_with_note(document->context, options->anchor, op_place(document, matches.items[1].op),
                       "this is the second",
                       "%s needs one op, and this selects %zu; narrow it, as with :nth(1)", option,
                       matches.count);
    return matches.items[0].op;
}

static struct selected select_all(const struct job *job, struct document *document,
                                  struct matcher *matcher, const match_vector *selection)
{
    const struct run *run = job->run;
    struct selected selected = {
        *selection, .anchor = run->anchor ? select_anchor(job, document, matcher) : NULL};
    if (run->uses_in)
        selected.users = matcher_select(matcher, run->uses_in);
    if (run->uses_in && !selected.users.count)
        warn_at(document->context, run->options.uses_in,
                "--uses-in selects nothing, so no use moves");
    return selected;
}

static void run_clone_commands(struct rewriter *rewriter, const struct options *options,
                               const struct selected *selected, op_vector *made)
{
    const match_vector *selection = &selected->selection;
    struct placement placement = {selected->anchor, options->is_before_anchor};
    struct users users = users_in(rewriter->context, options->uses_in ? &selected->users : NULL);
    if (placement.anchor || (moves_uses(options) && selects_symbols(selection)))
        rewriter_track_symbol_uses(rewriter);
    struct varier varier = varier_begin(rewriter, &options->variation, selection);
    varier.lists_made |= made != NULL;
    if (options->rewiring == REWIRE_TO_EXISTING)
        redirect_uses(rewriter, selection, &users, options->existing);
    else if (options->rewiring == REWIRE_REPLACE)
        replace_ops(&varier, selection, placement);
    else if (options->rewiring == REWIRE_PER_USER)
        clone_per_user(&varier, selection, &users, options->together);
    else
        clone_ops(&varier, selection,
                  (struct cloning){options->times, options->together, placement,
                                   options->rewiring == REWIRE_TO_CLONE ? &users : NULL});
    varier_finish(&varier);
    if (options->erases && options->rewiring != REWIRE_REPLACE)
        erase_ops(rewriter, selection, options->drops_uses);
    if (made)
        *made = varier.made;
}

void run_commands(struct rewriter *rewriter, const struct options *options,
                  const struct selected *selected, op_vector *made)
{
    const match_groups *groups = &selected->groups;
    if (options->action == ACTION_INLINE)
        inline_calls(rewriter, &selected->selection);
    else if (options->action == ACTION_OUTLINE)
        outline_ops(rewriter, groups->count ? groups->items : &selected->selection,
                    groups->count ? groups->count : 1, options->variation.name);
    else
        run_clone_commands(rewriter, options, selected, made);
}

void job_edit(const struct job *job, struct document *document, struct matcher *matcher,
              const match_vector *selection, const match_groups *groups)
{
    struct rewriter rewriter = prepare(rewriter_begin(document), &job->run->options);
    op_vector clones = {0};
    bool prints_clones = job->run->options.action == ACTION_ONLY_CLONES;
    if (selection->count) {
        struct selected selected = select_all(job, document, matcher, selection);
        selected.groups = *groups;
        run_commands(&rewriter, &job->run->options, &selected, prints_clones ? &clones : NULL);
    }
    if (prints_clones)
        print_clones(job, &rewriter, &clones);
    else
        commit_and_print(job, &rewriter, job->run->output);
}

static void extract_one(const struct job *job, struct document *document,
                        const match_vector *selection, const match_vector *returned)
{
    struct run *run = job->run;
    const struct options *options = &run->options;
    struct extraction extraction = {
        .name = options->variation.name,
        .visibility = options->variation.visibility,
        .number = run->extracted_count + 1,
        .declares_selection = !options->variation.options.clones_regions,
        .declares_callees = options->declares_callees,
        .keeps_signature = options->keeps_signature,
        .returned = job->run->returned ? returned : NULL,
    };
    struct rewriter rewriter = prepare(rewriter_begin_file(document), options);
    struct text title = extract_ops(&rewriter, selection, &extraction);
    run->extracted_count++;
    struct output *output =
        options->output_directory ? create_numbered_file(run, title) : run->output;
    if (output->pieces.count) {
        output_write(output, text_from(options->marker ? options->marker : DEFAULT_MARKER));
        output_write(output, job->source->newline);
    }
    commit_and_print(job, &rewriter, output);
}

static bool has_only_terminators(struct document *document, const match_vector *matches)
{
    for (size_t i = 0; i < matches->count; i++)
        if (!op_is_terminator(document, matches->items[i].op))
            return false;
    return true;
}

/* Terminators are passed over, unless there is nothing else. */
void job_extract(const struct job *job, struct document *document, struct matcher *matcher,
                 const match_vector *selection, const match_groups *groups)
{
    match_vector returned =
        job->run->returned ? matcher_select(matcher, job->run->returned) : (match_vector){0};
    size_t extracted_count = job->run->extracted_count;
    for (size_t i = 0; i < groups->count; i++)
        if (!has_only_terminators(document, &groups->items[i]))
            extract_one(job, document, &groups->items[i], &returned);
    if (selection->count && job->run->extracted_count == extracted_count)
        extract_one(job, document, selection, &returned);
}
