/* Merges the predicates of all steps into one tree, in PDL's order: the questions that most
 * patterns ask come first, so that they are asked once. */
#include "core/select/program.h"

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
    struct map nodes; /* by chain and question */
    struct map ends;  /* by chain */
};

static struct node *append_node(struct merger *merger, struct node *chain)
{
    struct node *node = ARENA_NEW(merger->context, struct node);
    struct node *end = map_get(&merger->ends, chain);
    (end ? end : chain)->next = node;
    map_put(merger->context, &merger->ends, chain, node);
    return node;
}

/* The first node of a chain is empty, and only holds it. */
static struct node *follow(struct merger *merger, struct node *chain, struct predicate predicate)
{
    struct node *node = map_get_at(&merger->nodes, chain, predicate.question->id);
    if (!node) {
        node = append_node(merger, chain);
        node->question = predicate.question;
        *map_place(merger->context, &merger->nodes, chain, predicate.question->id) = node;
    }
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
        VECTOR_SORT(&step->predicates, compare_predicates);
        struct node *chain = program->tree;
        for (size_t j = 0; j < step->predicates.count; j++)
            chain = follow(&merger, chain, step->predicates.items[j]);
        append_node(&merger, chain)->accepts = step;
    }
    map_release(program->context, &merger.nodes);
    map_release(program->context, &merger.ends);
}
