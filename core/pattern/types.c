/* A rewrite must keep the types of the root's results, and use each value as what it is. */
#include "core/syntax/types.h"
#include "core/data/numerals.h"
#include "core/dialect/values.h"
#include "core/pattern/checks.h"
#include "core/syntax/literals.h"

struct weighed_type own_result_type(const struct record *record, size_t number)
{
    const struct presumption *presumption = record->presumption;
    if (record->results[number].type.start || !presumption || !presumption->results)
        return (struct weighed_type){record->results[number].type, TYPE_STATED};
    return (struct weighed_type){presumption->results[number],
                                 presumption->ending == ENDING_COLON && record->operand_count
                                     ? TYPE_AFTER_COLON
                                     : TYPE_PRESUMED};
}

/* As when `0 : $T` meets a float or a vector. */
static bool misfits_its_type(struct document *document, struct text attribute)
{
    struct typed_literal typed = split_typed_literal(document->context, attribute);
    bool is_dense = text_starts_with(typed.literal, TEXT("dense<"));
    if (!typed.type.start || (typed.kind != LITERAL_NUMBER && !is_dense))
        return false;
    struct text type = aliases_resolve(&document->aliases, typed.type);
    struct shaped_type shaped;
    bool is_shaped = split_shaped_type(document->context, type, &shaped);
    struct number_type number =
        number_type_of(is_shaped ? aliases_resolve(&document->aliases, shaped.element) : type);
    if (is_shaped != is_dense)
        return is_shaped || number.kind != NUMBER_NONE;
    struct text numeral = is_dense ? text_trim(literal_contents(typed.literal)) : typed.literal;
    return number.kind != NUMBER_NONE && number.width <= MAX_NUMBER_WIDTH && numeral.length &&
           byte_is(numeral.start[*numeral.start == '-'], BYTE_DIGIT) &&
           !numeral_read(number, numeral, &(number_bits){0});
}

struct text object_to_literals(const struct instance *instance, const struct record *record)
{
    struct document *document = instance->fitter->document;
    struct attribute_list lists[] = {record->properties, record->attributes};
    for (size_t i = 0; record->is_complete && i < COUNT_OF(lists); i++) {
        for (size_t j = 0; j < lists[i].count; j++) {
            struct text value = lists[i].items[j].value;
            if (value.length && misfits_its_type(document, value) &&
                !text_find(op_text(instance->root), value))
                return arena_format(document->context, "'%.*s' would be no valid attribute",
                                    TEXT_SHOWN(value));
        }
    }
    return NO_TEXT;
}

static struct weighed_type type_of_value(struct document *document, const struct value *value)
{
    struct known_type known = value_known_type(document, value);
    const struct op *op = value_defining_op(value);
    if (known.text.start && !known.presumed_at)
        return (struct weighed_type){known.text, TYPE_STATED};
    struct weighed_type own =
        op ? own_result_type(op_record(document, op), value->number) : (struct weighed_type){0};
    return own.text.start ? own : (struct weighed_type){known.text, TYPE_PRESUMED};
}

static bool agree(struct fitter *fitter, struct text a, struct text b)
{
    return a.start && b.start && texts_mean_alike(fitter, a, b);
}

/* The root's type if `made` differs from it. A type after a colon is held only against another. */
static struct text changed_type(struct instance *instance, size_t number, struct weighed_type made)
{
    struct fitter *fitter = instance->fitter;
    struct weighed_type own = own_result_type(op_record(fitter->document, instance->root), number);
    bool is_like_own = agree(fitter, own.text, made.text);
    if (!made.text.start ||
        (is_like_own && (own.weight == TYPE_STATED || made.weight != TYPE_STATED)))
        return NO_TEXT;
    struct known_type known = result_known_type(fitter->document, instance->root, number);
    bool is_stated = known.text.start && !known.presumed_at;
    if (agree(fitter, known.text, made.text) || (is_like_own && !is_stated))
        return NO_TEXT;
    if (is_stated && made.weight != TYPE_AFTER_COLON)
        return known.text;
    return (own.weight == TYPE_AFTER_COLON) == (made.weight == TYPE_AFTER_COLON) ? own.text
                                                                                 : NO_TEXT;
}

/* A dialect may have spellings of one type that only it knows to be equal. */
static bool is_used_as(const struct instance *instance, const struct value *value, struct text type)
{
    for (size_t i = 0; i < instance->match.pattern->ops.count; i++) {
        FOR_EACH_NESTED_OP (op, matched_op(instance->match, i)) {
            const struct record *record = op_record(instance->fitter->document, op);
            for (size_t j = 0; j < record->operand_count; j++)
                if (op_operand(op, record, j) == value &&
                    agree(instance->fitter, record->operands[j].type, type))
                    return true;
        }
    }
    return false;
}

static struct text object_to_operands(struct instance *instance, const struct probe *probe)
{
    struct document *document = instance->fitter->document;
    for (size_t i = 0; i < instance->operands.count; i++) {
        struct text expected = probe->operand_types[i];
        const struct value *value = instance->operands.items[i];
        struct known_type type =
            expected.start ? value_known_type(document, value) : (struct known_type){0};
        if (!type.text.start || type.presumed_at || agree(instance->fitter, type.text, expected) ||
            is_used_as(instance, value, expected))
            continue;
        struct text name = value_spelling(document, value);
        return arena_format(document->context,
                            "the replacement would use '%.*s', which is '%.*s', as '%.*s'",
                            TEXT_SHOWN(name), TEXT_SHOWN(type.text), TEXT_SHOWN(expected));
    }
    return probe->objection;
}

/* Custom form may leave out the terminator of a region's one block, if it passes nothing on. */
static bool may_be_implicit(struct document *document, const struct op *terminator)
{
    const struct op *parent = op_parent(terminator);
    if (terminator->use_count || terminator->parent->parent->first->next ||
        parent->flags & OP_GENERIC || op_is_return(document, terminator))
        return false;
    const struct record *record = op_record(document, parent);
    bool is_implied = !record->is_complete;
    for (size_t i = 0; i < record->region_count; i++)
        is_implied |= record->regions[i].terminator.start != NULL;
    return is_implied;
}

static struct text object_to_ending(const struct instance *instance, const struct probe *probe)
{
    struct document *document = instance->fitter->document;
    const struct op *root = instance->root;
    enum certainty ends_block = probe ? probe->ends_block : SURELY_NOT;
    if (probe && probe->objection.start)
        return NO_TEXT; /* that one says more */
    if (root->next)
        return ends_block == SURELY ? TEXT("a terminator would stand before the end of its block")
                                    : NO_TEXT;
    return ends_block == SURELY_NOT && op_ends_block(document, root) == SURELY &&
                   !may_be_implicit(document, root)
               ? TEXT("the block would be left without a terminator")
               : NO_TEXT;
}

/* A terminator that the text leaves out passes on the results of whichever op is last. */
struct text object_to_place(const struct instance *instance, const struct probe *probe)
{
    const struct op *parent = op_parent(instance->root);
    const struct rewrite_rule *rule = instance->rule;
    for (size_t i = 0; rule->gives_values && i < instance->operands.count; i++) {
        const struct value *value = instance->operands.items[i];
        if (!value || instance_hides(instance, value) || value_defining_op(value) == instance->root)
            return TEXT("it gives a value that would be gone");
    }
    bool changes_yield = !instance->root->next && parent->result_count &&
                         record_yields_implicitly(op_record(instance->fitter->document, parent)) &&
                         (!rule->heir || VECTOR_LAST(&rule->replacement).op != rule->heir);
    return changes_yield
               ? TEXT("the region yields its last op's results, and those would be others")
               : object_to_ending(instance, probe);
}

struct text object_to_types(struct instance *instance, const struct probe *probe)
{
    struct document *document = instance->fitter->document;
    size_t count = probe ? probe->result_count : op_result_count(document, instance->root);
    if (!probe && instance->operands.count != count)
        return arena_format(document->context, "it gives %zu values for %zu results",
                            instance->operands.count, count);
    for (size_t i = 0; i < count; i++) {
        struct weighed_type made =
            probe ? probe->results[i].type : type_of_value(document, instance->operands.items[i]);
        struct text old = changed_type(instance, i, made);
        if (old.start)
            return arena_format(document->context, "a result would change from '%.*s' to '%.*s'",
                                TEXT_SHOWN(old), TEXT_SHOWN(made.text));
    }
    return probe ? object_to_operands(instance, probe) : NO_TEXT;
}
