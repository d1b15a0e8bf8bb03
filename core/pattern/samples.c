#include "core/pattern/samples.h"

#include "core/base/interner.h"
#include "core/syntax/scanner.h"

#define MARKER "735481"

/* That of each stand-in for a type. Definitions can compute with it, and hardly any rule has it. */
#define ELEMENT "f80"

enum {
    NUMBER_DIGITS = 4,
    MOST_SAMPLED_TERMS = 1000,
};

/* The marker and the stand-in's number come between the two texts. A type has an element, so that
 * what is computed from it differs from it. */
static const struct kind {
    char letter;
    const char *before, *after;
} kinds[] = {
    {'t', "tensor<", "x" ELEMENT ">"},
    {'e', "!p.v", ""},
    {'l', "[", "]"},
    {'n', "", ""},
    {'@', "@v", ""},
    {'s', "\"v", "\""},
    {'w', "v", ""},
    {'d', "{v", "}"},
    {'r', "\"p.v", "\"() : () -> ()"},
};

static const struct kind *kind_of(const struct stand_in *stand_in)
{
    const struct kind *kind = kinds;
    while (kind->letter != stand_in->choices[stand_in->choice])
        kind++;
    return kind;
}

static const char *choices_for(const struct term *term, bool is_entry)
{
    if (is_entry || term->is_body)
        return is_entry ? "w" : "rw";
    if (term->is_in_angles)
        return term_is(term + 1, "x") ? "n" : "en";
    return term->kind == TERM_REST ? "dtn" : "tln@sw";
}

static size_t number_of(struct sample *sample, const struct term *term, bool is_entry)
{
    for (size_t i = 0; term->variable && i < sample->stand_ins.count; i++)
        if (sample->stand_ins.items[i].term->variable == term->variable)
            return i + 1;
    VECTOR_PUSH(sample->text.context, &sample->stand_ins,
                (struct stand_in){term, .choices = choices_for(term, is_entry)});
    return sample->stand_ins.count;
}

static size_t next_term(const term_vector *terms, size_t index)
{
    return index + (terms->items[index].starts_region ? terms->items[index].span : 1);
}

bool sample_begin(struct sample *sample)
{
    const term_vector *terms = &sample->op->terms;
    if (terms->count > MOST_SAMPLED_TERMS || text_find(sample->op->text, TEXT(MARKER)) ||
        text_find(sample->op->text, TEXT(ELEMENT)))
        return false;
    sample->offsets = arena_array(sample->text.context, terms->count, sizeof(size_t));
    sample->numbers = arena_array(sample->text.context, terms->count, sizeof(size_t));
    size_t list_count = 0;
    for (size_t i = 0, dictionary_end = 0; i < terms->count; i = next_term(terms, i)) {
        const struct term *term = &terms->items[i];
        if (term->starts_dictionary && i >= dictionary_end)
            dictionary_end = i + term->span;
        bool is_entry =
            i && i < dictionary_end && (term_is(term - 1, ",") || term_is(term - 1, "{"));
        if (term->kind == TERM_VARIABLE || term->kind == TERM_REST)
            sample->numbers[i] = number_of(sample, term, is_entry && term->kind == TERM_REST);
        list_count += term->kind == TERM_VALUES;
    }
    return list_count <= 1;
}

/* The file will define them. */
static void write_aliases(struct sample *sample)
{
    struct buffer *out = &sample->text;
    struct interner aliases = {0};
    for (struct scanner scanner = scanner_of(out->context, sample->op->text);
         scanner_next(&scanner, LEXEME_ALIAS);) {
        size_t count = aliases.entries.count;
        if (intern(out->context, &aliases, scanner.text) != count)
            continue;
        buffer_append(out, scanner.text);
        buffer_string(out, *scanner.text.start == '#' ? " = #p.a" MARKER "\n"
                                                      : " = tensor<" MARKER "x" ELEMENT ">\n");
    }
    interner_release(out->context, &aliases);
}

static void write_term(struct sample *sample, size_t index)
{
    const struct term *term = &sample->op->terms.items[index];
    struct buffer *out = &sample->text;
    buffer_append(out, term->gap);
    sample->offsets[index] = out->length;
    if (term->starts_region) {
        buffer_string(out, "{ \"p.body\"() : () -> () }");
    } else if (term->kind == TERM_VALUE || term->kind == TERM_VALUES) {
        bool is_argument = index + 1 < sample->op->terms.count && term_is(term + 1, "=");
        buffer_string(out, is_argument ? "%a" : "%v");
        buffer_number(out, index);
    } else if (sample->numbers[index]) {
        const struct kind *kind = kind_of(&sample->stand_ins.items[sample->numbers[index] - 1]);
        buffer_string(out, kind->before);
        buffer_string(out, MARKER);
        for (size_t unit = 1000; unit; unit /= 10)
            buffer_number(out, sample->numbers[index] / unit % 10);
        buffer_string(out, kind->after);
    } else {
        buffer_append(out, term->text);
    }
}

struct text sample_write(struct sample *sample)
{
    const struct pattern_op *op = sample->op;
    struct buffer *out = &sample->text;
    out->length = 0;
    write_aliases(sample);
    buffer_string(out, "func.func @f(");
    for (size_t i = 0; i < op->terms.count; i++) {
        buffer_string(out, i ? ", %v" : "%v");
        buffer_number(out, i);
        buffer_string(out, ": i1");
    }
    buffer_string(out, ") {\n\"p.first\"() : () -> ()\n");
    if (op->results.count) {
        buffer_string(out, "%r:");
        buffer_number(out, op->results.count);
        buffer_string(out, " = ");
    }
    buffer_append(out, op->name_token);
    for (size_t i = 0; i < op->terms.count; i = next_term(&op->terms, i))
        write_term(sample, i);
    buffer_string(out, "\n}\n");
    for (size_t i = 0; i < sample->stand_ins.count; i++) {
        sample->stand_ins.items[i].is_found = false;
        sample->stand_ins.items[i].bracket = 0;
    }
    memset(buffer_extend(out, SOURCE_PADDING), 0, SOURCE_PADDING);
    return (struct text){out->bytes, out->length - SOURCE_PADDING};
}

bool sample_vary(struct sample *sample, const char *place)
{
    size_t number = 0;
    for (size_t i = 0; place && i < sample->op->terms.count; i++)
        if (sample->numbers[i] && sample->text.bytes + sample->offsets[i] <= place)
            number = sample->numbers[i];
    if (number) {
        struct stand_in *blamed = &sample->stand_ins.items[number - 1];
        if (blamed->choices[++blamed->choice])
            return true;
        blamed->choice = 0;
        if (number - 1 > sample->suspect)
            return false;
        sample->suspect = number;
    }
    for (; sample->suspect < sample->stand_ins.count; sample->suspect++) {
        struct stand_in *suspect = &sample->stand_ins.items[sample->suspect];
        if (suspect->choices[++suspect->choice])
            return true;
        suspect->choice = 0;
    }
    return false;
}

/* The stand-in whose marker is at `marker`; null if that is no stand-in's own. */
static struct stand_in *stand_in_at(struct sample *sample, struct text text, const char *marker)
{
    struct text digits = text_between(marker + strlen(MARKER), text_end(text));
    size_t number;
    digits.length = digits.length < NUMBER_DIGITS ? 0 : NUMBER_DIGITS;
    return text_to_size(digits, &number) && number && number <= sample->stand_ins.count
               ? &sample->stand_ins.items[number - 1]
               : NULL;
}

/* All of the stand-in whose marker is at `marker`, or no text. A list or a dictionary may have lost
 * its brackets. */
static struct text extent_of(struct stand_in *stand_in, struct text text, const char *marker)
{
    const struct kind *kind = kind_of(stand_in);
    const char *end = marker + strlen(MARKER) + NUMBER_DIGITS;
    size_t most_lost = kind->letter == 'l' || kind->letter == 'd';
    for (size_t lost = 0; lost <= most_lost; lost++) {
        struct text before = text_after(text_from(kind->before), lost);
        struct text after = {kind->after, strlen(kind->after) - lost};
        if (text_ends_with(text_between(text.start, marker), before) &&
            text_starts_with(text_between(end, text_end(text)), after)) {
            stand_in->bracket = (char)(lost ? *kind->before : 0);
            return text_between(marker - before.length, end + after.length);
        }
    }
    return NO_TEXT;
}

struct text sample_restore(struct sample *sample, struct context *context, struct text text,
                           bool is_loose)
{
    struct buffer out = {.context = context};
    for (const char *marker; (marker = text_find(text, TEXT(MARKER)));) {
        struct stand_in *stand_in = stand_in_at(sample, text, marker);
        struct text extent = stand_in ? extent_of(stand_in, text, marker) : NO_TEXT;
        if (!extent.start)
            return NO_TEXT;
        buffer_append(&out, text_between(text.start, extent.start));
        buffer_append(&out, is_loose ? TEXT("$_") : stand_in->term->text);
        buffer_byte(&out, ' ');
        if (!is_loose)
            stand_in->is_found = true;
        text = text_between(text_end(extent), text_end(text));
    }
    buffer_append(&out, text);
    text = buffer_finish(&out);
    for (const char *at; (at = text_find(text, TEXT(ELEMENT)));) {
        if (!is_loose)
            return NO_TEXT;
        memcpy((char *)at, (char[]){'$', '_', ' '}, strlen(ELEMENT));
    }
    return text;
}

bool is_number_stand_in(struct text text)
{
    return text_starts_with(text, TEXT(MARKER)) && text.length == strlen(MARKER) + NUMBER_DIGITS;
}

void sample_release(struct sample *sample)
{
    VECTOR_RELEASE(sample->text.context, &sample->stand_ins);
    buffer_release(&sample->text);
}
