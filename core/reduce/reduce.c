/* The search. Free slots test the candidates that would come next if all before them failed.
 * Verdicts are taken in order, and a gain cancels what was started after it. */
#include "core/reduce/reduce.h"

#include "core/reduce/candidate.h"

/* What is known of one text. */
struct memory {
    uint64_t digest[3];
    enum verdict verdict;
    bool is_being_tested;
};

struct trial {
    struct candidate candidate;
    struct schedule after_gain;
    struct memory *memory;
};

struct search {
    struct context *context;
    const struct reduction *reduction;
    struct tester *tester;
    struct generator generator;
    struct schedule schedule;
    struct interner memories; /* by digest */
    struct trial *trials;     /* a ring, by slot */
    size_t oldest, trial_count;
};

static struct memory *memory_of(struct search *search, struct text text)
{
    struct memory key = {.digest = {1, 2, text.length}};
    for (size_t at = 0; at < text.length; at += sizeof(uint64_t)) {
        uint64_t word; /* the text is padded */
        memcpy(&word, text.start + at, sizeof word);
        key.digest[0] = hash_mix(key.digest[0], word);
        key.digest[1] = hash_mix(key.digest[1], word << 29 | word >> 35) + at;
    }
    struct text digest = {(const char *)key.digest, sizeof key.digest};
    struct memory *memory = interner_data(search->context, &search->memories, digest);
    if (!memory) {
        memory = arena_copy(search->context, &key, 1, sizeof key);
        digest.start = (const char *)memory->digest;
        intern_entry(search->context, &search->memories, digest)->data = memory;
    }
    return memory;
}

/* The schedule moves alike whether a candidate is tested or known, since what is known depends on
 * the number of slots. */
static void look_ahead(struct search *search)
{
    size_t slot = (search->oldest + search->trial_count) % search->tester->slot_count;
    struct trial *trial = &search->trials[slot];
    struct attempt attempt =
        generator_next(&search->generator, &search->schedule, &trial->candidate);
    if (attempt.outcome == ATTEMPT_NOTHING)
        return;
    trial->after_gain = search->schedule;
    schedule_succeed(&trial->after_gain, attempt.batch, attempt.spared);
    schedule_fail(&search->schedule, attempt.batch);
    if (attempt.outcome != ATTEMPT_MADE ||
        (!text_trim(candidate_text(&trial->candidate)).length && !search->reduction->may_be_empty))
        return;
    struct memory *memory = trial->memory = memory_of(search, candidate_text(&trial->candidate));
    if (memory->verdict == VERDICT_BORING || memory->is_being_tested)
        return;
    search->trial_count++;
    memory->is_being_tested = memory->verdict == VERDICT_UNKNOWN;
    if (memory->is_being_tested)
        search->tester->start(search->tester, slot, candidate_text(&trial->candidate));
}

static struct trial *end_oldest(struct search *search,
                                enum verdict (*end)(struct tester *tester, size_t slot))
{
    struct trial *trial = &search->trials[search->oldest];
    if (trial->memory->is_being_tested)
        trial->memory->verdict = end(search->tester, search->oldest);
    trial->memory->is_being_tested = false;
    search->oldest = (search->oldest + 1) % search->tester->slot_count;
    search->trial_count--;
    return trial;
}

static void cancel_all(struct search *search)
{
    while (search->trial_count)
        end_oldest(search, search->tester->cancel);
}

/* Returns false if the search is to stop. */
static bool take_verdict(struct search *search)
{
    struct trial *trial = end_oldest(search, search->tester->wait);
    if (trial->memory->verdict != VERDICT_INTERESTING)
        return trial->memory->verdict == VERDICT_BORING;
    cancel_all(search);
    search->schedule = trial->after_gain;
    generator_adopt(&search->generator, &trial->candidate);
    const struct candidate *best = &search->generator.best;
    search->tester->improve(search->tester, candidate_text(best), best->size.ops);
    return true;
}

struct text reduce(struct context *context, const struct reduction *reduction)
{
    struct tester *tester = reduction->tester;
    struct search search = {
        context,
        reduction,
        tester,
        generator_begin(context, reduction),
        .trials = arena_array(context, tester->slot_count, sizeof *search.trials),
    };
    memory_of(&search, candidate_text(&search.generator.best))->verdict = VERDICT_INTERESTING;
    while (!tester->wants_stop(tester)) {
        if (!search.schedule.is_done && search.trial_count < tester->slot_count)
            look_ahead(&search);
        else if (!search.trial_count || !take_verdict(&search))
            break;
    }
    cancel_all(&search);
    return candidate_text(&search.generator.best);
}
