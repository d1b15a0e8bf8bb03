/* The files that hold weights: a safetensors file, or a directory with a .npy file for each key. */
#ifndef CLI_ACTIONS_TENSOR_FILES_H
#define CLI_ACTIONS_TENSOR_FILES_H

#include "cli/job.h"
#include "core/clone/weights.h"

/* It lasts as long as the run. Fails if the file cannot be read, or is damaged. */
const struct stored_tensor *read_npy_file(struct run *run, const char *path);

/* One store for all the chunks and files of a stage, in the run's arena. */
struct tensor_files *tensor_files_at(struct run *run, const char *path);

/* For the job's use, until the next call. */
struct weight_store *tensor_files_store(struct tensor_files *files, struct job *job);

/* Has the run write what was put in the store, together with its other results. */
void tensor_files_save(struct tensor_files *files);

#endif
