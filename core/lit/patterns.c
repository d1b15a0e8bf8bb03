#include "core/lit/patterns.h"

#include "core/ir/operation.h"
#include "core/lit/literals.h"
#include "core/syntax/lexer.h"

enum {
    LONGEST_SIGNATURE = 80, /* a longer one gets a check for each argument */
    MOST_GROUPS = 8,        /* FileCheck can refer back to the first nine groups of a pattern */
    SIGNATURE_DEPTH = 4,
};

struct capture {
    struct text name;
    size_t pattern_number; /* that defines it */
};

/* Names */

static struct text without_serial(struct text name)
{
    struct text stem = name;
    while (stem.length && byte_is(stem.start[stem.length - 1], BYTE_DIGIT))
        stem.length--;
    return stem.length > 1 && stem.length < name.length && text_ends_with(stem, TEXT("_"))
               ? (struct text){stem.start, stem.length - 1}
               : name;
}

struct text variable_name_like(struct context *context, struct interner *taken, struct text model)
{
    struct buffer name = {.context = context};
    if (!model.length || !byte_is(*model.start, BYTE_LETTER))
        buffer_string(&name, "V");
    for (const char *at = model.start; at < text_end(model); at++)
        buffer_byte(&name, (char)(*at >= 'a' && *at <= 'z'  ? *at - 'a' + 'A'
                                  : byte_is(*at, BYTE_WORD) ? *at
                                                            : '_'));
    struct text stem = buffer_finish(&name);
    struct text chosen = stem;
    size_t *serial = interner_data(context, taken, stem);
    while (serial && interner_find(context, taken, chosen))
        chosen = arena_format(context, "%s_%zu", stem.start, ++*serial);
    intern_entry(context, taken, chosen)->data = ARENA_NEW(context, size_t);
    return chosen;
}

/* After the source's name for an argument, or the printer's name, or else the op that defines it.
 */
static struct text model_for(const struct pattern_writer *writer, struct text token,
                             const void *meaning)
{
    const char *source_name = map_get(&writer->source_names, meaning);
    if (source_name && !byte_is(source_name[1], BYTE_DIGIT))
        return text_between(source_name + 1, suffix_end(source_name));
    bool is_value = *token.start == '%' && map_get(&writer->printout->meanings, token.start);
    const struct op *op = is_value ? value_defining_op(meaning) : NULL;
    if (!op || !byte_is(token.start[1], BYTE_DIGIT))
        return without_serial(text_after(token, 1));
    struct text name = op_name(writer->printout->document, op)->text;
    const char *dot = text_find_last(name, '.');
    return dot ? text_between(dot + 1, text_end(name)) : name;
}

/* Where the parser gives none, all tokens of one spelling mean the same. */
static const void *meaning_of(struct pattern_writer *writer, struct text token)
{
    const void *meaning = map_get(&writer->printout->meanings, token.start);
    return meaning ? meaning
                   : intern_entry(writer->context, &writer->unknown_names, token)->text.start;
}

/* Tokens */

/* A place in a line. */
struct cursor {
    const char *at, *end;
    bool is_in_string;
};

/* The `%value`, `^block` or alias at the cursor; no text if there is none. */
static struct text token_at(const struct pattern_writer *writer, struct cursor cursor)
{
    if (cursor.is_in_string || !text_has(TEXT("%^#!"), *cursor.at) ||
        !byte_is(cursor.at[1], BYTE_SUFFIX))
        return NO_TEXT;
    struct text token = text_between(cursor.at, suffix_end(cursor.at));
    return *cursor.at == '%' || *cursor.at == '^' || printout_alias(writer->printout, token)
               ? token
               : NO_TEXT;
}

static void pass_byte(struct cursor *cursor)
{
    cursor->is_in_string ^= *cursor->at == '"';
    bool escapes = cursor->is_in_string && *cursor->at == '\\' && cursor->at + 1 < cursor->end;
    cursor->at += 1 + escapes;
}

/* Moves the cursor to the next token, and returns it; no text at the end. */
static struct text find_token(const struct pattern_writer *writer, struct cursor *cursor)
{
    struct text token = NO_TEXT;
    while (cursor->at < cursor->end && !(token = token_at(writer, *cursor)).start)
        pass_byte(cursor);
    return token;
}

/* Text that stands for itself */

/* The test's path differs from run to run, and its line numbers change with its checks. `at` is
 * within that path. Returns the end of what it has written. */
static const char *write_place(struct buffer *out, const char *at, const char *end)
{
    buffer_string(out, "{{.*}}");
    while (at < end && !text_has(TEXT("\": "), *at))
        at++;
    const char *colon = at + (at < end && *at == '"');
    if (colon + 1 >= end || *colon != ':' || !byte_is(colon[1], BYTE_DIGIT))
        return at;
    buffer_append(out, text_between(at, colon));
    buffer_string(out, ":{{[0-9]+}}");
    return bytes_skip(colon + 1, BYTE_DIGIT);
}

/* The start of the first path of the test in the text, or else the empty text at its end. */
static struct text find_path(const struct pattern_writer *writer, struct text text)
{
    for (; text.length; text = text_after(text, 1)) {
        if (writer->directory.length && text_starts_with(text, writer->directory))
            return (struct text){text.start, writer->directory.length};
        if (text_starts_with(text, TEXT("<stdin>")))
            return (struct text){text.start, 1};
    }
    return text;
}

static void write_literal(const struct pattern_writer *writer, struct buffer *out, struct text text)
{
    const char *end = text_end(text);
    for (const char *at = text.start; at < end;) {
        struct text path = find_path(writer, text_between(at, end));
        append_literal(out, writer->printout->cases.test, text_between(at, path.start));
        at = path.length ? write_place(out, text_end(path), end) : end;
    }
}

/* Patterns */

static void write_alias(struct pattern_writer *writer, struct buffer *out, struct text token)
{
    struct printed_alias *alias = printout_alias(writer->printout, token);
    struct text variable = alias->check ? alias->check->variable : NO_TEXT;
    if (!alias->check) {
        buffer_byte(out, *token.start);
        buffer_string(out, "{{[a-zA-Z0-9_]+}}");
    } else if (alias->is_late && !alias->is_captured) {
        buffer_append(out, (struct text){variable.start, variable.length - strlen("]]")});
        buffer_string(out, ":[a-zA-Z0-9_]+]]");
        alias->is_captured = true;
    } else {
        buffer_append(out, variable);
        if (!alias->is_late)
            VECTOR_PUSH(writer->context, &writer->needs, alias->check);
    }
}

/* A line's pattern as it grows. */
struct growing {
    struct pattern pattern;
    struct buffer out;
    size_t group_count;
    bool is_partial; /* it will not reach the end of the line, so `.+` could take too much */
};

static void finish_pattern(struct pattern_writer *writer, struct growing *growing)
{
    bool keeps_blanks = writer->checker->matches_full_lines;
    struct text text = buffer_finish(&growing->out);
    growing->pattern.text = keeps_blanks ? text : text_trim(text);
    if (growing->pattern.text.length)
        VECTOR_PUSH(writer->context, &writer->patterns, growing->pattern);
    growing->pattern = (struct pattern){
        CHECK_SAME, .depth = growing->pattern.depth +
                             (growing->pattern.kind == CHECK_SAME ? 0 : SIGNATURE_DEPTH)};
    growing->group_count = 0;
}

static void write_name(struct pattern_writer *writer, struct growing *growing, struct text token)
{
    const void *meaning = meaning_of(writer, token);
    struct capture *variable = map_get(&writer->variables, meaning);
    if (variable && variable->pattern_number == writer->patterns.count &&
        growing->group_count > MOST_GROUPS)
        finish_pattern(writer, growing);
    buffer_byte(&growing->out, *token.start);
    const char *regex = growing->is_partial ? "[^ :]+" : ".+";
    if (writer->is_selected && map_get_size(&writer->counts, meaning) < 2) {
        buffer_append(&growing->out, arena_format(writer->context, "{{%s}}", regex));
        growing->group_count++;
        return;
    }
    bool defines = !variable;
    if (defines) {
        variable = ARENA_NEW(writer->context, struct capture);
        *variable = (struct capture){variable_name_like(writer->context, &writer->taken_names,
                                                        model_for(writer, token, meaning)),
                                     writer->patterns.count};
        map_put(writer->context, &writer->variables, meaning, variable);
        growing->group_count++;
    }
    buffer_append(&growing->out, arena_format(writer->context, "[[%s%s%s]]", variable->name.start,
                                              defines ? ":" : "", defines ? regex : ""));
}

/* With `is_partial`, it starts a new pattern at each name after a comma. */
static void write_text(struct pattern_writer *writer, struct growing *growing, struct text text)
{
    struct cursor cursor = {text.start, text_end(text), false};
    for (const char *from = text.start; from < cursor.end;) {
        struct text token = find_token(writer, &cursor);
        struct text literal = text_between(from, cursor.at);
        const char *comma = growing->is_partial && token.start && *token.start == '%'
                                ? text_find_last(literal, ',')
                                : NULL;
        if (comma) {
            write_literal(writer, &growing->out, text_between(from, comma + 1));
            finish_pattern(writer, growing);
            literal = text_between(comma + 1, cursor.at);
        }
        write_literal(writer, &growing->out, literal);
        if (token.start && (*token.start == '#' || *token.start == '!'))
            write_alias(writer, &growing->out, token);
        else if (token.start)
            write_name(writer, growing, token);
        from = cursor.at += token.length;
    }
}

struct text pattern_for(struct pattern_writer *writer, struct text text)
{
    struct growing growing = {.out.context = writer->context};
    write_text(writer, &growing, text);
    return buffer_finish(&growing.out);
}

/* A label can hold no variable. It ends after the parenthesis that follows the name, if it can. */
static struct text label_of(const struct pattern_writer *writer, struct text line, struct text name)
{
    struct cursor cursor = {line.start, text_end(line), false};
    if (!find_token(writer, &cursor).start)
        return line;
    struct text head = text_between(line.start, cursor.at);
    const char *sigil = memchr(head.start, '@', head.length);
    const char *found = text_find(sigil ? text_between(sigil, cursor.at) : head, name);
    const char *parenthesis = found ? memchr(found, '(', (size_t)(cursor.at - found)) : NULL;
    return parenthesis ? text_between(line.start, parenthesis + 1 + (parenthesis[1] == ')')) : head;
}

static void write_line(struct pattern_writer *writer, const struct section *section, size_t index)
{
    const struct checker *checker = writer->checker;
    const struct test_line *lines = writer->printout->cases.lines.items;
    struct text whole =
        text_take_line(&(struct text){lines[index].text.start, lines[index].text.length});
    struct text text = writer->printout->document && !checker->matches_full_lines
                           ? line_code(&lines[index])
                           : whole;
    size_t outer = line_indentation(lines[section->first_line].text).length;
    size_t depth = line_indentation(text).length;
    if (!text_trim(text).length)
        return;
    bool is_next = writer->next_line && writer->next_line == index && !writer->is_selected;
    struct growing growing = {
        {is_next ? CHECK_NEXT : CHECK_PLAIN, .depth = depth > outer ? depth - outer : 0},
        .out.context = writer->context};
    text = checker->matches_full_lines && checker->is_strict_about_blanks ? text : text_trim(text);
    writer->next_line = index + 1;
    struct text label =
        index == section->first_line && section->name.start && !checker->matches_full_lines
            ? label_of(writer, text, section->name)
            : NO_TEXT;
    if (label.length) {
        growing.pattern.kind = CHECK_LABEL;
        write_literal(writer, &growing.out, label);
        finish_pattern(writer, &growing);
        text = text_after(text, label.length);
        growing.is_partial = text.length > LONGEST_SIGNATURE;
    }
    if (!label.length || !writer->is_selected || writer->is_selected[index])
        write_text(writer, &growing, text);
    finish_pattern(writer, &growing);
}

static void name_arguments(struct pattern_writer *writer, const struct op *op,
                           const struct op *source)
{
    const struct block *entry = op && op_regions(op) ? op_regions(op)->first : NULL;
    const struct block *model = source && op_regions(source) ? op_regions(source)->first : NULL;
    if (!entry || !model || entry->argument_count != model->argument_count)
        return;
    for (size_t i = 0; i < entry->argument_count; i++)
        map_put(writer->context, &writer->source_names, &entry->arguments[i].value,
                (void *)model->arguments[i].place);
}

static void count_mentions(struct pattern_writer *writer, struct text line)
{
    struct cursor cursor = {line.start, text_end(line), false};
    for (struct text token; (token = find_token(writer, &cursor)).start; cursor.at += token.length)
        ++*map_place_size(writer->context, &writer->counts, meaning_of(writer, token), 0);
}

void write_patterns(struct pattern_writer *writer, const struct section *section,
                    const struct op *source)
{
    const struct test_line *lines = writer->printout->cases.lines.items;
    const bool *is_selected = writer->is_selected;
    if (section->name.start) { /* a label may end the life of variables */
        map_clear(&writer->variables);
        interner_release(writer->context, &writer->taken_names);
    }
    name_arguments(writer, section->op, source);
    for (size_t i = section->first_line; is_selected && i < section->line_limit; i++)
        if (is_selected[i])
            count_mentions(writer, line_code(&lines[i]));
    for (size_t i = section->first_line; i < section->line_limit; i++)
        if (!is_selected || is_selected[i] || (i == section->first_line && section->name.start))
            write_line(writer, section, i);

    /* Nothing ties a label to the line before it. */
    const struct section *next = section + 1;
    if (section->is_run && !is_selected && section != &VECTOR_LAST(&writer->printout->sections) &&
        next->name.start && next->first_line == section->line_limit)
        VECTOR_PUSH(writer->context, &writer->patterns,
                    (struct pattern){CHECK_NOT, 0, TEXT("{{[a-z]}}")});
}

void pattern_writer_release(struct pattern_writer *writer)
{
    struct context *context = writer->context;
    VECTOR_RELEASE(context, &writer->patterns);
    VECTOR_RELEASE(context, &writer->needs);
    map_release(context, &writer->variables);
    map_release(context, &writer->counts);
    map_release(context, &writer->source_names);
    interner_release(context, &writer->unknown_names);
    interner_release(context, &writer->taken_names);
}
