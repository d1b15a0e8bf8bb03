/* Prints an edited chunk of a test so that each case keeps its directives and its prose. */
#ifndef CORE_LIT_UPKEEP_H
#define CORE_LIT_UPKEEP_H

#include "core/convert/conversion.h"
#include "core/lit/run_lines.h"

struct upkeep {
    const struct lit_test *test;
    const match_vector *selection;
    type_pair_vector types;      /* that the edit maps */
    bool has_chunks;             /* so that a case may get one of its own, or take its own along */
    bool sends_away;             /* the selected cases, or their clones, go to another chunk */
    const struct op *hoisted_to; /* or to this anchor, see hoisting.h; null if they do not */
    bool is_before_anchor;
    unsigned omissions;

    /* Null at first. It is kept from one new file of a document to the next. */
    struct excerpts **excerpts;
};

struct new_chunk {
    struct text text;
    struct text name; /* of its one case, if that needs nothing and so could join any chunk */
};

typedef VECTOR(struct new_chunk) new_chunk_vector;

/* All texts are in the document's arena. */
struct kept_chunk {
    struct text text;
    bool is_gone; /* with its last case; the text is then the old one */
    new_chunk_vector new_chunks;
    enum {
        NEW_CHUNKS_FOLLOW,
        NEW_CHUNKS_LEAD,
        NEW_CHUNKS_DEPART, /* for the anchor */
    } new_place;

    bool has_case;        /* false for a new file that has none of the test's cases */
    const char *outdated; /* a place whose checks the edit may have outdated; or null */
};

/* Commits the rewriter, which may be for a new file. That gets the test's scripts too. */
struct kept_chunk commit_with_upkeep(struct rewriter *rewriter, const struct upkeep *upkeep);

/* Whether the ops are cases that could go to another chunk. */
bool are_cases(struct document *document, const match_vector *selection);

#endif
