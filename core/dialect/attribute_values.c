#include "core/dialect/attribute_values.h"

#include "core/data/numerals.h"
#include "core/dialect/constraints.h"
#include "core/dialect/enums.h"
#include "core/dialect/registry.h"
#include "core/syntax/literals.h"
#include "core/syntax/types.h"

/* An attribute that is about to change. */
struct target {
    struct document *document;
    const struct op *op;
    const struct record *record;
    const struct definition *definition;
    struct text key;
    struct text old; /* with its alias resolved; no text if it has no value */
};

static bool is_word(struct given given)
{
    return !given.tensor && is_enum_word(given.text) && !given_numeral(given.text).start &&
           !is_type_keyword(given.text) && !text_is(given.text, "unit");
}

static _Noreturn void fail_word(const struct target *target, const struct enumeration *enumeration,
                                struct text given)
{
    struct buffer words = {.context = target->document->context};
    struct text rest = enumeration->words;
    for (struct text word; rest.length && (word = text_take_word(&rest)).length;) {
        buffer_string(&words, !words.length || text_is(word, "-") ? "" : ", ");
        buffer_append(&words, text_is(word, "-") ? NO_TEXT : word);
    }
    fail_at(words.context, given.start, "the '%.*s' of '%.*s' is %s%.400s", TEXT_SHOWN(target->key),
            TEXT_SHOWN(target->record->name), words.length ? "one of " : "a word",
            buffer_text(&words).start);
}

/* No text if the attribute is no enumerator. */
static struct text enumerator_for(const struct target *target, struct given given)
{
    struct document *document = target->document;
    struct enumeration enumeration;
    if (given.tensor ||
        !find_enumeration(document, target->record->name, target->key, target->old, &enumeration))
        return NO_TEXT;
    struct text value = enum_value(document->context, &enumeration, given.text);
    if (value.start && !enumeration.words.start && target->definition &&
        document_warns_of(document, given.text))
        warn_at(document->context, given.text.start,
                "no definition lists the words of '%.*s'; check this one with --opt and --verify",
                TEXT_SHOWN(target->key));
    if (value.start || !enumeration.words.start)
        return value;
    struct text word = enum_word(document, &enumeration, given.text);
    if (!word.start)
        fail_word(target, &enumeration, given.text);
    return enum_value(document->context, &enumeration, word);
}

/* As that of `arith.constant`. */
static bool gives_result_type(const struct target *target)
{
    const struct rule *rule = definition_rule(target->definition, RULE_TYPE, NO_TEXT);
    return rule && rule->template && rule->template->kind == PART_CALL &&
           strcmp(rule->template->function->name, "type_of") == 0 &&
           target->record->result_count == 1 &&
           constraint_lists(constraints_of(target->document, target->record->name), "data",
                            target->key);
}

/* The type of a property that is defined as `$name : type`; otherwise no text. */
static struct text defined_type(const struct target *target)
{
    const struct rule *rule = definition_rule(target->definition, RULE_PROPERTY, target->key);
    const struct part *part = rule ? rule->template : NULL;
    if (!part || part->kind != PART_VARIABLE || !part->next || part->next->next ||
        part->next->kind != PART_TEXT || !text_starts_with(part->next->text, TEXT(" : ")))
        return NO_TEXT;
    struct text type = text_after(part->next->text, strlen(" : "));
    return number_type_of(type).kind == NUMBER_NONE ? NO_TEXT : type;
}

/* As that of `complex.constant`, which has its two parts in a list. No text for any other. */
static struct text type_of_pair(const struct target *target)
{
    if (target->record->result_count != 1 || !target->record->results[0].type.start ||
        !text_starts_with(target->old, TEXT("[")) ||
        !constraint_lists(constraints_of(target->document, target->record->name), "data",
                          target->key))
        return NO_TEXT;
    struct text type = aliases_resolve(&target->document->aliases, target->record->results[0].type);
    return text_starts_with(type, TEXT("complex<")) ? type : NO_TEXT;
}

static struct text wanted_type(const struct target *target)
{
    if (gives_result_type(target))
        return target->record->results[0].type;
    if (!target->old.start)
        return defined_type(target);
    struct typed_literal old = split_typed_literal(target->document->context, target->old);
    bool is_bare = !old.type.start && (old.kind == LITERAL_NUMBER || old.kind == LITERAL_BOOLEAN);
    if (old.kind != LITERAL_ELEMENTS && old.kind != LITERAL_NUMBER && !is_bare)
        return NO_TEXT;
    return is_bare ? numeral_default_type(old.literal) : old.type;
}

/* Whether the op's definition has a say in what the value may be. */
static bool is_inherent(const struct target *target)
{
    return target->definition && !text_has(target->key, '.') &&
           (definition_rule(target->definition, RULE_PROPERTY, target->key) ||
            attribute_find(target->document->context, target->record->properties, target->key));
}

/* A `typed` clause gives a type, or names the attribute that has it. The data of a memref is a
 * tensor. No text for a dialect's type, since any attribute may go with that. */
static struct text stated_type(const struct target *target)
{
    struct context *context = target->document->context;
    struct text type = keyed_constraint(constraints_of(target->document, target->record->name),
                                        "typed", target->key);
    if (!text_starts_with(type, TEXT("$")))
        return type;
    const struct named_attribute *entry =
        record_attribute(context, target->record, text_after(type, 1));
    if (!entry || !entry->value.start || wanted_type(target).start)
        return NO_TEXT;
    struct shaped_type shaped;
    type = aliases_resolve(&target->document->aliases, entry->value);
    if (text_starts_with(type, TEXT("memref")) && split_shaped_type(context, type, &shaped))
        return arena_format(context, "tensor<%.*s%.*s>", (int)shaped.shape.length,
                            shaped.shape.start, (int)shaped.element.length, shaped.element.start);
    return *type.start == '!' ? NO_TEXT : type;
}

static struct text typed_value(const struct target *target, struct given given)
{
    struct context *context = target->document->context;
    struct aliases *aliases = &target->document->aliases;
    struct text type = wanted_type(target);
    struct text stated = stated_type(target);
    struct data array;
    if (stated.start && !text_is(given.text, "unit"))
        return given_as(aliases, given, stated);
    if (!given.tensor && *given.text.start == '#' && !aliases_find(aliases, given.text) &&
        !gives_result_type(target))
        return given.text;
    if (type_of_pair(target).start && *given.text.start != '#')
        return given_as_pair(aliases, given, type_of_pair(target));
    bool is_list = !given.tensor && *given.text.start == '[';
    if (is_list && data_of_array(target->old, &array))
        return given_as_array(context, given.text, array.type);
    if (type.start && *aliases_resolve(aliases, type).start != '!' && is_inherent(target))
        return given_as(aliases, given, type);
    /* Any other attribute may become whatever the value says. */
    bool is_untyped =
        given.tensor || (!given_type(context, given).start &&
                         (text_starts_with(given.text, TEXT("dense")) ||
                          (given_numeral(given.text).start && !is_enum_word(given.text))));
    return is_untyped && split_typed_literal(context, target->old).type.start && type.start &&
                   *aliases_resolve(aliases, type).start != '!'
               ? given_as(aliases, given, type)
               : given_alone(aliases, given);
}

static enum literal_kind kind_of(struct document *document, struct text value)
{
    enum literal_kind kind =
        split_typed_literal(document->context, aliases_resolve(&document->aliases, value)).kind;
    return kind == LITERAL_BOOLEAN ? LITERAL_NUMBER : kind;
}

struct text value_for_attribute(struct document *document, const struct op *op,
                                const struct record *record, struct text key, struct given given)
{
    const struct named_attribute *old = record_attribute(document->context, record, key);
    struct target target = {
        document, op,
        record,   registry_find(document->registry, record->name),
        key,      old ? aliases_resolve(&document->aliases, old->value) : NO_TEXT};
    struct text keys = constraint(constraints_of(document, record->name), "keys");
    if (keys.start && !globs_match(keys, key))
        fail_at(document->context, op_place(document, op), "'%.*s' takes only the keys %.*s",
                TEXT_SHOWN(record->name), TEXT_SHOWN(keys));
    struct text value = given.text.start ? enumerator_for(&target, given) : NO_TEXT;
    if (value.start)
        return value;
    if (given.text.start && is_word(given))
        fail_at(document->context, given.text.start,
                "expected an attribute, such as 1, \"text\" or [0, 1]; the '%.*s' of '%.*s' is not "
                "known to be a word",
                TEXT_SHOWN(key), TEXT_SHOWN(record->name));
    value = given.text.start ? typed_value(&target, given) : NO_TEXT;
    bool is_data = constraint_lists(constraints_of(document, record->name), "data", key);
    if (target.old.start && !text_is(target.old, "unit") && is_inherent(&target) &&
        (!value.start || (!is_data && kind_of(document, value) != kind_of(document, target.old))))
        fail_at(document->context, op_place(document, op),
                "the '%.*s' of this op is another kind of attribute, such as %.*s", TEXT_SHOWN(key),
                TEXT_SHOWN(target.old));
    return value;
}

static bool always_captures(const struct element *element, size_t variable)
{
    if (element->kind == ELEMENT_CAPTURE && element->variables[0] == variable)
        return !element->first_child || element->first_child->kind != ELEMENT_OPTIONAL;
    bool is_choice = element->kind == ELEMENT_CHOICE;
    if (!is_choice && element->kind != ELEMENT_SEQUENCE)
        return false;
    for (const struct element *child = element->first_child; child; child = child->next)
        if (always_captures(child, variable) != is_choice)
            return !is_choice;
    return is_choice;
}

/* Whether it has a variable, and the format always sets each. */
static bool always_applies(const struct definition *definition, const struct part *part,
                           bool *has_variable)
{
    for (; part; part = part->next) {
        *has_variable |= part->kind == PART_VARIABLE;
        if (part->kind == PART_VARIABLE && !always_captures(definition->format, part->variable))
            return false;
        for (size_t i = 0; part->kind == PART_CALL && i < MAX_ARGUMENTS; i++)
            if (!always_applies(definition, part->arguments[i], has_variable))
                return false;
    }
    return true;
}

bool attribute_is_required(struct document *document, const struct op *op, struct text key)
{
    const struct definition *definition = op_name(document, op)->definition;
    const struct rule *rule = definition_rule(definition, RULE_PROPERTY, key);
    bool has_variable = false;
    if (definition && (text_is(key, "function_type") || text_is(key, "operandSegmentSizes")))
        return true;
    if (definition && op_has_trait(document, op, TRAIT_CONSTANT) &&
        constraint_lists(op_constraints(document, op), "data", key))
        return true;
    return rule && definition->format &&
           always_applies(definition, rule->template, &has_variable) && has_variable;
}
