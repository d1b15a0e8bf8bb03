/* Makes one module of all the files. It takes the first file's place, and the others are gone for
 * any later stage. */
#include "core/link/link.h"

#include "cli/stage.h"

static const struct flag flags[] = {
    {"only-needed", NULL, "take only what the first file reaches", .read = flag_switch},
    {0},
};

static struct document *read_module(struct stage *stage, struct file *file)
{
    struct run *run = stage->run;
    struct input *input = run_open(run, file);
    input_read_all(input);
    struct chunk_reader reader = stage_read_chunks(stage, input);
    struct chunk *chunk = chunk_next(&reader);
    if (!chunk->is_last || chunk->is_in_log)
        fail_at(&run->context, NULL,
                "'%.400s' is a log; take one dump out of it first, with --cat --chunk N",
                input->source.name);
    VECTOR_PUSH(&run->context, &run->reporter.sources, &chunk->source);
    return stage_parse_chunk(stage, &run->context, &run->registry, chunk);
}

static void run_link(struct stage *stage)
{
    struct run *run = stage->run;
    size_t count = run->files.count;
    if (!count)
        fail_at(&run->context, NULL, "there is no file to link");
    struct document **documents = arena_array(&run->context, count, sizeof *documents);
    for (size_t i = 0; i < count; i++) {
        documents[i] = read_module(stage, &run->files.items[i]);
        stage_show_progress(stage, i + 1);
    }
    const struct input *first = run->files.items->input;
    struct output *output = stage_output(stage, run->files.items);
    output_write(output, text_between(first->bytes.start, first->source.text.start));
    link_documents(&run->context, documents, count, *(const bool *)stage->settings, &output->sink);
    mapped_files_check();
    run->reporter.sources.count -= count;
    if (run->options.files.verifies && stage->is_last)
        compiler_verify(&run->compiler, &run->context, TEXT_LIST(output->pieces));
    while (run->files.count > 1)
        VECTOR_PUSH(&run->context, &run->side_paths, VECTOR_POP(&run->files).path);
}

const struct action link_action = {
    {"link", .help = "make one module of several files"},
    "--link model.mlir loss.mlir -o training.mlir",
    ACTION_PRINTS_IR | ACTION_JOINS_FILES,
    {.flags = flags, .settings_size = sizeof(bool)},
    .refuses = "allow-empty split-input-file chunk keep-going in-place dry-run",
    .run = run_link,
};
