/* Operation::clone: copies ops through a mapping. */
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
        map_put(rewriter->context, &rewriter->log.mapping, from, to);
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
        map_put(rewriter->context, &rewriter->log.mapping, block, copy);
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

static void map_regions(struct rewriter *rewriter, const struct op *op, struct op *clone)
{
    struct region *copy = op_regions(clone);
    FOR_EACH_REGION (region, op) {
        struct block *block_copy = copy->first;
        FOR_EACH_BLOCK (block, region) {
            map_block(rewriter, block, block_copy);
            block_copy = block_copy->next;
        }
        copy = copy->next;
    }
}

/* Until they are linked, the uses hold the original's values and are in no list. */
struct op *copy_op(struct rewriter *rewriter, const struct op *op, size_t result_count)
{
    struct document *document = rewriter->document;
    struct context *context = rewriter->context;
    struct op *clone = op_create(context, result_count, op->use_count, op_extra(op) != NULL);
    clone->start = op->start;
    clone->end = op->end;
    clone->name = op->name;
    clone->flags = op->flags & ~(uint32_t)OP_LAZY;
    for (size_t i = 0; i < result_count && op->result_count; i++)
        copy_name(op_result(clone, i),
                  op_result(op, i < op->result_count ? i : op->result_count - 1));
    memcpy(op_uses(clone), op_uses(op), op->use_count * sizeof(struct use));
    if (op_extra(op)) {
        struct op_extra *extra = op_extra(clone);
        *extra = *op_extra(op);
        extra->regions = NULL;
        extra->body = NULL;
        if (extra->successor_count)
            extra->successors = arena_copy(context, extra->successors, extra->successor_count,
                                           sizeof *extra->successors);
    }
    if (op->flags & OP_HAS_EDITS)
        copy_change(rewriter, op, clone);
    if (op->use_count || op_successor_count(op))
        VECTOR_PUSH(context, &rewriter->log.unlinked, clone);
    /* The op may itself be a clone that gets its uses only at the link. */
    if (symbol_uses_are_built(document) && op->parent &&
        (symbol_first_use_in(document, op) || rewriter->log.symbol_users.count))
        VECTOR_PUSH(context, &rewriter->log.symbol_users, (struct op_pair){op, clone});
    return clone;
}

void rewriter_map_op(struct rewriter *rewriter, const struct op *op, struct op *clone)
{
    for (size_t i = 0; i < op->result_count && i < clone->result_count; i++)
        map_used_value(rewriter, op_result(op, i), op_result(clone, i));
    if (op_has_symbol(op))
        rewriter_map_symbol(rewriter, op, clone);
}

void rewriter_map_value(struct rewriter *rewriter, const struct value *from, struct value *to,
                        enum typing typing)
{
    if (to != from)
        log_new_uses(rewriter, from, to, typing);
    map_put(rewriter->context, &rewriter->log.mapping, from, to);
}

struct value *rewriter_mapped_value(const struct rewriter *rewriter, struct value *value)
{
    struct value *mapped = map_get(&rewriter->log.mapping, value);
    return mapped ? mapped : value;
}

void rewriter_map_symbol(struct rewriter *rewriter, const struct op *from, struct op *to)
{
    map_put(rewriter->context, &rewriter->log.mapping, from, to);
}

typedef VECTOR(struct op_pair) pair_vector;

static void fill_block(struct rewriter *rewriter, const struct block *block, struct block *copy,
                       pair_vector *unfilled)
{
    FOR_EACH_OP (op, block) {
        struct op *clone = copy_op(rewriter, op, op->result_count);
        block_insert(copy, NULL, clone);
        if (op->flags & OP_ERASED)
            continue;
        rewriter_map_op(rewriter, op, clone);
        if (op_has_symbol(op))
            VECTOR_PUSH(rewriter->context, &rewriter->log.nested_symbols, clone);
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

static void link_op(struct rewriter *rewriter, struct op *clone)
{
    const struct map *mapping = &rewriter->log.mapping;
    for (struct use *use = op_uses(clone); use < op_uses(clone) + clone->use_count; use++) {
        if (!use->value)
            continue;
        struct value *mapped = map_get(mapping, use->value);
        if (mapped && (mapped->name != use->value->name || mapped->number != use->value->number ||
                       mapped->flags & VALUE_GAINED_USES))
            use_mark_rewritten(use);
        if (mapped && use->is_rewritten)
            copy_replacement(rewriter, use->value, mapped);
        use_link(use, mapped ? mapped : use->value);
    }
    for (size_t i = 0; i < op_successor_count(clone); i++) {
        struct successor *successor = &op_extra(clone)->successors[i];
        struct block *mapped = successor->block ? map_get(mapping, successor->block) : NULL;
        if (mapped)
            successor->block = mapped;
        if (mapped && mapped->is_inserted)
            op_mark_dirty(clone);
    }
}

/* A clone like that of a function is linked at once, as one with a lazy body is. Its ops are those
 * that await linking from `first` on. */
static void link_if_self_contained(struct rewriter *rewriter, const struct op *op, size_t first)
{
    struct log *log = &rewriter->log;
    if (op->result_count || op->use_count || op_successor_count(op))
        return;
    for (size_t i = first; i < log->unlinked.count; i++) {
        const struct op *user = log->unlinked.items[i];
        for (const struct use *use = op_uses(user); use < op_uses(user) + user->use_count; use++)
            if (use->value &&
                !(value_is_inside(use->value, op) && map_get(&log->mapping, use->value)))
                return;
    }
    for (size_t i = first; i < log->unlinked.count; i++)
        link_op(rewriter, log->unlinked.items[i]);
    log->unlinked.count = first;
}

/* The body that `op` still has as its text does, if nothing in a copy of it would need linking. */
static struct lazy_body *body_to_share(struct document *document, const struct op *op)
{
    struct lazy_body *body = op_extra(op) ? op_extra(op)->body : NULL;
    if (!body || body->has_symbols || (op->flags & (OP_DIRTY | OP_LAZY)) == OP_DIRTY)
        return NULL;
    return symbol_uses_are_built(document) && body_may_name_symbols(document, body) ? NULL : body;
}

struct op *rewriter_clone(struct rewriter *rewriter, const struct op *op,
                          struct clone_options options)
{
    struct op *clone = copy_op(
        rewriter, op, options.has_result_types ? options.result_types.count : op->result_count);
    if (!options.clones_regions || !options.clones_operands || options.has_result_types)
        change_by_options(rewriter, op, clone, options);
    if (!options.clones_regions || !op_has_regions(op))
        return clone;
    op_extra(clone)->body = body_to_share(rewriter->document, op);
    if (op_extra(clone)->body) {
        clone->flags |= OP_LAZY;
        return clone;
    }
    size_t first = rewriter->log.unlinked.count;
    copy_contents(rewriter, op, clone);
    link_if_self_contained(rewriter, op, first);
    return clone;
}

static struct op *copy_shell(struct rewriter *rewriter, const struct op *op)
{
    struct op *clone = copy_op(rewriter, op, op->result_count);
    clone->flags |= OP_SHELL | OP_DIRTY;
    copy_regions(rewriter, op, clone);
    return clone;
}

struct op *rewriter_clone_shell(struct rewriter *rewriter, const struct op *op)
{
    struct op *clone = copy_shell(rewriter, op);
    map_regions(rewriter, op, clone);
    return clone;
}

struct op *rewriter_clone_entry(struct rewriter *rewriter, const struct op *function)
{
    struct op *clone = copy_shell(rewriter, function);
    op_regions(clone)->first->next = NULL;
    return clone;
}

/* Copies a path from its first symbol inward. */
static void link_path(struct rewriter *rewriter, const struct symbol_use *use, struct op *user)
{
    struct symbol_use *outer = NULL;
    for (; use && use->symbol; use = use->inner) {
        struct op *mapped = map_get(&rewriter->log.mapping, use->symbol);
        struct symbol_use model = *use;
        model.outer = outer;
        model.is_moved |= mapped != NULL;
        outer = symbol_use_add(rewriter->document, &model, user, mapped ? mapped : use->symbol);
    }
}

void rewriter_link(struct rewriter *rewriter)
{
    struct log *log = &rewriter->log;
    for (size_t i = 0; i < log->nested_symbols.count; i++)
        enter_nested_symbol(rewriter, log->nested_symbols.items[i]);
    for (size_t i = 0; i < log->unlinked.count; i++)
        link_op(rewriter, log->unlinked.items[i]);
    for (size_t i = 0; i < log->symbol_users.count; i++) {
        struct op_pair user = log->symbol_users.items[i];
        for (const struct symbol_use *use = symbol_first_use_in(rewriter->document, user.original);
             use; use = use->next_of_user)
            if (!use->outer)
                link_path(rewriter, use, user.clone);
    }
    log->nested_symbols.count = log->unlinked.count = log->symbol_users.count = 0;
    if (map_count(&log->mapping))
        map_clear(&log->mapping);
}
