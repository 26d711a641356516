#include "terminal/level_list.h"

#include "base/memory.h"
#include "terminal/level_session.h"

#include <curses.h>

static void describe_row(const cli_app *app, const cli_progress *progress, int index,
                         cli_row *row) {
    lw_pack_entry entry = lw_pack_level(progress->pack, index);
    lw_chapter chapter = lw_pack_chapter(progress->pack, entry.chapter);
    lw_level *level = NULL;
    lw_pack_load(progress->pack, index, app->registry, &level, NULL);
    const char *name = level ? lw_level_about(level)->name : "";
    *row = (cli_row){.number = index + 1,
                     .chapter = chapter.title,
                     .begins_chapter = index == chapter.first,
                     .optional = entry.optional,
                     .open = progress->open[index],
                     .solved = cli_progress_is_solved(progress, index)};
    snprintf(row->name, sizeof row->name, "%s", *name ? name : entry.file);
    lw_pack_describe_needs(progress->pack, index, row->needs, sizeof row->needs);
    lw_level_destroy(level);
}

bool cli_pick_level(cli_app *app, const cli_progress *progress, int *level) {
    enum { MOST_ROWS = 60 };
    lw_pack_info info = lw_pack_about(progress->pack);
    cli_row rows[MOST_ROWS];
    for (int at = *level, loaded = -1, key = 0; key != 'q';
         key = cli_read_key(CLI_TICK_MILLISECONDS, app->job)) {
        if (key == ERR) {
            continue;
        }
        if (key == 'l' || (key == '\n' && progress->open[at])) {
            *level = key == 'l' ? *level : at;
            return true;
        }
        int page = LW_MIN(cli_rows_that_fit(), MOST_ROWS);
        at +=
            (key == KEY_DOWN) - (key == KEY_UP) + page * ((key == KEY_NPAGE) - (key == KEY_PPAGE));
        at = LW_MAX(LW_MIN(at, info.level_count - 1), 0);
        int first = at / page * page, count = LW_MIN(page, info.level_count - first);
        for (int i = 0; i < count && (first != loaded || key == KEY_RESIZE); i++) {
            describe_row(app, progress, first + i, &rows[i]);
        }
        loaded = first;
        cli_draw_rows(info.title, rows, count, at - first);
    }
    return false;
}
