#include "core/analysis/frame.h"

#include "core/dialect/conventions.h"
#include "core/dialect/effects.h"
#include "core/ir/symbol_table.h"

static struct text dialect_of(struct text name)
{
    const char *dot = text_find(name, TEXT("."));
    return dot ? text_between(name.start, dot + 1) : NO_TEXT;
}

/* An unknown dialect may end any region with its return, as MHLO does. In a function of that same
 * dialect, the op must be taken to leave the function. */
static bool returns_early(struct document *document, const struct op *function, const struct op *op)
{
    const struct op *parent = op_parent(op);
    if (op_first_live(op->next) || parent == function || !op_is_return(document, op) ||
        op_is_function(document, parent))
        return false;
    const struct op_name *name = op_name(document, op);
    return name->traits & TRAIT_RETURN ||
           (!(name->traits & TRAIT_TERMINATOR) &&
            text_equal(dialect_of(name->text), dialect_of(op_name(document, function)->text)));
}

enum frame_tie op_frame_tie(struct document *document, const struct op *function,
                            const struct op *op)
{
    unsigned traits = op_effect_traits(document, op);
    if (traits & EFFECT_FRAME)
        return traits & EFFECT_ALLOCATES   ? TIE_ALLOCATION
               : traits & EFFECT_INLINABLE ? TIE_STACK
                                           : TIE_FUNCTION;
    struct text path = op_has_trait(document, op, TRAIT_CALL) ? op_callee(document, op) : NO_TEXT;
    const struct op *callee = path.start ? symbol_lookup_path(document, op, path) : NULL;
    bool returns_twice = callee && op_effect_traits(document, callee) & EFFECT_FRAME;
    return returns_twice || returns_early(document, function, op) ? TIE_FUNCTION : TIE_NONE;
}
