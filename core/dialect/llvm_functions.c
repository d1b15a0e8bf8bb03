#include "core/dialect/decoder.h"

const struct function llvm_functions[] = {
    {0},
};
