/* What an op that nobody has described most likely is, by its place and its use. A definition's
 * traits overrule each answer. */
#ifndef CORE_DIALECT_CONVENTIONS_H
#define CORE_DIALECT_CONVENTIONS_H

#include "core/dialect/record.h"

/* What follows a block argument's name. Each may be no text. */
struct annotation {
    struct text type, location;
};

struct annotation argument_annotation(struct document *document, const struct value *argument);

/* The use that gives a header's argument its first value, as in `%a = %b`; null if none does. */
const struct use *argument_initializer(const struct value *argument);

/* How strongly an op in custom form looks like the definition of its first @name. */
enum symbol_evidence {
    EVIDENCE_NONE,
    EVIDENCE_WEAK,
    EVIDENCE_STRONG,
};

/* `head` is the op's text from its name up to that symbol. `definition` may be null. */
enum symbol_evidence first_symbol_evidence(struct context *context,
                                           const struct definition *definition, size_t result_count,
                                           struct text head);

/* Decides for each of `ops`, whose first @name nothing certain claims, whether it defines it. */
void settle_doubtful_symbols(struct document *document, const op_vector *ops);

/* Fails if an edit in `root` depends on what the text leaves in doubt, or if the user's compiler
 * has run and found other ops in the text than the parser did. */
void check_doubtful_edits(struct document *document, const struct op *root);

/* Words part at marks, and where a capital follows a small letter. Case does not count. */
bool name_has_word(struct text name, const char *word);

/* What can be copied in place of an argument. */
bool op_is_constant(struct document *document, const struct op *op);

bool op_is_function(struct document *document, const struct op *op);

/* Whether it has a body that it may go without. */
bool op_can_be_declared(struct document *document, const struct op *op);

/* The path of the symbol that a call calls, as it is written; no text for any other op. */
struct text op_callee(struct document *document, const struct op *op);

/* Whether it is known to run its callee's body and no more, or else is named like such an op. */
bool op_is_plain_call(struct document *document, const struct op *op);

/* How many of a call's operands are arguments. Its types may name more values, such as sizes. */
size_t call_argument_count(struct document *document, const struct op *call);

/* Whether its operands are the results of its function. */
bool op_is_return(struct document *document, const struct op *op);

/* Whether nothing outside its symbol table may refer to it. */
bool op_is_private(struct document *document, const struct op *op);

enum certainty {
    SURELY_NOT,
    PRESUMABLY,
    SURELY,
};

enum certainty op_ends_block(struct document *document, const struct op *op);

static inline bool op_is_terminator(struct document *document, const struct op *op)
{
    return op_ends_block(document, op) != SURELY_NOT;
}

/* name (value-list (`:` type-list)?)?, with any dictionary and location */
bool op_is_spelled_like_terminator(struct document *document, const struct op *op);

/* `else {}`, with the blanks before it, if the op's last region is that; otherwise no text. */
struct text op_empty_else(struct document *document, const struct op *op);

/* The first of the uses that give a successor its arguments; null if the text does not show one
 * for each. `index` counts in the text, and that successor must have a block. */
struct use *successor_operands(const struct op *op, size_t index);

/* Whether the op may well be valid without it. */
bool operand_may_be_optional(struct document *document, const struct use *use);

/* Whether it only restates the shape of its op, or names it. `key` is decoded. */
bool attribute_is_structural(struct text key);

#endif
