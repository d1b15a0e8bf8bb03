#include "core/lit/variables.h"

#include "core/syntax/bytes.h"

/* The end of a variable whose brackets open before `at`, or null. A regex may hold brackets. */
static const char *variable_end(const char *at, const char *end)
{
    for (size_t depth = 0; at + 1 < end; at += 1 + (*at == '\\')) {
        if (!depth && at[0] == ']' && at[1] == ']')
            return at + 2;
        depth += *at == '[';
        depth -= depth && *at == ']';
    }
    return NULL;
}

struct check_variable variable_take(struct text *pattern)
{
    const char *end = text_end(*pattern);
    for (const char *at = pattern->start; at + 2 < end; at++) {
        if (at[0] == '{' && at[1] == '{') {
            at = text_find(text_between(at, end), TEXT("}}"));
            at = at ? at : end - 1;
        } else if (at[0] == '[' && at[1] == '[' && at[2] != '[') {
            const char *stop = variable_end(at + 2, end);
            if (!stop)
                break;
            const char *name = at + 2 + (at[2] == '#');
            const char *after = bytes_skip(name + (*name == '$'), BYTE_WORD);
            *pattern = text_between(stop, end);
            return (struct check_variable){text_between(at, stop), text_between(name, after),
                                           *after == ':'};
        }
    }
    *pattern = text_after(*pattern, pattern->length);
    return (struct check_variable){0};
}

enum {
    USED_BEFORE = 1 << 0,
    USED_STILL = 1 << 1,
};

/* The later uses of each variable, as far back as the last of its definitions. */
struct liveness {
    struct context *context;
    struct interner names;
    VECTOR(unsigned) uses; /* beside the names */
};

static unsigned *uses_of(struct liveness *liveness, struct text name)
{
    size_t number = intern(liveness->context, &liveness->names, name);
    if (number == liveness->uses.count)
        VECTOR_PUSH(liveness->context, &liveness->uses, 0);
    return &liveness->uses.items[number];
}

/* Passes backwards over the definitions in a pattern, and returns their uses. */
static unsigned pass_definitions(struct liveness *liveness, struct text pattern, bool is_kept)
{
    unsigned uses = 0;
    for (struct check_variable variable; (variable = variable_take(&pattern)).text.start;) {
        if (variable.is_definition) {
            uses |= *uses_of(liveness, variable.name);
            *uses_of(liveness, variable.name) &= is_kept ? 0 : USED_STILL;
        }
    }
    return uses;
}

static void pass_uses(struct liveness *liveness, struct text pattern, bool is_kept)
{
    for (struct check_variable variable; (variable = variable_take(&pattern)).text.start;)
        if (!variable.is_definition)
            *uses_of(liveness, variable.name) |= USED_BEFORE | (is_kept ? USED_STILL : 0);
}

size_t drop_orphaned_checks(const struct cases *cases, bool *is_kept, bool drops_unused)
{
    struct liveness liveness = {.context = cases->context};
    const struct test_line *lines = cases->lines.items;
    size_t lost = NO_LINE;
    for (size_t limit = cases->lines.count, first; limit; limit = first) {
        first = limit - 1;
        if (lines[first].kind != COMMENT_CHECK)
            continue;
        while (first && lines[first].check == CHECK_SAME &&
               lines[first - 1].kind == COMMENT_CHECK && cases->roles[first].owner == NO_CASE &&
               cases->roles[first - 1].owner == NO_CASE)
            first--;
        unsigned uses = 0;
        for (size_t i = first; i < limit; i++)
            uses |= pass_definitions(&liveness, lines[i].pattern, is_kept[i]);
        lost = !is_kept[first] && uses & USED_STILL ? first : lost;
        bool is_orphan = cases->roles[first].owner == NO_CASE && !(uses & USED_STILL) &&
                         (drops_unused ? lines[first].check != CHECK_NOT : uses != 0);
        for (size_t i = first; i < limit; i++) {
            is_kept[i] &= !is_orphan;
            pass_uses(&liveness, lines[i].pattern, is_kept[i]);
        }
    }
    interner_release(cases->context, &liveness.names);
    VECTOR_RELEASE(cases->context, &liveness.uses);
    return lost;
}
