#include "core/extract/extract.h"

#include "core/dialect/conventions.h"
#include "core/dialect/definition.h"
#include "core/extract/cut.h"

struct extractor {
    struct rewriter *rewriter;
    struct context *context;
    struct document *document;
    const struct extraction *extraction;
    struct closure closure;
    struct mapping mapping;
    op_vector symbols;
    VECTOR(struct cut *) cuts;
    struct map cuts_by_source, cuts_by_table, tops, clones;
};

static bool is_table(const struct document *document, const struct op *op)
{
    return op_has_trait(document, op, TRAIT_SYMBOL_TABLE);
}

static void add_to_cut(struct extractor *extractor, struct op *op)
{
    struct op *source = op_parent(op_in_function(extractor->document, &extractor->tops, op));
    struct cut *cut = map_get(&extractor->cuts_by_source, source);
    if (!cut) {
        cut = ARENA_NEW(extractor->context, struct cut);
        cut->source = source;
        map_put(extractor->context, &extractor->cuts_by_source, source, cut);
        VECTOR_PUSH(extractor->context, &extractor->cuts, cut);
    }
    VECTOR_PUSH(extractor->context, &cut->ops, op);
}

/* A function that is to return something else stands for its ops up to the last such. */
static bool cuts_function(struct extractor *extractor, const struct op *function)
{
    const match_vector *returned = extractor->extraction->returned;
    const struct op *last = NULL;
    for (size_t i = 0; returned && i < returned->count; i++)
        if (returned->items[i].op->start > function->start &&
            returned->items[i].op->start < function->end)
            last = returned->items[i].op;
    if (!last || !op_is_function(extractor->document, function))
        return false;
    if (op_regions(function)->first->next)
        fail_at(extractor->context, op_place(extractor->document, function),
                "a function of several blocks cannot be cut; select the ops to keep");
    for (struct op *op = op_regions(function)->first->first; op && op->start <= last->start;
         op = op->next)
        if (!op_is_terminator(extractor->document, op))
            add_to_cut(extractor, op);
    return true;
}

/* A terminator is left out, and so what it uses is returned. */
static void sort_selection(struct extractor *extractor, const match_vector *selection,
                           enum certainty least_left_out)
{
    struct document *document = extractor->document;
    const char *covered = document->root->start;
    for (size_t i = 0; i < selection->count; i++) {
        struct op *op = selection->items[i].op;
        if (op->start < covered || op_ends_block(document, op) >= least_left_out)
            continue;
        covered = op->end;
        if (op_is_symbol(op) && cuts_function(extractor, op))
            continue;
        if (op_is_symbol(op) || is_table(document, op))
            VECTOR_PUSH(extractor->context, &extractor->symbols, op);
        else if (extractor->extraction->declares_selection)
            fail_at(extractor->context, op_place(document, op),
                    "only a symbol can be extracted without its regions");
        else
            add_to_cut(extractor, op);
    }
}

static void clone_member(struct extractor *extractor, struct op *op, struct block *block,
                         op_vector *shells)
{
    struct rewriter *rewriter = extractor->rewriter;
    enum keeping keeping = ((struct kept *)map_get(&extractor->closure.kept, op))->keeping;
    struct cloning cloning = {CLONE_ALL, &extractor->mapping,
                              .depth = keeping == KEEP_SHELL ? CLONE_BLOCKS : CLONE_CONTENTS};
    cloning.options.clones_regions = keeping != KEEP_DECLARATION;
    struct op *clone = rewriter_clone(rewriter, op, point_at_end(block), cloning);
    rewriter_map_op(rewriter, &extractor->mapping, op, clone);
    map_put(extractor->context, &extractor->clones, op, clone);
    if (keeping == KEEP_SHELL)
        VECTOR_PUSH(extractor->context, shells, op);
    else if (op_is_symbol(op))
        rewriter_attach_comments(clone, OP_WITH_COMMENT | OP_WITH_COMMENTS_ABOVE);
    const struct definition *definition = op_name(extractor->document, op)->definition;
    if (keeping == KEEP_DECLARATION && op_regions(op) && definition &&
        definition->definition_only.start)
        rewriter_remove_attribute(rewriter, clone, definition->definition_only);
}

static int compare_cuts(const void *a, const void *b)
{
    const struct cut *first = *(struct cut *const *)a;
    const struct cut *second = *(struct cut *const *)b;
    if (op_parent(first->place) != op_parent(second->place))
        return ORDER_OF(op_parent(first->place)->start, op_parent(second->place)->start);
    return first->place != second->place
               ? ORDER_OF(first->place->start, second->place->start)
               : ORDER_OF(first->ops.items[0]->start, second->ops.items[0]->start);
}

/* What a shell has yet to get, in text order. The cuts go on to other shells' and end with null. */
struct pending {
    struct op **member, **member_limit;
    struct cut **cut;
};

static void fill_block(struct extractor *extractor, const struct block *block, struct block *copy,
                       struct pending *next, op_vector *shells)
{
    for (;;) {
        struct op *member = next->member < next->member_limit ? *next->member : NULL;
        struct cut *cut = next->cut ? *next->cut : NULL;
        if (cut && cut->place->parent == block && !(member && member->start <= cut->place->start)) {
            cut_create(extractor->rewriter, cut, extractor->extraction, point_at_end(copy));
            next->cut++;
        } else if (member && member->parent == block) {
            clone_member(extractor, member, copy, shells);
            next->member++;
        } else {
            return;
        }
    }
}

static void fill_shell(struct extractor *extractor, const struct op *shell, op_vector *shells)
{
    op_vector *members = &((struct kept *)map_get(&extractor->closure.kept, shell))->members;
    VECTOR_SORT(members, compare_op_starts);
    struct pending next = {members->items, members->count ? members->items + members->count : NULL,
                           map_get(&extractor->cuts_by_table, shell)};
    struct region *copy = op_regions(map_get(&extractor->clones, shell));
    for (const struct region *region = op_regions(shell); region;
         region = region->next, copy = copy->next) {
        struct block *block_copy = copy->first;
        for (const struct block *block = region->first; block;
             block = block->next, block_copy = block_copy->next)
            fill_block(extractor, block, block_copy, &next, shells);
    }
    VECTOR_RELEASE(extractor->context, members);
}

static void clone_all_kept(struct extractor *extractor)
{
    struct context *context = extractor->context;
    size_t count = extractor->cuts.count;
    struct cut **sorted = arena_array(context, count + 1, sizeof *sorted);
    for (size_t i = 0; i < count; i++)
        sorted[i] = extractor->cuts.items[i];
    sort_items(sorted, count, sizeof *sorted, compare_cuts);
    while (count--)
        map_put(context, &extractor->cuts_by_table, op_parent(sorted[count]->place),
                &sorted[count]);
    op_vector shells = {0};
    map_put(context, &extractor->clones, extractor->document->root, extractor->rewriter->root);
    fill_shell(extractor, extractor->document->root, &shells);
    while (shells.count)
        fill_shell(extractor, VECTOR_POP(&shells), &shells);
    VECTOR_RELEASE(context, &shells);
    mapping_release(context, &extractor->mapping);
}

static struct name_pattern chosen_name(const struct extractor *extractor, const struct op *original,
                                       size_t index)
{
    return (struct name_pattern){extractor->extraction->name,
                                 op_symbol(extractor->document, original),
                                 extractor->extraction->number + index, false};
}

/* The new function gives way to the symbols that are kept, which may come after it. */
static void plan_name(struct extractor *extractor, struct cut *cut, size_t index)
{
    struct document *document = extractor->document;
    cut->name = chosen_name(extractor, cut->source, index);
    if (cut->name.text.start)
        return;
    struct op *table = op_parent(cut->place);
    struct text name = extractor->extraction->keeps_signature ? op_symbol(document, cut->source)
                                                              : TEXT("extracted");
    const struct op *namesake = symbol_in(document, table, name);
    if (namesake && map_get(&extractor->closure.kept, namesake))
        name = symbol_fresh_name(document, table, name);
    cut->name = (struct name_pattern){TEXT("{name}"), name, 0, true};
}

/* The name goes to the new functions if there are any, and otherwise to the selected symbols. */
static void finish_symbol(struct extractor *extractor, const struct op *original, size_t index)
{
    const struct extraction *extraction = extractor->extraction;
    struct op *clone = map_get(&extractor->clones, original);
    if (!clone || !op_is_symbol(clone))
        return;
    if (extraction->name.start && !extractor->cuts.count)
        rewriter_rename_symbol(extractor->rewriter, clone, chosen_name(extractor, original, index));
    if (extraction->visibility.start)
        rewriter_set_visibility(extractor->rewriter, clone, extraction->visibility);
}

static void release(struct extractor *extractor)
{
    struct map *maps[] = {&extractor->cuts_by_source, &extractor->cuts_by_table, &extractor->tops,
                          &extractor->clones};
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        map_release(extractor->context, maps[i]);
    for (size_t i = 0; i < extractor->cuts.count; i++) {
        slice_function_release(&extractor->cuts.items[i]->made);
        VECTOR_RELEASE(extractor->context, &extractor->cuts.items[i]->ops);
    }
    closure_release(&extractor->closure);
    VECTOR_RELEASE(extractor->context, &extractor->symbols);
    VECTOR_RELEASE(extractor->context, &extractor->cuts);
}

struct text extract_ops(struct rewriter *rewriter, const match_vector *selection,
                        const struct extraction *extraction)
{
    struct document *document = rewriter->document;
    struct extractor extractor = {
        rewriter, rewriter->context, document, extraction,
        .closure = {document, .declares_callees = extraction->declares_callees}};
    sort_selection(&extractor, selection, PRESUMABLY);
    if (!extractor.symbols.count && !extractor.cuts.count)
        sort_selection(&extractor, selection, SURELY);
    if (!extractor.symbols.count && !extractor.cuts.count)
        fail_at(
            rewriter->context, op_place(document, selection->items[0].op),
            "a terminator cannot stand in a function of its own; select what it uses with :defs");
    if (extraction->returned && !extractor.cuts.count)
        fail_at(rewriter->context, op_place(document, extractor.symbols.items[0]),
                "--return names no result of an op in this symbol");
    for (size_t i = 0; i < extractor.symbols.count; i++)
        closure_keep(&extractor.closure, extractor.symbols.items[i],
                     extraction->declares_selection ? KEEP_DECLARATION : KEEP_WHOLE);
    for (size_t i = 0; i < extractor.cuts.count; i++)
        cut_plan(extractor.cuts.items[i], &extractor.closure, extraction);
    closure_complete(&extractor.closure);
    for (size_t i = 0; i < extractor.cuts.count; i++)
        plan_name(&extractor, extractor.cuts.items[i], i);
    clone_all_kept(&extractor);
    for (size_t i = 0; i < extractor.symbols.count; i++)
        finish_symbol(&extractor, extractor.symbols.items[i], i);
    for (size_t i = 0; i < extractor.cuts.count; i++)
        if (extractor.cuts.items[i]->made.function) /* or else its table is kept whole */
            cut_fill(rewriter, extractor.cuts.items[i], extraction);
    const struct op *first = extractor.symbols.count ? extractor.symbols.items[0]
                                                     : extractor.cuts.items[0]->ops.items[0];
    release(&extractor);
    return op_is_symbol(first) ? op_symbol(document, first) : op_name(document, first)->text;
}
