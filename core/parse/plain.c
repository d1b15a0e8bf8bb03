#include "core/parse/plain.h"

enum {
    MAX_LIST_DEPTH = 4
};

static inline const char *if_word_ends(const char *at)
{
    return byte_is(*at, BYTE_IDENTIFIER) ? NULL : at;
}

const char *plain_reference_end(struct parser *parser, const char *at)
{
    if (!byte_is(at[1], BYTE_LETTER))
        return NULL;
    const char *end = bytes_skip_padded(at + 1, BYTE_WORD);
    if (*end == '.') {
        end = bytes_skip_padded(end, BYTE_IDENTIFIER);
    } else if (*end != '<' && !aliases_find(&parser->document->aliases, text_between(at, end))) {
        return NULL;
    }
    if (*end == '<')
        return plain_list_end(end);
    return byte_is(*end, BYTE_SUFFIX) ? NULL : end;
}

ALWAYS_INLINE const char *type_end(struct parser *parser, const char *at)
{
    if (starts_shaped_type(at))
        return plain_list_end(at + strlen("tensor"));
    if ((*at == 'f' || *at == 'i') && byte_is(at[1], BYTE_DIGIT))
        return if_word_ends(bytes_skip(at + 2, BYTE_DIGIT));
    if (is_spelled(at, "index"))
        return if_word_ends(at + strlen("index"));
    if (is_spelled(at, "bf16"))
        return if_word_ends(at + strlen("bf16"));
    return *at == '!' ? plain_reference_end(parser, at) : NULL;
}

const char *plain_file_location_end(const struct parser *parser, const char *at)
{
    if (!is_spelled(at, "loc(\"") || !(at = plain_string_end(parser, at + strlen("loc("))))
        return NULL;
    if (*at == ':')
        at += lanes_run(lanes_in_range(lanes_load(at), '0', ':'));
    return *at == ')' ? at + 1 : NULL;
}

const char *plain_trailing_location_end(struct parser *parser, const char *at)
{
    if (is_spelled(at, " loc(#")) {
        const char *sigil = at + strlen(" loc(");
        const char *end = bytes_skip_padded(sigil + 1, BYTE_WORD);
        if (!byte_is(sigil[1], BYTE_LETTER) || *end != ')')
            return NULL;
        VECTOR_PUSH(parser->context, &parser->forward_aliases, text_between(sigil, end));
        return end + 1;
    }
    if (is_spelled(at, " loc(unknown)"))
        return at + strlen(" loc(unknown)");
    return *at == ' ' ? plain_file_location_end(parser, at + 1) : NULL;
}

static const char *optional_type_end(struct parser *parser, const char *at)
{
    return at && is_spelled(at, " : ") ? type_end(parser, at + 3) : at;
}

/* dense<1.0> or dense<[1, 2]>, at the '<' */
static const char *elements_end(const char *open)
{
    if (open[1] != '[')
        return plain_list_end(open);
    const char *end = plain_list_end(open + 1);
    return end ? flat_brackets_close(open, end) : NULL;
}

static const char *list_end(struct parser *parser, const char *at, size_t depth);

/* The caller must find a comma or a bracket at the end, or else the attribute may go on. */
ALWAYS_INLINE const char *attribute_end(struct parser *parser, const char *at, size_t depth)
{
    if (*at == '#')
        return plain_reference_end(parser, at);
    if (*at == '"')
        return plain_string_end(parser, at);
    if (byte_is(*at, BYTE_DIGIT))
        return optional_type_end(parser, number_end(at));
    if (is_spelled(at, "array<"))
        return plain_list_end(at + strlen("array"));
    if (is_spelled(at, "dense<"))
        return optional_type_end(parser, elements_end(at + strlen("dense")));
    if (is_spelled(at, "true") || is_spelled(at, "false"))
        return at + (*at == 't' ? strlen("true") : strlen("false"));
    if (*at != '[')
        return type_end(parser, at);
    const char *end = byte_is(at[1], BYTE_DIGIT) || at[1] == ']' ? plain_list_end(at) : NULL;
    if (end || depth == MAX_LIST_DEPTH)
        return end;
    return list_end(parser, at, depth + 1);
}

/* At the '[' */
static const char *list_end(struct parser *parser, const char *at, size_t depth)
{
    while ((at = attribute_end(parser, at + 1, depth)) && is_spelled(at, ", "))
        at++;
    return at && *at == ']' ? at + 1 : NULL;
}

const char *plain_dictionary_end(struct parser *parser, const char *at)
{
    for (;; at++) {
        const char *key = at + 1;
        if (!byte_is(*key, BYTE_LETTER) || is_spelled(key, "sym_name"))
            return NULL;
        at = bytes_skip_padded(key, BYTE_IDENTIFIER);
        if (is_spelled(at, " = ") && !(at = attribute_end(parser, at + 3, 0)))
            return NULL;
        if (!is_spelled(at, ", "))
            return *at == '}' ? at + 1 : NULL;
    }
}

/* At the '(' */
static const char *type_list_end(struct parser *parser, const char *at, size_t *count)
{
    *count = 0;
    if (at[1] == ')')
        return at + 2;
    for (; (at = type_end(parser, at + 1)); at++) {
        ++*count;
        if (!is_spelled(at, ", "))
            return *at == ')' ? at + 1 : NULL;
    }
    return NULL;
}

const char *plain_function_type_end(struct parser *parser, const char *at, size_t *input_count,
                                    size_t *result_count)
{
    if (*at != '(' || !(at = type_list_end(parser, at, input_count)) || !is_spelled(at, " -> "))
        return NULL;
    at += strlen(" -> ");
    *result_count = 1;
    return *at == '(' ? type_list_end(parser, at, result_count) : type_end(parser, at);
}

const char *plain_operands_end(struct parser *parser, const char *at)
{
    if (is_spelled(at, "()"))
        return at + 2;
    size_t first = parser->mentions.count;
    if (is_spelled(at, "(%")) {
        while ((at = plain_use_end(parser, at + 1)) && is_spelled(at, ", %"))
            at++;
        if (at && *at == ')')
            return at + 1;
    }
    parser->mentions.count = first;
    return NULL;
}

/* %a: T loc(...) */
static const char *argument_end(struct parser *parser, const char *at)
{
    if (*at != '%' || !byte_is(at[1], BYTE_SUFFIX))
        return NULL;
    at = push_defined_name(parser, at);
    if (!is_spelled(at, ": ") || !(at = type_end(parser, at + 2)))
        return NULL;
    return *at == ' ' ? plain_trailing_location_end(parser, at) : at;
}

const char *plain_arguments_end(struct parser *parser, const char *at)
{
    size_t first = parser->mentions.count;
    if (*at == '(') {
        while ((at = argument_end(parser, at + 1)) && is_spelled(at, ", "))
            at++;
        if (at && *at == ')')
            return at + 1;
    }
    parser->mentions.count = first;
    return NULL;
}
