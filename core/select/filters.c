/* Parses the filters that hold no selector. */
#include "core/select/reader.h"
#include "core/syntax/bytes.h"
#include "core/syntax/quoting.h"

struct text argument_pattern(struct selector_reader *reader, struct text text)
{
    bool is_quoted = text.start[0] == '"' && text_ends_with(text_after(text, 1), TEXT("\""));
    return glob_pattern(reader->context, is_quoted ? unquote(reader->context, text) : text);
}

/* attribute-filter ::= `[` key (`=` value | `~=` glob)? `]` */
void read_attribute_filter(struct selector_reader *reader, const struct subject *subject)
{
    reader_peek(reader);
    struct word key = read_name(reader, BYTE_IDENTIFIER, "an attribute's name");
    struct question question = {
        position_get(&reader->program->positions, POSITION_ATTRIBUTE, subject->op, 0, key.text),
        .kind = QUESTION_IS_NOT_NULL};
    if (reader_accept(reader, "~=")) {
        question.kind = QUESTION_TEXT_LIKE;
        question.text = argument_pattern(reader, read_argument(reader, ']'));
    } else if (reader_accept(reader, "=")) {
        question.kind = QUESTION_TEXT;
        question.text = read_argument(reader, ']');
    }
    reader_expect(reader, ']');
    subject_add_test(reader, subject, question);
}

struct question read_type_filter(struct selector_reader *reader, const struct subject *subject)
{
    struct question question = {position_below(reader, POSITION_TYPE, subject->results, 0),
                                .kind = QUESTION_TEXT};
    if (reader_accept(reader, "~"))
        question.kind = QUESTION_TEXT_LIKE;
    question.text = read_argument(reader, ')');
    if (question.kind == QUESTION_TEXT_LIKE)
        question.text = argument_pattern(reader, question.text);
    return question;
}

struct question read_uses_filter(struct selector_reader *reader, const struct position *users)
{
    struct question question = {users, QUESTION_USE_COUNT, .low = read_number(reader)};
    question.high = question.low;
    if (reader_accept(reader, "..")) {
        const char *place = reader->at;
        question.high = reader_peek(reader) == ')' ? SIZE_MAX : read_number(reader);
        if (question.high < question.low)
            fail_at(reader->context, place, "this range is empty");
    }
    return question;
}
