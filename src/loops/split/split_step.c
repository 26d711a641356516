/* One step of the splitter: play half a lap with each of a set of halves, and group them. */
#include "loops/split/splitter.h"

#include "base/memory.h"

#include <string.h>

enum {
    HALVES_BETWEEN_POLLS = 1 << 15,
    MOST_GROUPED_LAZY = 32, /* lazy states are seldom equal, and the kernel takes a pass for each */
};

typedef struct step {
    uint32_t state;
    int side, frame;
    int64_t steps; /* played by the end of it */
} step;

static uint32_t play_letters(lw_splitter *splitter, const step *now, const uint32_t *halves,
                             uint32_t count, uint32_t kept) {
    lw_automaton *automaton = splitter->automaton;
    for (uint32_t i = 0; i < count; i++) {
        const uint8_t *letters = lw_half_letters(splitter->search->sides[now->side], halves[i]);
        uint32_t state = lw_play_half(splitter, now->side, letters, now->frame, now->state);
        splitter->kept[kept] = halves[i];
        splitter->states[kept] = state;
        kept += lw_automaton_may_win(automaton, state, splitter->most_steps - now->steps);
    }
    return kept;
}

static uint32_t play_halves(lw_splitter *splitter, const step *now, const uint32_t *halves,
                            uint32_t count, uint32_t kept) {
    if (!splitter->search->multi_step) {
        return play_letters(splitter, now, halves, count, kept);
    }
    lw_half_lap move = {now->state, now->side, now->frame, lw_cutoffs_after(splitter, now->steps)};
    return kept + splitter->kernel->advance(splitter->search, &move, halves, count,
                                            splitter->kept + kept, splitter->states + kept);
}

static bool reserve_group_of(lw_splitter *splitter) {
    size_t had = splitter->group_of_capacity;
    if (splitter->automaton->count <= had) {
        return true;
    }
    if (!LW_JOB_RESERVE(splitter->job, splitter->group_of, splitter->group_of_capacity,
                        splitter->automaton->count)) {
        return false;
    }
    memset(splitter->group_of + had, 0, (splitter->group_of_capacity - had) * sizeof(uint32_t));
    return true;
}

/* A counting sort, for sets that are too large for the kernel's. */
static uint32_t group_many(lw_splitter *splitter, uint32_t count, uint32_t *sorted) {
    if (!reserve_group_of(splitter)) {
        return 0;
    }
    uint32_t *group_of = splitter->group_of, group_count = 0;
    const uint32_t *states = splitter->states, *kept = splitter->kept;
    lw_group *groups = splitter->groups;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t state = states[i];
        if (!group_of[state]++) {
            groups[group_count++].state = state;
        }
    }
    for (uint32_t group = 0, at = 0; group < group_count; at += groups[group++].count) {
        groups[group].count = group_of[groups[group].state];
        group_of[groups[group].state] = at;
    }
    /* Four at a time, so that fewer loads wait to learn where a store goes. */
    uint32_t i = 0;
    for (; i + 4 <= count; i += 4) {
        uint32_t state[4], half[4], place[4];
        memcpy(state, states + i, sizeof state);
        memcpy(half, kept + i, sizeof half);
        for (int j = 0; j < 4; j++) {
            place[j] = group_of[state[j]]++;
        }
        for (int j = 0; j < 4; j++) {
            sorted[place[j]] = half[j];
        }
    }
    for (; i < count; i++) {
        sorted[group_of[states[i]]++] = kept[i];
    }
    for (uint32_t group = 0; group < group_count; group++) {
        group_of[groups[group].state] = 0;
    }
    return group_count;
}

uint32_t lw_splitter_step(lw_splitter *splitter, const lw_bundle *bundle, const uint32_t *halves,
                          uint32_t *sorted) {
    const lw_word_search *search = splitter->search;
    step now = {.state = bundle->state,
                .side = (int)(bundle->depth & 1),
                .frame = lw_frame_of_lap(search, bundle->depth / 2),
                .steps = lw_steps_at(search, bundle->depth + 1)};
    uint32_t count = bundle->counts[now.side], kept = 0;
    for (uint32_t at = 0; at < count; at += HALVES_BETWEEN_POLLS) {
        if (at && lw_job_should_stop(splitter->job)) {
            return 0;
        }
        kept = play_halves(splitter, &now, halves + at, LW_MIN(count - at, HALVES_BETWEEN_POLLS),
                           kept);
    }
    if (kept <= 1) {
        sorted[0] = splitter->kept[0];
        splitter->groups[0] = (lw_group){splitter->states[0], 1};
        return kept;
    }
    return kept <= splitter->kernel->most_grouped &&
                   (search->multi_step || kept <= MOST_GROUPED_LAZY)
               ? splitter->kernel->group(splitter->kept, splitter->states, kept, sorted,
                                         splitter->groups)
               : group_many(splitter, kept, sorted);
}

bool lw_splitter_reserve(lw_splitter *splitter, size_t count) {
    if (count + LW_SLACK <= splitter->step_capacity) {
        return true;
    }
    lw_job_free(splitter->job, splitter->kept);
    size_t capacity = count + count / 4 + LW_SLACK;
    splitter->kept = lw_job_alloc(splitter->job, capacity, 2 * sizeof(uint32_t) + sizeof(lw_group));
    splitter->step_capacity = splitter->kept ? capacity : 0;
    if (splitter->kept) {
        splitter->states = splitter->kept + capacity;
        splitter->groups = (lw_group *)(splitter->states + capacity);
    }
    return splitter->kept != NULL;
}
