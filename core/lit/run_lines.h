/* What a test's RUN lines say: how the file is split, and which prefixes FileCheck looks for. */
#ifndef CORE_LIT_RUN_LINES_H
#define CORE_LIT_RUN_LINES_H

#include "core/base/interner.h"
#include "core/lit/shell.h"

enum {
    RUN_SEARCH_LIMIT = 32 << 10 /* a test has its first RUN line within so many bytes */
};

/* With the lines that continue it. */
struct run_line {
    struct text text;    /* of those lines, with their ends */
    struct text command; /* a copy of that, with blanks for all that is no part of the command */
    shell_word_vector words;
};

/* Where a place in the command stands in the test. */
static inline const char *run_line_place(const struct run_line *line, const char *place)
{
    return line->text.start + (place - line->command.start);
}

/* A call of FileCheck that takes its checks from the test itself. */
struct checker {
    size_t run_line;
    size_t first_word, word_limit;
    text_vector prefixes;
    bool reads_compiler; /* straight from a program such as mlir-opt, so its input is IR */
    bool matches_full_lines, is_strict_about_blanks, allows_unused_prefixes;
};

struct lit_test {
    struct text text; /* borrowed */
    VECTOR(struct run_line) run_lines;
    text_vector substitutions; /* the lines with a `DEFINE:`, from that word on */
    VECTOR(struct checker) checkers;
    struct interner prefixes; /* of all checkers */
    const char *marker;       /* null if no RUN line splits the file */
    bool is_also_read_whole;  /* some compiler gets it without the flag that splits it */
    bool checks_errors;       /* FileCheck gets what a compiler says as it rejects the file */
    bool holds_files;         /* split-file cuts it into files, which need not be MLIR */
    bool keeps_key_order;     /* its compiler is xDSL, which does not sort dictionaries */
};

/* One quick search of the start of a text, which need not be all there. */
bool lit_is_test(struct text text);

/* A carriage return alone ends a line for MLIR but not for lit, so such a text is no test. */
bool has_lone_carriage_return(struct text text);

/* In the context. It takes any text, and fails only for want of memory. */
struct lit_test *lit_read_test(struct context *context, struct text text);

/* Whether the word is the first of a command, and names a program such as mlir-opt. */
bool run_line_names_compiler(const struct run_line *line, size_t word);

/* The value of `-name=VALUE` or `-name VALUE`, with one dash or two, at the word `*index`, which
 * it moves to the option's last word. No text for any other word. */
struct text run_line_take_option(const struct run_line *line, size_t *index, const char *name);

/* Removes the first of a list such as `A,B` and returns it; no text at the end. */
struct text take_prefix(struct text *list);

bool checker_has_prefix(const struct checker *checker, struct text prefix);

#endif
