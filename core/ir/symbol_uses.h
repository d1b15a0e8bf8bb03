/* The references to symbols, wherever they stand: attributes, types and aliases.
 *
 * Finding them takes a second pass over the text, so it happens only for runs that ask. The
 * rewriter asks before any edit that would change what some text refers to, and from then on the
 * uses follow the ops. */
#ifndef CORE_IR_SYMBOL_USES_H
#define CORE_IR_SYMBOL_USES_H

#include "core/ir/symbol_table.h"

/* One symbol of a path: @a::@b is a use of @a and a use of @b. */
struct symbol_use {
    struct op *user;   /* the root, for an alias that no op uses */
    struct op *symbol; /* null once dropped */
    struct text path;  /* in the user's text, or in an alias's */
    struct text token; /* the part of the path that names the symbol */
    struct text alias; /* the alias in the user's text that leads to the path, or no text */
    bool is_moved;     /* to another symbol than the one it was written for */
    bool is_displaced; /* its user has come to another place */
    struct symbol_use *outer, *inner; /* the neighbours in the path */
    struct symbol_use *previous_of_symbol, *next_of_symbol, *next_of_user;
};

void symbol_uses_build(struct document *document);

/* Adds the uses in an attached op that was not parsed with the document. */
void symbol_uses_add(struct document *document, struct op *op);

/* Drops the uses in a part of the op's text, and adds those in another text, which may be absent.
 */
void symbol_uses_replace(struct document *document, struct op *op, struct text old_text,
                         struct text text);

static inline bool symbol_uses_are_built(const struct document *document)
{
    return document->symbols && document->symbols->has_uses;
}

/* The heads of the two lists. They also hold dropped uses and those of the root, which
 * FOR_EACH_SYMBOL_USE passes over. */
struct symbol_use *symbol_first_use(struct document *document, const struct op *symbol);
struct symbol_use *symbol_first_use_in(struct document *document, const struct op *user);

#define FOR_EACH_SYMBOL_USE(name, document, target)                                                \
    for (struct symbol_use *name = symbol_use_first_live(symbol_first_use(document, target));      \
         name; name = symbol_use_first_live(name->next_of_symbol))

static inline struct symbol_use *symbol_use_first_live(struct symbol_use *use)
{
    /* An alias that no op uses keeps no symbol alive. */
    while (use && (!use->symbol || !use->user->parent))
        use = use->next_of_symbol;
    return use;
}

/* Adds a copy of `model` for another user and symbol, as the inner neighbour of `model->outer`. */
struct symbol_use *symbol_use_add(struct document *document, const struct symbol_use *model,
                                  struct op *user, struct op *symbol);

void symbol_use_move(struct symbol_use *use, struct op *symbol);

/* Where a use stands in its user's text. */
static inline const char *symbol_use_place(const struct symbol_use *use)
{
    return use->alias.start ? use->alias.start : use->token.start;
}

#endif
