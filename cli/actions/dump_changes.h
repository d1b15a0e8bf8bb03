/* Goes through the dumps of a log, for --history and for --diff LOG. It keeps the last dump of each
 * function, and no other. */
#ifndef CLI_ACTIONS_DUMP_CHANGES_H
#define CLI_ACTIONS_DUMP_CHANGES_H

#include "cli/job.h"
#include "core/compare/timeline.h"

struct kept_dump {
    struct job job; /* first, so that the job leads here */
    struct dump_walk *walk;
    struct sightings sightings;
    size_t holders;
};

/* A function or module as one dump has it. */
struct dumped {
    struct kept_dump *dump; /* if the walk keeps dumps, and the part is not gone */
    struct sighting sighting;
    size_t chunk_number;
    struct dump marker; /* with copies of its texts */
};

struct change {
    struct kept_dump *dump; /* the one in hand */
    const struct dumped *before, *after;
    const struct dump *pass; /* that ran between the two; null if it has no dump */
};

/* Set the first three and zero the rest. */
struct dump_walk {
    /* Called with each part that has been dumped before. True if it has written a difference. */
    bool (*show)(struct change change);
    bool keeps_dumps;
    const char *usage; /* how an input without dumps is told what the action takes */

    struct timeline timeline;
    VECTOR(struct dumped) parts; /* by number */
    struct interner titles;
    struct kept_dump *current;
    VECTOR(struct chunk *) waiting; /* dumps of one pass, until the next pass is known */
    size_t waiting_size;
    struct dump inliner;  /* the next pass, if it is one and so has run those; or zeros */
    size_t doubted_chunk; /* the first whose change an inliner would call into doubt; or 0 */
    bool has_warned;
};

/* For the stage's one file. The walk must be released, even after a failure. */
void walk_dumps(struct stage *stage, struct dump_walk *walk);
void dump_walk_release(void *argument);

#endif
