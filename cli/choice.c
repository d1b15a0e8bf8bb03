#include "cli/choice.h"

#include "core/stage/stage.h"

enum {
    MOST_HELD = 8 << 20 /* bytes of copied chunks that may wait to be tried */
};

typedef VECTOR(struct chunk *) chunk_vector;

bool choice_is_number(const char *choice, size_t *number)
{
    return text_to_size(text_from(choice + (choice[0] == '-')), number);
}

/* Of each `number` chunks in a row, one takes each slot. */
static struct chunk *choose_by_number(const struct stage *stage, struct chunk_reader *reader,
                                      size_t number)
{
    const char *choice = stage->choice;
    bool from_end = choice[0] == '-' && number;
    chunk_vector held = {0};
    for (struct chunk *chunk; (chunk = chunk_next(reader));) {
        if (!chunk->number || chunk->is_unmarked || (!from_end && chunk->number != number)) {
            chunk_release(chunk);
        } else if (held.count < number) {
            VECTOR_PUSH(&stage->run->context, &held, chunk);
        } else {
            chunk_release(held.items[(chunk->number - 1) % number]);
            held.items[(chunk->number - 1) % number] = chunk;
        }
        /* A pipe is read to its end, so that the compiler behind it is not cut off. */
        if (!from_end && held.count && input_is_complete(reader->input))
            break;
    }
    if (!number || reader->count < number)
        fail_at(&stage->run->context, NULL,
                "--chunk: there is no chunk %.*s; the input has %zu, counted from 1",
                TEXT_SHOWN(text_from(choice)), reader->count);
    struct chunk *chosen = held.items[from_end ? reader->count % number : 0];
    for (size_t i = 0; i < held.count; i++)
        chunk_release(held.items[i] == chosen ? NULL : held.items[i]);
    VECTOR_RELEASE(&stage->run->context, &held);
    return chosen;
}

struct trial {
    const struct stage *stage;
    struct chunk *chunk;
    bool selects;
};

static void run_trial(struct context *context, void *argument)
{
    struct trial *trial = argument;
    const struct stage *stage = trial->stage;
    struct document *document =
        stage_parse_chunk(stage, context, &stage->run->registry, trial->chunk);
    trial->selects =
        matcher_select(program_run(stage->program, document), stage->selector).count != 0;
}

/* A chunk that cannot be read may be the one that is meant, so it is chosen, and fails again. */
static bool may_select(const struct stage *stage, struct chunk *chunk)
{
    struct trial trial = {stage, chunk, false};
    return !stage->selector ||
           !stage_try(&stage->run->host, chunk->text.length / 8, run_trial, &trial) ||
           trial.selects;
}

struct search {
    chunk_vector waiting;
    size_t held;          /* bytes, of those */
    struct chunk *chosen; /* the last that selects something, or else the last of all */
    bool selects;
};

/* The newest goes first, since that makes the others needless. */
static void try_waiting(const struct stage *stage, struct search *search)
{
    bool is_found = false;
    for (size_t i = search->waiting.count; i--;) {
        struct chunk *chunk = search->waiting.items[i];
        bool selects = !is_found && may_select(stage, chunk);
        bool is_better = selects || (!search->selects && i + 1 == search->waiting.count);
        chunk_release(is_better ? search->chosen : chunk);
        search->chosen = is_better ? chunk : search->chosen;
        search->selects |= selects;
        is_found |= selects;
    }
    search->waiting.count = search->held = 0;
}

static struct chunk *choose_by_text(const struct stage *stage, struct chunk_reader *reader)
{
    struct text choice = text_from(stage->choice);
    struct search search = {0};
    for (struct chunk *chunk; (chunk = chunk_next(reader));) {
        if (!text_find(chunk->marker, choice)) {
            chunk_release(chunk);
            continue;
        }
        VECTOR_PUSH(&stage->run->context, &search.waiting, chunk);
        search.held += chunk_held_size(chunk);
        if (search.held > MOST_HELD)
            try_waiting(stage, &search);
    }
    if (!search.chosen && search.waiting.count == 1)
        search.chosen = VECTOR_POP(&search.waiting);
    try_waiting(stage, &search);
    VECTOR_RELEASE(&stage->run->context, &search.waiting);
    if (!search.chosen)
        fail_at(&stage->run->context, NULL, "--chunk: no marker line holds '%.*s'",
                TEXT_SHOWN(choice));
    return search.chosen;
}

struct chunk *choose_chunk(const struct stage *stage, struct chunk_reader *reader)
{
    size_t number;
    return choice_is_number(stage->choice, &number) ? choose_by_number(stage, reader, number)
                                                    : choose_by_text(stage, reader);
}
