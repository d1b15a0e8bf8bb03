/* Compares what two tests say in their comments. */
#ifndef CORE_LIT_DIFFERENCES_H
#define CORE_LIT_DIFFERENCES_H

#include "core/dialect/registry.h"
#include "core/lit/run_lines.h"
#include "core/print/sink.h"

struct compared_test {
    const struct lit_test *test;
    struct source *source; /* of all of it */
    struct text label;
    struct text_list chunks; /* those that count, in its text */
    bool is_whole;           /* the lines outside them count too */
};

/* Writes a diff of the RUN lines, as shell words, and of the directives, whose blanks do not count.
 * It also has the lines of the chunks that do not parse and are not meant to, which nothing else
 * can compare. True if there is no difference. */
bool compare_tests(struct context *context, struct registry *registry,
                   const struct compared_test sides[2], bool uses_color, struct sink *sink);

#endif
