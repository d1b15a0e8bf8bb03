#include "core/compare/spelling.h"

#include "core/compare/scanning.h"
#include "core/syntax/lexer.h"
#include "core/syntax/quoting.h"

enum {
    LONGEST_PART = 64,    /* of strings and brackets that stay as they are */
    LONGEST_ALIAS = 1024, /* only a chain of function types is longer with its brackets folded */
};

/* The text being spelled, or the value of an alias that is met in it for the first time. */
struct spelling_frame {
    const char *at, *end;
    const struct alias *alias;
    size_t start; /* in the output */
    size_t first_bracket;
    size_t body_depth; /* of the '<' of the dialect's body around this place, or 0 */
    bool has_distinct;
};

struct open_bracket {
    size_t start;
    char byte;
};

struct spelled_alias {
    struct text text;
    bool has_distinct;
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

/* Words stay apart, except around the 'x' of a shape: `2 x i32` is `2xi32`. */
static bool needs_blank(const struct speller *speller, char next)
{
    struct text before = output_from(speller, VECTOR_LAST(&speller->frames).start);
    const char *end = text_end(before);
    if (!before.length || !byte_is(end[-1], BYTE_IDENTIFIER) || !byte_is(next, BYTE_IDENTIFIER))
        return false;
    if (innermost_bracket(speller) != '<')
        return true;
    if (end[-1] == 'x')
        return !byte_is(end[-2], BYTE_DIGIT) && !text_has(TEXT("?*]"), end[-2]);
    return next != 'x' || !byte_is(end[-1], BYTE_DIGIT);
}

static void put_word(struct speller *speller, struct text word)
{
    if (word.length && needs_blank(speller, word.start[0]))
        buffer_byte(&speller->out, ' ');
    buffer_append(&speller->out, word);
}

static void put_string(struct speller *speller, struct text string)
{
    if (string.length > LONGEST_PART)
        put_number(speller, intern(speller->context, speller->texts, string));
    else
        buffer_append(&speller->out, string);
}

/* These two take the place after a keyword. They return the end of what they have dealt
 * with, or null if the keyword proves to be a plain word. */

static const char *put_blob(struct speller *speller, const char *at, const char *end)
{
    struct text key = scan_resource_key(text_between(at, end));
    const struct resource *blob = key.start ? blobs_find(speller->blobs, key) : NULL;
    if (!blob)
        return NULL;
    put_word(speller, TEXT("dense_resource="));
    put_number(speller, blobs_content(speller->blobs, blob));
    return scan_mark(text_end(key), end, '>');
}

static const char *put_distinct(struct speller *speller, const char *at, const char *end)
{
    const char *digits = scan_mark(at, end, '[');
    const char *stop = digits ? bytes_skip(digits, BYTE_DIGIT) : NULL;
    const char *payload = scan_mark(stop, end, ']');
    if (stop == digits || !scan_mark(payload, end, '<'))
        return NULL;
    VECTOR_LAST(&speller->frames).has_distinct = true;
    size_t label = 0;
    if (speller->labels_distincts) {
        struct context *context = speller->context;
        struct interned *entry =
            intern_entry(context, &speller->distincts, text_between(digits, stop));
        if (!entry->data) {
            entry->data = arena_copy(context, &speller->next_label, 1, sizeof label);
            speller->next_label++;
        }
        label = *(const size_t *)entry->data;
    }
    put_word(speller, TEXT("distinct="));
    put_number(speller, label);
    return payload;
}

/* Each spell_ function spells the token at `start`, and returns its end. */

static const char *spell_word(struct speller *speller, const char *start, const char *end)
{
    const char *stop = bytes_skip_wide(start, end, BYTE_IDENTIFIER);
    struct text word = text_between(start, stop);
    const char *past = NULL;
    if (text_is(word, "loc"))
        past = scan_location(stop, end);
    else if (text_is(word, "distinct"))
        past = put_distinct(speller, stop, end);
    else if (text_is(word, "dense_resource"))
        past = put_blob(speller, stop, end);
    if (past)
        return past;
    put_word(speller, word);
    return stop;
}

static const char *spell_symbol(struct speller *speller, const char *start, const char *end)
{
    const char *stop =
        start[1] == '"' ? scan_string(start + 1, end) : bytes_skip(start + 1, BYTE_IDENTIFIER);
    buffer_byte(&speller->out, '@');
    append_quoted(&speller->out, unquote(speller->context, text_between(start, stop)));
    return stop;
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
    if (innermost_bracket(speller) == opener_of(byte))
        fold(speller, VECTOR_POP(&speller->brackets).start, LONGEST_PART);
    struct spelling_frame *frame = &VECTOR_LAST(&speller->frames);
    if (speller->brackets.count < frame->body_depth)
        frame->body_depth = 0;
}

static void put_alias(struct speller *speller, const struct spelled_alias *spelled)
{
    put_word(speller, spelled->text);
    VECTOR_LAST(&speller->frames).has_distinct |= spelled->has_distinct;
}

static void push_frame(struct speller *speller, struct text text, const struct alias *alias)
{
    struct spelling_frame frame = {text.start, text_end(text), alias, speller->out.length,
                                   .first_bracket = speller->brackets.count};
    VECTOR_PUSH(speller->context, &speller->frames, frame);
}

static const char *spell_alias_or_dialect(struct speller *speller, const char *start)
{
    struct spelling_frame *frame = &VECTOR_LAST(&speller->frames);
    struct text name = text_between(start, scan_name(start));
    const char *stop = text_end(name);
    if (name.length > 1 && stop < frame->end && *stop == '<') {
        buffer_append(&speller->out, name);
        push_bracket(speller, '<');
        frame->body_depth = frame->body_depth ? frame->body_depth : speller->brackets.count;
        return stop + 1;
    }
    const struct alias *alias = aliases_find_from(&speller->document->aliases, frame->alias, name);
    const struct spelled_alias *spelled = alias ? map_get(&speller->aliases, alias) : NULL;
    if (spelled)
        put_alias(speller, spelled);
    else if (alias)
        push_frame(speller, alias->value, alias);
    else
        buffer_append(&speller->out, name);
    return stop;
}

static const char *spell_token(struct speller *speller, const char *start, const char *end)
{
    char byte = *start;
    bool is_in_body = VECTOR_LAST(&speller->frames).body_depth != 0;
    if (byte_is(byte, BYTE_BLANK))
        return scan_blanks(start, end);
    if (byte_is(byte, BYTE_IDENTIFIER))
        return spell_word(speller, start, end);
    if (byte == '#' || byte == '!')
        return spell_alias_or_dialect(speller, start);
    if (byte == '@')
        return spell_symbol(speller, start, end);
    if (byte == '/' && start[1] == '/' && !is_in_body)
        return lexer_comment_end(start, end);
    const char *stop = start + 1;
    if (byte == '"') {
        stop = scan_string(start, end);
        put_string(speller, text_between(start, stop));
    } else if (byte == '(' || byte == '[' || byte == '{' || byte == '<') {
        push_bracket(speller, byte);
    } else if (byte == ')' || byte == ']' || byte == '}' ||
               (byte == '>' && innermost_bracket(speller) == '<' && start[-1] != '-')) {
        close_bracket(speller, byte);
    } else {
        buffer_byte(&speller->out, byte);
        if (byte == '%' && !is_in_body)
            stop = scan_name(start);
    }
    return stop;
}

static void finish_alias(struct speller *speller)
{
    struct spelling_frame frame = VECTOR_POP(&speller->frames);
    fold(speller, frame.start, LONGEST_ALIAS);
    struct spelled_alias *spelled = ARENA_NEW(speller->context, struct spelled_alias);
    spelled->text = arena_text(speller->context, output_from(speller, frame.start));
    spelled->has_distinct = frame.has_distinct;
    map_put(speller->context, &speller->aliases, frame.alias, spelled);
    speller->out.length = frame.start;
    speller->brackets.count = frame.first_bracket;
    put_alias(speller, spelled);
}

spelling spell(struct speller *speller, struct text text)
{
    speller->out.context = speller->context;
    speller->out.length = speller->brackets.count = 0;
    buffer_extend(&speller->out, 0); /* the output is never null */
    push_frame(speller, text, NULL);
    for (;;) {
        size_t top = speller->frames.count - 1;
        struct spelling_frame frame = speller->frames.items[top];
        if (frame.at < frame.end) {
            const char *stop = spell_token(speller, frame.at, frame.end);
            speller->frames.items[top].at = stop;
        } else if (top) {
            finish_alias(speller);
        } else {
            speller->frames.count = 0;
            uint32_t number =
                intern_copy(speller->context, speller->texts, output_from(speller, 0));
            return number << 1 | frame.has_distinct;
        }
    }
}
