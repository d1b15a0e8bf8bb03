#include "cli/output/destination.h"

#include "cli/system/file_attributes.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    MAX_LINKS = 64
};

static _Noreturn void refuse(const struct destination *destination, const char *reason)
{
    fail_at(destination->context, NULL, "cannot write '%.400s': %s", destination->path, reason);
}

/* With its final slash; empty for a bare name. */
static struct text directory_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    return text_between(path, slash ? slash + 1 : path);
}

static char *path_beside(struct context *context, const char *path, const char *name)
{
    return (char *)arena_format(context, "%.*s%s", (int)directory_of(path).length, path, name)
        .start;
}

/* N if `path` ends in fd/N and descriptor N is that very file; otherwise -1. */
static int named_descriptor(const char *path, const struct stat *file)
{
    struct text directory = directory_of(path);
    size_t number;
    struct stat opened;
    return file && text_ends_with(directory, TEXT("fd/")) &&
                   text_to_size(text_from(text_end(directory)), &number) && number <= INT_MAX &&
                   fstat((int)number, &opened) == 0 && opened.st_ino == file->st_ino
               ? (int)number
               : -1;
}

/* realpath would pass through /dev/fd unseen, and fails on a link to nothing. */
static const char *follow_links(struct destination *destination)
{
    const char *path = destination->path;
    for (int count = 0; count < MAX_LINKS; count++) {
        char link[PATH_MAX];
        destination->descriptor = named_descriptor(path, destination->old);
        ssize_t length = readlink(path, link, sizeof link - 1);
        if (destination->descriptor >= 0 || length < 0)
            return path;
        link[length] = 0;
        path = path_beside(destination->context, *link == '/' ? "" : path, link);
    }
    refuse(destination, strerror(ELOOP));
}

struct destination destination_find(struct context *context, const char *path)
{
    struct destination destination = {context, .path = path};
    struct stat old;
    if (stat(path, &old) == 0)
        destination.old = arena_copy(context, &old, 1, sizeof old);
    else if (errno != ENOENT)
        refuse(&destination, strerror(errno));
    const char *target = follow_links(&destination);
    if (destination.descriptor < 0 && (!destination.old || S_ISREG(old.st_mode)))
        destination.target = target;
    return destination;
}

void destination_require_file(struct context *context, const char *path)
{
    struct destination destination = destination_find(context, path);
    if (!destination.target)
        refuse(&destination, "--in-place needs a regular file");
}

/* A rename asks only the directory, and access lets root write anything. */
void destination_require_writable(const struct destination *destination)
{
    if (!destination->target || !destination->old)
        return;
    if (!(destination->old->st_mode & S_IWUSR))
        refuse(destination, "it is read-only");
    if (access(destination->target, W_OK) != 0)
        refuse(destination, strerror(errno));
    if (destination->old->st_nlink > 1)
        refuse(destination, "it has other hard links, which would keep the old text");
}

void destination_require_unchanged(const struct destination *destination, const struct stat *status)
{
    struct stat now;
    if (destination->target &&
        (stat(destination->target, &now) != 0 || !is_same_version(&now, status)))
        refuse(destination, "it has changed since it was read");
}

/* Only `open` knows what the umask or a default ACL makes of a new file's mode. */
static int create_temporary(struct destination *destination)
{
    char *name = path_beside(destination->context, destination->target, ".mlir-clone.XXXXXX");
    int descriptor = mkstemp(name);
    if (descriptor >= 0 && !destination->old) {
        close(descriptor);
        unlink(name);
        descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL, 0666);
    }
    if (descriptor >= 0)
        destination->temporary = name;
    return descriptor;
}

/* Opening /dev/fd/N anew would lose the descriptor's offset and its appending. */
static int open_descriptor(struct destination *destination)
{
    if (destination->target)
        return create_temporary(destination);
    return destination->descriptor >= 0 ? dup(destination->descriptor)
                                        : open(destination->path, O_WRONLY);
}

/* Some file systems refuse every chown, even one that changes nothing. */
static void keep_owner(const struct destination *destination, int descriptor)
{
    const struct stat *old = destination->old;
    struct stat fresh;
    if (fstat(descriptor, &fresh) != 0)
        refuse(destination, strerror(errno));
    if ((fresh.st_uid != old->st_uid || fresh.st_gid != old->st_gid) &&
        fchown(descriptor, old->st_uid, old->st_gid) != 0)
        refuse(destination, "its owner or group would change");
}

FILE *destination_open(struct destination *destination)
{
    int descriptor = open_descriptor(destination);
    if (descriptor < 0)
        refuse(destination, strerror(errno));
    if (!(destination->stream = fdopen(descriptor, "wb"))) {
        int error = errno;
        close(descriptor);
        refuse(destination, strerror(error));
    }
    if (destination->temporary && destination->old)
        keep_owner(destination, descriptor);
    return destination->stream;
}

/* The attributes and the mode come last, since a write clears some of them. */
void destination_close(struct destination *destination, bool waits_for_disk)
{
    FILE *stream = destination->stream;
    const struct stat *replaced = destination->temporary ? destination->old : NULL;
    if (replaced && !file_attributes_copy(destination->target, fileno(stream)))
        refuse(destination, "its ACL or extended attributes would be lost");
    if ((replaced && fchmod(fileno(stream), replaced->st_mode & 07777) != 0) ||
        (waits_for_disk && destination->temporary && fsync(fileno(stream)) != 0))
        refuse(destination, strerror(errno));
    destination->stream = NULL;
    if (fclose(stream) != 0)
        refuse(destination, strerror(errno));
}

bool destination_commit(struct destination *destination)
{
    if (destination->temporary && rename(destination->temporary, destination->target) != 0)
        return false;
    destination->temporary = NULL;
    return true;
}

void destination_discard(struct destination *destination)
{
    if (destination->stream)
        fclose(destination->stream);
    if (destination->temporary)
        unlink(destination->temporary);
    destination->stream = NULL;
    destination->temporary = NULL;
}
