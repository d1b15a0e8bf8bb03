/* Decides, for the members of each name, which one stays and which get other names. */
#include "core/dialect/initializers.h"
#include "core/link/linker.h"

static _Noreturn void fail_conflict(struct linker *linker, const struct member *earlier,
                                    const struct member *later, const char *what)
{
    const struct document *document = later->module->document;
    bool is_symbol = op_is_symbol(later->op);
    struct text name =
        is_symbol ? op_symbol(document, later->op) : op_name(document, later->op)->text;
    fail_with_note(linker->context, member_place(later), member_place(earlier), "the other is here",
                   "'%s%.*s' %s", is_symbol ? "@" : "", TEXT_SHOWN(name), what);
}

static bool are_written_alike(struct member *a, struct member *b)
{
    return class_of_op(a->module->classifier, a->op) == class_of_op(b->module->classifier, b->op);
}

static void check_definitions(struct linker *linker, struct member *earlier, struct member *later)
{
    if (earlier->symbol.is_appending || later->symbol.is_appending)
        fail_conflict(linker, earlier, later, "is appending, and --link joins no arrays");
    if (member_identity(linker, earlier) == member_identity(linker, later))
        return;
    fail_conflict(linker, earlier, later,
                  !op_is_symbol(later->op) ? "contradicts that of an earlier file"
                  : are_written_alike(earlier, later)
                      ? "has two public definitions, which use private symbols that are mutable or "
                        "differ; rename one, or make it private"
                      : "has two public definitions that differ; rename one, or make it private");
}

static void check_types(struct linker *linker, struct member *earlier, struct member *later)
{
    struct text type = symbol_link_type(earlier->module->document, earlier->op);
    bool are_declared =
        earlier->symbol.linkage == LINKAGE_DECLARED && later->symbol.linkage == LINKAGE_DECLARED;
    bool agree =
        type.start && text_equal(type, symbol_link_type(later->module->document, later->op));
    if (!agree && !are_written_alike(earlier, later))
        fail_conflict(linker, earlier, later,
                      "has another type, or is another kind of symbol, than in an earlier file");
    if (are_declared && !is_declared_by_type_alone(later->module->document, later->op) &&
        !are_written_alike(earlier, later))
        fail_conflict(linker, earlier, later, "has two declarations that differ");
}

/* Of two that are not private. Returns the one that stays. */
static struct member *meet(struct linker *linker, struct member *earlier, struct member *later)
{
    if (earlier->instance && later->instance && earlier->instance->table == later->instance->table)
        return earlier;
    if (earlier->instance || later->instance)
        fail_conflict(linker, earlier, later, "is another kind of symbol than in an earlier file");
    if (earlier->symbol.linkage == LINKAGE_PUBLIC && later->symbol.linkage == LINKAGE_PUBLIC)
        check_definitions(linker, earlier, later);
    else
        check_types(linker, earlier, later);
    bool gives_way = later->symbol.linkage > earlier->symbol.linkage;
    (gives_way ? earlier : later)->is_dropped = true;
    return gives_way ? later : earlier;
}

static struct text fresh_name(struct linker *linker, const struct member *member)
{
    struct name *name = member->name;
    struct buffer out = {.context = linker->context};
    do {
        out.length = 0;
        buffer_append(&out, op_symbol(member->module->document, member->op));
        buffer_byte(&out, '_');
        buffer_number(&out, ++name->last_suffix);
    } while (interner_find(linker->context, &name->table->names, buffer_text(&out)));
    return buffer_finish(&out);
}

/* `firsts` has the earliest member of each identity, by table. */
static struct member *first_alike(struct linker *linker, struct map *firsts, struct member *member)
{
    void **place = map_place(linker->context, firsts, member->holder->instance->table,
                             member_identity(linker, member));
    return *place = *place ? *place : member;
}

/* Other files can mean a name that is not private, so such a member keeps it. */
static void resolve_name(struct linker *linker, struct map *firsts, const struct name *name)
{
    struct member *owner = NULL;
    FOR_EACH_NAMESAKE (member, name)
        if (member->is_needed && member_linkage(member).linkage != LINKAGE_PRIVATE)
            owner = owner ? meet(linker, owner, member) : member;
    FOR_EACH_NAMESAKE (member, name) {
        if (!member->is_needed || member->symbol.linkage != LINKAGE_PRIVATE)
            continue;
        const struct member *first =
            member_is_unique(linker, member) ? member : first_alike(linker, firsts, member);
        member->is_dropped = first != member;
        member->new_name = member->is_dropped ? first->new_name
                           : owner            ? fresh_name(linker, member)
                                              : NO_TEXT;
        owner = owner ? owner : member;
    }
}

static bool repeats_a_fact(struct linker *linker, struct map *firsts, struct member *member)
{
    const struct op *op = member->op;
    return !op->result_count && !op->use_count &&
           op_repetition(member->module->document, op) == REPETITION_OF_FACT &&
           member_targets(linker, member)->count &&
           first_alike(linker, firsts, member)->module != member->module;
}

/* An initializer is a part of its global's definition. */
static void check_initializers(struct linker *linker, struct member *dropped)
{
    const op_vector *initializers = symbol_initializers(dropped->module->document, dropped->op);
    for (size_t i = 0; initializers && i < initializers->count; i++) {
        const struct member *initializer =
            map_get(&dropped->module->members, initializers->items[i]);
        if (initializer && member_is_printed(initializer))
            fail_conflict(linker, dropped->name->first, dropped,
                          "has two public definitions whose initializers differ; rename one, or "
                          "make it private");
    }
}

static void prefetch_namesakes(const struct name *name)
{
    if (name->first != name->last) {
        prefetch_op(name->first->op);
        prefetch_op(name->last->op);
    }
}

void resolve_members(struct linker *linker)
{
    struct map firsts = {0};
    for (size_t i = 0; i < linker->names.count; i++) {
        if (i + STEPS_AHEAD < linker->names.count)
            prefetch_namesakes(linker->names.items[i + STEPS_AHEAD]);
        if (linker->names.items[i]->first->next_namesake)
            resolve_name(linker, &firsts, linker->names.items[i]);
    }
    for (size_t i = 0; i < linker->tables.count; i++)
        merge_headers(linker, linker->tables.items[i]);
    for (size_t i = 0; i < linker->members.count; i++) {
        struct member *member = linker->members.items[i];
        if (member->instance)
            member->is_dropped = member != member->instance->table->keeper;
        else if (member->is_needed && !member->name)
            member->is_dropped = is_terminator(member)
                                     ? member->holder != member->holder->instance->table->keeper
                                     : repeats_a_fact(linker, &firsts, member);
    }
    for (size_t i = 0; i < linker->members.count; i++)
        if (linker->members.items[i]->is_dropped && op_is_symbol(linker->members.items[i]->op))
            check_initializers(linker, linker->members.items[i]);
    map_release(linker->context, &firsts);
}
