/* An instance is a rule's replacement, written out for one match. These functions put the file's
 * values and text into it. Internal to core/pattern/. */
#ifndef CORE_PATTERN_COPYING_H
#define CORE_PATTERN_COPYING_H

#include "core/pattern/rules.h"
#include "core/select/patterns.h"

/* Set `fitter` and the context of `text`, and zero the rest. It serves one match after another. */
struct instance {
    struct fitter *fitter;
    const struct rewrite_rule *rule;
    struct pattern_match match;
    struct op *root;

    struct buffer text; /* a fragment after a line end, whose free values are `%$0`, `%$1`, ... */
    value_vector operands; /* those values, or all that a rule of values gives */
    VECTOR(size_t) slots;  /* of those operands that a variable for one value gave */
    op_vector origins;     /* for each op in text order: the one that it copies, or null */
    bool copies_ops;

    struct text location;
    bool has_regions, has_root_names;
    text_vector names;               /* by the slot of a group that the replacement defines */
    VECTOR(const struct use *) uses; /* scratch */
};

/* Whether one of the matched ops defines the value in a region. */
bool instance_hides(const struct instance *instance, const struct value *value);

/* A value that is hidden so keeps its name, and any other becomes an operand. */
void instance_write_value(struct instance *instance, struct value *value);

struct text instance_indentation(const struct instance *instance);

/* `depth` counts regions. */
void instance_start_line(struct instance *instance, size_t depth);

void instance_write_literal(struct instance *instance, const struct term *term);

/* Writes what a `$REST...` stands for. */
void instance_copy_text(struct instance *instance, const struct term *term,
                        const struct bound *bound);

#endif
