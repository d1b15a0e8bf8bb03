/* Patches the attributes that an op's custom syntax spells as words or as bare numbers. */
#include "core/data/numerals.h"
#include "core/dialect/definition.h"
#include "core/dialect/effects.h"
#include "core/dialect/enums.h"
#include "core/rewrite/spelling.h"
#include "core/syntax/literals.h"
#include "core/syntax/quoting.h"

/* Where the op's own syntax has the word, bare or quoted; no text unless that is one place. */
static struct text find_word(const struct comparison *comparison, struct text word)
{
    struct context *context = comparison->document->context;
    struct text found = NO_TEXT;
    size_t count = 0;
    text_vector pieces = {0};
    op_own_text(comparison->document, comparison->op, &pieces);
    for (size_t i = 0; i < pieces.count; i++) {
        struct scanner scanner = scanner_of(context, pieces.items[i]);
        while (scanner_next(&scanner, LEXEME_WORD | LEXEME_STRING | LEXEME_LOCATION)) {
            struct text own = scanner.kind == LEXEME_STRING
                                  ? (struct text){scanner.text.start + 1, scanner.text.length - 2}
                                  : scanner.text;
            if (text_equal(own, word) &&
                !text_holds_place(comparison->written->spelling->dictionary, own.start)) {
                found = own;
                count++;
            }
        }
    }
    VECTOR_RELEASE(context, &pieces);
    return count == 1 ? found : NO_TEXT;
}

/* With the blank before it. */
static bool cut_words(const struct comparison *comparison, const char *start, const char *end)
{
    op_patch(comparison->document, comparison->op, text_between(start - (start[-1] == ' '), end),
             TEXT(""));
    return true;
}

/* The keyword of a format's (`keyword` name=`unit`)? */
static struct text optional_keyword(const struct definition *definition,
                                    const struct element *element, struct text name)
{
    for (; element; element = element->next) {
        const struct element *first = element->first_child;
        if (element->kind == ELEMENT_SEQUENCE && first && first->kind == ELEMENT_LITERAL &&
            first->next && first->next->kind == ELEMENT_SET && !first->next->next &&
            text_equal(definition->variables.items[first->next->variables[0]].name, name))
            return first->text;
        struct text keyword = optional_keyword(definition, element->first_child, name);
        if (keyword.start)
            return keyword;
    }
    return NO_TEXT;
}

static bool cut_unit(const struct comparison *comparison, struct text key)
{
    const struct definition *definition = op_name(comparison->document, comparison->op)->definition;
    struct text keyword = optional_keyword(definition, definition->format, key);
    struct text place = keyword.start ? find_word(comparison, keyword) : NO_TEXT;
    return place.start && cut_words(comparison, place.start, text_end(place));
}

/* Flags stand in `keyword<...>`, which may be left out. */
static bool patch_flags(const struct comparison *comparison, struct text first, struct text words)
{
    const char *close = text_find(text_between(first.start, comparison->op->end), TEXT(">"));
    const char *keyword = first.start - 1;
    if (!close || *keyword != '<')
        return false;
    if (words.start) {
        op_patch(comparison->document, comparison->op, text_between(first.start, close), words);
        return true;
    }
    while (byte_is(keyword[-1], BYTE_WORD))
        keyword--;
    return byte_is(*keyword, BYTE_LETTER) && byte_is(keyword[-1], BYTE_BLANK) &&
           cut_words(comparison, keyword, close + 1);
}

static struct typed_literal number_of(struct context *context, struct text value)
{
    struct typed_literal typed = split_typed_literal(context, value);
    if (typed.kind == LITERAL_NUMBER && !typed.type.start)
        typed.type = numeral_default_type(typed.literal);
    return typed;
}

/* As in `index.constant 3`, where the number is all that follows the name. */
static bool patch_bare_number(const struct comparison *comparison, struct text spelled,
                              struct text wanted)
{
    struct document *document = comparison->document;
    const struct op *op = comparison->op;
    struct typed_literal old = number_of(document->context, spelled);
    struct typed_literal new = number_of(document->context, wanted);
    if (!op_has_trait(document, op, TRAIT_CONSTANT) || old.kind != LITERAL_NUMBER ||
        new.kind != LITERAL_NUMBER || !text_equal(old.type, new.type))
        return false;
    struct text location = op_written_location(document, op);
    struct text place =
        text_between(op_place(document, op), location.start ? location.start : op->end);
    text_take_word(&place);
    place = text_trim(place);
    if (!text_equal(place, old.literal))
        return false;
    op_patch(document, comparison->op, place, new.literal);
    return true;
}

bool patch_keyword(const struct comparison *comparison, const struct named_attribute *spelled,
                   const struct named_attribute *wanted)
{
    struct document *document = comparison->document;
    struct text key = unquote(document->context, spelled->key);
    struct enumeration old;
    if (comparison->op->flags & OP_GENERIC || !comparison->written->is_complete)
        return false;
    if (!spelled->value.start || text_is(spelled->value, "unit"))
        return !wanted && cut_unit(comparison, key);
    if (wanted && patch_bare_number(comparison, spelled->value, wanted->value))
        return true;
    if (!find_enumeration(document, comparison->spelled->name, key, spelled->value, &old))
        return false;
    struct text old_word = enum_word(document, &old, spelled->value);
    struct text word =
        wanted ? attribute_word(document, comparison->wanted->name, key, wanted->value) : NO_TEXT;
    if (!old_word.start || (wanted && !word.start))
        return false;
    struct text place =
        find_word(comparison, text_between(old_word.start, bytes_skip(old_word.start, BYTE_WORD)));
    if (place.start && old.takes_several && old.words.start)
        return patch_flags(comparison, place, word);
    /* A default may have no word in the syntax. */
    if (!place.start || !wanted || text_has(old_word, ',') || text_has(word, ',') ||
        attribute_is_default(document, comparison->op, *wanted))
        return false;
    op_patch(document, comparison->op, place, word);
    return true;
}
