#include "core/print/omitter.h"

#include "core/print/printer.h"
#include "core/syntax/locations.h"

/* Blanks are held back, since they go with what follows them on their line. */
static void keep(struct omitter *omitter, struct text text)
{
    struct buffer *out = &omitter->out;
    size_t solid = text.length;
    while (solid && byte_is(text.start[solid - 1], BYTE_BLANK))
        solid--;
    if (solid && (solid >= DIRECT_SIZE || out->length >= BUFFER_SIZE)) {
        omitter->next->write(omitter->next, buffer_text(out));
        omitter->next->write(omitter->next, (struct text){text.start, solid});
        omitter->kept_length = out->length = 0;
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

static const char *skip_location(struct omitter *omitter, const char *at, const char *end)
{
    while (at < end && omitter->location_depth) {
        omitter->location_depth += (size_t)(*at == '(') - (size_t)(*at == ')');
        at = *at == '"' ? lexer_string_end(omitter->out.context, at, end) : at + 1;
    }
    return at;
}

static const char *skip_body(struct omitter *omitter, const char *at, const char *end)
{
    while (at < end && omitter->body_depth) {
        bool is_pair =
            at + 1 < end && ((at[0] == '-' && at[1] == '>') ||
                             ((at[0] == '>' || at[0] == '<') && at[1] == '=' && at[-1] == ' '));
        if (!is_pair)
            omitter->body_depth += (size_t)(*at == '<') - (size_t)(*at == '>');
        at = *at == '"' ? lexer_string_end(omitter->out.context, at, end) : at + 1 + is_pair;
    }
    return at;
}

static const char *skip_line_end(struct omitter *omitter, const char *at, const char *end)
{
    if (!omitter->drops_line_end || at == end)
        return at;
    omitter->drops_line_end = false;
    at += *at == '\r';
    return at + (at < end && *at == '\n');
}

/* A line that was all comment goes whole. */
static const char *pass_comment(struct omitter *omitter, const char *at, const char *end)
{
    const char *stop = lexer_comment_end(at, end);
    if (omitter->omissions & OMIT_COMMENTS) {
        omitter->drops_line_end = drop_blanks(omitter);
        return skip_line_end(omitter, stop, end);
    }
    char mark = omitter->last_mark;
    keep(omitter, text_between(at, stop));
    omitter->last_mark = mark;
    return stop;
}

/* Before a parenthesis. */
static bool ends_with_location_keyword(struct text text)
{
    if (!text_ends_with(text, TEXT("loc")))
        return false;
    const char *before = text_end(text) - strlen("loc") - 1;
    return before < text.start ||
           !(byte_is(*before, BYTE_SUFFIX) || text_has(TEXT("@%^"), *before));
}

static void write_piece(struct sink *sink, struct text text)
{
    static const bool is_special[256] = {
        ['"'] = true, ['/'] = true, ['('] = true, ['#'] = true, ['!'] = true};
    struct omitter *omitter = (struct omitter *)sink;
    const char *end = text_end(text);
    const char *from = skip_location(omitter, skip_line_end(omitter, text.start, end), end);
    for (const char *at = skip_body(omitter, from, end); at < end;) {
        if (!is_special[(unsigned char)*at]) {
            at++;
        } else if (*at == '"') {
            at = lexer_string_end(omitter->out.context, at, end);
        } else if (*at == '#' || *at == '!') {
            for (at++; at < end && byte_is(*at, BYTE_SUFFIX);)
                at++;
            omitter->body_depth = at < end && *at == '<';
            at = skip_body(omitter, at + omitter->body_depth, end);
        } else if (*at == '/' && at + 1 < end && at[1] == '/') {
            keep(omitter, text_between(from, at));
            from = at = pass_comment(omitter, at, end);
        } else if (*at++ == '(' && omitter->omissions & OMIT_LOCATIONS &&
                   ends_with_location_keyword(text_between(from, at - 1))) {
            keep(omitter, text_between(from, at - 4));
            from = at - 4;
            if (precedes_attribute(omitter->last_mark))
                continue;
            drop_blanks(omitter);
            omitter->location_depth = 1;
            from = at = skip_location(omitter, at, end);
        }
    }
    keep(omitter, text_between(from, end));
}

struct omitter omitter_before(struct context *context, struct sink *next, unsigned omissions)
{
    return (struct omitter){{write_piece}, next, omissions, .out.context = context};
}

void omitter_finish(struct omitter *omitter)
{
    if (omitter->out.length)
        omitter->next->write(omitter->next, buffer_text(&omitter->out));
    buffer_release(&omitter->out);
}
