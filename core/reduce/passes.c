/* Drops the passes of a reproducer and their options, and runs its leading passes. */
#include "core/reduce/pipeline.h"
#include "core/reduce/steps.h"
#include "core/stage/stage.h"
#include "core/syntax/quoting.h"

/* Level 0 has the passes, and level 1 their options. */
void list_passes(struct edit *edit)
{
    struct pipeline pipeline = pipeline_read(edit->document);
    edit->has_more_levels = !edit->level;
    for (size_t i = 0; i < pipeline.items.count; i++)
        if (pipeline.items.items[i].kind == (edit->level ? ITEM_OPTION : ITEM_PASS))
            add_target(edit, NULL, NULL, i);
}

/* The `{-# ... #-}` around the pipeline. */
static struct text block_around(const struct document *document, struct text string)
{
    const char *start = document->reproducer.items[0].section.start;
    while (start > document->root->start && memcmp(start, "{-#", 3) != 0)
        start--;
    const char *close = text_find(text_between(text_end(string), document->root->end), TEXT("#-}"));
    return text_between(start, close + strlen("#-}"));
}

/* A reproducer without passes goes, unless other resources share its block. */
void drop_passes(struct edit *edit, struct target_list batch)
{
    struct document *document = edit->document;
    struct pipeline pipeline = pipeline_read(document);
    FOR_EACH_TARGET (target, batch)
        pipeline.items.items[target->number].is_dropped = true;
    if (!edit->level && batch.count == pipeline.pass_count && !document->resources.count) {
        rewriter_replace_text(edit->rewriter, document->root,
                              block_around(document, pipeline.string), TEXT(""));
        edit->omits_blank_lines = true;
    } else {
        rewriter_replace_text(edit->rewriter, document->root, pipeline.string,
                              pipeline_spell(edit->context, &pipeline));
    }
}

/* Batches come from the end of the targets, so the last target stands for the first pass. The last
 * pass is the one that fails. No op of --keep could be told in what the passes give. */
void list_leading_passes(struct edit *edit)
{
    size_t count = pipeline_read(edit->document).pass_count;
    while (edit->tester && edit->tester->run_passes && !map_count(&edit->kept) && count-- > 1)
        add_target(edit, NULL, NULL, count - 1);
}

static struct text spell_passes(struct edit *edit, size_t first, size_t limit)
{
    struct pipeline pipeline = pipeline_read(edit->document);
    for (size_t i = 0, number = 0; i < pipeline.items.count; i++) {
        struct pipeline_item *item = &pipeline.items.items[i];
        item->is_dropped = item->kind == ITEM_PASS && (number < first || number >= limit);
        number += item->kind == ITEM_PASS;
    }
    return pipeline_spell(edit->context, &pipeline);
}

static void append_reproducer(struct buffer *out, const struct document *document,
                              struct text old_string, struct text string)
{
    buffer_string(out, "{-#\n  external_resources: {\n    mlir_reproducer: {");
    for (size_t i = 0; i < document->reproducer.count; i++) {
        struct text entry = document->reproducer.items[i].text;
        bool is_pipeline = text_holds_place(entry, old_string.start);
        buffer_string(out, i ? ",\n      " : "\n      ");
        buffer_append(out, is_pipeline ? text_between(entry.start, old_string.start) : entry);
        buffer_append(out, is_pipeline ? string : NO_TEXT);
    }
    buffer_string(out, "\n    }\n  }\n#-}\n");
}

/* Some compilers print the reproducer again, and others leave it out. */
void run_leading_passes(struct edit *edit, struct target_list batch)
{
    struct document *document = edit->document;
    if (batch.items[batch.count - 1].number)
        refuse(edit);
    struct text leading = unquote(edit->context, spell_passes(edit, 0, batch.count));
    struct text rest = spell_passes(edit, batch.count, SIZE_MAX);
    struct text output =
        edit->tester->run_passes(edit->tester, edit->context, op_text(document->root), leading);
    struct text stale =
        pipeline_read(stage_parse(edit->context, document->registry, output)).string;
    struct buffer out = {.context = edit->context};
    if (stale.start) {
        buffer_append(&out, text_between(output.start, stale.start));
        buffer_append(&out, rest);
        buffer_append(&out, text_between(text_end(stale), text_end(output)));
    } else {
        buffer_append(&out, output);
        append_reproducer(&out, document, pipeline_read(document).string, rest);
    }
    edit->text = buffer_text(&out);
}
