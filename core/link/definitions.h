/* The aliases and resources that the later files bring. */
#ifndef CORE_LINK_DEFINITIONS_H
#define CORE_LINK_DEFINITIONS_H

#include "core/link/relabeling.h"

/* The texts have the first file's line ends. */
struct definitions {
    struct buffer leading, trailing;   /* lines of aliases, for before the ops and after them */
    VECTOR(struct resource) resources; /* each `text` is only what follows the key */
};

/* Finds those that the printed members need, and fills `new_aliases` and `new_keys`. `place` is
 * where in the first file the leading aliases will stand. Fails if a blob would come to stand for
 * data that another file has left out. */
struct definitions gather_definitions(struct relabeler *relabeler, const char *place);

#endif
