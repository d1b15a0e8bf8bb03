/* Takes the linker through its phases, and lays the result out around the first file's text. */
#include "core/link/link.h"

#include "core/link/definitions.h"
#include "core/link/writer.h"
#include "core/print/extent.h"
#include "core/syntax/printing.h"

static const struct block *top_block(const struct document *document)
{
    return op_regions(document->root)->first;
}

/* The start of the next line, if only blanks or a comment come before that. */
static const char *after_line(const struct document *document, const char *place)
{
    struct text rest = text_between(place, document->root->end);
    struct text line = text_trim(text_take_line(&rest));
    return !line.length || text_starts_with(line, TEXT("//")) ? rest.start : place;
}

/* After the last op or alias, unless only comments follow it. */
static const char *place_after(const struct document *document, const char *end)
{
    bool is_last = !document->resources.count && !document->reproducer.count &&
                   (!document->aliases.last || text_end(document->aliases.last->value) <= end);
    return is_last ? document->root->end : after_line(document, end);
}

static const char *end_of_ops(const struct document *document)
{
    const struct op *last = top_block(document)->last;
    return last ? place_after(document, last->end) : document->root->end;
}

/* After the first file's own leading aliases, or else before its first op and the comments above
 * that. */
static const char *start_of_ops(struct document *document)
{
    struct op *first = top_block(document)->first;
    if (!first)
        return document->root->end;
    first->flags |= OP_WITH_COMMENTS_ABOVE;
    const char *place = op_extent(document, first).start;
    first->flags &= (uint16_t)~OP_WITH_COMMENTS_ABOVE;
    for (const struct alias *alias = document->aliases.first; alias && alias->start < first->start;
         alias = alias->next)
        place = after_line(document, text_end(alias->value));
    return place;
}

static void write_lines(struct writer *writer, struct buffer *lines)
{
    if (lines->length) {
        end_line(writer);
        write_text(writer, buffer_text(lines));
    }
}

/* No alias or resource can stand in a module. */
static void check_may_wrap(const struct document *document, const struct table *table,
                           struct text ops)
{
    const char *place = NULL;
    for (const struct alias *alias = document->aliases.first; alias; alias = alias->next)
        place = !place && text_holds_place(ops, alias->start) ? alias->start : place;
    if (document->resources.count && text_holds_place(ops, document->resources.items->key.start))
        place = document->resources.items->key.start;
    if (place)
        fail_with_note(document->context, place, table->attributes.items->entry.key.start,
                       "this attribute needs one",
                       "this would stand inside the module that the result needs; move it above "
                       "the first op");
}

/* The first file has no module of its own, and gets one only if another's has attributes. */
static void write_implicit_module(struct writer *writer, struct cursor *cursor)
{
    const struct member *root = cursor->module->root;
    const struct table *table = root->instance->table;
    const char *end = end_of_ops(cursor->module->document);
    if (table->attributes.count) {
        check_may_wrap(cursor->module->document, table, text_between(cursor->at, end));
        end_line(writer);
        write_text(writer, TEXT("module attributes {"));
        write_added_attributes(writer, table);
        write_text(writer, TEXT("} {"));
        end_line(writer);
    }
    for (size_t i = 0; i < root->instance->members.count; i++)
        copy_member(writer, cursor, root->instance->members.items[i]);
    copy_to(writer, cursor, end);
    write_newcomers(writer, table, TEXT(""));
    if (table->attributes.count) {
        end_line(writer);
        write_text(writer, TEXT("}"));
        end_line(writer);
    }
}

static void write_framing(struct writer *writer, const char *pattern, struct text key)
{
    struct context *context = writer->relabeler->linker->context;
    write_text(writer, resource_framing(context, pattern, writer->newline, key));
}

static bool share_group(const struct resource *a, const struct resource *b)
{
    return a && text_equal(a->section, b->section) && text_equal(a->group, b->group);
}

/* They join the first file's last group while they are of its kind. MLIR reads any number of
 * blocks, so each other group gets one. */
static void write_resources(struct writer *writer, struct cursor *cursor,
                            const struct definitions *definitions)
{
    const struct document *document = cursor->module->document;
    const struct resource *previous = NULL;
    for (size_t i = 0; i < document->resources.count; i++)
        if (document->resources.items[i].key.start >= cursor->at && definitions->resources.count &&
            share_group(&document->resources.items[i], definitions->resources.items))
            previous = &document->resources.items[i];
    const char *const closing = "\n    }\n  }\n#-}\n";
    bool is_own_block = false;
    copy_to(writer, cursor, previous ? text_end(previous->text) : document->root->end);
    for (size_t i = 0; i < definitions->resources.count; i++) {
        const struct resource *resource = &definitions->resources.items[i];
        if (!share_group(previous, resource)) {
            write_framing(writer, is_own_block ? closing : "", NO_TEXT);
            copy_to(writer, cursor, document->root->end);
            end_line(writer);
            write_framing(writer, "\n{-#\n  @: {\n", resource->section);
            write_framing(writer, "    @: {", resource->group);
            is_own_block = true;
        }
        write_framing(writer, share_group(previous, resource) ? ",\n      @" : "\n      @",
                      resource->key);
        write_text(writer, resource->text);
        previous = resource;
    }
    write_framing(writer, is_own_block ? closing : "", NO_TEXT);
    copy_to(writer, cursor, document->root->end);
}

static void write_result(struct linker *linker, struct sink *sink)
{
    struct module *first = linker->modules;
    struct document *document = first->document;
    struct relabeler relabeler = {.linker = linker};
    struct writer writer = {&relabeler, sink, .newline = document->source->newline};
    struct cursor cursor = {first, .at = document->root->start};
    const char *start = start_of_ops(document);
    relabeler_prepare(&relabeler);
    struct definitions definitions = gather_definitions(&relabeler, start);
    copy_to(&writer, &cursor, start);
    write_lines(&writer, &definitions.leading);
    if (first->root->op->parent)
        write_table(&writer, &cursor, first->root);
    else
        write_implicit_module(&writer, &cursor);
    const char *end = end_of_ops(document);
    if (document->aliases.last && text_end(document->aliases.last->value) > end)
        end = after_line(document, text_end(document->aliases.last->value));
    copy_to(&writer, &cursor, end);
    write_lines(&writer, &definitions.trailing);
    write_resources(&writer, &cursor, &definitions);
}

/* The renaming that follows needs much memory of its own. */
static void release_names(struct linker *linker)
{
    for (size_t i = 0; i < linker->tables.count; i++)
        interner_release(linker->context, &linker->tables.items[i]->names);
    VECTOR_RELEASE(linker->context, &linker->names);
}

void link_documents(struct context *context, struct document *const *documents, size_t count,
                    bool takes_needed, struct sink *sink)
{
    struct linker linker = {context, arena_array(context, count, sizeof(struct module)), count,
                            .classes.context = context};
    for (size_t i = 0; i < count && !linker.classes.mixes_forms; i++) /* as in `"a.b"(` */
        linker.classes.mixes_forms = text_find(op_text(documents[i]->root), TEXT("\"(")) != NULL;
    for (size_t i = 0; i < count; i++) {
        linker.modules[i].document = documents[i];
        linker.modules[i].classifier = classifier_create(&linker.classes, documents[i]);
    }
    collect_members(&linker);
    if (takes_needed)
        find_needed(&linker);
    for (size_t i = 0; !takes_needed && i < linker.members.count; i++)
        linker.members.items[i]->is_needed = true;
    resolve_members(&linker);
    release_names(&linker);
    write_result(&linker, sink);
}
