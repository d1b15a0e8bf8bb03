/* How printed text goes to its sink, and what it leaves out. */
#ifndef CORE_PRINT_SINK_H
#define CORE_PRINT_SINK_H

#include "core/base/sink.h"

enum {
    DIRECT_SIZE = 32 << 10, /* longer spans go to the sink without a copy */
};

enum omission {
    OMIT_LOCATIONS = 1 << 0, /* of ops and arguments */
    OMIT_COMMENTS = 1 << 1,
};

#endif
