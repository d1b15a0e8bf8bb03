#include "core/base/sink.h"

static void append(struct sink *sink, struct text text)
{
    buffer_append(((struct text_sink *)sink)->text, text);
}

struct text_sink text_sink(struct buffer *text)
{
    return (struct text_sink){{.write = append}, text};
}

void sink_take_buffer(struct sink *sink, struct buffer *buffer)
{
    if (buffer->length >= SINK_BUFFER_SIZE && sink->take_buffer)
        sink->take_buffer(sink, buffer);
    else if (buffer->length)
        sink->write(sink, buffer_text(buffer));
    buffer->length = 0;
}

void append_deferred(struct buffer *out, const struct deferred *deferred)
{
    struct text_sink sink = text_sink(out);
    deferred->produce(deferred, &sink.sink);
}

void sink_write_deferred(struct context *context, struct sink *sink,
                         const struct deferred *deferred)
{
    if (sink->write_deferred) {
        sink->write_deferred(sink, deferred);
        return;
    }
    struct buffer text = {.context = context};
    append_deferred(&text, deferred);
    sink->write(sink, buffer_text(&text));
    buffer_release(&text);
}
