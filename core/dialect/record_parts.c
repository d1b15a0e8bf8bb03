/* Looks things up in a record. */
#include "core/dialect/record.h"

#include "core/syntax/quoting.h"

bool record_yields_implicitly(const struct record *record)
{
    for (size_t i = 0; i < record->region_count; i++)
        if (record->regions[i].yield.start)
            return true;
    return false;
}

const struct named_attribute *attribute_find(struct context *context, struct attribute_list list,
                                             struct text key)
{
    for (size_t i = 0; i < list.count; i++)
        if (text_equal(*list.items[i].key.start == '"' ? unquote(context, list.items[i].key)
                                                       : list.items[i].key,
                       key))
            return &list.items[i];
    return NULL;
}

const struct named_attribute *record_attribute(struct context *context, const struct record *record,
                                               struct text key)
{
    const struct named_attribute *property = attribute_find(context, record->properties, key);
    return property ? property : attribute_find(context, record->attributes, key);
}

const struct named_attribute *attribute_find_indexed(struct document *document,
                                                     struct attribute_list list, struct text key)
{
    enum {
        FEW = 32
    };
    struct context *context = document->context;
    if (list.count <= FEW)
        return attribute_find(context, list, key);
    void **index = map_place(context, &document->attribute_indexes, list.items, list.count);
    if (!*index) {
        *index = ARENA_NEW(context, struct interner);
        for (size_t i = list.count; i--;)
            intern_entry(context, *index, unquote(context, list.items[i].key))->data =
                (void *)&list.items[i];
    }
    return interner_data(context, *index, key);
}

const struct named_attribute *record_attribute_indexed(struct document *document,
                                                       const struct record *record, struct text key)
{
    const struct named_attribute *property =
        attribute_find_indexed(document, record->properties, key);
    return property ? property : attribute_find_indexed(document, record->attributes, key);
}

text_vector attribute_items(struct document *document, const struct record *record, struct text key)
{
    const struct named_attribute *array = record_attribute(document->context, record, key);
    struct text list =
        array && array->value.start ? aliases_resolve(&document->aliases, array->value) : NO_TEXT;
    text_vector items = {0};
    if (!text_starts_with(list, TEXT("[")))
        return items;
    list = text_between(list.start + 1, text_end(list) - 1);
    for (struct text item; (item = take_list_item(document->context, &list)).length;)
        VECTOR_PUSH(document->context, &items, item);
    return items;
}

uint32_t *invert_indexes(struct context *context, const struct record_value *values, size_t count,
                         size_t size)
{
    uint32_t *numbers = arena_array(context, size, sizeof *numbers);
    memset(numbers, 0xFF, size * sizeof *numbers);
    for (size_t i = count; i--;)
        if (values[i].index < size)
            numbers[values[i].index] = (uint32_t)i;
    return numbers;
}
