/* Checks of a document's def-use graph that rest on its links alone, not on names or text. */
#ifndef CORE_TESTS_GRAPH_H
#define CORE_TESTS_GRAPH_H

#include "core/ir/ir.h"

/* What is wrong with the links between ops, blocks, values and uses; null if nothing is. */
const char *graph_verify(struct document *document);

/* A line for each op: its name, its place, its number of results, and what its operands, successors
 * and symbol references lead to. Two documents have one graph if these texts are equal. */
struct text graph_describe(struct document *document);

#endif
