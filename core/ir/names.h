/* The names of values in one document. */
#ifndef CORE_IR_NAMES_H
#define CORE_IR_NAMES_H

#include "core/base/buffer.h"
#include "core/base/interner.h"
#include "core/base/map.h"
#include "core/syntax/serials.h"

/* %12 and %arg3 stand for themselves: four times the number, plus NAME_ARGUMENT for the second. Any
 * other name is twice its interned number, plus NAME_INTERNED. */
typedef uint32_t value_name;
#define NO_NAME UINT32_MAX

enum {
    NAME_INTERNED = 1,
    NAME_ARGUMENT = 2,
};

/* Each table holds the values that its names are bound to. */
struct value_names {
    struct context *context;
    struct interner spellings;
    struct serials numbers, arguments;
    size_t next_number;
    struct map next_suffixes; /* by name */
    VECTOR(value_name) placeholders;
};

void names_init(struct value_names *names, struct context *context, size_t text_size);

/* Reads the name that follows a '%' in a source, and returns its end. */
ALWAYS_INLINE const char *names_read(struct value_names *names, const char *start, value_name *name)
{
    size_t number;
    const char *end;
    if (byte_is(*start, BYTE_DIGIT)) {
        if ((end = serial_read(&names->numbers, start, &number))) {
            if (number >= names->next_number)
                names->next_number = number + 1;
            *name = (value_name)number << 2;
            return end;
        }
        end = bytes_skip(start, BYTE_DIGIT);
    } else {
        if (memcmp(start, "arg", 3) == 0 &&
            (end = serial_read(&names->arguments, start + 3, &number)) &&
            !byte_is(*end, BYTE_SUFFIX)) {
            *name = (value_name)number << 2 | NAME_ARGUMENT;
            return end;
        }
        end = bytes_skip_padded(start, BYTE_SUFFIX);
    }
    *name =
        intern(names->context, &names->spellings, text_between(start, end)) << 1 | NAME_INTERNED;
    return end;
}

/* The same for a legal name from anywhere else. */
value_name names_intern(struct value_names *names, struct text spelling);

/* %$0, %$1, ... */
value_name names_placeholder(struct value_names *names, size_t number);

/* Where a pass over scopes keeps the value that `name` means; null at first, and each pass leaves
 * it so. Valid until the next call of any function here. */
ALWAYS_INLINE void **names_binding(struct value_names *names, value_name name)
{
    if (name & NAME_INTERNED)
        return &names->spellings.entries.items[name >> 1].data;
    return serial_place(names->context, name & NAME_ARGUMENT ? &names->arguments : &names->numbers,
                        name >> 2);
}

/* Unbinds every name, if that is quicker than unbinding the `count` that are bound. */
bool names_unbind_all(struct value_names *names, size_t count);

/* Frees what bindings take, between passes. */
void names_release_bindings(struct value_names *names);

/* A name that stands nowhere in the document: `like` with a suffix, or else a number. */
value_name names_fresh(struct value_names *names, value_name like);

/* Without the '%'. */
static inline void names_append(const struct value_names *names, struct buffer *out,
                                value_name name)
{
    if (name & NAME_INTERNED) {
        buffer_append(out, names->spellings.entries.items[name >> 1].text);
        return;
    }
    if (name & NAME_ARGUMENT)
        buffer_string(out, "arg");
    buffer_number(out, name >> 2);
}

#endif
