#include "core/lit/hoisting.h"

#include "core/dialect/conventions.h"

static bool is_plain_case(struct document *document, const struct op *op)
{
    return op_parent(op) == document->root && op_is_function(document, op) &&
           source_indentation(document->source, op->start).length + 1 ==
               source_locate(document->source, op->start).column;
}

bool needs_hoisting(struct document *document, const match_vector *selection,
                    const struct op *anchor)
{
    struct dependencies needed = {0};
    bool is_needed = false;
    if (!document->aliases.first || !is_plain_case(document, anchor))
        return false;
    for (size_t i = 0; i < selection->count; i++)
        if (!is_plain_case(document, selection->items[i].op) || selection->items[i].op == anchor)
            return false;
    for (size_t i = 0; i < selection->count; i++)
        dependencies_add(document, &needed, selection->items[i].op);
    for (size_t i = 0; i < needed.aliases.count; i++)
        is_needed |= !alias_is_location(needed.aliases.items[i]) &&
                     needed.aliases.items[i]->start > anchor->start &&
                     needed.aliases.items[i]->start < VECTOR_LAST(selection).op->start;
    dependencies_release(document->context, &needed);
    return is_needed;
}

/* The printed lines of each selected case become a newcomer's. */
static void lift_cases(struct edited_chunk *chunk, const bool *is_selected)
{
    struct trace *trace = &chunk->trace;
    for (size_t i = 0; i < trace->lines.count; i++) {
        struct traced_line *line = &trace->lines.items[i];
        if (line->entry != NO_ENTRY || line->holder == NO_CASE || !is_selected[line->holder])
            continue;
        if (chunk->ops[line->holder])
            VECTOR_PUSH(chunk->cases.context, &trace->newcomers,
                        (struct newcomer){chunk->ops[line->holder], line->holder, .first_line = i});
        chunk->ops[line->holder] = NULL;
        line->entry = trace->newcomers.count - 1;
        VECTOR_LAST(&trace->newcomers).line_limit = i + 1;
    }
}

/* They all go to the first newcomer, in their order. */
static void lift_aliases(struct edited_chunk *chunk, const struct dependencies *needed,
                         const struct op *anchor)
{
    const struct cases *cases = &chunk->cases;
    bool *is_lifted = arena_array(cases->context, cases->lines.count, sizeof *is_lifted);
    for (size_t i = 0; i < needed->aliases.count; i++) {
        const struct alias *alias = needed->aliases.items[i];
        size_t first = line_at(&cases->lines, alias->start);
        if (alias->start > anchor->start && !alias_is_location(alias) &&
            text_holds_place(cases->lines.items[first].text, alias->start) &&
            cases->roles[first].holder == NO_CASE &&
            source_holds(chunk->respeller.document->source, alias->value.start))
            memset(is_lifted + first, true,
                   line_at(&cases->lines, text_end(alias->value) - 1) + 1 - first);
    }
    for (size_t i = 0; i < chunk->trace.lines.count; i++) {
        struct traced_line *line = &chunk->trace.lines.items[i];
        if (line->entry == NO_ENTRY && line->line.origin != NO_LINE &&
            is_lifted[line->line.origin]) {
            line->entry = 0;
            VECTOR_PUSH(cases->context, &chunk->trace.newcomers.items->alias_lines, i);
        }
    }
}

void hoist_cases(struct edited_chunk *chunk, const bool *is_selected, const struct op *anchor,
                 bool is_before)
{
    struct trace *trace = &chunk->trace;
    struct dependencies needed = {0};
    if (!trace->newcomers.count)
        lift_cases(chunk, is_selected);
    for (size_t i = 0; i < trace->newcomers.count; i++) {
        trace->newcomers.items[i].neighbour = case_of(&chunk->cases, anchor);
        trace->newcomers.items[i].is_before = is_before;
        dependencies_add(chunk->respeller.document, &needed, trace->newcomers.items[i].op);
    }
    if (trace->newcomers.count)
        lift_aliases(chunk, &needed, anchor);
    dependencies_release(chunk->cases.context, &needed);
}
