#include "cli/options/flag_readers.h"

enum {
    /* These ignore the first release's edit flags, so that `-l` added to an edit shows its ops. */
    IGNORED = FOR(LIST) | FOR(COUNT) | FOR(JSON) | FOR(EXPLAIN),
    EDITS = FOR_CLONING | IGNORED,
    DEFAULTS = EDITS | FOR(CAT) | FOR(EXTRACT), /* for what may leave everything as it is */
    WHOLE_FILES = FOR_COPYING | FOR(EXTRACT),
    CHUNKED = FOR_ALL & ~FOR(REDUCE),
};

#define INTO(reader, member) .read = (reader), .field = offsetof(struct options, member)
#define WITH(reader, constant) .read = (reader), .value = (constant)
#define CHOOSES(name) 1 << ACTION_##name, .action = ACTION_##name
#define ONE_OF(role, others) .roles = (role) | (others), .excludes = (role)
#define LATE .is_late = true

/* clang-format off */
const struct flag flags[] = {
    {"select", ARGUMENT, FOR_SELECTING | FOR(DIFF), WITH(flag_selector, false), .letter = 's'},
    {"select-file", ARGUMENT, FOR_SELECTING | FOR(DIFF), WITH(flag_selector, true), .letter = 'f'},
    {"pick", ARGUMENT, FOR_SELECTING | FOR(DIFF), .read = flag_pick},
    {"allow-empty", NO_ARGUMENT, CHUNKED, INTO(flag_switch, allows_empty)},

    {"clone-all", NO_ARGUMENT, DEFAULTS, WITH(flag_clone_preset, true)},
    {"clone-none", NO_ARGUMENT, DEFAULTS, WITH(flag_clone_preset, false)},
    {"clone-regions", OPTIONAL_ARGUMENT, DEFAULTS,
        INTO(flag_boolean, variation.options.clones_regions), .value = true},
    {"clone-operands", OPTIONAL_ARGUMENT, DEFAULTS,
        INTO(flag_boolean, variation.options.clones_operands), .value = true},
    {"no-regions", NO_ARGUMENT, EDITS | FOR(EXTRACT),
        INTO(flag_boolean, variation.options.clones_regions), .roles = ROLE_SHAPES},
    {"no-operands", NO_ARGUMENT, EDITS,
        INTO(flag_boolean, variation.options.clones_operands), .roles = ROLE_SHAPES},
    {"result-types", ARGUMENT, EDITS, .read = flag_result_types, .roles = ROLE_SHAPES, .letter = 't'},
    {"original-result-types", NO_ARGUMENT, DEFAULTS, .read = flag_result_types},

    {"set", ARGUMENT, FOR_CLONING, WITH(flag_attribute, false), .roles = ROLE_SHAPES, LATE},
    {"unset", ARGUMENT, FOR_CLONING, WITH(flag_attribute, true), .roles = ROLE_SHAPES, LATE},
    {"bind", ARGUMENT, FOR_CLONING, .read = flag_bind, .roles = ROLE_SHAPES, LATE},
    {"op-name", ARGUMENT, FOR_CLONING, .read = flag_op_name, .roles = ROLE_SHAPES, LATE},
    {"map", ARGUMENT, EDITS, .read = flag_map, .roles = ROLE_SHAPES},
    {"together", NO_ARGUMENT, DEFAULTS, INTO(flag_switch, together)},

    {"name", ARGUMENT, EDITS | FOR(EXTRACT) | FOR(OUTLINE), .read = flag_name, .roles = ROLE_SHAPES},
    {"visibility", ARGUMENT, EDITS | FOR(EXTRACT), .read = flag_visibility, .roles = ROLE_SHAPES},
    {"times", ARGUMENT, EDITS, .read = flag_times, .roles = ROLE_COUNTS, .letter = 'n'},
    {"before", ARGUMENT, EDITS, WITH(flag_anchor, true), .roles = ROLE_PLACES},
    {"after", ARGUMENT, EDITS, WITH(flag_anchor, false), .roles = ROLE_PLACES},

    {"replace", NO_ARGUMENT, EDITS, WITH(flag_rewiring, REWIRE_REPLACE), ONE_OF(ROLE_REWIRES, 0)},
    {"replace-uses", NO_ARGUMENT, EDITS, WITH(flag_rewiring, REWIRE_TO_CLONE),
        ONE_OF(ROLE_REWIRES, ROLE_MOVES_SOME_USES)},
    {"replace-uses-with", ARGUMENT, EDITS, WITH(flag_rewiring, REWIRE_TO_EXISTING),
        ONE_OF(ROLE_REWIRES, ROLE_MOVES_SOME_USES) | ROLE_SHAPES | ROLE_PLACES},
    {"per-use", NO_ARGUMENT, EDITS, WITH(flag_rewiring, REWIRE_PER_USER),
        ONE_OF(ROLE_REWIRES, ROLE_MOVES_SOME_USES) | ROLE_COUNTS | ROLE_PLACES},
    {"uses-in", ARGUMENT, EDITS, INTO(flag_string, uses_in), .needs = ROLE_MOVES_SOME_USES},
    {"erase", NO_ARGUMENT, EDITS, INTO(flag_switch, erases), .roles = ROLE_ERASES},
    {"delete", NO_ARGUMENT, EDITS, .read = flag_delete, .roles = ROLE_ERASES | ROLE_COUNTS,
        .letter = 'd'},
    {"drop-uses", NO_ARGUMENT, EDITS, INTO(flag_switch, drops_uses), .needs = ROLE_ERASES},

    {"extract", NO_ARGUMENT, CHOOSES(EXTRACT), .letter = 'x'},
    {"outline", NO_ARGUMENT, CHOOSES(OUTLINE), LATE},
    {"inline", NO_ARGUMENT, CHOOSES(INLINE), LATE},
    {"each", NO_ARGUMENT, FOR(EXTRACT) | FOR(OUTLINE), INTO(flag_switch, each)},
    {"declare-callees", NO_ARGUMENT, FOR(EXTRACT), INTO(flag_switch, declares_callees)},
    {"return", ARGUMENT, FOR(EXTRACT), INTO(flag_list, returned), LATE},
    {"keep-signature", NO_ARGUMENT, FOR(EXTRACT), INTO(flag_switch, keeps_signature), LATE},

    {"weights", ARGUMENT, WHOLE_FILES, .read = flag_weights, .roles = ROLE_REPLACES_WEIGHTS, LATE},
    {"weights-over", ARGUMENT, WHOLE_FILES, .read = flag_weights_over,
        .needs = ROLE_REPLACES_WEIGHTS, LATE},
    {"strip", ARGUMENT, WHOLE_FILES, .read = flag_strip, LATE},

    {"reduce", ARGUMENT, CHOOSES(REDUCE), INTO(flag_nonempty, test), LATE},
    {"fails-with", ARGUMENT, FOR(REDUCE), INTO(flag_list, failure_texts), LATE},
    {"crashes", NO_ARGUMENT, FOR(REDUCE), INTO(flag_switch, wants_crash), LATE},
    {"timeout", ARGUMENT, FOR(REDUCE), .read = flag_timeout, LATE},
    {"keep", ARGUMENT, FOR(REDUCE), INTO(flag_list, kept), LATE},

    {"cat", NO_ARGUMENT, CHOOSES(CAT)},
    {"only-clones", NO_ARGUMENT, CHOOSES(ONLY_CLONES)},
    {"list", NO_ARGUMENT, CHOOSES(LIST), .letter = 'l'},
    {"count", NO_ARGUMENT, CHOOSES(COUNT), .letter = 'c'},
    {"json", NO_ARGUMENT, CHOOSES(JSON)},
    {"stats", NO_ARGUMENT, CHOOSES(STATS), LATE},
    {"dot", NO_ARGUMENT, CHOOSES(DOT), LATE},
    {"history", NO_ARGUMENT, CHOOSES(HISTORY), LATE},
    {"diff", NO_ARGUMENT, CHOOSES(DIFF), LATE},
    {"explain", NO_ARGUMENT, CHOOSES(EXPLAIN)},
    {"help", NO_ARGUMENT, CHOOSES(HELP), .letter = 'h'},
    {"version", NO_ARGUMENT, CHOOSES(VERSION), .letter = 'V'},

    {"split-input-file", OPTIONAL_ARGUMENT, CHUNKED, .read = flag_marker},
    {"chunk", ARGUMENT, CHUNKED & ~FOR(HISTORY), INTO(flag_nonempty, chunk),
        .roles = ROLE_DROPS_CHUNKS},
    {"keep-going", NO_ARGUMENT, CHUNKED, INTO(flag_switch, keeps_going)},
    {"ops", ARGUMENT, FOR_ALL, INTO(flag_list, definition_files)},
    {"opt", ARGUMENT, FOR_ALL, INTO(flag_string, compiler), LATE},
    {"jobs", ARGUMENT, FOR_ALL, .read = flag_jobs, .letter = 'j', LATE},

    {"output", ARGUMENT, FOR_ALL, INTO(flag_nonempty, output), ONE_OF(ROLE_DIRECTS_OUTPUT, 0),
        .letter = 'o'},
    {"in-place", NO_ARGUMENT, WHOLE_FILES | FOR(REDUCE), INTO(flag_switch, in_place),
        ONE_OF(ROLE_DIRECTS_OUTPUT, 0) | ROLE_DROPS_CHUNKS, .letter = 'i'},
    {"output-dir", ARGUMENT, FOR(EXTRACT) | FOR(CAT), INTO(flag_nonempty, output_directory),
        ONE_OF(ROLE_DIRECTS_OUTPUT, 0)},
    {"generic", NO_ARGUMENT, WHOLE_FILES | EDITS, INTO(flag_switch, all_generic)},
    {"verify", NO_ARGUMENT, WHOLE_FILES, INTO(flag_switch, verifies), LATE},
};
/* clang-format on */

const size_t flag_count = COUNT_OF(flags);

/* Names the flags that choose one of `actions` or have one of `roles`. */
static _Noreturn void fail_needing(struct context *context, const struct flag *flag, int actions,
                                   int roles)
{
    string_vector names = {0};
    for (const struct flag *other = flags; other < flags + flag_count; other++)
        if ((other->action && action_in(other->action, actions)) || other->roles & roles)
            VECTOR_PUSH(context, &names, other->name);
    struct buffer list = {.context = context};
    for (size_t i = 0; i < names.count; i++) {
        buffer_string(&list, !i ? "--" : i + 1 < names.count ? ", --" : " or --");
        buffer_string(&list, names.items[i]);
    }
    fail_at(context, NULL, "--%s needs %s", flag->name, buffer_text(&list).start);
}

static void check_flag(struct context *context, const struct flag *flag, enum action action,
                       const bool *given)
{
    bool applies = action_in(action, flag->actions);
    int roles = 0;
    for (const struct flag *other = flags; other < flags + flag_count; other++) {
        if (!given[other - flags] || other == flag)
            continue;
        if (flag->excludes & other->roles || (!applies && action && other->action == action))
            fail_at(context, NULL, "--%s does not go with --%s", flag->name, other->name);
        roles |= other->roles;
    }
    if (!applies)
        fail_needing(context, flag, flag->actions, 0);
    if (flag->needs && !(flag->needs & roles))
        fail_needing(context, flag, 0, flag->needs);
}

void flags_check(struct context *context, enum action action, const bool *given)
{
    for (size_t i = 0; i < flag_count; i++)
        if (given[i])
            check_flag(context, &flags[i], action, given);
}
