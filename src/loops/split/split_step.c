/* One step of the splitter: play half a lap with each half of some bundles, and group them. */
#include "loops/split/splitter.h"

#include "base/memory.h"

#include <string.h>

enum { HALVES_BETWEEN_POLLS = 32 * LW_HALVES_AT_ONCE };

static bool reserve_lists(lw_splitter *splitter, size_t count) {
    return count + LW_SLACK <= splitter->list_capacity ||
           LW_JOB_RESERVE(splitter->job, splitter->lists, splitter->list_capacity,
                          count + LW_SLACK);
}

static bool reserve_step(lw_splitter *splitter, size_t count) {
    lw_half_lap *lap = &splitter->lap;
    if (count + LW_SLACK <= splitter->step_capacity) {
        return true;
    }
    lw_job_free(splitter->job, lap->halves);
    size_t capacity = LW_MAX(2 * splitter->step_capacity, count + LW_SLACK);
    lap->halves =
        lw_job_alloc(splitter->job, capacity, 5 * sizeof(uint32_t) + sizeof(lw_bundle_part));
    splitter->step_capacity = lap->halves ? capacity : 0;
    if (lap->halves) {
        lap->states = lap->halves + capacity;
        lap->blocks = lap->states + capacity;
        lap->spare[0] = lap->blocks + capacity;
        lap->spare[1] = lap->spare[0] + capacity;
        lap->parts = (lw_bundle_part *)(lap->spare[1] + capacity);
    }
    return lap->halves != NULL;
}

bool lw_splitter_reserve(lw_splitter *splitter, size_t listed, size_t stepped) {
    return reserve_lists(splitter, listed) && reserve_step(splitter, stepped);
}

static bool reserve_tally(lw_splitter *splitter) {
    size_t had = splitter->tally_capacity;
    if (splitter->automaton->count <= had) {
        return true;
    }
    if (!LW_JOB_RESERVE(splitter->job, splitter->lap.tally, splitter->tally_capacity,
                        splitter->automaton->count)) {
        return false;
    }
    memset(splitter->lap.tally + had, 0, (splitter->tally_capacity - had) * sizeof(uint32_t));
    return true;
}

static void play_letters(lw_splitter *splitter, int64_t steps, uint32_t from, uint32_t count) {
    lw_half_lap *lap = &splitter->lap;
    for (uint32_t i = from; i < from + count; i++) {
        const uint8_t *letters =
            lw_half_letters(splitter->search->sides[lap->side], lap->halves[i]);
        uint32_t state = lw_play_half(splitter, lap->side, letters, lap->frame, lap->states[i]);
        bool is_kept =
            lw_automaton_may_win(splitter->automaton, state, splitter->most_steps - steps);
        lap->states[i] = is_kept ? state : LW_ID_LOST;
    }
}

bool lw_splitter_step(lw_splitter *splitter, const lw_bundle *bundles, uint32_t count,
                      uint32_t halves) {
    const lw_word_search *search = splitter->search;
    size_t top = bundles[count - 1].top;
    if (!lw_splitter_reserve(splitter, top + halves, halves)) {
        return false;
    }
    lw_half_lap *lap = &splitter->lap;
    lap->bundles = bundles;
    lap->bundle_count = count;
    lap->half_count = halves;
    lap->side = (int)(bundles->depth & 1);
    lap->frame = lw_frame_of_lap(search, bundles->depth / 2);
    lap->lists = splitter->lists;
    lap->sorted = splitter->lists + top;
    lap->part_count = lap->sorted_count = 0;
    splitter->kernel->line_up(lap);

    int64_t steps = lw_steps_at(search, bundles->depth + 1);
    if (search->multi_step) {
        lap->cutoffs = lw_cutoffs_after(splitter, steps);
    }
    for (uint32_t at = 0; at < halves; at += LW_HALVES_AT_ONCE) {
        if (at && at % HALVES_BETWEEN_POLLS == 0 && lw_job_should_stop(splitter->job)) {
            return false;
        }
        uint32_t some = LW_MIN(halves - at, LW_HALVES_AT_ONCE);
        if (search->multi_step) {
            splitter->kernel->advance(search, lap, at, some);
        } else {
            play_letters(splitter, steps, at, some);
        }
    }
    if (!reserve_tally(splitter)) {
        return false;
    }
    splitter->kernel->group(lap);
    return true;
}
