#include "core/dialect/registry.h"

#include <fnmatch.h>

#include "core/dialect/embedded.h"

enum {
    FORMAT_VERSION = 1
};

/* The text under one `op` or `shape` heading. */
struct entry {
    struct text heading, clauses;
    struct interner *shapes; /* of its file */
    struct definition *compiled;
    bool is_users;
};

typedef VECTOR(struct clause) clause_vector;

static bool is_ignored(struct text line)
{
    line = text_trim(line);
    return !line.length || line.start[0] == '#';
}

static size_t indentation(struct text line)
{
    return (size_t)(text_trim(line).start - line.start);
}

/* Removes a line from `rest`, with the lines below it that are indented by more than `margin`, or
 * by more than itself if that is SIZE_MAX. No text at the end. */
static struct text take_paragraph(struct text *rest, size_t margin, bool spans_comments)
{
    struct text first = NO_TEXT;
    while (rest->length && is_ignored(first))
        first = text_take_line(rest);
    if (is_ignored(first))
        return NO_TEXT;
    if (margin == SIZE_MAX)
        margin = indentation(first);
    struct text paragraph = first;
    for (struct text ahead = *rest; ahead.length;) {
        struct text line = text_take_line(&ahead);
        if (is_ignored(line) && spans_comments)
            continue;
        if (is_ignored(line) || indentation(line) <= margin)
            break;
        paragraph = text_between(first.start, text_end(line));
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

static void enter_names(struct registry *registry, struct text heading, struct entry *entry)
{
    struct context *context = registry->context;
    struct text names = heading;
    bool is_op = text_is(text_take_word(&names), "op");
    struct interner *table = is_op ? &registry->ops : entry->shapes;
    if (!text_trim(names).length)
        fail_at(context, names.start, "expected a name");
    for (struct text name; (name = text_take_word(&names)).length;) {
        struct interned *slot = is_op && is_glob(name) ? intern_entry(context, &registry->globs,
                                                                      arena_text(context, name))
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

typedef VECTOR(struct entry *) entry_vector;

/* A user's file also has its ops appended to `users`, which is null for an embedded one. */
static void index_file(struct registry *registry, struct text file, entry_vector *users)
{
    struct context *context = registry->context;
    struct text rest = file;
    check_version(context, take_paragraph(&rest, 0, false), file);
    struct interner *shapes = ARENA_NEW(context, struct interner);
    text_vector headings = {0};
    for (struct text paragraph; (paragraph = take_paragraph(&rest, 0, true)).start;) {
        struct text heading = text_take_line(&paragraph);
        struct text names = heading;
        struct text keyword = text_take_word(&names);
        VECTOR_PUSH(context, &headings, heading);
        if (text_is(keyword, "bare") || text_is(keyword, "bare-after-results")) {
            enter_bare_names(registry, names,
                             text_is(keyword, "bare") ? BARE_ANYWHERE : BARE_AFTER_RESULTS);
        } else if (text_is(keyword, "lone")) {
            for (struct text word; (word = text_take_word(&names)).length;)
                VECTOR_PUSH(context, &registry->lone_endings, word);
        } else if (!text_is(keyword, "op") && !text_is(keyword, "shape")) {
            fail_at(context, keyword.start, "expected 'op', 'shape' or an indented clause");
        } else if (paragraph.length) { /* headings without clauses share those of the next */
            struct entry *entry = ARENA_NEW(context, struct entry);
            *entry = (struct entry){heading, paragraph, shapes, NULL, users != NULL};
            for (size_t i = 0; i < headings.count; i++)
                enter_names(registry, headings.items[i], entry);
            if (users && text_is(keyword, "op"))
                VECTOR_PUSH(context, users, entry);
        } else {
            continue;
        }
        headings.count = 0;
    }
    if (headings.count)
        fail_at(context, headings.items[0].start, "this heading has no clauses under it");
    VECTOR_RELEASE(context, &headings);
}

/* builtin comes with the first, since it has the bare names. */
static void index_dialect(struct registry *registry, struct text dialect)
{
    if (interner_find(registry->context, &registry->indexed_dialects, dialect))
        return;
    for (size_t i = 0; i < embedded_dialect_count; i++) {
        char initial = embedded_dialects[i].name[0];
        if (initial != 'b' && (!dialect.length || initial != dialect.start[0]))
            continue;
        struct text name = text_from(embedded_dialects[i].name);
        if ((text_equal(name, dialect) || text_is(name, "builtin")) &&
            !interner_find(registry->context, &registry->indexed_dialects, name)) {
            intern(registry->context, &registry->indexed_dialects, name);
            index_file(registry, embedded_dialects[i].text, NULL);
        }
    }
}

/* A user's comes before an embedded one, and then a longer before a shorter. */
static struct entry *find_by_glob(struct registry *registry, struct text name)
{
    char terminated[256];
    if (name.length >= sizeof terminated)
        return NULL;
    memcpy(terminated, name.start, name.length);
    terminated[name.length] = 0;
    const struct interned *best = NULL;
    for (size_t i = 0; i < registry->globs.entries.count; i++) {
        const struct interned *glob = &registry->globs.entries.items[i];
        int rank =
            best ? ((struct entry *)glob->data)->is_users - ((struct entry *)best->data)->is_users
                 : 1;
        if ((rank ? rank > 0 : glob->text.length >= best->text.length) &&
            fnmatch(glob->text.start, terminated, 0) == 0)
            best = glob;
    }
    return best ? best->data : NULL;
}

static struct entry *find_entry(struct registry *registry, struct text name)
{
    const char *dot = text_find(name, TEXT("."));
    if (dot)
        index_dialect(registry, text_between(name.start, dot));
    struct entry *entry = interner_data(registry->context, &registry->ops, name);
    return entry ? entry : find_by_glob(registry, name);
}

/* An entry's own clauses come first, so that they override those of what it is like. */
static void gather_clauses(struct registry *registry, const struct entry *entry,
                           clause_vector *clauses, size_t *likes_left)
{
    struct context *context = registry->context;
    text_vector models = {0};
    struct text rest = entry->clauses;
    for (struct text line; (line = take_paragraph(&rest, SIZE_MAX, false)).start;) {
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
    index_file(registry, text, &entries);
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

enum bare_name registry_bare_name(struct registry *registry, struct text word)
{
    if (!registry->indexed_dialects.entries.count)
        index_dialect(registry, TEXT("builtin"));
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
