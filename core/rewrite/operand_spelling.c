/* Takes erased operands out of an op's record and text. */
#include "core/dialect/conventions.h"
#include "core/rewrite/lists.h"
#include "core/rewrite/spelling.h"

static bool is_erased(const struct op *op, const struct record_value *operand)
{
    return !op_uses(op)[operand->index].value;
}

/* Each size counts the operands of one group. */
static void shrink_segments(struct rewriter *rewriter, struct op *op, const struct record *record)
{
    const struct named_attribute *sizes =
        record_attribute(rewriter->context, record, TEXT("operandSegmentSizes"));
    const char *colon = sizes && sizes->value.start ? text_find(sizes->value, TEXT(":")) : NULL;
    if (!colon)
        return;
    struct buffer out = {.context = rewriter->context};
    buffer_string(&out, "array<i32: ");
    struct text list = text_between(colon + 1, text_end(sizes->value) - 1);
    size_t size;
    for (size_t i = 0, number = 0; text_to_size(take_list_item(out.context, &list), &size); i++) {
        size_t kept = 0;
        for (; size-- && number < record->operand_count; number++)
            kept += !is_erased(op, &record->operands[number]);
        buffer_separate(&out, i);
        buffer_number(&out, kept);
    }
    buffer_byte(&out, '>');
    rewriter_set_attribute(rewriter, op, sizes->key, buffer_finish(&out));
}

static void shrink_argument_attributes(struct rewriter *rewriter, struct op *op,
                                       const struct record *record)
{
    text_vector entries = attribute_items(rewriter->document, record, TEXT("arg_attrs"));
    if (entries.count == record->operand_count && op_callee(rewriter->document, op).start) {
        entries.count = 0;
        for (size_t i = 0; i < record->operand_count; i++)
            if (!is_erased(op, &record->operands[i]))
                entries.items[entries.count++] = entries.items[i];
        set_dictionaries(rewriter, op, TEXT("arg_attrs"), TEXT_LIST(entries));
    }
    VECTOR_RELEASE(rewriter->context, &entries);
}

void remove_erased_operands(struct rewriter *rewriter, struct op *op)
{
    struct record *record = op_edits(rewriter->document, op)->record;
    size_t count = 0;
    for (size_t i = 0; i < record->operand_count; i++)
        count += !is_erased(op, &record->operands[i]);
    if (count == record->operand_count)
        return;
    shrink_segments(rewriter, op, record);
    shrink_argument_attributes(rewriter, op, record);
    struct record_value *kept = arena_array(rewriter->context, count, sizeof *kept);
    count = 0;
    for (size_t i = 0; i < record->operand_count; i++)
        if (!is_erased(op, &record->operands[i]))
            kept[count++] = record->operands[i];
    record->operands = kept;
    record->operand_count = count;
    record->operand_numbers = invert_indexes(rewriter->context, kept, count, op->use_count);
}

/* A type that other values have too stays. */
static bool find_items(const struct comparison *comparison, text_vector *items)
{
    struct context *context = comparison->document->context;
    const struct op *op = comparison->op;
    const struct record *written = comparison->written;
    struct map shared = {0};
    for (size_t i = 0; i < written->result_count; i++)
        if (written->results[i].type.start)
            map_add(context, &shared, written->results[i].type.start);
    for (size_t i = 0; i < written->operand_count; i++)
        if (written->operands[i].type.start && !is_erased(op, &written->operands[i]))
            map_add(context, &shared, written->operands[i].type.start);
    bool has_lists =
        op->flags & OP_GENERIC || (!written->is_complete && written->spelling->function_type.start);
    bool fits = written->operand_count == op->use_count;
    for (size_t i = 0; fits && i < written->operand_count; i++) {
        const struct record_value *operand = &written->operands[i];
        if (!is_erased(op, operand))
            continue;
        struct text use = use_text(comparison->document, &op_uses(op)[operand->index]);
        fits = (has_lists || operand->is_variadic) && operand->is_rewritable &&
               *mark_before(op, use.start) != '=';
        VECTOR_PUSH(context, items, use);
        if (fits && map_add(context, &shared, operand->type.start))
            VECTOR_PUSH(context, items, operand->type);
    }
    map_release(context, &shared);
    return fits;
}

/* The widest optional part of the text around `place` that has lost all its operands. */
static struct text emptied_part(const struct comparison *comparison, const char *place)
{
    const struct op *op = comparison->op;
    struct text_list parts = comparison->written->spelling->optional_parts;
    for (size_t i = parts.count; i--;) {
        bool is_empty = text_holds_place(parts.items[i], place);
        for (size_t j = 0; is_empty && j < op->use_count; j++)
            is_empty = !op_uses(op)[j].value ||
                       !text_holds_place(parts.items[i], use_place(&op_uses(op)[j]));
        if (is_empty)
            return parts.items[i];
    }
    return NO_TEXT;
}

/* A list that has lost all its items goes with its optional part, or leaves its brackets. */
static bool cut_whole_list(const struct comparison *comparison, struct text list)
{
    const struct op *op = comparison->op;
    const char *open = mark_before(op, list.start);
    const char *close = mark_after(op, text_end(list));
    bool has_brackets = text_has(TEXT("(["), *open) && text_has(TEXT(")]"), *close);
    struct text part = emptied_part(comparison, list.start);
    if (part.start || has_brackets)
        op_patch(comparison->document, comparison->op, part.start ? part : list, TEXT(""));
    return part.start || has_brackets;
}

bool cut_erased_operands(const struct comparison *comparison)
{
    text_vector items = {0};
    bool fits = find_items(comparison, &items);
    if (fits)
        cut_list_items(comparison->document, comparison->op, &items);
    for (size_t i = 0; fits && i < items.count; i++)
        fits = cut_whole_list(comparison, items.items[i]);
    VECTOR_RELEASE(comparison->document->context, &items);
    return fits;
}
