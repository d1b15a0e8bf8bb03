#include "cli/output/writer.h"

#include "cli/system/mapped_file.h"
#include "cli/system/speedups.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

enum {
    DIRECT_SIZE = 16 << 10, /* shorter texts are gathered */
    /* Moderate writes let the page cache reuse small pages that were freed a moment ago, and
     * aligned ones let it take them in a few pieces. */
    WRITE_SIZE = 256 << 10,
    SENT_SIZE = SINK_BUFFER_SIZE, /* pays for a thread */
};

/* An input that was cut short shows here as a bad address, and is the better thing to report. */
static _Noreturn void fail_to_write(const struct writer *writer)
{
    int error = errno;
    mapped_files_check();
    fail_broken(writer->pending.context, "cannot write '%.400s': %s", writer->name,
                strerror(error));
}

/* Returns what is left after an error. */
static struct text write_to_descriptor(struct writer *writer, int descriptor, struct text text)
{
    if (text.length >= WRITE_SIZE)
        speedup_reserve(descriptor, text.length);
    while (text.length) {
        size_t most = WRITE_SIZE - writer->written % WRITE_SIZE;
        ssize_t length = write(descriptor, text.start, text.length < most ? text.length : most);
        if (length >= 0) {
            text = text_after(text, (size_t)length);
            writer->written += (size_t)length;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            break;
        }
    }
    return text;
}

/* A stream in memory has no descriptor. */
static void write_through(struct writer *writer, struct text text)
{
    int descriptor = fileno(writer->stream);
    if (descriptor >= 0 ? write_to_descriptor(writer, descriptor, text).length
                        : text.length && fwrite(text.start, text.length, 1, writer->stream) != 1)
        fail_to_write(writer);
}

void writer_wait(struct writer *writer)
{
    thread_join(&writer->thread);
    writer->thread.has_started = false;
}

/* What the thread could not write is tried again here, where its error or signal is handled. */
static void finish_sent(struct writer *writer)
{
    writer_wait(writer);
    struct text rest = writer->unwritten;
    writer->unwritten = NO_TEXT;
    write_through(writer, rest);
}

static void write_pending(struct writer *writer)
{
    finish_sent(writer);
    write_through(writer, (struct text){writer->pending.bytes, writer->pending.length});
    writer->pending.length = 0;
}

static void write_sent(void *argument)
{
    struct writer *writer = argument;
    writer->unwritten = write_to_descriptor(writer, fileno(writer->stream), writer->unwritten);
}

static bool has_core_to_spare(const struct writer *writer)
{
    const struct pool *pool = writer->pending.context->host->pool;
    return pool && pool->size > 1 && fileno(writer->stream) >= 0;
}

static void send_pending(struct writer *writer)
{
    finish_sent(writer);
    buffer_exchange_contents(&writer->sent, &writer->pending);
    writer->pending.length = 0;
    writer->unwritten = buffer_text(&writer->sent);
    thread_start(&writer->thread, (struct task){&writer->host, write_sent, writer}, SHALLOW_STACK);
}

void writer_write_behind(struct writer *writer, struct text text)
{
    if (!has_core_to_spare(writer) || text.length > SENT_SIZE ||
        (!writer->sent.bytes && writer->written < SENT_SIZE)) {
        writer_write(writer, text);
        return;
    }
    buffer_append(&writer->pending, text);
    if (writer->pending.length >= SENT_SIZE)
        send_pending(writer);
}

void writer_take_buffer(struct writer *writer, struct buffer *buffer)
{
    if (!has_core_to_spare(writer)) {
        writer_write(writer, buffer_text(buffer));
        return;
    }
    write_pending(writer);
    buffer_exchange_contents(&writer->pending, buffer);
    send_pending(writer);
}

void writer_write(struct writer *writer, struct text text)
{
    if (text.length >= DIRECT_SIZE || writer->pending.length + text.length > WRITE_SIZE)
        write_pending(writer);
    if (text.length >= DIRECT_SIZE)
        write_through(writer, text);
    else
        memcpy(buffer_extend(&writer->pending, text.length), text.start, text.length);
}

void writer_flush(struct writer *writer)
{
    write_pending(writer);
    buffer_release(&writer->pending);
    buffer_release(&writer->sent);
}
