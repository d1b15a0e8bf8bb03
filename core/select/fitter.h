/* Fits one op of a pattern to one op of a document, and binds the variables. It is how the tree
 * answers QUESTION_FITS. An op may fit in several ways, so each function here takes the goal that
 * comes next, and tries it with each way's bindings. It returns true once a goal has asked for no
 * more ways. */
#ifndef CORE_SELECT_FITTER_H
#define CORE_SELECT_FITTER_H

#include "core/dialect/record.h"
#include "core/ir/value.h"
#include "core/select/terms.h"

enum {
    MAX_FITTING_STEPS = 1 << 22 /* for one root */
};

/* Where the fit that came farthest failed. */
struct mismatch {
    const struct term *term; /* null at the end of the pattern's op */
    struct text found;       /* the text from there on */
    struct text bound;       /* what the term's variable stood for, if anything */
    size_t progress;         /* from 1 */
};

/* Set `document` and `bounds`, and zero the rest. */
struct fitter {
    struct document *document;
    struct bound *bounds; /* by slot */
    VECTOR(size_t) trail; /* the slots that are bound */
    size_t step_count;
    struct mismatch mismatch;

    struct map forwarded; /* by value: the one that is to take its uses */
    struct map
        insides;      /* by place: the ops and arguments directly inside the ops that it has met */
    struct map peers; /* by record and group: see keys.h */
    struct map signatures; /* by record and order of operands */

    /* Scratch. */
    value_vector values;
    text_vector texts;
    struct map seen;
    struct buffer canonical[2];
};

/* Terms that must match all of a text, or else a function to call. */
struct goal {
    bool (*finish)(struct fitter *fitter, const struct goal *goal);
    const struct goal *next;

    const struct term *term, *stop;
    const char *start, *at, *end;
    struct op *op;
    bool is_swapped; /* its two operands */
    bool *has_fit;   /* is set once the terms have matched; may be null */
    size_t progress; /* 0 where a mismatch is not to be noted */
};

/* fit.c */
bool fit_op(struct fitter *fitter, const struct pattern_op *pattern, struct op *op,
            const struct goal *next);

/* bindings.c */

/* Each binds the term's variable, or else tells whether that already stands for the same. */
bool bind_text(struct fitter *fitter, const struct term *term, struct op *op, struct text text);
bool bind_list(struct fitter *fitter, const struct term *term, struct bound list);

static inline bool bind_value(struct fitter *fitter, const struct term *term, struct op *op,
                              struct text name, struct value *value)
{
    size_t slot = term->variable->slot;
    struct bound *bound = &fitter->bounds[slot];
    if (bound->op)
        return bound->value == value && (value || text_equal(bound->text, name));
    *bound = (struct bound){op, name, .value = value};
    VECTOR_PUSH(fitter->document->context, &fitter->trail, slot);
    return true;
}

/* Gives `values` to terms that are values and lists of them. It copies what it keeps. */
bool bind_values(struct fitter *fitter, const term_vector *terms, struct op *op,
                 const value_vector *values);

/* Drops the bindings that were made since the trail had that length. */
static inline void unbind(struct fitter *fitter, size_t trail_count)
{
    while (fitter->trail.count > trail_count)
        fitter->bounds[VECTOR_POP(&fitter->trail)].op = NULL;
}

/* The value that the uses of this one will have. */
struct value *forwarded_value(struct fitter *fitter, struct value *value);

/* The argument whose name stands at `place`, directly inside `parent`; null if there is none. */
struct value *argument_named_at(struct fitter *fitter, const struct op *parent, const char *place);

/* The use of a value that stands at `place`; null if there is none. */
static inline const struct use *use_at(const struct op *op, const char *place)
{
    const struct use *uses = op_uses(op);
    size_t offset = (size_t)(place - op->start);
    size_t low = 0;
    for (size_t high = op->use_count; low < high && uses[low].offset != offset;) {
        size_t middle = (low + high) / 2;
        if (uses[middle].offset <= offset && middle != low)
            low = middle;
        else
            high = middle;
    }
    return low < op->use_count && uses[low].offset == offset && uses[low].value ? &uses[low] : NULL;
}

/* With `is_swapped`, that of the other of two uses. */
static inline struct value *present_value_of(struct fitter *fitter, const struct use *use,
                                             bool is_swapped)
{
    struct value *value = op_uses(use_owner(use))[use->index ^ is_swapped].value;
    return map_count(&fitter->forwarded) ? forwarded_value(fitter, value) : value;
}

/* What the name at `place` in the op's own text stands for; null for no value. */
static inline struct value *value_named_at(struct fitter *fitter, const struct op *op,
                                           const char *place)
{
    const struct use *use = use_at(op, place);
    return use ? present_value_of(fitter, use, false) : argument_named_at(fitter, op, place);
}

/* The op that starts at `place`, directly inside `parent`; null if there is none. */
struct op *op_starting_at(struct fitter *fitter, const struct op *parent, const char *place);

/* Whether two texts are equal types or attributes, or else the same tokens. */
bool texts_mean_alike(struct fitter *fitter, struct text a, struct text b);

/* signatures.c */

/* `{attributes} (operand types) -> (result types)`, with the properties among the attributes, and
 * without the defaults. */
void append_generic_signature(struct buffer *out, struct document *document, const struct op *op,
                              const struct record *record, bool is_swapped);

/* The same, kept for all ops that share the record. */
struct text generic_signature(struct fitter *fitter, const struct op *op,
                              const struct record *record, bool is_swapped);

/* The same for the records of ops that differ in their values and locations alone. */
static inline const void *record_identity(const struct record *record)
{
    return record->spelling ? (const void *)record->spelling : record;
}

/* Whether the record is complete, and holds nothing but operands, regions and a signature. */
bool has_generic_signature(const struct op *op, const struct record *record);

#endif
