/* The entries of a {-# ... #-} block. */
#ifndef CORE_IR_RESOURCES_H
#define CORE_IR_RESOURCES_H

#include "core/ir/ir.h"
#include "core/syntax/lexer.h"

/* Whether it can be the data of a dense_resource. */
static inline bool resource_is_blob(const struct resource *resource)
{
    return text_is(resource->section, "dialect_resources") && text_is(resource->group, "builtin");
}

/* What follows the key and its colon. */
static inline struct text resource_value(struct context *context, const struct resource *resource)
{
    struct lexer colon;
    lexer_init(&colon, context, text_after(resource->text, resource->key.length));
    return text_trim(text_between(colon.stop, text_end(resource->text)));
}

#endif
