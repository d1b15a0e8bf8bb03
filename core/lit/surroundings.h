/* Tells what a place in a file stands in: code, a string, brackets, or a comment of some kind. The
 * text need not lex, since a check's pattern does not, nor does a chunk that expects an error. */
#ifndef CORE_LIT_SURROUNDINGS_H
#define CORE_LIT_SURROUNDINGS_H

#include "core/lit/lines.h"

/* Set the first four, and `at` to the start of the text, and zero the rest. */
struct surroundings {
    struct context *context;
    const struct lit_test *test;
    struct text text;
    bool spans_lines; /* the brackets of code are followed from line to line, which takes time */
    const char *at;

    struct test_line line;
    bool is_in_comment;
    struct text string; /* with its quotes; or no text */
    char last_mark;     /* the last byte before the place or its string that is no blank */
    VECTOR(const char *)
    brackets;          /* that are open; in a comment, its own follow those of the code */
    size_t code_depth; /* how many are the code's */
    char last_code_mark;
};

/* The places must come in order. */
void surroundings_move(struct surroundings *surroundings, const char *place);

/* The innermost open bracket; null if there is none. */
const char *surroundings_bracket(const struct surroundings *surroundings);

/* Whether that lies in the body of a type or an attribute, whose syntax is its own. */
bool surroundings_are_in_body(const struct surroundings *surroundings);

#endif
