#include "core/analysis/frame.h"

#include "core/dialect/conventions.h"
#include "core/dialect/effects.h"
#include "core/ir/symbol_table.h"

static struct text dialect_of(struct text name)
{
    const char *dot = text_find(name, TEXT("."));
    return text_between(name.start, dot ? dot + 1 : name.start);
}

static bool ends_a_block_of(const struct op *function, uint32_t name)
{
    FOR_EACH_REGION (region, function)
        FOR_EACH_BLOCK (block, region)
            if (block_last_live(block) && block_last_live(block)->name == name &&
                !op_successor_count(block_last_live(block)))
                return true;
    return false;
}

/* An unknown dialect may end any region with its return, as MHLO does. The op must be taken to
 * leave the function if that is of the same dialect, or ends in the same op. */
static bool returns_early(struct document *document, const struct op *function, const struct op *op)
{
    const struct op *parent = op_parent(op);
    const struct op_name *name = op_name(document, op);
    bool is_last = !op_first_live(op->next);
    if (op->result_count || (is_last && op_is_function(document, parent)))
        return false;
    if (name->traits & (TRAIT_RETURN | TRAIT_TERMINATOR) || name->has_format)
        return name->traits & TRAIT_RETURN;
    if (op_is_return(document, op) &&
        text_equal(dialect_of(name->text), dialect_of(op_name(document, function)->text)))
        return true;
    return is_last && !name->definition && !op_has_regions(op) &&
           op_effect_traits(document, op, EFFECT_ANY) && ends_a_block_of(function, op->name);
}

/* Stack memory that an op fills as it takes it is no less an allocation. */
static enum frame_tie stated_tie(const struct op *op, unsigned traits)
{
    if (traits & EFFECT_ALLOCATES || (traits & EFFECT_WRITES && op->result_count))
        return TIE_ALLOCATION;
    return traits & EFFECT_INLINABLE ? TIE_STACK : TIE_FUNCTION;
}

enum frame_tie op_frame_tie(struct document *document, const struct op *function,
                            const struct op *op)
{
    if (op_effect_traits(document, op, EFFECT_FRAME))
        return stated_tie(op, op_effect_traits(document, op, EFFECT_ALL));
    struct text path = op_has_trait(document, op, TRAIT_CALL) ? op_callee(document, op) : NO_TEXT;
    const struct op *callee = path.start ? symbol_lookup_path(document, op, path) : NULL;
    bool returns_twice = callee && op_effect_traits(document, callee, EFFECT_FRAME);
    return returns_twice || returns_early(document, function, op) ? TIE_FUNCTION : TIE_NONE;
}

bool use_is_tied_to_source(struct document *document, const struct use *use)
{
    const struct op *op = use_owner(use);
    return !use->index && op_effect_traits(document, op, EFFECT_NO_INLINE) &&
           !op_is_plain_call(document, op) && !op_is_symbol(op);
}

bool op_has_own_stack(struct document *document, const struct op *op)
{
    unsigned traits = op_effect_traits(document, op, EFFECT_ALL);
    return !(traits & EFFECT_SEQUENTIAL) && (!(traits & EFFECT_ANY) || traits & EFFECT_MULTI_BLOCK);
}
