/* The text of the ops that edits create, from the name on, with `%$0`, `%$1`, ... for operands and
 * arguments. It is in custom form unless generic form is wanted and no definition can give that.
 * Each result lives in the arena. */
#ifndef CORE_DIALECT_BUILDERS_H
#define CORE_DIALECT_BUILDERS_H

#include "core/dialect/definition.h"
#include "core/dialect/record.h"

/* A source of values of the given types, with no operands. */
struct text build_placeholder(struct context *context, struct text_list types);

/* Builds in the manner of one function. */
struct builder {
    struct document *document;
    const struct op *function; /* null for a `func.func` */
    bool is_generic;
};

struct builder builder_like(struct document *document, const struct op *function);

struct function_header {
    struct text name, visibility; /* the visibility may be absent */
    struct text_list inputs, results;
};

/* Its body holds one op, which only marks the entry block. */
struct text build_function(struct builder builder, struct function_header header);
struct text build_return(struct builder builder, struct text_list types);
struct text build_terminator(struct builder builder, struct text name, struct text_list types);
struct text build_branch(struct builder builder, struct text_list types);

bool builder_can_call(struct builder builder);

/* Fails at the function if its dialect has no calls. The caller releases the buffer. */
struct buffer build_call(struct builder builder, struct function_header callee);

/* In the manner of the function that such calls can reach: `builder`'s, or a `func.func`. */
struct builder builder_of_callee(struct builder builder);

/* A function that has one result at most returns several in a bundle. */
bool builder_needs_bundle(struct builder builder, size_t result_count);

/* Fails at the function if its dialect has no bundles. */
struct text build_bundle_type(struct builder builder, struct text_list types);

/* These take the type that build_bundle_type gave. */
struct text build_empty_bundle(struct builder builder, struct text type);

/* The operands are the member and the bundle. */
struct text build_bundle_insertion(struct builder builder, struct text type, size_t position);
struct text build_bundle_member(struct builder builder, struct text type, size_t position);

/* Of the function's dialect, or else an `arith.constant`. `value` is a whole attribute. */
struct text build_constant(struct builder builder, struct text value, struct text type);

/* The pattern, with those two in place of `$value` and `$type`. */
struct text fill_constant(struct context *context, struct text pattern, struct text value,
                          struct text type);

/* Whether `prefix`, with its dot, is the default dialect of a module or of a function. */
bool is_standard_default_dialect(struct text prefix);

#endif
