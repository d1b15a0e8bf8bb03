/* --set and --unset: a change of one attribute, as a person writes it. */
#ifndef CORE_CLONE_ATTRIBUTE_CHANGE_H
#define CORE_CLONE_ATTRIBUTE_CHANGE_H

#include "core/rewrite/rewriter.h"

struct attribute_change {
    struct text key;   /* decoded */
    struct text value; /* no text for a unit attribute */
    bool removes;
};

/* The op must be linked. Fails if its text may hide an attribute that is to go. */
void change_attribute(struct rewriter *rewriter, struct op *op, struct attribute_change change);

#endif
