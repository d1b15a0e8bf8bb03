/* Settles the steps in order, from what the walk has found for them. */
#include "core/select/matcher.h"

static void keep_if(struct matcher *matcher, struct predicate predicate, match_vector *matches)
{
    size_t count = 0;
    for (size_t i = 0; i < matches->count; i++)
        if (predicate_holds(matcher, predicate, matches->items[i].op))
            matches->items[count++] = matches->items[i];
    matches->count = count;
}

static void pick(struct matcher *matcher, const struct position *position, match_vector *matches)
{
    size_t count = 0;
    for (size_t i = 0; i < matches->count; i++) {
        const struct value *value = locate(matcher, position, matches->items[i].op).value;
        if (value && value_defining_op(value))
            matches->items[count++] = (struct match){value_defining_op(value), NULL};
    }
    matches->count = count;
    sort_matches(matcher->context, matches);
}

static const struct match *find_nth(const struct stage *stage, const match_vector *matches)
{
    if (stage->number > matches->count)
        return NULL;
    return &matches->items[stage->counts_from_end ? matches->count - stage->number
                                                  : stage->number - 1];
}

static void run_stage(struct matcher *matcher, const struct stage *stage, match_vector *matches)
{
    if (stage->kind == STAGE_FILTER) {
        keep_if(matcher, stage->predicate, matches);
    } else if (stage->kind == STAGE_PICK) {
        pick(matcher, stage->picked, matches);
    } else if (stage->kind == STAGE_PARENT || stage->kind == STAGE_TOP) {
        move_outward(matcher, stage, matches);
    } else if (stage->kind != STAGE_NTH) {
        grow_slice(matcher, stage, matches);
    } else {
        const struct match *match = find_nth(stage, matches);
        matches->count = match != NULL;
        if (match)
            matches->items[0] = *match;
    }
}

static size_t first_slice_stage(const struct step *step)
{
    size_t index = 0;
    while (index < step->stages.count && step->stages.items[index].kind != STAGE_DEFS &&
           step->stages.items[index].kind != STAGE_USERS &&
           step->stages.items[index].kind != STAGE_MATCHED)
        index++;
    return index;
}

static void add_matched_ops(struct matcher *matcher, const struct step *step, match_vector *matches)
{
    for (size_t i = 0, root_count = matches->count; i < root_count; i++) {
        struct op **ops = map_get_at(&matcher->matched_ops, matches->items[i].op, step->id);
        for (size_t j = 1; j < step->pattern->ops.count; j++)
            VECTOR_PUSH(matcher->context, matches, (struct match){ops[j], NULL});
    }
    sort_matches(matcher->context, matches);
}

static void run_slices(struct matcher *matcher, const struct step *step, match_vector *matches)
{
    if (step->pattern)
        add_matched_ops(matcher, step, matches);
    for (size_t i = first_slice_stage(step); !step->pattern && i < step->stages.count; i++)
        run_stage(matcher, &step->stages.items[i], matches);
}

/* Returns how many stages it has run: a leading :nth needs no copy of the others. */
static size_t take_candidates(struct matcher *matcher, const struct step *step,
                              const match_vector *candidates, match_vector *seeds)
{
    if (step->previous || step->is_child) {
        find_related(matcher, step, candidates, seeds);
    } else if (step->waiting.count || !step->stages.count ||
               step->stages.items[0].kind != STAGE_NTH) {
        append_matches(matcher->context, seeds, candidates);
    } else {
        const struct match *match = find_nth(&step->stages.items[0], candidates);
        if (match)
            VECTOR_PUSH(matcher->context, seeds, *match);
        return 1;
    }
    return 0;
}

/* The step's candidates become the seeds of its slices. One that takes them as they are shares
 * them, with their indexes. */
static void settle_step(struct matcher *matcher, const struct step *step)
{
    struct match_set *pool = &matcher->pools[step->pool];
    match_vector *seeds = &matcher->seeds[step->id];
    if (step_is_plain(step)) {
        matcher->steps[step->id] = pool;
        *seeds = pool->matches;
        return;
    }
    size_t stages_done = take_candidates(matcher, step, &pool->matches, seeds);
    for (size_t i = 0; i < step->waiting.count; i++)
        keep_if(matcher, step->waiting.items[i], seeds);
    for (size_t i = 0; step->results && i < seeds->count; i++)
        seeds->items[i].results =
            choose_result(matcher->context,
                          locate(matcher, step->results, seeds->items[i].op).first_result, NULL);
    for (size_t i = stages_done; i < first_slice_stage(step); i++)
        run_stage(matcher, &step->stages.items[i], seeds);
    matcher->steps[step->id] = ARENA_NEW(matcher->context, struct match_set);
    match_vector *matches = &matcher->steps[step->id]->matches;
    append_matches(matcher->context, matches, seeds);
    run_slices(matcher, step, matches);
}

static bool asks_for_text(struct predicate predicate)
{
    enum position_kind kind = predicate.question->position->kind;
    return kind == POSITION_ATTRIBUTE || kind == POSITION_TYPE;
}

/* Collects the ops below which steps ask for types or attributes. False if one may ask anywhere. */
static bool find_asking_scopes(struct matcher *matcher, struct map *scopes)
{
    struct map earlier_steps = {0};
    for (size_t i = 0; i < matcher->program->steps.count; i++) {
        const struct step *step = matcher->program->steps.items[i];
        bool asks = false;
        for (size_t j = 0; j < step->stages.count; j++)
            if (step->stages.items[j].kind == STAGE_FILTER &&
                asks_for_text(step->stages.items[j].predicate))
                return false;
        for (size_t j = 0; j < step->predicates.count; j++) {
            struct predicate predicate = step->predicates.items[j];
            asks |= asks_for_text(predicate);
            if (asks_for_text(predicate) &&
                (!step->previous || predicate.question->position->depth))
                return false;
        }
        const struct match_set *above = asks ? matcher->steps[step->previous->id] : NULL;
        if (above && map_add(matcher->context, &earlier_steps, above))
            for (size_t j = 0; j < above->matches.count; j++)
                map_add(matcher->context, scopes, above->matches.items[j].op);
    }
    return true;
}

static bool is_scope(const struct op *op, const void *scopes)
{
    return map_get(scopes, op) != NULL;
}

/* The walk asks about an op before it knows whether that lies on the step's path. */
static void warn_of_hidden(struct matcher *matcher)
{
    struct map scopes = {0};
    struct map climbed = {0};
    bool is_confined = matcher->hidden_ops.count && find_asking_scopes(matcher, &scopes);
    const struct op *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < matcher->hidden_ops.count; i++) {
        struct op *op = matcher->hidden_ops.items[i];
        if (is_confined && !op_climb(matcher->context, &climbed, op_parent(op), is_scope, &scopes))
            continue;
        first = first && first->start < op->start ? first : op;
        count++;
    }
    if (first)
        warn_at(matcher->context, op_place(matcher->document, first),
                "a filter needs a type or attribute that the custom form of %zu op%s hides, first "
                "of this '%.*s'; name your compiler with --opt, or describe %s with --ops FILE",
                count, count == 1 ? "" : "s", TEXT_SHOWN(op_name(matcher->document, first)->text),
                count == 1 ? "it" : "them");
}

static bool mentions_op_name(struct matcher *matcher, struct text word)
{
    const struct program *program = matcher->program;
    for (size_t i = 0; i < program->names.count; i++) {
        struct mentioned_name name = program->names.items[i];
        if (!name.sigil && pattern_matches(matcher, arena_text(matcher->context, name.text), word))
            return true;
    }
    return program->has_any_name;
}

/* A word that may be an op matters only to a selector that could name it. */
static void warn_of_doubts(struct matcher *matcher)
{
    const text_vector *words = &matcher->document->doubtful_words;
    for (size_t i = 0; i < words->count; i++) {
        if (!mentions_op_name(matcher, words->items[i]))
            continue;
        warn_at(matcher->context, words->items[i].start,
                "'%.*s' may be an op, but was read as part of the op around it, which has no "
                "definition; describe that with --ops FILE",
                TEXT_SHOWN(words->items[i]));
        return;
    }
}

struct matcher *program_run(const struct program *program, struct document *document)
{
    struct context *context = document->context;
    struct matcher *matcher = matcher_create(program, document);
    matcher->steps = arena_array(context, program->steps.count, sizeof(struct match_set *));
    matcher->pools = arena_array(context, program->steps.count, sizeof *matcher->pools);
    matcher->seeds = arena_array(context, program->steps.count, sizeof *matcher->seeds);
    matcher->selectors = arena_array(context, program->selector_count, sizeof *matcher->selectors);
    walk_document(matcher);
    for (size_t i = 0; i < program->steps.count; i++)
        settle_step(matcher, program->steps.items[i]);
    warn_of_hidden(matcher);
    warn_of_doubts(matcher);
    return matcher;
}

size_t matcher_count(struct matcher *matcher, const struct selector *selector)
{
    match_vector roots = {0};
    for (size_t i = 0; i < selector->paths.count; i++) {
        const struct step *step = selector->paths.items[i];
        if (!step->pattern)
            return matcher_select(matcher, selector).count;
        append_matches(matcher->context, &roots, &matcher->seeds[step->id]);
    }
    sort_matches(matcher->context, &roots);
    return roots.count;
}

struct seed {
    struct match *match;
    size_t path; /* their count for a match that belongs to none */
};

static int compare_seeds(const void *a, const void *b)
{
    const struct seed *first = a;
    const struct seed *second = b;
    return first->match->op != second->match->op
               ? ORDER_OF(first->match->op->start, second->match->op->start)
               : ORDER_OF(first->path, second->path);
}

/* Ask for this instead of matcher_select, which mixes the matches of all paths. */
match_groups matcher_select_each(struct matcher *matcher, const struct selector *selector)
{
    struct context *context = matcher->context;
    VECTOR(struct seed) seeds = {0};
    for (size_t i = 0; i <= selector->paths.count; i++) {
        const match_vector *matches = i < selector->paths.count
                                          ? &matcher->seeds[selector->paths.items[i]->id]
                                          : &matcher->selectors[selector->id].matches;
        for (size_t j = 0; j < matches->count; j++)
            VECTOR_PUSH(context, &seeds, (struct seed){&matches->items[j], i});
    }
    VECTOR_SORT(&seeds, compare_seeds);
    /* A group can borrow its seed, unless matcher_select is to mix those of no path with others. */
    size_t loose_count = matcher->selectors[selector->id].matches.count;
    bool seeds_stay = !loose_count || loose_count == seeds.count;
    match_groups groups = {0};
    VECTOR_RESERVE(context, &groups, seeds.count);
    match_vector slice = {0};
    match_vector group = {0};
    for (size_t i = 0; i < seeds.count; i++) {
        struct seed seed = seeds.items[i];
        slice.count = 0;
        VECTOR_PUSH(context, &slice, *seed.match);
        if (seed.path < selector->paths.count)
            run_slices(matcher, selector->paths.items[seed.path], &slice);
        append_matches(context, &group, &slice);
        if (group.count > slice.count)
            sort_matches(context, &group);
        if (!group.count || (i + 1 < seeds.count && seeds.items[i + 1].match->op == seed.match->op))
            continue;
        bool is_seed = seeds_stay && group.count == 1 && group.items->op == seed.match->op &&
                       group.items->results == seed.match->results;
        VECTOR_PUSH(
            context, &groups,
            (match_vector){is_seed ? seed.match : VECTOR_KEEP(context, &group), group.count, 0});
        group.count = 0;
    }
    VECTOR_RELEASE(context, &seeds);
    VECTOR_RELEASE(context, &slice);
    VECTOR_RELEASE(context, &group);
    return groups;
}
