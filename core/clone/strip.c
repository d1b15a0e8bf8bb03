/* Erases the private symbols that no public one reaches. */
#include "core/clone/commands.h"
#include "core/dialect/conventions.h"

struct candidate {
    bool is_reached;
    op_vector needs; /* the symbols that are named in it */
};

static bool is_candidate(const struct op *op, const void *candidates)
{
    return op_is_symbol(op) && map_get(candidates, op);
}

static bool has_used_results(const struct op *op)
{
    for (size_t i = 0; i < op->result_count; i++)
        if (use_first_live(op_result(op, i)->first_use))
            return true;
    return false;
}

void strip_unused(struct rewriter *rewriter)
{
    struct context *context = rewriter->context;
    struct document *document = rewriter->document;
    struct map candidates = {0};
    struct map holders = {0};
    op_vector symbols = {0};
    op_vector reached = {0};
    for (struct op *op = rewriter->root; op; op = walk_built(op, rewriter->root)) {
        if (op_is_symbol(op) && !has_used_results(op) && op_is_private(document, op)) {
            map_put(context, &candidates, op, ARENA_NEW(context, struct candidate));
            VECTOR_PUSH(context, &symbols, op);
        }
    }
    for (size_t i = 0; i < symbols.count; i++) {
        FOR_EACH_SYMBOL_USE (use, document, LISTED_OP(&symbols, i)) {
            struct op *holder = op_climb(context, &holders, use->user, is_candidate, &candidates);
            op_vector *needs =
                holder ? &((struct candidate *)map_get(&candidates, holder))->needs : &reached;
            VECTOR_PUSH(context, needs, symbols.items[i]);
        }
    }
    while (reached.count) {
        struct candidate *candidate = map_get(&candidates, VECTOR_POP(&reached));
        candidate->is_reached = true;
        while (candidate->needs.count)
            VECTOR_PUSH(context, &reached, VECTOR_POP(&candidate->needs));
    }
    for (size_t i = 0; i < symbols.count; i++) {
        struct op *op = symbols.items[i];
        if (((struct candidate *)map_get(&candidates, op))->is_reached)
            continue;
        rewriter_attach_comments(op, OP_WITH_COMMENTS_ABOVE);
        rewriter_erase(rewriter, op);
    }
    rewriter_sweep(rewriter, SWEEP_ALL, NO_TEXT);
    map_release(context, &candidates);
    map_release(context, &holders);
    VECTOR_RELEASE(context, &symbols);
    VECTOR_RELEASE(context, &reached);
}
