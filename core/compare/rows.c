#include "core/compare/rows.h"

#include "core/compare/record_patterns.h"
#include "core/dialect/constraints.h"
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

/* The names of ports are a part of their module. Only those still have a '%' in its pattern. */
static struct text with_names_kept(struct side *side, struct text pattern)
{
    if (pattern.start != side->pattern.bytes)
        buffer_append(&side->pattern, pattern);
    for (size_t i = 0; i < side->pattern.length; i++)
        if (side->pattern.bytes[i] == '%')
            side->pattern.bytes[i] = MARK_UNDEFINED;
    return buffer_text(&side->pattern);
}

static void add_reference(struct side *side, uint32_t index, bool is_successor)
{
    VECTOR_PUSH(side->context, &side->references,
                (struct reference){index, is_successor ? PENDING_SUCCESSOR : PENDING_USE, 0});
    buffer_byte(&side->pattern, is_successor ? MARK_SUCCESSOR : MARK_USE);
}

/* These two return the place from which the text is to be copied on. */

static const char *mark_use(struct side *side, struct op_cursor *cursor, const struct block *entry)
{
    const struct use *use = &op_uses(cursor->op)[cursor->use++];
    const char *place = use_place(use);
    if (use->value) {
        add_reference(side, use->index, false);
        return text_end(use_text(side->document, use));
    }
    if (block_argument_at(entry, place))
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
static uint32_t find_pattern(struct side *side, struct text text)
{
    uint32_t number = text.start == side->pattern.bytes
                          ? intern_copy(side->context, &side->patterns, text)
                          : intern(side->context, &side->patterns, text);
    if (number == side->known_patterns.count) {
        spelling spelled = spell(&side->speller, side->patterns.entries.items[number].text);
        VECTOR_PUSH(side->context, &side->known_patterns,
                    (struct known_pattern){spelled, .kind = ROW_UNIT});
    }
    return number;
}

/* Most follow the same row as before, too, and need not be hashed. */
static uint32_t intern_pattern(struct side *side, struct text text)
{
    struct known_pattern *patterns = side->known_patterns.items;
    uint32_t *guesses = patterns ? patterns[side->last_pattern].followers : NULL;
    for (size_t i = 0; guesses && i < COUNT_OF(patterns->followers); i++)
        if (text_equal(side->patterns.entries.items[guesses[i]].text, text))
            return side->last_pattern = guesses[i];
    uint32_t number = find_pattern(side, text);
    guesses = side->known_patterns.items[side->last_pattern].followers;
    guesses[1] = guesses[0];
    return side->last_pattern = guesses[0] = number;
}

static uint32_t name_number(struct side *side, const struct op *op)
{
    return intern(side->context, side->speller.texts, op_name(side->document, op)->text);
}

/* What decides a row's shape besides its kind. */
struct shape_key {
    uint32_t kind, content, name, results;
};

static uint32_t shape_of(struct side *side, enum row_kind kind, struct shape_key key)
{
    key.kind = (uint32_t)kind;
    return intern_copy(side->context, side->speller.texts,
                       (struct text){(const char *)&key, sizeof key});
}

static uint32_t append_row(struct side *side, const struct row *row)
{
    if (side->rows.count >= NO_ROW || side->references.count >= UINT32_MAX)
        fail_no_memory(side->context);
    VECTOR_PUSH(side->context, &side->rows, *row);
    VECTOR_LAST(&side->rows).reference_count =
        (uint32_t)side->references.count - row->first_reference;
    VECTOR_LAST(&side->rows).partner = NO_ROW;
    return (uint32_t)side->rows.count - 1;
}

static uint32_t push_row(struct side *side, struct row row, struct shape_key key)
{
    row.shape = shape_of(side, row.kind, key);
    return append_row(side, &row);
}

/* The rows of one pattern are mostly of one kind and op. */
static uint32_t shape_of_text(struct side *side, const struct row *row)
{
    struct known_pattern *known = &side->known_patterns.items[row->pattern];
    bool has_name = row->kind <= ROW_OPENING;
    uint32_t results = has_name ? row->op->result_count << 1 | (row->op->flags & OP_GENERIC) : 0;
    const struct op_name *name = has_name ? op_name(side->document, row->op) : NULL;
    if (known->kind != row->kind || known->results != results ||
        known->name != (name ? name->text.start : NULL)) {
        struct shape_key key = {0, known->spelling, has_name ? name_number(side, row->op) : 0,
                                results};
        known->shape = shape_of(side, row->kind, key);
        known->kind = row->kind;
        known->results = results;
        known->name = name ? name->text.start : NULL;
    }
    return known->shape;
}

/* Where the names that begin a row end. */
static const char *content_start(const struct side *side, struct row row)
{
    if (row.kind == ROW_LABEL)
        return suffix_end(row.text.start);
    if (row.kind > ROW_OPENING)
        return row.text.start;
    return text_end(op_written_name(side->document, row.op));
}

NO_INLINE static uint32_t add_row(struct side *side, struct op_cursor *cursor, enum row_kind kind,
                                  struct text text, const struct block *entry)
{
    struct row row = {cursor->op, text, .first_reference = (uint32_t)side->references.count,
                      .parent = cursor->parent, .kind = kind};
    text = without_location_alias(text_between(content_start(side, row), text_end(text)));
    text = mark_references(side, cursor, text, entry);
    if (kind <= ROW_OPENING && op_is_symbol(row.op) &&
        constraint(op_constraints(side->document, row.op), "names-ports").start)
        text = with_names_kept(side, text);
    row.pattern = intern_pattern(side, text);
    row.shape = shape_of_text(side, &row);
    return append_row(side, &row);
}

NO_INLINE static void add_unit(struct side *side, const struct op *op, uint32_t parent)
{
    struct text symbol = op_symbol(side->document, op);
    struct row row = {op, op_text(op), .first_reference = (uint32_t)side->references.count,
                      .parent = parent, .kind = ROW_UNIT};
    uint32_t content = symbol.start ? 1 + intern(side->context, side->speller.texts, symbol) : 0;
    push_row(side, row, (struct shape_key){.content = content, .name = name_number(side, op)});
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

/* Rows from records */

/* A row that shows its text and says `pattern`, with the references from `first_reference` on. */
static uint32_t add_pattern_row(struct side *side, struct row row, struct text pattern,
                                size_t first_reference)
{
    row.first_reference = (uint32_t)first_reference;
    row.pattern = intern_pattern(side, pattern);
    return push_row(side, row, (struct shape_key){.content = row_spelling(side, &row)});
}

static uint32_t add_record_row(struct side *side, struct row row, const struct record *record)
{
    const struct op *op = row.op;
    /* Ops of one spelling may name other symbols, and then have properties of their own. */
    size_t *known = map_place_size(side->context, &side->record_patterns, record->spelling,
                                   (uintptr_t)record->properties.items);
    side->pattern.length = 0;
    if (!*known) {
        append_record_pattern(&side->pattern, side->document, op, record);
        *known = 1 + intern_pattern(side, buffer_text(&side->pattern));
    }
    row.pattern = (uint32_t)*known - 1;
    row.first_reference = (uint32_t)side->references.count;
    for (size_t i = 0; i < record->operand_count; i++)
        add_reference(side, record->operands[i].index, false);
    for (size_t i = 0; i < op_successor_count(op); i++)
        add_reference(side, record->successors[i], true);
    if (op->result_count)
        map_put_size(side->context, &side->definers, op, side->rows.count + 1);
    return push_row(side, row,
                    (struct shape_key){.content = row_spelling(side, &row),
                                       .results = (uint32_t)op_successor_count(op)});
}

/* `block` may be null. Regions that share their arguments also share the first one's row for them.
 */
static void add_entry_label(struct side *side, struct row label, const struct block *block,
                            const struct record_region *region)
{
    const struct block *first = block ? op_regions(block->parent->parent)->first : NULL;
    if (first && first != block && op_has_trait(side->document, label.op, TRAIT_SHARED_ARGUMENTS)) {
        map_put_size(side->context, &side->definers, block, map_get_size(&side->definers, first));
        return;
    }
    side->pattern.length = 0;
    label.argument_count =
        (uint32_t)append_argument_pattern(&side->pattern, side->document, block, region);
    if (label.argument_count)
        add_pattern_row(side, label, buffer_text(&side->pattern), side->references.count);
    if (block)
        map_put_size(side->context, &side->definers, block, side->rows.count);
    if (block && header_argument_count(block->parent))
        map_put(side->context, &side->argument_numbers, block, (void *)region->argument_numbers);
}

/* The ops that an op's text implies lie in a document of their own, and show as the empty text of
 * `label`. */
static void add_implied(struct side *side, struct row label, struct text implied)
{
    struct document *document = side->document;
    struct implied_block parsed = parse_implied(side->context, document, implied);
    if (!parsed.block)
        return;
    size_t first = side->rows.count;
    side->document = parsed.document;
    label.op = parsed.block->parent->parent;
    add_entry_label(side, label, parsed.block, &(struct record_region){0});
    FOR_EACH_OP (op, parsed.block)
        add_op(side, op, label.parent, false);
    side->document = document;
    for (size_t i = first; i < side->rows.count; i++)
        row_at(side, i)->text = label.text;
}

/* A terminator that passes on the results of the last op, which has the last row. */
static void add_yield(struct side *side, struct row row, const struct op *last, struct text name)
{
    const struct record *source =
        last ? op_spelled_record(side->document, last) : &(struct record){0};
    size_t first_reference = side->references.count;
    for (uint32_t i = 0; i < source->result_count; i++)
        VECTOR_PUSH(
            side->context, &side->references,
            (struct reference){(uint32_t)side->rows.count - 1, PENDING_IN_ROW, i & 0x3FFFFFFF});
    side->pattern.length = 0;
    append_record_pattern(&side->pattern, side->document, NULL,
                          &(struct record){.name = name,
                                           .operands = source->results,
                                           .operand_count = source->result_count});
    row.kind = ROW_OP;
    add_pattern_row(side, row, buffer_text(&side->pattern), first_reference);
}

static void add_record_region(struct side *side, struct op_cursor *cursor,
                              const struct region *region, const struct record_region *record)
{
    const struct block *entry = region->first;
    const struct op *last = entry ? entry->last : NULL;
    struct row label = {
        cursor->op, {region->start + 1, 0}, .parent = cursor->parent, .kind = ROW_LABEL};
    if (entry && entry->label)
        label.text = (struct text){entry->label, entry->label_length};
    add_entry_label(side, label, entry, record);
    for (const struct op *op = entry ? entry->first : NULL; op; op = op->next)
        add_op(side, op, cursor->parent, false);
    for (const struct block *block = entry ? entry->next : NULL; block; block = block->next)
        add_block(side, cursor, block);
    label.text = (struct text){region->end - 1, 0};
    if (last && (entry->next || op_has_trait(side->document, last, TRAIT_TERMINATOR)))
        return;
    if (record->yield.start)
        add_yield(side, label, last, record->yield);
    else
        add_implied(side, label, record->terminator);
}

/* The closing row says all again, since generic form has the attributes and types there. */
NO_INLINE static void add_op_by_record(struct side *side, const struct op *op, uint32_t parent,
                                       const struct record *record)
{
    const struct region *region = op_regions(op);
    struct row row = {op, text_between(op->start, region ? region->start + 1 : op->end),
                      .parent = parent, .kind = record->region_count ? ROW_OPENING : ROW_OP};
    uint32_t opening = row.parent = add_record_row(side, row, record);
    struct op_cursor cursor = {op, op->use_count, (uint32_t)op_successor_count(op), opening};
    for (size_t i = 0; i < record->region_count; i++) {
        bool is_written = region && record->regions[i].index != NO_INDEX;
        const char *at = row.text.start = text_end(row.text);
        row.text = text_between(at, is_written ? region->start + 1 : at);
        row.kind = ROW_BETWEEN;
        if (i)
            add_pattern_row(side, row, TEXT(","), side->references.count);
        row.kind = ROW_LABEL;
        if (!is_written) {
            add_implied(side, row, record->regions[i].body);
            continue;
        }
        add_record_region(side, &cursor, region, &record->regions[i]);
        row.text = (struct text){region->end - 1, 0};
        region = region->next;
    }
    row = (struct row){op, text_between(text_end(row.text), op->end), .parent = opening,
                       .kind = ROW_CLOSING};
    if (record->region_count)
        add_pattern_row(side, row, row_pattern(side, row_at(side, opening)),
                        side->references.count);
}

static void add_op(struct side *side, const struct op *op, uint32_t parent, bool opens)
{
    prefetch_ahead(op->start);
    if (!opens && op_is_unit(side->document, op)) {
        add_unit(side, op, parent);
        return;
    }
    const struct record *record = side->uses_records ? comparable_record(side->document, op) : NULL;
    if (record) {
        add_op_by_record(side, op, parent, record);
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

bool rows_need_records(const struct document *document, const struct op *root, bool opens)
{
    for (const struct op *op = root; op && document->has_generic_ops;) {
        bool is_one_row = (op != root || !opens) && op_is_unit(document, op);
        if (!is_one_row && op->flags & OP_GENERIC && op_name(document, op)->definition)
            return true;
        op = is_one_row ? walk_past(op, root) : walk_next(op, root);
    }
    return false;
}

void rows_add(struct side *side, const struct op *op, bool opens)
{
    add_op(side, op, NO_ROW, opens);
}

void rows_drop(struct side *side, struct row_range range)
{
    if (range.first < range.end)
        side->references.count = row_at(side, range.first)->first_reference;
    side->rows.count = range.first;
}
