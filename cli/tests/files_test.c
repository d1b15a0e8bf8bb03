/* What becomes of files when writing succeeds, fails or is interrupted. */
#include "cli/tests/scratch.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static const char original[] = "%a = toy.make : i32\n";
static const char cloned[] = "%a = toy.make : i32\n%a_1 = toy.make : i32\n";

static void expect_status(enum exit_status status, const char *const *arguments)
{
    struct outcome outcome = run_program(NO_TEXT, arguments);
    assert_int_equal(outcome.status, status);
    outcome_release(&outcome);
}

static struct stat status_of(const char *path)
{
    struct stat status;
    assert_int_equal(lstat(path, &status), 0);
    return status;
}

static void in_place_keeps_the_mode(void **state)
{
    (void)state;
    write_file("a.mlir", original);
    assert_int_equal(chmod("a.mlir", 0751), 0);
    expect_status(EXIT_DONE, ARGUMENTS("-i", "%a", "a.mlir"));
    assert_file_holds("a.mlir", cloned);
    assert_int_equal(status_of("a.mlir").st_mode & 07777, 0751);
    assert_int_equal(count_files(), 1);
}

static void in_place_follows_a_symbolic_link(void **state)
{
    (void)state;
    assert_int_equal(mkdir("real", 0700), 0);
    write_file("real/a.mlir", original);
    assert_int_equal(symlink("real/a.mlir", "link.mlir"), 0);
    expect_status(EXIT_DONE, ARGUMENTS("-i", "%a", "link.mlir"));
    assert_file_holds("real/a.mlir", cloned);
    assert_true(S_ISLNK(status_of("link.mlir").st_mode));
}

static void in_place_leaves_an_unchanged_file_alone(void **state)
{
    (void)state;
    write_file("a.mlir", original);
    assert_int_equal(link("a.mlir", "same.mlir"), 0);
    expect_status(EXIT_DONE, ARGUMENTS("-i", "--replace", "%a", "a.mlir"));
    assert_int_equal(status_of("a.mlir").st_ino, status_of("same.mlir").st_ino);
}

static void one_bad_file_keeps_all_from_changing(void **state)
{
    (void)state;
    write_file("a.mlir", original);
    write_file("b.mlir", "\"unclosed");
    expect_status(EXIT_ERROR, ARGUMENTS("-i", "%a", "a.mlir", "b.mlir"));
    assert_file_holds("a.mlir", original);
    expect_status(EXIT_ERROR, ARGUMENTS("-i", "--keep-going", "%a", "a.mlir", "b.mlir"));
    assert_file_holds("a.mlir", cloned);
    assert_file_holds("b.mlir", "\"unclosed");
}

static void expect_failed_write(FILE *output, const char *reason)
{
    char *argv[MAX_ARGV];
    char errors[256] = "";
    struct test_heap heap = test_heap();
    struct environment environment = {NULL,  output,     fmemopen(errors, sizeof errors, "w"),
                                      false, &heap.heap, NULL};
    assert_non_null(output);
    write_file("a.mlir", original);
    int argc = make_argv(argv, ARGUMENTS("-n", "5000", "%a", "a.mlir"));
    assert_int_equal(run_command(argc, argv, &environment), EXIT_ERROR);
    fclose(environment.errors);
    fclose(output);
    assert_contains(errors, reason);
    assert_int_equal(heap.live_blocks, 0);
}

static void a_full_device_is_an_error(void **state)
{
    (void)state;
    expect_failed_write(fopen("/dev/full", "w"), "cannot write '<stdout>': No space left");
}

static void a_closed_pipe_is_an_error_if_its_signal_is_ignored(void **state)
{
    (void)state;
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    close(ends[0]);
    signal(SIGPIPE, SIG_IGN);
    expect_failed_write(fdopen(ends[1], "w"), "cannot write '<stdout>': Broken pipe");
    signal(SIGPIPE, SIG_DFL);
}

/* The first file fits under the limit and the second does not. Returns the child's wait status. */
static int edit_past_size_limit(void (*on_limit)(int))
{
    static const char longer[] = "%a = toy.make {a_long_name_that_takes_room} : i32\n";
    write_file("a.mlir", original);
    write_file("b.mlir", longer);
    fflush(NULL);
    pid_t child = fork();
    if (!child) {
        signal(SIGXFSZ, on_limit);
        signal(SIGTERM, SIG_DFL);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){sizeof cloned, sizeof cloned});
        _exit((int)run_program(NO_TEXT, ARGUMENTS("-i", "%a", "a.mlir", "b.mlir")).status);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_file_holds("a.mlir", original);
    assert_file_holds("b.mlir", longer);
    assert_int_equal(count_files(), 2);
    return status;
}

static void a_full_disk_changes_no_file_and_leaves_none(void **state)
{
    (void)state;
    int status = edit_past_size_limit(SIG_IGN);
    assert_true(WIFEXITED(status));
    assert_int_equal(WEXITSTATUS(status), EXIT_ERROR);
}

static void terminate(int number)
{
    (void)number;
    raise(SIGTERM);
}

/* The size limit serves to send the signal just when temporary files exist. */
static void a_signal_during_the_writing_changes_no_file_and_leaves_none(void **state)
{
    (void)state;
    int status = edit_past_size_limit(terminate);
    assert_true(WIFSIGNALED(status));
    assert_int_equal(WTERMSIG(status), SIGTERM);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(in_place_keeps_the_mode),
        SCRATCH_TEST(in_place_follows_a_symbolic_link),
        SCRATCH_TEST(in_place_leaves_an_unchanged_file_alone),
        SCRATCH_TEST(one_bad_file_keeps_all_from_changing),
        SCRATCH_TEST(a_full_device_is_an_error),
        SCRATCH_TEST(a_closed_pipe_is_an_error_if_its_signal_is_ignored),
        SCRATCH_TEST(a_full_disk_changes_no_file_and_leaves_none),
        SCRATCH_TEST(a_signal_during_the_writing_changes_no_file_and_leaves_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
