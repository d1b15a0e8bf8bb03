/* Parses the head of a step: the name, symbol, value or place that it selects. */
#include "core/select/reader.h"
#include "core/syntax/bytes.h"

void add_predicate(struct selector_reader *reader, struct step *step, struct question model,
                   struct text answer)
{
    struct predicate predicate = {question_get(&reader->program->positions, model), answer};
    if (step->stages.count)
        VECTOR_PUSH(reader->context, &step->stages,
                    (struct stage){STAGE_FILTER, .predicate = predicate});
    else if (question_waits(predicate.question))
        VECTOR_PUSH(reader->context, &step->waiting, predicate);
    else
        VECTOR_PUSH(reader->context, &step->predicates, predicate);
}

void subject_add_test(struct selector_reader *reader, const struct subject *subject,
                      struct question model)
{
    add_predicate(reader, subject->step, model, NO_TEXT);
}

/* An exact name becomes a case of a switch, and a pattern a test. */
static void add_name(struct selector_reader *reader, const struct subject *subject, char sigil,
                     struct word word, size_t levels_up)
{
    enum question_kind exact = !sigil         ? QUESTION_NAME
                               : sigil == '@' ? QUESTION_SYMBOL
                                              : QUESTION_RESULT_NAME;
    enum question_kind like = !sigil         ? QUESTION_NAME_LIKE
                              : sigil == '@' ? QUESTION_SYMBOL_LIKE
                                             : QUESTION_RESULT_NAME_LIKE;
    if (!sigil && text_is(word.text, "*")) {
        reader->program->has_any_name = true;
        return;
    }
    VECTOR_PUSH(reader->context, &reader->program->names,
                (struct mentioned_name){sigil, word.text});
    if (word.is_pattern || levels_up)
        subject_add_test(reader, subject,
                         (struct question){subject->op, like,
                                           glob_pattern(reader->context, word.text),
                                           .low = levels_up});
    else if (!sigil && registry_bare_name(reader->program->registry, word.text) != BARE_UNKNOWN)
        subject_add_test(reader, subject,
                         (struct question){subject->op, QUESTION_BARE_NAME, .text = word.text});
    else
        add_predicate(reader, subject->step, (struct question){subject->op, .kind = exact},
                      word.text);
}

struct word read_name(struct selector_reader *reader, unsigned classes, const char *what)
{
    struct word word = read_word(reader, classes);
    if (!word.text.start)
        fail_at(reader->context, reader->at, "expected %s", what);
    return word;
}

/* symbol-path ::= `@` name (`::` `@` name)* */
static void read_symbol_path(struct selector_reader *reader, const struct subject *subject)
{
    VECTOR(struct word) path = {0};
    do {
        reader_expect(reader, '@');
        struct word name = read_name(reader, BYTE_SUFFIX, "a symbol's name");
        VECTOR_PUSH(reader->context, &path, name);
    } while (reader_accept(reader, "::"));
    for (size_t levels_up = 0; path.count; levels_up++)
        add_name(reader, subject, '@', VECTOR_POP(&path), levels_up);
    VECTOR_RELEASE(reader->context, &path);
}

static void read_value_head(struct selector_reader *reader, struct subject *subject)
{
    struct word name = read_name(reader, BYTE_SUFFIX, "a value's name");
    add_name(reader, subject, '%', name, 0);
    if (!reader_accept(reader, "#"))
        return;
    subject->results = position_get(&reader->program->positions, POSITION_RESULT, subject->op,
                                    read_number(reader), glob_pattern(reader->context, name.text));
    subject_add_test(reader, subject,
                     (struct question){subject->results, .kind = QUESTION_IS_NOT_NULL});
}

static void read_place_head(struct selector_reader *reader, const struct subject *subject)
{
    const char *start = reader->at;
    struct question at = {subject->op, QUESTION_AT, .low = read_number(reader)};
    bool has_column = reader->at[0] == ':' && byte_is(reader->at[1], BYTE_DIGIT);
    if (has_column && reader_accept(reader, ":"))
        at.high = read_number(reader);
    at.text = reader->pasted_file;
    reader->pasted_file = NO_TEXT;
    if (!at.low || (has_column && !at.high))
        fail_at(reader->context, start, "lines and columns count from 1");
    subject_add_test(reader, subject, at);
}

/* head ::= name | name? symbol-path | `%` name (`#` number)? | line (`:` column)? */
void read_head(struct selector_reader *reader, struct subject *subject)
{
    char first = reader_peek(reader);
    if (byte_is(first, BYTE_DIGIT)) {
        read_place_head(reader, subject);
    } else if (reader_accept(reader, "%")) {
        read_value_head(reader, subject);
    } else if (first == '$') {
        fail_at(reader->context, reader->at,
                "a variable stands only among the operands of a pattern; name the op instead");
    } else {
        if (first != '@')
            add_name(reader, subject, 0,
                     read_name(reader, BYTE_IDENTIFIER, "an op's name, @symbol, %value or line"),
                     0);
        if (reader_peek(reader) == '@')
            read_symbol_path(reader, subject);
    }
}
