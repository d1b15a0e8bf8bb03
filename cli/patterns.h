/* Brings the patterns and rules of a command line to the core. */
#ifndef CLI_PATTERNS_H
#define CLI_PATTERNS_H

#include "cli/options/select_flags.h"
#include "cli/run.h"
#include "core/pattern/rules.h"
#include "core/select/patterns.h"

/* Reads the rules, and makes a selector of their patterns, whose roots `roots` may limit. */
struct selector *compile_rules(struct run *run, struct program *program,
                               const selector_argument_vector *arguments,
                               const struct selector *roots, rule_vector *rules);

/* For a document in which the program's patterns match nothing. If it has a nearer miss than
 * `miss`, that is updated, and the result ends the message that nothing was found. Else null. */
const char *describe_near_miss(struct run *run, const struct program *program,
                               struct document *document, struct near_miss *miss);

#endif
