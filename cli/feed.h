/* Hands a run the chunks of its files, in order, while other cores parse those that come later.
 *
 * Only parsing goes to a worker, and a chunk that fails there is parsed again at its turn. All that
 * can be seen from outside happens on the run's own thread, so none of it depends on --jobs. */
#ifndef CLI_FEED_H
#define CLI_FEED_H

#include "cli/run.h"

/* In the run's context. It must be closed, even after a failure, and before the inputs are. */
struct feed *feed_create(struct run *run);
void feed_close(struct feed *feed);

/* Goes on to the file of this index in the options. Returns its input if that is open already, and
 * otherwise null: the caller then opens it, and gives it to feed_start. */
struct input *feed_enter_file(struct feed *feed, size_t index);
void feed_start(struct feed *feed, struct input *input);

/* The job of the file's next chunk, perhaps parsed, or null after the last. Both last until the
 * next call of any function here. Fails if a read does. */
struct job *feed_next(struct feed *feed);

#endif
