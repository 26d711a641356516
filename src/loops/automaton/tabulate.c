#include "loops/automaton/tabulate.h"

#include "base/memory.h"
#include "loops/automaton/batch_stepper.h"

#include <string.h>

enum { STATES_BETWEEN_POLLS = 1 << 14 };

/* A breadth-first walk from the start. */
typedef struct traversal {
    uint32_t *order, *depth; /* depth is LW_NEVER for a state that was not reached */
    size_t order_capacity, depth_capacity;
    uint32_t reached, expanded, known;
} traversal;

static bool interrupted(lw_job *job, size_t step) {
    return (step + 1) % STATES_BETWEEN_POLLS == 0 && lw_job_should_stop(job);
}

static bool reach(const lw_automaton *automaton, traversal *walk, uint32_t id, uint32_t depth) {
    if (walk->known < automaton->count) {
        if (automaton->count > LW_MIN(walk->depth_capacity, walk->order_capacity) &&
            (!LW_JOB_RESERVE(automaton->job, walk->depth, walk->depth_capacity, automaton->count) ||
             !LW_JOB_RESERVE(automaton->job, walk->order, walk->order_capacity,
                             automaton->count))) {
            return false;
        }
        while (walk->known < automaton->count) {
            walk->depth[walk->known++] = LW_NEVER;
        }
    }
    if (id >= LW_ID_FIRST && walk->depth[id] == LW_NEVER) {
        walk->depth[id] = depth;
        walk->order[walk->reached++] = id;
    }
    return true;
}

static bool traverse(lw_batch_stepper *stepper, int64_t ticks, size_t most_states,
                     traversal *walk) {
    lw_automaton *automaton = stepper->automaton;
    size_t stepped = 0, layer_end = 0;
    if (!reach(automaton, walk, automaton->start, 0)) {
        return false;
    }
    for (; walk->expanded < walk->reached; walk->expanded++) {
        uint32_t id = walk->order[walk->expanded];
        if (walk->depth[id] >= ticks) {
            break;
        }
        if (walk->reached > most_states || interrupted(automaton->job, walk->expanded)) {
            return false;
        }
        if (walk->expanded == layer_end) {
            layer_end = walk->reached;
        }
        if (walk->expanded >= stepped) {
            size_t wanted = LW_MIN(layer_end - walk->expanded, most_states - walk->reached);
            stepped = walk->expanded + lw_step_batch(stepper, walk->order + walk->expanded, wanted);
        }
        for (int column = 0; column < automaton->width; column++) {
            uint32_t next = lw_automaton_step(automaton, id, column);
            if (!reach(automaton, walk, next, walk->depth[id] + 1)) {
                return false;
            }
        }
    }
    return lw_job_stop_code(automaton->job) == LW_E_NONE;
}

static bool explore(lw_automaton *automaton, int64_t ticks, size_t most_states, traversal *walk) {
    lw_batch_stepper stepper = {.automaton = automaton};
    bool done = traverse(&stepper, ticks, most_states, walk);
    lw_batch_stepper_release(&stepper);
    return done;
}

static void release_traversal(lw_job *job, traversal *walk) {
    lw_job_free(job, walk->order);
    lw_job_free(job, walk->depth);
}

/* Lists the steps into each state: those into s come from sources[first[s]..first[s + 1]]. */
static bool reverse(const lw_automaton *lazy, const traversal *walk, uint32_t *first,
                    uint32_t *sources) {
    size_t width = (size_t)lazy->width;
    for (int placing = 0; placing < 2; placing++) {
        for (uint32_t i = 0; i < walk->expanded; i++) {
            const uint32_t *row = lazy->next + walk->order[i] * width;
            for (size_t column = 0; column < width; column++) {
                if (placing) {
                    sources[--first[row[column]]] = walk->order[i];
                } else {
                    first[row[column]]++;
                }
            }
            if (interrupted(lazy->job, i)) {
                return false;
            }
        }
        for (uint32_t id = 0; !placing && id < lazy->count; id++) {
            first[id + 1] += first[id];
        }
    }
    return true;
}

/* Searches backward from the win, numbering the states that can get there in time as it goes. */
static bool keep_winners(const lw_automaton *lazy, traversal *walk, int64_t ticks,
                         lw_automaton *table) {
    size_t count = lazy->count;
    uint32_t *first = lw_job_alloc(lazy->job, 3 * count + 1 + (size_t)walk->expanded * lazy->width,
                                   sizeof *first);
    if (!first) {
        return false;
    }
    uint32_t *ids = first + count + 1, *distance = ids + count, *sources = distance + count;
    bool done = reverse(lazy, walk, first, sources);
    uint32_t *queue = walk->order, queued = 1;
    queue[0] = LW_ID_WON;
    ids[LW_ID_WON] = LW_ID_WON;
    for (uint32_t i = 0; done && i < queued; i++) {
        uint32_t id = queue[i];
        for (uint32_t at = first[id]; at < first[id + 1]; at++) {
            uint32_t source = sources[at];
            if (!ids[source] && (int64_t)walk->depth[source] + distance[id] < ticks) {
                ids[source] = LW_ID_FIRST + queued - 1;
                distance[source] = distance[id] + 1;
                queue[queued++] = source;
            }
        }
        done = !interrupted(lazy->job, i);
    }
    done = done && lw_table_of_classes(lazy, ids, distance, LW_ID_FIRST + queued - 1, table);
    lw_job_free(lazy->job, first);
    return done;
}

static bool same_columns(const lw_automaton *table, size_t a, size_t b) {
    size_t width = (size_t)table->width;
    for (size_t at = LW_ID_FIRST * width; at < table->count * width; at += width) {
        if (table->next[at + a] != table->next[at + b] ||
            (table->has_cells && table->arrivals[at + a] != table->arrivals[at + b])) {
            return false;
        }
    }
    return true;
}

/* Commands that always do the same become one letter. */
static void share_columns(lw_automaton *table) {
    uint8_t shared[LW_MAX_MODEL_COMMANDS] = {0};
    for (size_t column = 0; column < (size_t)table->width; column++) {
        while (shared[column] < column && !same_columns(table, shared[column], column)) {
            shared[column]++;
        }
    }
    for (int command = 0; command < LW_MAX_MODEL_COMMANDS; command++) {
        table->column_of[command] = shared[table->column_of[command]];
    }
}

static bool find_rhythm(lw_automaton *table) {
    size_t width = (size_t)table->width;
    traversal walk = {0};
    bool done = explore(table, LW_NO_LIMIT, SIZE_MAX, &walk);
    uint64_t rhythm = 0;
    for (uint32_t i = 0; done && i < walk.reached && rhythm != 1; i++) {
        uint32_t id = walk.order[i];
        for (size_t column = 0; column < width; column++) {
            uint32_t next = table->next[id * width + column];
            if (next >= LW_ID_FIRST) {
                rhythm = lw_common_divisor(rhythm, walk.depth[id] + 1 - walk.depth[next]);
            }
        }
    }
    table->rhythm = rhythm ? (uint32_t)rhythm : 1;
    release_traversal(table->job, &walk);
    return done;
}

static bool index_distances(lw_automaton *table) {
    table->farthest = table->distance[table->count - 1];
    table->within = lw_job_alloc(table->job, (size_t)table->farthest + 1, sizeof *table->within);
    for (uint32_t id = LW_ID_WON; table->within && id < table->count; id++) {
        table->within[table->distance[id]] = id + 1;
    }
    return table->within != NULL;
}

static bool copy_rows(const lw_automaton *from, const uint32_t *ids, const uint32_t *distance,
                      lw_automaton *table) {
    size_t width = (size_t)from->width;
    for (uint32_t id = LW_ID_FIRST; id < from->count; id++) {
        if (ids[id] == LW_ID_LOST) {
            continue;
        }
        table->distance[ids[id]] = distance[id];
        for (size_t column = 0; column < width; column++) {
            size_t source = id * width + column, target = ids[id] * width + column;
            table->next[target] = ids[from->next[source]];
            if (table->has_cells) {
                table->arrivals[target] =
                    table->next[target] == LW_ID_LOST ? LW_STAYS : from->arrivals[source];
            }
        }
        if (interrupted(from->job, id)) {
            return false;
        }
    }
    return true;
}

bool lw_table_of_classes(const lw_automaton *from, const uint32_t *ids, const uint32_t *distance,
                         uint32_t count, lw_automaton *table) {
    lw_job *job = from->job;
    size_t row = sizeof *table->next * (size_t)from->width;
    bool has_cells = table->has_cells;
    *table = (lw_automaton){.job = job,
                            .width = from->width,
                            .count = count,
                            .start = ids[from->start],
                            .next = lw_job_alloc(job, count, row),
                            .arrivals = has_cells ? lw_job_alloc(job, count, row) : NULL,
                            .distance = lw_job_alloc(job, count, sizeof *table->distance),
                            .has_cells = has_cells,
                            .start_cell = from->start_cell,
                            .is_table = true,
                            .most_states = SIZE_MAX};
    memcpy(table->column_of, from->column_of, sizeof table->column_of);
    bool done = table->next && table->distance && (table->arrivals || !has_cells);
    if (done) {
        lw_automaton_write_ends(table);
    }
    if (done && copy_rows(from, ids, distance, table) && index_distances(table) &&
        find_rhythm(table)) {
        share_columns(table);
        return true;
    }
    lw_automaton_release(table);
    return false;
}

bool lw_tabulate(lw_automaton *lazy, int64_t ticks, size_t most_states, bool has_cells,
                 lw_automaton *table) {
    traversal walk = {0};
    table->has_cells = has_cells;
    bool done = explore(lazy, ticks, most_states, &walk) && keep_winners(lazy, &walk, ticks, table);
    release_traversal(lazy->job, &walk);
    return done;
}
