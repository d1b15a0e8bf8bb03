/* Finds the chunk that --chunk names, holding few others meanwhile. */
#ifndef CLI_CHOICE_H
#define CLI_CHOICE_H

#include "cli/stage.h"

/* The caller releases it. Fails if there is none. */
struct chunk *choose_chunk(const struct stage *stage, struct chunk_reader *reader);

/* Gives the number without its sign. */
bool choice_is_number(const char *choice, size_t *number);

#endif
