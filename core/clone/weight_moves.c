/* Moves the data of constants to a store, and back. */
#include "core/clone/weight_moves.h"

#include "core/data/given.h"
#include "core/dialect/constraints.h"
#include "core/syntax/literals.h"
#include "core/syntax/quoting.h"

/* The key alone says how data was written, since a directory of arrays has no place for that. */
#define INLINE_PREFIX "inline."

enum {
    LONGEST_NAME = 100 /* of a symbol in a key, which may become the name of a file */
};

static struct text key_of(struct context *context, const struct data_site *site)
{
    return unquote(context, literal_contents(site->literal));
}

const char *read_weight(struct document *document, const struct data_site *site,
                        struct weight_store *store, struct weight *weight)
{
    struct data data;
    if (site->is_edited)
        fail_edited_site(document, site);
    if (!read_site(document, site, &weight->type, &data) || *site->literal.start == 's' ||
        data.count != weight->type.count)
        return "it is no dense tensor of numbers";
    if (!store->holds(store, site->blob ? key_of(document->context, site) : TEXT(""), weight->type))
        return "the format has no such type, or no such key";
    weight->recoding = recoding_of(data, stored_type_for(data.type), ENCODING_BYTES);
    if (recoding_check(&weight->recoding).fit != FIT_OK)
        fail_at(document->context, site->literal.start, "this data does not suit its type");
    return NULL;
}

void warn_of_kept_data(struct document *document, const struct data_site *site, const char *reason)
{
    const char *place = site->op ? op_place(document, site->op) : site->alias->start;
    if (document_warns_of(document,
                          arena_format(document->context, "%p %s", (const void *)place, reason)))
        warn_at(document->context, place, "this %s keeps its data: %s", site->op ? "op" : "alias",
                reason);
}

void keep_absent_blobs(struct document *document, site_vector sites, struct weight_store *store)
{
    for (size_t i = 0; i < sites.count; i++)
        if (sites.items[i].kind == SITE_RESOURCE && !sites.items[i].blob)
            store->keep(store, key_of(document->context, &sites.items[i]),
                        sites.items[i].literal.start);
}

struct export
{
    struct rewriter *rewriter;
    struct weight_store *store;
    struct map symbols, counts; /* the nearest around each op, and how many keys each has given */
    struct map blob_types;      /* of those that have gone under their own keys */
    struct dependencies of_operations; /* the aliases that ops name which must keep their data */
};

static bool is_named(const struct op *op, const void *state)
{
    (void)state;
    return op_is_symbol(op) || !op->parent;
}

/* As in `inline.main.3` for a constant, and `inline.table` for a global or an alias. */
static struct text stem_for(struct export *export, const struct data_site *site)
{
    struct document *document = export->rewriter->document;
    struct context *context = document->context;
    struct op *symbol =
        site->op ? op_climb(context, &export->symbols, site->op, is_named, NULL) : NULL;
    struct text name = site->op
                           ? op_symbol(document, symbol)
                           : text_between(site->alias->start + 1, suffix_end(site->alias->start));
    struct buffer key = {.context = context};
    buffer_string(&key, INLINE_PREFIX);
    for (size_t i = 0; i < name.length && i < LONGEST_NAME; i++)
        buffer_byte(&key, (char)(byte_is(name.start[i], BYTE_IDENTIFIER) ? name.start[i] : '_'));
    if (symbol != site->op) {
        buffer_string(&key, name.length ? "." : "");
        buffer_number(&key, (*map_place_size(context, &export->counts, symbol, 0))++);
    }
    return buffer_finish(&key);
}

/* Returns the key. A blob keeps its own unless that is taken. */
static struct text store_weight(struct export *export, const struct weight *weight,
                                struct text stem, const struct resource *blob)
{
    struct document *document = export->rewriter->document;
    struct context *context = document->context;
    struct text key = stem;
    for (;;) {
        const struct resource *owner = resource_find(document, quoted_if_needed(context, key));
        if ((!owner || owner == blob) && export->store->put(export->store, key, weight))
            return key;
        key = arena_format(context, "%.*s_%zu", (int)stem.length, stem.start,
                           ++export->store->suffix);
    }
}

static bool is_stored_alike(const struct tensor_type *stored, struct tensor_type type)
{
    return stored && number_types_equal(stored->number, type.number) &&
           stored->is_complex == type.is_complex && shapes_equal(stored->shape, type.shape);
}

/* The attributes of an op that has operands say how it computes, and its verifier reads them. */
static bool needs_its_data(struct document *document, const struct op *op)
{
    return op->use_count || constraint(op_constraints(document, op), "needs-data").start;
}

static void export_site(struct export *export, struct data_site *site)
{
    struct rewriter *rewriter = export->rewriter;
    struct context *context = rewriter->context;
    struct weight weight;
    const char *reason =
        site->kind == SITE_INLINE &&
                (site->op ? needs_its_data(rewriter->document, site->op)
                          : map_get(&export->of_operations.members, site->alias) != NULL)
            ? "a resource may not do in its place"
            : read_weight(rewriter->document, site, export->store, &weight);
    if (reason) {
        warn_of_kept_data(rewriter->document, site, reason);
        return;
    }
    if (site->blob && is_stored_alike(map_get(&export->blob_types, site->blob), weight.type))
        return;
    struct text stem = site->blob ? key_of(context, site) : stem_for(export, site);
    struct text key = store_weight(export, &weight, stem, site->blob);
    if (site->blob && key.start == stem.start) {
        map_put(context, &export->blob_types, site->blob,
                arena_copy(context, &weight.type, 1, sizeof weight.type));
        rewriter_sweep(rewriter, SWEEP_NAMED_BLOBS, site->literal);
    } else {
        key = quoted_if_needed(context, key);
        replace_site(rewriter, site,
                     arena_format(context, "dense_resource<%.*s>", (int)key.length, key.start));
    }
}

void move_weights_out(struct rewriter *rewriter, size_t least_size, struct weight_store *store)
{
    struct export export = {.rewriter = rewriter, .store = store};
    site_vector sites = find_data_sites(rewriter, false);
    keep_absent_blobs(rewriter->document, sites, store);
    if (sites.count && sites.items[0].alias)
        add_aliases_of(rewriter, needs_its_data, &export.of_operations);
    for (size_t i = 0; i < sites.count; i++)
        if (sites.items[i].size >= least_size &&
            (sites.items[i].kind == SITE_INLINE || sites.items[i].blob))
            export_site(&export, &sites.items[i]);
    dependencies_release(rewriter->context, &export.of_operations);
    finish_sites(rewriter->context, &sites);
}

static struct recoding find_weight(struct document *document, const struct data_site *site,
                                   struct weight_store *store, struct tensor_type *type)
{
    struct context *context = document->context;
    struct text key = key_of(context, site);
    const struct stored_tensor *tensor = store->find(store, key, site->literal.start);
    struct recoding recoding;
    if (site->is_edited)
        fail_edited_site(document, site);
    if (!tensor_type_of(&document->aliases, site->type, type) ||
        !shapes_equal(tensor->type.shape, type->shape) ||
        !stored_tensor_as(tensor, *type, &recoding))
        fail_at(context, site->literal.start, "'%.*s' is stored as %s, which is not the type here",
                TEXT_SHOWN(key), stored_tensor_describe(context, tensor));
    recoding.deferred.has_lasting_source = true;
    struct misfit misfit = number_types_equal(recoding.from.type, recoding.type)
                               ? (struct misfit){.fit = FIT_OK}
                               : recoding_check(&recoding);
    if (misfit.fit != FIT_OK)
        fail_at(context, site->literal.start, "%s", misfit_describe(context, &recoding, misfit));
    return recoding;
}

static void import_inline(struct rewriter *rewriter, struct data_site *site,
                          struct recoding recoding, struct tensor_type type)
{
    struct buffer literal = {.context = rewriter->context};
    if (prints_as_list(type)) {
        append_dense(&literal, &recoding, type);
        replace_site(rewriter, site, buffer_finish(&literal));
    } else {
        recoding_make_dense(&recoding);
        rewriter_replace_data(rewriter, site->op ? site->op : rewriter->root, site->literal,
                              &recoding.deferred);
    }
}

void move_weights_in(struct rewriter *rewriter, struct weight_store *store)
{
    struct context *context = rewriter->context;
    site_vector sites = find_data_sites(rewriter, false);
    struct interner defined = {0};
    for (size_t i = 0; i < sites.count; i++) {
        struct data_site *site = &sites.items[i];
        if (site->kind != SITE_RESOURCE || site->blob)
            continue;
        struct tensor_type type;
        struct recoding recoding = find_weight(rewriter->document, site, store, &type);
        struct text key = key_of(context, site);
        if (text_starts_with(key, TEXT(INLINE_PREFIX))) {
            import_inline(rewriter, site, recoding, type);
        } else if (!interner_find(context, &defined, key)) {
            recoding_make_blob(&recoding, number_size(type.number) << type.is_complex);
            intern(context, &defined, rewriter_define_blob(rewriter, key, &recoding.deferred));
        }
    }
    interner_release(context, &defined);
    finish_sites(context, &sites);
}
