/* Takes out of a test's RUN lines what an edit has left without checks. */
#ifndef CORE_LIT_IDLE_RUNS_H
#define CORE_LIT_IDLE_RUNS_H

#include "core/lit/run_lines.h"

/* Appends `text`, which was made from the test, to `out` as far as it changes, and returns the
 * rest. A prefix that had checks there and has none here goes from its list, and a RUN line whose
 * prefixes all do goes as a whole. Such a line loses only its call of FileCheck if it is the last,
 * or also tests diagnostics or makes a file. */
struct text drop_idle_runs(struct buffer *out, const struct lit_test *test, struct text text);

#endif
