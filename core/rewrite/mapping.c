/* Links copied ops through a mapping, and makes later entries hold for them too. */
#include "core/rewrite/internal.h"

struct awaiting {
    void *use; /* of a value or of a symbol */
    struct awaiting *next;
};

static void await(struct context *context, struct mapping *mapping, const void *key, void *use)
{
    void **first = map_place(context, &mapping->awaited, key, 0);
    *first = arena_copy(context, &(struct awaiting){use, *first}, 1, sizeof(struct awaiting));
}

static struct awaiting *take_awaiting(struct context *context, struct mapping *mapping,
                                      const void *key)
{
    struct awaiting *first = map_get(&mapping->awaited, key);
    if (first)
        map_put(context, &mapping->awaited, key, NULL);
    return first;
}

/* What lies inside the clone comes first. `mapping` may be null. */
static inline void *look_up(const struct rewriter *rewriter, const struct mapping *mapping,
                            const void *key)
{
    void *mapped = map_get(&rewriter->log.own_mapping, key);
    return mapped || !mapping ? mapped : map_get(&mapping->entries, key);
}

static void note_mapped_use(struct rewriter *rewriter, struct use *use, struct value *mapped)
{
    if (mapped->name != use->value->name || mapped->number != use->value->number ||
        mapped->flags & VALUE_GAINED_USES)
        use_mark_rewritten(use);
    if (use->is_rewritten)
        copy_replacement(rewriter, use->value, mapped);
}

static void link_op(struct rewriter *rewriter, struct mapping *mapping, struct op *clone)
{
    for (struct use *use = op_uses(clone); use < op_uses(clone) + clone->use_count; use++) {
        if (!use->value)
            continue;
        struct value *mapped = look_up(rewriter, mapping, use->value);
        if (mapped)
            note_mapped_use(rewriter, use, mapped);
        else if (mapping)
            await(rewriter->context, mapping, use->value, use);
        use_join_list(use, mapped ? mapped : use->value);
    }
    for (size_t i = 0; i < op_successor_count(clone); i++) {
        struct successor *successor = &op_extra(clone)->successors[i];
        struct block *mapped =
            successor->block ? look_up(rewriter, mapping, successor->block) : NULL;
        if (mapped)
            successor->block = mapped;
        if (mapped && mapped->is_inserted)
            op_mark_dirty(clone);
    }
}

/* Copies a path from its first symbol inward. */
static void link_path(struct rewriter *rewriter, const struct mapping *mapping,
                      const struct symbol_use *use, struct op *user)
{
    struct symbol_use *outer = NULL;
    for (; use && use->symbol; use = use->inner) {
        struct op *mapped = look_up(rewriter, mapping, use->symbol);
        struct symbol_use model = *use;
        model.outer = outer;
        model.is_moved |= mapped != NULL;
        outer = symbol_use_add(rewriter->document, &model, user, mapped ? mapped : use->symbol);
    }
}

void link_copies(struct rewriter *rewriter, struct mapping *mapping)
{
    struct log *log = &rewriter->log;
    for (size_t i = 0; i < log->nested_symbols.count; i++)
        enter_nested_symbol(rewriter, log->nested_symbols.items[i]);
    for (size_t i = 0; i < log->unlinked.count; i++)
        link_op(rewriter, mapping, log->unlinked.items[i]);
    for (size_t i = 0; i < log->symbol_users.count; i++) {
        struct op_pair user = log->symbol_users.items[i];
        for (const struct symbol_use *use = symbol_first_use_in(rewriter->document, user.original);
             use; use = use->next_of_user)
            if (!use->outer)
                link_path(rewriter, mapping, use, user.clone);
    }
    log->nested_symbols.count = log->unlinked.count = log->symbol_users.count = 0;
    if (map_count(&log->own_mapping))
        map_clear(&log->own_mapping);
}

struct late_link {
    struct rewriter *rewriter;
    struct map uses;
    struct value *value;
};

static struct value *route_awaiting(struct use *use, void *state)
{
    struct late_link *link = state;
    if (!map_get(&link->uses, use))
        return NULL;
    note_mapped_use(link->rewriter, use, link->value);
    return link->value;
}

static void enter_value(struct rewriter *rewriter, struct mapping *mapping, struct value *from,
                        struct value *to)
{
    struct context *context = rewriter->context;
    map_put(context, &mapping->entries, from, to);
    const struct awaiting *awaiting = take_awaiting(context, mapping, from);
    if (!awaiting || from == to)
        return;
    struct late_link link = {rewriter, .value = to};
    for (; awaiting; awaiting = awaiting->next)
        map_add(context, &link.uses, awaiting->use);
    value_route_uses(from, route_awaiting, &link);
    map_release(context, &link.uses);
}

void rewriter_map_value(struct rewriter *rewriter, struct mapping *mapping, struct value *from,
                        struct value *to, enum typing typing)
{
    if (to != from)
        log_new_uses(rewriter, from, to, typing);
    enter_value(rewriter, mapping, from, to);
}

static void scan_symbol_uses(struct document *document, struct mapping *mapping)
{
    while (mapping->unscanned.count) {
        struct op *root = VECTOR_POP(&mapping->unscanned);
        for (struct op *op = root; op; op = root->flags & OP_SHELL ? NULL : walk_built(op, root))
            for (struct symbol_use *use = symbol_first_use_in(document, op); use;
                 use = use->next_of_user)
                if (use->symbol)
                    await(document->context, mapping, use->symbol, use);
    }
}

/* In a new file, a name that stays means the clone without any help. */
static void enter_symbol(struct rewriter *rewriter, struct mapping *mapping, const struct op *from,
                         struct op *to)
{
    struct document *document = rewriter->document;
    map_put(rewriter->context, &mapping->entries, from, to);
    if (!edits_document(rewriter) && !symbol_uses_are_built(document) &&
        op_extra(from)->symbol == op_extra(to)->symbol)
        return;
    symbol_uses_build(document);
    scan_symbol_uses(document, mapping);
    for (const struct awaiting *awaiting = take_awaiting(rewriter->context, mapping, from);
         awaiting; awaiting = awaiting->next)
        if (((struct symbol_use *)awaiting->use)->symbol == from)
            symbol_use_move(awaiting->use, to);
}

void rewriter_map_op(struct rewriter *rewriter, struct mapping *mapping, const struct op *from,
                     struct op *to)
{
    for (size_t i = 0; i < from->result_count && i < to->result_count; i++)
        if (op_result(from, i)->first_use && from->start == to->start)
            enter_value(rewriter, mapping, op_result(from, i), op_result(to, i));
    if (op_has_symbol(from))
        enter_symbol(rewriter, mapping, from, to);
}

void mapping_clear(struct mapping *mapping)
{
    map_clear(&mapping->entries);
    map_clear(&mapping->awaited);
    mapping->unscanned.count = 0;
}

void mapping_release(struct context *context, struct mapping *mapping)
{
    map_release(context, &mapping->entries);
    map_release(context, &mapping->awaited);
    VECTOR_RELEASE(context, &mapping->unscanned);
}
