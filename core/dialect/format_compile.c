/* Compiles the format clause of a definition. */
#include "core/dialect/decoder.h"

struct format_reader {
    struct context *context;
    struct definition *definition;
    struct text rest;
    size_t depth;
};

static struct element *read_choice(struct format_reader *reader);

static struct element *new_element(const struct format_reader *reader, enum element_kind kind,
                                   const struct element *child)
{
    struct element *element = ARENA_NEW(reader->context, struct element);
    element->kind = kind;
    element->first_child = child;
    return element;
}

static void expect_mark(struct format_reader *reader, char mark)
{
    if (!take_mark(&reader->rest, mark))
        fail_at(reader->context, reader->rest.start, "expected '%c'", mark);
}

static void add_variable(const struct format_reader *reader, struct element *element, size_t index)
{
    if (element->variable_count == MAX_ARGUMENTS)
        fail_at(reader->context, reader->rest.start, "at most %d names fit here", MAX_ARGUMENTS);
    element->variables[element->variable_count++] = index;
}

/* After its '$'. `kinds` is a set of bits. */
static const struct variable *read_group(struct format_reader *reader, struct element *element,
                                         unsigned kinds)
{
    struct text name = take_variable_name(reader->context, &reader->rest);
    size_t index = definition_variable(reader->context, reader->definition, name);
    const struct variable *variable = &reader->definition->variables.items[index];
    if (!(kinds & 1U << variable->kind))
        fail_at(reader->context, name.start, "'%.*s' is of the wrong kind to stand here",
                TEXT_SHOWN(name));
    add_variable(reader, element, index);
    return variable;
}

static void read_typed_groups(struct format_reader *reader, struct element *element)
{
    while (take_mark(&reader->rest, '$'))
        read_group(reader, element,
                   1U << VARIABLE_OPERANDS | 1U << VARIABLE_RESULTS | 1U << VARIABLE_ARGUMENTS);
}

/* types ::= `(` group+ `)`     functional-type ::= `(` group* `,` group* `)` */
static struct element *read_types(struct format_reader *reader, enum element_kind kind)
{
    struct element *element = new_element(reader, kind, NULL);
    expect_mark(reader, '(');
    read_typed_groups(reader, element);
    if (kind == ELEMENT_FUNCTIONAL_TYPE) {
        element->input_count = element->variable_count;
        expect_mark(reader, ',');
        read_typed_groups(reader, element);
    } else if (!element->variable_count) {
        expect_mark(reader, '$');
    }
    expect_mark(reader, ')');
    return element;
}

static struct element *read_directive(struct format_reader *reader, struct text name)
{
    struct element *element = new_element(reader, ELEMENT_DIRECTIVE, NULL);
    element->directive = find_directive(name);
    if (!element->directive)
        fail_at(reader->context, name.start, "unknown directive '%.*s'", TEXT_SHOWN(name));
    reader->definition->merges_operands |= text_starts_with(name, TEXT("affine-"));
    reader->definition->reads_names |= reader->definition->merges_operands ||
                                       text_is(name, "result-name") ||
                                       text_is(name, "shadowed-operands");
    const char *parameters = element->directive->parameters;
    for (const char *letter = parameters; *letter; letter++) {
        expect_mark(reader, letter == parameters ? '(' : ',');
        if (*letter == 't') {
            reader->rest = text_trim(reader->rest);
            struct text variable = take_variable_name(reader->context, &reader->rest);
            add_variable(reader, element,
                         definition_text_variable(reader->context, reader->definition, variable));
        } else {
            expect_mark(reader, '$');
            read_group(reader, element,
                       1U << (*letter == 'o'   ? VARIABLE_OPERANDS
                              : *letter == 'r' ? VARIABLE_RESULTS
                                               : VARIABLE_ARGUMENTS));
        }
    }
    if (*parameters)
        expect_mark(reader, ')');
    if (text_is(name, "op-name") && reader->definition->keywords.count)
        reader->definition->op_name_keyword = VECTOR_LAST(&reader->definition->keywords);
    reader->definition->names_arguments |= text_is(name, "unused-name");
    return element;
}

static struct text read_quoted(struct format_reader *reader)
{
    const char *close = text_find(reader->rest, TEXT("`"));
    if (!close)
        fail_at(reader->context, reader->rest.start - 1, "this '`' is never closed");
    struct text text = text_between(reader->rest.start, close);
    reader->rest = text_after(reader->rest, text.length + 1);
    return text;
}

/* A literal may hold several tokens. */
static struct element *read_literal(struct format_reader *reader)
{
    struct element *sequence = new_element(reader, ELEMENT_SEQUENCE, NULL);
    const struct element **link = &sequence->first_child;
    struct lexer lexer;
    lexer_init(&lexer, reader->context, read_quoted(reader));
    for (; lexer.kind != TOKEN_END; lexer_next(&lexer)) {
        struct element *token = new_element(reader, ELEMENT_LITERAL, NULL);
        token->text = lexer_text(&lexer);
        if (lexer.kind == TOKEN_IDENTIFIER)
            VECTOR_PUSH(reader->context, &reader->definition->keywords, token->text);
        *link = token;
        link = &token->next;
    }
    return sequence;
}

static struct element *read_parenthesized(struct format_reader *reader)
{
    expect_mark(reader, '(');
    struct element *element = read_choice(reader);
    expect_mark(reader, ')');
    return element;
}

static struct element *read_variable(struct format_reader *reader)
{
    struct element *element = new_element(reader, ELEMENT_VARIABLE, NULL);
    const struct variable *variable =
        read_group(reader, element, ~(1U << VARIABLE_RESULTS | 1U << VARIABLE_TEXT));
    size_t *regions = &reader->definition->written_region_count;
    if (variable->kind == VARIABLE_REGIONS && *regions != SIZE_MAX)
        *regions = variable->arity == ARITY_MANY ? SIZE_MAX : *regions + 1;
    return element;
}

static struct text take_directive_name(struct format_reader *reader)
{
    const char *start = reader->rest.start;
    do
        take_variable_name(reader->context, &reader->rest);
    while (text_starts_with(reader->rest, TEXT("-")) && take_mark(&reader->rest, '-'));
    return text_between(start, reader->rest.start);
}

static struct element *read_primary(struct format_reader *reader);

/* capture ::= name `:` primary | name `:count` `(` choice `)` | name `=` literal */
static struct element *read_capture(struct format_reader *reader, struct text name)
{
    struct element *element = new_element(reader, ELEMENT_CAPTURE, NULL);
    add_variable(reader, element,
                 definition_text_variable(reader->context, reader->definition, name));
    if (take_mark(&reader->rest, '=')) {
        expect_mark(reader, '`');
        element->kind = ELEMENT_SET;
        element->text = read_quoted(reader);
        return element;
    }
    expect_mark(reader, ':');
    if (text_starts_with(reader->rest, TEXT("count("))) {
        reader->rest = text_after(reader->rest, strlen("count"));
        element->kind = ELEMENT_COUNT;
    }
    element->first_child = read_primary(reader);
    return element;
}

static struct element *read_named(struct format_reader *reader)
{
    struct text name = take_directive_name(reader);
    bool has_parenthesis = text_starts_with(reader->rest, TEXT("("));
    if (text_starts_with(reader->rest, TEXT(":")) || text_starts_with(reader->rest, TEXT("=")))
        return read_capture(reader, name);
    if (text_is(name, "list"))
        return new_element(reader, ELEMENT_LIST, read_parenthesized(reader));
    if (text_is(name, "type") && has_parenthesis)
        return read_types(reader, ELEMENT_TYPE);
    if (text_is(name, "result-types"))
        return read_types(reader, ELEMENT_RESULT_TYPES);
    if (text_is(name, "functional-type"))
        return read_types(reader, ELEMENT_FUNCTIONAL_TYPE);
    return read_directive(reader, name);
}

static struct element *read_primary(struct format_reader *reader)
{
    if (++reader->depth > MAX_DEFINITION_NESTING)
        fail_at(reader->context, reader->rest.start,
                "the nesting is too deep: the limit is %d levels", MAX_DEFINITION_NESTING);
    struct element *element;
    if (take_mark(&reader->rest, '`'))
        element = read_literal(reader);
    else if (take_mark(&reader->rest, '$'))
        element = read_variable(reader);
    else if (text_starts_with(reader->rest, TEXT("(")))
        element = read_parenthesized(reader);
    else
        element = read_named(reader);
    reader->depth--;
    return element;
}

/* sequence ::= (primary (`?` | `*`)?)* */
static struct element *read_sequence(struct format_reader *reader)
{
    struct element *sequence = new_element(reader, ELEMENT_SEQUENCE, NULL);
    const struct element **link = &sequence->first_child;
    while ((reader->rest = text_trim(reader->rest)).length && reader->rest.start[0] != ')' &&
           reader->rest.start[0] != '|') {
        struct element *element = read_primary(reader);
        if (take_mark(&reader->rest, '?'))
            element = new_element(reader, ELEMENT_OPTIONAL, element);
        else if (take_mark(&reader->rest, '*'))
            element = new_element(reader, ELEMENT_REPEAT, element);
        *link = element;
        link = &element->next;
    }
    return sequence;
}

/* choice ::= sequence (`|` sequence)* */
static struct element *read_choice(struct format_reader *reader)
{
    struct element *first = read_sequence(reader);
    for (struct element *last = first; take_mark(&reader->rest, '|');) {
        struct element *next = read_sequence(reader);
        last->next = next;
        last = next;
    }
    return first->next ? new_element(reader, ELEMENT_CHOICE, first) : first;
}

bool format_starts_with(const struct definition *definition, const char *directive)
{
    const struct element *element = definition ? definition->format : NULL;
    while (element && (element->kind == ELEMENT_SEQUENCE || element->kind == ELEMENT_CAPTURE))
        element = element->first_child;
    return element && element->kind == ELEMENT_DIRECTIVE &&
           strcmp(element->directive->name, directive) == 0;
}

const struct element *format_compile(struct context *context, struct definition *definition,
                                     struct text format)
{
    struct format_reader reader = {context, definition, format, 0};
    const struct element *element = read_choice(&reader);
    if (reader.rest.length)
        fail_at(context, reader.rest.start, "this ')' closes nothing");
    return element;
}
