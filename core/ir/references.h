/* Finds what a run of IR text refers to: symbols, aliases and resources. It looks inside dialects'
 * bodies too. The text must have been lexed without error. */
#ifndef CORE_IR_REFERENCES_H
#define CORE_IR_REFERENCES_H

#include "core/syntax/scanner.h"

enum reference_kind {
    REFERENCE_SYMBOL,           /* a whole path, such as @a::@b */
    REFERENCE_INNER_SYMBOL,     /* no reference, but the name that `sym @a` defines */
    REFERENCE_ALIAS,            /* inside a dialect's body it may name no alias */
    REFERENCE_RESOURCE,         /* the key of a dense_resource */
    REFERENCE_POSSIBLE_RESOURCE /* a word or string inside a dialect's body */
};

struct reference_scan {
    enum reference_kind kind;
    struct text text;

    struct scanner scanner;
    bool omits_locations;     /* those of ops and arguments are passed over */
    bool omits_body_words;    /* so nothing is a REFERENCE_POSSIBLE_RESOURCE */
    const char *location_end; /* of the location being crossed */
};

static inline struct reference_scan references_in(struct context *context, struct text text)
{
    return (struct reference_scan){.scanner = scanner_of(context, text),
                                   .location_end = text.start};
}

/* Sets `kind` and `text`; false at the end. */
bool reference_next(struct reference_scan *scan);

/* Whether it stands in the location of an op or an argument, as opposed to an attribute's value. */
static inline bool reference_is_in_location(const struct reference_scan *scan)
{
    return scan->text.start < scan->location_end;
}

/* The @name of an attribute that defines an inner symbol; no text for any other. */
struct text inner_symbol_in(struct context *context, struct text attribute);

#endif
