#include "core/extract/extract.h"

#include "core/dialect/conventions.h"
#include "core/dialect/definition.h"
#include "core/extract/callees.h"
#include "core/extract/parents.h"

struct extractor {
    struct rewriter *rewriter;
    struct context *context;
    struct document *document;
    const struct extraction *extraction;
    struct closure closure;
    struct mapping mapping;
    op_vector symbols;
    cut_vector cuts;
    struct callee_search callees;
    struct map cuts_by_source, cuts_by_table, tops, clones;
};

static struct op *source_of(struct extractor *extractor, struct op *op)
{
    return op_parent(op_in_function(extractor->document, &extractor->tops, op));
}

static void add_to_cut(struct extractor *extractor, struct op *op)
{
    struct op *source = source_of(extractor, op);
    struct cut *cut = map_get(&extractor->cuts_by_source, source);
    if (!cut) {
        cut = context_resize(extractor->context, NULL, 1, sizeof *cut);
        *cut = (struct cut){extractor->extraction, .source = source};
        map_put(extractor->context, &extractor->cuts_by_source, source, cut);
        VECTOR_PUSH(extractor->context, &extractor->cuts, cut);
    }
    VECTOR_PUSH(extractor->context, &cut->ops, op);
}

/* Whether one of the matches lies in a selected symbol, or in the function of a selected op. */
static bool meets_selection(struct extractor *extractor, const match_vector *matches,
                            const match_vector *selection)
{
    for (size_t i = 0; i < selection->count; i++) {
        struct op *op = selection->items[i].op;
        if (last_match_in(matches, op_is_symbol(op) ? op : source_of(extractor, op)))
            return true;
    }
    return false;
}

/* Most functions have a `%0`, so a name that the selection has itself means that one alone. */
static void find_wanted_of_callees(struct extractor *extractor, const match_vector *selection)
{
    const struct extraction *extraction = extractor->extraction;
    struct map wanted = {0};
    for (size_t i = 0; i < extraction->alternative_count; i++) {
        const match_vector *matches = &extraction->alternatives[i];
        size_t count = meets_selection(extractor, matches, selection) ? 0 : matches->count;
        for (size_t j = 0; j < count; j++)
            if (map_add(extractor->context, &wanted, matches->items[j].op))
                VECTOR_PUSH(extractor->context, &extractor->callees.wanted,
                            *match_of(extraction->returned, matches->items[j].op));
    }
    VECTOR_SORT(&extractor->callees.wanted, compare_op_starts);
    map_release(extractor->context, &wanted);
}

/* A function that is to return something else stands for its ops up to the last such. */
static bool cuts_function(struct extractor *extractor, const struct op *function)
{
    struct document *document = extractor->document;
    if (!extractor->extraction->returned || !op_is_function(document, function) ||
        !op_regions(function))
        return false;
    const struct op *last = last_match_in(extractor->extraction->returned, function);
    FOR_EACH_BLOCK (block, op_regions(function))
        FOR_EACH_OP (op, block)
            if ((!last || op->start > last->start) && find_leading_call(&extractor->callees, op))
                last = op;
    if (!last)
        return false;
    FOR_EACH_OP (op, block_to_cut(document, function))
        if (op->start <= last->start && !op_is_terminator(document, op))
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
        if (op_is_symbol(op) || op_is_symbol_table(document, op))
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
    struct op *clone = rewriter_clone(rewriter, op, point_at_end(block), &cloning);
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
    if (first->place != second->place)
        return ORDER_OF(first->place->start, second->place->start);
    return first->ops.items[0] != second->ops.items[0]
               ? ORDER_OF(first->ops.items[0]->start, second->ops.items[0]->start)
               : ORDER_OF(second->is_whole, first->is_whole);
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
            cut_create(extractor->rewriter, cut, point_at_end(copy));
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
    if (cut->extraction->name.start)
        return;
    struct op *table = op_parent(cut->place);
    struct text name =
        cut->extraction->keeps_signature ? op_symbol(document, cut->source) : TEXT("extracted");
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
        context_release(extractor->context, extractor->cuts.items[i]);
    }
    callee_search_release(&extractor->callees);
    closure_release(&extractor->closure);
    VECTOR_RELEASE(extractor->context, &extractor->symbols);
    VECTOR_RELEASE(extractor->context, &extractor->cuts);
}

static void take_selection(struct extractor *extractor, const match_vector *selection)
{
    struct document *document = extractor->document;
    match_vector widened = with_needed_parents(document, selection);
    find_wanted_of_callees(extractor, &widened);
    sort_selection(extractor, &widened, PRESUMABLY);
    if (!extractor->symbols.count && !extractor->cuts.count)
        sort_selection(extractor, &widened, SURELY);
    if (!extractor->symbols.count && !extractor->cuts.count)
        fail_at(
            extractor->context, op_place(document, selection->items[0].op),
            "a terminator cannot stand in a function of its own; select what it uses with :defs");
    if (extractor->extraction->returned && !extractor->cuts.count)
        fail_at(extractor->context, op_place(document, extractor->symbols.items[0]),
                "--return names no result of an op in this symbol");
    VECTOR_RELEASE(extractor->context, &widened);
}

struct text extract_ops(struct rewriter *rewriter, const match_vector *selection,
                        const struct extraction *extraction)
{
    struct document *document = rewriter->document;
    struct extractor extractor = {
        rewriter,
        rewriter->context,
        document,
        extraction,
        .closure = {document, extraction->declares_callees, .why_missing = extraction->why_missing},
        .callees = {&extractor.closure, .cuts = &extractor.cuts}};
    take_selection(&extractor, selection);
    for (size_t i = 0; i < extractor.symbols.count; i++)
        closure_keep(&extractor.closure, extractor.symbols.items[i],
                     extraction->declares_selection ? KEEP_DECLARATION : KEEP_WHOLE);
    for (size_t i = 0, count = extractor.cuts.count; i < count; i++) {
        plan_callees(&extractor.callees, extractor.cuts.items[i]);
        cut_plan(extractor.cuts.items[i], &extractor.closure);
    }
    closure_complete(&extractor.closure);
    for (size_t i = 0; i < extractor.cuts.count; i++)
        plan_name(&extractor, extractor.cuts.items[i], i);
    clone_all_kept(&extractor);
    for (size_t i = 0; i < extractor.symbols.count; i++)
        finish_symbol(&extractor, extractor.symbols.items[i], i);
    for (size_t i = 0; i < extractor.cuts.count; i++)
        if (extractor.cuts.items[i]->made.function) /* or else its table is kept whole */
            cut_fill(rewriter, extractor.cuts.items[i]);
    const struct op *first = extractor.symbols.count ? extractor.symbols.items[0]
                                                     : extractor.cuts.items[0]->ops.items[0];
    release(&extractor);
    return op_is_symbol(first) ? op_symbol(document, first) : op_name(document, first)->text;
}
