/* Extends a type conversion to the callees and globals that the converted ops reach. */
#ifndef CORE_CLONE_CONVERTED_SYMBOLS_H
#define CORE_CLONE_CONVERTED_SYMBOLS_H

#include "core/convert/conversion.h"

struct converted_symbols {
    struct rewriter *rewriter;
    struct conversion *conversion;
    struct map copies;    /* by original: a converted clone that can stand in for it */
    size_t next_distinct; /* 0 until one is needed */
    bool works_in_place;  /* on a symbol that only converted ops use */
};

/* Converts a clone, which gets debug information of its own. The conversion may be null. */
void convert_clone(struct converted_symbols *symbols, const struct op *original, struct op *clone);

void convert_in_place(struct converted_symbols *symbols, struct op *op);

/* `roots` have been converted. Fails if a symbol that would change is only declared, or is mutable
 * and has other users. */
void convert_reached_symbols(struct converted_symbols *symbols, const op_vector *roots);

#endif
