#include "puzzlescript/run/reach.h"

enum { ANY_DIRECTION = 0xf };

#define EACH_CELL(cell, rule)                                                                      \
    for (const lw_ps_segment *segment = (rule)->segments;                                          \
         segment < (rule)->segments + (rule)->segment_count; segment++)                            \
        for (const lw_ps_cell *(cell) = segment->cells; (cell) < segment->cells + segment->length; \
             (cell)++)

static bool can_be_met(const lw_ps_reach *reach, const lw_ps_clause *clause) {
    bool can_exist = !clause->before;
    for (int i = 0; !can_exist && i < clause->before->count; i++) {
        can_exist = reach->can_exist[clause->before->objects[i]];
    }
    return can_exist && (clause->movement_before >= LW_PS_STILL ||
                         reach->movements[clause->layer] >> clause->movement_before & 1);
}

bool lw_ps_can_match(const lw_ps_reach *reach, const lw_ps_rule *rule) {
    EACH_CELL(cell, rule) {
        for (int i = 0; i < cell->clause_count; i++) {
            if (!can_be_met(reach, &cell->clauses[i])) {
                return false;
            }
        }
    }
    return true;
}

static bool is_late(const lw_ps_reach *reach, const lw_ps_rule *rule) {
    return rule->source >= 0 && reach->game->sources[rule->source].is_late;
}

static unsigned movements_started(const lw_ps_clause *clause) {
    if (clause->movement_after == LW_PS_RANDOM_DIRECTION) {
        return ANY_DIRECTION;
    }
    return clause->movement_after < LW_PS_STILL ? 1U << clause->movement_after : 0;
}

static bool allow(bool *flag) {
    bool is_new = !*flag;
    *flag = true;
    return is_new;
}

/* Returns whether anything is new. */
static bool allow_results(lw_ps_reach *reach, const lw_ps_rule *rule) {
    bool is_new = false;
    EACH_CELL(cell, rule) {
        for (const lw_ps_clause *clause = cell->clauses;
             clause < cell->clauses + cell->clause_count; clause++) {
            unsigned started = is_late(reach, rule) ? 0 : movements_started(clause);
            is_new |= clause->after >= 0 && allow(&reach->can_exist[clause->after]);
            if (started) {
                is_new |= (started & ~reach->movements[clause->layer]) != 0;
                reach->movements[clause->layer] |= (uint8_t)started;
            }
        }
        for (int i = 0; i < cell->random.count; i++) {
            is_new |= allow(&reach->can_exist[cell->random.items[i]]);
        }
    }
    return is_new;
}

typedef struct changing {
    lw_ps_reach *reach;
    void (*visit)(void *user, const lw_ps_change *change);
    void *user;
    lw_ps_change change;
} changing;

/* Brackets may match the same cell, so an earlier one's writes outdate what a later one matched. */
static bool is_earlier(const lw_ps_reach *reach, uint32_t bracket) {
    return bracket >= reach->first_bracket && bracket < reach->bracket;
}

static void note(const lw_ps_reach *reach, uint32_t *bracket) {
    *bracket = is_earlier(reach, *bracket) ? *bracket : reach->bracket;
}

static void change_object(changing *self, int object, bool sets) {
    lw_ps_reach *reach = self->reach;
    if (reach->can_exist[object]) {
        self->change.object = object;
        self->change.sets = sets;
        self->visit(self->user, &self->change);
        note(reach, &reach->layer_written[reach->game->objects[object].layer]);
        if (sets) {
            note(reach, &reach->object_made[object]);
        }
    }
}

static void change_objects(changing *self, const lw_ps_cell *cell, const lw_ps_clause *clause,
                           bool is_as_matched) {
    const lw_ps_reach *reach = self->reach;
    lw_ps_objects layer = reach->game->layers[clause->layer];
    for (int i = 0; i < layer.count; i++) {
        int object = layer.items[i];
        if (object != clause->after && reach->can_exist[object] &&
            (lw_ps_may_hold(cell, clause, object) ||
             is_earlier(reach, reach->object_made[object]))) {
            change_object(self, object, false);
        }
    }
    bool is_there = is_as_matched && clause->before && clause->before->count == 1 &&
                    clause->before->objects[0] == clause->after;
    if (clause->after >= 0 && !is_there) {
        change_object(self, clause->after, true);
    }
}

static void change_movement(changing *self, const lw_ps_clause *clause, bool is_as_matched) {
    lw_ps_reach *reach = self->reach;
    int before = clause->movement_before;
    unsigned matched = before < LW_PS_STILL ? 1U << before : 0;
    /* A movement that is merely left out of the right side stops, and no other does. */
    bool is_known = before != LW_PS_UNSAID &&
                    (is_as_matched || (!clause->is_bound && clause->movement_after == LW_PS_STILL));
    unsigned may_have = is_known ? matched : reach->movements[clause->layer];
    for (int movement = 0; movement < LW_PS_INPUTS; movement++) {
        bool sets = movement == clause->movement_after;
        if (sets ? !(is_known && matched >> movement & 1) : may_have >> movement & 1) {
            self->change.object = -1;
            self->change.layer = clause->layer;
            self->change.movement = movement;
            self->change.sets = sets;
            self->visit(self->user, &self->change);
            note(reach, &reach->layer_written[clause->layer]);
        }
    }
}

void lw_ps_each_change(lw_ps_reach *reach, const lw_ps_rule *rule,
                       void (*visit)(void *user, const lw_ps_change *change), void *user) {
    changing self = {reach, visit, user, {0}};
    reach->first_bracket = reach->bracket + 1;
    EACH_CELL(cell, rule) {
        reach->bracket += cell == segment->cells && !segment->follows_gap;
        self.change.segment = (int)(segment - rule->segments);
        self.change.cell = (int)(cell - segment->cells);
        for (const lw_ps_clause *clause = cell->clauses;
             clause < cell->clauses + cell->clause_count; clause++) {
            bool steers = clause->movement_after != LW_PS_UNSAID && !is_late(reach, rule);
            bool is_as_matched = (steers || clause->after != LW_PS_KEEP) &&
                                 !is_earlier(reach, reach->layer_written[clause->layer]);
            if (clause->after != LW_PS_KEEP) {
                change_objects(&self, cell, clause, is_as_matched);
            }
            if (steers) {
                change_movement(&self, clause, is_as_matched);
            }
        }
        for (int i = 0; i < cell->removed.count; i++) {
            change_object(&self, cell->removed.items[i], false);
        }
    }
}

static void allow_change(void *user, const lw_ps_change *change) {
    if (change->object >= 0) {
        ((lw_ps_reach *)user)->can_change[change->object] = true;
    }
}

static void allow_all_changes(lw_ps_reach *reach, lw_ps_objects objects) {
    for (int i = 0; i < objects.count; i++) {
        reach->can_change[objects.items[i]] |= reach->can_exist[objects.items[i]];
    }
}

static bool allow_changes(lw_ps_reach *reach, const lw_ps_rule *rule) {
    const lw_ps_game *game = reach->game;
    lw_ps_each_change(reach, rule, allow_change, reach);
    EACH_CELL(cell, rule) {
        for (const lw_ps_clause *clause = cell->clauses;
             clause < cell->clauses + cell->clause_count; clause++) {
            if (movements_started(clause) & ANY_DIRECTION &&
                clause->movement_after != clause->movement_before) {
                allow_all_changes(reach, clause->after >= 0 ? (lw_ps_objects){&clause->after, 1}
                                                            : lw_ps_objects_of(clause->before));
            }
        }
        for (int i = 0; i < cell->random.count; i++) {
            allow_all_changes(reach, game->layers[game->objects[cell->random.items[i]].layer]);
        }
    }
    return false;
}

static bool visit_live(lw_ps_reach *reach, const lw_ps_rules *rules,
                       bool (*visit)(lw_ps_reach *reach, const lw_ps_rule *rule)) {
    bool is_new = false;
    for (size_t i = 0; i < rules->count; i++) {
        is_new |= lw_ps_can_match(reach, &rules->items[i]) && visit(reach, &rules->items[i]);
    }
    return is_new;
}

static bool visit_all_live(lw_ps_reach *reach,
                           bool (*visit)(lw_ps_reach *reach, const lw_ps_rule *rule)) {
    const lw_ps_game *game = reach->game;
    bool is_new = false;
    for (int input = 0; input < LW_PS_INPUTS - game->has_no_action; input++) {
        is_new |= visit_live(reach, &game->inputs[input], visit);
    }
    for (int late = 0; late < 2; late++) {
        for (size_t i = 0; i < game->groups[late].count; i++) {
            is_new |= visit_live(reach, &game->groups[late].items[i].rules, visit);
        }
    }
    return is_new;
}

void lw_ps_find_reach(lw_ps_reach *reach) {
    while (visit_all_live(reach, allow_results)) {
    }
    visit_all_live(reach, allow_changes);
}
