#include "core/dialect/registry.h"

#include "core/base/glob.h"
#include "core/dialect/embedded.h"

enum {
    FORMAT_VERSION = 1,
    IGNORED = -1,
};

/* The text under one `op` or `shape` heading. */
struct entry {
    struct text heading, clauses;
    struct interner *shapes; /* of its file */
    struct definition *compiled;
    bool is_users;
};

typedef VECTOR(struct clause) clause_vector;

/* IGNORED for a blank line or a comment. */
static ptrdiff_t indentation(struct text line)
{
    struct text content = text_trim(line);
    return !content.length || content.start[0] == '#' ? IGNORED : content.start - line.start;
}

/* Removes a line from `rest`, with the lines below it that are indented: by more than itself, or at
 * all if it is a heading. No text at the end. */
static struct text take_paragraph(struct text *rest, bool is_heading, bool spans_comments)
{
    struct text paragraph = NO_TEXT;
    ptrdiff_t margin = IGNORED;
    while (rest->length && margin == IGNORED)
        margin = indentation(paragraph = text_take_line(rest));
    if (margin == IGNORED)
        return NO_TEXT;
    for (struct text ahead = *rest; ahead.length;) {
        struct text line = text_take_line(&ahead);
        ptrdiff_t depth = indentation(line);
        if (depth == IGNORED && spans_comments)
            continue;
        if (depth <= (is_heading ? 0 : margin))
            break;
        paragraph = text_between(paragraph.start, text_end(line));
        *rest = ahead;
    }
    return paragraph;
}

static void check_version(struct context *context, struct text line, struct text file)
{
    if (!line.start)
        line = (struct text){file.start, 0};
    struct text magic = text_take_word(&line);
    size_t version = 0;
    if (!text_is(magic, "mlir-clone-ops") || !text_to_size(text_trim(line), &version))
        fail_at(context, magic.start, "a file of op definitions starts with 'mlir-clone-ops %d'",
                FORMAT_VERSION);
    if (version != FORMAT_VERSION)
        fail_at(context, text_trim(line).start,
                "this file has format version %zu, and this program reads version %d", version,
                FORMAT_VERSION);
}

static bool is_glob(struct text name)
{
    return text_has(name, '*') || text_has(name, '?');
}

static void enter_names(struct context *context, struct name_table *ops, struct text heading,
                        struct entry *entry)
{
    struct text names = heading;
    bool is_op = !text_is(text_take_word(&names), "shape");
    struct interner *table = is_op ? &ops->names : entry->shapes;
    if (!text_trim(names).length)
        fail_at(context, names.start, "expected a name");
    for (struct text name; (name = text_take_word(&names)).length;) {
        struct interned *slot = is_op && is_glob(name)
                                    ? intern_entry(context, &ops->globs, arena_text(context, name))
                                    : intern_entry(context, table, name);
        const struct entry *earlier = slot->data;
        if (earlier && earlier->shapes == entry->shapes)
            fail_with_note(context, name.start, earlier->heading.start, "it was first defined here",
                           "redefinition of '%.*s'", TEXT_SHOWN(name));
        if (!earlier || entry->is_users)
            slot->data = entry;
    }
}

static uint64_t filter_bit(struct text word)
{
    return (uint64_t)1 << (((unsigned char)word.start[0] + 11 * word.length) & 63);
}

static void enter_bare_names(struct registry *registry, struct text names, enum bare_name kind)
{
    enum bare_name *kept = arena_copy(registry->context, &kind, 1, sizeof kind);
    for (struct text name; (name = text_take_word(&names)).length;) {
        intern_entry(registry->context, &registry->bare_names, name)->data = kept;
        registry->bare_name_filter |= filter_bit(name);
    }
}

static void enter_types(struct registry *registry, struct text globs, enum type_class class)
{
    struct context *context = registry->context;
    enum type_class *kept = arena_copy(context, &class, 1, sizeof class);
    for (struct text glob; (glob = text_take_word(&globs)).length;)
        intern_entry(context, &registry->type_classes, arena_text(context, glob))->data = kept;
}

/* False for a heading that has clauses. */
static bool enter_word_list(struct registry *registry, struct text keyword, struct text words)
{
    if (text_is(keyword, "bare") || text_is(keyword, "bare-after-results"))
        enter_bare_names(registry, words,
                         text_is(keyword, "bare") ? BARE_ANYWHERE : BARE_AFTER_RESULTS);
    else if (text_is(keyword, "value-types") || text_is(keyword, "pinned-types"))
        enter_types(registry, words, text_is(keyword, "value-types") ? TYPE_VALUE : TYPE_PINNED);
    else if (text_is(keyword, "lone"))
        for (struct text word; (word = text_take_word(&words)).length;)
            VECTOR_PUSH(registry->context, &registry->lone_endings, word);
    else
        return false;
    return true;
}

typedef VECTOR(struct entry *) entry_vector;

/* A user's file also has its ops appended to `users`, which is null for an embedded one. */
static void index_file(struct registry *registry, struct name_table *ops, struct text file,
                       entry_vector *users)
{
    struct context *context = registry->context;
    struct text rest = file;
    check_version(context, take_paragraph(&rest, true, false), file);
    struct interner *shapes = ARENA_NEW(context, struct interner);
    text_vector headings = {0};
    for (struct text paragraph; (paragraph = take_paragraph(&rest, true, true)).start;) {
        struct text heading = text_take_line(&paragraph);
        struct text names = heading;
        struct text keyword = text_take_word(&names);
        VECTOR_PUSH(context, &headings, heading);
        if (enter_word_list(registry, keyword, names)) {
            headings.count = 0;
        } else if (!text_is(keyword, "op") && !text_is(keyword, "type") &&
                   !text_is(keyword, "shape")) {
            fail_at(context, keyword.start, "expected 'op', 'shape' or an indented clause");
        } else if (paragraph.length) { /* headings without clauses share those of the next */
            struct entry *entry = ARENA_NEW(context, struct entry);
            *entry = (struct entry){heading, paragraph, shapes, NULL, users != NULL};
            for (size_t i = 0; i < headings.count; i++)
                enter_names(context, ops, headings.items[i], entry);
            if (users && !text_is(keyword, "shape"))
                VECTOR_PUSH(context, users, entry);
            headings.count = 0;
        }
    }
    if (headings.count)
        fail_at(context, headings.items[0].start, "this heading has no clauses under it");
    VECTOR_RELEASE(context, &headings);
}

/* builtin comes with the first, since it has what holds for every dialect. */
static void index_dialect(struct registry *registry, struct name_table *ops, struct text dialect)
{
    if (interner_find(registry->context, &ops->indexed_dialects, dialect))
        return;
    const struct embedded_file *file = ops == &registry->effects        ? embedded_effects
                                       : ops == &registry->equivalences ? embedded_equivalences
                                       : ops == &registry->constraints  ? embedded_constraints
                                                                        : embedded_definitions;
    for (; file->length; file++) {
        if (file->name[0] != 'b' && (!dialect.length || file->name[0] != dialect.start[0]))
            continue;
        struct text name = text_from(file->name);
        if ((text_equal(name, dialect) || text_is(name, "builtin")) &&
            !interner_find(registry->context, &ops->indexed_dialects, name)) {
            intern(registry->context, &ops->indexed_dialects, name);
            index_file(registry, ops, embedded_text(file), NULL);
        }
    }
}

static void index_dialect_of(struct registry *registry, struct name_table *ops, struct text name)
{
    const char *dot = text_find(name, TEXT("."));
    if (dot)
        index_dialect(registry, ops,
                      text_between(name.start + text_has(TEXT("!#"), *name.start), dot));
}

/* The first that matches after `glob`, or from the start if that is null. */
static const struct interned *next_glob(const struct interner *globs, const struct interned *glob,
                                        struct text name)
{
    char terminated[256];
    if (name.length >= sizeof terminated || !globs->entries.count)
        return NULL;
    memcpy(terminated, name.start, name.length);
    terminated[name.length] = 0;
    for (glob = glob ? glob + 1 : globs->entries.items;
         glob < globs->entries.items + globs->entries.count; glob++)
        if (glob_matches(glob->text, (struct text){terminated, name.length}))
            return glob;
    return NULL;
}

/* An exact name comes before a glob, then a user's before an embedded one, and then the longer. */
static size_t rank_of(const struct interned *heading)
{
    const struct entry *entry = heading->data;
    return (size_t)!is_glob(heading->text) << 20 | (size_t)entry->is_users << 19 |
           heading->text.length;
}

static struct entry *find_entry(struct registry *registry, struct text name)
{
    struct name_table *ops = &registry->definitions;
    const struct interned *best = interner_find(registry->context, &ops->names, name);
    if (best && !((struct entry *)best->data)->is_users) /* its dialect has been indexed */
        return best->data;
    index_dialect_of(registry, ops, name);
    if ((best = interner_find(registry->context, &ops->names, name)))
        return best->data;
    for (const struct interned *glob = NULL; (glob = next_glob(&ops->globs, glob, name));)
        if (!best || rank_of(glob) >= rank_of(best))
            best = glob;
    return best ? best->data : NULL;
}

/* An entry's own clauses come first, so that they override those of what it is like. */
static void gather_clauses(struct registry *registry, const struct entry *entry,
                           clause_vector *clauses, size_t *likes_left)
{
    struct context *context = registry->context;
    text_vector models = {0};
    struct text rest = entry->clauses;
    for (struct text line; (line = take_paragraph(&rest, false, false)).start;) {
        struct text keyword = text_take_word(&line);
        if (!text_is(keyword, "like"))
            VECTOR_PUSH(context, clauses, (struct clause){keyword, text_trim(line)});
        else
            for (struct text name; (name = text_take_word(&line)).length;)
                VECTOR_PUSH(context, &models, name);
    }
    for (size_t i = 0; i < models.count; i++) {
        struct text name = models.items[i];
        const struct entry *model = interner_data(context, entry->shapes, name);
        if (!model && !(model = find_entry(registry, name)))
            fail_at(context, name.start, "no op or shape is called '%.*s'", TEXT_SHOWN(name));
        if (!(*likes_left)--)
            fail_at(context, name.start,
                    "the nesting is too deep: 'like' leads in a circle or to over %d definitions",
                    MAX_DEFINITION_NESTING);
        gather_clauses(registry, model, clauses, likes_left);
    }
    VECTOR_RELEASE(context, &models);
}

static const struct definition *compile_entry(struct registry *registry, struct entry *entry)
{
    if (!entry->compiled) {
        clause_vector clauses = {0};
        size_t likes_left = MAX_DEFINITION_NESTING;
        gather_clauses(registry, entry, &clauses, &likes_left);
        entry->compiled = definition_compile(registry->context, clauses.items, clauses.count);
        entry->compiled->is_users = entry->is_users;
        VECTOR_RELEASE(registry->context, &clauses);
    }
    return entry->compiled;
}

void registry_load(struct registry *registry, struct text text)
{
    entry_vector entries = {0};
    index_file(registry, &registry->definitions, text, &entries);
    for (size_t i = 0; i < entries.count; i++)
        compile_entry(registry, entries.items[i]);
    VECTOR_RELEASE(registry->context, &entries);
    VECTOR_PUSH(registry->context, &registry->loaded, text);
}

void registry_copy(struct registry *copy, struct context *context, const struct registry *model)
{
    *copy = (struct registry){.context = context};
    for (size_t i = 0; i < model->loaded.count; i++)
        registry_load(copy, model->loaded.items[i]);
}

const struct definition *registry_find(struct registry *registry, struct text name)
{
    struct entry *entry = find_entry(registry, name);
    return entry ? compile_entry(registry, entry) : NULL;
}

typedef VECTOR(const struct interned *) heading_vector;

/* Of the table of definitions it takes the user's alone. */
static void add_covering(struct registry *registry, struct name_table *table, struct text name,
                         heading_vector *headings)
{
    bool takes_all = table != &registry->definitions;
    if (takes_all) {
        index_dialect(registry, table, TEXT("builtin"));
        index_dialect_of(registry, table, name);
    }
    const struct interned *heading = interner_find(registry->context, &table->names, name);
    if (heading && (takes_all || ((struct entry *)heading->data)->is_users))
        VECTOR_PUSH(registry->context, headings, heading);
    for (heading = NULL; (heading = next_glob(&table->globs, heading, name));)
        if (takes_all || ((struct entry *)heading->data)->is_users)
            VECTOR_PUSH(registry->context, headings, heading);
}

/* The best heading that states effects decides them, and all other traits add up. */
const struct effects *registry_effects(struct registry *registry, struct context *context,
                                       struct text name)
{
    struct effects *all = ARENA_NEW(context, struct effects);
    heading_vector headings = {0};
    add_covering(registry, &registry->effects, name, &headings);
    add_covering(registry, &registry->equivalences, name, &headings);
    add_covering(registry, &registry->definitions, name, &headings);
    size_t best_rank = 0;
    for (size_t i = 0; i < headings.count; i++) {
        size_t rank = rank_of(headings.items[i]);
        const struct effects *own = &compile_entry(registry, headings.items[i]->data)->effects;
        all->traits |= own->traits & ~(unsigned)EFFECT_STATED;
        if (own->traits & EFFECT_STATED && rank >= best_rank) {
            all->traits = (all->traits & ~(unsigned)EFFECT_STATED) | (own->traits & EFFECT_STATED);
            best_rank = rank;
        }
        for (size_t j = 0; j < own->conditions.count; j++)
            VECTOR_PUSH(context, &all->conditions, own->conditions.items[j]);
        for (size_t j = 0; j < own->defaults.count; j++)
            VECTOR_PUSH(context, &all->defaults, own->defaults.items[j]);
    }
    VECTOR_RELEASE(registry->context, &headings);
    return all;
}

static int compare_ranks(const void *a, const void *b)
{
    const struct interned *first = *(const struct interned *const *)a;
    const struct interned *second = *(const struct interned *const *)b;
    if (rank_of(first) != rank_of(second))
        return ORDER_OF(rank_of(second), rank_of(first));
    return ORDER_OF((uintptr_t)second, (uintptr_t)first);
}

const struct clause_list *registry_constraints(struct registry *registry, struct text name)
{
    struct context *context = registry->context;
    struct clause_list *all = interner_data(context, &registry->gathered_constraints, name);
    if (all)
        return all;
    all = ARENA_NEW(context, struct clause_list);
    heading_vector headings = {0};
    add_covering(registry, &registry->constraints, name, &headings);
    add_covering(registry, &registry->definitions, name, &headings);
    VECTOR_SORT(&headings, compare_ranks);
    for (size_t i = 0; i < headings.count; i++) {
        struct clause_list own = compile_entry(registry, headings.items[i]->data)->constraints;
        for (size_t j = 0; j < own.count; j++)
            VECTOR_PUSH(context, all, own.items[j]);
    }
    VECTOR_RELEASE(context, &headings);
    intern_entry(context, &registry->gathered_constraints, arena_text(context, name))->data = all;
    return all;
}

enum type_class registry_type_class(struct registry *registry, struct text name)
{
    index_dialect_of(registry, &registry->effects, name);
    const struct interned *glob = next_glob(&registry->type_classes, NULL, name);
    return glob ? *(const enum type_class *)glob->data : TYPE_REFERENCE;
}

enum bare_name registry_bare_name(struct registry *registry, struct text word)
{
    if (!registry->definitions.indexed_dialects.entries.count)
        index_dialect(registry, &registry->definitions, TEXT("builtin"));
    if (!word.length || !(registry->bare_name_filter & filter_bit(word)))
        return BARE_UNKNOWN;
    const enum bare_name *kind = interner_data(registry->context, &registry->bare_names, word);
    return kind ? *kind : BARE_UNKNOWN;
}

bool registry_ends_lone_op(const struct registry *registry, struct text name)
{
    for (size_t i = 0; i < registry->lone_endings.count; i++)
        if (text_ends_with(name, registry->lone_endings.items[i]))
            return true;
    return false;
}
