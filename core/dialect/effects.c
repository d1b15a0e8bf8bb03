#include "core/dialect/effects.h"

#include "core/dialect/conventions.h"
#include "core/dialect/values.h"
#include "core/syntax/quoting.h"
#include "core/syntax/types.h"

enum {
    /* Where the text cannot settle a condition, these hold and all other traits do not. */
    RESTRICTIONS = EFFECT_ANY | EFFECT_MAY_TRAP | EFFECT_FRAME | EFFECT_NO_INLINE,
};

/* The name of a value or a symbol is no word. A word that ends in '*' may go on in the text. */
static bool text_has_word(struct text text, struct text word)
{
    bool is_prefix = text_ends_with(word, TEXT("*"));
    word.length -= is_prefix;
    const char *end = text_end(text);
    for (const char *at = text.start; (at = text_find(text_between(at, end), word)); at++)
        if ((at == text.start ||
             (!byte_is(at[-1], BYTE_IDENTIFIER) && !text_has(TEXT("%@^"), at[-1]))) &&
            (is_prefix || at + word.length == end || !byte_is(at[word.length], BYTE_IDENTIFIER)))
            return true;
    return false;
}

static bool value_has_word(struct document *document, struct text value, struct text words)
{
    struct buffer expanded = {.context = document->context};
    aliases_expand(&document->aliases, &expanded, value.start ? value : TEXT("unit"), value.start,
                   NULL);
    bool is_found = false;
    for (struct text word; !is_found && (word = text_take_word(&words)).length;)
        is_found = text_has_word(buffer_text(&expanded), word);
    buffer_release(&expanded);
    return is_found;
}

/* A custom form that no definition reads shows an attribute by a keyword, if at all. A number or a
 * truth value could be any attribute's. */
static bool shows_keyword(struct document *document, const struct op *op, struct text words)
{
    document->pieces.count = 0;
    op_own_text(document, op, &document->pieces);
    for (struct text word; (word = text_take_word(&words)).length;) {
        if (!byte_is(*word.start, BYTE_LETTER) || text_is(word, "true") || text_is(word, "false") ||
            text_is(word, "unit"))
            continue;
        for (size_t i = 0; i < document->pieces.count; i++)
            if (text_has_word(document->pieces.items[i], word))
                return true;
    }
    return false;
}

static bool operand_type_has_word(struct document *document, const struct op *op, struct text words)
{
    for (const struct use *use = op_uses(op); use < op_uses(op) + op->use_count; use++) {
        struct text type = use->value ? value_type(document, use->value) : NO_TEXT;
        if (type.start && value_has_word(document, type, words))
            return true;
    }
    return false;
}

enum verdict {
    ABSENT, /* from a complete record, so that it is unmet for all that share that */
    UNMET,
    MET,
    UNSETTLED,
};

static enum verdict judge(struct document *document, const struct op *op,
                          const struct record *record, const struct effect_condition *condition)
{
    struct text key = condition->key;
    struct text words = condition->words;
    bool is_of_operands = text_is(key, "operand-type");
    if (is_of_operands && operand_type_has_word(document, op, words))
        return MET;
    const struct named_attribute *entry = record_attribute(document->context, record, key);
    if (entry && record->prototype) /* it may be the leading symbol */
        entry = record_attribute(document->context, op_spelled_record(document, op), key);
    if (entry)
        return !words.length || value_has_word(document, entry->value, words) ? MET : UNMET;
    if (record->is_complete)
        return is_of_operands ? UNMET : ABSENT;
    /* A format may spell a number or a unit attribute with any keyword. */
    if (record->misfit && (!words.length || !byte_is(*words.start, BYTE_LETTER)) &&
        definition_rule(op_name(document, op)->definition, RULE_PROPERTY, key))
        return UNSETTLED;
    if (shows_keyword(document, op, words.length ? words : key))
        return MET;
    return shows_keyword(document, op, key) ? UNSETTLED : UNMET;
}

static unsigned conditional_traits(struct document *document, const struct op *op,
                                   const struct effects *effects, unsigned wanted)
{
    struct op_name *name = &document->op_names.items[op->name];
    unsigned traits = 0;
    bool lacks_all = true;
    const struct record *record = NULL;
    for (size_t i = 0; i < effects->conditions.count; i++) {
        const struct effect_condition *condition = &effects->conditions.items[i];
        if (!(condition->traits & wanted))
            continue;
        record = record ? record : op_shared_spelled_record(document, op);
        bool is_known = record == name->plain_record && !(wanted & ~name->plain_traits);
        enum verdict verdict = is_known ? ABSENT : judge(document, op, record, condition);
        lacks_all &= verdict == ABSENT;
        if (verdict == UNSETTLED)
            traits |= condition->traits & RESTRICTIONS;
        else if ((verdict == MET) != condition->is_negated)
            traits |= condition->traits;
    }
    if (record && lacks_all) {
        name->plain_traits = wanted | (record == name->plain_record ? name->plain_traits : 0);
        name->plain_record = record;
    }
    return traits;
}

static const struct effects *effects_of(struct document *document, const struct op *op)
{
    struct op_name *name = &document->op_names.items[op->name];
    if (!name->effects)
        name->effects = registry_effects(document->registry, document->context, name->text);
    return name->effects;
}

bool op_has_stated_effects(struct document *document, const struct op *op)
{
    const struct effects *effects = effects_of(document, op);
    return effects->traits & EFFECT_STATED || effects->conditions.count;
}

bool attribute_is_default(struct document *document, const struct op *op,
                          struct named_attribute entry)
{
    const struct effects *effects = effects_of(document, op);
    struct text key = unquote(document->context, entry.key);
    for (size_t i = 0; entry.value.start && i < effects->defaults.count; i++)
        if (text_equal(effects->defaults.items[i].key, key) &&
            types_equal(&document->aliases, effects->defaults.items[i].value, entry.value,
                        op->start))
            return true;
    return false;
}

unsigned op_effect_traits(struct document *document, const struct op *op, unsigned wanted)
{
    const struct op_name *name = op_name(document, op);
    const struct effects *effects = effects_of(document, op);
    unsigned traits = effects->traits | (name->traits & TRAIT_CONSTANT ? EFFECT_PURE : 0);
    if (effects->conditions.count)
        traits |= conditional_traits(document, op, effects,
                                     wanted & EFFECT_STATED ? wanted | EFFECT_STATED : wanted);
    if (!(wanted & EFFECT_STATED))
        return traits & wanted;
    /* An op that only reads and gives nothing would do nothing. It is there to print or to send. */
    if ((traits & EFFECT_STATED) == EFFECT_READS && !op_result_count(document, op))
        traits |= EFFECT_ANY;
    unsigned stated = traits & EFFECT_STATED;
    unsigned gravest = stated ? 1U << (31 - __builtin_clz(stated)) : EFFECT_ANY;
    return ((traits & ~(unsigned)EFFECT_STATED) | gravest) & wanted;
}

static struct text dialect_type_name(struct text type)
{
    return text_between(type.start + 1, bytes_skip(type.start + 1, BYTE_SUFFIX));
}

static enum type_class named_type_class(struct document *document, struct text name)
{
    struct interned *entry = intern_entry(document->context, &document->type_classes, name);
    if (!entry->data) {
        enum type_class class = registry_type_class(document->registry, name);
        entry->data = arena_copy(document->context, &class, 1, sizeof class);
    }
    return *(const enum type_class *)entry->data;
}

enum type_class type_class(struct document *document, struct text type)
{
    if (type.length && type.length <= strlen("index") && byte_is(*type.start, BYTE_LETTER))
        return TYPE_VALUE;
    for (size_t depth = 0; type.length && depth < MAX_DEFINITION_NESTING; depth++) {
        type = aliases_resolve(&document->aliases, type);
        if (type.start[0] == '!')
            return named_type_class(document, dialect_type_name(type));
        if (type.start[0] == '(' || text_find(type, TEXT("memref")))
            return TYPE_REFERENCE;
        struct shaped_type shaped;
        if (!text_has(type, '!'))
            return TYPE_VALUE;
        if (!split_shaped_type(document->context, type, &shaped))
            return TYPE_REFERENCE;
        type = shaped.element;
    }
    return TYPE_REFERENCE;
}

bool type_may_pass(struct document *document, struct text type, enum passing passing)
{
    if (type_class(document, type) == TYPE_PINNED)
        return false;
    type = type.length ? aliases_resolve(&document->aliases, type) : type;
    if (!text_starts_with(type, TEXT("!")))
        return true;
    struct text name = dialect_type_name(type);
    name = arena_format(document->context, "%.*s:%s", (int)name.length, name.start,
                        passing == AS_RESULT ? "result" : "argument");
    return named_type_class(document, name) != TYPE_PINNED;
}

/* A custom form that ends in `: i32` may well give a reference to one. */
bool value_is_reference(struct document *document, const struct value *value)
{
    if (!value)
        return false;
    struct known_type type = value_known_type(document, value);
    return type_class(document, type.text) != TYPE_VALUE ||
           (type.presumed_at && !text_has(type.text, '<'));
}

static bool is_pointer_type(struct document *document, struct text type)
{
    static const char *const words[] = {"ptr", "pointer", "ref", "memref"};
    type = type.length ? aliases_resolve(&document->aliases, type) : type;
    if (!text_starts_with(type, TEXT("!")))
        return text_starts_with(type, TEXT("memref"));
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (name_has_word(dialect_type_name(type), words[i]))
            return true;
    return false;
}

enum stack_risk result_stack_risk(struct document *document, const struct value *result)
{
    const struct op *op = value_owner(result);
    const struct op_name *name = op_name(document, op);
    bool is_described =
        name->definition && (!name->definition->is_users || name->traits & TRAIT_CALL ||
                             op_has_stated_effects(document, op));
    if (is_described || !op_effect_traits(document, op, EFFECT_ANY) ||
        !value_is_reference(document, result))
        return STACK_NONE;
    if (name_has_word(name->text, "alloca"))
        return STACK_LIKELY;
    bool takes_reference = false;
    for (const struct use *use = op_uses(op); use < op_uses(op) + op->use_count; use++) {
        if (use->value && is_pointer_type(document, value_type(document, use->value)))
            return STACK_NONE;
        takes_reference |= value_is_reference(document, use->value);
    }
    if (is_pointer_type(document, value_type(document, result)))
        return takes_reference ? STACK_POSSIBLE : STACK_LIKELY;
    return takes_reference ? STACK_NONE : STACK_POSSIBLE;
}

bool type_may_hold_references(struct document *document, struct text type)
{
    struct shaped_type shaped;
    return !type.length ||
           !split_shaped_type(document->context, aliases_resolve(&document->aliases, type),
                              &shaped) ||
           type_class(document, shaped.element) != TYPE_VALUE;
}
