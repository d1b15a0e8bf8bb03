#include "core/picture/labels.h"

#include "core/ir/operation.h"
#include "core/ir/value.h"
#include "core/syntax/lexer.h"
#include "core/syntax/quoting.h"

enum {
    LONGEST_TEXT = 52 /* characters */
};

/* The length of the character that starts `text`, or 0 if it is no printable one of XML's. */
static size_t character_length(struct text text)
{
    static const uint32_t least[] = {0, ' ', 0xA0, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text.start;
    size_t length = 0;
    while (bytes[0] << length & 0x80)
        length++;
    if (length == 1 || length > 4 || length > text.length)
        return 0;
    uint32_t code = bytes[0] & 0x7FU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3F);
    }
    length += !length;
    bool is_reserved = code == 0x7F || (code >= 0xD800 && code < 0xE000) || (code | 1) == 0xFFFF;
    return code >= least[length] && code <= 0x10FFFF && !is_reserved ? length : 0;
}

static const char *escape_of(char byte)
{
    switch (byte) {
    case '&':
        return "&amp;";
    case '<':
        return "&lt;";
    case '>':
        return "&gt;";
    case '"':
        return "&quot;";
    case '{':
        return "&#123;";
    case '}':
        return "&#125;";
    case ']':
        return "&#93;"; /* Graphviz cannot read a text that is a lone bracket */
    case '\\':
        return "\\\\"; /* \N would be the node's name */
    default:
        return NULL;
    }
}

void label_text(struct buffer *out, struct text text)
{
    for (size_t count = 0; text.length && count < LONGEST_TEXT; count++) {
        unsigned char byte = (unsigned char)text.start[0];
        size_t length = character_length(text);
        if (!length) {
            buffer_string(out, escape_of('\\'));
            buffer_byte(out, "0123456789ABCDEF"[byte >> 4]);
            buffer_byte(out, "0123456789ABCDEF"[byte & 15]);
        } else if (escape_of(text.start[0])) {
            buffer_string(out, escape_of(text.start[0]));
        } else {
            buffer_append(out, (struct text){text.start, length});
        }
        text = text_after(text, length ? length : 1);
    }
    if (text.length)
        buffer_string(out, "...");
}

static void label_and_release(struct buffer *out, struct buffer *text)
{
    label_text(out, buffer_text(text));
    buffer_release(text);
}

void label_value(struct buffer *out, const struct document *document, const struct value *value)
{
    struct buffer name = {.context = out->context};
    value_append(document, &name, value);
    label_and_release(out, &name);
}

void label_op_title(struct buffer *out, const struct document *document, const struct op *op)
{
    struct buffer text = {.context = out->context};
    op_append_results(document, &text, op);
    label_and_release(out, &text);
    buffer_string(out, "<b>");
    if (op_is_symbol(op))
        append_symbol(&text, op_symbol(document, op));
    else
        buffer_append(&text, op_name(document, op)->text);
    label_and_release(out, &text);
    buffer_string(out, "</b>");
}

/* What follows the name, on one line, up to the types, which the edges show, or to a region. */
static void append_details(struct buffer *out, const struct document *document, const struct op *op)
{
    const struct region *region = op_regions(op);
    struct lexer lexer;
    lexer_init(&lexer, out->context,
               text_between(op_place(document, op), region ? region->start : op->end));
    lexer_next(&lexer);
    if (lexer.kind == '(' && lexer_peek(&lexer).kind == ')')
        lexer_seek(&lexer, lexer_peek(&lexer).stop);
    size_t room = 4 * LONGEST_TEXT + 1; /* bytes that are sure to be clipped */
    for (int depth = 0; lexer.kind != TOKEN_END && out->length < room; lexer_next(&lexer)) {
        bool ends =
            lexer.kind == ':' || lexer.kind == TOKEN_ARROW || lexer_at_keyword(&lexer, "loc");
        if ((ends && depth <= 0) || (lexer.kind == '(' && lexer.stop == lexer.end))
            return;
        depth += lexer.kind == '(' || lexer.kind == '[' || lexer.kind == '{' || lexer.kind == '<';
        depth -= lexer.kind == ')' || lexer.kind == ']' || lexer.kind == '}' || lexer.kind == '>';
        if (out->length && lexer.start != lexer.previous_stop)
            buffer_byte(out, ' ');
        struct text token = lexer_text(&lexer);
        buffer_append(out, (struct text){token.start, token.length < room ? token.length : room});
    }
}

void label_op(struct buffer *out, const struct document *document, const struct op *op)
{
    label_op_title(out, document, op);
    struct buffer details = {.context = out->context};
    if (op_is_symbol(op))
        buffer_append(&details, op_name(document, op)->text);
    else
        append_details(&details, document, op);
    if (details.length) {
        buffer_string(out, "<br/><font point-size=\"9\" color=\"#555555\">");
        label_text(out, buffer_text(&details));
        buffer_string(out, "</font>");
    }
    buffer_release(&details);
}
