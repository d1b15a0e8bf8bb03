#include "core/pattern/sweep.h"

#include "core/pattern/plans.h"

enum {
    MOST_WARNINGS = 10
};

enum mark {
    MARK_SELECTED = 1 << 0,
    MARK_MADE = 1 << 1,
    MARK_PENDING = 1 << 2, /* a copy that the next pass is to try as a root */
    MARK_DUE = 1 << 3,     /* what that becomes in the next pass */
};

struct skip {
    const struct op *root;
    struct text message;
};

struct pass {
    struct plan_observer observer; /* first, so that it leads to the pass */
    struct sweep *sweep;
    struct document *document;
    struct matcher *matcher;
    struct instance instance;
    struct checker checker;
    struct plans plans;
    VECTOR(struct skip) skips;
    bool is_resumed;
};

static size_t marks_of(const struct sweep *sweep, const struct op *op)
{
    return map_count(&sweep->marks) ? map_get_size(&sweep->marks, op) : 0;
}

void sweep_limit(struct sweep *sweep, struct context *context, const match_vector *roots)
{
    sweep->is_limited = true;
    for (size_t i = 0; i < roots->count; i++)
        map_put_size(context, &sweep->marks, roots->items[i].op, MARK_SELECTED);
}

static bool may_be_root(const struct pass *pass, const struct op *op)
{
    size_t wanted =
        (pass->sweep->is_limited ? MARK_SELECTED : 0) | (pass->is_resumed ? MARK_DUE : 0);
    return (marks_of(pass->sweep, op) & wanted) == wanted;
}

static bool is_pending(const struct pass *pass, const struct op *origin)
{
    return origin && !(marks_of(pass->sweep, origin) & MARK_MADE) &&
           program_may_match(pass->sweep->program, op_name(pass->document, origin)->text);
}

static void add_skip(struct pass *pass, const struct op *root, size_t number, struct text objection)
{
    struct context *context = pass->document->context;
    if (pass->sweep->skip_count++ >= MOST_WARNINGS)
        return;
    struct text message = pass->sweep->rules->count == 1
                              ? arena_format(context, "this match is skipped: %s", objection.start)
                              : arena_format(context, "this match of rule %zu is skipped: %s",
                                             number + 1, objection.start);
    VECTOR_PUSH(context, &pass->skips, (struct skip){root, message});
}

static bool holds_symbol(const struct document *document, struct op *root)
{
    FOR_EACH_NESTED_OP (op, root)
        if (op_is_symbol(op) || op_is_symbol_table(document, op))
            return true;
    return false;
}

static bool try_match(struct pass *pass, struct pattern_match match)
{
    struct instance *instance = &pass->instance;
    struct probe *probe;
    instance_begin(instance, pass->sweep->rules->items[match.pattern->number], match);
    struct text objection = check_instance(&pass->checker, instance, &probe);
    if (!objection.start && probe && probe->passes_values)
        objection = object_to_passing(&pass->checker, instance, probe, pass->sweep->program);
    if (!objection.start)
        objection = object_to_motion(&pass->checker, instance, probe);
    if (objection.start) {
        add_skip(pass, instance->root, match.pattern->number, objection);
        return false;
    }
    plans_add(&pass->plans, instance, probe);
    matcher_exclude(pass->matcher, instance->root);
    if (!pass->sweep->symbol_place && probe && probe->first && op_extra(instance->root) &&
        holds_symbol(pass->document, instance->root))
        pass->sweep->symbol_place = instance->root->start;
    for (size_t i = 0; instance->copies_ops && i < instance->origins.count; i++)
        pass->sweep->is_unfinished |= is_pending(pass, instance->origins.items[i]);
    return true;
}

static void find_plans(struct pass *pass)
{
    const struct op *top = pass->document->root;
    for (struct op *op = matcher_next_op(pass->matcher, top); op;) {
        const pattern_match_vector *matches =
            may_be_root(pass, op) ? matcher_match_root(pass->matcher, op) : NULL;
        bool is_planned = false;
        for (size_t i = 0; matches && i < matches->count && !is_planned; i++)
            is_planned = try_match(pass, matches->items[i]);
        op = is_planned && op_has_regions(op) ? walk_past(op, top)
                                              : matcher_next_op(pass->matcher, op);
    }
}

/* A repeated sweep meets the same matches again, so only the last one speaks of them. */
static void warn_of_skips(const struct pass *pass)
{
    const struct sweep *sweep = pass->sweep;
    struct context *context = pass->document->context;
    if (sweep->repeats && sweep->rewrite_count)
        return;
    for (size_t i = 0; i < pass->skips.count; i++)
        warn_at(context, op_place(pass->document, pass->skips.items[i].root), "%s",
                pass->skips.items[i].message.start);
    if (!sweep->is_unfinished && sweep->skip_count > MOST_WARNINGS)
        warn_at(context, NULL, "%zu more matches are skipped", sweep->skip_count - MOST_WARNINGS);
}

static void mark_new_op(struct plan_observer *observer, const struct op *op,
                        const struct op *origin)
{
    const struct pass *pass = (const struct pass *)observer;
    size_t marks = origin ? marks_of(pass->sweep, origin) : MARK_SELECTED | MARK_MADE;
    map_put_size(pass->document->context, &pass->sweep->marks, op,
                 marks | (is_pending(pass, origin) ? MARK_PENDING : 0));
}

static bool carries_marks(const struct sweep *sweep)
{
    return sweep->is_unfinished || (sweep->is_limited && sweep->repeats);
}

void sweep_run(struct sweep *sweep, struct rewriter *rewriter)
{
    struct document *document = rewriter->document;
    struct pass pass = {{mark_new_op},
                        sweep,
                        document,
                        matcher_create(sweep->program, document),
                        .is_resumed = sweep->is_unfinished};
    pass.instance =
        (struct instance){matcher_fitter(pass.matcher), .text.context = document->context};
    pass.checker.memory.document = document;
    if (!pass.is_resumed)
        sweep->rewrite_count = sweep->skip_count = 0;
    for (struct op *op = document->root; pass.is_resumed && (op = walk_next(op, document->root));)
        if (marks_of(sweep, op) & MARK_MADE)
            matcher_exclude(pass.matcher, op);
    sweep->is_unfinished = false;
    sweep->symbol_place = NULL;
    find_plans(&pass);
    sweep->rewrite_count += pass.plans.count;
    warn_of_skips(&pass);
    plans_apply(&pass.plans, rewriter, pass.instance.fitter,
                carries_marks(sweep) ? &pass.observer : NULL);
}

void sweep_leave(const struct sweep *sweep, struct document *document, struct buffer *marks)
{
    size_t kept = MARK_SELECTED | (sweep->is_unfinished ? MARK_MADE : 0);
    for (struct op *op = document->root;
         carries_marks(sweep) && (op = walk_next(op, document->root));) {
        size_t own = marks_of(sweep, op);
        buffer_byte(marks, (char)((own & kept) | (own & MARK_PENDING ? MARK_DUE : 0)));
    }
}

void sweep_enter(struct sweep *sweep, struct document *document, struct text marks)
{
    size_t count = 0;
    sweep->marks = (struct map){0};
    for (struct op *op = document->root;
         carries_marks(sweep) && (op = walk_next(op, document->root)); count++)
        if (count < marks.length && marks.start[count])
            map_put_size(document->context, &sweep->marks, op, (size_t)marks.start[count]);
    if (count != marks.length)
        fail_at(document->context, NULL,
                "the rewritten text is read as other ops than the rules made; convert the input "
                "with --generic");
}
