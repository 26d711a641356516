/* What each object is for, as far as the rules show: which move, which change, and which are only
 * shadows and animation that no win depends on. */
#include "puzzlescript/compile/compile.h"

#include <stdlib.h>

typedef struct survey {
    lw_ps_game *game;
    bool *matters; /* for each object */
    bool has_grown;
} survey;

/* Calls `visit` with each object that a match of this cell may make, remove or set going. */
static void each_changed(const lw_ps_game *game, const lw_ps_cell *cell,
                         void (*visit)(void *user, int object, bool by_movement), void *user) {
    for (const lw_ps_clause *clause = cell->clauses; clause < cell->clauses + cell->clause_count;
         clause++) {
        bool steers = clause->movement_after != LW_PS_UNSAID &&
                      clause->movement_after != clause->movement_before;
        bool starts = steers && clause->movement_after != LW_PS_STILL;
        bool is_same = clause->before && clause->before->count == 1 &&
                       clause->before->objects[0] == clause->after;
        bool replaces = clause->after != LW_PS_KEEP && !is_same;
        lw_ps_objects layer = replaces || steers ? game->layers[clause->layer] : (lw_ps_objects){0};
        for (int i = 0; i < layer.count; i++) {
            int object = layer.items[i];
            if (object == clause->after || lw_ps_may_hold(cell, clause, object)) {
                bool stays = clause->after == LW_PS_KEEP || object == clause->after;
                visit(user, object, (starts && stays) || !replaces);
            }
        }
    }
    for (int i = 0; i < cell->removed.count; i++) {
        visit(user, cell->removed.items[i], false);
    }
    for (int i = 0; i < cell->random.count; i++) {
        lw_ps_objects layer = game->layers[game->objects[cell->random.items[i]].layer];
        for (int j = 0; j < layer.count; j++) {
            visit(user, layer.items[j], false);
        }
    }
}

static void each_cell(const lw_ps_rule *rule, void (*visit)(void *user, const lw_ps_cell *cell),
                      void *user) {
    for (int i = 0; i < rule->segment_count; i++) {
        for (int j = 0; j < rule->segments[i].length; j++) {
            visit(user, &rule->segments[i].cells[j]);
        }
    }
}

static void each_rule(survey *self, void (*visit)(survey *self, const lw_ps_rule *rule)) {
    for (int late = 1; late >= 0; late--) {
        const lw_ps_groups *groups = &self->game->groups[late];
        for (size_t group = groups->count; group-- > 0;) {
            for (size_t i = 0; i < groups->items[group].rules.count; i++) {
                visit(self, &groups->items[group].rules.items[i]);
            }
        }
    }
}

/* ---- Moving and changing ---- */

typedef struct changes {
    lw_ps_game *game;
    const lw_ps_rule *rule;
} changes;

static void note_change(void *user, int object, bool by_movement) {
    ((changes *)user)->game->objects[object].changes |= !by_movement;
}

static bool is_taken_somewhere(const lw_ps_rule *rule, int object) {
    for (int i = 0; i < rule->segment_count; i++) {
        for (int j = 0; j < rule->segments[i].length; j++) {
            const lw_ps_cell *cell = &rule->segments[i].cells[j];
            for (int k = 0; k < cell->clause_count; k++) {
                const lw_ps_clause *clause = &cell->clauses[k];
                if (clause->before && clause->after != LW_PS_KEEP && clause->after != object &&
                    lw_ps_may_hold(cell, clause, object)) {
                    return true;
                }
            }
        }
    }
    return false;
}

static void note_cell_changes(void *user, const lw_ps_cell *cell) {
    const changes *self = user;
    lw_ps_object *objects = self->game->objects;
    each_changed(self->game, cell, note_change, user);
    for (const lw_ps_clause *clause = cell->clauses; clause < cell->clauses + cell->clause_count;
         clause++) {
        bool starts =
            clause->movement_after != clause->movement_before &&
            (clause->movement_after <= LW_LEFT || clause->movement_after == LW_PS_RANDOM_DIRECTION);
        if (clause->after >= 0) {
            objects[clause->after].moves |= starts || is_taken_somewhere(self->rule, clause->after);
        }
        for (int i = 0; starts && clause->after == LW_PS_KEEP && i < clause->before->count; i++) {
            objects[clause->before->objects[i]].moves = true;
        }
    }
}

static void note_rule_changes(survey *self, const lw_ps_rule *rule) {
    each_cell(rule, note_cell_changes, &(changes){self->game, rule});
}

/* ---- Mattering: whatever a rule reads, if it changes something that matters ---- */

static void make_matter(survey *self, lw_ps_objects objects) {
    for (int i = 0; i < objects.count; i++) {
        const lw_ps_object *object = &self->game->objects[objects.items[i]];
        if (!self->matters[objects.items[i]]) {
            self->matters[objects.items[i]] = self->has_grown = true;
            if (object->moves) {
                make_matter(self, self->game->layers[object->layer]); /* they are in its way */
            }
        }
    }
}

static void make_reads_matter(void *user, const lw_ps_cell *cell) {
    make_matter(user, cell->absent);
    for (int i = 0; i < cell->clause_count; i++) {
        if (cell->clauses[i].before) {
            make_matter(user, lw_ps_objects_of(cell->clauses[i].before));
        }
    }
}

typedef struct question {
    const survey *survey;
    bool matters;
} question;

static void ask_of_object(void *user, int object, bool by_movement) {
    question *asked = user;
    asked->matters |= asked->survey->matters[object];
}

static void ask_of_cell(void *user, const lw_ps_cell *cell) {
    each_changed(((question *)user)->survey->game, cell, ask_of_object, user);
}

static void spread_through(survey *self, const lw_ps_rule *rule, unsigned commands, bool *flag) {
    question asked = {self, self->game->sources[rule->source].commands & commands};
    if (!asked.matters) {
        each_cell(rule, ask_of_cell, &asked);
    }
    if (asked.matters) {
        *flag = true;
        each_cell(rule, make_reads_matter, self);
    }
}

static void spread_by_ends(survey *self, const lw_ps_rule *rule) {
    spread_through(self, rule, LW_PS_WIN | LW_PS_CANCEL | LW_PS_RESTART,
                   &self->game->sources[rule->source].matters);
}

static void spread_by_turns(survey *self, const lw_ps_rule *rule) {
    spread_through(self, rule, ~0U, &self->game->sources[rule->source].decides_play);
}

static void spread(survey *self, void (*visit)(survey *self, const lw_ps_rule *rule)) {
    do {
        self->has_grown = false;
        each_rule(self, visit);
    } while (self->has_grown);
}

lw_status lw_ps_find_roles(lw_ps_game *game, lw_error *error) {
    survey self = {game, calloc(game->object_count, sizeof *self.matters), false};
    if (!self.matters) {
        return lw_fail_memory(error);
    }
    each_rule(&self, note_rule_changes);
    for (size_t i = 0; i < game->object_count; i++) {
        game->objects[i].moves |= game->objects[i].is_hero;
        game->objects[i].changes |= game->objects[i].moves;
    }
    each_cell(&game->any_hero, make_reads_matter, &self);
    const lw_ps_rules *conditions[] = {&game->wanted, &game->forbidden};
    for (size_t i = 0; i < LW_COUNT_OF(conditions); i++) {
        for (size_t j = 0; j < conditions[i]->count; j++) {
            each_cell(&conditions[i]->items[j], make_reads_matter, &self);
        }
    }
    spread(&self, spread_by_ends);
    for (size_t i = 0; i < game->object_count; i++) {
        game->objects[i].matters = self.matters[i];
    }
    spread(&self, spread_by_turns);
    free(self.matters);
    return LW_OK;
}
