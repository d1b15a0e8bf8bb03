#include "core/ir/names.h"

enum {
    LARGEST_DIRECT_LIMIT = 1 << 30,
    SMALLEST_DIRECT_LIMIT = 1 << 10,
};

void names_init(struct value_names *names, struct context *context, size_t text_size)
{
    size_t limit = SMALLEST_DIRECT_LIMIT + text_size / 8;
    *names = (struct value_names){
        .context = context,
        .direct_limit = limit < LARGEST_DIRECT_LIMIT ? limit : LARGEST_DIRECT_LIMIT,
    };
}

void **names_new_binding(struct value_names *names, size_t number)
{
    size_t count = number + 1 + number / 64; /* numbers mostly come in order */
    VECTOR_RESERVE(names->context, &names->numbered, count);
    while (names->numbered.count < count)
        names->numbered.items[names->numbered.count++] = NULL;
    return &names->numbered.items[number];
}

/* Tries `stem` with each number from `*counter` on. */
static value_name first_unused(struct value_names *names, struct buffer *stem, size_t *counter)
{
    size_t stem_length = stem->length;
    do {
        stem->length = stem_length;
        buffer_number(stem, (*counter)++);
    } while (interner_find(names->context, &names->spellings, buffer_text(stem)));
    return intern(names->context, &names->spellings, buffer_finish(stem)) << 1 | 1;
}

value_name names_fresh(struct value_names *names, value_name like)
{
    struct buffer stem = {.context = names->context};
    size_t number = like >> 1;
    if (like == NO_NAME || !(like & 1) ||
        byte_is(names->spellings.entries.items[number].text.start[0], BYTE_DIGIT)) {
        if (names->next_number < names->direct_limit)
            return (value_name)names->next_number++ << 1;
        return first_unused(names, &stem, &names->next_number);
    }
    while (names->next_suffixes.count <= number)
        VECTOR_PUSH(names->context, &names->next_suffixes, 1);
    names_append(names, &stem, like);
    buffer_byte(&stem, '_');
    size_t suffix = names->next_suffixes.items[number];
    value_name name = first_unused(names, &stem, &suffix);
    names->next_suffixes.items[number] = (uint32_t)suffix;
    return name;
}

void names_append(const struct value_names *names, struct buffer *out, value_name name)
{
    if (name & 1)
        buffer_append(out, names->spellings.entries.items[name >> 1].text);
    else
        buffer_number(out, name >> 1);
}
