#include "core/ir/names.h"

#include "core/base/source.h"

void names_init(struct value_names *names, struct context *context, size_t text_size)
{
    *names = (struct value_names){
        .context = context,
        .numbers = serials_for(text_size),
        .arguments = serials_for(text_size),
    };
}

value_name names_intern(struct value_names *names, struct text spelling)
{
    value_name name;
    char *padded = arena_array(names->context, spelling.length + SOURCE_PADDING, 1);
    names_read(names, memcpy(padded, spelling.start, spelling.length), &name);
    return name;
}

value_name names_placeholder(struct value_names *names, size_t number)
{
    while (names->placeholders.count <= number) {
        value_name name =
            names_intern(names, arena_format(names->context, "$%zu", names->placeholders.count));
        VECTOR_PUSH(names->context, &names->placeholders, name);
    }
    return names->placeholders.items[number];
}

bool names_unbind_all(struct value_names *names, size_t count)
{
    struct interner *spellings = &names->spellings;
    if (count < 1024 + spellings->entries.count + names->numbers.places.count / 8 +
                    names->arguments.places.count / 8)
        return false;
    names->numbers.places.count = names->arguments.places.count = 0;
    for (size_t i = 0; i < spellings->entries.count; i++)
        spellings->entries.items[i].data = NULL;
    return true;
}

void names_release_bindings(struct value_names *names)
{
    VECTOR_RELEASE(names->context, &names->numbers.places);
    VECTOR_RELEASE(names->context, &names->arguments.places);
}

/* Tries `stem` with each number from `*counter` on. */
static value_name first_unused(struct value_names *names, struct buffer *stem, size_t *counter)
{
    size_t stem_length = stem->length;
    do {
        stem->length = stem_length;
        buffer_number(stem, (*counter)++);
    } while (interner_find(names->context, &names->spellings, buffer_text(stem)));
    return intern(names->context, &names->spellings, buffer_finish(stem)) << 1 | NAME_INTERNED;
}

static bool is_number(const struct value_names *names, value_name name)
{
    if (!(name & NAME_INTERNED))
        return !(name & NAME_ARGUMENT);
    return byte_is(names->spellings.entries.items[name >> 1].text.start[0], BYTE_DIGIT);
}

NO_INLINE static value_name with_fresh_suffix(struct value_names *names, value_name like)
{
    struct buffer stem = {.context = names->context};
    names_append(names, &stem, like);
    buffer_byte(&stem, '_');
    size_t *counter = map_place_size(names->context, &names->next_suffixes, names, like);
    *counter += !*counter;
    return first_unused(names, &stem, counter);
}

value_name names_fresh(struct value_names *names, value_name like)
{
    if (like != NO_NAME && !is_number(names, like))
        return with_fresh_suffix(names, like);
    if (names->next_number < names->numbers.limit)
        return (value_name)names->next_number++ << 2;
    return first_unused(names, &(struct buffer){.context = names->context}, &names->next_number);
}
