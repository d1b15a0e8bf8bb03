/* Rules and patterns from their text, which is borrowed and must be followed by a zero byte. Each
 * function fails with a place in that text. man/mlir-clone-patterns.7 has the grammar. */
#ifndef CORE_PATTERN_RULES_H
#define CORE_PATTERN_RULES_H

#include "core/dialect/registry.h"
#include "core/select/terms.h"

enum {
    MAX_PATTERN_OPS = 256
};

struct rewrite_rule {
    struct pattern pattern;
    struct text replacement_text;
    term_vector replacement; /* ops, or else values with commas between them */
    bool gives_values;

    /* The rest is for a replacement of ops. */
    VECTOR(const struct pattern_variable *) results; /* what takes the place of the root's */
    const struct pattern_op *heir;                   /* the op that has just those, if one does */
    size_t group_count;                              /* of the values that it defines */
};

typedef VECTOR(struct rewrite_rule *) rule_vector;

struct pattern *pattern_read(struct context *context, struct registry *registry, struct text text);

/* Appends the one rule of `text`, or all those of a file. */
void rules_read(struct context *context, struct registry *registry, struct text text, bool is_file,
                rule_vector *rules);

#endif
