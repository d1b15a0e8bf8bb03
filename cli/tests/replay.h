/* Does an edit as the program does, but in a document that the test keeps. */
#ifndef CLI_TESTS_REPLAY_H
#define CLI_TESTS_REPLAY_H

#include "core/ir/ir.h"

/* `arguments` give one stage, whose action has an `edit`. It commits, and prints nothing. */
void replay_edit(struct document *document, const char *const *arguments);

#endif
