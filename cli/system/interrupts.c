#include "cli/system/interrupts.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "core/base/text.h"

/* Those that are caught. All but the first two are interrupts, which come from outside. */
static const int signals[] = {SIGCHLD, SIGPIPE, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGXCPU};
enum {
    FIRST_INTERRUPT = 2
};

static struct sigaction old_actions[COUNT_OF(signals)];
static int wake_up[2] = {-1, -1};
static volatile sig_atomic_t caught;

static void note_signal(int number)
{
    int error = errno;
    if (number != SIGCHLD)
        caught = number;
    ssize_t written = write(wake_up[1], "", 1); /* a full pipe is as good */
    (void)written;
    errno = error;
}

bool open_private_pipe(int ends[2])
{
    if (pipe(ends) != 0)
        return false;
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    return true;
}

bool interrupts_catch(void)
{
    if (wake_up[0] >= 0)
        return true;
    if (!open_private_pipe(wake_up))
        return false;
    fcntl(wake_up[1], F_SETFL, O_NONBLOCK);
    caught = 0;
    struct sigaction action = {.sa_flags = SA_RESTART | SA_NOCLDSTOP};
    action.sa_handler = note_signal;
    sigemptyset(&action.sa_mask);
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        sigaction(signals[i], NULL, &old_actions[i]);
        if (signals[i] == SIGCHLD || old_actions[i].sa_handler != SIG_IGN)
            sigaction(signals[i], &action, NULL);
    }
    return true;
}

int interrupts_descriptor(void)
{
    return wake_up[0];
}

void interrupts_drain(void)
{
    char bytes[64];
    while (read(wake_up[0], bytes, sizeof bytes) > 0)
        continue;
}

bool is_interrupted(void)
{
    return caught != 0;
}

void interrupts_release(void)
{
    if (wake_up[0] < 0)
        return;
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        sigaction(signals[i], &old_actions[i], NULL);
    close(wake_up[0]);
    close(wake_up[1]);
    wake_up[0] = wake_up[1] = -1;
    if (caught)
        raise(caught);
}

sigset_t interrupts_block(bool blocks)
{
    sigset_t blocked;
    sigset_t before;
    sigemptyset(&blocked);
    for (size_t i = FIRST_INTERRUPT; blocks && i < COUNT_OF(signals); i++)
        sigaddset(&blocked, signals[i]);
    sigprocmask(SIG_BLOCK, &blocked, &before);
    return before;
}

bool is_interrupt_pending(void)
{
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = FIRST_INTERRUPT; i < COUNT_OF(signals); i++) {
        struct sigaction action;
        if (sigismember(&pending, signals[i]) && sigaction(signals[i], NULL, &action) == 0 &&
            action.sa_handler != SIG_IGN)
            return true;
    }
    return false;
}
