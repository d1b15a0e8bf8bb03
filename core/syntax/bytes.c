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

const char *bytes_find_string_stop(const char *at, const char *end)
{
    const ptrdiff_t stride = LANE_COUNT + LANE_COUNT;
    for (; end - at >= stride; at += stride) {
        lane_mask first = bytes_string_stops(at);
        lane_mask second = bytes_string_stops(at + LANE_COUNT);
        prefetch_ahead(at);
        if (lanes_bits(first | second)) {
            uint64_t early = lanes_bits(first);
            return at + (early ? lanes_first(early) : LANE_COUNT + lanes_first(lanes_bits(second)));
        }
    }
    while (at < end && !stops_string(*at))
        at++;
    return at;
}
