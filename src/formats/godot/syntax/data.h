/* JSON and CSV, parsed into the same values as a resource, so that one mapping reads them all. */
#ifndef LW_FORMATS_GODOT_SYNTAX_DATA_H
#define LW_FORMATS_GODOT_SYNTAX_DATA_H

#include "formats/godot/syntax/variant.h"

typedef enum lw_dialect { LW_DIALECT_GODOT, LW_DIALECT_JSON, LW_DIALECT_CSV } lw_dialect;

/* By the extension of its path. */
lw_dialect lw_source_dialect(const lw_source *source);

lw_status lw_data_parse_json(lw_span text, lw_arena *arena, lw_variant *value, lw_error *error);

/* The comma, semicolon or tab that a CSV file has between fields. */
char lw_csv_separator(lw_span text);
/* A list of rows. Without `keeps_empty`, fields that end a row empty are left out, and so are rows
 * that have no others. */
lw_status lw_csv_parse(lw_span text, bool keeps_empty, lw_arena *arena, lw_variant *rows,
                       lw_error *error);
/* Takes the first row that has `column`, or with NULL the first of all, for the names of columns,
 * and makes each row below it a dictionary. */
lw_status lw_csv_name_columns(lw_variant *rows, const char *column, lw_arena *arena,
                              lw_error *error);
void lw_csv_write_field(lw_buffer *out, lw_span text, char separator);

void lw_write_json_string(lw_buffer *out, lw_span text);

#endif
