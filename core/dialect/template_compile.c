/* Compiles the templates of a definition's rules. */
#include "core/dialect/decoder.h"

struct template_reader {
    struct context *context;
    const struct definition *definition;
    struct text rest;
    size_t depth;
};

static const struct part *read_parts(struct template_reader *reader, bool is_argument);

/* call ::= name `(` template (`,` template)* `)` */
static void read_call(struct template_reader *reader, struct part *part, struct text name)
{
    part->kind = PART_CALL;
    part->function = find_function(name);
    if (!part->function)
        fail_at(reader->context, name.start, "unknown function '%.*s'", TEXT_SHOWN(name));
    if (++reader->depth > MAX_DEFINITION_NESTING)
        fail_at(reader->context, name.start, "the nesting is too deep: the limit is %d levels",
                MAX_DEFINITION_NESTING);
    size_t count = part->function->parameter_count;
    size_t given = 0;
    for (; given < count && take_mark(&reader->rest, given ? ',' : '('); given++) {
        reader->rest = text_trim(reader->rest);
        part->arguments[given] = read_parts(reader, true);
    }
    if (given < count || !take_mark(&reader->rest, ')'))
        fail_at(reader->context, reader->rest.start, "'%.*s' takes %zu argument%s",
                TEXT_SHOWN(name), count, count == 1 ? "" : "s");
    reader->depth--;
}

/* substitution ::= `$` name | `${` name `}` | `$#` name | `$` call */
static void read_substitution(struct template_reader *reader, struct part *part)
{
    part->kind = take_mark(&reader->rest, '#') ? PART_COUNT : PART_VARIABLE;
    bool is_braced = take_mark(&reader->rest, '{');
    struct text name = take_variable_name(reader->context, &reader->rest);
    if (is_braced && !take_mark(&reader->rest, '}'))
        fail_at(reader->context, reader->rest.start, "expected '}'");
    if (!is_braced && part->kind != PART_COUNT && text_starts_with(reader->rest, TEXT("(")))
        read_call(reader, part, name);
    else
        part->variable = definition_variable(reader->context, reader->definition, name);
}

/* How far one template or argument is inside brackets and strings. */
struct nesting {
    size_t brackets;
    bool is_in_string;
};

/* Up to a '$', or to the end of an argument: a ',' or ')' outside brackets and strings. */
static struct text take_plain_text(struct template_reader *reader, bool is_argument,
                                   struct nesting *nesting)
{
    const char *start = reader->rest.start;
    const char *end = text_end(reader->rest);
    const char *at = start;
    for (; at < end && *at != '$'; at++) {
        if (*at == '"')
            nesting->is_in_string = !nesting->is_in_string;
        else if (nesting->is_in_string)
            at += *at == '\\' && at + 1 < end && at[1] != '$';
        else if (is_argument && !nesting->brackets && (*at == ',' || *at == ')'))
            break;
        else if (text_has(TEXT("([{<"), *at))
            nesting->brackets++;
        else if (nesting->brackets && text_has(TEXT(")]}>"), *at) && (*at != '>' || at[-1] != '-'))
            nesting->brackets--;
    }
    reader->rest = text_after(reader->rest, (size_t)(at - start));
    return text_between(start, at);
}

/* A template may go on over several lines, and stands for one. */
static struct text join_lines(struct context *context, struct text text)
{
    if (!text_has(text, '\n'))
        return arena_text(context, text);
    struct buffer joined = {.context = context};
    for (size_t i = 0; i < text.length; i++) {
        bool is_blank = byte_is(text.start[i], BYTE_BLANK);
        if (!is_blank || !i || !byte_is(text.start[i - 1], BYTE_BLANK))
            buffer_byte(&joined, (char)(is_blank ? ' ' : text.start[i]));
    }
    return buffer_finish(&joined);
}

static const struct part *read_parts(struct template_reader *reader, bool is_argument)
{
    const struct part *first = NULL;
    struct nesting nesting = {0};
    for (const struct part **link = &first;;) {
        struct part part = {.text = take_plain_text(reader, is_argument, &nesting)};
        if (part.text.length)
            part.text = join_lines(reader->context, part.text);
        else if (!take_mark(&reader->rest, '$'))
            return first;
        else if (text_starts_with(reader->rest, TEXT("$")) && take_mark(&reader->rest, '$'))
            part.text = TEXT("$");
        else
            read_substitution(reader, &part);
        struct part *kept = arena_copy(reader->context, &part, 1, sizeof part);
        *link = kept;
        link = &kept->next;
    }
}

const struct part *template_compile(struct context *context, const struct definition *definition,
                                    struct text template)
{
    struct template_reader reader = {context, definition, template, 0};
    return read_parts(&reader, false);
}
