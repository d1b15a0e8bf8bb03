/* Holds the merged predicate tree against a naive matcher, which works on its own model of the IR.
 * Each function below writes a random part of a selector and returns the ops that it should match.
 */
#include "core/select/selector.h"
#include "core/tests/choices.h"
#include "core/tests/sandbox.h"

#include <stdio.h>

enum {
    OP_COUNT = 60, /* a set of ops is one word */
    MAX_OPERANDS = 3,
    SEED_COUNT = 80,
    SELECTORS_PER_SEED = 150,
    NONE = -1,
};

typedef uint64_t op_set;

static const op_set all_ops = ((op_set)1 << OP_COUNT) - 1;
static const char *const op_names[] = {"x.a", "x.b", "y.a", "y.ab"};
static const char *const type_names[] = {"i32", "f32"};

/* A result of an op, or an argument of its block. */
struct model_value {
    int op, number;
    bool is_argument;
};

/* An op with a region has two block arguments. Its results and arguments are all of one type. */
struct model_op {
    const char *name;
    int parent, result_count, operand_count;
    int attribute; /* the value of k, or NONE */
    size_t type;
    bool has_region;
    struct model_value operands[MAX_OPERANDS];
};

struct model {
    struct context *context;
    struct choices *choices;
    struct model_op ops[OP_COUNT];
    struct buffer out;
};

#define WRITE(model, ...) buffer_append(&(model)->out, arena_format((model)->context, __VA_ARGS__))

static op_set set_if(bool condition, int op)
{
    return (op_set)condition << op;
}

static bool holds(op_set set, int op)
{
    return op != NONE && (set >> op & 1);
}

static int below(struct model *model, int count)
{
    return (int)choose(model->choices, (size_t)count);
}

static bool is_inside(const struct model *model, int op, int ancestor)
{
    while (op != NONE && model->ops[op].parent != ancestor)
        op = model->ops[op].parent;
    return op != NONE;
}

/* The IR */

/* Any value in scope, so that there are forward references and cycles. */
static struct model_value choose_operand(struct model *model, int user)
{
    for (;;) {
        int op = below(model, OP_COUNT);
        const struct model_op *source = &model->ops[op];
        if (is_inside(model, user, op) && below(model, 2))
            return (struct model_value){op, below(model, 2), true};
        if (source->result_count && is_inside(model, user, source->parent))
            return (struct model_value){op, below(model, source->result_count), false};
    }
}

static void choose_ops(struct model *model)
{
    int parent = NONE;
    for (int i = 0; i < OP_COUNT; i++) {
        struct model_op *op = &model->ops[i];
        while (parent != NONE && !below(model, 4))
            parent = model->ops[parent].parent;
        op->name = CHOOSE_FROM(model->choices, op_names);
        op->parent = parent;
        op->result_count = i ? below(model, 3) : 1;
        op->attribute = below(model, 3) - 1;
        op->type = choose(model->choices, COUNT_OF(type_names));
        op->has_region = !below(model, 4);
        parent = op->has_region ? i : parent;
    }
    for (int i = 0; i < OP_COUNT; i++) {
        struct model_op *op = &model->ops[i];
        op->operand_count = below(model, MAX_OPERANDS + 1);
        for (int k = 0; k < op->operand_count; k++)
            op->operands[k] = k && !below(model, 4) ? op->operands[0] : choose_operand(model, i);
    }
}

static void write_signature(struct model *model, const struct model_op *op)
{
    if (op->attribute != NONE)
        WRITE(model, " {k = %d : i8}", op->attribute);
    WRITE(model, " : (");
    for (int k = 0; k < op->operand_count; k++)
        WRITE(model, "%s%s", k ? ", " : "", type_names[model->ops[op->operands[k].op].type]);
    WRITE(model, ") -> (");
    for (int k = 0; k < op->result_count; k++)
        WRITE(model, "%s%s", k ? ", " : "", type_names[op->type]);
    WRITE(model, ")");
}

/* Op number N starts on line N + 1. */
static void write_ops(struct model *model, int parent)
{
    for (int i = 0; i < OP_COUNT; i++) {
        const struct model_op *op = &model->ops[i];
        if (op->parent != parent)
            continue;
        WRITE(model, "%s", i ? "\n" : "");
        if (op->result_count)
            WRITE(model, "%%r%d:%d = ", i, op->result_count);
        WRITE(model, "\"%s\"(", op->name);
        for (int k = 0; k < op->operand_count; k++) {
            struct model_value value = op->operands[k];
            WRITE(model, value.is_argument ? "%s%%a%d_%d" : "%s%%r%d#%d", k ? ", " : "", value.op,
                  value.number);
        }
        WRITE(model, ")");
        if (op->has_region) {
            const char *type = type_names[op->type];
            WRITE(model, " ({ ^entry(%%a%d_0: %s, %%a%d_1: %s):", i, type, i, type);
            write_ops(model, i);
            WRITE(model, " })");
        }
        write_signature(model, op);
    }
}

/* Selectors */

static int count_uses(const struct model *model, int op, op_set users)
{
    int count = 0;
    for (int i = 0; i < OP_COUNT; i++)
        for (int k = 0; holds(users, i) && k < model->ops[i].operand_count; k++)
            count += !model->ops[i].operands[k].is_argument && model->ops[i].operands[k].op == op;
    return count;
}

static op_set write_head(struct model *model)
{
    static const struct {
        const char *glob, *names;
    } heads[] = {
        {"*", "x.a x.b y.a y.ab "}, {"*.*", "x.a x.b y.a y.ab "},
        {"x.*", "x.a x.b "},        {"?.a", "x.a y.a "},
        {"*b", "x.b y.ab "},        {"x.a", "x.a "},
        {"\"x.b\"", "x.b "},        {"y.a", "y.a "},
        {"y.ab", "y.ab "},
    };
    size_t head = choose(model->choices, COUNT_OF(heads));
    op_set set = 0;
    if (!below(model, 20)) {
        int op = below(model, OP_COUNT);
        bool is_by_line = below(model, 2);
        WRITE(model, is_by_line ? "%d" : "%%r%d", op + is_by_line);
        return set_if(is_by_line || model->ops[op].result_count, op);
    }
    WRITE(model, "%s", heads[head].glob);
    for (int i = 0; i < OP_COUNT; i++) {
        const char *name = arena_format(model->context, "%s ", model->ops[i].name).start;
        set |= set_if(strstr(heads[head].names, name) != NULL, i);
    }
    return set;
}

static op_set write_step(struct model *model, int depth);
static op_set write_selector(struct model *model, int depth);

/* The ops whose operand `k` fits. */
static op_set write_operand(struct model *model, int k, int depth)
{
    int kind = below(model, depth ? 5 : 2);
    int number = kind && !below(model, 3) ? below(model, 2) : NONE;
    op_set sources = kind > 1 ? write_step(model, depth - 1) : 0;
    op_set set = 0;
    WRITE(model, "%s", kind == 0 ? "_" : kind == 1 ? "^" : "");
    if (number != NONE)
        WRITE(model, kind == 1 ? "%d" : "#%d", number);
    for (int i = 0; i < OP_COUNT; i++) {
        struct model_value value = model->ops[i].operands[k];
        bool fits = kind == 1 ? value.is_argument : !value.is_argument && holds(sources, value.op);
        set |= set_if(!kind || (fits && (number == NONE || number == value.number)), i);
    }
    return set;
}

static op_set with_equal_operands(const struct model *model, int first, int second)
{
    op_set set = 0;
    for (int i = 0; i < OP_COUNT; i++) {
        struct model_value a = model->ops[i].operands[first];
        struct model_value b = model->ops[i].operands[second];
        set |= set_if(a.op == b.op && a.number == b.number && a.is_argument == b.is_argument, i);
    }
    return set;
}

static op_set write_operands(struct model *model, int depth)
{
    int count = below(model, MAX_OPERANDS + 1);
    bool allows_more = below(model, 2);
    size_t variable = model->out.length; /* a name that no other list has */
    int first_bound = NONE;
    op_set set = all_ops;
    for (int k = 0; k < count; k++) {
        WRITE(model, "%s", k ? ", " : "(");
        if (!below(model, 3)) {
            WRITE(model, "$v%zu", variable);
            first_bound = first_bound == NONE ? k : first_bound;
            set &= with_equal_operands(model, first_bound, k);
            if (below(model, 3))
                continue;
            WRITE(model, "=");
        }
        set &= write_operand(model, k, depth);
    }
    WRITE(model, "%s%s)", !count ? "(" : allows_more ? ", " : "", allows_more ? "..." : "");
    for (int i = 0; i < OP_COUNT; i++) {
        int actual = model->ops[i].operand_count;
        set &= ~set_if(allows_more ? actual < count : actual != count, i);
    }
    return set;
}

static op_set write_plain_filter(struct model *model)
{
    static const char *const formats[] = {"[k]", "[k=%d]", ":uses(%d)", ":uses(%d..)", ":type(%s)"};
    size_t kind = choose(model->choices, COUNT_OF(formats));
    int number = below(model, 2);
    op_set set = 0;
    if (kind == 4)
        WRITE(model, formats[kind], type_names[number]);
    else
        WRITE(model, formats[kind], number);
    for (int i = 0; i < OP_COUNT; i++) {
        const struct model_op *op = &model->ops[i];
        int uses = count_uses(model, i, all_ops);
        const bool fits[] = {op->attribute != NONE, op->attribute == number, uses == number,
                             uses >= number, op->result_count && op->type == (size_t)number};
        set |= set_if(fits[kind], i);
    }
    return set;
}

static op_set write_nested_filter(struct model *model, int depth)
{
    static const char *const filters[] = {":not(", ":used-by(", ":has("};
    size_t kind = choose(model->choices, COUNT_OF(filters));
    WRITE(model, "%s", filters[kind]);
    op_set inner = kind == 2 ? write_step(model, depth) : write_selector(model, depth);
    WRITE(model, ")");
    op_set set = 0;
    for (int i = 0; i < OP_COUNT; i++) {
        bool has_inner = false;
        for (int other = 0; other < OP_COUNT; other++)
            has_inner |= holds(inner, other) && is_inside(model, other, i);
        const bool fits[] = {!holds(inner, i), count_uses(model, i, inner) > 0, has_inner};
        set |= set_if(fits[kind], i);
    }
    return set;
}

static op_set write_step(struct model *model, int depth)
{
    op_set set = write_head(model);
    if (!below(model, 3))
        set &= write_operands(model, depth);
    while (!below(model, 3))
        set &= depth && below(model, 2) ? write_nested_filter(model, depth - 1)
                                        : write_plain_filter(model);
    return set;
}

static op_set write_nth(struct model *model, op_set set)
{
    int wanted = 1 + below(model, 3);
    bool is_from_end = below(model, 2);
    WRITE(model, ":nth(%d)", is_from_end ? -wanted : wanted);
    for (int i = 0; i < OP_COUNT; i++) {
        int op = is_from_end ? OP_COUNT - 1 - i : i;
        if (holds(set, op) && !--wanted)
            return set_if(true, op);
    }
    return 0;
}

/* Whether `user`, or an op inside it, takes a result of `source` from outside it. */
static bool feeds(const struct model *model, int source, int user)
{
    op_set users = 0;
    for (int i = 0; i < OP_COUNT; i++)
        users |= set_if(i == user || is_inside(model, i, user), i);
    return !is_inside(model, source, user) && count_uses(model, source, users);
}

static op_set write_slice(struct model *model, op_set set)
{
    bool is_backward = below(model, 2);
    int depth = 1 + below(model, 2);
    WRITE(model, ":%s(%d)", is_backward ? "defs" : "users", depth);
    for (op_set level = set; depth--; level = set)
        for (int i = 0; i < OP_COUNT; i++)
            for (int other = 0; holds(level, i) && other < OP_COUNT; other++)
                set |= set_if(is_backward ? feeds(model, other, i) : feeds(model, i, other), other);
    return set;
}

static op_set write_axis(struct model *model, op_set outer)
{
    bool is_child = below(model, 2);
    op_set set = 0;
    WRITE(model, "%s", is_child ? "/" : "//");
    for (int i = 0; i < OP_COUNT; i++)
        for (int op = model->ops[i].parent; op != NONE;
             op = is_child ? NONE : model->ops[op].parent)
            set |= set_if(holds(outer, op), i);
    return set;
}

static op_set write_path(struct model *model, int depth)
{
    op_set set = all_ops;
    if (!below(model, 6)) {
        WRITE(model, "/");
        for (int i = 0; i < OP_COUNT; i++)
            set &= ~set_if(model->ops[i].parent != NONE, i);
    }
    for (;; set = write_axis(model, set)) {
        set &= write_step(model, depth);
        if (!below(model, 8))
            set = below(model, 2) ? write_nth(model, set) : write_slice(model, set);
        if (below(model, 4))
            return set;
    }
}

static op_set write_selector(struct model *model, int depth)
{
    op_set set = write_path(model, depth);
    while (!below(model, 5)) {
        WRITE(model, ", ");
        set |= write_path(model, depth);
    }
    return set;
}

/* The comparison */

static op_set set_of(struct document *document, match_vector matches)
{
    op_set set = 0;
    for (size_t i = 0; i < matches.count; i++) {
        size_t line = source_locate(document->source, matches.items[i].op->start).line;
        assert_int_equal(set >> (line - 1), 0); /* in text order, each once */
        set |= set_if(true, (int)line - 1);
    }
    return set;
}

struct trial {
    struct choices choices;
    size_t selective_count; /* of selectors that match some ops and not all */
};

static void compare_selectors(struct context *context, void *argument)
{
    struct trial *trial = argument;
    struct model model = {context, &trial->choices, .out.context = context};
    choose_ops(&model);
    write_ops(&model, NONE);
    struct document *document = sandbox_parse(sandbox_registry(context), buffer_finish(&model.out));
    struct program *program = program_create(context, document->registry);
    struct {
        struct selector *selector;
        struct text text;
        op_set expected;
    } cases[SELECTORS_PER_SEED];
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        cases[i].expected = write_selector(&model, 2);
        cases[i].text = buffer_finish(&model.out);
        cases[i].selector = selector_create(program);
        selector_add(program, cases[i].selector, cases[i].text, NO_TEXT);
    }
    program_finish(program);
    struct matcher *matcher = program_run(program, document);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        op_set selected = set_of(document, matcher_select(matcher, cases[i].selector));
        if (selected != cases[i].expected)
            fprintf(stderr, "%s\n%s\n", document->source->text.start, cases[i].text.start);
        assert_int_equal(selected, cases[i].expected);
        trial->selective_count += selected && selected != all_ops;
    }
}

static void the_merged_tree_selects_what_a_naive_matcher_does(void **state)
{
    (void)state;
    struct trial trial = {0};
    for (uint64_t seed = 0; seed < SEED_COUNT; seed++) {
        trial.choices.seed = seed;
        in_sandbox(compare_selectors, &trial);
    }
    assert_true(trial.selective_count > SEED_COUNT * SELECTORS_PER_SEED / 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_merged_tree_selects_what_a_naive_matcher_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
