/* Binds the variables of a pattern, and finds what the names in an op's text stand for. */
#include "core/select/fitter.h"

enum {
    INSIDE_OP,
    INSIDE_ARGUMENT,
    INSIDE_KNOWN, /* by op: the others are entered for it */
};

bool texts_mean_alike(struct fitter *fitter, struct text a, struct text b)
{
    if (text_equal(a, b))
        return true;
    struct text texts[] = {a, b};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        struct buffer *out = &fitter->canonical[i];
        out->context = fitter->document->context;
        out->length = 0;
        append_canonical(out, &fitter->document->aliases, texts[i], EQUALITY_OF_NUMBER_VALUES,
                         texts[i].start);
    }
    return text_equal(buffer_text(&fitter->canonical[0]), buffer_text(&fitter->canonical[1]));
}

/* Null if the variable was free, and now has `bound`. */
ALWAYS_INLINE const struct bound *earlier_bound(struct fitter *fitter, const struct term *term,
                                                const struct bound *bound)
{
    struct bound *place = &fitter->bounds[term->variable->slot];
    if (place->op)
        return place;
    *place = *bound;
    VECTOR_PUSH(fitter->document->context, &fitter->trail, term->variable->slot);
    return NULL;
}

bool bind_text(struct fitter *fitter, const struct term *term, struct op *op, struct text text)
{
    if (!term->variable)
        return true;
    if (term->bracket && (text.length || term->bracket != '{'))
        text = arena_format(fitter->document->context, "%c%.*s%c", term->bracket, (int)text.length,
                            text.length ? text.start : "", term->bracket + 2);
    const struct bound *earlier = earlier_bound(fitter, term, &(struct bound){op, .text = text});
    return !earlier || texts_mean_alike(fitter, earlier->text, text);
}

bool bind_list(struct fitter *fitter, const struct term *term, struct bound list)
{
    const struct bound *earlier = earlier_bound(fitter, term, &list);
    for (size_t i = 0; earlier && earlier->count == list.count && i < list.count; i++)
        if (earlier->values[i] != list.values[i])
            return false;
    return !earlier || earlier->count == list.count;
}

/* At most one of the terms is a list. */
bool bind_values(struct fitter *fitter, const term_vector *terms, struct op *op,
                 const value_vector *values)
{
    if (values->count + 1 < terms->count)
        return false;
    size_t next = 0;
    for (size_t i = 0; i < terms->count; i++) {
        const struct term *term = &terms->items[i];
        size_t count = term->kind == TERM_VALUES ? values->count + 1 - terms->count : 1;
        if (next + count > values->count)
            return false;
        struct bound bound = {op, .value = count ? values->items[next] : NULL};
        if (term->kind == TERM_VALUES && count) {
            bound.values = arena_copy(fitter->document->context, values->items + next, count,
                                      sizeof(struct value *));
            bound.count = count;
        }
        if (term->kind == TERM_VALUES ? !bind_list(fitter, term, bound)
                                      : !bind_value(fitter, term, op, NO_TEXT, bound.value))
            return false;
        next += count;
    }
    return next == values->count;
}

struct value *forwarded_value(struct fitter *fitter, struct value *value)
{
    struct value *last = value;
    for (struct value *next; last && (next = map_get(&fitter->forwarded, last));)
        last = next;
    while (value != last) { /* so that a long chain is followed once */
        struct value *next = map_get(&fitter->forwarded, value);
        map_put(fitter->document->context, &fitter->forwarded, value, last);
        value = next;
    }
    return last;
}

static void *find_inside(struct fitter *fitter, const struct op *parent, const char *place,
                         size_t kind)
{
    struct context *context = fitter->document->context;
    if (!op_has_regions(parent))
        return NULL;
    if (!map_get_at(&fitter->insides, parent, INSIDE_KNOWN)) {
        *map_place(context, &fitter->insides, parent, INSIDE_KNOWN) = fitter;
        FOR_EACH_REGION (region, parent) {
            FOR_EACH_BLOCK (block, region) {
                for (size_t i = 0; i < block->argument_count; i++)
                    *map_place(context, &fitter->insides, block->arguments[i].place,
                               INSIDE_ARGUMENT) = &block->arguments[i].value;
                FOR_EACH_OP (op, block)
                    *map_place(context, &fitter->insides, op->start, INSIDE_OP) = op;
            }
        }
    }
    return map_get_at(&fitter->insides, place, kind);
}

struct op *op_starting_at(struct fitter *fitter, const struct op *parent, const char *place)
{
    struct op *op = find_inside(fitter, parent, place, INSIDE_OP);
    return op && op_parent(op) == parent ? op : NULL;
}

struct value *argument_named_at(struct fitter *fitter, const struct op *parent, const char *place)
{
    return find_inside(fitter, parent, place, INSIDE_ARGUMENT);
}
