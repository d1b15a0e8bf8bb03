#include "core/picture/drawing.h"

#include "core/picture/labels.h"

static const char value_style[] = "fillcolor=\"#e3f3e8\", color=\"#9cc5aa\", fontsize=9, "
                                  "height=0.2, width=0.3, margin=\"0.06,0.02\"";

size_t begin_node(struct drawing *drawing, const void *thing)
{
    size_t number = map_count(&drawing->nodes) + 1;
    map_put_size(drawing->out.context, &drawing->nodes, thing, number);
    append_name(drawing, "n", number);
    buffer_string(&drawing->out, " [label=<");
    return number;
}

void end_node(struct drawing *drawing, const char *style)
{
    buffer_string(&drawing->out, style ? ">, " : ">");
    buffer_string(&drawing->out, style ? style : "");
    buffer_string(&drawing->out, "];\n");
}

size_t draw_value(struct drawing *drawing, const struct value *value)
{
    size_t number = begin_node(drawing, value);
    label_value(&drawing->out, drawing->document, value);
    end_node(drawing, value_style);
    return number;
}
