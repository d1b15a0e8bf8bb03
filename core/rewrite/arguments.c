/* Adds and erases block arguments, and spells the labels that follow. */
#include "core/rewrite/internal.h"
#include "core/rewrite/lists.h"

void log_reshaped(struct rewriter *rewriter, struct block *block)
{
    note_edit(rewriter);
    op_edit(rewriter->document, block->parent->parent);
    if (map_add(rewriter->context, &rewriter->log.reshaped, block))
        VECTOR_PUSH(rewriter->context, &rewriter->log.reshaped_blocks, block);
}

static void move_argument(struct rewriter *rewriter, const struct argument *from,
                          struct argument *to)
{
    struct log *log = &rewriter->log;
    *to = *from;
    FOR_EACH_USE (use, &to->value)
        use->value = &to->value;
    size_t number = map_get_size(&log->replacement_numbers, &from->value);
    if (number) {
        log->replacements.items[number - 1].value = &to->value;
        map_put_size(rewriter->context, &log->replacement_numbers, &to->value, number);
    }
}

struct argument *make_arguments(struct rewriter *rewriter, struct block *block, size_t first,
                                struct text_list types)
{
    struct context *context = rewriter->context;
    const struct op *parent = block->parent->parent;
    if (types.count > MAX_VALUE_NUMBER - first)
        fail_at(context, op_place(rewriter->document, parent), "too many arguments");
    struct argument *arguments = arena_array(context, types.count, sizeof *arguments);
    bool is_in_header = !block->label && !(parent->flags & OP_GENERIC);
    for (size_t i = 0; i < types.count; i++) {
        struct text type = types.items[i];
        struct value value = {NULL, NO_NAME, (first + i) & MAX_VALUE_NUMBER,
                              VALUE_ARGUMENT | VALUE_NEW | VALUE_ADDED};
        value.flags |= is_in_header ? VALUE_IN_HEADER : 0;
        arguments[i] = (struct argument){
            value, block, arena_format(context, "%%$: %.*s", (int)type.length, type.start).start};
        VECTOR_PUSH(context, &rewriter->log.new_arguments, &arguments[i].value);
    }
    log_reshaped(rewriter, block);
    return arguments;
}

/* A block's arguments are one array, so they all move to a longer one. */
void join_added_arguments(struct rewriter *rewriter)
{
    struct log *log = &rewriter->log;
    for (size_t i = 0; i < log->new_arguments.count; i++)
        if (log->new_arguments.items[i]->name == NO_NAME)
            rewriter_name_like(rewriter, log->new_arguments.items[i], NULL);
    log->new_arguments.count = 0;
    for (size_t i = 0; i < log->additions.count; i++) {
        struct addition addition = log->additions.items[i];
        struct block *block = addition.arguments->block;
        size_t added_count = map_get_size(&log->added_counts, block);
        if (added_count) {
            struct argument *all =
                arena_array(rewriter->context, block->argument_count + added_count, sizeof *all);
            for (size_t j = 0; j < block->argument_count; j++)
                move_argument(rewriter, &block->arguments[j], &all[j]);
            block->arguments = all;
            map_put_size(rewriter->context, &log->added_counts, block, 0);
        }
        for (size_t j = 0; j < addition.count; j++)
            move_argument(rewriter, &addition.arguments[j],
                          &block->arguments[block->argument_count++]);
    }
    log->additions.count = 0;
}

void append_added_arguments(struct document *document, struct buffer *out,
                            const struct block *block)
{
    for (size_t i = 0, count = 0; i < block->argument_count; i++) {
        const struct argument *argument = &block->arguments[i];
        if ((argument->value.flags & (VALUE_ADDED | VALUE_ERASED)) != VALUE_ADDED)
            continue;
        buffer_separate(out, count++);
        value_append(document, out, &argument->value);
        buffer_string(out, argument->place + strlen("%$"));
    }
}

void patch_argument_list(struct rewriter *rewriter, const struct block *block, struct text list)
{
    struct document *document = rewriter->document;
    struct op *op = block->parent->parent;
    text_vector erased = {0};
    const char *end = list.start;
    bool has_others = false;
    for (size_t i = 0; i < block->argument_count; i++) {
        unsigned flags = block->arguments[i].value.flags;
        struct text item = flags & VALUE_ADDED ? NO_TEXT : take_list_item(rewriter->context, &list);
        end = item.length ? text_end(item) : end;
        has_others |= item.length && !(flags & VALUE_ERASED);
        if (item.length && flags & VALUE_ERASED)
            VECTOR_PUSH(rewriter->context, &erased, item);
    }
    cut_list_items(document, op, &erased);
    if (erased.count)
        op_patch(document, op, erased.items[0], TEXT(""));
    VECTOR_RELEASE(rewriter->context, &erased);
    struct buffer added = {.context = rewriter->context};
    buffer_string(&added, has_others ? ", " : "");
    size_t length = added.length;
    append_added_arguments(document, &added, block);
    if (added.length != length) {
        buffer_string(&added, !has_others && text_trim(list).length ? ", " : "");
        op_patch(document, op, (struct text){end, 0}, buffer_finish(&added));
    }
    buffer_release(&added);
}

static bool has_arguments(const struct block *block)
{
    for (size_t i = 0; i < block->argument_count; i++)
        if (!(block->arguments[i].value.flags & VALUE_ERASED))
            return true;
    return false;
}

/* `(...):` or `:`, for a block whose arguments were all added. */
static struct text finish_label(struct document *document, struct buffer *out,
                                const struct block *block)
{
    buffer_string(out, has_arguments(block) ? "(" : "");
    append_added_arguments(document, out, block);
    buffer_string(out, has_arguments(block) ? "):" : ":");
    return buffer_finish(out);
}

static void patch_label(struct rewriter *rewriter, const struct block *block)
{
    struct op *op = block->parent->parent;
    const char *name_end = text_end(label_name(block->label));
    const char *end = block->label + block->label_length;
    const char *open = mark_after(op, name_end);
    struct buffer out = {.context = rewriter->context};
    if (*open == '(' && has_arguments(block))
        patch_argument_list(rewriter, block, text_between(open + 1, mark_before(op, end - 1)));
    else
        op_patch(rewriter->document, op, text_between(name_end, end),
                 finish_label(rewriter->document, &out, block));
}

/* `labels` holds those of the region, and for each stem the last suffix. */
static void append_free_label(struct buffer *out, struct interner *labels, struct text stem)
{
    struct context *context = out->context;
    struct text name = stem;
    if (interner_find(context, labels, stem)) {
        size_t number = intern(context, labels, stem);
        if (!labels->entries.items[number].data)
            labels->entries.items[number].data = ARENA_NEW(context, size_t);
        size_t *suffix = labels->entries.items[number].data;
        do
            name =
                arena_format(context, "^%s%.*s_%zu", byte_is(stem.start[1], BYTE_DIGIT) ? "bb" : "",
                             (int)stem.length - 1, stem.start + 1, ++*suffix);
        while (interner_find(context, labels, name));
    }
    intern(context, labels, name);
    buffer_append(out, name);
}

/* For the blocks that have none in the text. */
static void write_labels(struct rewriter *rewriter, struct region *region)
{
    struct document *document = rewriter->document;
    struct interner labels = {0};
    struct buffer out = {.context = rewriter->context};
    FOR_EACH_BLOCK (block, region)
        if (block->label && !block->is_inserted)
            intern(rewriter->context, &labels, label_name(block->label));
    if (!region->first->label && region->parent->flags & OP_GENERIC &&
        has_arguments(region->first)) {
        buffer_append(&out, document->source->newline);
        buffer_append(&out, source_indentation(document->source, region->parent->start));
        append_free_label(&out, &labels, TEXT("^bb0"));
        op_patch(document, region->parent, (struct text){region->start + 1, 0},
                 finish_label(document, &out, region->first));
    }
    FOR_EACH_BLOCK (block, region) {
        if (!block->is_inserted)
            continue;
        append_free_label(&out, &labels, label_name(block->label));
        struct text label = finish_label(document, &out, block);
        block->label = label.start;
        block->label_length = (uint32_t)label.length;
    }
    interner_release(rewriter->context, &labels);
}

void spell_labels(struct rewriter *rewriter)
{
    struct log *log = &rewriter->log;
    for (size_t i = 0; i < log->reshaped_blocks.count; i++) {
        struct block *block = log->reshaped_blocks.items[i];
        for (size_t number = 0; number < block->argument_count; number++)
            if (block->arguments[number].value.flags & VALUE_ERASED)
                FOR_EACH_USE (use, &block->arguments[number].value)
                    fail_with_note(rewriter->context, block->arguments[number].place,
                                   use_place(use), "it is used here",
                                   "cannot erase this argument while it is used");
        if (block->label && !block->is_inserted)
            patch_label(rewriter, block);
        else if (map_add(rewriter->context, &log->reshaped, block->parent))
            write_labels(rewriter, block->parent);
    }
}
