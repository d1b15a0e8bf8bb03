/* The directives for CIRCT's dialects, in which the name of a value names a port or a register. */
#include "core/dialect/decoder.h"
#include "core/syntax/quoting.h"

enum parameter {
    ARGUMENTS,
    PORTS,
    ATTRIBUTES,
    LOCATIONS,
    OUTPUT_LOCATIONS,
};

struct port {
    struct text direction, name, type, attributes, location;
    bool is_output;
};

typedef VECTOR(struct port) port_vector;

/* A number gives no name. */
static struct text name_of_value(const struct lexer *lexer)
{
    return lexer->kind == TOKEN_VALUE && !byte_is(lexer->start[1], BYTE_DIGIT)
               ? text_after(lexer_text(lexer), 1)
               : TEXT("");
}

static bool match_result_name(struct decoder *decoder, const struct element *element)
{
    struct buffer out = {.context = decoder->context};
    struct lexer lexer;
    lexer_init(&lexer, decoder->context, text_between(decoder->op->start, decoder->op->end));
    append_quoted(&out, name_of_value(&lexer));
    decoder_capture(decoder, element->variables[0], buffer_finish(&out));
    return true;
}

/* port-head ::= (`in` | `inout`) value (bare-id | string)? `:` | `out` (bare-id | string) `:` */
static bool read_port_head(struct decoder *decoder, size_t arguments, struct port *port)
{
    struct lexer *lexer = &decoder->lexer;
    port->direction = lexer_at_keyword(lexer, "in")      ? TEXT("input")
                      : lexer_at_keyword(lexer, "inout") ? TEXT("inout")
                                                         : TEXT("output");
    port->is_output = text_is(port->direction, "output");
    if (port->is_output && !lexer_at_keyword(lexer, "out"))
        return false;
    lexer_next(lexer);
    port->name = name_of_value(lexer);
    if (!port->is_output && !decoder_match_argument(decoder, arguments))
        return false;
    if (lexer->kind == TOKEN_IDENTIFIER || lexer->kind == TOKEN_STRING) {
        port->name = unquote(decoder->context, lexer_text(lexer));
        lexer_next(lexer);
    }
    return lexer_accept(lexer, ':');
}

static struct text argument_type(struct context *context, const struct port *port)
{
    if (!text_is(port->direction, "inout"))
        return port->type;
    struct buffer type = {.context = context};
    buffer_string(&type, "!hw.inout<");
    buffer_append(&type, port->type);
    buffer_byte(&type, '>');
    return buffer_finish(&type);
}

/* port ::= port-head type dictionary? location? */
static bool read_port(struct decoder *decoder, size_t arguments, struct port *port)
{
    struct lexer *lexer = &decoder->lexer;
    if (!read_port_head(decoder, arguments, port))
        return false;
    const char *start = lexer->start;
    if (!skip_type(lexer))
        return false;
    port->type = lexer_since(lexer, start);
    start = lexer->start;
    if (lexer->kind == '{' && !skip_brackets(lexer))
        return false;
    port->attributes = lexer_since(lexer, start);
    port->location = read_location(lexer);
    if (!port->is_output) {
        decoder_add_type(decoder, arguments, argument_type(decoder->context, port), false);
        VECTOR_LAST(&decoder->bindings[arguments].items).location = port->location;
    }
    return true;
}

static struct text port_entry(struct context *context, const struct port *port)
{
    struct buffer entry = {.context = context};
    buffer_append(&entry, port->direction);
    buffer_byte(&entry, ' ');
    buffer_append(&entry, quoted_if_needed(context, port->name));
    buffer_string(&entry, " : ");
    buffer_append(&entry, port->type);
    return buffer_finish(&entry);
}

/* An attribute cannot name an alias that is defined further on, as a location can. */
static struct text location_attribute(struct decoder *decoder, struct text location)
{
    struct aliases *aliases = &decoder->document->aliases;
    if (!location.start || !aliases_can_expand(aliases, location))
        return TEXT("loc(unknown)");
    struct buffer out = {.context = decoder->context};
    aliases_expand(aliases, &out, location, location.start, NULL);
    return buffer_finish(&out);
}

/* The attributes and the locations are captured only if some port has one. */
static void capture_ports(struct decoder *decoder, const size_t *variables,
                          const port_vector *ports)
{
    bool has_attributes = false;
    bool has_locations = false;
    for (size_t i = 0; i < ports->count; i++) {
        has_attributes |= ports->items[i].attributes.length != 0;
        has_locations |= ports->items[i].location.start != NULL;
    }
    for (size_t i = 0; i < ports->count; i++) {
        const struct port *port = &ports->items[i];
        decoder_capture(decoder, variables[PORTS], port_entry(decoder->context, port));
        if (has_attributes)
            decoder_capture(decoder, variables[ATTRIBUTES],
                            port->attributes.length ? port->attributes : TEXT("{}"));
        if (!has_locations)
            continue;
        struct text location = location_attribute(decoder, port->location);
        decoder_capture(decoder, variables[LOCATIONS], location);
        if (port->is_output)
            decoder_capture(decoder, variables[OUTPUT_LOCATIONS], location);
    }
}

/* ports ::= `(` (port (`,` port)*)? `)` */
static bool match_ports(struct decoder *decoder, const struct element *element)
{
    struct lexer *lexer = &decoder->lexer;
    const char *start = lexer->start;
    port_vector ports = {0};
    bool fits = lexer_accept(lexer, '(');
    while (fits && !lexer_accept(lexer, ')')) {
        struct port port = {0};
        fits = (!ports.count || lexer_accept(lexer, ',')) &&
               read_port(decoder, element->variables[ARGUMENTS], &port);
        VECTOR_PUSH(decoder->context, &ports, port);
    }
    if (fits) {
        capture_ports(decoder, element->variables, &ports);
        decoder_add_part(decoder, SPELLED_SIGNATURE, lexer_since(lexer, start));
    }
    VECTOR_RELEASE(decoder->context, &ports);
    return fits;
}

const struct directive circt_directives[] = {
    {"ports", "atttt", match_ports},
    {"result-name", "t", match_result_name},
    {0},
};
