/* What the parts of an op's spelling share. Each returns false if the text cannot take its part of
 * the change, and may then leave patches behind. */
#ifndef CORE_REWRITE_SPELLING_H
#define CORE_REWRITE_SPELLING_H

#include "core/rewrite/internal.h"

struct comparison {
    struct document *document;
    struct op *op;
    const struct record *wanted, *spelled;
    const struct record *written; /* gives the places, and may know less */
};

/* attribute_spelling.c */
bool patch_attributes(const struct comparison *comparison);

/* keyword_spelling.c. `wanted` is null for an attribute that goes. */
bool patch_keyword(const struct comparison *comparison, const struct named_attribute *spelled,
                   const struct named_attribute *wanted);

/* operand_spelling.c. The first changes the record alone. */
void remove_erased_operands(struct rewriter *rewriter, struct op *op);
bool cut_erased_operands(const struct comparison *comparison);

#endif
