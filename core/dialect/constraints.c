#include "core/dialect/constraints.h"

#include "core/dialect/registry.h"

const struct clause_list *constraints_of(const struct document *document, struct text name)
{
    return registry_constraints(document->registry, name);
}

struct text keyed_constraint(const struct clause_list *clauses, const char *keyword,
                             struct text key)
{
    for (size_t i = 0; i < clauses->count; i++) {
        struct text rest = clauses->items[i].rest;
        if (text_is(clauses->items[i].keyword, keyword) &&
            (!key.start || text_equal(text_take_word(&rest), key)))
            return text_trim(rest);
    }
    return NO_TEXT;
}

struct text constraint(const struct clause_list *clauses, const char *keyword)
{
    return keyed_constraint(clauses, keyword, NO_TEXT);
}

/* A '*' may stand at either end, or at both. */
static bool glob_matches(struct text glob, struct text word)
{
    bool is_suffix = text_starts_with(glob, TEXT("*"));
    glob = text_after(glob, is_suffix);
    bool is_prefix = text_ends_with(glob, TEXT("*"));
    glob.length -= is_prefix;
    if (is_suffix)
        return is_prefix ? text_find(word, glob) != NULL : text_ends_with(word, glob);
    return is_prefix ? text_starts_with(word, glob) : text_equal(glob, word);
}

bool globs_match(struct text globs, struct text word)
{
    for (struct text glob; globs.length && (glob = text_take_word(&globs)).length;)
        if (glob_matches(glob, word))
            return true;
    return false;
}
