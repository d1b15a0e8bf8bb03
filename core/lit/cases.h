/* The cases of a test: the ops at the top of a file or a module, and the lines that each owns. */
#ifndef CORE_LIT_CASES_H
#define CORE_LIT_CASES_H

#include "core/ir/ir.h"
#include "core/lit/lines.h"

#define NO_CASE SIZE_MAX

typedef VECTOR(size_t) index_vector;

/* A symbol, a module, or a run of other ops among those. A module's members are cases too, and
 * follow it directly. */
struct test_case {
    struct op *op;    /* the first of a run */
    struct text name; /* no text unless it is a symbol */
    size_t parent, member_limit;
    size_t first_line, last_line; /* of the ops */
    size_t top, bottom;           /* the same with the comments around them that it owns */
    bool is_module, is_run, is_script;
    bool has_label;    /* some label is its own */
    bool shares_lines; /* with other code, so that it cannot be moved by lines */
};

/* What a line has to do with the cases. */
struct line_role {
    size_t owner;    /* NO_CASE for a line that they share, and for most blank ones */
    size_t holder;   /* the innermost case among whose ops' lines it stands, or NO_CASE */
    bool names_case; /* it is the check that finds its owner in the output */
};

struct cases {
    struct context *context;
    const struct lit_test *test;
    test_line_vector lines;
    struct line_role *roles; /* beside the lines */
    VECTOR(struct test_case) items;
    struct map numbers; /* by the start of an op, from 1 */
};

/* For a run of the test's lines. It has no cases yet. */
struct cases cases_begin(struct context *context, const struct lit_test *test, struct text text);

/* Adds those of a document that is not edited, and whose text lies in the lines, after that of any
 * earlier one. They own no line yet. */
void cases_add(struct cases *cases, struct document *document);

/* The case of the op that starts where this one does, or NO_CASE. */
static inline size_t case_of(const struct cases *cases, const struct op *op)
{
    return map_get_size(&cases->numbers, op->start) - 1;
}

/* True if they are the same, too. */
static inline bool case_contains(const struct cases *cases, size_t outer, size_t inner)
{
    return inner >= outer && inner < cases->items.items[outer].member_limit;
}

/* Whether the line has no code, and stands between cases rather than inside one. */
static inline bool line_is_between(const struct cases *cases, size_t line)
{
    size_t holder = cases->roles[line].holder;
    return !cases->lines.items[line].has_code &&
           (holder == NO_CASE || cases->items.items[holder].is_module);
}

/* Whether some check has no owner, as those of aliases do. */
bool cases_share_checks(const struct cases *cases);

/* Whether the comment is a rule of dashes or the like, which sets a heading off. */
bool line_is_banner(const struct test_line *line);

#endif
