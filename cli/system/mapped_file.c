#include "cli/system/mapped_file.h"

#include "cli/system/speedups.h"
#include "cli/system/threads.h"
#include "core/base/source.h"

#include <errno.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

/* A signal handler has no other way to find them. */
static struct mapped_file *newest;

static size_t size_of(const struct mapped_file *file)
{
    return (size_t)file->status->st_size;
}

static _Noreturn void fail_changed(const struct mapped_file *file)
{
    struct context of_worker = {.host = threads_current_host()};
    fail_broken(of_worker.host ? &of_worker : file->context,
                "'%.400s' changed while it was being read", file->name);
}

/* The fault comes from a read of the text, never from within malloc, so it can unwind like any
 * failure. */
static void on_bus_error(int number, siginfo_t *fault, void *registers)
{
    (void)registers;
    for (const struct mapped_file *file = newest; file; file = file->older)
        if ((uintptr_t)fault->si_addr - (uintptr_t)file->start < size_of(file))
            fail_changed(file);
    signal(number, SIG_DFL);
    raise(number);
}

/* Whole pages of the file lie over a longer run of zeros. The rest is copied, so that the padding
 * stays zero if the file grows. The rest may be empty, a length that mprotect can refuse. */
struct text mapped_file_open(struct mapped_file *file)
{
    size_t size = size_of(file);
    size_t rest = size % (size_t)sysconf(_SC_PAGESIZE);
    size_t whole = size - rest;
    char *start = mmap(NULL, size + SOURCE_PADDING, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED)
        fail_no_memory(file->context);
    file->start = start;
    file->older = newest;
    newest = file;
    struct sigaction action = {.sa_sigaction = on_bus_error, .sa_flags = SA_SIGINFO | SA_NODEFER};
    sigaction(SIGBUS, &action, NULL);
    if (mmap(start, whole, PROT_READ, MAP_PRIVATE | MAP_FIXED | speedup_map_flag, file->descriptor,
             0) == MAP_FAILED ||
        mprotect(start + whole, rest + SOURCE_PADDING, PROT_READ | PROT_WRITE) != 0 ||
        pread(file->descriptor, start + whole, rest, (off_t)whole) < 0)
        fail_at(file->context, NULL, "cannot read '%.400s': %s", file->name, strerror(errno));
    return (struct text){start, size};
}

void mapped_file_close(struct mapped_file *file)
{
    struct mapped_file **link = &newest;
    while (*link != file)
        link = &(*link)->older;
    *link = file->older;
    munmap(file->start, size_of(file) + SOURCE_PADDING);
}

/* If the path now leads nowhere or to another file, the mapped one is still whole. */
void mapped_file_check(const struct mapped_file *file)
{
    struct stat now;
    if (!file->start ||
        (file->stays_open ? fstat(file->descriptor, &now) : stat(file->name, &now)) != 0)
        return;
    if (is_same_file(&now, file->status) && !is_same_version(&now, file->status) &&
        now.st_size <= file->status->st_size)
        fail_changed(file);
}

void mapped_files_check(void)
{
    for (const struct mapped_file *file = newest; file; file = file->older)
        mapped_file_check(file);
}
