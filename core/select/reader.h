/* The state of compiling one selector. Internal to core/select/. */
#ifndef CORE_SELECT_READER_H
#define CORE_SELECT_READER_H

#include "core/select/program.h"

struct selector_reader {
    struct context *context;
    struct program *program;
    const char *at, *end;
    size_t depth;
    struct text pasted_file; /* of the position that the selector starts with, or no text */
};

/* A name or a pattern, decoded. */
struct word {
    struct text text;
    bool is_pattern;
};

/* Passes blanks, and returns the next byte; 0 at the end. */
char reader_peek(struct selector_reader *reader);
bool reader_accept(struct selector_reader *reader, const char *marks);
void reader_expect(struct selector_reader *reader, char mark);
_Noreturn void reader_fail(struct selector_reader *reader, const char *expected);
size_t read_number(struct selector_reader *reader);

/* Bare, from bytes of `classes` and wildcards, or quoted. No text if none stands here. */
struct word read_word(struct selector_reader *reader, unsigned classes);

/* The text up to the bracket that balances an open one, which is left. */
struct text read_argument(struct selector_reader *reader, char closer);

/* For fnmatch, with only * and ? special. */
struct text glob_pattern(struct context *context, struct text text);

/* The step being compiled, and the op within its pattern that is being described. */
struct subject {
    struct step *step;
    struct interner *variables;
    const struct position *op, *results;
};

static inline const struct position *position_below(struct selector_reader *reader,
                                                    enum position_kind kind,
                                                    const struct position *parent, size_t index)
{
    return position_get(&reader->program->positions, kind, parent, index, NO_TEXT);
}

/* heads.c */
void add_predicate(struct selector_reader *reader, struct step *step, struct question model,
                   struct text answer);
void subject_add_test(struct selector_reader *reader, const struct subject *subject,
                      struct question model);
struct word read_name(struct selector_reader *reader, unsigned classes, const char *what);
void read_head(struct selector_reader *reader, struct subject *subject);

/* filters.c. Each reader stands after the opening bracket. A pattern may stand in quotes. */
struct text argument_pattern(struct selector_reader *reader, struct text text);
void read_attribute_filter(struct selector_reader *reader, const struct subject *subject);
struct question read_type_filter(struct selector_reader *reader, const struct subject *subject);
struct question read_uses_filter(struct selector_reader *reader, const struct position *users);

#endif
