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

enum {
    DIGIT_BITS = 11,
    DIGIT_COUNT = 1 << DIGIT_BITS,
};

static void sort_by_digit(const uint64_t *from, uint64_t *to, size_t count, unsigned shift)
{
    size_t places[DIGIT_COUNT + 1] = {0};
    for (size_t i = 0; i < count; i++)
        places[(from[i] >> shift) % DIGIT_COUNT + 1]++;
    for (size_t digit = 1; digit < DIGIT_COUNT; digit++)
        places[digit] += places[digit - 1];
    for (size_t i = 0; i < count; i++)
        to[places[(from[i] >> shift) % DIGIT_COUNT]++] = from[i];
}

/* A radix sort looks at each op once, where comparisons would miss the cache again and again. Its
 * keys hold the low half of a place above an index. False if that does not tell the order. */
NO_INLINE static bool sort_many(struct context *context, match_vector *matches)
{
    size_t count = matches->count;
    uint64_t *keys = context_resize(context, NULL, 2 * count, sizeof *keys);
    uint64_t *halves[] = {keys, keys + count};
    uintptr_t low = UINTPTR_MAX;
    uintptr_t high = 0;
    for (size_t i = 0; i < count; i++) {
        prefetch(matches->items[i + STEPS_AHEAD < count ? i + STEPS_AHEAD : i].op, 0);
        uintptr_t place = keys[i] = (uintptr_t)matches->items[i].op->start;
        low = place < low ? place : low;
        high = place > high ? place : high;
    }
    bool fits = (uint64_t)((high - low) | count) >> 32 == 0;
    for (size_t i = 0; fits && i < count; i++)
        keys[i] = (keys[i] - low) << 32 | i;
    bool half = false;
    for (unsigned shift = 0; fits && (uint64_t)(high - low) >> shift;
         shift += DIGIT_BITS, half = !half)
        sort_by_digit(halves[half], halves[!half], count, 32 + shift);
    if (fits) {
        match_vector sorted = {0};
        VECTOR_RESERVE(context, &sorted, count);
        for (; sorted.count < count; sorted.count++)
            sorted.items[sorted.count] = matches->items[(uint32_t)halves[half][sorted.count]];
        VECTOR_RELEASE(context, matches);
        *matches = sorted;
    }
    context_release(context, keys);
    return fits;
}

void sort_matches(struct context *context, match_vector *matches)
{
    if (matches->count <= DIGIT_COUNT || !sort_many(context, matches))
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
    VECTOR_RESERVE(context, to, to->count + from->count);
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
