/* Adds blobs to a file's resources. */
#include "core/ir/resources.h"
#include "core/rewrite/internal.h"
#include "core/syntax/quoting.h"

struct text rewriter_define_blob(struct rewriter *rewriter, struct text stem,
                                 const struct deferred *value)
{
    struct context *context = rewriter->context;
    struct interner *blobs = &rewriter->log.new_blobs;
    struct text key = stem;
    for (size_t number = 1; resource_find(rewriter->document, quoted_if_needed(context, key)) ||
                            interner_find(context, blobs, key);
         number++)
        key = arena_format(context, "%.*s_%zu", (int)stem.length, stem.start, number);
    intern_entry(context, blobs, key)->data = arena_copy(context, value, 1, value->size);
    return key;
}

static bool is_cut(struct document *document, const struct resource *blob)
{
    for (const struct patch *patch = op_edits(document, document->root)->patches; patch;
         patch = patch->older)
        if (text_holds_place(patch->original, blob->key.start))
            return true;
    return false;
}

/* The last blob or the first, if it stays; or null. */
static const struct resource *neighbour(struct document *document)
{
    const struct resource *first = NULL;
    const struct resource *last = NULL;
    for (size_t i = 0; i < document->resources.count; i++) {
        if (resource_is_blob(&document->resources.items[i])) {
            last = &document->resources.items[i];
            first = first ? first : last;
        }
    }
    return !last || !is_cut(document, last) ? last : !is_cut(document, first) ? first : NULL;
}

static struct text with_newlines(struct document *document, const char *text)
{
    struct buffer out = {.context = document->context};
    for (; *text; text++)
        buffer_append(&out, *text == '\n' ? document->source->newline : (struct text){text, 1});
    return buffer_finish(&out);
}

/* Of the insertions at one place the newest comes first, so this goes from the end. */
void write_new_blobs(struct rewriter *rewriter)
{
    struct document *document = rewriter->document;
    struct op *root = document->root;
    const struct interner *blobs = &rewriter->log.new_blobs;
    const struct resource *last = neighbour(document);
    struct text place = {last ? text_end(last->text) : root->end, 0};
    struct text indentation =
        last ? source_indentation(document->source, last->key.start) : TEXT("      ");
    if (!last)
        op_patch(document, root, place, with_newlines(document, "\n    }\n  }\n#-}\n"));
    for (size_t i = blobs->entries.count; i--;) {
        struct buffer out = {.context = rewriter->context};
        buffer_string(&out, last || i ? "," : "");
        buffer_append(&out, document->source->newline);
        buffer_append(&out, indentation);
        buffer_append(&out, quoted_if_needed(rewriter->context, blobs->entries.items[i].text));
        buffer_string(&out, ": ");
        op_patch(document, root, place, buffer_finish(&out))->deferred =
            blobs->entries.items[i].data;
    }
    if (!last)
        op_patch(
            document, root, place,
            with_newlines(document,
                          &"\n{-#\n  dialect_resources: {\n    builtin: {"[root->end[-1] == '\n']));
}
