/* Making, linking and walking ops. */
#ifndef CORE_IR_OPERATION_H
#define CORE_IR_OPERATION_H

#include "core/ir/ir.h"

typedef VECTOR(struct op *) op_vector;

enum {
    STEPS_AHEAD = 12 /* at which a loop over a list prefetches */
};

/* For a loop over ops that lie too far apart for the processor to foresee. Before an op in memory
 * are its results and its regions, and after it are its uses and its parent. */
ALWAYS_INLINE void prefetch_op(const struct op *op)
{
    for (ptrdiff_t line = -2; line < 4; line++)
        prefetch(op, line);
}

/* The users of an op mostly lie within some dozens of ops after it, in memory as in the text. */
ALWAYS_INLINE void prefetch_users(const struct op *op)
{
    for (ptrdiff_t line = 88; line < 92; line++)
        prefetch(op, line);
}

static inline struct op *listed_op(struct op *const *ops, size_t count, size_t index)
{
    if (index + STEPS_AHEAD < count)
        prefetch_op(ops[index + STEPS_AHEAD]);
    return ops[index];
}

#define LISTED_OP(vector, index) listed_op((vector)->items, (vector)->count, index)

/* A detached op with unnamed results. The caller sets its text, its name and its uses. */
ALWAYS_INLINE struct op *op_create(struct context *context, size_t result_count, size_t use_count,
                                   bool has_extra)
{
    size_t size = result_count * sizeof(struct value) + sizeof(struct op) +
                  use_count * sizeof(struct use) + (has_extra ? sizeof(struct op_extra) : 0);
    struct op *op = (struct op *)((struct value *)arena_allocate(context, size) + result_count);
    *op = (struct op){
        .use_count = (uint32_t)use_count,
        .result_count = (uint32_t)result_count,
        .flags = has_extra ? OP_HAS_EXTRA : 0,
    };
    for (size_t i = 0; i < result_count; i++)
        *op_result(op, i) = (struct value){NULL, NO_NAME, i & MAX_VALUE_NUMBER, 0};
    if (has_extra)
        *op_extra(op) = (struct op_extra){0};
    return op;
}

struct block *block_create(struct context *context, struct region *parent, size_t argument_count);

/* The argument whose name stands at `place`; null if there is none. The block may be null. */
const struct argument *block_argument_at(const struct block *block, const char *place);

/* Before `anchor`, or at the end if that is null. */
static inline void block_insert(struct block *block, struct op *anchor, struct op *op)
{
    op->parent = block;
    op->next = anchor;
    op->previous = anchor ? anchor->previous : block->last;
    *(op->previous ? &op->previous->next : &block->first) = op;
    *(anchor ? &anchor->previous : &block->last) = op;
}

void op_unlink(struct op *op);

/* `op` if it is not erased, or else the nearest such op after it, or before it. Null for none. */
struct op *op_first_live(struct op *op);
struct op *op_last_live(struct op *op);

/* The last op that is not erased, or null. */
struct op *block_last_live(const struct block *block);

/* The document as its text has it: itself until it is edited, and then a second reading. */
struct document *document_as_parsed(struct document *document);

/* True the first time that it is asked about `subject`, which it borrows. */
bool document_warns_of(struct document *document, struct text subject);

/* A number N above that of every `distinct[N]` in the text. */
size_t first_free_distinct(const struct document *document);

/* Most ops and uses keep the lengths of their names, so that no pass need scan for them. A length
 * of 0 stands for one that does not fit, and these two then find it. */
struct text op_find_name(const struct document *document, const struct op *op);
struct text use_find_text(const struct document *document, const struct use *use);

static inline void op_set_text(struct op *op, struct text text, struct text name)
{
    op->start = text.start;
    op->end = text_end(text);
    bool fits = text_end(name) - text.start <= UINT8_MAX;
    op->name_offset = (uint8_t)(name.start - text.start);
    op->name_length = fits ? (uint8_t)name.length : 0;
}

static inline unsigned kept_use_length(size_t length)
{
    return length <= LONGEST_KEPT_USE ? (unsigned)length : 0;
}

/* With any quotes, and without a dialect that the text leaves out. */
static inline struct text op_written_name(const struct document *document, const struct op *op)
{
    return op->name_length ? (struct text){op->start + op->name_offset, op->name_length}
                           : op_find_name(document, op);
}

/* The value's name with its `#1`, and any blanks and comments between the two. */
static inline struct text use_text(const struct document *document, const struct use *use)
{
    return use->length ? (struct text){use_place(use), use->length} : use_find_text(document, use);
}

/* Where the op's name stands, which is its position in diagnostics. */
static inline const char *op_place(const struct document *document, const struct op *op)
{
    return op->name_length || *op->start == '%' ? op_written_name(document, op).start : op->start;
}

const char *value_place(const struct document *document, const struct value *value);

/* The `loc(...)` that ends the op's text; no text if there is none. */
struct text op_written_location(const struct document *document, const struct op *op);

/* The token that gives a symbol's name. */
struct text op_symbol_token(const struct document *document, const struct op *op);

size_t op_region_count(const struct op *op);

/* True if they are the same op, too. */
bool op_contains(const struct op *ancestor, const struct op *op);

/* `op` or the nearest op around it that `accepts` takes; null if there is none. `known` remembers
 * the answers for ops with regions, so that many climbs take linear time. */
struct op *op_climb(struct context *context, struct map *known, struct op *op,
                    bool (*accepts)(const struct op *op, const void *state), const void *state);

/* `op` or the op around it that stands directly in a symbol or a symbol table. */
struct op *op_in_function(struct document *document, struct map *known, struct op *op);

/* The label without its arguments. */
struct text label_name(const char *label);

/* Pre-order walks of what lies inside `root`, without recursion. They pass over erased ops. */
struct op *walk_into(const struct op *op, const struct op *root); /* for walk_next */
struct op *walk_past(const struct op *op, const struct op *root); /* skips the inside of `op` */

static inline struct op *walk_next(const struct op *op, const struct op *root)
{
    if (op == root && !(op->flags & OP_HAS_EXTRA))
        return NULL;
    prefetch_ahead(op); /* ops lie in the arena in nearly the order of a walk */
    prefetch(op->start, 16);
    bool is_leaf = !(op->flags & OP_HAS_EXTRA);
    return is_leaf && op->next && !(op->next->flags & OP_ERASED) ? op->next : walk_into(op, root);
}

/* Like walk_next, but passes over lazy bodies and so builds none. */
static inline struct op *walk_built(const struct op *op, const struct op *root)
{
    return op_lazy_body(op) ? walk_past(op, root) : walk_next(op, root);
}

/* `root` and then all inside it. */
#define FOR_EACH_NESTED_OP(name, root)                                                             \
    for (struct op *name = (root); name; name = walk_next(name, root))

#define FOR_EACH_OP(name, block) for (struct op *name = (block)->first; name; name = name->next)

/* Appends the op's own text: all of it but its name and the ops inside it. */
void op_own_text(const struct document *document, const struct op *op, text_vector *pieces);

/* A qsort comparison of op pointers by text order. */
int compare_op_starts(const void *a, const void *b);

#endif
