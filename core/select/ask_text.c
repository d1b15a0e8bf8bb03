/* Compares attributes and types by what they mean rather than how they are spelled. */
#include "core/base/glob.h"
#include "core/dialect/enums.h"
#include "core/select/matcher.h"
#include "core/syntax/quoting.h"

bool pattern_matches(struct matcher *matcher, struct text pattern, struct text text)
{
    matcher->scratch.length = 0;
    buffer_append(&matcher->scratch, text);
    return glob_matches(pattern, buffer_text(&matcher->scratch));
}

void note_hidden(struct matcher *matcher, const struct op *op)
{
    if (map_add(matcher->context, &matcher->is_hidden, op))
        VECTOR_PUSH(matcher->context, &matcher->hidden_ops, (struct op *)op);
}

/* A glob's pattern has no blanks outside strings, and need not be made of tokens. */
static struct text without_blanks(struct buffer *buffer)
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

static bool is_number(struct text text)
{
    return text.length && (byte_is(text.start[0], BYTE_DIGIT) || text.start[0] == '-');
}

/* The text in the form that the question compares, until the next call. Without a `place` to fail
 * at, the aliases stay. */
static struct text normalize(struct matcher *matcher, const struct question *question,
                             struct text text, const char *place)
{
    struct buffer *out = &matcher->expansion;
    bool is_glob = question->kind != QUESTION_TEXT;
    bool is_by_value = !is_glob && is_number(aliases_resolve(&matcher->document->aliases, text));
    out->length = 0;
    append_canonical(out, place ? &matcher->document->aliases : NULL, text,
                     is_by_value ? EQUALITY_OF_UNTYPED_NUMBERS : 0, place);
    return is_glob ? without_blanks(out) : buffer_text(out);
}

/* The question's text, with this document's aliases expanded unless it is a glob. */
static struct text wanted_text(struct matcher *matcher, const struct question *question)
{
    const struct text *known = map_get(&matcher->prepared, question);
    if (known)
        return *known;
    matcher->expansion.length = 0;
    buffer_append(&matcher->expansion, question->text);
    struct text text = arena_text(
        matcher->context, question->kind == QUESTION_TEXT
                              ? normalize(matcher, question, question->text, question->text.start)
                              : without_blanks(&matcher->expansion));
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
    return pattern_matches(matcher, wanted, normalize(matcher, question, text, NULL));
}

static size_t type_count(struct matcher *matcher, struct located results)
{
    return results.value ? 1 : op_result_count(matcher->document, results.op);
}

/* A presumed type serves, but like a hidden one it leaves the answer in doubt. */
static struct text type_at(struct matcher *matcher, struct located results, size_t index)
{
    struct known_type type =
        result_known_type(matcher->document, results.op, results.first_result + index);
    if (!type.text.start || type.presumed_at)
        note_hidden(matcher, results.op);
    return type.text;
}

bool type_holds(struct matcher *matcher, const struct question *question, struct located results)
{
    struct text wanted = wanted_text(matcher, question);
    for (size_t i = 0, count = type_count(matcher, results); i < count; i++) {
        struct text type = type_at(matcher, results, i);
        if (type.start && (is_like_as_written(matcher, question, type) ||
                           text_holds(matcher, question, wanted,
                                      normalize(matcher, question, type,
                                                op_place(matcher->document, results.op)))))
            return true;
    }
    return false;
}

/* Of a normalized number or string: what stands before its type. */
static struct text without_type(struct context *context, struct text value)
{
    const char *end = *value.start == '"' ? lexer_string_end(context, value.start, text_end(value))
                                          : text_find(value, TEXT(":"));
    return end ? text_between(value.start, end) : value;
}

/* A number may be asked for without its type, and may itself leave out i64 or f64. */
static bool number_holds(struct matcher *matcher, const struct question *question,
                         struct text wanted, struct text normal, struct text value)
{
    struct text literal = without_type(matcher->context, normal);
    if (text_holds(matcher, question, wanted, literal))
        return true;
    value = aliases_resolve(&matcher->document->aliases, value);
    return question->kind == QUESTION_TEXT && literal.length == normal.length &&
           text_starts_with(wanted, literal) &&
           text_is(text_after(wanted, literal.length), text_has(value, '.') ? ":f64" : ":i64");
}

static bool value_holds(struct matcher *matcher, const struct question *question, struct text value,
                        const struct op *op)
{
    struct text wanted = wanted_text(matcher, question);
    if (is_like_as_written(matcher, question, value))
        return true;
    struct text normal = normalize(matcher, question, value, op_place(matcher->document, op));
    if (text_holds(matcher, question, wanted, normal))
        return true;
    if (!text_starts_with(normal, TEXT("\"")))
        return is_number(normal) && number_holds(matcher, question, wanted, normal, value);
    struct text string =
        question->kind == QUESTION_TEXT
            ? unquote(matcher->context,
                      text_starts_with(wanted, TEXT("\"")) ? wanted : question->text)
            : question->text;
    return text_holds(matcher, question, string,
                      unquote(matcher->context, without_type(matcher->context, normal)));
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

/* The word that the value stands for, if it is an enumerator. */
static struct text word_of(struct matcher *matcher, const struct question *question,
                           const struct op *op, struct text value)
{
    return attribute_word(matcher->document, op_name(matcher->document, op)->text,
                          question->position->key, value);
}

bool attribute_holds(struct matcher *matcher, const struct question *question, const struct op *op)
{
    struct text value = attribute_value(matcher, question, op);
    if (!value.start || question->kind == QUESTION_IS_NOT_NULL ||
        value_holds(matcher, question, value, op))
        return value.start != NULL;
    struct text word = word_of(matcher, question, op, value);
    return word.start && text_holds(matcher, question, wanted_text(matcher, question),
                                    normalize(matcher, question, word, NULL));
}

/* Of normalized text: a string's bytes, a number without its type, or else the text. */
static struct text key_of(struct matcher *matcher, struct text text)
{
    return text_starts_with(text, TEXT("\"")) || is_number(text)
               ? unquote(matcher->context, without_type(matcher->context, text))
               : text;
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
        text = *cursor > 1 ? NO_TEXT : attribute_value(matcher, question, found.op);
        text = (*cursor)++ ? word_of(matcher, question, found.op, text) : text;
    } else {
        while (!text.start && *cursor < type_count(matcher, found))
            text = type_at(matcher, found, (*cursor)++);
    }
    return text.start ? key_of(matcher, normalize(matcher, question, text,
                                                  op_place(matcher->document, found.op)))
                      : NO_TEXT;
}
