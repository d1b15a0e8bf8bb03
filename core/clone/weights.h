/* What becomes of a model's weights. These go after any other command, over the rewriter's whole
 * root. Data is large if its text has `least_size` bytes or more. */
#ifndef CORE_CLONE_WEIGHTS_H
#define CORE_CLONE_WEIGHTS_H

#include "core/data/stored.h"
#include "core/rewrite/rewriter.h"

/* weights.c */

struct removal_settings {
    bool leaves_splats; /* in place of elided resources */
    size_t least_size;
    bool takes_few_floats; /* all that has more than a few floats that differ, whatever its size */
};

/* A warning says how much data stays. */
void remove_weights(struct rewriter *rewriter, struct removal_settings settings);

struct weight {
    struct tensor_type type;
    struct recoding recoding; /* to the bytes that are stored; it has been checked */
};

/* Where weights lie outside the IR. Keys are decoded, and borrowed for the call. */
struct weight_store {
    bool (*holds)(struct weight_store *store, struct text key, struct tensor_type type);

    /* False if the key is taken; nothing is stored then. */
    bool (*put)(struct weight_store *store, struct text key, const struct weight *weight);

    /* For a key that the IR names without a blob, so that what the store has for it stays. */
    void (*keep)(struct weight_store *store, struct text key, const char *place);

    /* Fails at `place` if there is none. Its bytes outlast the output. */
    const struct stored_tensor *(*find)(struct weight_store *store, struct text key,
                                        const char *place);

    size_t suffix; /* the last that has set a key apart; 0 at first */
};

/* weight_moves.c. The first two edit the document itself, and no new file. */

/* Each large constant goes to the store, and leaves a resource without a blob. */
void move_weights_out(struct rewriter *rewriter, size_t least_size, struct weight_store *store);

/* Each resource without a blob gets its data. What was inline goes back inline. */
void move_weights_in(struct rewriter *rewriter, struct weight_store *store);

/* weight_arguments.c: each large constant becomes a last argument of its function. `store` may be
 * null, and otherwise gets the data. */
void move_weights_to_arguments(struct rewriter *rewriter, size_t least_size,
                               struct weight_store *store);

#endif
