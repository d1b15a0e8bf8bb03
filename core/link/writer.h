/* Prints the tables of the result, from the texts of their members. */
#ifndef CORE_LINK_WRITER_H
#define CORE_LINK_WRITER_H

#include "core/link/relabeling.h"
#include "core/print/sink.h"

struct writer {
    struct relabeler *relabeler;
    struct sink *sink;
    struct text newline;
    bool is_mid_line;
};

/* How far a module's text has been copied. Its lines that start with `from` get `to` instead. */
struct cursor {
    struct module *module;
    const char *at;
    struct text from, to;
};

void write_text(struct writer *writer, struct text text);

/* Does nothing at the start of a line. */
void end_line(struct writer *writer);

/* Copies the text up to `place`, relabelled. */
void copy_to(struct writer *writer, struct cursor *cursor, const char *place);

/* Copies the keeper of a table up to the end of its ops, and adds the other instances' members. The
 * cursor is before its first op, or before its attributes. */
void write_table(struct writer *writer, struct cursor *cursor, const struct member *keeper);

/* The two halves of that. */
void copy_member(struct writer *writer, struct cursor *cursor, const struct member *member);
void write_newcomers(struct writer *writer, const struct table *table, struct text indentation);

/* `key = value, ...` */
void write_added_attributes(struct writer *writer, const struct table *table);

#endif
