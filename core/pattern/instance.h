/* Writes a rule's replacement out for one match. Internal to core/pattern/. */
#ifndef CORE_PATTERN_INSTANCE_H
#define CORE_PATTERN_INSTANCE_H

#include "core/pattern/copying.h"

void instance_begin(struct instance *instance, const struct rewrite_rule *rule,
                    struct pattern_match match);

/* Fills `operands`, and for a replacement of ops all the rest. Each op gets `location`, which may
 * be no text. */
void instance_write(struct instance *instance, struct text location);

/* How the text spells the value that takes the place of that result of the root. */
struct text instance_result_name(struct instance *instance, size_t number);

#endif
