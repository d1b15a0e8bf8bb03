/* Erases the private symbols that no public one reaches. */
#include "core/clone/commands.h"
#include "core/dialect/conventions.h"
#include "core/dialect/symbol_strings.h"

struct candidate {
    bool is_reached;
    op_vector needs; /* the symbols that are named in it */
};

static bool is_candidate(const struct op *op, const void *candidates)
{
    return op_is_symbol(op) && map_get(candidates, op);
}

struct reach {
    struct context *context;
    struct map candidates, holders;
    op_vector reached; /* and not yet followed */
};

static void add_need(struct reach *reach, struct op *user, struct op *symbol)
{
    struct op *holder =
        op_climb(reach->context, &reach->holders, user, is_candidate, &reach->candidates);
    struct candidate *candidate = holder ? map_get(&reach->candidates, holder) : NULL;
    op_vector *needs = candidate && !candidate->is_reached ? &candidate->needs : &reach->reached;
    VECTOR_PUSH(reach->context, needs, symbol);
}

static void drop_reached(struct reach *reach, op_vector *symbols)
{
    while (reach->reached.count) {
        struct candidate *candidate = map_get(&reach->candidates, VECTOR_POP(&reach->reached));
        candidate->is_reached = true;
        while (candidate->needs.count)
            VECTOR_PUSH(reach->context, &reach->reached, VECTOR_POP(&candidate->needs));
    }
    size_t count = 0;
    for (size_t i = 0; i < symbols->count; i++)
        if (!((struct candidate *)map_get(&reach->candidates, symbols->items[i]))->is_reached)
            symbols->items[count++] = symbols->items[i];
    symbols->count = count;
}

void strip_unused(struct rewriter *rewriter)
{
    struct context *context = rewriter->context;
    struct document *document = rewriter->document;
    struct reach reach = {.context = context};
    op_vector symbols = {0};
    for (struct op *op = rewriter->root; op; op = walk_built(op, rewriter->root)) {
        if (op_is_symbol(op) && !op_has_used_results(op) && op_is_private(document, op)) {
            map_put(context, &reach.candidates, op, ARENA_NEW(context, struct candidate));
            VECTOR_PUSH(context, &symbols, op);
        }
    }
    for (size_t i = 0; i < symbols.count; i++)
        FOR_EACH_SYMBOL_USE (use, document, LISTED_OP(&symbols, i))
            add_need(&reach, use->user, symbols.items[i]);
    drop_reached(&reach, &symbols);
    mention_vector mentions = find_string_mentions(document, &symbols);
    for (size_t i = 0; i < mentions.count; i++)
        add_need(&reach, mentions.items[i].user, mentions.items[i].symbol);
    drop_reached(&reach, &symbols);
    for (size_t i = 0; i < symbols.count; i++) {
        rewriter_attach_comments(symbols.items[i], OP_WITH_COMMENTS_ABOVE);
        rewriter_erase(rewriter, symbols.items[i]);
    }
    rewriter_sweep(rewriter, SWEEP_ALL, NO_TEXT);
    map_release(context, &reach.candidates);
    map_release(context, &reach.holders);
    VECTOR_RELEASE(context, &symbols);
    VECTOR_RELEASE(context, &reach.reached);
    VECTOR_RELEASE(context, &mentions);
}
