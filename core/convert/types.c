/* Finds the types that a conversion changes, and tells how each changes. */
#include "core/syntax/types.h"
#include "core/convert/internal.h"

struct container container_of(struct context *context, struct text type)
{
    struct shaped_type shaped;
    if (!type.length || !split_shaped_type(context, type, &shaped) ||
        text_is(shaped.keyword, "complex"))
        return (struct container){TEXT(""), TEXT(""), type, TEXT("")};
    return (struct container){shaped.keyword, shaped.shape, shaped.element, shaped.rest};
}

static unsigned element_changes(struct context *context, struct text from, struct text to)
{
    struct shaped_type first;
    struct shaped_type second;
    if (text_equal(from, to))
        return 0;
    if (text_starts_with(from, TEXT("complex")) && text_starts_with(to, TEXT("complex")) &&
        split_shaped_type(context, from, &first) && split_shaped_type(context, to, &second))
        return element_changes(context, first.element, second.element);
    struct number_type old = number_type_of(from);
    struct number_type new = number_type_of(to);
    if (old.kind == NUMBER_INDEX || is_boolean(old))
        return CHANGE_FROM_INDEX |
               (new.kind == NUMBER_INDEX || (new.kind == NUMBER_INTEGER && !new.signedness)
                    ? 0
                    : CHANGE_KIND);
    if (old.kind == NUMBER_INTEGER && !old.signedness && new.kind == NUMBER_INDEX)
        return CHANGE_TO_INDEX;
    return old.kind != NUMBER_NONE && old.kind == new.kind &&
                   (old.kind == NUMBER_FLOAT || old.signedness == new.signedness)
               ? CHANGE_WIDTH
               : CHANGE_KIND;
}

static unsigned container_changes(struct container from, struct container to)
{
    if (text_is(from.keyword, "memref") != text_is(to.keyword, "memref"))
        return CHANGE_APART;
    if (!text_equal(from.keyword, to.keyword))
        return CHANGE_SHAPE;
    unsigned changes = text_equal(from.rest, to.rest) ? 0 : CHANGE_LAYOUT;
    for (;;) {
        struct text old = take_dimension(&from.shape);
        struct text new = take_dimension(&to.shape);
        if (!old.start && !new.start)
            return changes;
        if (text_equal(old, new))
            continue;
        if (!old.start || !new.start || text_has(TEXT("*["), *old.start) ||
            text_has(TEXT("*["), *new.start))
            return CHANGE_SHAPE;
        changes |= *old.start == '?' || *new.start == '?' ? CHANGE_UNKNOWNS : CHANGE_SIZES;
    }
}

static struct text expanded(struct conversion *conversion, struct text type)
{
    struct aliases *aliases = &conversion->document->aliases;
    if (!aliases->first || (!text_has(type, '!') && !text_has(type, '#')))
        return type;
    struct buffer out = {.context = conversion->context};
    aliases_expand(aliases, &out, type, type.start, NULL);
    return buffer_finish(&out);
}

static struct text head_of(struct text type)
{
    const char *end = *type.start == '(' ? type.start + 1 : bytes_skip(type.start + 1, BYTE_SUFFIX);
    end -= end[-1] == '-' && *end == '>';
    return text_between(type.start, end < text_end(type) ? end : text_end(type));
}

void add_type_pair(struct conversion *conversion, struct type_pair types)
{
    struct context *context = conversion->context;
    struct text old = expanded(conversion, types.from);
    struct container from = container_of(context, old);
    struct container to = container_of(context, expanded(conversion, types.to));
    struct known_pair pair = {types, head_of(old),
                              element_changes(context, from.element, to.element) |
                                  container_changes(from, to),
                              head_of(old).length == old.length && *old.start != '!'};
    VECTOR_PUSH(context, &conversion->pairs, pair);
    conversion->changes |= pair.changes;
    conversion->has_partial_pair |= from.keyword.length || text_starts_with(old, TEXT("complex"));
    interner_release(context, &conversion->matches);
    interner_release(context, &conversion->types);
}

/* As in `{index = 0}`. */
static bool is_key(struct text word)
{
    const char *after = bytes_skip(text_end(word), BYTE_BLANK);
    if (*after != '=')
        return false;
    const char *before = word.start - 1;
    while (byte_is(*before, BYTE_BLANK))
        before--;
    return text_has(TEXT("{,<("), *before);
}

static const struct known_pair *pair_of_type(struct conversion *conversion, struct text type)
{
    struct interned *entry = intern_entry(conversion->context, &conversion->matches, type);
    if (!entry->data) {
        entry->data = conversion;
        for (size_t i = conversion->pairs.count; i--;)
            if (types_equal(&conversion->document->aliases, type,
                            conversion->pairs.items[i].types.from, type.start))
                entry->data = &conversion->pairs.items[i];
    }
    return entry->data == conversion ? NULL : entry->data;
}

const struct known_pair *type_pair_at(struct conversion *conversion, struct text *text)
{
    char first = *text->start;
    const struct known_pair *pair = conversion->pairs.items;
    const struct known_pair *end = pair + conversion->pairs.count;
    while (pair < end && first != '!' && *pair->head.start != first)
        pair++;
    if (pair == end)
        return NULL;
    struct text head = head_of(*text);
    while (pair < end && !text_equal(head, pair->head))
        pair++;
    if (pair < end && pair->is_word) {
        bool may_be_key = text_end(head) < text_end(*text) && head.length == strlen("index");
        if (may_be_key && is_key(head))
            return NULL;
        *text = head;
        return pair;
    }
    if (pair == end && (first != '!' || !aliases_find(&conversion->document->aliases, head)))
        return NULL;
    struct lexer lexer;
    lexer_init(&lexer, conversion->context, *text);
    if (!skip_type(&lexer) || !(pair = pair_of_type(conversion, lexer_since(&lexer, text->start))))
        return NULL;
    *text = lexer_since(&lexer, text->start);
    return pair;
}

static bool is_number_element(struct text element, bool takes_index)
{
    enum number_kind kind = number_type_of(element).kind;
    return kind != NUMBER_NONE && (takes_index || kind != NUMBER_INDEX);
}

/* MLIR's parser refuses some elements. */
static bool is_valid(struct context *context, struct text type)
{
    struct shaped_type shaped;
    if (!split_shaped_type(context, type, &shaped))
        return true;
    struct text element = shaped.element;
    if (text_is(shaped.keyword, "complex"))
        return is_number_element(element, false);
    if (text_is(shaped.keyword, "vector"))
        return is_number_element(element, true) || *element.start == '!';
    return !text_starts_with(element, TEXT("tensor")) && *element.start != '(' &&
           (text_is(shaped.keyword, "memref") || !text_starts_with(element, TEXT("memref"))) &&
           is_valid(context, element);
}

static struct converted_type convert_type(struct conversion *conversion, struct text type)
{
    struct converted_type result = {type, type, 0};
    struct buffer out = {.context = conversion->context};
    const char *copied = type.start;
    struct scanner scanner = scanner_of(conversion->context, type);
    while (
        scanner_next(&scanner, LEXEME_WORD | LEXEME_NUMBER | LEXEME_DIALECT | LEXEME_PARENTHESIS)) {
        struct text found = text_between(scanner.text.start, scanner.end);
        const struct known_pair *pair = type_pair_at(conversion, &found);
        if (!pair)
            continue;
        buffer_append(&out, text_between(copied, found.start));
        buffer_append(&out, expanded(conversion, pair->types.to));
        copied = scanner.at = text_end(found);
        result.changes |= pair->changes;
    }
    if (copied != type.start) {
        buffer_append(&out, text_between(copied, text_end(type)));
        result.new = buffer_finish(&out);
    }
    return result;
}

const struct converted_type *converted_type_of(struct conversion *conversion, struct text type)
{
    static const struct converted_type hidden;
    struct context *context = conversion->context;
    if (!type.length)
        return &hidden;
    const struct converted_type *known = interner_data(context, &conversion->types, type);
    if (known)
        return known;
    struct converted_type result = convert_type(conversion, expanded(conversion, type));
    if (result.changes && !is_valid(context, result.new) && is_valid(context, result.old))
        fail_at(context, type.start, "'%.*s' would become '%.*s', which is no type",
                TEXT_SHOWN(result.old), TEXT_SHOWN(result.new));
    return intern_entry(context, &conversion->types, type)->data =
               arena_copy(context, &result, 1, sizeof result);
}

bool text_has_converted_type(struct conversion *conversion, struct text text)
{
    struct scanner scanner = scanner_of(conversion->context, text);
    size_t depth = 0;
    while (scanner_next(&scanner, LEXEME_TOKENS)) {
        struct text found = text_between(scanner.text.start, scanner.end);
        depth += (size_t)text_is(scanner.text, "{") - (size_t)text_is(scanner.text, "}");
        if (scanner.kind == LEXEME_NUMBER && depth && scanner_accept(&scanner, ':'))
            scanner_next(&scanner, LEXEME_TOKENS);
        else if (scanner.kind == LEXEME_ALIAS
                     ? *found.start == '!' && converted_type_of(conversion, scanner.text)->changes
                     : type_pair_at(conversion, &found) != NULL)
            return true;
    }
    return false;
}
