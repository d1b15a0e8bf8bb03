/* Edits of tests, on random ones in every layout. */
#include "cli/tests/fuzz_entries.h"
#include "cli/tests/harness.h"
#include "core/base/buffer.h"
#include "core/tests/choices.h"
#include "core/tests/sandbox.h"

#include <stdlib.h>

enum {
    CASE_COUNT = 4,
    TRIALS = 150,
};

enum layout {
    ABOVE,
    SPLIT,
    INSIDE,
    BELOW,
    LAYOUT_COUNT,
};

/* Every line of the case N holds `cN`. */
static void add_case(struct buffer *out, struct choices *choices, enum layout layout, size_t number)
{
    struct text label = arena_format(
        out->context,
        one_in(choices, 3) ? "// CHECK-LABEL: c%zu\n" : "// CHECK-LABEL: func @c%zu(\n", number);
    struct text check = arena_format(out->context, "// CHECK: toy.c%zu\n", number);
    if (one_in(choices, 2))
        buffer_append(out, arena_format(out->context, "// About c%zu.\n", number));
    buffer_append(out, layout <= SPLIT ? label : NO_TEXT);
    buffer_append(out, layout == ABOVE ? check : NO_TEXT);
    buffer_append(out, arena_format(out->context, "func.func @c%zu() {\n", number));
    buffer_append(out, layout == INSIDE ? label : NO_TEXT);
    buffer_append(out, layout == INSIDE || layout == SPLIT ? check : NO_TEXT);
    buffer_append(out, arena_format(out->context, "  toy.c%zu\n} // c%zu\n", number, number));
    buffer_append(out, layout == BELOW ? label : NO_TEXT);
    buffer_append(out, layout == BELOW ? check : NO_TEXT);
}

static struct text random_test(struct context *context, struct choices *choices)
{
    struct buffer out = {.context = context};
    bool is_split = one_in(choices, 2);
    buffer_string(&out, is_split ? "// RUN: toy-opt -split-input-file %s | FileCheck %s\n"
                                 : "// RUN: toy-opt %s | FileCheck %s\n");
    for (size_t i = 0; i < CASE_COUNT; i++) {
        buffer_string(&out, i && is_split && !one_in(choices, 3) ? "\n// -----\n" : "");
        buffer_string(&out, one_in(choices, 4) ? "" : "\n");
        add_case(&out, choices, (enum layout)choose(choices, LAYOUT_COUNT), i);
    }
    return buffer_finish(&out);
}

static struct text edited(struct context *context, struct text test, const char *const *arguments)
{
    struct outcome outcome = run_program(test, arguments);
    assert_string_equal(outcome.errors, "");
    struct text text = arena_text(context, outcome_text(&outcome));
    outcome_release(&outcome);
    return text;
}

/* For each run of lines that hold a case's name, its number. */
static struct text order_of(struct context *context, struct text test)
{
    struct buffer order = {.context = context};
    while (test.length) {
        struct text line = text_take_line(&test);
        for (size_t i = 0; i + 1 < line.length; i++)
            if (line.start[i] == 'c' && text_has(TEXT("0123"), line.start[i + 1]) &&
                (!order.length || order.bytes[order.length - 1] != line.start[i + 1]))
                buffer_byte(&order, line.start[i + 1]);
    }
    return buffer_finish(&order);
}

static void deleting_a_clone_gives_back_the_bytes(struct context *context)
{
    for (uint64_t seed = 0; seed < TRIALS; seed++) {
        struct choices choices = {.seed = seed};
        struct text test = random_test(context, &choices);
        const char *name = arena_format(context, "@c%zu", choose(&choices, CASE_COUNT)).start;
        struct text cloned = edited(context, test, ARGUMENTS(name, "--name", "new"));
        assert_contains(cloned.start, text_find(cloned, TEXT("LABEL: new")) ? "LABEL: new\n"
                                                                            : "LABEL: func @new(");
        assert_text(context, edited(context, cloned, ARGUMENTS("-d", "@new")), test.start);
    }
}

static void a_case_goes_whole_and_alone(struct context *context)
{
    for (uint64_t seed = 0; seed < TRIALS; seed++) {
        struct text test = random_test(context, &(struct choices){.seed = seed});
        assert_text(context, order_of(context, edited(context, test, ARGUMENTS("-d", "@c1"))),
                    "023");
        assert_text(context, order_of(context, edited(context, test, ARGUMENTS("-x", "@c2"))), "2");
        struct text moved = edited(context, test, ARGUMENTS("@c0", "--replace", "--after", "@c3"));
        assert_text(context, order_of(context, moved), "1230");
        moved = edited(context, test, ARGUMENTS("@c3", "--replace", "--before", "@c0"));
        assert_text(context, order_of(context, moved), "3012");
    }
}

static void every_prefix_of_a_test_is_edited_or_refused(void **state)
{
    (void)state;
    size_t length;
    char *test = read_file("testdata/lit/chunks.mlir", &length);
    for (size_t i = 0; i <= length; i += 3)
        fuzz_lit((struct text){test, i});
    free(test);
}

static void editing_reports_every_failed_allocation(void **state)
{
    const char *const *commands[] = {
        ARGUMENTS("@second", "--map", "i8=i16"),
        ARGUMENTS("@fourth", "--replace", "--before", "@first"),
        ARGUMENTS("-x", "@third", "--then", "--rename-op", "func.*=my.*"),
    };
    size_t length;
    char *test = read_file("testdata/lit/chunks.mlir", &length);
    (void)state;
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        bool has_failed = true;
        for (size_t number = 1; has_failed; number++) {
            struct test_heap heap = test_heap();
            heap.fails_at = number;
            struct outcome outcome = run_on_heap(&heap, (struct text){test, length}, commands[i]);
            has_failed = heap_has_failed(&heap);
            assert_int_equal(outcome.status, has_failed ? EXIT_ERROR : EXIT_DONE);
            outcome_release(&outcome);
        }
    }
    free(test);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(deleting_a_clone_gives_back_the_bytes),
        SANDBOX_TEST(a_case_goes_whole_and_alone),
        cmocka_unit_test(every_prefix_of_a_test_is_edited_or_refused),
        cmocka_unit_test(editing_reports_every_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
