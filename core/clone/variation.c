#include "core/clone/variation.h"

#include "core/clone/bind.h"
#include "core/clone/subprogram.h"
#include "core/clone/type_mapping.h"
#include "core/dialect/conventions.h"
#include "core/ir/edits.h"

static void check_aliases_exist(struct document *document, struct text text)
{
    struct lexer lexer;
    for (lexer_init(&lexer, document->context, text); lexer.kind != TOKEN_END; lexer_next(&lexer))
        if (lexer.kind == TOKEN_ALIAS && !aliases_find(&document->aliases, lexer_text(&lexer)))
            fail_at(document->context, lexer.start, "the input defines no alias '%.*s'",
                    TEXT_SHOWN(lexer_text(&lexer)));
}

static void warn_of_function_results(struct document *document, const match_vector *selection)
{
    for (size_t i = 0; i < selection->count; i++) {
        if (op_is_function(document, selection->items[i].op)) {
            warn_at(document->context, op_place(document, selection->items[i].op),
                    "this gives the function op itself a result; to change the types in its "
                    "signature, use --map TYPE=TYPE");
            return;
        }
    }
}

struct varier varier_begin(struct rewriter *rewriter, const struct variation *variation,
                           const match_vector *selection)
{
    struct text_list types = variation->options.result_types;
    for (size_t i = 0; i < types.count; i++)
        check_aliases_exist(rewriter->document, types.items[i]);
    if (types.count)
        warn_of_function_results(rewriter->document, selection);
    for (size_t i = 0; i < variation->type_mappings.count; i++) {
        check_aliases_exist(rewriter->document, variation->type_mappings.items[i].from);
        check_aliases_exist(rewriter->document, variation->type_mappings.items[i].to);
    }
    for (size_t i = 0; i < variation->bindings.count; i++)
        check_aliases_exist(rewriter->document, variation->bindings.items[i].to);
    for (size_t i = 0; i < variation->attribute_changes.count; i++)
        if (variation->attribute_changes.items[i].value.start)
            check_aliases_exist(rewriter->document, variation->attribute_changes.items[i].value);
    bool looks_at_calls = variation->type_mappings.count || variation->bindings.count;
    /* With few symbols, the index costs less than finding out whether it is needed. */
    if (rewriter->document->parsed_symbols.count < selection->count || selects_symbols(selection) ||
        variation->attribute_changes.count)
        symbol_index(rewriter->document);
    if (looks_at_calls)
        rewriter_track_symbol_uses(rewriter);
    struct varier varier = {rewriter, variation, remapping_index(rewriter, variation->mappings),
                            .constant_models.document = rewriter->document,
                            .lists_made = looks_at_calls || variation->attribute_changes.count};
    if (variation->type_mappings.count)
        varier.type_mapping = type_mapping_create(rewriter, variation->type_mappings);
    if (variation->bindings.count)
        constant_models_index(&varier.constant_models);
    return varier;
}

static void name_results(struct varier *varier, struct op *op, size_t number)
{
    struct document *document = varier->rewriter->document;
    if (!op->result_count)
        fail_at(document->context, op_place(document, op),
                "--name needs a symbol or a named result, and '%.*s' has neither",
                TEXT_SHOWN(op_name(document, op)->text));
    struct buffer name = {.context = document->context};
    if (op_result(op, 0)->name != NO_NAME)
        names_append(&document->value_names, &name, op_result(op, 0)->name);
    rewriter_name_results(
        varier->rewriter, op,
        (struct name_pattern){varier->variation->name, buffer_finish(&name), number});
}

/* An inner symbol gives way to the results. */
static bool names_symbol(const struct op *op)
{
    return op->result_count ? op_is_symbol(op) : op_has_symbol(op);
}

static void give_chosen_name(struct varier *varier, struct op *op, size_t number)
{
    struct rewriter *rewriter = varier->rewriter;
    struct name_pattern pattern = {varier->variation->name, op_symbol(rewriter->document, op),
                                   number};
    if (names_symbol(op))
        rewriter_name_symbol(rewriter, op, rewriter_symbol_name_for(rewriter, op, pattern));
    else
        name_results(varier, op, number);
}

static void finish(struct varier *varier, struct op *op)
{
    struct rewriter *rewriter = varier->rewriter;
    const struct variation *variation = varier->variation;
    if (variation->options.has_result_types && op_edits(rewriter->document, op)->has_new_results)
        rewriter_name_unnamed_results(rewriter, op);
    if (variation->visibility.start && !op_is_symbol(op))
        fail_at(rewriter->context, op_place(rewriter->document, op),
                "--visibility needs a symbol, and '%.*s' is none",
                TEXT_SHOWN(op_name(rewriter->document, op)->text));
    if (variation->visibility.start)
        rewriter_set_visibility(rewriter, op, variation->visibility);
    if (variation->op_name.start)
        rewriter_set_name(rewriter, op, variation->op_name);
    if (varier->lists_made)
        VECTOR_PUSH(rewriter->context, &varier->made, op);
}

struct op *varier_clone(struct varier *varier, struct op *original, struct insertion_point point,
                        size_t number)
{
    struct rewriter *rewriter = varier->rewriter;
    struct document *document = rewriter->document;
    const struct variation *variation = varier->variation;
    struct substitution *substitution =
        op_is_symbol(original)
            ? subprogram_renewal(document, original, &varier->next_distinct, varier->type_mapping)
            : varier->type_mapping;
    remapping_seed(&varier->mapping, original, point.op);
    struct op *clone = rewriter_clone(rewriter, original, variation->options);
    rewriter_insert(rewriter, clone, original, point);
    if (substitution)
        rewriter_substitute(rewriter, clone, substitution);
    if (op_has_symbol(clone) && !(variation->name.start && names_symbol(clone)))
        rewriter_name_symbol(
            rewriter, clone,
            symbol_fresh_name(document, symbol_holder(clone), op_symbol(document, clone)));
    if (variation->name.start)
        give_chosen_name(varier, clone, number);
    if (!variation->name.start || names_symbol(clone))
        rewriter_name_results_afresh(rewriter, clone);
    finish(varier, clone);
    return clone;
}

struct op *varier_reshape(struct varier *varier, struct op *op)
{
    if (varier->type_mapping)
        rewriter_substitute(varier->rewriter, op, varier->type_mapping);
    return rewriter_apply_options(varier->rewriter, op, varier->variation->options);
}

void varier_rename(struct varier *varier, struct op *op, bool has_moved)
{
    bool is_chosen = varier->variation->name.start;
    if (has_moved && op_has_symbol(op) && !(is_chosen && names_symbol(op)))
        rewriter_name_symbol(varier->rewriter, op, op_symbol(varier->rewriter->document, op));
    if (is_chosen)
        give_chosen_name(varier, op, 1);
    finish(varier, op);
}

void varier_finish(struct varier *varier)
{
    rewriter_flush(varier->rewriter);
    const struct op *outer = NULL; /* the latest that was looked into */
    for (size_t i = 0; i < varier->made.count; i++) {
        struct op *op = varier->made.items[i];
        bool is_done =
            outer && !(op->flags & OP_INSERTED) && op->start > outer->start && op->end < outer->end;
        if (varier->type_mapping && !is_done) {
            finish_retyping(varier->rewriter, varier->type_mapping, op);
            outer = op;
        }
        for (size_t j = 0; j < varier->variation->attribute_changes.count; j++)
            change_attribute(varier->rewriter, op, varier->variation->attribute_changes.items[j]);
        if (varier->variation->bindings.count)
            bind_arguments(varier->rewriter, &varier->constant_models, op,
                           varier->variation->bindings);
    }
}
