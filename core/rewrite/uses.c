/* Moves the uses of values and symbols. */
#include "core/rewrite/internal.h"

void log_new_uses(struct rewriter *rewriter, const struct value *from, struct value *to,
                  enum typing typing)
{
    /* A plain clone reaches as far as its original's own uses, or else it is logged as displaced.
     */
    bool is_clone = value_origin(from) == value_origin(to) && from->number == to->number &&
                    !(from->flags & VALUE_GAINED_USES);
    if (is_clone && typing == TYPES_AGREE)
        return;
    if (!(to->flags & VALUE_GAINED_USES) && value_is_grouped(to))
        VECTOR_PUSH(rewriter->context, &rewriter->log.grouped_values, to);
    rewriter->log.may_clash |= !is_clone;
    struct text old_type = typing == TYPES_AGREE ? NO_TEXT : rewriter_type_of(rewriter, from);
    log_replacement(rewriter, to, old_type,
                    old_type.start ? rewriter_type_of(rewriter, to) : NO_TEXT, typing);
}

static _Noreturn void fail_result_is_used(struct document *document, const struct use *use)
{
    struct text name = value_spelling(document, use->value);
    fail_with_note(document->context, value_place(document, use->value), use_place(use),
                   "it is used here", "the result '%.*s' cannot be dropped while it is used",
                   TEXT_SHOWN(name));
}

struct route {
    struct document *document;
    struct user_filter *filter;
    struct value *value;
    bool keeps_spelling;
};

static bool takes_user(const struct route *route, struct op *user)
{
    return !route->filter || route->filter->accepts(route->filter, user);
}

static struct value *route_value(struct use *use, void *state)
{
    const struct route *route = state;
    if (!takes_user(route, use_owner(use)))
        return NULL;
    if (!route->value)
        fail_result_is_used(route->document, use);
    if (!route->keeps_spelling)
        use_mark_rewritten(use);
    return route->value;
}

/* A created op may take over a result's name, and then the uses' text can stay. */
static bool stands_in_for(const struct document *document, const struct value *to,
                          const struct value *from)
{
    return to->name == from->name && !source_holds(document->source, value_origin(to)) &&
           to->number - value_group_start(to)->number ==
               from->number - value_group_start(from)->number &&
           value_is_grouped(to) == value_is_grouped(from);
}

/* Then it reaches the same uses, and its name meets the same names. */
static bool takes_place_of(const struct value *to, const struct value *from)
{
    const struct op *op = value_defining_op(to);
    return op && op->next && op->next == value_defining_op(from) && op->next->flags & OP_ERASED &&
           !((to->flags | from->flags) & (VALUE_NEW | VALUE_GAINED_USES));
}

void rewriter_replace_uses(struct rewriter *rewriter, struct value *from, struct value *to,
                           enum typing typing, struct user_filter *filter)
{
    if (from == to)
        return;
    struct route route = {rewriter->document, filter, to, false};
    if (to) {
        route.keeps_spelling = typing == TYPES_AGREE && stands_in_for(rewriter->document, to, from);
        if (!route.keeps_spelling || !takes_place_of(to, from))
            log_new_uses(rewriter, from, to, typing);
    }
    note_edit(rewriter);
    if (route.keeps_spelling && !filter)
        value_move_uses(from, to);
    else
        value_route_uses(from, route_value, &route);
}

/* The rest of a path now leads into the new symbol, so it no longer uses what the old one holds. */
static void move_symbol_use(struct document *document, struct symbol_use *use, struct op *symbol)
{
    if (use->inner && use->inner->symbol &&
        !symbol_in(document, symbol, op_symbol(document, use->inner->symbol))) {
        struct text rest = text_between(use->inner->token.start, text_end(use->path));
        fail_at(document->context, symbol_use_place(use), "'@%.*s' holds no '%.*s'",
                TEXT_SHOWN(op_symbol(document, symbol)), TEXT_SHOWN(rest));
    }
    for (struct symbol_use *inner = use->inner; inner; inner = inner->inner)
        inner->symbol = NULL;
    symbol_use_move(use, symbol);
}

void rewriter_replace_symbol_uses(struct rewriter *rewriter, struct op *from, struct op *to,
                                  struct user_filter *filter)
{
    struct symbol_use *use = from != to ? symbol_first_use(rewriter->document, from) : NULL;
    for (struct symbol_use *next; use; use = next) {
        next = use->next_of_symbol;
        if (use->symbol && (!filter || filter->accepts(filter, use->user)))
            move_symbol_use(rewriter->document, use, to);
    }
}

static struct value *route_changed(struct use *use, void *targets)
{
    struct value *target = map_get(targets, use);
    if (target)
        use_mark_rewritten(use);
    return target;
}

void rewriter_set_uses(struct rewriter *rewriter, const use_change_vector *changes,
                       enum typing typing)
{
    struct context *context = rewriter->context;
    struct map targets = {0}; /* by use, and a mark for each old value */
    value_vector sources = {0};
    for (size_t i = 0; i < changes->count; i++) {
        struct use_change change = changes->items[i];
        note_edit(rewriter);
        if (change.symbol_use && change.symbol_use->symbol)
            move_symbol_use(rewriter->document, change.symbol_use, change.symbol);
        if (change.symbol_use || change.value == change.use->value)
            continue;
        if (!change.value)
            fail_result_is_used(rewriter->document, change.use);
        log_new_uses(rewriter, change.use->value, change.value, typing);
        if (map_add(context, &targets, change.use->value))
            VECTOR_PUSH(context, &sources, change.use->value);
        map_put(context, &targets, change.use, change.value);
    }
    for (size_t i = 0; i < sources.count; i++)
        value_route_uses(sources.items[i], route_changed, &targets);
    VECTOR_RELEASE(context, &sources);
    map_release(context, &targets);
}
