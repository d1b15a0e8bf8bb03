/* Finds ops by line and column. */
#include "core/select/matcher.h"

/* The number of ops that start before `place`. */
static size_t count_before(struct matcher *matcher, const char *place)
{
    struct op *root = matcher->document->root;
    if (!matcher->ops.count)
        for (struct op *op = root; (op = walk_next(op, root));)
            VECTOR_PUSH(matcher->context, &matcher->ops, op);
    size_t low = 0;
    for (size_t high = matcher->ops.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (matcher->ops.items[middle]->start < place)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* An op whose results stand on an earlier line starts on the line of its name too. */
static const struct op *first_on_line(struct matcher *matcher, struct text line)
{
    size_t index = count_before(matcher, line.start);
    for (size_t i = index ? index - 1 : 0; i <= index && i < matcher->ops.count; i++) {
        const struct op *op = matcher->ops.items[i];
        const char *place = i < index ? op_place(matcher->document, op) : op->start;
        if (place >= line.start && place < text_end(line))
            return op;
    }
    return NULL;
}

const struct op *op_at_place(struct matcher *matcher, size_t line, size_t column)
{
    struct text text = source_line(matcher->document->source, line);
    if (!text.start || column > text.length)
        return NULL;
    if (!column)
        return first_on_line(matcher, text);
    const char *place = text.start + column - 1;
    size_t count = count_before(matcher, place + 1);
    const struct op *op = count ? matcher->ops.items[count - 1] : NULL;
    while (op && op->end <= place)
        op = op_parent(op);
    return op && op->parent ? op : NULL;
}
