#include "rules/navigation/crowd.h"

#include "rules/builtin.h"
#include "rules/phases.h"

#include <string.h>

enum { FOR_GOOD = UINT8_MAX };
_Static_assert(LW_MAX_RHYTHM < FOR_GOOD, "whoever a tile will harm is gone sooner");

/* A mark is a run's steps, then its first choice, then whether the node has been expanded. */
enum { IS_CLOSED = 1, CHOICE_SHIFT = 1, CHOICE_MASK = 7, STEPS_SHIFT = 4 };

enum { FEW_CELLS = 12 };

typedef struct lw_crowd_map {
    uint32_t exits[FEW_CELLS];
    uint32_t exit_count; /* more than are listed, if they are many */
    uint8_t taken[];     /* for each spot, for how many steps; walls too */
} lw_crowd_map;

typedef struct search {
    const lw_planner *in;
    uint8_t *taken;
    uint32_t offsets[LW_CHOOSES_WAIT];
    uint32_t thinning; /* steps after which nobody else leaves the crowd */
    uint32_t least;    /* steps that the plan would take with no crowd */
} search;

/* A host's kind might look for anyone, anywhere. */
static bool is_built_in(const lw_kind *kind) {
#define ADDRESS(name) &lw_##name##_kind,
    static const lw_kind *const kinds[] = {LW_BUILTIN_KINDS(ADDRESS)};
    for (size_t i = 0; i < LW_COUNT_OF(kinds); i++) {
        if (kinds[i] == kind) {
            return true;
        }
    }
    return false;
}

bool lw_crowd_only_obstructs(const lw_layout *layout) {
    bool is_plain = !layout->acting_count && !layout->has_carry;
    for (size_t i = 1; is_plain && i < layout->tile_count; i++) {
        const lw_kind *kind = layout->tiles[i].part.kind;
        is_plain = kind->flags & LW_SHORT_RANGE && !kind->leads_to && is_built_in(kind);
    }
    for (int i = 0; is_plain && i < layout->actor_count; i++) {
        is_plain = is_built_in(layout->actors[i].part.kind);
    }
    return is_plain;
}

static lw_crowd_map *survey(const lw_layout *layout, lw_job *job) {
    size_t spots = ((size_t)layout->width + 1) * ((size_t)layout->height + 2);
    lw_crowd_map *map = lw_job_alloc(job, 1, sizeof *map + spots);
    if (!map) {
        return NULL;
    }
    memset(map->taken, FOR_GOOD, spots);
    for (int index = 0; index < layout->width * layout->height; index++) {
        lw_cell cell = lw_cell_at(index % layout->width, index / layout->width);
        const lw_part *tile = lw_tile_part(layout, cell);
        uint32_t spot = lw_spot_of(layout, lw_pack_cell(cell));
        map->taken[spot] = tile && !(tile->kind->flags & LW_SOLID) ? 0 : FOR_GOOD;
        if (tile && tile->kind->flags & LW_WAY_OUT && map->exit_count++ < FEW_CELLS) {
            map->exits[map->exit_count - 1] = spot;
        }
    }
    return map;
}

void lw_leave_crowd_out(const lw_world *world, int villager, uint32_t *state) {
    const lw_layout *layout = world->layout;
    const lw_actor *first = &layout->actors[layout->role_start[LW_VILLAGER]];
    const lw_actor *end = &layout->actors[layout->actor_count];
    const lw_actor *unused = first + 1;
    for (const lw_actor *other = first; layout->has_holds && other < end; other++) {
        uint32_t place = world->state[other->place_word];
        if (other != &layout->actors[villager] && place < LW_PLACE_LEFT &&
            lw_tile_at(layout, lw_unpack_cell(place))->held_channel >= 0) {
            state[unused++->place_word] = place;
        }
    }
    state[first->place_word] = world->state[layout->actors[villager].place_word];
    while (unused < end) {
        state[unused++->place_word] = LW_PLACE_LEFT;
    }
}

/* For how many steps of a forecast someone lives on a tile that does harm. */
static uint8_t steps_survived(const lw_planner *in, const lw_world *world, int actor,
                              const lw_part *tile) {
    const lw_layout *layout = world->layout;
    lw_world trial = {.layout = layout, .state = in->plans->state, .scratch = in->scratch};
    memcpy(trial.state, world->state, layout->state_size);
    uint32_t longest = 1;
    for (int i = 0; i < layout->clock_count; i++) {
        longest = LW_MAX(longest, layout->clocks[i].period);
    }
    for (uint32_t steps = 1; steps <= longest; steps++) {
        lw_advance_clocks(&trial);
        tile->kind->harm(&trial, tile, actor);
        if (!lw_is_present(&trial, actor)) {
            return (uint8_t)steps;
        }
    }
    return FOR_GOOD;
}

static void place_crowd(search *self, const lw_world *world, int villager) {
    const lw_layout *layout = world->layout;
    for (int other = layout->role_start[LW_VILLAGER]; other < layout->actor_count; other++) {
        uint32_t place = world->state[layout->actors[other].place_word];
        if (other == villager || place >= LW_PLACE_LEFT) {
            continue;
        }
        const lw_part *tile = lw_tile_part(layout, lw_unpack_cell(place));
        uint8_t steps = tile->kind->harm ? steps_survived(self->in, world, other, tile) : FOR_GOOD;
        self->taken[lw_spot_of(layout, place)] = steps;
        self->thinning = steps == FOR_GOOD ? self->thinning : LW_MAX(self->thinning, steps);
    }
}

static void clear_crowd(const search *self, const lw_world *world) {
    const lw_layout *layout = world->layout;
    for (int other = layout->role_start[LW_VILLAGER]; other < layout->actor_count; other++) {
        uint32_t place = world->state[layout->actors[other].place_word];
        if (place < LW_PLACE_LEFT) {
            self->taken[lw_spot_of(layout, place)] = 0;
        }
    }
}

static inline bool is_blocked(const search *self, const lw_forecast_node *from, int choice,
                              uint32_t steps) {
    return choice != LW_CHOOSES_WAIT &&
           self->taken[from->spot + self->offsets[choice]] > LW_MIN(steps, FOR_GOOD - 1U);
}

/* A first step that is refused is as good as a wait, so any that might win a tie counts too. */
static bool runs_into_crowd(const search *self, uint32_t id) {
    const lw_forecast_graph *graph = self->in->graph;
    const lw_forecast_node *here = &graph->nodes[id];
    bool wait_may_tie = lw_distance_after(graph, here->next[LW_CHOOSES_WAIT]) < here->distance;
    for (int choice = 0; wait_may_tie && choice < here->choice; choice++) {
        if (is_blocked(self, here, choice, 0)) {
            return true;
        }
    }
    for (uint32_t steps = 0; id != LW_IS_OUT; id = here->next[here->choice], steps++) {
        here = &graph->nodes[id];
        if (is_blocked(self, here, here->choice, steps)) {
            return true;
        }
    }
    return false;
}

/* Whether the crowd shuts the exits in with a few cells, as it does whenever someone is in the
 * doorway. A search would have to try everything outside to learn that. */
static bool seals_exits(const search *self, uint32_t planner) {
    const lw_crowd_map *map = self->in->plans->crowd_map;
    uint32_t spots[FEW_CELLS + LW_CHOOSES_WAIT];
    uint8_t were[FEW_CELLS + LW_CHOOSES_WAIT];
    uint32_t count = 0;
    bool is_sealed = map->exit_count <= FEW_CELLS;
    for (uint32_t i = 0; is_sealed && i < map->exit_count; i++) {
        spots[count] = map->exits[i];
        were[count] = self->taken[spots[count]];
        self->taken[spots[count]] = FOR_GOOD;
        count += were[count] != FOR_GOOD;
    }
    for (uint32_t head = 0; is_sealed && head < count; head++) {
        for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
            uint32_t spot = spots[count] = spots[head] + self->offsets[direction];
            were[count] = self->taken[spot];
            self->taken[spot] = FOR_GOOD;
            count += were[count] != FOR_GOOD;
            is_sealed &= spot != planner;
        }
        is_sealed &= count <= FEW_CELLS;
    }
    while (count--) {
        self->taken[spots[count]] = were[count];
    }
    return is_sealed;
}

/* A node's clocks tell the steps to it while the crowd still thins, so two marks are enough. */
static inline bool reach(const search *self, uint32_t id, uint32_t steps, uint32_t first_choice) {
    const lw_planner *in = self->in;
    if (id == LW_IS_DEAD) {
        return true;
    }
    lw_forecast_node *node = &in->graph->nodes[id];
    uint32_t is_early = steps < self->thinning;
    uint32_t mark = steps << STEPS_SHIFT | first_choice << CHOICE_SHIFT;
    uint32_t known = node->marks[is_early];
    if (node->distance == LW_NEVER || known - 1 <= mark) {
        return true;
    }
    node->marks[is_early] = mark;
    uint32_t delay = LW_MAX(steps + node->distance, self->least) - self->least;
    return (known || lw_forecast_list(in, id)) &&
           lw_rank_queue_add(&in->plans->ways_round, in->scratch->job,
                             delay * LW_CHOICES + first_choice, 2 * id + is_early);
}

/* A* on the graph's distances, in which the earlier first choice wins a tie. */
static bool find_way_round(const search *self, uint32_t start, lw_next_step *step) {
    const lw_planner *in = self->in;
    lw_rank_queue *open = &in->plans->ways_round;
    const lw_forecast_node *here = &in->graph->nodes[start];
    *step = (lw_next_step){LW_NEVER, LW_NO_DIRECTION};
    if (seals_exits(self, here->spot)) {
        return true;
    }
    for (int choice = 0; choice < LW_CHOICES; choice++) {
        uint32_t next = here->next[is_blocked(self, here, choice, 0) ? LW_CHOOSES_WAIT : choice];
        if (next == LW_IS_OUT) {
            *step = (lw_next_step){1, lw_direction_chosen(choice)};
            return true;
        }
        if (!reach(self, next, 1, (uint32_t)choice)) {
            return false;
        }
    }
    for (uint32_t item; lw_rank_queue_pop(open, &item);) {
        uint32_t mark = in->graph->nodes[item / 2].marks[item % 2];
        if (mark & IS_CLOSED) {
            continue;
        }
        in->graph->nodes[item / 2].marks[item % 2] |= IS_CLOSED;
        if (!lw_forecast_visit(in, item / 2)) {
            return false;
        }
        uint32_t steps = mark >> STEPS_SHIFT;
        uint32_t first_choice = mark >> CHOICE_SHIFT & CHOICE_MASK;
        here = &in->graph->nodes[item / 2];
        for (int choice = LW_CHOICES; choice--;) {
            if (is_blocked(self, here, choice, steps)) {
                continue;
            }
            if (here->next[choice] == LW_IS_OUT) {
                *step = (lw_next_step){steps + 1, lw_direction_chosen((int)first_choice)};
                return true;
            }
            if (!reach(self, here->next[choice], steps + 1, first_choice)) {
                return false;
            }
        }
    }
    return true;
}

bool lw_plan_through_crowd(const lw_planner *in, const lw_world *world, int villager,
                           uint32_t start, lw_next_step *step) {
    lw_plans *plans = in->plans;
    if (!plans->crowd_map && !(plans->crowd_map = survey(world->layout, in->scratch->job))) {
        return false;
    }
    uint32_t stride = (uint32_t)world->layout->width + 1;
    search self = {.in = in,
                   .taken = plans->crowd_map->taken,
                   .offsets = {-stride, 1, stride, UINT32_MAX},
                   .least = step->steps};
    place_crowd(&self, world, villager);
    bool fine = true;
    if (runs_into_crowd(&self, start)) {
        fine = find_way_round(&self, start, step);
        lw_rank_queue_clear(&plans->ways_round);
        while (plans->listed_count) {
            lw_forecast_node *node = &in->graph->nodes[plans->listed[--plans->listed_count]];
            node->marks[0] = node->marks[1] = 0;
        }
    }
    clear_crowd(&self, world);
    return fine;
}
