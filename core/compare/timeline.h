/* Follows functions from dump to dump of a log, whether a dump holds one of them or all. */
#ifndef CORE_COMPARE_TIMELINE_H
#define CORE_COMPARE_TIMELINE_H

#include "core/ir/selection.h"

/* A symbol, or a module without the parts in it. */
struct timeline_part {
    struct text name; /* @symbol, or else the op's name */
    size_t number;    /* from 0, in order of arrival */

    struct timeline_part *holder, *next_namesake;
    struct timeline_part *namesake_sibling; /* the next of its name in its holder */
    VECTOR(struct timeline_part *) members;
    size_t last_dump;                /* 0 if it is gone */
    size_t last_held;                /* the last dump that had it within another part; 0 for none */
    struct text op_name, first_line; /* copies */
    bool is_module;
};

/* A part as one dump has it. */
struct sighting {
    const struct timeline_part *part;
    const struct op *op;    /* null if it is gone; the root if the dump has several ops */
    bool is_first;          /* no earlier dump tells whether it was there */
    bool is_selected;       /* it or something around it */
    match_vector selection; /* what lies in it, and in no part inside it */
};

/* What the log leaves open about a dump's outermost part. */
enum dump_doubt {
    DOUBT_NONE,
    DOUBT_NESTED_PIPELINE, /* it has had this marker line before, so a later pass may be running
                              this */
    DOUBT_UNSEEN_NAMESAKE, /* likewise, and it may as well be another part of its name */
    DOUBT_KNOWN_NAMESAKES, /* several parts fit, and the one that waited longest was taken */
};

struct sightings {
    VECTOR(struct sighting) list; /* in text order, each module followed by what it has lost */
    struct map ops;               /* those of the list */
    enum dump_doubt doubt;
};

/* Set `context`, which will own the parts, and zero the rest. */
struct timeline {
    struct context *context;
    size_t dump_count, part_count;
    struct timeline_part outside; /* holds those that were never dumped within another */
    struct interner names;        /* the newest part of each */
    struct map members;           /* by holder and name: the first */
    struct interner marker_lines;
    struct map markers; /* by part and marker: the last dump that had it outermost */
};

/* Takes the next dump, whose `marker` line names its pass; `selection` may be null. The result
 * lives in the document's context. Fails only for want of memory. */
struct sightings timeline_add(struct timeline *timeline, struct document *document,
                              struct text marker, const match_vector *selection);

#endif
