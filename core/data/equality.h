/* When two types or attributes are the same. Each has a canonical text, and equal ones have equal
 * canonical texts, so these can be hashed as well as compared. */
#ifndef CORE_DATA_EQUALITY_H
#define CORE_DATA_EQUALITY_H

#include "core/syntax/aliases.h"
#include "core/syntax/scanner.h"

enum equality_option {
    /* MLIR compares the bodies of an unregistered dialect byte for byte, so an edit must too. */
    EQUALITY_OF_BODY_BYTES = 1 << 0,

    /* A literal is its value in its type, and neither the order of a dictionary nor the names in an
     * affine map count. A single lexeme has no type, so there a float is a double. */
    EQUALITY_OF_NUMBER_VALUES = 1 << 1,

    /* For a number that a person asks for without its type: 0x10 is 16, 1.0 is 1, and -0 is 0. */
    EQUALITY_OF_UNTYPED_NUMBERS = 1 << 2,
};

/* Appends the canonical text of the scanner's lexeme, which is one of LEXEME_TOKENS or a body. */
void append_canonical_lexeme(struct buffer *out, const struct scanner *scanner, unsigned options);

/* Appends a canonical text, with a blank before it if two words would run together. */
void append_canonical_word(struct buffer *out, struct text word);

/* Appends the canonical text of `text`, without comments. Its aliases stay as they are if `aliases`
 * is null. Otherwise they are expanded, which fails at `place` past MAX_EXPANSION. */
void append_canonical(struct buffer *out, struct aliases *aliases, struct text text,
                      unsigned options, const char *place);

/* The steps of EQUALITY_OF_NUMBER_VALUES, for a caller that scans for itself. `aliases` may be
 * null.
 */

/* If the scanner's lexeme starts a number or an affine map, passes that and appends its text. */
bool append_canonical_value(struct buffer *out, const struct aliases *aliases,
                            struct scanner *scanner);

/* If the lexeme starts the data of elements or an array, passes that literal, appends all but the
 * numbers and gives the canonical text of those, which lies in the scanner's text or in `scratch`.
 * Otherwise it gives no text. */
struct text append_canonical_data(struct buffer *out, const struct aliases *aliases,
                                  struct scanner *scanner, struct buffer *scratch);

/* Whether two types, or two attributes, are one to MLIR. Fails like append_canonical. */
bool types_equal(struct aliases *aliases, struct text a, struct text b, const char *place);

#endif
