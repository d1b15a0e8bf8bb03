/* The texts in a picture. Each function appends to one of Graphviz's HTML-like labels. */
#ifndef CORE_PICTURE_LABELS_H
#define CORE_PICTURE_LABELS_H

#include "core/ir/ir.h"

/* Any bytes show as text: controls and invalid UTF-8 as MLIR's escapes. A long text is clipped. */
void label_text(struct buffer *out, struct text text);

void label_value(struct buffer *out, const struct document *document, const struct value *value);

/* Its symbol, or its results and its name. */
void label_op_title(struct buffer *out, const struct document *document, const struct op *op);

/* The title, and a second line with the start of the op's text. */
void label_op(struct buffer *out, const struct document *document, const struct op *op);

#endif
