/* Removes the aliases and resources that no text names any more. */
#include "core/rewrite/internal.h"
#include "core/rewrite/lists.h"
#include "core/syntax/locations.h"

void rewriter_sweep(struct rewriter *rewriter, unsigned kinds, struct text text)
{
    rewriter->log.sweeps |= kinds & ~(unsigned)SWEEP_NAMED_BLOBS;
    if (kinds & SWEEP_NAMED_BLOBS)
        dependencies_add_text(rewriter->document, &rewriter->log.dropped, text);
    if (text.start)
        dependencies_add_text(rewriter->document, &rewriter->log.swept, text);
}

struct text rewriter_define_alias(struct rewriter *rewriter, struct text stem, struct text value)
{
    struct document *document = rewriter->document;
    size_t *number = map_place_size(rewriter->context, &rewriter->log.next_numbers, document, 0);
    struct buffer spelling = {.context = rewriter->context};
    do {
        spelling.length = 0;
        buffer_append(&spelling, stem);
        buffer_number(&spelling, ++*number);
    } while (aliases_find(&document->aliases, buffer_text(&spelling)));
    size_t length = spelling.length;
    memset(buffer_extend(&spelling, SOURCE_PADDING), 0, SOURCE_PADDING);
    struct text name = {buffer_finish(&spelling).start, length};
    aliases_define(&document->aliases, name, value);
    document->aliases.last->start = document->root->end;
    VECTOR_PUSH(rewriter->context, &rewriter->log.new_aliases, name);
    return name;
}

/* After the last line that is no comment, so that they stay before a resource block or a marker. */
static void write_new_aliases(struct rewriter *rewriter)
{
    struct document *document = rewriter->document;
    const char *place = op_regions(document->root)->first->first->end;
    FOR_EACH_OP (op, op_regions(document->root)->first)
        if (!(op->flags & OP_INSERTED))
            place = op->end;
    for (const struct alias *alias = document->aliases.first; alias; alias = alias->next)
        if (source_holds(document->source, alias->value.start) && text_end(alias->value) > place)
            place = text_end(alias->value);
    struct text rest = text_between(place, document->root->end);
    struct text line = text_take_line(&rest);
    struct buffer out = {.context = rewriter->context};
    bool is_ended = rest.start != text_end(line);
    for (size_t i = 0; i < rewriter->log.new_aliases.count; i++) {
        struct text name = rewriter->log.new_aliases.items[i];
        buffer_append(&out, is_ended ? NO_TEXT : document->source->newline);
        buffer_append(&out, name);
        buffer_string(&out, " = ");
        buffer_append(&out, aliases_find(&document->aliases, name)->value);
        buffer_append(&out, is_ended ? document->source->newline : NO_TEXT);
    }
    op_patch(document, document->root, (struct text){rest.start, 0}, buffer_finish(&out));
}

/* With its line, if that holds nothing else but a comment. */
static struct text with_line(const struct op *root, struct text text)
{
    const char *start = text.start;
    const char *end = text_end(text);
    while (start > root->start && (start[-1] == ' ' || start[-1] == '\t'))
        start--;
    while (end < root->end && (*end == ' ' || *end == '\t'))
        end++;
    if (text_starts_with(text_between(end, root->end), TEXT("//")))
        end = lexer_comment_end(end, root->end);
    end += end < root->end && *end == '\r';
    bool is_alone =
        (start == root->start || start[-1] == '\n') && (end == root->end || *end == '\n');
    return is_alone ? text_between(start, end + (end < root->end)) : text;
}

static bool is_swept(const struct rewriter *rewriter, const void *definition)
{
    return rewriter->log.sweeps & SWEEP_ALL || map_get(&rewriter->log.swept.members, definition);
}

/* A dump has an alias for each op, so neighbours share a patch. None may reach over the changed
 * copy that is inserted before an alias. */
static void erase_aliases(struct rewriter *rewriter, const struct dependencies *needed)
{
    struct document *document = rewriter->document;
    struct map insertions = {0};
    for (const struct patch *earlier = op_edits(document, document->root)->patches; earlier;
         earlier = earlier->older)
        if (!earlier->original.length)
            map_add(rewriter->context, &insertions, earlier->original.start);
    struct patch *patch = NULL;
    for (const struct alias *alias = document->aliases.first; alias; alias = alias->next) {
        bool is_location = rewriter->log.sweeps & SWEEP_LOCATIONS && alias_is_location(alias);
        if ((!is_location && !is_swept(rewriter, alias)) || map_get(&needed->members, alias) ||
            !source_holds(document->source, alias->value.start))
            continue;
        struct text text =
            with_line(document->root, text_between(alias->start, text_end(alias->value)));
        if (map_get(&insertions, alias->start))
            patch = op_patch(document, document->root, text_between(alias->start, text_end(text)),
                             TEXT(""));
        else if (patch && text_end(patch->original) == text.start)
            patch->original.length += text.length;
        else
            patch = op_patch(document, document->root, text, TEXT(""));
    }
    map_release(rewriter->context, &insertions);
}

/* Each of `lists` was all that stood in some `key: {...}`, and becomes that entry. */
static void widen_to_entries(const struct op *root, text_vector *lists)
{
    for (size_t i = 0; i < lists->count; i++) {
        struct text list = lists->items[i];
        const char *key = mark_before(root, mark_before(root, mark_before(root, list.start)));
        bool is_quoted = *key == '"';
        while (is_quoted ? key[-1] != '"' : byte_is(key[-1], BYTE_IDENTIFIER))
            key--;
        lists->items[i] = text_between(key - is_quoted, mark_after(root, text_end(list)) + 1);
    }
}

/* The text around a list is widened only where it has the usual shape. */
static void cut_resources(struct document *document, text_vector *items)
{
    struct op *root = document->root;
    for (int level = 0; level < 3; level++) {
        cut_list_items(document, root, items);
        size_t count = 0;
        for (size_t i = 0; i < items->count; i++) {
            struct text list = items->items[i];
            const char *open = mark_before(root, list.start);
            if (level < 2 && *open == '{' && *mark_before(root, open) == ':')
                items->items[count++] = list;
            else if (level == 2 && text_ends_with(text_between(root->start, open + 1), TEXT("{-#")))
                op_patch(
                    document, root,
                    with_line(root, text_between(open - 2, mark_after(root, text_end(list)) + 3)),
                    TEXT(""));
            else
                op_patch(document, root, list, TEXT(""));
        }
        items->count = count;
        widen_to_entries(root, items);
    }
}

static void erase_resources(struct rewriter *rewriter, const struct dependencies *needed)
{
    struct document *document = rewriter->document;
    text_vector items = {0};
    bool has_warned = false;
    for (size_t i = 0; i < document->resources.count; i++) {
        const struct resource *resource = &document->resources.items[i];
        const struct resource *counting = resource_find(document, resource->key);
        if (!text_is(resource->section, "dialect_resources") ||
            (map_get(&needed->members, counting) &&
             !map_get(&rewriter->log.dropped.members, counting)))
            continue;
        if (is_swept(rewriter, counting)) {
            VECTOR_PUSH(rewriter->context, &items, resource->text);
        } else if (!has_warned && map_get(&rewriter->log.orphaned.members, counting)) {
            warn_at(rewriter->context, resource->key.start,
                    "nothing names this blob any more; --strip unused removes it");
            has_warned = true;
        }
    }
    cut_resources(document, &items);
    VECTOR_RELEASE(rewriter->context, &items);
}

/* Spares most runs the pass over all text. */
static bool has_candidates(const struct rewriter *rewriter)
{
    const struct document *document = rewriter->document;
    const struct log *log = &rewriter->log;
    if (map_count(&log->swept.members) || log->orphaned.resources.count ||
        (log->sweeps & SWEEP_ALL && (document->aliases.first || document->resources.count)))
        return true;
    for (const struct alias *alias = document->aliases.first; alias && log->sweeps;
         alias = alias->next)
        if (alias_is_location(alias))
            return true;
    return false;
}

/* Spares a dump the scan of its ops: whether only location aliases are swept, all are named as MLIR
 * names them, and ops name them only as their whole location. */
static bool sweeps_plain_locations(const struct rewriter *rewriter)
{
    const struct document *document = rewriter->document;
    const struct log *log = &rewriter->log;
    if (log->sweeps != SWEEP_LOCATIONS || map_count(&log->swept.members) ||
        log->orphaned.resources.count || log->changes.count || log->displaced.count)
        return false;
    for (const struct alias *alias = document->aliases.first; alias; alias = alias->next)
        if (alias_is_location(alias) && memcmp(alias->start, "#loc", 4) != 0)
            return false;
    FOR_EACH_OP (op, op_regions(document->root)->first) {
        const char *at = op->start;
        for (; (at = text_find(text_between(at, op->end), TEXT("#loc"))); at++)
            if (!ends_with_location_keyword(text_between(op->start, at)))
                return false;
    }
    return true;
}

void sweep_definitions(struct rewriter *rewriter)
{
    struct document *document = rewriter->document;
    struct log *log = &rewriter->log;
    if (!edits_document(rewriter))
        return;
    if (log->new_aliases.count && !(log->sweeps & SWEEP_LOCATIONS))
        write_new_aliases(rewriter);
    for (size_t i = 0; document->resources.count && i < log->report.erased.count; i++)
        dependencies_add(document, &log->orphaned, log->report.erased.items[i]);
    if (!has_candidates(rewriter))
        return;
    struct dependencies needed = {.omits_locations = log->sweeps & SWEEP_LOCATIONS};
    /* The metadata of fused locations goes with them. */
    for (struct alias *alias = document->aliases.first; alias; alias = alias->next)
        if (needed.omits_locations && alias_is_location(alias) &&
            text_find(alias->value, TEXT("fused")))
            dependencies_add_alias(document, &log->swept, alias);
    if (!sweeps_plain_locations(rewriter))
        dependencies_add(document, &needed, document->root);
    for (struct alias *alias = document->aliases.first; alias; alias = alias->next)
        if (!(needed.omits_locations && alias->start == document->root->end) &&
            (!source_holds(document->source, alias->value.start) ||
             !(is_swept(rewriter, alias) || (needed.omits_locations && alias_is_location(alias)))))
            dependencies_add_alias(document, &needed, alias);
    erase_aliases(rewriter, &needed);
    erase_resources(rewriter, &needed);
    dependencies_release(rewriter->context, &needed);
}
