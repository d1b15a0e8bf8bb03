#include "core/print/omitter.h"

#include "core/dialect/comments.h"
#include "core/syntax/scanner.h"

/* Blanks are held back, since they go with what follows them on their line. */
static void keep(struct omitter *omitter, struct text text)
{
    struct buffer *out = &omitter->out;
    size_t solid = text.length;
    while (solid && byte_is(text.start[solid - 1], BYTE_BLANK))
        solid--;
    if (solid && (solid >= DIRECT_SIZE || out->length >= SINK_BUFFER_SIZE)) {
        sink_take_buffer(omitter->next, out);
        omitter->next->write(omitter->next, (struct text){text.start, solid});
        omitter->kept_length = 0;
        buffer_append(out, text_after(text, solid));
    } else {
        omitter->kept_length = solid ? out->length + solid : omitter->kept_length;
        buffer_append(out, text);
    }
    if (solid)
        omitter->last_mark = text.start[solid - 1];
}

/* Returns whether the line is empty then. */
static bool drop_blanks(struct omitter *omitter)
{
    struct buffer *out = &omitter->out;
    while (out->length > omitter->kept_length && out->bytes[out->length - 1] != '\n')
        out->length--;
    return out->length > omitter->kept_length || !omitter->last_mark;
}

static const char *skip_line_end(struct omitter *omitter, const char *at, const char *end)
{
    if (!omitter->drops_line_end || at == end)
        return at;
    omitter->drops_line_end = false;
    at += *at == '\r';
    return at + (at < end && *at == '\n');
}

/* A line that was all comment goes whole. A split marker stays, or else two chunks would become
 * one; but MLIR cannot read one that starts the file. Returns where the text goes on. */
static const char *pass_comment(struct omitter *omitter, struct text comment, const char *end)
{
    char mark = omitter->last_mark;
    struct text kept = !(omitter->omissions & OMIT_COMMENTS) ? comment
                       : mark                                ? comment_split_marker(comment)
                                                             : NO_TEXT;
    if (kept.start) {
        keep(omitter, kept);
        omitter->last_mark = mark;
        return text_end(comment);
    }
    omitter->drops_line_end = drop_blanks(omitter);
    return skip_line_end(omitter, text_end(comment), end);
}

/* Returns the body or location that reaches the end, and so may go on in the next piece. */
static struct text pass_text(struct omitter *omitter, struct text text, bool is_last)
{
    const char *end = text_end(text);
    const char *from = skip_line_end(omitter, text.start, end);
    unsigned wanted =
        LEXEME_COMMENT | LEXEME_BODY | (omitter->omissions & OMIT_LOCATIONS ? LEXEME_LOCATION : 0);
    struct scanner scanner = scanner_of(omitter->out.context, text_between(from, end));
    scanner.earlier_mark = omitter->last_mark;
    while (scanner_next(&scanner, wanted)) {
        bool is_open = scanner.at == end && scanner.kind != LEXEME_COMMENT && !is_last;
        if (scanner.kind == LEXEME_BODY && !is_open)
            continue;
        keep(omitter, text_between(from, scanner.text.start));
        if (is_open)
            return scanner.text;
        if (scanner.kind == LEXEME_LOCATION)
            drop_blanks(omitter);
        from =
            scanner.kind == LEXEME_COMMENT ? pass_comment(omitter, scanner.text, end) : scanner.at;
    }
    keep(omitter, text_between(from, end));
    return NO_TEXT;
}

/* What is open is scanned again only once it has doubled, which keeps the work linear. */
static void write_piece(struct sink *sink, struct text text)
{
    struct omitter *omitter = (struct omitter *)sink;
    struct buffer joined = omitter->open;
    if (joined.length) {
        buffer_append(&omitter->open, text);
        if (omitter->open.length < 2 * omitter->scanned_length)
            return;
        joined = omitter->open;
        text = buffer_text(&joined);
        omitter->open = (struct buffer){.context = joined.context};
    }
    buffer_append(&omitter->open, pass_text(omitter, text, false));
    omitter->scanned_length = omitter->open.length;
    if (joined.length)
        buffer_release(&joined);
}

struct omitter omitter_before(struct context *context, struct sink *next, unsigned omissions)
{
    return (struct omitter){
        {.write = write_piece}, next, omissions, .out.context = context, .open.context = context};
}

void omitter_finish(struct omitter *omitter)
{
    if (omitter->open.length)
        pass_text(omitter, buffer_text(&omitter->open), true);
    sink_take_buffer(omitter->next, &omitter->out);
    buffer_release(&omitter->out);
    buffer_release(&omitter->open);
}
