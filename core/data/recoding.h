/* Data in another type, another encoding, or both. It is checked first and written later, a block
 * at a time. */
#ifndef CORE_DATA_RECODING_H
#define CORE_DATA_RECODING_H

#include "core/base/sink.h"
#include "core/data/tensors.h"

struct recoding {
    struct deferred deferred;
    struct data from;
    struct number_type type;

    /* Not the packed one. Only a list gives a list, with its layout and with the numerals that
     * still mean the same. */
    enum encoding encoding;
    bool keeps_nonzero;           /* a number that would vanish gets the value next to zero */
    char opening[16], closing[3]; /* what stands around the data; empty at first */
};

struct recoding recoding_of(struct data from, struct number_type type, enum encoding encoding);

/* These make its text a whole `dense<...>`, or the string of a blob. A blob is aligned at least as
 * its numbers are. */
void recoding_make_dense(struct recoding *recoding);
void recoding_make_blob(struct recoding *recoding, size_t alignment);

/* The first number that fares worst. */
struct misfit {
    enum fit fit;
    bool is_unreadable; /* the text holds no number here; `fit` is then FIT_IMPOSSIBLE */
    size_t index;
    number_bits bits;
};

/* Unless this gives FIT_IMPOSSIBLE, the recoding can be written, with the nearest finite value for
 * each number that overflows. */
struct misfit recoding_check(const struct recoding *recoding);

/* What is wrong with the number, as a sentence in the arena. */
const char *misfit_describe(struct context *context, const struct recoding *recoding,
                            struct misfit misfit);

/* The whole result, in the arena. */
struct text recoding_text(struct context *context, const struct recoding *recoding);

#endif
