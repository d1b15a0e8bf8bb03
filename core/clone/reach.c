/* Finds all that extracted ops reach: symbols, outer values, aliases and resources. */
#include "core/clone/extraction.h"
#include "core/dialect/builders.h"
#include "core/ir/symbol_table.h"
#include "core/syntax/quoting.h"
#include "core/syntax/references.h"

enum {
    MAX_WARNINGS = 5 /* of missing symbols and blobs, for a document */
};

struct scoped_text {
    struct text text;
    const struct alias *alias; /* whose value it is, or null */
};

struct kept *keep_op(struct extraction *extraction, struct op *op, enum keeping keeping)
{
    struct context *context = extraction->context;
    struct kept *result = NULL;
    for (struct op *child = NULL; op; child = op, op = op_parent(op), keeping = KEEP_SHELL) {
        struct kept *kept = map_get(&extraction->kept, op);
        bool is_new = !kept;
        if (is_new)
            map_put(context, &extraction->kept, op, kept = ARENA_NEW(context, struct kept));
        if (child)
            VECTOR_PUSH(context, &kept->members, (struct member){child, NULL});
        else
            result = kept;
        if (keeping > kept->keeping) {
            kept->keeping = keeping;
            VECTOR_PUSH(context, &extraction->unscanned, op);
        }
        if (!is_new)
            break;
    }
    return result;
}

static void warn_of_missing(struct extraction *extraction, struct text reference, const char *what)
{
    struct interner *warned = &extraction->document->warned;
    size_t count = warned->entries.count;
    if (intern(extraction->context, warned, reference) == count && count < MAX_WARNINGS)
        warn_at(extraction->context, reference.start, "the input has no %s '%.*s'%s", what,
                TEXT_SHOWN(reference), count + 1 == MAX_WARNINGS ? "; more may be missing" : "");
}

static enum keeping callee_keeping(struct extraction *extraction, const struct op *symbol)
{
    struct document *document = extraction->document;
    if (!extraction->request->declares_callees || !op_regions(symbol))
        return KEEP_WHOLE;
    if (op_has_trait(document, symbol, TRAIT_DECLARABLE))
        return KEEP_DECLARATION;
    bool has_signature =
        *text_end(op_symbol_token(document, symbol)) == '(' ||
        record_attribute(extraction->context, op_record(document, symbol), TEXT("function_type"));
    if (!has_signature || op_name(document, symbol)->definition)
        return KEEP_WHOLE;
    op_complete_record(document, symbol, "make a declaration");
    return KEEP_DECLARATION;
}

static void keep_symbol(struct extraction *extraction, struct text path, const struct op *user)
{
    struct op *symbol = symbol_lookup_path(extraction->document, user, path);
    if (symbol)
        keep_op(extraction, symbol, callee_keeping(extraction, symbol));
    else
        warn_of_missing(extraction, path, "symbol");
}

/* What an alias's symbols mean depends on the scope of its user. */
static void keep_alias(struct extraction *extraction, struct alias *alias, struct op *user)
{
    struct context *context = extraction->context;
    if (map_add(context, &extraction->seen, alias))
        VECTOR_PUSH(context, &extraction->aliases, alias);
    uintptr_t scope = (uintptr_t)symbol_scope(extraction->document, op_parent(user));
    void **seen = map_place(context, &extraction->seen, alias, scope | 1);
    if (!*seen)
        VECTOR_PUSH(context, &extraction->texts, (struct scoped_text){alias->value, alias});
    *seen = alias;
}

/* The last blob of a key counts. */
static const struct resource *find_resource(struct document *document, struct text key)
{
    struct interner *keys = &document->resource_keys;
    if (!keys->entries.count) {
        for (size_t i = 0; i < document->resources.count; i++) {
            struct resource *resource = &document->resources.items[i];
            if (text_is(resource->section, "dialect_resources"))
                intern_entry(document->context, keys, unquote(document->context, resource->key))
                    ->data = resource;
        }
        intern(document->context, keys, TEXT(""));
    }
    return interner_data(document->context, keys, unquote(document->context, key));
}

static void keep_resource(struct extraction *extraction, struct text key, bool is_builtin)
{
    const struct resource *resource = find_resource(extraction->document, key);
    if (!resource && is_builtin && !text_is(key, "__elided__"))
        warn_of_missing(extraction, key, "resource blob");
    if (resource && (is_builtin || !text_is(resource->group, "builtin")) &&
        map_add(extraction->context, &extraction->seen, resource))
        VECTOR_PUSH(extraction->context, &extraction->resources, resource);
}

void keep_what_text_needs(struct extraction *extraction, struct text text, struct op *user)
{
    struct document *document = extraction->document;
    const char *own_name = op_is_symbol(user) ? user->start + op_extra(user)->symbol_offset : NULL;
    for (struct scoped_text next = {text, NULL};; next = VECTOR_POP(&extraction->texts)) {
        struct reference_scan scan = references_in(extraction->context, next.text);
        while (reference_next(&scan)) {
            if (scan.kind == REFERENCE_ALIAS) {
                struct alias *alias = aliases_find_from(&document->aliases, next.alias, scan.text);
                if (alias)
                    keep_alias(extraction, alias, user);
            } else if (scan.kind != REFERENCE_SYMBOL) {
                if (scan.kind == REFERENCE_RESOURCE || document->resources.count)
                    keep_resource(extraction, scan.text, scan.kind == REFERENCE_RESOURCE);
            } else if (scan.text.start != own_name) {
                keep_symbol(extraction, scan.text, user);
            }
        }
        if (!extraction->texts.count)
            return;
    }
}

static void keep_own_needs(struct extraction *extraction, struct op *op, const struct op *root,
                           bool with_values, bool with_labels)
{
    extraction->pieces.count = 0;
    op_own_text(extraction->document, op, &extraction->pieces);
    for (size_t i = 0; i < extraction->pieces.count; i++)
        if (with_labels || extraction->pieces.items[i].start[0] != '^')
            keep_what_text_needs(extraction, extraction->pieces.items[i], op);
    for (size_t i = 0; with_values && i < op->use_count; i++) {
        struct op *source = op_uses(op)[i].value ? value_defining_op(op_uses(op)[i].value) : NULL;
        if (source && (source->start < root->start || source->start >= root->end))
            keep_op(extraction, source, KEEP_WHOLE);
    }
}

void keep_what_op_needs(struct extraction *extraction, struct op *root, bool with_values)
{
    FOR_EACH_NESTED_OP (op, root)
        keep_own_needs(extraction, op, root, with_values, true);
}

/* A shell that is no symbol table may need its terminators. */
static void keep_terminators(struct extraction *extraction, const struct op *shell)
{
    FOR_EACH_REGION (region, shell)
        FOR_EACH_BLOCK (block, region)
            if (block->last && op_is_terminator(extraction->document, block->last))
                keep_op(extraction, block->last, KEEP_WHOLE);
}

void keep_all_reached(struct extraction *extraction)
{
    while (extraction->unscanned.count) {
        struct op *op = VECTOR_POP(&extraction->unscanned);
        enum keeping keeping = ((struct kept *)map_get(&extraction->kept, op))->keeping;
        if (keeping == KEEP_WHOLE)
            keep_what_op_needs(extraction, op, true);
        else if (op->parent)
            keep_own_needs(extraction, op, op, true, keeping == KEEP_SHELL);
        if (keeping == KEEP_SHELL && !op_has_trait(extraction->document, op, TRAIT_SYMBOL_TABLE))
            keep_terminators(extraction, op);
    }
}
