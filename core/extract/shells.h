/* Makes empty functions and their returns. Cloning one of the same signature takes a fraction of
 * the time that building and parsing its text does, and most signatures repeat. */
#ifndef CORE_EXTRACT_SHELLS_H
#define CORE_EXTRACT_SHELLS_H

#include "core/dialect/builders.h"
#include "core/rewrite/rewriter.h"

/* Serves one document, with any number of rewriters. Zeroed, it is empty. */
struct shells {
    struct interner models; /* by signature */
    struct buffer key;

    /* Scratch for those who fill the functions. */
    struct mapping mapping;
    struct map clones;
    value_vector values;
};

/* A function that was made with one signature, and its return. */
struct shell_model {
    struct op *function, *exit;
};

/* It lives in the document's context, and is zeroed for a new signature. */
struct shell_model *shell_model(struct shells *shells, struct builder builder,
                                struct function_header header, struct insertion_point point);

/* The caller names the arguments. */
struct op *shell_create(struct rewriter *rewriter, struct shell_model *model,
                        struct builder builder, struct function_header header,
                        struct name_pattern name, struct insertion_point point);

/* `values` has one for each of `types`. They must all differ, unless `model` is null. */
void shell_add_return(struct rewriter *rewriter, struct shell_model *model, struct builder builder,
                      struct text_list types, struct value *const *values, struct block *body,
                      struct mapping *mapping);

#endif
