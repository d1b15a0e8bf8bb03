#include "core/compare/large_data.h"

#include "core/syntax/literals.h"

#include <math.h>

enum {
    LONGEST_DATA = 200, /* that is shown whole */
    SHOWN_DATA = 32,
};

/* A line may start in a dialect's body, which only the scanner can read. */
static struct text next_elements(struct scanner *scanner)
{
    const char *close = NULL;
    if (scanner_next(scanner, LEXEME_ELEMENTS))
        close = memchr(scanner->at, '>', (size_t)(scanner->end - scanner->at));
    if (!close)
        return NO_TEXT;
    struct text literal = text_between(scanner->text.start, close + 1);
    struct text contents = literal_contents(literal);
    if (text_starts_with(contents, TEXT("\"0x")) || !text_has(contents, '"'))
        scanner->at = close + 1;
    return literal;
}

struct large_data large_data_in(struct blobs *blobs, struct text lines)
{
    return (struct large_data){blobs, .scanner = scanner_of(blobs->context, lines)};
}

static bool read_data(struct large_data *walk, struct text literal)
{
    struct context *context = walk->blobs->context;
    struct text type = text_trim(text_between(text_end(literal), walk->scanner.end));
    if (text_starts_with(type, TEXT(":"))) {
        type = text_after(type, 1);
    } else {
        const char *line = literal.start;
        while (line > walk->scanner.start && line[-1] != '\n')
            line--;
        type = type_before(context, text_between(line, literal.start));
    }
    if (!tensor_type_of(&walk->blobs->document->aliases, type, &walk->type) ||
        walk->type.number.width > MAX_NUMBER_WIDTH)
        return false;
    if (!text_starts_with(literal, TEXT("dense_resource")))
        return literal.length > LONGEST_DATA && *literal.start == 'd' &&
               data_of_elements(literal, walk->type, &walk->data);
    const struct resource *blob =
        walk->scanner.at == text_end(literal) || text_count(literal, '"') == 2
            ? blobs_find(walk->blobs, literal_contents(literal))
            : NULL;
    return blob && data_of_blob(resource_value(context, blob), walk->type, &walk->data);
}

bool large_data_next(struct large_data *walk)
{
    for (struct text literal; (literal = next_elements(&walk->scanner)).start;)
        if (read_data(walk, literal))
            return true;
    return false;
}

struct difference {
    size_t count;
    size_t last_element; /* that differs, plus one */
    double largest;
};

static void add_number(struct difference *difference, size_t element, struct number old,
                       struct number new)
{
    if (old.class == new.class &&old.is_negative == new.is_negative &&
        old.exponent == new.exponent &&old.significand == new.significand)
        return;
    double distance = fabs(number_to_double(old) - number_to_double(new));
    if (!old.exponent && !new.exponent &&
        old.is_negative == new.is_negative &&old.class == NUMBER_FINITE &&new.class ==
            NUMBER_FINITE) /* integers past 2^53 */
        distance = (double)(old.significand > new.significand ? old.significand - new.significand
                                                              : new.significand - old.significand);
    else if (distance == 0 && old.is_negative == new.is_negative)
        return; /* one value in two types */
    difference->count += difference->last_element != element + 1;
    difference->last_element = element + 1;
    if (isnan(distance) || distance > difference->largest)
        difference->largest = distance;
}

struct text summarise_difference(const struct large_data *before, const struct large_data *after)
{
    struct data old = before->data;
    struct data new = after->data;
    bool is_complex = before->type.is_complex;
    if (old.count != new.count || is_complex != after->type.is_complex)
        return NO_TEXT;
    char old_block[BLOCK_SIZE];
    char new_block[BLOCK_SIZE];
    struct difference difference = {0};
    for (size_t done = 0, count;
         (count = data_take_block(&old, old_block)) && data_take_block(&new, new_block);
         done += count) {
        if (number_types_equal(old.type, new.type) &&
            memcmp(old_block, new_block, count * number_size(old.type)) == 0)
            continue;
        for (size_t i = 0; i < count; i++)
            add_number(&difference, (done + i) >> is_complex,
                       number_unpack(old.type, number_load(old.type, old_block, i)),
                       number_unpack(new.type, number_load(new.type, new_block, i)));
    }
    if (!difference.count || old.count || new.count)
        return NO_TEXT;
    return arena_format(before->blobs->context, "%zu of %zu elements differ%s, by at most %g",
                        difference.count, before->data.count >> is_complex,
                        difference.count == 1 ? "s" : "", difference.largest);
}

struct text without_large_data(struct buffer *scratch, struct text line)
{
    const char *copied = line.start;
    scratch->length = 0;
    struct scanner scanner = scanner_of(scratch->context, line);
    for (struct text literal;
         line.length > LONGEST_DATA && (literal = next_elements(&scanner)).start;) {
        if (literal.length <= LONGEST_DATA || scanner.at != text_end(literal))
            continue;
        buffer_append(scratch, text_between(copied, literal.start + SHOWN_DATA));
        buffer_string(scratch, "...");
        copied = text_end(literal) - 2;
    }
    if (copied == line.start)
        return line;
    buffer_append(scratch, text_between(copied, text_end(line)));
    return buffer_text(scratch);
}
