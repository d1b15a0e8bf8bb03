#include "core/compare/anchors.h"

void keep_longest_chain(struct context *context, anchor_vector *anchors)
{
    uint32_t *ends = context_resize(context, NULL, anchors->count + 1, sizeof *ends);
    size_t length = 0;
    for (uint32_t i = 0; i < anchors->count; i++) {
        /* Most come in order. */
        size_t low =
            length && anchors->items[ends[length - 1]].after < anchors->items[i].after ? length : 0;
        for (size_t high = length; low < high;) {
            size_t middle = (low + high) / 2;
            if (anchors->items[ends[middle]].after < anchors->items[i].after)
                low = middle + 1;
            else
                high = middle;
        }
        anchors->items[i].previous = low ? ends[low - 1] : NO_ROW;
        ends[low] = i;
        length += low == length;
    }
    for (size_t i = length; i > 1; i--)
        ends[i - 2] = anchors->items[ends[i - 1]].previous;
    for (size_t i = 0; i < length; i++)
        anchors->items[i] = anchors->items[ends[i]];
    anchors->count = length;
    context_release(context, ends);
}

struct stretch stretch_before(struct stretch whole, const anchor_vector *anchors, size_t index)
{
    if (index) {
        whole.before.first = anchors->items[index - 1].before + 1;
        whole.after.first = anchors->items[index - 1].after + 1;
    }
    if (index < anchors->count) {
        whole.before.end = anchors->items[index].before;
        whole.after.end = anchors->items[index].after;
    }
    return whole;
}
