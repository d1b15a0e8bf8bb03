#include "core/lit/respelling.h"

#include "core/lit/literals.h"
#include "core/syntax/quoting.h"

struct respeller respeller_begin(const struct cases *cases, struct document *document,
                                 struct document *parsed, const struct trace *trace,
                                 const struct commit_report *report, type_pair_vector types)
{
    struct respeller respeller = {cases, document, parsed, trace, types, .index = NO_CASE};
    for (size_t i = 0; i < report->renamed.count; i++) {
        struct renaming renaming = report->renamed.items[i];
        intern_entry(cases->context, &respeller.renamed, renaming.old_name)->data = renaming.symbol;
        map_put(cases->context, &respeller.renamed_at, renaming.symbol->start, renaming.symbol);
    }
    return respeller;
}

/* Names */

/* A name counts as moved only if all of its uses in the op are. */
static void find_moved_uses(struct respeller *respeller)
{
    struct context *context = respeller->cases->context;
    struct document *document = respeller->document;
    for (const struct op *op = respeller->op; op; op = walk_built(op, respeller->op)) {
        for (const struct symbol_use *use = symbol_first_use_in(document, op); use;
             use = use->next_of_user) {
            if (!use->symbol)
                continue;
            struct text name = unquote(context, use->token);
            size_t count = respeller->moved.entries.count;
            struct interned *entry = intern_entry(context, &respeller->moved, name);
            bool is_first = respeller->moved.entries.count > count;
            bool has_moved = !text_equal(name, op_symbol(document, use->symbol));
            entry->data =
                has_moved && (is_first || entry->data == use->symbol) ? use->symbol : NULL;
        }
    }
}

void respeller_enter(struct respeller *respeller, size_t index, const struct op *op,
                     bool maps_types)
{
    respeller->maps_types = maps_types;
    if (op == respeller->op)
        return;
    respeller->op = op;
    respeller->index = index;
    interner_release(respeller->cases->context, &respeller->moved);
    if (op && op->flags & OP_DIRTY && symbol_uses_are_built(respeller->document))
        find_moved_uses(respeller);
}

/* Whether the printed code still has the word, other than as a symbol. */
static bool stays_in_code(struct respeller *respeller, struct text word)
{
    const struct cases *cases = respeller->cases;
    for (size_t i = respeller->words.entries.count ? SIZE_MAX : 0;
         i < respeller->trace->lines.count; i++) {
        struct test_line line =
            line_read(cases->context, cases->test, respeller->trace->lines.items[i].line.text);
        struct text rest = line_code(&line);
        for (struct text name; (name = name_take(&rest)).start;) {
            struct text before = text_between(line.text.start, name.start);
            if (!text_ends_with(before, TEXT("@")) &&
                !text_ends_with(before, TEXT("sym_name = \"")))
                intern(cases->context, &respeller->words, name);
        }
    }
    return interner_find(cases->context, &respeller->words, word) != NULL;
}

static const struct test_case *case_in_hand(const struct respeller *respeller)
{
    return respeller->index == NO_CASE ? NULL : &respeller->cases->items.items[respeller->index];
}

/* No text if the case in hand has the name that it had. */
static struct text own_new_name(const struct respeller *respeller)
{
    const struct test_case *item = case_in_hand(respeller);
    struct text name =
        item && item->name.start ? op_symbol(respeller->document, respeller->op) : NO_TEXT;
    return name.start && !text_equal(name, item->name) ? name : NO_TEXT;
}

/* A symbol of another module may have had the same name as one that was renamed. */
static const struct op *renamed_symbol(const struct respeller *respeller, struct text name)
{
    const struct test_case *item = case_in_hand(respeller);
    const struct op *renamed = interner_data(respeller->cases->context, &respeller->renamed, name);
    const struct op *meant =
        renamed && item ? symbol_lookup(respeller->parsed, item->op, name) : NULL;
    return meant ? map_get(&respeller->renamed_at, meant->start) : renamed;
}

/* No text if it stays. A recursive clone still calls its original. */
static struct text new_name_for(const struct respeller *respeller, struct text name,
                                bool names_case)
{
    const struct interned *moved =
        interner_find(respeller->cases->context, &respeller->moved, name);
    struct text own = own_new_name(respeller);
    struct text old = case_in_hand(respeller) ? case_in_hand(respeller)->name : NO_TEXT;
    /* A label may be the start of its case's name, and the whole of another's. */
    if (old.start && text_starts_with(old, name) &&
        (old.length == name.length ? own.start && (names_case || !moved) : names_case))
        return own;
    const struct op *symbol = moved ? moved->data : renamed_symbol(respeller, name);
    return symbol ? op_symbol(respeller->document, symbol) : NO_TEXT;
}

/* A pass names what it makes from `@f` like `@f_kernel`, and a label may hold a part of the name.
 */
static struct text new_name_like(const struct respeller *respeller, struct text name, bool is_label)
{
    struct context *context = respeller->cases->context;
    struct text own = own_new_name(respeller);
    if (!own.start || interner_find(context, &respeller->parsed->symbol_names, name))
        return NO_TEXT;
    struct text old = case_in_hand(respeller)->name;
    const char *part = name_find_part(name, old);
    if (!part || (part != name.start && !is_label && !name_is_distinctive(old)))
        return is_label && text_find(old, name) ? own : NO_TEXT;
    struct buffer out = {.context = context};
    buffer_append(&out, text_between(name.start, part));
    buffer_append(&out, own);
    buffer_append(&out, text_between(part + old.length, text_end(name)));
    return buffer_finish(&out);
}

/* A directive as it is being copied. */
struct copier {
    struct respeller *respeller;
    const struct test_line *line;
    bool names_case, is_for_floats;
    struct text bare_label;
    struct text mangled; /* a symbol that a pass makes, whose name may spell types */
    struct buffer out;
    const char *copied; /* up to here */
};

static void replace(struct copier *copier, struct text old, struct text text)
{
    buffer_append(&copier->out, text_between(copier->copied, old.start));
    const struct test_line *line = copier->line;
    if (line->kind == COMMENT_CHECK &&
        !text_find(text_between(line->comment.start, line->pattern.start), TEXT("{LITERAL}")))
        append_literal(&copier->out, copier->respeller->cases->test, text);
    else
        buffer_append(&copier->out, text);
    copier->copied = text_end(old);
}

/* `spelling` has its '@'. */
static void respell_symbol(struct copier *copier, struct text spelling, struct text name)
{
    struct text text = new_name_for(copier->respeller, name, copier->names_case);
    if (!text.start)
        text = new_name_like(copier->respeller, name, copier->names_case);
    if (text.start) {
        struct buffer symbol = {.context = copier->out.context};
        append_symbol(&symbol, text);
        replace(copier, spelling, buffer_text(&symbol));
        buffer_release(&symbol);
    } else if (!interner_find(copier->out.context, &copier->respeller->parsed->symbol_names,
                              name)) {
        copier->mangled = copier->names_case ? NO_TEXT : name;
    }
}

/* A word that is no symbol is taken for a name only where it could hardly be anything else. */
static void respell_word(struct copier *copier, struct text word)
{
    struct respeller *respeller = copier->respeller;
    struct text before = text_between(copier->line->text.start, word.start);
    bool is_quoted = text_has(TEXT("\"'"), word.start[-1]) && *text_end(word) == word.start[-1];
    bool is_label = text_holds_place(copier->bare_label, word.start);
    struct text text = new_name_for(respeller, word, copier->names_case);
    if (!text.start && is_label)
        text = new_name_like(respeller, word, true);
    if (text.start && !text_has(TEXT("%#!^"), word.start[-1]) &&
        (is_label || text_ends_with(before, TEXT("sym_name = \"")) ||
         ((is_quoted || name_is_distinctive(word)) && !stays_in_code(respeller, word))))
        replace(copier, word, text);
}

/* The word of a label without '@' that is its case's name, or else a part of that. */
static struct text find_bare_label(const struct respeller *respeller, struct text pattern)
{
    const struct test_case *item = case_in_hand(respeller);
    struct text found = NO_TEXT;
    for (struct text word; item && item->name.start && (word = name_take(&pattern)).start;)
        if (word.length >= found.length && text_find(item->name, word))
            found = word;
    return found;
}

/* Types */

/* It may follow the 'x' of a shape, or end the name that the printer gives a constant. */
static bool may_start_type(struct text before)
{
    char last = before.start[before.length - 1];
    if (last == 'x')
        return byte_is(text_end(before)[-2], BYTE_DIGIT) ||
               text_has(TEXT("?*]}"), text_end(before)[-2]);
    if (last != '_')
        return !is_name_byte(last) && !text_has(TEXT("@%#!"), last) &&
               !text_ends_with(before, TEXT("array<"));
    while (before.length && byte_is(text_end(before)[-1], BYTE_SUFFIX))
        before.length--;
    return text_ends_with(before, TEXT("%"));
}

/* Replaces the types that start from `at` up to `limit`, and returns how far it got. */
static const char *respell_types(struct copier *copier, const char *at, const char *limit)
{
    const type_pair_vector *types = &copier->respeller->types;
    const struct test_line *line = copier->line;
    for (; copier->respeller->maps_types && at < limit; at++) {
        for (size_t i = 0; at >= copier->copied && i < types->count; i++) {
            struct text type = {at, types->items[i].from.length};
            if (text_starts_with(text_between(at, text_end(line->pattern)), types->items[i].from) &&
                (!copier->is_for_floats || *at == 'f' || *at == 'b') &&
                (text_holds_place(copier->mangled, at)
                     ? byte_is(text_end(type)[-1], BYTE_DIGIT) &&
                           !byte_is(*text_end(type), BYTE_DIGIT)
                     : !(byte_is(*text_end(type), BYTE_WORD) &&
                         byte_is(text_end(type)[-1], BYTE_WORD)) &&
                           may_start_type(text_between(line->text.start, at))))
                replace(copier, type, types->items[i].to);
        }
    }
    return limit > copier->copied ? limit : copier->copied;
}

/* Directives */

static void respell_pattern(struct copier *copier)
{
    struct text rest = copier->line->pattern;
    const char *end = text_end(rest);
    struct text offset = expectation_offset(copier->line);
    rest = text_after(rest, offset.length);
    for (const char *at = rest.start; at < end; rest = text_between(at, end)) {
        struct text word = name_take(&rest);
        at = respell_types(copier, at, word.start ? word.start : end);
        if (!word.start || at > word.start)
            continue;
        struct text before = text_between(copier->line->text.start, word.start);
        const char *quote = memchr(word.start, '"', (size_t)(end - word.start));
        if (text_ends_with(before, TEXT("@\"")) && quote) {
            word = text_between(word.start, quote);
            respell_symbol(copier, text_between(word.start - 2, quote + 1), word);
        } else if (text_ends_with(before, TEXT("@"))) {
            respell_symbol(copier, text_between(word.start - 1, text_end(word)), word);
        } else if (!text_ends_with(before, TEXT("[["))) {
            respell_word(copier, word);
        }
        at = respell_types(copier, at, text_end(word));
    }
}

static struct text finish_copy(struct copier *copier)
{
    struct text text = copier->line->text;
    if (copier->copied == text.start)
        return text;
    buffer_append(&copier->out, text_between(copier->copied, text_end(text)));
    return buffer_finish(&copier->out);
}

struct text respell_directive(struct respeller *respeller, struct text text, size_t origin)
{
    const struct cases *cases = respeller->cases;
    if (origin == NO_LINE || !line_has_directive(&cases->lines.items[origin]) ||
        !(respeller->renamed.entries.count || respeller->moved.entries.count ||
          respeller->maps_types || own_new_name(respeller).start))
        return text;
    struct test_line line = line_read(cases->context, cases->test, text);
    struct copier copier = {respeller, &line, cases->roles[origin].names_case,
                            .out.context = cases->context, .copied = text.start};
    if (copier.names_case && !text_has(line.pattern, '@'))
        copier.bare_label = find_bare_label(respeller, line.pattern);
    if (line_has_directive(&line))
        respell_pattern(&copier);
    return finish_copy(&copier);
}

struct text respell_script(struct respeller *respeller, struct text text)
{
    struct test_line line = {text, .pattern = text_after(text, 2 < text.length ? 2 : text.length)};
    struct copier copier = {respeller, &line, .is_for_floats = true,
                            .out.context = respeller->cases->context, .copied = text.start};
    respell_types(&copier, line.pattern.start, text_end(text));
    return finish_copy(&copier);
}
