/* Takes a stage through its files and their chunks. */
#ifndef CLI_FILES_H
#define CLI_FILES_H

#include "cli/job.h"

/* Calls the action's `run_chunk` for each, in order, and finishes each file. */
void run_chunks(struct stage *stage);

#endif
