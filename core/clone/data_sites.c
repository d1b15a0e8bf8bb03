#include "core/clone/data_sites.h"

#include "core/dialect/constraints.h"
#include "core/ir/edits.h"
#include "core/ir/resources.h"
#include "core/syntax/literals.h"

enum {
    SHORTEST_INTEGER_RUN = 256 /* bytes; a shorter one is a list of sizes or the like */
};

struct search {
    struct context *context;
    struct document *document;
    bool finds_runs;
    struct data_site owner; /* has the op or the alias */
    site_vector sites;
    size_t last_attribute; /* in which a changed record had the last literal, and where */
    const char *last_place;
};

/* Literals mostly come in the record's order, so it goes round from the last one. */
static bool record_has(struct search *search, const struct record *record, struct text literal)
{
    size_t property_count = record->properties.count;
    size_t count = property_count + record->attributes.count;
    for (size_t step = 0; count && step <= count; step++) {
        size_t i = (search->last_attribute + step) % count;
        struct text value = i < property_count ? record->properties.items[i].value
                                               : record->attributes.items[i - property_count].value;
        if (!step && text_holds_place(value, search->last_place))
            value = text_between(search->last_place, text_end(value));
        const char *place = text_find(value, literal);
        if (place) {
            search->last_attribute = i;
            search->last_place = place;
            return true;
        }
    }
    return false;
}

static bool is_edited(struct search *search, const struct data_site *site)
{
    if (site->alias)
        return !source_holds(search->document->source, site->alias->value.start);
    const struct op_edits *edits = op_edits(search->document, site->op);
    return edits->patches || (edits->record && !record_has(search, edits->record, site->literal));
}

static bool may_have_float(struct text text)
{
    if (text_find(text, TEXT("0x")))
        return true;
    for (const char *at = text.start; (at = memchr(at, '.', (size_t)(text_end(text) - at))); at++)
        if (at > text.start && byte_is(at[-1], BYTE_DIGIT))
            return true;
    return false;
}

/* A float may be written as its bits, and then only its type tells. */
bool is_float_of_run(const struct data_site *run, struct scanner numeral)
{
    if (!text_starts_with(numeral.text, TEXT("0x")))
        return text_has(numeral.text, '.');
    return number_type_of(scanner_accept(&numeral, ':') && scanner_next(&numeral, LEXEME_TOKENS)
                              ? numeral.text
                              : run->type)
               .kind == NUMBER_FLOAT;
}

static bool continues_run(const struct scanner *scanner)
{
    if (scanner->kind == LEXEME_WORD)
        return number_type_of(scanner->text).kind != NUMBER_NONE;
    return scanner->kind == LEXEME_NUMBER || text_has(TEXT(",[]-:"), *scanner->text.start);
}

static void find_runs(struct search *search, struct text text)
{
    const struct op *op = search->owner.op;
    bool takes_integers = text.length >= SHORTEST_INTEGER_RUN && op && !op->use_count &&
                          !op_has_regions(op) && !op_has_symbol(op);
    if (!search->finds_runs || (!takes_integers && !may_have_float(text)))
        return;
    struct data_site run = search->owner;
    run.kind = SITE_RUN;
    run.is_edited = run.alias && is_edited(search, &run);
    struct scanner scanner = scanner_of(search->context, text);
    for (bool has_more = true; has_more;) {
        has_more = scanner_next(&scanner, LEXEME_TOKENS | LEXEME_LOCATION);
        if (has_more && scanner.kind == LEXEME_NUMBER) {
            run.literal = text_between(run.literal.start ? run.literal.start : scanner.text.start,
                                       scanner.at);
            run.float_count += is_float_of_run(&run, scanner);
        } else if (has_more && continues_run(&scanner)) {
            if (scanner.kind == LEXEME_WORD && run.literal.start)
                run.literal = text_between(run.literal.start, scanner.at);
            else if (scanner.kind == LEXEME_WORD)
                run.type = scanner.text;
        } else {
            run.size = run.literal.length;
            if (run.float_count > 1 || (takes_integers && run.size >= SHORTEST_INTEGER_RUN))
                VECTOR_PUSH(search->context, &search->sites, run);
            run.literal = run.type = NO_TEXT;
            run.float_count = 0;
        }
    }
}

static void add_elements(struct search *search, struct text text, struct typed_literal typed)
{
    struct data_site site = search->owner;
    struct text contents = literal_contents(typed.literal);
    site.literal = typed.literal;
    site.type = typed.type.start
                    ? typed.type
                    : type_before(search->context, text_between(text.start, typed.literal.start));
    site.size = contents.length;
    if (text_starts_with(typed.literal, TEXT("dense_resource"))) {
        site.kind = SITE_RESOURCE;
        site.blob = resource_find(search->document, contents);
        site.size = site.blob ? site.blob->text.length - site.blob->key.length : 0;
    }
    site.is_edited = is_edited(search, &site);
    if (!text_is(contents, "__elided__"))
        VECTOR_PUSH(search->context, &search->sites, site);
}

/* Elements may stand in a dialect's body too. */
static void search_text(struct search *search, struct text text)
{
    const char *from = text.start;
    struct scanner scanner = scanner_of(search->context, text);
    while (scanner_next(&scanner, LEXEME_ELEMENTS)) {
        struct typed_literal typed =
            split_typed_literal(search->context, text_between(scanner.text.start, scanner.end));
        if (!typed.literal.start)
            continue;
        find_runs(search, text_between(from, typed.literal.start));
        add_elements(search, text, typed);
        from = scanner.at = text_end(typed.literal);
    }
    find_runs(search, text_between(from, text_end(text)));
}

static void search_alias(struct search *search, struct alias *alias)
{
    search->owner = (struct data_site){.alias = alias};
    if (!alias_is_location(alias))
        search_text(search, alias->value);
}

/* This spares most functions the building of their bodies. */
static bool may_hold_data(const struct search *search, const struct op *op)
{
    struct scanner scanner = scanner_of(search->context, op_text(op));
    return !op_lazy_body(op) || search->finds_runs || scanner_next(&scanner, LEXEME_ELEMENTS);
}

site_vector find_data_sites(struct rewriter *rewriter, bool finds_runs)
{
    struct document *document = rewriter->document;
    struct search search = {rewriter->context, document, .finds_runs = finds_runs};
    struct dependencies needed = {0};
    if (rewriter->root != document->root)
        dependencies_add(document, &needed, rewriter->root);
    for (size_t i = 0; i < needed.aliases.count; i++)
        search_alias(&search, needed.aliases.items[i]);
    for (struct alias *alias = document->aliases.first; alias && rewriter->root == document->root;
         alias = alias->next)
        search_alias(&search, alias);
    dependencies_release(rewriter->context, &needed);
    text_vector pieces = {0};
    for (struct op *op = walk_next(rewriter->root, rewriter->root); op;) {
        bool is_searched = may_hold_data(&search, op);
        search.owner = (struct data_site){.op = op};
        pieces.count = 0;
        if (is_searched)
            op_own_text(document, op, &pieces);
        for (size_t i = 0; i < pieces.count; i++)
            search_text(&search, pieces.items[i]);
        op = is_searched ? walk_next(op, rewriter->root) : walk_past(op, rewriter->root);
    }
    VECTOR_RELEASE(rewriter->context, &pieces);
    return search.sites;
}

bool has_exact_data(struct document *document, const struct op *op)
{
    return op->use_count ||
           constraint_lists(op_constraints(document, op), "needs-data", TEXT("exactly"));
}

void add_aliases_of(struct rewriter *rewriter,
                    bool (*is_such)(struct document *document, const struct op *op),
                    struct dependencies *aliases)
{
    text_vector pieces = {0};
    FOR_EACH_NESTED_OP (op, rewriter->root)
        if (op->parent && is_such(rewriter->document, op))
            op_own_text(rewriter->document, op, &pieces);
    for (size_t i = 0; i < pieces.count; i++)
        dependencies_add_text(rewriter->document, aliases, pieces.items[i]);
    VECTOR_RELEASE(rewriter->context, &pieces);
}

bool read_site(struct document *document, const struct data_site *site, struct tensor_type *type,
               struct data *data)
{
    if (site->kind == SITE_RUN || !tensor_type_of(&document->aliases, site->type, type))
        return false;
    if (site->kind == SITE_INLINE)
        return data_of_elements(site->literal, *type, data);
    return site->blob && data_of_blob(resource_value(document->context, site->blob), *type, data);
}

void fail_edited_site(struct document *document, const struct data_site *site)
{
    fail_at(
        document->context, site->alias ? site->alias->start : op_place(document, site->op),
        "this data is changed and moved in one stage; put --then before the options for weights");
}

void replace_site(struct rewriter *rewriter, struct data_site *site, struct text replacement)
{
    struct document *document = rewriter->document;
    if (site->kind == SITE_RESOURCE)
        rewriter_sweep(rewriter, 0, site->literal);
    rewriter_replace_text(rewriter, site->alias ? document->root : site->op, site->literal,
                          replacement);
    site->replacement = replacement;
}

void finish_sites(struct context *context, site_vector *sites)
{
    for (size_t i = 0; i < sites->count && sites->items[i].alias;) {
        struct alias *alias = sites->items[i].alias;
        struct buffer value = {.context = context};
        const char *copied = alias->value.start;
        for (; i < sites->count && sites->items[i].alias == alias; i++) {
            if (!sites->items[i].replacement.start)
                continue;
            buffer_append(&value, text_between(copied, sites->items[i].literal.start));
            buffer_append(&value, sites->items[i].replacement);
            copied = text_end(sites->items[i].literal);
        }
        if (copied != alias->value.start) {
            buffer_append(&value, text_between(copied, text_end(alias->value)));
            alias->value = buffer_finish(&value);
        }
    }
    VECTOR_RELEASE(context, sites);
}
