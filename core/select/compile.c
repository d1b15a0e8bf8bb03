/* Parses selectors into steps, whose predicates stand over positions. */
#include "core/select/reader.h"
#include "core/syntax/bytes.h"

static void read_step_parts(struct selector_reader *reader, struct subject *subject);
static const struct selector *read_selector(struct selector_reader *reader);

static void nest(struct selector_reader *reader)
{
    if (++reader->depth > MAX_SELECTOR_NESTING)
        fail_at(reader->context, reader->at, "the nesting is too deep: the limit is %d levels",
                MAX_SELECTOR_NESTING);
}

static struct step *new_step(struct selector_reader *reader, struct subject *subject)
{
    subject->step = ARENA_NEW(reader->context, struct step);
    subject->op = position_below(reader, POSITION_OPERATION, NULL, 0);
    subject->results = position_below(reader, POSITION_RESULT, subject->op, ALL_RESULTS);
    return subject->step;
}

static struct step *read_step(struct selector_reader *reader, struct interner *variables)
{
    struct subject subject = {.variables = variables};
    struct step *step = new_step(reader, &subject);
    read_step_parts(reader, &subject);
    step->id = reader->program->steps.count;
    VECTOR_PUSH(reader->context, &reader->program->steps, step);
    return step;
}

/* Whether the step that starts here has a filter that works on all its matches. */
static bool has_stages_ahead(struct selector_reader ahead)
{
    for (char next; (next = reader_peek(&ahead)) && next != ',' && next != ')';) {
        if (reader_accept(&ahead, ":nth") || reader_accept(&ahead, ":defs") ||
            reader_accept(&ahead, ":users") || reader_accept(&ahead, ":parent") ||
            reader_accept(&ahead, ":top"))
            return true;
        if (read_word(&ahead, BYTE_IDENTIFIER).text.start)
            continue;
        ahead.at++;
        if ((next == '(' || next == '[') && reader_peek(&ahead) != ')') {
            read_argument(&ahead, next == '(' ? ')' : ']');
            ahead.at++;
        } else if (next == '(') {
            ahead.at++;
        }
    }
    return false;
}

static void add_equality(struct selector_reader *reader, const struct subject *subject,
                         const struct position *a, const struct position *b)
{
    bool is_deeper = a->depth > b->depth;
    subject_add_test(
        reader, subject,
        (struct question){is_deeper ? a : b, QUESTION_EQUAL_TO, .other = is_deeper ? b : a});
}

/* A step with stages is matched by itself, and the operand's op must be among its matches. */
static void read_defining_step(struct selector_reader *reader, const struct subject *user,
                               const struct position *operand)
{
    struct subject subject = *user;
    subject.op = position_below(reader, POSITION_OPERATION, operand, 0);
    subject.results = position_below(reader, POSITION_RESULT, subject.op, ALL_RESULTS);
    subject_add_test(reader, &subject, (struct question){subject.op, .kind = QUESTION_IS_NOT_NULL});
    if (has_stages_ahead(*reader)) {
        struct selector *selector = selector_create(reader->program);
        struct interner variables = {0};
        struct step *step = read_step(reader, &variables);
        VECTOR_PUSH(reader->context, &selector->paths, step);
        subject_add_test(reader, &subject,
                         (struct question){operand, QUESTION_IN, .selector = selector});
    } else {
        read_step_parts(reader, &subject);
    }
    if (subject.results->index != ALL_RESULTS)
        add_equality(reader, &subject, operand, subject.results);
    if (reader_accept(reader, "#"))
        add_equality(reader, &subject, operand,
                     position_below(reader, POSITION_RESULT, subject.op, read_number(reader)));
}

/* Returns whether a description of the value follows. */
static bool read_variable(struct selector_reader *reader, const struct subject *subject,
                          const struct position *operand)
{
    struct text name = text_between(reader->at, bytes_skip(reader->at, BYTE_LETTER | BYTE_DIGIT));
    if (!name.length)
        fail_at(reader->context, reader->at, "expected a variable's name");
    reader->at = text_end(name);
    struct interned *variable = intern_entry(reader->context, subject->variables, name);
    if (variable->data)
        add_equality(reader, subject, variable->data, operand);
    else
        variable->data = (void *)operand;
    return reader_accept(reader, "=");
}

/* value ::= `_` | `^` number? | step (`#` number)? | `$` name (`=` value)? */
static void read_value(struct selector_reader *reader, const struct subject *subject,
                       const struct position *operand)
{
    while (reader_accept(reader, "$"))
        if (!read_variable(reader, subject, operand))
            return;
    if (reader_peek(reader) == '_' && !byte_is(reader->at[1], BYTE_IDENTIFIER) &&
        reader->at[1] != '*') {
        reader->at++;
    } else if (reader_accept(reader, "^")) {
        struct question question = {operand, QUESTION_IS_ARGUMENT, .high = SIZE_MAX};
        if (byte_is(reader_peek(reader), BYTE_DIGIT))
            question.low = question.high = read_number(reader);
        subject_add_test(reader, subject, question);
    } else {
        read_defining_step(reader, subject, operand);
    }
}

/* operands ::= `(` (value (`,` value)*)? (`,`? `...`)? `)` */
static void read_operands(struct selector_reader *reader, const struct subject *subject)
{
    size_t count = 0;
    bool is_open = false;
    nest(reader);
    if (reader_peek(reader) != ')') {
        do {
            is_open = reader_accept(reader, "...");
            if (!is_open)
                read_value(reader, subject,
                           position_below(reader, POSITION_OPERAND, subject->op, count++));
        } while (!is_open && reader_accept(reader, ","));
    }
    reader_expect(reader, ')');
    reader->depth--;
    if (!is_open)
        add_predicate(reader, subject->step,
                      (struct question){subject->op, .kind = QUESTION_OPERAND_COUNT},
                      arena_format(reader->context, "%zu", count));
    else if (count)
        subject_add_test(
            reader, subject,
            (struct question){subject->op, QUESTION_OPERAND_COUNT_AT_LEAST, .low = count});
}

static void read_predicate_filter(struct selector_reader *reader, const struct subject *subject,
                                  struct text name)
{
    struct question question = {.position = subject->op};
    bool is_about_users = text_is(name, "uses") || text_is(name, "used-by");
    if (is_about_users)
        question.position = position_below(reader, POSITION_USERS, subject->results, 0);
    else if (!text_is(name, "type") && !text_is(name, "loc") && !text_is(name, "has") &&
             !text_is(name, "not"))
        fail_at(reader->context, name.start,
                "expected a filter: type, loc, uses, used-by, has, not, nth, defs, users, parent "
                "or top");
    reader_expect(reader, '(');
    if (text_is(name, "type")) {
        question = read_type_filter(reader, subject);
    } else if (text_is(name, "uses")) {
        question = read_uses_filter(reader, question.position);
    } else if (text_is(name, "loc")) {
        question.kind = QUESTION_LOCATION_LIKE;
        question.text = argument_pattern(reader, read_argument(reader, ')'));
    } else {
        question.kind = is_about_users         ? QUESTION_IN
                        : text_is(name, "has") ? QUESTION_HAS
                                               : QUESTION_NOT_IN;
        question.selector = read_selector(reader);
    }
    reader_expect(reader, ')');
    subject_add_test(reader, subject, question);
}

/* stage ::= `nth` `(` `-`? number `)` | `parent` | `top` | `defs(memory)`
 *         | (`defs` | `users`) (`(` (number | `until` selector) `)`)? */
static void read_stage(struct selector_reader *reader, struct subject *subject,
                       enum stage_kind kind)
{
    struct stage stage = {kind, .number = SIZE_MAX};
    if (kind == STAGE_NTH || (kind < STAGE_PARENT && reader_peek(reader) == '(')) {
        reader_expect(reader, '(');
        stage.counts_from_end = kind == STAGE_NTH && reader_accept(reader, "-");
        const char *place = reader->at;
        if (kind != STAGE_NTH && reader_accept(reader, "until"))
            stage.until = read_selector(reader);
        else if (kind == STAGE_DEFS && reader_accept(reader, "memory"))
            stage.follows_memory = true;
        else
            stage.number = read_number(reader);
        if (kind == STAGE_NTH && !stage.number)
            fail_at(reader->context, place, "matches count from 1");
        reader_expect(reader, ')');
    }
    VECTOR_PUSH(reader->context, &subject->step->stages, stage);
    if (kind != STAGE_NTH)
        subject->results = position_below(reader, POSITION_RESULT, subject->op, ALL_RESULTS);
}

static void read_filters(struct selector_reader *reader, struct subject *subject)
{
    for (;;) {
        if (reader_accept(reader, "[")) {
            read_attribute_filter(reader, subject);
            continue;
        }
        if (!reader_accept(reader, ":"))
            return;
        struct text name = text_between(reader->at, bytes_skip(reader->at, BYTE_SUFFIX));
        reader->at = text_end(name);
        if (text_is(name, "nth"))
            read_stage(reader, subject, STAGE_NTH);
        else if (text_is(name, "defs") || text_is(name, "users"))
            read_stage(reader, subject, text_is(name, "defs") ? STAGE_DEFS : STAGE_USERS);
        else if (text_is(name, "parent") || text_is(name, "top"))
            read_stage(reader, subject, text_is(name, "top") ? STAGE_TOP : STAGE_PARENT);
        else
            read_predicate_filter(reader, subject, name);
    }
}

/* step ::= head operands? filter* */
static void read_step_parts(struct selector_reader *reader, struct subject *subject)
{
    read_head(reader, subject);
    if (position_is_root(subject->op) && subject->results->index != ALL_RESULTS)
        subject->step->results = subject->results;
    if (reader_accept(reader, "("))
        read_operands(reader, subject);
    read_filters(reader, subject);
}

/* Picking comes before a slice, which would lose the pattern's root. */
static void add_pick(struct selector_reader *reader, struct step *step,
                     const struct interner *variables, struct text pick, const char *place)
{
    struct stage stage = {STAGE_PICK, .picked = interner_data(reader->context, variables, pick)};
    if (!stage.picked)
        fail_at(reader->context, place, "--pick: the last step of this path has no '$%.*s'",
                TEXT_SHOWN(pick));
    VECTOR_PUSH(reader->context, &step->stages, stage);
    struct stage *stages = step->stages.items;
    size_t first = 0;
    while (stages[first].kind < STAGE_DEFS)
        first++;
    memmove(stages + first + 1, stages + first, (step->stages.count - 1 - first) * sizeof stage);
    stages[first] = stage;
}

/* path ::= `/`? step ((`/` | `//`) step)* */
static struct step *read_path(struct selector_reader *reader, struct text pick)
{
    struct step *step = NULL;
    bool is_child = !reader_accept(reader, "//") && reader_accept(reader, "/");
    for (;;) {
        struct interner variables = {0};
        const char *place = reader->at;
        struct step *next = read_step(reader, &variables);
        next->previous = step;
        next->is_child = is_child;
        next->is_by_symbol = *bytes_skip(place, BYTE_BLANK) == '@';
        step = next;
        is_child = !reader_accept(reader, "//");
        bool is_last = is_child && !reader_accept(reader, "/");
        if (is_last && pick.start)
            add_pick(reader, step, &variables, pick, place);
        interner_release(reader->context, &variables);
        if (is_last)
            return step;
    }
}

/* selector ::= path (`,` path)* */
static void read_paths(struct selector_reader *reader, struct selector *selector, struct text pick)
{
    do {
        struct step *step = read_path(reader, pick);
        if (step_is_plain(step))
            step->outlet = selector;
        VECTOR_PUSH(reader->context, &selector->paths, step);
    } while (reader_accept(reader, ","));
}

static const struct selector *read_selector(struct selector_reader *reader)
{
    struct selector *selector = selector_create(reader->program);
    nest(reader);
    read_paths(reader, selector, NO_TEXT);
    reader->depth--;
    return selector;
}

struct program *program_create(struct context *context, struct registry *registry)
{
    struct program *program = ARENA_NEW(context, struct program);
    program->context = program->positions.context = context;
    program->registry = registry;
    return program;
}

struct selector *selector_create(struct program *program)
{
    struct selector *selector = ARENA_NEW(program->context, struct selector);
    selector->id = program->selector_count++;
    return selector;
}

bool selector_is_by_symbol(const struct selector *selector)
{
    for (size_t i = 0; i < selector->paths.count; i++)
        if (!selector->paths.items[i]->is_by_symbol)
            return false;
    return true;
}

void selector_add(struct program *program, struct selector *selector, struct text text,
                  struct text pick)
{
    selector_add_pasted(program, selector, NO_TEXT, text, pick);
}

void selector_add_pasted(struct program *program, struct selector *selector, struct text file,
                         struct text text, struct text pick)
{
    struct selector_reader reader = {program->context, program, text.start,
                                     text_end(text),   0,       file};
    if (!selector->paths.count)
        VECTOR_PUSH(program->context, &program->requested, selector);
    read_paths(&reader, selector, pick);
    if (reader_peek(&reader) || reader.at != reader.end)
        reader_fail(&reader, "a filter, '/', ',' or the end of the selector");
}
