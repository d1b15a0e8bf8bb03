/* Replaces calls with clones of their callees' bodies. Callees come first, so that the selected
 * calls in them are inlined in the clones too, except around a cycle. */
#include "core/analysis/control_flow.h"
#include "core/clone/commands.h"
#include "core/dialect/builders.h"
#include "core/dialect/conventions.h"
#include "core/dialect/effects.h"
#include "core/dialect/values.h"
#include "core/inline/allocations.h"
#include "core/inline/callee.h"
#include "core/inline/provenance.h"

struct call {
    struct op *op, *callee;
    struct allocation_site site;
};

/* A function, or whatever else holds selected calls. */
struct caller {
    struct op *op;
    VECTOR(struct call) calls;
    size_t next_call;
    bool is_visited;
};

typedef VECTOR(struct caller *) caller_vector;

struct inliner {
    struct rewriter *rewriter;
    struct context *context;
    struct document *document;
    struct provenance provenance;
    struct map callers_by_op, tops, judged;
    struct map caller_loops, callee_loops; /* before and after their edits */
    caller_vector callers;
    op_vector originals, clones; /* of one callee; a return has no clone */
    value_vector values;
    text_vector types;
};

static void add_call(struct inliner *inliner, struct op *op)
{
    struct op *holder = op_parent(op_in_function(inliner->document, &inliner->tops, op));
    struct caller *caller = map_get(&inliner->callers_by_op, holder);
    if (!caller) {
        caller = ARENA_NEW(inliner->context, struct caller);
        caller->op = holder;
        map_put(inliner->context, &inliner->callers_by_op, holder, caller);
        VECTOR_PUSH(inliner->context, &inliner->callers, caller);
    }
    struct call call = {op, callee_to_inline(inliner->document, op),
                        allocation_site_of(inliner->document, &inliner->caller_loops, op)};
    VECTOR_PUSH(inliner->context, &caller->calls, call);
}

static bool returns_from_block(struct inliner *inliner, const struct op *op)
{
    return op == block_last_live(op->parent) && op_is_return(inliner->document, op);
}

static bool is_straight(struct inliner *inliner, const struct op *callee)
{
    const struct block *entry = op_regions(callee)->first;
    return !entry->next && block_last_live(entry) &&
           returns_from_block(inliner, block_last_live(entry));
}

static void clone_body(struct inliner *inliner, struct call call)
{
    struct rewriter *rewriter = inliner->rewriter;
    const struct region *body = op_regions(call.callee);
    const struct record *record = op_record(inliner->document, call.op);
    if (map_add(inliner->context, &inliner->judged, call.callee))
        check_body_may_leave(inliner->document, call.op, call.callee);
    inliner->originals.count = inliner->clones.count = 0;
    for (size_t i = 0; i < body->first->argument_count; i++)
        rewriter_map_value(rewriter, &body->first->arguments[i].value,
                           op_operand(call.op, record, i), TYPES_AGREE);
    FOR_EACH_BLOCK (block, body) {
        for (struct op *op = op_first_live(block->first); op; op = op_first_live(op->next)) {
            struct op *clone =
                returns_from_block(inliner, op) ? NULL : rewriter_clone(rewriter, op, CLONE_ALL);
            VECTOR_PUSH(inliner->context, &inliner->originals, op);
            VECTOR_PUSH(inliner->context, &inliner->clones, clone);
            if (clone)
                rewriter_map_op(rewriter, op, clone);
        }
    }
}

static void insert_clone(struct inliner *inliner, size_t index, struct insertion_point point)
{
    struct op *clone = inliner->clones.items[index];
    const struct op *original = inliner->originals.items[index];
    if (op_is_symbol(original))
        fail_at(inliner->context, op_place(inliner->document, original),
                "a function that defines a symbol cannot be inlined");
    rewriter_insert(inliner->rewriter, clone, original, point);
    rewriter_attach_comments(clone, OP_WITH_COMMENT | OP_WITH_COMMENTS_ABOVE);
    if (op_has_symbol(clone))
        rewriter_name_symbol(inliner->rewriter, clone,
                             symbol_fresh_name(inliner->document, symbol_holder(clone),
                                               op_symbol(inliner->document, clone)));
}

static void find_returned(struct inliner *inliner, struct call call, const struct op *terminator)
{
    const struct record *record = op_record(inliner->document, terminator);
    if (call.op->result_count && record->operand_count != call.op->result_count)
        fail_with_note(inliner->context, op_place(inliner->document, call.op),
                       op_place(inliner->document, terminator), "it returns here",
                       "this call has another number of results than its callee returns");
    inliner->values.count = 0;
    for (size_t i = 0; i < call.op->result_count; i++)
        VECTOR_PUSH(inliner->context, &inliner->values,
                    rewriter_mapped_value(inliner->rewriter, op_operand(terminator, record, i)));
}

/* Once the clones are linked. */
static void adapt_clones(struct inliner *inliner, struct call call)
{
    bool is_nested = !op_is_function(inliner->document, op_parent(call.op));
    mark_provenance(&inliner->provenance, call.op, call.callee, &inliner->clones);
    for (size_t i = 0; is_nested && i < inliner->clones.count; i++)
        if (inliner->clones.items[i])
            check_affine_indexes(inliner->document, call.op, inliner->originals.items[i],
                                 inliner->clones.items[i]);
    for (size_t i = 0; call.site.first && i < inliner->clones.count; i++)
        if (inliner->clones.items[i] && !block_loop_end(inliner->context, &inliner->callee_loops,
                                                        inliner->originals.items[i]->parent))
            hoist_allocations(inliner->rewriter, call.site, inliner->clones.items[i]);
}

static void erase_call(struct inliner *inliner, struct op *call)
{
    rewriter_attach_comments(call, OP_WITH_COMMENT);
    rewriter_erase(inliner->rewriter, call);
    for (size_t i = 0; i < call->result_count; i++)
        rewriter_replace_uses(inliner->rewriter, op_result(call, i), inliner->values.items[i],
                              TYPES_AGREE, NULL);
}

/* What the clones return takes the names of the call's results, so that no use changes. */
static void inline_straight(struct inliner *inliner, struct call call)
{
    clone_body(inliner, call);
    for (size_t i = 0; i + 1 < inliner->clones.count; i++)
        insert_clone(inliner, i, point_before(call.op));
    const struct op *terminator = VECTOR_LAST(&inliner->originals);
    const struct record *record = op_record(inliner->document, terminator);
    find_returned(inliner, call, terminator);
    rewriter_link(inliner->rewriter);
    adapt_clones(inliner, call);
    for (size_t i = call.op->result_count; i--;)
        if (value_defining_op(op_operand(terminator, record, i)))
            rewriter_hand_over_name(inliner->rewriter, op_result(call.op, i),
                                    inliner->values.items[i]);
    erase_call(inliner, call.op);
}

static struct text_list types_of_results(struct inliner *inliner, const struct op *call)
{
    text_vector types = {0};
    for (size_t i = 0; i < call->result_count; i++) {
        struct text type = type_for_output(inliner->document,
                                           value_known_type(inliner->document, op_result(call, i)),
                                           call, "tell the type of a result");
        VECTOR_PUSH(inliner->context, &types, type);
    }
    struct text_list kept = {VECTOR_KEEP(inliner->context, &types), types.count};
    VECTOR_RELEASE(inliner->context, &types);
    return kept;
}

static struct block *copy_label(struct inliner *inliner, const struct block *block,
                                struct block *previous)
{
    struct rewriter *rewriter = inliner->rewriter;
    inliner->types.count = 0;
    for (size_t i = 0; i < block->argument_count; i++) {
        struct text type = value_declared_type(inliner->document, &block->arguments[i].value);
        VECTOR_PUSH(inliner->context, &inliner->types, type);
    }
    struct block *copy = rewriter_create_block(rewriter, previous, label_name(block->label),
                                               TEXT_LIST(inliner->types));
    rewriter_map_block(rewriter, block, copy);
    for (size_t i = 0; i < block->argument_count; i++) {
        rewriter_name_argument(rewriter, &copy->arguments[i].value, &block->arguments[i].value);
        rewriter_map_value(rewriter, &block->arguments[i].value, &copy->arguments[i].value,
                           TYPES_AGREE);
    }
    return copy;
}

static void check_may_branch(struct inliner *inliner, struct call call)
{
    struct document *document = inliner->document;
    const struct op *parent = op_parent(call.op);
    bool takes_blocks = call.op->parent->parent->first->next || op_is_function(document, parent) ||
                        op_effect_traits(document, parent) & EFFECT_MULTI_BLOCK;
    if (!takes_blocks)
        fail_with_note(inliner->context, op_place(document, call.op),
                       op_place(document, call.callee), "it is defined here",
                       "a function of several blocks, or with no return, cannot be inlined into a "
                       "region that takes one block");
}

/* The entry block goes on in the call's own, and each return becomes a branch to what follows. */
static void inline_branching(struct inliner *inliner, struct op *function, struct call call)
{
    struct rewriter *rewriter = inliner->rewriter;
    check_may_branch(inliner, call);
    struct builder builder = builder_like(inliner->document, function);
    struct text_list types = types_of_results(inliner, call.op);
    const struct block *entry = op_regions(call.callee)->first;
    struct block *copy = call.op->parent;
    clone_body(inliner, call);
    size_t index = 0;
    for (; index < inliner->clones.count && inliner->clones.items[index] &&
           inliner->originals.items[index]->parent == entry;
         index++)
        insert_clone(inliner, index, point_before(call.op));
    struct block *rest = rewriter_split_block(rewriter, call.op, TEXT("^return"), types);
    struct block *last = copy;
    for (const struct block *block = entry->next; block; block = block->next)
        last = copy_label(inliner, block, last);
    for (; index < inliner->clones.count; index++) {
        const struct op *original = inliner->originals.items[index];
        if (index && original->parent != inliner->originals.items[index - 1]->parent)
            copy = copy->next;
        if (inliner->clones.items[index]) {
            insert_clone(inliner, index, point_at_end(copy));
            continue;
        }
        find_returned(inliner, call, original);
        struct new_op branch = {build_branch(builder, types), inliner->values.items, types.count,
                                .is_generic = builder.is_generic};
        rewriter_set_successor(rewriter_create(rewriter, branch, point_at_end(copy)), 0, rest);
    }
    rewriter_link(rewriter);
    adapt_clones(inliner, call);
    inliner->values.count = 0;
    for (size_t i = 0; i < types.count; i++) {
        rewriter_name_argument(rewriter, &rest->arguments[i].value, op_result(call.op, i));
        rewriter_hand_over_name(rewriter, op_result(call.op, i), &rest->arguments[i].value);
        VECTOR_PUSH(inliner->context, &inliner->values, &rest->arguments[i].value);
    }
    erase_call(inliner, call.op);
}

/* A function that calls itself is inlined from a copy, or else each call would double it. */
static struct op *copy_if_recursive(struct rewriter *rewriter, struct caller *caller)
{
    struct op *copy = NULL;
    for (size_t i = 0; i < caller->calls.count; i++) {
        if (caller->calls.items[i].callee != caller->op)
            continue;
        if (!copy) {
            copy = rewriter_clone(rewriter, caller->op, CLONE_ALL);
            rewriter_insert(rewriter, copy, caller->op, point_after(caller->op));
            rewriter_link(rewriter);
        }
        caller->calls.items[i].callee = copy;
    }
    return copy;
}

/* Blocks are split from the last call back, so that each op changes its block once. */
static void inline_in(struct inliner *inliner, struct caller *caller)
{
    struct op *copy = copy_if_recursive(inliner->rewriter, caller);
    for (size_t i = 0; i < caller->calls.count; i++)
        if (is_straight(inliner, caller->calls.items[i].callee))
            inline_straight(inliner, caller->calls.items[i]);
    for (size_t i = caller->calls.count; i--;)
        if (!(caller->calls.items[i].op->flags & OP_ERASED))
            inline_branching(inliner, caller->op, caller->calls.items[i]);
    if (copy)
        rewriter_erase(inliner->rewriter, copy);
    VECTOR_RELEASE(inliner->context, &caller->calls);
}

void inline_calls(struct rewriter *rewriter, const match_vector *selection)
{
    struct inliner inliner = {rewriter, rewriter->context, rewriter->document,
                              .provenance = provenance_begin(rewriter)};
    rewriter_track_symbol_uses(rewriter);
    for (size_t i = 0; i < selection->count; i++)
        add_call(&inliner, selection->items[i].op);
    caller_vector path = {0};
    for (size_t i = 0; i < inliner.callers.count; i++) {
        for (struct caller *next = inliner.callers.items[i]; next || path.count;) {
            if (next && !next->is_visited)
                VECTOR_PUSH(inliner.context, &path, next);
            next = NULL;
            if (!path.count)
                break;
            struct caller *caller = VECTOR_LAST(&path);
            caller->is_visited = true;
            if (caller->next_call < caller->calls.count)
                next = map_get(&inliner.callers_by_op,
                               caller->calls.items[caller->next_call++].callee);
            else
                inline_in(&inliner, VECTOR_POP(&path));
        }
    }
}
