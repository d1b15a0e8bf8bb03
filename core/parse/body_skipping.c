/* The first pass of a lazy parse: finds the bodies that can be read apart, and passes over them. */
#include "core/base/lanes.h"
#include "core/parse/bodies.h"

void fail_lazy_parse(struct parser *parser)
{
    fail_at(parser->context, NULL, "a body cannot be read apart");
}

/* With no value in scope and none among its operands, nothing flows into such a body. */
static bool opens_function_body(const struct parser *parser, const struct draft *draft)
{
    bool is_function =
        draft->definition ? draft_has_trait(draft, TRAIT_FUNCTION) : draft->has_signature;
    if (!is_function || !parser->scope->may_hold_symbols || draft->result_count ||
        draft->region_count || parser->lexer.kind != '{')
        return false;
    for (size_t i = draft->first_mention; i < parser->mentions.count; i++)
        if (parser->mentions.items[i].role != MENTION_DEFINITION)
            return false;
    return *parser->lexer.stop == '\n' || *parser->lexer.stop == '\r';
}

static bool is_indentation(struct text text)
{
    size_t width = 0;
    while (width < text.length && byte_is(text.start[width], BYTE_BLANK) &&
           text.start[width] != '\n')
        width++;
    return width == text.length;
}

ALWAYS_INLINE lane_mask may_precede_closing_line(const char *at, size_t width)
{
    return lanes_equal(lanes_load(at), '\n') & lanes_equal(lanes_load(at + width + 1), '}');
}

/* This passes over the whole file before any worker starts, so it takes a cache line a step. */
static const char *skip_other_lines(const char *at, const char *end, size_t width)
{
    enum {
        STEP = 4 * LANE_COUNT
    };
    for (; end - at > (ptrdiff_t)width + STEP; at += STEP) {
        prefetch(at, 64);
        if (lanes_bits(may_precede_closing_line(at, width) |
                       may_precede_closing_line(at + STEP / 4, width) |
                       may_precede_closing_line(at + STEP / 2, width) |
                       may_precede_closing_line(at + STEP - STEP / 4, width)))
            break;
    }
    return at;
}

const char *find_closing_line(const char *at, const char *end, size_t width)
{
    for (; end - (at = skip_other_lines(at, end, width)) > (ptrdiff_t)width + 1; at += LANE_COUNT) {
        uint64_t bits = lanes_bits(may_precede_closing_line(at, width));
        for (; bits; bits = lanes_without_first(bits)) {
            const char *line = at + lanes_first(bits) + 1;
            if (line + width < end && is_indentation((struct text){line, width}))
                return line + width;
        }
    }
    return NULL;
}

/* Null if there is none, or if data comes first: passing over that costs as much as reading it. */
static const char *find_body_end(struct bodies *bodies, const struct lexer *lexer, size_t width)
{
    enum {
        WINDOW = 1 << 20,
        DATA_LINE = WINDOW / 4,
    };
    for (const char *at = lexer->stop;;) {
        const char *end = lexer->end - at > WINDOW ? at + WINDOW : lexer->end;
        const char *brace = find_closing_line(at, end, width);
        if (brace)
            return brace;
        if (end == lexer->end || !text_has(text_between(end - DATA_LINE, end), '\n')) {
            bodies->searched_in_vain = end;
            return NULL;
        }
        at = end - width - strlen("\n}");
    }
}

/* The end that the body has if it is indented as MLIR would; null if that is not worth knowing. */
static const char *guess_end(struct parser *parser, const struct draft *draft)
{
    enum {
        WIDEST_INDENTATION = 64
    };
    struct bodies *bodies = parser->bodies;
    const char *line = draft->start;
    while (line > parser->document->root->start && (line[-1] == ' ' || line[-1] == '\t'))
        line--;
    size_t width = (size_t)(draft->start - line);
    if ((bodies->searched_in_vain && line < bodies->searched_in_vain) ||
        width > WIDEST_INDENTATION || (line > parser->document->root->start && line[-1] != '\n'))
        return NULL;
    const char *brace = find_body_end(bodies, &parser->lexer, width);
    if (!brace || (size_t)(brace - parser->lexer.start) < bodies->laziness->smallest_body)
        return NULL;
    return brace + 1;
}

static struct block *outline_entry_block(struct parser *parser, const struct draft *draft)
{
    size_t count = parser->mentions.count - draft->first_mention;
    if (count > MAX_VALUE_NUMBER)
        fail_lazy_parse(parser);
    struct block *block =
        count ? block_create(parser->arena, &draft->body->base.outline, count) : NULL;
    for (size_t i = 0; i < count; i++) {
        block->arguments[i].place = parser->mentions.items[draft->first_mention + i].place;
        block->arguments[i].value.flags |= VALUE_IN_HEADER;
    }
    return block;
}

bool skip_body(struct parser *parser, struct draft *draft)
{
    if (draft->body)
        fail_lazy_parse(parser);
    const char *end = opens_function_body(parser, draft) ? guess_end(parser, draft) : NULL;
    if (!end)
        return false;
    struct bodies *bodies = parser->bodies;
    struct text text = text_between(parser->lexer.start, end);
    struct body *body = draft->body = arena_allocate(parser->context, sizeof *body);
    *body = (struct body){
        .base = {.build = bodies->build,
                 .text = text,
                 .outline = {.start = text.start, .end = end}},
        .all = bodies,
        .default_dialect = parser->scope->default_dialect,
        .dialect_owner = parser->scope->dialect_owner,
        .opaque_start = parser->scope->opaque_start,
        .depth = parser->depth,
    };
    body->base.outline.first = outline_entry_block(parser, draft);
    VECTOR_PUSH(parser->context, &bodies->list, body);
    bodies->bytes += text.length;
    if (text.length > bodies->largest)
        bodies->largest = text.length;
    draft->region_count = 1;
    draft->first_header_mention = parser->mentions.count;
    lexer_seek(&parser->lexer, end);
    return true;
}

void attach_body(struct parser *parser, const struct draft *draft, struct op *op)
{
    if (op->use_count || op->result_count || op_successor_count(op))
        fail_lazy_parse(parser);
    draft->body->function = op;
    op_extra(op)->body = &draft->body->base;
    op->flags |= OP_LAZY;
}

/* A value that is defined around a body, even after it, might be one that the body uses. */
void check_no_value_around_bodies(struct parser *parser)
{
    const struct bodies *bodies = parser->bodies;
    if (parser->bindings.count > parser->scope->first_binding && bodies->list.count &&
        VECTOR_LAST(&bodies->list)->base.text.start > parser->scope->region->start)
        fail_lazy_parse(parser);
}
