#include "core/extract/results.h"

#include "core/dialect/interfaces.h"
#include "core/syntax/literals.h"
#include "core/syntax/printing.h"
#include "core/syntax/quoting.h"

struct renumbering {
    struct rewriter *rewriter;
    struct op *function;
    struct map numbers; /* by old number: the new one, from 1 */
    uint32_t *named;    /* by new number: the old one if an argument names it, or NO_INDEX */
};

/* No text if the result is gone. */
static struct text new_number(struct renumbering *renumbering, struct text value)
{
    struct context *context = renumbering->rewriter->context;
    value = aliases_resolve(&renumbering->rewriter->document->aliases, value);
    struct text digits = split_typed_literal(context, value).literal;
    size_t old;
    size_t number = digits.length && text_to_size(digits, &old)
                        ? *map_place_size(context, &renumbering->numbers, renumbering, old)
                        : 0;
    if (!number)
        return NO_TEXT;
    renumbering->named[number - 1] = (uint32_t)old;
    return arena_format(context, "%zu%.*s", number - 1, (int)(text_end(value) - text_end(digits)),
                        text_end(digits));
}

/* Passes a dictionary, and gives it as it is to be; no text if it stays. */
static struct text renumber_dictionary(struct renumbering *renumbering, struct lexer *lexer)
{
    struct buffer out = {.context = lexer->context};
    attribute_vector entries = {0};
    bool changes = false;
    read_dictionary(lexer, &entries);
    buffer_byte(&out, '{');
    for (size_t i = 0; i < entries.count; i++) {
        struct named_attribute entry = entries.items[i];
        if (entry.value.start && attribute_names_result(unquote(out.context, entry.key))) {
            entry.value = new_number(renumbering, entry.value);
            changes |= !text_equal(entry.value, entries.items[i].value);
            if (!entry.value.start)
                continue;
        }
        buffer_separate(&out, out.length - 1);
        buffer_append(&out, entry.key);
        if (entry.value.start) {
            buffer_string(&out, " = ");
            buffer_append(&out, entry.value);
        }
    }
    buffer_byte(&out, '}');
    VECTOR_RELEASE(out.context, &entries);
    struct text dictionary = buffer_finish(&out);
    return changes ? dictionary : NO_TEXT;
}

static void renumber_in_record(struct renumbering *renumbering, const struct record *record)
{
    struct rewriter *rewriter = renumbering->rewriter;
    text_vector items = attribute_items(rewriter->document, record, TEXT("arg_attrs"));
    bool changes = false;
    for (size_t i = 0; i < items.count; i++) {
        struct lexer lexer;
        lexer_init(&lexer, rewriter->context,
                   aliases_resolve(&rewriter->document->aliases, items.items[i]));
        struct text changed = renumber_dictionary(renumbering, &lexer);
        items.items[i] = changed.start ? changed : items.items[i];
        changes |= changed.start != NULL;
    }
    if (changes) {
        struct buffer out = {.context = rewriter->context};
        buffer_byte(&out, '[');
        append_types(&out, items.items, items.count);
        buffer_byte(&out, ']');
        rewriter_set_attribute(rewriter, renumbering->function, TEXT("arg_attrs"),
                               buffer_finish(&out));
    }
    VECTOR_RELEASE(rewriter->context, &items);
}

static void renumber_in_signature(struct renumbering *renumbering, struct text signature)
{
    struct lexer lexer;
    lexer_init(&lexer, renumbering->rewriter->context, signature);
    while (lexer.kind != TOKEN_END) {
        if (lexer.kind != '{') {
            lexer_next(&lexer);
            continue;
        }
        const char *blanks = lexer.previous_stop;
        const char *start = lexer.start;
        struct text changed = renumber_dictionary(renumbering, &lexer);
        bool is_empty = text_is(changed, "{}");
        if (changed.start)
            rewriter_replace_text(renumbering->rewriter, renumbering->function,
                                  lexer_since(&lexer, is_empty ? blanks : start),
                                  is_empty ? TEXT("") : changed);
    }
}

void change_results(struct rewriter *rewriter, struct op *function, struct text_list types,
                    const uint32_t *origins, bool keeps_attributes)
{
    struct context *context = rewriter->context;
    struct renumbering renumbering = {rewriter, function,
                                      .named = arena_array(context, types.count, sizeof(uint32_t))};
    for (size_t i = types.count; i--;) {
        renumbering.named[i] = NO_INDEX;
        *map_place_size(context, &renumbering.numbers, &renumbering, origins[i]) = i + 1;
    }
    const struct record *record = op_written_record(rewriter->document, function);
    renumber_in_record(&renumbering, record);
    if (record->spelling->signature.start)
        renumber_in_signature(&renumbering, record->spelling->signature);
    rewriter_change_signature(
        rewriter, function,
        (struct signature_change){true, types,
                                  .origins = keeps_attributes ? origins : renumbering.named});
    map_release(context, &renumbering.numbers);
}
