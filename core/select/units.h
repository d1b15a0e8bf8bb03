/* Cuts text into the units that a pattern compares: a token, or brackets with all that they hold.
 */
#ifndef CORE_SELECT_UNITS_H
#define CORE_SELECT_UNITS_H

#include "core/syntax/scanner.h"

enum {
    UNIT_DOLLAR = 1 << 30 /* among the kinds of a unit that holds a '$' */
};

struct unit {
    struct text text;
    enum lexeme kind; /* of its first lexeme */
    unsigned kinds;   /* of all its lexemes */
};

/* A number has its sign, and a word or a dialect's name the `<...>` after it. A closing bracket is
 * a unit by itself, and so is an opening one that nothing closes. False at the end. */
bool unit_next(struct scanner *scanner, struct unit *unit);

static inline bool unit_is(struct unit unit, char mark)
{
    return unit.text.length == 1 && *unit.text.start == mark;
}

struct entry_text {
    struct text whole, key; /* the key is decoded */
    struct text value;      /* `unit` if none is written */
};

/* Passes the next entry of a dictionary's contents, with its comma. False at the end. */
bool entry_next(struct scanner *scanner, struct entry_text *entry);

#endif
