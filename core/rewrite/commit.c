/* Begins and commits a rewrite. */
#include <assert.h>

#include "core/dialect/conventions.h"
#include "core/dialect/symbol_strings.h"
#include "core/ir/op_references.h"
#include "core/rewrite/internal.h"

struct rewriter rewriter_begin(struct document *document)
{
    assert(!document->is_edited);
    return (struct rewriter){document->context, document, .root = document->root};
}

struct rewriter rewriter_begin_file(struct document *document)
{
    struct rewriter rewriter = rewriter_begin(document);
    struct symbol_index *index = symbol_index(document);
    index->first_new_use = index->uses.count;
    rewriter.root = index->new_root = copy_root(&rewriter);
    return rewriter;
}

static void check_results_unused(struct document *document, const struct op *op)
{
    const struct use *earliest = NULL;
    for (size_t i = 0; i < op->result_count; i++)
        FOR_EACH_USE (use, op_result(op, i))
            if (!earliest || use_place(use) < use_place(earliest))
                earliest = use;
    if (!earliest)
        return;
    struct text name = value_spelling(document, earliest->value);
    fail_with_note(document->context, op_place(document, op), use_place(earliest),
                   "it is used here",
                   "cannot erase this op while '%.*s' is used; move the uses, or add --drop-uses",
                   TEXT_SHOWN(name));
}

static void check_unused(struct document *document, struct op *erased)
{
    if (symbol_uses_are_built(document))
        for (struct op *op = erased; op; op = walk_built(op, erased))
            if (op_has_symbol(op))
                FOR_EACH_SYMBOL_USE (use, document, op)
                    fail_with_note(document->context, op_place(document, op), symbol_use_place(use),
                                   "it is used here", "cannot erase '@%.*s' while it is used",
                                   TEXT_SHOWN(op_symbol(document, op)));
    check_results_unused(document, erased);
}

/* Only a whole location may name an alias before its definition. */
static bool may_come_early(const struct document *document, const struct alias *alias,
                           struct text reference)
{
    return alias_is_location(alias) &&
           (!source_holds(document->source, reference.start) ||
            text_ends_with(text_between(document->root->start, reference.start), TEXT("loc(")));
}

/* `place` is where the top-level op around `op` is printed. */
static void check_own_aliases(struct document *document, const struct op *op, const char *place,
                              reference_vector *references)
{
    op_references(document, op, references);
    for (size_t i = 0; i < references->count; i++) {
        struct text name = references->items[i].text;
        const struct alias *alias = references->items[i].kind == REFERENCE_ALIAS
                                        ? aliases_find(&document->aliases, name)
                                        : NULL;
        if (alias && alias->start > place && !may_come_early(document, alias, name))
            fail_with_note(
                document->context,
                op->start >= place && op->start < alias->start ? op_place(document, op) : place,
                alias->start, "it is defined here",
                "the alias '%.*s' would be used here, before its definition", TEXT_SHOWN(name));
    }
}

static void check_aliases_in(struct document *document, struct op *top, const char *place,
                             reference_vector *references)
{
    for (struct op *op = top; op;) {
        if (is_displaced(op)) {
            FOR_EACH_NESTED_OP (inner, op)
                check_own_aliases(document, inner, place, references);
            op = walk_past(op, top);
            continue;
        }
        if (op->flags & OP_HAS_EDITS)
            check_own_aliases(document, op, place, references);
        op = op->flags & OP_DIRTY ? walk_built(op, top) : walk_past(op, top);
    }
}

/* Looks at the text as it will be printed, whichever edit brought an alias there. */
static void check_aliases_precede(struct rewriter *rewriter)
{
    struct document *document = rewriter->document;
    const char *last = NULL;
    for (const struct alias *alias = document->aliases.first; alias; alias = alias->next)
        last = last && last > alias->start ? last : alias->start;
    reference_vector references = {0};
    const struct op *anchor = NULL;
    FOR_EACH_OP (op, op_regions(rewriter->root)->first) {
        if (!anchor || !(op->flags & OP_INSERTED) ||
            (op->flags & OP_BEFORE_ANCHOR && !(op->previous->flags & OP_BEFORE_ANCHOR)))
            for (anchor = op; anchor->flags & OP_INSERTED;)
                anchor = anchor->next;
        if (anchor->start > last)
            break;
        if (!(op->flags & OP_ERASED))
            check_aliases_in(document, op, anchor->start, &references);
    }
    VECTOR_RELEASE(rewriter->context, &references);
}

static void warn_of_strings(struct document *document, const struct log *log)
{
    const struct commit_report *report = &log->report;
    const op_vector *erased_symbols = &log->erased_symbols;
    struct interner renamed = {0};
    struct interner erased = {0};
    for (size_t i = 0; i < report->renamed.count; i++)
        if (op_is_symbol(report->renamed.items[i].symbol))
            intern_entry(document->context, &renamed, report->renamed.items[i].old_name)->data =
                report->renamed.items[i].symbol;
    for (size_t i = 0; i < erased_symbols->count; i++) {
        struct op *op = erased_symbols->items[i];
        if (!(op->flags & OP_INSERTED) &&
            !symbol_in(document, op_parent(op), op_symbol(document, op)))
            intern_entry(document->context, &erased, op_symbol(document, op))->data = op;
    }
    warn_of_symbol_strings(document, &renamed, "renamed");
    warn_of_symbol_strings(document, &erased, "erased");
    interner_release(document->context, &renamed);
    interner_release(document->context, &erased);
}

static void release_log(struct context *context, struct log *log)
{
    struct map *maps[] = {
        &log->own_mapping,         &log->added_counts, &log->substitutions, &log->repeated_patches,
        &log->replacement_numbers, &log->transitions,  &log->name_patterns, &log->next_numbers,
        &log->dialect_owners,      &log->reshaped,
    };
    void *vectors[] = {
        log->unlinked.items,      log->nested_symbols.items, log->symbol_users.items,
        log->additions.items,     log->erased_values.items,  log->new_arguments.items,
        log->generic_roots.items, log->displaced.items,      log->generic.items,
        log->grown_blocks.items,  log->gaps.items,           log->replacements.items,
        log->changes.items,       log->grouped_values.items, log->reshaped_blocks.items,
        log->signatures.items,    log->new_aliases.items,    log->custom_forms.items,
        log->pieces.items,        log->text.bytes,           log->erased_symbols.items,
    };
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        map_release(context, maps[i]);
    for (size_t i = 0; i < COUNT_OF(vectors); i++)
        context_release(context, vectors[i]);
    interner_release(context, &log->new_blobs);
    dependencies_release(context, &log->swept);
    dependencies_release(context, &log->dropped);
    dependencies_release(context, &log->orphaned);
    *log = (struct log){0};
}

/* First the graph is checked. Then names are settled, and last each op's text, which holds them. */
struct commit_report rewriter_commit(struct rewriter *rewriter)
{
    struct log *log = &rewriter->log;
    join_added_arguments(rewriter);
    remove_erased_values(rewriter);
    turn_roots_generic(rewriter);
    check_moved_symbols(rewriter);
    for (size_t i = 0; i < log->report.erased.count; i++)
        check_unused(rewriter->document, LISTED_OP(&log->report.erased, i));
    check_reach(rewriter);
    follow_types(rewriter);
    check_symbols_in_types(rewriter);

    rewrite_symbol_paths(rewriter);
    if (log->may_clash)
        resolve_name_clashes(rewriter);

    spell_labels(rewriter);
    spell_signatures(rewriter);
    spell_changes(rewriter);
    respell_neighbours(rewriter);
    name_shadowing_arguments(rewriter);
    check_custom_forms(rewriter);
    bool brings_text = log->displaced.count || log->changes.count || log->substitution;
    for (size_t i = 0; i < log->generic.count; i++)
        if (!(log->generic.items[i]->flags & OP_ERASED))
            finish_generic_form(rewriter, log->generic.items[i]);
    if (brings_text && edits_document(rewriter) && rewriter->document->aliases.first)
        check_aliases_precede(rewriter);
    sweep_definitions(rewriter);
    if (log->new_blobs.entries.count)
        write_new_blobs(rewriter);
    check_doubtful_edits(rewriter->document, rewriter->root);
    if (edits_document(rewriter))
        warn_of_strings(rewriter->document, log);
    else
        rewriter->document->symbols->new_root = NULL;
    struct commit_report report = log->report;
    release_log(rewriter->context, log);
    return report;
}
