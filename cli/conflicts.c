/* The options that do not go together. */
#include "cli/options.h"

struct conflict {
    bool occurs;
    const char *message;
};

static bool reads_standard_input(const struct options *options)
{
    for (size_t i = 0; i < options->files.count; i++)
        if (strcmp(options->files.items[i], "-") == 0)
            return true;
    return false;
}

void options_check(struct context *context, const struct options *options)
{
    const struct edit_request *edit = &options->edit;
    enum action action = options->action;
    enum rewiring rewiring = edit->rewiring;
    bool places_or_rewires = options->anchor || options->has_times || edit->mapping_count ||
                             rewiring != REWIRE_NOTHING || edit->erases;
    bool changes_values = !edit->options.clones_operands || edit->options.has_result_types;
    bool shapes_clone = changes_values || !edit->options.clones_regions || edit->name.start ||
                        edit->visibility.start || edit->mapping_count || options->anchor;
    const struct conflict conflicts[] = {
        {options->output && options->in_place, "--output and --in-place do not go together"},
        {options->in_place && reads_standard_input(options),
         "--in-place needs a file, not standard input"},
        {options->in_place && action != ACTION_EDIT && action != ACTION_CAT &&
             action != ACTION_EXTRACT,
         "--in-place would replace the file with a listing"},
        {options->in_place && options->chunk,
         "--in-place with --chunk would lose the other chunks; use --split-input-file"},
        {options->files.count > 1 && !options->in_place && !action_lists(action) &&
             action != ACTION_EXPLAIN,
         "several files go only with --in-place, --list, --count or --json"},
        {action == ACTION_CAT && (options->selectors.count || options->pick),
         "--cat takes no selector"},
        {action == ACTION_CAT && (places_or_rewires || shapes_clone),
         "--cat makes no clones and no edits"},
        {action == ACTION_EXTRACT && (places_or_rewires || changes_values),
         "--extract goes with none of the options that place, rewire or erase ops, or change their "
         "operands or types"},
        {action != ACTION_EXTRACT && (options->each || options->declares_callees),
         "--each, --output-dir and --declare-callees need --extract"},
        {options->output_directory && (options->output || options->in_place),
         "--output-dir goes with neither --output nor --in-place"},
        {rewiring == REWIRE_PER_USER && (options->has_times || options->anchor),
         "--per-use decides the number and the places of the clones: leave out --times, --delete, "
         "--before and --after"},
        {(rewiring == REWIRE_REPLACE || rewiring == REWIRE_TO_CLONE) && edit->times != 1,
         "--replace and --replace-uses need exactly one clone of each op"},
        {rewiring == REWIRE_TO_EXISTING && (shapes_clone || (options->has_times && edit->times)),
         "--replace-uses-with makes no clone to name, place or change"},
        {options->uses_in && (rewiring == REWIRE_NOTHING || rewiring == REWIRE_REPLACE),
         "--uses-in needs --replace-uses, --replace-uses-with or --per-use"},
        {edit->drops_uses && !edit->erases, "--drop-uses needs --erase or --delete"},
    };
    for (size_t i = 0; i < COUNT_OF(conflicts); i++)
        if (conflicts[i].occurs)
            fail_at(context, NULL, "%s", conflicts[i].message);
}
