/* Makes users' text safe to show. */
#ifndef CLI_OUTPUT_ESCAPE_H
#define CLI_OUTPUT_ESCAPE_H

#include "core/base/buffer.h"

/* Writes at most `text.length` bytes: a blank for a tab, and '?' for each other control character
 * and each byte that is no UTF-8. Gives the number of characters too. Returns the end. */
char *make_printable(char *to, struct text text, size_t *characters);

void append_printable(struct buffer *out, struct text text);

/* A JSON string, or null for no text. */
void append_json_string(struct buffer *out, struct text text);

#endif
