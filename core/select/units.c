#include "core/select/units.h"

#include "core/syntax/quoting.h"

enum {
    WANTED = LEXEME_TOKENS | LEXEME_LOCATION
};

static unsigned kinds_of(const struct scanner *scanner)
{
    return scanner->kind | (*scanner->text.start == '$' ? UNIT_DOLLAR : 0);
}

/* After an opening bracket. Inside the other brackets, an angle may be an operator. */
static bool pass_brackets(struct scanner *scanner, char opener, unsigned *kinds)
{
    size_t angles = opener == '<';
    size_t others = opener != '<';
    while ((angles || others) && scanner_next(scanner, WANTED)) {
        *kinds |= kinds_of(scanner);
        char mark = (char)(scanner->kind == LEXEME_MARK ? *scanner->text.start : 0);
        if (mark == '(' || mark == '[' || mark == '{')
            others++;
        else if ((mark == ')' || mark == ']' || mark == '}') && !others--)
            return false;
        else if (!others && (mark == '<' || (mark == '>' && scanner->text.start[-1] != '=')))
            angles = mark == '<' ? angles + 1 : angles - 1;
    }
    return !angles && !others;
}

static char byte_ahead(const struct scanner *scanner)
{
    const char *at = scanner->at;
    while (at < scanner->end && byte_is(*at, BYTE_BLANK))
        at++;
    return (char)(at < scanner->end ? *at : 0);
}

static void extend_unit(struct scanner *scanner, struct unit *unit, char opener)
{
    struct scanner ahead = *scanner;
    unsigned kinds = unit->kinds;
    if (opener == '-' || unit->kind != LEXEME_MARK)
        scanner_next(&ahead, WANTED);
    if (opener != '-' && !pass_brackets(&ahead, opener, &kinds))
        return;
    *scanner = ahead;
    *unit = (struct unit){text_between(unit->text.start, ahead.at), unit->kind, kinds};
}

bool unit_next(struct scanner *scanner, struct unit *unit)
{
    if (!scanner_next(scanner, WANTED))
        return false;
    *unit = (struct unit){scanner->text, scanner->kind, kinds_of(scanner)};
    char first = *unit->text.start;
    if (unit->kind & (LEXEME_WORD | LEXEME_DIALECT) && byte_ahead(scanner) == '<')
        extend_unit(scanner, unit, '<');
    else if (first == '(' || first == '[' || first == '{' || first == '<' ||
             (unit_is(*unit, '-') && byte_is(byte_ahead(scanner), BYTE_DIGIT)))
        extend_unit(scanner, unit, first);
    return true;
}

bool entry_next(struct scanner *scanner, struct entry_text *entry)
{
    struct unit unit;
    if (!unit_next(scanner, &unit))
        return false;
    *entry = (struct entry_text){unit.text, unit.text, TEXT("unit")};
    if (unit.kind == LEXEME_STRING)
        entry->key = unquote(scanner->context, unit.text);
    const char *value = NULL;
    for (size_t i = 0; unit_next(scanner, &unit) && !unit_is(unit, ','); i++) {
        value = i == 1 ? unit.text.start : value;
        entry->whole = text_between(entry->whole.start, text_end(unit.text));
    }
    if (value)
        entry->value = text_between(value, text_end(entry->whole));
    return true;
}
