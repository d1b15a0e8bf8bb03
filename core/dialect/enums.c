#include "core/dialect/enums.h"

#include "core/dialect/constraints.h"
#include "core/dialect/registry.h"
#include "core/syntax/literals.h"

static struct text take_enum_word(struct text *list)
{
    const char *comma = text_find(*list, TEXT(","));
    struct text word = text_trim(comma ? text_between(list->start, comma) : *list);
    *list = comma ? text_between(comma + 1, text_end(*list)) : NO_TEXT;
    return word;
}

bool is_enum_word(struct text text)
{
    do {
        struct text word = take_enum_word(&text);
        if (!word.length || !byte_is(*word.start, BYTE_LETTER))
            return false;
        for (size_t i = 0; i < word.length; i++)
            if (!byte_is(word.start[i], BYTE_WORD))
                return false;
    } while (text.start);
    return true;
}

/* clause ::= before `$` after `=` word+ */
static bool read_clause(struct text clause, struct enumeration *enumeration)
{
    const char *mark = text_find(clause, TEXT("$"));
    const char *equals = text_find_last(clause, '=');
    if (!mark || equals < mark)
        return false;
    enumeration->before = text_between(clause.start, mark);
    enumeration->after = text_trim(text_between(mark + 1, equals));
    enumeration->words = text_between(equals + 1, text_end(clause));
    return true;
}

/* `$position($word, words) : type`, or `#dialect.name<$word>`. */
static bool read_template(const struct definition *definition, const struct part *part,
                          struct enumeration *enumeration)
{
    const struct part *next = part->next;
    if (part->kind == PART_TEXT && next && next->kind == PART_VARIABLE && next->next &&
        *part->text.start == '#' && text_is(next->next->text, ">") && !next->next->next &&
        !text_has(part->text, '=')) {
        *enumeration = (struct enumeration){.before = part->text, .after = next->next->text};
        return true;
    }
    if (part->kind != PART_CALL || strcmp(part->function->name, "position") != 0 || !next)
        return false;
    const struct part *words = part->arguments[1];
    const struct rule *let =
        words->kind == PART_VARIABLE
            ? definition_rule(definition, RULE_LET,
                              definition->variables.items[words->variable].name)
            : NULL;
    words = let ? let->template : words;
    *enumeration = (struct enumeration){words ? words->text : NO_TEXT, TEXT(""), next->text,
                                        .is_numbered = true};
    return words && words->kind == PART_TEXT;
}

/* `#dialect.name<word>`, or `#dialect<name word>`. */
static bool read_value(struct text value, struct enumeration *enumeration)
{
    const char *open = text_starts_with(value, TEXT("#")) && text_ends_with(value, TEXT(">"))
                           ? text_find(value, TEXT("<"))
                           : NULL;
    if (!open)
        return false;
    struct text word = text_between(open + 1, text_end(value) - 1);
    if (!text_has(text_between(value.start, open), '.'))
        text_take_word(&word);
    word = text_trim(word);
    *enumeration = (struct enumeration){
        .before = text_between(value.start, word.start), .after = TEXT(">"), .takes_several = true};
    return is_enum_word(word);
}

bool find_enumeration(struct document *document, struct text op_name, struct text key,
                      struct text value, struct enumeration *enumeration)
{
    const struct clause_list *clauses = constraints_of(document, op_name);
    struct text flags = keyed_constraint(clauses, "flags", key);
    *enumeration = (struct enumeration){.takes_several = flags.start != NULL};
    if (read_clause(flags.start ? flags : keyed_constraint(clauses, "enum", key), enumeration))
        return true;
    const struct definition *definition = registry_find(document->registry, op_name);
    const struct rule *rule = definition_rule(definition, RULE_PROPERTY, key);
    return (rule && rule->template && read_template(definition, rule->template, enumeration)) ||
           read_value(aliases_resolve(&document->aliases, value), enumeration);
}

/* SIZE_MAX if it is absent. LLVM's dialect writes `_and` for what a person calls `and`. */
static size_t position_of(struct text words, struct text word)
{
    size_t position = 0;
    for (struct text own; (own = text_take_word(&words)).length; position++)
        if (text_equal(own, word) || (*own.start == '_' && text_equal(text_after(own, 1), word)))
            return position;
    return SIZE_MAX;
}

static bool has_words(const struct enumeration *enumeration, struct text list)
{
    if (!is_enum_word(list) || (text_has(list, ',') && !enumeration->takes_several))
        return false;
    while (list.start && enumeration->words.start)
        if (position_of(enumeration->words, take_enum_word(&list)) == SIZE_MAX)
            return false;
    return true;
}

struct text enum_word(struct document *document, const struct enumeration *enumeration,
                      struct text value)
{
    struct text word = NO_TEXT;
    size_t number;
    value = aliases_resolve(&document->aliases, value);
    if (enumeration->is_numbered) {
        struct text words = enumeration->words;
        if (text_to_size(split_typed_literal(document->context, value).literal, &number))
            while ((word = text_take_word(&words)).length && number--)
                continue;
    } else if (text_starts_with(value, enumeration->before) &&
               text_ends_with(text_after(value, enumeration->before.length), enumeration->after)) {
        word = text_trim(text_between(value.start + enumeration->before.length,
                                      text_end(value) - enumeration->after.length));
    }
    return word.length && has_words(enumeration, word) ? word : NO_TEXT;
}

struct text enum_value(struct context *context, const struct enumeration *enumeration,
                       struct text word)
{
    if (!has_words(enumeration, word))
        return NO_TEXT;
    struct buffer out = {.context = context};
    buffer_append(&out, enumeration->before);
    if (enumeration->is_numbered)
        buffer_number(&out, position_of(enumeration->words, word));
    else
        buffer_append(&out, word);
    buffer_append(&out, enumeration->after);
    return buffer_finish(&out);
}

struct text attribute_word(struct document *document, struct text op_name, struct text key,
                           struct text value)
{
    struct enumeration enumeration;
    return value.length && find_enumeration(document, op_name, key, value, &enumeration)
               ? enum_word(document, &enumeration, value)
               : NO_TEXT;
}
