/* Takes the reducer's steps in any order and on any chunks, as some test's verdicts might. */
#ifndef CLI_TESTS_RANDOM_CANDIDATES_H
#define CLI_TESTS_RANDOM_CANDIDATES_H

#include "core/tests/choices.h"

#include <stdio.h>

/* Aborts if a candidate does not parse, or if memory leaks. If `saved` is not null, it gets each
 * text and its candidate as two chunks. Gives the steps that made a candidate, as bits. */
uint32_t walk_candidates(struct choices *choices, struct text text, FILE *saved);

/* The same from one of the sample documents, or from random IR. */
uint32_t walk_some_document(struct choices *choices, FILE *saved);

#endif
