#include "core/compare/definitions.h"

#include "core/ir/references.h"

struct definition_text {
    struct text text;
    uint32_t value;
    bool is_named;
};

typedef VECTOR(struct definition_text) definition_vector;

static void note_references(struct side *side, struct named_definitions *named, struct text text)
{
    struct reference_scan scan = references_in(side->context, text);
    while (reference_next(&scan)) {
        const struct resource *blob =
            scan.kind == REFERENCE_RESOURCE ? blobs_find(&side->blobs, scan.text) : NULL;
        if (blob)
            map_add(side->context, &named->definitions, blob);
        const struct alias *alias =
            scan.kind == REFERENCE_ALIAS ? aliases_find(&side->document->aliases, scan.text) : NULL;
        if (alias && !alias_is_location(alias->resolved) &&
            map_add(side->context, &named->definitions, alias)) {
            VECTOR_PUSH(side->context, &named->unread, alias);
            named->has_aliases = true;
        }
    }
}

void note_definitions(struct side *side, struct named_definitions *named, struct text text)
{
    if (!side->document->aliases.first && !side->document->resources.count)
        return;
    note_references(side, named, text);
    while (named->unread.count)
        note_references(side, named, VECTOR_POP(&named->unread)->value);
}

static text_vector find_changed(struct context *context, const definition_vector *own,
                                const definition_vector *others)
{
    struct map values = {0};
    for (size_t i = 0; i < others->count; i++)
        *map_place_size(context, &values, others, others->items[i].value) = 1;
    text_vector changed = {0};
    for (size_t i = 0; i < own->count; i++)
        if (own->items[i].is_named &&
            !*map_place_size(context, &values, others, own->items[i].value))
            VECTOR_PUSH(context, &changed, own->items[i].text);
    return changed;
}

static void add_changed(const definition_vector *definitions, struct hunks *hunks)
{
    text_vector changed[SIDE_COUNT];
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        changed[side] = find_changed(hunks->context, &definitions[side], &definitions[!side]);
        VECTOR_SORT(&changed[side], compare_text_starts);
        if (changed[side].count)
            hunks->bounds[side] =
                text_between(changed[side].items[0].start, text_end(VECTOR_LAST(&changed[side])));
    }
    for (size_t i = 0; i < changed[BEFORE].count || i < changed[AFTER].count; i++) {
        struct step step = {.differs = true};
        for (size_t side = 0; side < SIDE_COUNT; side++)
            step.texts[side] = i < changed[side].count ? changed[side].items[i] : NO_TEXT;
        hunks_add(hunks, step);
    }
}

static definition_vector list_aliases(struct side *side, const struct named_definitions *named)
{
    definition_vector aliases = {0};
    for (const struct alias *alias = side->document->aliases.first; alias; alias = alias->next) {
        if (alias_is_location(alias->resolved))
            continue;
        struct definition_text definition = {text_between(alias->start, text_end(alias->value)),
                                             spell(&side->speller, alias->value),
                                             map_get(&named->definitions, alias) != NULL};
        VECTOR_PUSH(side->context, &aliases, definition);
    }
    return aliases;
}

void add_changed_aliases(struct side *sides, const struct named_definitions *named,
                         bool are_whole_files, struct hunks *hunks)
{
    if (!named[BEFORE].has_aliases && !named[AFTER].has_aliases)
        return;
    definition_vector aliases[] = {list_aliases(&sides[BEFORE], &named[BEFORE]),
                                   list_aliases(&sides[AFTER], &named[AFTER])};
    /* The dump of a function alone has its aliases inlined, and has lost none. */
    if (are_whole_files || (aliases[BEFORE].count && aliases[AFTER].count))
        add_changed(aliases, hunks);
}

/* With its whole path, by which alone it is known. */
static uint32_t resource_number(struct side *side, const struct resource *resource)
{
    uint32_t key[] = {spell(&side->speller, resource->section),
                      spell(&side->speller, resource->group), spell(&side->speller, resource->key),
                      blobs_content(&side->blobs, resource)};
    return intern_copy(side->context, side->speller.texts,
                       (struct text){(const char *)key, sizeof key});
}

static definition_vector list_resources(struct side *side, const struct named_definitions *named,
                                        bool lists_blobs, bool are_whole_files)
{
    const struct document *document = side->document;
    definition_vector resources = {0};
    size_t count = document->resources.count;
    for (size_t i = 0; i < count + document->reproducer.count; i++) {
        const struct resource *resource =
            i < count ? &document->resources.items[i] : &document->reproducer.items[i - count];
        struct definition_text definition = {resource->text, 0, true};
        bool is_blob = resource_is_blob(resource);
        if (is_blob ? !lists_blobs : !are_whole_files)
            continue;
        definition.value =
            is_blob ? blobs_content(&side->blobs, resource) : resource_number(side, resource);
        definition.is_named = !is_blob || map_get(&named->definitions, resource);
        VECTOR_PUSH(side->context, &resources, definition);
    }
    return resources;
}

void add_changed_resources(struct side *sides, const struct named_definitions *named,
                           bool are_whole_files, struct hunks *hunks)
{
    bool lists_blobs =
        map_count(&named[BEFORE].definitions) || map_count(&named[AFTER].definitions);
    definition_vector resources[SIDE_COUNT];
    for (size_t side = 0; side < SIDE_COUNT; side++)
        resources[side] = list_resources(&sides[side], &named[side], lists_blobs, are_whole_files);
    add_changed(resources, hunks);
}
