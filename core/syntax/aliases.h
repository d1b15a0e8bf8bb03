/* The attribute and type aliases of one file, and their expansion. */
#ifndef CORE_SYNTAX_ALIASES_H
#define CORE_SYNTAX_ALIASES_H

#include "core/base/buffer.h"
#include "core/base/interner.h"
#include "core/syntax/serials.h"

enum {
    MAX_EXPANSION = 4 << 20 /* bytes that aliases may add to one type or attribute */
};

struct alias {
    const char *start; /* of its name in the definition */
    struct text value;
    struct alias *next;           /* in order of definition */
    const struct alias *resolved; /* the end of a chain of aliases that only name another */
    size_t expanded_size;         /* 0 until measured; stops growing past MAX_EXPANSION */
};

static inline bool alias_is_location(const struct alias *alias)
{
    return text_starts_with(alias->value, TEXT("loc("));
}

struct aliases {
    struct context *context;
    struct interner names;    /* with their sigil */
    struct serials locations; /* #loc7: a dump has one for each op */
    struct alias *first, *last;
    const char *horizon; /* if not null, those defined after it are not found */
    bool are_measured;
};

/* Fails if `name` is defined already. */
void aliases_define(struct aliases *aliases, struct text name, struct text value);

/* The same for `#locN = loc(...)`, where N is a number of `locations`, but not 0. False if it is
 * defined already. */
bool aliases_define_location(struct aliases *aliases, size_t number, const char *start,
                             struct text value);

/* Null if there is none. */
struct alias *aliases_find(const struct aliases *aliases, struct text name);

/* Like aliases_find for a name in the value of `user`, which sees earlier aliases only. */
struct alias *aliases_find_from(const struct aliases *aliases, const struct alias *user,
                                struct text name);

/* The value of `text` if the whole of it is an alias, or else `text`. */
struct text aliases_resolve(const struct aliases *aliases, struct text text);

/* Replaces a symbol path during an expansion; returns no text to keep it. */
struct symbol_rewriter {
    struct text (*rewrite)(const struct symbol_rewriter *rewriter, struct text path);
};

bool aliases_can_expand(struct aliases *aliases, struct text text);

/* Appends `text` with each alias replaced. Fails at `place` past MAX_EXPANSION.
 * `rewriter` may be null. */
void aliases_expand(struct aliases *aliases, struct buffer *out, struct text text,
                    const char *place, const struct symbol_rewriter *rewriter);

#endif
