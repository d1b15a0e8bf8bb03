/* Turns the lines of a printout into FileCheck's patterns. */
#ifndef CORE_LIT_PATTERNS_H
#define CORE_LIT_PATTERNS_H

#include "core/lit/printout.h"

struct pattern {
    enum check_kind kind;
    size_t depth; /* in blanks, from the section's own indentation */
    struct text text;
};

typedef VECTOR(struct pattern) pattern_vector;

/* The check that captures an alias. Printouts that give one value to their aliases share it. */
struct alias_check {
    struct text variable; /* as a use, with the sigil unless the variable holds that */
    struct text pattern;  /* no text if the test has the check already */
    size_t line;          /* of that old check, or else the one before which it is to go */
    uint64_t prefixes;    /* of the checks that use it */
    VECTOR(struct alias_check *) needs;
};

typedef VECTOR(struct alias_check *) alias_check_vector;

/* Set the first four or five, and zero the rest. One writer serves one case. */
struct pattern_writer {
    struct context *context;
    struct printout *printout;
    const struct checker *checker;
    struct text directory;   /* of the test's scratch copy, which no pattern may name */
    const bool *is_selected; /* by line, if only these and the labels are to be checked */

    pattern_vector patterns;
    alias_check_vector needs; /* of those, with repeats */

    struct map variables;    /* by meaning */
    struct map counts;       /* of each meaning's mentions in the selected lines */
    struct map source_names; /* by the meaning of an argument */
    struct interner unknown_names, taken_names;
    size_t next_line; /* after the latest one that has a pattern; 0 if there is none */
};

void pattern_writer_release(struct pattern_writer *writer);

/* Adds the patterns of a section. `source` is the op that it was made from, or null. */
void write_patterns(struct pattern_writer *writer, const struct section *section,
                    const struct op *source);

/* The pattern for a text that defines no variable. It adds to the writer's `needs`. */
struct text pattern_for(struct pattern_writer *writer, struct text text);

/* A variable's name like `model`, which is not yet in `taken` and is added to that. */
struct text variable_name_like(struct context *context, struct interner *taken, struct text model);

#endif
