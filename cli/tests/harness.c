#include "cli/tests/harness.h"

#include <stdarg.h>
#include <stdlib.h>

void give_up(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    abort();
}

static void *resize(struct heap *base, void *block, size_t old_size, size_t size)
{
    struct test_heap *heap = (struct test_heap *)base;
    (void)old_size;
    if (!size) {
        heap->live_blocks -= block != NULL;
        free(block);
        return NULL;
    }
    size_t request = ++heap->requests;
    if (heap->keeps_failing ? heap_has_failed(heap) : request == heap->fails_at)
        return NULL;
    heap->live_blocks += block == NULL;
    return realloc(block, size);
}

struct test_heap test_heap(void)
{
    return (struct test_heap){.heap = {.resize = resize}};
}

int make_argv(char *argv[MAX_ARGV], const char *const *arguments)
{
    int count = 0;
    argv[count++] = (char *)"mlir-clone";
    for (; *arguments; arguments++) {
        if (count + 1 == MAX_ARGV)
            give_up("too many arguments");
        argv[count++] = (char *)*arguments;
    }
    argv[count] = NULL;
    return count;
}

static struct outcome run(struct test_heap *heap, struct thresholds thresholds, struct text input,
                          const char *const *arguments)
{
    struct outcome outcome = {0};
    char *argv[MAX_ARGV];
    int argc = make_argv(argv, arguments);
    struct environment environment = {
        .input = input.length ? fmemopen((void *)input.start, input.length, "r")
                              : fopen("/dev/null", "r"),
        .output = open_memstream(&outcome.output, &outcome.output_length),
        .errors = open_memstream(&outcome.errors, &outcome.errors_length),
        .heap = &heap->heap,
        .thresholds = thresholds,
    };
    if (!environment.input || !environment.output || !environment.errors)
        give_up("cannot open a stream in memory");
    outcome.status = run_command(argc, argv, &environment);
    fclose(environment.input);
    fclose(environment.output);
    fclose(environment.errors);
    if (heap->live_blocks)
        give_up("the run leaked %zu blocks", (size_t)heap->live_blocks);
    return outcome;
}

struct outcome run_on_heap(struct test_heap *heap, struct text input, const char *const *arguments)
{
    return run(heap, (struct thresholds){0}, input, arguments);
}

struct outcome run_eagerly(struct text input, const char *const *arguments)
{
    struct test_heap heap = test_heap();
    return run(&heap, (struct thresholds){SIZE_MAX, SIZE_MAX, SIZE_MAX, SIZE_MAX}, input,
               arguments);
}

struct outcome run_program(struct text input, const char *const *arguments)
{
    struct test_heap heap = test_heap();
    return run_on_heap(&heap, input, arguments);
}

void outcome_release(struct outcome *outcome)
{
    free(outcome->output);
    free(outcome->errors);
    *outcome = (struct outcome){0};
}

char *read_file(const char *path, size_t *length)
{
    char *bytes = NULL;
    FILE *file = fopen(path, "rb");
    FILE *copy = open_memstream(&bytes, length);
    if (!file || !copy)
        give_up("cannot read '%s'; tests run from the root of the repository", path);
    char block[4096];
    for (size_t count; (count = fread(block, 1, sizeof block, file));)
        fwrite(block, 1, count, copy);
    fclose(file);
    fclose(copy);
    return bytes;
}
