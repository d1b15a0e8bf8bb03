#include "core/compare/chunk_pairing.h"

#include "core/base/map.h"
#include "core/compare/anchors.h"
#include "core/syntax/lexer.h"

/* The surest first. */
enum likeness {
    SAME_WORDS,
    SAME_FIRST_SYMBOL,
    SAME_OP_NAMES,
    LIKENESS_COUNT,
};

struct chunk_keys {
    uint64_t keys[LIKENESS_COUNT];
};

struct chunk_pairing {
    struct context *context;
    struct chunk_keys *chunks[SIDE_COUNT];
    chunk_pair_vector pairs;
};

static void add_word(uint64_t *key, struct text word)
{
    for (size_t i = 0; i < word.length && i < 64; i++)
        *key = hash_mix(*key, (unsigned char)word.start[i]);
}

/* It looks at bytes, since a chunk may not lex. The names of values, blocks and aliases do not
 * count, nor do comments. */
static struct chunk_keys keys_of(struct text text)
{
    struct chunk_keys chunk = {{0}};
    const char *end = text_end(text);
    for (const char *at = text.start; at < end;) {
        const char *start = at++;
        if (*start == '/' && at < end && *at == '/')
            at = lexer_comment_end(start, end);
        if (!byte_is(*start, BYTE_WORD) && !text_has(TEXT("%^#@"), *start))
            continue;
        while (at < end && byte_is(*at, BYTE_IDENTIFIER))
            at++;
        struct text word = text_between(start, at);
        if (*start == '@' || byte_is(*start, BYTE_WORD))
            add_word(&chunk.keys[SAME_WORDS], word);
        if (*start == '@' && !chunk.keys[SAME_FIRST_SYMBOL])
            add_word(&chunk.keys[SAME_FIRST_SYMBOL], word);
        if (byte_is(*start, BYTE_LETTER) && text_has(word, '.'))
            add_word(&chunk.keys[SAME_OP_NAMES], word);
    }
    return chunk;
}

/* The nth chunk with a key goes with the nth of the other side. */
static anchor_vector find_anchors(const struct chunk_pairing *pairing, struct stretch stretch,
                                  enum likeness likeness)
{
    struct context *context = pairing->context;
    struct map firsts = {0}; /* by key, plus one */
    size_t *nexts = context_resize(context, NULL, range_size(stretch.after), sizeof *nexts);
    for (uint32_t i = stretch.after.end; i-- > stretch.after.first;) {
        size_t *first =
            map_place_size(context, &firsts, pairing, pairing->chunks[AFTER][i].keys[likeness]);
        nexts[i - stretch.after.first] = *first;
        *first = i + 1;
    }
    anchor_vector anchors = {0};
    for (uint32_t i = stretch.before.first; i < stretch.before.end; i++) {
        uint64_t key = pairing->chunks[BEFORE][i].keys[likeness];
        size_t *first = map_place_size(context, &firsts, pairing, key);
        if (!*first || !key)
            continue;
        VECTOR_PUSH(context, &anchors, (struct anchor){i, (uint32_t)*first - 1, NO_ROW});
        *first = nexts[*first - 1 - stretch.after.first];
    }
    map_release(context, &firsts);
    context_release(context, nexts);
    return anchors;
}

static size_t take_first(struct row_range *range)
{
    return range_size(*range) ? range->first++ : NO_CHUNK;
}

static void pair_stretch(struct chunk_pairing *pairing, struct stretch stretch,
                         enum likeness likeness)
{
    if (likeness == LIKENESS_COUNT || !range_size(stretch.before) || !range_size(stretch.after)) {
        while (range_size(stretch.before) || range_size(stretch.after))
            VECTOR_PUSH(
                pairing->context, &pairing->pairs,
                (struct chunk_pair){take_first(&stretch.before), take_first(&stretch.after)});
        return;
    }
    anchor_vector anchors = find_anchors(pairing, stretch, likeness);
    keep_longest_chain(pairing->context, &anchors);
    for (size_t i = 0; i <= anchors.count; i++) {
        pair_stretch(pairing, stretch_before(stretch, &anchors, i), likeness + 1);
        if (i < anchors.count)
            VECTOR_PUSH(pairing->context, &pairing->pairs,
                        (struct chunk_pair){anchors.items[i].before, anchors.items[i].after});
    }
    VECTOR_RELEASE(pairing->context, &anchors);
}

chunk_pair_vector pair_chunks(struct context *context, struct text_list before,
                              struct text_list after)
{
    struct chunk_pairing pairing = {.context = context};
    const struct text_list lists[] = {before, after};
    bool has_choice = before.count > 1 || after.count > 1;
    for (size_t side = 0; side < SIDE_COUNT && has_choice; side++) {
        pairing.chunks[side] = arena_array(context, lists[side].count, sizeof(struct chunk_keys));
        for (size_t i = 0; i < lists[side].count; i++)
            pairing.chunks[side][i] = keys_of(lists[side].items[i]);
    }
    pair_stretch(&pairing,
                 (struct stretch){{0, (uint32_t)before.count}, {0, (uint32_t)after.count}},
                 has_choice ? SAME_WORDS : LIKENESS_COUNT);
    return pairing.pairs;
}
