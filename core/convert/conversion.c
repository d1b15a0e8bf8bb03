/* Begins a conversion, and at its end checks each converted op and mends its form. */
#include "core/convert/internal.h"
#include "core/data/numerals.h"
#include "core/ir/edits.h"
#include "core/ir/prototypes.h"
#include "core/syntax/types.h"

enum {
    LONGEST_DECODED = 16 << 10 /* a longer constant has all its types in its text */
};

struct conversion *conversion_begin(struct rewriter *rewriter,
                                    const struct conversion_settings *settings,
                                    const match_vector *selection)
{
    struct conversion *conversion = ARENA_NEW(rewriter->context, struct conversion);
    *conversion = (struct conversion){{.replace = convert_text},
                                      rewriter,
                                      rewriter->context,
                                      rewriter->document,
                                      .clamps = settings->clamps};
    for (size_t i = 0; i < settings->pairs.count; i++)
        add_type_pair(conversion, settings->pairs.items[i]);
    symbol_uses_build(rewriter->document); /* while no op has patches to search */
    if (conversion->changes & CHANGE_CONTAINER)
        derive_pairs(conversion, selection);
    return conversion;
}

struct substitution *conversion_substitution(struct conversion *conversion)
{
    return &conversion->substitution;
}

/* A custom parser may demand a kind of type. */
static bool changes_kind(struct context *context, const struct op_types *types)
{
    for (size_t i = 0; i < types->all.count; i++)
        if (types->all.items[i]->changes & ~(unsigned)(CHANGE_WIDTH | CHANGE_SIZES) &&
            !text_equal(type_kind(context, types->all.items[i]->old),
                        type_kind(context, types->all.items[i]->new)))
            return true;
    return false;
}

/* Whether the op's text shows that this type changes. An alias or a dialect's type may hold it. */
static bool is_shown(struct conversion *conversion, const struct op *op,
                     const struct converted_type *type)
{
    const char *end = op_has_regions(op) ? op_regions(op)->start : op->end;
    struct text text = text_between(op_place(conversion->document, op), end);
    return op_edits(conversion->document, op)->patches &&
           !is_taken_for_granted(op_name(conversion->document, op)->definition, type->old) &&
           (text_has(type->old, '<') || text_has(text, '!') || text_has(text, '#') ||
            text_find(text, type->old) ||
            constraint(op_constraints(conversion->document, op), "data").start);
}

static bool shows_all(struct conversion *conversion, const struct op *op,
                      const struct op_types *types)
{
    for (size_t i = 0; i < types->all.count; i++)
        if (types->all.items[i]->changes && !is_shown(conversion, op, types->all.items[i]))
            return false;
    return true;
}

/* Data that a format reads without a type, such as the cases of a switch, has one in the record. */
static bool keeps_untyped_data(struct conversion *conversion, const struct op *op,
                               const struct record *record)
{
    struct text keys = constraint(op_constraints(conversion->document, op), "data");
    for (struct text key; keys.length && (key = text_take_word(&keys)).length;) {
        const struct named_attribute *entry = record_attribute(conversion->context, record, key);
        struct typed_literal typed =
            split_typed_literal(conversion->context, entry ? entry->value : NO_TEXT);
        if (!typed.type.start || (typed.kind != LITERAL_NUMBER && typed.kind != LITERAL_ELEMENTS) ||
            text_find(op_text(op), typed.kind == LITERAL_NUMBER ? entry->value : typed.literal))
            continue;
        if (converted_type_of(conversion, typed.type)->changes &&
            convert_literal(conversion, &(struct substitution_site){.op = op}, typed).start !=
                typed.literal.start)
            return false;
    }
    return true;
}

/* The result of a constant may have another type than its data, and must still hold that. */
static void check_data(struct conversion *conversion, const struct op *op,
                       const struct op_types *types)
{
    struct text keys = constraint(op_constraints(conversion->document, op), "data");
    if (!keys.length || types->operand_count)
        return;
    const struct named_attribute *entry = record_attribute(
        conversion->context, op_record(conversion->document, op), text_take_word(&keys));
    struct typed_literal typed =
        split_typed_literal(conversion->context, entry ? entry->value : NO_TEXT);
    if (typed.kind == LITERAL_STRING && !typed.type.start && text_find(op_text(op), TEXT("i8")) &&
        converted_type_of(conversion, TEXT("i8"))->changes)
        fail_at(conversion->context, op_place(conversion->document, op),
                "the bytes of this string cannot have another type");
    if (types->result_count != 1)
        return;
    const struct converted_type *result = types->all.items[0];
    const struct converted_type *data = converted_type_of(conversion, typed.type);
    if (!typed.type.start || data->changes == result->changes)
        return;
    number_bits bits;
    struct number_type number = number_type_of(result->new);
    if (number.signedness == SIGNLESS && !is_boolean(number))
        number.signedness = SIGNED;
    bool is_float = number_type_of(data->old).kind == NUMBER_FLOAT;
    if (typed.kind == LITERAL_NUMBER
            ? (data->changes ? is_float : !numeral_read(number, typed.literal, &bits))
            : typed.kind == LITERAL_ELEMENTS)
        fail_change(conversion, op, result->changes ? result : data,
                    "its data and its result would not agree; map the types of both");
}

static bool is_any_constant(const struct conversion *conversion, const struct op *op)
{
    return op_has_trait(conversion->document, op, TRAIT_CONSTANT) &&
           op_is_described(conversion, op) && op_accepted_changes(conversion, op) & CHANGE_APART;
}

static void mend_form(struct conversion *conversion, struct op *op, const struct op_types *types)
{
    struct document *document = conversion->document;
    const struct record *written = op_spelled_record(document, op);
    bool is_hidden = !shows_all(conversion, op, types);
    if (written->is_complete
            ? is_hidden || !keeps_untyped_data(conversion, op, written) ||
                  (!op_has_trait(document, op, TRAIT_ANY_TYPES) &&
                   !is_any_constant(conversion, op) && changes_kind(conversion->context, types))
            : is_hidden && (op_record(document, op)->is_complete ||
                            !(op_edits(document, op)->patches || op_has_regions(op))))
        rewriter_set_form(conversion->rewriter, op, FORM_GENERIC,
                          "change a type that is not written");
    else if (is_hidden && !op_is_described(conversion, op) &&
             document_warns_of(document, op_name(document, op)->text))
        warn_at(
            conversion->context, op_place(document, op),
            "a value of '%.*s' changes a type that its text does not show, and may have to keep; "
            "name your compiler with --opt to be sure",
            TEXT_SHOWN(op_name(document, op)->text));
}

/* As `linalg.map { arith.extf }` does. */
static bool names_op_of_body(const struct op_name *name)
{
    return name->traits & TRAIT_PAYLOAD ||
           (name->definition && name->definition->op_name_keyword.start);
}

/* Its scalar ops and casts follow from its types. */
static bool changes_hidden_body(struct conversion *conversion, const struct op *op,
                                const struct op_types *types)
{
    const struct record *record = op_record(conversion->document, op);
    bool has_body = false;
    for (size_t i = 0; i < record->region_count; i++)
        has_body |= record->regions[i].body.length != 0;
    return has_body && (types->changes & ~(unsigned)(CHANGE_WIDTH | CHANGE_CONTAINER) ||
                        changes_relations(conversion, types));
}

/* Whether such an op may need edits of its own, or depends on its operands' values. */
static bool is_mended(const struct clause_list *clauses)
{
    static const char *const keywords[] = {"cast", "scalars", "type-code", "type-keys"};
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (constraint(clauses, keywords[i]).start)
            return true;
    return false;
}

/* Whether no op of this name can need more than its patches, so that none is worth decoding. */
static bool is_indifferent(struct conversion *conversion, const struct op *op)
{
    const struct op_name *name = op_name(conversion->document, op);
    const struct clause_list *clauses = op_constraints(conversion->document, op);
    bool is = conversion->changes == CHANGE_WIDTH && !conversion->has_partial_pair &&
              name->has_format && op_is_described(conversion, op) &&
              op_accepted_changes(conversion, op) & CHANGE_WIDTH &&
              !definition_rule(name->definition, RULE_BODY, NO_TEXT) && !is_mended(clauses) &&
              !constraint(clauses, "data").start && !constraint(clauses, "elements").start;
    for (size_t i = 0; i < conversion->pairs.count; i++)
        is &= !constraint_lists(clauses, "fixed", conversion->pairs.items[i].head) &&
              !is_taken_for_granted(name->definition, conversion->pairs.items[i].head);
    return is;
}

/* Most ops are spelled like many others, and need nothing. */
static void finish_op(struct conversion *conversion, struct op *op, struct op_types *types)
{
    struct document *document = conversion->document;
    if (op->end - op->start > LONGEST_DECODED && !op->use_count && !op_has_regions(op) &&
        !conversion->has_partial_pair && constraint(op_constraints(document, op), "data").start)
        return;
    check_entry_arguments(conversion, op);
    const struct prototype *prototype =
        op_edits(document, op)->record ? NULL : op_prototype(document, op);
    if (prototype && map_get(&conversion->plain_prototypes, prototype))
        return;
    const struct record *record = op_record(document, op);
    read_op_types(conversion, op, types);
    const struct clause_list *clauses = op_constraints(document, op);
    bool is_plain = prototype && record->is_complete && record->spelling;
    if (op_edits(document, op)->patches || types->changes)
        check_data(conversion, op, types);
    if (types->changes) {
        check_constraints(conversion, op, types);
        if (!(op->flags & OP_GENERIC))
            mend_form(conversion, op, types);
        bool needs_custom = changes_hidden_body(conversion, op, types);
        if (needs_custom && names_op_of_body(op_name(document, op)))
            fail_change(conversion, op, first_changed_type(types),
                        "the op that it applies may not take the new types");
        if (needs_custom)
            check_implied_casts(conversion, op, types);
        if (needs_custom)
            rewriter_set_form(conversion->rewriter, op, FORM_CUSTOM, "change these types");
        follow_type_code(conversion, op, types);
        follow_type_keys(conversion, op, types);
        follow_scalars(conversion, op, types);
        follow_cast(conversion, op, types);
        is_plain &= !needs_custom && !op_edits(document, op)->prints_generic && !is_mended(clauses);
    }
    if (is_plain)
        map_add(conversion->context, &conversion->plain_prototypes, prototype);
}

void conversion_finish(struct conversion *conversion)
{
    struct op_types types = {0};
    size_t count = 0;
    for (size_t i = 0; i < conversion->roots.count; i++) {
        struct op *root = conversion->roots.items[i];
        if (!(root->flags & OP_ERASED) && !op_is_converted(conversion, op_parent(root)))
            conversion->roots.items[count++] = root;
    }
    conversion->roots.count = count;
    follow_ties(conversion);
    size_t name_count = conversion->document->op_names.count;
    enum {
        UNASKED,
        INDIFFERENT,
        PARTICULAR
    } *names = arena_array(conversion->context, name_count, sizeof *names);
    for (size_t i = 0; i < count; i++) {
        FOR_EACH_NESTED_OP (op, conversion->roots.items[i]) {
            if (op->name < name_count && names[op->name] == UNASKED)
                names[op->name] = is_indifferent(conversion, op) ? INDIFFERENT : PARTICULAR;
            if (op->name >= name_count || names[op->name] == PARTICULAR)
                finish_op(conversion, op, &types);
        }
    }
    VECTOR_RELEASE(conversion->context, &types.all);
}
