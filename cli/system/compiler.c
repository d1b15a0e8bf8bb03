#include "cli/system/compiler.h"

#include <errno.h>
#include <stdio.h>

#include "cli/system/process.h"
#include "core/syntax/bytes.h"

/* Files and not pipes, so that neither side can wait for the other. */
struct exchange {
    struct context *context;
    const char *command;
    struct text_list input;
    FILE *files[3];
    int status;
    struct text output, errors;
};

static _Noreturn void fail_to_run(const struct exchange *exchange)
{
    fail_at(exchange->context, NULL, "cannot run '%.200s': %s", exchange->command, strerror(errno));
}

static struct text read_back(struct exchange *exchange, FILE *file)
{
    fseeko(file, 0, SEEK_END);
    size_t size = (size_t)ftello(file);
    rewind(file);
    char *bytes = context_resize(exchange->context, NULL, size + SOURCE_PADDING, 1);
    if (fread(bytes, 1, size, file) != size)
        fail_to_run(exchange);
    memset(bytes + size, 0, SOURCE_PADDING);
    return (struct text){bytes, size};
}

static void run_with_files(void *argument)
{
    struct exchange *exchange = argument;
    FILE **files = exchange->files;
    for (size_t i = 0; i < COUNT_OF(exchange->files); i++)
        if (!(files[i] = tmpfile()))
            fail_to_run(exchange);
    for (size_t i = 0; i < exchange->input.count; i++)
        fwrite(exchange->input.items[i].start, 1, exchange->input.items[i].length, files[0]);
    if (fflush(files[0]) != 0 || ferror(files[0]))
        fail_to_run(exchange);
    rewind(files[0]);
    struct streams streams = {fileno(files[0]), fileno(files[1]), fileno(files[2])};
    pid_t process = process_start(exchange->command, streams, false);
    if (process < 0)
        fail_to_run(exchange);
    exchange->status = process_wait(process);
    exchange->output = read_back(exchange, files[1]);
    exchange->errors = read_back(exchange, files[2]);
}

static struct exchange run(struct context *context, const char *command, struct text_list input)
{
    struct exchange exchange = {context, command, .input = input};
    enum status status = host_guard(context->host, run_with_files, &exchange);
    for (size_t i = 0; i < COUNT_OF(exchange.files); i++)
        if (exchange.files[i])
            fclose(exchange.files[i]);
    if (status != STATUS_OK)
        host_escape(context->host, status);
    return exchange;
}

/* The first line that tells of an error, or else the first line, or else how the command ended. */
static struct text first_diagnostic(const struct exchange *exchange)
{
    struct text rest = text_trim(exchange->errors);
    struct text first = NO_TEXT;
    while (rest.length) {
        struct text line = text_take_line(&rest);
        if (text_find(line, TEXT("error:")))
            return line;
        first = first.start ? first : line;
    }
    return first.start ? first : describe_status(exchange->context, exchange->status);
}

#define DIAGNOSTIC_SHOWN(text) (int)((text).length < 450 ? (text).length : 450), (text).start

/* The place of the first `:line:column` of a diagnostic in `text`, or null. */
static const char *place_in(struct text text, struct text diagnostic)
{
    for (const char *at = diagnostic.start; at < text_end(diagnostic); at++) {
        struct text first = text_between(at + 1, bytes_skip(at + 1, BYTE_DIGIT));
        size_t line;
        size_t column;
        if (*at != ':' || *text_end(first) != ':' || !text_to_size(first, &line))
            continue;
        const char *second = text_end(first) + 1;
        if (!text_to_size(text_between(second, bytes_skip(second, BYTE_DIGIT)), &column))
            continue;
        for (; line > 1 && text.length; line--)
            text_take_line(&text);
        return line && column - 1 < text.length ? text.start + column - 1 : NULL;
    }
    return NULL;
}

static struct text print_generic(struct compiler *compiler, struct document *document,
                                 struct text input)
{
    struct context *context = document->context;
    struct text command = arena_format(
        context, "%s --mlir-print-op-generic --mlir-print-debuginfo --mlir-print-local-scope",
        ((struct shell_compiler *)compiler)->command);
    struct exchange exchange = run(context, command.start, (struct text_list){&input, 1});
    if (exchange.status || !exchange.output.length) {
        struct text words =
            exchange.status ? first_diagnostic(&exchange) : TEXT("it printed nothing");
        fail_at(context, place_in(text_between(document->root->start, document->root->end), words),
                "the compiler failed on the input: %.*s", DIAGNOSTIC_SHOWN(words));
    }
    return exchange.output;
}

struct shell_compiler shell_compiler(const char *command)
{
    return (struct shell_compiler){{print_generic}, command};
}

struct text compiler_convert(const struct shell_compiler *compiler, struct context *context,
                             const char *name, struct text bytecode)
{
    struct exchange exchange = run(context, compiler->command, (struct text_list){&bytecode, 1});
    struct text words = first_diagnostic(&exchange);
    if (exchange.status)
        fail_at(context, NULL, "the compiler failed on the bytecode in '%.100s': %.*s", name,
                DIAGNOSTIC_SHOWN(words));
    return exchange.output;
}

void compiler_verify(const struct shell_compiler *compiler, struct context *context,
                     struct text_list pieces)
{
    struct exchange exchange = run(context, compiler->command, pieces);
    struct text words = first_diagnostic(&exchange);
    if (exchange.status)
        fail_at(context, NULL, "the compiler rejects the result: %.*s", DIAGNOSTIC_SHOWN(words));
    context_release(context, (void *)exchange.output.start);
    context_release(context, (void *)exchange.errors.start);
}
