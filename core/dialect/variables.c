/* The names that a definition declares and captures. */
#include "core/dialect/definition.h"
#include "core/syntax/bytes.h"

bool take_mark(struct text *rest, char mark)
{
    *rest = text_trim(*rest);
    if (!rest->length || rest->start[0] != mark)
        return false;
    *rest = text_after(*rest, 1);
    return true;
}

struct text take_variable_name(struct context *context, struct text *rest)
{
    struct text name = {rest->start, 0};
    while (name.length < rest->length && byte_is(name.start[name.length], BYTE_LETTER | BYTE_DIGIT))
        name.length++;
    if (!name.length)
        fail_at(context, rest->start, "expected a name");
    *rest = text_after(*rest, name.length);
    return name;
}

static size_t find_variable(const struct definition *definition, struct text name)
{
    size_t index = 0;
    while (index < definition->variables.count &&
           !text_equal(definition->variables.items[index].name, name))
        index++;
    return index;
}

size_t definition_variable(struct context *context, const struct definition *definition,
                           struct text name)
{
    size_t index = find_variable(definition, name);
    if (index == definition->variables.count)
        fail_at(context, name.start, "'%.*s' is neither declared nor captured", TEXT_SHOWN(name));
    return index;
}

size_t definition_declare(struct context *context, struct definition *definition,
                          struct variable variable)
{
    if (find_variable(definition, variable.name) != definition->variables.count)
        fail_at(context, variable.name.start, "'%.*s' is already declared",
                TEXT_SHOWN(variable.name));
    if (definition->variables.count == MAX_VARIABLES)
        fail_at(context, variable.name.start, "a definition has at most %d names", MAX_VARIABLES);
    VECTOR_PUSH(context, &definition->variables, variable);
    return definition->variables.count - 1;
}

size_t definition_text_variable(struct context *context, struct definition *definition,
                                struct text name)
{
    size_t index = find_variable(definition, name);
    if (index < definition->variables.count &&
        definition->variables.items[index].kind == VARIABLE_TEXT)
        return index;
    return definition_declare(context, definition,
                              (struct variable){name, VARIABLE_TEXT, ARITY_MANY, 0});
}
