/* What check, analyze and suggest print alike. */
#ifndef CLI_REPORTS_DESIGN_TEXT_H
#define CLI_REPORTS_DESIGN_TEXT_H

#include "app.h"

#include "base/buffer.h"

/* The commands' names. A long walk is written with counts ("up x12"), and cut if still too long. */
void cli_spell(lw_buffer *out, const lw_level *level, lw_commands commands);
void cli_print_spelled(cli_app *app, cli_style style, const lw_level *level, lw_commands commands);

/* "7 routes", "1 story" or, for -1, "over 1,000 routes". Returns `text`. */
const char *cli_routes_text(const lw_level *level, int64_t routes, char text[64]);

/* "1 tick", "1,200 ticks". Returns `text`. */
const char *cli_counted(uint64_t count, const char *noun, char text[64]);

typedef struct cli_chart {
    lw_cell focus; /* a large map is cut to the part around it */
    /* Either may be NULL. A marked cell is bracketed; `digit` is 0 where the glyph is to show. */
    bool (*marked)(const void *user, lw_cell cell);
    char (*digit)(const void *user, lw_cell cell);
    const void *user;
} cli_chart;

/* The map as it is written, with its columns and rows numbered. */
void cli_print_chart(cli_app *app, const lw_level *level, const cli_chart *chart);

#endif
