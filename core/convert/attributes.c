/* Tells the literals that are an op's data, and so follow its types, from those whose type the op
 * fixes, such as an axis or an alignment. */
#include "core/convert/internal.h"
#include "core/data/numerals.h"
#include "core/syntax/quoting.h"

/* The place after the last byte before `at` that is none of `skipped`. */
static const char *skip_back(const struct substitution_site *site, const char *at,
                             struct text skipped)
{
    while (at > site->text.start && text_has(skipped, at[-1]))
        at--;
    return at;
}

#define BLANKS " \t\r\n"

static char mark_before(const struct substitution_site *site, const char *at)
{
    at = skip_back(site, at, TEXT(BLANKS));
    return (char)(at > site->text.start ? at[-1] : 0);
}

static char mark_after(const struct substitution_site *site, const char *at)
{
    struct text rest = text_trim(text_between(at, text_end(site->text)));
    return (char)(rest.length ? *rest.start : 0);
}

/* Of the entry whose value is the literal at `start`, or a list that starts with it. */
static struct text written_key(struct context *context, const struct substitution_site *site,
                               const char *start)
{
    const char *end = skip_back(site, start, TEXT(BLANKS "["));
    if (mark_before(site, end) != '=')
        return NO_TEXT;
    const char *key = end = skip_back(site, end - 1, TEXT(BLANKS));
    bool is_quoted = mark_before(site, key) == '"';
    for (key -= is_quoted; key > site->text.start &&
                           (is_quoted ? key[-1] != '"' : byte_is(key[-1], BYTE_IDENTIFIER));)
        key--;
    key -= is_quoted && key > site->text.start;
    return key < end && text_has(TEXT("{,<("), mark_before(site, key))
               ? unquote(context, text_between(key, end))
               : NO_TEXT;
}

static struct text key_of(struct conversion *conversion, const struct substitution_site *site,
                          const char *start)
{
    const char *item = skip_back(site, start, TEXT(BLANKS "["));
    if (mark_before(site, item) != ',' || conversion->list_text != site->text.start) {
        conversion->list_key = written_key(conversion->context, site, start);
        conversion->list_text = mark_before(site, start) == '[' ? site->text.start : NULL;
    }
    return conversion->list_key.start ? conversion->list_key : site->key;
}

static bool has_element(struct conversion *conversion, const struct op *op, struct text type)
{
    struct op_types types = {0};
    struct text element =
        container_of(conversion->context, converted_type_of(conversion, type)->old).element;
    read_op_types(conversion, op, &types);
    bool has = false;
    for (size_t i = 0; i < types.all.count; i++)
        has |= !types.all.items[i]->old.start || text_find(types.all.items[i]->old, element);
    VECTOR_RELEASE(conversion->context, &types.all);
    return has;
}

/* An attribute can be tied only to a type that the op has. An integer property rarely is. */
static bool may_be_data(struct conversion *conversion, const struct op *op, struct text key,
                        struct text type)
{
    struct document *document = conversion->document;
    if (!op->use_count)
        return true;
    if (!has_element(conversion, op, type) ||
        (key.start && number_type_of(type).kind == NUMBER_INTEGER &&
         attribute_find_indexed(document, op_record(document, op)->properties, key)))
        return false;
    if (key.start && document_warns_of(document, op_name(document, op)->text))
        warn_at(
            conversion->context, op_place(document, op),
            "nothing describes '%.*s', which may fix the type of '%.*s'; describe it with --ops "
            "FILE, or check the result with --opt and --verify",
            TEXT_SHOWN(op_name(document, op)->text), TEXT_SHOWN(key));
    return true;
}

/* A key with a dialect is that dialect's, wherever it stands. */
static bool is_data(struct conversion *conversion, const struct substitution_site *site,
                    struct text key, struct text type)
{
    const struct clause_list *clauses = op_constraints(conversion->document, site->op);
    if (!site->is_alias && key.start && constraint_lists(clauses, "data", key))
        return true;
    if (key.start && text_has(key, '.'))
        return !constraint(constraints_of(conversion->document, key), "accepts").start;
    if (site->is_alias || site->is_implied)
        return !key.start || text_is(key, "value");
    if (!op_is_described(conversion, site->op))
        return may_be_data(conversion, site->op, key, type);
    return !key.start && constraint(clauses, "data").start;
}

/* Custom syntax may end in a number that has no type, and then the type of a value. */
static bool is_type_of_value(struct conversion *conversion, const struct substitution_site *site,
                             struct text type)
{
    if (!site->is_own_text || site->op->flags & OP_GENERIC)
        return false;
    const struct record *record = op_written_record(conversion->document, site->op);
    bool is = !record->is_complete && !text_has(TEXT("}]>),("), mark_after(site, text_end(type)));
    for (size_t i = 0; i < record->operand_count; i++)
        is |= record->operands[i].type.start == type.start;
    for (size_t i = 0; i < record->result_count; i++)
        is |= record->results[i].type.start == type.start;
    return is;
}

/* Whether a numeral without a type is the op's data, or an item of a list that is. */
static bool is_bare_data(struct conversion *conversion, const struct substitution_site *site,
                         struct text numeral)
{
    const struct clause_list *clauses = op_constraints(conversion->document, site->op);
    if (site->is_alias || site->is_implied || !constraint(clauses, "data").start)
        return site->is_alias && text_equal(numeral, site->text);
    struct text value =
        site->key.start && constraint_lists(clauses, "data", site->key) ? site->text : NO_TEXT;
    struct text keys = constraint(clauses, "data");
    for (struct text key; site->is_own_text && (key = text_take_word(&keys)).length;) {
        const struct named_attribute *entry = record_attribute(
            conversion->context, op_written_record(conversion->document, site->op), key);
        if (entry && text_holds_place(entry->value, numeral.start))
            value = entry->value;
    }
    return value.start && (text_equal(value, numeral) ||
                           (text_starts_with(value, TEXT("[")) && !text_has(value, '<')));
}

static struct text convert_bare_numeral(struct conversion *conversion,
                                        struct substitution_site *site, struct text numeral)
{
    struct text type = numeral_default_type(numeral);
    const struct converted_type *converted = converted_type_of(conversion, type);
    if (!converted->changes || !is_bare_data(conversion, site, numeral))
        return NO_TEXT;
    numeral =
        convert_literal(conversion, site, (struct typed_literal){LITERAL_NUMBER, numeral, type});
    return byte_is(*numeral.start, BYTE_LETTER)
               ? numeral
               : arena_format(conversion->context, "%.*s : %.*s", (int)numeral.length,
                              numeral.start, (int)converted->new.length, converted->new.start);
}

/* The literal at the site's lexeme, with any sign before it. No literal if it starts none. */
static struct typed_literal literal_at(struct conversion *conversion,
                                       const struct substitution_site *site, struct text text)
{
    struct text word = site->lexeme;
    if (text_is(word, "true") || text_is(word, "false"))
        return (struct typed_literal){LITERAL_BOOLEAN, .literal = word};
    bool is_number = byte_is(*word.start, BYTE_DIGIT);
    if (!is_number && !text_is(word, "dense") && !text_is(word, "dense_resource") &&
        !text_is(word, "sparse") && !text_is(word, "array"))
        return (struct typed_literal){0};
    char next = mark_after(site, text_end(word));
    if (!is_number && next != '<')
        return (struct typed_literal){0};
    if (is_number && mark_before(site, word.start) == '-')
        text = text_between(skip_back(site, word.start, TEXT(BLANKS)) - 1, text_end(text));
    if (is_number && next != ':')
        return (struct typed_literal){LITERAL_NUMBER,
                                      .literal = text_between(text.start, text_end(word))};
    return split_typed_literal(conversion->context, text);
}

/* A named type has one definition in a file. Its name comes first in its brackets. */
static void note_named_type(struct conversion *conversion, struct text lexeme, struct text text)
{
    if (text_end(lexeme)[1] != '"' &&
        (*lexeme.start != '!' ||
         !constraint(constraints_of(conversion->document, lexeme), "named").start))
        return;
    struct scanner name = scanner_of(conversion->context, text_after(text, lexeme.length + 1));
    struct text type = split_typed_literal(conversion->context, text).literal;
    if (type.start && scanner_next(&name, LEXEME_TOKENS) &&
        name.kind & (LEXEME_WORD | LEXEME_STRING) && text_has_converted_type(conversion, type))
        intern(conversion->context, &conversion->named_types, name.text);
}

/* As the storage of a quantised type, which its range and zero points must fit. */
static void check_fixed_parameter(struct conversion *conversion, struct text lexeme,
                                  struct text text)
{
    struct text first = text_after(text, lexeme.length + 1);
    if (*lexeme.start == '!' && byte_is(*first.start, BYTE_LETTER) &&
        type_pair_at(conversion, &first) &&
        constraint_lists(constraints_of(conversion->document, lexeme), "fixed", first))
        fail_at(conversion->context, first.start,
                "the other parameters of this '%.*s' depend on its '%.*s', which cannot change",
                TEXT_SHOWN(lexeme), TEXT_SHOWN(first));
}

static void check_element_parameters(struct conversion *conversion, struct text lexeme,
                                     struct text text)
{
    struct context *context = conversion->context;
    struct text elements =
        *lexeme.start == '!' ? constraint(constraints_of(conversion->document, lexeme), "elements")
                             : NO_TEXT;
    if (!elements.start)
        return;
    struct text type = split_typed_literal(context, text).literal;
    struct scanner scanner = scanner_of(context, text_after(type, lexeme.length));
    while (scanner_next(&scanner, LEXEME_WORD)) {
        struct text old = text_between(scanner.text.start, text_end(type));
        const struct known_pair *pair = type_pair_at(conversion, &old);
        if (pair && globs_match(elements, old) && !globs_match(elements, pair->types.to))
            fail_at(context, old.start, "this '%.*s' cannot have '%.*s' in place of '%.*s'",
                    TEXT_SHOWN(lexeme), TEXT_SHOWN(pair->types.to), TEXT_SHOWN(old));
    }
}

/* The type that an alias of a literal gives it; no text for any other alias. */
static struct text aliased_type(struct conversion *conversion, struct text alias)
{
    struct text value = aliases_resolve(&conversion->document->aliases, alias);
    if (value.start == alias.start || !text_has(TEXT("-0123456789ds[tf"), *value.start))
        return NO_TEXT;
    struct typed_literal typed =
        split_typed_literal(conversion->context, text_after(value, *value.start == '['));
    if (typed.kind == LITERAL_OTHER || typed.kind == LITERAL_SYMBOL)
        return NO_TEXT;
    return typed.type.start || typed.kind > LITERAL_BOOLEAN ? typed.type
                                                            : numeral_default_type(typed.literal);
}

/* As the type of an accumulator, which need not be that of any value. */
static bool is_kept(struct conversion *conversion, const struct substitution_site *site,
                    struct text type)
{
    char before = mark_before(site, type.start);
    if (before != '=' && (before || !site->key.start))
        return false;
    struct text key = before ? written_key(conversion->context, site, type.start) : site->key;
    struct text kept =
        key.start ? keyed_constraint(op_constraints(conversion->document, site->op), "keeps", key)
                  : NO_TEXT;
    return globs_match(kept, type);
}

static struct text convert_word(struct conversion *conversion, struct substitution_site *site,
                                struct text *text)
{
    struct text type = *text->start == '#' ? aliased_type(conversion, site->lexeme) : NO_TEXT;
    if (type.start && converted_type_of(conversion, type)->changes &&
        !is_data(conversion, site, key_of(conversion, site, text->start), type))
        return *text = site->lexeme;
    if (*text->start == '#' && text_has(site->lexeme, '.') &&
        constraint(constraints_of(conversion->document, site->lexeme), "fixed").start)
        return *text = split_typed_literal(conversion->context, *text).literal;
    const struct known_pair *pair = type_pair_at(conversion, text);
    if (!pair && text->length > site->lexeme.length + 1 && *text_end(site->lexeme) == '<') {
        if (conversion->changes & ~(unsigned)(CHANGE_WIDTH | CHANGE_SIZES) &&
            is_type_keyword(site->lexeme))
            converted_type_of(
                conversion, split_typed_literal(conversion->context, *text).literal); /* may fail */
        note_named_type(conversion, site->lexeme, *text);
        check_fixed_parameter(conversion, site->lexeme, *text);
        check_element_parameters(conversion, site->lexeme, *text);
    }
    return !pair ? NO_TEXT : is_kept(conversion, site, *text) ? *text : pair->types.to;
}

/* The type of a dense array is that of its storage, and no value's. */
struct text convert_text(struct substitution *substitution, struct substitution_site *site,
                         struct text *text)
{
    struct conversion *conversion = (struct conversion *)substitution;
    struct typed_literal typed = literal_at(conversion, site, *text);
    if (!typed.literal.start)
        return convert_word(conversion, site, text);
    if (typed.kind == LITERAL_OTHER && !data_of_array(typed.literal, &(struct data){0}))
        return NO_TEXT;
    *text = typed.literal;
    if (typed.kind == LITERAL_OTHER)
        return *text;
    if (typed.kind != LITERAL_ELEMENTS && !typed.type.start)
        return convert_bare_numeral(conversion, site, typed.literal);
    bool has_type = typed.type.start != NULL;
    if (!has_type) {
        struct text before =
            type_before(conversion->context, text_between(site->text.start, text->start));
        typed.type = split_typed_literal(conversion->context, before).literal;
    }
    const struct converted_type *type = converted_type_of(conversion, typed.type);
    if (!type->changes ||
        (typed.kind == LITERAL_NUMBER && number_type_of(type->old).kind == NUMBER_NONE))
        return *text;
    if (!has_type || is_data(conversion, site, key_of(conversion, site, text->start), typed.type))
        return convert_literal(conversion, site, typed);
    if (is_type_of_value(conversion, site, typed.type))
        return typed.kind == LITERAL_ELEMENTS || text_has(*text, '.')
                   ? convert_literal(conversion, site, typed)
                   : *text;
    return *text = text_between(text->start, text_end(typed.type));
}
