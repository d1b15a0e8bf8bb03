/* Makes large constants the last arguments of their functions. */
#include "core/clone/weight_moves.h"
#include "core/dialect/conventions.h"
#include "core/dialect/values.h"

struct lifted_constant {
    struct op *op;
    struct weight weight; /* if there is a store */
};

struct lifting {
    struct rewriter *rewriter;
    struct context *context;
    struct document *document;
    struct weight_store *store;
    struct map tops, scopes;
    struct map large_aliases; /* the site of each */
    struct op *function;
    VECTOR(struct lifted_constant) constants; /* of that */
};

/* An argument that an earlier edit has erased keeps its number until the commit. */
static size_t erased_argument_count(const struct op *function)
{
    const struct block *entry = op_regions(function)->first;
    size_t count = 0;
    for (size_t i = 0; i < entry->argument_count; i++)
        count += (entry->arguments[i].value.flags & VALUE_ERASED) != 0;
    return count;
}

static void store_argument(struct lifting *lifting, const struct lifted_constant *constant,
                           size_t number)
{
    struct text name = op_symbol(lifting->document, lifting->function);
    struct text key = arena_format(lifting->context, "%.*s_arg%zu", (int)name.length,
                                   name.length ? name.start : "", number);
    if (!lifting->store->holds(lifting->store, key, constant->weight.type) ||
        !lifting->store->put(lifting->store, key, &constant->weight))
        fail_at(lifting->context, op_place(lifting->document, constant->op),
                "the key '%.*s' is taken, or is none that the format can hold; rename the function",
                TEXT_SHOWN(key));
}

static void lift_constants(struct lifting *lifting)
{
    struct rewriter *rewriter = lifting->rewriter;
    text_vector types = {0};
    for (size_t i = 0; i < lifting->constants.count; i++) {
        struct text type = rewriter_type_of(rewriter, op_result(lifting->constants.items[i].op, 0));
        VECTOR_PUSH(lifting->context, &types, type);
    }
    struct argument *arguments =
        rewriter_add_arguments(rewriter, lifting->function, TEXT_LIST(types));
    size_t erased_count = erased_argument_count(lifting->function);
    for (size_t i = 0; i < lifting->constants.count; i++) {
        struct op *constant = lifting->constants.items[i].op;
        if (lifting->store)
            store_argument(lifting, &lifting->constants.items[i],
                           arguments[i].value.number - erased_count);
        rewriter_name_like(rewriter, &arguments[i].value, op_result(constant, 0));
        rewriter_replace_uses(rewriter, op_result(constant, 0), &arguments[i].value, TYPES_AGREE,
                              NULL);
        rewriter_sweep(rewriter, 0, op_text(constant));
        rewriter_erase(rewriter, constant);
    }
    VECTOR_RELEASE(lifting->context, &types);
    lifting->constants.count = 0;
}

static bool ends_visibility(const struct op *op, const void *document)
{
    return op_is_symbol(op) || !op->parent || op_has_trait(document, op, TRAIT_ISOLATED);
}

/* Null if nothing stands in the way. */
static const char *obstacle(struct lifting *lifting, struct op *op, struct op *function)
{
    struct document *document = lifting->document;
    if (op->use_count || op->result_count != 1 || op_has_symbol(op) || op_has_regions(op))
        return "it is no constant";
    if (has_exact_data(document, op))
        return "other ops depend on these numbers";
    if (!op_is_function(document, function) ||
        op_in_function(document, &lifting->tops, op)->parent->parent != op_regions(function))
        return "no argument of a function can reach it";
    if (symbol_use_first_live(symbol_first_use(document, function)))
        return "its function is called; --inline the calls first";
    if (!rewriter_type_of(lifting->rewriter, op_result(op, 0)).start)
        return "its text hides its type; name your compiler with --opt";
    return NULL;
}

static void plan_argument(struct lifting *lifting, struct op *op, const struct data_site *site)
{
    struct lifted_constant constant = {.op = op};
    struct op *function = op_climb(lifting->context, &lifting->scopes, op_parent(op),
                                   ends_visibility, lifting->document);
    const char *reason = obstacle(lifting, op, function);
    if (!reason && lifting->store)
        reason = read_weight(lifting->document, site, lifting->store, &constant.weight);
    if (reason) {
        warn_of_kept_data(lifting->document, &(struct data_site){.op = op}, reason);
        return;
    }
    if (lifting->constants.count && lifting->function != function)
        lift_constants(lifting);
    lifting->function = function;
    VECTOR_PUSH(lifting->context, &lifting->constants, constant);
}

/* The site of a large alias that the op names; or null. */
static const struct data_site *aliased_site(struct lifting *lifting, const struct op *op,
                                            reference_vector *references)
{
    op_references(lifting->document, op, references);
    for (size_t i = 0; i < references->count; i++) {
        const struct alias *alias =
            references->items[i].kind == REFERENCE_ALIAS
                ? aliases_find(&lifting->document->aliases, references->items[i].text)
                : NULL;
        const struct data_site *site =
            alias ? map_get(&lifting->large_aliases, alias->resolved) : NULL;
        if (site)
            return site;
    }
    return NULL;
}

void move_weights_to_arguments(struct rewriter *rewriter, size_t least_size,
                               struct weight_store *store)
{
    struct context *context = rewriter->context;
    struct lifting lifting = {rewriter, context, rewriter->document, .store = store};
    site_vector sites = find_data_sites(rewriter, false);
    struct map large_ops = {0};
    reference_vector references = {0};
    if (store)
        keep_absent_blobs(rewriter->document, sites, store);
    for (size_t i = sites.count; i--;) {
        struct data_site *site = &sites.items[i];
        if (site->size >= least_size && (site->kind == SITE_INLINE || site->blob))
            map_put(context, site->op ? &large_ops : &lifting.large_aliases,
                    site->op ? (void *)site->op : (void *)site->alias, site);
    }
    bool has_aliases = map_count(&lifting.large_aliases) != 0;
    for (struct op *op = walk_next(rewriter->root, rewriter->root); op;
         op = has_aliases ? walk_next(op, rewriter->root) : walk_built(op, rewriter->root)) {
        const struct data_site *site = map_get(&large_ops, op);
        if (site || (has_aliases && (site = aliased_site(&lifting, op, &references))))
            plan_argument(&lifting, op, site);
    }
    if (lifting.constants.count)
        lift_constants(&lifting);
    VECTOR_RELEASE(context, &references);
    finish_sites(context, &sites);
    VECTOR_RELEASE(context, &lifting.constants);
    map_release(context, &large_ops);
}
