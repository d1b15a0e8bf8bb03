#include "core/link/definitions.h"

#include "core/syntax/quoting.h"

/* One of the values that the files give a name, and what it is called in the result. */
struct variant {
    struct text name;
    bool is_leading;
};

/* The name of an alias, or the key of a resource. */
struct claim {
    struct interner variants; /* by value */
    size_t last_suffix;
    bool is_taken;
    const char *defined; /* the key of the blob that keeps this name */
};

struct gatherer {
    struct relabeler *relabeler;
    struct context *context;
    struct interner aliases, keys; /* the names of all the files, each with its claim or null */
    struct definitions definitions;
};

static struct claim *claim_of(struct context *context, struct interner *names, struct text name)
{
    struct interned *entry = intern_entry(context, names, name);
    return entry->data = entry->data ? entry->data : ARENA_NEW(context, struct claim);
}

/* Gives `variant` its name, and returns false if an equal definition has that already. A name that
 * is defined after the ops is of no use before them. `value` is borrowed. */
static bool define(struct context *context, struct interner *names, struct variant *variant,
                   struct text value)
{
    struct claim *claim = claim_of(context, names, variant->name);
    const struct variant *equal = interner_data(context, &claim->variants, value);
    if (equal && (equal->is_leading || !variant->is_leading)) {
        variant->name = equal->name;
        return false;
    }
    for (struct text stem = variant->name;
         claim->is_taken && interner_find(context, names, variant->name);)
        variant->name = name_with_suffix(context, stem, ++claim->last_suffix);
    claim->is_taken = true;
    intern_entry(context, &claim->variants, value)->data =
        arena_copy(context, variant, 1, sizeof *variant);
    return true;
}

static struct text alias_name(const struct alias *alias)
{
    return text_between(alias->start, bytes_skip(alias->start + 1, BYTE_SUFFIX));
}

static void add_alias(struct gatherer *gatherer, struct module *module, const struct alias *alias,
                      bool is_leading)
{
    struct context *context = gatherer->context;
    const struct module *first = gatherer->relabeler->linker->modules;
    struct variant variant = {alias_name(alias), is_leading};
    struct text value = relabel(gatherer->relabeler, module, alias->value);
    value = value.start == alias->value.start ? value : arena_text(context, value);
    bool is_new = define(context, &gatherer->aliases, &variant, value);
    if (!text_equal(variant.name, alias_name(alias)))
        map_put(context, &module->new_aliases, alias,
                arena_copy(context, &variant.name, 1, sizeof variant.name));
    if (!is_new || module == first)
        return;
    struct buffer *out =
        is_leading ? &gatherer->definitions.leading : &gatherer->definitions.trailing;
    buffer_append(out, variant.name);
    buffer_string(out, " = ");
    for (struct text rest = value; rest.length;) {
        buffer_append(out, text_take_line(&rest));
        buffer_append(out, first->document->source->newline);
    }
}

static void add_resource(struct gatherer *gatherer, struct module *module,
                         const struct resource *resource)
{
    struct context *context = gatherer->context;
    struct text key = unquote(context, resource->key);
    struct variant variant = {key, true};
    struct resource added = *resource;
    added.text = text_after(resource->text, resource->key.length);
    bool is_new = define(context, &gatherer->keys, &variant, added.text);
    if (!text_equal(variant.name, key)) {
        added.key = quoted_if_needed(context, variant.name);
        map_put(context, &module->new_keys, resource,
                arena_copy(context, &added.key, 1, sizeof added.key));
    } else {
        claim_of(context, &gatherer->keys, key)->defined = resource->key.start;
    }
    if (is_new && module != gatherer->relabeler->linker->modules)
        VECTOR_PUSH(context, &gatherer->definitions.resources, added);
}

/* A key without a blob stands for data that is kept elsewhere under that name. */
static void reserve_missing_key(struct gatherer *gatherer, struct text key)
{
    struct claim *claim =
        claim_of(gatherer->context, &gatherer->keys, unquote(gatherer->context, key));
    if (claim->defined)
        fail_with_note(gatherer->context, key.start, claim->defined, "the blob is here",
                       "this resource has no blob, and would get that of the first file; put its "
                       "own data back first");
    claim->is_taken = true;
}

static void find_dependencies(struct linker *linker, struct dependencies *needed)
{
    text_vector pieces = {0};
    for (size_t i = 0; i < linker->members.count; i++) {
        const struct member *member = linker->members.items[i];
        struct document *document = member->module->document;
        struct dependencies *own = &needed[member->module - linker->modules];
        pieces.count = 0;
        if (member_is_printed(member) && member->instance && member->op->parent)
            op_own_text(document, member->op, &pieces);
        else if (member_is_printed(member) && !member->instance && member->module->has_definitions)
            VECTOR_PUSH(linker->context, &pieces, op_text(member->op));
        for (size_t j = 0; j < pieces.count; j++)
            dependencies_add_text(document, own, pieces.items[j]);
    }
    for (size_t i = 0; i < linker->tables.count; i++) {
        const struct table *table = linker->tables.items[i];
        for (size_t j = 0; j < table->attributes.count; j++) {
            struct added_attribute added = table->attributes.items[j];
            if (added.entry.value.start)
                dependencies_add_text(added.module->document,
                                      &needed[added.module - linker->modules], added.entry.value);
        }
    }
    VECTOR_RELEASE(linker->context, &pieces);
}

static void add_resources(struct gatherer *gatherer, struct module *module,
                          const struct dependencies *needed)
{
    struct document *document = module->document;
    for (size_t i = 0; i < document->resources.count; i++) {
        const struct resource *resource = &document->resources.items[i];
        bool is_named = text_is(resource->section, "dialect_resources");
        if (is_named ? (needed ? map_get(&needed->members, resource) != NULL
                               : resource_find(document, resource->key) == resource)
                     : module->root->is_needed)
            add_resource(gatherer, module, resource);
    }
}

/* Only a location may be defined after the ops that use it. */
static void add_aliases(struct gatherer *gatherer, struct module *module,
                        const struct dependencies *needed)
{
    const struct op *last = op_regions(module->document->root)->first->last;
    const char *limit = last ? last->end : module->document->root->end;
    for (const struct alias *alias = module->document->aliases.first; alias; alias = alias->next)
        if (map_get(&needed->members, alias))
            add_alias(gatherer, module, alias, alias->start < limit);
}

static void list_names(struct gatherer *gatherer, const struct document *document)
{
    for (const struct alias *alias = document->aliases.first; alias; alias = alias->next)
        intern(gatherer->context, &gatherer->aliases, alias_name(alias));
    for (size_t i = 0; i < document->resources.count; i++)
        intern(gatherer->context, &gatherer->keys,
               unquote(gatherer->context, document->resources.items[i].key));
}

struct definitions gather_definitions(struct relabeler *relabeler, const char *place)
{
    struct linker *linker = relabeler->linker;
    struct context *context = linker->context;
    struct gatherer gatherer = {
        relabeler, context,
        .definitions = {.leading.context = context, .trailing.context = context}};
    struct dependencies *needed = arena_array(context, linker->module_count, sizeof *needed);
    for (size_t i = 0; i < linker->module_count; i++)
        list_names(&gatherer, linker->modules[i].document);
    for (size_t i = 0; i < linker->module_count; i++)
        linker->modules[i].has_definitions =
            gatherer.keys.entries.count || (i && linker->modules[i].document->aliases.first);
    find_dependencies(linker, needed);
    add_resources(&gatherer, linker->modules, NULL);
    for (const struct alias *alias = linker->modules->document->aliases.first; alias;
         alias = alias->next)
        add_alias(&gatherer, linker->modules, alias, alias->start < place);
    for (size_t i = 0; i < linker->module_count; i++)
        for (size_t j = 0; j < needed[i].missing_resources.count; j++)
            reserve_missing_key(&gatherer, needed[i].missing_resources.items[j]);
    for (size_t i = 1; i < linker->module_count; i++) {
        add_resources(&gatherer, &linker->modules[i], &needed[i]);
        add_aliases(&gatherer, &linker->modules[i], &needed[i]);
        dependencies_release(context, &needed[i]);
    }
    return gatherer.definitions;
}
