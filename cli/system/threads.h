/* The threads behind the pool of workers. */
#ifndef CLI_SYSTEM_THREADS_H
#define CLI_SYSTEM_THREADS_H

#include "core/base/pool.h"

#include <pthread.h>
#include <stdbool.h>

enum stack_size {
    SHALLOW_STACK = 1 << 20, /* small enough for libc to keep for the next thread */
    DEEP_STACK = 64 << 20,   /* for MAX_NESTING, under a sanitizer too; only what is used costs */
};

struct thread {
    struct task task;
    pthread_t id;
    bool has_started; /* if not, the system has no thread to spare, and the task does not run */
};

/* `thread` stays in place until it is joined. */
void thread_start(struct thread *thread, struct task task, enum stack_size stack_size);
void thread_join(struct thread *thread);

/* A pool's `run`. It cannot fail: a task that gets no thread runs on the caller's. */
void threads_run(struct task *tasks, size_t count);

/* The host of the task that this thread is running, for a signal handler; null outside a task. */
struct host *threads_current_host(void);

#endif
