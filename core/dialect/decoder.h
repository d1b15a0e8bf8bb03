/* The engine that reads an op's text by its definition, as directives and functions see it.
 * Internal to core/dialect/. */
#ifndef CORE_DIALECT_DECODER_H
#define CORE_DIALECT_DECODER_H

#include "core/dialect/definition.h"
#include "core/dialect/record.h"

/* One value, successor, region or piece of text that the format has matched. */
struct item {
    struct text text;
    uint32_t index;
    struct text location; /* of an argument */
};

struct binding {
    VECTOR(struct item) items;
    VECTOR(struct record_value) types;
    enum {
        RULES_UNTRIED,
        RULES_RUNNING,
        RULES_TRIED,
        RULES_FAILED,
    } rules;
    bool is_pinned; /* something other than an equal type follows from its types */
};

/* A part of the op's spelling that the format has passed. */
struct spelled_part {
    enum part_of_op {
        SPELLED_VISIBILITY,
        SPELLED_QUOTED_VISIBILITY,
        SPELLED_DICTIONARY,
        SPELLED_KEYWORD_DICTIONARY,
        SPELLED_FUNCTION_TYPE,
        SPELLED_SIGNATURE,
    } kind;
    struct text text;
};

struct decoder {
    struct context *context;
    struct document *document;
    const struct op *op;
    const struct definition *definition;
    struct lexer lexer;
    const char *farthest; /* where matching got to */

    struct binding bindings[MAX_VARIABLES];
    attribute_vector attributes, properties;
    text_vector operand_cuts, region_cuts, optional_parts;
    VECTOR(struct spelled_part) parts;
    VECTOR(size_t *) trail; /* each count that has grown by one, so that matching can back up */
    size_t operand_count;
    bool awaits_operand;
    const struct region *passed_region; /* the last that decoder_region_from has passed, or null */
    uint32_t passed_region_count;
    const char *missing_region; /* the last place where the format would have taken one */

    size_t failure_count; /* of functions */
    size_t depth;         /* of templates */
    text_vector scratch;
};

/* Matching. On failure these may leave anything behind: an enclosing choice undoes it. */
bool decoder_match(struct decoder *decoder, const struct element *element);

/* The index of the op's use at the current token, or NO_INDEX. */
uint32_t decoder_use_here(const struct decoder *decoder);

/* The first of the op's regions that starts at `place` or later, or null. */
const struct region *decoder_region_from(struct decoder *decoder, const char *place);

/* At an alias, passes it and returns `aliased`, set to read its value. Else the op's own lexer. */
struct lexer *decoder_enter_alias(struct decoder *decoder, struct lexer *aliased);

/* Reads a function type, or an alias of one, into the scratch list. */
bool decoder_read_function_type(struct decoder *decoder, size_t *input_count);

/* Each passes one value's name and adds it to the variable. */
bool decoder_match_operand(struct decoder *decoder, size_t variable);
bool decoder_match_argument(struct decoder *decoder, size_t variable);

void decoder_add_item(struct decoder *decoder, size_t variable, struct item item);
void decoder_add_type(struct decoder *decoder, size_t variable, struct text type,
                      bool is_rewritable);
void decoder_add_cut(struct decoder *decoder, text_vector *cuts, struct text cut);
void decoder_add_part(struct decoder *decoder, enum part_of_op kind, struct text text);
void decoder_add_attribute(struct decoder *decoder, attribute_vector *list,
                           struct named_attribute attribute);

/* A text variable that is captured several times stands for all its texts, joined by commas. */
static inline void decoder_capture(struct decoder *decoder, size_t variable, struct text text)
{
    decoder_add_item(decoder, variable, (struct item){.text = text});
}

/* Evaluation, once the format has matched. No text means that a variable is unset or a function
 * does not apply, and the next rule is tried. */
struct text decoder_evaluate(struct decoder *decoder, const struct part *template);

/* Applies the type rules of a group. False if they do not give each value a type. */
bool decoder_settle_types(struct decoder *decoder, size_t variable);

/* What a function returns for input that it should handle and cannot. Unless a later rule applies,
 * the op then does not fit its definition. */
static inline struct text decoder_fail(struct decoder *decoder)
{
    decoder->failure_count++;
    return NO_TEXT;
}

/* `text`, or its value if it is an alias. */
static inline struct text decoder_resolve(const struct decoder *decoder, struct text text)
{
    return aliases_resolve(&decoder->document->aliases, text);
}

/* Each fills `record`, from a decoder that stands after the op's name. */
void decode_generic(struct decoder *decoder, struct record *record);
bool decode_custom(struct decoder *decoder, struct record *record); /* false for a misfit */
void decode_by_conventions(struct decoder *decoder, struct record *record);

/* The parts of a record that its decoder has yet to fill in. */
struct structure {
    struct record_value *operands, *results;
    struct spelling *spelling;
};

/* Takes uses, results, successors and regions in text order. */
struct structure decode_structure(struct context *context, const struct op *op,
                                  struct record *record);

/* Null if there is none. */
const struct directive *find_directive(struct text name);
const struct function *find_function(struct text name);

/* Each table ends with a null name, and each list of tables with null. */
extern const struct directive *const directive_tables[];
extern const struct function *const function_tables[];

#endif
