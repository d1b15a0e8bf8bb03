#include "cli/actions/changes.h"

#include "core/syntax/quoting.h"
#include "core/syntax/types.h"

/* CloneOptions */

static void read_preset(const struct flag_use *use)
{
    *(struct clone_options *)flag_field(use) =
        use->flag->value ? CLONE_ALL : (struct clone_options){0};
}

static void read_boolean(const struct flag_use *use)
{
    *(bool *)flag_field(use) =
        use->argument ? !flag_choose(use, text_from(use->argument)) : use->flag->value != 0;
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

static void read_types(const struct flag_use *use)
{
    struct clone_options *clone = flag_field(use);
    clone->has_result_types = use->argument != NULL;
    clone->result_types =
        use->argument ? parse_types(use->context, use->argument) : (struct text_list){0};
}

#define INTO(reader, member) READ_INTO(reader, struct clone_settings, member)

static const struct flag clone_options[] = {
    {"clone-all", NULL, "clone operands and regions (the default)", INTO(read_preset, options),
     .value = true},
    {"clone-none", NULL, "clone neither operands nor regions", INTO(read_preset, options)},
    {"clone-regions", "[=true|false]", "whether to clone the regions",
     INTO(read_boolean, options.clones_regions), .value = true, .repeats = true},
    {"clone-operands", "[=true|false]", "whether to clone the operands",
     INTO(read_boolean, options.clones_operands), .value = true, .repeats = true},
    {"no-regions", NULL, "leave the regions empty", INTO(read_boolean, options.clones_regions)},
    {"no-operands", NULL, "leave out the operands", INTO(read_boolean, options.clones_operands)},
    {"result-types", "TYPES", "give the clone these result types", INTO(read_types, options),
     .letter = 't', .repeats = true},
    {"original-result-types", NULL, "keep the result types (the default)",
     INTO(read_types, options)},
    {"together", NULL, "clone the whole selection under one mapping", INTO(flag_switch, together)},
    {0},
};

static const struct clone_settings clone_all = {
    .options = {.clones_regions = true, .clones_operands = true}};

const struct flag_group clone_option_flags = {"CloneOptions", clone_options, sizeof clone_all,
                                              .defaults = &clone_all};

void require_whole_clones(struct context *context, const struct clone_options *options,
                          bool may_drop_regions, const char *flag)
{
    if (!options->clones_regions && !may_drop_regions)
        fail_at(context, NULL, "--no-regions does not go with --%s", flag);
    if (!options->clones_operands || options->has_result_types)
        fail_at(context, NULL, "--%s does not go with --%s",
                options->clones_operands ? "result-types" : "no-operands", flag);
}

/* Changes */

static struct specialisation *variation_of(const struct flag_use *use)
{
    return use->settings;
}

void flag_name(const struct flag_use *use)
{
    struct text name = text_from(use->argument + (*use->argument == '@' || *use->argument == '%'));
    if (!name.length)
        fail_at(use->context, NULL, "--%s cannot be empty", use->flag->name);
    *(struct text *)flag_field(use) = name;
}

void flag_visibility(const struct flag_use *use)
{
    flag_choose(use, text_from(use->argument));
    *(struct text *)flag_field(use) = text_from(use->argument);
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

static struct text parse_type(struct lexer *lexer)
{
    const char *start = lexer->start;
    if (!skip_type(lexer))
        lexer_fail_expected(lexer, "a type");
    check_type(lexer->context, lexer_since(lexer, start));
    return lexer_since(lexer, start);
}

static void read_map(const struct flag_use *use)
{
    struct lexer lexer;
    lexer_init(&lexer, use->context, text_from(use->argument));
    bool maps_type = lexer.start[0] != '%' && lexer.start[0] != '@';
    struct text (*parse)(struct lexer *) = maps_type ? parse_type : parse_value_or_symbol;
    struct mapping_entry entry = {parse(&lexer), NO_TEXT};
    lexer_expect(&lexer, '=', maps_type ? "'=', as in --map f32=f16" : "'=', as in --map %a=%b");
    entry.to = parse(&lexer);
    if (!maps_type && entry.from.start[0] != entry.to.start[0])
        fail_at(use->context, entry.to.start, "a value maps to a value, and a symbol to a symbol");
    lexer_expect(&lexer, TOKEN_END, "the end of the argument");
    if (maps_type)
        VECTOR_PUSH(use->context, &variation_of(use)->type_mappings, entry);
    else
        VECTOR_PUSH(use->context, &variation_of(use)->mappings, entry);
}

static struct text parse_last_attribute(struct lexer *lexer)
{
    const char *start = lexer->start;
    if (!skip_attribute(lexer))
        lexer_fail_expected(lexer, "an attribute, such as 1, \"text\" or [0, 1]");
    struct text attribute = lexer_since(lexer, start);
    lexer_expect(lexer, TOKEN_END, "the end of the attribute");
    return attribute;
}

static void read_attribute(const struct flag_use *use)
{
    struct lexer lexer;
    lexer_init(&lexer, use->context, text_from(use->argument));
    struct text key = lexer_text(&lexer);
    if (!lexer_accept(&lexer, TOKEN_IDENTIFIER))
        lexer_expect(&lexer, TOKEN_STRING, "an attribute's name");
    struct attribute_change change = {unquote(use->context, key), NO_TEXT, use->flag->value != 0};
    if (!change.key.length)
        fail_at(use->context, key.start, "an attribute's name cannot be empty");
    if (text_is(change.key, "sym_name"))
        fail_at(use->context, key.start, "use --name to name a symbol, so that its uses follow");
    if (!change.removes && lexer_accept(&lexer, '='))
        change.value = parse_last_attribute(&lexer);
    lexer_expect(&lexer, TOKEN_END,
                 change.removes ? "the end of the name" : "'=' or the end of the name");
    VECTOR_PUSH(use->context, &variation_of(use)->attribute_changes, change);
}

static void read_binding(const struct flag_use *use)
{
    struct lexer lexer;
    lexer_init(&lexer, use->context, text_from(use->argument));
    struct mapping_entry binding = {lexer_text(&lexer), NO_TEXT};
    lexer_expect(&lexer, TOKEN_VALUE, "an argument, as in --bind %n=4");
    lexer_expect(&lexer, '=', "'=', as in --bind %n=4");
    binding.to = parse_last_attribute(&lexer);
    VECTOR_PUSH(use->context, &variation_of(use)->bindings, binding);
}

static void read_op_name(const struct flag_use *use)
{
    struct text name = text_from(use->argument);
    if (!byte_is(*name.start, BYTE_LETTER) || *bytes_skip(name.start, BYTE_IDENTIFIER) ||
        !text_has(name, '.'))
        fail_at(use->context, name.start,
                "expected an op's name with its dialect, such as arith.subi");
    variation_of(use)->op_name = name;
}

void flag_reference(const struct flag_use *use)
{
    struct lexer lexer;
    lexer_init(&lexer, use->context, text_from(use->argument));
    *(struct text *)flag_field(use) = parse_value_or_symbol(&lexer);
    lexer_expect(&lexer, TOKEN_END, "the end of the argument");
}

static const struct flag changes[] = {
    {"name", "NAME", "name the clone; {name} and {n} are filled in",
     READ_INTO(flag_name, struct specialisation, name)},
    {"visibility", "public|private|nested", "set the visibility of a symbol",
     READ_INTO(flag_visibility, struct specialisation, visibility)},
    {"set", "KEY[=VALUE]", "give the clone this attribute", read_attribute, .repeats = true},
    {"unset", "KEY", "take this attribute from the clone", read_attribute, .value = true,
     .repeats = true},
    {"bind", "%ARG=VALUE", "replace an argument by a constant", read_binding, .repeats = true},
    {"op-name", "NAME", "make the clone another op", .read = read_op_name},
    {"map", "OLD=NEW", "use another %value, @symbol or type in the clone", read_map,
     .repeats = true},
    {0},
};

const struct flag_group change_flags = {"Changes", changes,
                                        .settings_size = sizeof(struct specialisation)};
