/* With unrelated rhythms, a run's whole state repeats only after their product. But where a rhythm
 * can only kill, states that differ in it alone form a class: on any command they lead to one class
 * or lose. A run that comes back to a class will go round again or die, and so never wins.
 *
 * The classes are guessed by waiting, and closed under every step, which proves or refutes them. */
#include "loops/automaton/tabulate.h"

#include <string.h>

enum {
    LONGEST_PERIOD = 60,
    LEAST_GAIN = 3, /* rhythm over period; less does not pay for looking classes up */
    WORK_BETWEEN_POLLS = 1 << 16,
};

/* Disjoint sets of states. The head of each holds the steps that any of its states can take. */
typedef struct partition {
    const lw_automaton *table;
    uint32_t *heads, *next;
    uint32_t *pairs; /* that are still to be joined */
    size_t pair_count, pair_capacity, work;
} partition;

static uint32_t head_of(partition *all, uint32_t id) {
    while (all->heads[id] != id) {
        id = all->heads[id] = all->heads[all->heads[id]];
    }
    return id;
}

static bool add_pair(partition *all, uint32_t a, uint32_t b) {
    if (!LW_JOB_RESERVE(all->table->job, all->pairs, all->pair_capacity, all->pair_count + 2)) {
        return false;
    }
    all->pairs[all->pair_count++] = a;
    all->pairs[all->pair_count++] = b;
    return ++all->work % WORK_BETWEEN_POLLS || !lw_job_should_stop(all->table->job);
}

/* False if that puts a win in a class with a run that goes on, or the job has stopped. */
static bool join(partition *all, uint32_t first, uint32_t second) {
    size_t width = (size_t)all->table->width;
    bool sound = add_pair(all, first, second);
    while (sound && all->pair_count) {
        uint32_t a = head_of(all, all->pairs[--all->pair_count]);
        uint32_t b = head_of(all, all->pairs[--all->pair_count]);
        if (a == b) {
            continue;
        }
        sound = a != LW_ID_WON && b != LW_ID_WON;
        all->heads[b] = a;
        for (size_t column = 0; sound && column < width; column++) {
            uint32_t *kept = &all->next[a * width + column], other = all->next[b * width + column];
            if (*kept == LW_ID_LOST) {
                *kept = other;
            } else if (other != LW_ID_LOST) {
                sound = add_pair(all, *kept, other);
            }
        }
    }
    return sound;
}

static bool try_period(partition *all, int idle_column, uint32_t period) {
    const lw_automaton *table = all->table;
    size_t width = (size_t)table->width;
    memcpy(all->next, table->next, table->count * width * sizeof *all->next);
    all->pair_count = 0;
    for (uint32_t id = 0; id < table->count; id++) {
        all->heads[id] = id;
    }
    for (uint32_t id = LW_ID_FIRST; id < table->count; id++) {
        uint32_t later = id;
        for (uint32_t tick = 0; tick < period; tick++) {
            later = table->next[later * width + (size_t)idle_column];
        }
        if (later >= LW_ID_FIRST && !join(all, id, later)) {
            return false;
        }
    }
    for (uint32_t id = 0; id < table->count; id++) {
        all->heads[id] = head_of(all, id);
    }
    return true;
}

bool lw_find_repeat_classes(lw_automaton *table, int idle_column) {
    lw_job *job = table->job;
    if (table->rhythm < LEAST_GAIN) {
        return true;
    }
    partition all = {.table = table,
                     .heads = lw_job_alloc(job, table->count, sizeof(uint32_t)),
                     .next = lw_job_alloc(job, table->count, table->width * sizeof(uint32_t))};
    for (uint32_t period = 1; period <= LONGEST_PERIOD && period * LEAST_GAIN <= table->rhythm &&
                              !table->repeat_class && !lw_job_should_stop(job);
         period++) {
        if (table->rhythm % period == 0 && try_period(&all, idle_column, period)) {
            table->repeat_class = all.heads;
            table->rhythm = period;
        }
    }
    lw_job_free(job, table->repeat_class ? NULL : all.heads);
    lw_job_free(job, all.next);
    lw_job_free(job, all.pairs);
    return lw_job_stop_code(job) == LW_E_NONE;
}
