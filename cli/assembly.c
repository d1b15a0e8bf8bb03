#include "cli/assembly.h"

#include "core/lit/outdated.h"

struct assembly assembly_for(const struct job *job)
{
    struct run *run = job->stage->run;
    const struct lit_test *test = job_test(job);
    const char *marker = run->options.files.marker ? run->options.files.marker : test->marker;
    return (struct assembly){&run->context, test, text_from(marker ? marker : DEFAULT_MARKER),
                             .newline = job->chunk->source.newline};
}

struct assembly *job_assembly(const struct job *job)
{
    if (!job->file->assembly) {
        job->file->assembly = ARENA_NEW(&job->stage->run->context, struct assembly);
        *job->file->assembly = assembly_for(job);
    }
    return job->file->assembly;
}

void assemble_output(const struct job *job)
{
    const struct chunk *chunk = job->chunk;
    struct output *output = job->output;
    struct text old = text_between(chunk->head.start, text_end(chunk->trailer));
    if (job->kept && job->document) {
        assembly_add(job_assembly(job), chunk->marker, job->kept, true);
    } else {
        bool is_changed = !output_equals(output, old);
        struct text text = is_changed ? output_join(output) : old;
        assembly_add(job_assembly(job), chunk->marker,
                     &(struct kept_chunk){.text = text_after(text, chunk->marker.length)},
                     is_changed);
        context_release(output->context, is_changed ? (void *)text.start : NULL);
    }
    output->pieces.count = 0;
}

/* Extracted parts that are no cases have gone to the output before it. */
void finish_assembly(struct stage *stage, struct file *file)
{
    struct assembly *assembly = file->assembly;
    if (!assembly)
        return;
    file->assembly = NULL;
    if (assembly->arrivals.count && assembly->anchor_count != 1)
        fail_at(assembly->context, stage->anchor_text,
                "--%s needs one op, and this selects %zu in '%.200s'",
                stage->is_before_anchor ? "before" : "after", assembly->anchor_count,
                file->input->source.name);
    const char *negation = stage->anchor && assembly->is_changed && !file->outdated_line
                               ? find_open_negation(assembly->context, assembly->test)
                               : NULL;
    if (negation)
        file->outdated_line = source_locate(&file->input->source, negation).line;
    if (!stage->copies_all && file->output->pieces.count) {
        output_write(file->output, assembly->marker);
        output_write(file->output, assembly->newline);
    }
    assembly_finish(assembly, &file->output->sink);
}
