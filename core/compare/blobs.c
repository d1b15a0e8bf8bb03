#include "core/compare/blobs.h"

#include "core/data/hexadecimal.h"
#include "core/data/tensors.h"
#include "core/syntax/quoting.h"

static struct text in_capitals(struct context *context, struct text digits)
{
    if (hex_is_in_capitals(digits) || text_starts_with(digits, TEXT("\"")))
        return digits;
    char *copy = (char *)arena_text(context, digits).start;
    for (size_t i = 0; i < digits.length; i++)
        copy[i] = (char)(copy[i] >= 'a' ? copy[i] - 'a' + 'A' : copy[i]);
    return (struct text){copy, digits.length};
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
        struct text value = resource_value(blobs->context, resource);
        if (resource_is_blob(resource))
            value = in_capitals(blobs->context, blob_digits(value));
        *known = 1 + (size_t)intern(blobs->context, blobs->texts, value);
    }
    return (uint32_t)(*known - 1);
}
