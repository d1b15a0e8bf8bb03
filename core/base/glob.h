/* Shell patterns. */
#ifndef CORE_BASE_GLOB_H
#define CORE_BASE_GLOB_H

#include "core/base/text.h"

/* As fnmatch without flags. A zero byte must follow each of the two. */
bool glob_matches(struct text pattern, struct text text);

#endif
