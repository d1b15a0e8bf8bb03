/* Directories as inputs. */
#ifndef CLI_INPUT_TREE_H
#define CLI_INPUT_TREE_H

#include "core/base/vector.h"

typedef VECTOR(const char *) string_vector;

/* Appends `path`, or for a directory every *.mlir below it, sorted, and then returns true. Hidden
 * names and links to directories are left out. What cannot be searched is appended as it is, so
 * that it fails when it is read. */
bool tree_add(struct context *context, string_vector *paths, const char *path);

/* Drops each path that leads to the same file as an earlier one. */
void paths_keep_distinct(struct context *context, string_vector *paths);

#endif
