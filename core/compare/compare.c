/* Chooses what to compare, and walks the paired rows. */
#include "core/compare/compare.h"

#include "core/compare/definitions.h"
#include "core/compare/equality.h"
#include "core/dialect/record.h"

enum {
    CONTEXT_LINES = 3,
    DEEPEST_SHORTCUT = 16, /* a unit's bytes are read again for each unit around it */
};

struct comparison {
    struct context *context;
    struct compared compared[SIDE_COUNT];
    struct diff_output output;
    bool are_same;

    struct interner texts;
    struct side sides[SIDE_COUNT];
    op_vector selected[SIDE_COUNT]; /* the outermost ones */
    bool filters;                   /* there are rows outside the selections */
    size_t depth;
    struct pairing pairing;
    struct equality equality;
    struct named_definitions named[SIDE_COUNT];
    struct hunks hunks;
};

/* Whether the row lies in a selected op, or is a unit that holds one. */
static bool is_selected(const struct comparison *comparison, size_t side, const struct row *row)
{
    const struct compared *compared = &comparison->compared[side];
    if (!row || (compared->parts && row->op != compared->part && map_get(compared->parts, row->op)))
        return false;
    if (!comparison->filters || !compared->selection)
        return true;
    const op_vector *selected = &comparison->selected[side];
    size_t low = 0;
    for (size_t high = selected->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (selected->items[middle]->end <= row->text.start)
            low = middle + 1;
        else
            high = middle;
    }
    return low < selected->count && selected->items[low]->start < text_end(row->text);
}

/* `function` has the names for the hunk's header. */
static void add_step(struct comparison *comparison, const struct row *const *rows, bool differs,
                     const struct step *function)
{
    struct step step = {.differs = differs, function->op_name, function->symbol};
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        step.texts[side] = rows[side] ? rows[side]->text : NO_TEXT;
        if (differs && rows[side])
            note_definitions(&comparison->sides[side], &comparison->named[side], rows[side]->text);
    }
    hunks_add(&comparison->hunks, step);
}

static void compare_rows(struct comparison *comparison, struct stretch stretch,
                         const struct step *function);

NO_INLINE static struct row_range open_unit(struct side *side, const struct row *unit)
{
    size_t first = side->rows.count;
    if (unit)
        rows_add(side, unit->op, true);
    return rows_finish(side, first);
}

/* Either op may be null. */
NO_INLINE static void choose_records(struct comparison *comparison, const struct op *before,
                                     const struct op *after)
{
    struct side *sides = comparison->sides;
    sides[BEFORE].uses_records = sides[AFTER].uses_records =
        (before && rows_need_records(sides[BEFORE].document, before, true)) ||
        (after && rows_need_records(sides[AFTER].document, after, true));
}

NO_INLINE static void name_function(const struct comparison *comparison,
                                    const struct row *const *rows, struct step *function)
{
    size_t side = rows[AFTER] ? AFTER : BEFORE;
    const struct document *document = comparison->sides[side].document;
    if (op_is_symbol(rows[side]->op)) {
        function->op_name = op_name(document, rows[side]->op)->text;
        function->symbol = op_symbol(document, rows[side]->op);
    }
}

/* Either row may be null, here and below. Opening a unit moves the rows. */
static void compare_units(struct comparison *comparison, const struct row *const *rows,
                          struct step function)
{
    name_function(comparison, rows, &function);
    bool are_paired = rows[BEFORE] && rows[AFTER];
    if (!are_paired && !comparison->filters) {
        add_step(comparison, rows, true, &function);
    } else if (are_paired && comparison->depth < DEEPEST_SHORTCUT &&
               units_are_identical(&comparison->pairing, rows[BEFORE], rows[AFTER])) {
        add_step(comparison, rows, false, &function);
    } else {
        choose_records(comparison, rows[BEFORE] ? rows[BEFORE]->op : NULL,
                       rows[AFTER] ? rows[AFTER]->op : NULL);
        struct side *sides = comparison->sides;
        size_t known[] = {map_count(&sides[BEFORE].definers), map_count(&sides[AFTER].definers)};
        struct stretch inside = {open_unit(&sides[BEFORE], rows[BEFORE]),
                                 open_unit(&sides[AFTER], rows[AFTER])};
        comparison->depth++;
        compare_rows(comparison, inside, &function);
        comparison->depth--;
        rows_drop(&sides[BEFORE], inside.before);
        rows_drop(&sides[AFTER], inside.after);
        for (size_t side = 0; side < SIDE_COUNT; side++)
            map_truncate(&sides[side].definers, known[side]);
    }
}

/* Returns false for units that need a look inside. */
NO_INLINE static bool compare_plainly(struct comparison *comparison, const struct row *const *rows,
                                      const struct step *function)
{
    const struct row *either = rows[AFTER] ? rows[AFTER] : rows[BEFORE];
    bool counts = is_selected(comparison, BEFORE, rows[BEFORE]) ||
                  is_selected(comparison, AFTER, rows[AFTER]);
    if (either->kind == ROW_UNIT && counts)
        return false;
    bool are_equal = rows[BEFORE] && rows[AFTER] && either->kind != ROW_UNIT &&
                     rows_are_equal(&comparison->equality, rows[BEFORE], rows[AFTER]);
    add_step(comparison, rows, counts && !are_equal, function);
    return true;
}

static void compare_rows(struct comparison *comparison, struct stretch stretch,
                         const struct step *function)
{
    pair_rows(&comparison->pairing, stretch);
    while (range_size(stretch.before) || range_size(stretch.after)) {
        const struct row *rows[SIDE_COUNT] = {NULL, NULL};
        if (range_size(stretch.before))
            rows[BEFORE] = row_at(&comparison->sides[BEFORE], stretch.before.first);
        if (range_size(stretch.after) && (!rows[BEFORE] || rows[BEFORE]->partner != NO_ROW))
            rows[AFTER] = row_at(&comparison->sides[AFTER], stretch.after.first);
        if (rows[AFTER] && rows[AFTER]->partner == NO_ROW)
            rows[BEFORE] = NULL;
        stretch.before.first += rows[BEFORE] != NULL;
        stretch.after.first += rows[AFTER] != NULL;
        if (!compare_plainly(comparison, rows, function))
            compare_units(comparison, rows, *function);
    }
}

/* What is compared */

/* Returns whether there is a selection, and it holds units alone. */
static bool list_selected(struct comparison *comparison, size_t side)
{
    const match_vector *selection = comparison->compared[side].selection;
    op_vector *selected = &comparison->selected[side];
    bool are_units = selection != NULL;
    for (size_t i = 0; selection && i < selection->count; i++) {
        struct op *op = selection->items[i].op;
        if (selected->count && op->start < VECTOR_LAST(selected)->end)
            continue;
        VECTOR_PUSH(comparison->context, selected, op);
        are_units &= op_is_unit(comparison->compared[side].document, op);
    }
    return are_units;
}

/* The op that MLIR takes as the root in place of an implicit one, or null. */
static const struct op *explicit_root(const struct document *document)
{
    const struct block *top = op_regions(document->root)->first;
    bool is_alone = top->first && top->first == top->last;
    return is_alone && top->first->name == document->root->name ? top->first : NULL;
}

static bool is_bare(struct document *document, const struct op *root)
{
    const struct record *record = op_written_record(document, root);
    return record->is_complete && op_region_count(root) == 1 && !record->properties.count &&
           !record->attributes.count && !record->operand_count && !record->result_count;
}

/* An explicit root that the other side lacks is opened, so that the ops in it find partners. If it
 * has no name and no attributes, its own two rows are left out. */
static struct row_range add_document(struct comparison *comparison, size_t which)
{
    struct side *side = &comparison->sides[which];
    const struct op *root = explicit_root(side->document);
    bool opens = root && !explicit_root(comparison->sides[!which].document);
    FOR_EACH_OP (op, op_regions(side->document->root)->first)
        rows_add(side, op, opens);
    struct row_range range = rows_finish(side, 0);
    return opens && is_bare(side->document, root) ? (struct row_range){1, range.end - 1} : range;
}

/* The op whose inside gives the outermost rows, or more. */
static const struct op *outermost_op(const struct comparison *comparison, size_t which)
{
    const struct compared *compared = &comparison->compared[which];
    const struct op *root = explicit_root(compared->document);
    const struct op *other = comparison->compared[!which].part;
    if (compared->parts &&
        (!compared->part || (compared->part->parent && (!other || other->parent))))
        return compared->part && !op_is_unit(compared->document, compared->part) ? compared->part
                                                                                 : NULL;
    return root && !explicit_root(comparison->compared[!which].document) ? root
                                                                         : compared->document->root;
}

static struct row_range add_units(struct side *side, const op_vector *units)
{
    for (size_t i = 0; i < units->count; i++)
        rows_add(side, units->items[i], false);
    return rows_finish(side, 0);
}

/* A function in a module and its dump alone should line up. */
static void even_indentation(struct comparison *comparison)
{
    size_t widths[SIDE_COUNT];
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        const char *start = comparison->hunks.bounds[side].start;
        if (!start)
            return;
        widths[side] = source_indentation(comparison->hunks.sources[side], start).length;
    }
    size_t deeper = widths[AFTER] > widths[BEFORE] ? AFTER : BEFORE;
    comparison->hunks.surplus_indentation[deeper] = widths[deeper] - widths[!deeper];
}

static struct row_range add_part(struct comparison *comparison, size_t which)
{
    const struct op *part = comparison->compared[which].part;
    const struct op *other = comparison->compared[!which].part;
    if (part && (!part->parent || (other && !other->parent)))
        return add_document(comparison, which);
    if (part)
        rows_add(&comparison->sides[which], part, false);
    return rows_finish(&comparison->sides[which], 0);
}

static struct stretch add_outermost_rows(struct comparison *comparison)
{
    const struct compared *compared = comparison->compared;
    bool are_parts = compared[BEFORE].parts != NULL;
    bool are_units = list_selected(comparison, BEFORE);
    are_units &= list_selected(comparison, AFTER) && !are_parts;
    comparison->filters =
        !are_units && (are_parts || compared[BEFORE].selection || compared[AFTER].selection);
    if (!are_units)
        choose_records(comparison, outermost_op(comparison, BEFORE),
                       outermost_op(comparison, AFTER));
    struct row_range ranges[SIDE_COUNT];
    for (size_t which = 0; which < SIDE_COUNT; which++) {
        struct side *side = &comparison->sides[which];
        ranges[which] = are_parts   ? add_part(comparison, which)
                        : are_units ? add_units(side, &comparison->selected[which])
                                    : add_document(comparison, which);
        if (range_size(ranges[which]))
            comparison->hunks.bounds[which] =
                text_between(row_at(side, ranges[which].first)->text.start,
                             text_end(row_at(side, ranges[which].end - 1)->text));
    }
    if (are_units || are_parts)
        even_indentation(comparison);
    return (struct stretch){ranges[BEFORE], ranges[AFTER]};
}

static void run_comparison(void *argument)
{
    struct comparison *comparison = argument;
    const struct compared *compared = comparison->compared;
    struct side *sides = comparison->sides;
    struct hunks aliases = {.context = comparison->context};
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        side_init(&sides[side], comparison->context, compared[side].document, &comparison->texts);
        /* The dump of a function alone leaves the blobs out. */
        sides[side].blobs.are_ignored =
            compared[side].parts && !compared[!side].document->resources.count;
        aliases.sources[side] = compared[side].document->source;
        aliases.blobs[side] = &sides[side].blobs;
    }
    struct hunks resources = comparison->hunks = aliases;
    resources.clips_changes = true;
    comparison->hunks.context_lines = CONTEXT_LINES;
    comparison->pairing = (struct pairing){.before = &sides[BEFORE], .after = &sides[AFTER]};
    comparison->equality.pairing = &comparison->pairing;

    compare_rows(comparison, add_outermost_rows(comparison), &(struct step){.differs = false});
    bool are_whole_files =
        !compared[BEFORE].parts && !compared[BEFORE].selection && !compared[AFTER].selection;
    add_changed_aliases(sides, comparison->named, are_whole_files, &aliases);
    add_changed_resources(sides, comparison->named, are_whole_files, &resources);

    struct hunks *parts[] = {&aliases, &comparison->hunks, &resources};
    comparison->are_same = true;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        comparison->are_same &= !hunks_finish(parts[i]);
    if (!comparison->are_same)
        write_labels(&comparison->output, compared[BEFORE].label, compared[AFTER].label);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        write_hunks(&comparison->output, parts[i]);
}

/* A log takes a call for each dump of each function, so each call has a context of its own. */
bool compare_documents(struct context *context, struct compared before, struct compared after,
                       bool uses_color, struct sink *sink)
{
    struct context scratch;
    context_init(&scratch, context->host, 0);
    struct comparison comparison = {
        &scratch,
        {before, after},
        .output = {sink, uses_color, {.context = &scratch}, {.context = &scratch}}};
    enum status status = host_guard(context->host, run_comparison, &comparison);
    context_destroy(&scratch);
    if (status != STATUS_OK)
        host_escape(context->host, status);
    return comparison.are_same;
}
