/* Finds the members of all files, and gathers those of one name. */
#include "core/ir/symbol_table.h"
#include "core/link/linker.h"
#include "core/syntax/quoting.h"

enum {
    MAX_TABLE_DEPTH = 64 /* a deeper table is linked as a whole */
};

struct linked_symbol member_linkage(struct member *member)
{
    if (!member->has_linkage)
        member->symbol = op_is_symbol(member->op)
                             ? symbol_linkage(member->module->document, member->op)
                             : (struct linked_symbol){.linkage = LINKAGE_PUBLIC};
    member->has_linkage = true;
    return member->symbol;
}

/* A private table is its file's own, like any private symbol. */
static bool is_mergeable_table(struct member *member)
{
    struct document *document = member->module->document;
    const struct op *op = member->op;
    if (!op_has_regions(op) || op_has_trait(document, op, TRAIT_FUNCTION) || op->result_count ||
        op->use_count)
        return false;
    const struct region *body = op_regions(op);
    if (body->next || (body->first && (body->first->next || body->first->argument_count)))
        return false;
    return op_is_namespace(document, op) && member_linkage(member).linkage != LINKAGE_PRIVATE;
}

static struct member *add_member(struct linker *linker, struct module *module, struct op *op,
                                 struct member *holder)
{
    struct member *member = ARENA_NEW(linker->context, struct member);
    *member = (struct member){op, module, .holder = holder};
    module->has_values |= op->result_count != 0;
    VECTOR_PUSH(linker->context, &linker->members, member);
    if (holder)
        VECTOR_PUSH(linker->context, &holder->instance->members, member);
    return member;
}

/* Namesakes in one file would have references that mean either. */
static void enter(struct linker *linker, struct member *member, struct text key)
{
    struct table *table = member->holder->instance->table;
    struct interned *entry = intern_entry(linker->context, &table->names, key);
    struct name *name = entry->data;
    if (!name) {
        name = entry->data = ARENA_NEW(linker->context, struct name);
        *name = (struct name){table, .first = member};
        VECTOR_PUSH(linker->context, &linker->names, name);
    } else if (name->last->module != member->module) {
        name->last->next_namesake = member;
    } else if (op_is_symbol(member->op)) {
        fail_with_note(linker->context, member_place(member), member_place(name->last),
                       "it is defined here too", "'@%.*s' is defined twice in one file",
                       TEXT_SHOWN(key));
    } else {
        return;
    }
    member->name = name;
    name->last = member;
}

/* What tells a module from others: its name, or else its attributes. No text if it has neither. */
static struct text mark_of(struct document *document, const struct op *op)
{
    if (!op->parent || op->name != document->root->name)
        return NO_TEXT;
    if (op_is_symbol(op))
        return op_symbol(document, op);
    struct attribute_list attributes = op_written_record(document, op)->attributes;
    struct buffer keys = {.context = document->context};
    for (size_t i = 0; i < attributes.count; i++) {
        buffer_byte(&keys, 0);
        buffer_append(&keys, attributes.items[i].key);
    }
    return attributes.count ? buffer_finish(&keys) : NO_TEXT;
}

/* Tables without a name meet those that are written alike. No symbol's name holds a zero byte. */
static struct text key_of(struct linker *linker, struct member *member, bool is_table)
{
    struct document *document = member->module->document;
    if (op_is_symbol(member->op))
        return op_symbol(document, member->op);
    if (!is_table && op_repetition(document, member->op) != REPETITION_IS_INVALID)
        return NO_TEXT;
    struct buffer key = {.context = linker->context};
    buffer_append(&key, op_name(document, member->op)->text);
    buffer_byte(&key, 0);
    buffer_number(&key, is_table ? class_of_header(member->module, member->op) : 0);
    buffer_append(&key, mark_of(document, member->op));
    return buffer_finish(&key);
}

/* `earlier` is another instance of the table, or null. */
static void open_table(struct linker *linker, struct member *member, const struct member *earlier,
                       size_t depth)
{
    struct table *table =
        earlier ? earlier->instance->table : ARENA_NEW(linker->context, struct table);
    if (!earlier)
        VECTOR_PUSH(linker->context, &linker->tables, table);
    VECTOR_PUSH(linker->context, &table->instances, member);
    member->instance = ARENA_NEW(linker->context, struct instance);
    member->instance->table = table;
    const struct block *body = op_regions(member->op)->first;
    for (struct op *op = body ? body->first : NULL; op; op = op->next) {
        prefetch_op(op->next);
        struct member *inner = add_member(linker, member->module, op, member);
        bool is_table = depth < MAX_TABLE_DEPTH && is_mergeable_table(inner);
        struct text key = key_of(linker, inner, is_table);
        if (key.start)
            enter(linker, inner, key);
        if (!is_table || !inner->name)
            continue;
        const struct member *first = inner->name->first;
        bool is_like =
            first->instance && text_equal(op_name(first->module->document, first->op)->text,
                                          op_name(inner->module->document, op)->text);
        open_table(linker, inner, is_like ? first : NULL, depth + 1);
    }
}

/* The one `builtin.module` that is all of the file, or else the root, as in MLIR. */
static struct op *module_of(struct document *document)
{
    struct op *op = op_regions(document->root)->first->first;
    bool is_explicit = op && !op->next && op->name == document->root->name &&
                       op_region_count(op) == 1 &&
                       !(op_regions(op)->first && op_regions(op)->first->next);
    return is_explicit ? op : document->root;
}

static void list_nested_modules(struct linker *linker, struct document *document,
                                struct interner *marks)
{
    const struct block *body = op_regions(module_of(document))->first;
    for (const struct op *op = body ? body->first : NULL; op; op = op->next) {
        struct text mark = mark_of(document, op);
        if (mark.start)
            intern(linker->context, marks, mark);
    }
}

static bool holds_mark(struct document *document, const struct op *module, struct text mark)
{
    const struct block *body = op_regions(module)->first;
    for (const struct op *op = body ? body->first : NULL; op; op = op->next)
        if (text_equal(mark_of(document, op), mark))
            return true;
    return false;
}

/* A file's module is a member like any other if a file has its like as a member, as a test has its
 * transform script. */
void collect_members(struct linker *linker)
{
    struct interner nested = {0};
    bool has_marks = false;
    for (size_t i = 0; i < linker->module_count && !has_marks; i++)
        has_marks =
            mark_of(linker->modules[i].document, module_of(linker->modules[i].document)).start;
    for (size_t i = 0; has_marks && i < linker->module_count; i++)
        list_nested_modules(linker, linker->modules[i].document, &nested);
    for (size_t i = 0; i < linker->module_count; i++) {
        struct module *module = &linker->modules[i];
        struct op *op = module_of(module->document);
        struct text mark = nested.entries.count ? mark_of(module->document, op) : NO_TEXT;
        if (mark.start && interner_find(linker->context, &nested, mark) &&
            !holds_mark(module->document, op, mark))
            op = module->document->root;
        module->root = add_member(linker, module, op, NULL);
        open_table(linker, module->root, i ? linker->modules->root : NULL, 0);
    }
    interner_release(linker->context, &nested);
}

static void index_members(struct linker *linker, const struct member *holder)
{
    for (size_t i = 0; i < holder->instance->members.count; i++) {
        struct member *member = holder->instance->members.items[i];
        map_put(linker->context, &member->module->members, member->op, member);
        if (member->instance)
            index_members(linker, member);
    }
}

static struct member *namesake_elsewhere(struct linker *linker, const struct member *holder,
                                         struct text token)
{
    const struct name *name = interner_data(linker->context, &holder->instance->table->names,
                                            unquote(linker->context, token));
    for (struct member *member = name ? name->first : NULL; member; member = member->next_namesake)
        if (member_linkage(member).linkage != LINKAGE_PRIVATE)
            return member;
    return NULL;
}

/* The innermost member on the path; null if that leads to none. */
static struct member *find_target(struct linker *linker, const struct member *member,
                                  const struct op *user, struct text path)
{
    struct module *module = member->module;
    if (!map_count(&module->members))
        index_members(linker, module->root);
    struct text rest = path;
    struct op *symbol = symbol_take_first(module->document, user, &rest);
    struct member *target =
        symbol == module->root->op ? module->root
        : symbol                   ? map_get(&module->members, symbol)
                 : namesake_elsewhere(linker, member->holder ? member->holder : member,
                                      take_path_symbol(linker->context, &path));
    while (target && target->instance && rest.length) {
        struct text token = take_path_symbol(linker->context, &rest);
        symbol = target->module == module
                     ? symbol_in(module->document, target->op, unquote(linker->context, token))
                     : NULL;
        target =
            symbol ? map_get(&module->members, symbol) : namesake_elsewhere(linker, target, token);
    }
    return target;
}

const member_vector *member_targets(struct linker *linker, struct member *member)
{
    struct op *root = member->has_targets || !member->op->parent ? NULL : member->op;
    member->has_targets = true;
    for (struct op *op = root; op; op = member->instance ? NULL : walk_built(op, root)) {
        op_symbol_paths(member->module->document, op, &linker->paths);
        for (size_t i = 0; i < linker->paths.count; i++) {
            struct member *target = find_target(linker, member, op, linker->paths.items[i].text);
            if (target)
                VECTOR_PUSH(linker->context, &member->targets, target);
        }
    }
    return &member->targets;
}
