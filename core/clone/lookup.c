/* Finds the values and symbols that a request names, as the text before the edit has them. */
#include "core/clone/editor.h"

static bool is_value(struct text spelling)
{
    return text_starts_with(spelling, TEXT("%"));
}

static value_name name_of(struct editor *editor, struct text spelling, size_t *number)
{
    struct lexer lexer;
    struct text name;
    lexer_init(&lexer, editor->context, spelling);
    read_value_use(&lexer, &name, number);
    return names_intern(&editor->document->value_names, name);
}

static void want(struct editor *editor, struct map *wanted, struct text spelling)
{
    size_t number;
    if (is_value(spelling))
        *map_place(editor->context, wanted, editor, name_of(editor, spelling, &number)) = editor;
}

static void index_value(struct editor *editor, const struct map *wanted, struct value *value)
{
    if (map_get_at(wanted, editor, value->name))
        *map_place(editor->context, &editor->named_values, value_block(value)->parent,
                   value->name) = value_group_start(value);
}

void index_named_values(struct editor *editor)
{
    const struct edit_request *request = editor->request;
    struct map wanted = {0};
    want(editor, &wanted, request->existing);
    for (size_t i = 0; i < request->mapping_count; i++) {
        want(editor, &wanted, request->mappings[i].from);
        want(editor, &wanted, request->mappings[i].to);
    }
    editor->used_mappings = arena_array(editor->context, request->mapping_count, sizeof(bool));
    if (!map_count(&wanted))
        return;
    FOR_EACH_NESTED_OP (op, editor->document->root) {
        for (size_t i = 0; i < op->result_count; i++)
            index_value(editor, &wanted, op_result(op, i));
        FOR_EACH_REGION (region, op)
            FOR_EACH_BLOCK (block, region)
                for (size_t i = 0; i < block->argument_count; i++)
                    index_value(editor, &wanted, &block->arguments[i].value);
    }
    map_release(editor->context, &wanted);
}

/* A later region of an op without a definition may see the arguments of an earlier one. */
static struct value *find_in_region(struct editor *editor, const struct region *region,
                                    value_name name)
{
    struct value *value = map_get_at(&editor->named_values, region, name);
    if (value || !op_shares_arguments(editor->document, region->parent))
        return value;
    value = map_get_at(&editor->named_values, op_regions(region->parent), name);
    return value && value->flags & VALUE_IN_HEADER ? value : NULL;
}

static struct value *find_value(struct editor *editor, struct text spelling, const struct op *from)
{
    size_t number;
    value_name name = name_of(editor, spelling, &number);
    for (; from->parent; from = op_parent(from)) {
        struct value *first = find_in_region(editor, from->parent->parent, name);
        if (first)
            return value_in_group(first, number);
    }
    return NULL;
}

struct value *require_value(struct editor *editor, struct text spelling, const struct op *from)
{
    struct value *value = find_value(editor, spelling, from);
    if (!value)
        fail_at(editor->context, op_place(editor->document, from),
                "no value '%.*s' is in scope here", TEXT_SHOWN(spelling));
    return value;
}

/* A function's body and the function itself see the same table, but a module's does not. */
static struct op *find_symbol(struct editor *editor, struct text path, const struct op *from)
{
    struct op *symbol = NULL;
    for (; from && !symbol; from = op_parent(from))
        symbol = symbol_lookup_path(editor->document, from, path);
    return symbol;
}

struct op *require_symbol(struct editor *editor, struct text path, const struct op *from)
{
    struct op *symbol = find_symbol(editor, path, from);
    if (!symbol)
        fail_at(editor->context, op_place(editor->document, from),
                "no symbol '%.*s' is in scope here", TEXT_SHOWN(path));
    return symbol;
}

/* Decodes the users while their text still tells their operands apart. */
static bool is_used_in(struct document *document, const struct op *root, const struct value *value)
{
    bool is_used = false;
    for (const struct op *op = root; op; op = walk_next(op, root)) {
        for (size_t i = 0; i < op->use_count; i++) {
            if (op_uses(op)[i].value == value) {
                op_record(document, op);
                is_used = true;
            }
        }
    }
    return is_used;
}

void seed_mapping(struct editor *editor, const struct op *original, const struct op *landing)
{
    for (size_t i = 0; i < editor->request->mapping_count; i++) {
        struct mapping_entry entry = editor->request->mappings[i];
        void *from = is_value(entry.from) ? (void *)find_value(editor, entry.from, original)
                                          : (void *)find_symbol(editor, entry.from, original);
        if (!from)
            continue;
        editor->used_mappings[i] = true;
        if (!is_value(entry.from)) {
            map_put(editor->context, &editor->cloner.mapping, from,
                    require_symbol(editor, entry.to, landing));
        } else if (is_used_in(editor->document, original, from)) {
            struct value *to = require_value(editor, entry.to, landing);
            if (to != from)
                add_heir(editor, from, to, false);
            map_put(editor->context, &editor->cloner.mapping, from, to);
        }
    }
}

void check_mappings_were_used(struct editor *editor)
{
    for (size_t i = 0; i < editor->request->mapping_count; i++)
        if (!editor->used_mappings[i])
            fail_at(editor->context, NULL, "--map: '%.*s' is in scope at none of the selected ops",
                    TEXT_SHOWN(editor->request->mappings[i].from));
}
