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
#include <sched.h>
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

void speedup_move_away(pthread_t thread)
{
    cpu_set_t cores;
    int own = sched_getcpu();
    if (own < 0 || sched_getaffinity(0, sizeof cores, &cores) != 0)
        return;
    cpu_set_t others = cores;
    CPU_CLR((size_t)own, &others);
    if (pthread_setaffinity_np(thread, sizeof others, &others) == 0)
        pthread_setaffinity_np(thread, sizeof cores, &cores);
}

void speedup_widen_pipe(int descriptor)
{
    fcntl(descriptor, F_SETPIPE_SZ, PIPE_SIZE);
}

void speedup_reserve(int descriptor, size_t length)
{
    fallocate(descriptor, FALLOC_FL_KEEP_SIZE, lseek(descriptor, 0, SEEK_CUR), (off_t)length);
}

#else

const int speedup_map_flag = 0;

size_t speedup_core_count(void)
{
    return online_core_count();
}

void speedup_move_away(pthread_t thread)
{
    (void)thread;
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

#endif
