#include "core/compare/timeline.h"

#include "core/compare/rows.h"
#include "core/dialect/conventions.h"
#include "core/syntax/quoting.h"

struct visit {
    struct timeline *timeline;
    struct document *document;
    struct sightings sightings;
    struct map latest; /* by holder and name: the last that this dump has had */
    struct buffer name;
    const struct match *next_match, *end_match;
};

static bool is_part(const struct document *document, const struct op *op)
{
    return op_is_unit(document, op) &&
           (op_is_symbol(op) || op_has_trait(document, op, TRAIT_SYMBOL_TABLE));
}

static uint32_t name_of(struct visit *visit, const struct op *op)
{
    visit->name.length = 0;
    if (op_is_symbol(op))
        append_symbol(&visit->name, op_symbol(visit->document, op));
    else
        buffer_append(&visit->name, op_name(visit->document, op)->text);
    return intern_copy(visit->timeline->context, &visit->timeline->names,
                       buffer_text(&visit->name));
}

static struct timeline_part *newest_named(const struct timeline *timeline, uint32_t name)
{
    return timeline->names.entries.items[name].data;
}

static struct timeline_part *create_part(struct timeline *timeline, uint32_t name)
{
    struct interned *entry = &timeline->names.entries.items[name];
    struct timeline_part *part = ARENA_NEW(timeline->context, struct timeline_part);
    *part =
        (struct timeline_part){entry->text, timeline->part_count++, .next_namesake = entry->data};
    return entry->data = part;
}

/* One that has only been dumped alone is taken to be the one that now turns up in a module. */
static struct timeline_part *find_member(struct visit *visit, struct timeline_part *holder,
                                         uint32_t name)
{
    struct timeline *timeline = visit->timeline;
    struct timeline_part *loose = map_get_at(&timeline->members, &timeline->outside, name);
    struct timeline_part *before = map_get_at(&visit->latest, holder, name);
    struct timeline_part *part =
        before ? before->twin : map_get_at(&timeline->members, holder, name);
    if (!part) {
        part =
            loose && loose->last_dump != timeline->dump_count && !loose->is_module ? loose : NULL;
        if (part)
            *map_place(timeline->context, &timeline->members, &timeline->outside, name) = NULL;
        else
            part = create_part(timeline, name);
        if (before)
            before->twin = part;
        else
            *map_place(timeline->context, &timeline->members, holder, name) = part;
    }
    if (part->holder != holder || !part->last_dump)
        VECTOR_PUSH(timeline->context, &holder->members, part);
    part->holder = holder;
    return *map_place(visit->document->context, &visit->latest, holder, name) = part;
}

static const struct op *first_member(const struct document *document, const struct op *op)
{
    FOR_EACH_REGION (region, op)
        FOR_EACH_BLOCK (block, region)
            FOR_EACH_OP (inner, block)
                if (op_is_symbol(inner) && is_part(document, inner))
                    return inner;
    return NULL;
}

/* A dump does not say where its op stands. A symbol is the latest of its name, and a module
 * without a name is known by what it holds. */
static struct timeline_part *find_outermost(struct visit *visit, const struct op *op)
{
    struct timeline *timeline = visit->timeline;
    uint32_t name = name_of(visit, op);
    struct text text = timeline->names.entries.items[name].text;
    const struct op *clue = op_is_symbol(op) ? op : first_member(visit->document, op);
    struct timeline_part *found = NULL;
    for (struct timeline_part *part = clue ? newest_named(timeline, name_of(visit, clue)) : NULL;
         part; part = part->next_namesake) {
        struct timeline_part *candidate = clue == op ? part : part->holder;
        if (part->last_dump && candidate->name.start == text.start &&
            (!found || candidate->last_dump >= found->last_dump))
            found = candidate;
    }
    return found ? found : find_member(visit, &timeline->outside, name);
}

static void add_sighting(struct visit *visit, struct sighting sighting)
{
    VECTOR_PUSH(visit->document->context, &visit->sightings.list, sighting);
}

/* Before the first dump of a module, what it has lost is among those that were dumped alone. */
static void note_losses(struct visit *visit, struct timeline_part *holder)
{
    struct timeline *timeline = visit->timeline;
    size_t count = 0;
    for (size_t i = 0; i < holder->members.count; i++) {
        struct timeline_part *part = holder->members.items[i];
        if (part->holder != holder)
            continue;
        if (part->last_dump == timeline->dump_count ||
            (holder == &timeline->outside && part->is_module)) {
            holder->members.items[count++] = part;
            continue;
        }
        part->last_dump = 0;
        add_sighting(visit, (struct sighting){.part = part});
        note_losses(visit, part);
    }
    holder->members.count = count;
}

/* Gives sighting number `index` the selected ops that start before `place`. */
static void take_matches(struct visit *visit, size_t index, const char *place)
{
    for (; visit->next_match != visit->end_match && visit->next_match->op->start < place;
         visit->next_match++)
        VECTOR_PUSH(visit->document->context, &visit->sightings.list.items[index].selection,
                    *visit->next_match);
}

/* `outer` tells what holds for the part around it. */
static void visit_part(struct visit *visit, struct timeline_part *part, const struct op *op,
                       struct sighting outer)
{
    struct document *document = visit->document;
    struct sighting sighting = {
        part, op, !part->last_dump && outer.is_first, outer.is_selected, {0}};
    sighting.is_selected |= visit->next_match != visit->end_match && visit->next_match->op == op;
    part->last_dump = visit->timeline->dump_count;
    part->is_module = op->name == document->root->name;
    size_t index = visit->sightings.list.count;
    add_sighting(visit, sighting);
    map_add(document->context, &visit->sightings.ops, op);
    if (!op_is_function(document, op))
        FOR_EACH_REGION (region, op)
            FOR_EACH_BLOCK (block, region)
                FOR_EACH_OP (inner, block) {
                    if (!is_part(document, inner))
                        continue;
                    take_matches(visit, index, inner->start);
                    visit_part(visit, find_member(visit, part, name_of(visit, inner)), inner,
                               sighting);
                }
    take_matches(visit, index, op->end);
    note_losses(visit, part);
}

struct sightings timeline_add(struct timeline *timeline, struct document *document,
                              const match_vector *selection)
{
    struct visit visit = {timeline, document, .name.context = document->context};
    const struct op *op = op_regions(document->root)->first->first;
    if (!op)
        return visit.sightings;
    if (op->next || !is_part(document, op))
        op = document->root;
    if (selection && selection->count) {
        visit.next_match = selection->items;
        visit.end_match = selection->items + selection->count;
    }
    timeline->dump_count++;
    struct timeline_part *part = find_outermost(&visit, op);
    visit_part(&visit, part, op, (struct sighting){.is_first = true});
    if (part->is_module && part->holder == &timeline->outside)
        note_losses(&visit, &timeline->outside);
    return visit.sightings;
}
