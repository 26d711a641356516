#include "support/games.h"

#include "base/buffer.h"

#include <ctype.h>

char *test_game_text(test_game game) {
    lw_buffer text = {0};
    lw_buffer_format(&text,
                     "title Trial\n%s\n"
                     "OBJECTS\n\n"
                     "Background .\nblack\n\nTarget t\nyellow\n\nMark m\npink\n\n"
                     "Player p\nwhite blue\n.000.\n.010.\n00000\n.000.\n.0.0.\n\n"
                     "Wall #\ngrey\n\nCrate c\nbrown\n\nBall b\nred\n\nLight l\n#fe8\n\n"
                     "LEGEND\n\n"
                     "1 = Player and Target\n2 = Crate and Target\n3 = Ball and Target\n"
                     "Solid = Crate or Ball\nSpot = Target or Mark\nLamp = Ball and Light\n"
                     "Anything = Solid or Spot\n\n"
                     "SOUNDS\n\n"
                     "COLLISIONLAYERS\n\nBackground\nSpot\nPlayer, Wall, Solid\nLight\n\n"
                     "RULES\n\n%s\n\nWINCONDITIONS\n\n%s\n\nLEVELS\n\n%s\n",
                     game.prelude ? game.prelude : "", game.rules ? game.rules : "",
                     game.conditions ? game.conditions : "", game.levels ? game.levels : "p");
    return lw_buffer_take(&text);
}

char *test_game_board(const lw_level *level, const void *state) {
    const lw_level_info *info = lw_level_about(level);
    lw_buffer board = {0};
    for (int y = 0; y < info->height; y++) {
        lw_buffer_text(&board, y ? "\n" : "");
        for (int x = 0; x < info->width; x++) {
            int shown = '.';
            for (int layer = 1; layer < 4; layer++) {
                const lw_kind *kind = lw_state_piece(level, state, lw_cell_at(x, y), layer).kind;
                if (kind) {
                    int letter = kind->name[0] == 'w' ? '#' : kind->name[0];
                    shown = shown == 't' ? toupper(letter) : letter;
                }
            }
            lw_buffer_format(&board, "%c", shown);
        }
    }
    return lw_buffer_take(&board);
}

#define ANY(random, words) (words)[lw_random_below((random), sizeof(words) / sizeof *(words))]

typedef struct rule_writer {
    lw_random *random;
    lw_buffer before, after;
    bool is_late;
} rule_writer;

static void add_object(rule_writer *self, const char *const names[4]) {
    static const char *const movements[] = {">",      ">",          ">",        "<",      "^",
                                            "moving", "stationary", "vertical", "action", "left"};
    lw_random *random = self->random;
    const char *name = names[lw_random_below(random, 4)];
    const char *movement =
        !self->is_late && lw_random_chance(random, 35) ? ANY(random, movements) : "";
    int fate = lw_random_below(random, 100);
    if (fate < 12) {
        lw_buffer_format(&self->before, "no %s ", name);
        lw_buffer_format(&self->after, "%s ", fate < 6 ? names[0] : "");
        return;
    }
    if (fate >= 20) {
        lw_buffer_format(&self->before, "%s %s ", movement, name);
    }
    if (fate < 35) {
        lw_buffer_format(&self->after, "%s ", names[lw_random_below(random, 2)]);
    } else if (fate < 60 && !self->is_late) {
        lw_buffer_format(&self->after, "%s %s ", movements[lw_random_below(random, 5)], name);
    } else if (fate < 90) {
        lw_buffer_format(&self->after, "%s %s ", fate % 2 ? movement : "", name);
    } else if (fate < 93) {
        lw_buffer_format(&self->after, "no %s ", name);
    }
}

static void add_to_both(rule_writer *self, const char *text) {
    lw_buffer_text(&self->before, text);
    lw_buffer_text(&self->after, text);
}

static void add_bracket(rule_writer *self) {
    static const char *const layers[][4] = {{"Crate", "Ball", "Player", "Solid"},
                                            {"Ball", "Crate", "Player", "Wall"},
                                            {"Mark", "Target", "Spot", "Spot"},
                                            {"Light", "Light", "Light", "Light"}};
    lw_random *random = self->random;
    add_to_both(self, "[ ");
    for (int cell = 0, cells = 1 + lw_random_below(random, 3); cell < cells; cell++) {
        add_to_both(self, !cell ? "" : lw_random_chance(random, 15) ? "| ... | " : "| ");
        if (lw_random_chance(random, 75)) {
            add_object(self, layers[lw_random_below(random, 2)]);
        }
        if (lw_random_chance(random, 30)) {
            add_object(self, layers[2 + lw_random_below(random, 2)]);
        }
    }
    add_to_both(self, "] ");
}

static void add_rule(lw_buffer *rules, lw_random *random, bool is_late, bool may_join) {
    static const char *const directions[] = {"", "", "", "", "horizontal", "up", "left", "down"};
    static const char *const commands[] = {"again", "again", "again", "cancel", "restart", "win"};
    rule_writer self = {.random = random, .is_late = is_late};
    add_bracket(&self);
    if (lw_random_chance(random, 20)) {
        add_bracket(&self);
    }
    const char *joins = may_join && lw_random_chance(random, 25) ? "+" : "";
    const char *manner = is_late ? "late" : lw_random_chance(random, 15) ? "rigid" : "";
    const char *direction = ANY(random, directions);
    lw_buffer_format(rules, "%s %s %s %s-> %s%s\n", joins, manner, direction, self.before.text,
                     self.after.text, lw_random_chance(random, 15) ? ANY(random, commands) : "");
    lw_buffer_release(&self.before);
    lw_buffer_release(&self.after);
}

char *test_random_game(uint64_t seed) {
    static const char *const preludes[] = {"", "", "", "require_player_movement\n",
                                           "run_rules_on_level_start\n"};
    static const char *const conditions[] = {"all Target on Crate", "no Solid\nsome Light",
                                             "some Player on Mark\nno Ball on Spot", ""};
    lw_random random = lw_random_stream(seed, 0);
    lw_buffer rules = {0};
    lw_buffer map = {0};
    lw_buffer_text(&rules, seed % 2 ? "[ > Player | Solid ] -> [ > Player | > Solid ]\n" : "");
    for (int late = 0; late < 2; late++) {
        bool loops = lw_random_chance(&random, 15);
        lw_buffer_text(&rules, loops ? "startloop\n" : "");
        for (int i = 0, count = 1 + lw_random_below(&random, 3 - late); i < count; i++) {
            add_rule(&rules, &random, late, i > 0);
        }
        lw_buffer_text(&rules, loops ? "endloop\n" : "");
    }
    /* Some boards take more than one word. */
    int width = 2 + lw_random_below(&random, seed % 8 ? 5 : 12);
    int height = 2 + lw_random_below(&random, seed % 8 ? 5 : 10);
    int hero = lw_random_below(&random, width * height);
    for (int cell = 0; cell < width * height; cell++) {
        char glyph = "..............##ccbbtm23lp"[lw_random_below(&random, 26)];
        lw_buffer_format(&map, "%c%s", cell == hero ? 'p' : glyph, (cell + 1) % width ? "" : "\n");
    }
    const char *prelude = ANY(&random, preludes);
    char *text =
        test_game_text((test_game){prelude, rules.text, ANY(&random, conditions), map.text});
    lw_buffer_release(&rules);
    lw_buffer_release(&map);
    return text;
}
