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
    struct mapping mapping;
    op_vector originals, clones; /* of one callee, without its returns */
    value_vector values;
};

static struct caller *caller_of(struct inliner *inliner, struct op *call)
{
    struct op *holder = op_parent(op_in_function(inliner->document, &inliner->tops, call));
    void **place = map_place(inliner->context, &inliner->callers_by_op, holder, 0);
    if (!*place) {
        *place =
            arena_copy(inliner->context, &(struct caller){.op = holder}, 1, sizeof(struct caller));
        VECTOR_PUSH(inliner->context, &inliner->callers, *place);
    }
    return *place;
}

static void add_call(struct inliner *inliner, struct op *op)
{
    struct caller *caller = caller_of(inliner, op);
    VECTOR_PUSH(inliner->context, &caller->calls,
                (struct call){op, callee_to_inline(inliner->document, op),
                              allocation_site_of(inliner->document, &inliner->caller_loops, op)});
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

static void map_arguments(struct inliner *inliner, struct call call)
{
    const struct block *entry = op_regions(call.callee)->first;
    const struct record *record = op_shared_record(inliner->document, call.op);
    inliner->originals.count = inliner->clones.count = 0;
    for (size_t i = 0; i < entry->argument_count; i++)
        rewriter_map_value(inliner->rewriter, &inliner->mapping, &entry->arguments[i].value,
                           op_operand(call.op, record, i), TYPES_AGREE);
}

/* Clones the ops of the block but its return, before `anchor` or else at the end of `copy`. */
static void clone_ops_of(struct inliner *inliner, const struct block *block, struct block *copy,
                         struct op *anchor)
{
    for (struct op *op = op_first_live(block->first); op && !returns_from_block(inliner, op);
         op = op_first_live(op->next)) {
        if (op_is_symbol(op))
            fail_at(inliner->context, op_place(inliner->document, op),
                    "a function that defines a symbol cannot be inlined");
        struct op *clone = rewriter_clone(
            inliner->rewriter, op, anchor ? point_before(anchor) : point_at_end(copy),
            &(struct cloning){CLONE_ALL, .mapping = &inliner->mapping});
        rewriter_map_op(inliner->rewriter, &inliner->mapping, op, clone);
        rewriter_attach_comments(clone, OP_WITH_COMMENT | OP_WITH_COMMENTS_ABOVE);
        VECTOR_PUSH(inliner->context, &inliner->originals, op);
        VECTOR_PUSH(inliner->context, &inliner->clones, clone);
    }
}

static void find_returned(struct inliner *inliner, struct call call, const struct op *terminator)
{
    const struct record *record = op_shared_record(inliner->document, terminator);
    inliner->values.count = 0;
    for (size_t i = 0; i < call.op->result_count; i++)
        VECTOR_PUSH(inliner->context, &inliner->values,
                    mapping_lookup(&inliner->mapping, op_operand(terminator, record, i)));
}

/* `inliner->values` take the place of the call's results. */
static void finish_call(struct inliner *inliner, struct call call)
{
    const op_vector *originals = &inliner->originals;
    bool is_nested = !op_is_function(inliner->document, op_parent(call.op));
    mark_provenance(&inliner->provenance, call.op, call.callee, &inliner->clones);
    for (size_t i = 0; is_nested && i < originals->count; i++)
        check_affine_indexes(inliner->document, call.op, originals->items[i],
                             inliner->clones.items[i]);
    for (size_t i = 0; call.site.first && i < originals->count; i++)
        hoist_allocations(
            inliner->rewriter, call.site, inliner->clones.items[i],
            !block_loop_end(inliner->context, &inliner->callee_loops, originals->items[i]->parent));
    rewriter_attach_comments(call.op, OP_WITH_COMMENT);
    rewriter_replace_op(inliner->rewriter, call.op, inliner->values.items);
    mapping_clear(&inliner->mapping);
}

static void inline_straight(struct inliner *inliner, struct call call)
{
    const struct block *body = op_regions(call.callee)->first;
    map_arguments(inliner, call);
    clone_ops_of(inliner, body, NULL, call.op);
    find_returned(inliner, call, block_last_live(body));
    finish_call(inliner, call);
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

static void check_may_branch(struct inliner *inliner, struct call call)
{
    struct document *document = inliner->document;
    const struct op *parent = op_parent(call.op);
    bool takes_blocks = call.op->parent->parent->first->next || op_is_function(document, parent) ||
                        op_effect_traits(document, parent, EFFECT_MULTI_BLOCK);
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
    map_arguments(inliner, call);
    struct block *rest = rewriter_split_block(rewriter, call.op, TEXT("^return"), types);
    struct block *last = copy;
    for (const struct block *block = entry->next; block; block = block->next)
        last = rewriter_clone_block(rewriter, block, last, &inliner->mapping);
    last = copy;
    for (const struct block *block = entry; block; block = block->next, last = last->next)
        clone_ops_of(inliner, block, last, NULL);
    for (const struct block *block = entry; block; block = block->next, copy = copy->next) {
        if (!returns_from_block(inliner, block_last_live(block)))
            continue;
        find_returned(inliner, call, block_last_live(block));
        struct fragment branch = {build_branch(builder, types), inliner->values.items, types.count,
                                  .is_generic = builder.is_generic};
        rewriter_set_successor(rewriter_create(rewriter, &branch, point_at_end(copy)), 0, rest);
    }
    inliner->values.count = 0;
    for (size_t i = 0; i < types.count; i++) {
        rewriter_name_like(rewriter, &rest->arguments[i].value, op_result(call.op, i));
        VECTOR_PUSH(inliner->context, &inliner->values, &rest->arguments[i].value);
    }
    finish_call(inliner, call);
}

/* A function that calls itself is inlined from a copy, or else each call would double it. */
static struct op *copy_if_recursive(struct rewriter *rewriter, struct caller *caller)
{
    struct op *copy = NULL;
    for (size_t i = 0; i < caller->calls.count; i++) {
        if (caller->calls.items[i].callee != caller->op)
            continue;
        if (!copy)
            copy = rewriter_clone(rewriter, caller->op, point_after(caller->op),
                                  &(struct cloning){.options = CLONE_ALL});
        caller->calls.items[i].callee = copy;
    }
    return copy;
}

/* Blocks are split from the last call back, so that each op changes its block once. */
static void inline_in(struct inliner *inliner, struct caller *caller)
{
    for (size_t i = 0; i < caller->calls.count; i++)
        if (map_add(inliner->context, &inliner->judged, caller->calls.items[i].callee))
            check_body_may_leave(inliner->document, caller->calls.items[i].op,
                                 caller->calls.items[i].callee);
    struct op *copy = copy_if_recursive(inliner->rewriter, caller);
    for (size_t i = 0; i < caller->calls.count; i++)
        if (is_straight(inliner, caller->calls.items[i].callee))
            inline_straight(inliner, caller->calls.items[i]);
    for (size_t i = caller->calls.count; i--;)
        if (!(caller->calls.items[i].op->flags & OP_ERASED))
            inline_branching(inliner, caller->op, caller->calls.items[i]);
    if (copy)
        rewriter_erase(inliner->rewriter, copy);
}

void inline_calls(struct rewriter *rewriter, const match_vector *selection)
{
    struct inliner inliner = {rewriter, rewriter->context, rewriter->document,
                              .provenance = provenance_begin(rewriter)};
    for (size_t i = 0; i < selection->count; i++) {
        prefetch_selected(selection, i);
        add_call(&inliner, selection->items[i].op);
    }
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
