/* A run of choices: random ones from a seed, or those that a fuzzer's bytes dictate. */
#ifndef CORE_TESTS_CHOICES_H
#define CORE_TESTS_CHOICES_H

#include "core/base/text.h"

#include <stdint.h>

/* Set one of the two. */
struct choices {
    uint64_t seed;
    struct text bytes; /* once they are used up, every choice is 0 */
};

/* A number below `count`, which is from 1 to 65,536. */
size_t choose(struct choices *choices, size_t count);

static inline bool one_in(struct choices *choices, size_t count)
{
    return choose(choices, count) == count - 1;
}

#define CHOOSE_FROM(choices, array) ((array)[choose(choices, COUNT_OF(array))])

#endif
