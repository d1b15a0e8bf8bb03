/* The directives that any dialect's formats use. */
#include "core/dialect/decoder.h"
#include "core/syntax/quoting.h"

static bool at_region(const struct decoder *decoder)
{
    FOR_EACH_REGION_OUTLINE (region, decoder->op)
        if (region->start == decoder->lexer.start)
            return true;
    return false;
}

static bool read_entries(struct decoder *decoder, attribute_vector *list)
{
    attribute_vector entries = {0};
    bool fits = read_dictionary(&decoder->lexer, &entries);
    for (size_t i = 0; i < entries.count; i++)
        decoder_add_attribute(decoder, list, entries.items[i]);
    VECTOR_RELEASE(decoder->context, &entries);
    return fits;
}

static bool read_own_dictionary(struct decoder *decoder, bool is_there, enum part_of_op kind)
{
    struct lexer *lexer = &decoder->lexer;
    const char *start = is_there ? lexer->start : lexer->previous_stop;
    if (is_there && kind == SPELLED_KEYWORD_DICTIONARY)
        lexer_next(lexer);
    if (is_there && !read_entries(decoder, &decoder->attributes))
        return false;
    /* Where a region could stand, MLIR would take a new dictionary for one. */
    if (is_there || kind == SPELLED_KEYWORD_DICTIONARY || decoder->missing_region != lexer->start)
        decoder_add_part(decoder, kind, lexer_since(lexer, start));
    return true;
}

static bool match_attr_dict(struct decoder *decoder, const struct element *element)
{
    (void)element;
    return read_own_dictionary(decoder, decoder->lexer.kind == '{' && !at_region(decoder),
                               SPELLED_DICTIONARY);
}

static bool match_attr_dict_with_keyword(struct decoder *decoder, const struct element *element)
{
    (void)element;
    return read_own_dictionary(decoder, lexer_at_keyword(&decoder->lexer, "attributes"),
                               SPELLED_KEYWORD_DICTIONARY);
}

static bool match_prop_dict(struct decoder *decoder, const struct element *element)
{
    (void)element;
    return !lexer_accept(&decoder->lexer, '<') ||
           (read_entries(decoder, &decoder->properties) && lexer_accept(&decoder->lexer, '>'));
}

static void add_string_property(struct decoder *decoder, struct text key, struct text spelling)
{
    struct buffer value = {.context = decoder->context};
    append_quoted(&value, unquote(decoder->context, spelling));
    decoder_add_attribute(decoder, &decoder->properties,
                          (struct named_attribute){key, buffer_finish(&value)});
}

static bool match_symbol_name(struct decoder *decoder, const struct element *element)
{
    (void)element;
    if (decoder->lexer.kind != TOKEN_SYMBOL)
        return false;
    add_string_property(decoder, TEXT("sym_name"), lexer_text(&decoder->lexer));
    return lexer_accept(&decoder->lexer, TOKEN_SYMBOL);
}

static bool read_visibility(struct decoder *decoder, int kind)
{
    struct lexer *lexer = &decoder->lexer;
    struct text word = unquote(decoder->context, lexer_text(lexer));
    bool is_there = lexer->kind == kind && is_visibility(word);
    decoder_add_part(decoder, kind == TOKEN_STRING ? SPELLED_QUOTED_VISIBILITY : SPELLED_VISIBILITY,
                     is_there ? lexer_text(lexer) : (struct text){lexer->start, 0});
    if (is_there) {
        add_string_property(decoder, TEXT("sym_visibility"), word);
        lexer_next(lexer);
    }
    return true;
}

static bool match_visibility(struct decoder *decoder, const struct element *element)
{
    (void)element;
    return read_visibility(decoder, TOKEN_IDENTIFIER);
}

static bool match_quoted_visibility(struct decoder *decoder, const struct element *element)
{
    (void)element;
    return read_visibility(decoder, TOKEN_STRING);
}

/* The directives that pass one construct, for a capture to keep. */
static bool match_construct(struct decoder *decoder, const struct element *element)
{
    struct lexer *lexer = &decoder->lexer;
    struct text name = text_from(element->directive->name);
    if (text_is(name, "attribute"))
        return !at_region(decoder) && skip_attribute(lexer);
    if (text_is(name, "literal"))
        return !at_region(decoder) && skip_literal(lexer);
    if (text_is(name, "type"))
        return skip_type(lexer);
    if (text_is(name, "symbol"))
        return skip_symbol_reference(lexer);
    if (text_is(name, "string"))
        return lexer_accept(lexer, TOKEN_STRING);
    if (text_is(name, "keyword") || text_is(name, "op-name"))
        return lexer_accept(lexer, TOKEN_IDENTIFIER);
    if (text_is(name, "location"))
        return read_location(lexer).start != NULL;
    if (text_is(name, "integer")) {
        lexer_accept(lexer, '-');
        return lexer_accept(lexer, TOKEN_NUMBER);
    }
    int opener = text_is(name, "angles")    ? '<'
                 : text_is(name, "squares") ? '['
                 : text_is(name, "braces")  ? '{'
                                            : '(';
    return lexer->kind == opener && !at_region(decoder) && skip_brackets(lexer);
}

/* mixed-list ::= ((value | integer) (`,` (value | integer))*)?
 * The integers are captured, with MLIR's mark of a dynamic size in the place of each value. */
static bool match_mixed_list(struct decoder *decoder, const struct element *element)
{
    struct lexer *lexer = &decoder->lexer;
    if (lexer->kind != TOKEN_VALUE && lexer->kind != TOKEN_NUMBER && lexer->kind != '-')
        return true;
    do {
        const char *start = lexer->start;
        if (decoder_match_operand(decoder, element->variables[0])) {
            decoder_capture(decoder, element->variables[1], TEXT("-9223372036854775808"));
            continue;
        }
        lexer_accept(lexer, '-');
        if (!lexer_accept(lexer, TOKEN_NUMBER))
            return false;
        decoder_capture(decoder, element->variables[1], lexer_since(lexer, start));
    } while (lexer_accept(lexer, ','));
    return true;
}

/* typed-argument ::= value `:` type location? */
static bool match_typed_argument(struct decoder *decoder, const struct element *element)
{
    struct lexer *lexer = &decoder->lexer;
    size_t variable = element->variables[0];
    if (!decoder_match_argument(decoder, variable) || !lexer_accept(lexer, ':'))
        return false;
    const char *start = lexer->start;
    if (!skip_type(lexer))
        return false;
    decoder_add_type(decoder, variable, lexer_since(lexer, start), false);
    VECTOR_LAST(&decoder->bindings[variable].items).location = read_location(lexer);
    return true;
}

/* One value, where a variadic group would take a list. */
static bool match_one_operand(struct decoder *decoder, const struct element *element)
{
    return decoder_match_operand(decoder, element->variables[0]);
}

/* A dictionary or its alias. The entry that is named like the capture goes there instead of among
 * the attributes, so that a rule can respell it. */
static bool match_attr_dict_capturing(struct decoder *decoder, const struct element *element)
{
    struct lexer aliased;
    struct lexer *lexer = decoder_enter_alias(decoder, &aliased);
    struct text key = decoder->definition->variables.items[element->variables[0]].name;
    attribute_vector entries = {0};
    const char *start = lexer->start;
    bool fits = lexer->kind == '{' && read_dictionary(lexer, &entries);
    if (fits && lexer == &decoder->lexer)
        decoder_add_part(decoder, SPELLED_DICTIONARY, lexer_since(lexer, start));
    for (size_t i = 0; i < entries.count; i++) {
        struct named_attribute entry = entries.items[i];
        if (entry.value.start && text_equal(unquote(decoder->context, entry.key), key))
            decoder_capture(decoder, element->variables[0], entry.value);
        else
            decoder_add_attribute(decoder, &decoder->attributes, entry);
    }
    VECTOR_RELEASE(decoder->context, &entries);
    return fits;
}

/* key (`=` (attribute | word))?     where only the capture's own key may have a bare word */
static bool read_entry_or_enumerator(struct decoder *decoder, size_t variable)
{
    struct lexer *lexer = &decoder->lexer;
    struct named_attribute entry = {.key = lexer_text(lexer)};
    if (!lexer_accept(lexer, TOKEN_IDENTIFIER) && !lexer_accept(lexer, TOKEN_STRING))
        return false;
    if (lexer_accept(lexer, '=')) {
        const char *start = lexer->start;
        if (lexer->kind == TOKEN_IDENTIFIER &&
            text_equal(entry.key, decoder->definition->variables.items[variable].name)) {
            decoder_capture(decoder, variable, lexer_text(lexer));
            return lexer_accept(lexer, TOKEN_IDENTIFIER);
        }
        if (!skip_attribute(lexer))
            return false;
        entry.value = lexer_since(lexer, start);
    }
    decoder_add_attribute(decoder, &decoder->attributes, entry);
    return true;
}

static bool at_dictionary(const struct decoder *decoder)
{
    struct lexer ahead = decoder->lexer;
    attribute_vector entries = {0};
    bool fits = read_dictionary(&ahead, &entries);
    VECTOR_RELEASE(decoder->context, &entries);
    return fits;
}

/* Braces with a bare word in them are no dictionary, and so are not noted as one. */
static bool match_attr_dict_with_enum(struct decoder *decoder, const struct element *element)
{
    struct lexer *lexer = &decoder->lexer;
    if (lexer->kind != '{' || at_dictionary(decoder))
        return match_attr_dict(decoder, element);
    lexer_next(lexer);
    do {
        if (!read_entry_or_enumerator(decoder, element->variables[0]))
            return false;
    } while (lexer_accept(lexer, ','));
    return lexer_accept(lexer, '}');
}

static bool match_unused_name(struct decoder *decoder, const struct element *element)
{
    (void)element;
    return decoder_use_here(decoder) == NO_INDEX && lexer_accept(&decoder->lexer, TOKEN_VALUE);
}

/* Each name stands for an operand, and inside the region for the argument of the same number. */
static bool match_shadowed_operands(struct decoder *decoder, const struct element *element)
{
    const struct binding *operands = &decoder->bindings[element->variables[0]];
    if (decoder->lexer.kind != TOKEN_VALUE)
        return true;
    do {
        if (!decoder_match_operand(decoder, element->variables[0]))
            return false;
        decoder_add_item(decoder, element->variables[1], VECTOR_LAST(&operands->items));
    } while (lexer_accept(&decoder->lexer, ','));
    return true;
}

const struct directive basic_directives[] = {
    {"shadowed-operands", "oa", match_shadowed_operands},
    {"one-operand", "o", match_one_operand},
    {"attr-dict-capturing", "t", match_attr_dict_capturing},
    {"attr-dict-with-enum", "t", match_attr_dict_with_enum},
    {"unused-name", "", match_unused_name},
    {"attr-dict", "", match_attr_dict},
    {"attr-dict-with-keyword", "", match_attr_dict_with_keyword},
    {"prop-dict", "", match_prop_dict},
    {"symbol-name", "", match_symbol_name},
    {"visibility", "", match_visibility},
    {"quoted-visibility", "", match_quoted_visibility},
    {"attribute", "", match_construct},
    {"literal", "", match_construct},
    {"type", "", match_construct},
    {"symbol", "", match_construct},
    {"string", "", match_construct},
    {"keyword", "", match_construct},
    {"op-name", "", match_construct},
    {"location", "", match_construct},
    {"integer", "", match_construct},
    {"angles", "", match_construct},
    {"squares", "", match_construct},
    {"braces", "", match_construct},
    {"parentheses", "", match_construct},
    {"mixed-list", "ot", match_mixed_list},
    {"typed-argument", "a", match_typed_argument},
    {0},
};
