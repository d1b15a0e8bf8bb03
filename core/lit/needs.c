#include "core/lit/needs.h"

#include "core/dialect/conventions.h"
#include "core/ir/operation.h"
#include "core/ir/symbol_uses.h"

static size_t holder_of(const struct cases *cases, const struct op *op)
{
    return op->parent ? cases->roles[line_at(&cases->lines, op->start)].holder : NO_CASE;
}

/* By case, the cases whose symbols it uses. */
static index_vector *find_uses(const struct cases *cases, struct document *document)
{
    index_vector *uses = arena_array(cases->context, cases->items.count, sizeof *uses);
    symbol_uses_build(document);
    for (size_t i = 0; i < document->symbols->uses.count; i++) {
        const struct symbol_use *use = document->symbols->uses.items[i];
        size_t user = holder_of(cases, use->user);
        if (use->symbol && user != NO_CASE)
            VECTOR_PUSH(cases->context, &uses[user], holder_of(cases, use->symbol));
    }
    return uses;
}

static bool has_script(const struct cases *cases)
{
    for (size_t i = 0; i < cases->items.count; i++)
        if (cases->items.items[i].is_script)
            return true;
    return false;
}

/* A script may look a declaration up by its name, or by its place among the functions. That is for
 * the sake of a case with a body, so another declaration does not need it. `is_chosen` may be null.
 */
static bool *find_reached(const struct cases *cases, const index_vector *uses,
                          const bool *is_chosen)
{
    bool *is_reached = arena_array(cases->context, cases->items.count, sizeof *is_reached);
    bool needs_declarations = !is_chosen;
    for (size_t i = 0; is_chosen && i < cases->items.count; i++)
        needs_declarations |= is_chosen[i] && op_has_regions(cases->items.items[i].op);
    needs_declarations &= has_script(cases);
    index_vector pending = {0};
    for (size_t i = 0; i < cases->items.count; i++) {
        const struct test_case *item = &cases->items.items[i];
        if ((is_chosen && is_chosen[i]) || item->is_script ||
            (needs_declarations && item->name.start && !item->has_label &&
             !op_has_regions(item->op)))
            VECTOR_PUSH(cases->context, &pending, i);
    }
    while (pending.count) {
        size_t index = VECTOR_POP(&pending);
        if (index == NO_CASE || is_reached[index])
            continue;
        is_reached[index] = true;
        VECTOR_PUSH(cases->context, &pending, cases->items.items[index].parent);
        for (size_t i = 0; i < uses[index].count; i++)
            VECTOR_PUSH(cases->context, &pending, uses[index].items[i]);
    }
    VECTOR_RELEASE(cases->context, &pending);
    return is_reached;
}

bool *find_needed_cases(const struct cases *cases, struct document *document, const bool *is_chosen)
{
    return find_reached(cases, find_uses(cases, document), is_chosen);
}

bool *find_needs_of_scripts(const struct cases *cases, struct document *document)
{
    return has_script(cases) ? find_needed_cases(cases, document, NULL) : NULL;
}

static bool may_be_helper(struct document *document, const struct test_case *item)
{
    if (item->is_script || item->is_module)
        return true;
    return !item->has_label && (!op_is_function(document, item->op) || !op_has_regions(item->op) ||
                                op_is_private(document, item->op));
}

/* A clone of a recursive function calls its original, which is no helper of the clone's. */
bool cases_fill_chunk(const struct cases *cases, struct document *document, const bool *is_chosen)
{
    size_t count = cases->items.count;
    bool are_bare_declarations = true; /* a script is not there for the sake of those */
    for (size_t i = 0; i < count; i++) {
        const struct test_case *item = &cases->items.items[i];
        if (is_chosen[i] ? item->is_script : !may_be_helper(document, item))
            return false;
        are_bare_declarations &= !is_chosen[i] || (!item->has_label && !op_has_regions(item->op));
    }
    if (are_bare_declarations && has_script(cases))
        return false;
    const index_vector *uses = find_uses(cases, document);
    const bool *is_needed = find_reached(cases, uses, is_chosen);
    for (size_t i = 0; i < count; i++) {
        const struct test_case *item = &cases->items.items[i];
        if (!is_needed[i] && !(item->is_run && item->first_line == item->last_line &&
                               op_is_terminator(document, item->op)))
            return false;
        for (size_t j = 0; !is_chosen[i] && !item->is_script && j < uses[i].count; j++)
            if (uses[i].items[j] == i ? !item->is_module : is_chosen[uses[i].items[j]])
                return false;
    }
    return true;
}
