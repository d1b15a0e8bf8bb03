/* For code that treats eight bytes of text as one number. */
#ifndef CORE_BASE_BYTE_ORDER_H
#define CORE_BASE_BYTE_ORDER_H

#include <stdint.h>

/* Converts either way between the machine's order and that with the first byte lowest. */
static inline uint64_t little_endian(uint64_t word)
{
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(word) : word;
}

#endif
