#include "cli/threads.h"

#include <pthread.h>
#include <signal.h>
#include <stdbool.h>

enum {
    STACK_SIZE = 64 << 20, /* for MAX_NESTING, under a sanitizer too; only what is used costs */
};

static _Thread_local struct host *current_host;

static void *run_task(void *argument)
{
    struct task *task = argument;
    struct host *outer = current_host;
    current_host = task->host;
    host_guard(task->host, task->work, task->argument);
    current_host = outer;
    return NULL;
}

/* The thread takes only the signals that it causes, since outputs_save blocks the others. */
static bool start(pthread_t *thread, struct task *task)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    sigset_t blocked;
    sigset_t before;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGBUS);
    sigdelset(&blocked, SIGSEGV);
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    bool has_started = pthread_attr_setstacksize(&attributes, STACK_SIZE) == 0 &&
                       pthread_create(thread, &attributes, run_task, task) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return has_started;
}

/* Each frame holds one thread, so nothing is allocated. */
void threads_run(struct task *tasks, size_t count)
{
    if (count == 1) {
        run_task(tasks);
        return;
    }
    pthread_t thread;
    bool has_thread = start(&thread, &tasks[count - 1]);
    threads_run(tasks, count - 1);
    if (has_thread)
        pthread_join(thread, NULL);
    else
        run_task(&tasks[count - 1]);
}

struct host *threads_current_host(void)
{
    return current_host;
}
