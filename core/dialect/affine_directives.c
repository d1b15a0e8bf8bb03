/* The directives for loop nests: affine maps written over values, and a structured op's traits. */
#include "core/dialect/decoder.h"
#include "core/syntax/quoting.h"

enum input_kind {
    DIMENSION,
    SYMBOL,
    INPUT_KIND_COUNT,
};

/* The dimensions or the symbols of a map. A value that is named twice is one input. */
struct inputs {
    struct interner spellings;
    VECTOR(struct item) uses;
};

struct input {
    enum input_kind kind;
    size_t position;
};

/* A group is a run of results within which a name keeps the kind of input that it first was. */
struct map_reader {
    struct decoder *decoder;
    struct inputs inputs[INPUT_KIND_COUNT];
    struct interner group_names; /* each with its input */
    struct buffer results;
    size_t result_count;
};

static struct input *add_input(struct map_reader *reader, enum input_kind kind, struct item use)
{
    struct context *context = reader->decoder->context;
    struct inputs *inputs = &reader->inputs[kind];
    struct input input = {kind, intern(context, &inputs->spellings, use.text)};
    if (input.position == inputs->uses.count)
        VECTOR_PUSH(context, &inputs->uses, use);
    return arena_copy(context, &input, 1, sizeof input);
}

/* input ::= value-use | `symbol` `(` value-use `)` */
static bool read_input(struct map_reader *reader)
{
    struct lexer *lexer = &reader->decoder->lexer;
    bool is_symbol = lexer_accept_keyword(lexer, "symbol");
    if (is_symbol && !lexer_accept(lexer, '('))
        return false;
    struct item use = {.text = lexer_text(lexer), .index = decoder_use_here(reader->decoder)};
    struct text name;
    size_t number;
    if (use.index == NO_INDEX || !read_value_use(lexer, &name, &number))
        return false;
    struct interned *entry = intern_entry(lexer->context, &reader->group_names, name);
    if (entry->data && lexer->previous_stop != text_end(use.text))
        return false; /* MLIR takes no result number on a name that it has seen */
    if (number)
        use.text = lexer_since(lexer, use.text.start);
    if (!entry->data)
        entry->data = add_input(reader, is_symbol ? SYMBOL : DIMENSION, use);
    const struct input *input = entry->data;
    buffer_byte(&reader->results, input->kind == SYMBOL ? 's' : 'd');
    buffer_number(&reader->results, input->position);
    return !is_symbol || lexer_accept(lexer, ')');
}

static bool at_operator(const struct lexer *lexer)
{
    return lexer->kind == '+' || lexer->kind == '-' || lexer->kind == '*' ||
           lexer_at_keyword(lexer, "mod") || lexer_at_keyword(lexer, "floordiv") ||
           lexer_at_keyword(lexer, "ceildiv");
}

static void copy_token(struct map_reader *reader)
{
    buffer_append(&reader->results, lexer_text(&reader->decoder->lexer));
    lexer_next(&reader->decoder->lexer);
}

/* expression ::= term (operator term)*
 * term ::= `-` term | `(` expression `)` | number | input
 * Precedence is left to MLIR, so a count of open parentheses is all the state there is. */
static bool read_expression(struct map_reader *reader)
{
    const struct lexer *lexer = &reader->decoder->lexer;
    buffer_separate(&reader->results, reader->result_count++);
    for (size_t depth = 0;;) {
        for (; lexer->kind == '-' || lexer->kind == '('; copy_token(reader))
            depth += lexer->kind == '(';
        if (lexer->kind == TOKEN_NUMBER)
            copy_token(reader);
        else if (!read_input(reader))
            return false;
        for (; depth && lexer->kind == ')'; depth--)
            copy_token(reader);
        if (!at_operator(lexer))
            return !depth;
        buffer_byte(&reader->results, ' ');
        copy_token(reader);
        buffer_byte(&reader->results, ' ');
    }
}

/* expressions ::= (expression (`,` expression)*)? */
static bool read_expressions(struct map_reader *reader)
{
    struct lexer *lexer = &reader->decoder->lexer;
    if (lexer->kind == ')' || lexer->kind == ']')
        return true;
    do {
        if (!read_expression(reader))
            return false;
    } while (lexer_accept(lexer, ','));
    return true;
}

static void append_inputs(struct buffer *out, char letter, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        buffer_separate(out, i);
        buffer_byte(out, letter);
        buffer_number(out, i);
    }
}

static struct text map_text(struct map_reader *reader)
{
    struct buffer map = {.context = reader->decoder->context};
    size_t symbol_count = reader->inputs[SYMBOL].uses.count;
    buffer_string(&map, "affine_map<(");
    append_inputs(&map, 'd', reader->inputs[DIMENSION].uses.count);
    buffer_string(&map, symbol_count ? ")[" : ")");
    append_inputs(&map, 's', symbol_count);
    buffer_string(&map, symbol_count ? "] -> (" : " -> (");
    buffer_append(&map, buffer_text(&reader->results));
    buffer_string(&map, ")>");
    return buffer_finish(&map);
}

/* Binds the element's operands and its map, and releases the reader. */
static void finish_map(struct map_reader *reader, const struct element *element)
{
    struct decoder *decoder = reader->decoder;
    decoder_capture(decoder, element->variables[1], map_text(reader));
    for (size_t kind = 0; kind < INPUT_KIND_COUNT; kind++) {
        struct inputs *inputs = &reader->inputs[kind];
        for (size_t i = 0; i < inputs->uses.count; i++)
            decoder_add_item(decoder, element->variables[0], inputs->uses.items[i]);
        VECTOR_RELEASE(decoder->context, &inputs->uses);
        interner_release(decoder->context, &inputs->spellings);
    }
    interner_release(decoder->context, &reader->group_names);
    buffer_release(&reader->results);
}

static bool match_affine_map(struct decoder *decoder, const struct element *element)
{
    struct map_reader reader = {.decoder = decoder, .results.context = decoder->context};
    bool fits = read_expressions(&reader);
    finish_map(&reader, element);
    return fits;
}

/* group ::= (`min` | `max`) `(` expressions `)` | expression */
static bool read_group(struct map_reader *reader, size_t sizes)
{
    struct lexer *lexer = &reader->decoder->lexer;
    size_t before = reader->result_count;
    interner_release(lexer->context, &reader->group_names);
    bool fits =
        lexer_accept_keyword(lexer, "min") || lexer_accept_keyword(lexer, "max")
            ? lexer_accept(lexer, '(') && read_expressions(reader) && lexer_accept(lexer, ')')
            : read_expression(reader);
    decoder_capture(reader->decoder, sizes,
                    arena_format(lexer->context, "%zu", reader->result_count - before));
    return fits;
}

/* affine-groups ::= (group (`,` group)*)? */
static bool match_affine_groups(struct decoder *decoder, const struct element *element)
{
    struct map_reader reader = {.decoder = decoder, .results.context = decoder->context};
    bool fits = true;
    if (decoder->lexer.kind != ')') {
        do
            fits = read_group(&reader, element->variables[2]);
        while (fits && lexer_accept(&decoder->lexer, ','));
    }
    finish_map(&reader, element);
    return fits;
}

const struct directive affine_directives[] = {
    {"affine-map", "ot", match_affine_map},
    {"affine-groups", "ott", match_affine_groups},

    {0},
};
