/* Follows the scopes as MLIR's parser will. The recursion is bounded like the printer's. */
#include "core/rewrite/internal.h"

struct binding {
    value_name name;
    struct value *previous;
};

struct scopes {
    struct rewriter *rewriter;
    struct document *document;
    bool is_unsettled;     /* a value was renamed after some of its scope had been passed */
    size_t inserted_depth; /* how many inserted ops the walk is in */
    size_t highest_number;
    VECTOR(struct binding) bindings;
    struct map awaited; /* by name: a value that is used and not yet defined */
};

static bool yields(const struct value *value)
{
    return (value->flags & (VALUE_NEW | VALUE_NAME_CHOSEN)) == VALUE_NEW;
}

/* What a table holds under a name is stale once that value is renamed. */
static struct value *if_named(struct value *value, value_name name)
{
    return value && value->name == name ? value : NULL;
}

static struct value *bound_to(const struct scopes *scopes, value_name name)
{
    return if_named(*names_binding(&scopes->document->value_names, name), name);
}

static struct value *awaited_as(const struct scopes *scopes, value_name name)
{
    return if_named(map_get_at(&scopes->awaited, scopes, name), name);
}

/* Gives a value whose name has a {n} the next free number; false for any other. The count goes on
 * from where the last clash with `rival` left it. */
static bool count_on(struct scopes *scopes, struct value *value, const struct value *rival,
                     bool is_being_defined)
{
    struct rewriter *rewriter = scopes->rewriter;
    struct name_pattern *pattern = map_get(&rewriter->log.name_patterns, value);
    if (!pattern)
        return false;
    size_t last = is_being_defined ? map_get_size(&rewriter->log.next_numbers, rival)
                                   : scopes->highest_number;
    pattern->number = last > pattern->number ? last : pattern->number;
    value_name name;
    do {
        pattern->number++;
        name = value_name_for(rewriter, value_owner(value), *pattern);
    } while (bound_to(scopes, name) || awaited_as(scopes, name));
    map_put_size(rewriter->context, &rewriter->log.next_numbers, rival, pattern->number);
    if (pattern->number > scopes->highest_number)
        scopes->highest_number = pattern->number;
    scopes->is_unsettled |= !is_being_defined;
    value_rename(value, name);
    return true;
}

/* Untouched names may shadow each other where some op's parser allows it. Those stay. */
NO_INLINE static void separate(struct scopes *scopes, struct value *later, struct value *earlier,
                               bool is_being_defined)
{
    struct document *document = scopes->document;
    struct value *loser = yields(later) ? later : yields(earlier) ? earlier : NULL;
    unsigned flags = later->flags | earlier->flags;
    if (!loser && flags & VALUE_NAME_CHOSEN) {
        if (count_on(scopes, later, earlier, is_being_defined) ||
            count_on(scopes, earlier, later, false))
            return;
        bool is_later = later->flags & VALUE_NAME_CHOSEN;
        struct buffer name = {.context = document->context};
        names_append(&document->value_names, &name, later->name);
        struct text spelling = buffer_text(&name);
        fail_with_note(document->context, value_place(document, is_later ? later : earlier),
                       value_place(document, is_later ? earlier : later),
                       later->flags & earlier->flags & VALUE_NAME_CHOSEN
                           ? "a clone of this op has it too: put {n} or {name} in --name"
                           : "it is defined here",
                       "the name '%%%.*s' is taken", TEXT_SHOWN(spelling));
    }
    if (!loser && flags & VALUE_GAINED_USES)
        loser = later;
    if (loser)
        value_rename(loser, names_fresh(&document->value_names, loser->name));
}

static void bind(struct scopes *scopes, struct value *value)
{
    void **place = names_binding(&scopes->document->value_names, value->name);
    VECTOR_PUSH(scopes->document->context, &scopes->bindings,
                (struct binding){value->name, *place});
    *place = value;
}

static void define(struct scopes *scopes, struct value *value)
{
    struct value *awaited = awaited_as(scopes, value->name);
    if (awaited == value)
        *map_place(scopes->document->context, &scopes->awaited, scopes, value->name) = NULL;
    else if (awaited)
        separate(scopes, value, awaited, false);
    struct value *visible = bound_to(scopes, value->name);
    if (visible)
        separate(scopes, value, visible, awaited != value);
    bind(scopes, value);
}

NO_INLINE static void visit_uses(struct scopes *scopes, const struct op *op)
{
    for (const struct use *use = op_uses(op); use < op_uses(op) + op->use_count; use++) {
        if (!use->value || (use->value->flags & VALUE_IN_HEADER && value_owner(use->value) == op))
            continue;
        struct value *value = value_group_start(use->value);
        struct value *meant = bound_to(scopes, value->name);
        if (meant == value)
            continue;
        if (scopes->inserted_depth) /* a use ahead of the definition may meet any inner name */
            value->flags |= VALUE_GAINED_USES;
        if (!meant)
            meant = awaited_as(scopes, value->name);
        if (meant && meant != value)
            separate(scopes, meant, value, false);
        *map_place(scopes->document->context, &scopes->awaited, scopes, value->name) = value;
    }
}

static void visit_op(struct scopes *scopes, struct op *op);

static void visit_region(struct scopes *scopes, const struct region *region, struct block *shared)
{
    size_t outer_count = scopes->bindings.count;
    for (size_t i = 0; shared && i < shared->argument_count; i++)
        bind(scopes, &shared->arguments[i].value);
    FOR_EACH_BLOCK (block, region) {
        for (size_t i = 0; i < block->argument_count; i++)
            if (!(block->arguments[i].value.flags & VALUE_ERASED))
                define(scopes, &block->arguments[i].value);
        FOR_EACH_OP (op, block) {
            prefetch_step(op, op->next);
            if (!(op->flags & OP_ERASED))
                visit_op(scopes, op);
        }
    }
    while (scopes->bindings.count > outer_count) {
        struct binding binding = VECTOR_POP(&scopes->bindings);
        *names_binding(&scopes->document->value_names, binding.name) = binding.previous;
    }
}

/* Generic form resolves its operands after its regions; a custom parser may do so before. */
static void visit_op(struct scopes *scopes, struct op *op)
{
    bool is_inserted = op->flags & OP_INSERTED;
    scopes->inserted_depth += is_inserted;
    if (!(op->flags & OP_GENERIC))
        visit_uses(scopes, op);
    struct block *header = NULL;
    /* The names in a lazy or untouched body can clash only with some around it. */
    bool is_untouched = (op->flags & (OP_HAS_EXTRA | OP_DIRTY)) == OP_HAS_EXTRA &&
                        !scopes->inserted_depth &&
                        op_has_trait(scopes->document, op, TRAIT_ISOLATED);
    bool is_apart = (op_lazy_body(op) || is_untouched) && !scopes->bindings.count &&
                    !map_count(&scopes->awaited);
    for (struct region *region = is_apart ? NULL : op_regions(op); region; region = region->next) {
        struct block *entry = region->first;
        bool has_own = entry && (entry->label || entry->argument_count);
        visit_region(scopes, region, has_own ? NULL : header);
        if (has_own && entry->argument_count && entry->arguments->value.flags & VALUE_IN_HEADER &&
            op_shares_arguments(scopes->document, op))
            header = entry;
    }
    if (op->flags & OP_GENERIC)
        visit_uses(scopes, op);
    scopes->inserted_depth -= is_inserted;
    for (size_t i = 0; i < op->result_count; i++) {
        struct value *result = op_result(op, i);
        if (result->name != NO_NAME && (!i || result->name != op_result(op, i - 1)->name))
            define(scopes, result);
    }
}

void resolve_name_clashes(struct rewriter *rewriter)
{
    struct scopes scopes = {rewriter, rewriter->document, .is_unsettled = true};
    while (scopes.is_unsettled) {
        scopes.is_unsettled = false;
        visit_op(&scopes, rewriter->root);
        map_release(rewriter->context, &scopes.awaited);
    }
    VECTOR_RELEASE(rewriter->context, &scopes.bindings);
}
