#include "core/dialect/interfaces.h"

/* XLA and IREE store that result in the argument's memory. */
bool attribute_names_result(struct text key)
{
    return text_is(key, "tf.aliasing_output") || text_is(key, "iree.abi.output");
}

bool has_own_calling_convention(struct document *document, const struct op *function)
{
    const struct named_attribute *entry =
        record_attribute(document->context, op_written_record(document, function), TEXT("CConv"));
    return entry && entry->value.start && !text_find(entry->value, TEXT("<ccc>"));
}
