#include "cli/input/causes.h"

#include "core/syntax/bytes.h"

#include <stdio.h>

enum {
    REACH = 4 /* bytes of a mark that the parser may pass before it objects */
};

#define BROKEN_IR "; a pass left the IR broken, so take an earlier dump"

static const struct {
    const char *mark, *message;
} causes[] = {
    {"<<UNKNOWN SSA VALUE>>",
     "'<<UNKNOWN SSA VALUE>>' is a value whose definition was erased or lies outside the dump"
     "; take an earlier dump, or one with --mlir-print-ir-module-scope"},
    {"<<NULL VALUE>>", "'<<NULL VALUE>>' is an operand that was dropped" BROKEN_IR},
    {"<<NULL TYPE>>", "'<<NULL TYPE>>' is a type that was never set" BROKEN_IR},
    {"<<NULL ATTRIBUTE>>", "'<<NULL ATTRIBUTE>>' is an attribute that was never set" BROKEN_IR},
    {"^INVALIDBLOCK", "'^INVALIDBLOCK' is a block that was erased" BROKEN_IR},
    {"{...}", "'{...}' is a region that was left out; print without --mlir-print-skip-regions"},
    {"```", "'```' is a Markdown fence; keep only the lines between the fences"},
    {"\xC2\xA0", "this is a non-breaking space (U+00A0), as web pages have; make it a plain one"},
};

/* FILE:LINE:COLUMN */
static bool has_position(struct text word)
{
    for (const char *at = word.start; at < text_end(word); at++) {
        if (at == word.start || at[0] != ':' || !byte_is(at[1], BYTE_DIGIT))
            continue;
        const char *next = bytes_skip(at + 1, BYTE_DIGIT);
        if (next[0] == ':' && byte_is(next[1], BYTE_DIGIT))
            return true;
    }
    return false;
}

static const char *cause_of_position(struct text text, const char *place)
{
    const char *start = place;
    const char *end = place;
    while (start > text.start && !byte_is(start[-1], BYTE_BLANK))
        start--;
    while (end < text_end(text) && !byte_is(*end, BYTE_BLANK))
        end++;
    struct text word = text_between(start, end);
    if (text_has(word, '"') || !(has_position(word) || text_starts_with(word, TEXT("[unknown]"))))
        return NULL;
    return start == text.start || start[-1] == '\n'
               ? "this line is a diagnostic, not IR; remove it"
               : "this location is in pretty debug info, which MLIR cannot read either; print "
                 "without --mlir-pretty-debuginfo";
}

static const char *find_cause(struct text text, const char **place)
{
    for (size_t back = 0; back <= REACH && back <= (size_t)(*place - text.start); back++) {
        struct text rest = text_between(*place - back, text_end(text));
        for (size_t i = 0; i < COUNT_OF(causes); i++) {
            struct text mark = text_from(causes[i].mark);
            if (back < mark.length && text_starts_with(rest, mark)) {
                *place = rest.start;
                return causes[i].message;
            }
        }
    }
    const char *crash = text_find(text, TEXT("PLEASE submit a bug report"));
    if (!crash || !text_find(text_between(crash, text_end(text)), TEXT("\nStack dump:")))
        return cause_of_position(text, *place);
    *place = crash;
    return "the compiler crashed while it printed this; take an earlier dump with --chunk, or pass "
           "over it with --keep-going";
}

void name_cause(struct text text, struct diagnostic *error)
{
    const char *place = error->place;
    const char *cause = text_holds_place(text, place) ? find_cause(text, &place) : NULL;
    if (!cause)
        return;
    *error = (struct diagnostic){.place = place};
    snprintf(error->message, sizeof error->message, "%s", cause);
}
