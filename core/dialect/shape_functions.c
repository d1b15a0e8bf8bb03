/* The template functions that work out what ops on shaped values leave unwritten: types that
 * follow from other types, default maps, and the parts of a dictionary of traits. */
#include "core/dialect/decoder.h"
#include "core/syntax/quoting.h"
#include "core/syntax/types.h"

enum {
    MAX_MAP_RANK = 64,    /* keeps matching a map's results with its dimensions cheap */
    MAX_PRODUCT = 1 << 16 /* a product may become a number of results */
};

static bool split_ranked(struct decoder *decoder, struct text type, struct shaped_type *shaped)
{
    return split_shaped_type(decoder->context, decoder_resolve(decoder, type), shaped) &&
           shaped->is_ranked && !text_is(shaped->keyword, "complex");
}

static struct text call_dimensions(struct decoder *decoder, const struct text *arguments)
{
    struct shaped_type shaped;
    if (!split_ranked(decoder, arguments[0], &shaped))
        return decoder_fail(decoder);
    struct buffer out = {.context = decoder->context};
    for (size_t i = 0; i < shaped.rank; i++) {
        buffer_separate(&out, i);
        buffer_append(&out, take_dimension(&shaped.shape));
    }
    return buffer_finish(&out);
}

static struct text call_shaped(struct decoder *decoder, const struct text *arguments)
{
    struct buffer out = {.context = decoder->context};
    buffer_append(&out, arguments[0]);
    buffer_byte(&out, '<');
    struct text list = arguments[1];
    for (struct text size; (size = take_list_item(decoder->context, &list)).start;) {
        buffer_append(&out, size);
        buffer_byte(&out, 'x');
    }
    buffer_append(&out, arguments[2]);
    buffer_byte(&out, '>');
    return buffer_finish(&out);
}

static struct text call_rest(struct decoder *decoder, const struct text *arguments)
{
    struct text list = arguments[0];
    return take_list_item(decoder->context, &list).start && list.length ? text_trim(list)
                                                                        : TEXT("");
}

static struct text call_product(struct decoder *decoder, const struct text *arguments)
{
    struct text list = arguments[0];
    size_t product = 1;
    for (struct text item; (item = take_list_item(decoder->context, &list)).start;) {
        size_t factor;
        if (!text_to_size(item, &factor) || (factor && product > MAX_PRODUCT / factor))
            return decoder_fail(decoder);
        product *= factor;
    }
    return arena_format(decoder->context, "%zu", product);
}

static void append_map_dimensions(struct buffer *out, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++) {
        buffer_separate(out, i - first);
        buffer_byte(out, 'd');
        buffer_number(out, i);
    }
}

/* The map from the dimensions of a memref or tensor to the innermost ones that a vector spans.
 * Elements that are vectors themselves cover some of the vector's dimensions. */
static struct text call_minor_identity(struct decoder *decoder, const struct text *arguments)
{
    struct shaped_type base;
    struct shaped_type vector;
    struct shaped_type element;
    if (!split_ranked(decoder, arguments[0], &base) ||
        !split_ranked(decoder, arguments[1], &vector))
        return decoder_fail(decoder);
    size_t covered = split_ranked(decoder, base.element, &element) ? element.rank : 0;
    if (covered > vector.rank || vector.rank - covered > base.rank)
        return decoder_fail(decoder);
    struct buffer out = {.context = decoder->context};
    buffer_string(&out, "affine_map<(");
    append_map_dimensions(&out, 0, base.rank);
    buffer_string(&out, ") -> (");
    append_map_dimensions(&out, base.rank - (vector.rank - covered), base.rank);
    buffer_string(&out, ")>");
    return buffer_finish(&out);
}

/* Both sides of a map that only picks dimensions and constants. */
struct projection {
    struct map_side {
        struct text items[MAX_MAP_RANK];
        size_t count;
    } dimensions, results;
};

/* side ::= `(` ((bare-id | integer) (`,` (bare-id | integer))*)? `)` */
static bool read_map_side(struct lexer *lexer, struct map_side *side)
{
    side->count = 0;
    if (!lexer_accept(lexer, '('))
        return false;
    if (lexer_accept(lexer, ')'))
        return true;
    do {
        if (side->count == MAX_MAP_RANK)
            return false;
        side->items[side->count++] = lexer_text(lexer);
        if (!lexer_accept(lexer, TOKEN_IDENTIFIER) && !lexer_accept(lexer, TOKEN_NUMBER))
            return false;
    } while (lexer_accept(lexer, ','));
    return lexer_accept(lexer, ')');
}

/* projection ::= `affine_map` `<` side `->` side `>` */
static bool read_projection(struct decoder *decoder, struct text map, struct projection *projection)
{
    struct lexer lexer;
    lexer_init(&lexer, decoder->context, decoder_resolve(decoder, map));
    return lexer_accept_keyword(&lexer, "affine_map") && lexer_accept(&lexer, '<') &&
           read_map_side(&lexer, &projection->dimensions) && lexer_accept(&lexer, TOKEN_ARROW) &&
           read_map_side(&lexer, &projection->results) && lexer_accept(&lexer, '>');
}

static struct text call_projected_rank(struct decoder *decoder, const struct text *arguments)
{
    struct projection projection;
    return read_projection(decoder, arguments[0], &projection)
               ? arena_format(decoder->context, "%zu", projection.results.count)
               : decoder_fail(decoder);
}

/* Given an item for each result of a map, the items in the order of the map's dimensions. Those
 * of constant results drop out. */
static struct text call_unproject(struct decoder *decoder, const struct text *arguments)
{
    struct projection projection;
    if (!read_projection(decoder, arguments[1], &projection))
        return decoder_fail(decoder);
    struct text list = arguments[0];
    struct text items[MAX_MAP_RANK];
    for (size_t i = 0; i < projection.results.count; i++)
        if (!(items[i] = take_list_item(decoder->context, &list)).start)
            return decoder_fail(decoder);
    struct buffer out = {.context = decoder->context};
    for (size_t i = 0; i < projection.dimensions.count; i++) {
        size_t j = 0;
        while (j < projection.results.count &&
               !text_equal(projection.results.items[j], projection.dimensions.items[i]))
            j++;
        if (j < projection.results.count) {
            buffer_separate(&out, out.length);
            buffer_append(&out, items[j]);
        }
    }
    return buffer_finish(&out);
}

static bool read_entries(struct decoder *decoder, struct text dictionary, attribute_vector *entries)
{
    struct lexer lexer;
    lexer_init(&lexer, decoder->context, decoder_resolve(decoder, dictionary));
    return read_dictionary(&lexer, entries) && lexer.kind == TOKEN_END;
}

static struct text call_entry(struct decoder *decoder, const struct text *arguments)
{
    attribute_vector entries = {0};
    bool is_read = read_entries(decoder, arguments[0], &entries);
    struct attribute_list list = {entries.items, entries.count};
    const struct named_attribute *found = attribute_find(decoder->context, list, arguments[1]);
    struct text value = !found ? NO_TEXT : found->value.start ? found->value : TEXT("unit");
    VECTOR_RELEASE(decoder->context, &entries);
    return is_read ? value : decoder_fail(decoder);
}

static bool has_word(struct text words, struct text wanted)
{
    for (struct text word; (word = text_take_word(&words)).length;)
        if (text_equal(word, wanted))
            return true;
    return false;
}

/* Guards rules that take a dictionary apart against losing an entry. */
static struct text call_only_keys(struct decoder *decoder, const struct text *arguments)
{
    attribute_vector entries = {0};
    bool fits = read_entries(decoder, arguments[0], &entries);
    for (size_t i = 0; fits && i < entries.count; i++)
        fits = has_word(arguments[1], unquote(decoder->context, entries.items[i].key));
    VECTOR_RELEASE(decoder->context, &entries);
    return fits ? arguments[0] : decoder_fail(decoder);
}

/* Each string of a list as `name<string>`. Other items stay as they are. */
static struct text call_enumerators(struct decoder *decoder, const struct text *arguments)
{
    struct buffer out = {.context = decoder->context};
    struct text list = arguments[1];
    for (struct text item; (item = take_list_item(decoder->context, &list)).start;) {
        struct text value = decoder_resolve(decoder, item);
        if (out.length > MAX_EXPANSION) {
            buffer_release(&out);
            return decoder_fail(decoder);
        }
        buffer_separate(&out, out.length);
        if (text_starts_with(value, TEXT("\""))) {
            buffer_append(&out, arguments[0]);
            buffer_byte(&out, '<');
            buffer_append(&out, unquote(decoder->context, value));
            buffer_byte(&out, '>');
        } else {
            buffer_append(&out, item);
        }
    }
    return buffer_finish(&out);
}

const struct function shape_functions[] = {
    {"dimensions", 1, call_dimensions},
    {"shaped", 3, call_shaped},
    {"rest", 1, call_rest},
    {"product", 1, call_product},
    {"minor_identity", 2, call_minor_identity},
    {"projected_rank", 1, call_projected_rank},
    {"unproject", 2, call_unproject},
    {"entry", 2, call_entry},
    {"only_keys", 2, call_only_keys},
    {"enumerators", 2, call_enumerators},
    {0},
};
