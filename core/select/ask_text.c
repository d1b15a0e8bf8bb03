/* Compares attributes and types by what they mean rather than how they are spelled. */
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

/* Without `op`, the aliases stay. */
static struct text normalize(struct matcher *matcher, struct text text, const struct op *op)
{
    matcher->expansion.length = 0;
    if (op)
        expand(matcher, text, op);
    else
        buffer_append(&matcher->expansion, text);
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

/* A glob may name an alias, or what that stands for. */
static bool is_like_as_written(struct matcher *matcher, const struct question *question,
                               struct text text)
{
    if (question->kind != QUESTION_TEXT_LIKE || !matcher->document->aliases.first ||
        !(text_has(text, '#') || text_has(text, '!')))
        return false;
    struct text wanted = wanted_text(matcher, question);
    return pattern_matches(matcher, wanted, normalize(matcher, text, NULL));
}

static size_t type_count(struct matcher *matcher, struct located results)
{
    return results.value ? 1 : op_result_count(matcher->document, results.op);
}

static struct text type_at(struct matcher *matcher, struct located results, size_t index)
{
    return result_known_type(matcher->document, results.op, results.first_result + index).text;
}

bool type_holds(struct matcher *matcher, const struct question *question, struct located results)
{
    struct text wanted = wanted_text(matcher, question);
    bool is_hidden = false;
    for (size_t i = 0, count = type_count(matcher, results); i < count; i++) {
        struct text type = type_at(matcher, results, i);
        is_hidden |= !type.start;
        if (type.start &&
            (is_like_as_written(matcher, question, type) ||
             text_holds(matcher, question, wanted, normalize(matcher, type, results.op))))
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
    if (is_like_as_written(matcher, question, value))
        return true;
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

/* No text if the op has no such attribute. */
static struct text attribute_value(struct matcher *matcher, const struct question *question,
                                   const struct op *op)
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
    return !found ? NO_TEXT : found->value.start ? found->value : TEXT("unit");
}

bool attribute_holds(struct matcher *matcher, const struct question *question, const struct op *op)
{
    struct text value = attribute_value(matcher, question, op);
    return value.start &&
           (question->kind == QUESTION_IS_NOT_NULL || value_holds(matcher, question, value, op));
}

/* Of normalized text: a string's bytes, a number's value, or else the text. */
static struct text key_of(struct matcher *matcher, struct text text)
{
    if (text_starts_with(text, TEXT("\""))) {
        const char *end = lexer_string_end(matcher->context, text.start, text_end(text));
        return unquote(matcher->context, text_between(text.start, end));
    }
    if (!is_number(text))
        return text;
    double number = strtod(text.start, NULL) + 0.0; /* which makes -0 and 0 one */
    matcher->scratch.length = 0;
    buffer_append(&matcher->scratch, (struct text){(const char *)&number, sizeof number});
    return buffer_text(&matcher->scratch);
}

/* The second key is for a string that is asked for without its quotes. */
struct text next_wanted_text_key(struct matcher *matcher, const struct question *question,
                                 size_t *cursor)
{
    switch ((*cursor)++) {
    case 0:
        return key_of(matcher, wanted_text(matcher, question));
    case 1:
        return unquote(matcher->context, question->text);
    default:
        return NO_TEXT;
    }
}

struct text next_text_key(struct matcher *matcher, const struct question *question,
                          struct located found, size_t *cursor)
{
    struct text text = NO_TEXT;
    if (question->position->kind == POSITION_ATTRIBUTE) {
        text = (*cursor)++ ? NO_TEXT : attribute_value(matcher, question, found.op);
    } else {
        while (!text.start && *cursor < type_count(matcher, found))
            if (!(text = type_at(matcher, found, (*cursor)++)).start)
                note_hidden(matcher, found.op);
    }
    return text.start ? key_of(matcher, normalize(matcher, text, found.op)) : NO_TEXT;
}
