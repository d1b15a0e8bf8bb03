/* The state of one extraction. Internal to core/clone/. */
#ifndef CORE_CLONE_EXTRACTION_H
#define CORE_CLONE_EXTRACTION_H

#include "core/clone/clone.h"
#include "core/clone/extract.h"

/* Each level includes those before it. */
enum keeping {
    KEEP_NOTHING,
    KEEP_SHELL, /* the op without the ops inside it, except those kept for their own sake */
    KEEP_DECLARATION,
    KEEP_WHOLE,
};

/* The selected ops of one function, on their way into a new one. */
struct outline {
    struct op *function; /* or the table, for ops outside any function */
    op_vector ops;
    struct op *built;
    VECTOR(struct value *) returned;
    text_vector argument_types, result_types;
};

/* What a shell will hold, at the place of `op`. */
struct member {
    struct op *op;
    struct outline *outline; /* if it is not the op itself */
};

struct kept {
    enum keeping keeping;
    VECTOR(struct member) members;
    struct op *clone;
};

struct extraction {
    struct context *context;
    struct document *document;
    const struct extract_request *request;
    struct cloner cloner;

    struct map kept; /* by op */
    op_vector unscanned;
    VECTOR(struct alias *) aliases;
    VECTOR(const struct resource *) resources;
    struct map seen; /* aliases by scope, and resources */
    VECTOR(struct scoped_text) texts;
    text_vector pieces;
};

/* reach.c */
struct kept *keep_op(struct extraction *extraction, struct op *op, enum keeping keeping);
void keep_what_text_needs(struct extraction *extraction, struct text text, struct op *user);
void keep_what_op_needs(struct extraction *extraction, struct op *root, bool with_values);
void keep_all_reached(struct extraction *extraction);

/* surroundings.c: the aliases and resources around the ops */
void add_surroundings(struct extraction *extraction, const char *ops_end,
                      struct extracted_file *file);

/* outline.c */
void outline_build(struct extraction *extraction, struct outline *outline);
void outline_finish(struct extraction *extraction, struct outline *outline, struct text name);

#endif
