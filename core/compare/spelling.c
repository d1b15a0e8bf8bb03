#include "core/compare/spelling.h"

#include "core/data/dictionaries.h"
#include "core/data/equality.h"

enum {
    LONGEST_PART = 64,    /* of strings and brackets that stay as they are */
    LONGEST_ALIAS = 1024, /* only a chain of function types is longer with its brackets folded */
};

/* The text being spelled, a location in it, or the value of an alias that is met for the first
 * time.
 */
struct spelling_frame {
    struct scanner scanner;
    const struct alias *alias;
    size_t start; /* in the output */
    size_t first_bracket;
    bool has_distinct;
    bool is_location;     /* the scanner has what stands in its parentheses */
    struct text dialect;  /* of the last outermost type or attribute, with its sigil and its dot */
    const char *body_end; /* of that */
};

struct open_bracket {
    size_t start;
    char byte;
};

struct spelled_alias {
    struct text text;
    bool has_distinct, is_location;
};

uint32_t intern_copy(struct context *context, struct interner *interner, struct text text)
{
    const struct interned *known = interner_find(context, interner, text);
    return known ? (uint32_t)(known - interner->entries.items)
                 : intern(context, interner, arena_text(context, text));
}

/* A zero byte is a blank, so nothing else outside a string spells as one. */
static void put_number(struct speller *speller, size_t number)
{
    buffer_byte(&speller->out, 0);
    buffer_number(&speller->out, number);
    buffer_byte(&speller->out, 0);
}

static struct text output_from(const struct speller *speller, size_t start)
{
    return (struct text){speller->out.bytes + start, speller->out.length - start};
}

static void fold(struct speller *speller, size_t start, size_t longest)
{
    if (speller->out.length - start <= longest)
        return;
    uint32_t number = intern_copy(speller->context, speller->texts, output_from(speller, start));
    speller->out.length = start;
    put_number(speller, number);
}

static char innermost_bracket(const struct speller *speller)
{
    if (speller->brackets.count == VECTOR_LAST(&speller->frames).first_bracket)
        return 0;
    return VECTOR_LAST(&speller->brackets).byte;
}

/* These two stand at a keyword, and return false if it proves to be a plain word. */

static bool spell_blob(struct speller *speller, struct scanner *scanner)
{
    struct scanner ahead = *scanner;
    struct text key = scanner_take_resource_key(&ahead);
    const struct resource *blob = key.start ? blobs_find(speller->blobs, key) : NULL;
    if (!blob || !scanner_accept(&ahead, '>'))
        return false;
    append_canonical_word(&speller->out, TEXT("dense_resource="));
    put_number(speller, blobs_content(speller->blobs, blob));
    *scanner = ahead;
    return true;
}

static size_t distinct_label(struct speller *speller, struct text number)
{
    struct interned *entry = intern_entry(speller->context, &speller->distincts, number);
    if (!entry->data) {
        entry->data = arena_copy(speller->context, &speller->next_label, 1, sizeof(size_t));
        speller->next_label++;
    }
    return *(const size_t *)entry->data;
}

static bool spell_distinct(struct speller *speller, struct scanner *scanner)
{
    struct scanner ahead = *scanner;
    if (!scanner_accept(&ahead, '[') || !scanner_next(&ahead, LEXEME_TOKENS) ||
        ahead.kind != LEXEME_NUMBER)
        return false;
    struct text number = ahead.text;
    if (!scanner_accept(&ahead, ']'))
        return false;
    struct scanner payload = ahead;
    if (!scanner_accept(&payload, '<'))
        return false;
    VECTOR_LAST(&speller->frames).has_distinct = true;
    append_canonical_word(&speller->out, TEXT("distinct="));
    put_number(speller, speller->labels_distincts ? distinct_label(speller, number) : 0);
    *scanner = ahead;
    return true;
}

static void push_bracket(struct speller *speller, char byte)
{
    VECTOR_PUSH(speller->context, &speller->brackets,
                (struct open_bracket){speller->out.length, byte});
    buffer_byte(&speller->out, byte);
}

/* As in the parser, a '<' may be an operator, which any other closing bracket discards. */
static void close_bracket(struct speller *speller, char byte)
{
    buffer_byte(&speller->out, byte);
    while (byte != '>' && innermost_bracket(speller) == '<')
        speller->brackets.count--;
    if (innermost_bracket(speller) != opener_of(byte))
        return;
    size_t start = VECTOR_POP(&speller->brackets).start;
    if (byte == '}')
        sort_canonical_dictionary(&speller->out, start);
    fold(speller, start, LONGEST_PART);
}

/* Locations nest without their keyword. */
static void put_alias(struct speller *speller, const struct spelled_alias *spelled)
{
    bool has_keyword = spelled->is_location && !VECTOR_LAST(&speller->frames).is_location;
    append_canonical_word(&speller->out, has_keyword ? TEXT("loc(") : TEXT(""));
    append_canonical_word(&speller->out, spelled->text);
    buffer_string(&speller->out, has_keyword ? ")" : "");
    VECTOR_LAST(&speller->frames).has_distinct |= spelled->has_distinct;
}

static void push_frame(struct speller *speller, struct text text, const struct alias *alias)
{
    bool is_location = speller->frames.count && text_starts_with(text, TEXT("loc(")) &&
                       text_ends_with(text, TEXT(")"));
    if (is_location)
        text = text_between(text.start + strlen("loc("), text_end(text) - 1);
    struct spelling_frame frame = {scanner_of(speller->context, text), alias, speller->out.length,
                                   speller->brackets.count, .is_location = is_location};
    VECTOR_PUSH(speller->context, &speller->frames, frame);
}

static void spell_alias(struct speller *speller, struct text name)
{
    const struct alias *alias =
        aliases_find_from(&speller->document->aliases, VECTOR_LAST(&speller->frames).alias, name);
    const struct spelled_alias *spelled = alias ? map_get(&speller->aliases, alias) : NULL;
    if (spelled)
        put_alias(speller, spelled);
    else if (alias)
        push_frame(speller, alias->resolved->value, alias);
    else
        buffer_append(&speller->out, name);
}

static bool spell_bracket(struct speller *speller, char byte)
{
    if (byte == '(' || byte == '[' || byte == '{' || byte == '<')
        push_bracket(speller, byte);
    else if (byte == ')' || byte == ']' || byte == '}' ||
             (byte == '>' && innermost_bracket(speller) == '<'))
        close_bracket(speller, byte);
    else
        return false;
    return true;
}

/* Digits that stand in the text are not copied, as they may be a model's. */
static bool spell_data(struct speller *speller, struct scanner *scanner)
{
    struct text digits = append_canonical_data(&speller->out, &speller->document->aliases, scanner,
                                               &speller->digits);
    if (digits.start)
        put_number(speller, digits.start == speller->digits.bytes
                                ? intern_copy(speller->context, speller->texts, digits)
                                : intern(speller->context, speller->texts, digits));
    return digits.start != NULL;
}

/* In a dialect's body its own types may lack their prefix, as in `!llvm.struct<(ptr)>`. */
static bool spell_dialect(struct speller *speller, const struct scanner *scanner)
{
    struct text *dialect = &VECTOR_LAST(&speller->frames).dialect;
    const char *dot = text_find(scanner->text, TEXT("."));
    if (dialect->length && scanner->text.start < VECTOR_LAST(&speller->frames).body_end) {
        bool is_own = *dialect->start == '!' && text_starts_with(scanner->text, *dialect);
        append_canonical_word(&speller->out,
                              text_after(scanner->text, is_own ? dialect->length : 0));
        return true;
    }
    *dialect = dot ? text_between(scanner->text.start, dot + 1) : NO_TEXT;
    VECTOR_LAST(&speller->frames).body_end = scanner->body_end;
    return false;
}

/* False if the lexeme stands for no more than its canonical text. */
static bool spell_special(struct speller *speller, struct scanner *scanner)
{
    if (append_canonical_value(&speller->out, &speller->document->aliases, scanner))
        return true;
    switch (scanner->kind) {
    case LEXEME_MARK:
        return spell_bracket(speller, *scanner->text.start);
    case LEXEME_WORD:
        return (text_is(scanner->text, "distinct") && spell_distinct(speller, scanner)) ||
               (text_is(scanner->text, "dense_resource") && spell_blob(speller, scanner)) ||
               spell_data(speller, scanner);
    case LEXEME_STRING: /* its bytes are not copied, as they may be a tensor's */
        if (scanner->text.length <= LONGEST_PART)
            return false;
        put_number(speller, intern(speller->context, speller->texts, scanner->text));
        return true;
    case LEXEME_NAME:
        if (*scanner->text.start != '%' || scanner_is_in_body(scanner))
            return false;
        buffer_byte(&speller->out, '%');
        return true;
    case LEXEME_DIALECT:
        return spell_dialect(speller, scanner);
    case LEXEME_ALIAS:
        spell_alias(speller, scanner->text);
        return true;
    case LEXEME_LOCATION_VALUE:
        if (!text_starts_with(scanner->text, TEXT("loc(")) ||
            !text_ends_with(scanner->text, TEXT(")")))
            return false;
        push_frame(speller, scanner->text, NULL);
        return true;
    default:
        return scanner->kind == LEXEME_LOCATION;
    }
}

static void finish_alias(struct speller *speller)
{
    struct spelling_frame frame = VECTOR_POP(&speller->frames);
    fold(speller, frame.start, LONGEST_ALIAS);
    struct spelled_alias *spelled = ARENA_NEW(speller->context, struct spelled_alias);
    spelled->text = arena_text(speller->context, output_from(speller, frame.start));
    spelled->has_distinct = frame.has_distinct;
    spelled->is_location = frame.is_location;
    if (frame.alias)
        map_put(speller->context, &speller->aliases, frame.alias, spelled);
    speller->out.length = frame.start;
    speller->brackets.count = frame.first_bracket;
    put_alias(speller, spelled);
}

spelling spell(struct speller *speller, struct text text)
{
    speller->out.context = speller->digits.context = speller->context;
    speller->out.length = speller->brackets.count = 0;
    buffer_extend(&speller->out, 0); /* the output is never null */
    push_frame(speller, text, NULL);
    for (;;) {
        struct scanner *scanner = &VECTOR_LAST(&speller->frames).scanner;
        if (scanner_next(scanner, LEXEME_TOKENS | LEXEME_LOCATION | LEXEME_LOCATION_VALUE)) {
            if (!spell_special(speller, scanner))
                append_canonical_lexeme(&speller->out, scanner, EQUALITY_OF_NUMBER_VALUES);
        } else if (speller->frames.count > 1) {
            finish_alias(speller);
        } else {
            uint32_t number =
                intern_copy(speller->context, speller->texts, output_from(speller, 0));
            return number << 1 | VECTOR_POP(&speller->frames).has_distinct;
        }
    }
}
