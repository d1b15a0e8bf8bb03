/* Carries an op's patches over to the texts of its record, from which generic form is printed.
 * Those texts are parts of the op's own text, or copies. In a copy, only the spelling tells what a
 * patch replaces. */
#include "core/ir/references.h"
#include "core/rewrite/internal.h"

/* A patch of something that is no reference: data, a location, or a name inside a string. */
struct word {
    const struct patch *patch;
    size_t age;
    struct word_spelling *spelling;
};

/* What the words of one spelling share. */
struct word_spelling {
    struct text text; /* with the marks around a name inside a string */
    const struct patch *patch;
    struct word_spelling *prefix; /* the longest other that it starts with */
    bool is_found;
    bool is_ambiguous; /* not all that the op spells so changes alike */
};

struct patcher {
    struct context *context;
    struct document *document;
    const struct op *op;
    struct text regions;        /* from the first through the last */
    struct interner references; /* the newest patch of each */
    VECTOR(struct word) words;  /* in text order */
    VECTOR(struct word_spelling) spellings;
    bool knows_ambiguities;
    text_vector texts;
};

static size_t margin_of(const struct patch *patch)
{
    return text_has(TEXT("\"|:"), patch->original.start[-1]) && *patch->original.start != '@';
}

static struct text spelling_of(const struct patch *patch)
{
    size_t margin = margin_of(patch);
    return (struct text){patch->original.start - margin, patch->original.length + 2 * margin};
}

static int compare_spellings(const void *a, const void *b)
{
    return text_compare(spelling_of(((const struct word *)a)->patch),
                        spelling_of(((const struct word *)b)->patch));
}

static int compare_places(const void *a, const void *b)
{
    const struct word *first = a;
    const struct word *second = b;
    int order = ORDER_OF(first->patch->original.start, second->patch->original.start);
    return order ? order : ORDER_OF(first->age, second->age);
}

static void add_patch(struct patcher *patcher, const struct patch *patch)
{
    if (margin_of(patch) || byte_is(*patch->original.start, BYTE_WORD)) {
        VECTOR_PUSH(patcher->context, &patcher->words,
                    (struct word){patch, patcher->words.count, NULL});
        return;
    }
    struct interned *entry = intern_entry(patcher->context, &patcher->references, patch->original);
    entry->data = entry->data ? entry->data : (void *)patch;
}

static void index_words(struct patcher *patcher)
{
    VECTOR_SORT(&patcher->words, compare_spellings);
    VECTOR_RESERVE(patcher->context, &patcher->spellings, patcher->words.count);
    struct word_spelling *last = NULL;
    for (size_t i = 0; i < patcher->words.count; i++) {
        struct word *word = &patcher->words.items[i];
        struct text text = spelling_of(word->patch);
        if (!last || !text_equal(last->text, text)) {
            while (last && !text_starts_with(text, last->text))
                last = last->prefix;
            VECTOR_PUSH(patcher->context, &patcher->spellings,
                        (struct word_spelling){text, word->patch, .prefix = last});
            last = &VECTOR_LAST(&patcher->spellings);
        }
        word->spelling = last;
    }
    VECTOR_SORT(&patcher->words, compare_places);
}

/* The newest at the first place from `place` on; null if there is none. */
static const struct word *word_from(const struct patcher *patcher, const char *place)
{
    size_t low = 0;
    for (size_t high = patcher->words.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (patcher->words.items[middle].patch->original.start < place)
            low = middle + 1;
        else
            high = middle;
    }
    return low < patcher->words.count ? &patcher->words.items[low] : NULL;
}

static bool cuts_token(struct text text, const char *at)
{
    return at > text.start && at < text_end(text) && byte_is(at[-1], BYTE_WORD) &&
           byte_is(*at, BYTE_WORD);
}

/* The longest one that `rest` starts with, or null. */
static struct word_spelling *spelling_at(const struct patcher *patcher, struct text rest)
{
    size_t low = 0;
    for (size_t high = patcher->spellings.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (text_compare(patcher->spellings.items[middle].text, rest) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    struct word_spelling *found = low ? &patcher->spellings.items[low - 1] : NULL;
    while (found && (!text_starts_with(rest, found->text) ||
                     cuts_token(rest, rest.start + found->text.length)))
        found = found->prefix;
    return found;
}

/* These two move `*at` to the start of the next part of `text` that is to be replaced, and return
 * null if there is none. */

static struct word_spelling *next_spelled(const struct patcher *patcher, struct text text,
                                          const char **at)
{
    for (; *at < text_end(text); ++*at) {
        struct word_spelling *found =
            cuts_token(text, *at) ? NULL : spelling_at(patcher, text_between(*at, text_end(text)));
        if (found) {
            *at += margin_of(found->patch);
            return found;
        }
    }
    return NULL;
}

static const struct patch *next_in_place(const struct patcher *patcher, struct text text,
                                         const char **at)
{
    const struct word *word = word_from(patcher, *at);
    if (!word || text_end(word->patch->original) > text_end(text))
        return NULL;
    *at = word->patch->original.start;
    word->spelling->is_found = true;
    return word->patch;
}

static bool replace_alike(const struct patch *a, const struct patch *b)
{
    return a->original.length == b->original.length && a->deferred == b->deferred &&
           text_equal(a->replacement, b->replacement);
}

static void find_ambiguities(struct patcher *patcher)
{
    text_vector pieces = {0};
    op_own_text(patcher->document, patcher->op, &pieces);
    for (size_t i = 0; i < pieces.count; i++) {
        const char *at = pieces.items[i].start;
        for (struct word_spelling *found; (found = next_spelled(patcher, pieces.items[i], &at));
             at += found->patch->original.length) {
            const struct word *word = word_from(patcher, at);
            found->is_ambiguous |= !word || word->patch->original.start != at ||
                                   !replace_alike(word->patch, found->patch);
        }
    }
    VECTOR_RELEASE(patcher->context, &pieces);
    patcher->knows_ambiguities = true;
}

static _Noreturn void fail_to_carry(const struct patcher *patcher, const struct patch *patch)
{
    fail_at(patcher->context, patch->original.start,
            "cannot carry the change of this text over to the op's generic form; make it in a "
            "stage of its own, with --then");
}

static const struct patch *next_in_copy(struct patcher *patcher, struct text text, const char **at)
{
    struct word_spelling *found = next_spelled(patcher, text, at);
    if (!found)
        return NULL;
    if (!patcher->knows_ambiguities)
        find_ambiguities(patcher);
    if (found->is_ambiguous)
        fail_to_carry(patcher, found->patch);
    found->is_found = true;
    return found->patch;
}

static struct text with_words_patched(struct patcher *patcher, struct text text)
{
    struct buffer out = {.context = patcher->context};
    /* The record may be that of an op in the regions. */
    bool is_own =
        op_holds_text(patcher->op, text) && !text_holds_place(patcher->regions, text.start);
    const char *from = text.start;
    for (const char *at = from;; from = at) {
        const struct patch *patch =
            is_own ? next_in_place(patcher, text, &at) : next_in_copy(patcher, text, &at);
        if (!patch)
            break;
        buffer_append(&out, text_between(from, at));
        buffer_append(&out, patch->replacement);
        if (patch->deferred)
            append_deferred(&out, patch->deferred);
        at += patch->original.length;
    }
    if (from == text.start)
        return text;
    buffer_append(&out, text_between(from, text_end(text)));
    return buffer_finish(&out);
}

static struct text with_references_patched(const struct patcher *patcher, struct text text)
{
    struct buffer out = {.context = patcher->context};
    const char *from = text.start;
    struct reference_scan scan = references_in(patcher->context, text);
    while (reference_next(&scan)) {
        const struct patch *patch =
            interner_data(patcher->context, &patcher->references, scan.text);
        if (patch) {
            buffer_append(&out, text_between(from, scan.text.start));
            buffer_append(&out, patch->replacement);
            from = text_end(scan.text);
        }
    }
    if (from == text.start)
        return text;
    buffer_append(&out, text_between(from, text_end(text)));
    return buffer_finish(&out);
}

static struct text patch_text(void *state, struct text text)
{
    struct patcher *patcher = state;
    if (patcher->words.count)
        text = with_words_patched(patcher, text);
    if (patcher->references.entries.count)
        text = with_references_patched(patcher, text);
    VECTOR_PUSH(patcher->context, &patcher->texts, text);
    return text;
}

/* Null if there is none. Labels are printed from the op's text, and need no record. */
static const struct patch *first_unfound(const struct patcher *patcher)
{
    for (size_t i = 0; i < patcher->words.count; i++) {
        const struct word *word = &patcher->words.items[i];
        if (!word->spelling->is_found &&
            !text_holds_place(patcher->regions, word->patch->original.start))
            return word->patch;
    }
    return NULL;
}

/* A word may have gone with its attribute. Otherwise the record spells it in another way, and would
 * keep the old data. */
static void check_all_found(struct patcher *patcher, struct record unchanged)
{
    if (first_unfound(patcher))
        record_change_texts(patcher->context, &unchanged, patch_text, patcher);
    const struct patch *unfound = first_unfound(patcher);
    if (unfound)
        fail_to_carry(patcher, unfound);
}

void patch_record(struct document *document, const struct op *op, struct op_edits *edits)
{
    struct context *context = document->context;
    struct patcher patcher = {context, document, .op = op};
    FOR_EACH_REGION_OUTLINE (region, op)
        patcher.regions = text_between(op_region_outlines(op)->start, region->end);
    for (const struct patch *patch = edits->patches; patch; patch = patch->older)
        if (patch->is_repeated)
            add_patch(&patcher, patch);
    index_words(&patcher);
    record_change_texts(context, edits->record, patch_text, &patcher);
    struct text_list texts = {VECTOR_KEEP(context, &patcher.texts), patcher.texts.count};
    edits->generic_texts = arena_copy(context, &texts, 1, sizeof texts);
    check_all_found(&patcher, *edits->spelled);
    VECTOR_RELEASE(context, &patcher.texts);
    VECTOR_RELEASE(context, &patcher.words);
    VECTOR_RELEASE(context, &patcher.spellings);
    interner_release(context, &patcher.references);
}
