#include "cli/system/children.h"

#include "cli/system/interrupts.h"
#include "cli/system/process.h"
#include "core/syntax/bytes.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    READ_SIZE = 64 << 10,
    LAST_READS = 32, /* more than any pipe holds; a process that left the group may write on */
};

struct children children_create(struct context *context, size_t count)
{
    struct children children = {context, arena_array(context, count, sizeof(struct child)), count,
                                .polled = arena_array(context, count + 1, sizeof(struct pollfd))};
    for (size_t i = 0; i < count; i++)
        children.items[i] = (struct child){.pipe = -1, .output.context = context};
    return children;
}

void child_start(struct children *children, size_t index, const char *command,
                 const char *input_path)
{
    struct child *child = &children->items[index];
    int ends[2] = {-1, -1};
    int input = open_private_pipe(ends) ? open(input_path, O_RDONLY | O_CLOEXEC) : -1;
    pid_t process =
        input < 0 ? -1 : process_start(command, (struct streams){input, ends[1], ends[1]}, true);
    int error = errno;
    if (ends[1] >= 0)
        close(ends[1]);
    if (input >= 0)
        close(input);
    *child =
        (struct child){process < 0 ? 0 : process, ends[0], seconds_now(), .output = child->output};
    child->output.length = 0;
    if (process < 0)
        fail_at(children->context, NULL, "cannot run '%.300s': %s", command, strerror(error));
}

static void close_pipe(struct child *child)
{
    if (child->pipe >= 0)
        close(child->pipe);
    child->pipe = -1;
}

/* The leader is waited for last, so that its number cannot have gone to another group. */
static void kill_group(struct child *child)
{
    if (!child->process)
        return;
    kill(-child->process, SIGKILL);
    kill(child->process, SIGKILL);
    child->status = process_wait(child->process);
    child->seconds = seconds_now() - child->started;
    child->process = 0;
}

void child_stop(struct child *child)
{
    kill_group(child);
    close_pipe(child);
}

/* False if there was none. */
static bool read_output(struct children *children, size_t index)
{
    struct child *child = &children->items[index];
    if (child->pipe < 0)
        return false;
    size_t old_length = child->output.length;
    ssize_t count = read(child->pipe, buffer_extend(&child->output, READ_SIZE), READ_SIZE);
    child->output.length = old_length + (count > 0 ? (size_t)count : 0);
    if (count == 0)
        close_pipe(child);
    if (count > 0 && children->watch)
        children->watch(children, index, (size_t)count);
    return count > 0;
}

static bool has_exited(pid_t process)
{
    siginfo_t info;
    info.si_pid = 0;
    return waitid(P_PID, (id_t)process, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid;
}

/* True if the child has ended. */
static bool attend(struct children *children, size_t index)
{
    struct child *child = &children->items[index];
    read_output(children, index);
    if (!has_exited(child->process)) {
        if (children->timeout <= 0 || seconds_now() < child->started + children->timeout)
            return false;
        child->is_timed_out = true;
    }
    kill_group(child);
    for (size_t i = 0; i < LAST_READS && read_output(children, index); i++)
        continue;
    close_pipe(child);
    return true;
}

/* Until some child writes, ends or runs out of time, or a signal comes. */
static void await_event(struct children *children)
{
    double longest = 60;
    nfds_t count = 0;
    children->polled[count++] = (struct pollfd){interrupts_descriptor(), POLLIN, 0};
    for (struct child *child = children->items; child < children->items + children->count;
         child++) {
        if (child->pipe >= 0)
            children->polled[count++] = (struct pollfd){child->pipe, POLLIN, 0};
        double left = child->started + children->timeout - seconds_now();
        if (child->process && children->timeout > 0 && left < longest)
            longest = left > 0 ? left : 0;
    }
    poll(children->polled, count, (int)(longest * 1000) + 1);
    interrupts_drain();
}

size_t children_wait(struct children *children)
{
    for (; !is_interrupted(); await_event(children))
        for (size_t i = 0; i < children->count; i++)
            if (children->items[i].process && attend(children, i))
                return i;
    return children->count;
}

void append_shell_word(struct buffer *out, const char *word)
{
    bool is_plain = *word != 0;
    for (const char *at = word; *at; at++)
        is_plain &= *at == '/' || (*at != '$' && byte_is(*at, BYTE_SUFFIX));
    buffer_string(out, is_plain ? "" : "'");
    for (const char *at = word; *at; at++)
        buffer_append(out, *at == '\'' ? TEXT("'\\''") : (struct text){at, 1});
    buffer_string(out, is_plain ? "" : "'");
}

void create_scratch_directory(struct buffer *path)
{
    const char *parent = getenv("TMPDIR");
    parent = parent && *parent ? parent : "/tmp";
    size_t length = strlen(parent) + strlen("/mlir-clone.XXXXXX");
    snprintf(buffer_extend(path, length), length + 1, "%s/mlir-clone.XXXXXX", parent);
    if (mkdtemp(path->bytes))
        return;
    path->length = 0;
    fail_at(path->context, NULL, "cannot create a directory in '%.300s': %s", parent,
            strerror(errno));
}

void write_scratch_file(struct context *context, const char *path, struct text text)
{
    FILE *file = fopen(path, "wb");
    bool is_written = file && fwrite(text.start, 1, text.length, file) == text.length;
    if (!file || fclose(file) != 0 || !is_written)
        fail_at(context, NULL, "cannot write '%.300s': %s", path, strerror(errno));
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)kind;
    (void)place;
    remove(path);
    return 0;
}

void remove_scratch_directory(struct buffer *path)
{
    if (path->length)
        nftw(path->bytes, remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
    path->length = 0;
}
