#include "core/base/buffer.h"
#include "core/base/glob.h"
#include "core/base/interner.h"
#include "core/base/lanes.h"
#include "core/base/map.h"
#include "core/base/pool.h"
#include "core/base/source.h"
#include "core/tests/choices.h"
#include "core/tests/sandbox.h"

#include <fnmatch.h>

static void texts_are_numbered_in_order_of_arrival(struct context *context)
{
    struct interner interner = {0};
    assert_null(interner_find(context, &interner, TEXT("a")));
    for (int pass = 0; pass < 2; pass++)
        for (int i = 0; i < 5000; i++)
            assert_int_equal(intern(context, &interner, arena_format(context, "%*d", i % 40, i)),
                             i);
    assert_null(interner_find(context, &interner, TEXT("a")));
}

static void a_suffix_tells_texts_apart(struct context *context)
{
    struct interner interner = {0};
    for (int pass = 0; pass < 2; pass++)
        for (int i = 0; i < 2000; i++)
            assert_int_equal(
                intern(context, &interner, arena_format(context, "g%d_%d", i / 20, i % 20)), i);
    assert_null(interner_find(context, &interner, TEXT("g1")));
}

static void exchanged_contents_outlive_their_first_context(struct context *context)
{
    struct context other;
    context_init(&other, context->host, 0);
    struct buffer lasting = {.context = context};
    struct buffer passing = {.context = &other};
    buffer_string(&lasting, "old");
    buffer_string(&passing, "new");
    buffer_exchange_contents(&lasting, &passing);
    assert_text(context, buffer_text(&passing), "old");
    context_destroy(&other);
    assert_text(context, buffer_text(&lasting), "new");
    buffer_release(&lasting);
}

static void zero_bytes_and_lengths_tell_texts_apart(struct context *context)
{
    static const char zeros[40];
    struct interner interner = {0};
    for (size_t length = 0; length < sizeof zeros; length++)
        assert_int_equal(intern(context, &interner, (struct text){zeros, length}), length);
}

static void a_map_keys_on_both_the_pointer_and_the_number(struct context *context)
{
    static char keys[3000];
    struct map map = {0};
    for (size_t i = 0; i < sizeof keys; i++)
        *map_place(context, &map, &keys[i / 3], i % 3) = &keys[i];
    for (size_t i = 0; i < sizeof keys; i++) {
        assert_ptr_equal(map_get_at(&map, &keys[i / 3], i % 3), &keys[i]);
        assert_null(map_get_at(&map, &keys[i], 3));
    }
}

/* The counts lie on both sides of the one from which a map has buckets. */
static void a_truncated_map_keeps_its_oldest_keys(struct context *context)
{
    static const size_t counts[] = {3, 200, 7, 6, 40, 0, 7, 150, 149, 2};
    static char keys[200];
    struct map map = {0};
    for (size_t step = 0; step < COUNT_OF(counts); step++) {
        while (map_count(&map) < counts[step])
            assert_true(map_add(context, &map, &keys[map_count(&map)]));
        map_truncate(&map, counts[step]);
        for (size_t i = 0; i < COUNT_OF(keys); i++)
            assert_int_equal(map_get(&map, &keys[i]) != NULL, i < counts[step]);
    }
}

static void a_cleared_map_forgets_its_keys(struct context *context)
{
    struct map map = {0};
    assert_true(map_add(context, &map, context));
    assert_false(map_add(context, &map, context));
    map_clear(&map);
    assert_null(map_get(&map, context));
    assert_true(map_add(context, &map, context));
}

static void numbers_of_every_length_are_written_as_printf_does(struct context *context)
{
    struct buffer out = {.context = context};
    for (size_t power = 1, count = 0; count < 20; power *= 10, count++) {
        const size_t numbers[] = {power - 1, power, power + 1, SIZE_MAX / power};
        for (size_t i = 0; i < COUNT_OF(numbers); i++, out.length = 0) {
            buffer_number(&out, numbers[i]);
            assert_text(context, buffer_text(&out), arena_format(context, "%zu", numbers[i]).start);
        }
    }
    for (size_t four = 0; four < 10000; four++, out.length = 0) {
        buffer_number(&out, four * 10001);
        assert_text(context, buffer_text(&out), arena_format(context, "%zu", four * 10001).start);
    }
}

static int compare_bytes(const void *a, const void *b)
{
    return ORDER_OF(*(const char *)a, *(const char *)b);
}

static void items_are_sorted_from_any_order(void **state)
{
    (void)state;
    char orders[][6] = {"abbcd", "dcbba", "bbacd", "abbdc", "dcbab"};
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        sort_items(orders[i], 5, 1, compare_bytes);
        assert_string_equal(orders[i], "abbcd");
    }
    char pairs[] = "c1b2a3";
    sort_items(pairs, 3, 2, compare_bytes);
    assert_string_equal(pairs, "a3b2c1");
}

static void places_are_located_in_any_order(struct context *context)
{
    struct choices choices = {.seed = 1};
    size_t length = 60000;
    char *bytes = arena_array(context, length + SOURCE_PADDING, 1);
    struct line_column *expected = arena_array(context, length + 1, sizeof *expected);
    expected[0] = (struct line_column){1, 1};
    for (size_t i = 0; i < length; i++) {
        bool ends_line = (i < 20000 || i > 40000) && one_in(&choices, 20);
        bytes[i] = ends_line ? '\n' : 'x';
        expected[i + 1] = (struct line_column){expected[i].line + ends_line,
                                               ends_line ? 1 : expected[i].column + 1};
    }
    struct source source;
    source_init(&source, context, "lines", (struct text){bytes, length});
    for (int i = 0; i < 5000; i++) {
        size_t offset = choose(&choices, length + 1);
        struct line_column place = source_locate(&source, bytes + offset);
        assert_int_equal(place.line, expected[offset].line);
        assert_int_equal(place.column, expected[offset].column);
    }
}

static void a_line_comes_without_its_ending_or_a_byte_order_mark(struct context *context)
{
    struct source source;
    source_init(&source, context, "lines", TEXT("\xEF\xBB\xBFone\r\n\t two\r\nthree"));
    assert_text(context, source.newline, "\r\n");
    assert_text(context, source_line(&source, 3), "three");
    assert_text(context, source_line(&source, 1), "one");
    assert_text(context, source_indentation(&source, source_line(&source, 2).start + 3), "\t ");
    assert_null(source_line(&source, 4).start);
}

static void a_number_that_overflows_is_no_size(void **state)
{
    (void)state;
    size_t number = 0;
    assert_true(text_to_size(TEXT("0x1F"), &number));
    assert_int_equal(number, 31);
    assert_false(text_to_size(TEXT("18446744073709551616"), &number));
    assert_false(text_to_size(TEXT("1x"), &number));
    assert_false(text_to_size(TEXT(""), &number));
}

static void searches_find_a_text_at_every_place_and_never_past_the_end(void **state)
{
    (void)state;
    char bytes[70];
    struct text text = {bytes, sizeof bytes};
    struct text part = TEXT("-\xE9-");
    for (size_t place = 0; place + part.length <= sizeof bytes; place++) {
        memset(bytes, '-', sizeof bytes);
        bytes[place + 1] = part.start[1];
        assert_ptr_equal(text_find(text, part), bytes + place);
        assert_null(text_find((struct text){bytes, place + part.length - 1}, part));
        assert_null(text_find_last((struct text){bytes, place + 1}, part.start[1]));
        bytes[0] = part.start[1];
        assert_ptr_equal(text_find_last(text, part.start[1]), bytes + place + 1);
    }
    assert_ptr_equal(text_find(text, TEXT("")), bytes);
    assert_null(text_find(NO_TEXT, part));
}

static void a_rewound_arena_is_used_again_and_keeps_what_came_before(struct context *context)
{
    struct context arena;
    context_init(&arena, context->host, 0);
    struct text kept = arena_text(&arena, TEXT("kept"));
    const void *starts[4];
    for (size_t round = 0; round < COUNT_OF(starts); round++) {
        struct arena_mark mark = arena_mark(&arena);
        starts[round] = arena_array(&arena, 1000, 1);
        for (size_t i = 0; i < 100; i++)
            arena_array(&arena, 1000, 1);
        arena_rewind(&arena, mark);
    }
    assert_ptr_equal(starts[0], starts[3]);
    context_absorb(context, &arena);
    context_destroy(&arena);
    assert_text(context, kept, "kept");
}

/* Two blocks grow and shrink in turn, so that each may get the other's old place. */
static void a_block_keeps_its_bytes_in_every_class(struct context *context)
{
    unsigned char *blocks[2] = {NULL, NULL};
    size_t old_size = 0;
    for (size_t step = 0; step < 600; step++) {
        size_t size = 1 + 7 * (step < 300 ? step : 600 - step);
        for (size_t i = 0; i < 2; i++) {
            blocks[i] = context_resize(context, blocks[i], size, 1);
            for (size_t at = 0; at < size && at < old_size; at++)
                assert_int_equal(blocks[i][at], (unsigned char)(step - 1 + i));
            memset(blocks[i], (unsigned char)(step + i), size);
        }
        old_size = size;
    }
    context_release(context, blocks[0]);
    context_release(context, blocks[1]);
}

static void a_map_keeps_its_keys_when_room_is_made(struct context *context)
{
    for (size_t before = 0; before < 40; before++) {
        struct map map = {0};
        for (size_t i = 0; i < 300; i++) {
            if (i == before)
                map_reserve(context, &map, 100);
            *map_place_size(context, &map, NULL, i) = i + 1;
            assert_int_equal(map_get_size_at(&map, NULL, i / 2), i / 2 + 1);
        }
    }
}

static void one_of_several_bytes_is_found_at_every_place(void **state)
{
    (void)state;
    for (size_t length = 0; length < 40; length++) {
        for (size_t place = 0; place < 42; place++) {
            char bytes[42] = {0};
            bytes[place] = place % 2 ? '#' : '!';
            assert_int_equal(text_has_any((struct text){bytes + 1, length}, "!#"),
                             place && place <= length);
        }
    }
}

/* The word that has `number` as its digits, with a digit for each letter of `alphabet`. */
static struct text nth_word(char *word, const char *alphabet, size_t number)
{
    size_t length = 0;
    for (; number; number = (number - 1) / strlen(alphabet))
        word[length++] = alphabet[(number - 1) % strlen(alphabet)];
    word[length] = 0;
    return (struct text){word, length};
}

static void globs_match_as_in_libc(void **state)
{
    (void)state;
    char pattern[8];
    char word[8];
    for (size_t i = 0; i < 3000; i++) {
        for (size_t j = 0; j < 160; j++) {
            bool matches =
                glob_matches(nth_word(pattern, "ab*?[]\\", i), nth_word(word, "ab[]*", j));
            assert_int_equal(matches, fnmatch(pattern, word, 0) == 0);
        }
    }
}

static void little_work_gets_one_worker(void **state)
{
    (void)state;
    struct host host = {.pool = &(struct pool){.size = 4, .bytes_per_worker = 100}};
    assert_int_equal(pool_worker_count(&host, 9, 199), 1);
    assert_int_equal(pool_worker_count(&host, 9, 200), 2);
    assert_int_equal(pool_worker_count(&host, 3, 900), 3);
    assert_int_equal(pool_worker_count(&host, 9, 900), 4);
    assert_int_equal(pool_worker_count(&(struct host){0}, 9, 900), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(texts_are_numbered_in_order_of_arrival),
        SANDBOX_TEST(a_suffix_tells_texts_apart),
        SANDBOX_TEST(exchanged_contents_outlive_their_first_context),
        SANDBOX_TEST(zero_bytes_and_lengths_tell_texts_apart),
        SANDBOX_TEST(a_map_keys_on_both_the_pointer_and_the_number),
        SANDBOX_TEST(a_rewound_arena_is_used_again_and_keeps_what_came_before),
        SANDBOX_TEST(a_block_keeps_its_bytes_in_every_class),
        SANDBOX_TEST(a_map_keeps_its_keys_when_room_is_made),
        cmocka_unit_test(one_of_several_bytes_is_found_at_every_place),
        cmocka_unit_test(globs_match_as_in_libc),
        cmocka_unit_test(little_work_gets_one_worker),
        SANDBOX_TEST(a_truncated_map_keeps_its_oldest_keys),
        SANDBOX_TEST(a_cleared_map_forgets_its_keys),
        SANDBOX_TEST(numbers_of_every_length_are_written_as_printf_does),
        cmocka_unit_test(items_are_sorted_from_any_order),
        SANDBOX_TEST(places_are_located_in_any_order),
        SANDBOX_TEST(a_line_comes_without_its_ending_or_a_byte_order_mark),
        cmocka_unit_test(a_number_that_overflows_is_no_size),
        cmocka_unit_test(searches_find_a_text_at_every_place_and_never_past_the_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
