/* Shrinks the sizes of shaped types. A size is a number, and changes wherever it stands: in every
 * shape, and in what seems to restate a shape. The test rejects a wrong guess. */
#include "core/reduce/steps.h"
#include "core/syntax/literals.h"

enum {
    SMALL_SIZE = 8 /* a smaller number outside a shape more often counts dimensions */
};

enum {
    LEVEL_ONE,     /* keeps all products of sizes, as a reshape needs */
    LEVEL_DIVIDED, /* by their greatest common divisor, which keeps their sums */
    LEVEL_SMALL,   /* for a failure that a dimension of 1 would hide */
};

/* Finds the numbers of a text that may be sizes. */
struct size_scan {
    struct scanner scanner;
    size_t size;
    bool is_in_shape;

    const char *list_end;  /* of the `[...]` or `array<...>` being crossed */
    const char *shape_end; /* of the `<[...]` of a dialect's type */
    const char *fixed_end; /* of the shape of data that has a value for each element */
    bool names_sizes;      /* some word so far has */
};

static struct size_scan sizes_in(struct context *context, struct text text)
{
    return (struct size_scan){scanner_of(context, text), .list_end = text.start,
                              .shape_end = text.start, .fixed_end = text.start};
}

/* The first `mark` from the scanner's place on, or the end of its text. */
static const char *next_mark(const struct scanner *scanner, const char *mark)
{
    const char *place = text_find(text_between(scanner->at, scanner->end), text_from(mark));
    return place ? place : scanner->end;
}

/* Data holds sizes only as a short list, and then its op says so. Only a splat fits any shape. */
static void see_elements(struct size_scan *scan)
{
    struct scanner *scanner = &scan->scanner;
    struct typed_literal typed =
        split_typed_literal(scanner->context, text_between(scanner->text.start, scanner->end));
    if (!typed.literal.start)
        return;
    if (typed.type.start && (text_has(typed.literal, ',') || text_has(typed.literal, '"')))
        scan->fixed_end = text_end(typed.type);
    if (!scan->names_sizes)
        scanner->at = text_end(typed.literal);
    else
        scan->list_end = text_end(typed.literal);
}

static void see_word(struct size_scan *scan, struct text word)
{
    static const char *const stems[] = {"limit", "shape", "size", "slice", "view"};
    for (size_t i = 0; i < COUNT_OF(stems); i++)
        scan->names_sizes |= text_find(word, text_from(stems[i])) != NULL;
    if (text_ends_with(word, TEXT("SegmentSizes")))
        scan->scanner.at = next_mark(&scan->scanner, ">");
    else if (text_is(word, "array"))
        scan->list_end = next_mark(&scan->scanner, ">");
}

static bool is_size(struct size_scan *scan)
{
    const struct scanner *scanner = &scan->scanner;
    const char *at = scanner->text.start;
    struct text after = text_between(scanner->at, scanner->end);
    scan->is_in_shape = text_starts_with(after, TEXT("x")) || text_starts_with(after, TEXT("]x")) ||
                        at < scan->shape_end;
    if (!text_to_size(scanner->text, &scan->size) || scan->size < 2 ||
        (at > scanner->start && at[-1] == '-'))
        return false;
    if (scan->is_in_shape)
        return at >= scan->fixed_end;
    if (scan->size < SMALL_SIZE)
        return at < scan->list_end && scan->names_sizes;
    return at < scan->list_end || scan->names_sizes || !text_starts_with(after, TEXT(" : ")) ||
           text_starts_with(after, TEXT(" : index"));
}

static bool next_size(struct size_scan *scan)
{
    struct scanner *scanner = &scan->scanner;
    while (scanner_next(scanner, LEXEME_NUMBER | LEXEME_WORD | LEXEME_MARK | LEXEME_DIALECT |
                                     LEXEME_ELEMENTS | LEXEME_LOCATION | LEXEME_LOCATION_VALUE)) {
        struct text after = text_between(scanner->at, scanner->end);
        if (scanner->kind == LEXEME_NUMBER && is_size(scan))
            return true;
        if (scanner->kind == LEXEME_WORD)
            see_word(scan, scanner->text);
        else if (scanner->kind == LEXEME_ELEMENTS)
            see_elements(scan);
        else if (text_is(scanner->text, "[") && scanner->at > scan->list_end)
            scan->list_end = next_mark(scanner, "]");
        else if (scanner->kind == LEXEME_DIALECT && *scanner->text.start == '!' &&
                 text_starts_with(after, TEXT("<[")))
            scan->shape_end = next_mark(scanner, "]");
    }
    return false;
}

/* A place where a size stands. The root stands for the aliases. */
struct occurrence {
    struct op *op;
    struct text text;
    size_t size;
    bool is_in_shape;
};

typedef VECTOR(struct occurrence) occurrence_vector;

static void scan_text(struct edit *edit, struct op *op, struct text text, occurrence_vector *found)
{
    struct size_scan scan = sizes_in(edit->context, text);
    if (op && op->parent)
        see_word(&scan, op_name(edit->document, op)->text);
    while (next_size(&scan))
        VECTOR_PUSH(edit->context, found,
                    (struct occurrence){op, scan.scanner.text, scan.size, scan.is_in_shape});
}

static void scan_op(struct edit *edit, struct op *op, occurrence_vector *found)
{
    text_vector pieces = {0};
    op_own_text(edit->document, op, &pieces);
    for (size_t i = 0; i < pieces.count; i++)
        scan_text(edit, op, pieces.items[i], found);
    VECTOR_RELEASE(edit->context, &pieces);
}

static occurrence_vector find_occurrences(struct edit *edit)
{
    occurrence_vector found = {0};
    for (const struct alias *alias = edit->document->aliases.first; alias; alias = alias->next)
        scan_text(edit, edit->document->root, alias->value, &found);
    FOR_EACH_EDITED_OP (op, edit)
        scan_op(edit, op, &found);
    return found;
}

/* Those of the ops of --keep, and of the entries' arguments. */
static occurrence_vector find_fixed(struct edit *edit)
{
    const struct interner *signatures = &edit->entries->signatures;
    occurrence_vector fixed = {0};
    for (size_t i = 0; i < signatures->entries.count; i++)
        scan_text(edit, NULL, signatures->entries.items[i].text, &fixed);
    struct dependencies needed = {0};
    FOR_EACH_EDITED_OP (op, edit) {
        if (map_get(&edit->kept, op->start)) {
            scan_op(edit, op, &fixed);
            dependencies_add(edit->document, &needed, op);
        }
    }
    for (size_t i = 0; i < needed.aliases.count; i++)
        scan_text(edit, NULL, needed.aliases.items[i]->value, &fixed);
    return fixed;
}

static int compare_targets(const void *a, const void *b)
{
    return ORDER_OF(((const struct target *)a)->number, ((const struct target *)b)->number);
}

/* A target's number is a size. The largest come last, and so are tried first. */
void list_sizes(struct edit *edit)
{
    occurrence_vector found = find_occurrences(edit);
    occurrence_vector fixed = find_fixed(edit);
    struct map seen = {0};
    edit->has_more_levels = edit->level < LEVEL_SMALL;
    for (size_t i = 0; i < fixed.count; i++)
        *map_place_size(edit->context, &seen, edit, fixed.items[i].size) = true;
    for (size_t i = 0; i < found.count; i++) {
        struct occurrence occurrence = found.items[i];
        if (occurrence.is_in_shape && (edit->level == LEVEL_ONE || occurrence.size > SMALL_SIZE) &&
            !(*map_place_size(edit->context, &seen, edit, occurrence.size))++)
            add_target(edit, NULL, NULL, occurrence.size);
    }
    VECTOR_SORT(&edit->targets, compare_targets);
    VECTOR_RELEASE(edit->context, &found);
    VECTOR_RELEASE(edit->context, &fixed);
    map_release(edit->context, &seen);
}

/* The divisor leaves a factor, since level 0 has tried a lone size as 1. */
static size_t common_divisor(struct target_list batch)
{
    size_t divisor = batch.items->number;
    FOR_EACH_TARGET (target, batch) {
        for (size_t other = target->number; other;) {
            size_t rest = divisor % other;
            divisor = other;
            other = rest;
        }
    }
    divisor /= divisor == batch.items->number && divisor % 2 == 0 ? 2 : 1;
    return divisor ? divisor : 1;
}

void shrink_sizes(struct edit *edit, struct target_list batch)
{
    occurrence_vector found = find_occurrences(edit);
    size_t divisor = common_divisor(batch);
    for (size_t i = 0; i < found.count; i++) {
        struct occurrence occurrence = found.items[i];
        if (!bsearch(&(struct target){.number = occurrence.size}, batch.items, batch.count,
                     sizeof *batch.items, compare_targets))
            continue;
        size_t size = edit->level == LEVEL_ONE       ? 1
                      : edit->level == LEVEL_DIVIDED ? occurrence.size / divisor
                                                     : SMALL_SIZE;
        rewriter_replace_text(edit->rewriter, occurrence.op, occurrence.text,
                              arena_format(edit->context, "%zu", size));
    }
    FOR_EACH_TARGET (target, batch)
        edit->spared += edit->level == LEVEL_DIVIDED && target->number / divisor > SMALL_SIZE;
}
