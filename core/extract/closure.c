#include "core/extract/closure.h"

#include "core/base/lanes.h"
#include "core/dialect/conventions.h"
#include "core/dialect/initializers.h"
#include "core/dialect/symbol_strings.h"
#include "core/ir/symbol_table.h"
#include "core/ir/value.h"
#include "core/syntax/quoting.h"

struct kept *closure_keep(struct closure *closure, struct op *op, enum keeping keeping)
{
    struct context *context = closure->document->context;
    struct kept *result = NULL;
    for (struct op *child = NULL; op; child = op, op = op_parent(op), keeping = KEEP_SHELL) {
        struct kept *kept = map_get(&closure->kept, op);
        bool is_new = !kept;
        if (is_new)
            map_put(context, &closure->kept, op, kept = ARENA_NEW(context, struct kept));
        if (child)
            VECTOR_PUSH(context, &kept->members, child);
        else
            result = kept;
        if (keeping > kept->keeping) {
            kept->keeping = keeping;
            VECTOR_PUSH(context, &closure->unscanned, op);
        }
        if (!is_new)
            break;
    }
    return result;
}

/* A table's dialect may tie its symbols to other members by their names alone. */
static void keep_plain_members(struct closure *closure, struct op *table)
{
    struct kept *kept = closure_keep(closure, table, KEEP_SHELL);
    if (kept->has_plain_members)
        return;
    kept->has_plain_members = true;
    FOR_EACH_REGION (region, table)
        FOR_EACH_BLOCK (block, region)
            FOR_EACH_OP (op, block)
                if (!op_is_symbol(op))
                    closure_keep(closure, op, KEEP_WHOLE);
}

static void keep_symbol(struct closure *closure, struct op *symbol)
{
    bool declares = closure->declares_callees && op_can_be_declared(closure->document, symbol);
    closure_keep(closure, symbol, declares ? KEEP_DECLARATION : KEEP_WHOLE);
}

/* Only a known table is sure to lack what it does not show. */
static void keep_path(struct closure *closure, struct text path, const struct op *user)
{
    struct document *document = closure->document;
    struct context *context = document->context;
    struct text rest = path;
    struct op *symbol = symbol_take_first(document, user, &rest);
    while (symbol && rest.length) {
        struct op *inner =
            symbol_in(document, symbol, unquote(context, take_path_symbol(context, &rest)));
        if (inner ? !op_is_symbol(inner) : !op_is_symbol_table(document, symbol)) {
            closure_keep(closure, symbol, KEEP_WHOLE);
            return;
        }
        if (inner)
            keep_plain_members(closure, symbol);
        symbol = inner;
    }
    if (symbol)
        keep_symbol(closure, symbol);
    else if (closure->why_missing)
        fail_at(context, path.start, "'%.*s' %s", TEXT_SHOWN(path), closure->why_missing);
    else
        warn_of_missing(document, path, "symbol");
}

/* A declaration has no blocks, and so nothing that their labels name. */
static void keep_references(struct closure *closure, const struct op *user, bool is_declared)
{
    const struct region *body = is_declared ? op_regions(user) : NULL;
    for (size_t i = 0; i < closure->references.count; i++) {
        struct reference reference = closure->references.items[i];
        const char *place = reference.alias.start ? reference.alias.start : reference.text.start;
        if (!body || place < body->start || place >= body->end)
            keep_path(closure, reference.text, user);
    }
}

void closure_keep_symbols_in(struct closure *closure, struct text text, const struct op *user)
{
    text_symbol_paths(closure->document, text, &closure->references);
    keep_references(closure, user, false);
}

static void keep_named_symbols(struct closure *closure, const struct op *op, bool is_declared)
{
    op_symbol_paths(closure->document, op, &closure->references);
    keep_references(closure, op, is_declared);
    op_vector symbols = {0};
    op_string_symbols(closure->document, op, &closure->followed_aliases, &symbols);
    for (size_t i = 0; i < symbols.count; i++)
        keep_symbol(closure, symbols.items[i]);
    VECTOR_RELEASE(closure->document->context, &symbols);
}

void closure_keep_own_symbols(struct closure *closure, const struct op *op)
{
    keep_named_symbols(closure, op, false);
}

void closure_keep_symbols_of(struct closure *closure, struct op *root)
{
    /* A symbol may be named in a string, or behind an alias. */
    if (root->flags & OP_DIRTY || text_has_any(op_text(root), "@\"#") ||
        (closure->document->aliases.first &&
         op_tree_may_name_symbols(closure->document, root, &(struct text){0})))
        FOR_EACH_NESTED_OP (op, root)
            closure_keep_own_symbols(closure, op);
}

static void keep_own_needs(struct closure *closure, const struct op *op, const struct op *root,
                           bool is_declared)
{
    keep_named_symbols(closure, op, is_declared);
    for (const struct use *use = op_uses(op); use < op_uses(op) + op->use_count; use++)
        if (use->value && value_defining_op(use->value) && !value_is_inside(use->value, root))
            closure_keep(closure, value_defining_op(use->value), KEEP_WHOLE);
}

/* A shell that is no symbol table may need its terminators. */
static void keep_terminators(struct closure *closure, const struct op *shell)
{
    FOR_EACH_REGION (region, shell)
        FOR_EACH_BLOCK (block, region)
            if (block->last && op_is_terminator(closure->document, block->last))
                closure_keep(closure, block->last, KEEP_WHOLE);
}

void closure_complete(struct closure *closure)
{
    while (closure->unscanned.count) {
        struct op *root = VECTOR_POP(&closure->unscanned);
        enum keeping keeping = ((struct kept *)map_get(&closure->kept, root))->keeping;
        if (keeping == KEEP_WHOLE) {
            FOR_EACH_NESTED_OP (op, root)
                keep_own_needs(closure, op, root, false);
        } else if (root->parent) {
            keep_own_needs(closure, root, root, keeping == KEEP_DECLARATION);
        }
        const op_vector *initializers = keeping == KEEP_WHOLE && op_is_symbol(root)
                                            ? symbol_initializers(closure->document, root)
                                            : NULL;
        for (size_t i = 0; initializers && i < initializers->count; i++)
            closure_keep(closure, initializers->items[i], KEEP_WHOLE);
        if (keeping == KEEP_SHELL && !op_is_symbol_table(closure->document, root))
            keep_terminators(closure, root);
    }
}

void closure_release(struct closure *closure)
{
    struct context *context = closure->document->context;
    map_release(context, &closure->kept);
    map_release(context, &closure->followed_aliases);
    VECTOR_RELEASE(context, &closure->unscanned);
    VECTOR_RELEASE(context, &closure->references);
}
