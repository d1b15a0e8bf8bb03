/* What a path to be written leads to. A file is replaced through a temporary one, which takes its
 * mode, owner, group, ACL and extended attributes. A device, a pipe or an open descriptor is
 * written directly. */
#ifndef CLI_OUTPUT_DESTINATION_H
#define CLI_OUTPUT_DESTINATION_H

#include "cli/system/file_status.h"
#include "core/base/context.h"

#include <stdio.h>

struct destination {
    struct context *context; /* owns the names */
    const char *path;        /* borrowed */
    const char *target;      /* the path with its links followed; null if written directly */
    int descriptor;          /* the one that the path names, as /dev/stdout does; or -1 */
    const struct stat *old;  /* null if nothing is there */

    FILE *stream;
    const char *temporary;
};

/* Opens and creates nothing. Fails on a path that cannot be followed. */
struct destination destination_find(struct context *context, const char *path);

/* Fails if `path` would be written directly. What does not exist passes. */
void destination_require_file(struct context *context, const char *path);

/* Fails on a file that is read-only or has other hard links. */
void destination_require_writable(const struct destination *destination);

/* Fails unless the file is still as `status` describes it. */
void destination_require_unchanged(const struct destination *destination,
                                   const struct stat *status);

/* Fails if the owner or group cannot be kept. Even then, destination_discard must follow. */
FILE *destination_open(struct destination *destination);

/* Fails if the bytes did not arrive, or an attribute cannot be kept. */
void destination_close(struct destination *destination, bool waits_for_disk);

/* Puts the closed temporary file in the target's place. Returns false and sets errno if it cannot.
 */
bool destination_commit(struct destination *destination);

/* Removes whatever was not committed. */
void destination_discard(struct destination *destination);

#endif
