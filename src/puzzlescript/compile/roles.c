/* What each object is for, as far as the rules show: which move, which change, and which are only
 * shadows and animation that no win depends on, or only look different from one another. */
#include "puzzlescript/compile/compile.h"

#include <stdlib.h>

typedef struct finding {
    bool matters;
    int likeness; /* the same for lookalikes */
} finding;

/* The objects with one likeness. */
typedef struct likeness_class {
    int size;
    int named, new_likeness; /* while it is being split */
} likeness_class;

typedef struct survey {
    lw_ps_game *game;
    finding *found; /* for each object */
    likeness_class *classes;
    int class_count;
    bool has_grown;
    bool is_in_random_group; /* of the rule being visited */
} survey;

static bool are_all_like(const survey *self, lw_ps_objects objects, int object) {
    int count = 0;
    while (count < objects.count &&
           self->found[objects.items[count]].likeness == self->found[object].likeness) {
        count++;
    }
    return count == objects.count;
}

/* Calls `visit` with each object that a match of this cell may make, remove or set going. To put a
 * lookalike in its place is no change. */
static void each_changed(const survey *self, const lw_ps_cell *cell,
                         void (*visit)(void *user, int object, bool by_movement), void *user) {
    const lw_ps_game *game = self->game;
    for (const lw_ps_clause *clause = cell->clauses; clause < cell->clauses + cell->clause_count;
         clause++) {
        bool steers = clause->movement_after != LW_PS_UNSAID &&
                      clause->movement_after != clause->movement_before;
        bool starts = steers && clause->movement_after != LW_PS_STILL;
        bool is_same = clause->before && clause->after >= 0 &&
                       are_all_like(self, lw_ps_objects_of(clause->before), clause->after);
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
            const lw_ps_rules *rules = &groups->items[group].rules;
            self->is_in_random_group = self->game->sources[rules->items->source].is_random;
            for (size_t i = 0; i < rules->count; i++) {
                visit(self, &rules->items[i]);
            }
        }
    }
}

/* ---- Moving and changing ---- */

typedef struct changes {
    const survey *survey;
    const lw_ps_rule *rule;
} changes;

static void note_change(void *user, int object, bool by_movement) {
    ((changes *)user)->survey->game->objects[object].changes |= !by_movement;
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
    lw_ps_object *objects = self->survey->game->objects;
    each_changed(self->survey, cell, note_change, user);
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
    each_cell(rule, note_cell_changes, &(changes){self, rule});
}

/* ---- Mattering: whatever a rule reads, if it changes something that matters ---- */

static void make_matter(survey *self, lw_ps_objects objects) {
    for (int i = 0; i < objects.count; i++) {
        const lw_ps_object *object = &self->game->objects[objects.items[i]];
        if (!self->found[objects.items[i]].matters) {
            self->found[objects.items[i]].matters = self->has_grown = true;
            if (object->moves) {
                make_matter(self, self->game->layers[object->layer]); /* they are in its way */
            }
        }
    }
}

/* These are no longer lookalikes of any others. */
static void tell_apart(survey *self, lw_ps_objects objects) {
    for (int i = 0; i < objects.count; i++) {
        self->classes[self->found[objects.items[i]].likeness].named++;
    }
    for (int i = 0; i < objects.count; i++) {
        int *likeness = &self->found[objects.items[i]].likeness;
        likeness_class *old = &self->classes[*likeness];
        if (old->named) {
            old->new_likeness = old->named < old->size ? self->class_count++ : *likeness;
            self->has_grown |= old->named < old->size;
            old->named = 0;
        }
        old->size--;
        *likeness = old->new_likeness;
        self->classes[*likeness].size++;
    }
}

static void make_reads_matter(void *user, const lw_ps_cell *cell) {
    make_matter(user, cell->absent);
    tell_apart(user, cell->absent);
    tell_apart(user, cell->removed);
    for (int i = 0; i < cell->clause_count; i++) {
        if (cell->clauses[i].before) {
            make_matter(user, lw_ps_objects_of(cell->clauses[i].before));
            tell_apart(user, lw_ps_objects_of(cell->clauses[i].before));
        }
    }
}

typedef struct question {
    const survey *survey;
    bool matters;
} question;

static void ask_of_object(void *user, int object, bool by_movement) {
    question *asked = user;
    asked->matters |= asked->survey->found[object].matters;
}

static void ask_of_cell(void *user, const lw_ps_cell *cell) {
    each_changed(((question *)user)->survey, cell, ask_of_object, user);
}

static void spread_through(survey *self, const lw_ps_rule *rule, unsigned commands, bool *flag) {
    const lw_ps_source *source = &self->game->sources[rule->source];
    /* A rigid rule can hold back its whole group without changing anything. */
    question asked = {self, source->commands & commands || source->is_rigid};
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

/* ---- Chance ---- */

static bool matters_on(const survey *self, int layer) {
    lw_ps_objects objects = self->game->layers[layer];
    bool matters = false;
    for (int i = 0; i < objects.count; i++) {
        matters |= self->found[objects.items[i]].matters;
    }
    return matters;
}

static void ask_of_dice(void *user, const lw_ps_cell *cell) {
    question *asked = user;
    const survey *self = asked->survey;
    for (int i = 0; i < cell->clause_count; i++) {
        asked->matters |= cell->clauses[i].movement_after == LW_PS_RANDOM_DIRECTION &&
                          matters_on(self, cell->clauses[i].layer);
    }
    bool is_a_choice = cell->random.count && !are_all_like(self, cell->random, *cell->random.items);
    for (int i = 0; is_a_choice && i < cell->random.count; i++) {
        asked->matters |= matters_on(self, self->game->objects[cell->random.items[i]].layer);
    }
}

static void note_gamble(survey *self, const lw_ps_rule *rule) {
    lw_ps_source *source = &self->game->sources[rule->source];
    question asked = {self, self->is_in_random_group};
    each_cell(rule, ask_of_dice, &asked);
    source->is_a_gamble |= source->decides_play && asked.matters;
}

/* ---- The whole ---- */

static void note_objects(const survey *self) {
    lw_ps_game *game = self->game;
    for (int layer = 0; layer < game->layer_count; layer++) {
        lw_ps_objects objects = game->layers[layer];
        for (int i = 0; i < objects.count; i++) {
            const finding *found = &self->found[objects.items[i]];
            int next = (i + 1) % objects.count;
            while (self->found[objects.items[next]].likeness != found->likeness) {
                next = (next + 1) % objects.count;
            }
            game->objects[objects.items[i]].matters = found->matters;
            game->objects[objects.items[i]].lookalike = objects.items[next];
        }
    }
}

static void find_roles(survey *self) {
    lw_ps_game *game = self->game;
    for (size_t i = 0; i < game->object_count; i++) {
        self->found[i].likeness = (int)i;
    }
    each_rule(self, note_rule_changes);
    for (size_t i = 0; i < game->object_count; i++) {
        game->objects[i].moves |= game->objects[i].is_hero;
        game->objects[i].changes |= game->objects[i].moves;
        self->found[i].likeness = game->objects[i].layer;
        self->classes[game->objects[i].layer].size++;
    }
    each_cell(&game->any_hero, make_reads_matter, self);
    const lw_ps_rules *conditions[] = {&game->wanted, &game->forbidden};
    for (size_t i = 0; i < LW_COUNT_OF(conditions); i++) {
        for (size_t j = 0; j < conditions[i]->count; j++) {
            each_cell(&conditions[i]->items[j], make_reads_matter, self);
        }
    }
    spread(self, spread_by_ends);
    note_objects(self);
    spread(self, spread_by_turns);
    each_rule(self, note_gamble);
}

lw_status lw_ps_find_roles(lw_ps_game *game, lw_error *error) {
    survey self = {.game = game,
                   .found = calloc(game->object_count, sizeof *self.found),
                   .classes =
                       calloc(game->object_count + (size_t)game->layer_count, sizeof *self.classes),
                   .class_count = game->layer_count};
    bool has_room = self.found && self.classes;
    if (has_room) {
        find_roles(&self);
    }
    free(self.found);
    free(self.classes);
    return has_room ? LW_OK : lw_fail_memory(error);
}
