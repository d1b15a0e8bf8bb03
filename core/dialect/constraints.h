/* What definitions say that ops demand of their types and attributes. The embedded clauses stand in
 * constraints/, and man/mlir-clone-ops.5 describes them. */
#ifndef CORE_DIALECT_CONSTRAINTS_H
#define CORE_DIALECT_CONSTRAINTS_H

#include "core/dialect/definition.h"
#include "core/ir/ir.h"

/* The clauses of all the headings that cover a name: an op's, or a type's with its '!'. */
const struct clause_list *constraints_of(const struct document *document, struct text name);

static inline const struct clause_list *op_constraints(const struct document *document,
                                                       const struct op *op)
{
    return constraints_of(document, op_name(document, op)->text);
}

/* What follows the keyword in the clause that counts; no text if there is none. */
struct text constraint(const struct clause_list *clauses, const char *keyword);

/* The same among the clauses that go on with `key`, without that. */
struct text keyed_constraint(const struct clause_list *clauses, const char *keyword,
                             struct text key);

/* `globs` have blanks between them, and may be no text. */
bool globs_match(struct text globs, struct text word);

/* Whether the clause that counts has a glob for `word`. */
static inline bool constraint_lists(const struct clause_list *clauses, const char *keyword,
                                    struct text word)
{
    return globs_match(constraint(clauses, keyword), word);
}

#endif
