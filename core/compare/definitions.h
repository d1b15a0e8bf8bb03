/* The aliases and resources that a diff shows beside its ops. */
#ifndef CORE_COMPARE_DEFINITIONS_H
#define CORE_COMPARE_DEFINITIONS_H

#include "core/compare/hunks.h"

/* The aliases and blobs that the changed text of one side names. Zeroed, it is empty. */
struct named_definitions {
    struct map definitions;
    bool has_aliases;
    VECTOR(const struct alias *) unread;
};

void note_definitions(struct side *side, struct named_definitions *named, struct text text);

/* These add, to empty hunks, each named definition whose value the other side has under no name.
 * Of whole files, that goes also for the resources that are no blobs, whose uses cannot be told. */
void add_changed_aliases(struct side *sides, const struct named_definitions *named,
                         bool are_whole_files, struct hunks *hunks);
void add_changed_resources(struct side *sides, const struct named_definitions *named,
                           bool are_whole_files, struct hunks *hunks);

#endif
