/* Readers of flags' arguments into the options. Each fails with a place in a bad argument. */
#ifndef CLI_OPTIONS_FLAG_READERS_H
#define CLI_OPTIONS_FLAG_READERS_H

#include "cli/options/flags.h"

/* These store in the flag's field. */
void flag_switch(const struct flag_use *use);
void flag_string(const struct flag_use *use);
void flag_nonempty(const struct flag_use *use);
void flag_list(const struct flag_use *use);
void flag_boolean(const struct flag_use *use); /* without an argument, the flag's value */

/* These store the flag's value too. */
void flag_selector(const struct flag_use *use);
void flag_clone_preset(const struct flag_use *use);
void flag_anchor(const struct flag_use *use);
void flag_rewiring(const struct flag_use *use);

void flag_pick(const struct flag_use *use);
void flag_result_types(const struct flag_use *use);
void flag_name(const struct flag_use *use);
void flag_visibility(const struct flag_use *use);
void flag_times(const struct flag_use *use);
void flag_delete(const struct flag_use *use);
void flag_map(const struct flag_use *use);
void flag_attribute(const struct flag_use *use);
void flag_bind(const struct flag_use *use);
void flag_op_name(const struct flag_use *use);
void flag_weights(const struct flag_use *use);
void flag_weights_over(const struct flag_use *use);
void flag_strip(const struct flag_use *use);
void flag_jobs(const struct flag_use *use);
void flag_timeout(const struct flag_use *use);
void flag_marker(const struct flag_use *use);

#endif
