#include "core/dialect/decoder.h"

const struct directive affine_directives[] = {
    {0},
};
