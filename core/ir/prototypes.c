#include "core/ir/prototypes.h"

#include "core/ir/operation.h"

enum {
    MAX_PART = 4096 /* bytes; an op with a longer one holds data, and is like no other */
};

/* A walk over the parts of an op's text that lie between its values and regions. */
struct parts {
    const char *at, *end;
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

static struct text leading_symbol(const struct op *op, const char *at)
{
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
    return leading_symbol(op, op_place(document, op));
}

ALWAYS_INLINE const char *end_of_parts(const struct document *document, const struct op *op)
{
    struct text location = op->end[-1] == ')' ? op_written_location(document, op) : NO_TEXT;
    return location.start ? location.start : op->end;
}

/* As if it had no leading symbol. */
ALWAYS_INLINE struct parts parts_of(const struct document *document, const struct op *op)
{
    return (struct parts){op_place(document, op), end_of_parts(document, op), op,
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
        parts->at = bytes_skip_padded(stop + 1, BYTE_SUFFIX);
        if (parts->at[0] == '#' && byte_is(parts->at[1], BYTE_DIGIT))
            parts->at = bytes_skip(parts->at + 1, BYTE_DIGIT);
        parts->next_use++;
    } else {
        parts->kind = BEFORE_END;
        stop = parts->end;
        parts->at = NULL;
    }
    parts->text = text_between(start, stop > start ? stop : start);
    return true;
}

/* The text is followed by padding, so its last word can be read whole. */
ALWAYS_INLINE uint64_t hash_text(uint64_t hash, struct text text)
{
    uint64_t word;
    for (; text.length > sizeof word; text = text_after(text, sizeof word)) {
        memcpy(&word, text.start, sizeof word);
        hash = hash_mix(hash, word);
    }
    memcpy(&word, text.start, sizeof word);
    return hash_mix(hash, text.length ? little_endian(word) << (64 - 8 * text.length) : 0);
}

/* What a prototype keeps of its text, so that a comparison reads one op and not two. */
struct spelled_prototype {
    struct prototype prototype;
    uint32_t name, result_count;
    bool has_location, is_symbol;
    struct part {
        struct text text;
        int kind;
    } parts[];
};

static bool is_spelled_like(const struct spelled_prototype *known, struct parts parts)
{
    const struct op *op = parts.op;
    if (known->name != op->name || known->result_count != op->result_count ||
        known->has_location != (parts.end != op->end) || known->is_symbol != op_has_symbol(op))
        return false;
    const struct part *part = known->parts;
    parts.symbol = part->kind == BEFORE_SYMBOL ? leading_symbol(op, parts.at) : NO_TEXT;
    if (op_has_symbol(op) && op->start + op_extra(op)->symbol_offset != parts.symbol.start)
        return false;
    for (; next_part(&parts); part++)
        if (part->kind != (int)parts.kind || !text_equal(part->text, parts.text))
            return false;
    return true;
}

static struct spelled_prototype *add_prototype(struct context *context, struct parts parts,
                                               size_t count)
{
    struct op *op = (struct op *)parts.op;
    struct spelled_prototype *known =
        arena_allocate(context, sizeof *known + count * sizeof *known->parts);
    *known = (struct spelled_prototype){
        {op, NULL}, op->name, op->result_count, parts.end != op->end, op_has_symbol(op)};
    for (struct part *part = known->parts; next_part(&parts); part++)
        *part = (struct part){parts.text, (int)parts.kind};
    return known;
}

static struct spelled_prototype *find_or_add(struct document *document, struct parts first)
{
    const struct op *op = first.op;
    first.symbol = leading_symbol(op, first.at);
    if (op_has_symbol(op) && op->start + op_extra(op)->symbol_offset != first.symbol.start)
        return NULL;
    uint64_t hash = document->context->host->heap->hash_seed + op->result_count;
    size_t count = 0;
    for (struct parts parts = first; next_part(&parts); count++) {
        if (parts.text.length > MAX_PART)
            return NULL;
        hash = hash_text(hash, parts.text);
    }
    struct spelled_prototype *known = map_get_at(&document->prototypes, document, hash);
    if (known)
        return is_spelled_like(known, first) ? known : NULL;
    known = add_prototype(document->context, first, count);
    *map_place(document->context, &document->prototypes, document, hash) = known;
    return known;
}

struct prototype *op_prototype(struct document *document, const struct op *op)
{
    if (!op->parent)
        return NULL;
    prefetch_ahead(op);
    prefetch_ahead(op->start);
    struct parts parts = parts_of(document, op);
    struct spelled_prototype **recent = document->op_names.items[op->name].recent_prototypes;
    if (recent[0] && is_spelled_like(recent[0], parts))
        return &recent[0]->prototype;
    struct spelled_prototype *known =
        recent[1] && is_spelled_like(recent[1], parts) ? recent[1] : find_or_add(document, parts);
    if (!known)
        return NULL;
    recent[1] = recent[0];
    recent[0] = known;
    return &known->prototype;
}

/* A place keeps its distance from whatever ends its part, so `to`'s text is seldom read. Null if it
 * lies in no part. `parts` goes on from the part that holds it. */
ALWAYS_INLINE const char *corresponding_place(const struct document *document, struct parts *parts,
                                              const char *place, const struct op *to)
{
    while (place > text_end(parts->text))
        if (!next_part(parts))
            return NULL;
    if (place < parts->text.start)
        return NULL;
    ptrdiff_t distance = text_end(parts->text) - place;
    if (parts->kind == BEFORE_SYMBOL)
        return op_place(document, to) + (place - parts->text.start);
    if (parts->kind == BEFORE_END)
        return end_of_parts(document, to) - distance;
    if (parts->kind != BEFORE_REGION)
        return to->start + op_uses(to)[parts->next_use - 1].offset - distance;
    const struct region *other = op_region_outlines(to);
    for (const struct region *own = op_region_outlines(parts->op); own->next != parts->region;
         own = own->next)
        other = other->next;
    return other->start - distance;
}

struct text corresponding_text(const struct document *document, const struct op *from,
                               struct text text, const struct op *to)
{
    struct parts parts = parts_of(document, from);
    parts.symbol = leading_symbol(from, parts.at);
    next_part(&parts);
    const char *start = corresponding_place(document, &parts, text.start, to);
    const char *end = start ? corresponding_place(document, &parts, text_end(text), to) : NULL;
    return end ? text_between(start, end) : NO_TEXT;
}
