#include "core/extract/extract.h"

#include "cli/actions/changes.h"
#include "cli/actions/dumps.h"
#include "cli/actions/rewriting.h"
#include "core/dialect/conventions.h"

struct settings {
    struct extraction extraction; /* without what differs from part to part */
    bool is_each;
    string_vector returned;
    struct selector *returned_selector;
};

#define INTO(reader, member) READ_INTO(reader, struct settings, member)

static const struct flag flags[] = {
    {"each", NULL, "extract each match apart", INTO(flag_switch, is_each)},
    {"declare-callees", NULL, "only declare the functions that it calls",
     INTO(flag_switch, extraction.declares_callees)},
    {"return", "SEL", "return the results of these ops", INTO(flag_list, returned),
     .repeats = true},
    {"keep-signature", NULL, "keep the original function's name and arguments",
     INTO(flag_switch, extraction.keeps_signature)},
    {"name", "NAME", "name the new function", INTO(flag_name, extraction.name)},
    {"visibility", "public|private|nested", "set the visibility of the new function",
     INTO(flag_visibility, extraction.visibility)},
    {0},
};

static void prepare(struct stage *stage, void *argument)
{
    struct settings *settings = argument;
    const struct clone_settings *clone = settings_of(stage->options, &clone_option_flags);
    require_whole_clones(&stage->run->context, &clone->options, true, "extract");
    settings->extraction.declares_selection = !clone->options.clones_regions;
    stage->selects_each = settings->is_each || stage->directory;
    settings->returned_selector =
        stage_compile(stage, settings->returned.items, settings->returned.count);
}

static void extract_part(struct job *job, const match_vector *selection,
                         struct extraction extraction)
{
    struct run *run = job->stage->run;
    const char *marker = run->options.files.marker;
    struct output *output = job->output;
    extraction.number = job->stage->part_count + ++job->part_count;
    struct rewriter rewriter = rewriter_begin_file(job->document);
    struct text title = extract_ops(&rewriter, selection, &extraction);
    require_self_contained(job, rewriter.root);
    if (job->stage->directory) {
        output = run_add_output(
            run, numbered_path(&run->context, job->stage->directory, extraction.number, title));
        output->source = job->output->source;
    } else if (output->pieces.count) {
        output_write(output, text_from(marker ? marker : DEFAULT_MARKER));
        output_write(output, job->chunk->source.newline);
    }
    print_rewritten(job, &rewriter, output);
}

static bool has_only_terminators(struct document *document, const match_vector *matches)
{
    for (size_t i = 0; i < matches->count; i++)
        if (!op_is_terminator(document, matches->items[i].op))
            return false;
    return true;
}

/* Terminators are passed over, unless there is nothing else. */
static void run_chunk(struct job *job)
{
    const struct settings *settings = job->stage->settings;
    struct extraction extraction = settings->extraction;
    match_vector returned;
    job_select(job);
    if (settings->returned_selector) {
        returned = matcher_select(job->matcher, settings->returned_selector);
        extraction.returned = &returned;
    }
    for (size_t i = 0; i < job->groups.count; i++)
        if (!has_only_terminators(job->document, &job->groups.items[i]))
            extract_part(job, &job->groups.items[i], extraction);
    if (job->selection.count && !job->part_count)
        extract_part(job, &job->selection, extraction);
}

const struct action extract_action = {
    {"extract", .help = "print the selection as a file that stands alone", .letter = 'x'},
    "--extract '%y:defs(3)' --name repro a.mlir",
    ACTION_SELECTS | ACTION_PRINTS_IR | ACTION_SAVES_PARTS,
    {NULL, flags, sizeof(struct settings), .prepare = prepare},
    {FILTER_GROUPS},
    &clone_option_flags,
    .run_chunk = run_chunk,
};
