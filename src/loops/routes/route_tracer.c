/* The states between halves are the same for all of the words, so the cells that a half crosses do
 * not depend on the other half: each side is sorted alone, and the routes are the pairs of sorts.
 */
#include "loops/routes/route_tracer.h"

#include "base/memory.h"

enum { STEPS_BETWEEN_POLLS = 1 << 16 };

/* Writes the cells that each half arrives at, filled out to the half's length with LW_STAYS. */
static void trace(lw_tracer *tracer, const lw_wins *wins, uint32_t first, uint32_t second) {
    const lw_word_search *search = wins->search;
    lw_automaton *automaton = wins->automaton;
    uint32_t state = automaton->start, *to = tracer->trace, *end = to + wins->steps;
    for (int64_t depth = 0; to < end; depth++) {
        const lw_halves *side = search->sides[depth % 2];
        const uint8_t *letters = lw_half_letters(side, depth % 2 ? second : first);
        int frame = lw_frame_of_lap(search, depth / 2),
            length = (int)LW_MIN(side->length, end - to);
        uint32_t *half_end = to + length;
        for (int place = 0; place < length; place++) {
            int column = search->alphabet->letters[letters[place]].column[frame];
            size_t at = (size_t)state * (size_t)automaton->width + (size_t)column;
            state = lw_automaton_step(automaton, state, column);
            *to = automaton->arrivals[at];
            to += *to != LW_STAYS;
        }
        while (to < half_end) {
            *to++ = LW_STAYS;
        }
    }
}

static bool interrupted(lw_tracer *tracer, const lw_wins *wins) {
    tracer->steps += wins->steps;
    if (tracer->steps < STEPS_BETWEEN_POLLS) {
        return false;
    }
    tracer->steps = 0;
    return lw_job_should_stop(tracer->job);
}

/* Lists a side's halves in `sorted`, those with equal traces together, and where each such sort
 * ends in `ends`. Returns how many sorts there are, or 0 if the job has stopped. */
static uint32_t sort_side(lw_tracer *tracer, const lw_wins *wins, int side) {
    uint32_t count = wins->counts[side], pair[2] = {wins->halves[0][0], wins->halves[1][0]};
    if (!LW_JOB_RESERVE(tracer->job, tracer->sorted[side], tracer->sorted_capacity[side],
                        3 * (size_t)count)) {
        return 0;
    }
    uint32_t *sorted = tracer->sorted[side], *sort_of = sorted + count;
    uint32_t *ends = tracer->ends[side] = sort_of + count;
    lw_table traces = lw_table_of(tracer->job, (size_t)wins->steps * sizeof *tracer->trace);
    uint32_t sorts = 0, i = 0;
    for (; i < count && !interrupted(tracer, wins); i++) {
        pair[side] = wins->halves[side][i];
        sort_of[i] = 0;
        if (count > 1) {
            trace(tracer, wins, pair[0], pair[1]);
            sort_of[i] = lw_table_intern(&traces, tracer->trace);
        }
        if (sort_of[i] == LW_NO_ID) {
            break;
        }
        if (sort_of[i] == sorts) {
            ends[sorts++] = 0;
        }
        ends[sort_of[i]]++;
    }
    lw_table_release(&traces);
    if (i < count) {
        return 0;
    }
    for (uint32_t sort = 0, at = 0; sort < sorts; sort++) {
        uint32_t size = ends[sort];
        ends[sort] = at;
        at += size;
    }
    for (i = 0; i < count; i++) {
        sorted[ends[sort_of[i]]++] = wins->halves[side][i];
    }
    return sorts;
}

static size_t trace_cells(lw_tracer *tracer, const lw_wins *wins) {
    trace(tracer, wins, wins->halves[0][0], wins->halves[1][0]);
    size_t count = 0;
    tracer->cells[count++] = wins->automaton->start_cell;
    for (int64_t step = 0; step < wins->steps; step++) {
        if (tracer->trace[step] != LW_STAYS) {
            tracer->cells[count++] = lw_cell_unpack(tracer->trace[step]);
        }
    }
    return count;
}

static void choose_sort(const lw_tracer *tracer, int side, uint32_t sort, lw_wins *part) {
    uint32_t start = sort ? tracer->ends[side][sort - 1] : 0;
    part->halves[side] = tracer->sorted[side] + start;
    part->counts[side] = tracer->ends[side][sort] - start;
}

bool lw_trace_routes(lw_tracer *tracer, const lw_wins *wins, lw_on_route *visit, void *user) {
    size_t length = (size_t)wins->steps + 1;
    if (!LW_JOB_RESERVE(tracer->job, tracer->trace, tracer->trace_capacity, length) ||
        !LW_JOB_RESERVE(tracer->job, tracer->cells, tracer->cell_capacity, length)) {
        return false;
    }
    uint32_t firsts = sort_side(tracer, wins, 0), seconds = sort_side(tracer, wins, 1);
    lw_wins part = *wins;
    for (uint32_t first = 0; first < firsts; first++) {
        choose_sort(tracer, 0, first, &part);
        for (uint32_t second = 0; second < seconds; second++) {
            choose_sort(tracer, 1, second, &part);
            if (interrupted(tracer, wins) ||
                !visit(user, &part, tracer->cells, trace_cells(tracer, &part))) {
                return false;
            }
        }
    }
    return firsts && seconds;
}

void lw_tracer_release(lw_tracer *tracer) {
    lw_job_free(tracer->job, tracer->trace);
    lw_job_free(tracer->job, tracer->cells);
    lw_job_free(tracer->job, tracer->sorted[0]);
    lw_job_free(tracer->job, tracer->sorted[1]);
}
