/* Merges the predicates of all steps into one tree, in PDL's order: the questions that most
 * patterns ask come first, so that they are asked once. */
#include "core/select/keys.h"

static int compare_predicates(const void *a, const void *b)
{
    const struct question *first = ((const struct predicate *)a)->question;
    const struct question *second = ((const struct predicate *)b)->question;
    /* Departing from PDL, an op's name is tested before anything that takes decoding it. */
    bool first_names = position_is_root(first->position) && question_is_about_names(first);
    bool second_names = position_is_root(second->position) && question_is_about_names(second);
    const size_t keys[][2] = {
        {second_names, first_names},
        {second->uses, first->uses},
        {second->score, first->score},
        {first->position->depth, second->position->depth},
        {first->position->kind, second->position->kind},
        {first->kind, second->kind},
        {first->id, second->id},
    };
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i][0] != keys[i][1])
            return ORDER_OF(keys[i][0], keys[i][1]);
    return 0;
}

static void score_questions(const struct program *program)
{
    for (size_t i = 0; i < program->steps.count; i++) {
        const predicate_vector *predicates = &program->steps.items[i]->predicates;
        for (size_t j = 0; j < predicates->count; j++)
            predicates->items[j].question->uses++;
    }
    for (size_t i = 0; i < program->steps.count; i++) {
        const predicate_vector *predicates = &program->steps.items[i]->predicates;
        size_t total = 0;
        for (size_t j = 0; j < predicates->count; j++)
            total += predicates->items[j].question->uses * predicates->items[j].question->uses;
        for (size_t j = 0; j < predicates->count; j++)
            predicates->items[j].question->score += total;
    }
}

/* A chain of nodes is known by its first, which is never replaced. */
struct merger {
    struct context *context;
    struct map nodes;            /* by chain and question */
    struct map ends, tried_ends; /* by chain */
    struct map groups;           /* by chain and position: the first node */
    struct map takers;           /* by chain and outlet, from 1, or 0 for none: the first step */
    VECTOR(struct node *) pattern_groups; /* their first nodes */
};

static struct node *append_node(struct merger *merger, struct node *chain)
{
    struct node *node = ARENA_NEW(merger->context, struct node);
    struct node *end = map_get(&merger->ends, chain);
    (end ? end : chain)->next = node;
    map_put(merger->context, &merger->ends, chain, node);
    return node;
}

static void append_tried(struct merger *merger, struct node *chain, struct node *node)
{
    struct node *end = map_get(&merger->tried_ends, chain);
    (end ? end : chain)->next_tried = node;
    map_put(merger->context, &merger->tried_ends, chain, node);
}

/* Of the other two kinds of question, no position has both. */
static bool joins_group(struct merger *merger, const struct node *chain, struct node *node)
{
    const struct question *question = node->question;
    bool fits = question->kind == QUESTION_FITS;
    if (!fits && question->kind != QUESTION_TEXT &&
        (question->kind != QUESTION_AT || question->text.start))
        return false;
    void **place =
        map_place(merger->context, &merger->groups, chain, 2 * question->position->id + fits);
    struct node *first = *place;
    if (!first) {
        *place = node;
        if (fits)
            VECTOR_PUSH(merger->context, &merger->pattern_groups, node);
        return false;
    }
    node->next_peer = first->next_peer;
    first->next_peer = node;
    return true;
}

static void append_step(struct merger *merger, struct node *chain, struct step *step)
{
    struct node *node = append_node(merger, chain);
    node->accepts = step;
    if (step->pattern) { /* each has bindings of its own */
        step->pool = step->id;
        append_tried(merger, chain, node);
        return;
    }
    void **first =
        map_place(merger->context, &merger->takers, chain, step->outlet ? step->outlet->id + 1 : 0);
    if (!*first) {
        *first = step;
        append_tried(merger, chain, node);
    }
    step->pool = ((const struct step *)*first)->id;
}

/* The first node of a chain is empty, and only holds it. */
static struct node *follow(struct merger *merger, struct node *chain, struct predicate predicate,
                           const struct step *step)
{
    struct node *node = map_get_at(&merger->nodes, chain, predicate.question->id);
    if (!node) {
        node = append_node(merger, chain);
        node->question = predicate.question;
        *map_place(merger->context, &merger->nodes, chain, predicate.question->id) = node;
        if (!joins_group(merger, chain, node))
            append_tried(merger, chain, node);
    }
    if (predicate.question->kind == QUESTION_FITS)
        VECTOR_PUSH(merger->context, &node->step_ids, step->id);
    if (!question_is_switch(predicate.question))
        return node->child ? node->child : (node->child = ARENA_NEW(merger->context, struct node));
    struct interned *branch = intern_entry(merger->context, &node->cases, predicate.answer);
    if (!branch->data)
        branch->data = ARENA_NEW(merger->context, struct node);
    return branch->data;
}

void program_finish(struct program *program)
{
    struct merger merger = {.context = program->context};
    score_questions(program);
    program->tree = ARENA_NEW(program->context, struct node);
    for (size_t i = 0; i < program->steps.count; i++) {
        struct step *step = program->steps.items[i];
        if (!step->pattern)
            VECTOR_SORT(&step->predicates, compare_predicates);
        struct node *chain = program->tree;
        for (size_t j = 0; j < step->predicates.count; j++)
            chain = follow(&merger, chain, step->predicates.items[j], step);
        append_step(&merger, chain, step);
    }
    while (merger.pattern_groups.count)
        index_pattern_group(program->context, VECTOR_POP(&merger.pattern_groups));
    VECTOR_RELEASE(program->context, &merger.pattern_groups);
    struct map *maps[] = {&merger.nodes, &merger.ends, &merger.tried_ends, &merger.groups,
                          &merger.takers};
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        map_release(program->context, maps[i]);
}
