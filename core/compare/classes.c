#include "core/compare/classes.h"

#include "core/compare/rows.h"

struct classifier {
    struct classes *classes;
    struct side side;
};

struct classifier *classifier_create(struct classes *classes, struct document *document)
{
    struct classifier *classifier = context_resize(classes->context, NULL, 1, sizeof *classifier);
    classifier->classes = classes;
    side_init(&classifier->side, classes->context, document, &classes->texts);
    classifier->side.uses_records = classes->mixes_forms;
    return classifier;
}

static void forget_labels(struct speller *speller)
{
    interner_release(speller->context, &speller->distincts);
    map_release(speller->context, &speller->aliases);
    speller->next_label = 0;
}

static void release_speller(struct speller *speller)
{
    forget_labels(speller);
    VECTOR_RELEASE(speller->context, &speller->frames);
    VECTOR_RELEASE(speller->context, &speller->brackets);
    context_release(speller->context, speller->out.bytes);
    context_release(speller->context, speller->digits.bytes);
}

void classifier_release(struct classifier *classifier)
{
    struct classes *classes = classifier->classes;
    struct side *side = &classifier->side;
    struct context *context = classes->context;
    for (; classes->owned_count < classes->texts.entries.count; classes->owned_count++) {
        struct interned *entry = &classes->texts.entries.items[classes->owned_count];
        entry->text = arena_text(context, entry->text);
    }
    release_speller(&side->speller);
    release_speller(&side->distinct_speller);
    interner_release(context, &side->blobs.keys);
    map_release(context, &side->blobs.contents);
    VECTOR_RELEASE(context, &side->rows);
    VECTOR_RELEASE(context, &side->references);
    interner_release(context, &side->patterns);
    VECTOR_RELEASE(context, &side->known_patterns);
    buffer_release(&side->pattern);
    struct map *maps[] = {&side->definers, &side->record_patterns, &side->argument_numbers};
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        map_release(context, maps[i]);
    context_release(context, classifier);
}

uint32_t class_of_numbers(struct classes *classes, const uint32_t *numbers, size_t count)
{
    return intern_copy(classes->context, &classes->texts,
                       (struct text){count ? (const char *)numbers : "", count * sizeof *numbers});
}

uint32_t class_of_text(struct classifier *classifier, struct text text)
{
    return spell(&classifier->side.speller, text);
}

int compare_classes(const void *a, const void *b)
{
    return ORDER_OF(*(const uint32_t *)a, *(const uint32_t *)b);
}

static void add_number(struct classes *classes, uint32_t number)
{
    VECTOR_PUSH(classes->context, &classes->key, number);
}

/* A row's shape says how many references it has. */
static void add_row(struct classifier *classifier, const struct row *row, uint32_t first)
{
    struct side *side = &classifier->side;
    add_number(classifier->classes, row->shape);
    for (size_t i = 0; i < row->reference_count; i++) {
        struct reference reference = row_reference(side, row, i);
        bool is_inside = reference.row != NO_ROW && reference.row >= first;
        add_number(classifier->classes, is_inside ? reference.row - first : NO_ROW);
        add_number(classifier->classes,
                   is_inside ? (uint32_t)reference.kind << 30 | reference.number : 0);
    }
    if (row_spelling(side, row) & SPELLING_HAS_DISTINCT)
        add_number(classifier->classes, spell(&side->distinct_speller, row_pattern(side, row)));
}

static bool may_stand_anywhere(const struct document *document, const struct row *row)
{
    return row->kind == ROW_UNIT && op_is_symbol(row->op) &&
           op_parent(row->op)->name == document->root->name;
}

static uint32_t class_of_rows(struct classifier *classifier, size_t first);

static void add_unit(struct classifier *classifier, size_t index)
{
    size_t first = classifier->side.rows.count;
    rows_add(&classifier->side, row_at(&classifier->side, index)->op, true);
    uint32_t number = class_of_rows(classifier, first);
    add_number(classifier->classes, number);
}

/* Of the rows from `first` on, which it drops. */
static uint32_t class_of_rows(struct classifier *classifier, size_t first)
{
    struct classes *classes = classifier->classes;
    struct side *side = &classifier->side;
    struct row_range range = rows_finish(side, first);
    size_t start = classes->key.count;
    for (uint32_t i = range.first; i < range.end; i++) {
        if (row_at(side, i)->kind != ROW_UNIT)
            add_row(classifier, row_at(side, i), range.first);
        else if (!may_stand_anywhere(side->document, row_at(side, i)))
            add_unit(classifier, i);
    }
    add_number(classes, NO_ROW);
    size_t unordered = classes->key.count;
    for (uint32_t i = range.first; i < range.end; i++)
        if (may_stand_anywhere(side->document, row_at(side, i)))
            add_unit(classifier, i);
    sort_items(classes->key.items + unordered, classes->key.count - unordered, sizeof(uint32_t),
               compare_classes);
    uint32_t number =
        class_of_numbers(classes, classes->key.items + start, classes->key.count - start);
    classes->key.count = start;
    rows_drop(side, range);
    return number;
}

uint32_t class_of_op(struct classifier *classifier, const struct op *op)
{
    forget_labels(&classifier->side.distinct_speller);
    map_clear(&classifier->side.definers);
    if (op->parent)
        rows_add(&classifier->side, op, true);
    else
        FOR_EACH_OP (top, op_regions(op)->first)
            rows_add(&classifier->side, top, false);
    return class_of_rows(classifier, 0);
}

/* Of the names of its ops, which only mixed forms can hide. */
size_t digest_of_op(struct classifier *classifier, const struct op *op)
{
    size_t digest = 0;
    for (const struct op *inner = op; inner && !classifier->classes->mixes_forms;
         inner = walk_next(inner, op)) {
        struct text name = op_name(classifier->side.document, inner)->text;
        uint64_t ending = 0;
        for (size_t i = name.length > 4 ? name.length - 4 : 0; i < name.length; i++)
            ending = ending << 8 | (unsigned char)name.start[i];
        digest += hash_mix(name.length << 16, ending);
    }
    return digest;
}

uint32_t class_of_ops(struct classifier *classifier, const struct op *const *ops, size_t count)
{
    map_clear(&classifier->side.definers);
    for (size_t i = 0; i < count; i++)
        rows_add(&classifier->side, ops[i], false);
    return class_of_rows(classifier, 0);
}
