/* Reads a RUN line as the shell does, as far as words and simple commands go. */
#ifndef CORE_LIT_SHELL_H
#define CORE_LIT_SHELL_H

#include "core/base/buffer.h"
#include "core/base/vector.h"

struct shell_word {
    struct text spelling;
    struct text value; /* without quotes and escapes, and followed by a zero byte */
    bool is_operator;  /* `|`, `&&`, `;`, or a parenthesis of a subshell */
};

typedef VECTOR(struct shell_word) shell_word_vector;

/* Any text can be read: a quote that is not closed runs to the end. */
shell_word_vector shell_split(struct context *context, struct text line);

/* The quote that is open after `byte`, which follows the open quote `quote`. Zero stands for none.
 */
static inline char shell_quote_after(char quote, char byte)
{
    if (quote)
        return (char)(byte == quote ? 0 : quote);
    return (char)(byte == '\'' || byte == '"' ? byte : 0);
}

/* Appends `text` so that it stands for itself where `quote` is open. */
void shell_append_literal(struct buffer *out, struct text text, char quote);

#endif
