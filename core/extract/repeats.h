/* Tells the parts of an extraction, and the functions of an outlining, that repeat earlier ones. */
#ifndef CORE_EXTRACT_REPEATS_H
#define CORE_EXTRACT_REPEATS_H

#include "core/compare/classes.h"
#include "core/extract/extract.h"
#include "core/extract/slice_function.h"

/* The same number for two files that extract_ops would make, if they are equal but for the names of
 * what was selected. `classes` may serve many documents. Fails as extract_ops would. */
uint32_t class_of_extraction(struct classes *classes, struct document *document,
                             const match_vector *selection, struct extraction extraction);

/* The same number for two planned functions of the classifier's document, if a call of either can
 * stand for the other within one symbol table. */
uint32_t class_of_slice_function(struct classes *classes, struct classifier *classifier,
                                 const struct slice_function *function);

#endif
