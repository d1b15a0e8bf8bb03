/* Finds the checks that name a case: labels, and others that look like its definition. */
#ifndef CORE_LIT_LABELS_H
#define CORE_LIT_LABELS_H

#include "core/lit/cases.h"

/* The lines and the cases of the latest document that was added. It has at least one. */
struct case_span {
    size_t first_line, line_limit, first_case;
    bool has_checks_before; /* its first case; if not, it has its checks below */
};

/* Gives those checks their owners and `names_case`, and the cases `has_label`. */
struct case_span find_labels(struct cases *cases, struct document *document, size_t first_case);

#endif
