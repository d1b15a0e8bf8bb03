/* The state of one edit. Internal to core/clone/. */
#ifndef CORE_CLONE_EDITOR_H
#define CORE_CLONE_EDITOR_H

#include "core/clone/edit.h"
#include "core/ir/edits.h"
#include "core/ir/symbol_uses.h"
#include "core/ir/value.h"

/* A value that has taken over uses of another. */
struct heir {
    struct value *value;
    enum {
        TYPE_SAME,
        TYPE_HIDDEN,
        TYPE_DIFFERENT,
    } type;
    bool checks_reach;
};

/* Moves of uses that are made at once, since a use list changes in one pass. */
struct plan {
    struct map targets; /* by use */
    struct map sources;
    VECTOR(struct value *) values;
    op_vector symbols;
};

struct editor {
    struct context *context;
    struct document *document;
    const struct edit_request *request;
    struct cloner cloner;
    op_vector *clones;
    struct op *last_placed; /* after the anchor */

    struct map allowed_users; /* for uses_in */
    struct map staying_users; /* the ops whose uses do not move to a clone */
    struct map named_values;  /* by region and name: those that the request names */
    bool *used_mappings;
    struct plan plan;

    /* What is left to check and settle once the graph has its final shape. */
    op_vector displaced; /* ops away from their originals, whose operands must reach */
    VECTOR(struct heir) heirs;
    struct map heir_numbers;
    op_vector to_respell;
    struct op *anchor;              /* the request's, or the op that has taken its place */
    VECTOR(struct block *) crowded; /* blocks that had one op, and have gained another */
    VECTOR(struct block *) vacated; /* blocks that have lost an op */
    bool may_clash;
};

/* Where an op is to go. */
struct landing {
    struct op *neighbour;
    bool is_before;
};

/* naming.c. `number` counts the clones of `original` from 1. The clone must be in its place. */
void name_clone(struct editor *editor, const struct op *original, struct op *clone, size_t number);
void name_replacement(struct editor *editor, struct op *op);

/* placement.c */
void insert_op(struct op *op, struct landing landing);
void check_landing(struct editor *editor, const struct op *original, struct landing landing);
void note_displaced(struct editor *editor, const struct op *old_parent, struct op *op);
void move_op(struct editor *editor, struct op *op, struct landing landing);
void check_aliases_precede(struct document *document, struct text text, const struct op *op);
void check_reach(struct editor *editor);
void displace_symbol_uses(struct editor *editor);

/* lookup.c: what the request names */
void index_named_values(struct editor *editor);
struct value *require_value(struct editor *editor, struct text spelling, const struct op *from);
struct op *require_symbol(struct editor *editor, struct text path, const struct op *from);
void seed_mapping(struct editor *editor, const struct op *original, const struct op *landing);
void check_mappings_were_used(struct editor *editor);

/* rewire.c */
bool may_move_use_in(struct editor *editor, const struct op *user);
void add_heir(struct editor *editor, const struct value *from, struct value *to,
              bool is_plain_clone);
void move_uses_to_clone(struct editor *editor, struct match original, struct op *clone);
void move_uses_to_existing(struct editor *editor, struct match original);
void apply_mapping_in_place(struct editor *editor, struct op *op);
void plan_move(struct editor *editor, struct use *use, struct value *target);
void plan_symbol_move(struct editor *editor, struct symbol_use *use, struct op *target);
void carry_out_plan(struct editor *editor);
void follow_types(struct editor *editor);
_Noreturn void fail_result_is_used(struct document *document, const struct use *use);

/* neighbours.c */
void respell_neighbours(struct editor *editor);

/* symbol_types.c */
void check_symbols_in_types(struct document *document);

/* edit.c */
struct op *make_clone(struct editor *editor, const struct op *original, struct landing landing,
                      size_t number);

/* per_use.c */
void clone_per_user(struct editor *editor, const match_vector *selection);

/* erase.c */
void erase_ops(struct editor *editor, const match_vector *selection);

#endif
