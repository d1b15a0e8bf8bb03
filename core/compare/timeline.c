#include "core/compare/timeline.h"

#include "core/compare/rows.h"
#include "core/dialect/conventions.h"
#include "core/syntax/quoting.h"

enum {
    LONGEST_FIRST_LINE = 400
};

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
    return op_is_unit(document, op) && (op_is_symbol(op) || op_is_symbol_table(document, op));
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
        before ? before->namesake_sibling : map_get_at(&timeline->members, holder, name);
    if (!part) {
        bool is_free = loose && loose->last_dump != timeline->dump_count && !loose->is_module;
        part = is_free && holder != &timeline->outside ? loose : NULL;
        if (part)
            *map_place(timeline->context, &timeline->members, &timeline->outside, name) =
                part->namesake_sibling;
        else
            part = create_part(timeline, name);
        part->namesake_sibling = NULL;
        if (before)
            before->namesake_sibling = part;
        else
            *map_place(timeline->context, &timeline->members, holder, name) = part;
    }
    if (part->holder != holder || !part->last_dump)
        VECTOR_PUSH(timeline->context, &holder->members, part);
    part->holder = holder;
    return *map_place(visit->document->context, &visit->latest, holder, name) = part;
}

static struct text first_line_of(const struct op *op)
{
    size_t length = (size_t)(op->end - op->start);
    struct text text = {op->start, length < LONGEST_FIRST_LINE ? length : LONGEST_FIRST_LINE};
    return text_take_line(&text);
}

/* A part's texts seldom change from dump to dump. */
static void update_text(struct timeline *timeline, struct text *kept, struct text text)
{
    if (!text_equal(*kept, text))
        *kept = (struct text){
            memcpy(context_resize(timeline->context, (char *)kept->start, text.length, 1),
                   text.start, text.length),
            text.length};
}

/* The first symbol in `op` from `start` on, or null. A function holds none that count. */
static const struct op *next_member(struct visit *visit, const struct op *op,
                                    const struct op *start)
{
    const struct region *region = op_is_function(visit->document, op) ? NULL : op_regions(op);
    if (!start)
        start = region && region->first ? region->first->first : NULL;
    else
        start = start->next;
    while (start && !(op_is_symbol(start) && is_part(visit->document, start)))
        start = start->next;
    return start;
}

static bool holds(struct visit *visit, const struct timeline_part *part, const struct op *member)
{
    const struct timeline_part *held =
        member ? map_get_at(&visit->timeline->members, part, name_of(visit, member)) : NULL;
    return held && held->last_dump && held->holder == part;
}

struct best_fit {
    struct timeline_part *part; /* of those that fit best, the one that was dumped longest ago */
    unsigned fit;
    bool is_shared;
};

static void consider(struct best_fit *best, struct timeline_part *part, unsigned fit)
{
    if (!best->part || fit > best->fit) {
        *best = (struct best_fit){part, fit, false};
    } else if (fit == best->fit && part != best->part) {
        best->is_shared = true;
        best->part = part->last_dump <= best->part->last_dump ? part : best->part;
    }
}

/* A dump does not say where its op stands. Namesakes are told apart by what they hold, by their
 * first lines and by their ops' names, and a module without a name by what it holds alone. */
static struct best_fit find_best_fit(struct visit *visit, const struct op *op, uint32_t name)
{
    struct timeline *timeline = visit->timeline;
    struct text text = timeline->names.entries.items[name].text;
    const struct op *member = next_member(visit, op, NULL);
    struct text first_line = first_line_of(op);
    struct text kind = op_name(visit->document, op)->text;
    struct best_fit best = {0};
    struct timeline_part *newest = op_is_symbol(op) ? newest_named(timeline, name) : NULL;
    for (struct timeline_part *part = newest; part; part = part->next_namesake)
        if (part->last_dump)
            consider(&best, part,
                     4U * (newest->next_namesake && holds(visit, part, member)) +
                         2U * text_equal(part->first_line, first_line) +
                         text_equal(part->op_name, kind));
    for (; !op_is_symbol(op) && member && !best.part; member = next_member(visit, op, member))
        for (struct timeline_part *part = newest_named(timeline, name_of(visit, member)); part;
             part = part->next_namesake)
            if (part->last_dump && part->holder->name.start == text.start)
                consider(&best, part->holder, text_equal(part->holder->first_line, first_line));
    return best;
}

static bool has_other_members(struct visit *visit, const struct timeline_part *part,
                              const struct op *op)
{
    const struct op *member = next_member(visit, op, NULL);
    bool has_members = member && part->members.count;
    while (member && !holds(visit, part, member))
        member = next_member(visit, op, member);
    return has_members && !member;
}

/* A pipeline runs each of its passes on a part once, unless it names one twice. */
static struct timeline_part *find_outermost(struct visit *visit, const struct op *op,
                                            uint32_t marker)
{
    struct timeline *timeline = visit->timeline;
    uint32_t name = name_of(visit, op);
    struct best_fit best = find_best_fit(visit, op, name);
    struct timeline_part *part =
        best.part ? best.part : find_member(visit, &timeline->outside, name);
    size_t previous = *map_place_size(timeline->context, &timeline->markers, part, marker);
    bool is_repeated = previous > part->last_held;
    bool is_module = op->name == visit->document->root->name;
    if (is_repeated && !is_module && has_other_members(visit, part, op)) {
        while (part->last_dump)
            part = find_member(visit, &timeline->outside, name);
    } else if (best.is_shared) {
        visit->sightings.doubt = DOUBT_KNOWN_NAMESAKES;
    } else if (is_repeated) {
        visit->sightings.doubt =
            part->last_held || is_module ? DOUBT_NESTED_PIPELINE : DOUBT_UNSEEN_NAMESAKE;
    }
    *map_place_size(timeline->context, &timeline->markers, part, marker) = timeline->dump_count;
    return part;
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
        if (part->holder != holder || (holder == &timeline->outside && part->is_module))
            continue;
        if (part->last_dump == timeline->dump_count) {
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
    part->last_held = outer.part ? part->last_dump : part->last_held;
    update_text(visit->timeline, &part->op_name, op_name(document, op)->text);
    update_text(visit->timeline, &part->first_line, first_line_of(op));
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
                              struct text marker, const match_vector *selection)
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
    struct timeline_part *part =
        find_outermost(&visit, op, intern_copy(timeline->context, &timeline->marker_lines, marker));
    visit_part(&visit, part, op, (struct sighting){.is_first = true});
    if (part->is_module && part->holder == &timeline->outside)
        note_losses(&visit, &timeline->outside);
    return visit.sightings;
}
