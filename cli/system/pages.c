#define _GNU_SOURCE /* NOLINT: the name is reserved for this use */
#include "cli/system/pages.h"

#include "cli/system/speedups.h"

#include <stdlib.h>

#ifdef __linux__
#include <sys/mman.h>

/* The kernel aligns a mapping to huge pages only if it is a whole number of them. */
static size_t whole_pages(size_t size)
{
    return size + -size % HUGE_PAGE_SIZE;
}

void *pages_resize(void *block, size_t old_size, size_t size)
{
    if (!size) {
        munmap(block, whole_pages(old_size));
        return NULL;
    }
    block = block ? mremap(block, whole_pages(old_size), whole_pages(size), MREMAP_MAYMOVE)
                  : mmap(NULL, whole_pages(size), PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED)
        return NULL;
    madvise(block, whole_pages(size), MADV_HUGEPAGE);
    return block;
}

#else

void *pages_resize(void *block, size_t old_size, size_t size)
{
    (void)old_size;
    if (size)
        return realloc(block, size);
    free(block);
    return NULL;
}

#endif

#if defined(__linux__) && defined(__GLIBC__)
#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdint.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    SMALL_START = 512 << 10,
    FIRST_ADVISED_SIZE = 64 << 10, /* a small input needs no such block, and saves the call */
    HEAP_STEP = 256 << 20,         /* in each, malloc touches one page before it can be made huge */
    /* Two threads that touch a fresh page would both clear one. So each leads by up to this. */
    LEAD = 3 << 20,
    HELPER_LEAD = LEAD + 2 * HUGE_PAGE_SIZE,
    LEAD_START = 3 * HUGE_PAGE_SIZE, /* a smaller heap would often leave the page ahead unused */
};

/* Like the heap, these are the process's. */
static char *huge_start;
static _Atomic(char *) advised_end, used_end, touched_end, expected_end;
static atomic_bool has_helper;

static char *next_huge_page(char *place)
{
    return place + -(uintptr_t)place % HUGE_PAGE_SIZE;
}

static bool is_memory_limited(void)
{
    struct rlimit space;
    struct rlimit data;
    return getrlimit(RLIMIT_AS, &space) != 0 || space.rlim_cur != RLIM_INFINITY ||
           getrlimit(RLIMIT_DATA, &data) != 0 || data.rlim_cur != RLIM_INFINITY;
}

/* A step that is not used would count against a limit. The heap never shrinks, since a thread may
 * be about to touch its end. */
bool pages_begin_run(void)
{
    if (is_memory_limited())
        return false;
    char *start = sbrk(0);
    used_end = touched_end = huge_start = next_huge_page(start + SMALL_START);
    sbrk(huge_start - SMALL_START - start);
    return mallopt(M_MMAP_MAX, 0) && mallopt(M_TOP_PAD, HEAP_STEP) &&
           mallopt(M_TRIM_THRESHOLD, -1) && mallopt(M_ARENA_MAX, 1);
}

/* The next page to touch, or null. The lead grows with the heap. */
static char *due_page(char *touched, ptrdiff_t lead)
{
    char *used = used_end;
    char *page = touched > used ? touched : next_huge_page(used);
    bool is_near = page - used < lead && page - used < (used - huge_start - LEAD_START) / 2;
    return (is_near || (lead > LEAD && page < expected_end)) && page + HUGE_PAGE_SIZE <= advised_end
               ? page
               : NULL;
}

/* Adding zero changes no byte. MADV_POPULATE_WRITE would hold up every mmap meanwhile. */
static bool touch_page(ptrdiff_t lead)
{
    char *touched = touched_end;
    char *page = due_page(touched, lead);
    if (page && atomic_compare_exchange_strong(&touched_end, &touched, page + HUGE_PAGE_SIZE))
        atomic_fetch_add((volatile atomic_char *)page, 0);
    return page != NULL;
}

static void advise_run(void)
{
    char *end = sbrk(0);
    if (end != advised_end && end > huge_start) {
        madvise(huge_start, (size_t)(end - huge_start), MADV_HUGEPAGE);
        advised_end = end;
    }
}

/* Without the touch, malloc would be the first to need a page, while other threads wait for its
 * lock. */
void *pages_resize_in_run(void *block, size_t size)
{
    if (!huge_start || (!advised_end && size < FIRST_ADVISED_SIZE))
        return realloc(block, size);
    advise_run();
    char *resized = realloc(block, size);
    if (!resized)
        return NULL;
    advise_run();
    if (size >= SMALL_START && resized + size > used_end && resized + size < advised_end) {
        used_end = resized + size;
        if (size <= HUGE_PAGE_SIZE) /* a larger one is a vector, which may never be filled */
            touch_page(LEAD);
    }
    return resized;
}

static void *touch_pages(void *unused)
{
    while (touch_page(HELPER_LEAD))
        continue;
    has_helper = false;
    return unused;
}

/* The thread takes no signal, since outputs_save relies on blocking them. */
void pages_prepare_run(size_t expected_size)
{
    if (!advised_end)
        return;
    if (expected_size)
        expected_end = used_end + expected_size;
    if (!due_page(touched_end, HELPER_LEAD - HUGE_PAGE_SIZE) || atomic_exchange(&has_helper, true))
        return;
    sigset_t all;
    sigset_t before;
    pthread_t thread;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    if (pthread_create(&thread, NULL, touch_pages, NULL) == 0) {
        speedup_move_away(thread);
        pthread_detach(thread);
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

#else

bool pages_begin_run(void)
{
    return false;
}

void *pages_resize_in_run(void *block, size_t size)
{
    return realloc(block, size);
}

void pages_prepare_run(size_t expected_size)
{
    (void)expected_size;
}

#endif
