/* Gives directives the names and the types that an edit gave the ops which they are about. */
#ifndef CORE_LIT_RESPELLING_H
#define CORE_LIT_RESPELLING_H

#include "core/convert/conversion.h"
#include "core/lit/trace.h"

struct respeller {
    const struct cases *cases;
    struct document *document, *parsed; /* as it is now, and as the cases have it */
    const struct trace *trace;
    type_pair_vector types;
    struct interner renamed; /* by old name: the op */
    struct map renamed_at;   /* by start: the op */
    struct interner words;   /* of the printed code, without its symbols; made on demand */

    /* For the case in hand. */
    const struct op *op; /* null if the line has no case */
    size_t index;
    bool maps_types;
    struct interner moved; /* by the name that a use had: the op that it now means, or null */
};

/* All in the context of the cases. */
struct respeller respeller_begin(const struct cases *cases, struct document *document,
                                 struct document *parsed, const struct trace *trace,
                                 const struct commit_report *report, type_pair_vector types);

/* `op` stands for the case now, and is null for NO_CASE. */
void respeller_enter(struct respeller *respeller, size_t index, const struct op *op,
                     bool maps_types);

/* `text` is what has become of the old line at `origin`. Returns it, if it has no directive or that
 * stays as it is. */
struct text respell_directive(struct respeller *respeller, struct text text, size_t origin);

/* For a line of a script that serves the case in hand alone. It gets the float types, in which it
 * writes values for the case's ops; its integer types are its own. */
struct text respell_script(struct respeller *respeller, struct text text);

#endif
