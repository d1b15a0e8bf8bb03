/* Symbols by the op that holds them, and lookup by scope. The tables are built on first use. */
#ifndef CORE_IR_SYMBOL_TABLE_H
#define CORE_IR_SYMBOL_TABLE_H

#include "core/ir/ir.h"

struct symbol_index {
    /* Most names are used in one table, and need no map. */
    VECTOR(struct first_symbol) first_symbols; /* by name */
    struct map symbols;                        /* the others, by holder and name */
    struct map tables;                         /* the parents */
    struct map scopes; /* by op with regions: the next op outward that lookup must try */
    struct map next_suffixes;

    /* For symbol_uses.h. */
    bool has_uses;
    VECTOR(struct symbol_use *) uses;
    struct map uses_by_user;
    size_t listed_count;  /* of the uses in that map, which many runs never ask */
    struct op *new_root;  /* of the file that is being made from the document, if one is */
    size_t first_new_use; /* those from here on are in that file */

    /* For op_references.h. */
    bool has_alias_paths;
    struct map paths_by_alias;
    size_t alias_path_count;

    /* For dialect/symbol_strings.h. */
    bool has_alias_strings;
    struct map strings_by_alias;

    /* For dialect/initializers.h: by global, and a mark for each block that has been searched. */
    struct map initializers;
};

struct symbol_index *symbol_index(struct document *document);

uint32_t symbol_name_intern(struct document *document, struct text name);

/* A symbol's parent, or the symbol around an inner one. */
struct op *symbol_holder(const struct op *symbol);

/* What `table` holds under that name, or null. */
struct op *symbol_in(struct document *document, const struct op *table, struct text name);

/* Looks outward from `user`, as far as the nearest module: other tables' dialects refer past them,
 * and an op without a definition may be no table at all. Null if there is none. */
struct op *symbol_lookup(struct document *document, const struct op *user, struct text name);

/* Removes the first symbol of a path, and looks it up. A longer path may also start with the name
 * of a table around `user`. */
struct op *symbol_take_first(struct document *document, const struct op *user, struct text *path);

/* Follows a whole path such as @a::@b, as written. Null if a part of it is missing. */
struct op *symbol_lookup_path(struct document *document, const struct op *user, struct text path);

/* Enters an attached symbol under its present name, unless that is taken. */
void symbol_enter(struct document *document, struct op *symbol);
void symbol_leave(struct document *document, const struct op *symbol);

/* `op` or its nearest ancestor that is a table or holds symbols. */
struct op *symbol_scope(struct document *document, struct op *op);

/* To be called when an op with regions has moved. */
void symbol_forget_scopes(struct document *document);

/* `stem` with the first suffix _1, _2, ... that no symbol in `table` has, nor any that `table`
 * can see. Lives in the arena. */
struct text symbol_fresh_name(struct document *document, const struct op *table, struct text stem);

#endif
