#include "core/syntax/aliases.h"

#include "core/syntax/scanner.h"

/* Not by serial_read, since the name may end its text. */
ALWAYS_INLINE bool is_serial(const struct aliases *aliases, struct text name, size_t *number)
{
    struct text stem = TEXT("#loc");
    if (!text_starts_with(name, stem) || name.length > stem.length + MAX_SERIAL_DIGITS)
        return false;
    struct text digits = text_after(name, stem.length);
    *number = 0;
    for (size_t i = 0; i < digits.length; i++) {
        size_t digit = (size_t)(unsigned char)digits.start[i] - '0';
        if (digit > 9)
            return false;
        *number = *number * 10 + digit;
    }
    return digits.length && digits.start[0] != '0' && *number < aliases->locations.limit;
}

struct alias *aliases_find(const struct aliases *aliases, struct text name)
{
    size_t number;
    struct alias *alias = is_serial(aliases, name, &number)
                              ? serial_get(&aliases->locations, number)
                              : interner_data(aliases->context, &aliases->names, name);
    return alias && aliases->horizon && alias->start > aliases->horizon ? NULL : alias;
}

struct alias *aliases_find_from(const struct aliases *aliases, const struct alias *user,
                                struct text name)
{
    struct alias *alias = aliases_find(aliases, name);
    return alias && (!user || alias->start < user->start) ? alias : NULL;
}

static const struct alias *whole_alias(const struct aliases *aliases, struct text text)
{
    bool has_sigil = text.length && (text.start[0] == '#' || text.start[0] == '!');
    return has_sigil ? aliases_find(aliases, text) : NULL;
}

ALWAYS_INLINE void append(struct aliases *aliases, void **place, const char *start,
                          struct text value, const struct alias *named)
{
    struct alias *alias = *place = arena_allocate(aliases->context, sizeof *alias);
    *alias = (struct alias){start, value, NULL, named ? named->resolved : alias, 0};
    *(aliases->last ? &aliases->last->next : &aliases->first) = alias;
    aliases->last = alias;
}

bool aliases_define_location(struct aliases *aliases, size_t number, const char *start,
                             struct text value)
{
    void **place = serial_place(aliases->context, &aliases->locations, number);
    if (*place)
        return false;
    append(aliases, place, start, value, NULL);
    return true;
}

void aliases_define(struct aliases *aliases, struct text name, struct text value)
{
    struct context *context = aliases->context;
    const struct alias *named = whole_alias(aliases, value);
    size_t number;
    void **place = is_serial(aliases, name, &number)
                       ? serial_place(context, &aliases->locations, number)
                       : &intern_entry(context, &aliases->names, name)->data;
    if (*place)
        fail_with_note(context, name.start, ((struct alias *)*place)->start,
                       "it was first defined here", "redefinition of the alias '%.*s'",
                       TEXT_SHOWN(name));
    append(aliases, place, name.start, value, named);
}

struct text aliases_resolve(const struct aliases *aliases, struct text text)
{
    const struct alias *alias = whole_alias(aliases, text);
    return alias ? alias->resolved->value : text;
}

static size_t added_size(const struct aliases *aliases, const struct alias *user, struct text text)
{
    size_t size = 0;
    struct scanner scanner = scanner_of(aliases->context, text);
    while (size <= MAX_EXPANSION && scanner_next(&scanner, LEXEME_ALIAS)) {
        const struct alias *alias = aliases_find_from(aliases, user, scanner.text);
        if (alias)
            size += alias->resolved->expanded_size;
    }
    return size;
}

bool aliases_can_expand(struct aliases *aliases, struct text text)
{
    if (!aliases->are_measured) {
        for (struct alias *alias = aliases->first; alias; alias = alias->next) {
            size_t size = alias->value.length + added_size(aliases, alias, alias->value);
            alias->expanded_size = size > MAX_EXPANSION ? MAX_EXPANSION + 1 : size;
        }
        aliases->are_measured = true;
    }
    return !aliases->first || added_size(aliases, NULL, text) <= MAX_EXPANSION;
}

/* One text being copied. */
struct expansion {
    struct scanner scanner;
    const struct alias *alias;
    const char *copied;
    bool is_location;
};

static bool is_location(struct text text)
{
    return text_starts_with(text, TEXT("loc(")) && text_ends_with(text, TEXT(")"));
}

static struct expansion begin_expansion(struct context *context, const struct alias *alias,
                                        struct text text, bool in_location)
{
    bool location = is_location(text);
    if (location && in_location) /* locations nest without their keyword */
        text = text_between(text.start + strlen("loc("), text_end(text) - 1);
    return (struct expansion){scanner_of(context, text), alias, text.start, location};
}

void aliases_expand(struct aliases *aliases, struct buffer *out, struct text text,
                    const char *place, const struct symbol_rewriter *rewriter)
{
    struct context *context = aliases->context;
    if (!aliases_can_expand(aliases, text))
        fail_at(context, place, "the aliases here expand to more than the limit of %d MiB",
                MAX_EXPANSION >> 20);
    VECTOR(struct expansion) outer = {0};
    struct expansion current = begin_expansion(context, NULL, text, false);
    for (;;) {
        if (!scanner_next(&current.scanner, LEXEME_ALIAS | (rewriter ? LEXEME_SYMBOL : 0))) {
            buffer_append(out, text_between(current.copied, current.scanner.end));
            if (!outer.count)
                break;
            current = VECTOR_POP(&outer);
            continue;
        }
        struct text found = current.scanner.text;
        struct text replacement = NO_TEXT;
        const struct alias *alias = NULL;
        if (current.scanner.kind == LEXEME_ALIAS)
            alias = aliases_find_from(aliases, current.alias, found);
        else if (rewriter)
            replacement = rewriter->rewrite(rewriter, found);
        if (!alias && !replacement.start)
            continue;
        buffer_append(out, text_between(current.copied, found.start));
        buffer_append(out, replacement);
        current.copied = text_end(found);
        if (alias) {
            VECTOR_PUSH(context, &outer, current);
            alias = alias->resolved;
            current = begin_expansion(context, alias, alias->value, current.is_location);
        }
    }
    VECTOR_RELEASE(context, &outer);
}
