/* What the search spends. The clock would make a seed's levels differ from run to run, so work is
 * reckoned from counts, in units of very roughly a nanosecond. */
#include "design/generate/candidate.h"

#include "loopwright/path.h"
#include "loopwright/shape.h"

#include <string.h>

#define SECOND UINT64_C(1000000000)

enum {
    FOR_CELL = 300, /* of a map that is loaded and scored */
    FOR_TICK = 200,
    FOR_RULE = 60, /* in each tick, if the rules are written out */
    FOR_WORD = 4,  /* of a loop count */
    COUNTED_STATES = 400,
    USUAL_STEPS = 12,
    COUNTS_A_STAGE = 40,
    STAGES_A_LEVEL = 16,
    SEARCHES_A_STAGE = 50, /* if each takes all that it may */
    BYTES_A_STATE = 96,    /* that a search needs besides the state itself */
    BYTES_A_SEARCH = 1 << 18,
};

static uint64_t tick_work(const lw_recipe *recipe) {
    uint64_t work = FOR_TICK;
    const lw_named_rule *rule = lw_registry_ruleset(recipe->registry)->rules;
    for (; rule && rule->name; rule++) {
        work += FOR_RULE;
    }
    return work;
}

static uint64_t state_work(const lw_recipe *recipe) {
    return tick_work(recipe) * (uint64_t)LW_MAX(recipe->palette_size, 1);
}

/* Each slot that is free multiplies the solver's words by about four. */
static uint64_t count_work(const lw_recipe *recipe, const lw_loop_shape *shape, int length) {
    int free_slots = recipe->options.gaps ? recipe->options.gaps : lw_free_slots(shape, 0, length);
    return ((uint64_t)FOR_WORD << 2 * (free_slots + 1)) + COUNTED_STATES * state_work(recipe);
}

uint64_t lw_stage_allowance(const lw_recipe *recipe) {
    if (lw_makes_loops(recipe)) {
        return SECOND + COUNTS_A_STAGE * count_work(recipe, &recipe->shape, recipe->length);
    }
    return SECOND * (uint64_t)LW_MAX(recipe->length, USUAL_STEPS) / USUAL_STEPS;
}

uint64_t lw_level_allowance(const lw_recipe *recipe) {
    return STAGES_A_LEVEL * lw_stage_allowance(recipe);
}

uint64_t lw_effort_allowance(const lw_recipe *recipe) {
    return lw_stage_allowance(recipe) / 2;
}

void lw_charge_for_map(lw_attempt *attempt, const lw_level *level, int64_t ticks) {
    attempt->work += (uint64_t)ticks * tick_work(attempt->recipe);
    attempt->work += level ? FOR_CELL * (uint64_t)lw_map_area(lw_level_draft(level)) : 0;
}

void lw_charge_for_count(lw_attempt *attempt, const lw_level *level, int length) {
    attempt->work += count_work(attempt->recipe, &lw_level_model(level)->shape, length);
}

static uint64_t search_allowance(const lw_attempt *attempt) {
    return lw_stage_allowance(attempt->recipe) / SEARCHES_A_STAGE * (uint64_t)attempt->patience;
}

/* Searches have no limit on their states, but one on memory comes to the same. */
void lw_begin_search(lw_attempt *attempt, const lw_level *level, lw_job *part) {
    uint64_t states = search_allowance(attempt) / state_work(attempt->recipe);
    uint64_t bytes = BYTES_A_SEARCH + states * (lw_level_model(level)->state_size + BYTES_A_STATE);
    lw_job_begin_part(part, attempt->job, 1, (size_t)LW_MIN(bytes, LW_DEFAULT_MEMORY));
}

lw_status lw_end_search(lw_attempt *attempt, const lw_job *part, lw_status status,
                        bool *is_outgrown) {
    *is_outgrown = status == LW_STOPPED && lw_job_stop_code(part) == LW_E_MEMORY &&
                   !atomic_load(&part->was_denied_memory) && !lw_job_stop_code(attempt->job);
    attempt->outgrown_searches += *is_outgrown;
    /* Most searches do not say what they took, which is about what the last walk did. */
    attempt->work += *is_outgrown ? search_allowance(attempt) : attempt->last_search_work;
    return *is_outgrown ? LW_NO : status;
}

lw_status lw_find_walk(lw_attempt *attempt, const lw_level *level, int most_steps,
                       lw_sequence *walk) {
    if (most_steps < 1) {
        return LW_NO;
    }
    lw_model model = *lw_level_model(level);
    model.ticks = model.has_tick_limit ? LW_MIN(model.ticks, most_steps) : most_steps;
    model.has_tick_limit = true;
    lw_job part;
    lw_path path = {0};
    bool is_outgrown;
    lw_begin_search(attempt, level, &part);
    lw_status status = lw_path_find(&model, NULL, &part, &path, attempt->error);
    if (status <= LW_NO) {
        attempt->last_search_work = path.expanded * state_work(attempt->recipe);
    }
    status = lw_end_search(attempt, &part, status, &is_outgrown);
    status = status == LW_OK && !path.steps ? LW_NO : status;
    if (status == LW_OK) {
        walk->count = (int)path.steps;
        memcpy(walk->items, path.commands, path.steps);
    }
    lw_path_release(&path);
    return status;
}
