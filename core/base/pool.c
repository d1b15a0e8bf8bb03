#include "core/base/pool.h"

size_t pool_worker_count(const struct host *host, size_t item_count, size_t bytes)
{
    const struct pool *pool = host->pool;
    if (!pool)
        return 1;
    size_t count = pool->size < item_count ? pool->size : item_count;
    if (pool->bytes_per_worker && bytes / pool->bytes_per_worker < count)
        count = bytes / pool->bytes_per_worker;
    return count ? count : 1;
}

void pool_run(const struct host *host, struct task *tasks, size_t count)
{
    if (count == 1)
        host_guard(tasks->host, tasks->work, tasks->argument);
    else
        host->pool->run(tasks, count);
}
