#include "core/clone/type_mapping.h"

#include "core/data/recoding.h"
#include "core/syntax/literals.h"
#include "core/syntax/types.h"

struct type_mapping {
    struct substitution substitution;
    struct rewriter *rewriter;
    struct context *context;
    struct aliases *aliases;
    mapping_vector entries;
    struct text *heads; /* what each entry's first type starts with */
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

static struct text convert_numbers(const struct type_mapping *mapping, struct conversion conversion)
{
    struct text literal = conversion.literal;
    if (text_has(literal, '"') || text_starts_with(literal, TEXT("dense_")) ||
        *literal.start == 's')
        fail_data(mapping, literal, conversion.type,
                  "its bytes would need converting; take it out with --weights first");
    struct text list = *literal.start == 'd' ? literal_contents(literal) : literal;
    struct recoding recoding =
        recoding_of(data_of_list(conversion.from, list), conversion.to, ENCODING_LIST);
    struct misfit misfit = recoding_check(&recoding);
    if (misfit.fit > (recoding.from.count > 1 ? FIT_VANISHES : FIT_OK))
        fail_data(mapping, literal, conversion.type,
                  misfit_describe(mapping->context, &recoding, misfit));
    struct buffer out = {.context = mapping->context};
    buffer_append(&out, text_between(literal.start, list.start));
    append_deferred(&out, &recoding.deferred);
    buffer_append(&out, text_between(text_end(list), text_end(literal)));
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
