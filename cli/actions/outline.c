#include "core/extract/outline.h"

#include "cli/actions/changes.h"
#include "cli/actions/rewriting.h"

struct settings {
    bool is_each;
    struct outlining outlining;
};

static const struct flag flags[] = {
    {"each", NULL, "make one function for each match",
     READ_INTO(flag_switch, struct settings, is_each)},
    {"unique", NULL, "let equal matches share a function",
     READ_INTO(flag_switch, struct settings, outlining.shares_functions), .needs = "each"},
    {"name", "NAME", "name the new function; {n} is filled in",
     READ_INTO(flag_name, struct settings, outlining.name)},
    {"copy-constants", NULL, "copy constants into the function, and pass none",
     READ_INTO(flag_switch, struct settings, outlining.copies_constants)},
    {0},
};

static void prepare(struct stage *stage, void *settings)
{
    stage->selects_each = ((struct settings *)settings)->is_each;
}

static void edit(struct job *job, struct rewriter *rewriter)
{
    const struct settings *settings = job->stage->settings;
    match_groups groups = job->groups;
    outline_ops(rewriter, groups.count ? groups.items : &job->selection,
                groups.count ? groups.count : 1, settings->outlining);
}

const struct action outline_action = {
    {"outline", .help = "move the selection into a new function"},
    "--outline --each scf.for --name 'loop{n}' a.mlir",
    ACTION_SELECTS | ACTION_EDITS,
    {NULL, flags, sizeof(struct settings), .prepare = prepare},
    {FILTER_GROUPS},
    .run_chunk = edit_chunk,
    .edit = edit,
    .pass_over = copy_chunk,
};
