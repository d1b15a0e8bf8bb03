#include "cli/system/threads.h"

#include "cli/system/speedups.h"

#include <signal.h>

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
void thread_start(struct thread *thread, struct task task, enum stack_size stack_size)
{
    *thread = (struct thread){.task = task};
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return;
    sigset_t blocked;
    sigset_t before;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGBUS);
    sigdelset(&blocked, SIGSEGV);
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    thread->has_started = pthread_attr_setstacksize(&attributes, stack_size) == 0 &&
                          pthread_create(&thread->id, &attributes, run_task, &thread->task) == 0;
    if (thread->has_started)
        speedup_move_away(thread->id);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
}

void thread_join(struct thread *thread)
{
    if (thread->has_started)
        pthread_join(thread->id, NULL);
}

/* Each frame holds one thread, so nothing is allocated. */
void threads_run(struct task *tasks, size_t count)
{
    if (count == 1) {
        run_task(tasks);
        return;
    }
    struct thread thread;
    thread_start(&thread, tasks[count - 1], DEEP_STACK);
    threads_run(tasks, count - 1);
    thread_join(&thread);
    if (!thread.has_started)
        run_task(&tasks[count - 1]);
}

struct host *threads_current_host(void)
{
    return current_host;
}
