/* A definition cannot read a pattern's op, but it can read a sample: the op with a stand-in for
 * each variable. Stand-ins hold a marker, by which they are found again in the sample's record.
 * Internal to core/pattern/. */
#ifndef CORE_PATTERN_SAMPLES_H
#define CORE_PATTERN_SAMPLES_H

#include "core/base/buffer.h"
#include "core/select/terms.h"

struct stand_in {
    const struct term *term; /* the variable's first */
    const char *choices;     /* the kinds that are worth a try, a letter each */
    size_t choice;
    bool is_found;
    char bracket; /* it was found without this and its partner */
};

/* Set `op` and the context of `text`, and zero the rest. */
struct sample {
    const struct pattern_op *op;
    VECTOR(struct stand_in) stand_ins;
    struct buffer text; /* a function whose second op is the sample; %vN and %aN stand for term N */
    size_t *offsets;    /* of each term in that text */
    size_t *numbers;    /* of each term's stand-in, from 1 */
    size_t suspect;     /* the stand-in that is blamed for a fault without a place */
};

/* False if the op can have no sample. */
bool sample_begin(struct sample *sample);

/* Writes the text for the present choices, followed by SOURCE_PADDING. */
struct text sample_write(struct sample *sample);

/* Chooses otherwise after a fault at `place`, which may be null. False if nothing is left to try.
 */
bool sample_vary(struct sample *sample, const char *place);

/* A text of the sample's record, with the variables back in place of their stand-ins, or `$_` if
 * `is_loose`. No text if it holds what was computed from a stand-in. */
struct text sample_restore(struct sample *sample, struct context *context, struct text text,
                           bool is_loose);

/* Whether the text is all of a stand-in that is a bare number. */
bool is_number_stand_in(struct text text);

void sample_release(struct sample *sample);

#endif
