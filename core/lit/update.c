#include "core/lit/update.h"

#include "core/dialect/comments.h"
#include "core/ir/operation.h"
#include "core/lit/new_checks.h"
#include "core/lit/owners.h"
#include "core/lit/prefixes.h"
#include "core/lit/probes.h"
#include "core/lit/rejection.h"
#include "core/stage/stage.h"

enum {
    ROUNDS_BEFORE_PROBE = 8
};

struct update {
    struct plan plan;
    struct update_request request;
    portion_vector chunks;
    struct text printouts[MAX_CHECKERS];
    size_t selected_count, checked_op_count;

    struct draft draft; /* of the proposal */
    struct text proposal;
    size_t round;
    bool is_rejected;      /* in this round */
    bool is_probe;         /* the proposal is no candidate for the result */
    bool is_adding;        /* the old checks pass, and it is the turn of the cases without any */
    bool depends_on_lines; /* what the RUN lines do */
    size_t stuck_line;
};

/* The first plan */

static void plan_families(struct plan *plan)
{
    const struct cases *cases = &plan->cases;
    find_families(plan);
    for (size_t i = 0; i < plan->families.count; i++) {
        struct family *family = &plan->families.items[i];
        family->fates = arena_array(plan->context, cases->items.count, sizeof *family->fates);
        family->is_dropped = arena_array(plan->context, cases->lines.count, sizeof(bool));
        family->is_new = true;
        for (size_t line = 0; line < cases->lines.count; line++)
            family->is_new &= !family_prefix_of(family, &cases->lines.items[line]);
        for (size_t index = 0; family->is_new && index < cases->items.count; index++)
            family->fates[index] = FATE_WRITTEN;
    }
}

/* By case, whether it has any directive, or with a family a check of that. */
static bool *find_checked(const struct cases *cases, const struct family *family)
{
    bool *is_checked = arena_array(cases->context, cases->items.count, sizeof *is_checked);
    for (size_t i = 0; i < cases->lines.count; i++)
        if (cases->roles[i].owner != NO_CASE &&
            (family ? family_prefix_of(family, &cases->lines.items[i]) != 0
                    : line_has_directive(&cases->lines.items[i])))
            is_checked[cases->roles[i].owner] = true;
    return is_checked;
}

/* A case is written anew under the prefixes that it has, or under all if it has none. */
static void plan_selected(struct plan *plan, const op_vector *selected)
{
    const struct cases *cases = &plan->cases;
    bool *is_selected = arena_array(plan->context, cases->items.count, sizeof *is_selected);
    bool *is_planned = arena_array(plan->context, cases->items.count, sizeof *is_planned);
    for (size_t i = 0; i < selected->count; i++) {
        size_t index = cases->roles[line_at(&cases->lines, selected->items[i]->start)].holder;
        memset(is_selected + index, true, cases->items.items[index].member_limit - index);
    }
    for (size_t pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < plan->families.count; i++) {
            const bool *is_checked = find_checked(cases, &plan->families.items[i]);
            for (size_t index = 0; index < cases->items.count; index++) {
                if (is_selected[index] && (pass ? !is_planned[index] : is_checked[index]))
                    plan->families.items[i].fates[index] = FATE_WRITTEN;
                is_planned[index] |= is_checked[index];
            }
        }
    }
}

static void add_chunk(struct update *update, struct text text, op_vector *selected)
{
    struct context *context = update->plan.context;
    struct cases *cases = &update->plan.cases;
    const struct update_request *request = &update->request;
    struct portion chunk = {.range = {cases, cases->items.count, 0}};
    chunk.first_line = update->chunks.count ? VECTOR_LAST(&update->chunks).line_limit : 0;
    chunk.line_limit =
        text.length ? line_at(&cases->lines, text_end(text) - 1) + 1 : chunk.first_line;
    struct document *document = expects_error(context, cases->test, text)
                                    ? parse_if_possible(context, request->registry, text)
                                    : stage_parse(context, request->registry, text);
    if (document)
        cases_add_with_owners(cases, document);
    match_vector matches = {0};
    if (document && request->cases_to_write)
        matches = matcher_select(program_run(request->program, document), request->cases_to_write);
    for (size_t i = 0; i < matches.count; i++)
        VECTOR_PUSH(context, selected, matches.items[i].op);
    chunk.range.limit = cases->items.count;
    VECTOR_PUSH(context, &update->chunks, chunk);
}

struct update *update_begin(struct context *context, const struct update_request *request)
{
    struct update *update = ARENA_NEW(context, struct update);
    const struct lit_test *test = request->test;
    struct plan *plan = &update->plan;
    op_vector selected = {0};
    update->request = *request;
    *plan = (struct plan){context, cases_begin(context, test, test->text), request->newline,
                          .directory = text_between(request->copy_path.start,
                                                    text_find_last(request->copy_path, '/'))};
    for (size_t i = 0; i < request->chunks.count; i++)
        add_chunk(update, request->chunks.items[i], &selected);
    plan_families(plan);
    plan_selected(plan, &selected);
    update->selected_count = selected.count;
    update->draft = (struct draft){&plan->cases, .newline = request->newline};
    for (size_t i = 0; i < plan->cases.lines.count; i++) {
        draft_add_old(&update->draft, i, true);
        update->depends_on_lines |= plan->cases.lines.items[i].kind == COMMENT_EXPECTATION;
    }
    update->proposal = test->text;
    return update;
}

size_t update_selected_count(const struct update *update)
{
    return update->selected_count;
}

struct text update_proposal(const struct update *update)
{
    return update->proposal;
}

bool update_needs_run(const struct update *update)
{
    return !update->round || (update->depends_on_lines && !update->is_probe);
}

/* Printouts */

static text_vector split_printout(const struct plan *plan, struct text text)
{
    const char *marker = plan->cases.test->marker;
    text_vector pieces = {0};
    const char *start = text.start;
    for (struct text rest = text; marker && rest.length;) {
        struct text line = line_take(&rest);
        if (text_is(text_trim(line), SPLIT_MARKER) || text_is(text_trim(line), marker)) {
            VECTOR_PUSH(plan->context, &pieces, text_between(start, line.start));
            start = rest.start;
        }
    }
    VECTOR_PUSH(plan->context, &pieces, text_between(start, text_end(text)));
    return pieces;
}

/* Each chunk is a portion if every printout has as many. */
static void find_portions(struct update *update, struct family *family)
{
    struct plan *plan = &update->plan;
    text_vector pieces[MAX_CHECKERS];
    size_t count = update->chunks.count;
    FOR_EACH_IN_SET (checker, family->checkers) {
        pieces[checker] = split_printout(plan, update->printouts[checker]);
        count = pieces[checker].count == count ? count : 1;
    }
    for (size_t i = 0; i < count; i++) {
        struct portion portion = update->chunks.items[i];
        if (i + 1 == count) {
            portion.range.limit = plan->cases.items.count;
            portion.line_limit = plan->cases.lines.count;
        }
        portion.approach = family->is_new ? APPROACH_WHOLE : APPROACH_CASES;
        portion.readings =
            arena_array(plan->context, plan->cases.test->checkers.count, sizeof *portion.readings);
        FOR_EACH_IN_SET (checker, family->checkers)
            portion.readings[checker].text =
                count > 1 ? pieces[checker].items[i] : update->printouts[checker];
        VECTOR_PUSH(plan->context, &family->portions, portion);
    }
}

void update_take_printout(struct update *update, size_t checker, struct text text)
{
    if (update->round)
        return;
    update->printouts[checker] = text;
    update->depends_on_lines |=
        text_find(text, update->plan.directory) || text_find(text, TEXT("<stdin>"));
    for (size_t i = 0; i < update->plan.families.count; i++)
        if (update->plan.families.items[i].checkers >> checker == 1)
            find_portions(update, &update->plan.families.items[i]);
}

/* Of an op with regions, the lines before the first. */
static void select_lines(struct update *update, struct reading *reading)
{
    const struct printout *printout = reading->printout;
    const test_line_vector *lines = &printout->cases.lines;
    reading->is_selected = arena_array(update->plan.context, lines->count, sizeof(bool));
    if (!printout->document)
        return;
    match_vector matches = matcher_select(program_run(update->request.program, printout->document),
                                          update->request.ops_to_check);
    for (size_t i = 0; i < matches.count; i++) {
        const struct op *op = matches.items[i].op;
        size_t first = line_at(lines, op->start);
        size_t last =
            line_at(lines, op_has_regions(op) ? op_region_outlines(op)->start : op->end - 1);
        memset(reading->is_selected + first, true, last + 1 - first);
    }
    update->checked_op_count += matches.count;
}

/* False if nothing in the portion is to get new checks. */
static bool read_printouts(struct update *update, const struct family *family,
                           struct portion *portion)
{
    size_t index = portion->range.first;
    while (index < portion->range.limit && !fate_is_new(family->fates[index]))
        index++;
    bool writes = index < portion->range.limit || portion->preamble == FATE_WRITTEN;
    FOR_EACH_IN_SET (checker, writes ? family->checkers : 0) {
        struct reading *reading = &portion->readings[checker];
        if (reading->printout)
            continue;
        reading->printout = printout_read(portion->range, update->request.registry, reading->text);
        if (update->request.ops_to_check)
            select_lines(update, reading);
    }
    return writes;
}

/* Rounds */

static struct family *family_with(const struct update *update, size_t checker)
{
    struct family *family = update->plan.families.items;
    while (!(family->checkers & set_of(checker)))
        family++;
    return family;
}

bool update_take_errors(struct update *update, size_t checker, struct text report)
{
    struct family *family = family_with(update, checker);
    if (family->is_new && !update->round && update->printouts[checker].length)
        return true;
    if (family->mended_round == update->round + 1) /* for another of its checkers */
        return true;
    struct rejection rejection = {&update->plan, family, &update->draft, update->is_adding,
                                  .stuck_line = NO_LINE};
    if (update->is_probe) {
        rewrite_failed_cases(&rejection, update->request.copy_path, report);
        return true;
    }
    update->is_rejected = true;
    family->mended_round = update->round + 1;
    bool is_mended = mend_plan(&rejection, update->request.copy_path, report);
    update->stuck_line = rejection.stuck_line;
    return is_mended;
}

void update_fail(const struct update *update, size_t checker)
{
    const struct cases *cases = &update->plan.cases;
    size_t line = update->stuck_line;
    size_t owner = line == NO_LINE ? NO_CASE : cases->roles[line].owner;
    const struct run_line *run_line =
        &cases->test->run_lines.items[cases->test->checkers.items[checker].run_line];
    if (owner != NO_CASE && family_with(update, checker)->fates[owner] == FATE_DISAGREED)
        fail_at(cases->context, cases->lines.items[line].comment.start,
                "this check fails, and the RUN lines that share its prefix print different things "
                "for its case; give each a prefix of its own");
    fail_at(cases->context, text_trim(run_line->text).start,
            "FileCheck fails on this line, and new checks do not mend that");
}

static bool plan_additions(struct plan *plan)
{
    const struct cases *cases = &plan->cases;
    const bool *is_checked = find_checked(cases, NULL);
    bool adds = false;
    for (size_t i = 0; i < cases->items.count; i++) {
        const struct test_case *item = &cases->items.items[i];
        const struct region *body = item->is_run || item->is_module ? NULL : op_regions(item->op);
        if (is_checked[i] || item->is_script || !body || !body->first)
            continue;
        for (size_t j = 0; j < plan->families.count; j++) {
            enum fate *fate = &plan->families.items[j].fates[i];
            adds |= *fate == FATE_KEPT;
            *fate = *fate == FATE_KEPT ? FATE_ADDED : *fate;
        }
    }
    return adds;
}

/* False if it is the same as the one before. */
static bool propose(struct update *update)
{
    struct plan *plan = &update->plan;
    bool writes = false;
    for (size_t n = 0; n < plan->families.count; n++) {
        struct family *family = &plan->families.items[n];
        for (size_t i = 0; i < family->portions.count; i++)
            writes |= read_printouts(update, family, &family->portions.items[i]);
    }
    if (writes && update->request.ops_to_check && !update->checked_op_count)
        fail_at(plan->context, text_trim(plan->cases.test->run_lines.items->text).start,
                "--check-only selects no op in what the RUN lines print");
    struct text before = update->proposal;
    VECTOR_RELEASE(plan->context, &update->draft.lines);
    update->draft = draft_new_checks(plan);
    if (update->is_probe)
        draft_add_labels(&update->draft);
    update->proposal = draft_finish(&update->draft);
    return !text_equal(before, update->proposal);
}

/* A proposal that is the same is tried again if it was rejected, and then leads to the next
 * approach. */
bool update_revise(struct update *update)
{
    bool is_rejected = update->is_rejected || update->is_probe;
    bool is_first = !update->round++;
    update->is_probe =
        update->is_rejected && !update->is_adding && update->round % ROUNDS_BEFORE_PROBE == 0;
    update->is_rejected = false;
    for (size_t i = 0; is_first && i < update->plan.families.count; i++)
        is_rejected |= update->plan.families.items[i].is_new;
    if ((is_rejected || (is_first && update->selected_count)) && (propose(update) || is_rejected))
        return true;
    if (update->is_adding || update->request.cases_to_write)
        return false;
    update->is_adding = true;
    return plan_additions(&update->plan) && propose(update);
}

static void warn_of_portion(const struct cases *cases, const struct portion *portion,
                            struct text prefix)
{
    if (!approach_captures_aliases(portion->approach))
        warn_at(cases->context, cases->items.items[portion->range.first].op->start,
                "the new %.*s lines from here on do not check what the aliases stand for",
                TEXT_SHOWN(prefix));
    if (portion->preamble == FATE_WITHDRAWN && portion->approach < APPROACH_WHOLE)
        warn_at(cases->context, cases->lines.items[portion->preamble_line].comment.start,
                "this check fails and is removed, and no new one fits in its place");
}

void update_warn(const struct update *update)
{
    const struct cases *cases = &update->plan.cases;
    for (size_t i = 0; i < update->plan.families.count; i++) {
        const struct family *family = &update->plan.families.items[i];
        struct text prefix = family->prefixes.items->text;
        for (size_t j = 0; j < cases->items.count; j++)
            if (family->fates[j] == FATE_DISAGREED || family->fates[j] == FATE_WITHDRAWN)
                warn_at(
                    cases->context, cases->items.items[j].op->start,
                    family->fates[j] == FATE_DISAGREED
                        ? "this case gets no new %.*s lines, since the RUN lines that share them "
                          "print different things for it; give each a prefix of its own"
                        : "this case gets no %.*s lines, since they would make others fail",
                    TEXT_SHOWN(prefix));
        for (size_t j = 0; j < family->portions.count; j++)
            warn_of_portion(cases, &family->portions.items[j], prefix);
    }
}
