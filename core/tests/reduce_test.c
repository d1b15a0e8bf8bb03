/* The search, with callbacks for its test. */
#include "core/reduce/reduce.h"
#include "core/tests/random_ir.h"
#include "core/tests/sandbox.h"

enum {
    MAX_SLOTS = 5
};

struct fake {
    struct tester tester;
    struct context *context;
    bool (*is_interesting)(struct text candidate, const void *state);
    const void *state;
    bool ends_early;   /* a test that is cancelled has its verdict already */
    size_t stop_after; /* tests; 0 for never */

    struct text running[MAX_SLOTS];
    struct interner answered;
    size_t test_count, most_at_once, op_count;
    struct text best;
};

static void start(struct tester *tester, size_t slot, struct text candidate)
{
    struct fake *fake = (struct fake *)tester;
    assert_null(fake->running[slot].start);
    assert_null(interner_find(fake->context, &fake->answered, candidate));
    size_t at_once = 1;
    for (size_t i = 0; i < MAX_SLOTS; i++) {
        at_once += fake->running[i].start != NULL;
        assert_false(fake->running[i].start && text_equal(fake->running[i], candidate));
    }
    fake->most_at_once = at_once > fake->most_at_once ? at_once : fake->most_at_once;
    fake->running[slot] = candidate;
    fake->test_count++;
}

static enum verdict await(struct tester *tester, size_t slot)
{
    struct fake *fake = (struct fake *)tester;
    assert_non_null(fake->running[slot].start);
    struct text candidate = arena_text(fake->context, fake->running[slot]);
    fake->running[slot] = NO_TEXT;
    intern(fake->context, &fake->answered, candidate);
    return fake->is_interesting(candidate, fake->state) ? VERDICT_INTERESTING : VERDICT_BORING;
}

static enum verdict cancel(struct tester *tester, size_t slot)
{
    struct fake *fake = (struct fake *)tester;
    if (fake->ends_early)
        return await(tester, slot);
    fake->running[slot] = NO_TEXT;
    return VERDICT_UNKNOWN;
}

static bool wants_stop(struct tester *tester)
{
    struct fake *fake = (struct fake *)tester;
    return fake->stop_after && fake->test_count >= fake->stop_after;
}

static void improve(struct tester *tester, struct text best, size_t op_count)
{
    struct fake *fake = (struct fake *)tester;
    assert_true(fake->is_interesting(best, fake->state));
    assert_true(!fake->best.start || op_count <= fake->op_count);
    fake->best = best;
    fake->op_count = op_count;
}

static struct fake fake_tester(struct context *context, size_t slot_count,
                               bool (*is_interesting)(struct text, const void *), const void *state)
{
    return (struct fake){{slot_count, start, await, cancel, wants_stop, improve, NULL},
                         context,
                         is_interesting,
                         .state = state};
}

static struct text run(struct fake *fake, struct text input)
{
    struct reduction reduction = {sandbox_parse(sandbox_registry(fake->context), input),
                                  .tester = &fake->tester};
    struct text result = reduce(fake->context, &reduction);
    for (size_t i = 0; i < MAX_SLOTS; i++)
        assert_null(fake->running[i].start);
    assert_true(text_equal(result, fake->best.start ? fake->best : input));
    return result;
}

/* `words` is a list with blanks. */
static bool has_all(struct text candidate, const void *words)
{
    struct text rest = text_from(words);
    for (struct text word; (word = text_take_word(&rest)).length;)
        if (!text_find(candidate, word))
            return false;
    return true;
}

static struct text chain(struct context *context, size_t length)
{
    struct buffer out = {.context = context};
    buffer_string(&out, "func.func @f(%0: f32) -> f32 {\n");
    for (size_t i = 1; i <= length; i++)
        buffer_append(&out, arena_format(context, "  %%%zu = \"x.op%zu_\"(%%%zu) : (f32) -> f32\n",
                                         i, i, i - 1));
    buffer_append(&out, arena_format(context, "  return %%%zu : f32\n}\n", length));
    return buffer_finish(&out);
}

static void one_op_is_found_in_a_test_for_each_halving(struct context *context)
{
    struct fake fake = fake_tester(context, 1, has_all, "x.op2741_");
    assert_text(context, run(&fake, chain(context, 1 << 12)),
                "func.func @f() {\n  %0 = \"x.op2741_\"() : () -> f32\n  return\n}\n");
    assert_in_range(fake.test_count, 12, 12 + 12);
}

static void several_ops_take_tests_in_proportion(struct context *context)
{
    struct fake fake = fake_tester(context, 1, has_all, "x.op7_ x.op500_ x.op501_ x.op990_");
    run(&fake, chain(context, 1000));
    assert_int_equal(fake.op_count, 4 + 2);
    assert_in_range(fake.test_count, 20, 4 * 20);
}

static bool keeps_signature(struct text candidate, const void *words)
{
    return text_find(candidate, TEXT(": f32) -> f32 {")) &&
           !text_find(candidate, TEXT(": f32, ")) && has_all(candidate, words);
}

static void a_step_that_keeps_failing_waits(struct context *context)
{
    struct fake fake = fake_tester(context, 1, keeps_signature, "x.op300_");
    run(&fake, chain(context, 1000));
    assert_int_equal(fake.op_count, 3);
    assert_in_range(fake.test_count, 10, 100);
}

static bool is_same_text(struct text candidate, const void *text)
{
    return text_equal(candidate, *(const struct text *)text);
}

static void an_input_that_cannot_shrink_comes_back(struct context *context)
{
    struct text input = chain(context, 40);
    struct fake fake = fake_tester(context, 2, is_same_text, &input);
    assert_true(text_equal(run(&fake, input), input));
}

/* Arbitrary, but the same for one text. */
static bool is_lucky(struct text candidate, const void *state)
{
    (void)state;
    uint64_t hash = 1;
    for (size_t i = 0; i < candidate.length; i++)
        hash = hash_mix(hash, (unsigned char)candidate.start[i]);
    return hash % 4 == 0 && candidate.length > 200;
}

static void compare_slot_counts(struct context *context, void *seed)
{
    char *made = random_ir(&(struct choices){.seed = *(uint64_t *)seed});
    struct text input = arena_text(context, text_from(made));
    free(made);
    struct fake alone = fake_tester(context, 1, is_lucky, NULL);
    struct text expected = run(&alone, input);
    for (size_t slot_count = 2; slot_count <= MAX_SLOTS; slot_count += 3) {
        struct fake fake = fake_tester(context, slot_count, is_lucky, NULL);
        fake.ends_early = *(uint64_t *)seed % 2;
        assert_text(context, run(&fake, input), expected.start);
    }
}

static void the_result_does_not_depend_on_the_slots(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= 30; seed++)
        in_sandbox(compare_slot_counts, &seed);
}

static void all_slots_are_used(struct context *context)
{
    struct fake fake = fake_tester(context, MAX_SLOTS, has_all, "x.op77_");
    run(&fake, chain(context, 100));
    assert_int_equal(fake.most_at_once, MAX_SLOTS);
}

static void a_stop_leaves_the_best_so_far(struct context *context)
{
    struct fake fake = fake_tester(context, 2, has_all, "x.op3_");
    fake.stop_after = 6;
    run(&fake, chain(context, 1000));
    assert_int_equal(fake.test_count, 6);
    assert_in_range(fake.op_count, 4, 999);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(one_op_is_found_in_a_test_for_each_halving),
        SANDBOX_TEST(several_ops_take_tests_in_proportion),
        SANDBOX_TEST(a_step_that_keeps_failing_waits),
        SANDBOX_TEST(an_input_that_cannot_shrink_comes_back),
        cmocka_unit_test(the_result_does_not_depend_on_the_slots),
        SANDBOX_TEST(all_slots_are_used),
        SANDBOX_TEST(a_stop_leaves_the_best_so_far),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
