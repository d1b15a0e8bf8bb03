/* The fuzzers of the two formats for weights. A reader refuses its input, or gives tensors whose
 * every byte can be read and whose header, written again, describes the same. */
#include "cli/system/heap.h"
#include "cli/tests/fuzz_entries.h"
#include "core/data/stored.h"

struct attempt {
    struct context context;
    struct text input;
    bool is_read;
};

static void require_same(const struct stored_tensor *a, const struct stored_tensor *b)
{
    if (!number_types_equal(a->type.number, b->type.number) ||
        a->type.is_complex != b->type.is_complex || !shapes_equal(a->type.shape, b->type.shape) ||
        !text_equal(a->bytes, b->bytes) ||
        a->bytes.length != a->type.count * number_size(a->type.number))
        abort();
}

static void read_npy(void *argument)
{
    struct attempt *attempt = argument;
    struct stored_tensor tensor = npy_read(&attempt->context, "", attempt->input);
    struct buffer file = {.context = &attempt->context};
    attempt->is_read = true;
    if (tensor.is_opaque || !npy_holds(tensor.type))
        return;
    npy_append_header(&file, tensor.type);
    buffer_append(&file, tensor.bytes);
    struct stored_tensor again = npy_read(&attempt->context, "", buffer_text(&file));
    require_same(&tensor, &again);
}

static void read_safetensors(void *argument)
{
    struct attempt *attempt = argument;
    struct context *context = &attempt->context;
    struct interner tensors = {0};
    safetensors_read(context, "", attempt->input, &tensors);
    attempt->is_read = true;
    for (size_t i = 0; i < tensors.entries.count; i++) {
        const struct stored_tensor *tensor = tensors.entries.items[i].data;
        struct keyed_type keyed = {tensors.entries.items[i].text, tensor->type};
        struct buffer file = {.context = context};
        struct interner again = {0};
        if (!safetensors_holds(keyed.key, keyed.type))
            continue;
        safetensors_append_header(&file, &keyed, 1);
        buffer_append(&file, tensor->bytes);
        safetensors_read(context, "", buffer_text(&file), &again);
        require_same(tensor, interner_data(context, &again, keyed.key));
    }
}

static void try_reader(void (*read)(void *), struct text input)
{
    struct heap heap = process_heap();
    struct host host = {.heap = &heap};
    struct attempt attempt = {.input = input};
    context_init(&attempt.context, &host, 0);
    enum status status = host_guard(&host, read, &attempt);
    context_destroy(&attempt.context);
    if (status != STATUS_OK && (status != STATUS_REFUSED || attempt.is_read))
        abort();
}

void fuzz_npy(struct text input)
{
    try_reader(read_npy, input);
}

void fuzz_safetensors(struct text input)
{
    try_reader(read_safetensors, input);
}
