/* Holds the lazy parse against the eager one. */
#include "core/base/pool.h"
#include "core/ir/operation.h"
#include "core/ir/value.h"
#include "core/tests/graph.h"
#include "core/tests/random_ir.h"
#include "core/tests/sandbox.h"

enum {
    SEED_COUNT = 3000
};

static struct document *parse_lazily(struct context *context, const char *text,
                                     struct laziness laziness)
{
    struct source *source = sandbox_source(context, text_from(text));
    return parse_document_lazily(context, sandbox_registry(context), source, source->text,
                                 &laziness);
}

/* The names of the functions whose bodies are not built. */
static struct text lazy_functions(struct document *document)
{
    struct buffer names = {.context = document->context};
    for (struct op *op = document->root; op; op = walk_built(op, document->root))
        if (op_lazy_body(op))
            buffer_append(&names, op_symbol(document, op));
    return buffer_finish(&names);
}

#define assert_lazy(context, text, laziness, expected)                                             \
    assert_text(context, lazy_functions(parse_lazily(context, text, laziness)), expected)

#define FUNCTION(name, line) "func.func @" name "(%x: i32) {\n  " line "\n  return\n}\n"

static bool is_named(const void *wanted, struct text name)
{
    return text_equal(name, text_from(wanted));
}

static void only_wanted_bodies_are_built(struct context *context)
{
    const char *text = FUNCTION("a", "toy.first") FUNCTION("b", "call @a(%x) : (i32) -> ()")
        FUNCTION("c", "toy.first %x, %x, %x, %x, %x, %x, %x, %x, %x, %x");
    assert_lazy(context, text, (struct laziness){0}, "abc");
    assert_lazy(context, text, (struct laziness){.smallest_body = 60}, "c");
    assert_lazy(context, text, (struct laziness){.wants_references = true}, "ac");
    assert_lazy(context, text, ((struct laziness){.wants_op = is_named, "toy.first"}), "b");
    assert_lazy(context, text, ((struct laziness){.wants_op = is_named, "func.func"}), "abc");
}

static void a_body_is_built_when_something_looks_inside(struct context *context)
{
    struct document *document = parse_lazily(
        context, FUNCTION("a", "toy.first") FUNCTION("b", "toy.second"), (struct laziness){0});
    struct op *b = op_regions(document->root)->first->last;
    assert_true(op_has_regions(b));
    assert_text(context, lazy_functions(document), "ab");
    assert_text(context, op_name(document, op_regions(b)->first->first)->text, "toy.second");
    assert_text(context, lazy_functions(document), "a");
}

static void a_body_that_is_not_on_its_own_is_built(struct context *context)
{
    struct laziness none = {0};
    assert_lazy(context, FUNCTION("a", "toy.global private @g") FUNCTION("b", ""), none, "b");
    assert_lazy(context, "%y = toy.value\n" FUNCTION("a", "toy.use %y"), none, "");
    assert_lazy(context, FUNCTION("a", "toy.use %y") "%y = toy.value\n", none, "");
    assert_lazy(context, FUNCTION("a", "toy.scope {\n toy.use %x\n}"), none, "");
}

/* @a, whose body has a comment of `size` bytes in lines of `width`, and then @b. */
static const char *with_long_body(struct context *context, size_t size, size_t width)
{
    struct buffer text = {.context = context};
    buffer_string(&text, "func.func @a() {\n  return\n");
    char *comment = memset(buffer_extend(&text, size), '/', size);
    for (size_t i = width; i + 2 < size; i += width)
        comment[i] = '\n';
    buffer_string(&text, "\n}\n" FUNCTION("b", ""));
    return buffer_text(&text).start;
}

/* The search for a body's end takes a mebibyte at a time. */
static void a_long_body_is_lazy_unless_it_is_data(struct context *context)
{
    const size_t window = (size_t)1 << 20;
    struct laziness none = {0};
    for (size_t size = window - 16; size < window - 8; size++)
        assert_lazy(context, with_long_body(context, size, 1000), none, "ab");
    assert_lazy(context, with_long_body(context, 2 * window, 2 * window), none, "b");
}

struct reading {
    struct context *context;
    const char *text;
    const struct laziness *laziness; /* null for an eager parse */
    size_t lazy_count;
    struct buffer out;
};

static void describe_op(struct reading *reading, struct document *document, const struct op *op)
{
    buffer_append(&reading->out, op_text(op));
    buffer_number(&reading->out, op_symbol_form(op));
    buffer_append(&reading->out, op_symbol(document, op));
    for (size_t i = 0; i < op->result_count; i++) {
        if (op_result(op, i)->name != NO_NAME)
            value_append(document, &reading->out, op_result(op, i));
        FOR_EACH_USE (use, op_result(op, i))
            buffer_number(&reading->out, (size_t)(use_place(use) - document->root->start));
    }
    FOR_EACH_REGION (region, op)
        FOR_EACH_BLOCK (block, region)
            for (size_t i = 0; i < block->argument_count; i++)
                value_append(document, &reading->out, &block->arguments[i].value);
}

/* Fresh names come first, while bodies are still lazy. */
static void describe(void *argument)
{
    struct reading *reading = argument;
    struct document *document =
        reading->laziness
            ? parse_lazily(reading->context, reading->text, *reading->laziness)
            : sandbox_parse(sandbox_registry(reading->context), text_from(reading->text));
    struct value_names *names = &document->value_names;
    reading->lazy_count = lazy_functions(document).length;
    names_append(names, &reading->out, names_fresh(names, NO_NAME));
    names_append(names, &reading->out, names_fresh(names, names_intern(names, TEXT("a"))));
    for (size_t i = 0; i < document->doubtful_words.count; i++)
        buffer_append(&reading->out, document->doubtful_words.items[i]);
    FOR_EACH_NESTED_OP (op, document->root)
        describe_op(reading, document, op);
    buffer_append(&reading->out, graph_describe(document));
    assert_null(graph_verify(document));
}

static struct reading read_text(struct context *context, const char *text,
                                const struct laziness *laziness)
{
    struct reading reading = {context, text, laziness, .out.context = context};
    if (host_guard(context->host, describe, &reading) != STATUS_OK) {
        buffer_string(&reading.out, context->host->error.message);
        buffer_string(&reading.out, context->host->error.place);
    }
    return reading;
}

/* The last worker gets every body, so that its numbers have to be translated. */
static void run_backwards(struct task *tasks, size_t count)
{
    while (count--)
        host_guard(tasks[count].host, tasks[count].work, tasks[count].argument);
}

static const struct pool backward_pool = {3, 0, run_backwards, NULL};

/* Each line in turn stands at each place in a block that is cut into stretches. */
static void stretches_read_as_one_pass_does(struct context *context)
{
    static const char *const lines[] = {
        "toy.use %pair#1, %one",
        "toy.use %pair#2",
        "toy.use %x#1",
        "%one = toy.again",
        "toy.use %last",
        "%new, %more:2 = other.op %x",
        "%new,\n  %v9 = other.op %x",
        "%new = toy.first %x %next = toy.second %new",
        "toy.continued\n  %unknown, %one : i32",
        "toy.region {\n  %one = toy.inner\n  }",
        "toy.region {\n  %inner = toy.inner\n  }\n  toy.region %inner {\n  toy.use %inner }",
        "scf.for %i = %one to %v0 step %v1 { toy.use %i }",
        "toy.loop %i, %one { toy.use %i }",
        "toy.symbol @f {sym_name = \"inner\"}",
        "toy.use %one loc(#late)",
        "\"toy.use\"(%one) : (i32) -> () loc(#missing)",
        "%new = emitc.expression %one : (i32) -> i32 { emitc.use %one, %v0 }",
        "cf.br ^next\n^next:",
        "\"unterminated",
    };
    enum {
        LINE_COUNT = 12
    };
    context->host->pool = &backward_pool;
    for (size_t i = 0; i < COUNT_OF(lines) * LINE_COUNT; i++) {
        struct buffer text = {.context = context};
        buffer_string(&text, "func.func @f(%x: i32) {\n  %one, %pair:2 = toy.values\n");
        for (size_t n = 0; n < LINE_COUNT; n++)
            buffer_append(&text, arena_format(context, "  %%v%zu = toy.op%zu %%one\n  %s\n", n, n,
                                              n == i % LINE_COUNT ? lines[i / LINE_COUNT] : ""));
        buffer_string(&text, "  %last = toy.use %v3, %v11\n}\n#late = loc(unknown)\n");
        const char *source = buffer_finish(&text).start;
        struct reading eager = read_text(context, source, NULL);
        struct reading lazy =
            read_text(context, source, &(struct laziness){0, is_named, "toy.values", false});
        assert_text(context, buffer_text(&lazy.out), buffer_finish(&eager.out).start);
    }
}

struct trial {
    struct choices choices;
    size_t lazy_count;
};

static void compare_readings(struct context *context, void *argument)
{
    static const struct laziness ways[] = {
        {0}, {.wants_references = true}, {.smallest_body = 200, is_named, "scf.for"}};
    struct trial *trial = argument;
    char *text = random_ir(&trial->choices);
    for (size_t count = choose(&trial->choices, 3); count--;) {
        char *damaged = random_damage(&trial->choices, text);
        free(text);
        text = damaged;
    }
    context->host->pool = one_in(&trial->choices, 2) ? &backward_pool : NULL;
    context->host->heap->arena_slab_limit = one_in(&trial->choices, 2) ? 512 : 0;
    struct reading eager = read_text(context, text, NULL);
    struct reading lazy = read_text(context, text, &CHOOSE_FROM(&trial->choices, ways));
    if (!text_equal(buffer_text(&eager.out), buffer_text(&lazy.out)))
        fail_msg("%s\nreads as\n%s\nand lazily as\n%s", text, eager.out.bytes, lazy.out.bytes);
    trial->lazy_count += lazy.lazy_count;
    free(text);
}

static void lazy_and_eager_parses_agree(void **state)
{
    (void)state;
    struct trial trial = {0};
    for (uint64_t seed = 0; seed < SEED_COUNT; seed++) {
        trial.choices = (struct choices){.seed = seed};
        in_sandbox(compare_readings, &trial);
    }
    assert_true(trial.lazy_count > SEED_COUNT / 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(only_wanted_bodies_are_built),
        SANDBOX_TEST(a_body_is_built_when_something_looks_inside),
        SANDBOX_TEST(a_long_body_is_lazy_unless_it_is_data),
        SANDBOX_TEST(a_body_that_is_not_on_its_own_is_built),
        SANDBOX_TEST(stretches_read_as_one_pass_does),
        cmocka_unit_test(lazy_and_eager_parses_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
