/* Which ops are converted. */
#include "core/convert/internal.h"

static bool is_root(const struct op *op, const void *conversion)
{
    return map_get(&((const struct conversion *)conversion)->is_root, op) != NULL;
}

bool op_is_converted(struct conversion *conversion, struct op *op)
{
    return op && op_climb(conversion->context, &conversion->climbs, op, is_root, conversion);
}

void conversion_add(struct conversion *conversion, struct op *root)
{
    if (map_add(conversion->context, &conversion->is_root, root))
        VECTOR_PUSH(conversion->context, &conversion->roots, root);
    map_clear(&conversion->climbs);
}
