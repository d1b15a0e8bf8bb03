#include "cli/options.h"

#include "core/syntax/types.h"

#include <getopt.h>

enum {
    MAX_TIMES = 10000000
};

enum long_option {
    OPTION_AFTER = 256,
    OPTION_ALLOW_EMPTY,
    OPTION_BEFORE,
    OPTION_CAT,
    OPTION_CHUNK,
    OPTION_CLONE_ALL,
    OPTION_CLONE_NONE,
    OPTION_CLONE_OPERANDS,
    OPTION_CLONE_REGIONS,
    OPTION_DECLARE_CALLEES,
    OPTION_DROP_USES,
    OPTION_EACH,
    OPTION_ERASE,
    OPTION_EXPLAIN,
    OPTION_GENERIC,
    OPTION_JSON,
    OPTION_KEEP_GOING,
    OPTION_MAP,
    OPTION_NAME,
    OPTION_NO_OPERANDS,
    OPTION_NO_REGIONS,
    OPTION_ONLY_CLONES,
    OPTION_OPS,
    OPTION_OPT,
    OPTION_VERIFY,
    OPTION_ORIGINAL_RESULT_TYPES,
    OPTION_OUTPUT_DIR,
    OPTION_PER_USE,
    OPTION_PICK,
    OPTION_REPLACE,
    OPTION_REPLACE_USES,
    OPTION_REPLACE_USES_WITH,
    OPTION_SPLIT_INPUT_FILE,
    OPTION_TOGETHER,
    OPTION_USES_IN,
    OPTION_VISIBILITY,
};

static const struct option long_options[] = {
    {"after", required_argument, NULL, OPTION_AFTER},
    {"allow-empty", no_argument, NULL, OPTION_ALLOW_EMPTY},
    {"before", required_argument, NULL, OPTION_BEFORE},
    {"cat", no_argument, NULL, OPTION_CAT},
    {"chunk", required_argument, NULL, OPTION_CHUNK},
    {"clone-all", no_argument, NULL, OPTION_CLONE_ALL},
    {"clone-none", no_argument, NULL, OPTION_CLONE_NONE},
    {"clone-operands", optional_argument, NULL, OPTION_CLONE_OPERANDS},
    {"clone-regions", optional_argument, NULL, OPTION_CLONE_REGIONS},
    {"count", no_argument, NULL, 'c'},
    {"declare-callees", no_argument, NULL, OPTION_DECLARE_CALLEES},
    {"delete", no_argument, NULL, 'd'},
    {"drop-uses", no_argument, NULL, OPTION_DROP_USES},
    {"each", no_argument, NULL, OPTION_EACH},
    {"erase", no_argument, NULL, OPTION_ERASE},
    {"explain", no_argument, NULL, OPTION_EXPLAIN},
    {"extract", no_argument, NULL, 'x'},
    {"generic", no_argument, NULL, OPTION_GENERIC},
    {"help", no_argument, NULL, 'h'},
    {"in-place", no_argument, NULL, 'i'},
    {"json", no_argument, NULL, OPTION_JSON},
    {"keep-going", no_argument, NULL, OPTION_KEEP_GOING},
    {"list", no_argument, NULL, 'l'},
    {"map", required_argument, NULL, OPTION_MAP},
    {"name", required_argument, NULL, OPTION_NAME},
    {"no-operands", no_argument, NULL, OPTION_NO_OPERANDS},
    {"no-regions", no_argument, NULL, OPTION_NO_REGIONS},
    {"only-clones", no_argument, NULL, OPTION_ONLY_CLONES},
    {"ops", required_argument, NULL, OPTION_OPS},
    {"opt", required_argument, NULL, OPTION_OPT},
    {"verify", no_argument, NULL, OPTION_VERIFY},
    {"original-result-types", no_argument, NULL, OPTION_ORIGINAL_RESULT_TYPES},
    {"output", required_argument, NULL, 'o'},
    {"output-dir", required_argument, NULL, OPTION_OUTPUT_DIR},
    {"per-use", no_argument, NULL, OPTION_PER_USE},
    {"pick", required_argument, NULL, OPTION_PICK},
    {"replace", no_argument, NULL, OPTION_REPLACE},
    {"replace-uses", no_argument, NULL, OPTION_REPLACE_USES},
    {"replace-uses-with", required_argument, NULL, OPTION_REPLACE_USES_WITH},
    {"result-types", required_argument, NULL, 't'},
    {"select", required_argument, NULL, 's'},
    {"select-file", required_argument, NULL, 'f'},
    {"split-input-file", optional_argument, NULL, OPTION_SPLIT_INPUT_FILE},
    {"times", required_argument, NULL, 'n'},
    {"together", no_argument, NULL, OPTION_TOGETHER},
    {"uses-in", required_argument, NULL, OPTION_USES_IN},
    {"version", no_argument, NULL, 'V'},
    {"visibility", required_argument, NULL, OPTION_VISIBILITY},
    {0},
};

static bool parse_boolean(struct context *context, const char *argument)
{
    if (argument && strcmp(argument, "true") != 0 && strcmp(argument, "false") != 0)
        fail_at(context, argument, "expected true or false");
    return !argument || argument[0] == 't';
}

static struct text_list parse_types(struct context *context, const char *argument)
{
    struct lexer lexer;
    text_vector types = {0};
    lexer_init(&lexer, context, text_from(argument));
    if (lexer.kind != TOKEN_END && !read_type_list(&lexer, &types))
        lexer_fail_expected(&lexer, "a type");
    lexer_expect(&lexer, TOKEN_END, "',' or the end of the types");
    for (size_t i = 0; i < types.count; i++)
        check_type(context, types.items[i]);
    return (struct text_list){VECTOR_KEEP(context, &types), types.count};
}

static struct text parse_value_or_symbol(struct lexer *lexer)
{
    const char *start = lexer->start;
    struct text name;
    size_t number;
    if (!read_value_use(lexer, &name, &number) && !skip_symbol_reference(lexer))
        lexer_fail_expected(lexer, "%value or @symbol");
    return lexer_since(lexer, start);
}

static struct mapping_entry parse_mapping(struct context *context, const char *argument,
                                          bool is_pair)
{
    struct lexer lexer;
    lexer_init(&lexer, context, text_from(argument));
    struct mapping_entry entry = {parse_value_or_symbol(&lexer), NO_TEXT};
    if (is_pair) {
        lexer_expect(&lexer, '=', "'=', as in --map %a=%b");
        entry.to = parse_value_or_symbol(&lexer);
        if (entry.from.start[0] != entry.to.start[0])
            fail_at(context, entry.to.start, "a value maps to a value, and a symbol to a symbol");
    }
    lexer_expect(&lexer, TOKEN_END, "the end of the argument");
    return entry;
}

static void set_action(struct context *context, struct options *options, enum action action)
{
    if (options->action != ACTION_EDIT && options->action != action)
        fail_at(context, NULL,
                "give only one of --cat, --only-clones, --extract, --list, --count, --json and "
                "--explain");
    options->action = action;
}

static void set_rewiring(struct context *context, struct options *options, enum rewiring rewiring)
{
    if (options->edit.rewiring != REWIRE_NOTHING && options->edit.rewiring != rewiring)
        fail_at(context, NULL,
                "give only one of --replace, --replace-uses, --replace-uses-with and --per-use");
    options->edit.rewiring = rewiring;
}

static void set_anchor(struct context *context, struct options *options, bool is_before)
{
    if (options->anchor)
        fail_at(context, NULL, "give only one --before or --after");
    options->anchor = optarg;
    options->edit.is_before_anchor = is_before;
}

static void set_times(struct context *context, struct options *options, const char *argument)
{
    size_t times;
    if (!text_to_size(text_from(argument), &times) || times > MAX_TIMES)
        fail_at(context, argument, "expected a number of clones, at most %d", MAX_TIMES);
    options->edit.times = times;
    options->has_times = true;
}

static struct text nonempty(struct context *context, const char *option)
{
    if (!optarg[0])
        fail_at(context, NULL, "%s cannot be empty", option);
    return text_from(optarg);
}

static bool apply_clone_option(struct context *context, struct clone_options *clone, int option)
{
    switch (option) {
    case OPTION_CLONE_ALL:
        *clone = CLONE_ALL;
        return true;
    case OPTION_CLONE_NONE:
        *clone = (struct clone_options){0};
        return true;
    case OPTION_CLONE_REGIONS:
    case OPTION_NO_REGIONS:
        clone->clones_regions = option == OPTION_CLONE_REGIONS && parse_boolean(context, optarg);
        return true;
    case OPTION_CLONE_OPERANDS:
    case OPTION_NO_OPERANDS:
        clone->clones_operands = option == OPTION_CLONE_OPERANDS && parse_boolean(context, optarg);
        return true;
    case 't':
    case OPTION_ORIGINAL_RESULT_TYPES:
        clone->has_result_types = option == 't';
        clone->result_types = option == 't' ? parse_types(context, optarg) : (struct text_list){0};
        return true;
    default:
        return false;
    }
}

static bool apply_edit_option(struct context *context, struct options *options, int option)
{
    struct edit_request *edit = &options->edit;
    switch (option) {
    case OPTION_NAME:
        edit->name = nonempty(context, "--name");
        break;
    case OPTION_VISIBILITY:
        edit->visibility = text_from(optarg);
        if (!is_visibility(edit->visibility))
            fail_at(context, optarg, "expected public, private or nested");
        break;
    case 'n':
        set_times(context, options, optarg);
        break;
    case OPTION_BEFORE:
    case OPTION_AFTER:
        set_anchor(context, options, option == OPTION_BEFORE);
        break;
    case OPTION_MAP:
        VECTOR_PUSH(context, &options->mappings, parse_mapping(context, optarg, true));
        break;
    case OPTION_TOGETHER:
        edit->together = true;
        break;
    case OPTION_REPLACE_USES:
        set_rewiring(context, options, REWIRE_TO_CLONE);
        break;
    case OPTION_REPLACE_USES_WITH:
        set_rewiring(context, options, REWIRE_TO_EXISTING);
        edit->existing = parse_mapping(context, optarg, false).from;
        break;
    case OPTION_PER_USE:
        set_rewiring(context, options, REWIRE_PER_USER);
        break;
    case OPTION_REPLACE:
        set_rewiring(context, options, REWIRE_REPLACE);
        break;
    case OPTION_USES_IN:
        options->uses_in = optarg;
        break;
    case 'd':
        set_times(context, options, "0");
        edit->erases = true;
        break;
    case OPTION_ERASE:
        edit->erases = true;
        break;
    case OPTION_DROP_USES:
        edit->drops_uses = true;
        break;
    default:
        return apply_clone_option(context, &edit->options, option);
    }
    return true;
}

static bool apply_action_option(struct context *context, struct options *options, int option)
{
    static const int actions[] = {
        [ACTION_CAT] = OPTION_CAT,
        [ACTION_ONLY_CLONES] = OPTION_ONLY_CLONES,
        [ACTION_EXTRACT] = 'x',
        [ACTION_LIST] = 'l',
        [ACTION_COUNT] = 'c',
        [ACTION_JSON] = OPTION_JSON,
        [ACTION_EXPLAIN] = OPTION_EXPLAIN,
    };
    for (size_t action = ACTION_CAT; action < COUNT_OF(actions); action++) {
        if (actions[action] == option) {
            set_action(context, options, (enum action)action);
            return true;
        }
    }
    return false;
}

static bool apply_option(struct context *context, struct options *options, int option)
{
    switch (option) {
    case 's':
    case 'f':
        VECTOR_PUSH(context, &options->selectors,
                    (struct selector_argument){optarg, option == 'f'});
        break;
    case OPTION_PICK:
        options->pick = optarg + (optarg[0] == '$');
        break;
    case OPTION_DECLARE_CALLEES:
        options->declares_callees = true;
        break;
    case OPTION_OUTPUT_DIR:
        options->output_directory = nonempty(context, "--output-dir").start;
        options->each = true;
        break;
    case OPTION_EACH:
        options->each = true;
        break;
    case 'o':
        options->output = nonempty(context, "--output").start;
        break;
    case 'i':
        options->in_place = true;
        break;
    case OPTION_GENERIC:
        options->edit.all_generic = true;
        break;
    case OPTION_OPT:
        options->compiler = optarg;
        break;
    case OPTION_VERIFY:
        options->verifies = true;
        break;
    case OPTION_OPS:
        VECTOR_PUSH(context, &options->definition_files, optarg);
        break;
    case OPTION_ALLOW_EMPTY:
        options->allows_empty = true;
        break;
    case OPTION_SPLIT_INPUT_FILE:
        options->marker = optarg ? nonempty(context, "the marker").start : DEFAULT_MARKER;
        break;
    case OPTION_CHUNK:
        options->chunk = nonempty(context, "--chunk").start;
        break;
    case OPTION_KEEP_GOING:
        options->keeps_going = true;
        break;
    default:
        return apply_action_option(context, options, option) ||
               apply_edit_option(context, options, option);
    }
    return true;
}

static _Noreturn void fail_bad_option(struct context *context, int option, const char *argument)
{
    const char short_name[] = {'-', (char)optopt, 0};
    if (optopt > 0 && optopt < OPTION_AFTER && strncmp(argument, "--", 2) != 0)
        argument = short_name;
    fail_at(context, NULL,
            option == ':'                  ? "the option '%.*s' needs an argument; see --help"
            : optopt && argument[1] == '-' ? "the option '%.*s' takes no argument; see --help"
                                           : "unknown option '%.*s'; see --help",
            TEXT_SHOWN(text_from(argument)));
}

void options_parse(struct context *context, int argc, char **argv, struct options *options)
{
    *options = (struct options){.edit = {.options = CLONE_ALL, .times = 1}};
    optind = 0;
    for (int option;
         (option = getopt_long(argc, argv, ":cdf:hiln:o:s:t:Vx", long_options, NULL)) != -1;) {
        if (option == 'h' || option == 'V') {
            options->action = option == 'h' ? ACTION_HELP : ACTION_VERSION;
            return;
        }
        if (!apply_option(context, options, option))
            fail_bad_option(context, option, argv[optind - 1]);
    }
    options->edit.mappings = options->mappings.items;
    options->edit.mapping_count = options->mappings.count;
    options_take_operands(context, options, argv + optind, (size_t)(argc - optind));
    options_check(context, options);
}
