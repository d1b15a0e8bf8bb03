#include "core/lit/assembly.h"

#include "core/lit/idle_runs.h"
#include "core/lit/owners.h"

struct assembled_chunk {
    struct text marker, text;
    bool is_new, is_gone;
};

static struct text lasting(const struct assembly *assembly, struct text text)
{
    return !text.start || text_holds_place(assembly->test->text, text.start)
               ? text
               : arena_text(assembly->context, text);
}

static void add_new_chunks(struct assembly *assembly, const new_chunk_vector *texts)
{
    for (size_t i = 0; i < texts->count; i++)
        VECTOR_PUSH(assembly->context, &assembly->chunks,
                    (struct assembled_chunk){.text = lasting(assembly, texts->items[i].text),
                                             .is_new = true});
}

/* A chunk that others are put before leaves its heading, and follows them as a new one. */
static void add_with(struct assembly *assembly, struct assembled_chunk chunk,
                     const new_chunk_vector *others, bool do_they_lead)
{
    bool gives_way = do_they_lead && others->count;
    VECTOR_PUSH(assembly->context, &assembly->chunks, chunk);
    VECTOR_LAST(&assembly->chunks).is_gone |= gives_way;
    add_new_chunks(assembly, others);
    if (gives_way && !chunk.is_gone)
        VECTOR_PUSH(assembly->context, &assembly->chunks,
                    (struct assembled_chunk){.text = chunk.text, .is_new = true});
}

void assembly_add(struct assembly *assembly, struct text marker, const struct kept_chunk *chunk,
                  bool is_changed)
{
    const new_chunk_vector *made = &chunk->new_chunks;
    bool departs = chunk->new_place == NEW_CHUNKS_DEPART;
    assembly->is_changed |= is_changed || chunk->is_gone || made->count;
    add_with(
        assembly,
        (struct assembled_chunk){marker, lasting(assembly, chunk->text), .is_gone = chunk->is_gone},
        departs ? &(new_chunk_vector){0} : made, chunk->new_place == NEW_CHUNKS_LEAD);
    for (size_t i = 0; departs && i < made->count; i++)
        VECTOR_PUSH(assembly->context, &assembly->arrivals,
                    (struct new_chunk){lasting(assembly, made->items[i].text),
                                       lasting(assembly, made->items[i].name)});
}

void assembly_add_anchors(struct assembly *assembly, struct document *document,
                          const match_vector *anchors, bool is_before)
{
    struct cases cases = cases_begin(document->context, assembly->test, op_text(document->root));
    cases_add_with_owners(&cases, document);
    size_t index = case_of(&cases, anchors->items->op);
    bool takes_cases = index != NO_CASE && cases.items.items[index].parent == NO_CASE &&
                       !cases.items.items[index].shares_lines && !cases.items.items[index].is_run &&
                       !cases_share_checks(&cases);
    for (size_t i = 0; i < cases.items.count; i++)
        takes_cases &= !cases.items.items[i].is_script;
    assembly->anchor_count += anchors->count;
    assembly->anchor_chunk = assembly->chunks.count;
    assembly->is_before_anchor = is_before;
    assembly->anchor_place =
        !takes_cases ? NULL
        : is_before  ? cases.lines.items[cases.items.items[index].top].text.start
                     : text_end(cases.lines.items[cases.items.items[index].bottom].text);
}

/* Headings */

/* The comments at the start of a chunk that are about more than its cases: the RUN lines, a banner,
 * and in the first chunk any prose that stands apart. It includes the blank lines after them. */
static struct text heading_of(const struct context *context, const struct lit_test *test,
                              struct text chunk, bool is_first)
{
    struct text heading = {chunk.start, 0};
    bool counts = is_first; /* the paragraph so far */
    for (struct text rest = chunk; rest.length;) {
        struct test_line line = line_read(context, test, line_take(&rest));
        if (line.has_code || line_has_directive(&line))
            break;
        bool goes_on = heading.length && text_end(heading) == line.text.start;
        if (line.kind == COMMENT_LIT || (line_is_blank(&line) && (counts || goes_on)))
            heading = text_between(chunk.start, rest.start);
        counts = line_is_blank(&line) ? is_first : counts || line_is_banner(&line);
    }
    return text_trim(heading).length ? heading : (struct text){chunk.start, 0};
}

static void append_lines(struct buffer *out, const struct lit_test *test, struct text text,
                         bool are_lit)
{
    while (text.length) {
        struct test_line line = line_read(out->context, test, line_take(&text));
        if ((line.kind == COMMENT_LIT) == are_lit)
            buffer_append(out, line.text);
    }
}

static struct text without_blank_lines(struct text text)
{
    struct text solid = text_trim(text);
    const char *newline = text_find_last(text_between(text.start, solid.start), '\n');
    return text_between(newline ? newline + 1 : text.start, text_end(text));
}

/* The end of the last line that has text, and the blank lines after it. */
static struct text ending_of(struct text text)
{
    const char *at = text_trim(text).length ? text_end(text_trim(text)) : text.start;
    while (at < text_end(text) && *at != '\r' && *at != '\n')
        at++;
    return text_between(at, text_end(text));
}

static struct text take_ending(struct buffer *out)
{
    struct text ending = arena_text(out->context, ending_of(buffer_text(out)));
    out->length -= ending.length;
    return ending;
}

static void append_chunk_core(struct buffer *out, const struct lit_test *test, struct text chunk)
{
    bool is_first = text_find(chunk, TEXT("RUN:")) != NULL;
    append_lines(out, test,
                 without_blank_lines(
                     text_after(chunk, heading_of(out->context, test, chunk, is_first).length)),
                 false);
    take_ending(out);
}

void assembly_add_excerpt(struct assembly *assembly, struct text text)
{
    struct buffer heading = {.context = assembly->context};
    if (!assembly->chunks.count) {
        append_lines(&heading, assembly->test, assembly->test->text, true);
        buffer_append(&heading, assembly->newline);
        VECTOR_PUSH(assembly->context, &assembly->chunks,
                    (struct assembled_chunk){.text = buffer_finish(&heading), .is_gone = true});
    }
    add_new_chunks(assembly, &(new_chunk_vector){&(struct new_chunk){.text = text}, 1, 1});
    assembly->is_changed = true;
}

/* Joining */

struct joiner {
    const struct assembly *assembly;
    struct buffer *out;
    bool is_spaced; /* the file has blank lines around its markers */
    bool is_headed; /* the heading of a chunk that is gone waits for the next */
};

/* It is put in before the blanks that end the chunk before it, and one that goes leaves the blanks
 * that end it. So a clone that is deleted again leaves no trace. */
static void join_new(struct joiner *joiner, struct text text)
{
    const struct assembly *assembly = joiner->assembly;
    struct buffer *out = joiner->out;
    struct text ending = joiner->is_headed ? NO_TEXT : take_ending(out);
    struct text blank = joiner->is_spaced ? assembly->newline : NO_TEXT;
    struct text parts[] = {assembly->newline, blank, assembly->marker, assembly->newline, blank};
    for (size_t i = 0; !joiner->is_headed && i < COUNT_OF(parts); i++)
        buffer_append(out, parts[i]);
    append_chunk_core(out, assembly->test, text);
    buffer_append(out, joiner->is_headed ? assembly->newline : ending);
    buffer_append(out, joiner->is_headed ? blank : NO_TEXT);
}

static void join_gone(struct joiner *joiner, const struct assembled_chunk *chunk,
                      const struct assembled_chunk *next)
{
    const struct lit_test *test = joiner->assembly->test;
    struct buffer *out = joiner->out;
    struct text heading = heading_of(out->context, test, chunk->text, !chunk->marker.length);
    bool keeps_heading =
        !chunk->marker.length || text_find(chunk->text, TEXT("RUN:")) ||
        (heading.length && next &&
         (next->is_new || !heading_of(out->context, test, next->text, false).length));
    if (keeps_heading) {
        buffer_append(out, joiner->is_headed ? NO_TEXT : chunk->marker);
        buffer_append(out, heading);
        append_lines(out, test, text_after(chunk->text, heading.length), true);
        joiner->is_headed = true;
    } else if (!joiner->is_headed) {
        take_ending(out);
        buffer_append(out, ending_of(chunk->text));
    }
}

static void join(struct joiner *joiner, const struct assembled_chunk *chunk,
                 const struct assembled_chunk *next)
{
    struct buffer *out = joiner->out;
    if (chunk->is_gone) {
        join_gone(joiner, chunk, next);
        return;
    }
    if (chunk->is_new) {
        join_new(joiner, chunk->text);
    } else if (joiner->is_headed) {
        buffer_append(out, without_blank_lines(chunk->text));
    } else {
        buffer_append(out, chunk->marker);
        buffer_append(out, chunk->text);
    }
    joiner->is_headed = false;
}

/* Arrivals */

/* If they need nothing and clash with nothing, they stand right beside the anchor. */
static bool join_anchor_chunk(struct assembly *assembly, struct assembled_chunk *chunk)
{
    const char *place = assembly->anchor_place;
    struct buffer out = {.context = assembly->context};
    if (!place || !text_holds_place(assembly->test->text, chunk->text.start) || chunk->is_gone)
        return false;
    buffer_append(&out, text_between(chunk->text.start, place));
    if (out.length && place[-1] != '\n')
        buffer_append(&out, assembly->newline);
    for (size_t i = 0; i < assembly->arrivals.count; i++) {
        struct text name = assembly->arrivals.items[i].name;
        if (!name.start || has_name(buffer_text(&out), name) ||
            has_name(text_between(place, text_end(chunk->text)), name))
            return false;
        buffer_append(&out, assembly->is_before_anchor ? NO_TEXT : assembly->newline);
        append_chunk_core(&out, assembly->test, assembly->arrivals.items[i].text);
        buffer_append(&out, assembly->newline);
        buffer_append(&out, assembly->is_before_anchor ? assembly->newline : NO_TEXT);
    }
    buffer_append(&out, text_between(place, text_end(chunk->text)));
    chunk->text = buffer_finish(&out);
    return true;
}

static void place_arrivals(struct assembly *assembly)
{
    if (join_anchor_chunk(assembly, &assembly->chunks.items[assembly->anchor_chunk]))
        return;
    struct assembled_chunk *chunks = VECTOR_KEEP(assembly->context, &assembly->chunks);
    size_t count = assembly->chunks.count;
    assembly->chunks.count = 0;
    for (size_t i = 0; i < count; i++)
        add_with(assembly, chunks[i],
                 i == assembly->anchor_chunk ? &assembly->arrivals : &(new_chunk_vector){0},
                 assembly->is_before_anchor);
}

static bool has_spaced_markers(const struct assembly *assembly)
{
    for (size_t i = 0; i < assembly->chunks.count; i++) {
        const struct assembled_chunk *chunk = &assembly->chunks.items[i];
        if (chunk->marker.length)
            return without_blank_lines(chunk->text).start != chunk->text.start;
    }
    return true;
}

static void join_all(struct assembly *assembly, struct buffer *out)
{
    struct joiner joiner = {assembly, out, has_spaced_markers(assembly), false};
    if (assembly->arrivals.count)
        place_arrivals(assembly);
    const struct assembled_chunk *last = assembly->chunks.items + assembly->chunks.count - 1;
    for (const struct assembled_chunk *chunk = assembly->chunks.items; chunk <= last; chunk++)
        join(&joiner, chunk, chunk < last ? chunk + 1 : NULL);
    if (last->is_new || last->is_gone) { /* the file ends as it did */
        take_ending(out);
        buffer_append(out, ending_of(assembly->test->text));
    }
}

static void write_changed(struct assembly *assembly, struct sink *sink)
{
    struct buffer joined = {.context = assembly->context};
    struct buffer start = {.context = assembly->context};
    struct text text = assembly->chunks.items->text;
    if (assembly->chunks.count > 1 || assembly->chunks.items->is_gone || assembly->arrivals.count) {
        buffer_grow(&joined, assembly->test->text.length);
        join_all(assembly, &joined);
        text = buffer_text(&joined);
    }
    text = drop_idle_runs(&start, assembly->test, text);
    sink->write(sink, buffer_text(&start));
    sink->write(sink, text);
    buffer_release(&joined);
    buffer_release(&start);
}

void assembly_finish(struct assembly *assembly, struct sink *sink)
{
    if (assembly->is_changed)
        write_changed(assembly, sink);
    else
        sink->write(sink, assembly->test->text);
    VECTOR_RELEASE(assembly->context, &assembly->chunks);
}
