/* What a pass manager's log looks like: its marker lines, and which text between them is IR. */
#ifndef CLI_INPUT_LOG_H
#define CLI_INPUT_LOG_H

#include "core/dialect/registry.h"

#define DUMP_MARKER "// -----// IR Dump "

/* Parts of a marker line. */
struct dump {
    struct text title;    /* as in `CSE (cse)`; no text if the line marks no dump */
    struct text pass;     /* as in `CSE` */
    struct text function; /* that a dump of a whole module was made for, with its '@'; or no text */
    bool is_before;
};

struct dump log_read_marker(struct text line);

/* Whether a line outside any op starts IR rather than a diagnostic, a report or a stack trace.
 * It takes the line without its indentation. */
bool log_line_is_ir(struct text line);

/* The IR of one stretch of a log, which is followed by messages, more IR or nothing. */
struct log_ir {
    struct text text; /* in whole lines; empty if there is none */
    struct text next; /* the next text that parses as IR; no text if there is none */
};

/* For the text after a marker line. What stands directly after that is IR if it looks so. After a
 * message it must also parse, and must not be a part of that message. */
struct log_ir log_first_ir(struct registry *registry, struct text text, bool is_dump);

/* The first run of lines in `text` that parses as IR; no text if there is none. */
struct text log_next_ir(struct registry *registry, struct text text);

#endif
