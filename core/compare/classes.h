/* Numbers ops so that two have one number only if a comparison would find them equal. That sorts
 * many ops in linear time, where comparing pairs would not. */
#ifndef CORE_COMPARE_CLASSES_H
#define CORE_COMPARE_CLASSES_H

#include "core/ir/operation.h"

/* Set the first two and zero the rest. */
struct classes {
    struct context *context;
    bool mixes_forms; /* an op in custom form equals its generic form, which takes longer */
    struct interner texts;
    VECTOR(uint32_t) key;
    size_t owned_count; /* of the texts: those that outlast their documents */
};

/* For the ops of one document, as it was parsed. It lives in the context of `classes`. */
struct classifier *classifier_create(struct classes *classes, struct document *document);

/* The numbers that it has given stay valid, even once the document is gone. */
void classifier_release(struct classifier *classifier);

/* For a symbol, the root, or another op that uses no value from outside. A symbol's name counts,
 * and the order of the symbols in a module does not. */
uint32_t class_of_op(struct classifier *classifier, const struct op *op);

/* Ops of one class have one digest, which takes far less time than their class. */
size_t digest_of_op(struct classifier *classifier, const struct op *op);

/* For ops that may use others' values, which all count as the same. A distinct attribute equals
 * only itself, so these compare within one document alone. The classes must not mix forms, whose
 * operands may stand in other orders. */
uint32_t class_of_ops(struct classifier *classifier, const struct op *const *ops, size_t count);

/* For a type or an attribute of the document. */
uint32_t class_of_text(struct classifier *classifier, struct text text);

/* For a list of numbers, such as other classes. */
uint32_t class_of_numbers(struct classes *classes, const uint32_t *numbers, size_t count);

/* A qsort comparison. */
int compare_classes(const void *a, const void *b);

#endif
