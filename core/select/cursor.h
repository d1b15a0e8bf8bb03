/* Moves a goal along its text, by the steps that leave no choice. Internal to the fitter. */
#ifndef CORE_SELECT_CURSOR_H
#define CORE_SELECT_CURSOR_H

#include "core/select/fitter.h"
#include "core/select/units.h"

/* A goal that goes on to `next`, for a part of the op's text or for some other text. */
static inline struct goal goal_for(struct terms terms, struct op *op, struct text text,
                                   const struct goal *next)
{
    return (struct goal){NULL,       next,       terms.first,    terms.stop,
                         text.start, text.start, text_end(text), .op = op};
}

static inline struct scanner goal_scanner(const struct fitter *fitter, const struct goal *goal)
{
    struct scanner scanner =
        scanner_of(fitter->document->context, text_between(goal->start, goal->end));
    scanner.at = goal->at;
    return scanner;
}

/* The first place from `at` on that is in no blank, comment or location. */
const char *skip_rare_trivia(const struct fitter *fitter, const struct goal *goal, const char *at);

static inline const char *skip_trivia(const struct fitter *fitter, const struct goal *goal,
                                      const char *at)
{
    at += at < goal->end && *at == ' ';
    return at < goal->end && (*at <= ' ' || *at == '/' || *at == 'l')
               ? skip_rare_trivia(fitter, goal, at)
               : at;
}

/* The value's or the block's name at the goal's place; empty if there is none. */
static inline struct text name_at(const struct goal *goal, char sigil)
{
    if (goal->at >= goal->end || *goal->at != sigil)
        return (struct text){goal->at, 0};
    const char *end = suffix_end(goal->at);
    if (end < goal->end && *end == '#' && byte_is(end[1], BYTE_DIGIT))
        end = suffix_end(end);
    return text_between(goal->at, end);
}

/* These pass the text that the goal's term matches, or else return false. */

static inline bool pass_name(struct fitter *fitter, struct goal *goal)
{
    const struct term *term = goal->term;
    bool is_value = term->kind == TERM_VALUE && goal->at < goal->end;
    const struct use *use = is_value ? use_at(goal->op, goal->at) : NULL;
    struct text name = use ? use_text(fitter->document, use) : name_at(goal, *term->text.start);
    struct value *value = use ? present_value_of(fitter, use, goal->is_swapped)
                          : name.length && is_value ? argument_named_at(fitter, goal->op, goal->at)
                                                    : NULL;
    if (!name.length || !bind_value(fitter, term, goal->op, name, value))
        return false;
    goal->at += name.length;
    return true;
}

bool pass_respelled_literal(struct fitter *fitter, struct goal *goal);

/* It takes a mark too. */
static inline bool pass_literal(struct fitter *fitter, struct goal *goal)
{
    const struct term *term = goal->term;
    size_t length = term->text.length;
    bool is_there = length == 1 ? goal->at < goal->end && *goal->at == *term->text.start
                                : text_starts_with(text_between(goal->at, goal->end), term->text);
    if (is_there && (term->kind == TERM_MARK || !byte_is(goal->at[length - 1], BYTE_IDENTIFIER) ||
                     !byte_is(goal->at[length], BYTE_IDENTIFIER))) {
        goal->at += length;
        return true;
    }
    return term->kind == TERM_LITERAL && pass_respelled_literal(fitter, goal);
}

/* The end of the type or attribute at the goal's place; null if there is none. `typed_end` is set
 * to the end of a `: type` that follows it, or to null. */
const char *attribute_end(const struct fitter *fitter, const struct goal *goal,
                          const char **typed_end);

/* In the contents of a dictionary; no text if the key is not there. */
struct text entry_value(struct fitter *fitter, const struct term *key, struct text contents);

/* For a goal at a dictionary. A `$REST...` takes the entries that the pattern does not name.
 * Without one there may be none. */
bool bind_other_entries(struct fitter *fitter, const struct goal *goal, struct text contents);

/* Notes that the goal failed where it stands, and returns false. */
bool note_mismatch(struct fitter *fitter, const struct goal *goal);

#endif
