#include "core/lit/differences.h"

#include "core/compare/chunk_pairing.h"
#include "core/compare/hunks.h"
#include "core/lit/printout.h"

/* What a test says, item by item. */
struct statements {
    text_vector keys;  /* equal for items that mean the same */
    text_vector texts; /* their lines */
};

static void append_words(struct buffer *key, struct text text)
{
    for (struct text word; (word = text_take_word(&text)).length;) {
        buffer_append(key, word);
        buffer_byte(key, ' ');
    }
}

static void append_run_line(struct buffer *key, const struct run_line *line)
{
    buffer_string(key, "RUN ");
    for (size_t i = 0; i < line->words.count; i++) {
        buffer_byte(key, line->words.items[i].is_operator ? '\t' : '\n');
        append_words(key, line->words.items[i].value);
    }
}

/* `@+1` and `@below` may be one line, so the op that they point at stands for them. */
static void append_expectation(struct buffer *key, const test_line_vector *lines, size_t index)
{
    const struct test_line *line = &lines->items[index];
    struct text message = text_after(line->pattern, expectation_offset(line).length);
    size_t target = expectation_target(lines, index);
    append_words(key,
                 text_between(text_find(line->comment, TEXT("expected-")), line->pattern.start));
    append_words(key, message);
    struct text code = target == NO_LINE ? TEXT("") : line_code(&lines->items[target]);
    for (struct text word; (word = name_take(&code)).start;) {
        if (word.start == lines->items[target].text.start ||
            !text_has(TEXT("%^#"), word.start[-1])) {
            if (!byte_is(*word.start, BYTE_LETTER))
                continue;
            buffer_append(key, word);
            return;
        }
    }
}

static void append_key(struct buffer *key, const test_line_vector *lines, size_t index,
                       bool is_strict)
{
    const struct test_line *line = &lines->items[index];
    if (line->kind == COMMENT_EXPECTATION)
        append_expectation(key, lines, index);
    else if (line->kind == COMMENT_CHECK && is_strict)
        buffer_append(key, text_between(line->prefix.start, text_end(line->comment)));
    else if (line->kind == COMMENT_CHECK) {
        append_words(key, text_between(line->prefix.start, line->pattern.start));
        append_words(key, line->pattern);
    } else if (line->kind == COMMENT_LIT && !text_find(line->comment, TEXT("RUN:")))
        append_words(key, text_after(line->comment, strlen("//")));
}

static bool is_strict_about_blanks(const struct lit_test *test)
{
    for (size_t i = 0; i < test->checkers.count; i++)
        if (test->checkers.items[i].is_strict_about_blanks)
            return true;
    return false;
}

static struct statements read_statements(struct context *context, struct registry *registry,
                                         const struct compared_test *side)
{
    const struct lit_test *test = side->test;
    test_line_vector lines = lines_read(context, test, test->text);
    struct statements statements = {0};
    bool is_strict = is_strict_about_blanks(test);
    bool is_unread = false;
    size_t chunk = 0;
    size_t run_line = 0;
    for (size_t i = 0; i < lines.count; i++) {
        struct text text = lines.items[i].text;
        struct buffer key = {.context = context};
        while (chunk < side->chunks.count && text_end(side->chunks.items[chunk]) <= text.start)
            chunk++;
        struct text around = chunk < side->chunks.count ? side->chunks.items[chunk] : NO_TEXT;
        if (around.start == text.start)
            is_unread = expects_error(context, test, around) &&
                        !parse_if_possible(context, registry, around);
        if (is_unread && text_holds_place(around, text.start))
            append_words(&key, line_code(&lines.items[i]));
        if (run_line < test->run_lines.count &&
            test->run_lines.items[run_line].text.start == text.start) {
            text = test->run_lines.items[run_line].text;
            append_run_line(&key, &test->run_lines.items[run_line++]);
        }
        append_key(&key, &lines, i, is_strict);
        if (key.length && (side->is_whole || text_holds_place(around, text.start))) {
            VECTOR_PUSH(context, &statements.keys, buffer_finish(&key));
            VECTOR_PUSH(context, &statements.texts, text_trim(text));
        }
    }
    VECTOR_RELEASE(context, &lines);
    return statements;
}

bool compare_tests(struct context *context, struct registry *registry,
                   const struct compared_test sides[2], bool uses_color, struct sink *sink)
{
    struct statements before = read_statements(context, registry, &sides[BEFORE]);
    struct statements after = read_statements(context, registry, &sides[AFTER]);
    struct hunks hunks = {
        context,
        {sides[BEFORE].source, sides[AFTER].source},
        .bounds = {text_trim(sides[BEFORE].test->text), text_trim(sides[AFTER].test->text)}};
    chunk_pair_vector pairs = pair_chunks(context, TEXT_LIST(before.keys), TEXT_LIST(after.keys));
    for (size_t i = 0; i < pairs.count; i++) {
        struct chunk_pair pair = pairs.items[i];
        hunks_add(&hunks, (struct step){
                              {pair.before == NO_CHUNK ? NO_TEXT : before.texts.items[pair.before],
                               pair.after == NO_CHUNK ? NO_TEXT : after.texts.items[pair.after]},
                              .differs = pair.before == NO_CHUNK || pair.after == NO_CHUNK ||
                                         !text_equal(before.keys.items[pair.before],
                                                     after.keys.items[pair.after])});
    }
    if (!hunks_finish(&hunks))
        return true;
    struct diff_output output = {sink, uses_color, {.context = context}, {.context = context}};
    write_labels(&output, sides[BEFORE].label, sides[AFTER].label);
    write_hunks(&output, &hunks);
    return false;
}
