/* Numbers pieces of IR text so that two have one number only if they say the same.
 *
 * It starts from the canonical text of core/data/equality.h. The locations of ops and arguments go,
 * as do the names after '%'; aliases and resource keys give way to their values. A long part in
 * brackets is replaced by its own number, so aliases are never expanded in full. Numbers come from
 * an interner, and so do not collide. */
#ifndef CORE_COMPARE_SPELLING_H
#define CORE_COMPARE_SPELLING_H

#include "core/compare/blobs.h"

/* Twice an interned number, plus SPELLING_HAS_DISTINCT. */
typedef uint32_t spelling;

enum {
    SPELLING_HAS_DISTINCT = 1
};

/* Set the first four and zero the rest. Spellers that share `texts` give comparable numbers. */
struct speller {
    struct context *context;
    const struct document *document;
    struct interner *texts;
    struct blobs *blobs;

    /* The N of distinct[N] is left out, or else each new one takes the next label. */
    bool labels_distincts;
    size_t next_label;

    struct interner distincts;
    struct map aliases;
    struct buffer out, digits;
    VECTOR(struct spelling_frame) frames;
    VECTOR(struct open_bracket) brackets;
};

/* `text` has been lexed without error, and lasts as long as the speller. */
spelling spell(struct speller *speller, struct text text);

/* Like intern, for a text that does not last. */
uint32_t intern_copy(struct context *context, struct interner *interner, struct text text);

#endif
