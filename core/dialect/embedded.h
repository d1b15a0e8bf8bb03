/* The files of definitions/, which embed.sh puts into the program. */
#ifndef CORE_DIALECT_EMBEDDED_H
#define CORE_DIALECT_EMBEDDED_H

#include "core/base/text.h"

struct embedded_dialect {
    const char *name;
    struct text text;
};

extern const struct embedded_dialect embedded_dialects[];
extern const size_t embedded_dialect_count;

#endif
