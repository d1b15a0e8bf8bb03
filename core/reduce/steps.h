/* The kinds of reduction. A step lists its targets in text order, and edits any run of them with
 * the rewriter's primitives. It may fail at any point, which only means that there is no such
 * candidate. */
#ifndef CORE_REDUCE_STEPS_H
#define CORE_REDUCE_STEPS_H

#include "core/dialect/conventions.h"
#include "core/dialect/values.h"
#include "core/reduce/entries.h"
#include "core/reduce/reduce.h"
#include "core/rewrite/rewriter.h"

/* Each step gives these the meaning that it needs. */
struct target {
    struct op *op;
    struct block *block;
    size_t number;
};

struct target_list {
    const struct target *items;
    size_t count;
};

#define FOR_EACH_TARGET(name, list)                                                                \
    for (const struct target *name = (list).items; name < (list).items + (list).count; name++)

/* Where a step looks for a value that can take over the uses of one that goes. A new argument is
 * one of the enclosing function, if nothing refers to that. An entry gets a constant instead. */
enum stand_in_order {
    NO_STAND_INS,
    NEW_ARGUMENT_FIRST, /* and else as below; what stays then computes as it did */
    NEW_ARGUMENT_LAST,  /* after an operand of the value's op, and an earlier value */
    NO_NEW_ARGUMENT,    /* nor any other change to a signature */
};

/* The edit for one candidate. Everything lives in the document's context. */
struct edit {
    struct context *context;
    struct document *document;
    struct rewriter *rewriter;
    enum stand_in_order order;
    struct map kept;    /* where the ops of --keep start */
    struct map holders; /* those ops and an only entry, and the ops around them */
    const struct entries *entries;
    struct loop_feeders *feeders; /* see loops.h */
    struct tester *tester;        /* may be null */

    /* A step may have several lists, such as one for each depth. They are tried in turn. */
    size_t level;
    bool has_more_levels;
    VECTOR(struct target) targets;

    size_t spared;      /* targets of the batch that the step will list again */
    unsigned omissions; /* for the printer */
    bool omits_blank_lines;
    struct text text; /* the candidate, from a step that does not edit the document; or no text */
};

struct step {
    const char *name;
    void (*list)(struct edit *edit); /* changes nothing */
    void (*apply)(struct edit *edit, struct target_list batch);
    enum stand_in_order order;
    bool is_polish; /* has one turn, at the very end, and need not make the text smaller */
    bool is_once;   /* it never lists a target again, so a text of no more ops counts as a gain */
    bool lets_loops_end; /* although it replaces values that feed them */
};

enum {
    MAX_STEPS = 32
};

extern const struct step steps[];
extern const size_t step_count;

static inline void add_target(struct edit *edit, struct op *op, struct block *block, size_t number)
{
    VECTOR_PUSH(edit->context, &edit->targets, (struct target){op, block, number});
}

/* Removes the first target from `list`, with those after it that have its op, and returns them. */
static inline struct target_list take_targets_of_one_op(struct target_list *list)
{
    struct target_list run = {list->items, 0};
    while (run.count < list->count && list->items[run.count].op == list->items->op)
        run.count++;
    *list = (struct target_list){list->items + run.count, list->count - run.count};
    return run;
}

/* All but the root. */
#define FOR_EACH_EDITED_OP(name, edit)                                                             \
    for (struct op *name = (edit)->document->root;                                                 \
         (name = walk_next(name, (edit)->document->root));)

static inline bool is_used(const struct value *value)
{
    return use_first_live(value->first_use) != NULL;
}

/* Itself, or with an op around it. */
static inline bool is_erased(const struct op *op)
{
    while (op && !(op->flags & OP_ERASED))
        op = op_parent(op);
    return op != NULL;
}

static inline bool may_go(struct edit *edit, const struct op *op)
{
    return !map_get(&edit->holders, op) && !op_is_terminator(edit->document, op);
}

static inline _Noreturn void refuse(const struct edit *edit)
{
    fail_at(edit->context, NULL, "there is no such candidate");
}

/* strip.c */
void list_clutter(struct edit *edit);
void strip_clutter(struct edit *edit, struct target_list batch);
void list_whole_text(struct edit *edit);
void splat_small_data(struct edit *edit, struct target_list batch);
void list_aliases(struct edit *edit);
void expand_aliases(struct edit *edit, struct target_list batch);

/* passes.c */
void list_passes(struct edit *edit);
void drop_passes(struct edit *edit, struct target_list batch);
void list_leading_passes(struct edit *edit);
void run_leading_passes(struct edit *edit, struct target_list batch);

/* sizes.c */
void list_sizes(struct edit *edit);
void shrink_sizes(struct edit *edit, struct target_list batch);

/* deletion.c */
void list_symbols(struct edit *edit);
void list_ops_in_bodies(struct edit *edit);
void list_ops_by_depth(struct edit *edit);
void cut_ops(struct edit *edit, struct target_list batch);
void delete_ops(struct edit *edit, struct target_list batch);
void delete_ops_alone(struct edit *edit, struct target_list batch);

/* regions.c */
void list_wrappers(struct edit *edit);
void unwrap_regions(struct edit *edit, struct target_list batch);
void list_lone_terminators(struct edit *edit);
void empty_regions(struct edit *edit, struct target_list batch);

/* endings.c */
void list_running_loops(struct edit *edit);
void end_loops(struct edit *edit, struct target_list batch);

/* functions.c */
void list_bodies(struct edit *edit);
void declare_functions(struct edit *edit, struct target_list batch);
void list_unused_arguments(struct edit *edit);
void list_duplicate_arguments(struct edit *edit);
void drop_arguments(struct edit *edit, struct target_list batch);
void list_function_results(struct edit *edit);
void drop_function_results(struct edit *edit, struct target_list batch);
void list_only_calls(struct edit *edit);
void inline_only_calls(struct edit *edit, struct target_list batch);

/* carried.c */
void list_carried_values(struct edit *edit);
void drop_carried_values(struct edit *edit, struct target_list batch);

/* branches.c */
void list_control_flow(struct edit *edit);
void straighten_regions(struct edit *edit, struct target_list batch);
void list_branches(struct edit *edit);
void return_early(struct edit *edit, struct target_list batch);
void list_choices(struct edit *edit);
void force_branches(struct edit *edit, struct target_list batch);

/* blocks.c */
void list_needless_blocks(struct edit *edit);
void drop_blocks(struct edit *edit, struct target_list batch);
void list_block_arguments(struct edit *edit);
void drop_block_arguments(struct edit *edit, struct target_list batch);

/* details.c */
void list_optional_operands(struct edit *edit);
void drop_operands(struct edit *edit, struct target_list batch);
void list_attributes(struct edit *edit);
void drop_attributes(struct edit *edit, struct target_list batch);

/* renumbering.c: %arg0, %0 and ^bb1 throughout */
void renumber(struct edit *edit);

/* names.c */
void list_kinds_of_name(struct edit *edit);
void shorten_names(struct edit *edit, struct target_list batch);

#endif
