#include "cli/output/output.h"

#include "cli/system/interrupts.h"
#include "cli/system/mapped_file.h"
#include "cli/system/speedups.h"
#include "core/stage/stage.h"
#include "core/syntax/bytes.h"

#include <errno.h>

enum {
    LONGEST_FILE_TITLE = 100
};

static void write_piece(struct sink *sink, struct text text)
{
    struct output *output = (struct output *)sink;
    if (!text.length)
        return;
    bool is_made = (uintptr_t)text.start - (uintptr_t)output->source.start >= output->source.length;
    if (output->is_released) {
        (is_made ? writer_write_behind : writer_write)(&output->writer, text);
        return;
    }
    if (is_made) {
        text = arena_text(output->context, text);
        output->copied_size += text.length;
    }
    VECTOR_PUSH(output->context, &output->pieces, text);
}

static void take_buffer(struct sink *sink, struct buffer *buffer)
{
    struct output *output = (struct output *)sink;
    if (output->is_released)
        writer_take_buffer(&output->writer, buffer);
    else
        write_piece(sink, buffer_text(buffer));
}

/* A sink for the text of a deferred piece. */
struct writer_sink {
    struct sink sink;
    struct writer *writer;
};

static void write_to_writer(struct sink *sink, struct text text)
{
    if (text.length)
        writer_write_behind(((struct writer_sink *)sink)->writer, text);
}

/* Null for a piece of text. */
static const struct deferred *deferred_of(struct text piece)
{
    return piece.length ? NULL : (const struct deferred *)(const void *)piece.start;
}

static void write_deferred(struct sink *sink, const struct deferred *deferred)
{
    struct output *output = (struct output *)sink;
    if (output->is_released ||
        !(deferred->has_lasting_source || text_holds_place(output->source, deferred->source.start)))
        deferred->produce(deferred, sink);
    else
        VECTOR_PUSH(output->context, &output->pieces,
                    (struct text){arena_copy(output->context, deferred, 1, deferred->size), 0});
}

void output_settle(struct output *output)
{
    for (size_t i = 0; i < output->pieces.count; i++) {
        struct buffer text = {.context = output->context};
        if (!deferred_of(output->pieces.items[i]))
            continue;
        append_deferred(&text, deferred_of(output->pieces.items[i]));
        output->pieces.items[i] = text.length ? buffer_text(&text) : NO_TEXT;
    }
}

struct output *output_create(struct context *context, const char *path)
{
    struct output *output = ARENA_NEW(context, struct output);
    *output = (struct output){{write_piece, write_deferred, take_buffer}, context, .path = path};
    return output;
}

struct text output_join(const struct output *output)
{
    struct buffer text = {.context = output->context};
    size_t length = 0;
    for (size_t i = 0; i < output->pieces.count; i++)
        length += output->pieces.items[i].length;
    buffer_grow(&text, length + SOURCE_PADDING);
    for (size_t i = 0; i < output->pieces.count; i++)
        if (deferred_of(output->pieces.items[i]))
            append_deferred(&text, deferred_of(output->pieces.items[i]));
        else
            buffer_append(&text, output->pieces.items[i]);
    return stage_text(&text);
}

static void write_held(const struct output *output, struct writer *writer)
{
    struct writer_sink sink = {{.write = write_to_writer}, writer};
    for (size_t i = 0; i < output->pieces.count; i++) {
        const struct deferred *deferred = deferred_of(output->pieces.items[i]);
        if (deferred)
            deferred->produce(deferred, &sink.sink);
        else if (output->pieces.items[i].length)
            writer_write(writer, output->pieces.items[i]);
    }
    writer_flush(writer);
}

void output_release(struct output *output, FILE *stream)
{
    if (!output->is_released)
        output->writer = writer_for(output->context, "<stdout>", stream);
    output->is_released = true;
    write_held(output, &output->writer);
    output->pieces.count = 0;
    mapped_files_check();
}

bool output_equals(const struct output *output, struct text text)
{
    for (size_t i = 0; i < output->pieces.count; i++) {
        struct text piece = output->pieces.items[i];
        if (!piece.start)
            continue;
        if (deferred_of(piece) || piece.length > text.length ||
            (piece.start != text.start && !text_starts_with(text, piece)))
            return false;
        text = text_after(text, piece.length);
    }
    return !text.length;
}

static void write_file(struct output *output, bool waits_for_disk)
{
    FILE *stream = destination_open(&output->destination);
    if (output->known_size) /* or a rename over an old file may wait until all has its blocks */
        speedup_reserve(fileno(stream), output->known_size);
    output->writer = writer_for(output->context, output->path, stream);
    write_held(output, &output->writer);
    destination_close(&output->destination, waits_for_disk);
}

static void rename_all(const output_vector *outputs)
{
    for (size_t i = 0; i < outputs->count; i++) {
        struct output *output = outputs->items[i];
        if (destination_commit(&output->destination))
            continue;
        int error = errno;
        for (size_t done = 0; done < i; done++)
            warn_at(output->context, NULL, "'%.400s' has been changed", outputs->items[done]->path);
        fail_at(output->context, NULL, "cannot write '%.400s': %s", output->path, strerror(error));
    }
}

/* While the inputs stay, a power cut costs only another run. Once one is replaced, any of the files
 * may hold the only copy of something. */
static void write_and_rename(void *argument)
{
    const output_vector *outputs = argument;
    bool replaces_input = false;
    for (size_t i = 0; i < outputs->count; i++)
        replaces_input |= outputs->items[i]->as_read != NULL;
    for (size_t i = 0; i < outputs->count; i++) {
        write_file(outputs->items[i], replaces_input);
        if (is_interrupt_pending())
            fail_at(outputs->items[i]->context, NULL, "interrupted; no file was changed");
    }
    mapped_files_check();
    for (size_t i = 0; i < outputs->count; i++)
        if (outputs->items[i]->as_read)
            destination_require_unchanged(&outputs->items[i]->destination,
                                          outputs->items[i]->as_read);
    rename_all(outputs);
}

/* Signals wait while temporary files exist, and take effect once those are gone. */
void outputs_save(struct context *context, const output_vector *outputs)
{
    bool needs_temporary = false;
    for (size_t i = 0; i < outputs->count; i++) {
        struct output *output = outputs->items[i];
        output->destination = destination_find(output->context, output->path);
        destination_require_writable(&output->destination);
        needs_temporary |= output->destination.target != NULL;
    }
    sigset_t before = interrupts_block(needs_temporary);
    enum status status = host_guard(context->host, write_and_rename, (void *)outputs);
    for (size_t i = 0; i < outputs->count; i++) {
        writer_wait(&outputs->items[i]->writer);
        destination_discard(&outputs->items[i]->destination);
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    if (status != STATUS_OK)
        host_escape(context->host, status);
}

static void save_one(void *argument)
{
    struct output *output = argument;
    output_write(output, output->source);
    outputs_save(output->context, &(output_vector){.items = &output, .count = 1});
}

void replace_file(struct host *host, const char *path, struct text bytes, struct stat *version)
{
    struct context context;
    struct output output = {
        {.write = write_piece}, &context, path, .source = bytes, .as_read = version};
    context_init(&context, host, 0);
    enum status status = host_guard(host, save_one, &output);
    context_destroy(&context);
    if (status != STATUS_OK)
        host_escape(host, status);
    if (version && stat(path, version) != 0)
        *version = (struct stat){0};
}

const char *numbered_path(struct context *context, const char *directory, size_t number,
                          struct text title)
{
    struct buffer path = {.context = context};
    buffer_string(&path, directory);
    buffer_byte(&path, '/');
    buffer_number(&path, number);
    buffer_byte(&path, '-');
    for (size_t i = 0; i < title.length && i < LONGEST_FILE_TITLE; i++) {
        char byte = title.start[i];
        bool is_safe = byte_is(byte, BYTE_SUFFIX) && byte != '$' &&
                       !(byte == '.' && (!i || title.start[i - 1] == '.'));
        buffer_byte(&path, (char)(is_safe ? byte : '_'));
    }
    buffer_string(&path, ".mlir");
    return buffer_finish(&path).start;
}

void make_directories(struct context *context, const char *path)
{
    char *copy = (char *)arena_format(context, "%s/", path).start;
    for (char *slash = copy; (slash = strchr(slash + 1, '/'));) {
        *slash = 0;
        if (mkdir(copy, 0777) != 0 && errno != EEXIST)
            fail_at(context, NULL, "cannot create '%.400s': %s", copy, strerror(errno));
        *slash = '/';
    }
}
