#include "core/clone/converted_symbols.h"

#include "core/clone/subprogram.h"
#include "core/dialect/linkage.h"

/* A symbol that converted ops use, and that must change with them. */
struct reached {
    struct op *symbol;
    const struct symbol_use *use;    /* the first that reached it */
    const struct symbol_use *holder; /* one that needs it as it is; or null */
};

struct search {
    struct converted_symbols *symbols;
    struct context *context;
    struct document *document;
    VECTOR(struct reached) reached;
    struct map numbers; /* by symbol: its index plus one, or SIZE_MAX if it stays */
    struct map climbs;
    struct user_filter filter;
};

void convert_clone(struct converted_symbols *symbols, const struct op *original, struct op *clone)
{
    struct substitution *substitution =
        symbols->conversion ? conversion_substitution(symbols->conversion) : NULL;
    if (op_is_symbol(original))
        substitution = subprogram_renewal(symbols->rewriter->document, original,
                                          &symbols->next_distinct, substitution);
    if (substitution)
        rewriter_substitute(symbols->rewriter, clone, substitution);
    if (symbols->conversion)
        conversion_add(symbols->conversion, clone);
}

void convert_in_place(struct converted_symbols *symbols, struct op *op)
{
    rewriter_substitute(symbols->rewriter, op, conversion_substitution(symbols->conversion));
    conversion_add(symbols->conversion, op);
}

#define FOR_EACH_USE_IN(name, search, op)                                                          \
    for (const struct symbol_use *name = symbol_first_use_in((search)->document, op); name;        \
         name = name->next_of_user)                                                                \
        if (name->symbol && !name->inner && op_is_symbol(name->symbol))

static void reach_from(struct search *search, struct op *root)
{
    struct conversion *conversion = search->symbols->conversion;
    FOR_EACH_NESTED_OP (op, root) {
        FOR_EACH_USE_IN(use, search, op)
        {
            if (map_get_size(&search->numbers, use->symbol))
                continue;
            bool changes = !op_is_converted(conversion, use->symbol) &&
                           conversion_changes_symbol(conversion, use->symbol);
            if (changes)
                VECTOR_PUSH(search->context, &search->reached,
                            (struct reached){use->symbol, use, NULL});
            map_put_size(search->context, &search->numbers, use->symbol,
                         changes ? search->reached.count : SIZE_MAX);
        }
    }
}

/* Null if it is none of them. */
static struct reached *reached_of(const struct search *search, const struct op *symbol)
{
    size_t number = map_get_size(&search->numbers, symbol);
    return number && number != SIZE_MAX ? &search->reached.items[number - 1] : NULL;
}

static bool is_reached(const struct op *op, const void *search)
{
    return reached_of(search, op) != NULL;
}

/* A symbol that stays for another user still needs all that it uses. */
static void find_holders(struct search *search)
{
    op_vector held = {0};
    for (size_t i = 0; i < search->reached.count; i++) {
        struct reached *reached = &search->reached.items[i];
        reached->holder = search->symbols->works_in_place ? NULL : reached->use;
        FOR_EACH_SYMBOL_USE (use, search->document, reached->symbol)
            if (!op_is_converted(search->symbols->conversion, use->user) &&
                !op_climb(search->context, &search->climbs, use->user, is_reached, search))
                reached->holder = use;
        if (reached->holder)
            VECTOR_PUSH(search->context, &held, reached->symbol);
    }
    while (held.count) {
        struct op *root = VECTOR_POP(&held);
        FOR_EACH_NESTED_OP (op, root) {
            FOR_EACH_USE_IN(use, search, op)
            {
                struct reached *reached = reached_of(search, use->symbol);
                if (reached && !reached->holder) {
                    reached->holder = use;
                    VECTOR_PUSH(search->context, &held, reached->symbol);
                }
            }
        }
    }
    VECTOR_RELEASE(search->context, &held);
}

static void check_reached(const struct search *search, struct reached reached)
{
    if (map_get(&search->symbols->copies, reached.symbol))
        return;
    struct linked_symbol linked = symbol_linkage(search->document, reached.symbol);
    if (linked.linkage == LINKAGE_DECLARED)
        fail_with_note(search->context, symbol_use_place(reached.use),
                       op_place(search->document, reached.symbol), "it is declared here",
                       "'%.*s' is defined elsewhere, with the types that it has; select it too if "
                       "that will change",
                       TEXT_SHOWN(reached.use->path));
    if (linked.may_be_mutable && reached.holder)
        fail_with_note(search->context, symbol_use_place(reached.use),
                       symbol_use_place(reached.holder), "this use keeps the old type",
                       "'%.*s' may be written to, so a copy of another type would split its state; "
                       "map all its users with --replace",
                       TEXT_SHOWN(reached.use->path));
}

static bool is_converted_user(struct user_filter *filter, struct op *user)
{
    const struct search *search =
        (const struct search *)((char *)filter - offsetof(struct search, filter));
    return op_is_converted(search->symbols->conversion, user);
}

static void convert_reached(struct search *search, struct reached reached)
{
    struct converted_symbols *symbols = search->symbols;
    if (!reached.holder) {
        convert_in_place(symbols, reached.symbol);
    } else if (!map_get(&symbols->copies, reached.symbol)) {
        struct op *copy =
            rewriter_clone(symbols->rewriter, reached.symbol, point_after(reached.symbol),
                           &(struct cloning){.options = CLONE_ALL});
        convert_clone(symbols, reached.symbol, copy);
        map_put(search->context, &symbols->copies, reached.symbol, copy);
    }
}

void convert_reached_symbols(struct converted_symbols *symbols, const op_vector *roots)
{
    struct rewriter *rewriter = symbols->rewriter;
    struct search search = {symbols, rewriter->context, rewriter->document,
                            .filter = {is_converted_user}};
    for (size_t i = 0; i < roots->count; i++)
        if (!(roots->items[i]->flags & OP_ERASED) &&
            !op_is_converted(symbols->conversion, op_parent(roots->items[i])))
            reach_from(&search, roots->items[i]);
    for (size_t i = 0; i < search.reached.count; i++)
        reach_from(&search, search.reached.items[i].symbol);
    find_holders(&search);
    for (size_t i = 0; i < search.reached.count; i++)
        check_reached(&search, search.reached.items[i]);
    for (size_t i = 0; i < search.reached.count; i++)
        convert_reached(&search, search.reached.items[i]);
    for (size_t i = 0; i < search.reached.count; i++) {
        struct op *symbol = search.reached.items[i].symbol;
        if (search.reached.items[i].holder)
            rewriter_replace_symbol_uses(rewriter, symbol, map_get(&symbols->copies, symbol),
                                         &search.filter);
    }
    VECTOR_RELEASE(search.context, &search.reached);
    map_release(search.context, &search.numbers);
    map_release(search.context, &search.climbs);
}
