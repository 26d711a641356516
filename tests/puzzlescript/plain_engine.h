/* The oracle for the boards of bits: it plays a compiled game one cell at a time. No chance. */
#ifndef TESTS_PUZZLESCRIPT_PLAIN_ENGINE_H
#define TESTS_PUZZLESCRIPT_PLAIN_ENGINE_H

#include "puzzlescript/game.h"
#include "support/support.h"

enum { SIDE = 13, LAYERS = 4, MOST_SEGMENTS = 6, NOTHING = -1 };

typedef struct plain {
    const lw_ps_game *game;
    int width, height;
    int8_t objects[SIDE][SIDE][LAYERS];
    uint8_t movements[SIDE][SIDE][LAYERS], bound[SIDE][SIDE][LAYERS];
    unsigned commands;
    long work;
} plain;

/* Where each of a rule's segments begins. */
typedef struct placing {
    lw_cell at[MOST_SEGMENTS];
} placing;

typedef struct placings {
    placing *items;
    size_t count, capacity;
} placings;

static bool is_inside(const plain *self, lw_cell at) {
    return at.x >= 0 && at.y >= 0 && at.x < self->width && at.y < self->height;
}

static bool cell_matches(const plain *self, const lw_ps_cell *cell, lw_cell at) {
    bool matches = is_inside(self, at);
    for (int layer = 0; matches && layer < LAYERS; layer++) {
        matches = !lw_ps_includes(cell->absent, self->objects[at.x][at.y][layer]);
    }
    for (int i = 0; matches && i < cell->clause_count; i++) {
        const lw_ps_clause *clause = &cell->clauses[i];
        matches = (!clause->before || lw_ps_includes(lw_ps_objects_of(clause->before),
                                                     self->objects[at.x][at.y][clause->layer])) &&
                  (clause->movement_before == LW_PS_UNSAID ||
                   clause->movement_before == self->movements[at.x][at.y][clause->layer]);
    }
    return matches;
}

/* Moves `at` past the segment. */
static bool segment_matches(plain *self, const lw_ps_rule *rule, int index, lw_cell *at) {
    bool matches = true;
    self->work++;
    for (int i = 0; matches && i < rule->segments[index].length; i++) {
        matches = cell_matches(self, &rule->segments[index].cells[i], *at);
        *at = lw_neighbour(*at, rule->direction);
    }
    return matches;
}

/* Lays the segments from `index` to `end`, the first of them at `at`. */
static void lay_bracket(plain *self, const lw_ps_rule *rule, int index, int end, lw_cell at,
                        placing laid, placings *found) {
    laid.at[index] = at;
    if (!segment_matches(self, rule, index, &at)) {
        return;
    }
    if (index + 1 == end) {
        assert_true(LW_RESERVE(found->items, found->capacity, found->count + 1));
        found->items[found->count++] = laid;
    }
    for (; index + 1 < end && is_inside(self, at); at = lw_neighbour(at, rule->direction)) {
        lay_bracket(self, rule, index + 1, end, at, laid, found);
    }
}

/* Every match of the rule, with the first bracket's changing fastest. */
static placings find_placings(plain *self, const lw_ps_rule *rule) {
    placings found = {calloc(1, sizeof(placing)), 1, 1};
    for (int end = rule->segment_count, first = end - 1; first >= 0; first--) {
        if (rule->segments[first].follows_gap) {
            continue;
        }
        placings more = {0};
        for (size_t later = 0; later < found.count; later++) {
            for (int i = 0; i < self->width * self->height; i++) {
                lw_cell at = rule->direction & 1 ? lw_cell_at(i % self->width, i / self->width)
                                                 : lw_cell_at(i / self->height, i % self->height);
                lay_bracket(self, rule, first, end, at, found.items[later], &more);
            }
        }
        free(found.items);
        found = more;
        end = first;
    }
    return found;
}

static bool replace_cell(plain *self, const lw_ps_cell *cell, lw_cell at, bool is_late, int rigid) {
    int8_t *objects = self->objects[at.x][at.y];
    uint8_t *movements = self->movements[at.x][at.y];
    uint8_t *bound = self->bound[at.x][at.y];
    bool changed = false;
    bool binds = false;
    for (const lw_ps_clause *clause = cell->clauses; clause < cell->clauses + cell->clause_count;
         clause++) {
        int layer = clause->layer;
        int object = clause->after == LW_PS_KEEP ? objects[layer] : LW_MAX(clause->after, NOTHING);
        bool only_stops_its_own = clause->movement_after == LW_PS_STILL && !clause->is_bound &&
                                  clause->movement_before != LW_PS_UNSAID;
        bool steers = !is_late && clause->movement_after != LW_PS_UNSAID &&
                      (!only_stops_its_own || movements[layer] == clause->movement_before);
        uint8_t movement = steers ? clause->movement_after : movements[layer];
        changed |= object != objects[layer] || movement != movements[layer];
        objects[layer] = (int8_t)object;
        movements[layer] = movement;
        binds |= rigid && clause->is_bound && !bound[layer];
    }
    for (int i = 0; binds && i < cell->clause_count; i++) {
        bound[cell->clauses[i].layer] |= cell->clauses[i].is_bound ? rigid : 0;
    }
    for (int layer = 0; layer < LAYERS; layer++) {
        if (lw_ps_includes(cell->removed, objects[layer])) {
            objects[layer] = NOTHING;
            changed = true;
        }
    }
    return changed || binds;
}

static bool apply_rule(plain *self, const lw_ps_rule *rule, int rigid) {
    lw_ps_source source = rule->source < 0 ? (lw_ps_source){0} : self->game->sources[rule->source];
    placings found = find_placings(self, rule);
    bool is_shut_out = self->commands & LW_PS_CANCEL ||
                       (self->commands & LW_PS_RESTART && !(source.commands & LW_PS_CANCEL));
    if (found.count && !is_shut_out) {
        bool wipes = source.commands & (LW_PS_CANCEL | LW_PS_RESTART);
        self->commands = source.commands | (wipes ? 0 : self->commands);
    }
    bool changed = false;
    for (size_t i = 0; i < found.count; i++) {
        bool holds = true;
        placing laid = found.items[i];
        for (int j = 0; holds && j < rule->segment_count; j++) {
            holds = segment_matches(self, rule, j, &laid.at[j]);
        }
        for (int j = 0; holds && j < rule->segment_count; j++) {
            lw_cell at = found.items[i].at[j];
            for (int k = 0; k < rule->segments[j].length; k++) {
                changed |= replace_cell(self, &rule->segments[j].cells[k], at, source.is_late,
                                        source.is_rigid ? rigid : 0);
                at = lw_neighbour(at, rule->direction);
            }
        }
    }
    free(found.items);
    return changed;
}

/* A game that needs more is left out of the comparison. */
static bool is_too_slow(const plain *self) {
    return self->work > 300000;
}

static void apply_groups(plain *self, const lw_ps_groups *groups, uint32_t banned) {
    bool changed = false;
    for (int i = 0, loops = 0; i < (int)groups->count && !is_too_slow(self); i++) {
        const lw_ps_group *group = &groups->items[i];
        bool goes_on = !(banned >> (i + 1) & 1);
        for (int pass = 0; goes_on && pass < 200 && !is_too_slow(self); pass++) {
            goes_on = false;
            for (size_t j = 0; j < group->rules.count; j++) {
                goes_on |= apply_rule(self, &group->rules.items[j], i + 1);
            }
            changed |= goes_on;
        }
        if (changed && group->loops_to >= 0) {
            if (++loops > 200) {
                return;
            }
            changed = false;
            i = group->loops_to - 1;
        }
    }
}

/* Returns a bit for each rigid group that is stuck. */
static uint32_t move_all(plain *self) {
    uint32_t stuck = 0;
    for (bool moved = true; moved;) {
        moved = false;
        stuck = 0;
        for (int i = 0; i < self->width * self->height; i++) {
            lw_cell at = lw_cell_at(i / self->height, i % self->height);
            int group = 0;
            for (int layer = 0; layer < LAYERS; layer++) {
                uint8_t *movement = &self->movements[at.x][at.y][layer];
                lw_cell to = *movement <= LW_LEFT ? lw_neighbour(at, *movement) : LW_NOWHERE;
                if (is_inside(self, to) && self->objects[to.x][to.y][layer] == NOTHING) {
                    self->objects[to.x][to.y][layer] = self->objects[at.x][at.y][layer];
                    self->objects[at.x][at.y][layer] = NOTHING;
                    *movement = LW_PS_STILL;
                    moved = true;
                } else if (*movement <= LW_LEFT && !group) {
                    group = self->bound[at.x][at.y][layer];
                }
            }
            stuck |= group ? 1U << group : 0;
        }
    }
    memset(self->movements, LW_PS_STILL, sizeof self->movements);
    memset(self->bound, 0, sizeof self->bound);
    return stuck;
}

static bool has_hero_left(plain *self, const plain *before) {
    const lw_ps_cell *hero = self->game->any_hero.segments->cells;
    bool left = false;
    bool any = false;
    for (int i = 0; i < self->width * self->height; i++) {
        lw_cell at = lw_cell_at(i / self->height, i % self->height);
        any |= cell_matches(before, hero, at);
        left |= cell_matches(before, hero, at) && !cell_matches(self, hero, at);
    }
    return left || !any;
}

/* Returns whether any object is elsewhere now. */
static bool play_turn(plain *self, const lw_ps_rules *input) {
    plain before = *self;
    for (uint32_t banned = 0, stuck = 1; stuck; banned |= stuck) {
        memcpy(self->objects, before.objects, sizeof self->objects);
        self->commands = 0;
        for (size_t i = 0; input && i < input->count; i++) {
            apply_rule(self, &input->items[i], 0);
        }
        apply_groups(self, &self->game->groups[0], banned);
        stuck = move_all(self) & ~banned;
    }
    apply_groups(self, &self->game->groups[1], 0);
    if (input && self->game->requires_movement && !has_hero_left(self, &before)) {
        self->commands = LW_PS_CANCEL;
    }
    if (self->commands & LW_PS_CANCEL) {
        memcpy(self->objects, before.objects, sizeof self->objects);
    }
    return memcmp(self->objects, before.objects, sizeof self->objects) != 0;
}

static size_t count_matching(plain *self, const lw_ps_rules *rules) {
    size_t count = 0;
    for (size_t i = 0; i < rules->count; i++) {
        placings found = find_placings(self, &rules->items[i]);
        count += found.count > 0;
        free(found.items);
    }
    return count;
}

static lw_step plain_tick(plain *self, int input) {
    const lw_ps_game *game = self->game;
    self->work = 0;
    for (int turn = 0; !is_too_slow(self); turn++) {
        bool changed = play_turn(self, turn ? NULL : &game->inputs[input]);
        if (is_too_slow(self)) {
            break;
        }
        if (self->commands & LW_PS_CANCEL ||
            (turn && !changed && !(self->commands & (LW_PS_WIN | LW_PS_RESTART)))) {
            return LW_STEP_GOES_ON;
        }
        if (self->commands & LW_PS_RESTART || turn > 1000) {
            return LW_STEP_LOST;
        }
        if (self->commands & LW_PS_WIN ||
            (game->wanted.count + game->forbidden.count &&
             !count_matching(self, &game->forbidden) &&
             count_matching(self, &game->wanted) == game->wanted.count)) {
            return LW_STEP_WON;
        }
        if (!changed || !(self->commands & LW_PS_AGAIN)) {
            return LW_STEP_GOES_ON;
        }
    }
    return LW_STEP_STOPPED;
}

#endif
