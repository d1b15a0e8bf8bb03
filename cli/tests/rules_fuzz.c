#include "cli/tests/fuzz_entries.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    fuzz_rules((struct text){(const char *)bytes, length});
    return 0;
}
