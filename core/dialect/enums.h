/* Attributes whose values are words, whether generic form has those or their numbers. */
#ifndef CORE_DIALECT_ENUMS_H
#define CORE_DIALECT_ENUMS_H

#include "core/dialect/record.h"

struct enumeration {
    struct text words;         /* with blanks between; no text if they are not known */
    struct text before, after; /* the word, or its number, in a value */
    bool is_numbered;
    bool takes_several; /* with commas between */
};

/* Of the attribute of that decoded key on the op of that name, by its definition or else by
 * `value`, which may be no text. False if it is none. */
bool find_enumeration(struct document *document, struct text op_name, struct text key,
                      struct text value, struct enumeration *enumeration);

/* No text if the value is not of the enumeration. */
struct text enum_word(struct document *document, const struct enumeration *enumeration,
                      struct text value);

/* In the arena. No text if the word is not one of its own. */
struct text enum_value(struct context *context, const struct enumeration *enumeration,
                       struct text word);

/* The word that an attribute's value stands for; no text if it is no enumerator. */
struct text attribute_word(struct document *document, struct text op_name, struct text key,
                           struct text value);

/* Whether the text is a word, or several with commas. */
bool is_enum_word(struct text text);

#endif
