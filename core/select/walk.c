/* Takes each op through the predicate tree once. */
#include "core/select/keys.h"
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

/* The first way in which a pattern matches counts. Its bounds may move until the root is done. */
static void accept_pattern(struct matcher *matcher, const struct step *step, const struct op *root)
{
    if (matcher->last_roots[step->id] == root)
        return;
    matcher->last_roots[step->id] = root;
    size_t count = step->pattern->slot_count;
    VECTOR_RESERVE(matcher->context, &matcher->bounds, matcher->bounds.count + count);
    memcpy(matcher->bounds.items + matcher->bounds.count, matcher->fitter.bounds,
           count * sizeof(struct bound));
    matcher->bounds.count += count;
    VECTOR_PUSH(matcher->context, &matcher->found,
                (struct pattern_match){step->pattern, NULL, step});
}

static void walk_tree(struct matcher *matcher, const struct node *chain, struct op *op);

/* What follows each way in which an op fits. */
struct descent {
    struct goal goal;
    struct matcher *matcher;
    const struct node *node;
    struct op *root;
};

static bool has_all_matches(const struct descent *descent)
{
    for (size_t i = 0; i < descent->node->step_ids.count; i++)
        if (descent->matcher->last_roots[descent->node->step_ids.items[i]] != descent->root)
            return false;
    return true;
}

static bool descend(struct fitter *fitter, const struct goal *goal)
{
    (void)fitter;
    const struct descent *descent = (const struct descent *)goal;
    walk_tree(descent->matcher, descent->node->child, descent->root);
    return has_all_matches(descent);
}

/* What lies below a fit needs its bindings, and so is walked at once. The recursion is bounded by
 * the size of a pattern. */
static void try_fits(struct matcher *matcher, const struct node *first, struct op *root)
{
    const struct position *position = first->question->position;
    struct op *op = position->parent ? locate(matcher, position, root).op : root;
    size_t base = matcher->chains.count;
    static const struct goal descending = {.finish = descend};
    find_pattern_peers(&matcher->fitter, first, op, &matcher->chains);
    while (matcher->chains.count > base) {
        struct descent descent = {descending, matcher, VECTOR_POP(&matcher->chains), root};
        const struct question *question = descent.node->question;
        matcher->fitter.bounds[question->low] = (struct bound){.op = op};
        if (!has_all_matches(&descent))
            fit_op(&matcher->fitter, question->pattern, op, &descent.goal);
        matcher->fitter.bounds[question->low].op = NULL;
    }
}

/* A name mostly meets the switch that it met last. */
static void switch_on_name(struct matcher *matcher, const struct node *node, struct op *root)
{
    const struct op *op = locate(matcher, node->question->position, root).op;
    if (!op)
        return;
    struct name_case *known = &matcher->last_cases[op->name];
    if (known->node != node)
        *known = (struct name_case){node, interner_data(matcher->context, &node->cases,
                                                        op_name(matcher->document, op)->text)};
    if (known->chain)
        VECTOR_PUSH(matcher->context, &matcher->chains, known->chain);
}

static void visit_node(struct matcher *matcher, const struct node *node, struct op *op)
{
    if (node->accepts && node->accepts->pattern) {
        accept_pattern(matcher, node->accepts, op);
    } else if (node->accepts) {
        accept(matcher, node->accepts, op);
    } else if (node->step_ids.count) {
        try_fits(matcher, node, op);
    } else if (node == matcher->name_switch) {
        if (matcher->name_chains[op->name])
            VECTOR_PUSH(matcher->context, &matcher->chains, matcher->name_chains[op->name]);
    } else if (node->next_peer) {
        try_group(matcher, node, op);
    } else if (node->child) {
        try_test(matcher, node, op);
    } else if (node->question->kind == QUESTION_NAME) {
        switch_on_name(matcher, node, op);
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
    for (size_t base = matcher->chains.count;; chain = VECTOR_POP(&matcher->chains)) {
        for (const struct node *node = chain->next_tried; node; node = node->next_tried)
            visit_node(matcher, node, op);
        if (matcher->chains.count == base)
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
    matcher->asks_only_names = node && node == matcher->program->tree->next && !node->next;
    matcher->name_chains = arena_array(matcher->context, document->op_names.count, sizeof node);
    for (size_t i = 0; node && i < document->op_names.count; i++)
        matcher->name_chains[i] =
            interner_data(matcher->context, &node->cases, document->op_names.items[i].text);
}

struct matcher *matcher_create(const struct program *program, struct document *document)
{
    struct context *context = document->context;
    struct matcher *matcher = ARENA_NEW(context, struct matcher);
    matcher->context = matcher->scratch.context = matcher->expansion.context = context;
    matcher->document = matcher->fitter.document = document;
    matcher->program = program;
    matcher->fitter.bounds = arena_array(context, program->slot_count, sizeof(struct bound));
    matcher->last_roots = arena_array(context, program->pattern_count ? program->steps.count : 0,
                                      sizeof(struct op *));
    resolve_name_switch(matcher);
    matcher->last_cases = arena_array(context, document->op_names.count, sizeof(struct name_case));
    matcher->chances = arena_array(context, document->op_names.count, sizeof(enum chance));
    matcher->may_be_inner = arena_array(context, document->op_names.count, sizeof(bool));
    for (size_t i = 0; i < document->op_names.count; i++)
        matcher->may_be_inner[i] =
            program->has_bare_inner_name ||
            interner_find(context, &program->inner_names, document->op_names.items[i].text);
    return matcher;
}

struct fitter *matcher_fitter(struct matcher *matcher)
{
    return &matcher->fitter;
}

void matcher_exclude(struct matcher *matcher, const struct op *op)
{
    if (matcher->may_be_inner[op->name])
        map_add(matcher->context, &matcher->excluded, op);
}

static bool may_match(const struct matcher *matcher, uint32_t name)
{
    if (matcher->chances[name] == CHANCE_UNKNOWN)
        matcher->chances[name] =
            program_may_match(matcher->program, matcher->document->op_names.items[name].text)
                ? CHANCE_SOME
                : CHANCE_NONE;
    return matcher->chances[name] == CHANCE_SOME;
}

struct op *matcher_next_op(const struct matcher *matcher, const struct op *op)
{
    const struct op *root = matcher->document->root;
    const struct lazy_body *body = op_lazy_body(op);
    for (size_t i = 0; body && i < body->op_name_count; i++)
        if (may_match(matcher, body->op_names[i]))
            body = NULL;
    return body ? walk_past(op, root) : walk_next(op, root);
}

static int compare_pattern_matches(const void *a, const void *b)
{
    return ORDER_OF(((const struct pattern_match *)a)->step->id,
                    ((const struct pattern_match *)b)->step->id);
}

const pattern_match_vector *matcher_match_root(struct matcher *matcher, struct op *root)
{
    const struct node *tree = matcher->program->tree;
    const struct node *chain = matcher->asks_only_names ? matcher->name_chains[root->name] : tree;
    matcher->found.count = matcher->bounds.count = matcher->fitter.step_count = 0;
    if (!chain)
        return &matcher->found;
    walk_tree(matcher, chain, root);
    const struct bound *bounds = matcher->bounds.items;
    for (size_t i = 0; i < matcher->found.count; i++) {
        struct pattern_match *match = &matcher->found.items[i];
        match->bounds = bounds;
        bounds += match->pattern->slot_count;
    }
    if (matcher->found.count > 1)
        VECTOR_SORT(&matcher->found, compare_pattern_matches);
    return &matcher->found;
}

static void keep_matched_ops(struct matcher *matcher, struct pattern_match match)
{
    struct op **ops = arena_array(matcher->context, match.pattern->ops.count, sizeof(struct op *));
    for (size_t i = 0; i < match.pattern->ops.count; i++)
        ops[i] = matched_op(match, i);
    *map_place(matcher->context, &matcher->matched_ops, ops[0], match.step->id) = (void *)ops;
    accept(matcher, match.step, ops[0]);
}

void walk_document(struct matcher *matcher)
{
    for (struct op *op = matcher->document->root; (op = matcher_next_op(matcher, op));) {
        if (matcher->asks_only_names ? !matcher->name_chains[op->name]
                                     : !op_has_symbol(op) && !may_match(matcher, op->name))
            continue;
        const pattern_match_vector *found = matcher_match_root(matcher, op);
        for (size_t i = 0; i < found->count; i++)
            keep_matched_ops(matcher, found->items[i]);
    }
}
