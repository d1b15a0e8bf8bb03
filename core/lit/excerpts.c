#include "core/lit/excerpts.h"

#include "core/lit/needs.h"
#include "core/lit/owners.h"

struct excerpts {
    struct cases cases;
    index_vector *own_lines; /* by case: those outside its ops, and those of a module's own text */
    index_vector shared_checks;
    index_vector scripts; /* and the cases that they need */
};

struct excerpts *excerpts_begin(const struct lit_test *test, struct document *document)
{
    struct context *context = document->context;
    struct excerpts *excerpts = ARENA_NEW(context, struct excerpts);
    struct cases *cases = &excerpts->cases;
    *cases = cases_begin(context, test, op_text(document->root));
    cases_add_with_owners(cases, document);
    excerpts->own_lines = arena_array(context, cases->items.count, sizeof *excerpts->own_lines);
    for (size_t i = 0; i < cases->lines.count; i++) {
        size_t owner =
            cases->lines.items[i].has_code ? cases->roles[i].holder : cases->roles[i].owner;
        const struct test_case *item = owner == NO_CASE ? NULL : &cases->items.items[owner];
        if (item && (item->is_module || i < item->top || i > item->bottom))
            VECTOR_PUSH(context, &excerpts->own_lines[owner], i);
        else if (!item && cases->lines.items[i].kind == COMMENT_CHECK)
            VECTOR_PUSH(context, &excerpts->shared_checks, i);
    }
    const bool *is_needed = find_needs_of_scripts(cases, document);
    for (size_t i = 0; is_needed && i < cases->items.count; i++)
        if (is_needed[i] && (!cases->items.items[i].is_module || cases->items.items[i].is_script))
            VECTOR_PUSH(context, &excerpts->scripts, i);
    return excerpts;
}

/* What a new file has of the cases. */
struct contents {
    index_vector indexes;
    struct map ops; /* by case */
};

static int compare_indexes(const void *a, const void *b)
{
    return ORDER_OF(*(const size_t *)a, *(const size_t *)b);
}

static void find_contents(const struct cases *cases, struct op *root, struct contents *contents)
{
    contents->indexes.count = 0;
    for (struct op *op = walk_next(root, root); op;) {
        size_t index = case_of(cases, op);
        if (index != NO_CASE) {
            VECTOR_PUSH(cases->context, &contents->indexes, index);
            map_put(cases->context, &contents->ops, &cases->items.items[index], op);
        }
        op = index != NO_CASE && cases->items.items[index].is_module ? walk_next(op, root)
                                                                     : walk_past(op, root);
    }
    VECTOR_SORT(&contents->indexes, compare_indexes);
}

/* Each goes into the copy of its module, in the order of the text. */
static void add_scripts(const struct excerpts *excerpts, struct rewriter *rewriter,
                        const struct contents *contents)
{
    const struct cases *cases = &excerpts->cases;
    for (size_t i = 0; i < excerpts->scripts.count; i++) {
        const struct test_case *item = &cases->items.items[excerpts->scripts.items[i]];
        const struct op *module = item->parent == NO_CASE
                                      ? rewriter->root
                                      : map_get(&contents->ops, &cases->items.items[item->parent]);
        if (map_get(&contents->ops, item) || !module || !(module->flags & OP_SHELL))
            continue;
        struct block *block = op_regions(module)->first;
        const char *end = text_end(cases->lines.items[item->last_line].text);
        for (struct op *op = item->op; op && op->start < end; op = op->next) {
            struct op *next = block->first;
            while (next && next->start < op->start)
                next = next->next;
            rewriter_clone(rewriter, op, next ? point_before(next) : point_at_end(block),
                           &(struct cloning){.options = CLONE_ALL});
        }
    }
}

/* With the blank line before them. */
static void add_lines(const struct cases *cases, index_vector *lines, size_t first, size_t last)
{
    for (size_t i = first - (first && line_is_blank(&cases->lines.items[first - 1])); i <= last;
         i++)
        VECTOR_PUSH(cases->context, lines, i);
}

/* In order, and with repeats. */
static index_vector find_lines(const struct excerpts *excerpts, const struct contents *contents,
                               struct rewriter *rewriter)
{
    const struct cases *cases = &excerpts->cases;
    struct dependencies needed = {0};
    index_vector lines = {0};
    for (size_t i = 0; i < contents->indexes.count; i++) {
        size_t index = contents->indexes.items[i];
        const struct test_case *item = &cases->items.items[index];
        if (!(((const struct op *)map_get(&contents->ops, item))->flags & OP_SHELL) ||
            !item->is_module)
            add_lines(cases, &lines, item->top, item->bottom);
        for (size_t j = 0; j < excerpts->own_lines[index].count; j++)
            add_lines(cases, &lines, excerpts->own_lines[index].items[j],
                      excerpts->own_lines[index].items[j]);
    }
    for (size_t i = 0; i < excerpts->shared_checks.count; i++)
        add_lines(cases, &lines, excerpts->shared_checks.items[i],
                  excerpts->shared_checks.items[i]);
    dependencies_add(rewriter->document, &needed, rewriter->root);
    for (size_t i = 0; i < needed.aliases.count; i++) {
        size_t line = line_at(&cases->lines, needed.aliases.items[i]->start);
        add_lines(cases, &lines, line, line);
    }
    dependencies_release(cases->context, &needed);
    VECTOR_SORT(&lines, compare_indexes);
    return lines;
}

static size_t renumbered(const struct cases *part, const struct cases *all, size_t index)
{
    return index == NO_CASE ? NO_CASE : case_of(part, all->items.items[index].op);
}

static struct cases copy_part(const struct cases *all, const index_vector *indexes,
                              const index_vector *lines)
{
    struct context *context = all->context;
    struct cases part = {context, all->test,
                         .roles = arena_array(context, lines->count, sizeof *part.roles)};
    for (size_t i = 0; i < indexes->count; i++)
        map_put_size(context, &part.numbers, all->items.items[indexes->items[i]].op->start, i + 1);
    VECTOR_RESERVE(context, &part.lines, lines->count);
    for (size_t i = 0; i < lines->count; i++) {
        struct line_role role = all->roles[lines->items[i]];
        if (i && lines->items[i] == lines->items[i - 1])
            continue;
        part.roles[part.lines.count] =
            (struct line_role){renumbered(&part, all, role.owner),
                               renumbered(&part, all, role.holder), role.names_case};
        part.lines.items[part.lines.count++] = all->lines.items[lines->items[i]];
    }
    for (size_t i = 0; i < indexes->count; i++) {
        struct test_case item = all->items.items[indexes->items[i]];
        size_t *bounds[] = {&item.top, &item.first_line, &item.last_line, &item.bottom};
        for (size_t j = 0; j < COUNT_OF(bounds); j++)
            *bounds[j] = line_at(&part.lines, all->lines.items[*bounds[j]].text.start);
        size_t limit = i + 1;
        while (limit < indexes->count && indexes->items[limit] < item.member_limit)
            limit++;
        item.member_limit = limit;
        item.parent = renumbered(&part, all, item.parent);
        VECTOR_PUSH(context, &part.items, item);
    }
    return part;
}

struct excerpt excerpt_of(struct excerpts *excerpts, struct rewriter *rewriter,
                          const match_vector *selection)
{
    const struct cases *cases = &excerpts->cases;
    struct contents contents = {0};
    struct excerpt excerpt = {.cases = *cases};
    bool needs_scripts = false;
    find_contents(cases, rewriter->root, &contents);
    for (size_t i = 0; i < selection->count; i++) {
        size_t index = case_of(cases, selection->items[i].op);
        const struct test_case *item = index == NO_CASE ? NULL : &cases->items.items[index];
        bool is_there = item && !item->is_run && map_get(&contents.ops, item);
        excerpt.has_case |= is_there;
        needs_scripts |= is_there && !item->is_script;
    }
    if (needs_scripts) {
        add_scripts(excerpts, rewriter, &contents);
        find_contents(cases, rewriter->root, &contents);
    }
    excerpt.is_whole = contents.indexes.count == cases->items.count;
    if (excerpt.has_case && !excerpt.is_whole) {
        index_vector lines = find_lines(excerpts, &contents, rewriter);
        excerpt.cases = copy_part(cases, &contents.indexes, &lines);
        VECTOR_RELEASE(cases->context, &lines);
    }
    VECTOR_RELEASE(cases->context, &contents.indexes);
    map_release(cases->context, &contents.ops);
    return excerpt;
}
