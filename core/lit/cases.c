#include "core/lit/cases.h"

#include "core/dialect/conventions.h"
#include "core/dialect/scripts.h"
#include "core/ir/operation.h"

struct cases cases_begin(struct context *context, const struct lit_test *test, struct text text)
{
    struct cases cases = {context, test, .lines = lines_read(context, test, text)};
    cases.roles = arena_array(context, cases.lines.count, sizeof *cases.roles);
    for (size_t i = 0; i < cases.lines.count; i++)
        cases.roles[i] = (struct line_role){NO_CASE, NO_CASE, false};
    return cases;
}

bool cases_share_checks(const struct cases *cases)
{
    for (size_t i = 0; i < cases->lines.count; i++)
        if (cases->lines.items[i].kind == COMMENT_CHECK && cases->roles[i].owner == NO_CASE)
            return true;
    return false;
}

bool line_is_banner(const struct test_line *line)
{
    return line->kind == COMMENT_PROSE && !line->has_code &&
           (text_find(line->comment, TEXT("----")) || text_find(line->comment, TEXT("====")) ||
            text_find(line->comment, TEXT("/////")) || text_find(line->comment, TEXT("****")));
}

static bool is_module(struct document *document, const struct op *op)
{
    if (!op_has_regions(op) || op_is_function(document, op))
        return false;
    if (op_is_symbol_table(document, op))
        return true;
    FOR_EACH_REGION (region, op)
        FOR_EACH_BLOCK (block, region)
            FOR_EACH_OP (member, block)
                if (op_is_symbol(member) || op_is_symbol_table(document, member))
                    return true;
    return false;
}

static bool shares_lines(const struct cases *cases, const struct test_case *item)
{
    const struct test_line *first = &cases->lines.items[item->first_line];
    const struct test_line *last = &cases->lines.items[item->last_line];
    return text_trim(text_between(first->text.start, item->op->start)).length ||
           text_end(line_code(last)) > item->op->end;
}

static void add_case(struct cases *cases, struct document *document, struct op *op, size_t parent)
{
    struct test_case item = {
        op,
        op_is_symbol(op) ? op_symbol(document, op) : NO_TEXT,
        parent,
        cases->items.count + 1,
        line_at(&cases->lines, op->start),
        line_at(&cases->lines, op->end - 1),
        .is_module = is_module(document, op),
        .is_script = op_is_script(document, op),
    };
    item.is_run = !item.is_module && !item.name.start;
    item.is_script |= parent != NO_CASE && cases->items.items[parent].is_script;
    item.shares_lines = shares_lines(cases, &item);
    struct test_case *last = op->previous ? &VECTOR_LAST(&cases->items) : NULL;
    if (item.is_run && last && last->is_run && last->parent == parent &&
        last->is_script == item.is_script) {
        last->last_line = item.last_line;
        return;
    }
    VECTOR_PUSH(cases->context, &cases->items, item);
    map_put_size(cases->context, &cases->numbers, op->start, cases->items.count);
}

static void hold_lines(struct cases *cases, size_t index, size_t first, size_t limit)
{
    for (size_t line = first; line < limit; line++)
        cases->roles[line].holder = index;
}

/* Gives a module the lines between its members, so that each line is visited once. */
static void finish_case(struct cases *cases, size_t index)
{
    struct test_case *item = &cases->items.items[index];
    size_t line = item->top = item->first_line;
    item->bottom = item->last_line;
    for (size_t i = index + 1; i < item->member_limit; i = cases->items.items[i].member_limit) {
        hold_lines(cases, index, line, cases->items.items[i].first_line);
        line = cases->items.items[i].last_line + 1;
    }
    hold_lines(cases, index, line, item->last_line + 1);
}

void cases_add(struct cases *cases, struct document *document)
{
    size_t first = cases->items.count;
    for (struct op *op = walk_next(document->root, document->root); op;) {
        struct op *parent = op_parent(op);
        add_case(cases, document, op, parent == document->root ? NO_CASE : case_of(cases, parent));
        op = VECTOR_LAST(&cases->items).is_module ? walk_next(op, document->root)
                                                  : walk_past(op, document->root);
    }
    for (size_t i = cases->items.count; i-- > first;) {
        const struct test_case *item = &cases->items.items[i];
        struct test_case *parent =
            item->parent == NO_CASE ? NULL : &cases->items.items[item->parent];
        if (parent && parent->member_limit < item->member_limit)
            parent->member_limit = item->member_limit;
        finish_case(cases, i);
    }
}
