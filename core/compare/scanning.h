/* Steps through text that need not be tokens: a dialect's body, or a place found by a search.
 * Each function returns the end of what it passes, and none fails. */
#ifndef CORE_COMPARE_SCANNING_H
#define CORE_COMPARE_SCANNING_H

#include "core/base/text.h"

/* These stand for references in the text of a row. No token holds them. */
enum {
    MARK_USE = 1,
    MARK_SUCCESSOR,
    MARK_UNDEFINED, /* for the '%' of a name that nothing defines */
};

const char *scan_blanks(const char *at, const char *end);

/* A value, label, alias or dialect's name, from its sigil. */
const char *scan_name(const char *sigil);

/* An open string runs to the end. */
const char *scan_string(const char *quote, const char *end);

/* Passes `mark` and the blanks around it. Null if it does not come next, or if `at` is null. */
const char *scan_mark(const char *at, const char *end, char mark);

/* Passes what follows the keyword `loc`. Null if that is no location, or holds a comment. */
const char *scan_location(const char *at, const char *end);
bool starts_location(struct text text);

/* The key in the `<key>` that starts `text`; no text if there is none. */
struct text scan_resource_key(struct text text);

#endif
