#include "core/tests/random_ir.h"

#include "core/base/host.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>

enum {
    MAX_IN_SCOPE = 128,
    MAX_DEPTH = 4,
};

/* A result group, or a single value. Every value has the type i32. */
struct group {
    char name[8];
    size_t size;
    bool is_usable; /* a name in another block is taken, but may not dominate */
};

struct generator {
    struct choices *choices;
    FILE *out;
    int depth;
    const char *inner_path; /* that leads from here to the function of the inner module */
    struct group scope[MAX_IN_SCOPE];
    size_t count;
};

struct spelling {
    char text[16];
};

PRINTF_LIKE(2) static void line(struct generator *generator, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(generator->out, "%*s", 2 * generator->depth, "");
    vfprintf(generator->out, format, arguments);
    va_end(arguments);
    fputs(one_in(generator->choices, 12) ? " // %a of @f\n" : "\n", generator->out);
}

static bool is_taken(const struct generator *generator, const char *name)
{
    for (size_t i = 0; i < generator->count; i++)
        if (strcmp(generator->scope[i].name, name) == 0)
            return true;
    return false;
}

/* The names include those that the program itself would give to clones. */
static struct group *define(struct generator *generator, size_t size)
{
    static const char *const names[] = {"%a", "%b", "%a_1", "%b_1", "%a_2", "%0", "%1", "%v1"};
    assert(generator->count < MAX_IN_SCOPE);
    struct group *group = &generator->scope[generator->count];
    *group = (struct group){.size = size, .is_usable = true};
    snprintf(group->name, sizeof group->name, "%s", CHOOSE_FROM(generator->choices, names));
    for (unsigned char number = 0; is_taken(generator, group->name); number++)
        snprintf(group->name, sizeof group->name, "%%%u", number);
    generator->count++;
    return group;
}

static struct spelling use(struct generator *generator)
{
    const struct group *group;
    do
        group = &generator->scope[choose(generator->choices, generator->count)];
    while (!group->is_usable);
    struct spelling spelling;
    snprintf(spelling.text, sizeof spelling.text, "%s%s", group->name,
             group->size == 1                ? ""
             : one_in(generator->choices, 2) ? "#0"
                                             : "#1");
    return spelling;
}

static void write_ops(struct generator *generator);

static void write_loop(struct generator *generator, const char *bound, const char *initial)
{
    struct group *result = define(generator, 1);
    size_t outside = generator->count;
    result->is_usable = false;
    const char *counter = define(generator, 1)->name;
    line(generator, "%s = scf.for %s = %s to %s step %s iter_args(%s = %s) -> (i32) : i32 {",
         result->name, counter, initial, bound, bound, define(generator, 1)->name, initial);
    generator->depth++;
    write_ops(generator);
    line(generator, "scf.yield %s : i32", use(generator).text);
    generator->depth--;
    line(generator, "}");
    generator->count = outside;
    result->is_usable = true;
}

static void write_generic_region(struct generator *generator, const char *operand)
{
    size_t outside = generator->count;
    line(generator, "\"toy.region\"(%s) ({", operand);
    line(generator, "^entry(%s: i32):", define(generator, 1)->name);
    generator->depth++;
    write_ops(generator);
    line(generator, "\"toy.end\"(%s) : (i32) -> ()", use(generator).text);
    generator->depth--;
    line(generator, "}) : (i32) -> ()");
    generator->count = outside;
}

/* Both names are in scope for both ops, which makes forward references and cycles. */
static void write_graph(struct generator *generator)
{
    size_t outside = generator->count;
    const char *first = define(generator, 1)->name;
    const char *second = define(generator, 1)->name;
    line(generator, "\"toy.graph\"() ({");
    line(generator, "  %s = \"toy.node\"(%s) : (i32) -> i32", first, second);
    line(generator, "  %s = \"toy.node\"(%s) : (i32) -> i32", second, use(generator).text);
    line(generator, "}) : () -> ()");
    generator->count = outside;
}

static void write_op(struct generator *generator)
{
    static const char *const symbols[] = {"@f", "@g", "@\"g\""};
    struct spelling a = use(generator);
    struct spelling b = use(generator);
    const char *symbol = CHOOSE_FROM(generator->choices, symbols);
    switch (choose(generator->choices, generator->depth < MAX_DEPTH ? 9 : 6)) {
    case 0:
        line(generator, "%s = arith.constant 7 : i32", define(generator, 1)->name);
        break;
    case 1:
        line(generator, "%s = arith.addi %s, %s : i32", define(generator, 1)->name, a.text, b.text);
        break;
    case 2:
        line(generator, "%s:2 = \"toy.pair\"(%s, %s) : (i32, i32) -> (i32, i32)",
             define(generator, 2)->name, a.text, b.text);
        break;
    case 3:
        line(generator, "%s = func.call %s(%s) : (i32) -> i32", define(generator, 1)->name, symbol,
             a.text);
        break;
    case 4:
        line(generator, "\"toy.refer\"(%s) {to = %s} : (i32) -> ()", a.text,
             one_in(generator->choices, 2) ? "#alias" : generator->inner_path);
        break;
    case 5: {
        const char *low = define(generator, 1)->name;
        line(generator, "%s, %s = arith.mului_extended %s, %s : i32", low,
             define(generator, 1)->name, a.text, b.text);
        break;
    }
    case 6:
        write_loop(generator, a.text, b.text);
        break;
    case 7:
        write_generic_region(generator, a.text);
        break;
    default:
        write_graph(generator);
    }
}

static void write_ops(struct generator *generator)
{
    for (size_t count = 1 + choose(generator->choices, 3); count--;)
        write_op(generator);
}

static void write_blocks(struct generator *generator)
{
    size_t in_entry = generator->count;
    line(generator, "\"toy.branch\"(%s)[^left, ^join] : (i32) -> ()", use(generator).text);
    line(generator, "^left:");
    write_ops(generator);
    line(generator, "cf.br ^join(%s : i32)", use(generator).text);
    for (size_t i = in_entry; i < generator->count; i++)
        generator->scope[i].is_usable = false;
    line(generator, "^join(%s: i32):", define(generator, 1)->name);
    write_ops(generator);
}

static void write_function(struct generator *generator, const char *name)
{
    generator->count = 0;
    if (one_in(generator->choices, 5)) {
        line(generator, "func.func private @%s(i32) -> i32", name);
        return;
    }
    line(generator, "func.func @%s(%s: i32) -> i32 {", name, define(generator, 1)->name);
    generator->depth++;
    write_ops(generator);
    if (one_in(generator->choices, 3))
        write_blocks(generator);
    line(generator, "return %s : i32", use(generator).text);
    generator->depth--;
    line(generator, "}");
}

char *random_ir(struct choices *choices)
{
    char *text = NULL;
    size_t length = 0;
    struct generator generator = {choices, open_memstream(&text, &length),
                                  .inner_path = "@inner::@f"};
    assert(generator.out);
    line(&generator, "#alias = [@g]");
    write_function(&generator, "f");
    write_function(&generator, "g");
    line(&generator, "module @inner {");
    generator.inner_path = "@f";
    generator.depth++;
    write_function(&generator, "f");
    line(&generator, "func.func private @g(i32) -> i32");
    generator.depth--;
    line(&generator, "}");
    fclose(generator.out);
    return text;
}

char *random_damage(struct choices *choices, const char *text)
{
    static const char *const pieces[] = {"", " ", "\n", "}", "{", "%a", "%9", "#late", "@f", ","};
    static const char *const lines[] = {
        "}\n",
        "  }\n",
        "} {\n",
        "%a = toy.value\n",
        "%9 = toy.value\n",
        "toy.use %9\n",
        "toy.loop %9 {\n toy.use %9\n }\n",
        "toy.global @g\n",
        "toy.table @t {\n toy.global @h\n }\n",
        "toy.func @k(%a: i32) {\n  toy.use %a {toy.word}\n}\n",
        "\"toy.named\"() {sym_name = \"f\"} : () -> ()\n",
        "toy.named {sym_name = #late}\n",
        "\"toy.op\"() {k = #late} : () -> ()\n",
        "\"toy.op\"() : () -> () loc(#late)\n",
        "#late = \"h\"\n",
    };
    size_t length = strlen(text);
    size_t place = choose(choices, length + 1);
    bool is_line = !one_in(choices, 3);
    while (is_line && place && text[place - 1] != '\n')
        place--;
    const char *added = is_line ? CHOOSE_FROM(choices, lines) : CHOOSE_FROM(choices, pieces);
    char *damaged = NULL;
    FILE *out = open_memstream(&damaged, &length);
    assert(out);
    fprintf(out, "%.*s%s%s", (int)place, text, added, text + place + (!*added && text[place]));
    if (strstr(added, "#late") && added[0] != '#' && one_in(choices, 2))
        fputs("#late = \"h\"\n", out);
    fclose(out);
    return damaged;
}
