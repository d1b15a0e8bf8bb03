#include "cli/tests/random_edit.h"

#include <ctype.h>
#include <stdarg.h>

struct chooser {
    struct random_edit *edit;
    struct choices *choices;
    struct text text;
    size_t focus; /* an offset; what an edit names lies mostly near it, or little would succeed */
};

PRINTF_LIKE(2) static void add(struct chooser *chooser, const char *format, ...)
{
    struct random_edit *edit = chooser->edit;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(edit->storage[edit->count], sizeof *edit->storage, format, arguments);
    va_end(arguments);
    edit->arguments[edit->count] = edit->storage[edit->count];
    edit->arguments[++edit->count] = NULL;
}

static size_t choose_offset(struct chooser *chooser)
{
    size_t length = chooser->text.length + 1;
    if (one_in(chooser->choices, 5))
        return choose(chooser->choices, length);
    size_t offset = chooser->focus + 8 * choose(chooser->choices, 64);
    return offset < 256 ? 0 : (offset - 256) % length;
}

static size_t choose_line(struct chooser *chooser)
{
    size_t line = 1;
    for (size_t i = choose_offset(chooser); i--;)
        line += chooser->text.start[i] == '\n';
    return line;
}

/* A value or a symbol path that the text mentions. */
static struct text choose_name(struct chooser *chooser, char sigil)
{
    const char *start = strchr(chooser->text.start + choose_offset(chooser), sigil);
    if (!start && !(start = strchr(chooser->text.start, sigil)))
        return sigil == '%' ? TEXT("%0") : TEXT("@f");
    const char *end = start + 1;
    while (isalnum((unsigned char)*end) || *end == '_' || *end == '#' ||
           strncmp(end, "::@", 3) == 0)
        end += *end == ':' ? 3 : 1;
    return text_between(start, end);
}

static char choose_sigil(struct chooser *chooser)
{
    return one_in(chooser->choices, 4) ? '@' : '%';
}

static void add_selectors(struct chooser *chooser, char sigil)
{
    static const char *const slices[] = {"", "",         "",          "",      "",
                                         "", ":defs(1)", ":users(1)", ":defs", "//*.*"};
    size_t count = one_in(chooser->choices, 4) ? 2 + choose(chooser->choices, 2) : 1;
    while (count--) {
        const char *slice = CHOOSE_FROM(chooser->choices, slices);
        if (one_in(chooser->choices, 2)) {
            struct text name = choose_name(chooser, sigil);
            add(chooser, "--select=%.*s%s", TEXT_SHOWN(name), slice);
        } else {
            add(chooser, "--select=%zu%s", choose_line(chooser), slice);
        }
    }
}

static void add_name(struct chooser *chooser)
{
    static const char *const names[] = {"fresh", "a", "f", "{name}_{n}", "v{n}", "0", "two words"};
    static const char *const visibilities[] = {"public", "private", "nested"};
    if (one_in(chooser->choices, 5))
        add(chooser, "--name=%s", CHOOSE_FROM(chooser->choices, names));
    if (one_in(chooser->choices, 16))
        add(chooser, "--visibility=%s", CHOOSE_FROM(chooser->choices, visibilities));
}

static void add_clone_options(struct chooser *chooser, char sigil)
{
    static const char *const flags[] = {
        "--no-regions",       "--no-operands",           "--clone-none",   "--result-types=i64",
        "--result-types=i32", "--result-types=f32, i64", "--result-types="};
    static const char *const specialisations[] = {
        "--set=my.tag",   "--set=to=[1]",  "--set=value=2",        "--unset=to",
        "--unset=my.tag", "--map=i32=i64", "--op-name=arith.muli", "--op-name=toy.other"};
    if (one_in(chooser->choices, 3))
        add(chooser, "%s", CHOOSE_FROM(chooser->choices, flags));
    if (one_in(chooser->choices, 4))
        add(chooser, "--together");
    if (one_in(chooser->choices, 6)) {
        struct text from = choose_name(chooser, sigil);
        struct text to = choose_name(chooser, sigil);
        add(chooser, "--map=%.*s=%.*s", TEXT_SHOWN(from), TEXT_SHOWN(to));
    }
    if (one_in(chooser->choices, 6))
        add(chooser, "%s", CHOOSE_FROM(chooser->choices, specialisations));
    if (sigil == '@' && one_in(chooser->choices, 3)) {
        struct text argument = choose_name(chooser, '%');
        add(chooser, "--bind=%.*s=3", TEXT_SHOWN(argument));
    }
    add_name(chooser);
}

static void add_placement(struct chooser *chooser)
{
    if (!one_in(chooser->choices, 3))
        return;
    const char *side = one_in(chooser->choices, 2) ? "before" : "after";
    add(chooser, "--%s=%zu", side, choose_line(chooser));
}

static void add_rewiring_options(struct chooser *chooser)
{
    if (one_in(chooser->choices, 4))
        add(chooser, "--uses-in=%zu", choose_line(chooser));
    if (!one_in(chooser->choices, 3))
        return;
    add(chooser, "--erase");
    if (one_in(chooser->choices, 2))
        add(chooser, "--drop-uses");
}

static void add_action(struct chooser *chooser, char sigil)
{
    size_t action = choose(chooser->choices, 7);
    if (action < 5)
        add_clone_options(chooser, sigil);
    if (action < 4)
        add_placement(chooser);
    if (action == 1) {
        add(chooser, "--times=%zu", choose(chooser->choices, 4));
    } else if (action == 2) {
        add(chooser, "--replace");
    } else if (action == 3 || action == 4) {
        add(chooser, action == 3 ? "--replace-uses" : "--per-use");
        add_rewiring_options(chooser);
    } else if (action == 5) {
        struct text name = choose_name(chooser, sigil);
        add(chooser, "--replace-uses-with=%.*s", TEXT_SHOWN(name));
        add_rewiring_options(chooser);
    } else if (action == 6) {
        add(chooser, "--delete");
        if (one_in(chooser->choices, 2))
            add(chooser, "--drop-uses");
    }
}

static struct chooser start(struct random_edit *edit, struct choices *choices, struct text text)
{
    edit->count = 0;
    return (struct chooser){edit, choices, text, choose(choices, text.length + 1)};
}

void choose_edit(struct random_edit *edit, struct choices *choices, struct text text)
{
    struct chooser chooser = start(edit, choices, text);
    static const char *const finishes[] = {"--strip=unused", "--strip=comments,locations",
                                           "--weights=splat", "--weights=arguments"};
    char sigil = choose_sigil(&chooser);
    size_t kind = choose(choices, 10);
    if (kind == 0) {
        add(&chooser, "--inline");
        add(&chooser, "--select=*.call%s", one_in(choices, 2) ? "" : ":nth(1)");
    } else if (kind == 1) {
        add_selectors(&chooser, '%');
        add(&chooser, "--outline");
        if (one_in(choices, 3))
            add(&chooser, "--each");
    } else {
        add_selectors(&chooser, sigil);
        add_action(&chooser, sigil);
    }
    if (one_in(choices, 20))
        add(&chooser, "%s", CHOOSE_FROM(choices, finishes));
    if (text_starts_with(text_from(edit->arguments[edit->count - 1]), TEXT("--weights")))
        add(&chooser, "--weights-over=8");
}

void choose_extraction(struct random_edit *edit, struct choices *choices, struct text text)
{
    static const char *const flags[] = {"--clone-all", "--declare-callees", "--no-regions",
                                        "--generic",   "--keep-signature",  "--return=%*"};
    struct chooser chooser = start(edit, choices, text);
    add_selectors(&chooser, choose_sigil(&chooser));
    add(&chooser, "--extract");
    add(&chooser, "%s", CHOOSE_FROM(choices, flags));
    add_name(&chooser);
}

void print_edit(const struct random_edit *edit, struct text before, struct text after)
{
    fprintf(stderr, "--- before\n%.*s--- after\n%.*s--- mlir-clone", (int)before.length,
            before.start, (int)after.length, after.start);
    for (size_t i = 0; i < edit->count; i++)
        fprintf(stderr, " '%s'", edit->arguments[i]);
    fputc('\n', stderr);
}

void check_parses(const struct random_edit *edit, struct text before, struct text after)
{
    struct outcome outcome = run_program(after, ARGUMENTS("--cat"));
    if (outcome.status != EXIT_DONE) {
        print_edit(edit, before, after);
        give_up("the output of an edit does not parse:\n%s", outcome.errors);
    }
    outcome_release(&outcome);
}
