#include "core/inline/callee.h"

#include "core/analysis/frame.h"
#include "core/dialect/affine.h"
#include "core/dialect/conventions.h"
#include "core/dialect/effects.h"
#include "core/dialect/function_type.h"
#include "core/dialect/values.h"
#include "core/ir/symbol_table.h"
#include "core/ir/value.h"

/* A hidden type is trusted only in an op that is known to be a call. */
static bool types_agree(struct document *document, const struct op *call, const struct value *own,
                        const struct value *callees)
{
    struct text type = own ? value_type(document, own) : NO_TEXT;
    struct text other = callees ? value_type(document, callees) : NO_TEXT;
    return type.start && other.start
               ? types_equal(&document->aliases, type, other, op_place(document, call))
               : op_has_trait(document, call, TRAIT_CALL);
}

static bool has_callees_types(struct document *document, const struct op *call,
                              const struct region *body)
{
    const struct record *record = op_shared_record(document, call);
    for (size_t i = 0; i < body->first->argument_count; i++)
        if (!types_agree(document, call, op_operand(call, record, i),
                         &body->first->arguments[i].value))
            return false;
    FOR_EACH_BLOCK (block, body) {
        if (!op_is_return(document, block->last))
            continue;
        const struct record *returned = op_shared_record(document, block->last);
        if (returned->operand_count != op_result_count(document, call) &&
            (call->result_count || !op_has_trait(document, call, TRAIT_CALL)))
            return false;
        for (size_t i = 0; i < call->result_count; i++)
            if (!types_agree(document, call, op_result(call, i),
                             op_operand(block->last, returned, i)))
                return false;
    }
    return true;
}

static bool has_known_exits(struct document *document, const struct region *body)
{
    FOR_EACH_BLOCK (block, body)
        if (!block->last ||
            (!op_successor_count(block->last) && !op_is_return(document, block->last) &&
             !op_effect_traits(document, block->last, EFFECT_NO_RETURN)))
            return false;
    return true;
}

/* An unknown call may be a tail call, or have a block for when its callee throws. */
static bool may_end_its_block(struct document *document, const struct op *call)
{
    return op_successor_count(call) ||
           (!op_has_trait(document, call, TRAIT_CALL) && call == block_last_live(call->parent) &&
            (op_is_function(document, op_parent(call)) || call->parent->parent->first->next));
}

static void check_users(struct document *document, const struct op *call)
{
    for (size_t i = 0; i < call->result_count; i++)
        FOR_EACH_USE (use, op_result(call, i))
            if (use_is_tied_to_source(document, use))
                fail_with_note(document->context, op_place(document, call), use_place(use),
                               "it is used here",
                               "cannot inline this call, since '%.*s' takes only a call's result",
                               TEXT_SHOWN(op_name(document, use_owner(use))->text));
}

/* Null if there is none. */
static const char *find_fault(struct document *document, const struct op *call,
                              const struct op *callee)
{
    const struct region *body = op_is_function(document, callee) ? op_regions(callee) : NULL;
    if (!body || !body->first)
        return "is no function with a body";
    if (body->first->argument_count != call_argument_count(document, call))
        return "has another number of arguments than this call has operands";
    if (op_effect_traits(document, callee, EFFECT_NO_INLINE))
        return "has an attribute that forbids it";
    if (op_effect_traits(document, call, EFFECT_NO_INLINE | EFFECT_FRAME) ||
        may_end_its_block(document, call))
        return "is called here in a way that its body alone does not express";
    if (!has_known_exits(document, body))
        return "has a block that ends in neither a return nor a branch";
    if (!has_callees_types(document, call, body))
        return "takes or returns other types than this call has";
    return NULL;
}

struct op *callee_to_inline(struct document *document, const struct op *call)
{
    struct context *context = document->context;
    const char *place = op_place(document, call);
    struct text path = op_is_plain_call(document, call) ? op_callee(document, call) : NO_TEXT;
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
    check_users(document, call);
    return callee;
}

void check_body_may_leave(struct document *document, const struct op *call, struct op *callee)
{
    if (function_is_variadic(document, op_shared_record(document, callee)))
        fail_with_note(document->context, op_place(document, call), op_place(document, callee),
                       "it is defined here", "cannot inline '@%.*s', which is variadic",
                       TEXT_SHOWN(op_symbol(document, callee)));
    for (struct op *op = callee; (op = walk_next(op, callee));)
        if (op_frame_tie(document, callee, op) == TIE_FUNCTION)
            fail_with_note(
                document->context, op_place(document, call), op_place(document, op),
                "it stands here", "cannot inline '@%.*s', since its '%.*s' is tied to it",
                TEXT_SHOWN(op_symbol(document, callee)), TEXT_SHOWN(op_name(document, op)->text));
}

void check_affine_indexes(struct document *document, const struct op *call, struct op *original,
                          struct op *clone)
{
    for (struct op *op = original, *copy = clone; op;
         op = walk_next(op, original), copy = walk_next(copy, clone))
        for (size_t i = 0; i < op->use_count; i++)
            if (use_is_affine_index(document, &op_uses(op)[i]) &&
                !affine_index_is_valid(document, &op_uses(copy)[i]))
                fail_with_note(document->context, op_place(document, call),
                               use_place(&op_uses(op)[i]), "it is used here",
                               "once inlined into this region, a value would be no valid affine "
                               "index");
}
