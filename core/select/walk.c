/* Takes each op through the predicate tree once. */
#include "core/select/matcher.h"

/* The tests of a group that may hold for one key. */
struct peer {
    const struct node *node;
    const struct peer *next;
};

static void accept(struct matcher *matcher, const struct step *step, struct op *op)
{
    match_vector *matches = step->outlet ? &matcher->selectors[step->outlet->id].matches
                                         : &matcher->pools[step->id].matches;
    if (!matches->count || VECTOR_LAST(matches).op != op)
        VECTOR_PUSH(matcher->context, matches, (struct match){op, NULL});
}

static void try_test(struct matcher *matcher, const struct node *node, struct op *op)
{
    if (predicate_holds(matcher, (struct predicate){(struct question *)node->question, NO_TEXT},
                        op))
        VECTOR_PUSH(matcher->context, &matcher->chains, node->child);
}

/* Aliases and lines differ between documents, so each has an index of its own. */
static const struct interner *index_group(struct matcher *matcher, const struct node *first)
{
    struct context *context = matcher->context;
    struct interner *index = map_get(&matcher->groups, first);
    if (index)
        return index;
    map_put(context, &matcher->groups, first, index = ARENA_NEW(context, struct interner));
    for (const struct node *node = first; node; node = node->next_peer) {
        size_t cursor = 0;
        for (struct text key; (key = next_wanted_key(matcher, node->question, &cursor)).start;) {
            struct interned *entry = intern_entry(context, index, arena_text(context, key));
            struct peer peer = {node, entry->data};
            if (!peer.next || peer.next->node != node)
                entry->data = arena_copy(context, &peer, 1, sizeof peer);
        }
    }
    return index;
}

static void try_group(struct matcher *matcher, const struct node *first, struct op *op)
{
    const struct interner *index = index_group(matcher, first);
    size_t cursor = 0;
    for (struct text key; (key = next_key(matcher, first->question, op, &cursor)).start;)
        for (const struct peer *peer = interner_data(matcher->context, index, key); peer;
             peer = peer->next)
            try_test(matcher, peer->node, op);
}

static void visit_node(struct matcher *matcher, const struct node *node, struct op *op)
{
    if (node->accepts) {
        accept(matcher, node->accepts, op);
    } else if (node == matcher->name_switch) {
        if (matcher->name_chains[op->name])
            VECTOR_PUSH(matcher->context, &matcher->chains, matcher->name_chains[op->name]);
    } else if (node->next_peer) {
        try_group(matcher, node, op);
    } else if (node->child) {
        try_test(matcher, node, op);
    } else {
        size_t cursor = 0;
        for (struct text answer;
             (answer = next_answer(matcher, node->question, op, &cursor)).start;) {
            const struct node *chain = interner_data(matcher->context, &node->cases, answer);
            if (chain)
                VECTOR_PUSH(matcher->context, &matcher->chains, chain);
        }
    }
}

static void walk_tree(struct matcher *matcher, const struct node *chain, struct op *op)
{
    for (;; chain = VECTOR_POP(&matcher->chains)) {
        for (const struct node *node = chain->next_tried; node; node = node->next_tried)
            visit_node(matcher, node, op);
        if (!matcher->chains.count)
            return;
    }
}

/* Nearly every selector starts with an op's name, and a document has few names. */
static void resolve_name_switch(struct matcher *matcher)
{
    const struct document *document = matcher->document;
    const struct node *node = matcher->program->tree->next;
    while (node && !(node->question && node->question->kind == QUESTION_NAME &&
                     position_is_root(node->question->position)))
        node = node->next;
    matcher->name_switch = node;
    matcher->name_chains = arena_array(matcher->context, document->op_names.count, sizeof node);
    for (size_t i = 0; node && i < document->op_names.count; i++)
        matcher->name_chains[i] =
            interner_data(matcher->context, &node->cases, document->op_names.items[i].text);
}

/* Passes over a lazy body in which nothing can match. `may_match` is by op name. */
static struct op *next_candidate(const struct op *op, const struct op *root, const bool *may_match)
{
    const struct lazy_body *body = op_lazy_body(op);
    for (size_t i = 0; body && i < body->op_name_count; i++)
        if (may_match[body->op_names[i]])
            body = NULL;
    return body ? walk_past(op, root) : walk_next(op, root);
}

void walk_document(struct matcher *matcher)
{
    struct context *context = matcher->context;
    struct document *document = matcher->document;
    const struct program *program = matcher->program;
    resolve_name_switch(matcher);
    const struct node *first = program->tree->next;
    bool asks_only_names = first && first == matcher->name_switch && !first->next;
    bool *may_match = arena_array(context, document->op_names.count, sizeof *may_match);
    for (size_t i = 0; i < document->op_names.count; i++)
        may_match[i] = program_may_match(program, document->op_names.items[i].text);
    for (struct op *op = document->root; (op = next_candidate(op, document->root, may_match));) {
        const struct node *chain = asks_only_names ? matcher->name_chains[op->name] : program->tree;
        if (chain)
            walk_tree(matcher, chain, op);
    }
}
