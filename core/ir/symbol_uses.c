#include "core/ir/symbol_uses.h"

#include "core/ir/op_references.h"
#include "core/ir/operation.h"
#include "core/ir/references.h"
#include "core/syntax/quoting.h"

static void link_to_symbol(struct symbol_use *use, struct op *symbol)
{
    struct symbol_use **first = &op_extra(symbol)->first_symbol_use;
    use->symbol = symbol;
    use->previous_of_symbol = NULL;
    use->next_of_symbol = *first;
    if (use->next_of_symbol)
        use->next_of_symbol->previous_of_symbol = use;
    *first = use;
}

struct symbol_use *symbol_use_add(struct document *document, const struct symbol_use *model,
                                  struct op *user, struct op *symbol)
{
    struct context *context = document->context;
    struct symbol_use *use = arena_copy(context, model, 1, sizeof *use);
    user->flags |= OP_MAY_USE_SYMBOLS;
    use->user = user;
    use->inner = NULL;
    if (use->outer)
        use->outer->inner = use;
    link_to_symbol(use, symbol);
    VECTOR_PUSH(context, &document->symbols->uses, use);
    return use;
}

static void add_path(struct document *document, struct op *user, const struct op *scope,
                     struct symbol_use model)
{
    struct op *symbol = NULL;
    for (struct text rest = model.path; rest.length;) {
        struct text whole = rest;
        model.token = take_path_symbol(document->context, &rest);
        symbol = symbol ? symbol_in(document, symbol, unquote(document->context, model.token))
                        : symbol_take_first(document, scope, &whole);
        if (!symbol)
            return;
        model.outer = symbol_use_add(document, &model, user, symbol);
    }
}

static void add_paths(struct document *document, struct op *op, reference_vector *paths,
                      struct map *used_paths)
{
    op_symbol_paths(document, op, paths);
    for (size_t i = 0; i < paths->count; i++) {
        struct reference path = paths->items[i];
        if (path.alias.start)
            map_add(document->context, used_paths, path.text.start);
        add_path(document, op, op, (struct symbol_use){.path = path.text, .alias = path.alias});
    }
}

void symbol_uses_add(struct document *document, struct op *op)
{
    reference_vector paths = {0};
    struct map used_paths = {0};
    add_paths(document, op, &paths, &used_paths);
    VECTOR_RELEASE(document->context, &paths);
    map_release(document->context, &used_paths);
}

void symbol_uses_replace(struct document *document, struct op *op, struct text old_text,
                         struct text text)
{
    for (struct symbol_use *use = symbol_first_use_in(document, op); use; use = use->next_of_user)
        if (text_holds_place(old_text, symbol_use_place(use)))
            use->symbol = NULL;
    reference_vector paths = {0};
    if (text.start)
        text_symbol_paths(document, text, &paths);
    for (size_t i = 0; i < paths.count; i++)
        add_path(document, op, op,
                 (struct symbol_use){.path = paths.items[i].text, .alias = paths.items[i].alias});
    VECTOR_RELEASE(document->context, &paths);
}

/* A renamed symbol should be renamed there too. Such a path is read from the top-level table. */
static void index_unused_aliases(struct document *document, const struct map *used_paths)
{
    const struct op *scope = op_regions(document->root)->first->first;
    for (const struct alias *alias = document->aliases.first; alias && scope; alias = alias->next) {
        if (!map_get(&document->symbols->paths_by_alias, alias))
            continue;
        struct reference_scan scan = references_in(document->context, alias->value);
        while (reference_next(&scan))
            if (scan.kind == REFERENCE_SYMBOL && !map_get(used_paths, scan.text.start))
                add_path(document, document->root, scope, (struct symbol_use){.path = scan.text});
    }
}

static void add_all_paths(struct document *document, const struct op *root, struct map *used_paths)
{
    reference_vector paths = {0};
    struct text plain = NO_TEXT;
    for (struct op *op = walk_built(root, root); op;) {
        if (!op_tree_may_name_symbols(document, op, &plain)) {
            op = walk_past(op, root);
            continue;
        }
        add_paths(document, op, &paths, used_paths);
        op = walk_built(op, root);
    }
    VECTOR_RELEASE(document->context, &paths);
}

void symbol_uses_build(struct document *document)
{
    struct symbol_index *index = symbol_index(document);
    if (index->has_uses)
        return;
    index->has_uses = true;
    struct map used_paths = {0};
    add_all_paths(document, document->root, &used_paths);
    index_unused_aliases(document, &used_paths);
    if (index->new_root) {
        index->first_new_use = index->uses.count;
        add_all_paths(document, index->new_root, &used_paths);
    }
    map_release(document->context, &used_paths);
}

struct symbol_use *symbol_first_use(struct document *document, const struct op *symbol)
{
    symbol_uses_build(document);
    return op_extra(symbol) ? op_extra(symbol)->first_symbol_use : NULL;
}

struct symbol_use *symbol_first_use_in(struct document *document, const struct op *user)
{
    symbol_uses_build(document);
    struct symbol_index *index = document->symbols;
    if (!(user->flags & OP_MAY_USE_SYMBOLS))
        return NULL;
    while (index->listed_count < index->uses.count) {
        struct symbol_use *use = index->uses.items[index->listed_count++];
        void **first = map_place(document->context, &index->uses_by_user, use->user, 0);
        use->next_of_user = *first;
        *first = use;
    }
    return map_get(&index->uses_by_user, user);
}

void symbol_use_move(struct symbol_use *use, struct op *symbol)
{
    if (use->previous_of_symbol)
        use->previous_of_symbol->next_of_symbol = use->next_of_symbol;
    else
        op_extra(use->symbol)->first_symbol_use = use->next_of_symbol;
    if (use->next_of_symbol)
        use->next_of_symbol->previous_of_symbol = use->previous_of_symbol;
    use->is_moved |= symbol != use->symbol;
    link_to_symbol(use, symbol);
}
