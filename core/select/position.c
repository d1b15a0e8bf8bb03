#include "core/select/position.h"

/* The slot for an object that is identified by some numbers and a text. */
static struct interned *slot_for(struct context *context, struct interner *table,
                                 const uintptr_t *fields, size_t count, struct text text)
{
    struct buffer key = {.context = context};
    buffer_append(&key, (struct text){(const char *)fields, count * sizeof *fields});
    buffer_append(&key, text);
    return intern_entry(context, table, buffer_finish(&key));
}

const struct position *position_get(struct positions *positions, enum position_kind kind,
                                    const struct position *parent, size_t index, struct text key)
{
    const uintptr_t fields[] = {kind, (uintptr_t)parent, index};
    struct interned *slot =
        slot_for(positions->context, &positions->positions, fields, COUNT_OF(fields), key);
    if (!slot->data) {
        size_t depth = parent ? parent->depth + (kind == POSITION_OPERATION) : 0;
        struct position position = {kind, parent, index,
                                    key,  depth,  positions->positions.entries.count - 1};
        slot->data = arena_copy(positions->context, &position, 1, sizeof position);
    }
    return slot->data;
}

struct question *question_get(struct positions *positions, struct question model)
{
    const uintptr_t fields[] = {
        (uintptr_t)model.position, model.kind, model.low, model.high, (uintptr_t)model.other,
        (uintptr_t)model.selector};
    struct interned *slot =
        slot_for(positions->context, &positions->questions, fields, COUNT_OF(fields), model.text);
    if (!slot->data) {
        model.id = positions->questions.entries.count - 1;
        slot->data = arena_copy(positions->context, &model, 1, sizeof model);
    }
    return slot->data;
}
