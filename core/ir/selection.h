/* A set of ops in text order, as selectors find them and edits take them. */
#ifndef CORE_IR_SELECTION_H
#define CORE_IR_SELECTION_H

#include "core/ir/ir.h"

struct result_choice {
    size_t number;
    const struct result_choice *next;
};

struct match {
    struct op *op;
    const struct result_choice *results; /* those singled out with #N; null for all */
};

typedef VECTOR(struct match) match_vector;

/* For a loop over a selection, at each of its indices. */
ALWAYS_INLINE void prefetch_selected(const match_vector *selection, size_t index)
{
    size_t next = index + 1 < selection->count ? index + 1 : index;
    prefetch_step(selection->items[index].op, selection->items[next].op);
}

static inline bool match_has_result(struct match match, size_t number)
{
    const struct result_choice *choice = match.results;
    while (choice && choice->number != number)
        choice = choice->next;
    return choice || !match.results;
}

static inline bool selects_symbols(const match_vector *matches)
{
    for (size_t i = 0; i < matches->count; i++) {
        prefetch_ahead(matches->items[i].op);
        if (op_has_symbol(matches->items[i].op))
            return true;
    }
    return false;
}

/* The matches that lie in no other. */
static inline match_vector outermost_matches(struct context *context, const match_vector *matches)
{
    match_vector outermost = {0};
    for (size_t i = 0; i < matches->count; i++)
        if (!outermost.count || matches->items[i].op->start >= VECTOR_LAST(&outermost).op->end)
            VECTOR_PUSH(context, &outermost, matches->items[i]);
    return outermost;
}

#endif
