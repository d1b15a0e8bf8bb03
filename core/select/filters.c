/* Parses what follows a step's head and operands. */
#include "core/select/reader.h"
#include "core/syntax/bytes.h"
#include "core/syntax/quoting.h"

/* A pattern may stand in quotes. */
static struct text argument_pattern(struct selector_reader *reader, struct text text)
{
    bool is_quoted = text.start[0] == '"' && text_ends_with(text_after(text, 1), TEXT("\""));
    return glob_pattern(reader->context, is_quoted ? unquote(reader->context, text) : text);
}

/* attribute-filter ::= `[` key (`=` value | `~=` glob)? `]` */
static void read_attribute_filter(struct selector_reader *reader, const struct subject *subject)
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

static struct question read_type_filter(struct selector_reader *reader,
                                        const struct subject *subject)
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

static struct question read_uses_filter(struct selector_reader *reader,
                                        const struct position *users)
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

static void read_predicate_filter(struct selector_reader *reader, const struct subject *subject,
                                  struct text name)
{
    struct question question = {.position = subject->op};
    bool is_about_users = text_is(name, "uses") || text_is(name, "used-by");
    if (is_about_users)
        question.position = position_below(reader, POSITION_USERS, subject->results, 0);
    else if (!text_is(name, "type") && !text_is(name, "loc") && !text_is(name, "has") &&
             !text_is(name, "not"))
        fail_at(reader->context, name.start,
                "expected a filter: type, loc, uses, used-by, has, not, nth, defs, users, parent "
                "or top");
    reader_expect(reader, '(');
    if (text_is(name, "type")) {
        question = read_type_filter(reader, subject);
    } else if (text_is(name, "uses")) {
        question = read_uses_filter(reader, question.position);
    } else if (text_is(name, "loc")) {
        question.kind = QUESTION_LOCATION_LIKE;
        question.text = argument_pattern(reader, read_argument(reader, ')'));
    } else {
        question.kind = is_about_users         ? QUESTION_IN
                        : text_is(name, "has") ? QUESTION_HAS
                                               : QUESTION_NOT_IN;
        question.selector = read_selector(reader);
    }
    reader_expect(reader, ')');
    subject_add_test(reader, subject, question);
}

/* stage ::= `nth` `(` `-`? number `)` | `parent` | `top` | `defs(memory)`
 *         | (`defs` | `users`) (`(` (number | `until` selector) `)`)? */
static void read_stage(struct selector_reader *reader, struct subject *subject,
                       enum stage_kind kind)
{
    struct stage stage = {kind, .number = SIZE_MAX};
    if (kind == STAGE_NTH || (kind < STAGE_PARENT && reader_peek(reader) == '(')) {
        reader_expect(reader, '(');
        stage.counts_from_end = kind == STAGE_NTH && reader_accept(reader, "-");
        const char *place = reader->at;
        if (kind != STAGE_NTH && reader_accept(reader, "until"))
            stage.until = read_selector(reader);
        else if (kind == STAGE_DEFS && reader_accept(reader, "memory"))
            stage.follows_memory = true;
        else
            stage.number = read_number(reader);
        if (kind == STAGE_NTH && !stage.number)
            fail_at(reader->context, place, "matches count from 1");
        reader_expect(reader, ')');
    }
    VECTOR_PUSH(reader->context, &subject->step->stages, stage);
    if (kind != STAGE_NTH)
        subject->results = position_below(reader, POSITION_RESULT, subject->op, ALL_RESULTS);
}

void read_filters(struct selector_reader *reader, struct subject *subject)
{
    for (;;) {
        if (reader_accept(reader, "[")) {
            read_attribute_filter(reader, subject);
            continue;
        }
        if (!reader_accept(reader, ":"))
            return;
        struct text name = text_between(reader->at, bytes_skip(reader->at, BYTE_SUFFIX));
        reader->at = text_end(name);
        if (text_is(name, "nth"))
            read_stage(reader, subject, STAGE_NTH);
        else if (text_is(name, "defs") || text_is(name, "users"))
            read_stage(reader, subject, text_is(name, "defs") ? STAGE_DEFS : STAGE_USERS);
        else if (text_is(name, "parent") || text_is(name, "top"))
            read_stage(reader, subject, text_is(name, "top") ? STAGE_TOP : STAGE_PARENT);
        else
            read_predicate_filter(reader, subject, name);
    }
}
