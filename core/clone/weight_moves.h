/* What the two ways of moving weights to a store share. */
#ifndef CORE_CLONE_WEIGHT_MOVES_H
#define CORE_CLONE_WEIGHT_MOVES_H

#include "core/clone/data_sites.h"
#include "core/clone/weights.h"

/* Null if the site's data can be stored, and otherwise the reason why not. Fails on data that an
 * earlier edit has changed. */
const char *read_weight(struct document *document, const struct data_site *site,
                        struct weight_store *store, struct weight *weight);

void warn_of_kept_data(struct document *document, const struct data_site *site, const char *reason);

/* Tells the store of the resources that have no blob. */
void keep_absent_blobs(struct document *document, site_vector sites, struct weight_store *store);

#endif
