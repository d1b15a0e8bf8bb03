#define _GNU_SOURCE /* NOLINT: the name is reserved for this use */
#include "cli/system/speedups.h"

#include <unistd.h>

static size_t online_core_count(void)
{
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (size_t)count : 1;
}

#ifdef __linux__
#include <fcntl.h>
#include <malloc.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdint.h>
#include <sys/mman.h>

enum {
    PIPE_SIZE = 1 << 20,
    /* MADV_POPULATE_WRITE, which older headers lack and older kernels refuse */
    POPULATE_WRITE = 23,
};

const int speedup_map_flag = MAP_POPULATE;

size_t speedup_core_count(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores)
                                                           : online_core_count();
}

void speedup_widen_pipe(int descriptor)
{
    fcntl(descriptor, F_SETPIPE_SZ, PIPE_SIZE);
}

void speedup_reserve(int descriptor, size_t length)
{
    fallocate(descriptor, FALLOC_FL_KEEP_SIZE, lseek(descriptor, 0, SEEK_CUR), (off_t)length);
}

void speedup_map_large_blocks(void)
{
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, HUGE_PAGE_SIZE / 2);
    mallopt(M_TRIM_THRESHOLD, BLOCK_PAGES * HUGE_PAGE_SIZE);
#endif
}

void speedup_use_huge_pages(char *start, size_t count)
{
    madvise(start, count * HUGE_PAGE_SIZE, MADV_HUGEPAGE);
}

/* This changes no byte, so it does no harm even if the block has been freed meanwhile. */
static void *populate(void *block)
{
    for (size_t page = 1; page < BLOCK_PAGES; page++)
        madvise((char *)block + page * HUGE_PAGE_SIZE, HUGE_PAGE_SIZE, POPULATE_WRITE);
    return NULL;
}

/* The thread takes no signal, since outputs_save relies on blocking them. */
void speedup_populate(void *block, size_t size)
{
    if (size <= (BLOCK_PAGES - 1) * (size_t)HUGE_PAGE_SIZE)
        return;
    char *start = (char *)block - (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
    sigset_t all;
    sigset_t before;
    pthread_t thread;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    if (pthread_create(&thread, NULL, populate, start) == 0)
        pthread_detach(thread);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

#else

const int speedup_map_flag = 0;

size_t speedup_core_count(void)
{
    return online_core_count();
}

void speedup_widen_pipe(int descriptor)
{
    (void)descriptor;
}

void speedup_reserve(int descriptor, size_t length)
{
    (void)descriptor;
    (void)length;
}

void speedup_map_large_blocks(void)
{
}

void speedup_use_huge_pages(char *start, size_t count)
{
    (void)start;
    (void)count;
}

void speedup_populate(void *block, size_t size)
{
    (void)block;
    (void)size;
}

#endif
