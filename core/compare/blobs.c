#include "core/compare/blobs.h"

#include "core/syntax/lexer.h"
#include "core/syntax/quoting.h"

bool resource_is_blob(const struct resource *resource)
{
    return text_is(resource->section, "dialect_resources") && text_is(resource->group, "builtin");
}

/* Of two blobs with one key the last counts. */
static void index_keys(struct blobs *blobs)
{
    struct context *context = blobs->context;
    for (size_t i = 0; i < blobs->document->resources.count; i++) {
        struct resource *resource = &blobs->document->resources.items[i];
        if (resource_is_blob(resource))
            intern_entry(context, &blobs->keys, unquote(context, resource->key))->data = resource;
    }
    blobs->is_indexed = true;
}

const struct resource *blobs_find(struct blobs *blobs, struct text key)
{
    if (blobs->are_ignored)
        return NULL;
    if (!blobs->is_indexed)
        index_keys(blobs);
    return interner_data(blobs->context, &blobs->keys, unquote(blobs->context, key));
}

uint32_t blobs_content(struct blobs *blobs, const struct resource *resource)
{
    size_t *known = map_place_size(blobs->context, &blobs->contents, resource, 0);
    if (!*known) {
        struct lexer colon;
        lexer_init(&colon, blobs->context, text_after(resource->text, resource->key.length));
        struct text value = text_trim(text_between(colon.stop, text_end(resource->text)));
        *known = 1 + (size_t)intern(blobs->context, blobs->texts, value);
    }
    return (uint32_t)(*known - 1);
}
