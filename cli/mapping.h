/* A file mapped into memory, which another process may cut short or overwrite meanwhile. */
#ifndef CLI_MAPPING_H
#define CLI_MAPPING_H

#include "cli/file_status.h"
#include "core/base/context.h"

struct mapping {
    struct context *context;
    const char *name;          /* its path, unless it stays open */
    bool stays_open;           /* if not, the descriptor may be closed once it is mapped */
    int descriptor;            /* borrowed */
    const struct stat *status; /* borrowed; what the file was when it was opened */

    char *start;
    struct mapping *older;
};

/* The bytes, followed by SOURCE_PADDING. From now on, reading one that the file has lost fails
 * with STATUS_BROKEN. If `start` is set, even after a failure, the mapping must stay in place until
 * it is closed. */
struct text mapping_open(struct mapping *mapping);

void mapping_close(struct mapping *mapping);

/* Fails with STATUS_BROKEN if what was read may not have been what the file held at first. A file
 * that has grown, as a log does, passes. So does a zeroed mapping. */
void mapping_check(const struct mapping *mapping);

/* The same for all that are open. */
void mappings_check(void);

#endif
