/* Makes one candidate: parse, a step's primitives, commit and print, in a context of their own. */
#ifndef CORE_REDUCE_CANDIDATE_H
#define CORE_REDUCE_CANDIDATE_H

#include "core/reduce/reduce.h"
#include "core/reduce/schedule.h"

/* Compared in this order. Each gain makes it smaller, so the search ends. */
struct size {
    size_t passes; /* of a reproducer, where running one may give more ops */
    size_t ops;
    size_t generic_ops; /* a lost operand is not worth a lost custom form */
    size_t links;       /* regions, blocks, values, uses and successors */
    size_t bytes;
    size_t endless_blocks; /* no part of the order, but no edit may add one */
};

struct candidate {
    struct buffer text;  /* followed by SOURCE_PADDING */
    VECTOR(size_t) kept; /* the ops that must stay, by their numbers in a walk */
    struct size size;
};

/* The user's compiler, asked once for each best text. */
struct cached_compiler {
    struct compiler compiler;
    struct compiler *real; /* null for none */
    struct buffer reply;
    bool is_asked, is_of_use;
};

struct generator {
    struct context *context; /* owns the candidates */
    struct registry *registry;
    struct cached_compiler compiler;
    struct candidate best;
    struct entries entries;
    struct tester *tester;
};

struct generator generator_begin(struct context *context, const struct reduction *reduction);

/* Exchanges `candidate` with the best. */
void generator_adopt(struct generator *generator, struct candidate *candidate);

struct attempt {
    enum {
        ATTEMPT_NOTHING,   /* the schedule has moved on without a batch */
        ATTEMPT_REFUSED,   /* or no smaller */
        ATTEMPT_MALFORMED, /* the text does not parse, which is a fault of the step's */
        ATTEMPT_MADE,
    } outcome;
    struct batch_range batch;
    size_t spared;
};

/* Moves `schedule` to its next batch, and fills `candidate`, whose memory is used again. It must be
 * zeroed at first. Fails only for want of memory, and gives no warnings. */
struct attempt generator_next(struct generator *generator, struct schedule *schedule,
                              struct candidate *candidate);

static inline struct text candidate_text(const struct candidate *candidate)
{
    return (struct text){candidate->text.bytes, candidate->text.length};
}

#endif
