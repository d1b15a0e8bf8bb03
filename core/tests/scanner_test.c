#include "core/data/equality.h"
#include "core/print/omitter.h"
#include "core/tests/sandbox.h"

/* The lexemes of the wanted kinds, each followed by '|'. */
static const char *scanned(struct context *context, const char *text, unsigned wanted)
{
    struct buffer out = {.context = context};
    struct scanner scanner = scanner_of(context, arena_text(context, text_from(text)));
    while (scanner_next(&scanner, wanted)) {
        buffer_append(&out, scanner.text);
        buffer_byte(&out, '|');
    }
    return buffer_finish(&out).start;
}

static void a_shape_is_sizes_and_an_element(struct context *context)
{
    assert_string_equal(scanned(context, "tensor<0x4 x ?xf32>", LEXEME_WORD | LEXEME_NUMBER),
                        "tensor|0|4|f32|");
    assert_string_equal(scanned(context, "dense<0xf32> -1.5e-3 0x1F i32 xor", LEXEME_TOKENS),
                        "dense|<|0xf32|>|-|1.5e-3|0x1F|i32|xor|");
}

static void a_body_ends_where_the_lexer_ends_it(struct context *context)
{
    const char *text = "#d.a<b<4 >= c> !d.t<(x) -> \">\" // y> // z";
    assert_string_equal(scanned(context, text, LEXEME_BODY | LEXEME_COMMENT),
                        "#d.a<b<4 >= c>|!d.t<(x) -> \">\" // y>|// z|");
    assert_string_equal(scanned(context, text, LEXEME_COMMENT), "// z|");
}

static void references_are_found_outside_strings_and_comments(struct context *context)
{
    assert_string_equal(scanned(context, "%r#0 \"@a\" @b :: @\"c\" #d.e<//!f @g> #h // #i",
                                LEXEME_SYMBOL | LEXEME_ALIAS),
                        "@b :: @\"c\"|!f|@g|#h|");
    assert_string_equal(scanned(context, "@a :: b, @c", LEXEME_SYMBOL), "@a|@c|");
}

static void a_location_belongs_to_an_op_or_is_an_attribute(struct context *context)
{
    const char *text =
        "alloc(\"a\") {k = // c\n loc(\"b\"), l = [1, loc(\"c\")]} loc(%v) %loc(#d) i1, "
        "loc (fused<#d.x<//>>[\")\"])";
    assert_string_equal(scanned(context, text, LEXEME_LOCATION), "loc (fused<#d.x<//>>[\")\"])|");
    assert_string_equal(scanned(context, text, LEXEME_LOCATION_VALUE), "loc(\"b\")|loc(\"c\")|");
}

/* Bytes are crossed in runs when few kinds are wanted, and one by one when many are. */
static void what_is_wanted_does_not_change_what_is_found(struct context *context)
{
    static const unsigned kinds[] = {LEXEME_STRING, LEXEME_COMMENT,  LEXEME_LINE_END, LEXEME_SYMBOL,
                                     LEXEME_ALIAS,  LEXEME_LOCATION, LEXEME_ELEMENTS};
    const char *sample = "%a = condense<1> dense <2> @f \"s\" #m sparse<3> loc(unknown) // c\n!t";
    for (int margin = 0; margin < 2 * LANE_COUNT; margin++) {
        struct text text = arena_format(context, "%*s%s", margin, "", sample);
        for (size_t i = 0; i < COUNT_OF(kinds); i++) {
            struct buffer slowly = {.context = context};
            struct scanner scanner = scanner_of(context, text);
            while (scanner_next(&scanner, kinds[i] | LEXEME_TOKENS)) {
                buffer_append(&slowly, scanner.kind == kinds[i] ? scanner.text : TEXT(""));
                buffer_string(&slowly, scanner.kind == kinds[i] ? "|" : "");
            }
            assert_true(slowly.length);
            assert_string_equal(scanned(context, text.start, kinds[i]),
                                buffer_finish(&slowly).start);
        }
    }
}

static bool are_equal(struct context *context, const char *a, const char *b, unsigned options)
{
    struct buffer first = {.context = context};
    struct buffer second = {.context = context};
    append_canonical(&first, NULL, arena_text(context, text_from(a)), options, NULL);
    append_canonical(&second, NULL, arena_text(context, text_from(b)), options, NULL);
    return text_equal(buffer_finish(&first), buffer_finish(&second));
}

static void equality_sees_through_spelling_alone(struct context *context)
{
    assert_true(are_equal(context, "tensor< 2 x ? x i32 > // c", "tensor<2x?xi32>", 0));
    assert_true(are_equal(context, "[@\"a\" :: @b, \"\\41\\\"\"]", "[@a::@b,\"A\\22\"]", 0));
    assert_false(
        are_equal(context, "affine_map<(a) -> (a mod b)>", "affine_map<(a) -> (amodb)>", 0));
    assert_false(are_equal(context, "\"a b\"", "\"ab\"", 0));
    assert_true(are_equal(context, "!d.t<a, b>", "!d.t<a,b>", 0));
    assert_false(are_equal(context, "!d.t<a, b>", "!d.t<a,b>", EQUALITY_OF_BODY_BYTES));
    assert_false(are_equal(context, "[0x10, 1.50]", "[16, 1.5e+00]", 0));
    assert_true(are_equal(context, "[0x10, 1.50]", "[16, 1.5e+00]", EQUALITY_OF_NUMBER_VALUES));
    assert_false(are_equal(context, "-1", "1", EQUALITY_OF_NUMBER_VALUES));
}

struct collector {
    struct sink sink;
    struct buffer out;
};

static void collect(struct sink *sink, struct text text)
{
    buffer_append(&((struct collector *)sink)->out, text);
}

static void the_omitter_takes_its_text_in_any_pieces(struct context *context)
{
    static const char *const tokens[] = {"a.b ",   "#d.x<", "//", " loc(#k)", ">",     " loc(",
                                         "fused[", "#l",    "]",  ")",        " // c", "\n"};
    for (size_t cuts = 0; cuts < (size_t)1 << COUNT_OF(tokens); cuts += 7) {
        struct collector collector = {{.write = collect}, {.context = context}};
        struct omitter omitter =
            omitter_before(context, &collector.sink, OMIT_LOCATIONS | OMIT_COMMENTS);
        struct buffer piece = {.context = context};
        for (size_t i = 0; i < COUNT_OF(tokens); i++) {
            buffer_string(&piece, tokens[i]);
            if (cuts >> i & 1 || i + 1 == COUNT_OF(tokens))
                omitter.sink.write(&omitter.sink, buffer_finish(&piece));
        }
        omitter_finish(&omitter);
        assert_string_equal(buffer_finish(&collector.out).start, "a.b #d.x<// loc(#k)>\n");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_shape_is_sizes_and_an_element),
        SANDBOX_TEST(a_body_ends_where_the_lexer_ends_it),
        SANDBOX_TEST(references_are_found_outside_strings_and_comments),
        SANDBOX_TEST(a_location_belongs_to_an_op_or_is_an_attribute),
        SANDBOX_TEST(what_is_wanted_does_not_change_what_is_found),
        SANDBOX_TEST(equality_sees_through_spelling_alone),
        SANDBOX_TEST(the_omitter_takes_its_text_in_any_pieces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
