/* Leads the references of rows to other rows, and hashes the rows by them. */
#include "core/compare/rows.h"
#include "core/ir/operation.h"

static struct reference resolve(struct side *side, const struct op *op, struct reference pending)
{
    if (pending.kind == PENDING_IN_ROW)
        return (struct reference){pending.row, DEFINES_RESULT, pending.number};
    if (pending.kind == PENDING_SUCCESSOR) {
        size_t row = map_get_size(&side->definers, op_extra(op)->successors[pending.row].block);
        return (struct reference){(uint32_t)row - 1, DEFINES_BLOCK, 0};
    }
    const struct use *use = &op_uses(op)[pending.row];
    const struct argument *argument = value_as_argument(use->value);
    size_t row = argument ? map_get_size(&side->definers, argument->block)
                          : map_get_size(&side->definers, value_defining_op(use->value));
    const uint32_t *numbers = argument ? map_get(&side->argument_numbers, argument->block) : NULL;
    if (row)
        return (struct reference){(uint32_t)row - 1, argument ? DEFINES_ARGUMENT : DEFINES_RESULT,
                                  (numbers ? numbers[use->value->number] : use->value->number) &
                                      0x3FFFFFFF};
    struct text name = use_text(side->document, use);
    return (struct reference){NO_ROW, DEFINES_RESULT,
                              intern(side->context, side->speller.texts, name) & 0x3FFFFFFF};
}

static uint32_t mix(uint32_t hash, uint32_t word)
{
    return (uint32_t)hash_mix((uint64_t)hash << 32, word);
}

/* A unit's own opening counts for nothing, so that a new signature leaves the hashes alone. */
static void hash_sources(struct side *side, uint32_t index)
{
    struct row *row = row_at(side, index);
    uint32_t hash = row->shape;
    if (row->kind == ROW_OPENING && row->text.length && op_is_unit(side->document, row->op))
        hash = 0;
    if (row->kind > ROW_OPENING)
        hash = mix(hash, row_at(side, row->parent)->sources);
    for (size_t i = 0; i < row->reference_count; i++) {
        struct reference reference = row_reference(side, row, i);
        hash = mix(hash, reference.number);
        if (reference.row < index)
            hash = mix(hash, row_at(side, reference.row)->sources);
    }
    row->sources = hash;
}

static void note_user(struct side *side, uint32_t index, const struct row *user, uint32_t role)
{
    struct row *row = row_at(side, index);
    row->users += mix(user->shape, role);
    if (row < user)
        row->effects += mix(user->effects, role);
}

static void hash_effects(struct side *side, uint32_t index, uint32_t first)
{
    struct row *row = row_at(side, index);
    row->effects = mix(row->effects, row->shape);
    if (row->kind == ROW_UNIT)
        row->users = (uint32_t)row->text.length;
    if (row->parent != NO_ROW)
        note_user(side, row->parent, row, UINT32_MAX);
    for (uint32_t i = 0; i < row->reference_count; i++) {
        struct reference reference = row_reference(side, row, i);
        if (reference.row != NO_ROW && reference.row >= first)
            note_user(side, reference.row, row, i << 16 ^ reference.number);
    }
}

struct row_range rows_finish(struct side *side, size_t first)
{
    struct row_range range = {(uint32_t)first, (uint32_t)side->rows.count};
    for (uint32_t index = range.first; index < range.end; index++) {
        const struct row *row = row_at(side, index);
        for (size_t i = 0; i < row->reference_count; i++)
            side->references.items[row->first_reference + i] =
                resolve(side, row->op, row_reference(side, row, i));
        hash_sources(side, index);
    }
    for (uint32_t index = range.end; index-- > range.first;)
        hash_effects(side, index, range.first);
    return range;
}
