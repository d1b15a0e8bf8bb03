/* Makes each reference name the symbol that it now means, from where it now stands. */
#include "core/dialect/conventions.h"
#include "core/ir/references.h"
#include "core/rewrite/internal.h"
#include "core/syntax/quoting.h"

/* A token without an '@' stands inside a string. */
static void append_name(struct buffer *out, struct text name, struct text token)
{
    if (*token.start == '@') {
        append_symbol(out, name);
        return;
    }
    size_t start = out->length;
    append_quoted(out, name);
    out->length -= 2;
    memmove(out->bytes + start, out->bytes + start + 1, out->length - start);
}

/* The path as written, with each symbol's present name. */
static struct text with_present_names(struct document *document, const struct symbol_use *first)
{
    struct buffer out = {.context = document->context};
    const char *from = first->path.start;
    for (const struct symbol_use *use = first; use && use->symbol; use = use->inner) {
        struct text name = op_symbol(document, use->symbol);
        if (text_equal(name, unquote(document->context, use->token)))
            continue;
        buffer_append(&out, text_between(from, use->token.start));
        append_name(&out, name, use->token);
        from = text_end(use->token);
    }
    if (from == first->path.start)
        return first->path;
    buffer_append(&out, text_between(from, text_end(first->path)));
    return buffer_finish(&out);
}

static struct text path_to(struct document *document, const struct symbol_use *use,
                           struct text rest)
{
    op_vector symbols = {0};
    for (struct op *symbol = use->symbol;; symbol = symbol_holder(symbol)) {
        if (!op_has_symbol(symbol) || *use->token.start != '@')
            fail_with_note(document->context, symbol_use_place(use),
                           op_place(document, use->symbol), "the symbol is defined here",
                           "this reference would not reach '@%.*s' from its symbol table",
                           TEXT_SHOWN(op_symbol(document, use->symbol)));
        VECTOR_PUSH(document->context, &symbols, symbol);
        if (symbol_lookup(document, use->user, op_symbol(document, symbol)) == symbol)
            break;
    }
    struct buffer out = {.context = document->context};
    while (symbols.count) {
        append_symbol(&out, op_symbol(document, VECTOR_POP(&symbols)));
        buffer_string(&out, symbols.count ? "::" : "");
    }
    buffer_append(&out, rest);
    VECTOR_RELEASE(document->context, &symbols);
    return buffer_finish(&out);
}

/* Known ops that hold one flat reference, such as calls, do not parse with a nested one. */
static void check_may_nest(struct document *document, const struct symbol_use *use,
                           struct text path)
{
    if (use->inner || use->outer || !op_name(document, use->user)->definition)
        return;
    struct text rest = path;
    take_path_symbol(document->context, &rest);
    struct attribute_list properties = op_record(document, use->user)->properties;
    for (size_t i = 0; rest.length && i < properties.count; i++)
        if (text_equal(properties.items[i].value, use->path))
            fail_with_note(document->context, symbol_use_place(use),
                           op_place(document, use->symbol), "the symbol is defined here",
                           "'%.*s' cannot refer to '%.*s', which would be in another symbol table",
                           TEXT_SHOWN(op_name(document, use->user)->text), TEXT_SHOWN(path));
}

/* A symbol is the same in a new file, and so is an external function that both tables declare. */
static bool is_same_symbol(const struct rewriter *rewriter, const struct op *a, const struct op *b)
{
    return a == b || (a && !edits_document(rewriter) && a->start == b->start) ||
           (a && !op_has_regions(a) && op_is_function(rewriter->document, a) &&
            !((a->flags | b->flags) & OP_DIRTY) && text_equal(op_text(a), op_text(b)));
}

/* MLIR's own ops look no further than the nearest table. */
static void check_nearest_table(struct document *document, const struct symbol_use *use)
{
    const struct op *table = op_parent(use->user);
    while (table->parent && !op_is_symbol_table(document, table))
        table = op_parent(table);
    const struct op *symbol = symbol_lookup(document, use->user, op_symbol(document, use->symbol));
    if (symbol && op_name(document, use->user)->has_format &&
        op_name(document, table)->has_format && !op_contains(table, symbol))
        fail_with_note(document->context, symbol_use_place(use), op_place(document, symbol),
                       "the symbol is defined here",
                       "this reference would not reach '@%.*s' from its symbol table",
                       TEXT_SHOWN(op_symbol(document, symbol)));
}

static struct text new_path(struct rewriter *rewriter, const struct symbol_use *first)
{
    struct document *document = rewriter->document;
    struct text path = with_present_names(document, first);
    const struct symbol_use *last = first;
    bool is_moved = first->is_moved;
    for (; last->inner && last->inner->symbol; last = last->inner)
        is_moved |= last->inner->is_moved;
    if ((!is_moved && !first->is_displaced) || !first->user->parent)
        return path;
    /* What follows the last linked symbol stays as written. */
    struct text rest = text_between(text_end(last->token), text_end(first->path));
    const struct op *found = symbol_lookup_path(
        document, first->user, (struct text){path.start, path.length - rest.length});
    if (first->is_displaced && edits_document(rewriter))
        check_nearest_table(document, first);
    if (is_same_symbol(rewriter, found, last->symbol) || (found && is_moved && !last->is_moved))
        return path;
    if (is_moved && !last->is_moved)
        fail_at(document->context, symbol_use_place(first), "'%.*s' would name no symbol",
                TEXT_SHOWN(path));
    path = path_to(document, last, rest);
    check_may_nest(document, first, path);
    return path;
}

/* The users of one path in an alias. */
struct agreement {
    struct text path;
    bool is_broken, is_patched;
};

struct rewrite {
    struct symbol_rewriter rewriter;
    struct document *document;
    struct map agreements; /* by the path's place */
    struct map changes;    /* by user and the path's place */
    struct map expanded;   /* by user and the alias's place */
    const struct op *user;
};

static struct text changed_path(const struct symbol_rewriter *rewriter, struct text path)
{
    const struct rewrite *rewrite = (const struct rewrite *)rewriter;
    const struct text *changed =
        map_get_at(&rewrite->changes, rewrite->user, (uintptr_t)path.start);
    return changed ? *changed : NO_TEXT;
}

static void note_aliased_path(struct rewrite *rewrite, const struct symbol_use *use,
                              struct text path)
{
    struct context *context = rewrite->document->context;
    struct agreement *agreement = map_get(&rewrite->agreements, use->path.start);
    if (!agreement) {
        agreement = ARENA_NEW(context, struct agreement);
        agreement->path = path;
        map_put(context, &rewrite->agreements, use->path.start, agreement);
    }
    agreement->is_broken |= !text_equal(agreement->path, path);
    if (path.start != use->path.start)
        *map_place(context, &rewrite->changes, use->user, (uintptr_t)use->path.start) =
            arena_copy(context, &path, 1, sizeof path);
}

static void patch_aliased_path(struct rewrite *rewrite, const struct symbol_use *use,
                               bool may_change_aliases)
{
    struct document *document = rewrite->document;
    rewrite->user = use->user;
    if (!changed_path(&rewrite->rewriter, use->path).start)
        return;
    struct agreement *agreement = map_get(&rewrite->agreements, use->path.start);
    if (may_change_aliases && !agreement->is_broken) {
        if (!agreement->is_patched)
            op_patch(document, document->root, use->path, agreement->path);
        agreement->is_patched = true;
        return;
    }
    void **is_expanded =
        map_place(document->context, &rewrite->expanded, use->user, (uintptr_t)use->alias.start);
    if (*is_expanded)
        return;
    *is_expanded = rewrite;
    struct buffer value = {.context = document->context};
    aliases_expand(&document->aliases, &value, use->alias, use->alias.start, &rewrite->rewriter);
    op_patch(document, use->user, use->alias, buffer_finish(&value))->is_repeated = true;
}

/* A path through an instance, as in [@Top::@u0, @Leaf], goes on in what that instance names. */
static void check_paths_through(struct document *document, const struct symbol_use *target)
{
    FOR_EACH_SYMBOL_USE (step, document, target->user)
        for (const struct symbol_use *use = symbol_first_use_in(document, step->user); use;
             use = use->next_of_user)
            if (use->symbol && use->symbol != target->symbol && !use->outer &&
                text_equal(use->token, target->token))
                fail_with_note(document->context, symbol_use_place(use), symbol_use_place(target),
                               "the path leads through this op",
                               "this would name another symbol than the op that its path leads "
                               "through; move the references of both ops, or of neither");
}

void rewrite_symbol_paths(struct rewriter *rewriter)
{
    struct document *document = rewriter->document;
    if (!symbol_uses_are_built(document))
        return;
    size_t first = edits_document(rewriter) ? 0 : document->symbols->first_new_use;
    struct rewrite rewrite = {{changed_path}, .document = document};
    const struct symbol_index *index = document->symbols;
    for (size_t i = first; i < index->uses.count; i++) {
        const struct symbol_use *use = index->uses.items[i];
        if (i + STEPS_AHEAD < index->uses.count) {
            const struct symbol_use *later = index->uses.items[i + STEPS_AHEAD];
            prefetch_op(later->user);
            prefetch_op(later->symbol);
            prefetch(later->token.start, 0);
        }
        if (use->outer || !use->symbol)
            continue;
        if (op_symbol_form(use->user) == SYMBOL_INNER)
            check_paths_through(document, use);
        struct text path = new_path(rewriter, use);
        if (use->alias.start)
            note_aliased_path(&rewrite, use, path);
        else if (path.start != use->path.start)
            op_patch(document, use->user, use->path, path)->is_repeated = true;
    }
    for (size_t i = first; map_count(&rewrite.changes) && i < index->uses.count; i++) {
        const struct symbol_use *use = index->uses.items[i];
        if (!use->outer && use->symbol && use->alias.start)
            patch_aliased_path(&rewrite, use, edits_document(rewriter));
    }
    map_release(document->context, &rewrite.agreements);
    map_release(document->context, &rewrite.changes);
    map_release(document->context, &rewrite.expanded);
}
