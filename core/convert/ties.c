/* Checks the ties between converted ops and those that stay: values, symbols, resources and the
 * names of types. */
#include "core/convert/internal.h"
#include "core/dialect/conventions.h"
#include "core/dialect/effects.h"
#include "core/dialect/values.h"

/* An opaque pointer does not say what the function reads through it. */
static bool takes_opaque_reference(struct conversion *conversion, const struct op *function)
{
    const struct block *entry = op_regions(function) ? op_regions(function)->first : NULL;
    for (size_t i = 0; entry && i < entry->argument_count; i++) {
        struct text type = converted_type_of(conversion, value_type(conversion->document,
                                                                    &entry->arguments[i].value))
                               ->old;
        if (type.start && !container_of(conversion->context, type).keyword.length &&
            type_class(conversion->document, type) != TYPE_VALUE &&
            number_type_of(type).kind == NUMBER_NONE &&
            (!text_has(type, '<') || byte_is(text_end(type)[-2], BYTE_DIGIT)))
            return true;
    }
    return false;
}

bool conversion_changes_symbol(struct conversion *conversion, const struct op *symbol)
{
    text_vector pieces = {0};
    op_own_text(conversion->document, symbol, &pieces);
    bool changes = text_has_converted_type(conversion, pieces.items[0]) ||
                   (pieces.count > 1 && text_has_converted_type(conversion, VECTOR_LAST(&pieces)));
    VECTOR_RELEASE(conversion->context, &pieces);
    if (changes || !takes_opaque_reference(conversion, symbol))
        return changes;
    const struct region *body = op_regions(symbol);
    return text_has_converted_type(conversion, text_between(body->start + 1, body->end)) ||
           text_has(text_between(body->start, body->end), '@');
}

static void check_operands(struct conversion *conversion, const struct op *op)
{
    struct document *document = conversion->document;
    for (const struct use *use = op_uses(op); use < op_uses(op) + op->use_count; use++) {
        if (!use->value || op_is_converted(conversion, value_owner(use->value)) ||
            !converted_type_of(conversion, rewriter_type_of(conversion->rewriter, use->value))
                 ->changes)
            continue;
        struct text name = value_spelling(document, use->value);
        fail_with_note(
            conversion->context, use_place(use), value_place(document, use->value),
            "the value comes from here",
            "'%.*s' would keep its type; map the types of its definition too, or map it to "
            "another value",
            TEXT_SHOWN(name));
    }
}

/* The commit changes the type that such a user expects. */
static bool takes_any_type(struct conversion *conversion, const struct op *user)
{
    struct document *document = conversion->document;
    if (!op_is_described(conversion, user))
        return true;
    const struct clause_list *clauses = op_constraints(document, user);
    struct text cast = constraint(clauses, "cast");
    if (cast.start)
        return !cast.length;
    return op_accepted_changes(conversion, user) & CHANGE_APART &&
           !constraint(clauses, "fixed").start && !op_has_regions(user) &&
           !op_successor_count(user) && !op_is_terminator(document, user) &&
           !op_callee(document, user).start;
}

static void check_users(struct conversion *conversion, const struct op *root,
                        const struct op_types *types)
{
    for (size_t i = 0; i < root->result_count && i < types->result_count; i++) {
        if (!types->all.items[types->operand_count + i]->changes)
            continue;
        FOR_EACH_USE (use, op_result(root, i))
            if (!op_is_converted(conversion, use_owner(use)) &&
                !takes_any_type(conversion, use_owner(use)))
                fail_at(conversion->context, use_place(use),
                        "this op expects the type that the value had; map its types too");
    }
}

static void check_symbol_users(struct conversion *conversion, const struct op *symbol,
                               struct op_types *types)
{
    struct document *document = conversion->document;
    FOR_EACH_SYMBOL_USE (use, document, symbol) {
        if (use->inner || op_is_converted(conversion, use->user))
            continue;
        if (!conversion_changes_symbol(conversion, symbol))
            return;
        read_op_types(conversion, use->user, types);
        if (types->changes || (!op_has_regions(symbol) && types->all.count) ||
            (op_callee(document, use->user).start && takes_opaque_reference(conversion, symbol)))
            fail_at(conversion->context, symbol_use_place(use),
                    "this op expects the types that '%.*s' had; select its function too, or leave "
                    "the original and map a clone",
                    TEXT_SHOWN(use->path));
    }
}

static void check_root(struct conversion *conversion, struct op *root, struct op_types *types)
{
    struct document *document = conversion->document;
    bool sees_outer_values = !op_has_trait(document, root, TRAIT_ISOLATED);
    if (root->result_count) {
        read_op_types(conversion, root, types);
        check_users(conversion, root, types);
    }
    FOR_EACH_NESTED_OP (op, root) {
        if (sees_outer_values || op == root)
            check_operands(conversion, op);
        if (op_is_symbol(op))
            check_symbol_users(conversion, op, types);
    }
}

static void note_shared(struct conversion *conversion, struct text text, struct interner *keys)
{
    unsigned wanted =
        LEXEME_ELEMENTS | (conversion->named_types.entries.count ? LEXEME_WORD | LEXEME_STRING : 0);
    for (struct scanner scanner = scanner_of(conversion->context, text);
         scanner_next(&scanner, wanted);) {
        if (scanner.text.start[-1] == '<' &&
            interner_find(conversion->context, &conversion->named_types, scanner.text))
            fail_at(conversion->context, scanner.text.start,
                    "the type of this name would have other members where it is mapped; map the "
                    "whole module, with its aliases expanded");
        struct text key = scanner_take_resource_key(&scanner);
        if (key.start)
            intern(conversion->context, keys, key);
    }
}

static void follow_shared(struct conversion *conversion)
{
    const struct op *file = conversion->document->root;
    struct interner keys = {0};
    const char *from = file->start;
    op_vector roots = {VECTOR_KEEP(conversion->context, &conversion->roots),
                       conversion->roots.count, 0};
    VECTOR_SORT(&roots, compare_op_starts);
    for (size_t i = 0; i < roots.count; i++) {
        if (roots.items[i]->flags & OP_INSERTED || roots.items[i]->start < from)
            continue;
        note_shared(conversion, text_between(from, roots.items[i]->start), &keys);
        from = roots.items[i]->end;
    }
    note_shared(conversion, text_between(from, file->end), &keys);
    convert_resources(conversion, &keys);
    interner_release(conversion->context, &keys);
}

void follow_ties(struct conversion *conversion)
{
    struct op_types types = {0};
    for (size_t i = 0; i < conversion->roots.count; i++)
        check_root(conversion, conversion->roots.items[i], &types);
    VECTOR_RELEASE(conversion->context, &types.all);
    if (map_count(&conversion->resource_uses) || conversion->named_types.entries.count)
        follow_shared(conversion);
}
