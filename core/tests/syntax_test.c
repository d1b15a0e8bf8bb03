#include "core/data/equality.h"
#include "core/syntax/aliases.h"
#include "core/syntax/grammar.h"
#include "core/syntax/quoting.h"
#include "core/syntax/types.h"
#include "core/tests/sandbox.h"

#include <stdio.h>

static void all_string_scans_stop_at_the_same_bytes(void **state)
{
    (void)state;
    char bytes[80];
    const char *end = bytes + sizeof bytes;
    for (int byte = 0; byte < 256; byte++) {
        for (size_t place = 0; place < sizeof bytes; place++) {
            memset(bytes, place % 2 ? 'a' : ' ', sizeof bytes);
            bytes[place] = (char)byte;
            const char *stop = byte && strchr("\"\\\n\v\f", byte) ? bytes + place : end;
            assert_ptr_equal(bytes_find_string_stop(bytes, end), stop);
            assert_ptr_equal(bytes_find_string_stop_padded(bytes, end), stop);
            assert_ptr_equal(bytes_find_string_stop_padded(bytes, bytes + place / 2),
                             bytes + place / 2);
            assert_ptr_equal(bytes_find_string_stop(bytes, bytes + place / 2), bytes + place / 2);
        }
    }
}

static void wide_skips_stop_where_a_loop_over_bytes_does(void **state)
{
    (void)state;
    static const enum byte_class classes[] = {BYTE_WORD, BYTE_IDENTIFIER, BYTE_SUFFIX, BYTE_SHAPE};
    char bytes[40 + LANE_COUNT] = {0};
    const size_t length = sizeof bytes - LANE_COUNT;
    const char *end = bytes + length;
    for (int byte = 0; byte < 256; byte++) {
        for (size_t place = 0; place < length; place++) {
            memset(bytes, place % 2 ? 'z' : '0', length);
            bytes[place] = (char)byte;
            for (size_t i = 0; i < COUNT_OF(classes); i++) {
                assert_ptr_equal(bytes_skip_padded(bytes, classes[i]),
                                 bytes_skip(bytes, classes[i]));
                assert_ptr_equal(bytes_skip_wide(bytes + place, end, classes[i]),
                                 bytes_skip(bytes + place, classes[i]));
            }
            memset(bytes, ' ', length);
            bytes[place] = (char)byte;
            assert_ptr_equal(bytes_skip_spaces(bytes, end), byte == ' ' ? end : bytes + place);
        }
    }
}

static void a_serial_is_a_number_below_the_limit_without_leading_zeros(void **state)
{
    (void)state;
    struct serials serials = serials_for(SIZE_MAX);
    char digits[32] = {0};
    size_t number = 0;
    for (size_t expected = 0; expected < serials.limit; expected += 1 + expected / 7) {
        for (int next = 0; next < 256; next++) {
            int length = snprintf(digits, sizeof digits, "%zu%c", expected, next) - 1;
            if (byte_is((char)next, BYTE_DIGIT))
                continue;
            assert_ptr_equal(serial_read(&serials, digits, &number), digits + length);
            assert_int_equal(number, expected);
        }
    }
    static const char others[][16] = {"", "x1", "00", "01", "100000000", "123456789012"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        assert_null(serial_read(&serials, others[i], &number));
    serials = serials_for(0);
    snprintf(digits, sizeof digits, "%zu", serials.limit);
    assert_null(serial_read(&serials, digits, &number));
}

static void tokens_end_where_they_do_in_mlir(struct context *context)
{
    static const struct {
        const char *text, *token;
        int kind;
    } cases[] = {
        {"%0_1", "%0", TOKEN_VALUE},
        {"%a-b.c#1", "%a-b.c", TOKEN_VALUE},
        {"^bb0:", "^bb0", TOKEN_LABEL},
        {"@\"a b\"::@c", "@\"a b\"", TOKEN_SYMBOL},
        {"\"a\\\"b\" c", "\"a\\\"b\"", TOKEN_STRING},
        {"// note\n a.b$c-d", "a.b$c", TOKEN_IDENTIFIER},
        {"#map,", "#map", TOKEN_ALIAS},
        {"!x.t<a // b> c", "!x.t<a // b>", TOKEN_DIALECT_TYPE},
        {"#x.a<(i) -> \">\"> c", "#x.a<(i) -> \">\">", TOKEN_DIALECT_ATTRIBUTE},
        {"->>", "->", TOKEN_ARROW},
        {"{-#", "{-#", TOKEN_METADATA_OPEN},
        {" // only a note", "", TOKEN_END},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct lexer lexer;
        lexer_init(&lexer, context, text_from(cases[i].text));
        assert_text(context, lexer_text(&lexer), cases[i].token);
        assert_int_equal(lexer.kind, cases[i].kind);
    }
}

static void lex_all(struct context *context, struct text text)
{
    struct lexer lexer;
    for (lexer_init(&lexer, context, text); lexer.kind != TOKEN_END;)
        lexer_next(&lexer);
}

static void broken_tokens_are_refused(struct context *context)
{
    static const char *const texts[] = {"\"open", "\"a\nb\"", "\"\\q\"", "!x.t<(>", "% a"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (!*refusal_of(context, lex_all, texts[i]))
            fail_msg("'%s' was accepted", texts[i]);
}

static void an_attribute_is_skipped_whole(struct context *context)
{
    static const char *const attributes[] = {
        "-1.5e+3 : f32",
        "dense<[[1, 2]]> : tensor<1x2xi8>",
        "affine_set<(d0) : (d0 >= 0)>",
        "(i1, () -> ()) -> tuple<>",
        "affine_map<(d0)->(-d0)>",
        "@a::@\"b\"",
        "{a = [1, \"]\"], b}",
    };
    for (size_t i = 0; i < COUNT_OF(attributes); i++) {
        struct text text = arena_format(context, "%s, next", attributes[i]);
        struct lexer lexer;
        lexer_init(&lexer, context, text);
        assert_true(skip_attribute(&lexer));
        assert_text(context, lexer_since(&lexer, text.start), attributes[i]);
    }
}

static void a_function_type_gives_its_inputs_and_results(struct context *context)
{
    struct lexer lexer;
    text_vector types = {0};
    size_t input_count = 0;
    lexer_init(&lexer, context, TEXT("(i1, (i2) -> i3) -> (tuple<i4, i5>)"));
    assert_true(read_function_type(&lexer, &types, &input_count));
    assert_int_equal(input_count, 2);
    assert_int_equal(types.count, 3);
    assert_text(context, types.items[1], "(i2) -> i3");
    assert_text(context, types.items[2], "tuple<i4, i5>");
}

static void quoting_keeps_every_byte(struct context *context)
{
    for (int byte = 0; byte < 256; byte++) {
        struct text name = {(const char[]){(char)byte, '1', 'a', (char)byte}, 4};
        struct buffer out = {.context = context};
        struct lexer lexer;
        append_symbol(&out, name);
        lexer_init(&lexer, context, buffer_text(&out));
        assert_int_equal(lexer.kind, TOKEN_SYMBOL);
        assert_true(text_equal(unquote(context, lexer_text(&lexer)), name));
    }
}

static void a_value_name_is_all_digits_or_starts_with_none(void **state)
{
    (void)state;
    assert_true(is_value_name(TEXT("12")));
    assert_true(is_value_name(TEXT("-a.$_1")));
    assert_false(is_value_name(TEXT("0_1")));
    assert_false(is_value_name(TEXT("a b")));
    assert_false(is_value_name(TEXT("")));
}

static void aliases_expand_outside_strings(struct context *context)
{
    struct aliases aliases = {.context = context};
    struct buffer out = {.context = context};
    aliases_define(&aliases, TEXT("!e"), TEXT("f32"));
    aliases_define(&aliases, TEXT("!v"), TEXT("vector<4x!e>"));
    aliases_define(&aliases, TEXT("!w"), TEXT("!v"));
    aliases_expand(&aliases, &out, TEXT("[!w, \"!w\"]"), NULL, NULL);
    assert_text(context, buffer_text(&out), "[vector<4xf32>, \"!w\"]");
    assert_text(context, aliases_resolve(&aliases, TEXT("!w")), "vector<4x!e>");
    assert_true(types_equal(&aliases, TEXT("!w"), TEXT("vector< 4 x f32 >"), NULL));
    assert_false(types_equal(&aliases, TEXT("!w"), TEXT("vector<4xf64>"), NULL));
}

static void a_shaped_type_splits_into_its_parts(struct context *context)
{
    struct shaped_type shaped;
    assert_true(split_shaped_type(context, TEXT("memref<0x?xvector<[4]xi8>, 1>"), &shaped));
    assert_int_equal(shaped.rank, 2);
    assert_text(context, shaped.shape, "0x?x");
    assert_text(context, shaped.element, "vector<[4]xi8>");
    assert_text(context, shaped.rest, "1");
    assert_text(context, type_kind(context, TEXT("tensor<*xf32>")), "unranked");
    assert_false(split_shaped_type(context, TEXT("tuple<i1>"), &shaped));
}

static void a_users_type_is_checked_inside(struct context *context)
{
    assert_string_equal(refusal_of(context, check_type, "tensor<4x?xcomplex<f32>>"), "");
    assert_string_not_equal(refusal_of(context, check_type, "tensor<4x>"), "");
    assert_string_not_equal(refusal_of(context, check_type, "tuple<i1, float>"), "");
}

static void serials_take_numbers_in_any_order(struct context *context)
{
    static const size_t numbers[] = {500, 501, 499, 900, 3, 0, 1000};
    struct serials serials = serials_for(0);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        *serial_place(context, &serials, numbers[i]) = (void *)&numbers[i];
    size_t count = 0;
    for (size_t number = 0; number < 2000; number++) {
        const size_t *found = serial_get(&serials, number);
        assert_true(!found || *found == number);
        count += found != NULL;
    }
    assert_int_equal(count, COUNT_OF(numbers));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(serials_take_numbers_in_any_order),
        cmocka_unit_test(all_string_scans_stop_at_the_same_bytes),
        cmocka_unit_test(wide_skips_stop_where_a_loop_over_bytes_does),
        cmocka_unit_test(a_serial_is_a_number_below_the_limit_without_leading_zeros),
        SANDBOX_TEST(tokens_end_where_they_do_in_mlir),
        SANDBOX_TEST(broken_tokens_are_refused),
        SANDBOX_TEST(an_attribute_is_skipped_whole),
        SANDBOX_TEST(a_function_type_gives_its_inputs_and_results),
        SANDBOX_TEST(quoting_keeps_every_byte),
        cmocka_unit_test(a_value_name_is_all_digits_or_starts_with_none),
        SANDBOX_TEST(aliases_expand_outside_strings),
        SANDBOX_TEST(a_shaped_type_splits_into_its_parts),
        SANDBOX_TEST(a_users_type_is_checked_inside),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
