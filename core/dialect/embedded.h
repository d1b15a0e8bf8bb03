/* The .ops files of each folder, which embed.sh puts into the program. */
#ifndef CORE_DIALECT_EMBEDDED_H
#define CORE_DIALECT_EMBEDDED_H

#include "core/base/text.h"

struct embedded_file {
    const char *name; /* of its dialect; null ends the table */
    struct text text;
};

extern const struct embedded_file embedded_definitions[], embedded_effects[],
    embedded_equivalences[], embedded_constraints[];

#endif
