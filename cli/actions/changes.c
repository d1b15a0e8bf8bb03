#include "cli/actions/changes.h"

#include "cli/actions/tensor_files.h"
#include "cli/stage.h"
#include "core/dialect/enums.h"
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

static struct specialisation *specialisation_of(const struct flag_use *use)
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
        VECTOR_PUSH(use->context, &specialisation_of(use)->conversion.pairs,
                    (struct type_pair){entry.from, entry.to});
    else
        VECTOR_PUSH(use->context, &specialisation_of(use)->mappings, entry);
}

#define FILE_PREFIX "file:"

/* After the '=', at which the lexer stands. MLIR has no token for a path, or for `1e-5`. */
static struct given parse_value(struct lexer *lexer)
{
    struct text text = text_trim(text_between(lexer->stop, lexer->end));
    struct given given = {.text = text};
    if (text_starts_with(text, TEXT(FILE_PREFIX)) || is_enum_word(text))
        return given;
    struct text numeral = given_numeral(text);
    lexer_seek(lexer, numeral.start ? text_end(numeral) : lexer->stop);
    if (numeral.start && lexer_accept(lexer, ':'))
        parse_type(lexer);
    else if (!numeral.start && !skip_attribute(lexer))
        lexer_fail_expected(lexer, "an attribute, such as 1, \"text\" or [0, 1]");
    given.text = lexer_since(lexer, text.start);
    lexer_expect(lexer, TOKEN_END, "the end of the attribute");
    return given;
}

static void read_attribute(const struct flag_use *use)
{
    struct lexer lexer;
    lexer_init(&lexer, use->context, text_from(use->argument));
    struct text key = lexer_text(&lexer);
    if (!lexer_accept(&lexer, TOKEN_IDENTIFIER))
        lexer_expect(&lexer, TOKEN_STRING, "an attribute's name");
    struct attribute_change change = {unquote(use->context, key), .removes = use->flag->value != 0};
    if (!change.key.length)
        fail_at(use->context, key.start, "an attribute's name cannot be empty");
    if (text_is(change.key, "sym_name"))
        fail_at(use->context, key.start, "use --name to name a symbol, so that its uses follow");
    if (!change.removes && lexer.kind == '=')
        change.value = parse_value(&lexer);
    else
        lexer_expect(&lexer, TOKEN_END,
                     change.removes ? "the end of the name" : "'=' or the end of the name");
    VECTOR_PUSH(use->context, &specialisation_of(use)->attribute_changes, change);
}

static void read_binding(const struct flag_use *use)
{
    struct lexer lexer;
    lexer_init(&lexer, use->context, text_from(use->argument));
    struct attribute_change binding = {.key = lexer_text(&lexer)};
    lexer_expect(&lexer, TOKEN_VALUE, "an argument, as in --bind %n=4");
    if (lexer.kind != '=')
        lexer_fail_expected(&lexer, "'=', as in --bind %n=4");
    binding.value = parse_value(&lexer);
    VECTOR_PUSH(use->context, &specialisation_of(use)->bindings, binding);
}

static void read_op_name(const struct flag_use *use)
{
    struct text name = text_from(use->argument);
    if (!byte_is(*name.start, BYTE_LETTER) || *bytes_skip(name.start, BYTE_IDENTIFIER) ||
        !text_has(name, '.'))
        fail_at(use->context, name.start,
                "expected an op's name with its dialect, such as arith.subi");
    specialisation_of(use)->op_name = name;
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
    {"clamp", NULL, "give a number that does not fit the nearest value",
     READ_INTO(flag_switch, struct specialisation, conversion.clamps), .needs = "map"},
    {0},
};

static void read_files(struct run *run, change_vector given)
{
    for (size_t i = 0; i < given.count; i++) {
        struct given *value = &given.items[i].value;
        if (text_starts_with(value->text, TEXT(FILE_PREFIX)))
            value->tensor = read_npy_file(
                run, arena_text(&run->context, text_after(value->text, strlen(FILE_PREFIX))).start);
    }
}

static void prepare(struct stage *stage, void *settings)
{
    const struct specialisation *specialisation = settings;
    stage->needs_references |= specialisation->conversion.pairs.count != 0;
    stage->needs_every_op |= specialisation->bindings.count ||
                             (specialisation->conversion.pairs.count && stage->selector &&
                              !selector_is_by_symbol(stage->selector));
    read_files(stage->run, specialisation->attribute_changes);
    read_files(stage->run, specialisation->bindings);
}

const struct flag_group change_flags = {"Changes", changes, sizeof(struct specialisation),
                                        .prepare = prepare};
