/* Hands a stage the chunks of its files, in order, while other cores parse those that come later.
 *
 * Only parsing goes to a worker, and a chunk that fails there is parsed again at its turn. All that
 * can be seen from outside happens on the run's own thread, so none of it depends on --jobs. */
#ifndef CLI_FEED_H
#define CLI_FEED_H

#include "cli/job.h"

/* In the run's context. It must be closed, even after a failure, and before the inputs are. */
struct feed *feed_create(struct stage *stage);
void feed_close(struct feed *feed);

/* The job of the next chunk of `file`, perhaps parsed, or null after the last. It lasts until the
 * next call. The files are open, and come in the run's order. Fails if a read does. */
struct job *feed_next(struct feed *feed, struct file *file);

#endif
