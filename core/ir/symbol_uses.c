#include "core/ir/symbol_uses.h"

#include "core/ir/operation.h"
#include "core/syntax/quoting.h"
#include "core/syntax/references.h"

enum {
    MAX_ALIAS_PATHS = 1 << 22 /* symbol references reached through aliases, over a document */
};

/* The distinct places of symbol paths that an alias leads to. */
struct alias_paths {
    const struct text *items;
    size_t count;
};

static void count_alias_paths(struct document *document, size_t count, const char *place)
{
    size_t limit = MAX_ALIAS_PATHS + (size_t)(document->root->end - document->root->start);
    if ((document->symbols->alias_path_count += count) > limit)
        fail_at(document->context, place,
                "aliases expand to too many symbol references: the limit is %zu for this input",
                limit);
}

static const struct alias_paths *paths_of(const struct document *document, const struct alias *user,
                                          struct text name)
{
    const struct map *known = &document->symbols->paths_by_alias;
    const struct alias *alias =
        map_count(known) ? aliases_find_from(&document->aliases, user, name) : NULL;
    return alias ? map_get(known, alias) : NULL;
}

static void find_alias_paths(struct document *document, const struct alias *alias,
                             text_vector *paths, struct map *seen)
{
    struct context *context = document->context;
    struct reference_scan scan = references_in(context, alias->value);
    while (reference_next(&scan)) {
        if (scan.kind == REFERENCE_SYMBOL)
            VECTOR_PUSH(context, paths, scan.text);
        const struct alias_paths *inner =
            scan.kind == REFERENCE_ALIAS ? paths_of(document, alias, scan.text) : NULL;
        if (!inner)
            continue;
        count_alias_paths(document, inner->count, scan.text.start);
        for (size_t i = 0; i < inner->count; i++)
            if (map_add(context, seen, inner->items[i].start))
                VECTOR_PUSH(context, paths, inner->items[i]);
    }
}

static void index_aliases(struct document *document)
{
    struct context *context = document->context;
    struct map *known = &document->symbols->paths_by_alias;
    text_vector paths = {0};
    struct map seen = {0};
    for (const struct alias *alias = document->aliases.first; alias; alias = alias->next) {
        if (!map_count(known) && !text_has(alias->value, '@'))
            continue;
        paths.count = 0;
        map_clear(&seen);
        find_alias_paths(document, alias, &paths, &seen);
        if (!paths.count)
            continue;
        struct alias_paths *kept = ARENA_NEW(context, struct alias_paths);
        *kept = (struct alias_paths){VECTOR_KEEP(context, &paths), paths.count};
        map_put(context, known, alias, kept);
    }
    VECTOR_RELEASE(context, &paths);
    map_release(context, &seen);
}

static void link_to_symbol(struct document *document, struct symbol_use *use, struct op *symbol)
{
    void **first = map_place(document->context, &document->symbols->uses_by_symbol, symbol, 0);
    use->symbol = symbol;
    use->next_of_symbol = *first;
    *first = use;
}

struct symbol_use *symbol_use_add(struct document *document, const struct symbol_use *model,
                                  struct op *user, struct op *symbol)
{
    struct context *context = document->context;
    struct symbol_use *use = arena_copy(context, model, 1, sizeof *use);
    void **first = map_place(context, &document->symbols->uses_by_user, user, 0);
    use->user = user;
    use->inner = NULL;
    if (use->outer)
        use->outer->inner = use;
    use->next_of_user = *first;
    *first = use;
    link_to_symbol(document, use, symbol);
    VECTOR_PUSH(context, &document->symbols->uses, use);
    return use;
}

static void add_path(struct document *document, struct op *user, const struct op *scope,
                     struct symbol_use model)
{
    struct op *symbol = NULL;
    for (struct text rest = model.path; rest.length;) {
        model.token = take_path_symbol(document->context, &rest);
        struct text name = unquote(document->context, model.token);
        symbol = symbol ? symbol_in(document, symbol, name) : symbol_lookup(document, scope, name);
        if (!symbol)
            return;
        model.outer = symbol_use_add(document, &model, user, symbol);
    }
}

static void index_text(struct document *document, struct op *op, struct text text,
                       struct map *used_paths)
{
    const char *own_name = op_is_symbol(op) ? op->start + op_extra(op)->symbol_offset : NULL;
    struct reference_scan scan = references_in(document->context, text);
    while (reference_next(&scan)) {
        if (scan.kind == REFERENCE_SYMBOL && scan.text.start != own_name)
            add_path(document, op, op, (struct symbol_use){.path = scan.text});
        const struct alias_paths *paths =
            scan.kind == REFERENCE_ALIAS ? paths_of(document, NULL, scan.text) : NULL;
        if (!paths)
            continue;
        count_alias_paths(document, paths->count, scan.text.start);
        for (size_t i = 0; i < paths->count; i++) {
            map_add(document->context, used_paths, paths->items[i].start);
            add_path(document, op, op,
                     (struct symbol_use){.path = paths->items[i], .alias = scan.text});
        }
    }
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

void symbol_uses_build(struct document *document)
{
    struct symbol_index *index = symbol_index(document);
    if (index->has_uses)
        return;
    index->has_uses = true;
    index_aliases(document);
    text_vector pieces = {0};
    struct map used_paths = {0};
    bool scans_all = map_count(&index->paths_by_alias) != 0;
    for (struct op *op = document->root; (op = walk_next(op, document->root));) {
        if (!scans_all && !op_regions(op) && !text_has(text_between(op->start, op->end), '@'))
            continue;
        pieces.count = 0;
        op_own_text(document, op, &pieces);
        for (size_t i = 0; i < pieces.count; i++)
            if (scans_all || text_has(pieces.items[i], '@'))
                index_text(document, op, pieces.items[i], &used_paths);
    }
    index_unused_aliases(document, &used_paths);
    VECTOR_RELEASE(document->context, &pieces);
    map_release(document->context, &used_paths);
}

struct symbol_use *symbol_first_use(struct document *document, const struct op *symbol)
{
    symbol_uses_build(document);
    return map_get(&document->symbols->uses_by_symbol, symbol);
}

struct symbol_use *symbol_first_use_in(struct document *document, const struct op *user)
{
    symbol_uses_build(document);
    return map_get(&document->symbols->uses_by_user, user);
}

void symbol_route_uses(struct document *document, const struct op *symbol,
                       symbol_use_router *router, void *state)
{
    struct symbol_use *use = symbol_first_use(document, symbol);
    map_put(document->context, &document->symbols->uses_by_symbol, symbol, NULL);
    for (struct symbol_use *next; use; use = next) {
        next = use->next_of_symbol;
        if (!use->symbol)
            continue;
        struct op *target = router(use, state);
        use->is_moved |= target && target != symbol;
        link_to_symbol(document, use, target ? target : use->symbol);
    }
}
