/* Backward and forward slices, level by level, so that a depth is the shortest distance. */
#include "core/analysis/memory.h"
#include "core/ir/symbol_uses.h"
#include "core/ir/value.h"
#include "core/select/matcher.h"

struct slicer {
    struct matcher *matcher;
    const struct stage *stage;
    match_vector *matches;
    struct map members;
    struct map taken; /* by list of writers: how many of them */
};

static void reach(struct slicer *slicer, struct op *op)
{
    struct matcher *matcher = slicer->matcher;
    const struct selector *until = slicer->stage->until;
    if (op && map_add(matcher->context, &slicer->members, op) &&
        !(until && selector_member(matcher, until, op)))
        VECTOR_PUSH(matcher->context, slicer->matches, (struct match){op, NULL});
}

static bool holds_place(const char *start, const char *end, const char *place)
{
    return start <= place && place < end;
}

/* The writer, or the op around it, that stands in a region around the reader. Null if the two lie
 * in different regions of one op, and so do not run one after the other. */
static struct op *with_its_loops(struct op *writer, const struct op *reader)
{
    for (; !holds_place(writer->start, writer->end, reader->start); writer = op_parent(writer))
        if (holds_place(writer->parent->parent->start, writer->parent->parent->end, reader->start))
            return writer;
    return NULL;
}

/* `writers` may be null. */
static void reach_earlier(struct slicer *slicer, const struct op *root, const op_vector *writers)
{
    if (!writers)
        return;
    size_t taken = map_get_size(&slicer->taken, writers);
    for (; taken < writers->count && writers->items[taken]->start < root->start; taken++)
        reach(slicer, with_its_loops(writers->items[taken], root));
    map_put_size(slicer->matcher->context, &slicer->taken, writers, taken);
}

/* `reader` is `root` or lies in it. */
static void reach_writers(struct slicer *slicer, const struct op *root, const struct op *reader)
{
    struct matcher *matcher = slicer->matcher;
    struct document *document = matcher->document;
    for (size_t i = 0; i < reader->use_count && !op_has_trait(document, reader, TRAIT_PURE); i++) {
        const struct value *value = op_uses(reader)[i].value;
        if (value && !value_type(document, value).start)
            note_hidden(matcher, value_owner(value));
        if (value_is_buffer(document, value))
            reach_earlier(slicer, root, buffer_writers(document, &matcher->buffers, value));
    }
    reach_earlier(slicer, root, global_writers(document, &matcher->buffers, reader));
}

/* What an op's regions capture feeds it like its operands. */
static void reach_definitions(struct slicer *slicer, struct op *root)
{
    FOR_EACH_NESTED_OP (op, root) {
        for (size_t i = 0; i < op->use_count; i++) {
            struct op *source =
                op_uses(op)[i].value ? value_defining_op(op_uses(op)[i].value) : NULL;
            if (source && (source->start < root->start || source->start >= root->end))
                reach(slicer, source);
        }
        if (slicer->stage->follows_memory)
            reach_writers(slicer, root, op);
    }
}

/* A use inside a region also feeds the ops around it, up to the region of the value. */
static void reach_users(struct slicer *slicer, struct match match)
{
    const struct op *parent = op_parent(match.op);
    for (size_t i = 0; i < match.op->result_count; i++) {
        if (!match_has_result(match, i))
            continue;
        FOR_EACH_USE (use, op_result(match.op, i))
            for (struct op *user = use_owner(use); user != parent && user->parent;
                 user = op_parent(user))
                reach(slicer, user);
    }
    if (op_has_symbol(match.op) && !match.results)
        FOR_EACH_SYMBOL_USE (use, slicer->matcher->document, match.op)
            reach(slicer, use->user);
}

void grow_slice(struct matcher *matcher, const struct stage *stage, match_vector *matches)
{
    struct slicer slicer = {matcher, stage, .matches = matches};
    for (size_t i = 0; i < matches->count; i++)
        map_add(matcher->context, &slicer.members, matches->items[i].op);
    size_t next = 0;
    for (size_t depth = 0; depth < stage->number && next < matches->count; depth++) {
        for (size_t level_end = matches->count; next < level_end; next++) {
            if (stage->kind == STAGE_DEFS)
                reach_definitions(&slicer, matches->items[next].op);
            else
                reach_users(&slicer, matches->items[next]);
        }
    }
    map_release(matcher->context, &slicer.members);
    map_release(matcher->context, &slicer.taken);
    sort_matches(matcher->context, matches);
}
