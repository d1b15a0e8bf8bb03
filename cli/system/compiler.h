/* The user's compiler: the shell command of --opt. It gets its input on standard input, so nothing
 * of that or of a file's name reaches the shell. */
#ifndef CLI_SYSTEM_COMPILER_H
#define CLI_SYSTEM_COMPILER_H

#include "core/compiler/compiler.h"
#include "core/dialect/record.h"

struct shell_compiler {
    struct compiler compiler;
    const char *command;
};

struct shell_compiler shell_compiler(const char *command);

/* The text of bytecode, owned by the context and followed by SOURCE_PADDING. */
struct text compiler_convert(const struct shell_compiler *compiler, struct context *context,
                             const char *name, struct text bytecode);

/* Fails, in the compiler's words, unless it accepts the text that the pieces make. */
void compiler_verify(const struct shell_compiler *compiler, struct context *context,
                     struct text_list pieces);

#endif
