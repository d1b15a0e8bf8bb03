/* Clones ops into a new function, whose arguments are their free values. */
#include "core/clone/extraction.h"
#include "core/clone/respell.h"
#include "core/dialect/builders.h"
#include "core/ir/edits.h"
#include "core/ir/value.h"

/* One op of the new function, with all inside it. */
struct unit {
    struct op *op;
    bool is_selected;                            /* and no constant that was copied in */
    size_t first_value, next_value, value_limit; /* of its free values */
    enum {
        UNVISITED,
        ON_PATH,
        PLACED,
    } state;
};

typedef VECTOR(struct unit *) unit_vector;

struct outliner {
    struct extraction *extraction;
    struct context *context;
    struct document *document;
    struct outline *outline;
    struct map units_by_op;
    unit_vector units, ordered;
    VECTOR(struct value *) free_values;
};

static void add_unit(struct outliner *outliner, struct op *op, bool is_selected)
{
    struct unit *unit = ARENA_NEW(outliner->context, struct unit);
    *unit = (struct unit){.op = op, .is_selected = is_selected};
    map_put(outliner->context, &outliner->units_by_op, op, unit);
    VECTOR_PUSH(outliner->context, &outliner->units, unit);
}

static struct unit *unit_defining(const struct outliner *outliner, const struct value *value)
{
    const struct op *op = value_defining_op(value);
    return op ? map_get(&outliner->units_by_op, op) : NULL;
}

static void find_free_values(struct outliner *outliner, struct unit *unit)
{
    struct op *root = unit->op;
    unit->first_value = unit->next_value = outliner->free_values.count;
    FOR_EACH_NESTED_OP (op, root) {
        for (size_t i = 0; i < op->use_count; i++) {
            struct value *value = op_uses(op)[i].value;
            if (!value)
                continue;
            struct op *source = value_defining_op(value);
            const char *place = source ? source->start : value_as_argument(value)->place;
            if (source != root && place >= root->start && place < root->end)
                continue;
            VECTOR_PUSH(outliner->context, &outliner->free_values, value);
            if (source && !unit_defining(outliner, value) &&
                op_is_constant(outliner->document, source))
                add_unit(outliner, source, false);
        }
    }
    unit->value_limit = outliner->free_values.count;
}

static int compare_units(const void *a, const void *b)
{
    return ORDER_OF((*(struct unit *const *)a)->op->start, (*(struct unit *const *)b)->op->start);
}

static void place_after_sources(struct outliner *outliner, struct unit *first, unit_vector *path)
{
    first->state = ON_PATH;
    VECTOR_PUSH(outliner->context, path, first);
    while (path->count) {
        struct unit *unit = VECTOR_LAST(path);
        if (unit->next_value == unit->value_limit) {
            unit->state = PLACED;
            VECTOR_PUSH(outliner->context, &outliner->ordered, VECTOR_POP(path));
            continue;
        }
        struct unit *source =
            unit_defining(outliner, outliner->free_values.items[unit->next_value++]);
        if (source && source->state == ON_PATH)
            fail_with_note(outliner->context, op_place(outliner->document, unit->op),
                           op_place(outliner->document, source->op), "the cycle goes through here",
                           "the selected ops form a cycle, which a function's body cannot hold; "
                           "leave one out, or extract the op around them");
        if (source && source->state == UNVISITED) {
            source->state = ON_PATH;
            VECTOR_PUSH(outliner->context, path, source);
        }
    }
}

static void order_units(struct outliner *outliner)
{
    unit_vector path = {0};
    VECTOR_SORT(&outliner->units, compare_units);
    for (size_t i = 0; i < outliner->units.count; i++)
        if (outliner->units.items[i]->state == UNVISITED)
            place_after_sources(outliner, outliner->units.items[i], &path);
    VECTOR_RELEASE(outliner->context, &path);
}

static struct text needed_type(struct outliner *outliner, struct known_type known, struct op *owner)
{
    struct text type = type_for_output(outliner->document, known, owner,
                                       "tell the type of a value that crosses the selection");
    keep_what_text_needs(outliner->extraction, type, outliner->units.items[0]->op);
    return type;
}

static struct block *create_function(struct outliner *outliner, size_t argument_count)
{
    struct op *function = outliner->outline->built = op_create(outliner->context, 0, 0, true);
    function->start = outliner->units.items[0]->op->start;
    function->end = outliner->units.items[0]->op->end;
    struct region *body = op_extra(function)->regions = ARENA_NEW(outliner->context, struct region);
    body->parent = function;
    return body->first = block_create(outliner->context, body, argument_count);
}

static struct block *create_arguments(struct outliner *outliner, struct map *mapping)
{
    VECTOR(struct value *) values = {0};
    for (size_t i = 0; i < outliner->ordered.count; i++) {
        const struct unit *unit = outliner->ordered.items[i];
        for (size_t j = unit->first_value; j < unit->value_limit; j++) {
            struct value *value = outliner->free_values.items[j];
            if (!unit_defining(outliner, value) && map_add(outliner->context, mapping, value))
                VECTOR_PUSH(outliner->context, &values, value);
        }
    }
    struct block *body = create_function(outliner, values.count);
    for (size_t i = 0; i < values.count; i++) {
        struct value *value = values.items[i];
        struct argument *argument = &body->arguments[i];
        bool is_grouped = value_in_group(value_group_start(value), 1) != NULL;
        argument->place = outliner->outline->built->start;
        argument->value.name =
            is_grouped ? names_fresh(&outliner->document->value_names, value->name) : value->name;
        argument->value.flags |= VALUE_NEW;
        map_put(outliner->context, mapping, value, &argument->value);
        struct text type =
            needed_type(outliner, value_known_type(outliner->document, value), value_owner(value));
        VECTOR_PUSH(outliner->context, &outliner->outline->argument_types, type);
    }
    VECTOR_RELEASE(outliner->context, &values);
    return body;
}

static int compare_place_with_unit(const void *place, const void *unit)
{
    const struct op *op = (*(struct unit *const *)unit)->op;
    return (const char *)place < op->start ? -1 : (const char *)place >= op->end;
}

static bool is_returned(const struct outliner *outliner, const struct value *value)
{
    FOR_EACH_USE (use, value)
        if (!map_get(&outliner->units_by_op, use_owner(use)) &&
            !bsearch(use_owner(use)->start, outliner->units.items, outliner->units.count,
                     sizeof(struct unit *), compare_place_with_unit))
            return true;
    return !use_first_live(value->first_use);
}

/* Results that the text leaves unnamed get a name, so that they can be returned. */
static struct op *copy_with_names(struct outliner *outliner, struct cloner *cloner, struct op *op)
{
    size_t count = op_result_count(outliner->document, op);
    if (!count || (op->result_count && op_result(op, 0)->name != NO_NAME))
        return cloner_copy(cloner, op, CLONE_ALL);
    struct text *types = arena_array(outliner->context, count, sizeof *types);
    for (size_t i = 0; i < count; i++)
        types[i] = result_known_type(outliner->document, op, i).text;
    struct op *clone =
        cloner_copy(cloner, op, (struct clone_options){true, true, true, {types, count}});
    op_edit(outliner->document, clone)->has_new_results = true;
    value_rename(op_result(clone, 0), names_fresh(&outliner->document->value_names, NO_NAME));
    return clone;
}

static void clone_unit(struct outliner *outliner, struct cloner *cloner, const struct unit *unit,
                       struct block *body)
{
    struct op *op = unit->op;
    struct op *clone = copy_with_names(outliner, cloner, op);
    block_insert(body, NULL, clone);
    cloner_map_op(cloner, op, clone);
    if (!shares_built_dialect(outliner->document, default_dialect_owner(op_parent(op))))
        qualify_names(outliner->document, clone);
    keep_what_op_needs(outliner->extraction, op, false);
    for (size_t i = 0; unit->is_selected && i < clone->result_count; i++) {
        if (i < op->result_count && !is_returned(outliner, op_result(op, i)))
            continue;
        struct text type = needed_type(outliner, result_known_type(outliner->document, op, i), op);
        VECTOR_PUSH(outliner->context, &outliner->outline->result_types, type);
        VECTOR_PUSH(outliner->context, &outliner->outline->returned, op_result(clone, i));
    }
}

void outline_build(struct extraction *extraction, struct outline *outline)
{
    struct context *context = extraction->context;
    struct outliner outliner = {extraction, context, extraction->document, .outline = outline};
    for (size_t i = 0; i < outline->ops.count; i++)
        add_unit(&outliner, outline->ops.items[i], true);
    for (size_t i = 0; i < outline->ops.count; i++)
        find_free_values(&outliner, outliner.units.items[i]);
    order_units(&outliner);
    struct cloner cloner = {.document = extraction->document};
    struct block *body = create_arguments(&outliner, &cloner.mapping);
    for (size_t i = 0; i < outliner.ordered.count; i++)
        clone_unit(&outliner, &cloner, outliner.ordered.items[i], body);
    cloner_link(&cloner);
    cloner_release(&cloner);
    VECTOR_RELEASE(context, &outliner.free_values);
    VECTOR_RELEASE(context, &outliner.units);
    VECTOR_RELEASE(context, &outliner.ordered);
    map_release(context, &outliner.units_by_op);
}

/* Writes the function's own text, now that the names are settled. */
void outline_finish(struct extraction *extraction, struct outline *outline, struct text name)
{
    struct context *context = extraction->context;
    struct document *document = extraction->document;
    bool is_generic = extraction->request->all_generic;
    struct block *body = op_regions(outline->built)->first;
    struct text *arguments = arena_array(context, body->argument_count, sizeof *arguments);
    for (size_t i = 0; i < body->argument_count; i++)
        arguments[i] = value_spelling(document, &body->arguments[i].value);
    struct text *returned = arena_array(context, outline->returned.count, sizeof *returned);
    for (size_t i = 0; i < outline->returned.count; i++)
        returned[i] = value_spelling(document, outline->returned.items[i]);

    struct function_header header = {
        name,
        extraction->request->visibility,
        {arguments, outline->argument_types.items, body->argument_count},
        {outline->result_types.items, outline->result_types.count},
    };
    struct function_text text = build_function(context, header, is_generic);
    struct op_edits *edits = op_edit(document, outline->built);
    edits->built_text = text.head;
    edits->built_label = text.label;
    edits->built_end = text.end;
    struct op *terminator = op_create(context, 0, 0, false);
    terminator->start = outline->built->start;
    terminator->end = outline->built->end;
    block_insert(body, NULL, terminator);
    op_edit(document, terminator)->built_text = build_return(
        context, (struct typed_names){returned, header.results.items, header.results.count},
        is_generic);
}
