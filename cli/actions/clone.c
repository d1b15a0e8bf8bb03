/* Clones the selection, and says where the clones go and who uses them. */
#include "cli/actions/clone.h"

#include "cli/actions/dumps.h"
#include "core/clone/commands.h"

enum {
    MAX_TIMES = 10000000
};

struct settings {
    size_t times;
    bool has_times;
    const char *before, *after, *uses_in;
    struct text new_name; /* of --rename */
    struct text existing; /* the value or symbol of --replace-uses-with */
    bool replaces, replaces_uses, is_per_use, erases, deletes, drops_uses;

    /* Made from those and from the shared groups. */
    struct specialisation specialisation;
    bool together;
    struct selector *anchor, *users;
};

static void read_times(const struct flag_use *use)
{
    struct settings *settings = use->settings;
    if (!text_to_size(text_from(use->argument), &settings->times) || settings->times > MAX_TIMES)
        fail_at(use->context, use->argument, "expected a number of clones, at most %d", MAX_TIMES);
    settings->has_times = true;
}

#define INTO(reader, member) READ_INTO(reader, struct settings, member)

static const struct flag flags[] = {
    {"rename", "NAME", "rename the selection, and its uses with it", INTO(flag_name, new_name),
     .excludes = "name replace-uses replace-uses-with per-use",
     .example = "@kernel --rename conv -i test/"},
    {"delete", NULL, "remove the selection, and make no clone", INTO(flag_switch, deletes),
     .excludes = "times", .letter = 'd', .example = "--delete 'vector.print' a.mlir"},
    {"times", "N", "make this many clones", read_times, .letter = 'n'},
    {"before", "SEL", "put the clones before this op", INTO(flag_string, before),
     .excludes = "after"},
    {"after", "SEL", "put the clones after this op", INTO(flag_string, after)},
    {"replace", NULL, "change or move the original itself", INTO(flag_switch, replaces),
     .excludes = "replace-uses replace-uses-with per-use"},
    {"replace-uses", NULL, "move the uses to the clone", INTO(flag_switch, replaces_uses),
     .excludes = "replace-uses-with per-use"},
    {"replace-uses-with", "%V|@F", "move the uses to what exists, and make no clone",
     INTO(flag_reference, existing),
     .excludes = "per-use before after name visibility set unset bind op-name map"},
    {"per-use", NULL, "make one clone for each user", INTO(flag_switch, is_per_use),
     .excludes = "times delete before after"},
    {"uses-in", "SEL", "move only the uses in these ops", INTO(flag_string, uses_in),
     .needs = "replace-uses replace-uses-with per-use"},
    {"erase", NULL, "remove the originals after cloning", INTO(flag_switch, erases)},
    {"drop-uses", NULL, "feed the uses that remain from a cast", INTO(flag_switch, drops_uses),
     .needs = "erase delete"},
    {0},
};

static bool changes_users(const struct settings *settings)
{
    return settings->erases || settings->replaces || settings->replaces_uses ||
           settings->is_per_use || settings->existing.start;
}

static void prepare(struct stage *stage, void *argument)
{
    struct settings *settings = argument;
    struct context *context = &stage->run->context;
    const struct clone_settings *clone = settings_of(stage->options, &clone_option_flags);
    settings->specialisation = *(struct specialisation *)settings_of(stage->options, &change_flags);
    settings->specialisation.options = clone->options;
    settings->together = clone->together;
    if (settings->new_name.start) {
        settings->specialisation.name = settings->new_name;
        settings->replaces = true;
    }
    settings->erases |= settings->deletes;
    settings->times = settings->has_times ? settings->times : !settings->deletes;
    if ((settings->replaces || settings->replaces_uses) && settings->times != 1)
        fail_at(context, NULL, "--replace and --replace-uses need exactly one clone of each op");
    if (settings->existing.start && settings->has_times && settings->times)
        fail_at(context, NULL, "--replace-uses-with does not go with --times");
    if (settings->existing.start)
        require_whole_clones(context, &clone->options, false, "replace-uses-with");
    settings->anchor =
        stage_compile(stage, settings->before ? &settings->before : &settings->after, 1);
    stage->anchor = settings->anchor;
    stage->anchor_text = settings->before ? settings->before : settings->after;
    stage->is_before_anchor = settings->before != NULL;
    stage->specialisation = &settings->specialisation;
    settings->users = stage_compile(stage, &settings->uses_in, 1);
    stage->needs_references |= changes_users(settings) || settings->together || settings->anchor;
}

/* Null if the upkeep of a test sees to it. */
static struct op *select_anchor(struct job *job, const struct settings *settings)
{
    const char *option = settings->before ? "--before" : "--after";
    const char *selector = settings->before ? settings->before : settings->after;
    match_vector matches = matcher_select(job->matcher, settings->anchor);
    if (upkeep_places_cases(job))
        return NULL;
    if (!matches.count)
        fail_at(&job->context, selector, "%s needs one op, and this selects none in '%.200s'",
                option, job->chunk->source.name);
    if (matches.count > 1)
        fail_with_note(&job->context, selector, op_place(job->document, matches.items[1].op),
                       "this is the second",
                       "%s needs one op, and this selects %zu; narrow it, as with :nth(1)", option,
                       matches.count);
    return matches.items[0].op;
}

static struct users select_users(struct job *job, const struct settings *settings)
{
    if (!settings->users)
        return users_in(&job->context, NULL);
    match_vector matches = matcher_select(job->matcher, settings->users);
    if (!matches.count)
        warn_at(&job->context, settings->uses_in, "--uses-in selects nothing, so no use moves");
    return users_in(&job->context, &matches);
}

void clone_selection(struct job *job, struct rewriter *rewriter, op_vector *made)
{
    const struct settings *settings = settings_of(job->stage->options, &clone_action.own);
    const match_vector *selection = &job->selection;
    struct placement placement = {settings->anchor ? select_anchor(job, settings) : NULL,
                                  settings->before != NULL};
    struct users users = select_users(job, settings);
    for (size_t i = 0; job->chunk->is_in_log && changes_users(settings) && i < selection->count;
         i++)
        require_users_in_sight(job, selection->items[i].op);
    struct specialiser specialiser =
        specialiser_begin(rewriter, &settings->specialisation, selection);
    specialiser.lists_made |= made != NULL;
    specialiser.names_inner_symbols = selector_is_by_symbol(job->stage->selector);
    if (settings->existing.start)
        redirect_uses(rewriter, selection, &users, settings->existing);
    else if (settings->replaces)
        replace_ops(&specialiser, selection, placement);
    else if (settings->is_per_use)
        clone_per_user(&specialiser, selection, &users, settings->together);
    else
        clone_ops(&specialiser, selection,
                  (struct clone_plan){settings->times, settings->together, placement,
                                      settings->replaces_uses ? &users : NULL});
    specialiser_finish(&specialiser);
    if (settings->erases && !settings->replaces)
        erase_ops(rewriter, selection, settings->drops_uses);
    if (made)
        *made = specialiser.made;
}

static void edit(struct job *job, struct rewriter *rewriter)
{
    clone_selection(job, rewriter, NULL);
}

const struct action clone_action = {
    {"clone", .help = "copy each selected op, after itself (the default)"},
    "@kernel --name kernel_f16 --map f32=f16 a.mlir",
    ACTION_SELECTS | ACTION_EDITS,
    {"Places and users", flags, sizeof(struct settings), .prepare = prepare},
    {CLONE_GROUPS, FILTER_GROUPS},
    .run_chunk = edit_chunk,
    .edit = edit,
    .pass_over = copy_chunk,
};
