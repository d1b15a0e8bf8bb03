/* Types and attributes as text: where each one ends, and its outermost parts.
 *
 * A skip function passes over one construct. If there is none it returns false, with the lexer at
 * the token at fault. Inside brackets only the balance is checked. */
#ifndef CORE_SYNTAX_GRAMMAR_H
#define CORE_SYNTAX_GRAMMAR_H

#include "core/base/vector.h"
#include "core/syntax/lexer.h"

/* Told of each alias that the skip functions pass, outside dialects' bodies. */
struct alias_observer {
    void (*see)(struct alias_observer *observer, struct text alias, bool is_whole_location);
};

struct named_attribute {
    struct text key;   /* as written: bare or quoted */
    struct text value; /* no text for a unit attribute written without one */
};

typedef VECTOR(struct named_attribute) attribute_vector;

/* i32, index, tensor and the like. */
bool is_type_keyword(struct text word);
bool is_visibility(struct text word);
bool at_type(const struct lexer *lexer);

/* At any opening bracket: passes it, what it holds and its partner. */
bool skip_brackets(struct lexer *lexer);

/* The end of the '<' or '[' at `open` if `close` is its partner, or else null. */
static inline const char *flat_brackets_close(const char *open, const char *close)
{
    return *close == *open + 2 && close[-1] != '-' && close[1] != '=' ? close + 1 : NULL;
}

bool skip_type(struct lexer *lexer);
bool skip_attribute(struct lexer *lexer);

/* An attribute without its trailing `: type`. */
bool skip_literal(struct lexer *lexer);

/* symbol-ref ::= symbol (`::` symbol)* */
bool skip_symbol_reference(struct lexer *lexer);

/* value-use ::= value-id (`#` digits)?  Gives the name without '%', and the number or 0. */
static inline bool read_value_use(struct lexer *lexer, struct text *name, size_t *number)
{
    *name = text_between(lexer->start + 1, lexer->stop);
    *number = 0;
    if (!lexer_accept(lexer, TOKEN_VALUE))
        return false;
    if (lexer->kind == TOKEN_ALIAS && lexer->start[0] == '#' &&
        byte_is(lexer->start[1], BYTE_DIGIT)) {
        if (!text_to_size(text_after(lexer_text(lexer), 1), number))
            *number = SIZE_MAX;
        lexer_next(lexer);
    }
    return true;
}

/* Passes a `loc(...)` if there is one, and returns it. Fails if it is unbalanced. */
struct text read_location(struct lexer *lexer);

/* These append to their vectors. */
bool read_dictionary(struct lexer *lexer, attribute_vector *entries);
bool read_type_list(struct lexer *lexer, text_vector *types);

/* result-types ::= `(` type-list? `)` | non-function-type */
bool read_result_types(struct lexer *lexer, text_vector *types);

/* Appends the inputs and then the results, and gives the number of inputs. */
bool read_function_type(struct lexer *lexer, text_vector *types, size_t *input_count);

/* Removes the text before the first comma outside brackets from `list`, and returns it trimmed.
 * No text once the list is empty. */
struct text take_list_item(struct context *context, struct text *list);

#endif
