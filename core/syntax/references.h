/* Finds what a run of IR text refers to: symbols, aliases and resources. Unlike the lexer it looks
 * inside dialects' bodies. The text must have been lexed without error. */
#ifndef CORE_SYNTAX_REFERENCES_H
#define CORE_SYNTAX_REFERENCES_H

#include "core/base/context.h"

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

    struct context *context;
    const char *start, *at, *end;
    const char *body_end;     /* of the dialect body being crossed */
    const char *location_end; /* likewise */
};

static inline struct reference_scan references_in(struct context *context, struct text text)
{
    return (struct reference_scan){.context = context,
                                   .start = text.start,
                                   .location_end = text.start,
                                   .at = text.start,
                                   .end = text_end(text),
                                   .body_end = text.start};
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

/* Removes the first symbol of a path and returns it; no text at the end. */
struct text take_path_symbol(struct context *context, struct text *path);

#endif
