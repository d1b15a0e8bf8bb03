#include "core/ir/operation.h"

#include "core/syntax/grammar.h"
#include "core/syntax/locations.h"

#include "core/syntax/lexer.h"

struct block *block_create(struct context *context, struct region *parent, size_t argument_count)
{
    struct block *block =
        arena_allocate(context, sizeof *block + argument_count * sizeof(struct argument));
    *block = (struct block){
        .parent = parent,
        .arguments = (struct argument *)(block + 1),
        .argument_count = argument_count & MAX_VALUE_NUMBER,
    };
    for (uint32_t i = 0; i < argument_count; i++) {
        struct value value = {NULL, NO_NAME, i & MAX_VALUE_NUMBER, VALUE_ARGUMENT};
        block->arguments[i] = (struct argument){value, block, NULL};
    }
    return block;
}

static int compare_argument_place(const void *place, const void *argument)
{
    return ORDER_OF((const char *)place, ((const struct argument *)argument)->place);
}

const struct argument *block_argument_at(const struct block *block, const char *place)
{
    return block ? bsearch(place, block->arguments, block->argument_count, sizeof *block->arguments,
                           compare_argument_place)
                 : NULL;
}

void op_unlink(struct op *op)
{
    *(op->previous ? &op->previous->next : &op->parent->first) = op->next;
    *(op->next ? &op->next->previous : &op->parent->last) = op->previous;
    op->parent = NULL;
    op->next = op->previous = NULL;
}

struct op *op_last_live(struct op *op)
{
    while (op && op->flags & OP_ERASED)
        op = op->previous;
    return op;
}

struct op *block_last_live(const struct block *block)
{
    return op_last_live(block->last);
}

struct document *document_as_parsed(struct document *document)
{
    if (!document->is_edited)
        return document;
    if (!document->as_parsed) {
        document->as_parsed = document->parse_again(document);
        document->as_parsed->compiler = document->compiler;
    }
    return document->as_parsed;
}

bool document_warns_of(struct document *document, struct text subject)
{
    size_t count = document->warned.entries.count;
    return intern(document->context, &document->warned, subject) == count;
}

struct text op_find_name(const struct document *document, const struct op *op)
{
    struct lexer lexer;
    lexer_init(&lexer, document->context, op_text(op));
    if (lexer.kind == TOKEN_VALUE) {
        while (lexer.kind != '=' && lexer.kind != TOKEN_END)
            lexer_next(&lexer);
        lexer_next(&lexer);
    }
    return lexer_text(&lexer);
}

struct text use_find_text(const struct document *document, const struct use *use)
{
    struct lexer lexer;
    struct text name;
    size_t number;
    lexer_init(&lexer, document->context, text_between(use_place(use), use_owner(use)->end));
    read_value_use(&lexer, &name, &number);
    return lexer_since(&lexer, use_place(use));
}

struct text op_written_location(const struct document *document, const struct op *op)
{
    if (op->end[-1] != ')')
        return NO_TEXT;
    const char *name = op->end - 1;
    while (name > op->start && byte_is(name[-1], BYTE_SUFFIX))
        name--;
    if (name > op->start && name[-1] == '#' &&
        ends_with_location_keyword(text_between(op->start, name - 1)))
        return text_between(name - strlen("loc(#"), op->end);
    const char *start = op_place(document, op);
    FOR_EACH_REGION_OUTLINE (region, op)
        start = region->end;
    if (!text_find(text_between(start, op->end), TEXT("loc")))
        return NO_TEXT;
    struct lexer lexer;
    lexer_init(&lexer, document->context, text_between(start, op->end));
    struct text location;
    while ((location = next_trailing_location(&lexer)).start && text_end(location) != op->end)
        continue;
    return location;
}

const char *value_place(const struct document *document, const struct value *value)
{
    const struct argument *argument = value_as_argument(value);
    return argument ? argument->place : op_place(document, value_defining_op(value));
}

struct text op_symbol_token(const struct document *document, const struct op *op)
{
    struct lexer lexer;
    lexer_init(&lexer, document->context,
               text_between(op->start + op_extra(op)->symbol_offset, op->end));
    return lexer_text(&lexer);
}

size_t op_region_count(const struct op *op)
{
    size_t count = 0;
    FOR_EACH_REGION_OUTLINE (region, op)
        count++;
    return count;
}

bool op_contains(const struct op *ancestor, const struct op *op)
{
    if (!op_has_regions(ancestor))
        return op == ancestor;
    while (op && op != ancestor)
        op = op_parent(op);
    return op != NULL;
}

struct op *op_climb(struct context *context, struct map *known, struct op *op,
                    bool (*accepts)(const struct op *op, const void *state), const void *state)
{
    enum {
        SHORT_CLIMB = 4 /* costs less than remembering it */
    };
    for (size_t i = 0; i < SHORT_CLIMB; i++, op = op_parent(op))
        if (!op || accepts(op, state))
            return op;
    void *found = NULL; /* the map itself for none */
    struct op *stop = op;
    for (; stop && !found; stop = op_parent(stop))
        found = accepts(stop, state) ? stop : map_get(known, stop);
    for (; op != stop; op = op_parent(op))
        if (op_extra(op))
            map_put(context, known, op, found ? found : known);
    return found == known ? NULL : found;
}

static bool stands_in_function(const struct op *op, const void *document)
{
    const struct op *parent = op_parent(op);
    return op_is_symbol(parent) || op_is_symbol_table(document, parent) || !parent->parent;
}

struct op *op_in_function(struct document *document, struct map *known, struct op *op)
{
    return op_climb(document->context, known, op, stands_in_function, document);
}

struct text label_name(const char *label)
{
    return text_between(
        label, bytes_skip(label + 1, byte_is(label[1], BYTE_DIGIT) ? BYTE_DIGIT : BYTE_SUFFIX));
}

struct op *op_first_live(struct op *op)
{
    while (op && op->flags & OP_ERASED)
        op = op->next;
    return op;
}

/* The first op from `block` on, through the later blocks and regions of one parent. */
static struct op *first_op_from(const struct region *region, const struct block *block)
{
    while (region) {
        for (; block; block = block->next) {
            struct op *op = op_first_live(block->first);
            if (op)
                return op;
        }
        region = region->next;
        block = region ? region->first : NULL;
    }
    return NULL;
}

struct op *walk_past(const struct op *op, const struct op *root)
{
    for (; op != root; op = op_parent(op)) {
        prefetch_step(op, op->next);
        struct op *next = op_first_live(op->next);
        if (!next)
            next = first_op_from(op->parent->parent, op->parent->next);
        if (next)
            return next;
    }
    return NULL;
}

struct op *walk_into(const struct op *op, const struct op *root)
{
    for (ptrdiff_t line = 26; line < 30; line++) /* for regions and blocks */
        prefetch(op, line);
    const struct region *region = op_regions(op);
    struct op *inner = region ? first_op_from(region, region->first) : NULL;
    return inner ? inner : walk_past(op, root);
}

void op_own_text(const struct document *document, const struct op *op, text_vector *pieces)
{
    const char *from = text_end(op_written_name(document, op));
    FOR_EACH_REGION (region, op) {
        VECTOR_PUSH(document->context, pieces, text_between(from, region->start));
        FOR_EACH_BLOCK (block, region)
            if (block->label && block->argument_count && !block->is_erased)
                VECTOR_PUSH(document->context, pieces,
                            (struct text){block->label, block->label_length});
        from = region->end;
    }
    VECTOR_PUSH(document->context, pieces, text_between(from, op->end));
}

int compare_op_starts(const void *a, const void *b)
{
    return ORDER_OF((*(struct op *const *)a)->start, (*(struct op *const *)b)->start);
}

size_t first_free_distinct(const struct document *document)
{
    const struct text opening = TEXT("distinct[");
    const char *end = document->root->end;
    size_t next = 1;
    for (const char *at = document->root->start;
         (at = text_find(text_between(at, end), opening));) {
        at = bytes_skip(at + opening.length, BYTE_BLANK);
        size_t number;
        if (text_to_size(text_between(at, bytes_skip(at, BYTE_IDENTIFIER)), &number) &&
            number >= next)
            next = number + 1;
    }
    return next;
}
