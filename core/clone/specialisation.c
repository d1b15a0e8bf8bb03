#include "core/clone/specialisation.h"

#include "core/clone/bind.h"
#include "core/dialect/conventions.h"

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

static void check_changes(struct document *document, change_vector changes)
{
    for (size_t i = 0; i < changes.count; i++)
        if (changes.items[i].value.text.start && !changes.items[i].value.tensor)
            check_aliases_exist(document, changes.items[i].value.text);
}

struct specialiser specialiser_begin(struct rewriter *rewriter,
                                     const struct specialisation *specialisation,
                                     const match_vector *selection)
{
    struct document *document = rewriter->document;
    const struct conversion_settings *conversion = &specialisation->conversion;
    struct text_list types = specialisation->options.result_types;
    for (size_t i = 0; i < types.count; i++)
        check_aliases_exist(document, types.items[i]);
    if (types.count)
        warn_of_function_results(document, selection);
    for (size_t i = 0; i < conversion->pairs.count; i++) {
        check_aliases_exist(document, conversion->pairs.items[i].from);
        check_aliases_exist(document, conversion->pairs.items[i].to);
    }
    check_changes(document, specialisation->bindings);
    check_changes(document, specialisation->attribute_changes);
    struct specialiser specialiser = {rewriter,
                                      specialisation,
                                      seeds_index(rewriter, specialisation->mappings),
                                      .converted.rewriter = rewriter,
                                      .changer = {rewriter, specialisation->attribute_changes,
                                                  .op_name = specialisation->op_name},
                                      .constant_models.document = document,
                                      .lists_made = conversion->pairs.count ||
                                                    specialisation->bindings.count ||
                                                    specialisation->attribute_changes.count};
    if (conversion->pairs.count)
        specialiser.converted.conversion = conversion_begin(rewriter, conversion, selection);
    if (specialisation->bindings.count)
        constant_models_index(&specialiser.constant_models);
    return specialiser;
}

static void name_results(struct specialiser *specialiser, struct op *op, size_t number)
{
    struct document *document = specialiser->rewriter->document;
    if (!op->result_count)
        fail_at(document->context, op_place(document, op),
                "--name needs a symbol or a named result, and '%.*s' has neither",
                TEXT_SHOWN(op_name(document, op)->text));
    struct buffer name = {.context = document->context};
    if (op_result(op, 0)->name != NO_NAME)
        names_append(&document->value_names, &name, op_result(op, 0)->name);
    rewriter_rename_results(specialiser->rewriter, op,
                            (struct name_pattern){specialiser->specialisation->name,
                                                  buffer_finish(&name), number, false});
}

static struct name_pattern symbol_pattern(const struct specialiser *specialiser,
                                          const struct op *op, size_t number)
{
    bool names_symbol = op->result_count && !specialiser->names_inner_symbols ? op_is_symbol(op)
                                                                              : op_has_symbol(op);
    return (struct name_pattern){names_symbol ? specialiser->specialisation->name : NO_TEXT,
                                 op_symbol(specialiser->rewriter->document, op), number, false};
}

static void finish(struct specialiser *specialiser, struct op *op)
{
    struct rewriter *rewriter = specialiser->rewriter;
    const struct specialisation *specialisation = specialiser->specialisation;
    if (specialisation->visibility.start && !op_is_symbol(op))
        fail_at(rewriter->context, op_place(rewriter->document, op),
                "--visibility needs a symbol, and '%.*s' is none",
                TEXT_SHOWN(op_name(rewriter->document, op)->text));
    if (specialisation->visibility.start)
        change_visibility(rewriter, op, specialisation->visibility);
    if (specialisation->op_name.start)
        change_op_name(&specialiser->changer, op);
    if (specialiser->lists_made)
        VECTOR_PUSH(rewriter->context, &specialiser->made, op);
}

/* Such a clone can serve the converted ops that call its original. */
static bool only_converts(const struct specialisation *specialisation)
{
    return specialisation->options.clones_regions && !specialisation->op_name.start &&
           !specialisation->bindings.count;
}

struct op *specialiser_clone(struct specialiser *specialiser, struct op *original,
                             struct insertion_point point, struct mapping *mapping, size_t number)
{
    struct rewriter *rewriter = specialiser->rewriter;
    const struct specialisation *specialisation = specialiser->specialisation;
    struct mapping own;
    if (specialiser->seeds.entries.count) {
        if (!mapping) {
            own = (struct mapping){0};
            mapping = &own;
        }
        seeds_fill(&specialiser->seeds, mapping, original, point_op(point));
    }
    struct cloning cloning = {specialisation->options, mapping,
                              .symbol = symbol_pattern(specialiser, original, number)};
    struct op *clone = rewriter_clone(rewriter, original, point, &cloning);
    if (mapping == &own)
        mapping_release(rewriter->context, &own);
    convert_clone(&specialiser->converted, original, clone);
    if (specialiser->converted.conversion && op_is_symbol(original) &&
        clone->parent == original->parent && only_converts(specialisation))
        map_put(rewriter->context, &specialiser->converted.copies, original, clone);
    if (specialisation->name.start && !cloning.symbol.text.start)
        name_results(specialiser, clone, number);
    else
        rewriter_rename_results(rewriter, clone, (struct name_pattern){0});
    finish(specialiser, clone);
    return clone;
}

struct op *specialiser_replace(struct specialiser *specialiser, struct op *op)
{
    struct rewriter *rewriter = specialiser->rewriter;
    struct converted_symbols *converted = &specialiser->converted;
    converted->works_in_place = true;
    if (converted->conversion)
        convert_in_place(converted, op);
    op = rewriter_apply_options(rewriter, op, specialiser->specialisation->options);
    if (converted->conversion)
        conversion_add(converted->conversion, op);
    struct name_pattern pattern = symbol_pattern(specialiser, op, 1);
    if (pattern.text.start)
        rewriter_rename_symbol(rewriter, op, pattern);
    else if (specialiser->specialisation->name.start)
        name_results(specialiser, op, 1);
    finish(specialiser, op);
    return op;
}

void specialiser_finish(struct specialiser *specialiser)
{
    const struct specialisation *specialisation = specialiser->specialisation;
    if (specialiser->converted.conversion) {
        convert_reached_symbols(&specialiser->converted, &specialiser->made);
        conversion_finish(specialiser->converted.conversion);
    }
    for (size_t i = 0; i < specialiser->made.count; i++) {
        struct op *op = specialiser->made.items[i];
        if (specialisation->attribute_changes.count && !(op->flags & OP_ERASED))
            change_attributes(&specialiser->changer, op);
        if (specialisation->bindings.count)
            bind_arguments(specialiser->rewriter, &specialiser->constant_models, op,
                           specialisation->bindings);
    }
}
