#include "design/difficulty/sight.h"

#include "base/memory.h"
#include "loopwright/tick.h"

#include <stdlib.h>
#include <string.h>

static void watch_actors(lw_sight *sight, const lw_kind *goal) {
    const lw_level *level = sight->level;
    for (int actor = 0; actor < lw_level_about(level)->actor_count; actor++) {
        const lw_kind *kind = lw_state_actor(level, lw_level_start(level), actor).kind;
        if (kind && goal->flags & LW_LEAVES_NONE && kind->role == goal->role &&
            sight->foe_count < LW_MOST_WATCHED) {
            sight->foes[sight->foe_count++] = actor;
        }
        if (kind && goal->flags & LW_TARGET && kind->role == LW_OBJECT &&
            sight->crate_count < LW_MOST_WATCHED) {
            sight->crates[sight->crate_count++] = actor;
        }
    }
}

static void watch_cell(lw_sight *sight, lw_cell cell) {
    const lw_level *level = sight->level;
    for (int layer = 0; layer < lw_level_about(level)->layer_count; layer++) {
        lw_look look = lw_state_piece(level, lw_level_start(level), cell, layer);
        if (look.kind && (look.kind->category == LW_ITEM || look.kind->awaits) &&
            !lw_level_is_fixed(level, cell, layer) && sight->pickup_count < LW_MOST_WATCHED) {
            sight->pickups[sight->pickup_count++] = (lw_pickup){look, layer};
        }
        if (look.kind && look.kind->flags & LW_TARGET && sight->target_count < LW_MOST_WATCHED) {
            sight->targets[sight->target_count++] = cell;
        }
    }
}

void lw_sight_begin(lw_sight *sight, const lw_level *level, lw_cell finish) {
    *sight = (lw_sight){.level = level, .finish = finish};
    if (lw_level_model(level)->guess) {
        return;
    }
    const lw_level_info *info = lw_level_about(level);
    for (int i = 0; i < info->goal_count; i++) {
        watch_actors(sight, info->goals[i]);
    }
    for (int at = 0; at < info->width * info->height; at++) {
        watch_cell(sight, lw_cell_at(at % info->width, at / info->width));
    }
}

static int steps_between(lw_cell a, lw_cell b) {
    bool both_there = !lw_same_cell(a, LW_NOWHERE) && !lw_same_cell(b, LW_NOWHERE);
    return both_there ? abs(a.x - b.x) + abs(a.y - b.y) : 0;
}

static bool lies_there(const lw_level *level, const void *state, const lw_pickup *pickup) {
    lw_look now = lw_state_piece(level, state, pickup->look.cell, pickup->layer);
    const char *was = pickup->look.variant;
    return now.kind == pickup->look.kind &&
           (now.variant && was ? strcmp(now.variant, was) == 0 : now.variant == was);
}

static int steps_to_target(const lw_sight *sight, lw_cell crate) {
    int least = sight->target_count ? INT32_MAX : 0;
    for (int i = 0; i < sight->target_count; i++) {
        least = LW_MIN(least, steps_between(crate, sight->targets[i]));
    }
    return least;
}

/* What is left to do, as the hero sees it from where it stands. */
typedef struct chores {
    lw_cell hero;
    int count, nearest;
} chores;

static void add_chore(chores *left, lw_cell cell) {
    int steps = steps_between(left->hero, cell);
    left->nearest = left->count++ ? LW_MIN(left->nearest, steps) : steps;
}

uint32_t lw_sight_gap(const lw_sight *sight, void *context, const void *state) {
    const lw_level *level = sight->level;
    const lw_model *model = lw_level_model(level);
    bool walks = lw_level_about(level)->mode == LW_MODE_WALK;
    if (walks && model->bound && model->bound(context, state) == LW_NEVER) {
        return LW_NEVER;
    }
    if (model->guess) {
        return model->guess(context, state);
    }
    chores left = {.hero = model->cell ? model->cell(context, state) : LW_NOWHERE};
    uint32_t gap = model->estimate ? model->estimate(context, state)
                                   : (uint32_t)steps_between(left.hero, sight->finish);
    if (gap == LW_NEVER) {
        return LW_NEVER;
    }
    for (int i = 0; i < sight->pickup_count; i++) {
        if (lies_there(level, state, &sight->pickups[i])) {
            add_chore(&left, sight->pickups[i].look.cell);
        }
    }
    for (int i = 0; i < sight->foe_count; i++) {
        lw_look foe = lw_state_actor(level, state, sight->foes[i]);
        if (foe.kind) {
            add_chore(&left, foe.cell);
        }
    }
    for (int i = 0; i < sight->crate_count; i++) {
        lw_cell crate = lw_state_actor(level, state, sight->crates[i]).cell;
        int steps = steps_to_target(sight, crate);
        if (steps) {
            add_chore(&left, crate);
            gap += (uint32_t)steps;
        }
    }
    /* A chore outweighs most of the path to the next one, so that doing it looks like progress. */
    const lw_level_info *info = lw_level_about(level);
    return gap + (uint32_t)(left.count * (info->width + info->height) / 2 + left.nearest);
}
