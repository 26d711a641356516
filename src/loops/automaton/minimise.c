/* Moore's refinement, from a rough sorting by hashes. Classes are numbered as they are first met,
 * which keeps them in order of distance. */
#include "loops/automaton/tabulate.h"

#include <string.h>

/* Refinement can take a round for each state. A table that is this slow to settle is left alone,
 * and so is a large one that would lose few states. */
enum { HASHED_ROUNDS = 8, MOST_ROUNDS = 16, FEW_STATES = 4096, STATES_BETWEEN_POLLS = 1 << 12 };

/* As `refine`, but far quicker: states that act alike get one hash, and most others do not. */
static bool hash_futures(const lw_automaton *table, const uint32_t *hashes, uint32_t *deeper) {
    size_t width = (size_t)table->width;
    for (size_t id = LW_ID_FIRST; id < table->count; id++) {
        uint64_t hash = hashes[id];
        for (size_t at = id * width; at < (id + 1) * width; at++) {
            uint64_t arrival = table->has_cells ? table->arrivals[at] : 0;
            hash = (hash + (arrival << 32 | hashes[table->next[at]])) * 0x9e3779b97f4a7c15;
        }
        deeper[id] = (uint32_t)(hash >> 32) | 1U << 31; /* unlike any ending's */
        if (id % STATES_BETWEEN_POLLS == 0 && lw_job_should_stop(table->job)) {
            return false;
        }
    }
    return true;
}

/* Splits the classes in `ids` by the classes that they lead to. Returns how many ids there are now,
 * or 0 if the job has stopped. */
static uint32_t refine(const lw_automaton *table, const uint32_t *ids, uint32_t *refined) {
    size_t width = (size_t)table->width;
    uint32_t key[2 * LW_MAX_MODEL_COMMANDS + 1];
    lw_table classes = lw_table_of(table->job, sizeof *key * (1 + (table->has_cells + 1) * width));
    uint32_t id = LW_ID_FIRST;
    for (; id < table->count; id++) {
        key[0] = ids[id];
        for (size_t column = 0; column < width; column++) {
            key[1 + column] = ids[table->next[id * width + column]];
        }
        if (table->has_cells) {
            memcpy(key + 1 + width, table->arrivals + id * width, sizeof *key * width);
        }
        uint32_t index = lw_table_intern(&classes, key);
        if (index == LW_NO_ID ||
            (id % STATES_BETWEEN_POLLS == 0 && lw_job_should_stop(table->job))) {
            break;
        }
        refined[id] = LW_ID_FIRST + index;
    }
    uint32_t count = id == table->count ? LW_ID_FIRST + classes.count : 0;
    lw_table_release(&classes);
    return count;
}

bool lw_minimise(lw_automaton *table) {
    lw_job *job = table->job;
    uint32_t *memory = lw_job_alloc(job, table->count, 2 * sizeof *memory);
    if (!memory) {
        return false;
    }
    uint32_t *ids[2] = {memory, memory + table->count};
    for (uint32_t id = 0; id < table->count; id++) {
        ids[0][id] = ids[1][id] = id < LW_ID_FIRST ? id : LW_ID_FIRST + table->distance[id];
    }
    uint32_t count = 0, most = table->count < FEW_STATES ? table->count - 1 : table->count / 2;
    bool going = true;
    for (int round = 0; going && round < HASHED_ROUNDS; round++) {
        going = hash_futures(table, ids[round % 2], ids[!(round % 2)]);
    }
    for (int round = 0; going && round < MOST_ROUNDS && count <= most; round++) {
        uint32_t before = count;
        count = refine(table, ids[round % 2], ids[!(round % 2)]);
        if (!count) {
            break;
        }
        if (count == before) {
            lw_automaton smaller = {.has_cells = table->has_cells};
            if (lw_table_of_classes(table, ids[round % 2], table->distance, count, &smaller)) {
                lw_automaton_release(table);
                *table = smaller;
            }
            break;
        }
    }
    lw_job_free(job, memory);
    return lw_job_stop_code(job) == LW_E_NONE;
}
