/* The order of a round. It is tuned for few tests: coarse steps come first. */
#include "core/reduce/steps.h"

const struct step steps[] = {
    {"strip", list_clutter, strip_clutter, .order = NO_STAND_INS},
    {"drop passes", list_passes, drop_passes, .order = NO_STAND_INS},
    {"run passes", list_leading_passes, run_leading_passes, .order = NO_STAND_INS},
    {"drop symbols", list_symbols, cut_ops, .order = NEW_ARGUMENT_FIRST},
    {"inline", list_only_calls, inline_only_calls, .lets_loops_end = true},
    {"declare functions", list_bodies, declare_functions, .order = NO_STAND_INS},
    {"cut ops", list_ops_in_bodies, cut_ops, .order = NEW_ARGUMENT_FIRST},
    {"straighten", list_control_flow, straighten_regions, .lets_loops_end = true},
    {"return early", list_branches, return_early, .order = NO_STAND_INS},
    {"force branches", list_choices, force_branches, .order = NO_STAND_INS},
    {"drop blocks", list_needless_blocks, drop_blocks, .lets_loops_end = true},
    {"unwrap", list_wrappers, unwrap_regions, .order = NEW_ARGUMENT_FIRST},
    {"end loops", list_running_loops, end_loops, .is_once = true, .lets_loops_end = true},
    {"drop results", list_function_results, drop_function_results, .order = NEW_ARGUMENT_FIRST},
    {"drop carried values", list_carried_values, drop_carried_values, .order = NEW_ARGUMENT_LAST},
    {"drop block arguments", list_block_arguments, drop_block_arguments,
     .order = NEW_ARGUMENT_LAST},
    {"delete ops", list_ops_by_depth, delete_ops, .order = NEW_ARGUMENT_LAST},
    {"drop operands", list_optional_operands, drop_operands, .order = NO_STAND_INS},
    {"drop arguments", list_unused_arguments, drop_arguments, .order = NO_STAND_INS},
    {"drop attributes", list_attributes, drop_attributes, .order = NO_STAND_INS},
    {"delete ops alone", list_ops_by_depth, delete_ops_alone, .order = NO_NEW_ARGUMENT},
    {"unwrap in place", list_wrappers, unwrap_regions, .order = NO_NEW_ARGUMENT},
    {"empty regions", list_lone_terminators, empty_regions, .order = NO_STAND_INS},
    {"splat small data", list_whole_text, splat_small_data, .order = NO_STAND_INS},
    {"expand aliases", list_aliases, expand_aliases, .order = NO_STAND_INS},
    {"shrink sizes", list_sizes, shrink_sizes, .order = NO_STAND_INS},
    {"merge arguments", list_duplicate_arguments, drop_arguments, .is_polish = true},
    {"shorten names", list_kinds_of_name, shorten_names, .is_polish = true},
};

const size_t step_count = COUNT_OF(steps);

_Static_assert(COUNT_OF(steps) <= MAX_STEPS, "a schedule has a bit for each step");
