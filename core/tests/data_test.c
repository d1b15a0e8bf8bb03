#include "core/data/hexadecimal.h"
#include "core/data/numerals.h"
#include "core/data/stored.h"
#include "core/tests/sandbox.h"

static const char *const narrow_floats[] = {
    "f16",      "bf16",       "f8E5M2",        "f8E4M3",    "f8E3M4",   "f8E4M3FN", "f8E5M2FNUZ",
    "f4E2M1FN", "f8E4M3FNUZ", "f8E4M3B11FNUZ", "f8E8M0FNU", "f6E2M3FN", "f6E3M2FN",
};

static struct number_type type_named(const char *name)
{
    return number_type_of(text_from(name));
}

static uint64_t next_random(uint64_t *state)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return *state ^ *state >> 29;
}

static void each_narrow_float_survives_its_numeral_and_a_wider_type(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(narrow_floats); i++) {
        struct number_type type = type_named(narrow_floats[i]);
        struct number_type wide = type_named(i % 2 ? "f80" : "f128");
        for (number_bits bits = 0; bits <= low_bits(type.width); bits += type.width > 8 ? 7 : 1) {
            char storage[NUMERAL_SIZE];
            number_bits other;
            assert_true(numeral_means(type, numeral_spell(type, bits, storage), bits));
            if (number_unpack(type, bits).class == NUMBER_NAN)
                continue;
            assert_int_equal(number_pack(wide, number_unpack(type, bits), &other), FIT_OK);
            assert_int_equal(number_pack(type, number_unpack(wide, other), &other), FIT_OK);
            assert_true(other == bits);
        }
    }
}

static void doubles_round_to_floats_as_the_processor_does(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (size_t i = 0; i < 20000; i++) {
        /* From below the subnormals to the largest float, and often with a tie. */
        uint64_t bits = (next_random(&seed) & (i % 2 ? 0x800FFFFFF0000000U : 0x800FFFFFFFFFFFFFU)) |
                        (865 + next_random(&seed) % 285) << 52;
        double wide;
        memcpy(&wide, &bits, sizeof wide);
        float narrow = (float)wide;
        uint32_t expected;
        memcpy(&expected, &narrow, sizeof expected);
        number_bits got;
        number_pack(type_named("f32"), number_of_double(wide), &got);
        assert_int_equal((uint32_t)got, expected);
    }
}

static void a_block_converts_as_its_numbers_do_one_by_one(struct context *context)
{
    static const char *const names[] = {"f64",        "f32",      "tf32", "f16", "bf16", "f8E4M3FN",
                                        "f8E5M2FNUZ", "f4E2M1FN", "f80",  "i64", "ui64", "i24",
                                        "ui16",       "si8",      "i4",   "i1"};
    uint64_t seed = 2;
    char *bytes = arena_allocate(context, BLOCK_SIZE);
    for (size_t pair = 0; pair < COUNT_OF(names) * COUNT_OF(names); pair++) {
        struct number_type from = type_named(names[pair / COUNT_OF(names)]);
        struct number_type to = type_named(names[pair % COUNT_OF(names)]);
        size_t count = 300;
        for (size_t i = 0; i < count; i++) {
            number_bits bits = next_random(&seed) & low_bits(from.width);
            double usual = (double)(int8_t)bits * (i % 3 ? 1.0 : 0.37);
            if (i > count / 2 || i % 4)
                number_pack(from, number_of_double(from.kind == NUMBER_FLOAT ? usual : (int)usual),
                            &bits);
            number_store(from, bytes, i, bits);
        }
        struct recoding recoding = recoding_of(
            (struct data){from, ENCODING_BYTES, {bytes, count * number_size(from)}, count}, to,
            ENCODING_BYTES);
        struct text converted = recoding_text(context, &recoding);
        enum fit worst = FIT_OK;
        for (size_t i = 0; i < count && !number_types_equal(from, to); i++) {
            number_bits expected;
            enum fit fit =
                number_pack(to, number_unpack(from, number_load(from, bytes, i)), &expected);
            worst = fit > worst ? fit : worst;
            assert_true(number_load(to, converted.start, i) == expected);
        }
        assert_int_equal(recoding_check(&recoding).fit, worst);
    }
}

static void integers_have_the_ranges_that_mlir_reads(void **state)
{
    (void)state;
    static const struct {
        const char *type, *least, *most, *below, *above;
    } ranges[] = {
        {"i8", "-128", "255", "-129", "256"},
        {"si8", "-128", "0x7F", "-129", "128"},
        {"ui8", "0", "255", "-1", "0x100"},
        {"i1", "-1", "true", "-2", "2"},
        {"index", "-9223372036854775808", "9223372036854775807", "-9223372036854775809",
         "9223372036854775808"},
        {"ui128", "0", "340282366920938463463374607431768211455", "-1",
         "340282366920938463463374607431768211456"},
    };
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        struct number_type type = type_named(ranges[i].type);
        number_bits bits;
        assert_true(numeral_read(type, text_from(ranges[i].least), &bits));
        assert_true(numeral_read(type, text_from(ranges[i].most), &bits));
        assert_false(numeral_read(type, text_from(ranges[i].below), &bits));
        assert_false(numeral_read(type, text_from(ranges[i].above), &bits));
    }
}

static void digits_of_any_length_go_both_ways_and_a_bad_one_is_found(void **state)
{
    (void)state;
    char bytes[40];
    char digits[2 * sizeof bytes];
    char decoded[sizeof bytes];
    for (size_t size = 1; size <= sizeof bytes; size++) {
        bytes[size - 1] = (char)(size * 59);
        hex_encode(digits, bytes, size);
        assert_true(hex_is_in_capitals((struct text){digits, 2 * size}));
        assert_true(hex_decode(decoded, digits, size));
        assert_memory_equal(decoded, bytes, size);
        digits[size] = "/:@G`g"[size % 6];
        assert_false(hex_decode(decoded, digits, size));
    }
}

static void read_npy(struct context *context, struct text file)
{
    npy_read(context, "a", file);
}

static void read_safetensors(struct context *context, struct text file)
{
    safetensors_read(context, "a", file, &(struct interner){0});
}

struct reading {
    struct context *context;
    void (*read)(struct context *context, struct text file);
    struct text file;
};

static void read_file(void *argument)
{
    struct reading *reading = argument;
    reading->read(reading->context, reading->file);
}

static void a_file_that_is_cut_short_anywhere_is_refused(struct context *context)
{
    struct keyed_type keyed = {TEXT("a\"b"), {type_named("f16"), false, TEXT("2x1x"), 2}};
    for (size_t format = 0; format < 2; format++) {
        struct buffer file = {.context = context};
        if (format)
            safetensors_append_header(&file, &keyed, 1);
        else
            npy_append_header(&file, keyed.type);
        buffer_string(&file, "abcd");
        for (size_t length = 0; length <= file.length; length++) {
            struct reading reading = {
                context,
                format ? read_safetensors : read_npy,
                {arena_copy(context, file.bytes, length + !length, 1), length}};
            assert_int_equal(host_guard(context->host, read_file, &reading),
                             length < file.length ? STATUS_REFUSED : STATUS_OK);
        }
    }
}

static void numpys_other_orders_are_put_right(struct context *context)
{
    struct stored_tensor tensor =
        npy_read(context, "a",
                 TEXT("\x93NUMPY\1\0\x37\0{'shape': (2,3), 'fortran_order': True, 'descr': '>u2'}"
                      "AaDdBbEeCcFf"));
    assert_text(context, tensor.type.shape, "2x3x");
    assert_text(context, tensor.bytes, "aAbBcCdDeEfF");
}

static void the_keys_of_safetensors_are_json_strings(struct context *context)
{
    struct interner tensors = {0};
    safetensors_read(
        context, "a",
        TEXT("\x63\0\0\0\0\0\0\0{\"__metadata__\":{\"a\":\"b\"},\"\\u00e9\\ud83d\\ude00\\/\":"
             "{\"dtype\":\"U8\",\"shape\":[],\"data_offsets\":[0,1]}}   x"),
        &tensors);
    assert_int_equal(tensors.entries.count, 1);
    assert_text(context, tensors.entries.items[0].text, "\xC3\xA9\xF0\x9F\x98\x80/");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_narrow_float_survives_its_numeral_and_a_wider_type),
        cmocka_unit_test(doubles_round_to_floats_as_the_processor_does),
        SANDBOX_TEST(a_block_converts_as_its_numbers_do_one_by_one),
        cmocka_unit_test(integers_have_the_ranges_that_mlir_reads),
        cmocka_unit_test(digits_of_any_length_go_both_ways_and_a_bad_one_is_found),
        SANDBOX_TEST(a_file_that_is_cut_short_anywhere_is_refused),
        SANDBOX_TEST(numpys_other_orders_are_put_right),
        SANDBOX_TEST(the_keys_of_safetensors_are_json_strings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
