/* Reads what a custom op without a definition shows: dictionaries, annotations, and the types that
 * it ends with. */
#include "core/dialect/conventions.h"

#include <stdlib.h>

#include "core/dialect/constraints.h"
#include "core/dialect/decoder.h"
#include "core/syntax/quoting.h"

struct reading {
    struct decoder *decoder;
    struct lexer *lexer;
    const struct op *op;
    struct record *record;
    struct structure parts;
    struct presumption *presumption;
    struct text *presumed_operands;
    const struct region *region; /* the next */
    size_t depth;
    size_t operand_count; /* of those passed */
    size_t list_length;   /* of the list of operands that ends at the last token */
    size_t untyped;       /* the first operand since the last list of types outside brackets */
    size_t subscript;     /* the last operand that starts a subscript, as in `%m[%i]`; else 0 */
    bool is_in_brackets;  /* the last operand */
    bool names_symbol;
};

/* Some dialects follow a type with its sizes, as in `tensor<?xf32>{%d}`. */
static size_t read_types(struct reading *reading)
{
    struct lexer *lexer = reading->lexer;
    text_vector *types = &reading->decoder->scratch;
    types->count = 0;
    for (struct lexer ahead = *lexer;; ahead = lexer_peek(lexer)) {
        const char *start = ahead.start;
        if (!skip_type(&ahead))
            break;
        VECTOR_PUSH(lexer->context, types, lexer_since(&ahead, start));
        *lexer = ahead;
        if (lexer->kind == '{' && lexer_peek(lexer).kind == TOKEN_VALUE &&
            lexer->start == lexer->previous_stop)
            skip_brackets(lexer);
        if (lexer->kind != ',')
            break;
    }
    return types->count;
}

static void presume_results(struct reading *reading, enum ending ending)
{
    const text_vector *types = &reading->decoder->scratch;
    bool fits = types->count && types->count == reading->op->result_count;
    bool is_overruled = ending == ENDING_COLON && reading->presumption->ending != ENDING_COLON &&
                        (!fits || reading->presumption->results);
    if (!is_overruled) {
        reading->presumption->ending = ending;
        reading->presumption->results = fits ? VECTOR_KEEP(reading->lexer->context, types) : NULL;
    }
}

/* `: (A, B) -> R` with counts that fit. Without operands it may be the type of a named function. */
static bool read_stated_types(struct reading *reading)
{
    struct lexer ahead = *reading->lexer;
    struct record *record = reading->record;
    text_vector *types = &reading->decoder->scratch;
    size_t inputs;
    types->count = 0;
    if (!read_function_type(&ahead, types, &inputs) || inputs != record->operand_count ||
        types->count - inputs != record->result_count || (!inputs && reading->names_symbol))
        return false;
    for (size_t i = 0; i < types->count; i++) {
        struct record_value *value =
            i < inputs ? &reading->parts.operands[i] : &reading->parts.results[i - inputs];
        value->type = types->items[i];
        value->is_rewritable = true;
    }
    reading->parts.spelling->function_type = lexer_since(&ahead, reading->lexer->start);
    *reading->lexer = ahead;
    return true;
}

/* After a colon outside brackets. */
static void read_ending(struct reading *reading)
{
    if (read_stated_types(reading))
        return;
    struct lexer ahead = *reading->lexer;
    if (ahead.kind == '(' && (reading->record->operand_count || !reading->names_symbol) &&
        skip_brackets(&ahead) && ahead.kind == TOKEN_ARROW) {
        *reading->lexer = ahead;
        return;
    }
    size_t count = read_types(reading);
    if (!count)
        return;
    /* Subscripts and sizes, as in `empty(%n) : T`, rarely have their types written, so a count that
     * fits with them is chance. In `T from U` and `T in U`, T is that of a part. */
    bool is_size = count == 1 && reading->op->result_count && reading->is_in_brackets;
    bool is_part =
        lexer_at_keyword(reading->lexer, "from") || lexer_at_keyword(reading->lexer, "in");
    bool has_one_each = count == reading->operand_count - reading->untyped &&
                        reading->subscript <= reading->untyped && !is_size && !is_part;
    for (size_t i = 0; has_one_each && i < count; i++) {
        struct record_value *operand = &reading->parts.operands[reading->untyped + i];
        reading->presumed_operands[operand->index] = reading->decoder->scratch.items[i];
    }
    reading->untyped = reading->operand_count;
    presume_results(reading, ENDING_COLON);
}

/* After a colon inside brackets, as in `ins(%a, %b : A, B)`. */
static void read_annotations(struct reading *reading, size_t list_length)
{
    struct lexer before = *reading->lexer;
    size_t count = list_length ? read_types(reading) : 0;
    if (count != list_length) {
        *reading->lexer = before;
        return;
    }
    for (size_t i = 0; i < count; i++) {
        struct record_value *operand = &reading->parts.operands[reading->operand_count - count + i];
        operand->type = reading->decoder->scratch.items[i];
        operand->is_rewritable = operand->is_variadic = true;
    }
    if (count)
        reading->untyped = reading->operand_count;
}

/* After `->` or a keyword such as `to`, outside brackets. */
static void read_result_ending(struct reading *reading, enum ending ending)
{
    struct lexer before = *reading->lexer;
    bool is_list = ending == ENDING_ARROW && lexer_accept(reading->lexer, '(');
    if (read_types(reading) && (!is_list || lexer_accept(reading->lexer, ')')))
        presume_results(reading, ending);
    else
        *reading->lexer = before;
}

/* `attributes`? dictionary | `<` dictionary `>` */
static bool read_shown_dictionary(struct reading *reading)
{
    struct lexer ahead = *reading->lexer;
    attribute_vector *entries = &reading->decoder->attributes;
    size_t count = entries->count;
    bool has_keyword = lexer_accept_keyword(&ahead, "attributes");
    bool is_properties = !has_keyword && lexer_accept(&ahead, '<');
    if (ahead.kind != '{' || (reading->region && ahead.start == reading->region->start) ||
        !read_dictionary(&ahead, entries) || (is_properties && !lexer_accept(&ahead, '>'))) {
        entries->count = count;
        return false;
    }
    if (!is_properties) {
        reading->parts.spelling->dictionary = lexer_since(&ahead, reading->lexer->start);
        reading->parts.spelling->dictionary_has_keyword = has_keyword;
    }
    *reading->lexer = ahead;
    return true;
}

/* signature ::= `(` ... `)` (`->` (type | `(` ... `)`))?, straight after the symbol's name */
static void note_signature(struct reading *reading)
{
    struct lexer ahead = lexer_peek(reading->lexer);
    const char *start = ahead.start;
    if (ahead.kind != '(' || reading->record->operand_count || !skip_brackets(&ahead))
        return;
    struct lexer results = ahead;
    if (lexer_accept(&results, TOKEN_ARROW) &&
        (results.kind == '(' ? skip_brackets(&results) : skip_type(&results)))
        ahead = results;
    struct spelling *spelling = reading->parts.spelling;
    spelling->signature = lexer_since(&ahead, start);
    spelling->dictionary = (struct text){ahead.previous_stop, 0};
    spelling->dictionary_has_keyword = true;
}

static void note_symbol(struct reading *reading)
{
    const struct op *op = reading->op;
    if (op_is_symbol(op) && reading->lexer->start == op->start + op_extra(op)->symbol_offset)
        note_signature(reading);
    reading->names_symbol |= *reading->lexer->stop != '(';
}

/* A visibility can be changed only where one is written. */
static void note_visibility(struct reading *reading)
{
    const struct op *op = reading->op;
    struct text word = lexer_text(reading->lexer);
    if (!op_is_symbol(op) || word.start > op->start + op_extra(op)->symbol_offset ||
        !is_visibility(unquote(reading->lexer->context, word)))
        return;
    reading->parts.spelling->visibility = word;
    reading->parts.spelling->quotes_visibility = word.start[0] == '"';
}

static void read_operand(struct reading *reading, size_t list_length)
{
    struct text name;
    size_t number;
    uint32_t index = decoder_use_here(reading->decoder);
    bool is_assigned = reading->lexer->previous_stop[-1] == '=';
    read_value_use(reading->lexer, &name, &number);
    if (index == NO_INDEX)
        return;
    reading->operand_count = reading->record->operand_numbers[index] + 1;
    reading->list_length = list_length + 1;
    reading->is_in_brackets = reading->depth != 0;
    reading->parts.operands[reading->operand_count - 1].is_variadic = is_assigned && reading->depth;
    reading->presumption->has_subscript |=
        reading->operand_count == 1 && reading->lexer->kind == '[';
    int index_kind = reading->lexer->kind == '[' ? lexer_peek(reading->lexer).kind : TOKEN_END;
    if (index_kind == TOKEN_VALUE || index_kind == ']')
        reading->subscript = reading->operand_count;
    if (reading->lexer->kind == ',' && lexer_peek(reading->lexer).kind == TOKEN_VALUE)
        lexer_next(reading->lexer);
}

/* `to R`, `into R`, `%tied as R` or `T in !container` */
static bool accept_result_keyword(struct lexer *lexer, bool follows_operand)
{
    return lexer_accept_keyword(lexer, "to") || lexer_accept_keyword(lexer, "into") ||
           (follows_operand && lexer_accept_keyword(lexer, "as")) ||
           (lexer_at_keyword(lexer, "in") && *lexer_peek(lexer).start == '!' &&
            lexer_accept_keyword(lexer, "in"));
}

/* Returns false if the token is nothing that ends an op. */
static bool read_outside_brackets(struct reading *reading, bool follows_operand)
{
    struct lexer *lexer = reading->lexer;
    struct spelling *spelling = reading->parts.spelling;
    struct text location = read_location(lexer);
    if (location.start) {
        reading->record->location = lexer->kind == TOKEN_END ? location : NO_TEXT;
    } else if (lexer->kind == ':') {
        if (!spelling->dictionary.start)
            spelling->dictionary = (struct text){lexer->previous_stop, 0};
        lexer_next(lexer);
        read_ending(reading);
    } else if (lexer_accept(lexer, TOKEN_ARROW)) {
        read_result_ending(reading, ENDING_ARROW);
    } else if (accept_result_keyword(lexer, follows_operand)) {
        read_result_ending(reading, ENDING_KEYWORD);
    } else {
        return read_shown_dictionary(reading);
    }
    return true;
}

static void read_token(struct reading *reading)
{
    struct lexer *lexer = reading->lexer;
    size_t list_length = reading->list_length;
    reading->list_length = 0;
    if (reading->region && lexer->start >= reading->region->start) {
        lexer_seek(lexer, reading->region->end);
        reading->region = reading->region->next;
    } else if (lexer->kind == TOKEN_VALUE) {
        read_operand(reading, list_length);
    } else if (reading->depth && lexer_accept(lexer, ':')) {
        read_annotations(reading, list_length);
    } else if (reading->depth || !read_outside_brackets(reading, list_length != 0)) {
        if (lexer->kind == TOKEN_SYMBOL)
            note_symbol(reading);
        else if (lexer->kind == TOKEN_IDENTIFIER || lexer->kind == TOKEN_STRING)
            note_visibility(reading);
        else if (lexer->kind < TOKEN_END && text_has(TEXT("([{<"), *lexer->start))
            reading->depth += *lexer->start != '<' || !text_has(TEXT("=-"), lexer->start[1]);
        else if (lexer->kind < TOKEN_END && text_has(TEXT(")]}>"), *lexer->start))
            reading->depth -= reading->depth != 0;
        lexer_next(lexer);
    }
}

/* A heading may know that the op's ending misleads, without knowing its syntax. */
static void correct_presumption(struct reading *reading)
{
    const struct op *op = reading->op;
    const struct clause_list *clauses = op_constraints(reading->decoder->document, op);
    struct text given = constraint(clauses, "gives");
    if (given.length && op->result_count == 1 && !reading->parts.results[0].type.start)
        reading->parts.results[0].type = given;
    if (given.length || constraint_lists(clauses, "hides", TEXT("results")))
        reading->presumption->results = NULL;
    for (size_t i = 0; constraint_lists(clauses, "hides", TEXT("operands")) && i < op->use_count;
         i++)
        reading->presumed_operands[i] = NO_TEXT;
}

void decode_by_conventions(struct decoder *decoder, struct record *record)
{
    struct context *context = decoder->context;
    const struct op *op = decoder->op;
    struct structure parts = decode_structure(context, op, record);
    struct reading reading = {decoder, &decoder->lexer, op,
                              record,  parts,           .region = op_region_outlines(op)};
    record->presumption = reading.presumption = ARENA_NEW(context, struct presumption);
    reading.presumption->operands = reading.presumed_operands =
        arena_array(context, op->use_count, sizeof(struct text));
    decoder->attributes.count = 0;
    while (decoder->lexer.kind != TOKEN_END)
        read_token(&reading);
    correct_presumption(&reading);
    if (!parts.spelling->dictionary.start && !op_has_regions(op)) {
        const char *end = record->location.start ? record->location.start : op->end;
        parts.spelling->dictionary =
            (struct text){text_end(text_trim(text_between(op->start, end))), 0};
    }
    record->attributes = (struct attribute_list){VECTOR_KEEP(context, &decoder->attributes),
                                                 decoder->attributes.count};
}

/* In a header, only `(%a: T` and `, %a: T` count, with one type: `(%a, %b : T, U)` is a list. */
static bool annotates_itself(const struct value *value, const struct lexer *after_type)
{
    if (!(value->flags & VALUE_IN_HEADER) || value->flags & VALUE_ADDED)
        return true;
    const char *before = value_as_argument(value)->place - 1;
    while (before > value_owner(value)->start && byte_is(*before, BYTE_BLANK))
        before--;
    struct lexer next = lexer_peek(after_type);
    return (*before == '(' || *before == ',') && (after_type->kind != ',' || !at_type(&next));
}

/* annotation ::= (`:` type dictionary?)? location? */
struct annotation argument_annotation(struct document *document, const struct value *argument)
{
    struct annotation annotation = {0};
    struct lexer lexer;
    const struct argument *whole = value_as_argument(argument);
    const char *end = argument->flags & VALUE_ADDED ? whole->place + strlen(whole->place)
                      : argument->flags & VALUE_IN_HEADER
                          ? whole->block->parent->start
                          : whole->block->label + whole->block->label_length;
    lexer_init(&lexer, document->context, text_between(whole->place, end));
    lexer_next(&lexer);
    if (lexer_accept(&lexer, ':')) {
        const char *start = lexer.start;
        if (!skip_type(&lexer) || !annotates_itself(argument, &lexer))
            return annotation;
        annotation.type = lexer_since(&lexer, start);
        if (lexer.kind == '{')
            skip_brackets(&lexer);
    }
    annotation.location = read_location(&lexer);
    return annotation;
}

static int compare_place_with_use(const void *place, const void *use)
{
    return ORDER_OF((const char *)place, use_place(use));
}

const struct use *argument_initializer(const struct value *argument)
{
    if ((argument->flags & (VALUE_IN_HEADER | VALUE_ADDED)) != VALUE_IN_HEADER)
        return NULL;
    const char *name_end = bytes_skip(value_as_argument(argument)->place + 1, BYTE_SUFFIX);
    const char *equals = bytes_skip(name_end, BYTE_BLANK);
    const struct op *op = value_owner(argument);
    return *equals == '=' ? bsearch(bytes_skip(equals + 1, BYTE_BLANK), op_uses(op), op->use_count,
                                    sizeof(struct use), compare_place_with_use)
                          : NULL;
}
