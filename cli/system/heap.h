/* The process's heap, tuned for large inputs, where the kernel's clearing of fresh pages takes a
 * third of the time. */
#ifndef CLI_SYSTEM_HEAP_H
#define CLI_SYSTEM_HEAP_H

#include "core/base/host.h"

struct heap process_heap(void);

#endif
