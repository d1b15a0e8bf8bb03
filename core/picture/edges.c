/* Data flow, branches and references, and the unseen edges that keep a block in reading order. */
#include "core/dialect/values.h"
#include "core/ir/symbol_uses.h"
#include "core/ir/value.h"
#include "core/picture/drawing.h"
#include "core/picture/labels.h"

static const char unseen_style[] = "style=invis";
static const char argument_style[] = "style=dotted, arrowhead=none, weight=4";
static const char branch_style[] = "color=\"#c8702a\", penwidth=1.8";
static const char back_branch_style[] = "color=\"#c8702a\", penwidth=1.8, dir=back";
static const char reference_style[] = "color=\"#3b6bb5\", style=dashed";

static void begin_edge(struct drawing *drawing, size_t from, size_t to)
{
    append_name(drawing, "n", from);
    append_name(drawing, " -> n", to);
    buffer_string(&drawing->out, " [");
}

static void draw_edge(struct drawing *drawing, size_t from, size_t to, const char *style)
{
    begin_edge(drawing, from, to);
    buffer_string(&drawing->out, style);
    buffer_string(&drawing->out, "];\n");
}

/* Where what follows an op starts from: the last op in its cluster, or its own node. */
static size_t exit_of(const struct drawing *drawing, const struct op *op)
{
    size_t last = map_get_size(&drawing->opened, op);
    return last ? last : node_of(drawing, op);
}

/* The result of an op with a cluster leaves that at the bottom. */
static void draw_flow(struct drawing *drawing, const struct value *value, size_t to)
{
    const struct op *op = value_defining_op(value);
    size_t from = op && node_of(drawing, op) ? node_of(drawing, op) : node_of(drawing, value);
    from = from ? from : draw_value(drawing, value);
    size_t exit = op ? map_get_size(&drawing->opened, op) : 0;
    bool leaves_cluster = exit && (to < from || to > exit);
    begin_edge(drawing, leaves_cluster ? exit : from, to);
    if (leaves_cluster)
        append_name(drawing, "ltail=cluster_n", from);
    struct text type = value_type(drawing->document, value);
    bool needs_name = op && op->result_count > 1 && node_of(drawing, op);
    if (type.length || needs_name) {
        buffer_string(&drawing->out, leaves_cluster ? ", label=< " : "label=< ");
        if (needs_name)
            label_value(&drawing->out, drawing->document, value);
        buffer_string(&drawing->out, needs_name && type.length ? ": " : "");
        label_text(&drawing->out, type);
        buffer_string(&drawing->out, " >");
    }
    buffer_string(&drawing->out, "];\n");
}

static bool leaves_picture(const struct drawing *drawing, const struct value *value)
{
    FOR_EACH_USE (use, value)
        if (!node_of(drawing, use_owner(use)))
            return true;
    return false;
}

static void draw_data_flow(struct drawing *drawing, const struct op *op)
{
    for (size_t i = 0; i < op->use_count; i++)
        if (op_uses(op)[i].value)
            draw_flow(drawing, op_uses(op)[i].value, node_of(drawing, op));
    for (size_t i = 0; i < op->result_count; i++)
        if (leaves_picture(drawing, op_result(op, i)))
            draw_flow(drawing, op_result(op, i), draw_value(drawing, op_result(op, i)));
}

/* A block that has no node is shown by its first op, if that is drawn. An edge that leads back is
 * written reversed, so that the blocks keep their order. */
static void draw_branches(struct drawing *drawing, const struct op *op)
{
    size_t from = node_of(drawing, op);
    for (size_t i = 0; i < op_successor_count(op); i++) {
        const struct block *block = op_extra(op)->successors[i].block;
        size_t to = block ? node_of(drawing, block) : 0;
        if (block && !to)
            to = node_of(drawing, block->first);
        if (to > from)
            draw_edge(drawing, from, to, branch_style);
        else if (to)
            draw_edge(drawing, to, from, back_branch_style);
    }
}

static bool has_operand_from(const struct op *op, const struct block *block)
{
    for (size_t i = 0; i < op->use_count; i++)
        if (op_uses(op)[i].value && value_block(op_uses(op)[i].value) == block)
            return true;
    return false;
}

static bool has_user_in(const struct op *op, const struct block *block)
{
    for (size_t i = 0; i < op->result_count; i++)
        FOR_EACH_USE (use, op_result(op, i))
            if (use_owner(use)->parent == block)
                return true;
    return false;
}

/* Keeps `top` above a block and its last op below. A function's arguments and constants may instead
 * stand near their users, and symbols have no order. */
static void order_block(struct drawing *drawing, const struct block *block, size_t top,
                        bool is_loose)
{
    for (size_t i = 0; !is_loose && i < block->argument_count; i++)
        draw_edge(drawing, top, node_of(drawing, &block->arguments[i].value), argument_style);
    FOR_EACH_OP (op, block) {
        if (is_loose ? op == block->first && !op_is_symbol(op) : !has_operand_from(op, block))
            draw_edge(drawing, top, node_of(drawing, op), unseen_style);
        if (op->next && !op_is_symbol(op) && !has_user_in(op, block))
            draw_edge(drawing, exit_of(drawing, op), node_of(drawing, block->last), unseen_style);
    }
}

static void order_body(struct drawing *drawing, const struct op *op)
{
    size_t top = node_of(drawing, op);
    bool is_loose = op_is_symbol(op) || op_has_trait(drawing->document, op, TRAIT_ISOLATED);
    FOR_EACH_REGION (region, op)
        FOR_EACH_BLOCK (block, region) {
            size_t label = node_of(drawing, block);
            if (label && block == region->first)
                draw_edge(drawing, top, label,
                          op == drawing->subject ? unseen_style : argument_style);
            order_block(drawing, block, label ? label : top, is_loose && !label);
        }
}

/* One edge for any number of references, to the innermost symbol of a path that is drawn. */
static void draw_references_in(struct drawing *drawing, const struct op *user, size_t from)
{
    for (const struct symbol_use *use = symbol_first_use_in(drawing->document, user); use;
         use = use->next_of_user) {
        size_t to = node_of(drawing, use->symbol);
        if (!to || use->symbol == drawing->subject ||
            (use->inner && node_of(drawing, use->inner->symbol)))
            continue;
        size_t *count =
            map_place_size(drawing->out.context, &drawing->references, use->symbol, from);
        if (!(*count)++)
            draw_edge(drawing, from, to, reference_style);
    }
}

void draw_edges(struct drawing *drawing)
{
    for (size_t i = 0; i < drawing->ops.count; i++) {
        struct op *op = drawing->ops.items[i];
        bool is_open = map_get_size(&drawing->opened, op) != 0;
        draw_data_flow(drawing, op);
        draw_branches(drawing, op);
        if (is_open)
            order_body(drawing, op);
        for (const struct op *user = op; user && drawing->symbol_count;
             user = is_open ? NULL : walk_next(user, op))
            draw_references_in(drawing, user, node_of(drawing, op));
    }
}
