/* Erases blocks, results, and what an op's own syntax says of its regions' arguments. These patch
 * the text at once, and note that it then spells the changed record. */
#include "core/dialect/conventions.h"
#include "core/rewrite/lists.h"
#include "core/rewrite/spelling.h"

/* With its line, if that holds nothing else but a comment. */
static struct text label_extent(const struct op *parent, const struct block *block)
{
    struct text label = {block->label, block->label_length};
    const char *start = label.start;
    const char *end = text_end(label);
    while (start[-1] == ' ' || start[-1] == '\t')
        start--;
    while (*end == ' ' || *end == '\t')
        end++;
    if (end[0] == '/' && end[1] == '/')
        end = lexer_comment_end(end, parent->end);
    end += *end == '\r';
    return start[-1] == '\n' && *end == '\n' ? text_between(start, end + 1) : label;
}

void rewriter_erase_block(struct rewriter *rewriter, struct block *block)
{
    struct op *parent = block->parent->parent;
    FOR_EACH_OP (op, block)
        if (!(op->flags & OP_ERASED))
            rewriter_erase(rewriter, op);
    for (size_t i = 0; i < block->argument_count; i++)
        rewriter_erase_argument(rewriter, &block->arguments[i].value);
    note_edit(rewriter);
    block->is_erased = true;
    op_patch(rewriter->document, parent, label_extent(parent, block), TEXT(""));
}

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

void rewriter_erase_empty_else(struct rewriter *rewriter, struct op *op)
{
    struct text text = op_empty_else(rewriter->document, op);
    struct record *record = change_record(rewriter, op, "drop a region");
    struct record_region *regions =
        arena_copy(rewriter->context, record->regions, record->region_count, sizeof *regions);
    for (size_t i = 0; i < record->region_count; i++)
        if (regions[i].index == 1)
            regions[i] = (struct record_region){.index = NO_INDEX};
    own_spelled_record(rewriter, op)->regions = record->regions = regions;
    op_regions(op)->next = NULL;
    op_patch(rewriter->document, op, text, TEXT(""));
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

static bool is_written(const struct op *op, struct text text)
{
    return text_holds_place(text_between(op->start, op->end), text.start);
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
static void close_up_results(struct rewriter *rewriter, struct op *op, const bool *is_erased)
{
    uint32_t count = 0;
    for (size_t i = 0; i < op->result_count; i++) {
        struct value *result = op_result(op, i);
        if (is_erased[i]) {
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

void rewriter_erase_results(struct rewriter *rewriter, struct op *op, const bool *is_erased)
{
    struct context *context = rewriter->context;
    const struct record *written = op_written_record(rewriter->document, op);
    rewriter_flush(rewriter);
    struct record *record = change_record(rewriter, op, "drop a result");
    struct record_value *kept = arena_array(context, record->result_count, sizeof *kept);
    uint32_t count = 0;
    text_vector types = {0};
    for (size_t i = 0; i < record->result_count; i++) {
        struct text type = written_result_type(written, i);
        if (!is_erased[i]) {
            kept[count] = record->results[i];
            kept[count].index = count;
            count++;
        } else if (is_written(op, type) &&
                   (!i || type.start != written_result_type(written, i - 1).start) &&
                   type.start != written_result_type(written, i + 1).start) {
            VECTOR_PUSH(context, &types, type);
        } else {
            fail_hidden(rewriter, op, "a result");
        }
    }
    cut_types(rewriter, op, &types);
    close_up_results(rewriter, op, is_erased);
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

void rewriter_erase_header_arguments(struct rewriter *rewriter, struct op *op,
                                     const value_vector *arguments)
{
    struct context *context = rewriter->context;
    const struct record *written = op_written_record(rewriter->document, op);
    rewriter_flush(rewriter);
    struct record *record = change_record(rewriter, op, "drop an argument");
    text_vector assignments = {0};
    text_vector types = {0};
    for (size_t i = 0; i < arguments->count; i++) {
        struct value *argument = arguments->items[i];
        struct use *use = (struct use *)argument_initializer(argument);
        if (!use || value_block(argument) != op_regions(op)->first)
            fail_hidden(rewriter, op, "an argument");
        rewriter_replace_uses(rewriter, argument, NULL, TYPES_AGREE, NULL);
        argument->flags |= VALUE_ERASED;
        use_drop(use);
        VECTOR_PUSH(
            context, &assignments,
            text_between(value_as_argument(argument)->place, text_end(use_text(context, use))));
        if (is_written(op, written_operand_type(written, use)))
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

void rewriter_erase_signature_attributes(struct rewriter *rewriter, struct op *function)
{
    struct document *document = rewriter->document;
    struct text signature = op_written_record(document, function)->spelling->signature;
    struct record *record = change_record(rewriter, function, "drop attributes");
    record_set_entry(rewriter->context, record, TEXT("arg_attrs"), NULL);
    record_set_entry(rewriter->context, record, TEXT("res_attrs"), NULL);
    if (!signature.start)
        return;
    struct record *spelled = own_spelled_record(rewriter, function);
    record_set_entry(rewriter->context, spelled, TEXT("arg_attrs"), NULL);
    record_set_entry(rewriter->context, spelled, TEXT("res_attrs"), NULL);
    struct lexer lexer;
    for (lexer_init(&lexer, rewriter->context, signature); lexer.kind != TOKEN_END;) {
        const char *start = lexer.start;
        if ((*start != '{' && *start != '<') || !skip_brackets(&lexer))
            lexer_next(&lexer);
        else if (*start == '{')
            cut_with_blanks(document, function, lexer_since(&lexer, start));
    }
}
