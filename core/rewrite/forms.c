/* Turns ops generic, and keeps the names inside them meaning what they did. */
#include "core/dialect/definition.h"
#include "core/ir/references.h"
#include "core/rewrite/internal.h"
#include "core/syntax/quoting.h"

static bool is_custom(const struct op *op, const void *state)
{
    (void)state;
    return !(op->flags & OP_GENERIC);
}

const struct op *default_dialect_owner(struct rewriter *rewriter, struct op *parent)
{
    return op_climb(rewriter->context, &rewriter->log.dialect_owners, parent, is_custom, NULL);
}

static void qualify_name(struct document *document, struct op *op)
{
    struct text written = op_written_name(document, op);
    const struct record *changed = op_edits(document, op)->record;
    struct text name = changed ? changed->name : op_name(document, op)->text;
    if (!text_has(name, '.'))
        fail_at(document->context, written.start,
                "'%.*s' has no dialect, and would mean another op where it goes; write its "
                "dialect, or give its parent's default-dialect with --ops FILE",
                TEXT_SHOWN(name));
    if (!text_has(written, '.'))
        op_patch(document, op, written, name);
}

/* A default dialect passes through generic form. An op that has turned generic sees to its own. */
static void qualify_from(struct document *document, struct op *op, const struct op *root)
{
    while (op) {
        if (!prints_generic(document, op))
            qualify_name(document, op);
        op = op->flags & OP_GENERIC ? walk_next(op, root) : walk_past(op, root);
    }
}

void use_generic_form(struct rewriter *rewriter, struct op *op, const char *purpose)
{
    if (op_edits(rewriter->document, op)->prints_generic)
        return;
    op_complete_record(rewriter->document, op, purpose);
    op_edit(rewriter->document, op)->prints_generic = true;
    VECTOR_PUSH(rewriter->context, &rewriter->log.generic, op);
}

void rewriter_set_form(struct rewriter *rewriter, struct op *op, enum form form,
                       const char *purpose)
{
    if (form == FORM_QUALIFIED)
        qualify_from(rewriter->document, op, op);
    else if (form == FORM_GENERIC)
        use_generic_form(rewriter, op, purpose);
    else if (form == FORM_CUSTOM)
        VECTOR_PUSH(rewriter->context, &rewriter->log.custom_forms, (struct change){op, purpose});
    else
        VECTOR_PUSH(rewriter->context, &rewriter->log.generic_roots, op);
}

void turn_roots_generic(struct rewriter *rewriter)
{
    const op_vector *roots = &rewriter->log.generic_roots;
    rewriter->log.prints_caches = roots->count != 0;
    for (size_t i = 0; i < roots->count; i++)
        FOR_EACH_NESTED_OP (op, roots->items[i])
            if (op->parent && !(op->flags & OP_GENERIC))
                use_generic_form(rewriter, op, "print the generic form");
}

struct finisher {
    struct context *context;
    struct interner references; /* the newest patch of each */
    VECTOR(const struct patch *) words;
    text_vector texts;
};

static struct text with_references_patched(const struct finisher *finisher, struct text text)
{
    struct buffer out = {.context = finisher->context};
    const char *from = text.start;
    struct reference_scan scan = references_in(finisher->context, text);
    while (finisher->references.entries.count && reference_next(&scan)) {
        const struct patch *patch =
            interner_data(finisher->context, &finisher->references, scan.text);
        if (patch) {
            buffer_append(&out, text_between(from, scan.text.start));
            buffer_append(&out, patch->replacement);
            from = text_end(scan.text);
        }
    }
    if (from == text.start)
        return text;
    buffer_append(&out, text_between(from, text_end(text)));
    return buffer_finish(&out);
}

/* A name inside a string is told from other words by the marks around it. */
static size_t margin_of(const struct patch *patch)
{
    return text_has(TEXT("\"|:"), patch->original.start[-1]) && *patch->original.start != '@';
}

static void add_repeated_patch(struct finisher *finisher, const struct patch *patch)
{
    struct interned *entry =
        intern_entry(finisher->context, &finisher->references, patch->original);
    entry->data = entry->data ? entry->data : (void *)patch;
    if (margin_of(patch) || byte_is(*patch->original.start, BYTE_WORD))
        VECTOR_PUSH(finisher->context, &finisher->words, patch);
}

static struct text with_words_patched(const struct finisher *finisher, struct text text)
{
    for (size_t i = 0; i < finisher->words.count; i++) {
        const struct patch *patch = finisher->words.items[i];
        size_t margin = margin_of(patch);
        struct text sought = {patch->original.start - margin, patch->original.length + 2 * margin};
        const char *place = text_find(text, sought);
        if (!place)
            continue;
        struct buffer out = {.context = finisher->context};
        place += margin;
        buffer_append(&out, text_between(text.start, place));
        buffer_append(&out, patch->replacement);
        if (patch->deferred)
            append_deferred(&out, patch->deferred);
        buffer_append(&out, text_between(place + patch->original.length, text_end(text)));
        text = buffer_finish(&out);
    }
    return text;
}

/* A record's texts may be copies, so the op's patched references are found by their spelling. */
static struct text finish_text(void *state, struct text text)
{
    struct finisher *finisher = state;
    text = with_words_patched(finisher, with_references_patched(finisher, text));
    VECTOR_PUSH(finisher->context, &finisher->texts, text);
    return text;
}

static void finish_texts(struct document *document, const struct op *op, struct op_edits *edits)
{
    struct context *context = document->context;
    struct finisher finisher = {.context = context};
    for (const struct patch *patch = edits->patches; patch; patch = patch->older)
        if (patch->is_repeated)
            add_repeated_patch(&finisher, patch);
    record_change_texts(context, edits->record, finish_text, &finisher);
    struct text_list texts = {VECTOR_KEEP(context, &finisher.texts), finisher.texts.count};
    edits->generic_texts = arena_copy(context, &texts, 1, sizeof texts);
    VECTOR_RELEASE(context, &finisher.texts);
    VECTOR_RELEASE(context, &finisher.words);
    interner_release(context, &finisher.references);
    struct named_attribute *name =
        (struct named_attribute *)record_attribute(context, edits->record, TEXT("sym_name"));
    if (name && op_is_symbol(op)) {
        struct buffer quoted = {.context = context};
        append_quoted(&quoted, op_symbol(document, op));
        name->value = buffer_finish(&quoted);
    }
}

static void add_caches(struct context *context, struct record *record)
{
    struct attribute_list own = record->attributes;
    size_t count = own.count + record->caches.count;
    struct named_attribute *items = arena_array(context, count, sizeof *items);
    for (size_t i = 0; i < count; i++)
        items[i] = i < own.count ? own.items[i] : record->caches.items[i - own.count];
    record->attributes = (struct attribute_list){items, count};
}

static void warn_if_versioned(struct document *document, const struct op *op,
                              const struct record *record)
{
    const struct op_name *name = op_name(document, op);
    if (name->traits & TRAIT_VERSIONED && record->spelling && !name->definition->is_users &&
        source_holds(document->source, op->start) && document_warns_of(document, TEXT("versioned")))
        warn_at(document->context, op_place(document, op),
                "the generic form is LLVM 22's, and other versions read '%.*s' otherwise; "
                "name your compiler with --opt to get its own",
                TEXT_SHOWN(name->text));
}

void finish_generic_form(struct rewriter *rewriter, struct op *op)
{
    struct document *document = rewriter->document;
    struct op_edits *edits = op_edit(document, op);
    const struct record *record = op_present_record(document, op);
    bool adds_caches = rewriter->log.prints_caches && record->caches.count;
    if (edits->record || edits->patches || adds_caches || op->flags & OP_SUBSTITUTED) {
        change_record(rewriter, op, "print the generic form");
        if (adds_caches)
            add_caches(rewriter->context, edits->record);
        finish_texts(document, op, edits);
    } else {
        edits->spelled = edits->record =
            (struct record *)record; /* nothing changes it after the commit */
    }
    if (!(op->flags & OP_GENERIC)) {
        warn_if_versioned(document, op, record);
        qualify_from(document, op_regions(op) ? walk_next(op, op) : NULL, op);
    }
}
