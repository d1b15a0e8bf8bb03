#include "core/compare/equality.h"

#include "core/syntax/scanner.h"

enum {
    CROSSINGS_CHECKED = 64
};

/* Two definitions in rows that show as removed and added, whose users need not show as well. */
struct replacement {
    struct reference before, after;
    const struct replacement *older; /* in the same gap */
};

static size_t definition_number(struct reference reference)
{
    return (size_t)reference.kind << 30 | reference.number;
}

static bool precedes(struct reference a, struct reference b)
{
    return a.row != b.row ? a.row < b.row : definition_number(a) < definition_number(b);
}

/* Two changed ops that trade users are more likely to be swapped operands. */
static bool crosses(const struct replacement *older, struct reference before,
                    struct reference after)
{
    for (size_t i = 0; older && i < CROSSINGS_CHECKED; i++, older = older->older)
        if (precedes(older->before, before) != precedes(older->after, after))
            return true;
    return false;
}

static int64_t values_after(const struct row *row, struct reference reference)
{
    uint32_t count = reference.kind == DEFINES_RESULT ? row->op->result_count : row->argument_count;
    return (int64_t)count - reference.number;
}

/* A value moves along its list only as far as others have come or gone. */
static bool keeps_its_place(const struct row *first, struct reference before,
                            const struct row *second, struct reference after)
{
    if (before.kind != after.kind || before.kind == DEFINES_BLOCK)
        return true;
    int64_t gained_ahead = (int64_t)after.number - before.number;
    int64_t gained_behind = values_after(second, after) - values_after(first, before);
    return gained_ahead * gained_behind >= 0;
}

/* Null unless the definition has only moved, or has been changed where it stands. */
static struct replacement *try_replacement(struct equality *equality, struct reference before,
                                           struct reference after)
{
    const struct pairing *pairing = equality->pairing;
    struct context *context = pairing->before->context;
    const struct row *first = row_at(pairing->before, before.row);
    const struct row *second = row_at(pairing->after, after.row);
    struct replacement replacement = {before, after, NULL};
    if (first->shape == second->shape && definition_number(before) == definition_number(after) &&
        !rows_conflict(pairing, first, second))
        return arena_copy(context, &replacement, 1, sizeof replacement);
    if (first->gap != second->gap || !keeps_its_place(first, before, second, after))
        return NULL;
    void **newest = map_place(context, &equality->newest_in_gaps, equality, first->gap);
    if (crosses(*newest, before, after))
        return NULL;
    replacement.older = *newest;
    return *newest = arena_copy(context, &replacement, 1, sizeof replacement);
}

static bool is_replaced_by(struct equality *equality, struct reference before,
                           struct reference after)
{
    struct context *context = equality->pairing->before->context;
    void **first = map_place(context, &equality->replacements[BEFORE],
                             row_at(equality->pairing->before, before.row)->text.start,
                             definition_number(before));
    void **second = map_place(context, &equality->replacements[AFTER],
                              row_at(equality->pairing->after, after.row)->text.start,
                              definition_number(after));
    if (!*first && !*second)
        *first = *second = try_replacement(equality, before, after);
    return *first && *first == *second;
}

/* Labels that are new on both sides come out equal, which pairs the attributes that bear them. */
static bool distincts_correspond(const struct pairing *pairing, const struct row *before,
                                 const struct row *after)
{
    struct speller *first = &pairing->before->distinct_speller;
    struct speller *second = &pairing->after->distinct_speller;
    if (first->next_label < second->next_label)
        first->next_label = second->next_label;
    second->next_label = first->next_label;
    return spell(first, row_pattern(pairing->before, before)) ==
           spell(second, row_pattern(pairing->after, after));
}

bool rows_are_equal(struct equality *equality, const struct row *before, const struct row *after)
{
    const struct pairing *pairing = equality->pairing;
    if (before->shape != after->shape || rows_conflict(pairing, before, after))
        return false;
    for (size_t i = 0; i < before->reference_count; i++) {
        struct reference first = row_reference(pairing->before, before, i);
        if (first.row != NO_ROW && row_at(pairing->before, first.row)->partner == NO_ROW &&
            !is_replaced_by(equality, first, row_reference(pairing->after, after, i)))
            return false;
    }
    return !(row_spelling(pairing->before, before) & SPELLING_HAS_DISTINCT) ||
           distincts_correspond(pairing, before, after);
}

/* As in `: i32 loc(#loc7)`. */
static bool is_location_of_op(struct text text, struct text name)
{
    struct text before = text_between(text.start, name.start);
    return text_ends_with(before, TEXT(" loc(")) && before.length > 5 &&
           !text_has(TEXT("=,[ \t\n"), name.start[-6]);
}

/* This search also finds what stands in strings and comments, which does no harm. */
static bool aliases_agree(const struct pairing *pairing, struct text text, char sigil)
{
    const char *end = text_end(text);
    for (const char *at = text.start; (at = memchr(at, sigil, (size_t)(end - at))) != NULL;) {
        struct text name = text_between(at, suffix_end(at));
        at = name.start + 1;
        const struct alias *first = aliases_find(&pairing->before->document->aliases, name);
        const struct alias *second = aliases_find(&pairing->after->document->aliases, name);
        if (!first != !second)
            return false;
        if (!first || is_location_of_op(text, name))
            continue;
        spelling spelled = spell(&pairing->before->speller, name);
        if (spelled & SPELLING_HAS_DISTINCT || spelled != spell(&pairing->after->speller, name))
            return false;
    }
    return true;
}

static bool blobs_agree(const struct pairing *pairing, struct text text)
{
    if ((!pairing->before->document->resources.count &&
         !pairing->after->document->resources.count) ||
        !text_find(text, TEXT("dense_resource")))
        return true;
    struct scanner scanner = scanner_of(pairing->before->context, text);
    while (scanner_next(&scanner, LEXEME_ELEMENTS)) {
        struct text key = scanner_take_resource_key(&scanner);
        if (!key.start)
            continue;
        const struct resource *first = blobs_find(&pairing->before->blobs, key);
        const struct resource *second = blobs_find(&pairing->after->blobs, key);
        if (!first != !second || (first && blobs_content(&pairing->before->blobs, first) !=
                                               blobs_content(&pairing->after->blobs, second)))
            return false;
    }
    return true;
}

static bool sees_no_outer_value(const struct document *document, const struct op *op)
{
    return op_has_trait(document, op, TRAIT_ISOLATED) || !op_regions(op);
}

/* The numbers of distinct attributes pair up across the whole file, so those need a closer look. */
bool units_are_identical(const struct pairing *pairing, const struct row *before,
                         const struct row *after)
{
    struct text text = before->text;
    return before->shape == after->shape && text_equal(text, after->text) &&
           sees_no_outer_value(pairing->before->document, before->op) &&
           aliases_agree(pairing, text, '#') && aliases_agree(pairing, text, '!') &&
           blobs_agree(pairing, text) && !text_find(text, TEXT("distinct"));
}
