/* The .ops files of each folder, which embed.sh puts into the program. */
#ifndef CORE_DIALECT_EMBEDDED_H
#define CORE_DIALECT_EMBEDDED_H

#include "core/base/text.h"

/* It holds no pointer, since each would have to be relocated when the program starts. */
struct embedded_file {
    char name[24];          /* of its dialect */
    uint32_t start, length; /* a length of 0 ends the table */
};

extern const char embedded_bytes[];
extern const struct embedded_file embedded_definitions[], embedded_effects[],
    embedded_equivalences[], embedded_constraints[];

static inline struct text embedded_text(const struct embedded_file *file)
{
    return (struct text){embedded_bytes + file->start, file->length};
}

#endif
