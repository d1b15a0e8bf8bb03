#include "core/link/relabeling.h"

#include "core/rewrite/rewriter.h"
#include "core/stage/stage.h"

struct text name_with_suffix(struct context *context, struct text name, size_t suffix)
{
    bool is_number = text_has(TEXT("%#!"), *name.start) && byte_is(name.start[1], BYTE_DIGIT);
    return arena_format(context, "%c%s%.*s_%zu", *name.start, is_number ? "_" : "",
                        (int)name.length - 1, name.start + 1, suffix);
}

static int compare_patches(const void *a, const void *b)
{
    return ORDER_OF((*(const struct patch *const *)a)->original.start,
                    (*(const struct patch *const *)b)->original.start);
}

/* A renaming changes nothing but tokens, so its patches are all that it does to the text. */
static void take_patches(struct context *context, struct module *module)
{
    struct op *root = module->document->root;
    for (struct op *op = root; op;
         op = op->flags & OP_DIRTY ? walk_built(op, root) : walk_past(op, root))
        for (const struct patch *patch = op_edits(module->document, op)->patches; patch;
             patch = patch->older)
            VECTOR_PUSH(context, &module->patches, patch);
    VECTOR_SORT(&module->patches, compare_patches);
}

/* Returns the end of the module's members, which start at `first`. */
static size_t prepare_module(struct relabeler *relabeler, struct module *module, size_t first)
{
    struct linker *linker = relabeler->linker;
    struct rewriter rewriter = rewriter_begin(module->document);
    bool renames = false;
    module->meets_values = relabeler->values.entries.count != 0;
    for (; first < linker->members.count && linker->members.items[first]->module == module;
         first++) {
        struct member *member = linker->members.items[first];
        if (first + STEPS_AHEAD < linker->members.count)
            prefetch_op(linker->members.items[first + STEPS_AHEAD]->op);
        if (member->new_name.start)
            rewriter_rename_symbol(&rewriter, member->op,
                                   (struct name_pattern){TEXT("{name}"), .name = member->new_name});
        renames |= member->new_name.start != NULL;
        for (size_t i = 0;
             module->has_values && i < member->op->result_count && *member->op->start == '%'; i++) {
            struct text name = value_spelling(module->document, op_result(member->op, i));
            struct interned *entry = intern_entry(linker->context, &relabeler->values,
                                                  text_between(name.start, suffix_end(name.start)));
            entry->data = entry->data ? entry->data : module;
        }
    }
    if (renames) {
        rewriter_commit(&rewriter);
        take_patches(linker->context, module);
    }
    return first;
}

void relabeler_prepare(struct relabeler *relabeler)
{
    struct linker *linker = relabeler->linker;
    for (size_t i = 0; i < COUNT_OF(relabeler->buffers); i++)
        relabeler->buffers[i].context = linker->context;
    for (size_t i = 0, first = 0, distinct_count = 0; i < linker->module_count; i++) {
        struct module *module = &linker->modules[i];
        bool has_some = text_find(op_text(module->document->root), TEXT("distinct")) != NULL;
        size_t count = has_some ? first_free_distinct(module->document) : 0;
        module->first_distinct = count ? distinct_count : 0;
        if (__builtin_add_overflow(distinct_count, count, &distinct_count))
            fail_at(linker->context, module->document->root->start,
                    "the numbers of the distinct attributes are too large to be kept apart");
        first = prepare_module(relabeler, module, first);
    }
}

/* Builds a text with some parts replaced. */
struct replacer {
    struct buffer *out;
    struct text text;
    const char *from;
};

static struct replacer replacer_of(struct buffer *out, struct text text)
{
    out->length = 0;
    return (struct replacer){out, text, text.start};
}

static void replace(struct replacer *replacer, struct text original, struct text replacement)
{
    buffer_append(replacer->out, text_between(replacer->from, original.start));
    buffer_append(replacer->out, replacement);
    replacer->from = text_end(original);
}

/* The scanner reads ahead. */
static struct text replaced_text(struct replacer *replacer)
{
    if (replacer->from == replacer->text.start)
        return replacer->text;
    buffer_append(replacer->out, text_between(replacer->from, text_end(replacer->text)));
    return stage_text(replacer->out);
}

static struct text with_patches(const struct module *module, struct replacer replacer)
{
    size_t low = 0;
    for (size_t high = module->patches.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (module->patches.items[middle]->original.start < replacer.text.start)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < module->patches.count; low++) {
        const struct patch *patch = module->patches.items[low];
        if (!text_holds_place(replacer.text, patch->original.start))
            break;
        if (patch->original.start >= replacer.from)
            replace(&replacer, patch->original, patch->replacement);
    }
    return replaced_text(&replacer);
}

static const struct text *new_reference(struct module *module, const struct reference_scan *scan)
{
    struct document *document = module->document;
    if (scan->kind == REFERENCE_ALIAS)
        return map_get(&module->new_aliases, aliases_find(&document->aliases, scan->text));
    const struct resource *resource =
        scan->kind >= REFERENCE_RESOURCE && map_count(&module->new_keys)
            ? resource_find(document, scan->text)
            : NULL;
    bool is_meant =
        resource && (scan->kind == REFERENCE_RESOURCE || !text_is(resource->group, "builtin"));
    return is_meant ? map_get(&module->new_keys, resource) : NULL;
}

static struct text with_new_references(struct module *module, struct replacer replacer)
{
    struct reference_scan scan = references_in(replacer.out->context, replacer.text);
    while ((map_count(&module->new_aliases) || map_count(&module->new_keys)) &&
           reference_next(&scan)) {
        const struct text *name = new_reference(module, &scan);
        if (name)
            replace(&replacer, scan.text, *name);
    }
    return replaced_text(&replacer);
}

/* A name that an earlier file defines beside its symbols is in scope in all that comes after. */
static struct text new_value(struct relabeler *relabeler, struct module *module, struct text name)
{
    struct context *context = relabeler->linker->context;
    const struct module *owner = interner_data(context, &relabeler->values, name);
    if (!owner || owner >= module)
        return name;
    const struct text *known = interner_data(context, &module->new_values, name);
    if (known)
        return *known;
    struct text fresh;
    size_t suffix = (size_t)(module - relabeler->linker->modules);
    do
        fresh = name_with_suffix(context, name, suffix++);
    while (interner_find(context, &relabeler->values, fresh) ||
           interner_find(context, &module->document->value_names.spellings, text_after(fresh, 1)));
    intern_entry(context, &relabeler->values, fresh)->data = module;
    intern_entry(context, &module->new_values, arena_text(context, name))->data =
        arena_copy(context, &fresh, 1, sizeof fresh);
    return fresh;
}

static struct text with_new_numbers(struct relabeler *relabeler, struct module *module,
                                    struct replacer replacer)
{
    struct scanner scanner = scanner_of(replacer.out->context, replacer.text);
    unsigned wanted =
        (module->first_distinct ? LEXEME_WORD : 0) | (module->meets_values ? LEXEME_NAME : 0);
    while (wanted && scanner_next(&scanner, wanted)) {
        size_t number;
        if (*scanner.text.start == '%') {
            struct text name = text_between(scanner.text.start, suffix_end(scanner.text.start));
            replace(&replacer, name, new_value(relabeler, module, name));
        } else if (text_is(scanner.text, "distinct") && scanner_accept(&scanner, '[') &&
                   scanner_next(&scanner, LEXEME_TOKENS) && text_to_size(scanner.text, &number)) {
            replace(&replacer, scanner.text, NO_TEXT);
            buffer_number(replacer.out, module->first_distinct + number);
        }
    }
    return replaced_text(&replacer);
}

struct text relabel(struct relabeler *relabeler, struct module *module, struct text text)
{
    text = with_patches(module, replacer_of(&relabeler->buffers[0], text));
    text = with_new_references(module, replacer_of(&relabeler->buffers[1], text));
    return with_new_numbers(relabeler, module, replacer_of(&relabeler->buffers[2], text));
}
