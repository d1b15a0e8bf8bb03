/* Operation::clone. It takes two passes: ops are copied and entered in a mapping, and then linked
 * through it. */
#include "core/ir/op_references.h"
#include "core/rewrite/internal.h"

static void copy_name(struct value *to, const struct value *from)
{
    to->name = from->name;
    to->flags |=
        (from->flags & (VALUE_IN_HEADER | VALUE_RENAMED | VALUE_ERASED | VALUE_ADDED)) | VALUE_NEW;
}

static void map_used_value(struct rewriter *rewriter, const struct value *from, struct value *to)
{
    if (from->first_use)
        map_put(rewriter->context, &rewriter->log.own_mapping, from, to);
}

static struct block *copy_block(struct rewriter *rewriter, const struct block *block,
                                struct region *parent)
{
    struct block *copy = block_create(rewriter->context, parent, block->argument_count);
    copy->label = block->label;
    copy->label_length = block->label_length;
    copy->is_inserted = block->is_inserted;
    copy->is_erased = block->is_erased;
    for (size_t i = 0; i < block->argument_count; i++) {
        copy->arguments[i].place = block->arguments[i].place;
        copy_name(&copy->arguments[i].value, &block->arguments[i].value);
    }
    if (map_get(&rewriter->log.reshaped, block)) /* its label is spelled only at the commit */
        log_reshaped(rewriter, copy);
    return copy;
}

static void map_block(struct rewriter *rewriter, const struct block *block, struct block *copy)
{
    for (size_t i = 0; i < block->argument_count; i++)
        map_used_value(rewriter, &block->arguments[i].value, &copy->arguments[i].value);
    if (block->parent->first->next) /* no branch leads to a lone entry block */
        map_put(rewriter->context, &rewriter->log.own_mapping, block, copy);
}

static void copy_regions(struct rewriter *rewriter, const struct op *op, struct op *clone)
{
    struct region **link = &op_extra(clone)->regions;
    FOR_EACH_REGION (region, op) {
        struct region *copy = *link = arena_allocate(rewriter->context, sizeof *copy);
        *copy = (struct region){.parent = clone, .start = region->start, .end = region->end};
        link = &copy->next;
        struct block **block_link = &copy->first;
        FOR_EACH_BLOCK (block, region) {
            *block_link = copy_block(rewriter, block, copy);
            block_link = &(*block_link)->next;
        }
    }
}

/* Until they are linked, the uses hold the original's values and are in no list. */
struct op *copy_op(struct rewriter *rewriter, const struct op *op, size_t result_count)
{
    struct document *document = rewriter->document;
    struct context *context = rewriter->context;
    prefetch_ahead(context->arena_next);
    struct op *clone = op_create(context, result_count, op->use_count, op_extra(op) != NULL);
    clone->start = op->start;
    clone->end = op->end;
    clone->name_offset = op->name_offset;
    clone->name_length = op->name_length;
    clone->name = op->name;
    clone->annex = op->annex;
    clone->flags = op->flags & (uint16_t) ~(OP_LAZY | OP_DISPLACED | OP_PASSED);
    for (size_t i = 0; i < result_count && op->result_count; i++)
        copy_name(op_result(clone, i),
                  op_result(op, i < op->result_count ? i : op->result_count - 1));
    memcpy(op_uses(clone), op_uses(op), op->use_count * sizeof(struct use));
    if (op_extra(op)) {
        struct op_extra *extra = op_extra(clone);
        *extra = *op_extra(op);
        extra->regions = NULL;
        extra->body = NULL;
        extra->first_symbol_use = NULL;
        if (extra->successor_count)
            extra->successors = arena_copy(context, extra->successors, extra->successor_count,
                                           sizeof *extra->successors);
    }
    if (op->flags & OP_HAS_EDITS)
        copy_change(rewriter, op, clone);
    if (op->use_count || op_successor_count(op))
        VECTOR_PUSH(context, &rewriter->log.unlinked, clone);
    if (symbol_uses_are_built(document) && op->parent && symbol_first_use_in(document, op))
        VECTOR_PUSH(context, &rewriter->log.symbol_users, (struct op_pair){op, clone});
    return clone;
}

typedef VECTOR(struct op_pair) pair_vector;

static void fill_block(struct rewriter *rewriter, const struct block *block, struct block *copy,
                       pair_vector *unfilled)
{
    FOR_EACH_OP (op, block) {
        struct op *clone = copy_op(rewriter, op, op->result_count);
        block_insert(copy, NULL, clone);
        if (op->flags & OP_ERASED) {
            VECTOR_PUSH(rewriter->context, &rewriter->log.gaps, clone);
            continue;
        }
        for (size_t i = 0; i < op->result_count; i++)
            map_used_value(rewriter, op_result(op, i), op_result(clone, i));
        if (op_has_symbol(op)) {
            map_put(rewriter->context, &rewriter->log.own_mapping, op, clone);
            VECTOR_PUSH(rewriter->context, &rewriter->log.nested_symbols, clone);
        }
        if (op_regions(op))
            VECTOR_PUSH(rewriter->context, unfilled, (struct op_pair){op, clone});
    }
}

static void copy_contents(struct rewriter *rewriter, const struct op *op, struct op *clone)
{
    pair_vector unfilled = {0};
    for (struct op_pair pair = {op, clone};; pair = VECTOR_POP(&unfilled)) {
        copy_regions(rewriter, pair.original, pair.clone);
        struct region *copy = op_regions(pair.clone);
        FOR_EACH_REGION (region, pair.original) {
            struct block *block_copy = copy->first;
            FOR_EACH_BLOCK (block, region) {
                map_block(rewriter, block, block_copy);
                fill_block(rewriter, block, block_copy, &unfilled);
                block_copy = block_copy->next;
            }
            copy = copy->next;
        }
        if (!unfilled.count)
            break;
    }
    VECTOR_RELEASE(rewriter->context, &unfilled);
}

/* The body that `op` still has as its text does, if nothing in a copy of it would need linking. */
static struct lazy_body *body_to_share(struct document *document, const struct op *op)
{
    struct lazy_body *body = op_extra(op) ? op_extra(op)->body : NULL;
    if (!body || body->has_symbols || (op->flags & (OP_DIRTY | OP_LAZY)) == OP_DIRTY)
        return NULL;
    return symbol_uses_are_built(document) && body_may_name_symbols(document, body) ? NULL : body;
}

static void copy_body(struct rewriter *rewriter, const struct op *op, struct op *clone)
{
    op_extra(clone)->body = body_to_share(rewriter->document, op);
    if (op_extra(clone)->body)
        clone->flags |= OP_LAZY;
    else
        copy_contents(rewriter, op, clone);
}

static void copy_blocks(struct rewriter *rewriter, const struct op *op, struct op *clone)
{
    clone->flags |= OP_SHELL | OP_DIRTY;
    copy_regions(rewriter, op, clone);
}

struct op *copy_root(struct rewriter *rewriter)
{
    struct op *root = copy_op(rewriter, rewriter->document->root, 0);
    copy_blocks(rewriter, rewriter->document->root, root);
    return root;
}

/* The ops that go into a shell are cloned later, so its arguments stay in the caller's mapping. */
static void map_arguments(struct rewriter *rewriter, struct mapping *mapping, const struct op *op,
                          struct op *clone)
{
    const struct region *region = op_regions(op);
    FOR_EACH_REGION (region_copy, clone) {
        const struct block *block = region->first;
        FOR_EACH_BLOCK (copy, region_copy) {
            for (size_t i = 0; i < block->argument_count; i++)
                map_put(rewriter->context, &mapping->entries, &block->arguments[i].value,
                        &copy->arguments[i].value);
            map_put(rewriter->context, &mapping->entries, block, copy);
            block = block->next;
        }
        region = region->next;
    }
}

/* The address of a block is of no use in another function. */
static void keep_own_references(struct document *document, const struct op *op, struct op *clone)
{
    FOR_EACH_NESTED_OP (inner, clone)
        if (op_has_trait(document, inner, TRAIT_NAMES_OWN_FUNCTION))
            for (struct symbol_use *use = symbol_first_use_in(document, inner); use;
                 use = use->next_of_user)
                if (use->symbol == op)
                    symbol_use_move(use, clone);
}

struct op *rewriter_clone(struct rewriter *rewriter, const struct op *op,
                          struct insertion_point point, const struct cloning *cloning)
{
    const struct clone_options *options = &cloning->options;
    prepare_for_other_parent(rewriter, op_parent(op), point_block(point)->parent->parent);
    for (size_t i = 0; !op->result_count && !op->use_count && i < rewriter->log.additions.count;
         i++)
        if (op_contains(op, value_owner(&rewriter->log.additions.items[i].arguments->value)))
            join_added_arguments(rewriter);
    struct op *clone = copy_op(
        rewriter, op, options->has_result_types ? options->result_types.count : op->result_count);
    if (!options->clones_regions || !options->clones_operands || options->has_result_types)
        change_by_options(rewriter, op, clone, *options);
    if (cloning->depth != CLONE_CONTENTS)
        copy_blocks(rewriter, op, clone);
    else if (options->clones_regions && op_has_regions(op))
        copy_body(rewriter, op, clone);
    if (cloning->depth == CLONE_ENTRY_BLOCK)
        op_regions(clone)->first->next = NULL;
    if (cloning->depth != CLONE_CONTENTS && cloning->mapping)
        map_arguments(rewriter, cloning->mapping, op, clone);
    place_clone(rewriter, clone, op, point);
    link_copies(rewriter, cloning->mapping);
    if (op_has_symbol(clone))
        name_new_symbol(rewriter, clone, cloning->symbol);
    if (rewriter->document->traits & TRAIT_NAMES_OWN_FUNCTION && op_is_symbol(clone))
        keep_own_references(rewriter->document, op, clone);
    if (cloning->mapping)
        VECTOR_PUSH(rewriter->context, &cloning->mapping->unscanned, clone);
    return clone;
}
