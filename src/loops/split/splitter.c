#include "loops/split/splitter.h"

#include "base/memory.h"

#include <string.h>

enum {
    WORK_BETWEEN_POLLS = 1 << 15,
    WORK_PER_BUNDLE = 16,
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
    uint32_t count = 0;
    for (uint32_t i = 0; i < wins->counts[side]; i++) {
        splitter->kept[count] = wins->halves[side][i];
        count += lw_half_cost(search, side, wins->halves[side][i], last.charged) < left;
    }
    wins->halves[side] = splitter->kept;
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
        (search->budget != LW_NO_LIMIT && !keep_affordable(splitter, wins))) {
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
        splitter->kernel->sift(search, lanes, &cutoffs, lw_checkpoint_at(search, lap + 1),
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

static bool add_lanes(lw_splitter *splitter, const lw_bundle *bundle) {
    lw_lanes *lanes = lanes_at(splitter, bundle->depth);
    if (!lanes) {
        return false;
    }
    splitter->kernel->add(splitter->search, lanes, bundle, splitter->lists);
    return lanes->count < LW_LANES || run_lanes(splitter, bundle->depth);
}

/* False if the bundle is repeating itself. */
static inline bool pass_checkpoint(const lw_word_search *search, lw_bundle *bundle,
                                   lw_checkpoint checkpoint) {
    uint32_t now = search->repeat_class ? search->repeat_class[bundle->state] : bundle->state;
    unsigned repeats = 0;
    for (int memory = 0; checkpoint.compare && memory < LW_MEMORIES; memory++) {
        uint32_t past = bundle->memories[memory];
        repeats |= (unsigned)(past == now) << memory;
        bundle->memories[memory] = checkpoint.replace >> memory & 1 ? now : past;
    }
    return !(repeats & checkpoint.compare);
}

static bool make_room(lw_splitter *splitter, size_t lists, size_t bundles) {
    return (lists + LW_SLACK <= splitter->list_capacity ||
            LW_JOB_RESERVE(splitter->job, splitter->lists, splitter->list_capacity,
                           lists + LW_SLACK)) &&
           (bundles <= splitter->stack_capacity ||
            LW_JOB_RESERVE(splitter->job, splitter->stack, splitter->stack_capacity, bundles));
}

static bool report_bundle(lw_splitter *splitter, const lw_bundle *bundle) {
    lw_wins wins = {.halves = {splitter->lists + bundle->at[0], splitter->lists + bundle->at[1]},
                    .counts = {bundle->counts[0], bundle->counts[1]}};
    return report(splitter, &wins, bundle->state, lw_steps_at(splitter->search, bundle->depth));
}

/* Plays a bundle of one word to its end, or puts it back if the automaton has filled up. */
static bool follow(lw_splitter *splitter, lw_bundle *word) {
    const lw_word_search *search = splitter->search;
    const lw_automaton *automaton = splitter->automaton;
    const uint8_t *letters[] = {lw_half_letters(search->sides[0], splitter->lists[word->at[0]]),
                                lw_half_letters(search->sides[1], splitter->lists[word->at[1]])};
    while (may_go_on(splitter, WORK_PER_BUNDLE / 4)) {
        int side = (int)(word->depth & 1), frame = lw_frame_of_lap(search, word->depth++ / 2);
        word->state = lw_play_half(splitter, side, letters[side], frame, word->state);
        if (!lw_automaton_may_win(automaton, word->state,
                                  splitter->most_steps - lw_steps_at(search, word->depth))) {
            return true;
        }
        if (word->state < LW_ID_FIRST) {
            return report_bundle(splitter, word);
        }
        if (side && !pass_checkpoint(search, word, lw_checkpoint_at(search, word->depth / 2))) {
            return true;
        }
        if (automaton->count > automaton->most_states) {
            splitter->stack[splitter->stack_size++] = *word;
            return true;
        }
    }
    return false;
}

/* Splits the bundle that was on top of the stack, and puts back the parts that go on. */
static bool split(lw_splitter *splitter, const lw_bundle *bundle) {
    const lw_word_search *search = splitter->search;
    int side = (int)(bundle->depth & 1);
    uint32_t count = bundle->counts[side];
    if (!make_room(splitter, bundle->top + count, 0)) {
        return false;
    }
    uint32_t group_count = lw_splitter_step(splitter, bundle, splitter->lists + bundle->at[side],
                                            splitter->lists + bundle->top);
    if (!make_room(splitter, 0, splitter->stack_size + group_count)) {
        return false;
    }
    /* A set that did not split keeps its list, so that long runs take no more memory. */
    bool whole = group_count == 1 && splitter->groups[0].count == count;
    size_t at = whole ? bundle->at[side] : bundle->top;
    int64_t depth = bundle->depth + 1;
    lw_checkpoint checkpoint = side ? lw_checkpoint_at(search, depth / 2) : (lw_checkpoint){0};
    uint64_t lane_words = search->multi_step && depth < LW_LANE_DEPTHS ? LW_FEW_WORDS : 0;
    for (uint32_t index = 0; index < group_count; index++) {
        lw_group group = splitter->groups[index];
        lw_bundle *part = &splitter->stack[splitter->stack_size];
        *part = *bundle;
        part->state = group.state;
        part->depth = depth;
        part->counts[side] = group.count;
        part->at[side] = at;
        at += group.count;
        part->top = whole ? bundle->top : at;
        if (group.state < LW_ID_FIRST) {
            if (!report_bundle(splitter, part)) {
                return false;
            }
        } else if (!pass_checkpoint(search, part, checkpoint)) {
            continue;
        } else if ((uint64_t)group.count * bundle->counts[!side] > lane_words) {
            splitter->stack_size++;
        } else if (!add_lanes(splitter, part)) {
            return false;
        }
    }
    return may_go_on(splitter, count + WORK_PER_BUNDLE);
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

static bool begin(lw_splitter *splitter, const lw_batch *first, const lw_batch *second) {
    size_t halves = (size_t)first->count + second->count;
    if (!make_room(splitter, halves, 1) ||
        !lw_splitter_reserve(splitter, LW_MAX(first->count, second->count))) {
        return false;
    }
    memcpy(splitter->lists, first->halves, first->count * sizeof *first->halves);
    memcpy(splitter->lists + first->count, second->halves, second->count * sizeof *second->halves);
    splitter->stack[0] = (lw_bundle){.state = splitter->automaton->start,
                                     .counts = {first->count, second->count},
                                     .at = {0, first->count},
                                     .top = halves};
    splitter->stack_size = 1;
    pass_checkpoint(splitter->search, splitter->stack, lw_checkpoint_at(splitter->search, 0));
    return true;
}

bool lw_split(lw_splitter *splitter, lw_word_search *search, const lw_batch *first,
              const lw_batch *second) {
    lw_automaton *automaton = splitter->automaton;
    splitter->search = search;
    splitter->costs[0] = first->cost;
    splitter->costs[1] = second->cost;
    splitter->most_steps = steps_allowed(search, splitter->costs);
    if (!(first->frames & second->frames) ||
        !lw_automaton_may_win(automaton, automaton->start, splitter->most_steps)) {
        return true;
    }
    bool going = begin(splitter, first, second);
    while (going && splitter->stack_size) {
        if (automaton->count > automaton->most_states) {
            forget_states(splitter);
        }
        lw_bundle bundle = splitter->stack[--splitter->stack_size];
        bool is_one_word = bundle.counts[0] == 1 && bundle.counts[1] == 1;
        going = is_one_word ? follow(splitter, &bundle) : split(splitter, &bundle);
    }
    for (int depth = 0; search->multi_step && depth < LW_LANE_DEPTHS; depth++) {
        if (splitter->lanes[depth]) {
            going = going && run_lanes(splitter, depth);
            splitter->lanes[depth]->count = 0;
        }
    }
    return going && lw_job_stop_code(splitter->job) == LW_E_NONE;
}

void lw_splitter_release(lw_splitter *splitter) {
    void *arrays[] = {splitter->stack, splitter->lists, splitter->kept, splitter->group_of,
                      splitter->winners};
    for (size_t i = 0; i < LW_COUNT_OF(arrays); i++) {
        lw_job_free(splitter->job, arrays[i]);
    }
    for (int depth = 0; depth < LW_LANE_DEPTHS; depth++) {
        lw_job_free(splitter->job, splitter->lane_memory[depth]);
    }
}
