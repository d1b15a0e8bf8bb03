/* Compiles a pattern into a step. */
#include "core/select/patterns.h"

#include "core/select/program.h"

struct compilation {
    struct program *program;
    struct pattern *pattern;
    struct step *step;
    VECTOR(struct pattern_op *) order;
};

static void append_op(struct compilation *compilation, struct buffer *out,
                      const struct pattern_op *op);

/* Slots count in the order of matching, so patterns that start alike ask the same questions. */
static void append_terms(struct compilation *compilation, struct buffer *out, struct terms terms)
{
    for (const struct term *term = terms.first; term != terms.stop; term++) {
        buffer_string(out, term_is(term, ",") ? "" : " ");
        if (term->kind == TERM_OP) {
            append_op(compilation, out, term->op);
            buffer_string(out, " ;");
        } else if (!term->variable) {
            buffer_append(out, term->text);
        } else {
            if (!term->variable->slot)
                term->variable->slot = compilation->pattern->slot_count++;
            buffer_byte(out, *term->text.start);
            buffer_number(out, term->variable->slot);
            buffer_string(out, term_is_list(term) ? "..." : "");
        }
    }
}

static void append_op(struct compilation *compilation, struct buffer *out,
                      const struct pattern_op *op)
{
    size_t length = out->length;
    append_terms(compilation, out, all_terms(&op->results));
    buffer_string(out, out->length != length ? " = " : " ");
    buffer_append(out, op->name_token);
    append_terms(compilation, out, all_terms(&op->terms));
    struct buffer unshown = {.context = out->context}; /* a hidden region has values of its own */
    for (size_t i = 0; op->generic && i < op->generic->regions.count; i++)
        append_terms(compilation, &unshown, op->generic->regions.items[i]);
    buffer_release(&unshown);
}

static void ask(struct compilation *compilation, struct question model, struct text answer)
{
    struct program *program = compilation->program;
    struct predicate predicate = {question_get(&program->positions, model), answer};
    VECTOR_PUSH(program->context, &compilation->step->predicates, predicate);
}

static const struct position *position_of(struct program *program, const struct pattern_op *op)
{
    struct positions *positions = &program->positions;
    const struct position *root = position_get(positions, POSITION_OPERATION, NULL, 0, NO_TEXT);
    if (!op->source)
        return root;
    const struct position *value =
        position_get(positions, POSITION_BOUND, root, op->source->slot, NO_TEXT);
    return position_get(positions, POSITION_OPERATION, value, 0, NO_TEXT);
}

static void add_sources(struct compilation *compilation, const struct pattern_op *user);

static void add_op(struct compilation *compilation, struct pattern_op *op)
{
    struct program *program = compilation->program;
    const struct position *position = position_of(program, op);
    VECTOR_PUSH(program->context, &compilation->order, op);
    VECTOR_PUSH(program->context, &program->names, (struct mentioned_name){0, op->name});
    op->slot = compilation->pattern->slot_count++;
    bool is_bare = !text_has(op->name, '.') && !pattern_op_is_generic(op);
    if (op->source)
        intern(program->context, &program->inner_names, op->name);
    program->has_bare_inner_name |= op->source && is_bare;
    if (is_bare)
        ask(compilation, (struct question){position, QUESTION_BARE_NAME, .text = op->name},
            NO_TEXT);
    else
        ask(compilation, (struct question){position, .kind = QUESTION_NAME}, op->name);
    struct buffer text = {.context = program->context};
    append_op(compilation, &text, op);
    ask(compilation,
        (struct question){position, QUESTION_FITS, text_after(buffer_finish(&text), 1),
                          .low = op->slot, .pattern = op},
        NO_TEXT);
    add_sources(compilation, op);
}

/* Depth first, so that the wrong order of a commutative op shows before other choices are made. */
static void add_sources(struct compilation *compilation, const struct pattern_op *user)
{
    for (size_t i = 0; i < user->terms.count; i++) {
        const struct term *term = &user->terms.items[i];
        struct pattern_op *definer = term->variable ? term->variable->definer : NULL;
        if (term->kind == TERM_OP) {
            add_sources(compilation, term->op);
        } else if (definer && !definer->slot && definer != compilation->order.items[0]) {
            definer->source = term->variable;
            add_op(compilation, definer);
        }
    }
}

static void order_ops(struct compilation *compilation)
{
    struct pattern *pattern = compilation->pattern;
    struct context *context = compilation->program->context;
    add_op(compilation, VECTOR_LAST(&pattern->ops));
    for (size_t i = 0; i + 1 < pattern->ops.count; i++)
        if (!pattern->ops.items[i]->slot)
            fail_at(context, pattern->ops.items[i]->text.start,
                    "the pattern's last op is its root, and the operands of that do not lead to "
                    "this op");
    for (size_t i = 0; i < pattern->ops.count; i++)
        pattern->ops.items[i] = compilation->order.items[i];
    VECTOR_RELEASE(context, &compilation->order);
}

void selector_add_pattern(struct program *program, struct selector *selector,
                          struct pattern *pattern, const struct selector *roots)
{
    struct context *context = program->context;
    struct step *step = ARENA_NEW(context, struct step);
    step->id = program->steps.count;
    step->pattern = pattern;
    pattern->number = program->pattern_count++;
    order_ops(&(struct compilation){program, pattern, .step = step});
    if (roots) {
        struct question among = {position_of(program, pattern->ops.items[0]), QUESTION_IN,
                                 .selector = roots};
        struct predicate predicate = {question_get(&program->positions, among), NO_TEXT};
        VECTOR_PUSH(context, &step->waiting, predicate);
    }
    VECTOR_PUSH(context, &step->stages, (struct stage){.kind = STAGE_MATCHED});
    if (program->slot_count < pattern->slot_count)
        program->slot_count = pattern->slot_count;
    if (!selector->paths.count)
        VECTOR_PUSH(context, &program->requested, selector);
    VECTOR_PUSH(context, &program->steps, step);
    VECTOR_PUSH(context, &selector->paths, step);
}

size_t program_pattern_count(const struct program *program)
{
    return program->pattern_count;
}
