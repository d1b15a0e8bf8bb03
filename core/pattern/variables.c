/* Reads the names in a rule, and keeps what each stands for. */
#include "core/pattern/reader.h"

enum {
    MAX_GROUP_SIZE = 1024
};

static const char *const kind_names[] = {
    [TERM_VALUE] = "one value", [TERM_VALUES] = "a list of values",
    [TERM_LABEL] = "a block",   [TERM_VARIABLE] = "one type or attribute",
    [TERM_REST] = "any text",
};

/* A name as it is written, up to the reader's place. */
struct name {
    struct term term;
    struct text stem; /* with its sigil */
    size_t number;
};

static struct text key_of(struct context *context, struct text stem, size_t number)
{
    return number ? arena_format(context, "%.*s#%zu", (int)stem.length, stem.start, number) : stem;
}

static struct interned *entry_of(struct rule_reader *reader, struct text stem, size_t number)
{
    return intern_entry(reader->context, &reader->variables, key_of(reader->context, stem, number));
}

struct pattern_variable *variable_named_like(struct rule_reader *reader,
                                             const struct pattern_variable *variable)
{
    return entry_of(reader, variable->name, variable->number)->data;
}

static struct pattern_variable *new_variable(struct rule_reader *reader, struct name name)
{
    struct pattern_variable variable = {name.stem, name.term.kind, .number = name.number};
    return arena_copy(reader->context, &variable, 1, sizeof variable);
}

static void enter_variable(struct rule_reader *reader, struct pattern_variable *variable)
{
    struct interned *entry = entry_of(reader, variable->name, variable->number);
    VECTOR_PUSH(reader->context, &reader->hidden, (struct hidden_name){entry->text, entry->data});
    entry->data = variable;
}

void end_scope(struct rule_reader *reader, size_t hidden_count)
{
    while (reader->hidden.count > hidden_count) {
        struct hidden_name name = VECTOR_POP(&reader->hidden);
        intern_entry(reader->context, &reader->variables, name.key)->data = name.variable;
    }
}

static struct pattern_variable *new_made_variable(struct rule_reader *reader, struct name name,
                                                  struct pattern_variable *group)
{
    struct pattern_variable *made = new_variable(reader, name);
    const struct pattern_variable *earlier = entry_of(reader, name.stem, name.number)->data;
    made->hidden = earlier && earlier->group ? earlier->hidden : earlier;
    if (made->hidden && made->hidden->has_namesake && reader->region_depth)
        reader->ambiguous_name = name.stem;
    made->group = group ? group : made;
    made->slot = group ? group->slot : reader->group_count++;
    return made;
}

/* In a replacement, a value that nothing has bound may yet prove to be a region's argument. */
static struct pattern_variable *unknown_variable(struct rule_reader *reader, struct name name)
{
    if (!reader->root)
        return entry_of(reader, name.stem, name.number)->data = new_variable(reader, name);
    if (name.term.kind != TERM_VALUE || name.number)
        fail_at(reader->context, name.stem.start, "the pattern has no '%.*s'",
                TEXT_SHOWN(name.term.text));
    struct pattern_variable *made = new_made_variable(reader, name, NULL);
    enter_variable(reader, made);
    VECTOR_PUSH(reader->context, &reader->unbound, name.stem);
    return made;
}

/* As in MLIR, each region of a pattern may use a name for a value of its own. */
static void take_name_from_earlier(struct rule_reader *reader, struct name name)
{
    struct interned *entry = entry_of(reader, name.stem, name.number);
    struct pattern_variable *earlier = entry->data;
    struct pattern_variable *later = entry->data = new_variable(reader, name);
    earlier->has_namesake = later->has_namesake = true;
}

static struct term resolve(struct rule_reader *reader, struct name name)
{
    struct pattern_variable *variable = entry_of(reader, name.stem, name.number)->data;
    if (variable && variable->is_out_of_scope && !reader->root) {
        take_name_from_earlier(reader, name);
        return resolve(reader, name);
    }
    if (variable && variable->is_out_of_scope && variable->has_namesake)
        reader->ambiguous_name = name.stem;
    name.term.variable = variable ? variable : unknown_variable(reader, name);
    if (variable && variable->kind != name.term.kind)
        fail_with_note(reader->context, name.stem.start, variable->name.start, "it is named here",
                       "'%.*s' stands for %s, so write it %s '...'", TEXT_SHOWN(name.stem),
                       kind_names[variable->kind], term_is_list(&name.term) ? "without" : "with");
    return name.term;
}

/* Takes the name that ends at `end`, with the dots after it. */
static struct name take_name(struct rule_reader *reader, struct token token, const char *end,
                             enum term_kind kind)
{
    struct name name = {{kind, .gap = token.gap}, .stem = text_between(token.text.start, end)};
    if (kind != TERM_LABEL &&
        text_starts_with(text_between(end, reader->scanner.end), TEXT("..."))) {
        name.term.kind = kind == TERM_VALUE ? TERM_VALUES : TERM_REST;
        end += strlen("...");
    } else if (kind == TERM_VALUE && *end == '#' && byte_is(end[1], BYTE_DIGIT)) {
        if (!text_to_size(text_between(end + 1, suffix_end(end)), &name.number))
            fail_at(reader->context, end + 1, "expected a smaller number");
        end = suffix_end(end);
    }
    name.term.text = text_between(token.text.start, end);
    reader->scanner.at = end;
    if (reader->angle_depth) /* an 'x' that comes next is a shape's */
        reader->scanner.number_end = end;
    return name;
}

static struct name take_value_name(struct rule_reader *reader)
{
    struct token token = peek_token(reader);
    if (token.kind != LEXEME_NAME)
        fail_expecting(reader, "a value's name");
    struct text stem = text_between(token.text.start, suffix_end(token.text.start));
    const char *dots = text_find(stem, TEXT("..."));
    return take_name(reader, token, dots && *stem.start == '%' ? dots : text_end(stem),
                     *stem.start == '%' ? TERM_VALUE : TERM_LABEL);
}

struct term read_used_name(struct rule_reader *reader)
{
    struct name name = take_value_name(reader);
    if (reader->root && reader->region_depth && name.term.kind == TERM_LABEL &&
        !entry_of(reader, name.stem, 0)->data)
        return (struct term){TERM_MARK, name.term.text, .gap = name.term.gap};
    struct term term = resolve(reader, name);
    if (reader->root && term.variable->definer == reader->root)
        fail_at(reader->context, term.text.start,
                "'%.*s' is a result of the root, which the replacement must define before it uses "
                "it",
                TEXT_SHOWN(term.text));
    return term;
}

/* In a shape such as `$Mx$Nxf32`, a capital or a digit is the last of a name before an 'x'. */
static const char *dollar_name_end(const struct rule_reader *reader, const char *dollar)
{
    const char *end = dollar + 1;
    while (byte_is(*end, BYTE_WORD) && !(reader->angle_depth && *end == 'x' && end > dollar + 1 &&
                                         (end[-1] < 'a' || end[-1] > 'z')))
        end++;
    return end;
}

/* type-of ::= `$type` `(` value `)` */
static struct term read_type_of(struct rule_reader *reader, struct term keyword)
{
    if (!reader->root)
        fail_at(reader->context, keyword.text.start, "'$type' stands only in a replacement");
    take_token(reader);
    struct name name = take_value_name(reader);
    const struct pattern_variable *known = entry_of(reader, name.stem, name.number)->data;
    if (known && known->group && known->hidden)
        keyword.variable = (struct pattern_variable *)known->hidden;
    else if (known && !known->group && known->kind != TERM_LABEL)
        keyword.variable = resolve(reader, name).variable;
    else
        fail_at(reader->context, name.stem.start, "the pattern has no value '%.*s'",
                TEXT_SHOWN(name.term.text));
    if (!accept_mark(reader, ")"))
        fail_expecting(reader, "')'");
    keyword.kind = TERM_TYPE_OF;
    return keyword;
}

struct term read_dollar_variable(struct rule_reader *reader)
{
    struct token token = peek_token(reader);
    if (!byte_is(token.text.start[1], BYTE_LETTER))
        fail_at(reader->context, token.text.start + 1, "expected a variable's name after '$'");
    struct name name =
        take_name(reader, token, dollar_name_end(reader, token.text.start), TERM_VARIABLE);
    if (text_is(name.term.text, "$type") && *reader->scanner.at == '(')
        return read_type_of(reader, name.term);
    reader->copies_text |= reader->root && name.term.kind == TERM_REST && !reader->angle_depth;
    return text_is(name.stem, "$_") && !reader->root ? name.term : resolve(reader, name);
}

static size_t read_group_size(struct rule_reader *reader)
{
    struct rule_reader ahead = *reader;
    if (!accept_mark(&ahead, ":") || peek_token(&ahead).kind != LEXEME_NUMBER)
        return 1;
    struct text digits = take_token(&ahead).text;
    size_t size;
    if (!text_to_size(digits, &size) || !size || size > MAX_GROUP_SIZE)
        fail_at(reader->context, digits.start, "expected from 1 to %d results", MAX_GROUP_SIZE);
    reader->scanner = ahead.scanner;
    return size;
}

static struct term define_in_pattern(struct rule_reader *reader, struct name name)
{
    const struct pattern_variable *earlier = entry_of(reader, name.stem, name.number)->data;
    if (earlier && earlier->is_defined && !earlier->definer)
        take_name_from_earlier(reader, name);
    struct term term = resolve(reader, name);
    term.variable->is_defined = true;
    return term;
}

/* defined-name ::= value (`:` number)? | values */
void read_defined_name(struct rule_reader *reader, term_vector *terms)
{
    struct name name = take_value_name(reader);
    if (name.term.kind == TERM_LABEL || text_has(name.term.text, '#'))
        fail_at(reader->context, name.stem.start, "expected a name to define");
    struct pattern_variable *group = NULL;
    for (size_t size = name.term.kind == TERM_VALUE ? read_group_size(reader) : 1;
         name.number < size; name.number++) {
        struct term term = reader->root ? name.term : define_in_pattern(reader, name);
        if (reader->root) {
            term.variable = new_made_variable(reader, name, group);
            group = term.variable->group;
        }
        term.span = 1;
        reader->term_count++;
        VECTOR_PUSH(reader->context, terms, term);
    }
}

void define_names(struct rule_reader *reader, struct terms terms, struct pattern_op *op)
{
    for (const struct term *term = terms.first; term != terms.stop; term++) {
        const struct pattern_variable *earlier = variable_named_like(reader, term->variable);
        if (op && earlier && earlier->definer && (!reader->root || earlier->group))
            fail_with_note(reader->context, term->text.start, earlier->definer->text.start,
                           "this op defines it too", "redefinition of '%.*s'",
                           TEXT_SHOWN(term->text));
        if (reader->root && term->kind == TERM_VALUES &&
            !(op && earlier && earlier->kind == TERM_VALUES && earlier->definer == reader->root))
            fail_at(reader->context, term->text.start,
                    "a replacement can define no list but the root's results");
        if (op)
            term->variable->definer = op;
        if (reader->root)
            enter_variable(reader, term->variable);
        else
            entry_of(reader, term->variable->name, term->variable->number)->data = term->variable;
    }
}

void define_header_names(const term_vector *terms)
{
    for (size_t i = 0; i + 1 < terms->count; i++) {
        const struct term *term = &terms->items[i];
        if (term->kind == TERM_VALUE && term->variable->name.start == term->text.start &&
            term_is(term + 1, "="))
            term->variable->is_defined = true;
    }
}

void end_pattern_scope(const struct pattern_op *op)
{
    for (size_t i = 0; i < op->terms.count; i++)
        if (op->terms.items[i].is_body) {
            define_header_names(&op->terms);
            break;
        }
    for (size_t i = 0; i < op->terms.count; i++) {
        const struct term *term = &op->terms.items[i];
        for (size_t j = 0; term->op && j < term->op->results.count; j++)
            term->op->results.items[j].variable->is_out_of_scope = true;
        if (term->kind == TERM_VALUE && term->variable->is_defined &&
            text_holds_place(text_between(op->name_token.start, text_end(op->text)),
                             term->variable->name.start))
            term->variable->is_out_of_scope = true;
    }
}
