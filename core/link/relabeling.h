/* Gives a file's text the names that it has in the result: of symbols, aliases, resources, distinct
 * attributes and the values beside symbols. */
#ifndef CORE_LINK_RELABELING_H
#define CORE_LINK_RELABELING_H

#include "core/link/linker.h"

/* Set `linker` and zero the rest. */
struct relabeler {
    struct linker *linker;
    struct interner values; /* that are defined beside symbols: the first module that has each */
    struct buffer buffers[3];
};

/* Renames the symbols that have new names, and plans the numbers and the values. The modules'
 * `new_aliases` and `new_keys` are the caller's to fill. */
void relabeler_prepare(struct relabeler *relabeler);

/* For a run of the module's text that splits no token. The result is `text`, or is valid until the
 * next call. */
struct text relabel(struct relabeler *relabeler, struct module *module, struct text text);

/* `name`, with its sigil if it has one, and a suffix. */
struct text name_with_suffix(struct context *context, struct text name, size_t suffix);

#endif
