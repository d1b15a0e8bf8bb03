#include "cli/stage.h"

#include "cli/output/patch.h"
#include "cli/patterns.h"
#include "core/lit/lists.h"
#include "core/lit/run_lines.h"
#include "core/parse/parse.h"

static void add_selector(struct stage *stage, struct selector_argument argument, struct text pick)
{
    struct run *run = stage->run;
    if (argument.is_pattern) {
        struct pattern *pattern =
            pattern_read(&run->context, &run->registry, text_from(argument.text));
        selector_add_pattern(stage->program, stage->selector, pattern, NULL);
        return;
    }
    if (!argument.is_file) {
        struct text file = argument.pasted_file ? text_from(argument.pasted_file) : NO_TEXT;
        selector_add_pasted(stage->program, stage->selector, file, text_from(argument.text), pick);
        return;
    }
    for (struct text rest = run_read_side_file(run, argument.text); rest.length;) {
        struct text line = text_trim(text_take_line(&rest));
        if (line.length && line.start[0] != '#')
            selector_add(stage->program, stage->selector, line, pick);
    }
}

struct selector *stage_compile(struct stage *stage, const char *const *texts, size_t count)
{
    if (!count || !texts[0])
        return NULL;
    if (!stage->program)
        stage->program = program_create(&stage->run->context, &stage->run->registry);
    struct selector *selector = selector_create(stage->program);
    for (size_t i = 0; i < count; i++)
        selector_add(stage->program, selector, text_from(texts[i]), NO_TEXT);
    return selector;
}

void stage_prepare(struct stage *stage, struct run *run, size_t index)
{
    const struct stage_options *options = &run->options.stages.items[index];
    const struct select_options *select = settings_of(options, &select_flags);
    *stage = (struct stage){run, options->action, options, .settings = options->settings[0]};
    stage->is_last = index + 1 == run->options.stages.count;
    stage->choice = index ? NULL : run->options.files.choice;
    stage->directory = stage->is_last ? run->options.files.output_directory : NULL;
    stage->copies_all =
        action_has(stage->action, ACTION_COPIES_INPUT) && !stage->choice && !stage->directory;
    stage->may_stream = stage->is_last && !run->output->path && !run->options.files.verifies;
    stage->may_select_nothing =
        select->allows_empty || !(select->selectors.count + select->rules.count);
    stage->outcome = "selected";
    stage->needs_chunks = stage->choice != NULL;
    if (select->selectors.count || select->rules.count) {
        stage->program = program_create(&run->context, &run->registry);
        stage->selector = selector_create(stage->program);
    }
    struct text pick = select->pick ? text_from(select->pick + (*select->pick == '$')) : NO_TEXT;
    for (size_t i = 0; i < select->selectors.count; i++)
        add_selector(stage, select->selectors.items[i], pick);
    if (select->rules.count)
        stage->selector =
            compile_rules(run, stage->program, &select->rules,
                          select->selectors.count ? stage->selector : NULL, &(rule_vector){0});
    for (size_t i = 0; i < options->group_count; i++)
        if (options->groups[i]->prepare)
            options->groups[i]->prepare(stage, options->settings[i]);
    if (stage->program)
        program_finish(stage->program);
}

/* A log may quote a test. */
const struct lit_test *stage_find_test(const struct stage *stage, struct input *input)
{
    struct run *run = stage->run;
    if (input->is_searched || run->options.files.is_plain)
        return input->test;
    input->is_searched = true;
    if (!lit_is_test(input->source.text))
        return NULL;
    input_read_all(input);
    if (!find_marker_line(input->source.text, DUMP_MARKER).start &&
        !has_lone_carriage_return(input->source.text))
        input->test = lit_read_test(&run->context, input->source.text);
    return input->test;
}

/* An edit must see a case together with its checks. */
static bool takes_chunks_of(const struct stage *stage, const struct lit_test *test)
{
    bool moves_cases =
        stage->action->edit || action_has(stage->action, ACTION_SELECTS | ACTION_SAVES_PARTS);
    return !names_include(stage->action->refuses, "split-input-file") &&
           !(moves_cases && !stage->choice && has_list_for_all_chunks(&stage->run->context, test));
}

struct chunk_reader stage_read_chunks(const struct stage *stage, struct input *input)
{
    const struct lit_test *test = stage_find_test(stage, input);
    const char *marker = stage->run->options.files.marker;
    if (!marker && test && test->marker && takes_chunks_of(stage, test))
        marker = test->marker;
    return chunk_reader(input, &stage->run->registry,
                        marker || !stage->needs_chunks ? marker : DEFAULT_MARKER);
}

static bool may_be_needed(const void *argument, struct text name)
{
    const struct stage *stage = argument;
    return stage->needs_every_op || program_may_match(stage->program, name);
}

struct document *stage_parse_chunk(const struct stage *stage, struct context *context,
                                   struct registry *registry, struct chunk *chunk)
{
    struct run *run = stage->run;
    const struct thresholds *thresholds = &run->environment->thresholds;
    struct laziness laziness = {thresholds->lazy_body,
                                stage->program || stage->needs_every_op ? may_be_needed : NULL,
                                stage, stage->needs_references};
    struct document *document =
        chunk->text.length < thresholds->lazy_chunk
            ? parse_document(context, registry, &chunk->source, chunk->text)
            : parse_document_lazily(context, registry, &chunk->source, chunk->text, &laziness);
    if (run->compiler.command)
        document_use_compiler(document, &run->compiler.compiler);
    return document;
}

struct output *stage_output(struct stage *stage, struct file *file)
{
    struct run *run = stage->run;
    if (!file->output)
        file->output =
            stage->is_last && !file->target ? run->output : output_create(&run->context, NULL);
    bool outlasts = action_has(stage->action, ACTION_PRINTS_IR) && input_is_complete(file->input);
    file->output->source = outlasts ? file->input->bytes : NO_TEXT;
    return file->output;
}

static void pass_on(struct run *run, struct file *file)
{
    struct input *old = file->input;
    if (!input_is_whole(old) || !output_equals(file->output, old->bytes)) {
        file->input = run_add_input(run);
        input_replace(file->input, old, output_join(file->output));
        if (old != file->original || !file->target)
            input_close(old);
    }
    VECTOR_RELEASE(&run->context, &file->output->pieces);
}

/* False if the result is not kept until the end of the run. */
static bool replace_original(struct stage *stage, struct file *file)
{
    struct run *run = stage->run;
    if (file->is_dropped || output_equals(file->output, file->original->bytes))
        return false;
    if (run->options.files.is_dry_run) {
        struct destination destination = destination_find(&run->context, file->target);
        destination_require_writable(&destination);
        struct text result = output_join(file->output);
        write_patch(&run->host, &run->output->sink, destination.target, file->original->bytes,
                    result);
        context_release(&run->context, (void *)result.start);
        return false;
    }
    file->output->path = file->target;
    file->output->as_read = &file->original->status;
    VECTOR_PUSH(&run->context, &run->saved, file->output);
    return true;
}

void stage_finish_file(struct stage *stage, struct file *file)
{
    if (!file->output)
        return;
    mapped_file_check(&file->input->mapped);
    if (!stage->is_last) {
        pass_on(stage->run, file);
    } else if (file->target ? !replace_original(stage, file)
                            : !action_has(stage->action, ACTION_PRINTS_IR)) {
        input_close(file->input);
        input_close(file->original);
    }
    file->output = NULL;
}

void stage_finish(struct stage *stage)
{
    const struct stage_options *options = stage->options;
    for (size_t i = 0; i < options->group_count; i++)
        if (options->groups[i]->finish)
            options->groups[i]->finish(stage, options->settings[i]);
    stage->run->reporter.input = NULL;
    for (size_t i = 0; i < stage->run->files.count; i++)
        stage_finish_file(stage, &stage->run->files.items[i]);
}

void stage_show_progress(struct stage *stage, size_t done_count)
{
    struct run *run = stage->run;
    bool shares_terminal = run->output->is_released && run->environment->is_output_terminal;
    if (run->files.count > 1 && !shares_terminal &&
        report_is_progress_due(&run->reporter, run->environment->progress_delay))
        report_progress(&run->reporter, "%zu of %zu files", done_count, run->files.count);
}
