/* Mends the ops that say something about their types in another way than by them. */
#include "core/convert/internal.h"
#include "core/data/numerals.h"
#include "core/dialect/constants.h"
#include "core/dialect/conventions.h"
#include "core/dialect/registry.h"
#include "core/dialect/values.h"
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

void check_implied_casts(struct conversion *conversion, const struct op *op,
                         const struct op_types *types)
{
    struct context *context = conversion->context;
    struct number_type target =
        number_type_of(container_of(context, VECTOR_LAST(&types->all)->new).element);
    for (size_t i = 0; i < types->operand_count; i++) {
        struct number_type source =
            number_type_of(container_of(context, types->all.items[i]->new).element);
        bool are_floats = source.kind == NUMBER_FLOAT && target.kind == NUMBER_FLOAT;
        bool has_index = source.kind == NUMBER_INDEX || target.kind == NUMBER_INDEX;
        if (!number_types_equal(source, target) &&
            (has_index || (are_floats && source.width == target.width)))
            fail_change(conversion, op, first_changed_type(types),
                        "its body has no cast between the new element types; map both");
    }
}

/* Null for a value that is no constant. */
static const struct op *constant_of(struct document *document, const struct value *value)
{
    const struct op *source = value ? value_defining_op(value) : NULL;
    return source && op_is_constant(document, source) ? source : NULL;
}

/* Without its type; no text if the op lacks the key. */
static struct text literal_of(struct conversion *conversion, const struct op *op, struct text key)
{
    const struct named_attribute *entry =
        record_attribute(conversion->context, op_record(conversion->document, op), key);
    return split_typed_literal(conversion->context, entry ? entry->value : NO_TEXT).literal;
}

/* Other users may need the old constant as it is. */
static void give_constant(struct conversion *conversion, struct use *use, struct text value,
                          struct text type)
{
    struct text text =
        build_stated_constant(conversion->document, (struct given){.text = value}, type);
    if (!text.start)
        fail_at(conversion->context, use_place(use),
                "no definition says how to make a constant of '%.*s'", TEXT_SHOWN(type));
    struct op *constant =
        rewriter_create(conversion->rewriter, &(struct fragment){text, .result_count = 1},
                        point_before(use_owner(use)));
    struct use_change change = {use, .value = op_result(constant, 0)};
    rewriter_set_uses(conversion->rewriter, &(use_change_vector){&change, 1, 1}, TYPES_MAY_DIFFER);
}

/* The numbers that stand for the element of an op's first result. */
struct type_codes {
    struct text old, new; /* no text for a type that has none */
};

/* False if the element stays. */
static bool read_type_codes(struct conversion *conversion, const struct op *op,
                            const struct op_types *types, struct type_codes *codes)
{
    struct context *context = conversion->context;
    struct text table = constraint(op_constraints(conversion->document, op), "type-codes");
    if (!table.start || !types->result_count || !types->all.items[types->operand_count]->changes)
        return false;
    struct text old = innermost_element(context, types->all.items[types->operand_count]->old);
    struct text new = innermost_element(context, types->all.items[types->operand_count]->new);
    if (!old.start || !new.start || text_equal(old, new))
        return false;
    *codes = (struct type_codes){word_after(table, arena_text(context, old).start),
                                 word_after(table, arena_text(context, new).start)};
    return true;
}

static struct text new_code(struct conversion *conversion, const struct op *op,
                            const struct op_types *types, struct type_codes codes)
{
    if (!codes.new.start)
        fail_change(conversion, op, types->all.items[types->operand_count],
                    "no number stands for the new type");
    return codes.new;
}

/* An operand that is no number leaves the type to the op: that of an operand, or else a default. */
static bool names_old_type(struct conversion *conversion, const struct value *operand,
                           struct text old_code, const struct op_types *types)
{
    const struct op *source = constant_of(conversion->document, operand);
    if (!source)
        return false;
    struct text value = literal_of(conversion, source, TEXT("value"));
    if (value.start)
        return text_equal(value, old_code);
    for (size_t i = 0; i < types->operand_count; i++)
        if (types->all.items[i]->changes)
            return false;
    return true;
}

void follow_type_code(struct conversion *conversion, struct op *op, const struct op_types *types)
{
    struct text clause = constraint(op_constraints(conversion->document, op), "type-code");
    size_t index;
    struct type_codes codes;
    if (clause.start && text_to_size(text_take_word(&clause), &index) && index < op->use_count &&
        read_type_codes(conversion, op, types, &codes) &&
        names_old_type(conversion, op_uses(op)[index].value, codes.old, types))
        give_constant(conversion, &op_uses(op)[index], new_code(conversion, op, types, codes),
                      text_trim(clause));
}

void follow_type_keys(struct conversion *conversion, struct op *op, const struct op_types *types)
{
    struct text keys = constraint(op_constraints(conversion->document, op), "type-keys");
    struct type_codes codes;
    if (!keys.start || !read_type_codes(conversion, op, types, &codes) || !codes.old.start)
        return;
    struct text type = text_take_word(&keys);
    for (struct text key; (key = text_take_word(&keys)).length;) {
        if (!text_equal(literal_of(conversion, op, key), codes.old))
            continue;
        struct text code = new_code(conversion, op, types, codes);
        rewriter_set_attribute(conversion->rewriter, op, key,
                               arena_format(conversion->context, "%.*s : %.*s", (int)code.length,
                                            code.start, (int)type.length, type.start));
    }
}

/* The first float element that changes, the result's before any operand's. False if none does. */
static bool find_changed_float(struct context *context, const struct op_types *types,
                               struct number_type *old, struct number_type *new)
{
    for (size_t i = 0; i < types->all.count; i++) {
        const struct converted_type *type =
            types->all.items[(i + types->operand_count) % types->all.count];
        if (!type->changes)
            continue;
        *old = number_type_of(innermost_element(context, type->old));
        *new = number_type_of(innermost_element(context, type->new));
        if (old->kind == NUMBER_FLOAT && new->kind == NUMBER_FLOAT)
            return true;
    }
    return false;
}

/* A mask or an epsilon may be a double that only its user rounds to the type of its elements. */
void follow_scalars(struct conversion *conversion, struct op *op, const struct op_types *types)
{
    struct document *document = conversion->document;
    struct text type = constraint(op_constraints(document, op), "scalars");
    struct number_type wide = number_type_of(TEXT("f64"));
    struct number_type old;
    struct number_type new;
    if (!type.start || !find_changed_float(conversion->context, types, &old, &new))
        return;
    for (struct use *use = op_uses(op); use < op_uses(op) + op->use_count; use++) {
        const struct op *source = constant_of(document, use->value);
        if (!source || !text_equal(value_type(document, use->value), type))
            continue;
        struct text numeral = literal_of(conversion, source, TEXT("value"));
        number_bits bits;
        if (!numeral.start || !numeral_read(wide, numeral, &bits))
            continue;
        struct number number = number_unpack(wide, bits);
        if (number_pack(old, number, &bits) != FIT_OK || number_pack(new, number, &bits) == FIT_OK)
            continue;
        struct recoding recoding = recoding_of(data_of_list(wide, numeral), new, ENCODING_LIST);
        struct misfit misfit = recoding_check(&recoding);
        require_clamping(conversion, use_place(use), &recoding, misfit);
        bits = misfit.fit == FIT_VANISHES ? least_float(new, number.is_negative) : bits;
        number_pack(wide, number_unpack(new, bits), &bits);
        char storage[NUMERAL_SIZE];
        give_constant(conversion, use,
                      arena_text(conversion->context, numeral_spell(wide, bits, storage)), type);
    }
}
