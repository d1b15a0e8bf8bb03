/* Erases results, and what an op's own syntax says of its regions' arguments. These patch the text
 * before it is spelled, and note that it then spells the changed record. */
#include "core/dialect/conventions.h"
#include "core/rewrite/lists.h"
#include "core/rewrite/spelling.h"

static _Noreturn void fail_hidden(struct rewriter *rewriter, const struct op *op, const char *what)
{
    fail_at(rewriter->context, op_place(rewriter->document, op),
            "cannot drop %s: the text of '%.*s' does not show it plainly", what,
            TEXT_SHOWN(op_name(rewriter->document, op)->text));
}

static struct record *own_spelled_record(struct rewriter *rewriter, struct op *op)
{
    struct op_edits *edits = op_edit(rewriter->document, op);
    struct record *spelled = arena_copy(rewriter->context, edits->spelled, 1, sizeof *spelled);
    edits->spelled = spelled;
    return spelled;
}

/* `text` with the parentheses that stand directly around it, if there are any. */
static struct text with_parentheses(const struct op *op, struct text text)
{
    const char *open = mark_before(op, text.start);
    const char *close = mark_after(op, text_end(text));
    return *open == '(' && *close == ')' ? text_between(open, close + 1) : text;
}

/* A function type keeps an empty list. Any other goes with its arrow or colon. */
static void cut_types(struct rewriter *rewriter, struct op *op, text_vector *types)
{
    struct document *document = rewriter->document;
    struct text function_type = op_written_record(document, op)->spelling->function_type;
    cut_list_items(document, op, types);
    for (size_t i = 0; i < types->count; i++) {
        struct text list = with_parentheses(op, types->items[i]);
        const char *mark = mark_before(op, list.start);
        if (text_holds_place(function_type, list.start))
            op_patch(document, op, list, TEXT("()"));
        else if (*mark == ':' || (*mark == '>' && *--mark == '-'))
            cut_with_blanks(document, op, text_between(mark, text_end(list)));
        else
            fail_hidden(rewriter, op, "a type");
    }
    VECTOR_RELEASE(rewriter->context, types);
}

static struct text written_result_type(const struct record *written, size_t number)
{
    const struct presumption *presumption = written->presumption;
    if (number >= written->result_count)
        return NO_TEXT;
    return !written->results[number].type.start && presumption && presumption->results
               ? presumption->results[number]
               : written->results[number].type;
}

static struct value *route_renumbered(struct use *use, void *value)
{
    use_mark_rewritten(use);
    return value;
}

/* Results lie before their op, last first, so those that stay can close up. */
static void close_up_results(struct rewriter *rewriter, struct op *op)
{
    uint32_t count = 0;
    for (size_t i = 0; i < op->result_count; i++) {
        struct value *result = op_result(op, i);
        if (result->flags & VALUE_ERASED) {
            rewriter_replace_uses(rewriter, result, NULL, TYPES_AGREE, NULL);
            continue;
        }
        struct value *kept = op_result(op, count++);
        kept->name = result->name;
        kept->flags = result->flags;
        value_route_uses(result, route_renumbered, kept);
    }
    op->result_count = count;
    op_edit(rewriter->document, op)->has_new_results = true;
}

static void remove_results(struct rewriter *rewriter, struct op *op)
{
    struct context *context = rewriter->context;
    const struct record *written = op_written_record(rewriter->document, op);
    struct record *record = change_record(rewriter, op, "drop a result");
    struct record_value *kept = arena_array(context, record->result_count, sizeof *kept);
    uint32_t count = 0;
    text_vector types = {0};
    for (size_t i = 0; i < record->result_count; i++) {
        struct text type = written_result_type(written, i);
        if (!(op_result(op, i)->flags & VALUE_ERASED)) {
            kept[count] = record->results[i];
            kept[count].index = count;
            count++;
        } else if (op_holds_text(op, type) &&
                   (!i || type.start != written_result_type(written, i - 1).start) &&
                   type.start != written_result_type(written, i + 1).start) {
            VECTOR_PUSH(context, &types, type);
        } else {
            fail_hidden(rewriter, op, "a result");
        }
    }
    cut_types(rewriter, op, &types);
    close_up_results(rewriter, op);
    struct record *spelled = own_spelled_record(rewriter, op);
    spelled->results = record->results = kept;
    spelled->result_count = record->result_count = count;
}

/* `keyword(...)` goes whole. The op's own name keeps its parentheses. */
static void cut_assignments(struct rewriter *rewriter, struct op *op, text_vector *items)
{
    struct document *document = rewriter->document;
    cut_list_items(document, op, items);
    for (size_t i = 0; i < items->count; i++) {
        struct text list = with_parentheses(op, items->items[i]);
        const char *start = list.start;
        while (start > op->start && byte_is(start[-1], BYTE_IDENTIFIER))
            start--;
        if (*list.start != '(')
            fail_hidden(rewriter, op, "an argument");
        if (start == op_place(document, op))
            op_patch(document, op, list, TEXT("()"));
        else
            cut_with_blanks(document, op, text_between(start, text_end(list)));
    }
    VECTOR_RELEASE(rewriter->context, items);
}

static void drop_erased_arguments(struct context *context, const struct block *entry,
                                  struct record_region *region)
{
    struct record_value *arguments =
        arena_array(context, region->argument_count, sizeof *arguments);
    struct text *locations = arena_array(context, region->argument_count, sizeof *locations);
    size_t count = 0;
    for (size_t i = 0; i < region->argument_count; i++) {
        uint32_t index = region->arguments[i].index;
        if (index < entry->argument_count && entry->arguments[index].value.flags & VALUE_ERASED)
            continue;
        locations[count] = region->argument_locations[i];
        arguments[count++] = region->arguments[i];
    }
    region->arguments = arguments;
    region->argument_locations = locations;
    region->argument_count = count;
}

static struct text written_operand_type(const struct record *written, const struct use *use)
{
    uint32_t number = written->operand_numbers[use->index];
    struct text type = number != NO_INDEX ? written->operands[number].type : NO_TEXT;
    return !type.start && written->presumption ? written->presumption->operands[use->index] : type;
}

static void remove_header_arguments(struct rewriter *rewriter, struct op *op)
{
    struct context *context = rewriter->context;
    const struct record *written = op_written_record(rewriter->document, op);
    struct record *record = change_record(rewriter, op, "drop an argument");
    text_vector assignments = {0};
    text_vector types = {0};
    const struct block *entry = op_regions(op)->first;
    for (size_t i = 0; i < entry->argument_count; i++) {
        struct value *argument = &entry->arguments[i].value;
        struct use *use = (struct use *)argument_initializer(argument);
        if (!(argument->flags & VALUE_ERASED))
            continue;
        if (!use)
            fail_hidden(rewriter, op, "an argument");
        rewriter_replace_uses(rewriter, argument, NULL, TYPES_AGREE, NULL);
        use_drop(use);
        VECTOR_PUSH(context, &assignments,
                    text_between(value_as_argument(argument)->place,
                                 text_end(use_text(rewriter->document, use))));
        if (op_holds_text(op, written_operand_type(written, use)))
            VECTOR_PUSH(context, &types, written_operand_type(written, use));
    }
    cut_assignments(rewriter, op, &assignments);
    cut_types(rewriter, op, &types);
    remove_erased_operands(rewriter, op);
    struct record_region *regions =
        arena_copy(context, record->regions, record->region_count, sizeof *regions);
    for (size_t i = 0; i < record->region_count; i++)
        if (regions[i].index == 0 || regions[i].shares_arguments)
            drop_erased_arguments(context, op_regions(op)->first, &regions[i]);
    record->regions = regions;
    *own_spelled_record(rewriter, op) = *record;
}

void rewriter_erase_value(struct rewriter *rewriter, struct value *value)
{
    struct op *op = value_owner(value);
    struct block *block = value_as_argument(value) ? value_block(value) : NULL;
    bool is_parameter =
        block && block == block->parent->first && op_is_function(rewriter->document, op);
    value->flags |= VALUE_ERASED;
    note_edit(rewriter);
    if (is_parameter)
        change_signature(rewriter, op);
    if (block && (is_parameter || !(value->flags & VALUE_IN_HEADER)))
        log_reshaped(rewriter, block);
    else if (block && block->parent != op_regions(op))
        fail_hidden(rewriter, op, "an argument");
    else
        VECTOR_PUSH(rewriter->context, &rewriter->log.erased_values, value);
}

/* An op's results go before its arguments. */
void remove_erased_values(struct rewriter *rewriter)
{
    const value_vector *values = &rewriter->log.erased_values;
    op_vector owners[2] = {0};
    struct map seen = {0};
    for (size_t i = 0; i < values->count; i++) {
        struct op *op = value_owner(values->items[i]);
        bool is_argument = value_as_argument(values->items[i]) != NULL;
        if (!(*map_place_size(rewriter->context, &seen, op, is_argument))++)
            VECTOR_PUSH(rewriter->context, &owners[is_argument], op);
    }
    for (size_t i = 0; i < owners[0].count; i++)
        remove_results(rewriter, owners[0].items[i]);
    for (size_t i = 0; i < owners[1].count; i++)
        remove_header_arguments(rewriter, owners[1].items[i]);
    VECTOR_RELEASE(rewriter->context, &owners[0]);
    VECTOR_RELEASE(rewriter->context, &owners[1]);
    map_release(rewriter->context, &seen);
}
