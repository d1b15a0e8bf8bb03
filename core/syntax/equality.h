/* When two types or attributes are the same. Each has a canonical text, and equal ones have equal
 * canonical texts, so these can be hashed as well as compared. */
#ifndef CORE_SYNTAX_EQUALITY_H
#define CORE_SYNTAX_EQUALITY_H

#include "core/syntax/aliases.h"
#include "core/syntax/scanner.h"

enum equality_option {
    /* MLIR compares the bodies of an unregistered dialect byte for byte, so an edit must too. */
    EQUALITY_OF_BODY_BYTES = 1 << 0,
    EQUALITY_OF_NUMBER_VALUES = 1 << 1, /* 0x10 is 16, 1.000000e+00 is 1, and -0 is 0 */
};

/* Appends the canonical text of the scanner's lexeme, which is one of LEXEME_TOKENS or a body. */
void append_canonical_lexeme(struct buffer *out, const struct scanner *scanner, unsigned options);

/* Appends a canonical text, with a blank before it if two words would run together. */
void append_canonical_word(struct buffer *out, struct text word);

/* Appends the canonical text of `text`, without comments. Its aliases stay as they are if `aliases`
 * is null. Otherwise they are expanded, which fails at `place` past MAX_EXPANSION. */
void append_canonical(struct buffer *out, struct aliases *aliases, struct text text,
                      unsigned options, const char *place);

/* Whether two types, or two attributes, are one to MLIR. Fails like append_canonical. */
bool types_equal(struct aliases *aliases, struct text a, struct text b, const char *place);

#endif
