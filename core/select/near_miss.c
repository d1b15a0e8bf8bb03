/* Finds where a pattern came nearest to matching. It asks a step's own questions, and goes on past
 * those that fail, so that an op with one flag too many beats one with the wrong operands. */
#include "core/select/cursor.h"
#include "core/select/matcher.h"

enum {
    MAX_EFFORT = 100000,
    MAX_WAYS = 256, /* for one root */
    LONGEST_QUOTE = 60,
};

struct search {
    struct matcher *matcher;
    struct near_miss *miss;
    const struct step *step;
    struct op *root;
    size_t number, way_count;
    bool has_improved;
};

/* The first question that failed. */
struct fault {
    const struct pattern_op *pattern;
    const struct op *op; /* null if no op defines the value */
    bool is_named_otherwise;
    struct mismatch mismatch;
};

struct attempt {
    struct goal goal;
    struct search *search;
    size_t index, score; /* of the pattern's op that comes next */
    const struct fault *fault;
    bool *has_fit;
};

static void append_quote(struct buffer *out, struct text text)
{
    struct text line = text_take_line(&text);
    buffer_byte(out, '\'');
    buffer_append(
        out, (struct text){line.start, line.length < LONGEST_QUOTE ? line.length : LONGEST_QUOTE});
    buffer_string(out, text.length || line.length > LONGEST_QUOTE ? "...'" : "'");
}

/* A comma says little without what follows it. */
static struct text first_units(struct context *context, struct text text)
{
    struct scanner scanner = scanner_of(context, text);
    struct unit unit;
    while (unit_next(&scanner, &unit) && unit_is(unit, ','))
        continue;
    return text_between(text.start, scanner.at);
}

static void describe_mismatch(struct buffer *out, struct mismatch mismatch)
{
    if (mismatch.found.length)
        append_quote(out, first_units(out->context, mismatch.found));
    else
        buffer_string(out, "no more");
    buffer_string(out, mismatch.term ? " where the pattern has " : " where the pattern ends");
    if (mismatch.term)
        append_quote(out, text_between(mismatch.term->text.start,
                                       text_end(mismatch.term[mismatch.term->span - 1].text)));
    if (mismatch.bound.start) {
        buffer_string(out, ", which stands for ");
        append_quote(out, mismatch.bound);
    }
}

static void describe_other_fault(struct buffer *out, struct document *document,
                                 const struct fault *fault)
{
    const struct pattern_op *pattern = fault->pattern;
    bool is_generic = fault->op->flags & OP_GENERIC;
    size_t count = op_result_count(document, fault->op);
    if (count != pattern->results.count)
        buffer_append(out, arena_format(out->context, "%zu result%s where the pattern has %zu",
                                        count, count == 1 ? "" : "s", pattern->results.count));
    else if (is_generic != pattern_op_is_generic(pattern) &&
             !(pattern->generic && op_record(document, fault->op)->is_complete))
        buffer_string(out, is_generic ? "generic form, and the pattern can match only custom form"
                                      : "custom form, and the pattern can match only generic form");
    else
        buffer_string(out, "other operands, results or regions than the pattern");
}

static struct text describe(struct document *document, const struct fault *fault)
{
    struct buffer out = {.context = document->context};
    struct text name = fault->op ? op_name(document, fault->op)->text : NO_TEXT;
    if (fault->is_named_otherwise) {
        append_quote(&out, fault->pattern->source->name);
        buffer_string(&out, fault->op ? " comes from " : " is an argument");
        if (fault->op)
            append_quote(&out, name);
        buffer_string(&out, " where the pattern has ");
        append_quote(&out, fault->pattern->name);
        return buffer_finish(&out);
    }
    append_quote(&out, name);
    buffer_string(&out, " has ");
    if (fault->mismatch.progress)
        describe_mismatch(&out, fault->mismatch);
    else
        describe_other_fault(&out, document, fault);
    return buffer_finish(&out);
}

static void weigh(struct search *search, size_t score, const struct fault *fault)
{
    struct document *document = search->matcher->document;
    search->way_count++;
    score = fault ? score : SIZE_MAX;
    if (score <= search->miss->score)
        return;
    const struct op *op = fault && !fault->is_named_otherwise ? fault->op : search->root;
    *search->miss =
        (struct near_miss){score, search->number, op_place(document, op),
                           fault ? describe(document, fault) : NO_TEXT, search->miss->effort};
    search->has_improved = true;
}

static void go_on(struct search *search, size_t index, size_t score, const struct fault *fault);

static bool after_fit(struct fitter *fitter, const struct goal *goal)
{
    (void)fitter;
    const struct attempt *attempt = (const struct attempt *)goal;
    *attempt->has_fit = true;
    go_on(attempt->search, attempt->index, attempt->score, attempt->fault);
    return attempt->search->way_count > MAX_WAYS;
}

/* For an op that does not fit, the pattern's values take its operands in the order of the text. */
static void bind_loosely(struct fitter *fitter, const struct pattern_op *pattern, struct op *op)
{
    for (size_t i = 0, count = 0; i < pattern->terms.count && count < op->use_count; i++)
        if (pattern->terms.items[i].kind == TERM_VALUE)
            bind_value(fitter, &pattern->terms.items[i], op, NO_TEXT, op_uses(op)[count++].value);
}

static void go_on(struct search *search, size_t index, size_t score, const struct fault *fault)
{
    struct matcher *matcher = search->matcher;
    struct fitter *fitter = &matcher->fitter;
    const struct pattern *pattern = search->step->pattern;
    search->miss->effort++;
    if (index == pattern->ops.count) {
        weigh(search, score, fault);
        return;
    }
    struct predicate name = search->step->predicates.items[2 * index];
    struct op *op = locate(matcher, name.question->position, search->root).op;
    struct fault own = {pattern->ops.items[index], op,
                        .is_named_otherwise = !op || !predicate_holds(matcher, name, search->root)};
    if (own.is_named_otherwise) {
        go_on(search, index + 1, score, fault ? fault : &own);
        return;
    }
    bool has_fit = false;
    struct attempt attempt = {{.finish = after_fit}, search, index + 1, score + 3, fault, &has_fit};
    fitter->mismatch = (struct mismatch){0};
    fit_op(fitter, own.pattern, op, &attempt.goal);
    if (has_fit)
        return;
    size_t trail_count = fitter->trail.count;
    own.mismatch = fitter->mismatch;
    bind_loosely(fitter, own.pattern, op);
    go_on(search, index + 1, score + 2, fault ? fault : &own);
    unbind(fitter, trail_count);
}

typedef VECTOR(size_t) number_vector;

/* The steps whose root has the name of `op`. */
static number_vector *steps_for(struct matcher *matcher, struct op *op, struct near_miss *miss)
{
    number_vector *numbers = ARENA_NEW(matcher->context, number_vector);
    for (size_t i = 0; i < matcher->program->steps.count; i++) {
        const struct step *step = matcher->program->steps.items[i];
        if (step->pattern && predicate_holds(matcher, step->predicates.items[0], op))
            VECTOR_PUSH(matcher->context, numbers, i);
    }
    miss->effort += matcher->program->steps.count / 64;
    return numbers;
}

bool find_near_miss(const struct program *program, struct document *document,
                    struct near_miss *miss)
{
    if (!program->pattern_count)
        return false;
    struct search search = {matcher_create(program, document), .miss = miss};
    number_vector **by_name =
        arena_array(document->context, document->op_names.count, sizeof(number_vector *));
    for (struct op *op = document->root;
         miss->effort < MAX_EFFORT && (op = matcher_next_op(search.matcher, op));) {
        if (!by_name[op->name])
            by_name[op->name] = steps_for(search.matcher, op, miss);
        for (size_t i = 0; i < by_name[op->name]->count; i++) {
            search.step = program->steps.items[by_name[op->name]->items[i]];
            search.number = search.step->pattern->number;
            search.root = op;
            search.way_count = search.matcher->fitter.step_count = 0;
            go_on(&search, 0, 0, NULL);
        }
    }
    return search.has_improved;
}
