/* Relates matches to the ops around them: `a/b`, `a//b`, :parent and :top. */
#include "core/select/matcher.h"

/* A module that holds the whole file is its top level too, whether or not it is written. */
static bool is_at_top_level(const struct matcher *matcher, const struct op *op)
{
    const struct op *parent = op_parent(op);
    const struct op *root = matcher->document->root;
    return parent == root || (op_parent(parent) == root && parent->name == root->name &&
                              !parent->previous && !parent->next);
}

/* The number of matches that start at `place` or before it. */
static size_t count_through(const match_vector *matches, const char *place)
{
    size_t low = 0;
    for (size_t high = matches->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (matches->items[middle].op->start <= place)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static const match_vector *outermost_of(struct matcher *matcher, struct match_set *set)
{
    if (!set->outermost.count)
        for (size_t i = 0; i < set->matches.count; i++)
            if (!i || set->matches.items[i].op->start >= VECTOR_LAST(&set->outermost).op->end)
                VECTOR_PUSH(matcher->context, &set->outermost, set->matches.items[i]);
    return &set->outermost;
}

static void add_if_related(struct matcher *matcher, const struct step *step, struct match match,
                           match_vector *related)
{
    if (!step->is_child ||
        set_member(matcher, matcher->steps[step->previous->id], op_parent(match.op)))
        VECTOR_PUSH(matcher->context, related, match);
}

/* Many steps may share either list, so the shorter is walked and the longer searched. */
void find_related(struct matcher *matcher, const struct step *step, const match_vector *candidates,
                  match_vector *related)
{
    if (!step->previous) {
        for (size_t i = 0; i < candidates->count; i++)
            if (is_at_top_level(matcher, candidates->items[i].op))
                VECTOR_PUSH(matcher->context, related, candidates->items[i]);
        return;
    }
    const match_vector *above = outermost_of(matcher, matcher->steps[step->previous->id]);
    for (size_t i = 0; above->count < candidates->count && i < above->count; i++) {
        const struct op *outer = above->items[i].op;
        for (size_t j = count_through(candidates, outer->start);
             j < candidates->count && candidates->items[j].op->start < outer->end; j++)
            add_if_related(matcher, step, candidates->items[j], related);
    }
    for (size_t i = 0; above->count >= candidates->count && i < candidates->count; i++) {
        const struct op *op = candidates->items[i].op;
        size_t count = count_through(above, op->start);
        if (count && above->items[count - 1].op != op &&
            op->start < above->items[count - 1].op->end)
            add_if_related(matcher, step, candidates->items[i], related);
    }
}

static bool is_top(struct document *document, const struct op *op)
{
    const struct op *parent = op_parent(op);
    return !parent->parent || op_is_symbol_table(document, parent) ||
           op_is_function(document, parent);
}

/* The ops on the way remember the answer, so that deep nests take linear time. */
static struct op *top_of(struct matcher *matcher, struct op *op)
{
    struct op *known = op;
    while (!map_get(&matcher->tops, known) && !is_top(matcher->document, known))
        known = op_parent(known);
    struct op *top = map_get(&matcher->tops, known);
    for (top = top ? top : known; op != known; op = op_parent(op))
        map_put(matcher->context, &matcher->tops, op, top);
    return top;
}

void move_outward(struct matcher *matcher, const struct stage *stage, match_vector *matches)
{
    size_t count = 0;
    for (size_t i = 0; i < matches->count; i++) {
        struct op *op = matches->items[i].op;
        op = stage->kind == STAGE_TOP ? top_of(matcher, op) : op_parent(op);
        if (op->parent)
            matches->items[count++] = (struct match){op, NULL};
    }
    matches->count = count;
    sort_matches(matcher->context, matches);
}
