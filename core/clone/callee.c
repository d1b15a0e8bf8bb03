#include "core/clone/callee.h"

#include "core/analysis/effects.h"
#include "core/dialect/conventions.h"
#include "core/dialect/debug_info.h"
#include "core/ir/symbol_table.h"
#include "core/ir/value.h"

/* Null if there is none. */
static const char *find_fault(struct document *document, const struct op *call,
                              const struct op *callee)
{
    const struct region *body = op_is_function(document, callee) ? op_regions(callee) : NULL;
    if (!body || !body->first)
        return "is no function with a body";
    if (function_is_variadic(document, callee))
        return "is variadic";
    if (body->first->argument_count != call_argument_count(document, call))
        return "has another number of arguments than this call has operands";
    if (function_copies_arguments(document, callee))
        return "takes copies of what its arguments point to";
    return NULL;
}

static bool is_function_level(struct document *document, const struct value *value)
{
    const struct op *op = value_defining_op(value);
    return op_is_function(document, value_block(value)->parent->parent) &&
           !(op && op_is_constant(document, op));
}

/* For a call that may stand in a loop. */
static void warn_of_nesting(struct document *document, const struct op *call, struct op *callee)
{
    bool is_nested = !op_is_function(document, op_parent(call));
    FOR_EACH_NESTED_OP (op, callee) {
        if (op_allocates_in_frame(document, op) && document_warns_of(document, TEXT("alloca")))
            warn_at(document->context, op_place(document, op),
                    "once inlined, this memory lasts until the caller returns, and a loop piles "
                    "it up");
        for (const struct use *use = op_uses(op); use < op_uses(op) + op->use_count; use++)
            if (is_nested && use_is_affine_index(document, use) &&
                is_function_level(document, use->value) &&
                document_warns_of(document, TEXT("affine index")))
                warn_at(document->context, use_place(use),
                        "once inlined into a region, this may be no valid affine index");
    }
}

struct op *callee_to_inline(struct document *document, struct map *judged, const struct op *call)
{
    struct context *context = document->context;
    const char *place = op_place(document, call);
    struct text path = op_callee(document, call);
    if (!path.start)
        fail_at(context, place, "'%.*s' is no call of a symbol, and cannot be inlined",
                TEXT_SHOWN(op_name(document, call)->text));
    struct op *callee = symbol_lookup_path(document, call, path);
    if (!callee)
        fail_at(context, path.start, "the input has no symbol '%.*s'", TEXT_SHOWN(path));
    const char *fault = find_fault(document, call, callee);
    if (fault)
        fail_with_note(context, place, op_place(document, callee), "it is defined here",
                       "cannot inline '%.*s', which %s", TEXT_SHOWN(path), fault);
    struct subprogram subprogram;
    if (op_subprogram(document, callee, &subprogram) &&
        document_warns_of(document, TEXT("subprogram")))
        warn_at(context, place,
                "the inlined ops keep the callee's debug scope, which LLVM rejects; --strip "
                "locations takes it out");
    bool is_nested = !op_is_function(document, op_parent(call));
    if (is_nested || call->parent != call->parent->parent->first) {
        void **seen = map_place(context, judged, callee, is_nested);
        bool is_new = !*seen;
        *seen = callee;
        if (is_new)
            warn_of_nesting(document, call, callee);
    }
    return callee;
}
