/* Shortcuts for text as MLIR's printer spells it: on one line, with single blanks.
 *
 * They read bytes where the grammar reads tokens, which halves the work, and they check as much.
 * Each returns the end of its construct, or null if that is spelled in any other way, and then the
 * grammar reads it and reports any fault. They need no bounds test: none leaves its line, a chunk
 * ends with a line, and a source with SOURCE_PADDING. Internal to core/parse/. */
#ifndef CORE_PARSE_PLAIN_H
#define CORE_PARSE_PLAIN_H

#include "core/parse/parser.h"

/* The result of a shortcut, unless a test has turned them off. */
#define SHORTCUT(parser, call) ((parser)->avoids_shortcuts ? NULL : (call))

ALWAYS_INLINE bool is_spelled(const char *at, const char *spelling)
{
    return memcmp(at, spelling, strlen(spelling)) == 0;
}

/* <4x?xf32> or [0, 1] */
ALWAYS_INLINE const char *plain_list_end(const char *open)
{
    return flat_brackets_close(open, bytes_skip_padded(open + 1, BYTE_SHAPE));
}

ALWAYS_INLINE bool starts_shaped_type(const char *at)
{
    return is_spelled(at, "tensor<") || is_spelled(at, "memref<") || is_spelled(at, "vector<");
}

/* `%r = dialect.op`, which starts an op wherever one may start */
static inline bool is_assigned_dotted_word(const char *name_end)
{
    return is_spelled(name_end, " = ") && byte_is(name_end[3], BYTE_LETTER) &&
           *bytes_skip_padded(name_end + 4, BYTE_LETTER) == '.';
}

/* A name in scope, at its '%'. Pushes its mention. */
ALWAYS_INLINE const char *plain_use_end(struct parser *parser, const char *at)
{
    struct value_names *names = &parser->document->value_names;
    value_name name;
    if (!byte_is(at[1], BYTE_SUFFIX))
        return NULL;
    const char *end = names_read(names, at + 1, &name);
    struct value *value = *names_binding(names, name);
    if (!value)
        return NULL;
    VECTOR_PUSH(
        parser->context, &parser->mentions,
        (struct mention){at, value, name, 0, MENTION_USE, kept_use_length((size_t)(end - at))});
    return end;
}

/* At '#' or '!': a dialect's attribute or type, or an alias that is defined. */
const char *plain_reference_end(struct parser *parser, const char *at);

static inline const char *plain_string_end(const struct parser *parser, const char *quote)
{
    const char *stop = bytes_find_string_stop_padded(quote + 1, parser->lexer.end);
    return *stop == '"' ? stop + 1 : NULL;
}

/* loc("file":1:2) */
const char *plain_file_location_end(const struct parser *parser, const char *at);

/* ` loc(...)` after an op or an argument */
const char *plain_trailing_location_end(struct parser *parser, const char *at);

/* (%a, %b), all in scope. Pushes their mentions. */
const char *plain_operands_end(struct parser *parser, const char *at);

/* (%a: T, %b: U loc(...)) after a label. Pushes their mentions. */
const char *plain_arguments_end(struct parser *parser, const char *at);

/* {key = attribute, ...} without a sym_name */
const char *plain_dictionary_end(struct parser *parser, const char *at);

/* (T, U) -> V */
const char *plain_function_type_end(struct parser *parser, const char *at, size_t *input_count,
                                    size_t *result_count);

#endif
