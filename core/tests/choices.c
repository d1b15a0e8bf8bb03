#include "core/tests/choices.h"

static size_t next_byte(struct choices *choices)
{
    if (!choices->bytes.start) {
        choices->seed = choices->seed * 6364136223846793005U + 1442695040888963407U;
        return (size_t)((choices->seed ^ choices->seed << 21) >> 56);
    }
    if (!choices->bytes.length)
        return 0;
    unsigned char byte = (unsigned char)choices->bytes.start[0];
    choices->bytes = text_after(choices->bytes, 1);
    return byte;
}

size_t choose(struct choices *choices, size_t count)
{
    size_t number = next_byte(choices);
    if (count > 64)
        number |= next_byte(choices) << 8;
    return number % count;
}
