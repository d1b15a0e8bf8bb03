#include "core/lit/printout.h"

#include "core/ir/operation.h"
#include "core/stage/stage.h"
#include "core/syntax/scanner.h"

struct document *parse_if_possible(struct context *context, struct registry *registry,
                                   struct text text)
{
    return stage_parses(context->host, registry, text) ? stage_parse(context, registry, text)
                                                       : NULL;
}

/* Names */

struct printed_alias *printout_alias(const struct printout *printout, struct text name)
{
    const struct interner *names = &printout->alias_names;
    const struct interned *entry = interner_find(printout->cases.context, names, name);
    return entry ? &printout->aliases.items[entry - names->entries.items] : NULL;
}

/* By their lines, so that they are found in text that does not parse as a whole too. */
static void find_aliases(struct printout *printout)
{
    struct context *context = printout->cases.context;
    bool is_late = false;
    for (size_t i = 0; i < printout->cases.lines.count; i++) {
        struct text line = line_code(&printout->cases.lines.items[i]);
        struct text rest = line;
        struct text name = text_take_word(&rest);
        bool is_alias = name.length > 1 && name.start == line.start &&
                        text_has(TEXT("#!"), *name.start) && byte_is(name.start[1], BYTE_LETTER) &&
                        !text_has(name, '.') && text_is(text_take_word(&rest), "=");
        is_late |= printout->cases.roles[i].holder != NO_CASE;
        if (is_alias && intern(context, &printout->alias_names, name) == printout->aliases.count)
            VECTOR_PUSH(context, &printout->aliases,
                        (struct printed_alias){name, text_trim(rest), .is_late = is_late});
    }
}

/* The results that share a name are one to a check. */
static struct value *first_of_group(struct value *value)
{
    while (!value_as_argument(value) && value->number && value[1].name == value->name)
        value++;
    return value;
}

static void find_result_meanings(struct printout *printout, const struct op *op)
{
    struct context *context = printout->cases.context;
    struct scanner scanner = scanner_of(context, op_text(op));
    for (size_t i = 0; i < op->result_count; i++)
        if ((!i || op_result(op, i)->name != op_result(op, i - 1)->name) &&
            scanner_next(&scanner, LEXEME_NAME))
            map_put(context, &printout->meanings, scanner.text.start, op_result(op, i));
}

static void find_meanings(struct printout *printout, const struct op *op)
{
    struct context *context = printout->cases.context;
    struct map *meanings = &printout->meanings;
    find_result_meanings(printout, op);
    FOR_EACH_REGION (region, op) {
        FOR_EACH_BLOCK (block, region) {
            if (block->label)
                map_put(context, meanings, block->label, block);
            for (size_t i = 0; i < block->argument_count; i++)
                map_put(context, meanings, block->arguments[i].place, &block->arguments[i].value);
        }
    }
    for (const struct use *use = op_uses(op); use < op_uses(op) + op->use_count; use++)
        if (use->value)
            map_put(context, meanings, use_place(use), first_of_group(use->value));
    for (size_t i = 0; i < op_successor_count(op); i++)
        map_put(context, meanings, op_extra(op)->successors[i].place,
                op_extra(op)->successors[i].block);
}

/* Sections */

static void add_section(struct printout *printout, struct section section)
{
    size_t start = printout->sections.count ? VECTOR_LAST(&printout->sections).line_limit : 0;
    section.first_line = section.first_line > start ? section.first_line : start;
    if (section.first_line < section.line_limit)
        VECTOR_PUSH(printout->cases.context, &printout->sections, section);
}

/* The module that the compiler puts around everything says nothing, unless it bounds a run. */
static void cut_at_ops(struct printout *printout)
{
    const struct cases *cases = &printout->cases;
    for (size_t i = 0; i < cases->items.count; i++) {
        const struct test_case *item = &cases->items.items[i];
        struct section section = {item->first_line,
                                  item->last_line + 1,
                                  item->op,
                                  item->name,
                                  NO_CASE,
                                  NO_CASE,
                                  item->is_run,
                                  item->is_script,
                                  op_has_regions(item->op)};
        const struct test_case *module =
            item->parent == NO_CASE ? NULL : &cases->items.items[item->parent];
        if (item->member_limit > i + 1) {
            section.line_limit = item[1].first_line;
            section.op = NULL;
            if (!item[1].is_run &&
                text_is(text_trim(cases->lines.items[item->first_line].text), "module {"))
                continue;
        } else if (item->is_run && module && module->member_limit == i + 1) {
            section.line_limit = module->last_line + 1;
        }
        add_section(printout, section);
    }
    for (size_t i = 0; i < printout->aliases.count; i++) {
        size_t line = line_at(&cases->lines, printout->aliases.items[i].name.start);
        if (printout->aliases.items[i].is_late)
            add_section(printout, (struct section){line, line + 1, .source = NO_CASE});
    }
}

/* Of the cases with each name, the first that has no section yet. */
struct namesakes {
    struct interner first; /* the data are entries of `next` */
    size_t *next;          /* by case, from the range's first */
    bool *has_section;
};

static struct namesakes index_namesakes(struct case_range range)
{
    struct context *context = range.cases->context;
    struct namesakes index = {{{0}, {0}},
                              arena_array(context, range.limit - range.first, sizeof(size_t)),
                              arena_array(context, range.limit - range.first, sizeof(bool))};
    for (size_t i = range.limit - range.first; i--;) {
        struct text name = range.cases->items.items[range.first + i].name;
        if (!name.start)
            continue;
        struct interned *entry = intern_entry(context, &index.first, name);
        index.next[i] = entry->data ? (size_t)((size_t *)entry->data - index.next) : NO_CASE;
        entry->data = &index.next[i];
    }
    return index;
}

static size_t take_namesake(struct namesakes *index, struct case_range range, struct text name)
{
    struct interned *entry = interner_find(range.cases->context, &index->first, name);
    if (!entry || !entry->data)
        return NO_CASE;
    size_t number = (size_t)((size_t *)entry->data - index->next);
    entry->data = index->next[number] == NO_CASE ? NULL : &index->next[index->next[number]];
    index->has_section[number] = true;
    return range.first + number;
}

/* For LLVM IR, Verilog or a report: a section starts where a line that is not indented first names
 * a case. */
static void cut_at_names(struct printout *printout, struct case_range range,
                         struct namesakes *index)
{
    struct section section = {.source = NO_CASE, .has_body = true};
    for (size_t i = 0; i < printout->cases.lines.count; i++) {
        struct text line = printout->cases.lines.items[i].text;
        struct text name = NO_TEXT;
        size_t source = NO_CASE;
        bool is_alias =
            printout_alias(printout, text_take_word(&(struct text){line.start, line.length}));
        for (struct text rest = line; !line_indentation(line).length && !is_alias &&
                                      source == NO_CASE && (name = name_take(&rest)).start;)
            source = take_namesake(index, range, name);
        if (source != NO_CASE || is_alias) {
            add_section(printout, section);
            section = (struct section){i + is_alias, .name = name, source, .has_body = true};
        }
        section.line_limit = i + 1;
    }
    add_section(printout, section);
}

/* A section that has no case's name is taken for the next case, if that has no section either. */
static void find_hosts(struct printout *printout, struct case_range range,
                       const struct namesakes *index)
{
    const struct test_case *items = range.cases->items.items;
    size_t next = range.first; /* after the latest host */
    size_t settled = 0;
    for (size_t i = 0; i < printout->sections.count; i++) {
        struct section *section = &printout->sections.items[i];
        size_t candidate = next;
        while (candidate < range.limit && items[candidate].is_module)
            candidate++;
        if (section->source == NO_CASE && section->op && candidate < range.limit &&
            !index->has_section[candidate - range.first] &&
            items[candidate].is_run == section->is_run &&
            (section->is_run || op_has_regions(items[candidate].op) == section->has_body))
            section->source = candidate;
        if (section->source != NO_CASE && section->source >= next)
            next = section->source + 1;
        bool is_head = section->has_body && !section->op && section->source == NO_CASE;
        for (; next > range.first && !is_head && settled <= i; settled++)
            printout->sections.items[settled].host = next - 1;
    }
    for (; settled < printout->sections.count; settled++)
        printout->sections.items[settled].host = next - (next > range.first);
}

struct printout *printout_read(struct case_range sources, struct registry *registry,
                               struct text text)
{
    struct context *context = sources.cases->context;
    struct printout *printout = ARENA_NEW(context, struct printout);
    printout->cases = cases_begin(context, sources.cases->test, text);
    if (sources.first == sources.limit || !text.length)
        return printout;
    struct namesakes index = index_namesakes(sources);
    struct document *document = printout->document = parse_if_possible(context, registry, text);
    if (document)
        cases_add(&printout->cases, document);
    find_aliases(printout);
    if (document) {
        FOR_EACH_NESTED_OP (op, document->root)
            find_meanings(printout, op);
        cut_at_ops(printout);
        for (size_t i = 0; i < printout->sections.count; i++)
            if (printout->sections.items[i].name.start)
                printout->sections.items[i].source =
                    take_namesake(&index, sources, printout->sections.items[i].name);
    } else {
        cut_at_names(printout, sources, &index);
    }
    find_hosts(printout, sources, &index);
    interner_release(context, &index.first);
    return printout;
}
