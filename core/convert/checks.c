/* Refuses the changes of types that an op would not survive. */
#include "core/convert/internal.h"
#include "core/dialect/values.h"

static const char *const undescribed =
    "it may be a cast, and nothing describes it; say what it accepts with --ops FILE";

static bool template_has_word(const struct part *part, struct text word)
{
    for (; part; part = part->next) {
        const char *at = part->kind == PART_TEXT ? text_find(part->text, word) : NULL;
        if (at && (at == part->text.start || !byte_is(at[-1], BYTE_WORD) || at[-1] == 'x') &&
            (at + word.length == text_end(part->text) ||
             !byte_is(at[word.length], BYTE_IDENTIFIER)))
            return true;
        for (size_t i = 0; part->kind == PART_CALL && i < MAX_ARGUMENTS; i++)
            if (template_has_word(part->arguments[i], word))
                return true;
    }
    return false;
}

bool is_taken_for_granted(const struct definition *definition, struct text element)
{
    for (size_t i = 0; definition && i < definition->rules.count; i++)
        if (definition->rules.items[i].kind == RULE_TYPE &&
            template_has_word(definition->rules.items[i].template, element))
            return true;
    return false;
}

static void check_value(struct conversion *conversion, const struct op *op,
                        const struct converted_type *type, unsigned accepted)
{
    struct document *document = conversion->document;
    const struct clause_list *clauses = op_constraints(document, op);
    struct text old = container_of(conversion->context, type->old).element;
    struct text new = container_of(conversion->context, type->new).element;
    bool is_listed =
        !constraint_lists(clauses, "elements", old) || constraint_lists(clauses, "elements", new);
    if (type->changes & ~accepted || !is_listed)
        fail_change(conversion, op, type,
                    type->changes & ~accepted & (CHANGE_CONTAINER | CHANGE_APART)
                        ? "it may depend on the shape"
                        : "it is not known to take such a type");
    if (!text_equal(old, new) && (constraint_lists(clauses, "fixed", old) ||
                                  (!(accepted & CHANGE_APART) &&
                                   is_taken_for_granted(op_name(document, op)->definition, old))))
        fail_change(conversion, op, type, "it fixes this type");
}

/* `tensor<4xf32>=tensor<4xf16>` leaves a mere f32 as it is. */
static void check_elements_stay_equal(struct conversion *conversion, const struct op *op,
                                      const struct op_types *types)
{
    struct context *context = conversion->context;
    struct interner firsts = {0};
    for (size_t i = 0; i < types->all.count; i++) {
        const struct converted_type *type = types->all.items[i];
        if (!type->old.start)
            continue;
        struct interned *entry =
            intern_entry(context, &firsts, container_of(context, type->old).element);
        const struct converted_type *first = entry->data = entry->data ? entry->data : (void *)type;
        if (!text_equal(container_of(context, first->new).element,
                        container_of(context, type->new).element))
            fail_change(conversion, op, type->changes ? type : first,
                        "another of its values would keep the old element type; map that too");
    }
    interner_release(context, &firsts);
}

bool changes_relations(struct conversion *conversion, const struct op_types *types)
{
    struct context *context = conversion->context;
    struct number_type old[2] = {0};
    struct number_type new[2] = {0};
    for (size_t i = 0; i < types->all.count; i++) {
        for (size_t j = 0; j < 2 && j < types->all.count; j++) {
            const struct converted_type *type = j ? VECTOR_LAST(&types->all) : types->all.items[i];
            old[j] = number_type_of(container_of(context, type->old).element);
            new[j] = number_type_of(container_of(context, type->new).element);
        }
        if (old[0].kind != NUMBER_NONE && old[1].kind != NUMBER_NONE &&
            (number_types_equal(old[0], old[1]) != number_types_equal(new[0], new[1]) ||
             ((old[0].kind == old[1].kind || old[0].width == old[1].width) &&
              ORDER_OF(old[0].width, old[1].width) != ORDER_OF(new[0].width, new[1].width))))
            return true;
    }
    return false;
}

void check_entry_arguments(struct conversion *conversion, const struct op *op)
{
    struct text fixed = op_has_regions(op)
                            ? constraint(op_constraints(conversion->document, op), "fixed")
                            : NO_TEXT;
    const struct block *entry = fixed.start ? op_regions(op)->first : NULL;
    for (size_t i = 0; entry && i < entry->argument_count; i++) {
        const struct converted_type *type = converted_type_of(
            conversion, value_type(conversion->document, &entry->arguments[i].value));
        if (type->changes && globs_match(fixed, type->old))
            fail_change(conversion, op, type, "it fixes this type");
    }
}

void check_constraints(struct conversion *conversion, const struct op *op,
                       const struct op_types *types)
{
    unsigned accepted = op_accepted_changes(conversion, op);
    if (!op_is_described(conversion, op)) {
        if (types->operand_count == 1 && types->result_count == 1 && types->all.count == 2 &&
            changes_relations(conversion, types))
            fail_change(conversion, op, first_changed_type(types), undescribed);
        return;
    }
    for (size_t i = 0; i < types->all.count; i++)
        if (types->all.items[i]->changes)
            check_value(conversion, op, types->all.items[i], accepted);
    if (accepted & CHANGE_APART)
        return;
    if (types->changes & CHANGE_CONTAINER)
        check_shapes(conversion, op, types);
    if (conversion->has_partial_pair &&
        !constraint(op_constraints(conversion->document, op), "cast").start)
        check_elements_stay_equal(conversion, op, types);
}
