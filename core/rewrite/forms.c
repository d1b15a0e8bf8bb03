/* Turns ops generic, and keeps the names inside them meaning what they did. */
#include "core/dialect/definition.h"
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

static void finish_texts(struct document *document, const struct op *op, struct op_edits *edits)
{
    struct context *context = document->context;
    patch_record(document, op, edits);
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
