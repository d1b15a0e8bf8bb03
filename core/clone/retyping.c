/* Checks ops whose types were mapped, and mends what their text alone cannot change. */
#include "core/clone/type_mapping.h"
#include "core/data/numbers.h"
#include "core/dialect/conventions.h"
#include "core/dialect/values.h"
#include "core/ir/edits.h"
#include "core/syntax/literals.h"
#include "core/syntax/quoting.h"
#include "core/syntax/types.h"

struct check {
    struct rewriter *rewriter;
    struct context *context;
    struct document *document;
    struct substitution *mapping;
};

static bool changes(const struct check *check, struct text text)
{
    return text.length &&
           substitution_apply(check->rewriter, check->mapping, text).start != text.start;
}

/* A custom parser may demand a kind of type. */
static bool changes_kind(const struct check *check, struct text type)
{
    const struct aliases *aliases = &check->document->aliases;
    struct text mapped = substitution_apply(check->rewriter, check->mapping, type);
    return mapped.start != type.start &&
           !text_equal(type_kind(check->context, aliases_resolve(aliases, type)),
                       type_kind(check->context, aliases_resolve(aliases, mapped)));
}

/* A definition's own words give such a type, or its element: no text of the op does. */
static bool is_fixed(const struct check *check, struct text type)
{
    if (source_holds(check->document->source, type.start) || !changes(check, type))
        return false;
    return !text_has(type, '<') ||
           (text_ends_with(type, TEXT("xi1>")) && changes(check, TEXT("i1"))) ||
           (text_ends_with(type, TEXT("xindex>")) && changes(check, TEXT("index")));
}

static bool has_value(const struct check *check, const struct record *record,
                      bool (*is_such)(const struct check *check, struct text type))
{
    bool has = false;
    for (size_t i = 0; i < record->operand_count; i++)
        has = has || is_such(check, record->operands[i].type);
    for (size_t i = 0; i < record->result_count; i++)
        has = has || is_such(check, record->results[i].type);
    for (size_t i = 0; i < record->region_count; i++)
        for (size_t j = 0; j < record->regions[i].argument_count; j++)
            has = has || is_such(check, record->regions[i].arguments[j].type);
    return has;
}

/* Whether a value of an op without a definition gets a type that its text does not show. */
static bool is_unshown(const struct check *check, const struct op *op, const struct value *value)
{
    struct text type = value ? value_type(check->document, value) : NO_TEXT;
    if (!changes(check, type))
        return false;
    const char *end = op_has_regions(op) ? op_regions(op)->start : op->end;
    struct text text = text_between(op_place(check->document, op), end);
    return !op_edits(check->document, op)->patches ||
           (!text_has(type, '<') && !text_has(text, '!') && !text_find(text, type));
}

static void check_unknown_op(const struct check *check, struct op *op)
{
    struct document *document = check->document;
    bool has_unshown = false;
    for (size_t i = 0; i < op->use_count; i++)
        has_unshown = has_unshown || is_unshown(check, op, op_uses(op)[i].value);
    for (size_t i = 0; i < op->result_count; i++)
        has_unshown = has_unshown || is_unshown(check, op, op_result(op, i));
    if (!has_unshown)
        return;
    if (op_record(document, op)->is_complete ||
        !(op_edits(document, op)->patches || op_has_regions(op)))
        rewriter_set_form(check->rewriter, op, FORM_GENERIC, "change a type that is not written");
    else if (document_warns_of(document, op_name(document, op)->text))
        warn_at(
            check->context, op_place(document, op),
            "a value of '%.*s' changes a type that its text does not show, and may have to keep; "
            "name your compiler with --opt to be sure",
            TEXT_SHOWN(op_name(document, op)->text));
}

/* An integer property of an op with operands, such as a predicate, has a fixed type. Asking about
 * the others refuses data that cannot follow, even where its type is written apart. */
static void check_properties(const struct check *check, struct op *op, const struct record *record)
{
    bool is_shown = op->flags & OP_GENERIC || op_edits(check->document, op)->prints_generic;
    for (size_t i = 0; i < record->properties.count; i++) {
        struct named_attribute entry = record->properties.items[i];
        if (!changes(check, entry.value) || !op->use_count || !is_shown)
            continue;
        struct typed_literal typed = split_typed_literal(check->context, entry.value);
        if (typed.kind == LITERAL_NUMBER && number_type_of(typed.type).kind == NUMBER_INTEGER)
            rewriter_set_attribute(check->rewriter, op, unquote(check->context, entry.key),
                                   entry.value);
    }
}

static void check_operands(const struct check *check, const struct op *op)
{
    struct rewriter *rewriter = check->rewriter;
    for (const struct use *use = op_uses(op); use < op_uses(op) + op->use_count; use++) {
        if (!use->value || rewriter_has_substituted(rewriter, value_owner(use->value)) ||
            !changes(check, rewriter_type_of(rewriter, use->value)))
            continue;
        struct text name = value_spelling(check->document, use->value);
        fail_with_note(
            check->context, use_place(use), value_place(check->document, use->value),
            "the value comes from here",
            "'%.*s' would keep its type; map the types of its definition too, or map it to "
            "another value",
            TEXT_SHOWN(name));
    }
}

static void warn_of_call(const struct check *check, const struct symbol_use *use)
{
    struct document *document = check->document;
    if (use->symbol && !use->inner &&
        rewriter_has_substituted(check->rewriter, use->user) !=
            rewriter_has_substituted(check->rewriter, use->symbol) &&
        op_callee(document, use->user).start &&
        has_value(check, op_record(document, use->user), changes) &&
        document_warns_of(document, TEXT("mapped call")))
        warn_at(check->context, symbol_use_place(use),
                "the types of this call and of '%.*s' now differ; map both, as with --together",
                TEXT_SHOWN(use->path));
}

void finish_retyping(struct rewriter *rewriter, struct substitution *mapping, struct op *root)
{
    struct document *document = rewriter->document;
    struct check check = {rewriter, rewriter->context, document, mapping};
    FOR_EACH_NESTED_OP (op, root) {
        mapping->op = op;
        const struct record *written = op_written_record(document, op);
        check_operands(&check, op);
        if (!written->is_complete)
            check_unknown_op(&check, op);
        else if (has_value(&check, written, op_edits(document, op)->patches ? is_fixed : changes) ||
                 (!(op->flags & OP_GENERIC) && !op_has_trait(document, op, TRAIT_ANY_TYPES) &&
                  has_value(&check, written, changes_kind)))
            rewriter_set_form(rewriter, op, FORM_GENERIC, "change a type that is not written");
        check_properties(
            &check, op, op_edits(document, op)->prints_generic ? op_record(document, op) : written);
        for (struct symbol_use *use = symbol_first_use_in(document, op); use;
             use = use->next_of_user)
            warn_of_call(&check, use);
    }
    if (op_is_symbol(root))
        FOR_EACH_SYMBOL_USE (use, document, root)
            warn_of_call(&check, use);
}
