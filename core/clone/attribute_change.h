/* --set, --unset, --op-name and --visibility: changes as a person writes them, which are checked
 * against the op. */
#ifndef CORE_CLONE_ATTRIBUTE_CHANGE_H
#define CORE_CLONE_ATTRIBUTE_CHANGE_H

#include "core/data/given.h"
#include "core/rewrite/rewriter.h"

struct attribute_change {
    struct text key; /* decoded */
    struct given value;
    bool removes;
};

typedef VECTOR(struct attribute_change) change_vector;

/* Set the first three and zero the rest. */
struct attribute_changer {
    struct rewriter *rewriter;
    change_vector changes;
    struct text op_name; /* may be absent */

    /* By record, since most ops share theirs: what has been worked out for them. */
    struct map plans, renamings;
};

/* The op must be linked. Fails if a value does not suit it, or if its text may hide an attribute
 * that is to go. */
void change_attributes(struct attribute_changer *changer, struct op *op);

/* Enumerators keep their words. Fails if the new op lacks one that no change replaces. */
void change_op_name(struct attribute_changer *changer, struct op *op);

void change_visibility(struct rewriter *rewriter, struct op *op, struct text visibility);

#endif
