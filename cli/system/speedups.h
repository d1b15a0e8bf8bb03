/* Hints that make large files quicker on Linux. They cannot fail, and elsewhere do nothing. */
#ifndef CLI_SYSTEM_SPEEDUPS_H
#define CLI_SYSTEM_SPEEDUPS_H

#include <pthread.h>
#include <stddef.h>

/* The flag that has mmap read all of a file at once. */
extern const int speedup_map_flag;

/* The cores that this process may use. At least one. */
size_t speedup_core_count(void);

/* For fewer wake-ups. */
void speedup_widen_pipe(int descriptor);

/* Before writing `length` bytes: quicker than getting the room block by block. */
void speedup_reserve(int descriptor, size_t length);

/* Sends a new thread to another core, from where it may move on freely. In a virtual machine it
 * would wait for its creator's core until the scheduler's next tick. */
void speedup_move_away(pthread_t thread);

#endif
