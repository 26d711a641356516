/* Breadth first from the targets, where a step out of a slide is free. */
#include "rules/crates/loose_tables.h"

#include "rules/crates/subsets.h"
#include "rules/shortcuts/stowing.h"

enum { ENTRIES_AN_EXPANSION = 100, NODES_BETWEEN_POLLS = 1 << 16 };

typedef struct sweep {
    const lw_crate_tables *tables;
    const lw_loose_game *game;
    uint16_t (*members)[LW_LARGEST_GROUP]; /* of each group, in rising order */
    lw_table_layer layers[2];
    bool has_crate[LW_BOARD_CELLS + 1];
} sweep;

/* All the steps from a cell cost alike, so the first to be found is the best. */
static inline bool reach(sweep *self, uint32_t group, uint16_t hero, uint32_t ticks) {
    const lw_crate_tables *tables = self->tables;
    uint8_t *known = &tables->entries[group * tables->columns + hero].moves[LW_TO_TARGETS];
    if (*known) {
        return true;
    }
    *known = (uint8_t)LW_MIN(ticks + 1, UINT8_MAX);
    lw_table_layer *in = &self->layers[ticks & 1];
    if (in->count == in->capacity &&
        !LW_JOB_RESERVE(tables->job, in->nodes, in->capacity, in->count + 1)) {
        return false;
    }
    in->nodes[in->count++] = group << LW_CELL_BITS | hero;
    return true;
}

static uint32_t group_before(const lw_crate_tables *tables, const uint16_t *crates,
                             lw_loose_step push) {
    uint32_t group = 0;
    int place = 0;
    int lower = 0;
    for (int i = 0; i < tables->group; i++) {
        if (crates[i] != push.crate_to) {
            lower += crates[i] < push.entered;
            group += tables->terms[place++ + (crates[i] > push.entered)][crates[i]];
        }
    }
    return group + tables->terms[lower][push.entered];
}

static bool step_back(sweep *self, lw_table_node node, uint32_t ticks) {
    const lw_loose_game *game = self->game;
    uint32_t group = node >> LW_CELL_BITS;
    const uint16_t *crates = self->members[group];
    bool *has_crate = self->has_crate;
    for (int i = 0; i < self->tables->group; i++) {
        has_crate[crates[i]] = true;
    }
    bool fine = true;
    const size_t *range = &game->first_steps[node & LW_CELL_MASK];
    for (const lw_loose_step *at = game->steps + range[0]; fine && at < game->steps + range[1];
         at++) {
        bool pushes = at->crate_to != LW_NOT_FLOOR;
        if (pushes == has_crate[at->crate_to] &&
            (!has_crate[at->entered] || at->entered == at->crate_to) && !has_crate[at->from]) {
            fine = reach(self, pushes ? group_before(self->tables, crates, *at) : group, at->from,
                         ticks + !game->may_slide_on[at->from]);
        }
    }
    for (int i = 0; i < self->tables->group; i++) {
        has_crate[crates[i]] = false;
    }
    return fine;
}

static bool seed(sweep *self, size_t group_count) {
    const lw_crate_tables *tables = self->tables;
    uint16_t picks[LW_LARGEST_GROUP] = {0};
    lw_first_subset(picks, tables->group);
    bool fine = true;
    for (uint32_t group = 0; fine && group < group_count; group++) {
        bool is_stowed = true;
        for (int i = 0; i < tables->group; i++) {
            is_stowed &=
                (lw_tile_part(self->game->layout, self->game->cells[picks[i]])->kind->flags &
                 LW_TARGET) != 0;
        }
        for (int hero = 0; fine && is_stowed && hero < tables->floor_count; hero++) {
            bool is_free = true;
            for (int i = 0; i < tables->group; i++) {
                is_free &= picks[i] != hero;
            }
            fine = !is_free || reach(self, group, (uint16_t)hero, 0);
        }
        memcpy(self->members[group], picks, sizeof picks);
        lw_next_subset(picks, tables->group, tables->live_count);
    }
    return fine;
}

static bool sweep_from_targets(const lw_crate_tables *tables) {
    size_t group_count = (size_t)lw_count_subsets(tables->live_count, tables->group);
    sweep self = {.tables = tables, .game = tables->puzzle};
    self.members = lw_job_alloc(tables->job, group_count, sizeof *self.members);
    bool fine = self.members && seed(&self, group_count);
    uint32_t work = 0;
    for (uint32_t ticks = 0; fine && (self.layers[0].count || self.layers[1].count); ticks++) {
        for (lw_table_layer *now = &self.layers[ticks & 1]; fine && now->count;) {
            fine = step_back(&self, now->nodes[--now->count], ticks) &&
                   (++work % NODES_BETWEEN_POLLS || !lw_job_should_stop(tables->job));
        }
    }
    lw_job_free(tables->job, self.members);
    lw_job_free(tables->job, self.layers[0].nodes);
    lw_job_free(tables->job, self.layers[1].nodes);
    return fine;
}

void lw_begin_loose_tables(lw_crate_tables *tables, const lw_loose_game *game) {
    tables->job = game->job;
    tables->puzzle = game;
    tables->sweep = sweep_from_targets;
    tables->crate_count = tables->largest_group = game->crate_count;
    tables->entries_an_expansion = ENTRIES_AN_EXPANSION;
    tables->floor_count = tables->hero_count = game->floor_count;
    tables->live_count = game->live_count;
    lw_crate_tables_begin(tables);
}

static uint16_t number_of(const lw_loose_game *self, const uint32_t *state, int actor) {
    return lw_floor_number(self, lw_unpack_cell(lw_place_of(self->layout, state, actor)));
}

uint32_t lw_loose_tables_bound(const lw_crate_tables *tables, const uint32_t *state) {
    const lw_loose_game *game = tables->puzzle;
    const lw_layout *layout = game->layout;
    if (!tables->group) {
        return 0;
    }
    uint16_t crates[LW_MOST_CRATES];
    int count = 0;
    for (int actor = layout->role_start[LW_OBJECT]; actor < lw_player_of(layout); actor++) {
        if (!lw_is_crate(layout, actor)) {
            continue;
        }
        uint16_t cell = number_of(game, state, actor);
        if (cell >= tables->live_count) {
            return cell == LW_NOT_FLOOR ? 0 : LW_NEVER;
        }
        int place = count++;
        for (; place && crates[place - 1] > cell; place--) {
            crates[place] = crates[place - 1];
        }
        crates[place] = cell;
    }
    return lw_crate_tables_look_up(tables, crates, number_of(game, state, lw_player_of(layout)),
                                   (lw_bounds){0})
        .ahead;
}
