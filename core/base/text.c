#include "core/base/text.h"

#include "core/base/lanes.h"

static bool is_space(char byte)
{
    return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n';
}

ALWAYS_INLINE uint64_t candidates_at(const char *at, struct text part)
{
    return lanes_bits(lanes_equal(lanes_load(at), part.start[0]) &
                      lanes_equal(lanes_load(at + part.length - 1), text_end(part)[-1]));
}

/* The first of the places from `at` to `end` that has the first and the last byte of `part`, or
 * `end`. The places from `start` on can be read. */
static const char *find_candidate(const char *start, const char *at, const char *end,
                                  struct text part)
{
    for (; end - at >= LANE_COUNT; at += LANE_COUNT) {
        uint64_t found = candidates_at(at, part);
        if (found)
            return at + lanes_first(found);
    }
    if (at < end && end - start >= LANE_COUNT) {
        uint64_t found = lanes_last(candidates_at(end - LANE_COUNT, part), (size_t)(end - at));
        return found ? at + lanes_first(found) : end;
    }
    while (at < end && (at[0] != part.start[0] || at[part.length - 1] != text_end(part)[-1]))
        at++;
    return at;
}

const char *text_find(struct text text, struct text part)
{
    if (!part.length)
        return text.start;
    if (text.length < part.length)
        return NULL;
    const char *end = text_end(text) - (part.length - 1);
    for (const char *at = text.start; (at = find_candidate(text.start, at, end, part)) < end; at++)
        if (memcmp(at, part.start, part.length) == 0)
            return at;
    return NULL;
}

const char *text_find_last(struct text text, char byte)
{
    size_t left = text.length;
    while (left >= LANE_COUNT &&
           !lanes_bits(lanes_equal(lanes_load(text.start + left - LANE_COUNT), byte)))
        left -= LANE_COUNT;
    while (left--)
        if (text.start[left] == byte)
            return text.start + left;
    return NULL;
}

size_t text_count(struct text text, char byte)
{
    size_t count = 0;
    while (text.length >= LANE_COUNT) {
        lanes counts = {0};
        for (int i = 0; i < UINT8_MAX && text.length >= LANE_COUNT; i++) {
            counts -= (lanes)lanes_equal(lanes_load(text.start), byte);
            text = text_after(text, LANE_COUNT);
        }
        for (int lane = 0; lane < LANE_COUNT; lane++)
            count += counts[lane];
    }
    for (size_t i = 0; i < text.length; i++)
        count += text.start[i] == byte;
    return count;
}

struct text text_trim(struct text text)
{
    while (text.length && is_space(text.start[0]))
        text = text_after(text, 1);
    while (text.length && is_space(text.start[text.length - 1]))
        text.length--;
    return text;
}

struct text text_take_line(struct text *rest)
{
    const char *newline = memchr(rest->start, '\n', rest->length);
    struct text line = text_between(rest->start, newline ? newline : text_end(*rest));
    *rest = text_after(*rest, line.length + (newline != NULL));
    if (text_ends_with(line, TEXT("\r")))
        line.length--;
    return line;
}

struct text text_take_word(struct text *rest)
{
    *rest = text_trim(*rest);
    struct text word = {rest->start, 0};
    while (word.length < rest->length && !is_space(word.start[word.length]))
        word.length++;
    *rest = text_after(*rest, word.length);
    return word;
}

static unsigned digit_value(char byte)
{
    if (byte >= '0' && byte <= '9')
        return (unsigned)(byte - '0');
    char lower = (char)(byte | 0x20);
    return lower >= 'a' && lower <= 'f' ? (unsigned)(lower - 'a' + 10) : 16;
}

bool text_to_size(struct text text, size_t *number)
{
    unsigned base = 10;
    if (text_starts_with(text, TEXT("0x"))) {
        base = 16;
        text = text_after(text, 2);
    }
    size_t value = 0;
    for (size_t i = 0; i < text.length; i++) {
        unsigned digit = digit_value(text.start[i]);
        if (digit >= base || value > (SIZE_MAX - digit) / base)
            return false;
        value = value * base + digit;
    }
    *number = value;
    return text.length != 0;
}

struct text text_without_mark(struct text text)
{
    return text_starts_with(text, TEXT("\xEF\xBB\xBF")) ? text_after(text, 3) : text;
}
