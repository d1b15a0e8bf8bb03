/* Keeps values alive. A pass may drop dead code before it comes to the fault, so what loses its
 * last user is returned from its function, where nothing refers to that. */
#ifndef CORE_REDUCE_LIVENESS_H
#define CORE_REDUCE_LIVENESS_H

#include "core/reduce/steps.h"

/* Set `edit` and zero the rest. */
struct liveness {
    struct edit *edit;
    value_vector inputs; /* that erased ops used */
    struct map exits;    /* by function */
    VECTOR(struct exit *) found;
};

/* Whether it is the only return of a function whose results are free to change. It will then lose
 * the values that go, which need no stand-in for it. */
bool is_free_return(struct liveness *liveness, const struct op *op);

/* Notes what the op uses, and erases it with the aliases and blobs that only it named. */
void erase_user(struct liveness *liveness, struct op *op);

/* The op that defines `input`, if that stays and nothing uses the value any more. */
struct op *orphaned_op(const struct value *input);

/* Erases the ops that only erased ones used, at any remove. */
void erase_orphans(struct liveness *liveness);

/* `lost` maps the values that go to a number other than 0. Signatures follow. */
void mend_returns(struct liveness *liveness, const struct map *lost);

#endif
