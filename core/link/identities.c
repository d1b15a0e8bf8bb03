/* Equality, followed through references. A public name means one symbol in all files, so two equal
 * texts are the same if the private symbols that they name are. Symbols that name each other in a
 * cycle are the same only if the whole cycles are. */
#include "core/link/linker.h"

struct frame {
    struct member *member;
    size_t next_target;
};

/* Gabow's search for strongly connected components, which finds each after those that it names. */
struct identity_search {
    struct linker *linker;
    VECTOR(struct frame) path;
    member_vector open;        /* visited, and without an identity */
    VECTOR(size_t) components; /* where those start in `open` that may yet grow */
    VECTOR(uint32_t) key, keys;
    uint32_t visit_count;
};

static bool is_private(struct member *member)
{
    return member_linkage(member).linkage == LINKAGE_PRIVATE;
}

static void find_lookalikes(struct linker *linker, struct name *name)
{
    name->is_digested = true;
    map_clear(&linker->digests);
    FOR_EACH_NAMESAKE (member, name) {
        if (!is_private(member) || member->symbol.may_be_mutable)
            continue;
        void **first = map_place(linker->context, &linker->digests, name,
                                 digest_of_op(member->module->classifier, member->op));
        if (*first)
            member->has_lookalike = ((struct member *)*first)->has_lookalike = true;
        else
            *first = member;
    }
}

bool member_is_unique(struct linker *linker, struct member *member)
{
    if (!is_private(member))
        return false;
    if (!member->name->is_digested && member->name->first->next_namesake)
        find_lookalikes(linker, member->name);
    return !member->has_lookalike;
}

static void push(struct identity_search *search, uint32_t number)
{
    VECTOR_PUSH(search->linker->context, &search->key, number);
}

/* The targets in its own component have no identity yet, and count by their names in the text. */
static uint32_t own_key(struct identity_search *search, struct member *member)
{
    const member_vector *targets = &member->targets;
    search->key.count = 0;
    for (size_t i = 0; i < targets->count; i++)
        if (is_private(targets->items[i]))
            push(search, targets->items[i]->identity);
    VECTOR_SORT(&search->key, compare_classes);
    push(search, class_of_op(member->module->classifier, member->op));
    return class_of_numbers(&search->linker->classes, search->key.items, search->key.count);
}

static void close_component(struct identity_search *search)
{
    struct classes *classes = &search->linker->classes;
    size_t first = VECTOR_POP(&search->components);
    search->keys.count = 0;
    for (size_t i = first; i < search->open.count; i++) {
        uint32_t key = own_key(search, search->open.items[i]);
        VECTOR_PUSH(classes->context, &search->keys, key);
    }
    search->key.count = 0;
    for (size_t i = 0; i < search->keys.count; i++)
        push(search, search->keys.items[i]);
    VECTOR_SORT(&search->key, compare_classes);
    bool is_alone = search->keys.count == 1;
    uint32_t component =
        is_alone ? 0 : class_of_numbers(classes, search->key.items, search->key.count);
    for (size_t i = 0; i < search->keys.count; i++) {
        uint32_t key[] = {component, search->keys.items[i], UINT32_MAX};
        search->open.items[first + i]->identity =
            1 + (is_alone ? key[1] : class_of_numbers(classes, key, COUNT_OF(key)));
    }
    search->open.count = first;
}

static void visit(struct identity_search *search, struct member *member)
{
    struct context *context = search->linker->context;
    member->visit = ++search->visit_count;
    if (member_is_unique(search->linker, member)) {
        member->identity = UINT32_MAX - member->visit; /* no class is as high */
        return;
    }
    member_targets(search->linker, member);
    VECTOR_PUSH(context, &search->components, search->open.count);
    VECTOR_PUSH(context, &search->open, member);
    VECTOR_PUSH(context, &search->path, (struct frame){member, 0});
}

static void step(struct identity_search *search)
{
    struct frame *frame = &VECTOR_LAST(&search->path);
    struct member *member = frame->member;
    if (frame->next_target == member->targets.count) {
        search->path.count--;
        if (search->open.items[VECTOR_LAST(&search->components)] == member)
            close_component(search);
        return;
    }
    struct member *target = member->targets.items[frame->next_target++];
    if (!is_private(target) || target->identity)
        return;
    if (!target->visit) {
        visit(search, target);
        return;
    }
    while (search->open.items[VECTOR_LAST(&search->components)]->visit > target->visit)
        search->components.count--;
}

uint32_t member_identity(struct linker *linker, struct member *member)
{
    if (!linker->identities) {
        linker->identities = ARENA_NEW(linker->context, struct identity_search);
        linker->identities->linker = linker;
    }
    if (!member->identity)
        visit(linker->identities, member);
    while (linker->identities->path.count)
        step(linker->identities);
    return member->identity;
}
