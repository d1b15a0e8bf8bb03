/* Every candidate parses. With SAVED_EDITS, that file gets them for check-edits.sh. */
#include "cli/tests/random_candidates.h"
#include "core/reduce/steps.h"
#include "core/tests/sandbox.h"

enum {
    SEEDS = 600
};

static void every_step_makes_candidates_and_each_parses(void **state)
{
    (void)state;
    const char *path = getenv("SAVED_EDITS");
    FILE *saved = path ? fopen(path, "w") : NULL;
    uint32_t steps_taken = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++)
        steps_taken |= walk_some_document(&(struct choices){.seed = seed}, saved);
    if (saved)
        fclose(saved);
    for (size_t i = 0; i < step_count; i++)
        if (!(steps_taken >> i & 1))
            fail_msg("'%s' made no candidate", steps[i].name);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_step_makes_candidates_and_each_parses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
