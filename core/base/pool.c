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

void pool_run(struct task *tasks, size_t count)
{
    struct host *host = tasks->host;
    const struct pool *pool = host->pool;
    if (count == 1) {
        host_guard(host, tasks->work, tasks->argument);
        return;
    }
    host->pool = NULL;
    pool->run(tasks, count);
    host->pool = pool;
}
