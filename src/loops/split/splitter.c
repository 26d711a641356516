#include "loops/split/splitter.h"

#include "base/memory.h"

#include <string.h>

enum {
    WORK_BETWEEN_POLLS = 1 << 15,
    WORK_PER_BUNDLE = 16,
    SETTLED_DEPTH = 4, /* halves, after which a bundle seldom parts */
    ADMITTED_AT_ONCE = 4 * LW_HALVES_AT_ONCE,
};

static bool may_go_on(lw_splitter *splitter, size_t work) {
    splitter->work += work;
    if (splitter->work < splitter->polled + WORK_BETWEEN_POLLS) {
        return true;
    }
    splitter->polled = splitter->work;
    return !lw_job_should_stop(splitter->job) && !atomic_load(&splitter->search->ended);
}

/* With unequal costs, the budget runs out somewhere in a certain half: this is that half's end. */
static int64_t steps_allowed(const lw_word_search *search, const int64_t *costs) {
    int64_t lap_cost = costs[0] + costs[1];
    if (search->budget == LW_NO_LIMIT || !lap_cost) {
        return search->most_steps;
    }
    int64_t laps = LW_MIN((search->budget - 1) / lap_cost, LW_NO_LIMIT / LW_MAX_LOOP);
    bool in_first = laps * lap_cost + costs[0] >= search->budget;
    return LW_MIN(search->most_steps, lw_steps_at(search, 2 * laps + (in_first ? 1 : 2)));
}

/* Drops the words whose budget ran out in the half that won, before the winning letter. */
static bool keep_affordable(lw_splitter *splitter, lw_wins *wins) {
    const lw_word_search *search = splitter->search;
    lw_last_half last = lw_last_half_of(search, wins->steps, splitter->costs);
    int side = last.side;
    int64_t left = search->budget - last.spent;
    if (left > splitter->costs[side]) {
        return true;
    }
    if (!LW_JOB_RESERVE(splitter->job, splitter->affordable, splitter->affordable_capacity,
                        wins->counts[side])) {
        return false;
    }
    uint32_t count = 0, *kept = splitter->affordable;
    for (uint32_t i = 0; i < wins->counts[side]; i++) {
        kept[count] = wins->halves[side][i];
        count += lw_half_cost(search, side, wins->halves[side][i], last.charged) < left;
    }
    wins->halves[side] = kept;
    wins->counts[side] = count;
    return count > 0;
}

/* Hands on words that are in a won state after `steps` letters, if they won within the limits. */
static bool report(lw_splitter *splitter, lw_wins *wins, uint32_t state, int64_t steps) {
    lw_word_search *search = splitter->search;
    wins->search = search;
    wins->steps = steps - (state - LW_ID_WON);
    wins->thread = splitter->thread;
    wins->automaton = splitter->automaton;
    if (wins->steps > splitter->most_steps ||
        (search->budget != LW_NO_LIMIT && !search->is_rough && !keep_affordable(splitter, wins))) {
        return true;
    }
    if (!search->listener.on_wins(search->listener.user, wins)) {
        atomic_store(&search->ended, true);
        return false;
    }
    return may_go_on(splitter, wins->counts[0] + wins->counts[1]);
}

static bool report_winners(lw_splitter *splitter, const lw_cutoffs *cutoffs, int64_t steps) {
    const lw_word_search *search = splitter->search;
    const lw_winners *winners = splitter->winners;
    if (cutoffs->merged && search->listener.on_count) {
        return search->listener.on_count(search->listener.user, splitter->thread,
                                         search->sure_steps,
                                         splitter->kernel->weigh(search, splitter->winners));
    }
    for (uint32_t i = 0; i < winners->count; i++) {
        lw_wins wins = {.halves = {winners->halves[0] + i, winners->halves[1] + i},
                        .counts = {1, 1}};
        if (!report(splitter, &wins, winners->states[i], steps)) {
            return false;
        }
    }
    return true;
}

/* Plays the lanes that began at this depth until none is left. */
static bool run_lanes(lw_splitter *splitter, int64_t depth) {
    const lw_word_search *search = splitter->search;
    lw_lanes *lanes = splitter->lanes[depth];
    const lw_program *program = depth % 2 ? &search->half_programs[1] : &search->lap_program;
    splitter->kernel->encode(search, lanes);
    for (int64_t lap = depth / 2; lanes->count; lap++, program = &search->lap_program) {
        int64_t steps = (lap + 1) * search->length;
        lw_cutoffs cutoffs = lw_cutoffs_after(splitter, steps);
        if (!may_go_on(splitter, lanes->count + WORK_PER_BUNDLE)) {
            return false;
        }
        splitter->kernel->play(search->multi_step, lanes, program, lw_frame_of_lap(search, lap));
        splitter->kernel->sift(search, lanes, &cutoffs, lw_checkpoint_after(search, 2 * lap + 2),
                               splitter->winners);
        if (splitter->winners->count && !report_winners(splitter, &cutoffs, steps)) {
            return false;
        }
    }
    return true;
}

static lw_lanes *lanes_at(lw_splitter *splitter, int64_t depth) {
    if (!splitter->winners) {
        splitter->winners = lw_job_alloc(splitter->job, 1, sizeof *splitter->winners);
    }
    if (splitter->winners && !splitter->lanes[depth]) {
        splitter->lanes[depth] =
            lw_alloc_lines(splitter->job, sizeof(lw_lanes), &splitter->lane_memory[depth]);
    }
    return splitter->lanes[depth];
}

static bool add_lanes(lw_splitter *splitter, const lw_bundle *bundles, uint32_t count) {
    lw_lanes *lanes = count ? lanes_at(splitter, bundles->depth) : NULL;
    for (uint32_t added = 0; added < count;) {
        if (!lanes) {
            return false;
        }
        added += splitter->kernel->add(splitter->search, lanes, bundles + added, count - added,
                                       splitter->lists);
        if (lanes->count >= LW_LANES && !run_lanes(splitter, bundles->depth)) {
            return false;
        }
    }
    return true;
}

static inline bool repeats(const lw_bundle *bundle, uint32_t state, lw_checkpoint checkpoint) {
    bool is_known = false;
    for (unsigned left = checkpoint.compare; left; left &= left - 1) {
        is_known |= bundle->memories[__builtin_ctz(left)] == state;
    }
    return is_known;
}

static inline void remember(lw_bundle *bundle, uint32_t state, lw_checkpoint checkpoint) {
    for (unsigned left = checkpoint.replace; left; left &= left - 1) {
        bundle->memories[__builtin_ctz(left)] = state;
    }
}

static bool reserve_bundles(lw_splitter *splitter, size_t stacked, size_t aside) {
    return (stacked <= splitter->stack_capacity ||
            LW_JOB_RESERVE(splitter->job, splitter->stack, splitter->stack_capacity, stacked)) &&
           (aside <= splitter->aside_capacity ||
            LW_JOB_RESERVE(splitter->job, splitter->aside, splitter->aside_capacity, aside));
}

static bool report_bundle(lw_splitter *splitter, const lw_bundle *bundle) {
    lw_wins wins = {.halves = {splitter->lists + bundle->at[0], splitter->lists + bundle->at[1]},
                    .counts = {bundle->counts[0], bundle->counts[1]}};
    return report(splitter, &wins, bundle->state, lw_steps_at(splitter->search, bundle->depth));
}

/* What becomes of a part. */
enum { STACKED, WON, IN_LANES, FATES };

/* Makes a bundle of each part of the last step, and hands it on. */
static bool deal_parts(lw_splitter *splitter) {
    const lw_word_search *search = splitter->search;
    size_t parts = splitter->lap.part_count, wholes = splitter->lap.bundle_count;
    if (!reserve_bundles(splitter, splitter->stack_size + parts, wholes + 2 * parts)) {
        return false;
    }
    lw_half_lap lap = splitter->lap;
    lap.bundles = splitter->aside;
    int64_t depth = lap.bundles->depth + 1;
    size_t top = lap.bundles[wholes - 1].top + lap.sorted_count;
    lw_checkpoint checkpoint = lw_checkpoint_after(search, depth);
    uint64_t lane_words = search->multi_step && depth < LW_LANE_DEPTHS ? LW_FEW_WORDS : 0;
    lw_bundle *won = splitter->aside + wholes, *small = won + parts;
    lw_bundle *ends[FATES] = {splitter->stack + splitter->stack_size, won, small};
    for (const lw_bundle_part *part = lap.parts; part < lap.parts + parts; part++) {
        const lw_bundle *whole = &lap.bundles[part->bundle];
        bool has_won = part->state < LW_ID_FIRST;
        bool is_small = (uint64_t)part->count * whole->counts[!lap.side] <= lane_words;
        int fate = has_won * WON + (is_small & !has_won) * IN_LANES;
        bool goes_on = has_won | !repeats(whole, part->state, checkpoint);
        lw_bundle *bundle = ends[fate];
        *bundle = *whole;
        bundle->state = part->state;
        bundle->counts[lap.side] = part->count;
        bundle->at[lap.side] = lw_part_at(&lap, part);
        bundle->top = top;
        bundle->depth = depth;
        remember(bundle, part->state, checkpoint);
        ends[fate] = bundle + goes_on;
    }
    splitter->stack_size = (size_t)(ends[STACKED] - splitter->stack);
    for (; won < ends[WON]; won++) {
        if (!report_bundle(splitter, won)) {
            return false;
        }
    }
    return add_lanes(splitter, small, (uint32_t)(ends[IN_LANES] - small));
}

/* Splits the bundles on top of the stack, as many as can go together. A lazy automaton takes one,
 * so that it can forget in between. */
static bool split(lw_splitter *splitter) {
    const lw_bundle *end = splitter->stack + splitter->stack_size, *first = end - 1;
    int side = (int)(first->depth & 1);
    uint32_t halves = first->counts[side];
    while (splitter->automaton->is_table && first > splitter->stack &&
           first[-1].depth == first->depth &&
           (uint64_t)halves + first[-1].counts[side] <= LW_HALVES_AT_ONCE) {
        halves += (--first)->counts[side];
    }
    uint32_t count = (uint32_t)(end - first);
    splitter->stack_size -= count;
    if (!reserve_bundles(splitter, 0, count)) {
        return false;
    }
    memcpy(splitter->aside, first, count * sizeof *first);
    return lw_splitter_step(splitter, splitter->aside, count, halves) && deal_parts(splitter) &&
           may_go_on(splitter, halves + count * WORK_PER_BUNDLE);
}

/* Where all of a bundle's next halves lead, or LW_NO_ID if they part. */
static uint32_t play_together(lw_splitter *splitter, const lw_bundle *bundle) {
    const lw_word_search *search = splitter->search;
    int side = (int)(bundle->depth & 1), frame = lw_frame_of_lap(search, bundle->depth / 2);
    const uint32_t *halves = splitter->lists + bundle->at[side];
    uint32_t state = LW_NO_ID;
    for (uint32_t i = 0; i < bundle->counts[side]; i++) {
        const uint8_t *letters = lw_half_letters(search->sides[side], halves[i]);
        uint32_t reached = lw_play_half(splitter, side, letters, frame, bundle->state);
        if (i && reached != state) {
            return LW_NO_ID;
        }
        state = reached;
    }
    return state;
}

/* Plays the bundle on top of the stack until it ends or parts, or the automaton fills. */
static bool follow(lw_splitter *splitter) {
    lw_bundle *bundle = &splitter->stack[splitter->stack_size - 1];
    const lw_word_search *search = splitter->search;
    const lw_automaton *automaton = splitter->automaton;
    while (may_go_on(splitter, WORK_PER_BUNDLE / 4 * bundle->counts[bundle->depth & 1])) {
        uint32_t state = play_together(splitter, bundle);
        if (state == LW_NO_ID) {
            return split(splitter);
        }
        bundle->state = state;
        int64_t steps = lw_steps_at(search, ++bundle->depth);
        lw_checkpoint checkpoint = lw_checkpoint_after(search, bundle->depth);
        bool may_win = lw_automaton_may_win(automaton, state, splitter->most_steps - steps);
        if (!may_win || state < LW_ID_FIRST || repeats(bundle, state, checkpoint)) {
            splitter->stack_size--;
            return !may_win || state >= LW_ID_FIRST || report_bundle(splitter, bundle);
        }
        remember(bundle, state, checkpoint);
        if (automaton->count > automaton->most_states) {
            return true;
        }
    }
    return false;
}

/* A lazy automaton that has filled its memory starts again from the states on the stack. */
static void forget_states(lw_splitter *splitter) {
    lw_automaton *automaton = splitter->automaton;
    lw_table former;
    lw_automaton_forget(automaton, &former);
    for (size_t index = 0; index < splitter->stack_size; index++) {
        lw_bundle *bundle = &splitter->stack[index];
        bundle->state = lw_automaton_carry(automaton, &former, bundle->state);
        for (int memory = 0; memory < LW_MEMORIES; memory++) {
            bundle->memories[memory] =
                lw_automaton_carry(automaton, &former, bundle->memories[memory]);
        }
    }
    lw_table_release(&former);
    /* What is still needed must not fill it again at once. */
    automaton->most_states = LW_MAX(automaton->most_states, 2 * (size_t)automaton->count);
}

static bool drain_stack(lw_splitter *splitter) {
    bool going = true;
    while (going && splitter->stack_size) {
        if (splitter->automaton->count > splitter->automaton->most_states) {
            forget_states(splitter);
        }
        const lw_bundle *top = &splitter->stack[splitter->stack_size - 1];
        bool seldom_parts = (uint64_t)top->counts[0] * top->counts[1] == 1 ||
                            (!splitter->search->multi_step && top->depth >= SETTLED_DEPTH);
        going = seldom_parts ? follow(splitter) : split(splitter);
    }
    return going;
}

static size_t top_of_lists(const lw_splitter *splitter) {
    return splitter->stack_size ? splitter->stack[splitter->stack_size - 1].top : 0;
}

/* Takes on the words of the halves listed after the stack's. They are played once there are enough.
 */
static bool admit(lw_splitter *splitter, uint32_t firsts, uint32_t seconds) {
    if (!reserve_bundles(splitter, splitter->stack_size + 1, 0)) {
        return false;
    }
    size_t at = top_of_lists(splitter);
    lw_bundle *bundle = &splitter->stack[splitter->stack_size];
    *bundle = (lw_bundle){.state = splitter->automaton->start,
                          .counts = {firsts, seconds},
                          .at = {at, at + firsts},
                          .top = at + firsts + seconds};
    remember(bundle, bundle->state, lw_checkpoint_after(splitter->search, 0));
    if (splitter->search->multi_step && (uint64_t)firsts * seconds <= LW_FEW_WORDS) {
        return add_lanes(splitter, bundle, 1);
    }
    splitter->stack_size++;
    return bundle->top < ADMITTED_AT_ONCE || drain_stack(splitter);
}

static bool list_halves(lw_splitter *splitter, size_t at, const uint32_t *halves, uint32_t count) {
    if (at + count + LW_SLACK > splitter->list_capacity &&
        !lw_splitter_reserve(splitter, at + count, 1)) {
        return false;
    }
    memcpy(splitter->lists + at, halves, count * sizeof *halves);
    return true;
}

static bool admit_all(lw_splitter *splitter, const lw_batch *first, const lw_batch *second) {
    size_t at = top_of_lists(splitter);
    return list_halves(splitter, at, first->halves, first->count) &&
           list_halves(splitter, at + first->count, second->halves, second->count) &&
           admit(splitter, first->count, second->count);
}

bool lw_split_followers(lw_splitter *splitter, const lw_wins *leaders,
                        const lw_alike_halves *alike) {
    size_t at = top_of_lists(splitter);
    uint32_t counts[2] = {0};
    for (int side = 0; side < 2; side++) {
        const lw_halves *halves = splitter->search->sides[side];
        for (uint32_t i = 0; i < leaders->counts[side]; i++) {
            lw_following some =
                alike[side].following[lw_half_index(halves, leaders->halves[side][i])];
            if (!list_halves(splitter, at, alike[side].halves + some.at, some.count)) {
                return false;
            }
            at += some.count;
            counts[side] += some.count;
        }
    }
    return admit(splitter, counts[0], counts[1]);
}

bool lw_split_begin(lw_splitter *splitter, lw_word_search *search, const lw_batch *first,
                    const lw_batch *second) {
    lw_automaton *automaton = splitter->automaton;
    splitter->search = search;
    splitter->costs[0] = first->cost;
    splitter->costs[1] = second->cost;
    splitter->most_steps = steps_allowed(search, splitter->costs);
    splitter->stack_size = 0;
    return first->frames & second->frames &&
           lw_automaton_may_win(automaton, automaton->start, splitter->most_steps);
}

bool lw_split_end(lw_splitter *splitter, bool going) {
    const lw_word_search *search = splitter->search;
    going = going && drain_stack(splitter);
    for (int depth = 0; search->multi_step && depth < LW_LANE_DEPTHS; depth++) {
        if (splitter->lanes[depth]) {
            going = going && run_lanes(splitter, depth);
            splitter->lanes[depth]->count = 0;
        }
    }
    return going && lw_job_stop_code(splitter->job) == LW_E_NONE;
}

bool lw_split(lw_splitter *splitter, lw_word_search *search, const lw_batch *first,
              const lw_batch *second) {
    return !lw_split_begin(splitter, search, first, second) ||
           lw_split_end(splitter, admit_all(splitter, first, second));
}

void lw_splitter_release(lw_splitter *splitter) {
    void *arrays[] = {splitter->stack,      splitter->lists,     splitter->aside,
                      splitter->lap.halves, splitter->lap.tally, splitter->winners,
                      splitter->affordable};
    for (size_t i = 0; i < LW_COUNT_OF(arrays); i++) {
        lw_job_free(splitter->job, arrays[i]);
    }
    for (int depth = 0; depth < LW_LANE_DEPTHS; depth++) {
        lw_job_free(splitter->job, splitter->lane_memory[depth]);
    }
}
