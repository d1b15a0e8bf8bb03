#include "core/print/extent.h"

#include "core/print/printer.h"

struct text op_extent(struct document *document, const struct op *op)
{
    return erased_extent(&(struct printer){.document = document}, op);
}
