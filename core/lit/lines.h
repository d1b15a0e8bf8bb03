/* The lines of a test, and the directives in their comments. */
#ifndef CORE_LIT_LINES_H
#define CORE_LIT_LINES_H

#include "core/lit/run_lines.h"

#define NO_LINE SIZE_MAX

enum comment_kind {
    COMMENT_NONE,
    COMMENT_PROSE,
    COMMENT_LIT,         /* RUN, REQUIRES and the others that are about the whole file */
    COMMENT_CHECK,       /* for FileCheck, under any prefix */
    COMMENT_EXPECTATION, /* expected-error and its kin */
};

/* In the order of their suffixes in lines.c. */
enum check_kind {
    CHECK_PLAIN,
    CHECK_LABEL,
    CHECK_SAME,
    CHECK_NEXT,
    CHECK_NOT,
    CHECK_DAG,
    CHECK_EMPTY,
    CHECK_COUNT,
};

struct test_line {
    struct text text;    /* with its end */
    struct text comment; /* from its slashes, without the line's end; or no text */
    struct text prefix;  /* of a check */
    struct text pattern; /* all that follows the directive's name, trimmed; or empty */
    enum comment_kind kind;
    enum check_kind check;
    bool has_code;
};

typedef VECTOR(struct test_line) test_line_vector;

/* `text` is one line. A check counts even if no RUN line names its prefix, as long as it looks like
 * one: the RUN line may hide the prefix in a substitution. */
struct test_line line_read(const struct context *context, const struct lit_test *test,
                           struct text text);

/* Removes the first line from `rest`, and returns it with its end. */
struct text line_take(struct text *rest);

test_line_vector lines_read(struct context *context, const struct lit_test *test, struct text text);

/* The index of the line that holds `place`, which lies in them. */
size_t line_at(const test_line_vector *lines, const char *place);

static inline bool line_is_blank(const struct test_line *line)
{
    return !line->has_code && !line->kind;
}

static inline bool line_has_directive(const struct test_line *line)
{
    return line->kind == COMMENT_CHECK || line->kind == COMMENT_EXPECTATION;
}

struct text line_indentation(struct text line);

/* The line without its comment and its end. */
struct text line_code(const struct test_line *line);

/* The index of the line that an expectation is about; NO_LINE if there is none such. */
size_t expectation_target(const test_line_vector *lines, size_t index);

/* An expectation's `@+2` or `@below`; no text if it has none. */
struct text expectation_offset(const struct test_line *line);

/* The line that lies `offset`, such as `+2`, from the one at `index`; NO_LINE if there is none. */
size_t line_at_offset(const test_line_vector *lines, size_t index, struct text offset);

/* Whether some line of the text expects an error, or the RUN lines do. */
bool expects_error(const struct context *context, const struct lit_test *test, struct text text);

/* Such as "-NEXT". */
const char *check_suffix(enum check_kind kind);

/* The line with another suffix for its check, in the arena. The pattern stays in its column if it
 * can. */
struct text check_with_kind(struct context *context, const struct lit_test *test, struct text text,
                            enum check_kind kind);

/* Whether the check matches the definition of an alias, as `#[[$MAP:.+]] = ...` does. */
bool check_is_of_alias(const struct test_line *line);

/* Whether `@name` or a bare name may go on with this byte. */
bool is_name_byte(char byte);

/* Removes all through the next name from `rest`, and returns that name; no text at the end. A name
 * is a run of name bytes. */
struct text name_take(struct text *rest);

/* Whether it has an underscore or a capital, and so is no ordinary word. */
bool name_is_distinctive(struct text name);

bool has_name(struct text text, struct text name);

/* Where `part` stands in `whole` between its ends, underscores or dots; or null. */
const char *name_find_part(struct text whole, struct text part);

#endif
