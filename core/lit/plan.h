/* Which checks of a test are to be written anew. Internal to the update of checks. */
#ifndef CORE_LIT_PLAN_H
#define CORE_LIT_PLAN_H

#include "core/lit/printout.h"

enum {
    MAX_CHECKERS = 64 /* of a test, and prefixes too: a set of them is one word */
};

/* How a portion's new checks are written. Each is tried if FileCheck rejects the one before. */
enum approach {
    APPROACH_CASES, /* for single cases, among the old checks */
    APPROACH_CASES_WITHOUT_ALIASES,
    APPROACH_WHOLE, /* for all of the printout, in its order */
    APPROACH_WHOLE_WITHOUT_ALIASES,
};

enum fate {
    FATE_KEPT,
    FATE_WRITTEN,
    FATE_ADDED,     /* it had no checks, and its new ones must not upset any others */
    FATE_WITHDRAWN, /* they did */
    FATE_DISAGREED, /* the RUN lines that would share its checks print different things */
};

/* What a checker gets for a portion. */
struct reading {
    struct text text;
    struct printout *printout; /* null until it is needed */
    bool *is_selected;         /* by its lines; null to check all */
};

/* A part of the test whose printout can be told apart: a chunk, or else the whole file. */
struct portion {
    struct case_range range;
    size_t first_line, line_limit;
    enum approach approach;
    struct reading *readings; /* by checker */

    /* Its preamble is what the printout has before the first case, such as a new global. It gets
     * new checks in the place of the first shared one that fails. */
    enum fate preamble;
    size_t preamble_line;
};

typedef VECTOR(struct portion) portion_vector;

struct prefix {
    struct text text;
    uint64_t checkers; /* that look for it */
};

/* Checkers that share prefixes, directly or through others. Its checks have nothing to do with
 * those of any other family. */
struct family {
    uint64_t checkers;
    VECTOR(struct prefix) prefixes; /* those that more checkers share come first */
    bool is_new;                    /* the test has no check for it */

    portion_vector portions;
    enum fate *fates;    /* by case */
    bool *is_dropped;    /* by line, for shared checks */
    size_t mended_round; /* the latest in which FileCheck rejected its checks, from 1 */
};

struct plan {
    struct context *context;
    struct cases cases;
    struct text newline;
    struct text directory; /* of the scratch copy */
    VECTOR(struct family) families;
};

static inline uint64_t set_of(size_t member)
{
    return (uint64_t)1 << member;
}

/* The set must not be empty. */
static inline size_t set_first(uint64_t set)
{
    return (size_t)__builtin_ctzll(set);
}

#define FOR_EACH_IN_SET(name, set)                                                                 \
    for (uint64_t name##_rest = (set), name = 0;                                                   \
         name##_rest && (name = set_first(name##_rest), true); name##_rest &= name##_rest - 1)

static inline bool fate_is_new(enum fate fate)
{
    return fate == FATE_WRITTEN || fate == FATE_ADDED;
}

static inline bool approach_captures_aliases(enum approach approach)
{
    return approach == APPROACH_CASES || approach == APPROACH_WHOLE;
}

/* The set that holds the prefix of the line's check; empty if that is not one of the family's. */
static inline uint64_t family_prefix_of(const struct family *family, const struct test_line *line)
{
    for (size_t i = 0; line->kind == COMMENT_CHECK && i < family->prefixes.count; i++)
        if (text_equal(family->prefixes.items[i].text, line->prefix))
            return set_of(i);
    return 0;
}

#endif
