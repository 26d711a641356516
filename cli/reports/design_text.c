#include "reports/design_text.h"

#include "reports/path_text.h"

#include "base/memory.h"

#include <stdio.h>

enum { MOST_SPELLED = 40, MOST_COLUMNS = 32, MOST_ROWS = 40 };

void cli_spell(lw_buffer *out, const lw_level *level, lw_commands commands) {
    const lw_offer *palette = lw_level_about(level)->palette;
    size_t at = 0;
    for (int words = 0; at < commands.count && words < MOST_SPELLED; words++) {
        size_t repeats = 1;
        while (commands.count > MOST_SPELLED && at + repeats < commands.count &&
               commands.items[at + repeats] == commands.items[at]) {
            repeats++;
        }
        lw_buffer_format(out, "%s%s", at ? " " : "", palette[commands.items[at]].name);
        if (repeats > 1) {
            lw_buffer_format(out, " x%zu", repeats);
        }
        at += repeats;
    }
    if (at < commands.count) {
        lw_buffer_format(out, " and %zu more", commands.count - at);
    }
}

void cli_print_spelled(cli_app *app, cli_style style, const lw_level *level, lw_commands commands) {
    lw_buffer text = {0};
    cli_spell(&text, level, commands);
    cli_print(app, style, "%s", text.text && !text.failed ? text.text : "?");
    lw_buffer_release(&text);
}

const char *cli_counted(uint64_t count, const char *noun, char text[64]) {
    char number[32];
    snprintf(text, 64, "%s %s%s", cli_grouped(count, number), noun, cli_plural(count));
    return text;
}

const char *cli_routes_text(const lw_level *level, int64_t routes, char text[64]) {
    static const char *const nouns[][2] = {
        [LW_MODE_LOOP] = {"route", "routes"}, [LW_MODE_WALK] = {"story", "stories"}};
    char number[32];
    snprintf(text, 64, "%s%s %s", routes < 0 ? "over " : "",
             cli_grouped(routes < 0 ? LW_MAX_WAYS : (uint64_t)routes, number),
             nouns[lw_level_about(level)->mode][routes != 1]);
    return text;
}

static void print_cell(cli_app *app, const lw_draft *draft, const cli_chart *chart, lw_cell cell) {
    const char *glyph = lw_draft_glyph(draft, cell);
    const lw_piece *tile = lw_draft_tile(draft, cell);
    char digit = chart->digit ? chart->digit(chart->user, cell) : 0;
    bool is_plain = !lw_draft_actor(draft, cell) && (!tile || *glyph == '#' || *glyph == '.');
    if (chart->marked && chart->marked(chart->user, cell)) {
        cli_print(app, CLI_BAD, "[%s]", glyph);
    } else if (digit && is_plain) {
        cli_print(app, CLI_GOOD, " %c ", digit);
    } else if (digit) {
        cli_print(app, CLI_BOLD, "%s", glyph);
        cli_print(app, CLI_GOOD, "%c ", digit);
    } else {
        cli_print(app, is_plain ? CLI_DIM : CLI_BOLD, " %s ", glyph);
    }
}

void cli_print_chart(cli_app *app, const lw_level *level, const cli_chart *chart) {
    const lw_draft *draft = lw_level_draft(level);
    int width = lw_draft_width(draft);
    int height = lw_draft_height(draft);
    int left = LW_MAX(0, LW_MIN(chart->focus.x - MOST_COLUMNS / 2, width - MOST_COLUMNS));
    int top = LW_MAX(0, LW_MIN(chart->focus.y - MOST_ROWS / 2, height - MOST_ROWS));
    int right = LW_MIN(width, left + MOST_COLUMNS);
    int bottom = LW_MIN(height, top + MOST_ROWS);
    cli_print(app, CLI_DIM, "       ");
    for (int x = left; x < right; x++) {
        cli_print(app, CLI_DIM, "%2d ", x % 100);
    }
    for (int y = top; y < bottom; y++) {
        cli_print(app, CLI_DIM, "\n  %4d ", y);
        for (int x = left; x < right; x++) {
            print_cell(app, draft, chart, lw_cell_at(x, y));
        }
    }
    cli_print(app, CLI_PLAIN, "\n");
    if (right - left < width || bottom - top < height) {
        cli_print(app, CLI_DIM, "       (columns %d to %d of a %dx%d map)\n", left, right - 1,
                  width, height);
    }
}
