#include "core/reduce/schedule.h"

enum {
    PATIENCE = 8,    /* failures, beyond those that one bisection takes */
    LARGE_SHARE = 4, /* a gain of less than one target in this many renews no patience */
    MAX_WAITS = 40,
};

static size_t bit_length(size_t number)
{
    size_t length = 0;
    for (; number; number /= 2)
        length++;
    return length;
}

static bool is_due(const struct schedule *schedule, size_t step)
{
    return steps[step].is_polish == schedule->is_polishing && !(schedule->settled >> step & 1);
}

/* Rounds go on until no step is due. Then each polishing step gets one turn. */
static void next_step(struct schedule *schedule)
{
    schedule->level = schedule->failures = 0;
    schedule->passed = schedule->suspect = schedule->distance = schedule->density = 0;
    schedule->has_gained = false;
    for (size_t i = 1; i <= step_count; i++) {
        if (is_due(schedule, (schedule->step + i) % step_count)) {
            schedule->step = (schedule->step + i) % step_count;
            return;
        }
    }
    schedule->is_done = schedule->is_polishing;
    schedule->is_polishing = true;
    schedule->step = 0;
    if (!schedule->is_done)
        next_step(schedule);
}

void schedule_next_level(struct schedule *schedule, bool step_has_more)
{
    if (step_has_more) {
        schedule->level++;
        schedule->passed = schedule->suspect = schedule->distance = schedule->density = 0;
        return;
    }
    if (!schedule->has_gained || schedule->is_polishing)
        schedule->settled |= (uint32_t)1 << schedule->step;
    next_step(schedule);
}

/* The first target that must stay may be anywhere. Any other is likelier near the last one, so
 * there the logarithm of that distance is halved. */
static size_t split(const struct schedule *schedule)
{
    size_t half = schedule->suspect / 2;
    if (!schedule->density && !schedule->waits[schedule->step])
        return half;
    size_t bits = (bit_length(schedule->distance + 1) + bit_length(schedule->distance + half)) / 2;
    size_t far = (size_t)1 << bits;
    size_t count = far > 2 * schedule->distance ? far - schedule->distance : schedule->distance;
    return count < half ? count : half;
}

/* Everything is tried at once while few targets have had to stay. A batch that fails is halved
 * until the last target that must stay is found, which takes one test for each halving. */
struct batch_range schedule_batch(struct schedule *schedule, size_t target_count)
{
    if (schedule->suspect == 1) {
        schedule->passed++;
        schedule->density++;
        schedule->suspect = schedule->distance = 0;
    }
    if (schedule->passed >= target_count)
        return (struct batch_range){0};
    size_t open = target_count - schedule->passed;
    if (schedule->suspect > open)
        schedule->suspect = open;
    size_t parts = schedule->density ? schedule->density : 1;
    size_t count = schedule->suspect > 1 ? split(schedule) : (open + parts - 1) / parts;
    return (struct batch_range){open - count, count};
}

void schedule_succeed(struct schedule *schedule, struct batch_range batch, size_t spared)
{
    if (schedule->suspect > batch.count) {
        schedule->suspect -= batch.count;
    } else {
        schedule->suspect = 0;
        schedule->density /= 2;
    }
    schedule->passed += spared;
    schedule->distance += batch.count;
    if ((batch.count - spared) * LARGE_SHARE > batch.first)
        schedule->failures = 0;
    schedule->has_gained = true;
    if (!schedule->is_polishing)
        schedule->settled = 0;
}

/* A step that keeps failing waits for the next round, where it has twice the patience. */
void schedule_fail(struct schedule *schedule, struct batch_range batch)
{
    uint8_t *waits = &schedule->waits[schedule->step];
    uint64_t patience = (uint64_t)(PATIENCE + bit_length(batch.first + batch.count)) << *waits;
    schedule->suspect = batch.count;
    if (++schedule->failures < patience || schedule->is_polishing || *waits == MAX_WAITS)
        return;
    ++*waits;
    next_step(schedule);
}
