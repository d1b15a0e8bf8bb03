#include "cli/mapping.h"

#include "cli/speedups.h"
#include "cli/threads.h"
#include "core/base/source.h"

#include <errno.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

/* A signal handler has no other way to find them. */
static struct mapping *newest;

static size_t size_of(const struct mapping *mapping)
{
    return (size_t)mapping->status->st_size;
}

static _Noreturn void fail_changed(const struct mapping *mapping)
{
    struct context of_worker = {.host = threads_current_host()};
    fail_broken(of_worker.host ? &of_worker : mapping->context,
                "'%.400s' changed while it was being read", mapping->name);
}

/* The fault comes from a read of the text, never from within malloc, so it can unwind like any
 * failure. */
static void on_bus_error(int number, siginfo_t *fault, void *registers)
{
    (void)registers;
    for (const struct mapping *mapping = newest; mapping; mapping = mapping->older)
        if ((uintptr_t)fault->si_addr - (uintptr_t)mapping->start < size_of(mapping))
            fail_changed(mapping);
    signal(number, SIG_DFL);
    raise(number);
}

/* Whole pages of the file lie over a longer run of zeros. The rest is copied, so that the padding
 * stays zero if the file grows. The rest may be empty, a length that mprotect can refuse. */
struct text mapping_open(struct mapping *mapping)
{
    size_t size = size_of(mapping);
    size_t rest = size % (size_t)sysconf(_SC_PAGESIZE);
    size_t whole = size - rest;
    char *start = mmap(NULL, size + SOURCE_PADDING, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED)
        fail_no_memory(mapping->context);
    mapping->start = start;
    mapping->older = newest;
    newest = mapping;
    struct sigaction action = {.sa_sigaction = on_bus_error, .sa_flags = SA_SIGINFO | SA_NODEFER};
    sigaction(SIGBUS, &action, NULL);
    if (mmap(start, whole, PROT_READ, MAP_PRIVATE | MAP_FIXED | speedup_map_flag,
             mapping->descriptor, 0) == MAP_FAILED ||
        mprotect(start + whole, rest + SOURCE_PADDING, PROT_READ | PROT_WRITE) != 0 ||
        pread(mapping->descriptor, start + whole, rest, (off_t)whole) < 0)
        fail_at(mapping->context, NULL, "cannot read '%.400s': %s", mapping->name, strerror(errno));
    return (struct text){start, size};
}

void mapping_close(struct mapping *mapping)
{
    struct mapping **link = &newest;
    while (*link != mapping)
        link = &(*link)->older;
    *link = mapping->older;
    munmap(mapping->start, size_of(mapping) + SOURCE_PADDING);
}

/* If the path now leads nowhere or to another file, the mapped one is still whole. */
void mapping_check(const struct mapping *mapping)
{
    struct stat now;
    if (!mapping->start ||
        (mapping->stays_open ? fstat(mapping->descriptor, &now) : stat(mapping->name, &now)) != 0)
        return;
    if (is_same_file(&now, mapping->status) && !is_same_version(&now, mapping->status) &&
        now.st_size <= mapping->status->st_size)
        fail_changed(mapping);
}

void mappings_check(void)
{
    for (const struct mapping *mapping = newest; mapping; mapping = mapping->older)
        mapping_check(mapping);
}
