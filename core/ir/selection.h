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

static inline bool match_has_result(struct match match, size_t number)
{
    const struct result_choice *choice = match.results;
    while (choice && choice->number != number)
        choice = choice->next;
    return choice || !match.results;
}

#endif
