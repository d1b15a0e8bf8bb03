#include "core/extract/callees.h"

#include "core/dialect/conventions.h"
#include "core/dialect/interfaces.h"

enum {
    MAX_CALL_DEPTH = 1000,
    MAX_RESULTS = 1 << 16, /* each level of calls can double them */
};

enum state {
    UNSEEN,
    BEING_SEARCHED,
    RECURSIVE, /* and still being searched */
    LEADS,
    LEADS_NOWHERE,
};

static struct op *callee_of(struct document *document, const struct op *op)
{
    struct text path = op_is_plain_call(document, op) ? op_callee(document, op) : NO_TEXT;
    struct op *callee = path.start ? symbol_lookup_path(document, op, path) : NULL;
    return callee && op_is_function(document, callee) ? callee : NULL;
}

static bool leads(struct callee_search *search, struct op *function)
{
    struct document *document = search->closure->document;
    struct context *context = document->context;
    size_t state = map_get_size(&search->states, function);
    if (state == BEING_SEARCHED)
        map_put_size(context, &search->states, function, RECURSIVE);
    if (state != UNSEEN)
        return state == LEADS;
    if (++search->depth > MAX_CALL_DEPTH)
        fail_at(context, op_place(document, function), "--return follows calls at most %d deep",
                MAX_CALL_DEPTH);
    map_put_size(context, &search->states, function, BEING_SEARCHED);
    bool result = last_match_in(&search->wanted, function) != NULL;
    FOR_EACH_NESTED_OP (op, function) {
        struct op *callee = callee_of(document, op);
        result |= callee && leads(search, callee);
    }
    if (result && map_get_size(&search->states, function) == RECURSIVE)
        fail_at(context, op_place(document, function),
                "--return cannot reach through this function, which is recursive");
    map_put_size(context, &search->states, function, result ? LEADS : LEADS_NOWHERE);
    search->depth--;
    return result;
}

struct op *find_leading_call(struct callee_search *search, struct op *op)
{
    for (struct op *inner = op; inner && search->wanted.count; inner = walk_next(inner, op)) {
        struct op *callee = callee_of(search->closure->document, inner);
        if (callee && leads(search, callee))
            return inner;
    }
    return NULL;
}

static void check_results(struct document *document, const struct cut *copy)
{
    size_t count = copy->made.outputs.count;
    size_t most = builder_needs_bundle(copy->made.builder, count) ? 1 : MAX_RESULTS;
    if (count > most)
        fail_at(document->context, op_place(document, copy->source),
                "--return needs %zu results from this function, which can have %zu at most", count,
                most);
}

/* A whole copy does all that the function does. Any other ends at the last value that it gives. */
static struct cut *copy_of(struct callee_search *search, struct op *function, bool is_whole)
{
    struct document *document = search->closure->document;
    struct context *context = document->context;
    struct cut *copy = map_get_at(&search->copies, function, is_whole);
    if (copy)
        return copy;
    *map_place(context, &search->copies, function, is_whole) = copy =
        context_resize(context, NULL, 1, sizeof *copy);
    *copy = (struct cut){&search->extraction, .source = function, .is_whole = is_whole};
    const struct op *wanted = last_match_in(&search->wanted, function);
    size_t count = 0;
    FOR_EACH_OP (op, block_to_cut(document, function)) {
        if (!op_is_terminator(document, op))
            VECTOR_PUSH(context, &copy->ops, op);
        if (is_whole || (wanted && op->start <= wanted->start) || find_leading_call(search, op))
            count = copy->ops.count;
    }
    copy->ops.count = count;
    if (!count)
        fail_at(context, op_place(document, function),
                "--return names no result of an op in this symbol");
    VECTOR_PUSH(context, search->cuts, copy);
    plan_callees(search, copy);
    cut_plan(copy, search->closure);
    check_results(document, copy);
    return copy;
}

void plan_callees(struct callee_search *search, struct cut *cut)
{
    struct document *document = search->closure->document;
    search->extraction = (struct extraction){cut->extraction->shells, .keeps_signature = true,
                                             .returned = &search->wanted};
    for (size_t i = 0; search->wanted.count && i < cut->ops.count; i++) {
        struct op *op = cut->ops.items[i];
        struct op *call = find_leading_call(search, op);
        if (!call)
            continue;
        if (call != op)
            fail_with_note(document->context, op_place(document, call), op_place(document, op),
                           "it would not leave this op",
                           "cannot return a value from the function that this op calls");
        struct op *callee = callee_of(document, call);
        if (op_parent(callee) != op_parent(cut->source) ||
            has_own_calling_convention(document, callee))
            fail_at(document->context, op_place(document, call),
                    "--return reaches only through plain calls within one symbol table");
        bool is_whole =
            cut->is_whole || i + 1 < cut->ops.count || match_of(cut->extraction->returned, call);
        map_put(document->context, &cut->made.callees, call,
                &copy_of(search, callee, is_whole)->made);
    }
}

void callee_search_release(struct callee_search *search)
{
    struct context *context = search->closure->document->context;
    VECTOR_RELEASE(context, &search->wanted);
    map_release(context, &search->states);
    map_release(context, &search->copies);
}
