/* Prints diagnostics: `file:line:col: error: ...`, a clipped excerpt and a caret. */
#ifndef CLI_OUTPUT_REPORT_H
#define CLI_OUTPUT_REPORT_H

#include "core/base/source.h"

#include <stdio.h>

/* Knows the texts that a place may lie in. All are borrowed. */
struct reporter {
    FILE *stream;
    bool is_terminal, uses_color;
    char **arguments; /* ends with null */
    VECTOR(struct source *) sources;
    struct source *input; /* the one being read; may be null */
    size_t stage_number;  /* that diagnostics name; 0 for none */
    bool shows_progress;
    double progress_due; /* on the clock of seconds_now; 0 until it is first asked for */
};

/* Indexing a source's lines may fail for want of memory; a diagnostic without a place cannot. */
void report_error(struct reporter *reporter, const struct diagnostic *error);
void report_warning(struct reporter *reporter, const struct diagnostic *warning);
void report_note(struct reporter *reporter, const char *place, const char *message);

/* `mlir-clone: message`, for what is neither. */
void report_plain(struct reporter *reporter, struct text message);

/* A line of another program's output, indented. */
void report_quoted(struct reporter *reporter, struct text line);

/* On a terminal: one line that the next takes the place of, and that a diagnostic erases. */
void report_progress(struct reporter *reporter, const char *format, ...) PRINTF_LIKE(2);
void report_end_progress(struct reporter *reporter, bool keeps_line);

/* True from `delay` seconds after the first call, and then a few times in each such span. */
bool report_is_progress_due(struct reporter *reporter, double delay);

#endif
