#include "core/clone/remapping.h"

static bool is_value(struct text spelling)
{
    return text_starts_with(spelling, TEXT("%"));
}

static value_name name_of(struct remapping *mapping, struct text spelling, size_t *number)
{
    struct lexer lexer;
    struct text name;
    lexer_init(&lexer, mapping->rewriter->context, spelling);
    read_value_use(&lexer, &name, number);
    return names_intern(&mapping->rewriter->document->value_names, name);
}

/* `wanted` holds the entries by name and number, and under the mapping itself every name. */
static void want(struct remapping *mapping, struct map *wanted, struct text spelling,
                 struct mapping_entry *entry)
{
    struct context *context = mapping->rewriter->context;
    size_t number;
    if (!is_value(spelling))
        return;
    value_name name = name_of(mapping, spelling, &number);
    *map_place(context, wanted, mapping, name) = mapping;
    if (entry && number <= MAX_VALUE_NUMBER)
        *map_place(context, wanted, wanted, number << 32 | name) = entry;
}

static void index_value(struct remapping *mapping, const struct map *wanted, struct value *value)
{
    struct context *context = mapping->rewriter->context;
    if (!map_get_at(wanted, mapping, value->name))
        return;
    struct value *first = value_group_start(value);
    *map_place(context, &mapping->named_values, value_block(value)->parent, value->name) = first;
    size_t number = (size_t)(value->number - first->number);
    void *entry = map_get_at(wanted, wanted, number << 32 | value->name);
    if (entry)
        map_put(context, &mapping->entries_by_value, value, entry);
}

struct remapping remapping_index(struct rewriter *rewriter, mapping_vector entries)
{
    struct remapping mapping = {rewriter, .entries = entries};
    struct map wanted = {0};
    for (size_t i = 0; i < entries.count; i++) {
        want(&mapping, &wanted, entries.items[i].from, &entries.items[i]);
        want(&mapping, &wanted, entries.items[i].to, NULL);
        mapping.has_symbols |= !is_value(entries.items[i].to);
    }
    if (mapping.has_symbols)
        rewriter_track_symbol_uses(rewriter);
    if (!map_count(&wanted))
        return mapping;
    FOR_EACH_NESTED_OP (op, rewriter->document->root) {
        for (size_t i = 0; i < op->result_count; i++)
            index_value(&mapping, &wanted, op_result(op, i));
        FOR_EACH_REGION (region, op)
            FOR_EACH_BLOCK (block, region)
                for (size_t i = 0; i < block->argument_count; i++)
                    index_value(&mapping, &wanted, &block->arguments[i].value);
    }
    map_release(rewriter->context, &wanted);
    return mapping;
}

/* A later region of an op without a definition may see the arguments of an earlier one. */
static void *find_in_region(struct remapping *mapping, const struct region *region, value_name name)
{
    struct value *value = map_get_at(&mapping->named_values, region, name);
    if (value || !op_shares_arguments(mapping->rewriter->document, region->parent))
        return value;
    value = map_get_at(&mapping->named_values, op_regions(region->parent), name);
    return value && (void *)value != mapping && value->flags & VALUE_IN_HEADER &&
                   value_owner(value) == region->parent
               ? value
               : NULL;
}

/* The regions on the way remember the answer, with the mapping itself for none. */
static struct value *find_value(struct remapping *mapping, struct text spelling,
                                const struct op *place)
{
    size_t number;
    value_name name = name_of(mapping, spelling, &number);
    void *first = NULL;
    const struct op *stop = place;
    for (; stop->parent && !(first = find_in_region(mapping, stop->parent->parent, name));)
        stop = op_parent(stop);
    for (; place != stop; place = op_parent(place))
        *map_place(mapping->rewriter->context, &mapping->named_values, place->parent->parent,
                   name) = first ? first : mapping;
    return first && first != mapping ? value_in_group(first, number) : NULL;
}

struct value *remapping_value(struct remapping *mapping, struct text spelling,
                              const struct op *place)
{
    struct value *value = find_value(mapping, spelling, place);
    if (!value)
        fail_at(mapping->rewriter->context, op_place(mapping->rewriter->document, place),
                "no value '%.*s' is in scope here", TEXT_SHOWN(spelling));
    return value;
}

/* A function's body and the function itself see the same table, but a module's does not. */
static struct op *find_symbol(struct remapping *mapping, struct text path, const struct op *place)
{
    struct op *symbol = NULL;
    for (; place && !symbol; place = op_parent(place))
        symbol = symbol_lookup_path(mapping->rewriter->document, place, path);
    return symbol;
}

struct op *remapping_symbol(struct remapping *mapping, struct text path, const struct op *place)
{
    struct op *symbol = find_symbol(mapping, path, place);
    if (!symbol)
        fail_at(mapping->rewriter->context, op_place(mapping->rewriter->document, place),
                "no symbol '%.*s' is in scope here", TEXT_SHOWN(path));
    return symbol;
}

static bool is_in_scope(struct remapping *mapping, struct text spelling,
                        const match_vector *selection)
{
    for (size_t i = 0; i < selection->count; i++)
        if (is_value(spelling) ? !!find_value(mapping, spelling, selection->items[i].op)
                               : !!find_symbol(mapping, spelling, selection->items[i].op))
            return true;
    return false;
}

void remapping_check(struct remapping *mapping, const match_vector *selection)
{
    for (size_t i = 0; i < mapping->entries.count; i++)
        if (!is_in_scope(mapping, mapping->entries.items[i].from, selection))
            fail_at(mapping->rewriter->context, NULL,
                    "--map: '%.*s' is in scope at none of the selected ops",
                    TEXT_SHOWN(mapping->entries.items[i].from));
}

static struct value *target_of(struct remapping *mapping, const struct use *use,
                               const struct op *root, const struct op *place)
{
    const struct mapping_entry *entry =
        use->value ? map_get(&mapping->entries_by_value, use->value) : NULL;
    return entry && !value_is_inside(use->value, root) ? remapping_value(mapping, entry->to, place)
                                                       : NULL;
}

static void find_symbols(struct remapping *mapping, const struct op *op, const struct op *place,
                         op_vector *pairs)
{
    for (size_t i = 0; mapping->has_symbols && i < mapping->entries.count; i++) {
        struct mapping_entry entry = mapping->entries.items[i];
        struct op *from = is_value(entry.from) ? NULL : find_symbol(mapping, entry.from, op);
        if (!from)
            continue;
        struct op *to = remapping_symbol(mapping, entry.to, place);
        VECTOR_PUSH(mapping->rewriter->context, pairs, from);
        VECTOR_PUSH(mapping->rewriter->context, pairs, to);
    }
}

void remapping_seed(struct remapping *mapping, struct op *original, const struct op *place)
{
    if (!mapping->entries.count)
        return;
    op_vector pairs = {0};
    find_symbols(mapping, original, place, &pairs);
    for (size_t i = 0; i < pairs.count; i += 2)
        rewriter_map_symbol(mapping->rewriter, pairs.items[i], pairs.items[i + 1]);
    VECTOR_RELEASE(mapping->rewriter->context, &pairs);
    FOR_EACH_NESTED_OP (op, original) {
        for (const struct use *use = op_uses(op); use < op_uses(op) + op->use_count; use++) {
            struct value *target = target_of(mapping, use, original, place);
            if (target)
                rewriter_map_value(mapping->rewriter, use->value, target, TYPES_MAY_DIFFER);
        }
    }
}

void remapping_apply(struct remapping *mapping, struct op *op, const struct op *place,
                     const struct map *others)
{
    struct rewriter *rewriter = mapping->rewriter;
    op_vector pairs = {0};
    find_symbols(mapping, op, place, &pairs);
    for (struct op *inner = op; inner && mapping->entries.count;) {
        if (inner != op && map_get(others, inner)) {
            inner = walk_past(inner, op);
            continue;
        }
        for (struct use *use = op_uses(inner); use < op_uses(inner) + inner->use_count; use++) {
            struct value *target = target_of(mapping, use, op, place);
            if (target)
                rewriter_set_use(rewriter, use, target, TYPES_MAY_DIFFER);
        }
        for (size_t i = 0; i < pairs.count; i += 2)
            for (struct symbol_use *use = symbol_first_use_in(rewriter->document, inner); use;
                 use = use->next_of_user)
                if (use->symbol == pairs.items[i])
                    rewriter_set_symbol_use(rewriter, use, pairs.items[i + 1]);
        inner = walk_next(inner, op);
    }
    VECTOR_RELEASE(rewriter->context, &pairs);
}
