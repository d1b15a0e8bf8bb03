#include "core/clone/extract.h"

#include "core/clone/clashes.h"
#include "core/clone/edit.h"
#include "core/clone/extraction.h"
#include "core/clone/respell.h"
#include "core/clone/symbol_paths.h"
#include "core/dialect/builders.h"
#include "core/ir/edits.h"
#include "core/ir/symbol_uses.h"

/* The selection, sorted by what becomes of it. */
struct subjects {
    op_vector symbols;
    VECTOR(struct outline *) outlines;
    struct map outlines_by_function;
};

static bool is_table(const struct document *document, const struct op *op)
{
    return op_has_trait(document, op, TRAIT_SYMBOL_TABLE);
}

static void add_to_outline(struct extraction *extraction, struct subjects *subjects, struct op *op)
{
    struct op *function = op_parent(op);
    while (!op_is_symbol(function) && !is_table(extraction->document, function))
        function = op_parent(function);
    struct outline *outline = map_get(&subjects->outlines_by_function, function);
    if (!outline) {
        outline = ARENA_NEW(extraction->context, struct outline);
        outline->function = function;
        map_put(extraction->context, &subjects->outlines_by_function, function, outline);
        VECTOR_PUSH(extraction->context, &subjects->outlines, outline);
    }
    VECTOR_PUSH(extraction->context, &outline->ops, op);
}

/* A terminator is left out, and so what it uses is returned. */
static void sort_selection(struct extraction *extraction, const match_vector *selection,
                           struct subjects *subjects)
{
    struct document *document = extraction->document;
    const char *covered = document->root->start;
    for (size_t i = 0; i < selection->count; i++) {
        struct op *op = selection->items[i].op;
        if (op->start < covered || op_is_terminator(document, op))
            continue;
        covered = op->end;
        if (op_is_symbol(op) || is_table(document, op))
            VECTOR_PUSH(extraction->context, &subjects->symbols, op);
        else if (extraction->request->declares_selection)
            fail_at(extraction->context, op_place(document, op),
                    "only a symbol can be extracted without its regions");
        else
            add_to_outline(extraction, subjects, op);
    }
    if (!subjects->symbols.count && !subjects->outlines.count)
        fail_at(
            extraction->context, op_place(document, selection->items[0].op),
            "a terminator cannot stand in a function of its own; select what it uses with :defs");
}

/* The new function goes beside the one that its ops come from, so that it sees the same symbols. */
static void keep_outline(struct extraction *extraction, struct outline *outline)
{
    struct document *document = extraction->document;
    struct op *place = outline->function;
    if (is_table(document, place))
        place = outline->ops.items[0];
    while (op_name(document, op_parent(place))->definition ? !is_table(document, op_parent(place))
                                                           : !op_is_symbol(place))
        place = op_parent(place);
    outline_build(extraction, outline);
    struct kept *shell = keep_op(extraction, op_parent(place), KEEP_SHELL);
    VECTOR_PUSH(extraction->context, &shell->members, (struct member){place, outline});
}

static int compare_members(const void *a, const void *b)
{
    const struct member *first = a;
    const struct member *second = b;
    if (first->op != second->op)
        return ORDER_OF(first->op->start, second->op->start);
    if (!first->outline || !second->outline)
        return first->outline ? 1 : -1;
    return ORDER_OF(first->outline->built->start, second->outline->built->start);
}

static struct op *clone_kept(struct extraction *extraction, struct op *op, struct kept *kept,
                             op_vector *shells)
{
    struct clone_options options = CLONE_ALL;
    options.clones_regions = kept->keeping == KEEP_WHOLE;
    if (kept->keeping == KEEP_SHELL) {
        kept->clone = cloner_copy_shell(&extraction->cloner, op);
        VECTOR_PUSH(extraction->context, shells, op);
    } else {
        kept->clone = cloner_copy(&extraction->cloner, op, options);
    }
    cloner_map_op(&extraction->cloner, op, kept->clone);
    if (op_is_symbol(op))
        VECTOR_PUSH(extraction->context, &extraction->cloner.symbols, kept->clone);
    return kept->clone;
}

static void fill_shell(struct extraction *extraction, const struct op *shell, op_vector *shells,
                       op_vector *declarations)
{
    struct kept *kept = map_get(&extraction->kept, shell);
    VECTOR_SORT(&kept->members, compare_members);
    const struct member *member = kept->members.items;
    struct region *copy = op_regions(kept->clone);
    for (const struct region *region = op_regions(shell); region;
         region = region->next, copy = copy->next) {
        struct block *block_copy = copy->first;
        for (const struct block *block = region->first; block;
             block = block->next, block_copy = block_copy->next) {
            for (;
                 member < kept->members.items + kept->members.count && member->op->parent == block;
                 member++) {
                struct kept *inner = map_get(&extraction->kept, member->op);
                struct op *clone = member->outline
                                       ? member->outline->built
                                       : clone_kept(extraction, member->op, inner, shells);
                block_insert(block_copy, NULL, clone);
                if (!member->outline && inner->keeping == KEEP_DECLARATION)
                    VECTOR_PUSH(extraction->context, declarations, clone);
            }
        }
    }
}

static struct op *clone_all_kept(struct extraction *extraction, op_vector *declarations)
{
    struct op *root = extraction->document->root;
    op_vector shells = {0};
    struct op *clone = clone_kept(extraction, root, map_get(&extraction->kept, root), &shells);
    while (shells.count)
        fill_shell(extraction, VECTOR_POP(&shells), &shells, declarations);
    VECTOR_RELEASE(extraction->context, &shells);
    cloner_link(&extraction->cloner);
    while (extraction->cloner.symbols.count)
        symbol_enter(extraction->document, VECTOR_POP(&extraction->cloner.symbols));
    return clone;
}

static void claim_name(struct extraction *extraction, struct op *op, struct text name)
{
    struct document *document = extraction->document;
    const struct op *holder = symbol_in(document, op_parent(op), name);
    if (holder && holder != op)
        fail_with_note(extraction->context, op_place(document, op), op_place(document, holder),
                       "this has it too: choose another, or put {n} or {name} in --name",
                       "the name '@%.*s' is taken", TEXT_SHOWN(name));
}

static struct text name_outline(struct extraction *extraction, struct outline *outline,
                                size_t number)
{
    struct document *document = extraction->document;
    struct op *function = outline->built;
    struct text name = TEXT("extracted");
    if (extraction->request->name.start) {
        name = expand_name(extraction->context, extraction->request->name,
                           op_symbol(document, outline->function), number);
        claim_name(extraction, function, name);
    } else if (symbol_in(document, op_parent(function), name)) {
        name = symbol_fresh_name(document, op_parent(function), name);
    }
    op_extra(function)->symbol = symbol_name_intern(document, name);
    symbol_enter(document, function);
    return name;
}

/* The name goes to the new functions if there are any, and otherwise to the selected symbols. */
static void adjust_symbol(struct extraction *extraction, const struct op *original, bool renames,
                          size_t number, op_vector *to_respell)
{
    struct document *document = extraction->document;
    const struct extract_request *request = extraction->request;
    struct op *clone = map_get(&extraction->cloner.mapping, original);
    if (!clone)
        return;
    if (renames) {
        struct text name =
            expand_name(extraction->context, request->name, op_symbol(document, clone), number);
        claim_name(extraction, clone, name);
        symbol_leave(document, clone);
        rename_symbol(document, clone, name);
        symbol_enter(document, clone);
    }
    if (request->visibility.start) {
        op_edit(document, clone)->visibility = request->visibility;
        if (!op_edits(document, clone)->drops_regions)
            VECTOR_PUSH(extraction->context, to_respell, clone);
    }
}

static struct text settle_text(struct extraction *extraction, struct op *root,
                               const struct subjects *subjects, op_vector *to_respell,
                               size_t first_use)
{
    struct document *document = extraction->document;
    const struct extract_request *request = extraction->request;
    for (size_t i = 0; i < to_respell->count; i++)
        if (op_name(document, to_respell->items[i])->definition)
            op_edit(document, to_respell->items[i])->becomes_external = true;
    bool renames = request->name.start && !subjects->outlines.count;
    for (size_t i = 0; i < subjects->symbols.count; i++)
        adjust_symbol(extraction, subjects->symbols.items[i], renames, request->number + i,
                      to_respell);
    if (renames)
        rewrite_symbol_paths(document, first_use, false);
    for (size_t i = 0; i < to_respell->count; i++)
        respell(document, to_respell->items[i]);
    if (subjects->outlines.count)
        resolve_name_clashes(document, root);
    for (size_t i = 0; i < subjects->outlines.count; i++) {
        struct outline *outline = subjects->outlines.items[i];
        outline_finish(extraction, outline, name_outline(extraction, outline, request->number + i));
    }
    if (request->all_generic)
        respell_all_as_generic(document, root);
    const struct op *first = subjects->symbols.count ? subjects->symbols.items[0]
                                                     : subjects->outlines.items[0]->ops.items[0];
    return op_is_symbol(first) ? op_symbol(document, first) : op_name(document, first)->text;
}

static void release(struct extraction *extraction)
{
    struct context *context = extraction->context;
    cloner_release(&extraction->cloner);
    map_release(context, &extraction->kept);
    map_release(context, &extraction->seen);
    VECTOR_RELEASE(context, &extraction->unscanned);
    VECTOR_RELEASE(context, &extraction->aliases);
    VECTOR_RELEASE(context, &extraction->texts);
    VECTOR_RELEASE(context, &extraction->pieces);
}

struct extracted_file extract_selection(struct document *document, const match_vector *selection,
                                        const struct extract_request *request)
{
    struct context *context = document->context;
    struct extraction extraction = {context, document, request, .cloner.document = document};
    struct subjects subjects = {0};
    sort_selection(&extraction, selection, &subjects);
    if (request->name.start && !subjects.outlines.count)
        symbol_uses_build(document);
    size_t first_use = symbol_index(document)->uses.count;
    for (size_t i = 0; i < subjects.symbols.count; i++)
        keep_op(&extraction, subjects.symbols.items[i],
                request->declares_selection ? KEEP_DECLARATION : KEEP_WHOLE);
    for (size_t i = 0; i < subjects.outlines.count; i++)
        keep_outline(&extraction, subjects.outlines.items[i]);
    keep_all_reached(&extraction);

    op_vector to_respell = {0};
    struct op *root = clone_all_kept(&extraction, &to_respell);
    struct extracted_file file = {
        .title = settle_text(&extraction, root, &subjects, &to_respell, first_use)};
    const struct kept *top = map_get(&extraction.kept, document->root);
    FOR_EACH_OP (op, op_regions(root)->first)
        VECTOR_PUSH(context, &file.ops, op);
    add_surroundings(&extraction, VECTOR_LAST(&top->members).op->end, &file);
    release(&extraction);
    return file;
}
