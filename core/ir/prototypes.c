#include "core/ir/prototypes.h"

#include "core/base/lanes.h"
#include "core/ir/operation.h"

enum {
    MAX_PART = 4096, /* bytes; an op with a longer one holds data, and is like no other */
    MAX_PARTS = 64,
};

/* A walk over the parts of an op's text that lie between its values and regions. */
struct parts {
    const char *at, *end;
    const struct document *document;
    const struct op *op;
    size_t next_use;
    const struct region *region;
    struct text symbol;
    struct text text;
    enum {
        BEFORE_END,
        BEFORE_USE,
        BEFORE_NAME, /* that proved to be no use */
        BEFORE_REGION,
        BEFORE_SYMBOL,
    } kind;
};

ALWAYS_INLINE struct text leading_symbol(const struct document *document, const struct op *op)
{
    if (op->flags & OP_GENERIC)
        return NO_TEXT;
    const char *at = text_end(op_written_name(document, op));
    at += *at == ' ';
    while (byte_is(*at, BYTE_LETTER)) {
        at = bytes_skip_padded(at, BYTE_IDENTIFIER);
        at += *at == ' ';
    }
    if (at >= op->end || at[0] != '@' || !byte_is(at[1], BYTE_LETTER))
        return NO_TEXT;
    const char *end = bytes_skip_padded(at + 1, BYTE_IDENTIFIER);
    return *end == ':' ? NO_TEXT : text_between(at, end);
}

struct text op_leading_symbol(const struct document *document, const struct op *op)
{
    return leading_symbol(document, op);
}

ALWAYS_INLINE const char *end_of_parts(const struct document *document, const struct op *op)
{
    struct text location = op->end[-1] == ')' ? op_written_location(document, op) : NO_TEXT;
    return location.start ? location.start : op->end;
}

/* As if it had no leading symbol. */
ALWAYS_INLINE struct parts parts_of(const struct document *document, const struct op *op)
{
    return (struct parts){op_place(document, op), end_of_parts(document, op), document, op,
                          .region = op_region_outlines(op)};
}

ALWAYS_INLINE bool next_part(struct parts *parts)
{
    const char *start = parts->at;
    if (!start)
        return false;
    const struct use *use = op_uses(parts->op) + parts->next_use;
    const char *stop =
        parts->next_use < parts->op->use_count ? parts->op->start + use->offset : parts->end;
    if (parts->symbol.start) {
        stop = parts->symbol.start;
        parts->kind = BEFORE_SYMBOL;
        parts->at = text_end(parts->symbol);
        parts->symbol = NO_TEXT;
    } else if (parts->region && parts->region->start < stop) {
        stop = parts->region->start;
        parts->kind = BEFORE_REGION;
        parts->at = parts->region->end;
        parts->region = parts->region->next;
    } else if (stop < parts->end) {
        parts->kind = use->names_value ? BEFORE_USE : BEFORE_NAME;
        parts->at = text_end(use_text(parts->document, use));
        parts->next_use++;
    } else {
        parts->kind = BEFORE_END;
        stop = parts->end;
        parts->at = NULL;
    }
    parts->text = text_between(start, stop > start ? stop : start);
    return true;
}

/* Texts are followed by padding, so these two read their last bytes with a whole run. */

ALWAYS_INLINE uint64_t hash_text(uint64_t hash, struct text text)
{
    uint64_t words[2];
    uint64_t other = text.length;
    for (; text.length > sizeof words; text = text_after(text, sizeof words)) {
        memcpy(words, text.start, sizeof words);
        hash = hash_mix(hash, words[0]);
        other = hash_mix(other, words[1]);
    }
    lanes indexes = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    lanes last = lanes_load(text.start) & (lanes)(indexes < (uint8_t)text.length);
    memcpy(words, &last, sizeof words);
    return hash_mix(hash_mix(hash, words[0]), hash_mix(other, words[1]));
}

ALWAYS_INLINE bool padded_texts_equal(const char *a, const char *b, size_t length)
{
    return length > LANE_COUNT ? memcmp(a, b, length) == 0
                               : lanes_run((lane_mask)(lanes_load(a) == lanes_load(b))) >= length;
}

struct part {
    const char *start;
    uint32_t length, kind;
};

/* All that ops of one prototype have in common. */
struct part_list {
    uint32_t name, result_count;
    uint32_t part_count, length; /* the second of all parts together */
    bool has_location, is_symbol;
    const struct part *parts;
};

/* It keeps the parts of its text, so that a comparison reads one op and not two. */
struct spelled_prototype {
    struct prototype prototype;
    struct part_list list;
};

/* False if the op is like no other. */
ALWAYS_INLINE bool list_parts(const struct document *document, const struct op *op,
                              struct part_list *list, struct part *found)
{
    struct parts parts = parts_of(document, op);
    parts.symbol = leading_symbol(document, op);
    if (op_has_symbol(op) && op->start + op_extra(op)->symbol_offset != parts.symbol.start)
        return false;
    uint32_t count = 0;
    uint32_t length = 0;
    for (; next_part(&parts); count++) {
        if (parts.text.length > MAX_PART || count == MAX_PARTS)
            return false;
        found[count] = (struct part){parts.text.start, (uint32_t)parts.text.length, parts.kind};
        length += (uint32_t)parts.text.length;
    }
    *list = (struct part_list){
        op->name, op->result_count, count, length, parts.end != op->end, op_has_symbol(op), found};
    return true;
}

/* Types differ most, and they come last. */
ALWAYS_INLINE bool is_spelled_like(const struct spelled_prototype *known,
                                   const struct part_list *own)
{
    const struct part_list *other = known ? &known->list : NULL;
    if (!other || other->length != own->length || other->part_count != own->part_count ||
        other->name != own->name || other->result_count != own->result_count ||
        other->has_location != own->has_location || other->is_symbol != own->is_symbol)
        return false;
    for (size_t i = own->part_count; i--;) {
        const struct part *a = &own->parts[i];
        const struct part *b = &other->parts[i];
        if (a->length != b->length || a->kind != b->kind ||
            !padded_texts_equal(a->start, b->start, a->length))
            return false;
    }
    return true;
}

static struct spelled_prototype *find_or_add(struct document *document, const struct op *op,
                                             const struct part_list *list)
{
    struct context *context = document->context;
    uint64_t hash = context->host->heap->hash_seed + op->result_count;
    for (size_t i = 0; i < list->part_count; i++)
        hash = hash_text(hash, (struct text){list->parts[i].start, list->parts[i].length});
    void **place = map_place(context, &document->prototypes, document, hash);
    if (*place)
        return is_spelled_like(*place, list) ? *place : NULL;
    struct spelled_prototype *known = arena_allocate(context, sizeof *known);
    struct text symbol =
        list->parts->kind == BEFORE_SYMBOL ? op_leading_symbol(document, op) : NO_TEXT;
    *known = (struct spelled_prototype){{(struct op *)op, NULL, symbol}, *list};
    known->list.parts = arena_copy(context, list->parts, list->part_count, sizeof(struct part));
    return *place = known;
}

struct prototype *op_prototype(struct document *document, const struct op *op)
{
    struct part parts[MAX_PARTS];
    struct part_list list;
    prefetch_ahead(op);
    prefetch_ahead(op->start);
    if (!op->parent || !list_parts(document, op, &list, parts))
        return NULL;
    struct spelled_prototype **recent = document->op_names.items[op->name].recent_prototypes;
    if (is_spelled_like(recent[0], &list))
        return &recent[0]->prototype;
    struct spelled_prototype *known =
        is_spelled_like(recent[1], &list) ? recent[1] : find_or_add(document, op, &list);
    if (!known)
        return NULL;
    recent[1] = recent[0];
    recent[0] = known;
    return &known->prototype;
}

struct text op_symbol_like(const struct document *document, const struct op *op,
                           const struct prototype *prototype)
{
    if (!prototype->leading_symbol.start)
        return NO_TEXT;
    const char *at =
        op_place(document, op) + ((const struct spelled_prototype *)prototype)->list.parts->length;
    return text_between(at, bytes_skip_padded(at + 1, BYTE_IDENTIFIER));
}

bool spot_of(const struct document *document, const struct op *op, const char *place,
             struct spot *spot)
{
    struct parts parts = parts_of(document, op);
    parts.symbol = leading_symbol(document, op);
    uint32_t region_number = 0;
    while (next_part(&parts) && place > text_end(parts.text))
        region_number += parts.kind == BEFORE_REGION;
    if (place < parts.text.start || place > text_end(parts.text))
        return false;
    int32_t offset = (int32_t)(place - text_end(parts.text));
    if (parts.kind == BEFORE_SYMBOL)
        *spot = (struct spot){SPOT_NAME, 0, (int32_t)(place - parts.text.start)};
    else if (parts.kind == BEFORE_REGION)
        *spot = (struct spot){SPOT_REGION, region_number, offset};
    else if (parts.kind == BEFORE_END)
        *spot = (struct spot){SPOT_END, 0, offset};
    else
        *spot = (struct spot){SPOT_USE, (uint32_t)parts.next_use - 1, offset};
    return true;
}

const char *spot_in(const struct document *document, const struct op *op, struct spot spot)
{
    if (spot.origin == SPOT_NAME)
        return op_place(document, op) + spot.offset;
    if (spot.origin == SPOT_END)
        return end_of_parts(document, op) + spot.offset;
    if (spot.origin == SPOT_USE)
        return op->start + op_uses(op)[spot.number].offset + spot.offset;
    const struct region *region = op_region_outlines(op);
    while (spot.number--)
        region = region->next;
    return region->start + spot.offset;
}
