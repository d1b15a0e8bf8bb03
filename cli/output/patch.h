/* A unified diff of lines, for `patch -p0`. */
#ifndef CLI_OUTPUT_PATCH_H
#define CLI_OUTPUT_PATCH_H

#include "core/print/print.h"

/* Takes nearly linear time, and need not be the shortest. Fails only for want of memory. */
void write_patch(struct host *host, struct sink *sink, const char *path, struct text before,
                 struct text after);

#endif
