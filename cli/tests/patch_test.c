/* A patch turns the one text into the other, and is short where it can be. */
#include "cli/output/patch.h"
#include "core/stage/stage.h"
#include "core/tests/choices.h"
#include "core/tests/sandbox.h"

static struct text patch_of(struct context *context, struct text before, struct text after)
{
    struct buffer patch = {.context = context};
    struct text_sink sink = text_sink(&patch);
    write_patch(context->host, &sink.sink, "a.mlir", before, after);
    return buffer_text(&patch);
}

static struct text take_whole_line(struct text *rest)
{
    const char *start = text_take_line(rest).start;
    return text_between(start, rest->start);
}

/* Takes one hunk off the patch, and its lines off `before`. */
static void apply_hunk(struct text *patch, struct text *before, size_t *line, struct buffer *out)
{
    char *at;
    size_t first = strtoul(take_whole_line(patch).start + strlen("@@ -"), &at, 10);
    size_t old_count = strtoul(at + 1, &at, 10);
    size_t new_first = strtoul(at + 2, &at, 10);
    size_t new_count = strtoul(at + 1, NULL, 10);
    for (; *line + (old_count != 0) < first; ++*line)
        buffer_append(out, take_whole_line(before));
    assert_int_equal(new_first - (new_count != 0), text_count(buffer_text(out), '\n'));
    while (old_count || new_count) {
        char mark = *patch->start;
        struct text text = text_after(take_whole_line(patch), 1);
        text.length -= *patch->start == '\\' && take_whole_line(patch).length;
        if (mark != '+') {
            assert_true(text_equal(take_whole_line(before), text));
            old_count--, ++*line;
        }
        if (mark != '-') {
            buffer_append(out, text);
            new_count--;
        }
    }
}

static struct text apply(struct context *context, struct text patch, struct text before)
{
    struct buffer out = {.context = context};
    assert_true(text_is(take_whole_line(&patch), "--- a.mlir\n"));
    assert_true(text_is(take_whole_line(&patch), "+++ a.mlir\n"));
    for (size_t line = 0; patch.length;)
        apply_hunk(&patch, &before, &line, &out);
    buffer_append(&out, before);
    return buffer_text(&out);
}

static void random_patches_apply(struct context *context)
{
    for (uint64_t seed = 0; seed < 1000; seed++) {
        struct choices choices = {.seed = seed};
        struct buffer sides[2] = {{.context = context}, {.context = context}};
        size_t variety = 1 + choose(&choices, 40);
        size_t odds = 2 + choose(&choices, 20);
        for (size_t count = choose(&choices, 60); count--;) {
            struct text line =
                arena_format(context, "%zu%s\n", choose(&choices, variety), seed % 2 ? "\r" : "");
            for (size_t i = 0; i < 2; i++)
                buffer_append(&sides[i], one_in(&choices, odds) ? NO_TEXT : line);
        }
        for (size_t i = 0; i < 2; i++)
            sides[i].length -= sides[i].length && one_in(&choices, 4);
        struct text before = buffer_text(&sides[0]);
        struct text after = buffer_text(&sides[1]);
        if (!text_equal(before, after))
            assert_text(context, apply(context, patch_of(context, before, after), before),
                        after.start);
    }
}

static void copies_among_repeated_lines_are_only_added(struct context *context)
{
    struct buffer before = {.context = context};
    struct buffer after = {.context = context};
    for (size_t i = 0; i < 1000; i++) {
        struct text function = arena_format(context, "func @f%zu {\n a\n a\n b\n}\n", i);
        buffer_append(&before, function);
        buffer_append(&after, function);
        buffer_append(&after, arena_format(context, "func @g%zu {\n a\n a\n b\n}\n", i));
    }
    struct text patch = patch_of(context, buffer_text(&before), buffer_text(&after));
    assert_null(strstr(patch.start, "\n-"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(random_patches_apply),
        SANDBOX_TEST(copies_among_repeated_lines_are_only_added),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
