/* Mends the ops that say something about their types in another way than by them. */
#include "core/convert/internal.h"
#include "core/data/numerals.h"
#include "core/dialect/constants.h"
#include "core/dialect/conventions.h"
#include "core/dialect/registry.h"
#include "core/syntax/quoting.h"

/* The last number type in a type's text, as in `!tt.ptr<f32>`, or the complex type around it. */
static struct text innermost_element(struct context *context, struct text type)
{
    struct text element = NO_TEXT;
    struct scanner scanner = scanner_of(context, container_of(context, type).element);
    while (scanner_next(&scanner, LEXEME_WORD | LEXEME_NUMBER)) {
        if (text_is(scanner.text, "complex"))
            return split_typed_literal(context, text_between(scanner.text.start, scanner.end))
                .literal;
        if (number_type_of(scanner.text).kind != NUMBER_NONE)
            element = scanner.text;
    }
    return element;
}

/* Of one element; 0 if it is unknown. */
static size_t width_of(struct context *context, struct text type)
{
    struct text element = innermost_element(context, type);
    if (!element.start || (*type.start == '!' && text_has(type, ':')))
        return 0;
    return *element.start == 'c' ? 2 * (size_t)number_type_of(literal_contents(element)).width
                                 : number_type_of(element).width;
}

static void check_bitcast(struct conversion *conversion, const struct op *op,
                          const struct converted_type *from, const struct converted_type *to)
{
    struct context *context = conversion->context;
    size_t product = width_of(context, from->old) * width_of(context, to->new);
    if (product != width_of(context, to->old) * width_of(context, from->new) ||
        (!product && (width_of(context, from->old) != width_of(context, from->new) ||
                      width_of(context, to->old) != width_of(context, to->new))))
        fail_change(conversion, op, from->changes ? from : to,
                    "the two sides of a bitcast would have other widths; map both");
}

static struct text word_after(struct text words, const char *keyword)
{
    for (struct text word; (word = text_take_word(&words)).length;)
        if (text_is(word, keyword))
            return text_take_word(&words);
    return NO_TEXT;
}

/* It loses the properties that only the old op has, such as a rounding mode. */
static void rename_cast(struct conversion *conversion, struct op *op, struct text name)
{
    struct document *document = conversion->document;
    const struct definition *old = op_name(document, op)->definition;
    const struct definition *new = registry_find(document->registry, name);
    const struct record *record = op_record(document, op);
    const struct attribute_list lists[] = {record->properties, record->attributes};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (size_t j = 0; j < lists[i].count; j++) {
            struct text key = unquote(conversion->context, lists[i].items[j].key);
            if (definition_rule(old, RULE_PROPERTY, key) &&
                !definition_rule(new, RULE_PROPERTY, key))
                rewriter_remove_attribute(conversion->rewriter, op, key);
        }
    }
    rewriter_set_op_name(conversion->rewriter, op, name);
}

static void follow_direction(struct conversion *conversion, struct op *op, struct text clause,
                             const struct converted_type *from, const struct converted_type *to)
{
    struct number_type source =
        number_type_of(container_of(conversion->context, from->new).element);
    struct number_type target = number_type_of(container_of(conversion->context, to->new).element);
    if ((source.kind == NUMBER_INDEX) != (target.kind == NUMBER_INDEX))
        return;
    struct text name = word_after(clause, target.width > source.width ? "wider" : "narrower");
    if (source.width == target.width || !name.length)
        fail_change(conversion, op, from->changes ? from : to,
                    "no such cast goes between the two new types");
    if (!text_equal(name, op_name(conversion->document, op)->text))
        rename_cast(conversion, op, name);
}

void follow_cast(struct conversion *conversion, struct op *op, const struct op_types *types)
{
    struct document *document = conversion->document;
    struct text clause = constraint(op_constraints(document, op), "cast");
    if (!clause.start || types->operand_count != 1 || types->result_count != 1)
        return;
    const struct converted_type *from = types->all.items[0];
    const struct converted_type *to = types->all.items[1];
    if (!from->old.start || !to->old.start)
        fail_undefined_op(document, op, "tell the types of this cast");
    if (text_is(clause, "bits"))
        check_bitcast(conversion, op, from, to);
    struct value *operand = op->use_count ? op_uses(op)->value : NULL;
    if (!types_equal(&document->aliases, from->new, to->new, op->start)) {
        if (clause.length && !text_is(clause, "bits"))
            follow_direction(conversion, op, clause, from, to);
    } else if (operand && op->result_count == 1 &&
               !types_equal(&document->aliases, from->old, to->old, op->start)) {
        rewriter_replace_uses(
            conversion->rewriter, op_result(op, 0), operand,
            op_is_converted(conversion, op_parent(op)) ? TYPES_AGREE : TYPES_MAY_DIFFER, NULL);
        rewriter_erase(conversion->rewriter, op);
    }
}

/* An operand that is no number leaves the type to the op: that of an operand, or else a default. */
static bool names_old_type(struct conversion *conversion, const struct value *operand,
                           struct text old_code, const struct op_types *types)
{
    struct document *document = conversion->document;
    const struct op *source = operand ? value_defining_op(operand) : NULL;
    if (!source || !op_is_constant(document, source))
        return false;
    const struct named_attribute *value =
        record_attribute(conversion->context, op_record(document, source), TEXT("value"));
    if (value)
        return text_equal(split_typed_literal(conversion->context, value->value).literal, old_code);
    for (size_t i = 0; i < types->operand_count; i++)
        if (types->all.items[i]->changes)
            return false;
    return true;
}

void follow_type_code(struct conversion *conversion, struct op *op, const struct op_types *types)
{
    struct context *context = conversion->context;
    const struct clause_list *clauses = op_constraints(conversion->document, op);
    struct text clause = constraint(clauses, "type-code");
    size_t index;
    if (!clause.start || !text_to_size(text_take_word(&clause), &index) || index >= op->use_count ||
        !types->result_count)
        return;
    const struct converted_type *result = types->all.items[types->operand_count];
    struct text old = result->changes ? innermost_element(context, result->old) : NO_TEXT;
    struct text new = result->changes ? innermost_element(context, result->new) : NO_TEXT;
    struct text codes = constraint(clauses, "type-codes");
    struct use *use = &op_uses(op)[index];
    if (!old.start || !new.start || !codes.start || text_equal(old, new) ||
        !names_old_type(conversion, use->value, word_after(codes, arena_text(context, old).start),
                        types))
        return;
    struct text code = word_after(codes, arena_text(context, new).start);
    if (!code.start)
        fail_change(conversion, op, result, "no number stands for the new type");
    struct text text = build_stated_constant(conversion->document, (struct given){.text = code},
                                             text_trim(clause));
    struct op *constant = rewriter_create(
        conversion->rewriter, (struct fragment){text, .result_count = 1}, point_before(op));
    struct use_change change = {use, .value = op_result(constant, 0)};
    rewriter_set_uses(conversion->rewriter, &(use_change_vector){&change, 1, 1}, TYPES_MAY_DIFFER);
}
