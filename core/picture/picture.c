/* Decides what is drawn, and writes its nodes and clusters. */
#include "core/picture/picture.h"

#include "core/picture/drawing.h"
#include "core/picture/labels.h"

static const char preamble[] =
    "digraph mlir {\n"
    "graph [compound=true, newrank=true, fontname=Helvetica, fontsize=10, labeljust=l, labelloc=t, "
    "nodesep=0.3, ranksep=0.3];\n"
    "node [shape=box, style=\"rounded,filled\", color=\"#7a8699\", fillcolor=\"#ffffff\", "
    "fontname=Helvetica, fontsize=11, height=0.3, margin=\"0.1,0.04\"];\n"
    "edge [color=\"#5b6575\", arrowsize=0.7, fontname=Helvetica, fontsize=9, "
    "fontcolor=\"#2f6b4f\"];\n";

static const char label_style[] = "fillcolor=\"#fde8d7\", color=\"#c8702a\"";
static const char symbol_style[] = "fillcolor=\"#dce8fb\"";
static const char bodiless_symbol_style[] = "fillcolor=\"#fdf5d8\"";
static const char unseen_style[] = "shape=point, style=invis, width=0, height=0";
static const char region_op_style[] = "fillcolor=\"#e9e2f7\"";

static const char op_cluster_style[] = "style=\"rounded,filled\"; color=\"#a79bc4\"; "
                                       "fillcolor=\"#6040a010\";\n";
static const char part_cluster_style[] = "style=\"rounded,filled\"; color=\"#c9c9c9\"; "
                                         "fillcolor=\"#ffffffa0\";\n";
static const char frame_style[] = "style=\"rounded,dashed\"; color=\"#a0a0a0\";\n";

/* An op's cluster has the number of its node. `title` may be null. */
static void begin_cluster(struct drawing *drawing, const char *style, const struct op *title)
{
    if (style == op_cluster_style)
        append_name(drawing, "subgraph cluster_n", map_count(&drawing->nodes) + 1);
    else
        append_name(drawing, "subgraph cluster_", ++drawing->cluster_count);
    buffer_string(&drawing->out, title ? " {\nlabel=<" : " {\nlabel=\"\"; ");
    if (title) {
        label_op_title(&drawing->out, drawing->document, title);
        buffer_string(&drawing->out, ">; ");
    }
    buffer_string(&drawing->out, style);
}

static void end_cluster(struct drawing *drawing)
{
    buffer_string(&drawing->out, "}\n");
}

static void draw_op(struct drawing *drawing, struct op *op);

NO_INLINE static void draw_label(struct drawing *drawing, const struct block *block)
{
    begin_node(drawing, block);
    const char *label = block->label;
    label_text(&drawing->out,
               label ? text_between(label, bytes_skip(label + 1, BYTE_SUFFIX)) : TEXT("entry"));
    end_node(drawing, label_style);
}

static void draw_region(struct drawing *drawing, const struct region *region)
{
    bool has_branches = region->first && region->first->next;
    FOR_EACH_BLOCK (block, region) {
        if (has_branches) {
            begin_cluster(drawing, part_cluster_style, NULL);
            draw_label(drawing, block);
        }
        for (size_t i = 0; i < block->argument_count; i++)
            draw_value(drawing, &block->arguments[i].value);
        FOR_EACH_OP (op, block)
            draw_op(drawing, op);
        if (has_branches)
            end_cluster(drawing);
    }
}

static bool has_body(const struct op *op)
{
    FOR_EACH_REGION (region, op)
        if (region->first)
            return true;
    return false;
}

NO_INLINE static void draw_op_node(struct drawing *drawing, struct op *op)
{
    VECTOR_PUSH(drawing->out.context, &drawing->ops, op);
    begin_node(drawing, op);
    label_op(&drawing->out, drawing->document, op);
    if (op == drawing->subject) {
        end_node(drawing, unseen_style);
    } else if (op_is_symbol(op)) {
        drawing->symbol_count++;
        end_node(drawing, has_body(op) ? symbol_style : bodiless_symbol_style);
    } else {
        end_node(drawing, has_body(op) ? region_op_style : NULL);
    }
}

static void draw_op(struct drawing *drawing, struct op *op)
{
    bool is_subject = op == drawing->subject;
    if (!has_body(op) || (op_is_symbol(op) && !is_subject && !map_get(&drawing->ancestors, op))) {
        draw_op_node(drawing, op);
        return;
    }
    begin_cluster(drawing, is_subject ? frame_style : op_cluster_style, is_subject ? op : NULL);
    draw_op_node(drawing, op);
    bool has_several = op_regions(op)->next != NULL;
    FOR_EACH_REGION (region, op) {
        if (has_several)
            begin_cluster(drawing, part_cluster_style, NULL);
        draw_region(drawing, region);
        if (has_several)
            end_cluster(drawing);
    }
    end_cluster(drawing);
    map_put_size(drawing->out.context, &drawing->opened, op, map_count(&drawing->nodes));
}

/* An op around some of the selected ones is a mere frame. */
static void draw_selected_in(struct drawing *drawing, const struct op *parent, bool has_frame)
{
    if (has_frame)
        begin_cluster(drawing, frame_style, parent);
    FOR_EACH_REGION (region, parent)
        FOR_EACH_BLOCK (block, region)
            FOR_EACH_OP (op, block) {
                if (map_get(&drawing->selected, op))
                    draw_op(drawing, op);
                else if (map_get(&drawing->ancestors, op))
                    draw_selected_in(drawing, op, true);
            }
    if (has_frame)
        end_cluster(drawing);
}

/* The root has no text of its own to show, so it stands for its ops. */
static void mark_selected(struct drawing *drawing, const struct op *op)
{
    struct context *context = drawing->out.context;
    if (!op->parent) {
        FOR_EACH_OP (inner, op_regions(op)->first)
            mark_selected(drawing, inner);
        return;
    }
    map_add(context, &drawing->selected, op);
    do
        op = op_parent(op);
    while (op && map_add(context, &drawing->ancestors, op));
}

static const struct op *find_subject(const match_vector *selection)
{
    const struct op *op = selection->count == 1 ? selection->items[0].op : NULL;
    return op && op_is_symbol(op) && has_body(op) && !op->use_count && !op->result_count ? op
                                                                                         : NULL;
}

/* The selection is in text order. */
static const struct op *common_parent(const struct document *document,
                                      const match_vector *selection)
{
    const struct op *parent = selection->count ? op_parent(selection->items[0].op) : NULL;
    while (parent && parent->end < VECTOR_LAST(selection).op->end)
        parent = op_parent(parent);
    return parent ? parent : document->root;
}

/* A frame around everything would only push the free values away. */
static void draw_title(struct drawing *drawing, const struct op *parent)
{
    while (parent && !op_is_symbol(parent))
        parent = op_parent(parent);
    if (!parent || drawing->subject)
        return;
    buffer_string(&drawing->out, "label=<");
    label_op_title(&drawing->out, drawing->document, parent);
    buffer_string(&drawing->out, ">;\n");
}

void draw_selection(struct document *document, const match_vector *selection, struct sink *sink)
{
    struct context *context = document->context;
    struct drawing drawing = {.document = document, .out.context = context};
    for (size_t i = 0; i < selection->count; i++)
        mark_selected(&drawing, selection->items[i].op);
    drawing.subject = find_subject(selection);
    buffer_string(&drawing.out, preamble);
    const struct op *parent = common_parent(document, selection);
    draw_selected_in(&drawing, parent, false);
    draw_title(&drawing, parent);
    draw_edges(&drawing);
    if (drawing.symbol_count &&
        drawing.symbol_count + (drawing.subject != NULL) == drawing.ops.count)
        buffer_string(&drawing.out, "rankdir=LR; ranksep=0.6;\n"); /* callees fan out widely */
    buffer_string(&drawing.out, "}\n");
    sink->write(sink, buffer_text(&drawing.out));

    struct map *maps[] = {&drawing.selected, &drawing.ancestors, &drawing.nodes, &drawing.opened,
                          &drawing.references};
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        map_release(context, maps[i]);
    VECTOR_RELEASE(context, &drawing.ops);
    buffer_release(&drawing.out);
}
