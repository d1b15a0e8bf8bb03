#include "core/lit/migration.h"

#include "core/ir/operation.h"
#include "core/lit/key_order.h"
#include "core/lit/surroundings.h"
#include "core/syntax/bytes.h"

enum {
    MOST_LINES_BACK = 32 /* of -SAME checks; a key after more is listed as left */
};

static struct text parse_name(struct context *context, struct text name, bool is_for_keys)
{
    struct text plain = {name.start, name.length - text_ends_with(name, TEXT(".*"))};
    if (!plain.length || !byte_is(*plain.start, BYTE_LETTER) ||
        bytes_skip(plain.start, BYTE_IDENTIFIER) != text_end(plain) ||
        (!is_for_keys && !text_has(plain, '.')) || text_ends_with(name, TEXT(".")))
        fail_at(context, name.start,
                is_for_keys ? "expected OLD=NEW, as in tile=tile_sizes or 'old.*=new.*'"
                            : "expected OLD=NEW, as in arith.maxf=arith.maximumf or 'old.*=new.*'");
    return plain;
}

struct name_change parse_name_change(struct context *context, struct text argument,
                                     bool is_for_keys)
{
    const char *equals = memchr(argument.start, '=', argument.length);
    struct text from = equals ? text_between(argument.start, equals) : argument;
    struct text to = text_after(argument, from.length + (equals != NULL));
    struct name_change change = {parse_name(context, from, is_for_keys),
                                 parse_name(context, to, is_for_keys),
                                 text_ends_with(from, TEXT("*"))};
    if (change.is_prefix != text_ends_with(to, TEXT("*")))
        fail_at(context, to.start, "both names must end in '.*', or neither");
    return change;
}

/* What is searched for, and the name that it leads to. */
struct search {
    struct text head; /* of the old name, up to its first dot */
    struct name_change change;
    enum {
        SEARCH_NAME,
        SEARCH_SHORT_NAME, /* of an op in its default dialect, as `return` is */
        SEARCH_PART,       /* of an op's name, which is all that a check may spell out */
        SEARCH_RIVAL,      /* a new key, which a dictionary may have already */
    } kind;
    bool names_case;  /* of the test, which is called after the op and follows it */
    const char *next; /* place; or null */
};

struct migrator {
    struct migration *migration;
    struct surroundings around;
    VECTOR(struct search) searches;
    struct map short_ops; /* their places */
    struct map keys;      /* by the brace of a dictionary and the new name: whether it has that */
    struct interner new_keys;
    text_vector own_texts; /* of the selected ops, in order */
    size_t own_text_count; /* of those that have been passed */
    struct interner selected_names;
    struct sink *sink;
    const char *copied; /* up to here */
};

/* One place that has an old name. */
struct find {
    const struct search *search;
    struct text old;  /* what is to be replaced */
    struct text word; /* all of the name, which is longer for a prefix */
    char sigil;       /* the byte before it */
    bool is_escaped;  /* its dots are, as in a regex */
};

enum verdict {
    VERDICT_OTHER, /* it means something else */
    VERDICT_DOUBT,
    VERDICT_RENAME,
};

/* Searching */

static struct text head_of(struct text name)
{
    const char *dot = memchr(name.start, '.', name.length);
    return dot ? text_between(name.start, dot) : name;
}

static void add_search(struct migrator *migrator, struct search search)
{
    search.head = head_of(search.change.from);
    search.next = text_find(migrator->around.text, search.head);
    VECTOR_PUSH(migrator->migration->context, &migrator->searches, search);
}

/* A declaration's name is not the test's to choose. One in quotes would not be found. */
static bool is_name_of_case(const struct migrator *migrator, struct name_change change)
{
    const struct migration *migration = migrator->migration;
    struct document *document = migration->document;
    struct context *context = migration->context;
    if (!migration->test || !document || migration->is_for_keys || change.is_prefix)
        return false;
    struct text text = migrator->around.text;
    struct text symbol = arena_format(context, "@%.*s", (int)change.from.length, change.from.start);
    if (!text_find(text, symbol) ||
        text_find(text, arena_format(context, "@\"%s\"", symbol.start + 1)) ||
        interner_find(context, &document->symbol_names, change.to))
        return false;
    size_t claim_count = 0; /* two ops may be merged into one */
    for (size_t i = 0; i < migration->changes.count; i++)
        claim_count += text_equal(migration->changes.items[i].to, change.to);
    bool is_defined = false;
    FOR_EACH_NESTED_OP (op, document->root) {
        if (!op_is_symbol(op) || !text_equal(op_symbol(document, op), change.from))
            continue;
        if (!op_has_regions(op) || *op_place(document, op) == '"')
            return false;
        is_defined = true;
    }
    return is_defined && claim_count == 1;
}

static bool is_default_dialect(const struct document *document, struct text dialect)
{
    for (size_t i = 0; document && i < document->op_names.count; i++)
        if (text_equal(document->op_names.items[i].default_dialect, dialect))
            return true;
    return false;
}

static void add_short_search(struct migrator *migrator, struct name_change change)
{
    struct document *document = migrator->migration->document;
    struct text dialect = head_of(change.from);
    struct text name = text_after(change.from, dialect.length + 1);
    if (change.is_prefix || text_has(name, '.') || !is_default_dialect(document, dialect))
        return;
    FOR_EACH_NESTED_OP (op, document->root)
        if (op->parent && text_equal(op_name(document, op)->text, change.from))
            map_add(document->context, &migrator->short_ops, op_place(document, op));
    bool stays_short = text_equal(head_of(change.to), dialect) && text_count(change.to, '.') == 1;
    add_search(
        migrator,
        (struct search){
            .change = {name, text_after(change.to, stays_short ? dialect.length + 1 : 0), false},
            SEARCH_SHORT_NAME});
}

/* For `CHECK-NOT: maxf`, and for `CHECK: arith.{{maxf|minf}}`. */
static void add_part_searches(struct migrator *migrator, struct name_change change)
{
    struct text dialect = head_of(change.from);
    struct text name = text_after(change.from, dialect.length + 1);
    if (!change.is_prefix && !text_find(change.to, name))
        add_search(migrator, (struct search){.change = {name, change.to, false}, SEARCH_PART});
    add_search(migrator, (struct search){.change = change, SEARCH_PART});
}

/* Whether a regex follows the first `count` bytes of the old name, and may stand for the rest. */
static bool is_cut_short(const struct search *search, size_t count, const char *at)
{
    struct text start = {search->change.from.start, count};
    return search->kind == SEARCH_PART && count < search->change.from.length && at[0] == '{' &&
           at[1] == '{' && (text_has(start, '.') || at[2] == '\\' || at[2] == '.');
}

/* False if the search's name does not stand at the place as a whole. */
static bool find_at(const struct migrator *migrator, const struct search *search, const char *place,
                    struct find *find)
{
    struct text text = migrator->around.text;
    struct text from = search->change.from;
    const char *at = place;
    *find = (struct find){search, .sigil = (char)(place > text.start ? place[-1] : '\n')};
    size_t count = 0;
    for (; count < from.length && at < text_end(text); count++, at++) {
        bool is_escape = from.start[count] == '.' && at[0] == '\\' && at[1] == '.';
        find->is_escaped |= is_escape;
        at += is_escape;
        if (*at != from.start[count])
            break;
    }
    bool is_opaque = search->change.is_prefix && count + 1 == from.length && *at == '<' &&
                     text_has(TEXT("!#"), find->sigil);
    const char *end = bytes_skip(at, BYTE_IDENTIFIER);
    while (end > at && end[-1] == '.') /* a sentence ends */
        end--;
    find->old = text_between(place, at);
    find->word = text_between(place, end);
    return !is_name_byte(find->sigil) &&
           (is_opaque || is_cut_short(search, count, at) ||
            (count == from.length && (search->change.is_prefix || end == at)));
}

/* The next place with an old name, by the most exact search for it. False at the end. */
static bool find_next(struct migrator *migrator, struct find *best)
{
    struct search *searches = migrator->searches.items;
    for (*best = (struct find){0}; !best->search;) {
        const char *place = NULL;
        for (size_t i = 0; i < migrator->searches.count; i++)
            place =
                searches[i].next && (!place || searches[i].next < place) ? searches[i].next : place;
        if (!place)
            return false;
        for (size_t i = 0; i < migrator->searches.count; i++) {
            struct find find;
            if (searches[i].next != place)
                continue;
            if (place >= migrator->copied && find_at(migrator, &searches[i], place, &find) &&
                find.old.length > best->old.length)
                *best = find;
            searches[i].next = text_find(text_between(place + 1, text_end(migrator->around.text)),
                                         searches[i].head);
        }
    }
    return true;
}

/* Judging */

/* The first byte after the name, or its string, that is no blank. */
static char next_mark(const struct surroundings *around, struct find find)
{
    const char *end =
        around->is_in_comment ? text_end(around->line.comment) : text_end(around->text);
    const char *at = around->string.start ? text_end(around->string) : text_end(find.word);
    at = bytes_skip_blanks(at, end);
    return (char)(at < end ? *at : 0);
}

static bool is_whole_string(const struct surroundings *around, struct find find)
{
    return around->string.length == find.word.length + 2;
}

static bool is_in_prose(const struct surroundings *around)
{
    return around->is_in_comment && around->line.kind != COMMENT_CHECK;
}

static bool may_be_key(const struct surroundings *around, struct find find)
{
    const char *bracket = surroundings_bracket(around);
    char next = next_mark(around, find);
    bool is_partial = around->is_in_comment && !bracket; /* a check may start anywhere */
    if (around->string.start && (next != '=' || !is_whole_string(around, find)))
        return false;
    if (is_partial)
        return next == '=' || (around->last_mark == ',' && (next == ',' || next == '}'));
    if (!bracket || *bracket != '{' ||
        (around->is_in_comment && bracket[-1] == '{' && bracket[-2] != '{'))
        return false;
    return next == '=' ? around->is_in_comment || text_has(TEXT("{,"), around->last_mark)
                       : text_has(TEXT("{,"), around->last_mark) &&
                             (next == ',' || next == '}' || next == '/' || !next);
}

/* `sym_name = "a.b"` and `loc("a.mlir":1:2)` */
static bool is_other_string(const struct surroundings *around, struct find find)
{
    const char *after = text_end(around->string);
    return text_ends_with(text_between(around->line.text.start, find.word.start),
                          TEXT("sym_name = \"")) ||
           around->last_mark == '@' || (after[0] == ':' && byte_is(after[1], BYTE_DIGIT));
}

static enum verdict judge_op(const struct migrator *migrator, struct find find)
{
    const struct surroundings *around = &migrator->around;
    bool is_prefix = find.search->change.is_prefix;
    bool starts_op = around->is_in_comment && around->line.kind == COMMENT_CHECK &&
                     !around->string.start && byte_is(find.sigil, BYTE_BLANK) &&
                     (!around->last_mark || around->last_mark == '=');
    if (find.search->kind == SEARCH_PART)
        return starts_op ? VERDICT_DOUBT : VERDICT_OTHER;
    if (find.search->kind == SEARCH_SHORT_NAME)
        return starts_op || map_get(&migrator->short_ops, find.old.start) ? VERDICT_RENAME
                                                                          : VERDICT_OTHER;
    if (around->is_in_comment &&
        around->line.kind == COMMENT_LIT) /* it may be a part of a path or a flag */
        return text_has(TEXT("/-"), find.sigil) ||
                       (is_prefix && *text_end(find.word) != '(' &&
                        !text_find(around->line.comment, TEXT("-check-not")))
                   ? VERDICT_DOUBT
                   : VERDICT_RENAME;
    if (find.sigil == '@')
        return find.search->names_case ? VERDICT_RENAME : VERDICT_DOUBT;
    if (text_has(TEXT("%^"), find.sigil) || (!is_prefix && text_has(TEXT("#!"), find.sigil)))
        return is_prefix ? VERDICT_DOUBT : VERDICT_OTHER;
    if (is_in_prose(around))
        return find.word.length > find.old.length || !is_prefix || *text_end(find.word) == '*' ||
                       text_has(TEXT("#!"), find.sigil)
                   ? VERDICT_RENAME
                   : VERDICT_OTHER;
    if (around->string.start && (!is_whole_string(around, find) || is_other_string(around, find)))
        return VERDICT_DOUBT;
    bool is_key = may_be_key(around, find) &&
                  (next_mark(around, find) == '=' || find.sigil == '{' || around->last_mark == ',');
    return is_key && !is_prefix ? VERDICT_DOUBT : VERDICT_RENAME;
}

/* Whether the directive names a selected op, or goes on with a check that does. */
static bool is_about_selection(struct migrator *migrator)
{
    const struct surroundings *around = &migrator->around;
    struct test_line line = around->line;
    for (size_t i = 0; i < MOST_LINES_BACK; i++) {
        for (struct text name; (name = name_take(&line.pattern)).start;)
            if (interner_find(around->context, &migrator->selected_names, name))
                return true;
        if (line.check != CHECK_SAME || line.text.start == around->text.start)
            break;
        const char *end = line.text.start;
        const char *newline = text_find_last(text_between(around->text.start, end - 1), '\n');
        line = line_read(around->context, around->test,
                         text_between(newline ? newline + 1 : around->text.start, end));
    }
    return false;
}

static bool is_selected(struct migrator *migrator, const char *place)
{
    if (!migrator->migration->selection)
        return true;
    if (migrator->around.is_in_comment)
        return is_about_selection(migrator);
    const text_vector *texts = &migrator->own_texts;
    while (migrator->own_text_count < texts->count &&
           text_end(texts->items[migrator->own_text_count]) <= place)
        migrator->own_text_count++;
    return migrator->own_text_count < texts->count &&
           text_holds_place(texts->items[migrator->own_text_count], place);
}

/* A plain word such as `value` is taken for the key only where it is written as one. */
static enum verdict judge_key(struct migrator *migrator, struct find find)
{
    const struct surroundings *around = &migrator->around;
    struct text name = find.search->change.from;
    bool is_plain = !text_has(name, '.') && !name_is_distinctive(name);
    bool is_key = may_be_key(around, find);
    char next = next_mark(around, find);
    if (text_has(TEXT("@%^#!-/"), find.sigil) || *text_end(find.word) == '-' ||
        text_ends_with(find.word, TEXT(".")))
        return VERDICT_OTHER;
    if (!is_selected(migrator, find.old.start))
        return around->is_in_comment && !is_in_prose(around) && is_key ? VERDICT_DOUBT
                                                                       : VERDICT_OTHER;
    if (is_in_prose(around))
        return !is_plain || next == '=' ||
                       (text_has(TEXT("`'\""), find.sigil) && *text_end(find.word) == find.sigil)
                   ? VERDICT_RENAME
               : around->line.kind == COMMENT_PROSE ? VERDICT_OTHER
                                                    : VERDICT_DOUBT;
    if (is_key)
        return is_plain && surroundings_are_in_body(around) ? VERDICT_DOUBT : VERDICT_RENAME;
    if (around->string.start)
        return !is_whole_string(around, find) ? (is_plain ? VERDICT_OTHER : VERDICT_DOUBT)
               : is_plain || is_other_string(around, find) ? VERDICT_DOUBT
                                                           : VERDICT_RENAME;
    if (around->is_in_comment && !around->last_mark && !next && !text_has(name, '.'))
        return VERDICT_RENAME; /* the whole of a check */
    if (around->is_in_comment && text_has(name, '.') && next != '%' && next != '(' &&
        around->last_mark != '=')
        return VERDICT_RENAME;
    return next == '=' || (around->is_in_comment && !is_plain) ? VERDICT_DOUBT : VERDICT_OTHER;
}

/* Renaming */

static void note_key(struct migrator *migrator, struct find find)
{
    struct migration *migration = migrator->migration;
    const struct surroundings *around = &migrator->around;
    struct text to = find.search->change.to;
    if (around->is_in_comment || !may_be_key(around, find))
        return;
    struct text key = arena_format(migration->context, "%.*s%.*s", (int)to.length, to.start,
                                   (int)(find.word.length - find.old.length), text_end(find.old));
    size_t number = intern(migration->context, &migrator->new_keys, key);
    if (++*map_place_size(migration->context, &migrator->keys, surroundings_bracket(around),
                          number) > 1)
        fail_at(migration->context, find.word.start,
                "this dictionary would have the key '%.*s' twice", TEXT_SHOWN(key));
}

static void replace(struct migrator *migrator, struct find find)
{
    struct text to = find.search->change.to;
    to.length -= find.search->change.is_prefix && !text_ends_with(find.old, TEXT("."));
    struct sink *sink = migrator->sink;
    sink->write(sink, text_between(migrator->copied, find.old.start));
    for (size_t i = 0; find.is_escaped && i < to.length; i++)
        sink->write(sink, to.start[i] == '.' ? TEXT("\\.") : (struct text){to.start + i, 1});
    sink->write(sink, find.is_escaped ? NO_TEXT : to);
    migrator->copied = text_end(find.old);
    migrator->migration->renamed_count++;
}

static void read_selection(struct migrator *migrator)
{
    const struct migration *migration = migrator->migration;
    for (size_t i = 0; migration->selection && i < migration->selection->count; i++) {
        const struct op *op = migration->selection->items[i].op;
        op_own_text(migration->document, op, &migrator->own_texts);
        intern(migration->context, &migrator->selected_names,
               op_name(migration->document, op)->text);
    }
    VECTOR_SORT(&migrator->own_texts, compare_text_starts);
}

static void rename_all(struct migration *migration, struct text text, struct sink *sink)
{
    static const struct lit_test no_test;
    struct migrator migrator = {migration,
                                {migration->context, migration->test ? migration->test : &no_test,
                                 text, migration->is_for_keys, .at = text.start},
                                .sink = sink,
                                .copied = text.start};
    for (size_t i = 0; i < migration->changes.count; i++)
        add_search(&migrator, (struct search){.change = migration->changes.items[i],
                                              .names_case = is_name_of_case(
                                                  &migrator, migration->changes.items[i])});
    for (size_t i = 0; i < migration->changes.count; i++) {
        struct name_change change = migration->changes.items[i];
        if (migration->is_for_keys)
            add_search(
                &migrator,
                (struct search){.change = {change.to, change.to, change.is_prefix}, SEARCH_RIVAL});
        else
            add_short_search(&migrator, change);
    }
    for (size_t i = 0; migration->test && !migration->is_for_keys && i < migration->changes.count;
         i++)
        add_part_searches(&migrator, migration->changes.items[i]);
    read_selection(&migrator);
    for (struct find find; find_next(&migrator, &find);) {
        surroundings_move(&migrator.around, find.old.start);
        bool is_rival = find.search->kind == SEARCH_RIVAL;
        enum verdict verdict = is_rival                 ? VERDICT_OTHER
                               : migration->is_for_keys ? judge_key(&migrator, find)
                                                        : judge_op(&migrator, find);
        if (migration->is_for_keys && (is_rival || verdict == VERDICT_RENAME))
            note_key(&migrator, find);
        if (verdict == VERDICT_RENAME)
            replace(&migrator, find);
        else if (verdict == VERDICT_DOUBT)
            VECTOR_PUSH(migration->context, &migration->left, find.word);
    }
    sink->write(sink, text_between(migrator.copied, text_end(text)));
}

void migrate(struct migration *migration, struct text text, struct sink *sink)
{
    if (!migration->is_for_keys || !migration->test) {
        rename_all(migration, text, sink);
        return;
    }
    struct buffer renamed = {.context = migration->context};
    struct text_sink collector = text_sink(&renamed);
    rename_all(migration, text, &collector.sink);
    if (migration->renamed_count)
        migration->outdated = mend_key_order(migration->test, text, &renamed);
    sink->write(sink, migration->renamed_count ? buffer_text(&renamed) : text);
}
