/* The order in which candidates are tried. A schedule is a small value: the search copies it to
 * look ahead, and assigns it to go back. */
#ifndef CORE_REDUCE_SCHEDULE_H
#define CORE_REDUCE_SCHEDULE_H

#include "core/reduce/steps.h"

/* Zeroed, it is at the start. */
struct schedule {
    size_t step, level;
    bool is_polishing, is_done;

    /* The bisection of one level's targets, which goes from their end to their start. */
    size_t passed;   /* targets at the end that have had their turn */
    size_t suspect;  /* targets before those that cannot all go; 0 if that is not known */
    size_t distance; /* targets that have gone since the last that had to stay */
    size_t density;  /* grows with each target that must stay, and shortens the batchs */

    size_t failures;          /* of this step, since its last large gain */
    bool has_gained;          /* this step, in this round */
    uint32_t settled;         /* the steps that have nothing more to try on the best text */
    uint8_t waits[MAX_STEPS]; /* how often each step has been broken off */
};

struct batch_range {
    size_t first, count;
};

/* The next batch of the level's targets; empty if the level is finished. */
struct batch_range schedule_batch(struct schedule *schedule, size_t target_count);

void schedule_next_level(struct schedule *schedule, bool step_has_more);

/* `spared` of the batch's targets are targets still. */
void schedule_succeed(struct schedule *schedule, struct batch_range batch, size_t spared);
void schedule_fail(struct schedule *schedule, struct batch_range batch);

/* For a step that cannot even list its targets. */
static inline void schedule_skip_step(struct schedule *schedule)
{
    schedule_next_level(schedule, false);
}

#endif
