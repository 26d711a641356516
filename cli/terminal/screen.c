#include "terminal/screen.h"

#include "base/memory.h"
#include "base/text.h"
#include "reports/board.h"

#include <curses.h>
#include <inttypes.h>
#include <locale.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { MARGIN = 2, WIDEST_TEXT = 76, ROWS_AROUND_BOARD = 13, ESCAPE_MILLISECONDS = 50 };
enum { ROWS_AROUND_LIST = 6, LIST_COLUMN = 28 };

bool cli_screen_open(void) {
    setlocale(LC_CTYPE, "");
    if (!newterm(NULL, stdout, stdin)) {
        return false;
    }
    cbreak();
    noecho();
    keypad(stdscr, TRUE);
    set_escdelay(ESCAPE_MILLISECONDS);
    curs_set(0);
    if (has_colors() && !getenv("NO_COLOR")) {
        start_color();
        use_default_colors();
        init_pair(CLI_GOOD, COLOR_GREEN, -1);
        init_pair(CLI_BAD, COLOR_RED, -1);
        init_pair(CLI_NOTE, COLOR_YELLOW, -1);
    }
    return true;
}

void cli_screen_close(void) {
    endwin();
}

static attr_t attributes_of(cli_style style) {
    if (style == CLI_DIM) {
        return A_DIM;
    }
    bool is_bold = style == CLI_BOLD || style == CLI_GOOD || style == CLI_BAD;
    return (is_bold ? A_BOLD : A_NORMAL) | (style >= CLI_GOOD ? COLOR_PAIR(style) : A_NORMAL);
}

static void new_line(void) {
    move(LW_MIN(getcury(stdscr) + 1, LINES - 1), MARGIN);
}

/* Writes on from the cursor, wrapping between words. */
static void say(cli_style style, const char *format, ...) LW_PRINTF(2, 3);
static void say(cli_style style, const char *format, ...) {
    char text[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    attrset(attributes_of(style));
    for (char *rest = text, *line; (line = strsep(&rest, "\n")) != NULL;) {
        lw_make_printable(line);
        while (*line) {
            size_t size = strcspn(line, " ");
            int end = getcurx(stdscr) + lw_count_characters((lw_span){line, size});
            if (size && end >= LW_MIN(COLS, WIDEST_TEXT + MARGIN) && getcurx(stdscr) > MARGIN) {
                new_line();
            }
            size += strspn(line + size, " ");
            addnstr(line, (int)size);
            line += size;
        }
        if (rest) {
            new_line();
        }
    }
}

/* One of the game's own sentences, with the theme's names for pieces. */
static void say_named(const cli_scene *scene, cli_style style, const char *sentence) {
    char *text = lw_theme_reword(scene->theme, lw_game_now(scene->game).level, sentence);
    say(style, "%s", text ? text : sentence);
    lw_free(text);
}

static void draw_board(const lw_game_view *view) {
    const lw_level_info *info = lw_level_about(view->level);
    int columns = LW_MIN(info->width, LW_MAX((COLS - 2 * MARGIN) / 2, 1));
    int rows = LW_MIN(info->height, LW_MAX(LINES - ROWS_AROUND_BOARD, 3));
    lw_cell hero = view->hero;
    for (size_t i = 0; hero.x < 0 && i < view->event_count; i++) {
        hero = view->events[i].type == LW_EVENT_DEATH ? view->events[i].from : hero;
    }
    int left = LW_MAX(LW_MIN(hero.x - columns / 2, info->width - columns), 0);
    int top = LW_MAX(LW_MIN(hero.y - rows / 2, info->height - rows), 0);
    for (int y = 0; y < rows; y++) {
        for (int x = 0; x < columns; x++) {
            lw_cell cell = lw_cell_at(left + x, top + y);
            cli_symbol symbol = cli_symbol_at(view->level, view->state, cell);
            attrset(attributes_of(symbol.style));
            mvaddstr(getcury(stdscr), MARGIN + 2 * x, symbol.glyph);
        }
        new_line();
    }
    /* A board has a spare column to each cell's right, where facings go. */
    int bottom = getcury(stdscr);
    for (int actor = 0; actor < info->actor_count; actor++) {
        lw_look look = lw_state_actor(view->level, view->state, actor);
        int x = look.cell.x - left;
        int y = look.cell.y - top;
        if (look.direction != LW_NO_DIRECTION && x >= 0 && y >= 0 && x < columns && y < rows) {
            attrset(attributes_of(look.kind->role == LW_PLAYER ? CLI_GOOD : CLI_BAD));
            mvaddch(bottom - rows + y, MARGIN + 2 * x + 1, (chtype) "^>v<"[look.direction]);
        }
    }
    move(bottom, MARGIN);
}

static void draw_standing(const cli_scene *scene, const lw_game_view *view) {
    const lw_level_info *info = lw_level_about(view->level);
    say(CLI_PLAIN, "\nTick %" PRId64, view->tally.ticks);
    if (info->ticks != LW_UNLIMITED) {
        say(CLI_PLAIN, " of %" PRId64, info->ticks);
    }
    if (info->budget != LW_UNLIMITED) {
        say(CLI_PLAIN, "   Budget %" PRId64, info->budget - view->tally.spent);
    }
    for (int i = 0; i < info->counter_count; i++) {
        say(CLI_PLAIN, "   ");
        say_named(scene, CLI_PLAIN, lw_level_counter_name(view->level, i));
        say(CLI_PLAIN, " %u", lw_state_counter(view->level, view->state, i));
    }
    for (int i = 0; i < info->goal_count; i++) {
        bool met = lw_state_goal_met(view->level, view->state, i);
        say(met ? CLI_GOOD : CLI_PLAIN, "   [%c] ", met ? 'x' : ' ');
        say_named(scene, met ? CLI_GOOD : CLI_PLAIN,
                  info->goals[i]->summary ? info->goals[i]->summary : info->goals[i]->name);
    }
    say(CLI_PLAIN, "\n");
}

static void draw_commands(const cli_scene *scene, const lw_game_view *view) {
    const lw_loop_shape *shape = &lw_level_model(view->level)->shape;
    const lw_level_info *info = lw_level_about(view->level);
    for (int i = 0; i < info->palette_size; i++) {
        int aim = lw_state_aim(view->level, view->state, i);
        char cost[16] = "";
        if (info->budget != LW_UNLIMITED) {
            snprintf(cost, sizeof cost, "=%d", info->palette[i].cost);
        }
        say(CLI_NOTE, "%c:", CLI_PALETTE_KEYS[i]);
        say(CLI_PLAIN, "%s%s%.*s", info->palette[i].name, cost, aim == LW_NO_DIRECTION ? 0 : 3,
            &"(^)(>)(v)(<)"[3 * LW_MAX(aim, 0)]);
        if (lw_stock_of(shape, i) < LW_MAX_LOOP) {
            int left = lw_stock_left(shape, scene->chosen, (int)scene->chosen_count, i);
            say(CLI_DIM, " x%d", left);
        }
        say(CLI_PLAIN, "  ");
    }
    say(CLI_PLAIN, "\n");
    if (info->mode == LW_MODE_WALK) {
        return;
    }
    say(CLI_BOLD, "Loop:");
    for (size_t i = 0; i < (size_t)info->max_loop; i++) {
        int fixed = lw_fixed_at(shape, (int)i);
        if (i >= scene->chosen_count && fixed == LW_FREE_SLOT) {
            say(CLI_DIM, " _ ");
            continue;
        }
        bool ran =
            view->tally.ticks && (uint64_t)(view->tally.ticks - 1) % view->command_count == i;
        bool is_free = fixed == LW_FREE_SLOT;
        say(ran       ? CLI_GOOD
            : is_free ? CLI_PLAIN
                      : CLI_NOTE,
            ran       ? "[%s]"
            : is_free ? " %s "
                      : "|%s|",
            info->palette[is_free ? scene->chosen[i] : fixed].name);
    }
    say(CLI_PLAIN, "\n");
}

typedef struct telling {
    const cli_scene *scene;
    int told;
} telling;

static void draw_sentence(void *user, const lw_event *event, const char *sentence) {
    telling *self = user;
    if (event->type != LW_EVENT_MOVE && event->type != LW_EVENT_RULE) {
        say(CLI_DIM, "%s", self->told++ ? "; " : "");
        say_named(self->scene, CLI_DIM, sentence);
    }
}

static void draw_news(const cli_scene *scene, const lw_game_view *view) {
    char text[320];
    if (view->outcome == LW_WON) {
        say(CLI_GOOD, "You won! Press Enter to go on.");
    } else if (view->outcome != LW_UNFINISHED) {
        lw_outcome_describe(view->level, view->outcome, view->events, view->event_count, text,
                            sizeof text);
        say(CLI_BAD, "%s: ", view->outcome == LW_STUCK ? "Stuck" : "Lost");
        say_named(scene, CLI_BAD, text);
        say(CLI_BAD, ".");
    }
    if (view->outcome == LW_UNFINISHED) {
        lw_events_retell(view->level, view->events, view->event_count, false, draw_sentence,
                         &(telling){scene, 0});
    }
    say(CLI_PLAIN, "\n");
}

static void draw_keys(const char *first, const char *second) {
    move(LINES - 2, MARGIN);
    clrtobot();
    say(CLI_DIM, "%s\n%s", first, second);
    refresh();
}

void cli_draw_scene(const cli_scene *scene) {
    lw_game_view view = lw_game_now(scene->game);
    const lw_level_info *info = lw_level_about(view.level);
    erase();
    move(0, MARGIN);
    say(CLI_BOLD, "%s", *info->name ? info->name : scene->title);
    say(CLI_DIM, "   %s%s%d of %d%s\n\n", scene->chapter, *scene->chapter ? ", " : "",
        scene->number, scene->level_count, scene->optional ? " (optional)" : "");
    draw_board(&view);
    draw_standing(scene, &view);
    draw_commands(scene, &view);
    say(CLI_PLAIN, "\n");
    draw_news(scene, &view);
    say(CLI_NOTE, "%s", scene->advice);
    draw_keys(info->mode == LW_MODE_WALK ? "arrows or digits: move   Space: act, or wait"
              : scene->running
                  ? "Enter: pause"
                  : "arrows or digits: add   Backspace: remove   Enter: run   Space: step",
              "u: undo  y: redo  r: restart  h: hint  n, p: next, back  l: levels  q: quit");
}

int cli_rows_that_fit(void) {
    return LW_MAX(LINES - ROWS_AROUND_LIST, 1);
}

void cli_draw_rows(const char *title, const cli_row *rows, int count, int picked) {
    erase();
    move(0, MARGIN);
    say(CLI_BOLD, "%s", title);
    for (int i = 0; i < count; i++) {
        const cli_row *row = &rows[i];
        move(2 + i, MARGIN);
        say(CLI_NOTE, "%s", row->begins_chapter || !i ? row->chapter : "");
        move(2 + i, LIST_COLUMN);
        clrtobot();
        say(CLI_BOLD, "%c", i == picked ? '>' : ' ');
        say(row->solved ? CLI_GOOD
            : row->open ? CLI_PLAIN
                        : CLI_DIM,
            " [%c] %s%d %s%s",
            row->solved ? 'x'
            : row->open ? ' '
                        : '-',
            row->optional ? "  + " : "", row->number, row->name,
            row->optional ? " (optional)" : "");
    }
    move(LINES - 3, MARGIN);
    clrtobot();
    if (!rows[picked].open) {
        say(CLI_NOTE, "%s.",
            *rows[picked].needs ? rows[picked].needs : "Opens as you solve the levels before it");
    }
    draw_keys("[x] solved   [ ] open   [-] not open yet",
              "arrows, PgUp, PgDn: choose   Enter: play   l: back   q: quit");
}

void cli_draw_page(const char *title, const char *text) {
    erase();
    move(2, MARGIN);
    say(CLI_BOLD, "%s\n\n", title);
    say(CLI_PLAIN, "%s", text);
    draw_keys("", "Enter: go on   q: quit");
}
