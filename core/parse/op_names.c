/* The name of an op, which may leave out the default dialect. */
#include "core/dialect/record.h"
#include "core/parse/parser.h"
#include "core/syntax/quoting.h"

uint32_t intern_op_name(struct document *document, struct text text)
{
    uint32_t number = intern(document->context, &document->op_name_numbers, text);
    if (number == document->op_names.count) {
        struct op_name name = {.text = text, .definition = registry_find(document->registry, text)};
        name.is_dotted = byte_is(text.start[0], BYTE_LETTER) && word_is_dotted(text);
        if (name.definition) {
            name.traits = name.definition->traits;
            if (format_starts_with(name.definition, "shadowed-operands"))
                name.traits |= TRAIT_SHADOWS_OPERANDS;
            document->traits |= name.traits;
            name.has_format = name.definition->format != NULL;
            name.default_dialect = name.definition->default_dialect;
        }
        name.latest = document->root->start;
        VECTOR_PUSH(document->context, &document->op_names, name);
    }
    return number;
}

struct text with_default_dialect(struct parser *parser, struct text word)
{
    struct text dialect = parser->scope->default_dialect;
    parser->name.length = 0;
    buffer_append(&parser->name, dialect.length ? dialect : TEXT("builtin"));
    buffer_byte(&parser->name, '.');
    buffer_append(&parser->name, word);
    return buffer_text(&parser->name);
}

/* Where the default dialect is unknown, the name stays as written unless it is builtin's. */
static struct text qualify(struct parser *parser, struct text word)
{
    struct text name = with_default_dialect(parser, word);
    if (!parser->scope->default_dialect.length && !registry_find(parser->document->registry, name))
        return word;
    const struct interned *known =
        interner_find(parser->context, &parser->document->op_name_numbers, name);
    return known ? known->text : arena_text(parser->context, name);
}

/* Prose, or the position in a diagnostic, would be read as an op that swallows what follows. At the
 * top level no dialect is the default, but older files have `func @f` and `return %x` there. */
static bool is_prose(const struct parser *parser, const struct draft *draft)
{
    const struct lexer *lexer = &parser->lexer;
    struct text word = lexer_text(lexer);
    if (word_is_dotted(word))
        return lexer->stop[0] == ':' && byte_is(lexer->stop[1], BYTE_DIGIT);
    if (parser->scope->owner || draft->result_count ||
        registry_bare_name(parser->document->registry, word) != BARE_UNKNOWN)
        return false;
    struct lexer next = lexer_peek(lexer);
    return next.starts_line ||
           !(next.kind == TOKEN_SYMBOL || next.kind == TOKEN_VALUE || next.kind == '{' ||
             (next.kind == TOKEN_IDENTIFIER && is_visibility(lexer_text(&next))));
}

static uint32_t bare_op_name(struct parser *parser, struct text word)
{
    struct recent_word *recent = parser->recent_words;
    const char *dialect = parser->scope->default_dialect.start;
    for (size_t i = 0; i < COUNT_OF(parser->recent_words); i++)
        if (recent[i].dialect == dialect && text_equal(recent[i].word, word))
            return recent[i].name;
    recent[1] = recent[0];
    recent[0] = (struct recent_word){word, dialect,
                                     intern_op_name(parser->document, qualify(parser, word))};
    return recent[0].name;
}

const char *parse_op_name(struct parser *parser, struct draft *draft)
{
    struct lexer *lexer = &parser->lexer;
    struct text name = lexer_text(lexer);
    bool is_bare = false;
    if (lexer->kind == TOKEN_STRING) {
        name = unquote(parser->context, name);
        if (!name.length)
            fail_at(parser->context, lexer->start, "an op's name cannot be empty");
    } else if (lexer->kind != TOKEN_IDENTIFIER) {
        lexer_fail_expected(lexer, "an operation");
    } else if (is_prose(parser, draft)) {
        fail_at(parser->context, lexer->start,
                "'%.*s' is no op's name; remove the text that is not IR", TEXT_SHOWN(name));
    } else if (!word_is_dotted(name)) {
        is_bare = true;
    }
    draft->name_place = lexer->start;
    draft->name = is_bare ? bare_op_name(parser, name) : intern_op_name(parser->document, name);
    return lexer->stop;
}
