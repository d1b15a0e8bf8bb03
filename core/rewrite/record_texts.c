/* Passes every type, attribute and location of a record through a function. */
#include "core/rewrite/internal.h"

struct changer {
    struct context *context;
    struct text (*change)(void *state, struct text text);
    void *state;
};

static void change_text(const struct changer *changer, struct text *text)
{
    if (text->length)
        *text = changer->change(changer->state, *text);
}

static const struct record_value *changed_values(const struct changer *changer,
                                                 const struct record_value *values, size_t count)
{
    struct record_value *copy = arena_copy(changer->context, values, count, sizeof *copy);
    for (size_t i = 0; i < count; i++)
        change_text(changer, &copy[i].type);
    return copy;
}

static void change_attributes(const struct changer *changer, struct attribute_list *list)
{
    struct named_attribute *copy =
        arena_copy(changer->context, list->items, list->count, sizeof *copy);
    for (size_t i = 0; i < list->count; i++)
        change_text(changer, &copy[i].value);
    list->items = copy;
}

static void change_region(const struct changer *changer, struct record_region *region)
{
    size_t count = region->argument_count;
    struct text *locations =
        arena_copy(changer->context, region->argument_locations, count, sizeof *locations);
    for (size_t i = 0; i < count; i++)
        change_text(changer, &locations[i]);
    region->argument_locations = locations;
    region->arguments = changed_values(changer, region->arguments, count);
    change_text(changer, &region->terminator);
    change_text(changer, &region->body);
}

void record_change_texts(struct context *context, struct record *record,
                         struct text (*change)(void *state, struct text text), void *state)
{
    struct changer changer = {context, change, state};
    record->operands = changed_values(&changer, record->operands, record->operand_count);
    record->results = changed_values(&changer, record->results, record->result_count);
    struct record_region *regions =
        arena_copy(context, record->regions, record->region_count, sizeof *regions);
    for (size_t i = 0; i < record->region_count; i++)
        change_region(&changer, &regions[i]);
    record->regions = regions;
    change_attributes(&changer, &record->properties);
    change_attributes(&changer, &record->attributes);
    change_attributes(&changer, &record->caches);
    change_text(&changer, &record->opaque_properties);
    change_text(&changer, &record->location);
}
