#include "core/clone/seeds.h"

static bool is_value(struct text spelling)
{
    return text_starts_with(spelling, TEXT("%"));
}

static value_name name_of(struct seeds *seeds, struct text spelling, size_t *number)
{
    struct lexer lexer;
    struct text name;
    lexer_init(&lexer, seeds->rewriter->context, spelling);
    read_value_use(&lexer, &name, number);
    return names_intern(&seeds->rewriter->document->value_names, name);
}

/* `wanted` holds the entries by name and number, and under the seeds itself every name. */
static void want(struct seeds *seeds, struct map *wanted, struct text spelling,
                 struct mapping_entry *entry)
{
    struct context *context = seeds->rewriter->context;
    size_t number;
    if (!is_value(spelling))
        return;
    value_name name = name_of(seeds, spelling, &number);
    *map_place(context, wanted, seeds, name) = seeds;
    if (entry && number <= MAX_VALUE_NUMBER)
        *map_place(context, wanted, wanted, number << 32 | name) = entry;
}

static void index_value(struct seeds *seeds, const struct map *wanted, struct value *value)
{
    struct context *context = seeds->rewriter->context;
    if (!map_get_at(wanted, seeds, value->name))
        return;
    struct value *first = value_group_start(value);
    *map_place(context, &seeds->named_values, value_block(value)->parent, value->name) = first;
    size_t number = (size_t)(value->number - first->number);
    void *entry = map_get_at(wanted, wanted, number << 32 | value->name);
    if (entry)
        map_put(context, &seeds->entries_by_value, value, entry);
}

struct seeds seeds_index(struct rewriter *rewriter, mapping_vector entries)
{
    struct seeds seeds = {rewriter, .entries = entries};
    struct map wanted = {0};
    for (size_t i = 0; i < entries.count; i++) {
        want(&seeds, &wanted, entries.items[i].from, &entries.items[i]);
        want(&seeds, &wanted, entries.items[i].to, NULL);
        seeds.has_symbols |= !is_value(entries.items[i].to);
    }
    if (!map_count(&wanted))
        return seeds;
    FOR_EACH_NESTED_OP (op, rewriter->document->root) {
        for (size_t i = 0; i < op->result_count; i++)
            index_value(&seeds, &wanted, op_result(op, i));
        FOR_EACH_REGION (region, op)
            FOR_EACH_BLOCK (block, region)
                for (size_t i = 0; i < block->argument_count; i++)
                    index_value(&seeds, &wanted, &block->arguments[i].value);
    }
    map_release(rewriter->context, &wanted);
    return seeds;
}

/* A later region of an op without a definition may see the arguments of an earlier one. */
static void *find_in_region(struct seeds *seeds, const struct region *region, value_name name)
{
    struct value *value = map_get_at(&seeds->named_values, region, name);
    if (value || !op_shares_arguments(seeds->rewriter->document, region->parent))
        return value;
    value = map_get_at(&seeds->named_values, op_regions(region->parent), name);
    return value && (void *)value != seeds && value->flags & VALUE_IN_HEADER &&
                   value_owner(value) == region->parent
               ? value
               : NULL;
}

/* The regions on the way remember the answer, with the seeds itself for none. */
static struct value *find_value(struct seeds *seeds, struct text spelling, const struct op *place)
{
    size_t number;
    value_name name = name_of(seeds, spelling, &number);
    void *first = NULL;
    const struct op *stop = place;
    for (; stop->parent && !(first = find_in_region(seeds, stop->parent->parent, name));)
        stop = op_parent(stop);
    for (; place != stop; place = op_parent(place))
        *map_place(seeds->rewriter->context, &seeds->named_values, place->parent->parent, name) =
            first ? first : seeds;
    return first && first != seeds ? value_in_group(first, number) : NULL;
}

struct value *seeds_value(struct seeds *seeds, struct text spelling, const struct op *place)
{
    struct value *value = find_value(seeds, spelling, place);
    if (!value)
        fail_at(seeds->rewriter->context, op_place(seeds->rewriter->document, place),
                "no value '%.*s' is in scope here", TEXT_SHOWN(spelling));
    return value;
}

/* A function's body and the function itself see the same table, but a module's does not. */
static struct op *find_symbol(struct seeds *seeds, struct text path, const struct op *place)
{
    struct op *symbol = NULL;
    for (; place && !symbol; place = op_parent(place))
        symbol = symbol_lookup_path(seeds->rewriter->document, place, path);
    return symbol;
}

struct op *seeds_symbol(struct seeds *seeds, struct text path, const struct op *place)
{
    struct op *symbol = find_symbol(seeds, path, place);
    if (!symbol)
        fail_at(seeds->rewriter->context, op_place(seeds->rewriter->document, place),
                "no symbol '%.*s' is in scope here", TEXT_SHOWN(path));
    return symbol;
}

static bool is_in_scope(struct seeds *seeds, struct text spelling, const match_vector *selection)
{
    for (size_t i = 0; i < selection->count; i++)
        if (is_value(spelling) ? !!find_value(seeds, spelling, selection->items[i].op)
                               : !!find_symbol(seeds, spelling, selection->items[i].op))
            return true;
    return false;
}

void seeds_check(struct seeds *seeds, const match_vector *selection)
{
    for (size_t i = 0; i < seeds->entries.count; i++)
        if (!is_in_scope(seeds, seeds->entries.items[i].from, selection))
            fail_at(seeds->rewriter->context, NULL,
                    "--map: '%.*s' is in scope at none of the selected ops",
                    TEXT_SHOWN(seeds->entries.items[i].from));
}

static struct value *target_of(struct seeds *seeds, const struct use *use, const struct op *root,
                               const struct op *place)
{
    const struct mapping_entry *entry =
        use->value ? map_get(&seeds->entries_by_value, use->value) : NULL;
    return entry && !value_is_inside(use->value, root) ? seeds_value(seeds, entry->to, place)
                                                       : NULL;
}

static void find_symbols(struct seeds *seeds, const struct op *op, const struct op *place,
                         op_vector *pairs)
{
    for (size_t i = 0; seeds->has_symbols && i < seeds->entries.count; i++) {
        struct mapping_entry entry = seeds->entries.items[i];
        struct op *from = is_value(entry.from) ? NULL : find_symbol(seeds, entry.from, op);
        if (!from)
            continue;
        struct op *to = seeds_symbol(seeds, entry.to, place);
        VECTOR_PUSH(seeds->rewriter->context, pairs, from);
        VECTOR_PUSH(seeds->rewriter->context, pairs, to);
    }
}

void seeds_fill(struct seeds *seeds, struct mapping *mapping, struct op *original,
                const struct op *place)
{
    op_vector pairs = {0};
    find_symbols(seeds, original, place, &pairs);
    for (size_t i = 0; i < pairs.count; i += 2)
        rewriter_map_op(seeds->rewriter, mapping, pairs.items[i], pairs.items[i + 1]);
    VECTOR_RELEASE(seeds->rewriter->context, &pairs);
    FOR_EACH_NESTED_OP (op, original) {
        for (const struct use *use = op_uses(op); use < op_uses(op) + op->use_count; use++) {
            struct value *target = target_of(seeds, use, original, place);
            if (target)
                rewriter_map_value(seeds->rewriter, mapping, use->value, target, TYPES_MAY_DIFFER);
        }
    }
}

void seeds_find_changes(struct seeds *seeds, struct op *op, const struct op *place,
                        const struct map *others, use_change_vector *changes)
{
    struct context *context = seeds->rewriter->context;
    op_vector pairs = {0};
    find_symbols(seeds, op, place, &pairs);
    for (struct op *inner = op; inner;) {
        if (inner != op && map_get(others, inner)) {
            inner = walk_past(inner, op);
            continue;
        }
        for (struct use *use = op_uses(inner); use < op_uses(inner) + inner->use_count; use++) {
            struct value *target = target_of(seeds, use, op, place);
            if (target)
                VECTOR_PUSH(context, changes, (struct use_change){.use = use, .value = target});
        }
        for (size_t i = 0; i < pairs.count; i += 2)
            for (struct symbol_use *use = symbol_first_use_in(seeds->rewriter->document, inner);
                 use; use = use->next_of_user)
                if (use->symbol == pairs.items[i])
                    VECTOR_PUSH(
                        context, changes,
                        (struct use_change){.symbol_use = use, .symbol = pairs.items[i + 1]});
        inner = walk_next(inner, op);
    }
    VECTOR_RELEASE(context, &pairs);
}
