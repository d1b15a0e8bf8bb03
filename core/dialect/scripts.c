#include "core/dialect/scripts.h"

#include "core/ir/operation.h"

bool op_is_script(const struct document *document, const struct op *op)
{
    bool has_script = false;
    for (const struct op *inner = op; inner;) {
        struct text name = op_name(document, inner)->text;
        if (text_starts_with(name, TEXT("transform.")) || text_starts_with(name, TEXT("pdl.")) ||
            text_starts_with(name, TEXT("pdl_interp."))) {
            has_script = true;
            inner = walk_past(inner, op);
        } else if (inner == op && op_is_symbol_table(document, op)) {
            inner = walk_next(inner, op);
        } else {
            return false;
        }
    }
    return has_script;
}
