#include "core/compare/rows.h"

#include "core/ir/operation.h"
#include "core/ir/value.h"
#include "core/syntax/lexer.h"

/* These stand for references in the text of a row. No token holds them. */
enum {
    MARK_USE = 1,
    MARK_SUCCESSOR,
    MARK_UNDEFINED, /* for the '%' of a name that nothing defines */
};

/* How far the rows of one op have come through its references, which are in text order. */
struct op_cursor {
    const struct op *op;
    uint32_t use, successor;
    uint32_t parent;
};

void side_init(struct side *side, struct context *context, struct document *document,
               struct interner *texts)
{
    *side = (struct side){context, document, .pattern.context = context};
    side->blobs = (struct blobs){context, document, .texts = texts};
    side->speller = (struct speller){context, document, texts, .blobs = &side->blobs};
    side->distinct_speller = side->speller;
    side->distinct_speller.labels_distincts = true;
}

bool op_is_unit(const struct document *document, const struct op *op)
{
    return op->parent && !op->result_count && !op->use_count && !op_successor_count(op) &&
           (op_is_symbol(op) || op_has_trait(document, op, TRAIT_ISOLATED));
}

/* With its `#1`. */
static const char *use_end(const char *sigil, const char *end)
{
    const char *stop = suffix_end(sigil);
    const char *next = stop;
    while (next < end && byte_is(*next, BYTE_BLANK))
        next++;
    return next < end && *next == '#' && byte_is(next[1], BYTE_DIGIT) ? suffix_end(next) : stop;
}

static int compare_argument_place(const void *place, const void *argument)
{
    return ORDER_OF((const char *)place, ((const struct argument *)argument)->place);
}

static bool names_argument(const struct block *block, const char *place)
{
    return block && bsearch(place, block->arguments, block->argument_count,
                            sizeof *block->arguments, compare_argument_place);
}

/* Until rows_finish, a reference holds its index among the op's uses or successors. */
static void add_reference(struct side *side, uint32_t index, bool is_successor)
{
    VECTOR_PUSH(side->context, &side->references,
                (struct reference){index, is_successor ? DEFINES_BLOCK : DEFINES_RESULT, 0});
    buffer_byte(&side->pattern, is_successor ? MARK_SUCCESSOR : MARK_USE);
}

/* These two return the place from which the text is to be copied on. */

static const char *mark_use(struct side *side, struct op_cursor *cursor, const struct block *entry)
{
    const struct use *use = &op_uses(cursor->op)[cursor->use++];
    const char *place = use_place(use);
    if (use->value) {
        add_reference(side, use->index, false);
        return use_end(place, cursor->op->end);
    }
    if (names_argument(entry, place))
        return place;
    buffer_byte(&side->pattern, MARK_UNDEFINED);
    return place + 1;
}

static const char *mark_successor(struct side *side, struct op_cursor *cursor)
{
    const struct successor *successor = &op_extra(cursor->op)->successors[cursor->successor++];
    if (!successor->block)
        return successor->place;
    add_reference(side, cursor->successor - 1, true);
    return suffix_end(successor->place);
}

/* `entry` is the block whose arguments the text may name. Text without references is not copied. */
static struct text mark_references(struct side *side, struct op_cursor *cursor, struct text text,
                                   const struct block *entry)
{
    const struct op *op = cursor->op;
    const char *end = text_end(text);
    side->pattern.length = 0;
    for (const char *at = text.start;;) {
        const char *use = cursor->use < op->use_count ? use_place(&op_uses(op)[cursor->use]) : end;
        const char *successor = cursor->successor < op_successor_count(op)
                                    ? op_extra(op)->successors[cursor->successor].place
                                    : end;
        const char *next = use < successor ? use : successor;
        if (next >= end && at == text.start && !side->pattern.length)
            return text;
        buffer_append(&side->pattern, text_between(at, next < end ? next : end));
        if (next >= end)
            return buffer_text(&side->pattern);
        at = next == use ? mark_use(side, cursor, entry) : mark_successor(side, cursor);
    }
}

/* The speller would drop it too, but then no two rows of a dump would share a pattern. */
static struct text without_location_alias(struct text text)
{
    if (!text_ends_with(text, TEXT(")")))
        return text;
    struct text rest = {text.start, text.length - 1};
    while (rest.length && byte_is(text_end(rest)[-1], BYTE_WORD))
        rest.length--;
    struct text opening = TEXT(" loc(#");
    return text_ends_with(rest, opening) ? (struct text){rest.start, rest.length - opening.length}
                                         : text;
}

/* Most rows repeat an earlier one byte for byte, and need not be spelled. */
static uint32_t intern_pattern(struct side *side, struct text text)
{
    uint32_t number = text.start == side->pattern.bytes
                          ? intern_copy(side->context, &side->patterns, text)
                          : intern(side->context, &side->patterns, text);
    if (number == side->pattern_spellings.count) {
        spelling spelled = spell(&side->speller, side->patterns.entries.items[number].text);
        VECTOR_PUSH(side->context, &side->pattern_spellings, spelled);
    }
    return number;
}

static uint32_t push_row(struct side *side, struct row row, uint32_t content)
{
    struct interner *texts = side->speller.texts;
    uint32_t key[] = {(uint32_t)row.kind, content, 0, 0};
    if (row.kind <= ROW_OPENING) {
        key[2] = intern(side->context, texts, op_name(side->document, row.op)->text);
        key[3] =
            row.kind == ROW_UNIT ? 0 : row.op->result_count << 1 | (row.op->flags & OP_GENERIC);
    }
    row.shape = intern_copy(side->context, texts, (struct text){(const char *)key, sizeof key});
    row.reference_count = (uint32_t)side->references.count - row.first_reference;
    row.partner = NO_ROW;
    if (side->rows.count >= NO_ROW || side->references.count >= UINT32_MAX)
        fail_no_memory(side->context);
    VECTOR_PUSH(side->context, &side->rows, row);
    return (uint32_t)side->rows.count - 1;
}

/* Where the names that begin a row end. */
static const char *content_start(const struct side *side, struct row row)
{
    if (row.kind == ROW_LABEL)
        return suffix_end(row.text.start);
    if (row.kind > ROW_OPENING)
        return row.text.start;
    const char *name = op_place(side->document, row.op);
    return *name == '"' ? lexer_string_end(side->context, name, row.op->end)
                        : bytes_skip_padded(name, BYTE_IDENTIFIER);
}

NO_INLINE static uint32_t add_row(struct side *side, struct op_cursor *cursor, enum row_kind kind,
                                  struct text text, const struct block *entry)
{
    struct row row = {cursor->op, text, .first_reference = (uint32_t)side->references.count,
                      .parent = cursor->parent, .kind = kind};
    text = without_location_alias(text_between(content_start(side, row), text_end(text)));
    row.pattern = intern_pattern(side, mark_references(side, cursor, text, entry));
    return push_row(side, row, row_spelling(side, &row));
}

NO_INLINE static void add_unit(struct side *side, const struct op *op, uint32_t parent)
{
    struct text symbol = op_symbol(side->document, op);
    struct row row = {op, text_between(op->start, op->end),
                      .first_reference = (uint32_t)side->references.count, .parent = parent,
                      .kind = ROW_UNIT};
    push_row(side, row, symbol.start ? 1 + intern(side->context, side->speller.texts, symbol) : 0);
}

/* An entry block's label is optional, unless it has arguments to name or nothing else to show. */
static bool label_matters(const struct block *block)
{
    return block->label && (block != block->parent->first || !block->first ||
                            (block->argument_count && block->arguments[0].place > block->label));
}

static void add_op(struct side *side, const struct op *op, uint32_t parent, bool opens);

static void add_block(struct side *side, struct op_cursor *cursor, const struct block *block)
{
    if (label_matters(block))
        add_row(side, cursor, ROW_LABEL, (struct text){block->label, block->label_length}, NULL);
    VECTOR_LAST(&side->rows).argument_count = block->argument_count;
    map_put_size(side->context, &side->definers, block, side->rows.count);
    FOR_EACH_OP (op, block)
        add_op(side, op, cursor->parent, false);
}

static void add_op(struct side *side, const struct op *op, uint32_t parent, bool opens)
{
    if (!opens && op_is_unit(side->document, op)) {
        add_unit(side, op, parent);
        return;
    }
    if (op->result_count)
        map_put_size(side->context, &side->definers, op, side->rows.count + 1);
    struct op_cursor cursor = {op, .parent = parent};
    const char *at = op->start;
    FOR_EACH_REGION (region, op) {
        bool is_first = at == op->start;
        uint32_t row = add_row(side, &cursor, is_first ? ROW_OPENING : ROW_BETWEEN,
                               text_between(at, region->start + 1), region->first);
        cursor.parent = is_first ? row : cursor.parent;
        FOR_EACH_BLOCK (block, region)
            add_block(side, &cursor, block);
        at = region->end - 1;
    }
    add_row(side, &cursor, at == op->start ? ROW_OP : ROW_CLOSING, text_between(at, op->end), NULL);
}

void rows_add(struct side *side, const struct op *op, bool opens)
{
    add_op(side, op, NO_ROW, opens);
}

static struct reference resolve(struct side *side, const struct op *op, struct reference pending)
{
    if (pending.kind == DEFINES_BLOCK) {
        size_t row = map_get_size(&side->definers, op_extra(op)->successors[pending.row].block);
        return (struct reference){(uint32_t)row - 1, DEFINES_BLOCK, 0};
    }
    const struct use *use = &op_uses(op)[pending.row];
    const struct argument *argument = value_as_argument(use->value);
    size_t row = argument ? map_get_size(&side->definers, argument->block)
                          : map_get_size(&side->definers, value_defining_op(use->value));
    if (row)
        return (struct reference){(uint32_t)row - 1, argument ? DEFINES_ARGUMENT : DEFINES_RESULT,
                                  use->value->number};
    struct text name = text_between(use_place(use), use_end(use_place(use), op->end));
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
    if (row->kind == ROW_OPENING && op_is_unit(side->document, row->op))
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

void rows_drop(struct side *side, struct row_range range)
{
    if (range.first < range.end)
        side->references.count = row_at(side, range.first)->first_reference;
    side->rows.count = range.first;
}
