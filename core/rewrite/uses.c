/* Moves the uses of values and symbols. */
#include "core/rewrite/internal.h"

static void add_replacement(struct rewriter *rewriter, struct replacement replacement)
{
    struct log *log = &rewriter->log;
    struct value *to = replacement.value;
    to->flags |= VALUE_GAINED_USES;
    size_t number = map_get_size(&log->replacement_numbers, to);
    if (!number) {
        VECTOR_PUSH(rewriter->context, &log->replacements, replacement);
        map_put_size(rewriter->context, &log->replacement_numbers, to, log->replacements.count);
    } else if (replacement.type > log->replacements.items[number - 1].type) {
        log->replacements.items[number - 1].type = replacement.type;
    }
}

void copy_replacement(struct rewriter *rewriter, const struct value *value, struct value *clone)
{
    size_t number = map_get_size(&rewriter->log.replacement_numbers, value);
    if (number && rewriter->log.replacements.items[number - 1].type != TYPE_SAME)
        add_replacement(rewriter, (struct replacement){
                                      clone, rewriter->log.replacements.items[number - 1].type});
}

void log_replacement(struct rewriter *rewriter, struct text old_type, struct value *to,
                     enum typing typing)
{
    struct document *document = rewriter->document;
    struct replacement replacement = {to, typing == TYPES_AGREE ? TYPE_SAME : TYPE_HIDDEN};
    struct text type = old_type.start ? rewriter_type_of(rewriter, to) : NO_TEXT;
    if (type.start)
        replacement.type =
            types_equal(&document->aliases, old_type, type, value_place(document, to))
                ? TYPE_SAME
                : TYPE_DIFFERENT;
    add_replacement(rewriter, replacement);
}

void log_new_uses(struct rewriter *rewriter, const struct value *from, struct value *to,
                  enum typing typing)
{
    /* A plain clone reaches as far as its original, or else it is logged as displaced. */
    bool is_clone = value_origin(from) == value_origin(to) && from->number == to->number;
    if (is_clone && typing == TYPES_AGREE)
        return;
    if (!(to->flags & VALUE_GAINED_USES) && value_is_grouped(to))
        VECTOR_PUSH(rewriter->context, &rewriter->log.grouped_values, to);
    rewriter->log.may_clash |= !is_clone;
    log_replacement(rewriter, typing == TYPES_AGREE ? NO_TEXT : rewriter_type_of(rewriter, from),
                    to, typing);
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
    struct op *symbol;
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

void rewriter_replace_uses(struct rewriter *rewriter, struct value *from, struct value *to,
                           enum typing typing, struct user_filter *filter)
{
    if (from == to)
        return;
    struct route route = {rewriter->document, filter, to, NULL, false};
    if (to) {
        log_new_uses(rewriter, from, to, typing);
        route.keeps_spelling = typing == TYPES_AGREE && stands_in_for(rewriter->document, to, from);
    }
    note_edit(rewriter);
    value_route_uses(from, route_value, &route);
}

/* The rest of a path now leads into the new symbol, so it no longer uses what the old one holds. */
static struct op *route_symbol(struct symbol_use *use, void *state)
{
    const struct route *route = state;
    struct document *document = route->document;
    if (!takes_user(route, use->user))
        return NULL;
    if (use->inner && use->inner->symbol &&
        !symbol_in(document, route->symbol, op_symbol(document, use->inner->symbol))) {
        struct text rest = text_between(use->inner->token.start, text_end(use->path));
        fail_at(document->context, symbol_use_place(use), "'@%.*s' holds no '%.*s'",
                TEXT_SHOWN(op_symbol(document, route->symbol)), TEXT_SHOWN(rest));
    }
    for (struct symbol_use *inner = use->inner; inner; inner = inner->inner)
        inner->symbol = NULL;
    return route->symbol;
}

void rewriter_replace_symbol_uses(struct rewriter *rewriter, struct op *from, struct op *to,
                                  struct user_filter *filter)
{
    struct route route = {rewriter->document, filter, .symbol = to};
    if (from != to)
        symbol_route_uses(rewriter->document, from, route_symbol, &route);
}

void rewriter_set_use(struct rewriter *rewriter, struct use *use, struct value *to,
                      enum typing typing)
{
    struct log *log = &rewriter->log;
    if (!to)
        fail_result_is_used(rewriter->document, use);
    if (to == use->value)
        return;
    log_new_uses(rewriter, use->value, to, typing);
    if (map_add(rewriter->context, &log->planned_sources, use->value))
        VECTOR_PUSH(rewriter->context, &log->planned_values, use->value);
    map_put(rewriter->context, &log->planned_targets, use, to);
}

void rewriter_set_symbol_use(struct rewriter *rewriter, struct symbol_use *use, struct op *to)
{
    struct log *log = &rewriter->log;
    if (map_add(rewriter->context, &log->planned_sources, use->symbol))
        VECTOR_PUSH(rewriter->context, &log->planned_symbols, use->symbol);
    map_put(rewriter->context, &log->planned_targets, use, to);
}

static struct value *route_planned_value(struct use *use, void *rewriter)
{
    struct value *target = map_get(&((struct rewriter *)rewriter)->log.planned_targets, use);
    if (target)
        use_mark_rewritten(use);
    return target;
}

static struct op *route_planned_symbol(struct symbol_use *use, void *state)
{
    struct rewriter *rewriter = state;
    struct route route = {rewriter->document,
                          .symbol = map_get(&rewriter->log.planned_targets, use)};
    return route.symbol ? route_symbol(use, &route) : NULL;
}

void rewriter_flush(struct rewriter *rewriter)
{
    struct log *log = &rewriter->log;
    if (!map_count(&log->planned_targets))
        return;
    note_edit(rewriter);
    for (size_t i = 0; i < log->planned_values.count; i++)
        value_route_uses(log->planned_values.items[i], route_planned_value, rewriter);
    for (size_t i = 0; i < log->planned_symbols.count; i++)
        symbol_route_uses(rewriter->document, log->planned_symbols.items[i], route_planned_symbol,
                          rewriter);
    log->planned_values.count = log->planned_symbols.count = 0;
    map_clear(&log->planned_sources);
    map_clear(&log->planned_targets);
}
