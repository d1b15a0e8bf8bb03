/* What a file has beyond its mode and owner: its ACL and its extended attributes. */
#ifndef CLI_SYSTEM_FILE_ATTRIBUTES_H
#define CLI_SYSTEM_FILE_ATTRIBUTES_H

#include <stdbool.h>

/* Gives the open file those of the file at `path`, and no ACL that it merely inherited. False
 * if one cannot be kept. */
bool file_attributes_copy(const char *path, int descriptor);

#endif
