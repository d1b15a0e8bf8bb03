/* Neither laziness nor the number of workers may change what a run prints or returns. */
#include "cli/system/mapped_file.h"
#include "cli/system/threads.h"
#include "cli/tests/random_edit.h"
#include "cli/tests/scratch.h"
#include "core/tests/random_ir.h"

#include <fcntl.h>
#include <unistd.h>

enum {
    SEED_COUNT = 1500
};

static struct outcome run_with_jobs(struct text input, const struct random_edit *edit,
                                    const char *jobs)
{
    const char *arguments[MAX_ARGV] = {jobs};
    memcpy(arguments + 1, edit->arguments, edit->count * sizeof *arguments);
    return run_program(input, arguments);
}

static bool runs_alike(struct text input, const struct random_edit *edit)
{
    static const char *const jobs[] = {"-j1", "-j4"};
    struct outcome eager = run_eagerly(input, edit->arguments);
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        struct outcome outcome = run_with_jobs(input, edit, jobs[i]);
        if (outcome.status != eager.status || strcmp(outcome.errors, eager.errors) != 0 ||
            !text_equal(outcome_text(&outcome), outcome_text(&eager))) {
            print_edit(edit, input, outcome_text(&outcome));
            fail_msg("with %s that and\n%sbut eagerly\n%s%s", jobs[i], outcome.errors, eager.output,
                     eager.errors);
        }
        outcome_release(&outcome);
    }
    bool has_succeeded = eager.status == EXIT_DONE;
    outcome_release(&eager);
    return has_succeeded;
}

static void add_argument(struct random_edit *edit, const char *argument)
{
    edit->arguments[edit->count] = argument;
    edit->arguments[++edit->count] = NULL;
}

/* A line number makes a selector look into every body, so most of these select by name. */
static void choose_command(struct random_edit *edit, struct choices *choices, struct text text)
{
    static const char *const selectors[] = {"func.func", "@f",      "@g",     "@inner",  "@*",
                                            "scf.for",   "toy.*",   "call",   "%a",      "@f/*",
                                            "@h",        "toy.pai", "module", "toy.word"};
    static const char *const flags[][2] = {
        {"--clone-all"},
        {"--times=2"},
        {"--together"},
        {"--replace-uses"},
        {"--per-use"},
        {"--replace", "--name=n{n}"},
        {"--delete"},
        {"--before=@g:nth(1)"},
        {"--replace-uses", "--erase"},
        {"--no-regions"},
        {"--visibility=nested"},
        {"--map=@f=@g"},
        {"--only-clones"},
        {"--generic"},
        {"--extract"},
        {"--extract", "--each"},
        {"--list"},
        {"--json"},
        {"--count"},
        {"--stats"},
        {"--dot"},
        {"--set=key=1"},
        {"--map=i32=i64"},
        {"--bind=%a=1"},
        {"--inline"},
        {"--outline"},
        {"--strip=unused,comments"},
        {"--extract", "--declare-callees"},
        {"--result-types=i64"},
    };
    if (one_in(choices, 4)) {
        (one_in(choices, 4) ? choose_extraction : choose_edit)(edit, choices, text);
        return;
    }
    edit->count = 0;
    add_argument(edit, "-s");
    add_argument(edit, CHOOSE_FROM(choices, selectors));
    const char *const *chosen = CHOOSE_FROM(choices, flags);
    for (size_t i = 0; i < 2 && chosen[i]; i++)
        add_argument(edit, chosen[i]);
}

/* Without a symbol behind the alias, more bodies stay lazy when symbol uses are needed. */
static char *random_text(struct choices *choices, size_t damage_odds)
{
    char *text = random_ir(choices);
    char *path = strchr(text, '@');
    if (one_in(choices, 2))
        path[0] = path[1] = '1';
    while (one_in(choices, damage_odds)) {
        char *damaged = random_damage(choices, text);
        free(text);
        text = damaged;
    }
    return text;
}

static void bodies_are_read_alike(void **state)
{
    (void)state;
    size_t success_count = 0;
    for (uint64_t seed = 0; seed < SEED_COUNT; seed++) {
        struct choices choices = {.seed = seed};
        struct random_edit edit;
        char *text = random_text(&choices, 3);
        choose_command(&edit, &choices, text_from(text));
        success_count += runs_alike(text_from(text), &edit);
        free(text);
    }
    assert_true(success_count > SEED_COUNT / 4);
}

/* A few chunks, of which some may be empty or refused, as a test file or a log has them. */
static char *random_chunks(struct choices *choices)
{
    static const char *const markers[] = {"// -----\n",
                                          "// -----// IR Dump After P (p) //----- //\n"};
    char *all = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&all, &length);
    const char *marker = CHOOSE_FROM(choices, markers);
    for (size_t count = 1 + choose(choices, 5); count--;) {
        char *text = random_text(choices, 12);
        fprintf(out, "%s%s", marker, one_in(choices, 10) ? "" : text);
        free(text);
    }
    fclose(out);
    return all;
}

static void chunks_and_files_are_read_alike(void **state)
{
    (void)state;
    static const char *const paths[] = {"a.mlir", "b.mlir", "a.mlir", "b.mlir", "-", "none.mlir"};
    size_t success_count = 0;
    for (uint64_t seed = 0; seed < SEED_COUNT / 5; seed++) {
        struct choices choices = {.seed = seed};
        char *texts[] = {random_chunks(&choices), random_chunks(&choices), random_chunks(&choices)};
        write_file(paths[0], texts[0]);
        write_file(paths[1], texts[1]);
        struct random_edit edit;
        choose_command(&edit, &choices, text_from(texts[0]));
        if (one_in(&choices, 4)) {
            add_argument(&edit, "--then");
            add_argument(&edit, "-ls@*");
        }
        add_argument(&edit, "--split-input-file");
        if (one_in(&choices, 2))
            add_argument(&edit, "--keep-going");
        for (size_t count = choose(&choices, 4); count--;)
            add_argument(&edit, CHOOSE_FROM(&choices, paths));
        success_count += runs_alike(text_from(texts[2]), &edit);
        for (size_t i = 0; i < COUNT_OF(texts); i++)
            free(texts[i]);
    }
    assert_true(success_count > SEED_COUNT / 50);
}

/* Which request fails depends on the race, and a worker's failure may be made good at its turn. */
static void exhausted_memory_gives_no_wrong_output(void **state)
{
    (void)state;
    char *text = random_chunks(&(struct choices){.seed = 1});
    for (int splits = 0; splits < 2; splits++) {
        const char *const *arguments = ARGUMENTS("-j3", "--keep-going", "--replace-uses", "@f",
                                                 splits ? "--split-input-file" : "--chunk=1");
        struct outcome expected = run_program(text_from(text), arguments);
        bool has_failed = true;
        for (size_t number = 1; has_failed; number += 3) {
            struct test_heap heap = test_heap();
            heap.fails_at = number;
            struct outcome outcome = run_on_heap(&heap, text_from(text), arguments);
            if (!strstr(outcome.errors, "out of memory"))
                assert_string_equal(outcome.output, expected.output);
            has_failed = heap_has_failed(&heap);
            outcome_release(&outcome);
        }
        outcome_release(&expected);
    }
    free(text);
}

static void read_first_byte(void *start)
{
    (void)*(volatile char *)start;
}

static void read_lost_bytes(struct context *context, void *argument)
{
    (void)argument;
    struct stat status;
    int descriptor = open("a.mlir", O_RDWR | O_CREAT, 0600);
    assert_int_equal(ftruncate(descriptor, 1 << 20), 0);
    assert_int_equal(fstat(descriptor, &status), 0);
    struct mapped_file mapped = {context, "a.mlir", true, descriptor, .status = &status};
    mapped_file_open(&mapped);
    assert_int_equal(ftruncate(descriptor, 0), 0);
    struct host hosts[] = {worker_host(context->host), worker_host(context->host)};
    threads_run((struct task[]){{&hosts[0], read_first_byte, mapped.start},
                                {&hosts[1], read_first_byte, mapped.start}},
                COUNT_OF(hosts));
    mapped_file_close(&mapped);
    close(descriptor);
    for (size_t i = 0; i < COUNT_OF(hosts); i++) {
        assert_int_equal(hosts[i].status, STATUS_BROKEN);
        assert_contains(hosts[i].error.message, "changed while it was being read");
    }
}

static void a_file_that_is_cut_short_fails_the_worker_that_reads_it(void **state)
{
    (void)state;
    in_sandbox(read_lost_bytes, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bodies_are_read_alike),
        SCRATCH_TEST(chunks_and_files_are_read_alike),
        cmocka_unit_test(exhausted_memory_gives_no_wrong_output),
        SCRATCH_TEST(a_file_that_is_cut_short_fails_the_worker_that_reads_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
