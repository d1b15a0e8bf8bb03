#include "core/extract/parents.h"

#include "core/dialect/conventions.h"
#include "core/ir/value.h"

static int compare_place_with_match(const void *place, const void *match)
{
    const struct op *op = ((const struct match *)match)->op;
    return (const char *)place < op->start ? -1 : (const char *)place >= op->end;
}

static bool feeds(struct document *document, const struct op *op, const match_vector *outermost)
{
    for (size_t i = 0; i < op->result_count; i++)
        FOR_EACH_USE (use, op_result(op, i))
            if (!op_is_terminator(document, use_owner(use)) &&
                bsearch(use_owner(use)->start, outermost->items, outermost->count,
                        sizeof *outermost->items, compare_place_with_match))
                return true;
    return false;
}

static bool share_dialect(const struct document *document, const struct op *a, const struct op *b)
{
    struct text name = op_name(document, a)->text;
    const char *dot = text_find(name, TEXT("."));
    return dot && text_starts_with(op_name(document, b)->text, text_between(name.start, dot + 1));
}

/* No definition names the parent. It is the nearest op of the same dialect that can stand alone,
 * or else the nearest of any. An op that stands directly in another dialect's function needs none.
 */
static struct op *needed_parent(struct document *document, struct op *op)
{
    struct op *nearest = NULL;
    for (struct op *parent = op_parent(op); parent->parent; parent = op_parent(parent)) {
        if (op_has_trait(document, parent, TRAIT_NEEDS_PARENT) ||
            op_is_terminator(document, parent))
            continue;
        if (share_dialect(document, op, parent))
            return parent;
        if (op_is_symbol(parent) || op_is_symbol_table(document, parent))
            break;
        nearest = nearest ? nearest : parent;
    }
    return nearest ? nearest : op;
}

match_vector with_needed_parents(struct document *document, const match_vector *selection)
{
    struct context *context = document->context;
    match_vector outermost = {0};
    match_vector widened = {0};
    VECTOR_RESERVE(context, &widened, selection->count);
    for (size_t i = 0; i < selection->count; i++) {
        struct op *op = selection->items[i].op;
        if (document->traits & TRAIT_NEEDS_PARENT &&
            op_has_trait(document, op, TRAIT_NEEDS_PARENT) && !op_is_terminator(document, op)) {
            outermost = outermost.count ? outermost : outermost_matches(context, selection);
            op = feeds(document, op, &outermost) ? NULL : needed_parent(document, op);
        }
        if (op)
            VECTOR_PUSH(context, &widened, (struct match){op, NULL});
    }
    if (outermost.count)
        VECTOR_SORT(&widened, compare_op_starts);
    VECTOR_RELEASE(context, &outermost);
    return widened;
}
