/* The order of a round. It is tuned for few tests: coarse steps come first. */
#include "core/reduce/steps.h"

const struct step steps[] = {
    {"strip", list_clutter, strip_clutter, false},
    {"drop symbols", list_symbols, cut_ops, false},
    {"declare functions", list_bodies, declare_functions, false},
    {"cut ops", list_ops_in_bodies, cut_ops, false},
    {"straighten", list_control_flow, straighten_regions, false},
    {"return early", list_branches, return_early, false},
    {"force branches", list_choices, force_branches, false},
    {"drop blocks", list_needless_blocks, drop_blocks, false},
    {"unwrap", list_wrappers, unwrap_regions, false},
    {"drop results", list_function_results, drop_function_results, false},
    {"drop carried values", list_carried_values, drop_carried_values, false},
    {"drop block arguments", list_block_arguments, drop_block_arguments, false},
    {"drop operands", list_optional_operands, drop_operands, false},
    {"drop arguments", list_unused_arguments, drop_arguments, false},
    {"inline", list_only_calls, inline_only_calls, false},
    {"drop attributes", list_attributes, drop_attributes, false},
    {"delete ops", list_ops_by_depth, delete_ops, false},
    {"delete ops alone", list_ops_by_depth, delete_ops_alone, false},
    {"empty regions", list_lone_terminators, empty_regions, false},
    {"splat small data", list_whole_text, splat_small_data, false},
    {"merge arguments", list_twin_arguments, drop_arguments, true},
    {"shorten names", list_kinds_of_name, shorten_names, true},
};

const size_t step_count = COUNT_OF(steps);

_Static_assert(COUNT_OF(steps) <= MAX_STEPS, "a schedule has a bit for each step");
