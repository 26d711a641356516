#include "reports/board.h"

#include "base/memory.h"
#include "loopwright/tick.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_COLUMNS = 60, MOST_ROWS = 60 };

static cli_symbol symbol_of(const char *glyph, cli_style style) {
    cli_symbol symbol = {.style = style};
    snprintf(symbol.glyph, sizeof symbol.glyph, "%s", glyph);
    return symbol;
}

/* Of a cell that was drafted with nothing but the piece and what lies under all. */
static const char *glyph_alone(const lw_draft *draft, const lw_kind *kind, const char *fallback) {
    for (int at = 0;
         at < LW_MIN(lw_draft_width(draft) * lw_draft_height(draft), MOST_COLUMNS * MOST_ROWS);
         at++) {
        lw_cell cell = lw_cell_at(at % lw_draft_width(draft), at / lw_draft_width(draft));
        lw_stack stack = lw_draft_stack(draft, cell);
        if (stack.count && stack.count <= 2 && stack.pieces[stack.count - 1]->kind == kind) {
            return lw_draft_glyph(draft, cell);
        }
    }
    return fallback;
}

/* The glyph of the cell where the piece was drafted on top, or else its kind's own, or that of
 * another like it, or its initial.
 */
static cli_symbol glyph_of(const lw_draft *draft, const lw_kind *kind, lw_cell drafted,
                           cli_style style) {
    lw_stack stack = lw_draft_stack(draft, drafted);
    const char *text = "";
    for (int i = 0; i < stack.count; i++) {
        text = stack.pieces[i]->kind == kind ? stack.pieces[i]->text : text;
    }
    if (stack.count && stack.pieces[stack.count - 1]->kind == kind) {
        return symbol_of(lw_draft_glyph(draft, drafted), style);
    }
    for (const lw_glyph *glyph = kind->glyphs; glyph && glyph->glyph; glyph++) {
        if (!glyph->options || strstr(text, glyph->options)) {
            return (cli_symbol){{glyph->glyph}, style};
        }
    }
    return symbol_of(glyph_alone(draft, kind, (char[]){*kind->name, '\0'}), style);
}

static bool is_solid(const lw_level *level, lw_cell cell) {
    const lw_piece *tile = lw_draft_tile(lw_level_draft(level), cell);
    return tile && tile->kind->flags & LW_SOLID;
}

static bool is_plain(const lw_level *level, lw_cell cell) {
    const lw_draft *draft = lw_level_draft(level);
    const char *ground = lw_registry_ruleset(lw_draft_registry(draft))->ground;
    const lw_piece *tile = lw_draft_tile(draft, cell);
    return is_solid(level, cell) || (tile && ground && strcmp(tile->text, ground) == 0);
}

static cli_symbol actor_symbol(const lw_level *level, const lw_kind *kind, lw_cell drafted) {
    static const cli_style styles[] = {[LW_ENEMY] = CLI_BAD,
                                       [LW_OBJECT] = CLI_BOLD,
                                       [LW_VILLAGER] = CLI_GOOD,
                                       [LW_PLAYER] = CLI_GOOD};
    return kind->role == LW_PLAYER
               ? symbol_of("@", CLI_GOOD)
               : glyph_of(lw_level_draft(level), kind, drafted, styles[kind->role]);
}

static cli_symbol piece_symbol(const lw_level *level, lw_look look) {
    /* Where a tile's own glyph would mislead. */
    static const struct {
        const char *variant;
        cli_symbol symbol;
    } changed[] = {
        {"gone", {" ", CLI_PLAIN}}, {"open", {"'", CLI_DIM}},   {"lowered", {"-", CLI_NOTE}},
        {"down", {",", CLI_NOTE}},  {"rising", {":", CLI_BAD}},
    };
    if (look.kind->category == LW_ACTOR) {
        return actor_symbol(level, look.kind, look.cell);
    }
    for (size_t i = 0; look.variant && i < LW_COUNT_OF(changed); i++) {
        if (strcmp(look.variant, changed[i].variant) == 0) {
            return changed[i].symbol;
        }
    }
    return glyph_of(lw_level_draft(level), look.kind, look.cell,
                    is_plain(level, look.cell) ? CLI_DIM : CLI_NOTE);
}

cli_symbol cli_symbol_at(const lw_level *level, const void *state, lw_cell cell) {
    const lw_level_info *info = lw_level_about(level);
    for (int actor = 0; actor < info->actor_count; actor++) {
        lw_look look = lw_state_actor(level, state, actor);
        if (look.kind && lw_same_cell(look.cell, cell)) {
            return actor_symbol(level, look.kind,
                                lw_state_actor(level, lw_level_start(level), actor).cell);
        }
    }
    lw_look decoration = {0}; /* shown only where it hides nothing */
    for (int layer = info->layer_count - 1; layer >= 0; layer--) {
        lw_look look = lw_state_piece(level, state, cell, layer);
        if (!look.kind || (look.variant && strcmp(look.variant, "taken") == 0)) {
            continue;
        }
        if (!(look.kind->flags & LW_DECORATION)) {
            return piece_symbol(level, look);
        }
        decoration = decoration.kind ? decoration : look;
    }
    return decoration.kind ? piece_symbol(level, decoration) : symbol_of(" ", CLI_PLAIN);
}

typedef struct window {
    int left, top, width, height;
    uint8_t lines[MOST_ROWS][MOST_COLUMNS]; /* a bit for each direction, and VISITED */
} window;

enum { VISITED = 1 << 4 };

static int first_shown(int low, int high, int shown, int size) {
    int first = high - low < shown ? (low + high + 1 - shown) / 2 : low;
    return LW_MAX(LW_MIN(first, size - shown), 0);
}

static void frame(window *view, const lw_level_info *info, const lw_cell *cells, size_t count) {
    lw_cell low = cells[0];
    lw_cell high = cells[0];
    for (size_t i = 1; i < count; i++) {
        lw_cell new_low = lw_cell_at(LW_MIN(low.x, cells[i].x), LW_MIN(low.y, cells[i].y));
        lw_cell new_high = lw_cell_at(LW_MAX(high.x, cells[i].x), LW_MAX(high.y, cells[i].y));
        if (new_high.x - new_low.x >= MOST_COLUMNS || new_high.y - new_low.y >= MOST_ROWS) {
            break;
        }
        low = new_low;
        high = new_high;
    }
    view->width = LW_MIN(info->width, MOST_COLUMNS);
    view->height = LW_MIN(info->height, MOST_ROWS);
    view->left = first_shown(low.x, high.x, view->width, info->width);
    view->top = first_shown(low.y, high.y, view->height, info->height);
}

static void mark(window *view, lw_cell cell, int bits) {
    int x = cell.x - view->left;
    int y = cell.y - view->top;
    if (x >= 0 && y >= 0 && x < view->width && y < view->height) {
        view->lines[y][x] |= (uint8_t)bits;
    }
}

static void join(window *view, lw_cell from, int direction) {
    mark(view, from, 1 << direction);
    mark(view, lw_neighbour(from, direction), 1 << (direction + 2) % 4);
}

/* The way into a teleport beside `from` that comes out at `to`, or LW_NO_DIRECTION. */
static int teleport_between(const lw_level *level, lw_cell from, lw_cell to) {
    for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
        const lw_part *tile = lw_level_tile(level, lw_neighbour(from, direction));
        if (tile && tile->kind->leads_to &&
            lw_same_cell(tile->kind->leads_to(tile, direction), to)) {
            return direction;
        }
    }
    return LW_NO_DIRECTION;
}

static void trace(window *view, const lw_level *level, lw_cell from, lw_cell to) {
    int distance = abs(to.x - from.x) + abs(to.y - from.y);
    int direction = distance > 1 ? teleport_between(level, from, to) : LW_NO_DIRECTION;
    mark(view, to, VISITED);
    if (direction != LW_NO_DIRECTION) {
        join(view, from, direction);
    } else if (from.x == to.x || from.y == to.y) {
        direction = to.x > from.x   ? LW_RIGHT
                    : to.x < from.x ? LW_LEFT
                    : to.y < from.y ? LW_UP
                                    : LW_DOWN;
        for (; !lw_same_cell(from, to); from = lw_neighbour(from, direction)) {
            join(view, from, direction);
        }
    }
}

static void print_row(cli_app *app, const lw_level *level, const void *state, const window *view,
                      int y) {
    static const char *const lines[] = {"•", "╵", "╶", "╰", "╷", "│", "╭", "├",
                                        "╴", "╯", "─", "┴", "╮", "┤", "┬", "┼"};
    int width = view->width;
    while (width && !view->lines[y][width - 1] &&
           !lw_draft_stack(lw_level_draft(level), lw_cell_at(view->left + width - 1, view->top + y))
                .count) {
        width--;
    }
    for (int x = 0; x < width; x++) {
        lw_cell cell = lw_cell_at(view->left + x, view->top + y);
        cli_symbol symbol = cli_symbol_at(level, state, cell);
        int bits = view->lines[y][x];
        cli_print(app, CLI_GOOD, "%s", !x ? "  " : bits & 1 << LW_LEFT ? "─" : " ");
        if (bits && symbol.style == CLI_DIM && !is_solid(level, cell)) {
            symbol = symbol_of(lines[bits % VISITED], CLI_GOOD);
        }
        cli_print(app, symbol.style, "%s", symbol.glyph);
    }
    cli_print(app, CLI_PLAIN, "\n");
}

void cli_print_board(cli_app *app, const lw_level *level, const void *state, const lw_cell *route,
                     size_t route_length) {
    const lw_level_info *info = lw_level_about(level);
    lw_cell player = lw_state_actor(level, state, info->actor_count - 1).cell;
    window view = {0};
    frame(&view, info, route_length ? route : &player, LW_MAX(route_length, 1U));
    for (size_t i = 1; i < route_length; i++) {
        trace(&view, level, route[i - 1], route[i]);
    }
    for (int y = 0; y < view.height; y++) {
        print_row(app, level, state, &view, y);
    }
    if (view.width < info->width || view.height < info->height) {
        cli_print(app, CLI_DIM, "  (columns %d to %d and rows %d to %d of a %dx%d map)\n",
                  view.left, view.left + view.width - 1, view.top, view.top + view.height - 1,
                  info->width, info->height);
    }
}
