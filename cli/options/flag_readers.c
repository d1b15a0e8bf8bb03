#include "cli/options/flag_readers.h"

#include "cli/input/chunks.h"
#include "core/syntax/quoting.h"
#include "core/syntax/types.h"

enum {
    MAX_TIMES = 10000000,
    MAX_JOBS = 1024,
    MAX_TIMEOUT = 1000000,
};

static void *field_of(const struct flag_use *use)
{
    return (char *)use->options + use->flag->field;
}

static const char *nonempty(const struct flag_use *use)
{
    if (!use->argument[0])
        fail_at(use->context, NULL, "--%s cannot be empty", use->flag->name);
    return use->argument;
}

void flag_switch(const struct flag_use *use)
{
    *(bool *)field_of(use) = true;
}

void flag_string(const struct flag_use *use)
{
    *(const char **)field_of(use) = use->argument;
}

void flag_nonempty(const struct flag_use *use)
{
    *(const char **)field_of(use) = nonempty(use);
}

void flag_list(const struct flag_use *use)
{
    string_vector *list = field_of(use);
    VECTOR_PUSH(use->context, list, nonempty(use));
}

void flag_boolean(const struct flag_use *use)
{
    const char *argument = use->argument;
    if (argument && strcmp(argument, "true") != 0 && strcmp(argument, "false") != 0)
        fail_at(use->context, argument, "expected true or false");
    *(bool *)field_of(use) = argument ? argument[0] == 't' : use->flag->value != 0;
}

void flag_selector(const struct flag_use *use)
{
    VECTOR_PUSH(use->context, &use->options->selectors,
                (struct selector_argument){use->argument, .is_file = use->flag->value != 0});
}

void flag_pick(const struct flag_use *use)
{
    use->options->pick = use->argument + (use->argument[0] == '$');
}

void flag_clone_preset(const struct flag_use *use)
{
    use->options->variation.options = use->flag->value ? CLONE_ALL : (struct clone_options){0};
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

void flag_result_types(const struct flag_use *use)
{
    struct clone_options *clone = &use->options->variation.options;
    clone->has_result_types = use->argument != NULL;
    clone->result_types =
        use->argument ? parse_types(use->context, use->argument) : (struct text_list){0};
}

void flag_name(const struct flag_use *use)
{
    use->options->variation.name = text_from(nonempty(use));
}

void flag_visibility(const struct flag_use *use)
{
    use->options->variation.visibility = text_from(use->argument);
    if (!is_visibility(use->options->variation.visibility))
        fail_at(use->context, use->argument, "expected public, private or nested");
}

void flag_times(const struct flag_use *use)
{
    size_t *times = &use->options->times;
    if (!text_to_size(text_from(use->argument), times) || *times > MAX_TIMES)
        fail_at(use->context, use->argument, "expected a number of clones, at most %d", MAX_TIMES);
    use->options->has_times = true;
}

void flag_delete(const struct flag_use *use)
{
    use->options->times = 0;
    use->options->has_times = use->options->erases = true;
}

void flag_anchor(const struct flag_use *use)
{
    if (use->options->anchor)
        fail_at(use->context, NULL, "give only one --before or --after");
    use->options->anchor = use->argument;
    use->options->is_before_anchor = use->flag->value != 0;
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

void flag_map(const struct flag_use *use)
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
        VECTOR_PUSH(use->context, &use->options->variation.type_mappings, entry);
    else
        VECTOR_PUSH(use->context, &use->options->variation.mappings, entry);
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

void flag_attribute(const struct flag_use *use)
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
    VECTOR_PUSH(use->context, &use->options->variation.attribute_changes, change);
}

void flag_bind(const struct flag_use *use)
{
    struct lexer lexer;
    lexer_init(&lexer, use->context, text_from(use->argument));
    struct mapping_entry binding = {lexer_text(&lexer), NO_TEXT};
    lexer_expect(&lexer, TOKEN_VALUE, "an argument, as in --bind %n=4");
    lexer_expect(&lexer, '=', "'=', as in --bind %n=4");
    binding.to = parse_last_attribute(&lexer);
    VECTOR_PUSH(use->context, &use->options->variation.bindings, binding);
}

void flag_op_name(const struct flag_use *use)
{
    struct text name = text_from(use->argument);
    if (!byte_is(*name.start, BYTE_LETTER) || *bytes_skip(name.start, BYTE_IDENTIFIER) ||
        !text_has(name, '.'))
        fail_at(use->context, name.start,
                "expected an op's name with its dialect, such as arith.subi");
    use->options->variation.op_name = name;
}

void flag_rewiring(const struct flag_use *use)
{
    use->options->rewiring = (enum rewiring)use->flag->value;
    if (!use->argument)
        return;
    struct lexer lexer;
    lexer_init(&lexer, use->context, text_from(use->argument));
    use->options->existing = parse_value_or_symbol(&lexer);
    lexer_expect(&lexer, TOKEN_END, "the end of the argument");
}

static unsigned choose(const struct flag_use *use, struct text word, const char *const choices[3])
{
    for (unsigned i = 0; i < 3; i++)
        if (text_is(word, choices[i]))
            return i;
    fail_at(use->context, word.start, "expected %s, %s or %s", choices[0], choices[1], choices[2]);
}

void flag_weights(const struct flag_use *use)
{
    static const char *const ways[] = {"elide", "splat", "arguments"};
    use->options->weights =
        (enum weights)(WEIGHTS_ELIDE + choose(use, text_from(use->argument), ways));
}

void flag_weights_over(const struct flag_use *use)
{
    if (!text_to_size(text_from(use->argument), &use->options->weights_over))
        fail_at(use->context, use->argument, "expected a number of bytes");
}

void flag_strip(const struct flag_use *use)
{
    static const char *const parts[] = {"locations", "comments", "unused"};
    for (const char *at = use->argument;; at++) {
        struct text word = {at, strcspn(at, ",")};
        use->options->strips |= 1U << choose(use, word, parts);
        at = text_end(word);
        if (!*at)
            return;
    }
}

void flag_jobs(const struct flag_use *use)
{
    size_t *jobs = &use->options->jobs;
    if (!text_to_size(text_from(use->argument), jobs) || !*jobs || *jobs > MAX_JOBS)
        fail_at(use->context, use->argument, "expected a number of jobs, from 1 to %d", MAX_JOBS);
}

void flag_timeout(const struct flag_use *use)
{
    char *end;
    double seconds = strtod(use->argument, &end);
    if (*end || !(seconds > 0 && seconds <= (double)MAX_TIMEOUT))
        fail_at(use->context, use->argument, "expected a number of seconds, above 0 and at most %d",
                MAX_TIMEOUT);
    use->options->timeout = seconds;
}

void flag_marker(const struct flag_use *use)
{
    if (use->argument && !use->argument[0])
        fail_at(use->context, NULL, "the marker cannot be empty");
    use->options->marker = use->argument ? use->argument : DEFAULT_MARKER;
}
