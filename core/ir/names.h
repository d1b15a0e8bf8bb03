/* The names of values in one document. */
#ifndef CORE_IR_NAMES_H
#define CORE_IR_NAMES_H

#include "core/base/buffer.h"
#include "core/base/interner.h"
#include "core/syntax/bytes.h"

/* Most names in printed IR are small numbers. Those stand for themselves, with no hashing and no
 * entry in the interner: a name is twice its number, or twice its interned number plus one. */
typedef uint32_t value_name;
#define NO_NAME UINT32_MAX

enum {
    MAX_DIRECT_DIGITS = 9
};

struct value_names {
    struct context *context;
    struct interner spellings; /* an entry's data is the value that the name is bound to */
    VECTOR(void *) numbered;   /* the same for numbers */
    size_t direct_limit;       /* larger numbers are interned, which keeps `numbered` small */
    size_t next_number;
    VECTOR(uint32_t) next_suffixes;
};

void names_init(struct value_names *names, struct context *context, size_t text_size);

/* `spelling` is without its '%', and is borrowed. */
static inline value_name names_intern(struct value_names *names, struct text spelling)
{
    char first = spelling.start[0];
    /* %0 and %00 are different names. */
    if (byte_is(first, BYTE_DIGIT) && spelling.length <= MAX_DIRECT_DIGITS &&
        (first != '0' || spelling.length == 1)) {
        size_t number = 0;
        for (size_t i = 0; i < spelling.length; i++)
            number = number * 10 + (size_t)(spelling.start[i] - '0');
        if (number < names->direct_limit) {
            if (number >= names->next_number)
                names->next_number = number + 1;
            return (value_name)number << 1;
        }
    }
    return intern(names->context, &names->spellings, spelling) << 1 | 1;
}

void **names_new_binding(struct value_names *names, size_t number);

/* Where a pass over scopes keeps the value that `name` means; null at first, and each pass leaves
 * it so. Valid until the next call of any function here. */
static inline void **names_binding(struct value_names *names, value_name name)
{
    size_t number = name >> 1;
    if (name & 1)
        return &names->spellings.entries.items[number].data;
    return number < names->numbered.count ? &names->numbered.items[number]
                                          : names_new_binding(names, number);
}

/* A name that stands nowhere in the document: `like` with a suffix, or else a number. */
value_name names_fresh(struct value_names *names, value_name like);

/* Without the '%'. */
void names_append(const struct value_names *names, struct buffer *out, value_name name);

#endif
