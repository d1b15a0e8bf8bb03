/* Finds names near those of a selector that matched nothing. */
#include "core/ir/operation.h"
#include "core/select/program.h"

enum {
    LONGEST_COMPARED = 64,
    MAX_NAMES_TRIED = 8,
    MAX_SUGGESTIONS = 3,
};

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Levenshtein's, for texts of at most LONGEST_COMPARED bytes. */
static size_t edit_distance(struct text a, struct text b)
{
    size_t row[LONGEST_COMPARED + 1];
    for (size_t j = 0; j <= b.length; j++)
        row[j] = j;
    for (size_t i = 0; i < a.length; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < b.length; j++) {
            size_t replaced = diagonal + (a.start[i] != b.start[j]);
            diagonal = row[j + 1];
            row[j + 1] = smaller(replaced, smaller(row[j], row[j + 1]) + 1);
        }
    }
    return row[b.length];
}

/* SIZE_MAX if it is not near. A name without its dialect counts as one slip. */
static size_t nearness(struct text wanted, struct text name)
{
    if (name.length > wanted.length && text_ends_with(name, wanted) &&
        name.start[name.length - wanted.length - 1] == '.')
        return 1;
    if (!name.length)
        return SIZE_MAX;
    size_t limit = smaller(3, 1 + wanted.length / 3);
    if (wanted.length > LONGEST_COMPARED || name.length > LONGEST_COMPARED ||
        name.length > wanted.length + limit || wanted.length > name.length + limit)
        return SIZE_MAX;
    size_t distance = edit_distance(wanted, name);
    return distance <= limit ? distance : SIZE_MAX;
}

struct suggestions {
    struct text names[MAX_SUGGESTIONS];
    size_t count, distance;
};

static struct suggestions nearest(const struct interner *names, struct text wanted)
{
    struct suggestions best = {.distance = SIZE_MAX - 1};
    for (size_t i = 0; i < names->entries.count; i++) {
        struct text name = names->entries.items[i].text;
        size_t distance = nearness(wanted, name);
        if (distance < best.distance)
            best = (struct suggestions){.distance = distance};
        if (distance == best.distance && best.count < MAX_SUGGESTIONS)
            best.names[best.count++] = name;
    }
    return best;
}

/* The document interns no name like %arg3, so those are gathered here. */
static struct suggestions nearest_values(struct document *document, struct text wanted)
{
    struct value_names *names = &document->value_names;
    FOR_EACH_NESTED_OP (op, document->root) {
        FOR_EACH_REGION (region, op) {
            FOR_EACH_BLOCK (block, region) {
                for (size_t i = 0; i < block->argument_count; i++) {
                    const char *start = block->arguments[i].place + 1;
                    if (!byte_is(*start, BYTE_DIGIT))
                        intern(document->context, &names->spellings,
                               text_between(start, bytes_skip(start, BYTE_SUFFIX)));
                }
            }
        }
    }
    return nearest(&names->spellings, wanted);
}

void program_suggest(const struct program *program, struct document *document, struct buffer *out)
{
    for (size_t i = 0; i < program->names.count && i < MAX_NAMES_TRIED; i++) {
        struct mentioned_name name = program->names.items[i];
        struct suggestions best =
            name.sigil == '%'
                ? nearest_values(document, name.text)
                : nearest(name.sigil ? &document->symbol_names : &document->op_name_numbers,
                          name.text);
        if (!best.count || !best.distance)
            continue;
        for (size_t j = 0; j < best.count; j++) {
            buffer_string(out, j ? "' or '" : "; did you mean '");
            buffer_append(out, (struct text){&name.sigil, name.sigil != 0});
            buffer_append(out, best.names[j]);
        }
        buffer_string(out, "'?");
        return;
    }
}
