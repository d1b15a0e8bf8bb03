/* Replaces words wherever ops have them: in their text, in their records and behind aliases. */
#include "core/dialect/values.h"
#include "core/ir/prototypes.h"
#include "core/rewrite/internal.h"
#include "core/syntax/quoting.h"
#include "core/syntax/scanner.h"

enum {
    LONGEST_REPEATED_OP = 4096 /* a longer one holds data, and is like no other */
};

struct scan {
    struct rewriter *rewriter;
    struct substitution *substitution;
    const struct alias *user; /* whose value the text is, or null */
    struct substitution_site site;
    struct scanner scanner;
    struct text original, replacement;
};

static struct scan scan_of(struct rewriter *rewriter, struct substitution *substitution,
                           struct substitution_site site)
{
    return (struct scan){rewriter, substitution, NULL, site,
                         .scanner = scanner_of(rewriter->context, site.text)};
}

static struct alias *alias_to_search(const struct scan *scan, struct text name)
{
    struct alias *alias = aliases_find_from(&scan->rewriter->document->aliases, scan->user, name);
    const char *first = scan->substitution->first_place;
    return alias && (!first || alias->start >= first) ? alias : NULL;
}

static void search_alias(const struct scan *outer, struct alias *alias);

/* The name of the changed copy of the alias at which the scanner stands, or no text. */
static struct text changed_alias(const struct scan *scan)
{
    struct alias *alias = alias_to_search(scan, scan->scanner.text);
    if (alias && !scan->user && !map_get(&scan->substitution->aliases, alias))
        search_alias(scan, alias);
    const struct text *name = alias ? map_get(&scan->substitution->aliases, alias) : NULL;
    return name ? *name : NO_TEXT;
}

/* A function type starts with a parenthesis. */
static bool next_match(struct scan *scan)
{
    struct scanner *scanner = &scan->scanner;
    scan->site.deferred = NULL;
    while (scanner_next(scanner, LEXEME_WORD | LEXEME_NUMBER | LEXEME_ALIAS | LEXEME_DIALECT |
                                     LEXEME_PARENTHESIS)) {
        if (scanner->kind == LEXEME_NUMBER && *scanner->at == 'x') /* a size is no literal */
            continue;
        scan->site.lexeme = scanner->text;
        scan->original = text_between(scanner->text.start, scanner->end);
        scan->replacement =
            scan->substitution->replace(scan->substitution, &scan->site, &scan->original);
        if (!scan->replacement.start) {
            scan->original = scanner->text;
            scan->replacement = scanner->kind == LEXEME_ALIAS ? changed_alias(scan) : NO_TEXT;
        }
        scanner->at = text_end(scan->original);
        if (scan->site.deferred)
            scan->replacement = TEXT("");
        if (scan->replacement.start && scan->replacement.start != scan->original.start)
            return true;
    }
    return false;
}

/* The text itself if nothing changes. */
static struct text replace_matches(struct scan scan)
{
    struct buffer out = {.context = scan.rewriter->context};
    struct text text = scan.site.text;
    const char *from = text.start;
    for (; text.length && next_match(&scan); from = text_end(scan.original)) {
        buffer_append(&out, text_between(from, scan.original.start));
        buffer_append(&out, scan.replacement);
    }
    if (from == text.start)
        return text;
    buffer_append(&out, text_between(from, text_end(text)));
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
    if (text_starts_with(value, TEXT("dense"))) /* its data may be large */
        rewriter_sweep(rewriter, 0, stem);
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
static void search_alias(const struct scan *outer, struct alias *alias)
{
    struct rewriter *rewriter = outer->rewriter;
    struct substitution *substitution = outer->substitution;
    alias_vector stack = {0};
    VECTOR_PUSH(rewriter->context, &stack, alias);
    while (stack.count) {
        alias = VECTOR_LAST(&stack);
        struct scan scan =
            scan_of(rewriter, substitution,
                    (struct substitution_site){outer->site.op, alias->value, .is_alias = true});
        scan.user = alias;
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
}

static struct text substitute_at(struct rewriter *rewriter, struct substitution_site site)
{
    struct substitution *substitution = map_get(&rewriter->log.substitutions, site.op);
    if (!substitution && site.op->flags & OP_SUBSTITUTED)
        substitution = rewriter->log.substitution;
    return substitution && site.text.length ? replace_matches(scan_of(rewriter, substitution, site))
                                            : site.text;
}

struct text substituted_text(struct rewriter *rewriter, const struct op *op, struct text text)
{
    return substitute_at(rewriter, (struct substitution_site){op, .text = text});
}

struct record_substitution {
    struct rewriter *rewriter;
    const struct op *op;
    struct map keys, implied; /* by the start of a text: its first attribute, and a mark */
};

static void note_keys(struct context *context, struct map *keys, struct attribute_list list)
{
    for (size_t i = list.count; i--;)
        map_put(context, keys, list.items[i].value.start, (void *)&list.items[i].key);
}

static struct text substitute_part(void *state, struct text text)
{
    const struct record_substitution *part = state;
    const struct text *key = map_get(&part->keys, text.start);
    return substitute_at(
        part->rewriter,
        (struct substitution_site){part->op, text,
                                   .key = key ? unquote(part->rewriter->context, *key) : NO_TEXT,
                                   .is_implied = map_get(&part->implied, text.start) != NULL});
}

void substitute_record(struct rewriter *rewriter, const struct op *op, struct record *record)
{
    struct context *context = rewriter->context;
    if (!(op->flags & OP_SUBSTITUTED))
        return;
    struct record_substitution substitution = {rewriter, .op = op};
    note_keys(context, &substitution.keys, record->attributes);
    note_keys(context, &substitution.keys, record->properties);
    for (size_t i = 0; i < record->region_count; i++) {
        map_add(context, &substitution.implied, record->regions[i].body.start);
        map_add(context, &substitution.implied, record->regions[i].terminator.start);
    }
    record_change_texts(context, record, substitute_part, &substitution);
    map_release(context, &substitution.keys);
    map_release(context, &substitution.implied);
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

/* False if the patches hold for this op alone. */
static bool patch_text(struct rewriter *rewriter, struct op *op, struct substitution *substitution,
                       struct text text)
{
    struct scan scan =
        scan_of(rewriter, substitution, (struct substitution_site){op, text, .is_own_text = true});
    while (next_match(&scan))
        op_patch(rewriter->document, op, scan.original, scan.replacement)->deferred =
            scan.site.deferred;
    return !scan.site.is_particular;
}

/* What the ops of one prototype do not share: the labels of their blocks, and their location. */
static void patch_unshared_text(struct rewriter *rewriter, struct op *op,
                                struct substitution *substitution, struct text location)
{
    FOR_EACH_REGION (region, op)
        FOR_EACH_BLOCK (block, region)
            if (block->label && block->argument_count && !block->is_erased)
                patch_text(rewriter, op, substitution,
                           (struct text){block->label, block->label_length});
    if (location.start)
        patch_text(rewriter, op, substitution, location);
}

static bool patch_shared_text(struct rewriter *rewriter, struct op *op,
                              struct substitution *substitution, struct text location)
{
    text_vector *pieces = &rewriter->log.pieces;
    pieces->count = 0;
    op_own_text(rewriter->document, op, pieces);
    if (location.start)
        VECTOR_LAST(pieces) = text_between(VECTOR_LAST(pieces).start, location.start);
    bool is_shared = true;
    for (size_t i = 0; i < pieces->count; i++)
        if (!pieces->items[i].length || *pieces->items[i].start != '^' || !i ||
            i + 1 == pieces->count)
            is_shared &= patch_text(rewriter, op, substitution, pieces->items[i]);
    return is_shared;
}

static void patch_op(struct rewriter *rewriter, struct op *op, struct substitution *substitution)
{
    struct document *document = rewriter->document;
    struct text location = op_written_location(document, op);
    bool is_plain = !(op->flags & OP_HAS_EDITS) &&
                    (op_has_regions(op) || op->end - op->start <= LONGEST_REPEATED_OP);
    struct prototype *prototype = is_plain ? op_prototype(document, op) : NULL;
    struct patch_model *first =
        prototype ? map_get_at(&rewriter->log.repeated_patches, prototype, (uintptr_t)substitution)
                  : NULL;
    if (!first || !op_repeat_patches(document, op, first)) {
        if (patch_shared_text(rewriter, op, substitution, location) && prototype && !first)
            *map_place(rewriter->context, &rewriter->log.repeated_patches, prototype,
                       (uintptr_t)substitution) =
                arena_copy(rewriter->context,
                           &(struct patch_model){op, .patches = op_edits(document, op)->patches}, 1,
                           sizeof *first);
    }
    patch_unshared_text(rewriter, op, substitution, location);
}

void rewriter_substitute(struct rewriter *rewriter, struct op *root,
                         struct substitution *substitution)
{
    struct log *log = &rewriter->log;
    if (root->flags & OP_SUBSTITUTED)
        return;
    log->substitution = log->substitution ? log->substitution : substitution;
    FOR_EACH_NESTED_OP (op, root) {
        if (op->flags & OP_SUBSTITUTED)
            continue;
        op->flags |= OP_SUBSTITUTED;
        if (substitution != log->substitution)
            map_put(rewriter->context, &log->substitutions, op, substitution);
        patch_op(rewriter, op, substitution);
        if (op_edits(rewriter->document, op)->record)
            substitute_changed_record(rewriter, op);
    }
    log_result_types(rewriter, root);
}
