#include "cli/input/input.h"

#include "cli/system/speedups.h"

#include <errno.h>
#include <poll.h>

enum {
    SMALLEST_MAPPED = 256 << 10,
    READ_SIZE = 64 << 10,
};

static _Noreturn void fail_to_read(struct context *context, const char *name)
{
    fail_at(context, NULL, "cannot read '%.400s': %s", name, strerror(errno));
}

/* Like fread, but it waits for a stream that does not block. */
static size_t read_fully(FILE *stream, char *bytes, size_t wanted)
{
    size_t length = fread(bytes, 1, wanted, stream);
    while (ferror(stream) && errno == EAGAIN) {
        clearerr(stream);
        poll(&(struct pollfd){.fd = fileno(stream), .events = POLLIN}, 1, -1);
        length += fread(bytes + length, 1, wanted - length, stream);
    }
    return length;
}

static void check_encoding(struct context *context, const char *name, struct text bytes)
{
    static const struct {
        const char *magic, *program;
    } compressors[] = {{"\x1F\x8B", "gzip"}, {"\xFD\x37zXZ", "xz"}, {"\x28\xB5\x2F\xFD", "zstd"}};
    const char *b = bytes.start;
    bool alternates =
        bytes.length >= 4 && ((b[0] && !b[1] && b[2] && !b[3]) || (!b[0] && b[1] && !b[2] && b[3]));
    if (text_starts_with(bytes, TEXT("\xFF\xFE")) || text_starts_with(bytes, TEXT("\xFE\xFF")) ||
        alternates)
        fail_at(context, NULL,
                "'%.400s' is in UTF-16; convert it to UTF-8, as with 'iconv -f UTF-16 -t UTF-8'",
                name);
    for (size_t i = 0; i < COUNT_OF(compressors); i++)
        if (text_starts_with(bytes, text_from(compressors[i].magic)))
            fail_at(context, NULL,
                    "'%.400s' is compressed with %s; unpack it, as with '%s -dc FILE | mlir-clone "
                    "...'",
                    name, compressors[i].program, compressors[i].program);
}

static void close_stream(struct input *input)
{
    if (input->stream)
        fclose(input->stream);
    input->stream = input->unread = NULL;
}

const char *input_read_more(struct input *input, const char *kept)
{
    struct context *context = input->source.context;
    const char *name = input->source.name;
    char *bytes = (char *)input->bytes.start;
    size_t length = kept ? (size_t)(text_end(input->bytes) - kept) : 0;
    if (bytes && kept && kept != bytes) {
        memmove(bytes, kept, length);
        input->has_dropped = true;
    }
    if (!bytes || length >= input->capacity / 2) {
        input->capacity += bytes ? input->capacity + READ_SIZE : 0;
        input->bytes.start = bytes =
            context_resize(context, bytes, input->capacity + SOURCE_PADDING, 1);
    }
    length += read_fully(input->unread, bytes + length, input->capacity - length);
    if (ferror(input->unread))
        fail_to_read(context, name);
    if (length < input->capacity)
        close_stream(input);
    memset(bytes + length, 0, SOURCE_PADDING);
    input->bytes.length = length;
    source_init(&input->source, context, name, input->bytes);
    return bytes;
}

void input_read_all(struct input *input)
{
    while (input->unread)
        input_read_more(input, input->bytes.start);
}

void input_open(struct input *input, struct context *context, const char *path,
                FILE *standard_input)
{
    bool is_standard = strcmp(path, "-") == 0;
    const char *name = is_standard ? "<stdin>" : path;
    FILE *stream = is_standard ? standard_input : (input->stream = fopen(path, "rb"));
    if (!stream)
        fail_to_read(context, name);
    if (!is_standard)
        setvbuf(stream, NULL, _IONBF, 0); /* it is read in large pieces */
    fstat(fileno(stream), &input->status);
    size_t size = (size_t)input->status.st_size;
    if (S_ISFIFO(input->status.st_mode))
        speedup_widen_pipe(fileno(stream));
    bool is_regular = S_ISREG(input->status.st_mode);
    if (is_regular && size >= SMALLEST_MAPPED && ftello(stream) == 0) {
        input->mapped = (struct mapped_file){context, name, is_standard, fileno(stream),
                                             .status = &input->status};
        input->bytes = mapped_file_open(&input->mapped);
        close_stream(input);
        source_init(&input->source, context, name, input->bytes);
    } else {
        input->source = (struct source){.context = context, .name = name};
        input->unread = stream;
        input->capacity = is_regular ? size + 1 : READ_SIZE;
        input_read_more(input, NULL);
        if (is_regular)
            input_read_all(input);
    }
    check_encoding(context, name, input->bytes);
}

bool input_is_bytecode(const struct input *input)
{
    return text_starts_with(input->bytes, TEXT("ML\xEFR"));
}

void input_replace(struct input *input, const struct input *model, struct text bytes)
{
    struct source old = model->source;
    mapped_file_check(&model->mapped);
    input_close(input);
    input->bytes = bytes;
    source_init(&input->source, old.context, old.name, bytes);
}

void input_close(struct input *input)
{
    close_stream(input);
    if (input->mapped.start)
        mapped_file_close(&input->mapped);
    else if (input->source.context)
        context_release(input->source.context, (void *)input->bytes.start);
    if (input->source.context)
        VECTOR_RELEASE(input->source.context, &input->source.marks);
    *input = (struct input){.status = input->status, .older = input->older};
}
