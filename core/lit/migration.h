/* Renames ops, dialects or the keys of attributes wherever a file has them, its comments included.
 */
#ifndef CORE_LIT_MIGRATION_H
#define CORE_LIT_MIGRATION_H

#include "core/base/sink.h"
#include "core/ir/selection.h"
#include "core/lit/run_lines.h"

struct name_change {
    struct text from, to;
    bool is_prefix; /* both end in a dot, and stand for all names that start so */
};

typedef VECTOR(struct name_change) name_change_vector;

/* Reads `OLD=NEW`, and fails with a place in it. Both may end in `.*`. */
struct name_change parse_name_change(struct context *context, struct text argument,
                                     bool is_for_keys);

/* Set the first six and zero the rest. */
struct migration {
    struct context *context;
    name_change_vector changes; /* all hold at once, so that two can swap names */
    bool is_for_keys;
    const struct lit_test *test;   /* null for any other file */
    struct document *document;     /* null if the text does not parse */
    const match_vector *selection; /* the ops whose keys change; null for all */

    size_t renamed_count;
    text_vector left;     /* the places that have an old name which may or may not be meant */
    const char *outdated; /* a check that may no longer hold; or null */
};

/* Writes the new text. Fails if a dictionary would have one key twice. */
void migrate(struct migration *migration, struct text text, struct sink *sink);

#endif
