#include "core/dialect/decoder.h"

const struct function shape_functions[] = {
    {0},
};
