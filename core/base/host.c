#include "core/base/host.h"

#include <assert.h>

enum status host_guard(struct host *host, void (*work)(void *), void *argument)
{
    jmp_buf escape;
    jmp_buf *outer = host->escape;
    host->escape = &escape;
    if (setjmp(escape) == 0) {
        work(argument);
        host->status = STATUS_OK;
    }
    host->escape = outer;
    return host->status;
}

void host_escape(struct host *host, enum status status)
{
    assert(host->escape);
    host->status = status;
    longjmp(*host->escape, 1);
}
