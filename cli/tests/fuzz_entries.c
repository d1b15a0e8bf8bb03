#include "cli/tests/fuzz_entries.h"

#include "cli/tests/random_edit.h"
#include "core/syntax/bytes.h"

#include <stdlib.h>

enum {
    MAX_EDITS = 3,
    LARGEST_EDITED = 8 << 10,
};

static struct outcome run_checked(struct text input, const char *const *arguments)
{
    struct outcome outcome = run_program(input, arguments);
    if (outcome.status != EXIT_DONE && !outcome.errors_length)
        give_up("a run failed without a word");
    if (outcome.status != EXIT_DONE && outcome.output_length)
        give_up("a run printed before it failed:\n%s", outcome.errors);
    return outcome;
}

static enum exit_status status_of(struct text input, const char *const *arguments)
{
    struct outcome outcome = run_checked(input, arguments);
    enum exit_status status = outcome.status;
    outcome_release(&outcome);
    return status;
}

/* Custom syntax may hold an alias that nothing defines, and moving it can bring that to light. */
static bool blames_alias_of_input(const char *errors, struct text input)
{
    static const char mark[] = "undefined alias '";
    const char *name = strstr(errors, mark);
    if (!name)
        return false;
    name += strlen(mark);
    struct text alias = {name, strcspn(name, "'")};
    for (const char *at; (at = text_find(input, alias));) {
        input = text_between(at + alias.length, text_end(input));
        while (input.length && byte_is(input.start[0], BYTE_BLANK))
            input = text_after(input, 1);
        if (text_starts_with(input, TEXT("=")))
            return false;
    }
    return true;
}

/* Most of a log may never have been read as IR. */
static void check_output_parses(struct text input, const char *const *arguments)
{
    if (text_find(input, TEXT("IR Dump")))
        return;
    struct outcome outcome = run_checked(input, arguments);
    if (outcome.status == EXIT_DONE) {
        struct outcome reread = run_checked(outcome_text(&outcome), ARGUMENTS("--cat"));
        if (reread.status != EXIT_DONE && !blames_alias_of_input(reread.errors, input))
            give_up("the output of %s does not parse:\n%s", arguments[1], reread.errors);
        outcome_release(&reread);
    }
    outcome_release(&outcome);
}

void fuzz_parser(struct text input)
{
    static const char *const weights[] = {"--weights=elide", "--weights=splat",
                                          "--weights=arguments"};
    struct outcome outcome = run_checked(input, ARGUMENTS("--cat"));
    if (outcome.status == EXIT_DONE) {
        if (!text_equal(outcome_text(&outcome), input))
            give_up("--cat changed the text");
        status_of(input, ARGUMENTS("--cat", "--generic"));
        status_of(input, ARGUMENTS("--json", "*"));
        status_of(input, ARGUMENTS("/*"));
        status_of(input, ARGUMENTS("--extract", "*:nth(-2)"));
        check_output_parses(input, ARGUMENTS("--cat", "--strip=locations,comments,unused"));
        check_output_parses(input, ARGUMENTS("--cat", weights[input.length % COUNT_OF(weights)],
                                             "--weights-over=8"));
    }
    outcome_release(&outcome);
}

void fuzz_log(struct text input)
{
    struct outcome outcome =
        run_program(input, ARGUMENTS("--cat", "--split-input-file", "--keep-going"));
    if (outcome.output_length && !text_equal(outcome_text(&outcome), input))
        give_up("--cat changed the log");
    outcome_release(&outcome);
    outcome = run_program(input, ARGUMENTS("--diff", "--keep-going"));
    outcome_release(&outcome);
    outcome = run_program(input, ARGUMENTS("--diff", "-s", "*:nth(3)"));
    outcome_release(&outcome);
    status_of(input, ARGUMENTS("--history", "*"));
    status_of(input, ARGUMENTS("--chunk", "After", "--dot", "*:nth(-2):defs(memory)"));
}

void fuzz_selector(struct text input)
{
    char *selector = strndup(input.start, input.length);
    if (status_of(NO_TEXT, ARGUMENTS("--explain", "-s", selector)) == EXIT_DONE)
        status_of(NO_TEXT, ARGUMENTS("--list", "-s", selector, RICH_DOCUMENT));
    if (text_has(input, '$'))
        status_of(NO_TEXT, ARGUMENTS("--list", "--pick", "x", "-s", selector, RICH_DOCUMENT));
    free(selector);
}

void fuzz_rules(struct text input)
{
    if (status_of(input, ARGUMENTS("--explain", "--rules", "-")) != EXIT_DONE)
        return;
    status_of(input, ARGUMENTS("--list", "--rules", "-", RICH_DOCUMENT));
    status_of(input, ARGUMENTS("--rules", "-", RICH_DOCUMENT));
    status_of(input, ARGUMENTS("--rules", "-", "testdata/patterns/acme.mlir"));
    status_of(input, ARGUMENTS("--rules", "-", "testdata/patterns/graph.mlir"));
    check_output_parses(input, ARGUMENTS("--rules", "-", "testdata/patterns/kernel.mlir"));
}

void fuzz_definitions(struct text input)
{
    if (status_of(input, ARGUMENTS("--ops", "-", "--json", "*", RICH_DOCUMENT)) != EXIT_DONE)
        return;
    status_of(input, ARGUMENTS("--ops", "-", "--generic", "--extract", "@loops", RICH_DOCUMENT));
    status_of(input, ARGUMENTS("--ops", "-", "--no-operands", "toy.*", RICH_DOCUMENT));
}

void fuzz_edits(struct text input)
{
    static const char *const documents[] = {
        RICH_DOCUMENT,
        RICH_DOCUMENT,
        "testdata/definitions/affine.mlir",
        "testdata/definitions/builtin.mlir",
        "testdata/definitions/cf.mlir",
        "testdata/definitions/func.mlir",
        "testdata/definitions/memref.mlir",
        "testdata/definitions/scf.mlir",
        "testdata/definitions/tensor.mlir",
        "testdata/reduce/calls.mlir",
        "testdata/reduce/unknown.mlir",
        "testdata/specialise/branches.mlir",
        "testdata/specialise/dialects.mlir",
        "testdata/specialise/kernel.mlir",
        "testdata/outline/memory.mlir",
        "testdata/specialise/weights.mlir",
    };
    struct choices choices = {.bytes = input};
    struct outcome current = {0};
    current.output = read_file(CHOOSE_FROM(&choices, documents), &current.output_length);
    for (size_t i = 0; i < MAX_EDITS && choices.bytes.length; i++) {
        struct random_edit edit;
        struct text text = outcome_text(&current);
        (one_in(&choices, 6) ? choose_extraction : choose_edit)(&edit, &choices, text);
        struct outcome edited = run_checked(text, edit.arguments);
        if (edited.status == EXIT_DONE)
            check_parses(&edit, text, outcome_text(&edited));
        if (edited.status == EXIT_DONE && edited.output_length < LARGEST_EDITED) {
            outcome_release(&current);
            current = edited;
        } else {
            outcome_release(&edited);
        }
    }
    outcome_release(&current);
}
