#include "core/select/keys.h"

#include "core/select/units.h"
#include "core/syntax/quoting.h"

enum {
    SMALLEST_INDEXED_GROUP = 8,
    WANTED = LEXEME_TOKENS | LEXEME_LOCATION | LEXEME_ELEMENTS,
};

/* Every op has the first. The second stands for a number that others may equal in some type. */
#define NO_KEY TEXT("*")
#define ANY_NUMBER TEXT("#")

/* Two numerals that are one f32 or f64 round to one float. */
static struct text number_key(struct context *context, struct text number, bool is_negative)
{
    if (text_has(number, '.'))
        return arena_format(context, "%a",
                            (double)(float)strtod(arena_text(context, number).start, NULL));
    if (text_is(number, "0"))
        return NO_TEXT;
    return is_negative || *number.start == '0' ? ANY_NUMBER : number;
}

/* Passes them. In whichever spelling, equal elements have an equal first. */
static struct text elements_key(struct scanner *scanner)
{
    bool is_dense = text_is(scanner->text, "dense");
    struct unit unit;
    unit_next(scanner, &unit);
    struct scanner inside = scanner_of(scanner->context, unit.text);
    bool has_number = is_dense && scanner_next(&inside, LEXEME_NUMBER | LEXEME_STRING) &&
                      inside.kind == LEXEME_NUMBER;
    return has_number ? number_key(scanner->context, inside.text,
                                   text_has(text_between(unit.text.start, inside.text.start), '-'))
                      : ANY_NUMBER;
}

static bool is_narrow_float(struct text word)
{
    return text_is(word, "f16") || text_is(word, "bf16") || text_is(word, "tf32") ||
           (word.length > 3 && word.start[0] == 'f' && word.start[2] == 'E');
}

/* No text for a lexeme that has no key. */
static struct text key_of(struct scanner *scanner, bool is_negative)
{
    struct text text = scanner->text;
    switch (scanner->kind) {
    case LEXEME_NUMBER:
        return number_key(scanner->context, text, is_negative);
    case LEXEME_SYMBOL:
        return unquote(scanner->context, take_path_symbol(scanner->context, &text));
    case LEXEME_STRING:
        return unquote(scanner->context, text);
    case LEXEME_ELEMENTS:
        return elements_key(scanner);
    default:
        return scanner->kind == LEXEME_WORD ? text : NO_TEXT;
    }
}

/* Whether an equal type or attribute could do without it. */
static bool may_be_implied(struct text key)
{
    static const char *const words[] = {"#", "1", "true", "false", "unit", "i1", "i64", "f64"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (text_is(key, words[i]))
            return true;
    return !key.length || *key.start == 'x'; /* the scanner may take that for a shape's */
}

static void add_term_keys(struct context *context, const term_vector *terms, struct interner *keys)
{
    for (size_t i = 0; i < terms->count; i++) {
        const struct term *term = &terms->items[i];
        if (term->kind != TERM_LITERAL || text_find(term->text, TEXT("affine_")))
            continue;
        bool is_negative = false;
        for (struct scanner scanner = scanner_of(context, term->text);
             scanner_next(&scanner, WANTED); is_negative = text_is(scanner.text, "-")) {
            struct text key = key_of(&scanner, is_negative);
            if (!may_be_implied(key))
                intern(context, keys, key);
        }
    }
}

/* Those that an op has in whichever form it fits. */
static text_vector wanted_keys(struct context *context, const struct pattern_op *op)
{
    struct interner written = {0};
    struct interner generic = {0};
    add_term_keys(context, &op->terms, &written);
    if (op->generic)
        add_term_keys(context, &op->generic->signature, &generic);
    text_vector keys = {0};
    for (size_t i = 0; i < written.entries.count; i++)
        if (!op->generic || interner_find(context, &generic, written.entries.items[i].text))
            VECTOR_PUSH(context, &keys, written.entries.items[i].text);
    interner_release(context, &written);
    interner_release(context, &generic);
    return keys;
}

static void file_under(struct context *context, struct interner *index, struct text key,
                       const struct node *node)
{
    struct interned *entry = intern_entry(context, index, key);
    if (!entry->data)
        entry->data = ARENA_NEW(context, node_vector);
    VECTOR_PUSH(context, (node_vector *)entry->data, node);
}

static size_t count_under(struct context *context, const struct interner *index, struct text key)
{
    return ((const node_vector *)interner_data(context, index, key))->count;
}

void index_pattern_group(struct context *context, struct node *first)
{
    size_t size = 0;
    for (const struct node *node = first; node; node = node->next_peer)
        size++;
    if (size < SMALLEST_INDEXED_GROUP)
        return;
    text_vector *keys = arena_array(context, size, sizeof *keys);
    struct interner all = {0};
    size_t number = 0;
    for (const struct node *node = first; node; node = node->next_peer, number++) {
        keys[number] = wanted_keys(context, node->question->pattern);
        for (size_t i = 0; i < keys[number].count; i++)
            file_under(context, &all, keys[number].items[i], node);
    }
    for (const struct node *node = first; node; node = node->next_peer, keys++) {
        struct text rarest = keys->count ? keys->items[0] : NO_KEY;
        for (size_t i = 1; i < keys->count; i++)
            if (count_under(context, &all, keys->items[i]) < count_under(context, &all, rarest))
                rarest = keys->items[i];
        file_under(context, &first->cases, rarest, node);
        if (byte_is(*rarest.start, BYTE_DIGIT))
            file_under(context, &first->cases, ANY_NUMBER, node);
    }
    interner_release(context, &all);
}

struct search {
    struct document *document;
    const struct interner *index;
    text_vector *texts; /* that are yet to be scanned */
    struct map *seen;   /* aliases, and the lists of the index */
    node_vector *found;
};

static void add_peers(struct search *search, struct text key)
{
    struct context *context = search->document->context;
    const node_vector *peers = key.start ? interner_data(context, search->index, key) : NULL;
    for (size_t i = 0; peers && i < peers->count && (i || map_add(context, search->seen, peers));
         i++)
        VECTOR_PUSH(context, search->found, peers->items[i]);
}

static void scan_keys(struct search *search, struct text text)
{
    struct context *context = search->document->context;
    bool is_negative = false;
    for (struct scanner scanner = scanner_of(context, text); scanner_next(&scanner, WANTED);
         is_negative = text_is(scanner.text, "-")) {
        const struct alias *alias = scanner.kind == LEXEME_ALIAS
                                        ? aliases_find(&search->document->aliases, scanner.text)
                                        : NULL;
        if (alias && map_add(context, search->seen, alias))
            VECTOR_PUSH(context, search->texts, alias->value);
        if (scanner.kind == LEXEME_WORD && is_narrow_float(scanner.text))
            add_peers(search, ANY_NUMBER);
        add_peers(search, key_of(&scanner, is_negative));
    }
}

static void search_peers(struct fitter *fitter, const struct node *first, const struct op *op,
                         const struct record *record, node_vector *found)
{
    struct document *document = fitter->document;
    struct search search = {document, &first->cases, &fitter->texts, &fitter->seen, found};
    map_clear(search.seen);
    add_peers(&search, NO_KEY);
    op_own_text(document, op, search.texts);
    if (!(op->flags & OP_GENERIC) && has_generic_signature(op, record))
        VECTOR_PUSH(document->context, search.texts, generic_signature(fitter, op, record, false));
    while (search.texts->count)
        scan_keys(&search, VECTOR_POP(search.texts));
}

struct peers {
    const struct node *const *items;
    size_t count;
};

void find_pattern_peers(struct fitter *fitter, const struct node *first, const struct op *op,
                        node_vector *found)
{
    struct context *context = fitter->document->context;
    if (!first->cases.entries.count) {
        for (const struct node *node = first; node; node = node->next_peer)
            VECTOR_PUSH(context, found, node);
        return;
    }
    const struct record *record = op_record(fitter->document, op);
    const void *key = op_has_regions(op) ? op : record_identity(record);
    const struct peers *known = map_get_at(&fitter->peers, key, (uintptr_t)first);
    for (size_t i = 0; known && i < known->count; i++)
        VECTOR_PUSH(context, found, known->items[i]);
    if (known)
        return;
    size_t base = found->count;
    VECTOR_RESERVE(context, found, 1);
    search_peers(fitter, first, op, record, found);
    struct peers peers = {.count = found->count - base};
    peers.items = arena_copy(context, found->items + base, peers.count, sizeof(struct node *));
    void *kept = arena_copy(context, &peers, 1, sizeof peers);
    *map_place(context, &fitter->peers, key, (uintptr_t)first) = kept;
}
