/* Replaces words wherever ops have them: in their text, in their records and behind aliases. */
#include "core/dialect/values.h"
#include "core/rewrite/internal.h"
#include "core/syntax/scanner.h"

struct scan {
    struct rewriter *rewriter;
    struct substitution *substitution;
    const struct alias *user; /* whose value the text is, or null */
    struct text text;
    struct scanner scanner;
    struct text original, replacement;
};

static struct scan scan_of(struct rewriter *rewriter, struct substitution *substitution,
                           const struct alias *user, struct text text)
{
    return (struct scan){rewriter, substitution, user, text,
                         .scanner = scanner_of(rewriter->context, text)};
}

static struct alias *alias_to_search(const struct scan *scan, struct text name)
{
    struct alias *alias = aliases_find_from(&scan->rewriter->document->aliases, scan->user, name);
    const char *first = scan->substitution->first_place;
    return alias && (!first || alias->start >= first) ? alias : NULL;
}

/* The name of the changed copy of the alias at which the scanner stands, or no text. */
static struct text changed_alias(const struct scan *scan)
{
    const struct alias *alias =
        scan->scanner.kind == LEXEME_ALIAS ? alias_to_search(scan, scan->scanner.text) : NULL;
    const struct text *name = alias ? map_get(&scan->substitution->aliases, alias) : NULL;
    return name ? *name : NO_TEXT;
}

/* The aliases in the text must have been searched. A function type starts with a parenthesis. */
static bool next_match(struct scan *scan)
{
    struct scanner *scanner = &scan->scanner;
    while (scanner_next(scanner, LEXEME_WORD | LEXEME_NUMBER | LEXEME_ALIAS | LEXEME_DIALECT |
                                     LEXEME_PARENTHESIS)) {
        const char *start = scanner->text.start;
        if (scanner->kind == LEXEME_NUMBER && *scanner->at == 'x') /* a size is no literal */
            continue;
        scan->original = text_between(start, scanner->end);
        scan->replacement = scan->substitution->replace(scan->substitution, &scan->original);
        if (!scan->replacement.start) {
            scan->original = scanner->text;
            scan->replacement = changed_alias(scan);
        }
        scanner->at = text_end(scan->original);
        if (scan->replacement.start && scan->replacement.start != start)
            return true;
    }
    return false;
}

static struct text replace_matches(struct scan scan)
{
    struct buffer out = {.context = scan.rewriter->context};
    const char *from = scan.text.start;
    for (; next_match(&scan); from = text_end(scan.original)) {
        buffer_append(&out, text_between(from, scan.original.start));
        buffer_append(&out, scan.replacement);
    }
    if (from == scan.text.start)
        return scan.text;
    buffer_append(&out, text_between(from, text_end(scan.text)));
    return buffer_finish(&out);
}

/* The copy stands just before the alias, and so counts as defined there. */
static struct text define_copy(struct rewriter *rewriter, const struct alias *alias,
                               struct text value)
{
    struct document *document = rewriter->document;
    struct text stem = text_between(alias->start, bytes_skip(alias->start + 1, BYTE_SUFFIX));
    struct buffer out = {.context = rewriter->context};
    size_t *suffix = map_place_size(rewriter->context, &rewriter->log.next_numbers, alias, 0);
    do {
        out.length = 0;
        buffer_append(&out, stem);
        buffer_byte(&out, '_');
        buffer_number(&out, ++*suffix);
    } while (aliases_find(&document->aliases, buffer_text(&out)));
    struct text name = arena_text(rewriter->context, buffer_text(&out));
    aliases_define(&document->aliases, name, value);
    document->aliases.last->start = alias->start;
    document->aliases.last->expanded_size = alias->expanded_size;
    buffer_string(&out, " = ");
    buffer_append(&out, value);
    buffer_append(&out, document->source->newline);
    op_patch(document, document->root, (struct text){alias->start, 0}, buffer_finish(&out));
    return name;
}

typedef VECTOR(struct alias *) alias_vector;

static void push_unsearched(struct scan scan, alias_vector *stack)
{
    while (scanner_next(&scan.scanner, LEXEME_ALIAS)) {
        struct alias *alias = alias_to_search(&scan, scan.scanner.text);
        if (alias && !map_get(&scan.substitution->aliases, alias))
            VECTOR_PUSH(scan.rewriter->context, stack, alias);
    }
}

/* Innermost first, without recursion: a chain of aliases can be as long as the file. */
static struct scan begin_scan(struct rewriter *rewriter, struct substitution *substitution,
                              struct text text)
{
    struct scan whole = scan_of(rewriter, substitution, NULL, text);
    alias_vector stack = {0};
    if (rewriter->document->aliases.first)
        push_unsearched(whole, &stack);
    while (stack.count) {
        const struct alias *alias = VECTOR_LAST(&stack);
        struct scan scan = scan_of(rewriter, substitution, alias, alias->value);
        size_t count = stack.count;
        bool is_searched = map_get(&substitution->aliases, alias) != NULL;
        if (!is_searched)
            push_unsearched(scan, &stack);
        if (stack.count != count)
            continue;
        stack.count--;
        if (is_searched)
            continue;
        struct text value = replace_matches(scan);
        struct text copy =
            value.start == alias->value.start ? NO_TEXT : define_copy(rewriter, alias, value);
        map_put(rewriter->context, &substitution->aliases, alias,
                arena_copy(rewriter->context, &copy, 1, sizeof copy));
    }
    VECTOR_RELEASE(rewriter->context, &stack);
    return whole;
}

struct text substitution_apply(struct rewriter *rewriter, struct substitution *substitution,
                               struct text text)
{
    return text.length ? replace_matches(begin_scan(rewriter, substitution, text)) : text;
}

struct text substituted_text(struct rewriter *rewriter, const struct op *op, struct text text)
{
    struct substitution *substitution = map_get(&rewriter->log.substitutions, op);
    if (!substitution)
        return text;
    substitution->op = op;
    return substitution_apply(rewriter, substitution, text);
}

struct op_substitution {
    struct rewriter *rewriter;
    const struct op *op;
};

static struct text substitute_part(void *state, struct text text)
{
    const struct op_substitution *part = state;
    return substituted_text(part->rewriter, part->op, text);
}

void substitute_record(struct rewriter *rewriter, const struct op *op, struct record *record)
{
    if (map_get(&rewriter->log.substitutions, op))
        record_change_texts(rewriter->context, record, substitute_part,
                            &(struct op_substitution){rewriter, op});
}

struct text rewriter_type_of(struct rewriter *rewriter, const struct value *value)
{
    const struct op *op = value_defining_op(value);
    const struct record *changed = op ? op_edits(rewriter->document, op)->record : NULL;
    if (changed && changed->results[value->number].type.start)
        return changed->results[value->number].type;
    struct text type = value_type(rewriter->document, value);
    return value->flags & VALUE_ADDED ? type : substituted_text(rewriter, value_owner(value), type);
}

static void substitute_changed_record(struct rewriter *rewriter, struct op *op)
{
    struct op_edits *edits = op_edit(rewriter->document, op);
    struct record *spelled = arena_copy(rewriter->context, edits->spelled, 1, sizeof *spelled);
    edits->record = arena_copy(rewriter->context, edits->record, 1, sizeof *edits->record);
    edits->shares_record = false;
    bool has_same_regions = spelled->regions == edits->record->regions;
    substitute_record(rewriter, op, spelled);
    substitute_record(rewriter, op, edits->record);
    if (has_same_regions)
        edits->record->regions = spelled->regions;
    edits->spelled = spelled;
}

/* The users of its results follow at the commit. */
static void log_result_types(struct rewriter *rewriter, struct op *root)
{
    for (size_t i = 0; i < root->result_count; i++) {
        struct value *result = op_result(root, i);
        struct text type = result->first_use ? value_type(rewriter->document, result) : NO_TEXT;
        if (!result->first_use ||
            (type.start && rewriter_type_of(rewriter, result).start == type.start))
            continue;
        log_replacement(rewriter, result, type, rewriter_type_of(rewriter, result),
                        TYPES_MAY_DIFFER);
        FOR_EACH_USE (use, result)
            use_mark_rewritten(use);
    }
}

void rewriter_substitute(struct rewriter *rewriter, struct op *root,
                         struct substitution *substitution)
{
    struct document *document = rewriter->document;
    text_vector pieces = {0};
    if (map_get(&rewriter->log.substitutions, root))
        return;
    FOR_EACH_NESTED_OP (op, root) {
        void **place = map_place(rewriter->context, &rewriter->log.substitutions, op, 0);
        if (*place)
            continue;
        *place = substitution;
        substitution->op = op;
        pieces.count = 0;
        op_own_text(document, op, &pieces);
        for (size_t i = 0; i < pieces.count; i++)
            for (struct scan scan = begin_scan(rewriter, substitution, pieces.items[i]);
                 next_match(&scan);)
                op_patch(document, op, scan.original, scan.replacement);
        if (op_edits(document, op)->record)
            substitute_changed_record(rewriter, op);
    }
    VECTOR_RELEASE(rewriter->context, &pieces);
    log_result_types(rewriter, root);
}

bool rewriter_has_substituted(const struct rewriter *rewriter, const struct op *op)
{
    return map_get(&rewriter->log.substitutions, op) != NULL;
}
