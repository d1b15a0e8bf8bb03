/* The directive for function signatures. */
#include "core/dialect/decoder.h"

enum parameter {
    ARGUMENTS,
    INPUTS,
    OUTPUTS,
    INPUT_ATTRIBUTES,
    OUTPUT_ATTRIBUTES,
};

/* One side of a signature. Its attributes are captured only if some entry has any. */
struct side {
    struct buffer types, attributes;
    size_t count;
    bool has_attributes;
};

static bool read_entry(struct decoder *decoder, struct side *side, bool takes_attributes,
                       struct text *type)
{
    struct lexer *lexer = &decoder->lexer;
    const char *start = lexer->start;
    if (!lexer_accept(lexer, TOKEN_ELLIPSIS) && !skip_type(lexer))
        return false;
    *type = lexer_since(lexer, start);
    buffer_separate(&side->types, side->count);
    buffer_append(&side->types, *type);
    if (text_is(*type, "..."))
        return true;
    buffer_separate(&side->attributes, side->count++);
    if (!takes_attributes || lexer->kind != '{') {
        buffer_string(&side->attributes, "{}");
        return true;
    }
    start = lexer->start;
    side->has_attributes |= lexer_peek(lexer).kind != '}';
    if (!skip_brackets(lexer))
        return false;
    buffer_append(&side->attributes, lexer_since(lexer, start));
    return true;
}

/* input ::= (value `:`)? type dictionary? location? | `...` */
static bool read_input(struct decoder *decoder, size_t arguments, struct side *side)
{
    struct lexer *lexer = &decoder->lexer;
    const char *start = lexer->start;
    bool is_named = lexer->kind == TOKEN_VALUE;
    if (is_named && (!decoder_match_argument(decoder, arguments) || !lexer_accept(lexer, ':')))
        return false;
    if (is_named)
        decoder_add_cut(decoder, &decoder->region_cuts, text_between(start, lexer->start));
    struct text type;
    if (!read_entry(decoder, side, true, &type))
        return false;
    start = lexer->previous_stop;
    struct text location = read_location(lexer);
    if (location.start)
        decoder_add_cut(decoder, &decoder->region_cuts, lexer_since(lexer, start));
    if (is_named) {
        decoder_add_type(decoder, arguments, type, false);
        VECTOR_LAST(&decoder->bindings[arguments].items).location = location;
    }
    return true;
}

static bool read_inputs(struct decoder *decoder, size_t arguments, struct side *side)
{
    struct lexer *lexer = &decoder->lexer;
    if (!lexer_accept(lexer, '('))
        return false;
    if (lexer_accept(lexer, ')'))
        return true;
    do {
        if (!read_input(decoder, arguments, side))
            return false;
    } while (lexer_accept(lexer, ','));
    return lexer_accept(lexer, ')');
}

/* outputs ::= (`->` (type | `(` (type dictionary? (`,` type dictionary?)*)? `)`))? */
static bool read_outputs(struct decoder *decoder, struct side *side)
{
    struct lexer *lexer = &decoder->lexer;
    struct text type;
    if (!lexer_accept(lexer, TOKEN_ARROW))
        return true;
    if (!lexer_accept(lexer, '('))
        return read_entry(decoder, side, false, &type);
    if (lexer_accept(lexer, ')'))
        return true;
    do {
        if (!read_entry(decoder, side, true, &type))
            return false;
    } while (lexer_accept(lexer, ','));
    return lexer_accept(lexer, ')');
}

static void capture_side(struct decoder *decoder, struct side *side, size_t types,
                         size_t attributes)
{
    decoder_capture(decoder, types, buffer_finish(&side->types));
    if (side->has_attributes)
        decoder_capture(decoder, attributes, buffer_finish(&side->attributes));
    buffer_release(&side->attributes);
}

static bool match_signature(struct decoder *decoder, const struct element *element)
{
    const size_t *variables = element->variables;
    struct side inputs = {.types.context = decoder->context,
                          .attributes.context = decoder->context};
    struct side outputs = inputs;
    const char *start = decoder->lexer.start;
    bool fits =
        read_inputs(decoder, variables[ARGUMENTS], &inputs) && read_outputs(decoder, &outputs);
    decoder_add_part(decoder, SPELLED_SIGNATURE, lexer_since(&decoder->lexer, start));
    capture_side(decoder, &inputs, variables[INPUTS], variables[INPUT_ATTRIBUTES]);
    capture_side(decoder, &outputs, variables[OUTPUTS], variables[OUTPUT_ATTRIBUTES]);
    return fits;
}

const struct directive signature_directives[] = {
    {"signature", "atttt", match_signature},
    {0},
};
