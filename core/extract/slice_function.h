/* Makes a function of a slice, whose inputs are its arguments. */
#ifndef CORE_EXTRACT_SLICE_FUNCTION_H
#define CORE_EXTRACT_SLICE_FUNCTION_H

#include "core/clone/slice.h"
#include "core/extract/shells.h"

/* A result, which may have no name and so no value. */
struct output_value {
    struct op *op; /* null for an argument of the new function */
    size_t number;
};

struct slice_function {
    struct slice slice; /* ordered */
    struct builder builder;
    VECTOR(struct output_value) outputs;
    text_vector input_types, output_types;
    bool keeps_comments;

    /* By call: the slice_function that it is to call instead. The first `passed_count` outputs of
     * that are the call's old results, and an output of such a call counts among the new ones. */
    struct map callees;
    size_t passed_count;

    struct shells *shells;
    struct shell_model *model; /* null for a function that was made otherwise */
    struct op *function;
};

/* Each fails if the text hides a type. */
void slice_function_type_inputs(struct slice_function *function);
void slice_function_add_output(struct slice_function *function, struct op *op, size_t number);

/* For a value that the slice gives, or an argument of the entry block that the function keeps. */
void slice_function_add_value(struct slice_function *function, const struct value *value);

/* The types that the function returns: those of the outputs, or of a bundle of them. */
struct text_list slice_function_results(const struct slice_function *function);

/* An empty function, whose arguments are the inputs. `visibility` may be absent. */
void slice_function_create(struct rewriter *rewriter, struct slice_function *function,
                           struct text visibility, struct name_pattern name,
                           struct insertion_point point);

/* Clones the slice into it and returns the outputs. `arguments` stand for the inputs, and the
 * shells' mapping holds any other free values; it is cleared. */
void slice_function_fill(struct rewriter *rewriter, struct slice_function *function,
                         struct argument *arguments);

void slice_function_release(struct slice_function *function);

#endif
