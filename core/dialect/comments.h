/* The comments that MLIR's tools and test runner read. */
#ifndef CORE_DIALECT_COMMENTS_H
#define CORE_DIALECT_COMMENTS_H

#include "core/base/text.h"

#define SPLIT_MARKER "// -----"

/* The split marker that the comment starts with; no text if it is any other comment. */
static inline struct text comment_split_marker(struct text comment)
{
    struct text marker = TEXT(SPLIT_MARKER);
    return text_starts_with(comment, marker) ? (struct text){comment.start, marker.length}
                                             : NO_TEXT;
}

/* Whether it splits the file or runs a test, and so is about no op near it. */
static inline bool comment_belongs_to_file(struct text comment)
{
    return text_find(comment, TEXT(SPLIT_MARKER)) || text_find(comment, TEXT("RUN:"));
}

#endif
