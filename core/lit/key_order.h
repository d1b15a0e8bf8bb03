/* MLIR prints the keys of a dictionary in sorted order, so a renamed key may change its place. */
#ifndef CORE_LIT_KEY_ORDER_H
#define CORE_LIT_KEY_ORDER_H

#include "core/lit/run_lines.h"

/* `renamed` has the lines of `old`, with other keys. This sorts its checks' dictionaries anew, in
 * place, where they were sorted and are spelled out. Returns the first check in `old` whose keys
 * may be out of order still, or null. */
const char *mend_key_order(const struct lit_test *test, struct text old, struct buffer *renamed);

#endif
