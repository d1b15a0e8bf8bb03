#include "core/extract/extract.h"

#include "cli/actions/changes.h"
#include "cli/actions/dumps.h"
#include "cli/actions/rewriting.h"
#include "core/dialect/conventions.h"
#include "core/extract/repeats.h"

struct settings {
    struct extraction extraction; /* without what differs from part to part */
    bool is_each, is_unique;
    struct classes classes;
    struct map seen; /* by class */
    string_vector returned;
    struct selector *returned_selector;
    VECTOR(struct selector *) alternatives; /* of that selector */
};

#define INTO(reader, member) READ_INTO(reader, struct settings, member)

static const struct flag flags[] = {
    {"each", NULL, "extract each match apart", INTO(flag_switch, is_each)},
    {"unique", NULL, "extract only the first of equal matches", INTO(flag_switch, is_unique)},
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

/* Up to the first comma of a valid selector that stands in no brackets and no string. */
static struct text first_alternative(const char *selector)
{
    const char *at = selector;
    bool is_quoted = false;
    for (size_t depth = 0; *at && (*at != ',' || depth || is_quoted); at++) {
        is_quoted ^= *at == '"';
        depth += !is_quoted && strchr("([{", *at);
        depth -= !is_quoted && depth && strchr(")]}", *at);
        at += *at == '\\' && at[1];
    }
    return text_between(selector, at);
}

static void compile_returned(struct stage *stage, struct settings *settings)
{
    struct context *context = &stage->run->context;
    settings->returned_selector =
        stage_compile(stage, settings->returned.items, settings->returned.count);
    for (size_t i = 0; i < settings->returned.count; i++) {
        for (const char *rest = settings->returned.items[i]; *rest; rest += *rest == ',') {
            struct text text = arena_text(context, first_alternative(rest));
            VECTOR_PUSH(context, &settings->alternatives, stage_compile(stage, &text.start, 1));
            rest += text.length;
        }
    }
}

static void prepare(struct stage *stage, void *argument)
{
    struct settings *settings = argument;
    const struct clone_settings *clone = settings_of(stage->options, &clone_option_flags);
    require_whole_clones(&stage->run->context, &clone->options, true, "extract");
    settings->extraction.declares_selection = !clone->options.clones_regions;
    stage->selects_each = settings->is_each || stage->directory;
    if (settings->is_unique && !stage->selects_each)
        fail_at(&stage->run->context, NULL, "--unique needs --each or --output-dir");
    settings->classes = (struct classes){&stage->run->context, .mixes_forms = true};
    compile_returned(stage, settings);
}

static void extract_part(struct job *job, const match_vector *selection,
                         struct extraction extraction)
{
    struct run *run = job->stage->run;
    const char *marker = run->options.files.marker;
    struct output *output = job->output;
    extraction.number = job->stage->part_count + ++job->part_count;
    extraction.why_missing = why_symbols_are_missing(job);
    struct rewriter rewriter = rewriter_begin_file(job->document);
    struct text title = extract_ops(&rewriter, selection, &extraction);
    if (job->stage->directory) {
        output = run_add_output(
            run, numbered_path(&run->context, job->stage->directory, extraction.number, title));
        output->source = job->output->source;
    } else if (output->pieces.count) {
        output_write(output, text_from(marker ? marker : DEFAULT_MARKER));
        output_write(output, job->chunk->source.newline);
    }
    job->part = selection;
    print_rewritten(job, &rewriter, output);
}

static bool has_only_terminators(struct document *document, const match_vector *matches)
{
    for (size_t i = 0; i < matches->count; i++)
        if (!op_is_terminator(document, matches->items[i].op))
            return false;
    return true;
}

static bool is_repeat(struct job *job, const match_vector *selection, struct extraction extraction)
{
    struct settings *settings = job->stage->settings;
    if (!settings->is_unique)
        return false;
    uint32_t class = class_of_extraction(&settings->classes, job->document, selection, extraction);
    return (*map_place_size(settings->classes.context, &settings->seen, settings, class))++ != 0;
}

/* Terminators are passed over, unless there is nothing else. */
static void run_chunk(struct job *job)
{
    const struct settings *settings = job->stage->settings;
    struct extraction extraction = settings->extraction;
    match_vector returned;
    extraction.shells = ARENA_NEW(&job->context, struct shells);
    job_select(job);
    if (settings->returned_selector) {
        returned = matcher_select(job->matcher, settings->returned_selector);
        extraction.returned = &returned;
    }
    match_groups alternatives = {0};
    for (size_t i = 0; i < settings->alternatives.count; i++)
        VECTOR_PUSH(&job->context, &alternatives,
                    matcher_select(job->matcher, settings->alternatives.items[i]));
    extraction.alternatives = alternatives.items;
    extraction.alternative_count = alternatives.count;
    bool has_parts = false;
    for (size_t i = 0; i < job->groups.count; i++) {
        const match_vector *group = &job->groups.items[i];
        if (has_only_terminators(job->document, group))
            continue;
        has_parts = true;
        if (!is_repeat(job, group, extraction))
            extract_part(job, group, extraction);
    }
    if (job->selection.count && !has_parts)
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
