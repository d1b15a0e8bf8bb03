#include "core/syntax/bytes.h"

#include "core/base/context.h"

enum {
    I = BYTE_IDENTIFIER | BYTE_SUFFIX,
    L = I | BYTE_LETTER | BYTE_SHAPE,
    H = L | BYTE_HEX,
    D = I | BYTE_DIGIT | BYTE_HEX | BYTE_SHAPE,
    M = BYTE_SUFFIX | BYTE_SHAPE,
    P = BYTE_PUNCTUATION,
    Q = P | BYTE_SHAPE,
    B = BYTE_BLANK,
    S = B | BYTE_SHAPE,
    O = I | BYTE_SHAPE,
    C = BYTE_SHAPE,
};

/* clang-format off */
const uint8_t byte_classes[256] = {
    B, 0, 0, 0, 0, 0, 0, 0, 0, B, B, 0, 0, B, 0, 0, /* controls */
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, /* controls */
    S, 0, 0, 0, I, 0, 0, 0, P, P, Q, Q, Q, M, O, 0, /*  !"#$%&'()*+,-./ */
    D, D, D, D, D, D, D, D, D, D, C, 0, P, 0, P, Q, /* 0123456789:;<=>? */
    0, H, H, H, H, H, H, L, L, L, L, L, L, L, L, L, /* @ABCDEFGHIJKLMNO */
    L, L, L, L, L, L, L, L, L, L, L, P, 0, P, 0, L, /* PQRSTUVWXYZ[\]^_ */
    0, H, H, H, H, H, H, L, L, L, L, L, L, L, L, L, /* `abcdefghijklmno */
    L, L, L, L, L, L, L, L, L, L, L, 0, P, P, 0, 0, /* pqrstuvwxyz{|}~ */
};
/* clang-format on */

static bool stops_string(char byte)
{
    return byte == '"' || byte == '\\' || (byte >= '\n' && byte <= '\f');
}

/* Nonzero if some byte of `word` is below `limit`. */
static uint64_t has_byte_below(uint64_t word, uint8_t limit)
{
    return (word - 0x0101010101010101U * limit) & ~word & 0x8080808080808080U;
}

const char *bytes_find_string_stop_portably(const char *at, const char *end)
{
    for (; at < end; at++) {
        for (uint64_t word; end - at > 8; at += 8) {
            memcpy(&word, at, 8);
            if (has_byte_below(word, '"' + 1) || has_byte_below(word ^ 0x5C5C5C5C5C5C5C5CU, 1))
                break;
        }
        if (stops_string(*at))
            break;
    }
    return at;
}

const char *bytes_find_string_stop(const char *at, const char *end)
{
#ifdef __SSE2__
    for (; end - at >= 32; at += 32) {
        unsigned stops = bytes_string_stops(at) | bytes_string_stops(at + 16) << 16;
        prefetch_ahead(at);
        if (stops)
            return at + __builtin_ctz(stops);
    }
#endif
    return bytes_find_string_stop_portably(at, end);
}
