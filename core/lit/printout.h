/* What a RUN line gives FileCheck for one chunk, cut into the sections that the cases made. */
#ifndef CORE_LIT_PRINTOUT_H
#define CORE_LIT_PRINTOUT_H

#include "core/dialect/registry.h"
#include "core/lit/cases.h"

/* The lines of one symbol, of a module's head, or of a run of other ops. */
struct section {
    size_t first_line, line_limit;
    const struct op *op; /* null if the printout is not MLIR, and for a module's head */
    struct text name;    /* no text unless it is a symbol */
    size_t source;       /* the case that it was made from; NO_CASE if a pass added it */
    size_t host;         /* the same but never NO_CASE, and never before that of an earlier one */
    bool is_run, is_script, has_body;
};

struct printed_alias {
    struct text name, value;
    bool is_late; /* it is defined after the ops, as locations are */

    /* For the checks that are being written. */
    struct alias_check *check; /* null if they are not to capture it */
    bool is_captured;          /* a late one, at its first use */
};

struct printout {
    struct cases cases;        /* of the printout's own lines and ops */
    struct document *document; /* null if it is not MLIR */
    VECTOR(struct section) sections;
    VECTOR(struct printed_alias) aliases;
    struct interner alias_names; /* numbered like the aliases */

    /* By the place of each `%value` and `^block`: a key that is the same for all that mean one. */
    struct map meanings;
};

/* The cases of the test from `first` up to `limit`. */
struct case_range {
    const struct cases *cases;
    size_t first, limit;
};

/* Null if the text does not parse. SOURCE_PADDING bytes after it can be read. */
struct document *parse_if_possible(struct context *context, struct registry *registry,
                                   struct text text);

/* In the context of `sources`. It takes any text, which it borrows. A range without cases gives no
 * sections. */
struct printout *printout_read(struct case_range sources, struct registry *registry,
                               struct text text);

/* Null if the name, which has its sigil, is no alias there. */
struct printed_alias *printout_alias(const struct printout *printout, struct text name);

#endif
