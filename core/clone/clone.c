#include "core/clone/clone.h"

#include "core/ir/edits.h"
#include "core/ir/symbol_uses.h"
#include "core/ir/value.h"

struct symbol_user {
    const struct op *original;
    struct op *clone;
};

static void copy_name(struct value *to, const struct value *from)
{
    to->name = from->name;
    to->flags |= (from->flags & (VALUE_IN_HEADER | VALUE_RENAMED)) | VALUE_NEW;
}

static void map_value(struct cloner *cloner, const struct value *from, struct value *to)
{
    if (from->first_use)
        map_put(cloner->document->context, &cloner->mapping, from, to);
}

static struct block *copy_block(struct cloner *cloner, const struct block *block,
                                struct region *parent)
{
    struct block *copy = block_create(cloner->document->context, parent, block->argument_count);
    copy->label = block->label;
    copy->label_length = block->label_length;
    for (size_t i = 0; i < block->argument_count; i++) {
        copy->arguments[i].place = block->arguments[i].place;
        copy_name(&copy->arguments[i].value, &block->arguments[i].value);
        map_value(cloner, &block->arguments[i].value, &copy->arguments[i].value);
    }
    if (block->parent->first->next) /* no branch leads to a lone entry block */
        map_put(cloner->document->context, &cloner->mapping, block, copy);
    return copy;
}

static void copy_regions(struct cloner *cloner, const struct op *op, struct op *clone)
{
    struct region **link = &op_extra(clone)->regions;
    FOR_EACH_REGION (region, op) {
        struct region *copy = *link = arena_allocate(cloner->document->context, sizeof *copy);
        *copy = (struct region){.parent = clone, .start = region->start, .end = region->end};
        link = &copy->next;
        struct block **block_link = &copy->first;
        FOR_EACH_BLOCK (block, region) {
            *block_link = copy_block(cloner, block, copy);
            block_link = &(*block_link)->next;
        }
    }
}

/* Until they are linked, the uses hold the original's values and are in no list. */
static struct op *copy_op(struct cloner *cloner, const struct op *op, size_t result_count)
{
    struct document *document = cloner->document;
    struct context *context = document->context;
    struct op *clone = op_create(context, result_count, op->use_count, op_extra(op) != NULL);
    clone->start = op->start;
    clone->end = op->end;
    clone->name = op->name;
    clone->flags = op->flags;
    for (size_t i = 0; i < result_count && op->result_count; i++)
        copy_name(op_result(clone, i),
                  op_result(op, i < op->result_count ? i : op->result_count - 1));
    memcpy(op_uses(clone), op_uses(op), op->use_count * sizeof(struct use));
    if (op_extra(op)) {
        struct op_extra *extra = op_extra(clone);
        *extra = *op_extra(op);
        extra->regions = NULL;
        if (extra->successor_count)
            extra->successors = arena_copy(context, extra->successors, extra->successor_count,
                                           sizeof *extra->successors);
    }
    if (op->flags & OP_HAS_EDITS)
        map_put(context, &document->edits, clone,
                arena_copy(context, op_edits(document, op), 1, sizeof(struct op_edits)));
    if (op->use_count || op_successor_count(op))
        VECTOR_PUSH(context, &cloner->unlinked, clone);
    if (symbol_uses_are_built(document) && op->parent && symbol_first_use_in(document, op))
        VECTOR_PUSH(context, &cloner->symbol_users, (struct symbol_user){op, clone});
    return clone;
}

void cloner_map_op(struct cloner *cloner, const struct op *op, struct op *clone)
{
    for (size_t i = 0; i < op->result_count && i < clone->result_count; i++)
        map_value(cloner, op_result(op, i), op_result(clone, i));
    if (op_is_symbol(op))
        map_put(cloner->document->context, &cloner->mapping, op, clone);
}

struct op_pair {
    const struct op *original;
    struct op *clone;
};

typedef VECTOR(struct op_pair) pair_vector;

static void fill_block(struct cloner *cloner, const struct block *block, struct block *copy,
                       pair_vector *unfilled)
{
    struct context *context = cloner->document->context;
    FOR_EACH_OP (op, block) {
        struct op *clone = copy_op(cloner, op, op->result_count);
        block_insert(copy, NULL, clone);
        cloner_map_op(cloner, op, clone);
        if (op_is_symbol(op))
            VECTOR_PUSH(context, &cloner->symbols, clone);
        if (op_regions(op))
            VECTOR_PUSH(context, unfilled, (struct op_pair){op, clone});
    }
}

static void copy_contents(struct cloner *cloner, const struct op *op, struct op *clone)
{
    pair_vector unfilled = {0};
    for (struct op_pair pair = {op, clone};; pair = VECTOR_POP(&unfilled)) {
        copy_regions(cloner, pair.original, pair.clone);
        struct region *copy = op_regions(pair.clone);
        FOR_EACH_REGION (region, pair.original) {
            struct block *block_copy = copy->first;
            FOR_EACH_BLOCK (block, region) {
                fill_block(cloner, block, block_copy, &unfilled);
                block_copy = block_copy->next;
            }
            copy = copy->next;
        }
        if (!unfilled.count)
            break;
    }
    VECTOR_RELEASE(cloner->document->context, &unfilled);
}

static void drop_own_references(struct document *document, struct op *op)
{
    for (size_t i = 0; i < op->use_count; i++)
        use_drop(&op_uses(op)[i]);
    if (symbol_uses_are_built(document))
        for (struct symbol_use *use = symbol_first_use_in(document, op); use;
             use = use->next_of_user)
            use->symbol = NULL;
}

void op_drop_references(struct document *document, struct op *op)
{
    FOR_EACH_NESTED_OP (inner, op)
        drop_own_references(document, inner);
}

/* Records what `options` change in `target`, which is `op` or its clone. */
static void edit_by_options(struct document *document, const struct op *op, struct op *target,
                            struct clone_options options)
{
    if (options.clones_regions && options.clones_operands && !options.has_result_types)
        return;
    const struct record *record = op_record(document, op);
    if (!options.clones_operands && record->operand_count) {
        op_complete_record(document, op, "leave out the operands");
        op_edit(document, target)->drops_operands = true;
        for (size_t i = 0; i < target->use_count; i++)
            use_drop(&op_uses(target)[i]);
    }
    if (!options.clones_regions && record->region_count) {
        op_complete_record(document, op, "leave out the regions");
        op_edit(document, target)->drops_regions = true;
    }
    if (options.has_result_types) {
        op_complete_record(document, op, "set the result types");
        struct op_edits *edits = op_edit(document, target);
        edits->result_types = arena_copy(document->context, options.result_types.items,
                                         options.result_types.count, sizeof(struct text));
        edits->has_new_results |= target->result_count != op->result_count;
    }
}

static const unsigned placement_flags = OP_INSERTED | OP_LEADS | OP_MOVED;

struct op *cloner_copy(struct cloner *cloner, const struct op *op, struct clone_options options)
{
    struct op *clone = copy_op(
        cloner, op, options.has_result_types ? options.result_types.count : op->result_count);
    clone->flags &= ~placement_flags;
    edit_by_options(cloner->document, op, clone, options);
    if (options.clones_regions && op_regions(op))
        copy_contents(cloner, op, clone);
    return clone;
}

struct op *cloner_copy_sealed(struct cloner *cloner, const struct op *op)
{
    return copy_op(cloner, op, op->result_count);
}

struct op *cloner_copy_shell(struct cloner *cloner, const struct op *op)
{
    struct op *clone = copy_op(cloner, op, op->result_count);
    clone->flags |= OP_GATHERS | OP_DIRTY;
    copy_regions(cloner, op, clone);
    return clone;
}

void op_apply_options(struct document *document, struct op *op, struct clone_options options)
{
    edit_by_options(document, op, op, options);
    if (options.clones_regions || !op_regions(op))
        return;
    for (struct op *inner = walk_next(op, op), *next; inner; inner = next) {
        next = walk_next(inner, op);
        drop_own_references(document, inner);
        inner->flags |= OP_ERASED;
    }
    op_extra(op)->regions = NULL;
}

static void link_op(struct cloner *cloner, struct op *clone)
{
    for (struct use *use = op_uses(clone); use < op_uses(clone) + clone->use_count; use++) {
        if (!use->value)
            continue;
        struct value *mapped = map_get(&cloner->mapping, use->value);
        if (mapped && (mapped->name != use->value->name || mapped->number != use->value->number ||
                       mapped->flags & VALUE_GAINED_USES))
            use_mark_rewritten(use);
        use_link(use, mapped ? mapped : use->value);
    }
    for (size_t i = 0; i < op_successor_count(clone); i++) {
        struct successor *successor = &op_extra(clone)->successors[i];
        struct block *mapped =
            successor->block ? map_get(&cloner->mapping, successor->block) : NULL;
        if (mapped)
            successor->block = mapped;
    }
}

/* Copies a path from its first symbol inward. */
static void link_path(struct cloner *cloner, const struct symbol_use *use, struct op *user)
{
    struct symbol_use *outer = NULL;
    for (; use && use->symbol; use = use->inner) {
        struct op *mapped = map_get(&cloner->mapping, use->symbol);
        struct symbol_use model = *use;
        model.outer = outer;
        model.is_moved |= mapped != NULL;
        outer = symbol_use_add(cloner->document, &model, user, mapped ? mapped : use->symbol);
    }
}

void cloner_link(struct cloner *cloner)
{
    for (size_t i = 0; i < cloner->unlinked.count; i++)
        link_op(cloner, cloner->unlinked.items[i]);
    for (size_t i = 0; i < cloner->symbol_users.count; i++) {
        struct symbol_user user = cloner->symbol_users.items[i];
        for (const struct symbol_use *use = symbol_first_use_in(cloner->document, user.original);
             use; use = use->next_of_user)
            if (!use->outer)
                link_path(cloner, use, user.clone);
    }
    cloner->unlinked.count = cloner->symbol_users.count = 0;
}

void cloner_release(struct cloner *cloner)
{
    struct context *context = cloner->document->context;
    map_release(context, &cloner->mapping);
    VECTOR_RELEASE(context, &cloner->unlinked);
    VECTOR_RELEASE(context, &cloner->symbol_users);
    VECTOR_RELEASE(context, &cloner->symbols);
}
