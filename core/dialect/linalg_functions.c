#include "core/dialect/decoder.h"

const struct function linalg_functions[] = {
    {0},
};
