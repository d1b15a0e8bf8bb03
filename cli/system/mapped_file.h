/* A file mapped into memory, which another process may cut short or overwrite meanwhile. */
#ifndef CLI_SYSTEM_MAPPED_FILE_H
#define CLI_SYSTEM_MAPPED_FILE_H

#include "cli/system/file_status.h"
#include "core/base/context.h"

struct mapped_file {
    struct context *context;
    const char *name;          /* its path, unless it stays open */
    bool stays_open;           /* if not, the descriptor may be closed once it is mapped */
    int descriptor;            /* borrowed */
    const struct stat *status; /* borrowed; what the file was when it was opened */

    char *start;
    struct mapped_file *older;
};

/* The bytes, followed by SOURCE_PADDING. From now on, reading one that the file has lost fails
 * with STATUS_BROKEN. If `start` is set, even after a failure, the file must stay in place until
 * it is closed. */
struct text mapped_file_open(struct mapped_file *file);

void mapped_file_close(struct mapped_file *file);

/* Fails with STATUS_BROKEN if what was read may not have been what the file held at first. A file
 * that has grown, as a log does, passes. So does a zeroed file. */
void mapped_file_check(const struct mapped_file *file);

/* The same for all that are open. */
void mapped_files_check(void);

#endif
