/* What a pass manager's log looks like: its marker lines, and where the IR after one ends. */
#ifndef CLI_INPUT_LOG_H
#define CLI_INPUT_LOG_H

#include "core/base/text.h"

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

/* The start of `text` that is IR, in whole lines. The IR of a dump also ends where the compiler's
 * own output begins. */
struct text log_leading_ir(struct text text, bool is_dump);

#endif
