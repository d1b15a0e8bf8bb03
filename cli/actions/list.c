#include "cli/job.h"
#include "cli/output/escape.h"
#include "core/ir/operation.h"

enum {
    LONGEST_EXCERPT = 160
};

static void add_line(struct buffer *out, struct document *document, const struct op *op)
{
    struct line_column position = source_locate(document->source, op_place(document, op));
    append_printable(out, text_from(document->source->name));
    buffer_byte(out, ':');
    buffer_number(out, position.line);
    buffer_byte(out, ':');
    buffer_number(out, position.column);
    buffer_string(out, ": ");
    struct text text = op_text(op);
    if (text.length > LONGEST_EXCERPT)
        text.length = LONGEST_EXCERPT + 1;
    struct text line = text_take_line(&text);
    bool is_cut = line.length > LONGEST_EXCERPT;
    if (is_cut)
        for (line.length--; line.length && (*text_end(line) & 0xC0) == 0x80;)
            line.length--;
    append_printable(out, text_trim(line));
    buffer_string(out, is_cut ? "...\n" : "\n");
}

static void run_chunk(struct job *job)
{
    struct buffer lines = {.context = &job->context};
    job_select(job);
    job_is_certain(job);
    for (size_t i = 0; i < job->selection.count; i++) {
        add_line(&lines, job->document, job->selection.items[i].op);
        output_take_lines(job->output, &lines, i + 1 == job->selection.count);
    }
}

const struct action list_action = {
    {"list", .help = "print each op's position and its first line", .letter = 'l'},
    "--list 'arith.addf(arith.mulf, _)' test/",
    ACTION_LISTING,
    .run_chunk = run_chunk,
};
