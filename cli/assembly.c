#include "cli/assembly.h"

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
    struct text old = text_between(chunk->head.start, text_end(chunk->trailer));
    struct text text = output_equals(job->output, old) ? old : output_join(job->output);
    struct kept_chunk kept = job->kept && job->document ? *job->kept : (struct kept_chunk){0};
    kept.text = text_after(text, chunk->marker.length);
    assembly_add(job_assembly(job), chunk->marker, &kept, text.start != old.start);
    job->output->pieces.count = 0;
    if (text.start != old.start)
        context_release(job->output->context, (void *)text.start);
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
    if (!stage->copies_all && file->output->pieces.count) {
        output_write(file->output, assembly->marker);
        output_write(file->output, assembly->newline);
    }
    assembly_finish(assembly, &file->output->sink);
}
