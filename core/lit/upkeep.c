#include "core/lit/upkeep.h"

#include "core/dialect/conventions.h"
#include "core/lit/entry_points.h"
#include "core/lit/excerpts.h"
#include "core/lit/hoisting.h"
#include "core/lit/needs.h"
#include "core/lit/outdated.h"
#include "core/lit/owners.h"
#include "core/lit/view.h"
#include "core/parse/parse.h"
#include "core/print/omitter.h"
#include "core/stage/stage.h"

enum {
    LAZY_SIZE = 64 << 10
};

struct keeper {
    struct context *context;
    const struct upkeep *upkeep;
    struct document *parsed;
    struct edited_chunk chunk;
    bool *is_selected; /* by case */
    bool is_partial;   /* the chunk has more cases than these */
    struct kept_chunk kept;
};

static size_t case_count(const struct keeper *keeper)
{
    return keeper->chunk.cases.items.count;
}

static const struct test_case *case_at(const struct keeper *keeper, size_t index)
{
    return &keeper->chunk.cases.items.items[index];
}

static void choose(const struct keeper *keeper, bool *is_chosen, size_t index)
{
    memset(is_chosen + index, true, case_at(keeper, index)->member_limit - index);
}

static bool *choose_one(const struct keeper *keeper, size_t index)
{
    bool *is_chosen = arena_array(keeper->context, case_count(keeper), sizeof *is_chosen);
    choose(keeper, is_chosen, index);
    return is_chosen;
}

bool are_cases(struct document *document, const match_vector *selection)
{
    for (size_t i = 0; i < selection->count; i++) {
        const struct op *op = selection->items[i].op;
        if (!op_is_symbol(op) && !op_is_symbol_table(document, op))
            return false;
    }
    return true;
}

/* What the edit did */

/* The edit has changed the document's own ops, so they are read again. The bodies do not matter. */
static void read_cases(struct keeper *keeper, struct document *document)
{
    struct text text = op_text(document->root);
    keeper->parsed = text.length < LAZY_SIZE
                         ? document->parse_again(document)
                         : parse_document_lazily(keeper->context, document->registry,
                                                 document->source, text, &(struct laziness){0});
    keeper->chunk.cases = cases_begin(keeper->context, keeper->upkeep->test, text);
    cases_add_with_owners(&keeper->chunk.cases, keeper->parsed);
}

/* False if the new file has no selected case. */
static bool read_excerpt(struct keeper *keeper, struct rewriter *rewriter)
{
    const struct upkeep *upkeep = keeper->upkeep;
    if (!*upkeep->excerpts)
        *upkeep->excerpts = excerpts_begin(upkeep->test, rewriter->document);
    struct excerpt excerpt = excerpt_of(*upkeep->excerpts, rewriter, upkeep->selection);
    keeper->parsed = rewriter->document;
    keeper->chunk.cases = excerpt.cases;
    keeper->is_partial = !excerpt.is_whole;
    return excerpt.has_case;
}

static void find_selected(struct keeper *keeper)
{
    const struct cases *cases = &keeper->chunk.cases;
    const match_vector *selection = keeper->upkeep->selection;
    keeper->is_selected = arena_array(keeper->context, case_count(keeper), sizeof(bool));
    for (size_t i = 0; i < selection->count; i++) {
        size_t index = case_of(cases, selection->items[i].op);
        if (index != NO_CASE && !case_at(keeper, index)->is_run && !keeper->is_selected[index])
            choose(keeper, keeper->is_selected, index);
    }
}

/* Finds the op that stands in each case's place. A run of other ops lasts as long as its module. */
static void find_ops(struct keeper *keeper, struct rewriter *rewriter)
{
    struct edited_chunk *chunk = &keeper->chunk;
    struct op *root = rewriter->root;
    bool is_new_file = root != rewriter->document->root;
    chunk->ops = arena_array(keeper->context, case_count(keeper), sizeof *chunk->ops);
    chunk->maps_types = arena_array(keeper->context, case_count(keeper), sizeof(bool));
    for (struct op *op = walk_next(root, root); op;) {
        size_t index =
            op->flags & OP_INSERTED && !is_new_file ? NO_CASE : case_of(&chunk->cases, op);
        if (index != NO_CASE) {
            chunk->ops[index] = op;
            chunk->maps_types[index] = keeper->upkeep->types.count && op->flags & OP_SUBSTITUTED;
        }
        op = index != NO_CASE && case_at(keeper, index)->is_module ? walk_next(op, root)
                                                                   : walk_past(op, root);
    }
    for (size_t i = 0; i < case_count(keeper) && !is_new_file; i++)
        if (case_at(keeper, i)->is_run && !chunk->ops[i] &&
            (case_at(keeper, i)->parent == NO_CASE || chunk->ops[case_at(keeper, i)->parent]))
            chunk->ops[i] = case_at(keeper, i)->op;
}

static enum showing *show_present(const struct keeper *keeper)
{
    enum showing *showings = arena_array(keeper->context, case_count(keeper), sizeof *showings);
    for (size_t i = 0; i < case_count(keeper); i++)
        showings[i] = keeper->chunk.ops[i] ? SHOW_ALL : SHOW_NOTHING;
    return showings;
}

static struct text render(struct keeper *keeper, struct view view)
{
    struct text text = view_chunk(&keeper->chunk, view);
    if (!keeper->upkeep->omissions)
        return text;
    struct buffer out = {.context = keeper->context};
    struct text_sink sink = text_sink(&out);
    struct omitter omitter = omitter_before(keeper->context, &sink.sink, keeper->upkeep->omissions);
    omitter.sink.write(&omitter.sink, text);
    omitter_finish(&omitter);
    return buffer_finish(&out);
}

/* The chosen cases with what they need. If they are not all that the chunk is for, the others are
 * there for their sake alone. */
static struct view view_alone(const struct keeper *keeper, const bool *is_chosen,
                              const bool *is_needed)
{
    const struct cases *cases = &keeper->chunk.cases;
    enum showing *showings = show_present(keeper);
    bool fills_chunk = keeper->upkeep->has_chunks && !keeper->is_partial &&
                       cases_fill_chunk(cases, keeper->parsed, is_chosen);
    bool *holds_chosen = arena_copy(keeper->context, is_chosen, case_count(keeper), sizeof(bool));
    for (size_t i = case_count(keeper); !fills_chunk && i--;) {
        if (holds_chosen[i] && case_at(keeper, i)->parent != NO_CASE)
            holds_chosen[case_at(keeper, i)->parent] = true;
        if (showings[i] == SHOW_ALL && !holds_chosen[i] && !case_at(keeper, i)->is_script)
            showings[i] = !is_needed || is_needed[i] ? SHOW_CODE : SHOW_NOTHING;
    }
    return (struct view){showings, .is_excerpt = !fills_chunk};
}

/* New chunks */

static bool *hide_clones_of_selection(const struct keeper *keeper)
{
    const struct trace *trace = &keeper->chunk.trace;
    bool *hides = arena_array(keeper->context, trace->newcomers.count, sizeof *hides);
    for (size_t i = 0; i < trace->newcomers.count; i++)
        hides[i] = trace->newcomers.items[i].source != NO_CASE &&
                   keeper->is_selected[trace->newcomers.items[i].source];
    return hides;
}

/* They do if they are all of one case, which is its chunk and which nothing uses. */
static bool clones_get_chunks(const struct keeper *keeper)
{
    const struct trace *trace = &keeper->chunk.trace;
    size_t source = NO_CASE;
    for (size_t i = 0; i < trace->newcomers.count; i++) {
        const struct newcomer *newcomer = &trace->newcomers.items[i];
        if (newcomer->source == NO_CASE || !keeper->is_selected[newcomer->source])
            continue;
        if ((source != NO_CASE && source != newcomer->source) ||
            !keeper->chunk.ops[newcomer->source] ||
            op_parent(newcomer->op) != op_parent(keeper->chunk.ops[newcomer->source]))
            return false;
        source = newcomer->source;
    }
    if (source == NO_CASE || keeper->upkeep->test->is_also_read_whole ||
        !cases_fill_chunk(&keeper->chunk.cases, keeper->parsed, choose_one(keeper, source)))
        return false;
    const struct op *op = case_at(keeper, source)->op;
    return !op_is_symbol(op) || !symbol_use_first_live(symbol_first_use(keeper->parsed, op));
}

static bool could_join_any_chunk(const struct keeper *keeper, size_t index, const bool *is_needed)
{
    for (size_t i = 0; i < case_count(keeper); i++)
        if (is_needed[i] && !case_contains(&keeper->chunk.cases, index, i))
            return false;
    return !keeper->parsed->aliases.first && !keeper->parsed->resources.count &&
           !cases_share_checks(&keeper->chunk.cases);
}

/* `stand_in` is a clone of the case, or null for the case itself. */
static void make_chunk(struct keeper *keeper, size_t index, const struct newcomer *stand_in)
{
    struct kept_chunk *kept = &keeper->kept;
    const bool *is_chosen = choose_one(keeper, index);
    const bool *is_needed = find_needed_cases(&keeper->chunk.cases, keeper->parsed, is_chosen);
    struct view view = view_alone(keeper, is_chosen, is_needed);
    view.stand_in = stand_in;
    view.hides = hide_clones_of_selection(keeper);
    const struct op *op = keeper->chunk.ops[index];
    bool joins = view.is_excerpt && could_join_any_chunk(keeper, index, is_needed);
    if (keeper->upkeep->test->is_also_read_whole && !joins && (stand_in || view.is_excerpt))
        fail_at(
            keeper->context, op->start,
            "this case cannot go to another chunk: a RUN line reads the file as a whole, and would "
            "find twice what the case needs");
    struct new_chunk chunk = {render(keeper, view),
                              joins ? op_symbol(keeper->chunk.respeller.document, op) : NO_TEXT};
    VECTOR_PUSH(keeper->context, &kept->new_chunks, chunk);
    kept->new_place = keeper->upkeep->sends_away     ? NEW_CHUNKS_DEPART
                      : op->flags & OP_BEFORE_ANCHOR ? NEW_CHUNKS_LEAD
                                                     : NEW_CHUNKS_FOLLOW;
}

static void require_unused(const struct keeper *keeper, size_t index)
{
    const struct test_case *item = case_at(keeper, index);
    struct document *parsed = keeper->parsed;
    for (size_t i = index; i < item->member_limit; i++)
        if (case_at(keeper, i)->name.start)
            FOR_EACH_SYMBOL_USE (use, parsed, case_at(keeper, i)->op)
                if (!op_contains(item->op, use->user))
                    fail_with_note(keeper->context, item->op->start, symbol_use_place(use),
                                   "it is used here",
                                   "cannot move this case to another chunk while it is used");
}

/* Gives the selection's clones a chunk each, or else the selected cases, which then are gone. */
static struct view send_to_chunks(struct keeper *keeper)
{
    const struct trace *trace = &keeper->chunk.trace;
    bool *hides = hide_clones_of_selection(keeper);
    bool has_clones = false;
    for (size_t i = 0; i < trace->newcomers.count; i++) {
        const struct newcomer *newcomer = &trace->newcomers.items[i];
        if (!hides[i])
            continue;
        const struct op *original = keeper->chunk.ops[newcomer->source];
        keeper->chunk.ops[newcomer->source] = newcomer->op;
        make_chunk(keeper, newcomer->source, newcomer);
        keeper->chunk.ops[newcomer->source] = original;
        has_clones = true;
    }
    for (size_t i = 0; !has_clones && i < case_count(keeper); i++) {
        if (!keeper->is_selected[i] || !keeper->chunk.ops[i])
            continue;
        require_unused(keeper, i);
        make_chunk(keeper, i, NULL);
        memset(keeper->chunk.ops + i, 0,
               (case_at(keeper, i)->member_limit - i) * sizeof *keeper->chunk.ops);
    }
    memset(hides, true, trace->newcomers.count);
    return (struct view){show_present(keeper), hides, .hides_new_aliases = true};
}

static bool is_chunk_gone(const struct keeper *keeper, struct view view)
{
    bool *is_gone = arena_array(keeper->context, case_count(keeper), sizeof *is_gone);
    bool loses_selected = false;
    for (size_t i = 0; i < case_count(keeper); i++) {
        is_gone[i] = !keeper->chunk.ops[i];
        loses_selected |= is_gone[i] && keeper->is_selected[i];
    }
    return keeper->upkeep->has_chunks && loses_selected &&
           (view.hides || !keeper->chunk.trace.newcomers.count) &&
           cases_fill_chunk(&keeper->chunk.cases, keeper->parsed, is_gone);
}

static void keep_in_place(struct keeper *keeper, struct document *document)
{
    const struct upkeep *upkeep = keeper->upkeep;
    struct view view = upkeep->sends_away || (upkeep->has_chunks && !upkeep->hoisted_to &&
                                              clones_get_chunks(keeper))
                           ? send_to_chunks(keeper)
                           : (struct view){.showings = show_present(keeper)};
    keeper->kept.is_gone = is_chunk_gone(keeper, view);
    keeper->kept.text = keeper->kept.is_gone ? op_text(document->root) : render(keeper, view);
}

static bool has_checks(const struct cases *cases)
{
    for (size_t i = 0; i < cases->lines.count; i++)
        if (cases->lines.items[i].kind == COMMENT_CHECK)
            return true;
    return false;
}

struct kept_chunk commit_with_upkeep(struct rewriter *rewriter, const struct upkeep *upkeep)
{
    struct document *document = rewriter->document;
    struct keeper keeper = {rewriter->context, upkeep, .chunk.newline = document->source->newline};
    struct edited_chunk *chunk = &keeper.chunk;
    bool is_new_file = rewriter->root != document->root;
    if (!is_new_file) {
        read_cases(&keeper, document);
    } else if (!read_excerpt(&keeper, rewriter)) {
        rewriter_commit(rewriter);
        return keeper.kept;
    }
    keeper.kept.has_case = true;
    find_selected(&keeper);
    find_ops(&keeper, rewriter);
    struct commit_report report = rewriter_commit(rewriter);
    chunk->trace = trace_printing(&chunk->cases, document, rewriter->root, upkeep->omissions);
    chunk->respeller = respeller_begin(&chunk->cases, document, keeper.parsed, &chunk->trace,
                                       &report, upkeep->types);
    chunk->entry_points = find_entry_points(&chunk->respeller);
    chunk->outdated_line = find_changed_code(chunk, is_new_file);
    if (upkeep->hoisted_to)
        hoist_cases(chunk, keeper.is_selected, upkeep->hoisted_to, upkeep->is_before_anchor);
    if (is_new_file)
        keeper.kept.text = render(&keeper, view_alone(&keeper, keeper.is_selected, NULL));
    else
        keep_in_place(&keeper, document);
    if (chunk->outdated_line != NO_LINE && has_checks(&chunk->cases))
        keeper.kept.outdated = chunk->cases.lines.items[chunk->outdated_line].text.start;
    VECTOR_RELEASE(keeper.context, &chunk->trace.lines);
    if (!is_new_file || keeper.is_partial)
        VECTOR_RELEASE(keeper.context, &chunk->cases.lines);
    return keeper.kept;
}
