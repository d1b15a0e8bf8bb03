#include "core/ir/op_references.h"

#include "core/base/lanes.h"
#include "core/ir/edits.h"
#include "core/ir/prototypes.h"
#include "core/ir/symbol_table.h"
#include "core/syntax/quoting.h"

enum {
    MAX_MISSING = 5,
    MAX_ALIAS_PATHS = 1 << 22 /* symbol references reached through aliases, over a document */
};

static size_t first_string_from(const text_vector *strings, const char *place)
{
    size_t low = 0;
    for (size_t high = strings->count; low < high;) {
        size_t middle = (low + high) / 2;
        if ((uintptr_t)strings->items[middle].start < (uintptr_t)place)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

struct text_list texts_within(const text_vector *strings, struct text text)
{
    size_t first = first_string_from(strings, text.start);
    size_t count = first_string_from(strings, text_end(text)) - first;
    return (struct text_list){count ? strings->items + first : NULL, count};
}

struct text_list symbol_strings_in(const struct document *document, struct text text)
{
    return texts_within(&document->symbol_strings, text);
}

static bool shows_symbols(const struct document *document, struct text text)
{
    return text_has(text, '@') ||
           (document->symbol_strings.count && symbol_strings_in(document, text).count);
}

static int compare_references(const void *a, const void *b)
{
    return ORDER_OF(((const struct reference *)a)->text.start,
                    ((const struct reference *)b)->text.start);
}

/* Spares most texts the scan. A name in a string counts only in a document that has such. */
static bool may_hold_references(const struct document *document, struct text text)
{
    return text_has_any(text, "#!@") || document->symbol_strings.count ||
           (text_has_any(text, "_") && text_find(text, TEXT("dense_resource")));
}

static void scan_text(struct document *document, struct text text, reference_vector *found)
{
    struct context *context = document->context;
    if (!may_hold_references(document, text))
        return;
    size_t first = found->count;
    struct reference_scan scan = references_in(context, text);
    while (reference_next(&scan))
        if (scan.kind != REFERENCE_INNER_SYMBOL)
            VECTOR_PUSH(
                context, found,
                (struct reference){scan.kind, scan.text, NO_TEXT, reference_is_in_location(&scan)});
    struct text_list strings = symbol_strings_in(document, text);
    for (size_t i = 0; i < strings.count; i++)
        VECTOR_PUSH(context, found,
                    (struct reference){REFERENCE_SYMBOL, strings.items[i], NO_TEXT, false});
    if (strings.count)
        sort_items(found->items + first, found->count - first, sizeof *found->items,
                   compare_references);
}

static const char *own_name(const struct op *op)
{
    return op_has_symbol(op) ? op->start + op_extra(op)->symbol_offset : NULL;
}

/* Leaves out the op's own name, a target that is a string, and what patches replace. */
static void drop_false_references(struct document *document, const struct op *op,
                                  reference_vector *found)
{
    text_vector gaps = {0};
    for (const struct patch *patch = op_edits(document, op)->patches; patch; patch = patch->older)
        VECTOR_PUSH(document->context, &gaps, patch->original);
    if (op_edits(document, op)->dropped_regions)
        VECTOR_PUSH(document->context, &gaps, *op_edits(document, op)->dropped_regions);
    VECTOR_SORT(&gaps, compare_text_starts);
    bool has_target =
        op_has_trait(document, op, TRAIT_EXTERNAL_TARGET) && !(op->flags & OP_GENERIC);
    size_t count = 0;
    for (size_t i = 0, gap = 0; i < found->count; i++) {
        struct reference reference = found->items[i];
        while (gap < gaps.count && text_end(gaps.items[gap]) <= reference.text.start)
            gap++;
        if (reference.kind == REFERENCE_SYMBOL &&
            (has_target || reference.text.start == own_name(op)))
            has_target = false;
        else if (gap == gaps.count || gaps.items[gap].start > reference.text.start)
            found->items[count++] = reference;
    }
    found->count = count;
    VECTOR_RELEASE(document->context, &gaps);
}

/* `skipped` is the op's lazy body, or null. */
static void scan_op(struct document *document, const struct op *op, const struct lazy_body *skipped,
                    reference_vector *found)
{
    const struct op_edits *edits = op_edits(document, op);
    found->count = 0;
    for (size_t i = 0; edits->generic_texts && i < edits->generic_texts->count; i++)
        scan_text(document, edits->generic_texts->items[i], found);
    if (edits->prints_generic && edits->generic_texts)
        return;
    document->pieces.count = 0;
    if (skipped) {
        VECTOR_PUSH(document->context, &document->pieces,
                    text_between(op->start, skipped->text.start));
        VECTOR_PUSH(document->context, &document->pieces,
                    text_between(text_end(skipped->text), op->end));
    } else {
        op_own_text(document, op, &document->pieces);
    }
    for (size_t i = 0; i < document->pieces.count; i++)
        scan_text(document, document->pieces.items[i], found);
    if (found->count)
        drop_false_references(document, op, found);
    for (const struct patch *patch = edits->patches; patch; patch = patch->older)
        if (patch->replacement.length && patch->original.start != own_name(op))
            scan_text(document, patch->replacement, found);
}

void op_references(struct document *document, const struct op *op, reference_vector *found)
{
    scan_op(document, op, NULL, found);
}

/* The distinct places of the symbol paths that an alias leads to; null for none. */
static const struct text_list *paths_of(struct document *document, const struct alias *user,
                                        struct reference reference)
{
    struct symbol_index *index = document->symbols;
    const struct alias *alias =
        reference.kind == REFERENCE_ALIAS && map_count(&index->paths_by_alias)
            ? aliases_find_from(&document->aliases, user, reference.text)
            : NULL;
    const struct text_list *paths = alias ? map_get(&index->paths_by_alias, alias) : NULL;
    size_t limit = MAX_ALIAS_PATHS + (size_t)(document->root->end - document->root->start);
    if (paths && (index->alias_path_count += paths->count) > limit)
        fail_at(document->context, reference.text.start,
                "aliases expand to too many symbol references: the limit is %zu for this input",
                limit);
    return paths;
}

static void index_alias(struct document *document, const struct alias *alias,
                        reference_vector *references, struct map *seen)
{
    struct context *context = document->context;
    text_vector paths = {0};
    references->count = 0;
    map_clear(seen);
    scan_text(document, alias->value, references);
    for (size_t i = 0; i < references->count; i++) {
        if (references->items[i].kind == REFERENCE_SYMBOL)
            VECTOR_PUSH(context, &paths, references->items[i].text);
        const struct text_list *inner = paths_of(document, alias, references->items[i]);
        for (size_t j = 0; inner && j < inner->count; j++)
            if (map_add(context, seen, inner->items[j].start))
                VECTOR_PUSH(context, &paths, inner->items[j]);
    }
    if (paths.count)
        map_put(context, &document->symbols->paths_by_alias, alias,
                arena_copy(context, &(struct text_list){VECTOR_KEEP(context, &paths), paths.count},
                           1, sizeof(struct text_list)));
    VECTOR_RELEASE(context, &paths);
}

NO_INLINE static void index_aliases(struct document *document)
{
    struct symbol_index *index = symbol_index(document);
    index->has_alias_paths = true;
    reference_vector references = {0};
    struct map seen = {0};
    for (const struct alias *alias = document->aliases.first; alias; alias = alias->next)
        if (map_count(&index->paths_by_alias) || shows_symbols(document, alias->value))
            index_alias(document, alias, &references, &seen);
    VECTOR_RELEASE(document->context, &references);
    map_release(document->context, &seen);
}

static inline bool aliases_have_paths(struct document *document)
{
    if (!document->symbols || !document->symbols->has_alias_paths)
        index_aliases(document);
    return map_count(&document->symbols->paths_by_alias) != 0;
}

static void keep_symbol_paths(struct document *document, reference_vector *found)
{
    size_t direct_count = found->count;
    for (size_t i = 0; i < direct_count; i++) {
        struct reference reference = found->items[i];
        const struct text_list *paths = paths_of(document, NULL, reference);
        if (reference.kind == REFERENCE_SYMBOL)
            VECTOR_PUSH(document->context, found, reference);
        for (size_t j = 0; paths && j < paths->count; j++)
            VECTOR_PUSH(document->context, found,
                        (struct reference){REFERENCE_SYMBOL, paths->items[j], reference.text,
                                           reference.is_in_location});
    }
    found->count -= direct_count;
    if (direct_count)
        memmove(found->items, found->items + direct_count, found->count * sizeof *found->items);
}

bool body_may_name_symbols(struct document *document, const struct lazy_body *body)
{
    return shows_symbols(document, body->text) ||
           (aliases_have_paths(document) &&
            (text_has(body->text, '#') || text_has(body->text, '!')));
}

bool op_tree_may_name_symbols(struct document *document, const struct op *op, struct text *plain)
{
    if (op->flags & OP_DIRTY || aliases_have_paths(document) ||
        (document->symbol_strings.count && symbol_strings_in(document, op_text(op)).count))
        return true;
    prefetch_ahead(op->start);
    if (!text_holds_place(*plain, op->start))
        *plain = (struct text){op->start, 0};
    for (const char *at = text_end(*plain); at < op->end; at++) {
        at = memchr(at, '@', (size_t)(op->end - at));
        *plain = text_between(plain->start, at ? at : op->end);
        if (at != own_name(op) || !at)
            return at != NULL;
        *plain = (struct text){at + 1, 0};
    }
    return false;
}

/* Spares most ops the scan. */
static bool may_name_symbols(struct document *document, const struct op *op)
{
    if (aliases_have_paths(document) || op->flags & OP_HAS_EDITS || op_lazy_body(op))
        return true;
    if (!op_has_regions(op) && !op_has_symbol(op))
        return shows_symbols(document, op_text(op));
    document->pieces.count = 0;
    op_own_text(document, op, &document->pieces);
    const char *own = own_name(op);
    for (size_t i = 0; i < document->pieces.count; i++) {
        struct text piece = document->pieces.items[i];
        if (own && text_holds_place(piece, own)
                ? shows_symbols(document, text_between(piece.start, own)) ||
                      shows_symbols(document, text_between(own + 1, text_end(piece)))
                : shows_symbols(document, piece))
            return true;
    }
    return false;
}

/* Most references stand straight after the name of an op that has no other, as in a call. */
static struct text only_symbol(struct document *document, const struct op *op)
{
    if (op->flags & (OP_HAS_EXTRA | OP_HAS_EDITS | OP_GENERIC) || document->symbol_strings.count ||
        op_has_trait(document, op, TRAIT_EXTERNAL_TARGET) || aliases_have_paths(document))
        return NO_TEXT;
    struct text symbol = op_leading_symbol(document, op);
    bool is_only = symbol.start == text_end(op_written_name(document, op)) + 1 &&
                   !text_has(text_between(text_end(symbol), op->end), '@');
    return is_only ? symbol : NO_TEXT;
}

void op_symbol_paths(struct document *document, const struct op *op, reference_vector *found)
{
    struct text symbol = only_symbol(document, op);
    found->count = 0;
    if (symbol.start) {
        VECTOR_PUSH(document->context, found,
                    (struct reference){REFERENCE_SYMBOL, symbol, NO_TEXT, false});
        return;
    }
    if (!may_name_symbols(document, op))
        return;
    const struct lazy_body *body = op_lazy_body(op);
    if (body && body_may_name_symbols(document, body))
        op_regions(op);
    scan_op(document, op, op_lazy_body(op), found);
    keep_symbol_paths(document, found);
}

void text_symbol_paths(struct document *document, struct text text, reference_vector *found)
{
    found->count = 0;
    if (aliases_have_paths(document) || shows_symbols(document, text))
        scan_text(document, text, found);
    keep_symbol_paths(document, found);
}

void warn_of_missing(struct document *document, struct text reference, const char *what)
{
    if (document->missing_count < MAX_MISSING && document_warns_of(document, reference))
        warn_at(document->context, reference.start, "the input has no %s '%.*s'%s", what,
                TEXT_SHOWN(reference),
                ++document->missing_count == MAX_MISSING ? "; more may be missing" : "");
}

const struct resource *resource_find(struct document *document, struct text key)
{
    struct context *context = document->context;
    struct interner *keys = &document->resource_keys;
    if (!keys->entries.count) {
        for (size_t i = 0; i < document->resources.count; i++) {
            struct resource *resource = &document->resources.items[i];
            if (text_is(resource->section, "dialect_resources"))
                intern_entry(context, keys, unquote(context, resource->key))->data = resource;
        }
        intern(context, keys, TEXT(""));
    }
    return interner_data(context, keys, unquote(context, key));
}

static void add_resource(struct document *document, struct dependencies *dependencies,
                         struct reference reference)
{
    bool is_builtin = reference.kind == REFERENCE_RESOURCE;
    if (!is_builtin && !document->resources.count)
        return;
    const struct resource *resource = resource_find(document, reference.text);
    if (!resource && is_builtin && !text_is(reference.text, "__elided__"))
        VECTOR_PUSH(document->context, &dependencies->missing_resources, reference.text);
    if (resource && (is_builtin || !text_is(resource->group, "builtin")) &&
        map_add(document->context, &dependencies->members, resource))
        VECTOR_PUSH(document->context, &dependencies->resources, resource);
}

static void add_reference(struct document *document, struct dependencies *dependencies,
                          struct reference reference, const struct alias *user)
{
    if (reference.is_in_location && dependencies->omits_locations && !user)
        return;
    if (reference.kind == REFERENCE_ALIAS) {
        struct alias *alias = aliases_find_from(&document->aliases, user, reference.text);
        if (alias && map_add(document->context, &dependencies->members, alias))
            VECTOR_PUSH(document->context, &dependencies->aliases, alias);
    } else if (reference.kind != REFERENCE_SYMBOL && reference.kind != REFERENCE_INNER_SYMBOL) {
        add_resource(document, dependencies, reference);
    }
}

static void add_text(struct document *document, struct dependencies *dependencies, struct text text,
                     const struct alias *user)
{
    struct reference_scan scan = references_in(document->context, text);
    scan.omits_locations = dependencies->omits_locations && !user;
    scan.omits_body_words = !document->resources.count;
    while (reference_next(&scan))
        add_reference(
            document, dependencies,
            (struct reference){scan.kind, scan.text, NO_TEXT, reference_is_in_location(&scan)},
            user);
}

static void follow_aliases(struct document *document, struct dependencies *dependencies,
                           size_t next)
{
    for (; next < dependencies->aliases.count; next++)
        add_text(document, dependencies, dependencies->aliases.items[next]->value,
                 dependencies->aliases.items[next]);
}

/* An untouched op is its text, with all inside it. */
void dependencies_add(struct document *document, struct dependencies *dependencies,
                      const struct op *root)
{
    size_t first = dependencies->aliases.count;
    reference_vector references = {0};
    for (const struct op *op = root; op;) {
        if (op->parent && !(op->flags & OP_DIRTY)) {
            if (may_hold_references(document, op_text(op)))
                add_text(document, dependencies, op_text(op), NULL);
            prefetch_ahead(op);
            prefetch(op->start, 16);
            op = walk_past(op, root);
            continue;
        }
        references.count = 0;
        if (op->parent)
            op_references(document, op, &references);
        for (size_t i = 0; i < references.count; i++)
            add_reference(document, dependencies, references.items[i], NULL);
        op = walk_next(op, root);
    }
    VECTOR_RELEASE(document->context, &references);
    follow_aliases(document, dependencies, first);
}

void dependencies_add_text(struct document *document, struct dependencies *dependencies,
                           struct text text)
{
    size_t first = dependencies->aliases.count;
    add_text(document, dependencies, text, NULL);
    follow_aliases(document, dependencies, first);
}

void dependencies_add_alias(struct document *document, struct dependencies *dependencies,
                            struct alias *alias)
{
    if (!map_add(document->context, &dependencies->members, alias))
        return;
    VECTOR_PUSH(document->context, &dependencies->aliases, alias);
    follow_aliases(document, dependencies, dependencies->aliases.count - 1);
}

void dependencies_release(struct context *context, struct dependencies *dependencies)
{
    VECTOR_RELEASE(context, &dependencies->aliases);
    VECTOR_RELEASE(context, &dependencies->resources);
    VECTOR_RELEASE(context, &dependencies->missing_resources);
    map_release(context, &dependencies->members);
}
