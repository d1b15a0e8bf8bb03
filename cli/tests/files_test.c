/* What becomes of files when writing succeeds, fails or is interrupted. */
#include "cli/output/output.h"
#include "cli/system/process.h"
#include "cli/tests/scratch.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/xattr.h>
#endif

static const char original[] = "%a = toy.make : i32\n";
static const char cloned[] = "%a = toy.make : i32\n%a_1 = toy.make : i32\n";

static void expect_status(enum exit_status status, const char *const *arguments)
{
    struct outcome outcome = run_program(NO_TEXT, arguments);
    assert_int_equal(outcome.status, status);
    outcome_release(&outcome);
}

static void expect_refusal(const char *reason, const char *const *arguments)
{
    struct outcome outcome = run_program(NO_TEXT, arguments);
    assert_contains(outcome.errors, reason);
    assert_int_equal(outcome.status, EXIT_ERROR);
    outcome_release(&outcome);
}

static void expect_exit(pid_t child, int expected)
{
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFEXITED(status));
    assert_int_equal(WEXITSTATUS(status), expected);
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
    struct environment environment = {NULL, output, fmemopen(errors, sizeof errors, "w"),
                                      .heap = &heap.heap};
    assert_non_null(output);
    write_file("a.mlir", original);
    int argc = make_argv(argv, ARGUMENTS("-n", "5000", "%a", "a.mlir"));
    assert_int_equal(run_command(argc, argv, &environment), EXIT_ERROR);
    fclose(environment.errors);
    fclose(output);
    assert_contains(errors, reason);
    assert_int_equal(heap.live_blocks, 0);
}

static void a_stream_that_takes_nothing_is_an_error(void **state)
{
    (void)state;
    expect_failed_write(fopen("/dev/null", "r"), "cannot write '<stdout>': Bad file descriptor");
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

/* Enough for a thread to write some of it. */
static void long_output_is_whole_and_in_order(void **state)
{
    (void)state;
    char *argv[MAX_ARGV];
    struct test_heap heap = test_heap();
    struct environment environment = {NULL, fopen("out", "w"), stderr, .heap = &heap.heap};
    write_file("a.mlir", original);
    int argc = make_argv(argv, ARGUMENTS("-j2", "-n", "150000", "%a", "a.mlir"));
    assert_int_equal(run_command(argc, argv, &environment), EXIT_DONE);
    fclose(environment.output);
    struct outcome expected = run_program(NO_TEXT, ARGUMENTS("-n", "150000", "%a", "a.mlir"));
    size_t length;
    char *written = read_file("out", &length);
    assert_true(length > 3 << 20);
    assert_true(text_equal((struct text){written, length}, outcome_text(&expected)));
    assert_int_equal(heap.live_blocks, 0);
    free(written);
    outcome_release(&expected);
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

static void a_link_to_nothing_gets_its_file(void **state)
{
    (void)state;
    write_file("a.mlir", original);
    assert_int_equal(mkdir("folder", 0700), 0);
    assert_int_equal(symlink("../b.mlir", "folder/link"), 0);
    expect_status(EXIT_DONE, ARGUMENTS("%a", "a.mlir", "-o", "folder/link"));
    assert_file_holds("b.mlir", cloned);
    assert_true(S_ISLNK(status_of("folder/link").st_mode));
}

static void a_named_descriptor_is_written_where_it_stands(void **state)
{
    (void)state;
    write_file("a.mlir", original);
    write_file("log", "first\n");
    fflush(NULL);
    pid_t child = fork();
    if (!child) {
        dup2(open("log", O_WRONLY | O_APPEND), STDOUT_FILENO);
        _exit((int)run_program(NO_TEXT, ARGUMENTS("--cat", "a.mlir", "-o", "/dev/stdout")).status);
    }
    expect_exit(child, EXIT_DONE);
    assert_file_holds("log", "first\n%a = toy.make : i32\n");

    char path[32];
    int descriptor = open("log", O_WRONLY | O_TRUNC);
    snprintf(path, sizeof path, "/dev/fd/%d", descriptor);
    expect_status(EXIT_DONE, ARGUMENTS("--cat", "a.mlir", "-o", path));
    assert_int_equal(write(descriptor, "last\n", 5), 5);
    close(descriptor);
    assert_file_holds("log", "%a = toy.make : i32\nlast\n");
}

static void in_place_refuses_a_fifo(void **state)
{
    (void)state;
    assert_int_equal(mkfifo("fifo", 0600), 0);
    alarm(60);
    expect_refusal("'fifo': --in-place needs a regular file", ARGUMENTS("-i", "%a", "fifo"));
    alarm(0);
}

static void a_file_with_hard_links_is_refused(void **state)
{
    (void)state;
    write_file("a.mlir", original);
    assert_int_equal(link("a.mlir", "same.mlir"), 0);
    expect_refusal("'a.mlir': it has other hard links", ARGUMENTS("-i", "%a", "a.mlir"));
    assert_file_holds("a.mlir", original);
}

static void a_read_only_file_is_refused_before_any_changes(void **state)
{
    (void)state;
    write_file("a.mlir", original);
    write_file("b.mlir", original);
    assert_int_equal(chmod("b.mlir", 0444), 0);
    expect_refusal("'b.mlir': it is read-only", ARGUMENTS("%a", "a.mlir", "-o", "b.mlir"));
    expect_refusal("'b.mlir': it is read-only", ARGUMENTS("-i", "%a", "a.mlir", "b.mlir"));
    assert_file_holds("a.mlir", original);
    assert_file_holds("b.mlir", original);
    assert_int_equal(count_files(), 2);
}

static void the_owner_and_group_are_kept_or_the_file_is_refused(void **state)
{
    (void)state;
    const uid_t owner = 4321;
    const uid_t stranger = 4322;
    write_file("a.mlir", original);
    if (chown("a.mlir", owner, owner) != 0)
        skip(); /* only root can set this up */
    expect_status(EXIT_DONE, ARGUMENTS("-i", "%a", "a.mlir"));
    assert_int_equal(status_of("a.mlir").st_uid, owner);
    assert_int_equal(status_of("a.mlir").st_gid, owner);

    assert_int_equal(chmod(".", 0777) | chmod("a.mlir", 0666), 0);
    fflush(NULL);
    pid_t child = fork();
    if (!child)
        _exit(setuid(stranger) != 0 ||
              !strstr(run_program(NO_TEXT, ARGUMENTS("-i", "%a", "a.mlir")).errors,
                      "its owner or group would change"));
    expect_exit(child, 0);
    assert_file_holds("a.mlir", cloned);
    assert_int_equal(count_files(), 1);
}

#ifdef __linux__
/* As the kernel keeps it: the owner and user 1234 may read and write, and no one else may. */
static const char acl[44] = "\2\0\0\0"
                            "\1\0\6\0\377\377\377\377"
                            "\2\0\6\0\322\4\0\0"
                            "\4\0\0\0\377\377\377\377"
                            "\20\0\6\0\377\377\377\377"
                            "\40\0\0\0\377\377\377\377";

static void attributes_are_kept_and_a_default_acl_is_for_new_files_alone(void **state)
{
    (void)state;
    char value[64];
    write_file("a.mlir", original);
    write_file("plain.mlir", original);
    if (setxattr("a.mlir", "user.origin", "made", 4, 0) != 0 ||
        setxattr("a.mlir", "system.posix_acl_access", acl, sizeof acl, 0) != 0)
        skip(); /* the file system has none */
    expect_status(EXIT_DONE, ARGUMENTS("-i", "%a", "a.mlir"));
    assert_int_equal(getxattr("a.mlir", "user.origin", value, sizeof value), 4);
    assert_int_equal(getxattr("a.mlir", "system.posix_acl_access", value, sizeof value),
                     sizeof acl);
    assert_memory_equal(value, acl, sizeof acl);

    assert_int_equal(setxattr(".", "system.posix_acl_default", acl, sizeof acl, 0), 0);
    expect_status(EXIT_DONE, ARGUMENTS("-i", "%a", "plain.mlir"));
    assert_int_equal(getxattr("plain.mlir", "system.posix_acl_access", value, sizeof value), -1);
    expect_status(EXIT_DONE, ARGUMENTS("--cat", "a.mlir", "-o", "new.mlir"));
    assert_int_equal(status_of("new.mlir").st_mode & 0777, 0660);
}
#endif

static void progress_is_shown_on_a_terminal_and_erased_before_other_words(void **state)
{
    (void)state;
    char *argv[MAX_ARGV];
    char errors[256] = "";
    struct test_heap heap = test_heap();
    struct environment environment = {NULL, fopen("/dev/null", "w"),
                                      fmemopen(errors, sizeof errors, "w"),
                                      .is_errors_terminal = true, .heap = &heap.heap};
    write_file("a.mlir", original);
    run_command(make_argv(argv, ARGUMENTS("-c", "%a", "a.mlir", "b.mlir")), argv, &environment);
    fclose(environment.errors);
    fclose(environment.output);
    assert_string_equal(errors,
                        "\r1 of 2 files\033[K\r\033[K"
                        "mlir-clone: error: cannot read 'b.mlir': No such file or directory\n"
                        "\r2 of 2 files\033[K\r\033[K");
}

/* In these tests the compiler that verifies the result stands for another process. */
static void a_write_to_the_input_during_its_edit_is_kept(void **state)
{
    (void)state;
    static const char reason[] = "a.mlir': it has changed since it was read";
    write_file("a.mlir", original);
    write_file("b.mlir", original);
    expect_refusal(
        reason, ARGUMENTS("-i", "%a", "--verify", "--opt", "echo // >>a.mlir", "b.mlir", "a.mlir"));
    assert_file_holds("a.mlir", "%a = toy.make : i32\n//\n//\n");
    assert_file_holds("b.mlir", original);

    write_file("a.mlir", original);
    expect_refusal(reason,
                   ARGUMENTS("%a", "--verify", "--opt", "sed s/32/64/ b.mlir >c; mv c a.mlir",
                             "a.mlir", "-o", "./a.mlir"));
    assert_file_holds("a.mlir", "%a = toy.make : i64\n");
    assert_int_equal(count_files(), 2);
}

/* Two chunks, large enough to be mapped, whose last token would run on into anything appended. */
static void write_large_file(const char *path)
{
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fprintf(file, "%s// -----\n//%*s\n%%b = toy.make : i32", original, 1 << 20, "");
    assert_int_equal(fclose(file), 0);
    assert_int_equal(utimensat(AT_FDCWD, path, (struct timespec[2]){{1, 0}, {1, 0}}, 0), 0);
}

static void an_input_that_shrinks_or_is_overwritten_is_an_error(void **state)
{
    (void)state;
    static const char *const changes[] = {": >a.mlir", "printf %% 1<>a.mlir"};
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        write_large_file("a.mlir");
        expect_refusal("'a.mlir' changed while it was being read",
                       ARGUMENTS("--cat", "--split-input-file", "--keep-going", "--verify", "--opt",
                                 changes[i], "a.mlir", "-o", "out"));
        assert_int_equal(count_files(), 1);
    }
}

static void an_input_that_grows_is_read_as_it_was(void **state)
{
    (void)state;
    write_large_file("a.mlir");
    struct outcome outcome =
        run_program(NO_TEXT, ARGUMENTS("%b", "--split-input-file", "--verify", "--opt",
                                       "printf 00 >>a.mlir", "a.mlir"));
    assert_int_equal(outcome.status, EXIT_DONE);
    assert_true(text_ends_with(outcome_text(&outcome), TEXT("i32\n%b_1 = toy.make : i32")));
    outcome_release(&outcome);
}

/* The reader of the FIFO, which is written after the temporary files, blocks the second rename. */
static void a_late_failure_names_the_files_that_changed(void **state)
{
    (void)state;
    FILE *file = fopen("a.mlir", "w");
    assert_non_null(file);
    fprintf(file,
            "func.func private @a()\nfunc.func private @b()\n"
            "func.func private @c() attributes {x.long = \"%*s\"}\n",
            1 << 20, "");
    assert_int_equal(fclose(file) | mkfifo("3-c.mlir", 0600), 0);
    pid_t child = process_start("exec <3-c.mlir; mkdir 2-b.mlir; cat >/dev/null",
                                (struct streams){0, 1, 2}, false);
    expect_refusal("warning: './1-a.mlir' has been changed\n"
                   "mlir-clone: error: cannot write './2-b.mlir'",
                   ARGUMENTS("-x", "--each", "@*", "--output-dir", ".", "a.mlir"));
    expect_exit(child, 0);
    assert_int_equal(count_files(), 4);
}

static FILE *without_blocking(int descriptor, const char *mode)
{
    fcntl(descriptor, F_SETFL, O_NONBLOCK);
    return fdopen(descriptor, mode);
}

/* The pauses leave the input empty and the output full. */
static void streams_that_do_not_block_are_waited_for(void **state)
{
    (void)state;
    int in[2];
    int out[2];
    write_large_file("a.mlir");
    assert_int_equal(pipe(in) | pipe(out), 0);
    fcntl(in[1], F_SETFD, FD_CLOEXEC);
    fcntl(out[1], F_SETFD, FD_CLOEXEC);
    pid_t child = process_start("sleep 0.2; cat a.mlir; exec >/dev/null; sleep 0.2; cmp a.mlir -",
                                (struct streams){out[0], in[1], STDERR_FILENO}, false);
    close(in[1]);
    close(out[0]);
    char *argv[MAX_ARGV];
    struct test_heap heap = test_heap();
    struct environment environment = {.input = without_blocking(in[0], "r"),
                                      .output = without_blocking(out[1], "w"),
                                      .errors = stderr,
                                      .heap = &heap.heap};
    enum exit_status status = run_command(make_argv(argv, ARGUMENTS("--cat")), argv, &environment);
    fclose(environment.input);
    fclose(environment.output);
    assert_int_equal(status, EXIT_DONE);
    expect_exit(child, 0);
}

static void replace_often(void *host)
{
    for (int i = 0; i < 20; i++) {
        replace_file(host, "a.mlir", text_from(i % 2 ? original : cloned), NULL);
        assert_file_holds("a.mlir", i % 2 ? original : cloned);
    }
    assert_int_equal(chmod("a.mlir", 0444), 0);
    replace_file(host, "a.mlir", text_from(cloned), NULL);
}

static void a_file_can_be_replaced_again_and_again(void **state)
{
    (void)state;
    struct test_heap heap = test_heap();
    struct host host = {.heap = &heap.heap};
    assert_int_equal(host_guard(&host, replace_often, &host), STATUS_REFUSED);
    assert_contains(host.error.message, "it is read-only");
    assert_file_holds("a.mlir", original);
    assert_int_equal(count_files(), 1);
    assert_int_equal(heap.live_blocks, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(in_place_keeps_the_mode),
        SCRATCH_TEST(in_place_follows_a_symbolic_link),
        SCRATCH_TEST(in_place_leaves_an_unchanged_file_alone),
        SCRATCH_TEST(one_bad_file_keeps_all_from_changing),
        SCRATCH_TEST(a_stream_that_takes_nothing_is_an_error),
        SCRATCH_TEST(a_closed_pipe_is_an_error_if_its_signal_is_ignored),
        SCRATCH_TEST(long_output_is_whole_and_in_order),
        SCRATCH_TEST(a_full_disk_changes_no_file_and_leaves_none),
        SCRATCH_TEST(a_signal_during_the_writing_changes_no_file_and_leaves_none),
        SCRATCH_TEST(a_link_to_nothing_gets_its_file),
        SCRATCH_TEST(a_named_descriptor_is_written_where_it_stands),
        SCRATCH_TEST(in_place_refuses_a_fifo),
        SCRATCH_TEST(a_file_with_hard_links_is_refused),
        SCRATCH_TEST(a_read_only_file_is_refused_before_any_changes),
        SCRATCH_TEST(the_owner_and_group_are_kept_or_the_file_is_refused),
#ifdef __linux__
        SCRATCH_TEST(attributes_are_kept_and_a_default_acl_is_for_new_files_alone),
#endif
        SCRATCH_TEST(progress_is_shown_on_a_terminal_and_erased_before_other_words),
        SCRATCH_TEST(a_write_to_the_input_during_its_edit_is_kept),
        SCRATCH_TEST(an_input_that_shrinks_or_is_overwritten_is_an_error),
        SCRATCH_TEST(an_input_that_grows_is_read_as_it_was),
        SCRATCH_TEST(a_late_failure_names_the_files_that_changed),
        SCRATCH_TEST(streams_that_do_not_block_are_waited_for),
        SCRATCH_TEST(a_file_can_be_replaced_again_and_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
