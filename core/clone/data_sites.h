/* Finds the places where a file holds data: in its ops, in its aliases and behind its resources. */
#ifndef CORE_CLONE_DATA_SITES_H
#define CORE_CLONE_DATA_SITES_H

#include "core/data/tensors.h"
#include "core/rewrite/rewriter.h"

struct data_site {
    struct op *op;       /* null in an alias */
    struct alias *alias; /* null in an op */
    enum {
        SITE_INLINE,   /* dense or sparse */
        SITE_RESOURCE, /* other than an elided one */
        SITE_RUN,      /* numerals with only commas, brackets and their types between them */
    } kind;
    struct text literal;
    struct text type;            /* from the type on, or that before a run; or no text */
    const struct resource *blob; /* null if a resource has none */
    size_t size;                 /* of the text of its data */
    size_t float_count;          /* of a run */
    bool is_edited; /* an earlier edit has changed its data, or may have changed its type */
    struct text replacement; /* no text until it has one */
};

typedef VECTOR(struct data_site) site_vector;

/* Those of the aliases and then those of the ops under the rewriter's root, in the order of the
 * text. A run has two floats or more, or else is long and stands in an op without operands.
 * finish_sites must follow. */
site_vector find_data_sites(struct rewriter *rewriter, bool finds_runs);

/* Whether the number at which the scanner stands is a float. */
bool is_float_of_run(const struct data_site *run, struct scanner numeral);

/* Whether its integers say how the program computes, as those of any op with operands may. */
bool has_exact_data(struct document *document, const struct op *op);

/* Adds the aliases that the own text of such ops leads to. */
void add_aliases_of(struct rewriter *rewriter,
                    bool (*is_such)(struct document *document, const struct op *op),
                    struct dependencies *aliases);

/* False unless the site has numbers, as many as its type asks for or one for a splat. */
bool read_site(struct document *document, const struct data_site *site, struct tensor_type *type,
               struct data *data);

/* Fails at the site with the remedy, which is another stage. */
_Noreturn void fail_edited_site(struct document *document, const struct data_site *site);

void replace_site(struct rewriter *rewriter, struct data_site *site, struct text replacement);

/* Gives the aliases their changed values, with which a new file is printed, and frees the sites. */
void finish_sites(struct context *context, site_vector *sites);

#endif
