#include "cli/actions/test_runner.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "cli/system/interrupts.h"
#include "cli/system/process.h"

enum {
    READ_SIZE = 64 << 10,
    LAST_READS = 32, /* more than any pipe holds; a process that left the group may write on */
    SHOWN_OUTPUT = 2000,
    SHELL_SIGNAL_BASE = 128, /* a shell exits with this plus the signal that killed its command */
    HIGHEST_SIGNAL = 64,
};

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

void runner_init(struct test_runner *runner, struct context *context, const struct options *options,
                 const char *input_path, size_t slot_count)
{
    const char *slash = strrchr(input_path, '/');
    const char *name = slash ? slash + 1 : input_path;
    *runner = (struct test_runner){
        context,
        options,
        text_ends_with(text_from(name), TEXT(".mlir")) ? name : "input.mlir",
        .timeout = options->timeout,
        .slots = arena_array(context, slot_count, sizeof *runner->slots),
        .polled = arena_array(context, slot_count + 1, sizeof *runner->polled),
        .command.context = context,
    };
    for (; runner->slot_count < slot_count; runner->slot_count++)
        runner->slots[runner->slot_count] = (struct test_slot){
            .directory.context = context,
            .path.context = context,
            .pipe = -1,
            .window.context = context,
            .has_seen = arena_array(context, options->failure_texts.count, sizeof(bool)),
            .report.output.context = context,
        };
}

static _Noreturn void fail_system(const struct test_runner *runner, const char *action,
                                  const char *subject)
{
    fail_at(runner->context, NULL, "cannot %s '%.300s': %s", action, subject, strerror(errno));
}

/* Files */

static void write_candidate(struct test_runner *runner, struct test_slot *slot, struct text text)
{
    const char *parent = getenv("TMPDIR");
    parent = parent && *parent ? parent : "/tmp";
    slot->path.length = 0;
    buffer_string(&slot->path, parent);
    buffer_string(&slot->path, "/mlir-clone.XXXXXX");
    buffer_append(&slot->directory, buffer_text(&slot->path));
    if (!mkdtemp((char *)buffer_text(&slot->directory).start)) {
        slot->directory.length = 0;
        fail_system(runner, "create a directory in", parent);
    }
    slot->path.length = 0;
    buffer_append(&slot->path, buffer_text(&slot->directory));
    buffer_byte(&slot->path, '/');
    buffer_string(&slot->path, runner->file_name);
    const char *path = buffer_text(&slot->path).start;
    FILE *file = fopen(path, "wb");
    bool is_written = file && fwrite(text.start, 1, text.length, file) == text.length;
    if (!file || fclose(file) != 0 || !is_written)
        fail_system(runner, "write", path);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)kind;
    (void)place;
    remove(path);
    return 0;
}

/* With whatever the test wrote beside its candidate. Links are not followed. */
static void remove_directory(struct test_slot *slot)
{
    if (slot->directory.length)
        nftw(slot->directory.bytes, remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
    slot->directory.length = 0;
}

/* Commands */

/* A path that needs no quotes gets none, so that `{}` may stand inside the user's own. */
static void append_path(struct buffer *out, const char *path)
{
    bool is_plain = true;
    for (const char *at = path; *at; at++)
        is_plain &= *at == '/' || (*at != '$' && byte_is(*at, BYTE_SUFFIX));
    buffer_string(out, is_plain ? "" : "'");
    for (const char *at = path; *at; at++)
        buffer_append(out, *at == '\'' ? TEXT("'\\''") : (struct text){at, 1});
    buffer_string(out, is_plain ? "" : "'");
}

static const char *test_command(struct test_runner *runner, const char *path)
{
    struct buffer *out = &runner->command;
    const char *rest = runner->options->test;
    out->length = 0;
    for (const char *mark; (mark = strstr(rest, "{}")); rest = mark + 2) {
        buffer_append(out, text_between(rest, mark));
        append_path(out, path);
    }
    if (rest != runner->options->test) {
        buffer_string(out, rest);
    } else {
        buffer_append(out, text_trim(text_from(rest)));
        buffer_byte(out, ' ');
        append_path(out, path);
    }
    return buffer_text(out).start;
}

static void launch(struct test_runner *runner, struct test_slot *slot, bool is_verifying)
{
    const char *command = is_verifying ? runner->verifier : test_command(runner, slot->path.bytes);
    memset(slot->has_seen, 0, runner->options->failure_texts.count * sizeof(bool));
    slot->window.length = slot->report.output.length = 0;
    slot->report.is_clipped = slot->report.is_timed_out = false;
    slot->is_verifying = is_verifying;
    int ends[2];
    if (!open_private_pipe(ends))
        fail_system(runner, "run", command);
    slot->pipe = ends[0];
    int input = open(is_verifying ? slot->path.bytes : "/dev/null", O_RDONLY | O_CLOEXEC);
    pid_t process =
        input < 0 ? -1 : process_start(command, (struct streams){input, ends[1], ends[1]}, true);
    int error = errno;
    close(ends[1]);
    if (input >= 0)
        close(input);
    errno = error;
    if (process < 0)
        fail_system(runner, "run", command);
    slot->process = process;
    slot->started = now();
    runner->test_count += !is_verifying;
}

static void close_pipe(struct test_slot *slot)
{
    if (slot->pipe >= 0)
        close(slot->pipe);
    slot->pipe = -1;
}

/* The leader is waited for last, so that its number cannot have gone to another group. */
static void kill_group(struct test_slot *slot)
{
    if (!slot->process)
        return;
    kill(-slot->process, SIGKILL);
    kill(slot->process, SIGKILL);
    slot->report.status = process_wait(slot->process);
    slot->report.seconds += now() - slot->started;
    slot->process = 0;
}

/* Output */

/* Only its start is kept, and enough of its end to find the texts. False if there was none. */
static bool read_output(struct test_runner *runner, struct test_slot *slot)
{
    if (slot->pipe < 0)
        return false;
    struct buffer *window = &slot->window;
    size_t old_length = window->length;
    ssize_t count = read(slot->pipe, buffer_extend(window, READ_SIZE), READ_SIZE);
    window->length = old_length + (count > 0 ? (size_t)count : 0);
    if (count == 0)
        close_pipe(slot);
    if (count <= 0)
        return false;
    size_t room = SHOWN_OUTPUT - slot->report.output.length;
    slot->report.is_clipped |= (size_t)count > room;
    buffer_append(&slot->report.output, (struct text){window->bytes + old_length,
                                                      (size_t)count < room ? (size_t)count : room});
    size_t longest = 0;
    for (size_t i = 0; i < runner->options->failure_texts.count; i++) {
        struct text wanted = text_from(runner->options->failure_texts.items[i]);
        slot->has_seen[i] = slot->has_seen[i] || text_find(buffer_text(window), wanted);
        longest = wanted.length > longest ? wanted.length : longest;
    }
    if (window->length > longest) {
        memmove(window->bytes, window->bytes + window->length - longest, longest);
        window->length = longest;
    }
    return true;
}

/* Verdicts */

static bool has_crashed(int status)
{
    return WIFSIGNALED(status) || (WEXITSTATUS(status) > SHELL_SIGNAL_BASE &&
                                   WEXITSTATUS(status) <= SHELL_SIGNAL_BASE + HIGHEST_SIGNAL);
}

static bool is_interesting(const struct options *options, const struct test_slot *slot)
{
    if (slot->report.is_timed_out || slot->is_verifying)
        return false;
    for (size_t i = 0; i < options->failure_texts.count; i++)
        if (!slot->has_seen[i] && *options->failure_texts.items[i])
            return false;
    if (options->wants_crash)
        return has_crashed(slot->report.status);
    return (slot->report.status != 0) == (options->failure_texts.count != 0);
}

static bool has_exited(pid_t process)
{
    siginfo_t info;
    info.si_pid = 0;
    return waitid(P_PID, (id_t)process, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid;
}

static void attend(struct test_runner *runner, struct test_slot *slot)
{
    read_output(runner, slot);
    if (!has_exited(slot->process)) {
        if (runner->timeout <= 0 || now() < slot->started + runner->timeout)
            return;
        slot->report.is_timed_out = true;
    }
    kill_group(slot);
    for (size_t i = 0; i < LAST_READS && read_output(runner, slot); i++)
        continue;
    close_pipe(slot);
    if (slot->is_verifying && !slot->report.status)
        launch(runner, slot, false);
    else
        slot->verdict =
            is_interesting(runner->options, slot) ? VERDICT_INTERESTING : VERDICT_BORING;
}

/* Until some test writes, ends or runs out of time, or a signal comes. */
static void await_event(struct test_runner *runner)
{
    double longest = 60;
    nfds_t count = 0;
    runner->polled[count++] = (struct pollfd){interrupts_descriptor(), POLLIN, 0};
    for (struct test_slot *slot = runner->slots; slot < runner->slots + runner->slot_count;
         slot++) {
        if (slot->pipe >= 0)
            runner->polled[count++] = (struct pollfd){slot->pipe, POLLIN, 0};
        double left = slot->started + runner->timeout - now();
        if (slot->process && runner->timeout > 0 && left < longest)
            longest = left > 0 ? left : 0;
    }
    poll(runner->polled, count, (int)(longest * 1000) + 1);
    interrupts_drain();
}

void runner_start(struct test_runner *runner, size_t slot, struct text candidate)
{
    runner->slots[slot].verdict = VERDICT_UNKNOWN;
    runner->slots[slot].report.seconds = 0;
    write_candidate(runner, &runner->slots[slot], candidate);
    launch(runner, &runner->slots[slot], runner->verifier != NULL);
}

enum verdict runner_wait(struct test_runner *runner, size_t slot)
{
    while (runner->slots[slot].process && !is_interrupted()) {
        await_event(runner);
        for (size_t i = 0; i < runner->slot_count; i++)
            if (runner->slots[i].process)
                attend(runner, &runner->slots[i]);
    }
    return runner_cancel(runner, slot);
}

enum verdict runner_cancel(struct test_runner *runner, size_t slot)
{
    kill_group(&runner->slots[slot]);
    close_pipe(&runner->slots[slot]);
    remove_directory(&runner->slots[slot]);
    return runner->slots[slot].verdict;
}

void runner_stop(struct test_runner *runner)
{
    for (size_t i = 0; i < runner->slot_count; i++)
        runner_cancel(runner, i);
}
