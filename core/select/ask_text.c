/* Compares attributes, types and locations by what they mean rather than how they are spelled. */
#include "core/select/matcher.h"
#include "core/syntax/quoting.h"

/* Without blanks outside strings. The text of a pattern need not lex, so no lexer is used. */
static struct text compact(struct buffer *buffer)
{
    struct text text = buffer_text(buffer);
    bool is_in_string = false;
    buffer->length = 0;
    for (size_t i = 0; i < text.length; i++) {
        char byte = text.start[i];
        if (is_in_string && byte == '\\' && i + 1 < text.length) {
            buffer->bytes[buffer->length++] = byte;
            byte = text.start[++i];
        } else if (byte == '"') {
            is_in_string = !is_in_string;
        }
        if (is_in_string || !byte_is(byte, BYTE_BLANK))
            buffer->bytes[buffer->length++] = byte;
    }
    return buffer_text(buffer);
}

/* Valid until the next call. */
static struct text expand(struct matcher *matcher, struct text text, const struct op *op)
{
    matcher->expansion.length = 0;
    aliases_expand(&matcher->document->aliases, &matcher->expansion, text,
                   op ? op_place(matcher->document, op) : text.start, NULL);
    return buffer_text(&matcher->expansion);
}

static struct text normalize(struct matcher *matcher, struct text text, const struct op *op)
{
    expand(matcher, text, op);
    remove_blanks(&matcher->expansion, true);
    return compact(&matcher->expansion);
}

/* The question's text, with this document's aliases expanded. */
static struct text wanted_text(struct matcher *matcher, const struct question *question)
{
    const struct text *known = map_get(&matcher->prepared, question);
    if (known)
        return *known;
    matcher->expansion.length = 0;
    if (question->kind == QUESTION_TEXT)
        expand(matcher, question->text, NULL);
    else
        buffer_append(&matcher->expansion, question->text);
    struct text text = arena_text(matcher->context, compact(&matcher->expansion));
    map_put(matcher->context, &matcher->prepared, question,
            arena_copy(matcher->context, &text, 1, sizeof text));
    return text;
}

static bool text_holds(struct matcher *matcher, const struct question *question, struct text wanted,
                       struct text text)
{
    return question->kind == QUESTION_TEXT ? text_equal(wanted, text)
                                           : pattern_matches(matcher, wanted, text);
}

bool type_holds(struct matcher *matcher, const struct question *question, struct located results)
{
    struct text wanted = wanted_text(matcher, question);
    size_t count = results.value ? 1 : op_result_count(matcher->document, results.op);
    bool is_hidden = false;
    for (size_t i = 0; i < count; i++) {
        struct text type =
            result_known_type(matcher->document, results.op, results.first_result + i).text;
        is_hidden |= !type.start;
        if (type.start &&
            text_holds(matcher, question, wanted, normalize(matcher, type, results.op)))
            return true;
    }
    if (is_hidden)
        note_hidden(matcher, results.op);
    return false;
}

static bool is_number(struct text text)
{
    return text.length && (byte_is(text.start[0], BYTE_DIGIT) || text.start[0] == '-');
}

/* `wanted` has no type. 0x10 is 16, and 1.0 is 1.000000e+00. */
static bool numbers_equal(struct matcher *matcher, struct text wanted, struct text literal)
{
    size_t a;
    size_t b;
    if (text_to_size(wanted, &a) && text_to_size(literal, &b))
        return a == b;
    if (!is_number(wanted) || !(text_has(wanted, '.') || text_has(literal, '.')))
        return false;
    char *end;
    double number = strtod(wanted.start, &end);
    return end == text_end(wanted) &&
           number == strtod(arena_text(matcher->context, literal).start, NULL);
}

static bool value_holds(struct matcher *matcher, const struct question *question, struct text value,
                        const struct op *op)
{
    struct text wanted = wanted_text(matcher, question);
    value = normalize(matcher, value, op);
    if (text_holds(matcher, question, wanted, value))
        return true;
    if (text_starts_with(value, TEXT("\""))) {
        value.length = (size_t)(lexer_string_end(matcher->context, value.start, text_end(value)) -
                                value.start);
        struct text written =
            question->kind == QUESTION_TEXT
                ? unquote(matcher->context,
                          text_starts_with(wanted, TEXT("\"")) ? wanted : question->text)
                : question->text;
        return text_holds(matcher, question, written, unquote(matcher->context, value));
    }
    if (!is_number(value))
        return false;
    const char *colon = text_find(value, TEXT(":"));
    struct text literal = colon ? text_between(value.start, colon) : value;
    if (question->kind != QUESTION_TEXT)
        return pattern_matches(matcher, wanted, literal);
    const char *wanted_colon = text_find(wanted, TEXT(":"));
    if (wanted_colon) {
        struct text type = colon ? text_between(colon, text_end(value))
                                 : text_from(text_has(literal, '.') ? ":f64" : ":i64");
        if (!text_equal(text_between(wanted_colon, text_end(wanted)), type))
            return false;
        wanted = text_between(wanted.start, wanted_colon);
    }
    return text_equal(wanted, literal) || numbers_equal(matcher, wanted, literal);
}

bool attribute_holds(struct matcher *matcher, const struct question *question, const struct op *op)
{
    const struct record *record = op_record(matcher->document, op);
    struct text key = question->position->key;
    struct named_attribute name = {0};
    const struct named_attribute *found = record_attribute(matcher->context, record, key);
    if (!found && text_is(key, "sym_name") && op_is_symbol(op)) {
        struct buffer quoted = {.context = matcher->context};
        append_quoted(&quoted, op_symbol(matcher->document, op));
        name.value = buffer_finish(&quoted);
        found = &name;
    }
    if (!found && !record->is_complete)
        note_hidden(matcher, op);
    if (!found || question->kind == QUESTION_IS_NOT_NULL)
        return found != NULL;
    return value_holds(matcher, question, found->value.start ? found->value : TEXT("unit"), op);
}

/* Each string counts alone, with the line after it, and with the line and the column. */
bool location_holds(struct matcher *matcher, const struct question *question, const struct op *op)
{
    struct text location = op_written_record(matcher->document, op)->location;
    if (!location.start)
        return false;
    struct buffer name = {.context = matcher->context};
    struct lexer lexer;
    bool holds = false;
    lexer_init(&lexer, matcher->context, expand(matcher, location, op));
    while (!holds && lexer.kind != TOKEN_END) {
        struct text token = lexer_text(&lexer);
        if (!lexer_accept(&lexer, TOKEN_STRING)) {
            lexer_next(&lexer);
            continue;
        }
        name.length = 0;
        buffer_append(&name, unquote(matcher->context, token));
        while (!(holds = pattern_matches(matcher, question->text, buffer_text(&name))) &&
               lexer_accept(&lexer, ':') && lexer.kind == TOKEN_NUMBER) {
            buffer_byte(&name, ':');
            buffer_append(&name, lexer_text(&lexer));
            lexer_next(&lexer);
        }
    }
    buffer_release(&name);
    return holds;
}
