#include "core/dialect/symbol_strings.h"

#include "core/dialect/definition.h"
#include "core/ir/op_references.h"
#include "core/ir/symbol_table.h"
#include "core/syntax/scanner.h"

struct string_scan {
    struct scanner scanner;
    struct text word;     /* the last one before the string */
    struct text contents; /* without the quotes, and not decoded */
    struct text dialect;  /* the last dialect's type or attribute that began */
};

/* A string may hold a whole reference, as "@f" and "kernels::f" do. */
static struct text last_name(struct text string)
{
    const char *at = text_end(string);
    while (at > string.start && at[-1] != '@' &&
           (at - string.start < 2 || at[-1] != ':' || at[-2] != ':'))
        at--;
    return text_between(at, text_end(string));
}

/* Locations are passed over. */
static bool next_string(struct string_scan *scan)
{
    while (scanner_next(&scan->scanner, LEXEME_WORD | LEXEME_DIALECT | LEXEME_STRING |
                                            LEXEME_LOCATION | LEXEME_LOCATION_VALUE)) {
        struct text text = scan->scanner.text;
        if (scan->scanner.kind == LEXEME_STRING) {
            scan->contents = (struct text){text.start + 1, text.length - 2};
            return true;
        }
        scan->word = text;
        if (scan->scanner.kind == LEXEME_DIALECT)
            scan->dialect = text;
    }
    return false;
}

static void add_if_named(struct document *document, const struct interner *names, struct text name,
                         struct text word)
{
    const struct text *wanted = interner_data(document->context, names, name);
    /* Inside another type of its dialect, a type has no prefix. */
    if (wanted && word.length && text_ends_with(*wanted, word) &&
        (wanted->length == word.length || *(text_end(*wanted) - word.length - 1) == '.'))
        VECTOR_PUSH(document->context, &document->symbol_strings, name);
}

/* FIRRTL's "~Circuit|Module/instance:Module>wire" */
static void add_target(struct document *document, const struct interner *names, struct text target)
{
    for (const char *at = target.start; at < text_end(target); at++) {
        if (*at != '|' && *at != ':')
            continue;
        const char *end = at + 1;
        while (end < text_end(target) && *end != '/' && *end != '>')
            end++;
        add_if_named(document, names, text_between(at + 1, end), TEXT("~"));
        at = end - 1;
    }
}

void find_symbol_strings(struct document *document)
{
    struct context *context = document->context;
    struct interner names = {0};
    bool has_targets_alone = true;
    bool has_some = false;
    for (size_t i = 0; i < document->op_names.count; i++)
        has_some |= document->op_names.items[i].definition &&
                    document->op_names.items[i].definition->string_name.start;
    for (size_t i = 0; has_some && i < document->parsed_symbols.count; i++) {
        const struct op *op = document->parsed_symbols.items[i];
        const struct definition *definition = op_name(document, op)->definition;
        if (!definition || !definition->string_name.start || !op_is_symbol(op))
            continue;
        intern_entry(context, &names, op_symbol(document, op))->data =
            (void *)&definition->string_name;
        has_targets_alone &= text_is(definition->string_name, "~");
    }
    struct text text = op_text(document->root);
    struct string_scan scan = {.scanner = scanner_of(context, text)};
    bool may_have_some = names.entries.count && (!has_targets_alone || text_has(text, '~'));
    while (may_have_some && next_string(&scan)) {
        if (text_starts_with(scan.contents, TEXT("~")))
            add_target(document, &names, scan.contents);
        else
            add_if_named(document, &names, scan.contents, scan.word);
        scan.word = NO_TEXT;
    }
    interner_release(context, &names);
}

/* As in `torch.method "forward", @forward`, where the two are apart. */
static bool stands_beside_reference(const struct document *document, struct text name)
{
    struct text rest = text_between(text_end(name), document->root->end);
    rest.length = rest.length < 200 ? rest.length : 200;
    struct text line = text_take_line(&rest);
    for (const char *at; (at = text_find(line, TEXT("@")));
         line = text_between(at + 1, text_end(line)))
        if (text_starts_with(text_between(at + 1, text_end(line)), name))
            return true;
    return false;
}

static bool may_name(const struct document *document, const struct string_scan *scan,
                     const struct op *symbol)
{
    return !text_holds_place(op_text(symbol), scan->contents.start) &&
           !text_is(scan->word, "sym_name") && *scan->scanner.at != '(' &&
           !(scanner_is_in_body(&scan->scanner) &&
             text_starts_with(scan->dialect, TEXT("#llvm.di_"))) &&
           !symbol_strings_in(document, scan->contents).count &&
           !stands_beside_reference(document, scan->contents);
}

/* Spares most runs the scan: whether one stands between any two quotes. */
static bool has_quoted(struct document *document, const struct interner *names)
{
    const char *end = document->root->end;
    const char *quote =
        names->entries.count ? text_find(op_text(document->root), TEXT("\"")) : NULL;
    for (const char *next; quote && (next = memchr(quote + 1, '"', (size_t)(end - quote - 1)));
         quote = next)
        if (next - quote < 1024 &&
            (interner_find(document->context, names, text_between(quote + 1, next)) ||
             interner_find(document->context, names, last_name(text_between(quote + 1, next)))))
            return true;
    return false;
}

/* The contents of the strings that may be one of these names, in the order of the text. */
static text_vector find_naming_strings(struct document *document, const struct interner *names)
{
    text_vector strings = {0};
    struct string_scan scan = {.scanner = scanner_of(document->context, op_text(document->root))};
    for (bool has_any = has_quoted(document, names); has_any && next_string(&scan);) {
        if (!interner_find(document->context, names, scan.contents))
            scan.contents = last_name(scan.contents);
        const struct op *symbol = interner_data(document->context, names, scan.contents);
        if (symbol && may_name(document, &scan, symbol))
            VECTOR_PUSH(document->context, &strings, scan.contents);
    }
    return strings;
}

struct mention_search {
    struct context *context;
    struct interner names;
    text_vector strings;
    mention_vector mentions;
};

static void add_mentions(struct mention_search *search, struct op *user, struct text text)
{
    struct text_list strings = texts_within(&search->strings, text);
    for (size_t i = 0; i < strings.count; i++) {
        struct op *symbol = interner_data(search->context, &search->names, strings.items[i]);
        VECTOR_PUSH(search->context, &search->mentions, (struct string_mention){user, symbol});
    }
}

mention_vector find_string_mentions(struct document *document, const op_vector *symbols)
{
    struct context *context = document->context;
    struct op *root = document->root;
    struct mention_search search = {.context = context};
    for (size_t i = 0; i < symbols->count; i++) {
        struct op *symbol = symbols->items[i];
        struct interned *name = intern_entry(context, &search.names, op_symbol(document, symbol));
        if (name->data)
            VECTOR_PUSH(context, &search.mentions, (struct string_mention){symbol, name->data});
        name->data = symbol;
    }
    search.strings = find_naming_strings(document, &search.names);
    for (struct op *op = root; search.strings.count && (op = walk_next(op, root));) {
        document->pieces.count = 0;
        op_own_text(document, op, &document->pieces);
        for (size_t i = 0; i < document->pieces.count; i++)
            add_mentions(&search, op, document->pieces.items[i]);
    }
    for (struct alias *alias = document->aliases.first; search.strings.count && alias;
         alias = alias->next)
        add_mentions(&search, root, alias->value);
    VECTOR_RELEASE(context, &search.strings);
    interner_release(context, &search.names);
    return search.mentions;
}

/* The strings in some text that are the names of symbols, and the nodes of the aliases there that
 * lead to more. */
struct string_node {
    VECTOR(struct string_scan) strings;
    VECTOR(const struct string_node *) inner;
};

static void fill_node(struct document *document, struct string_node *node, struct text text)
{
    struct context *context = document->context;
    const struct map *nodes = &document->symbols->strings_by_alias;
    struct scanner scanner = scanner_of(context, text);
    while (map_count(nodes) &&
           scanner_next(&scanner, LEXEME_ALIAS | LEXEME_LOCATION | LEXEME_LOCATION_VALUE)) {
        const struct string_node *inner =
            scanner.kind == LEXEME_ALIAS
                ? map_get(nodes, aliases_find(&document->aliases, scanner.text))
                : NULL;
        if (inner && !(node->inner.count && VECTOR_LAST(&node->inner) == inner))
            VECTOR_PUSH(context, &node->inner, inner);
    }
    struct string_scan scan = {.scanner = scanner_of(context, text)};
    for (bool has_any = text_has(text, '"'); has_any && next_string(&scan);)
        if (interner_find(context, &document->symbol_names, scan.contents) ||
            interner_find(context, &document->symbol_names, last_name(scan.contents)))
            VECTOR_PUSH(context, &node->strings, scan);
}

/* An alias that only leads to one other shares its node, so that each table need not follow a long
 * chain again. */
static void index_alias_strings(struct document *document)
{
    struct context *context = document->context;
    struct symbol_index *index = symbol_index(document);
    for (const struct alias *alias = document->aliases.first; alias && !index->has_alias_strings;
         alias = alias->next) {
        struct string_node node = {0};
        if (!alias_is_location(alias))
            fill_node(document, &node, alias->value);
        if (node.strings.count || node.inner.count > 1) {
            map_put(context, &index->strings_by_alias, alias,
                    arena_copy(context, &node, 1, sizeof node));
        } else if (node.inner.count) {
            map_put(context, &index->strings_by_alias, alias, (void *)node.inner.items[0]);
            VECTOR_RELEASE(context, &node.inner);
        }
    }
    index->has_alias_strings = true;
}

static void add_named_symbols(struct document *document, const struct op *op,
                              const struct string_node *node, op_vector *symbols)
{
    for (size_t i = 0; i < node->strings.count; i++) {
        const struct string_scan *scan = &node->strings.items[i];
        struct op *symbol = symbol_lookup(document, op, scan->contents);
        symbol = symbol ? symbol : symbol_lookup(document, op, last_name(scan->contents));
        if (symbol && op_is_symbol(symbol) && may_name(document, scan, symbol))
            VECTOR_PUSH(document->context, symbols, symbol);
    }
}

void op_string_symbols(struct document *document, const struct op *op, struct map *followed,
                       op_vector *symbols)
{
    struct context *context = document->context;
    if (op_name(document, op)->definition)
        return;
    index_alias_strings(document);
    struct string_node own = {0};
    document->pieces.count = 0;
    op_own_text(document, op, &document->pieces);
    for (size_t i = 0; i < document->pieces.count; i++)
        fill_node(document, &own, document->pieces.items[i]);
    add_named_symbols(document, op, &own, symbols);
    struct op *table = own.inner.count ? symbol_scope(document, op_parent(op)) : NULL;
    while (own.inner.count) {
        const struct string_node *node = VECTOR_POP(&own.inner);
        if (map_get(followed, node) == table)
            continue;
        map_put(context, followed, node, table);
        add_named_symbols(document, op, node, symbols);
        for (size_t i = 0; i < node->inner.count; i++)
            VECTOR_PUSH(context, &own.inner, node->inner.items[i]);
    }
    VECTOR_RELEASE(context, &own.strings);
    VECTOR_RELEASE(context, &own.inner);
}

void warn_of_symbol_strings(struct document *document, const struct interner *names,
                            const char *fate)
{
    text_vector strings = find_naming_strings(document, names);
    if (strings.count)
        warn_at(document->context, strings.items[0].start - 1,
                "this string may name '@%.*s', and stays although that is %s",
                TEXT_SHOWN(strings.items[0]), fate);
    VECTOR_RELEASE(document->context, &strings);
}
