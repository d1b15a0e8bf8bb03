/* Finds what the first file reaches in the others. */
#include "core/link/linker.h"

struct search {
    struct linker *linker;
    member_vector open;
    struct map companions; /* by member: the ops without a name that go with it */
    struct map whole;      /* the tables that are needed with all that they hold */
};

static void need(struct search *search, struct member *member)
{
    for (; member && !member->is_needed; member = member->holder) {
        member->is_needed = true;
        VECTOR_PUSH(search->linker->context, &search->open, member);
    }
}

static void need_whole(struct search *search, struct member *member)
{
    need(search, member);
    if (member->instance && map_add(search->linker->context, &search->whole, member))
        for (size_t i = 0; i < member->instance->members.count; i++)
            need_whole(search, member->instance->members.items[i]);
}

/* A public definition in the first file settles a name. Otherwise all that could win it must meet.
 */
static void seek_definitions(struct search *search, struct name *name)
{
    enum linkage strongest = LINKAGE_COPIED;
    if (name->is_sought)
        return;
    name->is_sought = true;
    FOR_EACH_NAMESAKE (member, name) {
        enum linkage linkage = member_linkage(member).linkage;
        if (linkage == LINKAGE_PUBLIC && member->module == search->linker->modules)
            return;
        strongest = linkage > strongest && linkage != LINKAGE_PRIVATE ? linkage : strongest;
    }
    FOR_EACH_NAMESAKE (member, name) {
        if (member_linkage(member).linkage != strongest)
            continue;
        need_whole(search, member);
        if (strongest != LINKAGE_PUBLIC)
            return;
    }
}

static void add_companion(struct search *search, const struct member *owner, struct member *member)
{
    struct context *context = search->linker->context;
    member_vector *companions = map_get(&search->companions, owner);
    if (!companions)
        map_put(context, &search->companions, owner,
                companions = ARENA_NEW(context, member_vector));
    VECTOR_PUSH(context, companions, member);
}

/* Nothing can name an initializer or an entry point, so it goes with the symbols that it names. An
 * op that names none goes with its table. */
static void find_companions(struct search *search, struct member *member)
{
    const member_vector *targets = member_targets(search->linker, member);
    if (!targets->count ||
        op_repetition(member->module->document, member->op) != REPETITION_OF_FACT)
        add_companion(search, member->holder, member);
    for (size_t i = 0; i < targets->count; i++)
        if (targets->items[i]->module == member->module)
            add_companion(search, targets->items[i], member);
}

void find_needed(struct linker *linker)
{
    struct search search = {.linker = linker};
    for (size_t i = 0; i < linker->members.count; i++) {
        struct member *member = linker->members.items[i];
        if (member->holder && !member->instance && !op_is_symbol(member->op))
            find_companions(&search, member);
    }
    need_whole(&search, linker->modules->root);
    while (search.open.count) {
        struct member *member = VECTOR_POP(&search.open);
        const member_vector *targets = member_targets(linker, member);
        for (size_t i = 0; i < targets->count; i++)
            need_whole(&search, targets->items[i]);
        const member_vector *companions = map_get(&search.companions, member);
        for (size_t i = 0; companions && i < companions->count; i++)
            need(&search, companions->items[i]);
        if (member->name && member->name->first->next_namesake && !member->instance &&
            member_linkage(member).linkage < LINKAGE_PUBLIC)
            seek_definitions(&search, member->name);
    }
}
