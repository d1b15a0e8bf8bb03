#include "core/ir/symbol_table.h"

#include "core/ir/operation.h"
#include "core/ir/references.h"
#include "core/syntax/quoting.h"

struct first_symbol {
    const struct op *table;
    void *symbol;
};

struct symbol_index *symbol_index(struct document *document)
{
    if (document->symbols)
        return document->symbols;
    struct symbol_index *index = ARENA_NEW(document->context, struct symbol_index);
    document->symbols = index;
    VECTOR_RESERVE(document->context, &index->first_symbols, document->symbol_names.entries.count);
    for (size_t i = 0; i < document->parsed_symbols.count; i++) {
        struct op *op = LISTED_OP(&document->parsed_symbols, i);
        if (op_has_symbol(op))
            symbol_enter(document, op);
    }
    return index;
}

uint32_t symbol_name_intern(struct document *document, struct text name)
{
    return intern(document->context, &document->symbol_names, name);
}

struct op *symbol_holder(const struct op *symbol)
{
    struct op *holder = op_parent(symbol);
    while (!op_is_symbol(symbol) && holder->parent && !op_is_symbol(holder))
        holder = op_parent(holder);
    return holder;
}

static size_t symbol_key(size_t name, bool is_inner)
{
    return 2 * name + is_inner;
}

static void **symbol_place(struct document *document, const struct op *symbol)
{
    struct symbol_index *index = symbol_index(document);
    const struct op *table = symbol_holder(symbol);
    uint32_t name = op_extra(symbol)->symbol;
    while (index->first_symbols.count <= name)
        VECTOR_PUSH(document->context, &index->first_symbols, (struct first_symbol){0});
    struct first_symbol *first = &index->first_symbols.items[name];
    if (!op_is_symbol(symbol) || (first->table && first->table != table))
        return map_place(document->context, &index->symbols, table,
                         symbol_key(name, !op_is_symbol(symbol)));
    first->table = table;
    return &first->symbol;
}

void symbol_enter(struct document *document, struct op *symbol)
{
    struct symbol_index *index = symbol_index(document);
    void **place = symbol_place(document, symbol);
    if (!*place)
        *place = symbol;
    if (op_is_symbol(symbol) && map_add(document->context, &index->tables, op_parent(symbol)))
        symbol_forget_scopes(document);
}

void symbol_leave(struct document *document, const struct op *symbol)
{
    void **place = symbol_place(document, symbol);
    if (*place == symbol)
        *place = NULL;
}

void symbol_forget_scopes(struct document *document)
{
    if (document->symbols)
        map_clear(&document->symbols->scopes);
}

/* The name's number plus one, or 0 if nothing has it. */
static size_t known_name(const struct document *document, struct text name)
{
    const struct interned *entry = interner_find(document->context, &document->symbol_names, name);
    return entry ? (size_t)(entry - document->symbol_names.entries.items) + 1 : 0;
}

static struct op *find(struct document *document, const struct op *table, size_t known,
                       bool is_inner)
{
    if (!known)
        return NULL;
    const struct symbol_index *index = symbol_index(document);
    size_t name = known - 1;
    if (!is_inner && name < index->first_symbols.count &&
        index->first_symbols.items[name].table == table)
        return index->first_symbols.items[name].symbol;
    return map_get_at(&index->symbols, table, symbol_key(name, is_inner));
}

struct op *symbol_in(struct document *document, const struct op *table, struct text name)
{
    size_t known = known_name(document, name);
    struct op *symbol = find(document, table, known, false);
    return symbol ? symbol : find(document, table, known, true);
}

static bool is_scope(const struct op *op, const void *state)
{
    const struct document *document = state;
    return op_is_symbol_table(document, op) || map_get(&document->symbols->tables, op);
}

struct op *symbol_scope(struct document *document, struct op *op)
{
    return op_climb(document->context, &symbol_index(document)->scopes, op, is_scope, document);
}

static struct op *lookup_outward(struct document *document, struct op *from, size_t known)
{
    if (!known)
        return NULL;
    for (struct op *scope; (scope = symbol_scope(document, from)); from = op_parent(scope)) {
        struct op *symbol = find(document, scope, known, false);
        if (symbol || scope->name == document->root->name)
            return symbol;
    }
    return NULL;
}

struct op *symbol_lookup(struct document *document, const struct op *user, struct text name)
{
    size_t known = known_name(document, name);
    struct op *symbol = lookup_outward(document, op_parent(user), known);
    /* A table's own attributes may name what it holds. */
    return symbol || !op_has_regions(user) ? symbol : find(document, user, known, false);
}

struct op *symbol_take_first(struct document *document, const struct op *user, struct text *path)
{
    struct text name = unquote(document->context, take_path_symbol(document->context, path));
    struct op *symbol = symbol_lookup(document, user, name);
    for (struct op *table = op_parent(user); !symbol && path->length && table;
         table = op_parent(table))
        if (op_is_symbol(table) && text_equal(op_symbol(document, table), name))
            symbol = table;
    return symbol;
}

struct op *symbol_lookup_path(struct document *document, const struct op *user, struct text path)
{
    struct context *context = document->context;
    struct op *symbol = symbol_take_first(document, user, &path);
    while (symbol && path.length)
        symbol = symbol_in(document, symbol, unquote(context, take_path_symbol(context, &path)));
    return symbol;
}

struct text symbol_fresh_name(struct document *document, const struct op *table, struct text stem)
{
    struct context *context = document->context;
    struct symbol_index *index = symbol_index(document);
    size_t *suffix =
        map_place_size(context, &index->next_suffixes, table, symbol_name_intern(document, stem));
    struct buffer name = {.context = context};
    size_t known;
    do {
        name.length = 0;
        buffer_append(&name, stem);
        buffer_byte(&name, '_');
        buffer_number(&name, ++*suffix);
        known = known_name(document, buffer_text(&name));
    } while (find(document, table, known, false) || find(document, table, known, true) ||
             lookup_outward(document, (struct op *)table, known));
    return buffer_finish(&name);
}
