#include "cli/feed.h"

#include "cli/system/threads.h"

/* The window is the text that may be in hand at once. */
enum {
    WINDOW_PER_WORKER = 2 << 20,
    LARGEST_WINDOW = 6 << 20,
    JOB_OVERHEAD = 8 << 10,
    MAX_HELPERS = 7,
};

struct entry {
    struct job job;
    struct entry *next;
    bool is_ready; /* whoever claimed it is done with it */
};

struct helper {
    struct feed *feed;
    struct thread thread;
    struct host host;
    struct context context;
    struct registry registry;
};

struct feed {
    struct run *run;
    struct stage *stage;
    struct entry *current; /* handed out */
    struct entry *first, *last;
    size_t in_hand, window;

    /* How far reading has got. */
    struct chunk_reader reader;
    struct file *read_file; /* null at first */
    bool is_stopped;        /* before a file that must be opened at its turn */
    enum status status;
    struct diagnostic error;

    struct helper *helpers[MAX_HELPERS];
    size_t helper_count;
    size_t text_read; /* in chunks that are worth handing over */

    /* The lock guards these, `next` and `is_ready`. */
    pthread_mutex_t lock;
    pthread_cond_t has_work, has_ready;
    struct entry *unclaimed;
    bool is_closing;
};

struct feed *feed_create(struct stage *stage)
{
    struct run *run = stage->run;
    struct feed *feed = arena_allocate(&run->context, sizeof *feed);
    size_t window = run->pool.size > 1 ? run->pool.size * WINDOW_PER_WORKER : 0;
    *feed = (struct feed){
        run,
        stage,
        .window = window < LARGEST_WINDOW ? window : LARGEST_WINDOW,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .has_work = PTHREAD_COND_INITIALIZER,
        .has_ready = PTHREAD_COND_INITIALIZER,
    };
    return feed;
}

/* Parsing ahead */

/* To the thread that `registry` serves. */
static void lend(struct job *job, struct registry *registry)
{
    job->registry = registry;
    job->context.host = registry->context->host;
    if (job->document)
        job->document->registry = registry;
}

static void parse_job(void *job)
{
    job_parse(job);
}

/* Called with the lock held, which it gives up meanwhile. False if memory ran out, which may have
 * spoiled the registry. */
static bool parse_unclaimed(struct feed *feed, struct registry *registry)
{
    struct entry *entry = feed->unclaimed;
    feed->unclaimed = entry->next;
    pthread_mutex_unlock(&feed->lock);
    lend(&entry->job, registry);
    enum status status = host_guard(registry->context->host, parse_job, &entry->job);
    if (status != STATUS_OK)
        context_destroy(&entry->job.context);
    lend(&entry->job, &feed->run->registry);
    pthread_mutex_lock(&feed->lock);
    entry->is_ready = true;
    pthread_cond_signal(&feed->has_ready);
    return status != STATUS_NO_MEMORY;
}

static void help(void *argument)
{
    struct helper *helper = argument;
    struct feed *feed = helper->feed;
    registry_copy(&helper->registry, &helper->context, &feed->run->registry);
    pthread_mutex_lock(&feed->lock);
    for (bool has_memory = true; has_memory && !feed->is_closing;) {
        if (feed->unclaimed)
            has_memory = parse_unclaimed(feed, &helper->registry);
        else
            pthread_cond_wait(&feed->has_work, &feed->lock);
    }
    pthread_mutex_unlock(&feed->lock);
}

static void add_helpers(struct feed *feed)
{
    struct run *run = feed->run;
    size_t wanted = pool_worker_count(&run->host, MAX_HELPERS + 1, feed->text_read) - 1;
    while (feed->helper_count < wanted) {
        struct helper *helper = arena_allocate(&run->context, sizeof *helper);
        feed->helpers[feed->helper_count++] = helper;
        *helper = (struct helper){feed, .host = worker_host(&run->host)};
        context_init(&helper->context, &helper->host, 0);
        thread_start(&helper->thread, (struct task){&helper->host, help, helper}, DEEP_STACK);
    }
}

/* Reading ahead */

static size_t weight(const struct entry *entry)
{
    return entry->job.chunk->source.text.length + JOB_OVERHEAD;
}

static void read_chunk(void *argument)
{
    struct feed *feed = argument;
    struct entry *entry = context_resize(&feed->run->context, NULL, 1, sizeof *entry);
    *entry = (struct entry){0};
    job_init(&entry->job, feed->stage, chunk_next(&feed->reader));
    entry->job.file = feed->read_file;
    feed->in_hand += weight(entry);
    size_t length = entry->job.chunk->text.length;
    if (length >= feed->run->environment->thresholds.shared_chunk)
        feed->text_read += length;
    pthread_mutex_lock(&feed->lock);
    *(feed->first ? &feed->last->next : &feed->first) = entry;
    feed->last = entry;
    if (!feed->unclaimed)
        feed->unclaimed = entry;
    pthread_mutex_unlock(&feed->lock);
}

static void start_file(struct feed *feed, struct file *file)
{
    feed->reader = stage_read_chunks(feed->stage, file->input);
    feed->read_file = file;
    feed->is_stopped = false;
    feed->status = STATUS_OK;
}

/* Only a regular file of text can be opened early without a trace. */
static void open_next_file(void *argument)
{
    struct feed *feed = argument;
    struct run *run = feed->run;
    struct file *file = feed->read_file + 1;
    struct stat status;
    feed->is_stopped = true;
    if (file == run->files.items + run->files.count || file->is_dropped ||
        strcmp(file->path, "-") == 0 || stat(file->path, &status) != 0 ||
        !S_ISREG(status.st_mode) || (size_t)status.st_size > LARGEST_WINDOW * run->pool.size)
        return;
    if (file->input || run_open_early(run, file))
        start_file(feed, file);
}

/* False if there is no more for now. A failure waits for its turn. */
static bool read_on(struct feed *feed)
{
    struct host *host = &feed->run->host;
    if (feed->status != STATUS_OK)
        return false;
    if (!feed->reader.next && !feed->is_stopped)
        host_guard(host, open_next_file, feed);
    if (!feed->reader.next)
        return false;
    feed->status = host_guard(host, read_chunk, feed);
    if (feed->status != STATUS_OK)
        feed->error = host->error;
    return feed->status == STATUS_OK;
}

/* It waits until a good part of the window is free, so that helpers are seldom woken. */
static void fill_window(struct feed *feed)
{
    if (!feed->first && feed->reader.next)
        read_on(feed);
    if (feed->in_hand >= feed->window - feed->window / 4)
        return;
    while (feed->in_hand < feed->window && read_on(feed))
        continue;
    if (feed->first && feed->first->next)
        add_helpers(feed);
    pthread_cond_broadcast(&feed->has_work);
}

/* Handing out */

static void release_current(struct feed *feed)
{
    struct entry *entry = feed->current;
    feed->run->host.pool = &feed->run->pool;
    if (!entry)
        return;
    feed->current = NULL;
    feed->in_hand -= weight(entry);
    job_release(&entry->job);
    context_release(&feed->run->context, entry);
}

/* While a helper has the first, this thread may parse later ones. False if memory runs out in that.
 */
static bool take_first(struct feed *feed, bool helps)
{
    struct run *run = feed->run;
    bool has_memory = true;
    pthread_mutex_lock(&feed->lock);
    struct entry *entry = feed->current = feed->first;
    if (feed->helper_count && entry->next) /* the other cores are taken */
        run->host.pool = NULL;
    if (feed->unclaimed == entry) {
        feed->unclaimed = entry->next;
        entry->is_ready = true;
    }
    while (!entry->is_ready) {
        if (helps && has_memory && feed->unclaimed)
            has_memory = parse_unclaimed(feed, &run->registry);
        else
            pthread_cond_wait(&feed->has_ready, &feed->lock);
    }
    feed->first = entry->next;
    pthread_mutex_unlock(&feed->lock);
    return has_memory;
}

/* A file that failed may have left chunks behind. A null `file` drops all. */
static void drop_files_before(struct feed *feed, const struct file *file)
{
    for (release_current(feed); feed->first && (!file || feed->first->job.file < file);
         release_current(feed))
        take_first(feed, false);
}

struct job *feed_next(struct feed *feed, struct file *file)
{
    struct host *host = &feed->run->host;
    drop_files_before(feed, file);
    if (!feed->read_file || feed->read_file < file)
        start_file(feed, file);
    fill_window(feed);
    if (feed->first && feed->first->job.file == file) {
        if (!take_first(feed, true))
            fail_no_memory(&feed->run->context);
        return &feed->current->job;
    }
    if (feed->status != STATUS_OK && feed->read_file == file) {
        host->error = feed->error;
        host_escape(host, feed->status);
    }
    return NULL;
}

void feed_close(struct feed *feed)
{
    pthread_mutex_lock(&feed->lock);
    feed->is_closing = true;
    pthread_cond_broadcast(&feed->has_work);
    pthread_mutex_unlock(&feed->lock);
    for (size_t i = 0; i < feed->helper_count; i++)
        thread_join(&feed->helpers[i]->thread);
    drop_files_before(feed, NULL);
    for (size_t i = 0; i < feed->helper_count; i++)
        context_destroy(&feed->helpers[i]->context);
    pthread_cond_destroy(&feed->has_work);
    pthread_cond_destroy(&feed->has_ready);
    pthread_mutex_destroy(&feed->lock);
}
