#include "core/clone/type_mapping.h"

#include "core/dialect/conventions.h"
#include "core/dialect/values.h"
#include "core/ir/edits.h"
#include "core/syntax/literals.h"
#include "core/syntax/numbers.h"
#include "core/syntax/quoting.h"
#include "core/syntax/types.h"

struct type_mapping {
    struct substitution substitution;
    struct rewriter *rewriter;
    struct context *context;
    struct aliases *aliases;
    mapping_vector entries;
    struct text *heads; /* what each entry's first type starts with */
    bool has_warned;
};

static struct text head_of(struct text type)
{
    const char *end = *type.start == '(' ? type.start + 1 : bytes_skip(type.start + 1, BYTE_SUFFIX);
    return text_between(type.start, end < text_end(type) ? end : text_end(type));
}

static const char *place_of(const struct type_mapping *mapping, struct text text)
{
    const struct document *document = mapping->rewriter->document;
    return source_holds(document->source, text.start)
               ? text.start
               : op_place(document, mapping->substitution.op);
}

/* As in `{index = 0}`. */
static bool is_key(const struct lexer *after, struct text word)
{
    if (after->kind != '=')
        return false;
    const char *before = word.start - 1;
    while (byte_is(*before, BYTE_BLANK))
        before--;
    return text_has(TEXT("{,<("), *before);
}

static struct text replace_type(struct type_mapping *mapping, struct text *text)
{
    struct text head = head_of(*text);
    for (size_t i = 0; i < mapping->entries.count; i++) {
        struct mapping_entry entry = mapping->entries.items[i];
        if (!text_equal(head, mapping->heads[i]) &&
            !(*head.start == '!' && aliases_find(mapping->aliases, head)))
            continue;
        struct lexer lexer;
        lexer_init(&lexer, mapping->context, *text);
        struct text type = skip_type(&lexer) ? lexer_since(&lexer, text->start) : NO_TEXT;
        if (type.start && !is_key(&lexer, type) &&
            types_equal(mapping->aliases, type, entry.from, place_of(mapping, type))) {
            *text = type;
            return entry.to;
        }
    }
    return NO_TEXT;
}

static _Noreturn void fail_data(const struct type_mapping *mapping, struct text literal,
                                struct text type, const char *reason)
{
    fail_at(mapping->context, place_of(mapping, literal),
            "this data cannot have the type '%.*s': %s", TEXT_SHOWN(type), reason);
}

/* A literal, and the element types that it has and gets. */
struct conversion {
    struct text literal, type;
    struct number_type from, to;
};

/* The numbers as written, with infinities and NaNs respelled. */
static struct text convert_numbers(const struct type_mapping *mapping, struct conversion conversion)
{
    struct buffer out = {.context = mapping->context};
    const char *from = conversion.literal.start;
    struct lexer lexer;
    for (lexer_init(&lexer, mapping->context, conversion.literal); lexer.kind != TOKEN_END;
         lexer_next(&lexer)) {
        const char *start = lexer.start;
        if (lexer.kind == TOKEN_STRING || lexer_at_keyword(&lexer, "dense_resource"))
            fail_data(mapping, conversion.literal, conversion.type,
                      "its bytes would need converting; take it out with --weights first");
        if (literal_kind_at(&lexer) == LITERAL_BOOLEAN &&
            (conversion.to.kind != NUMBER_INTEGER || conversion.to.width != 1))
            fail_data(mapping, lexer_text(&lexer), conversion.type, "it is a boolean");
        lexer_accept(&lexer, '-');
        if (lexer.kind != TOKEN_NUMBER)
            continue;
        struct text number = text_between(start, lexer.stop);
        struct text special =
            convert_special_float(mapping->context, number, conversion.from, conversion.to);
        if (special.start && text_starts_with(number, TEXT("0x"))) {
            buffer_append(&out, text_between(from, start));
            buffer_append(&out, special);
            from = lexer.stop;
        } else if (!number_fits(number, conversion.to) ||
                   (conversion.from.kind == NUMBER_FLOAT && !text_has(number, '.'))) {
            fail_data(mapping, number, conversion.type, "it is not written as such a number");
        }
    }
    if (from == conversion.literal.start)
        return conversion.literal;
    buffer_append(&out, text_between(from, text_end(conversion.literal)));
    return buffer_finish(&out);
}

/* A number is its own element. */
static struct shaped_type parts_of(const struct type_mapping *mapping, struct text type)
{
    struct shaped_type shaped;
    struct shaped_type complex;
    type = aliases_resolve(mapping->aliases, type);
    if (!split_shaped_type(mapping->context, type, &shaped))
        return (struct shaped_type){.element = type};
    shaped.element = aliases_resolve(mapping->aliases, shaped.element);
    if (split_shaped_type(mapping->context, shaped.element, &complex))
        shaped.element = complex.element;
    return shaped;
}

static struct text convert_literal(struct type_mapping *mapping, struct typed_literal typed)
{
    struct text type = substitution_apply(mapping->rewriter, &mapping->substitution, typed.type);
    if (type.start == typed.type.start)
        return typed.literal;
    struct shaped_type from = parts_of(mapping, typed.type);
    struct shaped_type to = parts_of(mapping, type);
    struct text contents =
        typed.kind == LITERAL_ELEMENTS ? literal_contents(typed.literal) : typed.literal;
    if (text_is(contents, "__elided__"))
        return typed.literal;
    bool is_splat = text_starts_with(typed.literal, TEXT("dense<")) && contents.length &&
                    !text_has(TEXT("[\""), *contents.start);
    if (!from.keyword.start != !to.keyword.start || (to.keyword.start && !to.is_ranked) ||
        text_has(to.shape, '?') || (!is_splat && !text_equal(from.shape, to.shape)))
        fail_data(mapping, typed.literal, type, "it has another shape");
    if (text_equal(from.element, to.element))
        return typed.literal;
    return convert_numbers(mapping,
                           (struct conversion){typed.literal, type, number_type_of(from.element),
                                               number_type_of(to.element)});
}

/* The type of a dense array is that of its storage, and no value's. */
static struct text replace(struct substitution *substitution, struct text *text)
{
    struct type_mapping *mapping = (struct type_mapping *)substitution;
    bool is_array = text_starts_with(*text, TEXT("array<"));
    bool is_number = byte_is(*text->start, BYTE_DIGIT) &&
                     *bytes_skip(number_end(text->start), BYTE_BLANK) == ':';
    if (!is_array && !is_number && !text_starts_with(*text, TEXT("dense")) &&
        !text_starts_with(*text, TEXT("sparse<")))
        return replace_type(mapping, text);
    struct typed_literal typed = split_typed_literal(mapping->context, *text);
    if (!typed.literal.start || (!is_array && typed.kind == LITERAL_OTHER))
        return NO_TEXT;
    *text = typed.literal;
    bool is_data =
        typed.type.start &&
        (!is_number || number_type_of(aliases_resolve(mapping->aliases, typed.type)).kind);
    return is_data ? convert_literal(mapping, typed) : typed.literal;
}

struct substitution *type_mapping_create(struct rewriter *rewriter, mapping_vector entries)
{
    struct type_mapping *mapping = ARENA_NEW(rewriter->context, struct type_mapping);
    *mapping = (struct type_mapping){{.replace = replace},
                                     rewriter,
                                     rewriter->context,
                                     &rewriter->document->aliases,
                                     .entries = entries};
    mapping->heads = arena_array(rewriter->context, entries.count, sizeof *mapping->heads);
    for (size_t i = 0; i < entries.count; i++)
        mapping->heads[i] = head_of(aliases_resolve(mapping->aliases, entries.items[i].from));
    return &mapping->substitution;
}

static bool changes(struct type_mapping *mapping, struct text text)
{
    return text.length &&
           substitution_apply(mapping->rewriter, &mapping->substitution, text).start != text.start;
}

/* An integer property of an op that is no constant, such as a predicate, has a fixed type. */
static void check_attributes(struct type_mapping *mapping, struct op *op,
                             const struct record *record)
{
    for (size_t i = 0; i < record->properties.count; i++) {
        struct named_attribute entry = record->properties.items[i];
        if (!changes(mapping, entry.value) || !op->use_count ||
            !(op->flags & OP_GENERIC || op_edits(mapping->rewriter->document, op)->prints_generic))
            continue;
        struct typed_literal typed = split_typed_literal(mapping->context, entry.value);
        if (typed.kind == LITERAL_NUMBER && number_type_of(typed.type).kind == NUMBER_INTEGER)
            rewriter_set_attribute(mapping->rewriter, op, unquote(mapping->context, entry.key),
                                   entry.value);
    }
}

static bool has_changing_values(struct type_mapping *mapping, const struct record *record)
{
    for (size_t i = 0; i < record->operand_count; i++)
        if (changes(mapping, record->operands[i].type))
            return true;
    for (size_t i = 0; i < record->result_count; i++)
        if (changes(mapping, record->results[i].type))
            return true;
    return false;
}

static void check_operands(struct type_mapping *mapping, const struct op *op)
{
    struct rewriter *rewriter = mapping->rewriter;
    for (const struct use *use = op_uses(op); use < op_uses(op) + op->use_count; use++) {
        if (!use->value || rewriter_has_substituted(rewriter, value_owner(use->value)) ||
            !changes(mapping, rewriter_type_of(rewriter, use->value)))
            continue;
        struct text name = value_spelling(rewriter->document, use->value);
        fail_with_note(
            mapping->context, use_place(use), value_place(rewriter->document, use->value),
            "the value comes from here",
            "'%.*s' would keep its type; map the types of its definition too, or map it to "
            "another value",
            TEXT_SHOWN(name));
    }
}

static void warn_of_call(struct type_mapping *mapping, const struct symbol_use *use)
{
    struct rewriter *rewriter = mapping->rewriter;
    struct document *document = rewriter->document;
    if (mapping->has_warned || !use->symbol || use->inner ||
        rewriter_has_substituted(rewriter, use->user) ==
            rewriter_has_substituted(rewriter, use->symbol) ||
        !op_callee(document, use->user).start ||
        !has_changing_values(mapping, op_record(document, use->user)))
        return;
    mapping->has_warned = true;
    warn_at(mapping->context, symbol_use_place(use),
            "the types of this call and of '%.*s' now differ; map both, as with --together",
            TEXT_SHOWN(use->path));
}

void type_mapping_finish(struct substitution *substitution, struct op *root)
{
    struct type_mapping *mapping = (struct type_mapping *)substitution;
    struct document *document = mapping->rewriter->document;
    FOR_EACH_NESTED_OP (op, root) {
        substitution->op = op;
        const struct record *record = op_record(document, op);
        check_operands(mapping, op);
        if (!op_edits(document, op)->patches && record->is_complete &&
            has_changing_values(mapping, record))
            rewriter_use_generic_form(mapping->rewriter, op, "change a type that is not written");
        check_attributes(mapping, op, record);
        for (struct symbol_use *use = symbol_first_use_in(document, op); use;
             use = use->next_of_user)
            warn_of_call(mapping, use);
    }
    if (op_is_symbol(root))
        FOR_EACH_SYMBOL_USE (use, document, root)
            warn_of_call(mapping, use);
}
