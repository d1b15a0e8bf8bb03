#include "core/lit/shell.h"

#include "core/syntax/bytes.h"

/* The `&` of `2>&1` and of `&>` belongs to a redirection. */
static bool is_operator(struct text line, const char *at)
{
    if (*at != '&')
        return *at == '|' || *at == ';';
    return !(at > line.start && text_has(TEXT("<>"), at[-1])) &&
           !(at + 1 < text_end(line) && at[1] == '>');
}

/* Like lit's own shell, it takes balanced parentheses in a word for a part of it. */
static struct shell_word read_word(struct context *context, struct text line, const char *start)
{
    struct buffer value = {.context = context};
    const char *end = text_end(line);
    const char *at = start;
    size_t depth = 0;
    for (char quote = 0; at < end; at++) {
        char next = shell_quote_after(quote, *at);
        if (!quote && !depth && (byte_is(*at, BYTE_BLANK) || is_operator(line, at) || *at == ')'))
            break;
        if (*at == '\\' && at + 1 < end &&
            (!quote || (quote == '"' && text_has(TEXT("\"\\$`"), at[1])))) {
            buffer_byte(&value, *++at);
            continue;
        }
        depth += !quote && *at == '(';
        depth -= !quote && *at == ')';
        if (next == quote)
            buffer_byte(&value, *at);
        quote = next;
    }
    return (struct shell_word){text_between(start, at), buffer_finish(&value), false};
}

shell_word_vector shell_split(struct context *context, struct text line)
{
    shell_word_vector words = {0};
    for (const char *at = line.start; at < text_end(line);) {
        const char *end = at + 1;
        if (byte_is(*at, BYTE_BLANK)) {
            at++;
            continue;
        }
        if (is_operator(line, at) || *at == '(' || *at == ')') {
            end += is_operator(line, at) && end < text_end(line) && is_operator(line, end);
            struct text mark = text_between(at, end);
            VECTOR_PUSH(context, &words,
                        (struct shell_word){mark, arena_text(context, mark), true});
        } else {
            VECTOR_PUSH(context, &words, read_word(context, line, at));
        }
        at = text_end(VECTOR_LAST(&words).spelling);
    }
    return words;
}

void shell_append_literal(struct buffer *out, struct text text, char quote)
{
    struct text closed = {&quote, quote != 0};
    buffer_append(out, closed);
    buffer_byte(out, '\'');
    for (const char *at = text.start; at < text_end(text); at++)
        buffer_append(out, *at == '\'' ? TEXT("'\\''") : (struct text){at, 1});
    buffer_byte(out, '\'');
    buffer_append(out, closed);
}
