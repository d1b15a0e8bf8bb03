/* The choices of a fit: how much each variable takes, and in which form and order an op is read.
 * The recursion is bounded by the size of the pattern. */
#include "core/select/cursor.h"
#include "core/select/readings.h"

static bool fit_terms(struct fitter *fitter, struct goal *goal);

/* Uses the goal up. */
static inline bool advance(struct fitter *fitter, struct goal *goal)
{
    if (++fitter->step_count > MAX_FITTING_STEPS)
        fail_at(fitter->document->context, op_place(fitter->document, goal->op),
                "a pattern has more than %d ways to try here; use fewer '...' variables and "
                "commutative ops",
                MAX_FITTING_STEPS);
    size_t trail_count = fitter->trail.count;
    bool is_done = fit_terms(fitter, goal);
    unbind(fitter, trail_count);
    return is_done;
}

static bool reach(struct fitter *fitter, const struct goal *goal)
{
    if (goal->finish)
        return goal->finish(fitter, goal);
    struct goal moving = *goal;
    return advance(fitter, &moving);
}

/* The goal that is left when `count` terms have taken the text up to `at`. */
static struct goal after(const struct goal *goal, size_t count, const char *at)
{
    struct goal rest = *goal;
    rest.term += count;
    rest.progress += goal->progress ? count : 0;
    rest.at = at;
    return rest;
}

/* Tries `rest`, with the variable of `term` standing for `bound`. */
static bool try_bound(struct fitter *fitter, const struct term *term, struct bound bound,
                      struct goal rest)
{
    size_t trail_count = fitter->trail.count;
    bool is_bound = term->kind == TERM_VALUES ? bind_list(fitter, term, bound)
                                              : bind_text(fitter, term, bound.op, bound.text);
    bool is_done = is_bound && advance(fitter, &rest);
    unbind(fitter, trail_count);
    return is_done;
}

/* Spares the binding of each start of a long list. */
static bool may_end_list(const struct goal *goal, const char *at)
{
    const struct term *next = goal->term + 1;
    if (next == goal->stop)
        return at == goal->end;
    return next->kind != TERM_MARK || next->span > 1 || *at == *next->text.start ||
           next->precedes_list;
}

static bool try_empty(struct fitter *fitter, const struct goal *goal, const struct term *list,
                      size_t count)
{
    return try_bound(fitter, list, (struct bound){goal->op, .text = {goal->at, 0}},
                     after(goal, count, goal->at));
}

/* An empty list takes the comma after it along, or the 'x' of a shape. */
static bool try_empty_list(struct fitter *fitter, const struct goal *goal)
{
    const struct term *next = goal->term + 1;
    return next != goal->stop && (term_is(next, ",") || term_is(next, "x")) &&
           try_empty(fitter, goal, goal->term, 2);
}

NO_INLINE static bool fit_variable(struct fitter *fitter, const struct goal *goal)
{
    const char *ends[2];
    ends[0] = attribute_end(fitter, goal, &ends[1]);
    for (size_t i = 0; i < COUNT_OF(ends) && ends[i]; i++)
        if (try_bound(fitter, goal->term,
                      (struct bound){goal->op, .text = text_between(goal->at, ends[i])},
                      after(goal, 1, ends[i])))
            return true;
    return note_mismatch(fitter, goal);
}

static bool closes_rest(const struct term *term, struct unit unit)
{
    return unit_is(unit, ')') || unit_is(unit, ']') || unit_is(unit, '}') ||
           (unit_is(unit, '>') && term->is_in_angles);
}

/* `gap` is where the blanks before the goal's place start. */
NO_INLINE static bool fit_rest(struct fitter *fitter, const struct goal *goal, const char *gap)
{
    const struct term *term = goal->term;
    struct scanner scanner = goal_scanner(fitter, goal);
    for (const char *end = goal->at;; end = scanner.at) {
        struct unit unit;
        bool has_more;
        while ((has_more = unit_next(&scanner, &unit)) && unit.kind == LEXEME_LOCATION)
            continue;
        const char *next = has_more ? unit.text.start : goal->end;
        struct text text = term->is_body ? text_between(gap, next) : text_between(goal->at, end);
        if (may_end_list(goal, next) &&
            try_bound(fitter, term, (struct bound){goal->op, .text = text}, after(goal, 1, next)))
            return true;
        if (!has_more || closes_rest(term, unit))
            return try_empty_list(fitter, goal) || note_mismatch(fitter, goal);
    }
}

/* Passes a value of a list, and returns it; null if none comes next. */
static struct value *pass_listed_value(struct fitter *fitter, struct goal *list, bool is_first)
{
    struct goal ahead = *list;
    if (!is_first && (ahead.at == ahead.end || *ahead.at != ','))
        return NULL;
    ahead.at = skip_trivia(fitter, &ahead, ahead.at + !is_first);
    struct text name = name_at(&ahead, '%');
    struct value *value = name.length ? value_named_at(fitter, list->op, name.start) : NULL;
    if (value)
        list->at = skip_trivia(fitter, list, text_end(name));
    return value;
}

NO_INLINE static bool fit_values(struct fitter *fitter, const struct goal *goal)
{
    struct context *context = fitter->document->context;
    struct goal list = *goal;
    fitter->values.count = 0;
    for (struct value *value; (value = pass_listed_value(fitter, &list, !fitter->values.count));)
        VECTOR_PUSH(context, &fitter->values, value);
    struct bound bound = {goal->op, .values = VECTOR_KEEP(context, &fitter->values)};
    for (list = *goal;; bound.value = bound.values[0], bound.count++) {
        bound.text = text_trim(text_between(goal->at, list.at));
        if (may_end_list(goal, list.at) &&
            try_bound(fitter, goal->term, bound, after(goal, 1, list.at)))
            return true;
        if (!pass_listed_value(fitter, &list, !bound.count))
            return try_empty_list(fitter, goal) || note_mismatch(fitter, goal);
    }
}

/* The pattern's entries from `own` on, each against the entry of its key. */
static bool fit_entries(struct fitter *fitter, const struct goal *goal, const struct term *own,
                        struct text contents, const struct goal *next)
{
    const struct term *close = goal->term + goal->term->span - 1;
    for (; own != close; own = next_entry(own, close)) {
        if (own->kind == TERM_REST)
            continue;
        struct text value = entry_value(fitter, own, contents);
        if (!value.start)
            return false;
        const struct term *stop = entry_stop(own, close);
        const struct term *only = stop == own + 3 && own[2].kind != TERM_REST ? own + 2 : NULL;
        if (!only && stop != own + 1) {
            struct goal part = goal_for((struct terms){own + 2, stop}, goal->op, value, next);
            return fit_entries(fitter, goal, next_entry(own, close), contents, &part);
        }
        if (only && only->kind == TERM_VARIABLE
                ? !bind_text(fitter, only, goal->op, value)
                : !texts_mean_alike(fitter, only ? only->text : TEXT("unit"), value))
            return false;
    }
    return reach(fitter, next);
}

NO_INLINE static bool fit_dictionary(struct fitter *fitter, const struct goal *goal)
{
    struct scanner scanner = goal_scanner(fitter, goal);
    struct unit unit;
    if (!unit_next(&scanner, &unit) || *unit.text.start != '{' || unit.text.length < 2 ||
        unit.kinds & LEXEME_NAME)
        return note_mismatch(fitter, goal);
    struct text contents = {unit.text.start + 1, unit.text.length - 2};
    struct goal rest = after(goal, goal->term->span, scanner.at);
    return (bind_other_entries(fitter, goal, contents) &&
            fit_entries(fitter, goal, goal->term + 1, contents, &rest)) ||
           note_mismatch(fitter, goal);
}

/* Null unless the text at the goal's place is an alias. */
static const struct alias *alias_at(const struct fitter *fitter, const struct goal *goal)
{
    if (goal->at == goal->end || (*goal->at != '#' && *goal->at != '!'))
        return NULL;
    return aliases_find(&fitter->document->aliases, text_between(goal->at, suffix_end(goal->at)));
}

NO_INLINE static bool fit_alias(struct fitter *fitter, const struct goal *goal)
{
    struct text name = text_between(goal->at, suffix_end(goal->at));
    struct text value = aliases_resolve(&fitter->document->aliases, name);
    struct goal rest = after(goal, goal->term->span, text_end(name));
    struct goal part = goal_for((struct terms){goal->term, rest.term}, goal->op, value, &rest);
    return (!text_equal(name, value) && reach(fitter, &part)) || note_mismatch(fitter, goal);
}

NO_INLINE static bool fit_nested_op(struct fitter *fitter, const struct goal *goal)
{
    const struct pattern_op *pattern = goal->term->op;
    struct op *op = op_starting_at(fitter, goal->op, goal->at);
    struct text name = op ? op_name(fitter->document, op)->text : NO_TEXT;
    bool is_bare = !text_has(pattern->name, '.') && name.length > pattern->name.length &&
                   name.start[name.length - pattern->name.length - 1] == '.';
    if (!op || !(is_bare ? text_ends_with(name, pattern->name) : text_equal(name, pattern->name)))
        return note_mismatch(fitter, goal);
    struct goal rest = after(goal, 1, op->end);
    return fit_op(fitter, pattern, op, &rest) || note_mismatch(fitter, goal);
}

static bool finish_terms(struct fitter *fitter, const struct goal *goal)
{
    if (goal->at != goal->end)
        return note_mismatch(fitter, goal);
    if (goal->has_fit)
        *goal->has_fit = true;
    return reach(fitter, goal->next);
}

/* Most ops end in a type that is one word, or that is spelled as its variable's is. */
static bool takes_all_left(const struct fitter *fitter, const struct goal *goal)
{
    const struct pattern_variable *variable = goal->term->variable;
    if (goal->term + 1 != goal->stop || !variable)
        return false;
    const struct bound *bound = &fitter->bounds[variable->slot];
    return bound->op
               ? text_equal(bound->text, text_between(goal->at, goal->end))
               : byte_is(*goal->at, BYTE_LETTER) && bytes_skip(goal->at, BYTE_WORD) == goal->end;
}

/* The bindings that it makes on its way are the caller's to drop. */
static bool fit_terms(struct fitter *fitter, struct goal *goal)
{
    for (size_t step = goal->progress != 0;; goal->term++, goal->progress += step) {
        const char *gap = goal->at;
        const struct term *term = goal->term;
        goal->at = skip_trivia(fitter, goal, gap);
        if (term == goal->stop)
            return finish_terms(fitter, goal);
        switch (term->kind) {
        case TERM_VARIABLE:
            if (!takes_all_left(fitter, goal))
                return fit_variable(fitter, goal);
            if (!fitter->bounds[term->variable->slot].op)
                bind_text(fitter, term, goal->op, text_between(goal->at, goal->end));
            goal->at = goal->end;
            continue;
        case TERM_REST:
            return fit_rest(fitter, goal, gap);
        case TERM_VALUES:
            return fit_values(fitter, goal);
        case TERM_OP:
            return fit_nested_op(fitter, goal);
        case TERM_VALUE:
        case TERM_LABEL:
            if (!pass_name(fitter, goal))
                return note_mismatch(fitter, goal);
            continue;
        default:
            break;
        }
        if (term->span > 1 && alias_at(fitter, goal))
            return fit_alias(fitter, goal);
        if (term->starts_dictionary)
            return fit_dictionary(fitter, goal);
        if (term->precedes_list && try_empty(fitter, goal, term + 1, 2))
            return true;
        if (!pass_literal(fitter, goal))
            return note_mismatch(fitter, goal);
    }
}

/* Puts a goal for each of the first `count` regions before `next`. */
static bool fit_regions(struct fitter *fitter, const struct pattern_op *pattern, struct op *op,
                        size_t count, const struct goal *next)
{
    if (!count--)
        return reach(fitter, next);
    const struct record_region *meaning = &op_record(fitter->document, op)->regions[count];
    struct terms terms = pattern->generic->regions.items[count];
    const struct region *region = meaning->index != NO_INDEX ? op_regions(op) : NULL;
    for (size_t i = 0; region && i < meaning->index; i++)
        region = region->next;
    bool takes_any = terms.first && terms.first + 1 == terms.stop &&
                     terms.first->kind == TERM_REST && !terms.first->variable;
    if ((meaning->body.start && !takes_any) ||
        (region && !region_shows_all(fitter->document, pattern, meaning, region)))
        return false;
    struct text inside = region ? text_between(region->start + 1, region->end - 1) : TEXT("");
    struct goal part = goal_for(terms, op, inside, next);
    return fit_regions(fitter, pattern, op, count, &part);
}

NO_INLINE static bool fit_generic(struct fitter *fitter, const struct pattern_op *pattern,
                                  struct op *op, bool is_swapped, const struct goal *next)
{
    const struct generic_pattern *generic = pattern->generic;
    const struct record *record = op_record(fitter->document, op);
    if (!has_generic_signature(op, record) || record->region_count != generic->regions.count ||
        (is_swapped && record->operand_count != 2))
        return false;
    fitter->values.count = 0;
    for (size_t i = 0; i < record->operand_count; i++)
        VECTOR_PUSH(fitter->document->context, &fitter->values,
                    forwarded_value(fitter, op_operand(op, record, i ^ is_swapped)));
    struct goal goal = goal_for(all_terms(&generic->signature), op,
                                generic_signature(fitter, op, record, is_swapped), next);
    goal.progress = !fitter->mismatch.progress;
    size_t trail_count = fitter->trail.count;
    bool is_done = bind_values(fitter, &generic->operands, op, &fitter->values) &&
                   fit_regions(fitter, pattern, op, record->region_count, &goal);
    unbind(fitter, trail_count);
    return is_done;
}

/* The op's meaning is consulted only if its text does not fit. */
static bool fit_in_order(struct fitter *fitter, const struct pattern_op *pattern, struct op *op,
                         bool is_swapped, const struct goal *next)
{
    bool has_fit = false;
    if (pattern_op_is_generic(pattern) == (bool)(op->flags & OP_GENERIC) &&
        (!is_swapped || swaps_in_text(fitter, pattern, op))) {
        struct text rest = text_between(text_end(op_written_name(fitter->document, op)), op->end);
        struct goal goal = goal_for(all_terms(&pattern->terms), op, rest, next);
        goal.has_fit = &has_fit;
        goal.is_swapped = is_swapped;
        goal.progress = 1;
        if (advance(fitter, &goal))
            return true;
    }
    return !has_fit && pattern->generic && fit_generic(fitter, pattern, op, is_swapped, next);
}

bool fit_op(struct fitter *fitter, const struct pattern_op *pattern, struct op *op,
            const struct goal *next)
{
    size_t trail_count = fitter->trail.count;
    bool is_done = bind_results(fitter, pattern, op) &&
                   (fit_in_order(fitter, pattern, op, false, next) ||
                    (op_commutes(fitter, op) && fit_in_order(fitter, pattern, op, true, next)));
    unbind(fitter, trail_count);
    return is_done;
}
