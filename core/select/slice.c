/* Backward and forward slices, level by level, so that a depth is the shortest distance. */
#include "core/analysis/writers.h"
#include "core/ir/op_set.h"
#include "core/ir/symbol_uses.h"
#include "core/ir/value.h"
#include "core/select/matcher.h"

struct slicer {
    struct matcher *matcher;
    const struct stage *stage;
    match_vector *matches;
    struct op_set members;
    struct writer_search search;
    struct accesses accesses;
};

static void reach(struct slicer *slicer, struct op *op)
{
    struct matcher *matcher = slicer->matcher;
    const struct selector *until = slicer->stage->until;
    if (op && op_set_add(matcher->context, &slicer->members, op) &&
        !(until && selector_member(matcher, until, op)))
        VECTOR_PUSH(matcher->context, slicer->matches, (struct match){op, NULL});
}

/* `reader` is `root` or lies in it. */
static void reach_writers(struct slicer *slicer, struct op *root, const struct op *reader)
{
    struct writer_search *search = &slicer->search;
    op_accesses(&search->index->memory, reader, &slicer->accesses);
    for (size_t i = 0; i < slicer->accesses.storages.count; i++)
        find_earlier_writers(search, root, slicer->accesses.storages.items[i]);
    while (search->found.count)
        reach(slicer, VECTOR_POP(&search->found));
}

/* What an op's regions capture feeds it like its operands. */
static void reach_definitions(struct slicer *slicer, struct op *root)
{
    for (ptrdiff_t line = 0; line < 6; line++) /* a long slice goes back through memory */
        prefetch(root, -192 - line);
    FOR_EACH_NESTED_OP (op, root) {
        for (size_t i = 0; i < op->use_count; i++) {
            struct op *source =
                op_uses(op)[i].value ? value_defining_op(op_uses(op)[i].value) : NULL;
            if (source && (source->start < root->start || source->start >= root->end))
                reach(slicer, source);
        }
        if (slicer->stage->follows_memory && !op_is_symbol(root))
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
    struct slicer slicer = {matcher, stage, matches,
                            .search.index = writer_index(matcher->document)};
    for (size_t i = 0; i < matches->count; i++)
        op_set_add(matcher->context, &slicer.members, matches->items[i].op);
    size_t next = 0;
    for (size_t depth = 0; depth < stage->number && next < matches->count; depth++) {
        for (size_t level_end = matches->count; next < level_end; next++) {
            if (stage->kind == STAGE_DEFS)
                reach_definitions(&slicer, matches->items[next].op);
            else
                reach_users(&slicer, matches->items[next]);
        }
    }
    op_set_release(matcher->context, &slicer.members);
    writer_search_release(&slicer.search);
    VECTOR_RELEASE(matcher->context, &slicer.accesses.storages);
    sort_matches(matcher->context, matches);
}
