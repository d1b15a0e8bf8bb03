#include "cli/actions/table.h"

/* The row NAME stands for NAME_action, which NAME.c defines; migrate.c has the two renames. */
#define ACTIONS(ROW)                                                                               \
    ROW(clone)                                                                                     \
    ROW(cat)                                                                                       \
    ROW(only_clones)                                                                               \
    ROW(extract)                                                                                   \
    ROW(outline)                                                                                   \
    ROW(inline)                                                                                    \
    ROW(rewrite)                                                                                   \
    ROW(update_checks)                                                                             \
    ROW(link)                                                                                      \
    ROW(rename_op)                                                                                 \
    ROW(rename_attr)                                                                               \
    ROW(reduce)                                                                                    \
    ROW(list)                                                                                      \
    ROW(count)                                                                                     \
    ROW(json)                                                                                      \
    ROW(stats)                                                                                     \
    ROW(dot)                                                                                       \
    ROW(history)                                                                                   \
    ROW(diff)                                                                                      \
    ROW(explain)

#define DECLARATION(name) extern const struct action name##_action;
ACTIONS(DECLARATION)

#define ADDRESS(name) &name##_action,
const struct action *const actions[] = {ACTIONS(ADDRESS) NULL};
