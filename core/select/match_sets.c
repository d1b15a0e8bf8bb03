/* The matches of steps and selectors as sets. */
#include "core/select/matcher.h"

static int compare_matches(const void *a, const void *b)
{
    return ORDER_OF(((const struct match *)a)->op->start, ((const struct match *)b)->op->start);
}

const struct result_choice *choose_result(struct context *context, size_t number,
                                          const struct result_choice *others)
{
    struct result_choice choice = {number, others};
    return arena_copy(context, &choice, 1, sizeof choice);
}

struct keyed_match {
    uintptr_t key;
    struct match match;
};

enum {
    DIGIT_BITS = 11,
    DIGIT_COUNT = 1 << DIGIT_BITS,
};

static void sort_by_digit(const struct keyed_match *from, struct keyed_match *to, size_t count,
                          unsigned shift)
{
    size_t places[DIGIT_COUNT + 1] = {0};
    for (size_t i = 0; i < count; i++)
        places[(from[i].key >> shift) % DIGIT_COUNT + 1]++;
    for (size_t digit = 1; digit < DIGIT_COUNT; digit++)
        places[digit] += places[digit - 1];
    for (size_t i = 0; i < count; i++)
        to[places[(from[i].key >> shift) % DIGIT_COUNT]++] = from[i];
}

/* A radix sort looks at each op once, where comparisons would miss the cache again and again. */
NO_INLINE static void sort_many(struct context *context, match_vector *matches)
{
    size_t count = matches->count;
    struct keyed_match *keyed = context_resize(context, NULL, 2 * count, sizeof *keyed);
    struct keyed_match *halves[] = {keyed, keyed + count};
    uintptr_t varying = 0;
    for (size_t i = 0; i < count; i++) {
        struct match match = matches->items[i];
        halves[0][i] = (struct keyed_match){(uintptr_t)match.op->start, match};
        varying |= halves[0][i].key ^ halves[0][0].key;
    }
    bool half = false;
    for (unsigned shift = 0; varying; varying >>= DIGIT_BITS, shift += DIGIT_BITS, half = !half)
        sort_by_digit(halves[half], halves[!half], count, shift);
    for (size_t i = 0; i < count; i++)
        matches->items[i] = halves[half][i].match;
    context_release(context, keyed);
}

void sort_matches(struct context *context, match_vector *matches)
{
    if (matches->count > DIGIT_COUNT)
        sort_many(context, matches);
    else
        VECTOR_SORT(matches, compare_matches);
    size_t count = 0;
    for (size_t i = 0; i < matches->count; i++) {
        struct match match = matches->items[i];
        if (!count || matches->items[count - 1].op != match.op) {
            matches->items[count++] = match;
            continue;
        }
        struct match *kept = &matches->items[count - 1];
        if (!match.results)
            kept->results = NULL;
        for (const struct result_choice *choice = match.results; choice; choice = choice->next)
            if (!match_has_result(*kept, choice->number))
                kept->results = choose_result(context, choice->number, kept->results);
    }
    matches->count = count;
}

void append_matches(struct context *context, match_vector *to, const match_vector *from)
{
    for (size_t i = 0; i < from->count; i++)
        VECTOR_PUSH(context, to, from->items[i]);
}

/* Its steps come before any that asks for it, so they are settled. */
static struct match_set *selector_set(struct matcher *matcher, const struct selector *selector)
{
    struct match_set *set = &matcher->selectors[selector->id];
    if (set->is_settled)
        return set;
    if (selector->paths.count == 1 && !set->matches.count)
        return matcher->steps[selector->paths.items[0]->id];
    bool is_sorted = true;
    for (size_t i = 0; i < selector->paths.count; i++) {
        const match_vector *matches = &matcher->steps[selector->paths.items[i]->id]->matches;
        is_sorted &= !set->matches.count || !matches->count;
        append_matches(matcher->context, &set->matches, matches);
    }
    if (!is_sorted)
        sort_matches(matcher->context, &set->matches);
    set->is_settled = true;
    return set;
}

const struct match *set_member(struct matcher *matcher, struct match_set *set, const struct op *op)
{
    for (size_t i = map_count(&set->members); i < set->matches.count; i++)
        map_put(matcher->context, &set->members, set->matches.items[i].op, &set->matches.items[i]);
    return map_get(&set->members, op);
}

const struct match *selector_member(struct matcher *matcher, const struct selector *selector,
                                    const struct op *op)
{
    return set_member(matcher, selector_set(matcher, selector), op);
}

bool selector_has_member_below(struct matcher *matcher, const struct selector *selector,
                               const struct op *op)
{
    struct match_set *set = selector_set(matcher, selector);
    if (!map_count(&set->ancestors)) {
        for (size_t i = 0; i < set->matches.count; i++) {
            const struct op *above = op_parent(set->matches.items[i].op);
            while (above && map_add(matcher->context, &set->ancestors, above))
                above = op_parent(above);
        }
    }
    return map_get(&set->ancestors, op) != NULL;
}

match_vector matcher_select(struct matcher *matcher, const struct selector *selector)
{
    return selector_set(matcher, selector)->matches;
}
