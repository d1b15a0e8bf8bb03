#include "core/base/vector.h"

static void reverse(char *low, char *high, size_t item_size)
{
    for (; low < high; low += item_size, high -= item_size) {
        for (size_t i = 0; i < item_size; i++) {
            char byte = low[i];
            low[i] = high[i];
            high[i] = byte;
        }
    }
}

void sort_items(void *items, size_t count, size_t item_size,
                int (*compare)(const void *, const void *))
{
    if (count < 2)
        return;
    char *last = (char *)items + (count - 1) * item_size;
    bool descends = compare(items, (char *)items + item_size) > 0;
    char *item = items;
    while (item < last && (compare(item, item + item_size) > 0) == descends)
        item += item_size;
    if (item < last)
        qsort(items, count, item_size, compare);
    else if (descends)
        reverse(items, last, item_size);
}

int compare_text_starts(const void *a, const void *b)
{
    return ORDER_OF(((const struct text *)a)->start, ((const struct text *)b)->start);
}
