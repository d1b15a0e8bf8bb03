#include "core/pattern/plans.h"

#include "core/dialect/conventions.h"

enum {
    PLANS_PER_HINT = 4096,
    LEAST_BYTES_PER_PLAN = 160, /* of the op that it creates, with its text */
};

struct plan {
    struct plan *next;
    struct op *root;
    struct probe *probe;
    const struct text *text; /* null if the probe's will do */
    uint32_t operand_count, origin_count;
    uint32_t inner_count;
    bool has_model;
    struct value *operands[]; /* see ops_of for what follows them */
};

/* The matched ops but the root, and then the origins of copies. */
static struct op **ops_of(struct plan *plan)
{
    return (struct op **)(void *)(plan->operands + plan->operand_count);
}

static bool suits_model(const struct plan *plan)
{
    return plan->probe && plan->probe->may_be_model && !op_extra(plan->root) &&
           plan->root->result_count == plan->probe->first->result_count &&
           plan->root->result_count == named_result_count(plan->root);
}

/* A model is one line, and gets its location from the rewriter. */
static const struct text *own_text(struct instance *instance, const struct plan *plan)
{
    struct document *document = instance->fitter->document;
    if (!plan->probe || plan->has_model)
        return NULL;
    struct text location = op_written_location(document, plan->root);
    if (!location.start && text_equal(plan->probe->indentation, instance_indentation(instance)))
        return NULL;
    instance_write(instance, location);
    struct text text = arena_text(document->context, buffer_text(&instance->text));
    return arena_copy(document->context, &text, 1, sizeof text);
}

void plans_add(struct plans *plans, struct instance *instance, struct probe *probe)
{
    struct context *context = instance->text.context;
    uint32_t operand_count = (uint32_t)instance->operands.count;
    uint32_t origin_count = instance->copies_ops ? (uint32_t)instance->origins.count : 0;
    uint32_t inner_count = (uint32_t)instance->match.pattern->ops.count - 1;
    struct plan *plan = arena_allocate(
        context, sizeof *plan + ((size_t)operand_count + inner_count + origin_count) * sizeof plan);
    *plan = (struct plan){NULL,          instance->root, probe,       NULL,
                          operand_count, origin_count,   inner_count, false};
    plan->has_model = suits_model(plan);
    plan->text = own_text(instance, plan);
    for (size_t i = 0; i < operand_count; i++)
        plan->operands[i] = instance->operands.items[i];
    for (size_t i = 0; i < inner_count; i++)
        ops_of(plan)[i] = matched_op(instance->match, i + 1);
    for (size_t i = 0; i < origin_count; i++)
        ops_of(plan)[inner_count + i] = instance->origins.items[i];
    *(plans->last ? &plans->last->next : &plans->first) = plan;
    plans->last = plan;
    if (++plans->count % PLANS_PER_HINT == 0 && probe)
        context_expect(context, plans->count * LEAST_BYTES_PER_PLAN);
    for (size_t i = 0; !probe && i < plan->root->result_count; i++)
        map_put(context, &instance->fitter->forwarded, op_result(plan->root, i), plan->operands[i]);
}

struct application {
    struct rewriter *rewriter;
    struct document *document;
    struct fitter *fitter; /* forwards the results of the roots that are gone */
    struct plan_observer *observer;
    const char *erased_end;   /* the last end of an unused op that it has erased */
    value_vector results;     /* scratch */
    struct fragment fragment; /* likewise, since it takes long to clear */
};

/* A model stands before the root that it has replaced, and so needs no entry. */
static struct value *present_value(struct application *application, struct value *value)
{
    value = forwarded_value(application->fitter, value);
    const struct op *op = value_defining_op(value);
    return op && op->flags & OP_ERASED ? op_result(op->previous, value->number) : value;
}

/* A label in a replacement is one that the root's text had. */
static void link_successors(const struct op *root, struct op *op)
{
    for (size_t i = 0; i < op_successor_count(op); i++) {
        struct text label = label_name(op_extra(op)->successors[i].place);
        for (size_t j = 0; j < op_successor_count(root); j++)
            if (text_equal(label, label_name(op_extra(root)->successors[j].place)))
                rewriter_set_successor(op, i, op_extra(root)->successors[j].block);
    }
}

static void check_callee(struct document *document, const struct op *root, const struct op *op)
{
    struct text callee = op_has_trait(document, op, TRAIT_CALL) ? op_callee(document, op) : NO_TEXT;
    if (callee.start && !symbol_lookup_path(document, op, callee) &&
        !text_find(op_text(root), callee))
        fail_at(document->context, op_place(document, root),
                "the replacement calls '%.*s', which the file does not declare; declare it, or "
                "bring it in with --link in an earlier stage",
                TEXT_SHOWN(callee));
}

/* A symbol must go before another can have its name. */
static void free_symbol_names(struct application *application, struct op *root)
{
    struct document *document = application->document;
    for (struct op *op = root; op; op = op_extra(root) ? walk_next(op, root) : NULL) {
        if (op_has_symbol(op))
            symbol_uses_build(document);
        if (op_has_symbol(op) && op != root)
            symbol_leave(document, op);
    }
    if (op_has_symbol(root))
        rewriter_erase(application->rewriter, root);
}

/* Returns the first op. */
static struct op *create_ops(struct application *application, const struct plan *plan)
{
    struct op *root = plan->root;
    struct op *before = root->previous;
    rewriter_attach_comments(root, OP_WITH_COMMENT);
    free_symbol_names(application, root);
    struct fragment *fragment = &application->fragment;
    fragment->text = plan->text ? *plan->text : plan->probe->text;
    fragment->operands = plan->operands;
    fragment->operand_count = plan->operand_count;
    fragment->model = plan->has_model ? &plan->probe->model : NULL;
    fragment->keeps_ends = true;
    rewriter_create(application->rewriter, fragment, point_before(root));
    return before ? before->next : root->parent->first;
}

/* `origin` is the op that the new one copies, or null. */
static void connect(struct application *application, struct op *root, struct op *op,
                    struct op *origin)
{
    struct document *document = application->document;
    if (op->parent == root->parent)
        link_successors(root, op);
    if (!origin)
        check_callee(document, root, op);
    struct op *old = origin ? origin : op->parent == root->parent ? root : NULL;
    if (old && op_has_symbol(op) && op_has_symbol(old) && op_contains(root, old) &&
        op_extra(op)->symbol == op_extra(old)->symbol)
        rewriter_replace_symbol_uses(application->rewriter, old, op, NULL);
    if (application->observer)
        application->observer->see(application->observer, op, origin);
}

static void connect_all(struct application *application, const struct plan *plan, struct op *first,
                        struct op *const *origins)
{
    size_t number = 0;
    for (struct op *top = first; top != plan->root; top = top->next)
        for (struct op *op = top; op; op = op_extra(top) ? walk_next(op, top) : NULL)
            connect(application, plan->root, op,
                    number < plan->origin_count ? origins[number++] : NULL);
}

static struct value *const *find_results(struct application *application, const struct plan *plan,
                                         struct op *first)
{
    struct context *context = application->document->context;
    application->results.count = 0;
    for (size_t i = 0; i < named_result_count(plan->root); i++) {
        struct op *op = first;
        for (size_t j = 0; j < plan->probe->results[i].op_number; j++)
            op = op->next;
        struct value *result = op_result(op, plan->probe->results[i].number);
        VECTOR_PUSH(context, &application->results, result);
        if (!plan->has_model)
            map_put(context, &application->fitter->forwarded, op_result(plan->root, i), result);
    }
    return application->results.items;
}

static void erase_unused(struct application *application, struct op *const *ops, size_t count)
{
    for (bool has_erased = true; has_erased;) {
        has_erased = false;
        for (size_t i = 0; i < count; i++) {
            if (ops[i]->flags & OP_ERASED || op_has_used_results(ops[i]))
                continue;
            rewriter_erase(application->rewriter, ops[i]);
            if (ops[i]->end > application->erased_end)
                application->erased_end = ops[i]->end;
            has_erased = true;
        }
    }
}

static void apply(struct application *application, struct plan *plan)
{
    struct value **operands = plan->operands;
    struct op *const *ops = ops_of(plan);
    struct rewriter *rewriter = application->rewriter;
    struct op *root = plan->root;
    for (size_t i = 0; i < plan->operand_count; i++)
        operands[i] = present_value(application, operands[i]);
    struct op *first = plan->probe && plan->probe->first ? create_ops(application, plan) : root;
    connect_all(application, plan, first, ops + plan->inner_count);
    struct value *const *values = plan->probe ? find_results(application, plan, first) : operands;
    if (root->flags & OP_ERASED) {
        for (size_t i = 0; i < named_result_count(root); i++)
            rewriter_replace_uses(rewriter, op_result(root, i), values[i], TYPES_AGREE, NULL);
    } else if (named_result_count(root)) {
        rewriter_replace_op(rewriter, root, values);
    } else {
        rewriter_erase(rewriter, root);
    }
    erase_unused(application, ops, plan->inner_count);
}

/* In a graph, a root may have gone with an unused op of an earlier match. */
static bool is_gone(const struct application *application, const struct op *op)
{
    while (op && !(op->flags & OP_ERASED) && op->start < application->erased_end)
        op = op_parent(op);
    return op && op->flags & OP_ERASED;
}

void plans_apply(const struct plans *plans, struct rewriter *rewriter, struct fitter *fitter,
                 struct plan_observer *observer)
{
    struct application application = {rewriter, rewriter->document, fitter, observer,
                                      .erased_end = rewriter->root->start};
    for (struct plan *plan = plans->first; plan; plan = plan->next) {
        prefetch_ahead(plan);
        prefetch_users(plan->root);
        prefetch_ahead(plan->root->start);
        prefetch_ahead(rewriter->context->arena_next);
        if (!is_gone(&application, plan->root))
            apply(&application, plan);
    }
    VECTOR_RELEASE(rewriter->context, &application.results);
}
