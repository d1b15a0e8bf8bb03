#include "cli/output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    WRITE_SIZE = 256 << 10
};

static _Noreturn void fail_to_write(const struct output *output)
{
    fail_at(output->context, NULL, "cannot write '%.400s': %s",
            output->path ? output->path : "<stdout>", strerror(errno));
}

/* Reserving the room is quicker than getting it block by block; a pipe just refuses. Moderate
 * writes let the page cache reuse small pages that were freed a moment ago. */
static void write_out(struct output *output, struct text text)
{
    if (text.length >= WRITE_SIZE)
        fallocate(fileno(output->stream), FALLOC_FL_KEEP_SIZE, ftello(output->stream),
                  (off_t)text.length);
    for (size_t length; text.length; text = text_after(text, length)) {
        length = text.length < WRITE_SIZE ? text.length : WRITE_SIZE;
        if (fwrite(text.start, 1, length, output->stream) != length)
            fail_to_write(output);
    }
}

static void write_piece(struct sink *sink, struct text text)
{
    struct output *output = (struct output *)sink;
    if (!text.length)
        return;
    if (output->stream) {
        write_out(output, text);
        return;
    }
    if ((uintptr_t)text.start - (uintptr_t)output->source.start >= output->source.length)
        text = arena_text(output->context, text);
    VECTOR_PUSH(output->context, &output->pieces, text);
}

struct output *output_create(struct context *context, const char *path)
{
    struct output *output = ARENA_NEW(context, struct output);
    *output = (struct output){{write_piece}, context, .path = path};
    return output;
}

void output_release(struct output *output, FILE *stream)
{
    output->stream = stream;
    for (size_t i = 0; i < output->pieces.count; i++)
        output_write(output, output->pieces.items[i]);
    output->pieces.count = 0;
    if (fflush(stream) != 0)
        fail_to_write(output);
}

bool output_equals(const struct output *output, struct text text)
{
    for (size_t i = 0; i < output->pieces.count; i++) {
        struct text piece = output->pieces.items[i];
        if (piece.start != text.start && !text_starts_with(text, piece))
            return false;
        text = text_after(text, piece.length);
    }
    return !text.length;
}

static void open_temporary(struct output *output, const struct stat *old)
{
    struct context *context = output->context;
    char resolved[PATH_MAX];
    if (old && !realpath(output->path, resolved))
        fail_to_write(output);
    output->target = (char *)arena_text(context, text_from(old ? resolved : output->path)).start;
    const char *slash = strrchr(output->target, '/');
    char *name = (char *)arena_format(context, "%.*s.mlir-clone.XXXXXX",
                                      slash ? (int)(slash + 1 - output->target) : 0, output->target)
                     .start;
    int descriptor = mkstemp(name);
    if (descriptor < 0)
        fail_to_write(output);
    output->temporary = name;
    if (!(output->stream = fdopen(descriptor, "wb"))) {
        close(descriptor);
        fail_to_write(output);
    }
    mode_t mask = umask(0);
    umask(mask);
    /* Only root may give a file away; anyone else keeps it, as with any editor. */
    if ((old && fchown(descriptor, old->st_uid, old->st_gid) != 0 && errno != EPERM &&
         errno != EINVAL) ||
        fchmod(descriptor, old ? old->st_mode & 07777 : 0666 & ~mask) != 0)
        fail_to_write(output);
}

/* A device, a pipe or a link to nothing cannot be replaced, and has no contents to lose. */
static bool is_written_directly(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? !S_ISREG(status.st_mode) : lstat(path, &status) == 0;
}

static void write_file(struct output *output)
{
    struct stat old;
    bool replaces = false;
    if (!is_written_directly(output->path)) {
        replaces = stat(output->path, &old) == 0;
        open_temporary(output, replaces ? &old : NULL);
    } else if (!(output->stream = fopen(output->path, "wb"))) {
        fail_to_write(output);
    }
    output_release(output, output->stream);
    if (replaces && fsync(fileno(output->stream)) != 0)
        fail_to_write(output);
    FILE *stream = output->stream;
    output->stream = NULL;
    if (fclose(stream) != 0)
        fail_to_write(output);
}

static const int stopping_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGXCPU};

static bool is_stop_pending(void)
{
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < COUNT_OF(stopping_signals); i++) {
        struct sigaction action;
        if (sigismember(&pending, stopping_signals[i]) &&
            sigaction(stopping_signals[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            return true;
    }
    return false;
}

static void write_and_rename(void *argument)
{
    const output_vector *outputs = argument;
    for (size_t i = 0; i < outputs->count; i++) {
        write_file(outputs->items[i]);
        if (is_stop_pending())
            fail_at(outputs->items[i]->context, NULL, "interrupted; no file was changed");
    }
    for (size_t i = 0; i < outputs->count; i++) {
        struct output *output = outputs->items[i];
        if (output->temporary && rename(output->temporary, output->target) != 0)
            fail_to_write(output);
        output->temporary = NULL;
    }
}

/* Signals wait while temporary files exist, and take effect once those are gone. */
void outputs_save(struct context *context, const output_vector *outputs)
{
    sigset_t blocked;
    sigset_t before;
    sigemptyset(&blocked);
    bool is_direct = outputs->count == 1 && is_written_directly(outputs->items[0]->path);
    for (size_t i = 0; !is_direct && i < COUNT_OF(stopping_signals); i++)
        sigaddset(&blocked, stopping_signals[i]);
    sigprocmask(SIG_BLOCK, &blocked, &before);
    enum status status = host_guard(context->host, write_and_rename, (void *)outputs);
    for (size_t i = 0; i < outputs->count; i++) {
        if (outputs->items[i]->stream)
            fclose(outputs->items[i]->stream);
        if (outputs->items[i]->temporary)
            unlink(outputs->items[i]->temporary);
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    if (status != STATUS_OK)
        host_escape(context->host, status);
}

void make_directories(struct context *context, const char *path)
{
    char *copy = (char *)arena_format(context, "%s/", path).start;
    for (char *slash = copy; (slash = strchr(slash + 1, '/'));) {
        *slash = 0;
        if (mkdir(copy, 0777) != 0 && errno != EEXIST)
            fail_at(context, NULL, "cannot create '%.400s': %s", copy, strerror(errno));
        *slash = '/';
    }
}
