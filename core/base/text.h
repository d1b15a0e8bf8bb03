/* A borrowed run of bytes. It is not terminated, and owns nothing. */
#ifndef CORE_BASE_TEXT_H
#define CORE_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

struct text {
    const char *start; /* null for "no text", which differs from empty text */
    size_t length;
};

struct text_list {
    const struct text *items;
    size_t count;
};

#define TEXT(literal) ((struct text){"" literal, sizeof(literal) - 1})
#define NO_TEXT ((struct text){NULL, 0})

/* The arguments of a "%.*s" in a message, clipped so that no diagnostic outgrows a screen. */
#define TEXT_SHOWN(text) (int)((text).length < 100 ? (text).length : 100), (text).start

/* For what folds to a few instructions once a literal argument is seen. */
#define ALWAYS_INLINE static inline __attribute__((always_inline))

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

static inline struct text text_between(const char *start, const char *end)
{
    return (struct text){start, (size_t)(end - start)};
}

ALWAYS_INLINE struct text text_from(const char *string)
{
    return (struct text){string, strlen(string)};
}

static inline const char *text_end(struct text text)
{
    return text.start + text.length;
}

static inline struct text text_after(struct text text, size_t skipped)
{
    return (struct text){text.start + skipped, text.length - skipped};
}

/* "No text" has no length, which the static analyzer cannot know. It would not always follow a
 * call. */
#define TEXT_IS_EMPTY(text) (!(text).length || (!(text).start && (__builtin_unreachable(), true)))

ALWAYS_INLINE bool text_equal(struct text a, struct text b)
{
    return a.length == b.length &&
           (TEXT_IS_EMPTY(a) || TEXT_IS_EMPTY(b) || memcmp(a.start, b.start, b.length) == 0);
}

/* The order of a dictionary, by bytes. Neither text may be null. */
static inline int text_compare(struct text a, struct text b)
{
    int order = memcmp(a.start, b.start, a.length < b.length ? a.length : b.length);
    return order ? order : (a.length > b.length) - (a.length < b.length);
}

ALWAYS_INLINE bool text_is(struct text text, const char *string)
{
    return text_equal(text, text_from(string));
}

ALWAYS_INLINE bool text_starts_with(struct text text, struct text prefix)
{
    return text.length >= prefix.length &&
           text_equal((struct text){text.start, prefix.length}, prefix);
}

static inline bool text_ends_with(struct text text, struct text suffix)
{
    return text.length >= suffix.length &&
           text_equal(text_after(text, text.length - suffix.length), suffix);
}

/* Whether `place` points into `text`. */
static inline bool text_holds_place(struct text text, const char *place)
{
    return (uintptr_t)place - (uintptr_t)text.start < text.length;
}

static inline bool text_has(struct text text, char byte)
{
    return !TEXT_IS_EMPTY(text) && memchr(text.start, byte, text.length) != NULL;
}

/* The first place where `part` stands in `text`, or null. */
const char *text_find(struct text text, struct text part);

/* The last place where `byte` stands in `text`, or null. */
const char *text_find_last(struct text text, char byte);

size_t text_count(struct text text, char byte);

/* Without the blanks and line ends at both ends. */
struct text text_trim(struct text text);

/* Removes the first line from `rest` and returns it, without its LF or CRLF. */
struct text text_take_line(struct text *rest);

/* Removes the first blank-separated word from `rest` and returns it; empty at the end. */
struct text text_take_word(struct text *rest);

/* Reads decimal digits, or hexadecimal ones after 0x. False on anything else and on overflow. */
bool text_to_size(struct text text, size_t *number);

/* Without a leading UTF-8 byte order mark. */
struct text text_without_mark(struct text text);

#endif
