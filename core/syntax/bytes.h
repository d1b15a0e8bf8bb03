/* MLIR's classes of bytes, and the searches that cross long runs of them. */
#ifndef CORE_SYNTAX_BYTES_H
#define CORE_SYNTAX_BYTES_H

#include <stdbool.h>
#include <stdint.h>

enum byte_class {
    BYTE_DIGIT = 1 << 0,
    BYTE_LETTER = 1 << 1,      /* and '_': starts a bare identifier */
    BYTE_IDENTIFIER = 1 << 2,  /* continues a bare identifier */
    BYTE_SUFFIX = 1 << 3,      /* continues a name after % ^ # ! */
    BYTE_PUNCTUATION = 1 << 4, /* a token by itself, whatever follows */
    BYTE_SHAPE = 1 << 5,       /* stands between the brackets of a plain shaped type */
    BYTE_HEX = 1 << 6,
    BYTE_BLANK = 1 << 7,
};

extern const uint8_t byte_classes[256];

static inline bool byte_is(char byte, unsigned classes)
{
    return (byte_classes[(unsigned char)byte] & classes) != 0;
}

/* The text must end in a byte outside `classes`. */
static inline const char *bytes_skip(const char *at, unsigned classes)
{
    while (byte_is(*at, classes))
        at++;
    return at;
}

/* The first quote, backslash, LF, VT or FF before `end`, or else `end`. */
const char *bytes_find_string_stop(const char *at, const char *end);

/* The same without vector instructions. */
const char *bytes_find_string_stop_portably(const char *at, const char *end);

#endif
