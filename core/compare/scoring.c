/* The pairing with the best score, by dynamic programming over a window that slides. */
#include "core/compare/pairing.h"

/* A line saved outweighs any hint about which of two like rows is the better partner. */
enum {
    SCORE_SAME = 48,
    SCORE_SAME_SYMBOL = 24,
    SCORE_OTHER_OPERANDS = 6,
    SCORE_RENAMED = 6,
    SCORE_HINT = 2,
    SCORE_RUN = 1,
};

static bool references_conflict(const struct pairing *pairing, struct reference before,
                                struct reference after)
{
    if (before.row == NO_ROW || after.row == NO_ROW)
        return before.row != after.row || before.number != after.number;
    uint32_t partner = row_at(pairing->before, before.row)->partner;
    if (partner == NO_ROW)
        return row_at(pairing->after, after.row)->partner != NO_ROW;
    return partner != after.row || before.kind != after.kind || before.number != after.number;
}

bool rows_conflict(const struct pairing *pairing, const struct row *before, const struct row *after)
{
    if (before->reference_count != after->reference_count)
        return true;
    for (size_t i = 0; i < before->reference_count; i++)
        if (references_conflict(pairing, row_reference(pairing->before, before, i),
                                row_reference(pairing->after, after, i)))
            return true;
    return false;
}

/* A function that is lowered or renamed is still worth comparing inside. */
static uint32_t score_units(const struct pairing *pairing, const struct row *before,
                            const struct row *after)
{
    const struct document *first = pairing->before->document;
    const struct document *second = pairing->after->document;
    if (op_is_symbol(before->op) &&
        text_equal(op_symbol(first, before->op), op_symbol(second, after->op)))
        return SCORE_SAME_SYMBOL;
    if (!text_equal(op_name(first, before->op)->text, op_name(second, after->op)->text))
        return 0;
    size_t shorter = before->users < after->users ? before->users : after->users;
    size_t longer = before->users < after->users ? after->users : before->users;
    return 1 + (uint32_t)(SCORE_RENAMED * shorter / (longer + 1));
}

static uint32_t score(const struct pairing *pairing, const struct row *before,
                      const struct row *after)
{
    if (before->shape != after->shape)
        return before->kind == ROW_UNIT && after->kind == ROW_UNIT
                   ? score_units(pairing, before, after)
                   : 0;
    uint32_t hints = 0;
    hints += before->sources == after->sources;
    hints += before->users == after->users;
    hints += before->effects == after->effects;
    hints += before->parent != NO_ROW && after->parent != NO_ROW &&
             row_at(pairing->before, before->parent)->partner == after->parent;
    return SCORE_HINT * hints +
           (rows_conflict(pairing, before, after) ? SCORE_OTHER_OPERANDS : SCORE_SAME);
}

/* The best score of the rows from two given ones on. */
struct cell {
    uint32_t best;
    uint32_t paired; /* if those two are paired; 0 if they cannot be */
};

static uint32_t larger(uint32_t a, uint32_t b)
{
    return a < b ? b : a;
}

static uint32_t best_after_pair(struct cell next)
{
    return next.paired ? larger(next.best, next.paired + SCORE_RUN) : next.best;
}

static void fill_scores(struct pairing *pairing, struct stretch window)
{
    size_t height = range_size(window.before);
    size_t width = range_size(window.after) + 1;
    VECTOR_RESERVE(pairing->before->context, &pairing->cells, (height + 1) * width);
    memset(pairing->cells.items + height * width, 0, width * sizeof(struct cell));
    for (size_t i = height; i--;) {
        const struct row *before = row_at(pairing->before, window.before.first + i);
        struct cell *cells = pairing->cells.items + i * width;
        const struct cell *below = cells + width;
        cells[width - 1] = (struct cell){0, 0};
        for (size_t j = width - 1; j--;) {
            uint32_t gain = score(pairing, before, row_at(pairing->after, window.after.first + j));
            uint32_t paired = gain ? gain + best_after_pair(below[j + 1]) : 0;
            cells[j] =
                (struct cell){larger(paired, larger(below[j].best, cells[j + 1].best)), paired};
        }
    }
}

static void unpair(struct pairing *pairing, struct row_range before)
{
    for (uint32_t i = before.first; i < before.end; i++) {
        struct row *row = row_at(pairing->before, i);
        if (row->partner != NO_ROW)
            row_at(pairing->after, row->partner)->partner = NO_ROW;
        row->partner = NO_ROW;
    }
}

/* In a tie it passes over a row of the side that has more to spare in `rest`. */
static void follow_scores(struct pairing *pairing, struct stretch window, struct stretch rest)
{
    bool is_shrinking = range_size(rest.before) >= range_size(rest.after);
    size_t width = range_size(window.after) + 1;
    bool is_in_run = false;
    for (uint32_t i = 0, j = 0; i < range_size(window.before) && j + 1 < width;) {
        const struct cell *cell = &pairing->cells.items[i * width + j];
        is_in_run = cell->paired && cell->paired + (is_in_run ? SCORE_RUN : 0) >= cell->best;
        if (is_in_run)
            pair(pairing, window.before.first + i++, window.after.first + j++);
        else if (cell[width].best + is_shrinking > cell[1].best)
            i++;
        else
            j++;
    }
}

/* The first round cannot know how the definitions inside the window pair up. The second does. */
static void pair_window(struct pairing *pairing, struct stretch window, struct stretch rest)
{
    for (int round = 0; round < 2; round++) {
        fill_scores(pairing, window);
        if (!pairing->cells.items[0].best)
            return;
        unpair(pairing, window.before);
        follow_scores(pairing, window, rest);
    }
}

/* Pairs rows from the start for as long as they agree, and returns their number. */
static uint32_t pair_run(struct pairing *pairing, struct stretch stretch)
{
    uint32_t count = 0;
    for (; count < range_size(stretch.before) && count < range_size(stretch.after); count++) {
        const struct row *before = row_at(pairing->before, stretch.before.first + count);
        const struct row *after = row_at(pairing->after, stretch.after.first + count);
        if (before->shape != after->shape || rows_conflict(pairing, before, after))
            break;
        pair(pairing, stretch.before.first + count, stretch.after.first + count);
    }
    return count;
}

bool pair_in_place(struct pairing *pairing, struct stretch stretch)
{
    if (range_size(stretch.before) != range_size(stretch.after))
        return false;
    if (pair_run(pairing, stretch) == range_size(stretch.before))
        return true;
    unpair(pairing, stretch.before);
    return false;
}

/* The end of a run may have been paired too eagerly, so it is left to the next window. */
static struct stretch pass_run(struct pairing *pairing, struct stretch rest)
{
    uint32_t count = pair_run(pairing, rest);
    uint32_t kept = count > WINDOW / 4 ? count - WINDOW / 4 : 0;
    unpair(pairing, (struct row_range){rest.before.first + kept, rest.before.first + count});
    rest.before.first += kept;
    rest.after.first += kept;
    return rest;
}

static struct row_range first_rows(struct row_range range, size_t count)
{
    return count < range_size(range)
               ? (struct row_range){range.first, range.first + (uint32_t)count}
               : range;
}

/* It has roughly the proportions of what is left, so that neither side runs ahead. */
static struct stretch next_window(struct stretch rest)
{
    size_t height = WINDOW;
    size_t width = WINDOW;
    for (; height > 16 && range_size(rest.after) / width > 2 * (range_size(rest.before) / height);
         width *= 2)
        height /= 2;
    for (; width > 16 && range_size(rest.before) / height > 2 * (range_size(rest.after) / width);
         height *= 2)
        width /= 2;
    return (struct stretch){first_rows(rest.before, height), first_rows(rest.after, width)};
}

static uint32_t trusted_end(struct row_range window, struct row_range rest)
{
    return window.end == rest.end ? window.end : window.first + (uint32_t)range_size(window) / 2;
}

/* Keeps the pairs in the first half of a window, and returns what is left to pair. */
static struct stretch slide(struct pairing *pairing, struct stretch window, struct stretch rest)
{
    uint32_t before_end = trusted_end(window.before, rest.before);
    uint32_t after_end = trusted_end(window.after, rest.after);
    uint32_t next = window.before.first;
    uint32_t next_partner = NO_ROW;
    for (; next < window.before.end; next++) {
        uint32_t partner = row_at(pairing->before, next)->partner;
        if (partner == NO_ROW)
            continue;
        if (next >= before_end || partner >= after_end) {
            next_partner = partner;
            break;
        }
        rest.before.first = next + 1;
        rest.after.first = partner + 1;
    }
    unpair(pairing, (struct row_range){next, window.before.end});
    if (before_end != rest.before.end)
        rest.before.first = next < before_end ? next : before_end;
    if (after_end != rest.after.end)
        rest.after.first = next_partner < after_end ? next_partner : after_end;
    return rest;
}

void pair_by_scores(struct pairing *pairing, struct stretch stretch)
{
    while (!fits_window(stretch)) {
        stretch = pass_run(pairing, stretch);
        if (fits_window(stretch))
            break;
        struct stretch window = next_window(stretch);
        pair_window(pairing, window, stretch);
        stretch = slide(pairing, window, stretch);
    }
    if (range_size(stretch.before) && range_size(stretch.after))
        pair_window(pairing, stretch, stretch);
}
