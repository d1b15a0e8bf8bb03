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
#include <stdatomic.h>
#include <stdint.h>
#include <sys/mman.h>

enum {
    PIPE_SIZE = 1 << 20,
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

void speedup_use_huge_pages(void *block, size_t size)
{
    size_t offset = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
    madvise((char *)block - offset, offset + size + 1, MADV_HUGEPAGE);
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

void speedup_use_huge_pages(void *block, size_t size)
{
    (void)block;
    (void)size;
}

#endif

#if defined(__linux__) && defined(__GLIBC__)

enum {
    SMALL_START = 512 << 10,
    HEAP_STEP = 64 << 20, /* in each, malloc touches one page before it can be made huge */
    POPULATED_SIZE = 2 * HUGE_PAGE_SIZE,
    /* MADV_POPULATE_WRITE, which older headers lack and older kernels refuse */
    POPULATE_WRITE = 23,
};

/* Like the heap, these are the process's. */
static char *huge_start;
static _Atomic(char *) advised_end, populated_end;

static char *next_huge_page(char *place)
{
    return place + -(uintptr_t)place % HUGE_PAGE_SIZE;
}

bool speedup_gather_heap(size_t mapped_size)
{
    char *start = sbrk(0);
    populated_end = huge_start = next_huge_page(start + SMALL_START);
    advised_end = sbrk(huge_start - SMALL_START - start);
    return mallopt(M_MMAP_THRESHOLD, (int)mapped_size) && mallopt(M_TOP_PAD, HEAP_STEP) &&
           mallopt(M_TRIM_THRESHOLD, 2 * HEAP_STEP) && mallopt(M_ARENA_MAX, 1);
}

/* Null if another thread has seen to those pages, or if they are not the heap's. */
static char *claim_pages(char *after, size_t size)
{
    char *start = next_huge_page(after);
    char *claimed = populated_end;
    return start >= claimed && start < advised_end &&
                   atomic_compare_exchange_strong(&populated_end, &claimed, start + size)
               ? start
               : NULL;
}

/* Otherwise malloc would be the first to touch the next page, while other threads wait for it. */
void speedup_follow_heap(void *block, size_t size)
{
    char *end = sbrk(0);
    if (end != advised_end && end > huge_start) {
        advised_end = end;
        madvise(huge_start, (size_t)(end - huge_start), MADV_HUGEPAGE);
    }
    char *next = size >= SMALL_START ? claim_pages((char *)block + size, HUGE_PAGE_SIZE) : NULL;
    if (next)
        madvise(next, HUGE_PAGE_SIZE, POPULATE_WRITE);
}

/* This changes no byte, so it does no harm even if the heap has shrunk meanwhile. */
static void *populate(void *start)
{
    for (size_t offset = 0; offset < POPULATED_SIZE; offset += HUGE_PAGE_SIZE)
        madvise((char *)start + offset, HUGE_PAGE_SIZE, POPULATE_WRITE);
    return NULL;
}

/* The thread takes no signal, since outputs_save relies on blocking them. */
void speedup_populate(void *block, size_t size)
{
    char *start = claim_pages((char *)block + size + HUGE_PAGE_SIZE, POPULATED_SIZE);
    if (!start)
        return;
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

bool speedup_gather_heap(size_t mapped_size)
{
    (void)mapped_size;
    return false;
}

void speedup_follow_heap(void *block, size_t size)
{
    (void)block;
    (void)size;
}

void speedup_populate(void *block, size_t size)
{
    (void)block;
    (void)size;
}

#endif
