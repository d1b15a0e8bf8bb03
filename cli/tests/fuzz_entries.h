/* What each fuzzer does with an input. They abort when the program breaks a promise, and read files
 * relative to the root of the repository. */
#ifndef CLI_TESTS_FUZZ_ENTRIES_H
#define CLI_TESTS_FUZZ_ENTRIES_H

#include "core/base/text.h"

#include <stdint.h>

/* Holds a little of everything that the parser, the selectors and the edits treat apart. */
#define RICH_DOCUMENT "testdata/fuzz/document.mlir"

/* The input is IR. */
void fuzz_parser(struct text input);

/* The input is a log. */
void fuzz_log(struct text input);

/* The input is a selector for the rich document. */
void fuzz_selector(struct text input);

/* The input is a file of rules for the rich document. */
void fuzz_rules(struct text input);

/* The input is a file of op definitions for the rich document. */
void fuzz_definitions(struct text input);

/* The input chooses a document and a few edits to it. */
void fuzz_edits(struct text input);

/* The input chooses a document and a few of the reducer's candidates. */
void fuzz_reducer(struct text input);

/* Stands between the two texts of the inputs below. */
#define PAIR_MARKER "// -----\n"

/* The input is IR, and the compiler's reply to it. `try_compiler_reply` tells whether all the IR
 * could be turned generic. */
void fuzz_compiler(struct text input);
bool try_compiler_reply(struct text input);

/* The input is two files to compare. */
void fuzz_diff(struct text input);

/* The input is a file of weights. */
void fuzz_npy(struct text input);
void fuzz_safetensors(struct text input);

/* The input is a test with RUN lines. */
void fuzz_lit(struct text input);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

#endif
