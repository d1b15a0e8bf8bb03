/* Brings a test's checks up to date. It runs nothing: its caller runs the RUN lines and FileCheck
 * on each text that it proposes, and tells it what they say, until FileCheck accepts one. */
#ifndef CORE_LIT_UPDATE_H
#define CORE_LIT_UPDATE_H

#include "core/lit/run_lines.h"
#include "core/select/selector.h"

struct update_request {
    const struct lit_test *test;
    struct text_list chunks; /* in its text, without their markers */
    struct text newline;
    struct text copy_path; /* under which the commands will read each proposal */
    struct registry *registry;

    /* Each may be null. The first selector is for cases, and the second for the printouts' ops. */
    const struct program *program;
    const struct selector *cases_to_write, *ops_to_check;
};

/* It lives in `context`, and borrows all of the request. Fails if a chunk that expects no error
 * does not parse. */
struct update *update_begin(struct context *context, const struct update_request *request);

size_t update_selected_count(const struct update *update);

/* The test's own text at first. It is followed by SOURCE_PADDING. */
struct text update_proposal(const struct update *update);

/* Whether the RUN lines must be run on this proposal, or else would print what they did before. */
bool update_needs_run(const struct update *update);

/* What the first run gave a checker. It borrows the text, after which SOURCE_PADDING bytes can be
 * read. */
void update_take_printout(struct update *update, size_t checker, struct text text);

/* What FileCheck said as it rejected the proposal. False if nothing in that can be mended; then
 * update_fail says why. */
bool update_take_errors(struct update *update, size_t checker, struct text report);
_Noreturn void update_fail(const struct update *update, size_t checker);

/* After all checkers have seen the proposal. False if it is the result; otherwise there is a new
 * one. Fails if the ops to check cannot be found. */
bool update_revise(struct update *update);

/* Warns of the cases that the result leaves without checks, or with weak ones. */
void update_warn(const struct update *update);

#endif
