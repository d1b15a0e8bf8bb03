#include "core/clone/edit.h"

#include "core/clone/clashes.h"
#include "core/clone/editor.h"
#include "core/clone/respell.h"
#include "core/clone/symbol_paths.h"

static void note_clone(struct editor *editor, struct op *clone)
{
    /* Its inside may hold copies of ops that this edit has changed. */
    for (struct op *op = clone; op;
         op = op->flags & OP_DIRTY ? walk_next(op, clone) : walk_past(op, clone))
        if (op->flags & OP_HAS_EDITS)
            VECTOR_PUSH(editor->context, &editor->to_respell, op);
    if (editor->clones)
        VECTOR_PUSH(editor->context, editor->clones, clone);
}

static void check_result_types(struct editor *editor, const struct op *neighbour)
{
    struct text_list types = editor->request->options.result_types;
    for (size_t i = 0; editor->request->options.has_result_types && i < types.count; i++)
        check_aliases_precede(editor->document, types.items[i], neighbour);
}

/* A plain copy of a function is the commonest job. No use moves into it or out of it, and no name
 * in it can clash, so building its inside would only double the memory. */
static bool may_seal(const struct edit_request *request, const struct op *original)
{
    struct clone_options options = request->options;
    return !original->result_count && !original->use_count && !(original->flags & OP_DIRTY) &&
           options.clones_regions && !options.has_result_types &&
           request->rewiring == REWIRE_NOTHING && !request->anchor && !request->mapping_count &&
           !request->together && !request->erases && !request->visibility.start &&
           !request->all_generic;
}

/* Under --together the clone's results enter the mapping. The caller links it. */
struct op *make_clone(struct editor *editor, const struct op *original, struct landing landing,
                      size_t number)
{
    const struct edit_request *request = editor->request;
    bool is_displaced = request->anchor || landing.is_before;
    if (is_displaced)
        check_landing(editor, original, landing);
    check_result_types(editor, request->anchor ? request->anchor : original);
    seed_mapping(editor, original, landing.neighbour);
    struct op *clone = !editor->clones && may_seal(request, original)
                           ? cloner_copy_sealed(&editor->cloner, original)
                           : cloner_copy(&editor->cloner, original, request->options);
    if (landing.neighbour->parent->first == landing.neighbour->parent->last)
        VECTOR_PUSH(editor->context, &editor->crowded, landing.neighbour->parent);
    insert_op(clone, landing);
    name_clone(editor, original, clone, number);
    while (editor->cloner.symbols.count)
        symbol_enter(editor->document, VECTOR_POP(&editor->cloner.symbols));
    if (request->together && !request->options.has_result_types)
        cloner_map_op(&editor->cloner, original, clone);
    if (is_displaced)
        note_displaced(editor, op_parent(original), clone);
    /* Beside its original, a clone's inner names meet only that op's results and operands. */
    editor->may_clash |= op_regions(clone) && (original->result_count || original->use_count);
    note_clone(editor, clone);
    return clone;
}

/* `previous` is the original, or its latest clone. */
static struct landing next_landing(const struct editor *editor, struct op *previous)
{
    const struct edit_request *request = editor->request;
    if (!request->anchor)
        return (struct landing){previous, false};
    if (request->is_before_anchor)
        return (struct landing){editor->anchor, true};
    return (struct landing){editor->last_placed ? editor->last_placed : editor->anchor, false};
}

static void keep_uses_inside(struct editor *editor, const struct op *original,
                             const struct op *clone)
{
    map_add(editor->context, &editor->staying_users, original);
    map_add(editor->context, &editor->staying_users, clone);
}

static void clone_one_by_one(struct editor *editor, const match_vector *selection)
{
    const struct edit_request *request = editor->request;
    for (size_t i = 0; i < selection->count; i++) {
        struct match match = selection->items[i];
        struct op *clone = match.op;
        prefetch_ahead(match.op);
        prefetch_ahead(editor->context->arena_next);
        for (size_t number = 1; number <= request->times; number++) {
            map_clear(&editor->cloner.mapping);
            clone = editor->last_placed =
                make_clone(editor, match.op, next_landing(editor, clone), number);
            cloner_link(&editor->cloner);
        }
        if (request->rewiring == REWIRE_TO_CLONE) {
            map_clear(&editor->staying_users);
            keep_uses_inside(editor, match.op, clone);
            move_uses_to_clone(editor, match, clone);
        }
    }
}

/* An op inside another selected op comes along with that one. */
static match_vector outermost_matches(struct context *context, const match_vector *selection)
{
    match_vector outermost = {0};
    for (size_t i = 0; i < selection->count; i++)
        if (!outermost.count || selection->items[i].op->start >= VECTOR_LAST(&outermost).op->end)
            VECTOR_PUSH(context, &outermost, selection->items[i]);
    return outermost;
}

static void clone_together(struct editor *editor, const match_vector *matches)
{
    struct op **clones = arena_array(editor->context, matches->count, sizeof *clones);
    for (size_t number = 1; number <= editor->request->times; number++) {
        map_clear(&editor->cloner.mapping);
        for (size_t i = 0; i < matches->count; i++) {
            struct op *original = matches->items[i].op;
            clones[i] = editor->last_placed = make_clone(
                editor, original, next_landing(editor, clones[i] ? clones[i] : original), number);
        }
        cloner_link(&editor->cloner);
    }
    if (editor->request->rewiring != REWIRE_TO_CLONE)
        return;
    for (size_t i = 0; i < matches->count; i++)
        keep_uses_inside(editor, matches->items[i].op, clones[i]);
    for (size_t i = 0; i < matches->count; i++)
        move_uses_to_clone(editor, matches->items[i], clones[i]);
}

/* Results are allocated with their op, so another number of them takes another op. */
static struct op *rebuild(struct editor *editor, struct op *op)
{
    struct document *document = editor->document;
    struct clone_options options = editor->request->options;
    op_complete_record(document, op, "set the result types");
    struct region *regions = op_regions(op);
    if (regions)
        op_extra(op)->regions = NULL;
    map_clear(&editor->cloner.mapping);
    struct op *rebuilt = cloner_copy(
        &editor->cloner, op, (struct clone_options){true, true, true, options.result_types});
    cloner_link(&editor->cloner);
    op_drop_references(document, op);
    if (regions)
        op_extra(rebuilt)->regions = regions;
    FOR_EACH_REGION (region, rebuilt)
        region->parent = rebuilt;
    block_insert(op->parent, op, rebuilt);
    op_mark_dirty(op_parent(op));
    if (op_is_symbol(op)) {
        symbol_leave(document, op);
        symbol_enter(document, rebuilt);
    }
    move_uses_to_clone(editor, (struct match){op, NULL}, rebuilt);
    op_unlink(op);
    if (editor->anchor == op)
        editor->anchor = rebuilt;
    return rebuilt;
}

static void check_contents_unused(struct editor *editor, const struct op *emptied)
{
    FOR_EACH_SYMBOL_USE (use, editor->document, emptied)
        if (use->inner && use->inner->symbol)
            fail_with_note(editor->context, op_place(editor->document, emptied),
                           symbol_use_place(use), "it is used here",
                           "cannot leave out the regions while '%.*s' is used",
                           TEXT_SHOWN(use->path));
}

/* A clone that takes over its original's place, names and uses cannot be told from the original
 * with the options applied, so that is what is done. Selected ops inside it then stay valid. */
static void replace(struct editor *editor, struct op *op)
{
    const struct edit_request *request = editor->request;
    struct clone_options options = request->options;
    struct landing landing = next_landing(editor, op);
    bool moves = request->anchor && request->anchor != op;
    check_result_types(editor, moves ? request->anchor : op);
    map_clear(&editor->cloner.mapping);
    seed_mapping(editor, op, landing.neighbour);
    if (request->mapping_count)
        apply_mapping_in_place(editor, op);
    bool is_rebuilt = options.has_result_types && options.result_types.count != op->result_count;
    if (is_rebuilt) {
        carry_out_plan(editor);
        op = rebuild(editor, op);
    }
    op_apply_options(editor->document, op, options);
    if (!options.clones_regions && op_is_symbol(op))
        check_contents_unused(editor, op);
    for (size_t i = 0; options.has_result_types && !is_rebuilt && i < op->result_count; i++) {
        add_heir(editor, op_result(op, i), op_result(op, i), true);
        FOR_EACH_USE (use, op_result(op, i))
            use_mark_rewritten(use);
    }
    if (moves)
        move_op(editor, op, landing);
    if (request->anchor && (moves || !editor->last_placed))
        editor->last_placed = op;
    name_replacement(editor, op);
    note_clone(editor, op);
}

static bool selects_symbols(const match_vector *selection)
{
    for (size_t i = 0; i < selection->count; i++) {
        prefetch_ahead(selection->items[i].op);
        if (op_is_symbol(selection->items[i].op))
            return true;
    }
    return false;
}

static bool needs_symbol_uses(const struct edit_request *request, bool has_symbols)
{
    bool maps_symbols = false;
    for (size_t i = 0; i < request->mapping_count; i++)
        maps_symbols |= text_starts_with(request->mappings[i].from, TEXT("@"));
    return maps_symbols || request->anchor ||
           (has_symbols &&
            (request->together || request->erases || request->rewiring != REWIRE_NOTHING));
}

static void check_aliases_exist(struct document *document, struct text type)
{
    struct lexer lexer;
    for (lexer_init(&lexer, document->context, type); lexer.kind != TOKEN_END; lexer_next(&lexer))
        if (lexer.kind == TOKEN_ALIAS && !aliases_find(&document->aliases, lexer_text(&lexer)))
            fail_at(document->context, lexer.start, "the input defines no alias '%.*s'",
                    TEXT_SHOWN(lexer_text(&lexer)));
}

/* All that must see the document as it was read. */
static void prepare(struct editor *editor, const match_vector *selection)
{
    const struct edit_request *request = editor->request;
    bool has_symbols = selects_symbols(selection);
    if (has_symbols)
        symbol_index(editor->document);
    if (needs_symbol_uses(request, has_symbols))
        symbol_uses_build(editor->document);
    for (size_t i = 0; request->options.has_result_types && i < request->options.result_types.count;
         i++)
        check_aliases_exist(editor->document, request->options.result_types.items[i]);
    for (size_t i = 0; request->uses_in && i < request->uses_in->count; i++)
        map_add(editor->context, &editor->allowed_users, request->uses_in->items[i].op);
    index_named_values(editor);
}

static void check_anchor(struct editor *editor, const match_vector *selection)
{
    const struct edit_request *request = editor->request;
    const struct op *anchor = request->anchor;
    for (size_t i = 0; anchor && i < selection->count; i++) {
        const struct op *op = selection->items[i].op;
        if (anchor->start <= op->start || anchor->start >= op->end)
            continue;
        if (request->rewiring == REWIRE_REPLACE && !request->options.clones_regions)
            fail_at(editor->context, op_place(editor->document, anchor),
                    "the op would go inside a region that is left out");
        if (request->times > 1 && request->options.clones_regions)
            fail_at(editor->context, op_place(editor->document, anchor),
                    "this lies inside the op to clone, so each clone would hold those before it");
    }
}

static void change_graph(struct editor *editor, const match_vector *selection)
{
    const struct edit_request *request = editor->request;
    match_vector outermost = {0};
    if (request->together)
        outermost = outermost_matches(editor->context, selection);
    if (request->rewiring == REWIRE_TO_EXISTING) {
        for (size_t i = 0; i < selection->count; i++)
            move_uses_to_existing(editor, selection->items[i]);
    } else if (request->rewiring == REWIRE_REPLACE) {
        for (size_t i = 0; i < selection->count; i++)
            if (!(selection->items[i].op->flags & OP_ERASED))
                replace(editor, selection->items[i].op);
        carry_out_plan(editor);
    } else if (request->rewiring == REWIRE_PER_USER) {
        clone_per_user(editor, request->together ? &outermost : selection);
    } else if (request->together) {
        clone_together(editor, &outermost);
    } else {
        clone_one_by_one(editor, selection);
    }
    if (request->erases && request->rewiring != REWIRE_REPLACE)
        erase_ops(editor, selection);
}

static void settle_text(struct editor *editor)
{
    struct document *document = editor->document;
    follow_types(editor);
    check_symbols_in_types(document);
    displace_symbol_uses(editor);
    rewrite_symbol_paths(document, 0, true);
    struct map done = {0};
    for (size_t i = 0; i < editor->to_respell.count; i++)
        if (map_add(editor->context, &done, editor->to_respell.items[i]))
            respell(document, editor->to_respell.items[i]);
    map_release(editor->context, &done);
    respell_neighbours(editor);
    if (editor->may_clash)
        resolve_name_clashes(document, document->root);
}

void edit_document(struct document *document, const match_vector *selection,
                   const struct edit_request *request, op_vector *clones)
{
    struct editor editor = {
        document->context,         document,        request, {.document = document},
        .anchor = request->anchor, .clones = clones};
    check_anchor(&editor, selection);
    prepare(&editor, selection);
    document->is_edited = true;
    change_graph(&editor, selection);
    cloner_release(&editor.cloner);
    if (request->rewiring != REWIRE_PER_USER)
        check_mappings_were_used(&editor);
    check_reach(&editor);
    settle_text(&editor);
}
