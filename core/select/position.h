/* Positions and predicates, as in MLIR's PDL. A position is a path from the op being matched; both
 * are uniqued, so that equal ones in any selectors are one object. */
#ifndef CORE_SELECT_POSITION_H
#define CORE_SELECT_POSITION_H

#include "core/base/buffer.h"
#include "core/base/interner.h"

#define ALL_RESULTS SIZE_MAX

/* In the order in which predicates on them are tried. */
enum position_kind {
    POSITION_OPERATION, /* the root, or the op that defines the parent, which is a value */
    POSITION_OPERAND,
    POSITION_ATTRIBUTE,
    POSITION_RESULT, /* one by number, one by its name and number in the group, or all */
    POSITION_TYPE,
    POSITION_USERS,
    POSITION_BOUND, /* the value that a pattern has bound to a slot */
};

struct position {
    enum position_kind kind;
    const struct position *parent;
    size_t index;    /* of an operand, result or slot */
    struct text key; /* an attribute's name, or the pattern of a result's */
    size_t depth;    /* of the nearest operation */
    size_t id;
};

static inline bool position_is_root(const struct position *position)
{
    return position->kind == POSITION_OPERATION && position->depth == 0;
}

static inline bool position_is_operand_defining_op(const struct position *position)
{
    return position->kind == POSITION_OPERATION && position->parent;
}

/* Cheap ones first. The first four have many answers, and become switches; the others are tests. */
enum question_kind {
    QUESTION_NAME,
    QUESTION_SYMBOL,
    QUESTION_RESULT_NAME,
    QUESTION_OPERAND_COUNT,
    QUESTION_IS_NOT_NULL,
    QUESTION_NAME_LIKE,
    QUESTION_BARE_NAME,
    QUESTION_SYMBOL_LIKE, /* of the op's ancestor `low` levels up */
    QUESTION_RESULT_NAME_LIKE,
    QUESTION_AT,
    QUESTION_OPERAND_COUNT_AT_LEAST,
    QUESTION_IS_ARGUMENT,
    QUESTION_EQUAL_TO,
    QUESTION_TEXT,
    QUESTION_TEXT_LIKE,
    QUESTION_LOCATION_LIKE,
    QUESTION_USE_COUNT,
    QUESTION_FITS, /* binds the op to slot `low`, and the variables of `pattern` in each way */
    /* These need the matches of another selector, and so wait until the walk is over. */
    QUESTION_IN,
    QUESTION_NOT_IN,
    QUESTION_HAS,
};

struct question {
    const struct position *position;
    enum question_kind kind;
    struct text text; /* a name, a type, or a pattern for fnmatch */
    size_t low, high; /* a range, a count, or a line and a column */
    const struct position *other;
    const struct selector *selector;
    const struct pattern_op *pattern; /* any of those that `text` spells */

    size_t id;
    size_t uses;  /* in all patterns */
    size_t score; /* the squared uses of the questions that share a pattern with it */
};

struct predicate {
    struct question *question;
    struct text answer; /* no text for a test */
};

typedef VECTOR(struct predicate) predicate_vector;

static inline bool question_is_switch(const struct question *question)
{
    return question->kind <= QUESTION_OPERAND_COUNT;
}

static inline bool question_is_about_names(const struct question *question)
{
    return question->kind <= QUESTION_AT && question->kind != QUESTION_OPERAND_COUNT;
}

static inline bool question_waits(const struct question *question)
{
    return question->kind >= QUESTION_IN;
}

/* Set `context` and zero the rest. */
struct positions {
    struct context *context;
    struct interner positions, questions;
};

/* `parent` is null for the root. */
const struct position *position_get(struct positions *positions, enum position_kind kind,
                                    const struct position *parent, size_t index, struct text key);
struct question *question_get(struct positions *positions, struct question model);

#endif
