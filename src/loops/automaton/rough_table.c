/* Things that only kill or are killed, such as spikes, patrols and echoes, multiply the states and
 * put off repeats, but never change where the hero goes. A rough table leaves them out.
 *
 * Its states are classes, guessed by waiting and closed under every step. A step wins if it does
 * from any state of the class, and loses only if it does from all. */
#include "loops/automaton/tabulate.h"

#include "base/memory.h"

#include <string.h>

enum {
    LONGEST_PERIOD = 60,
    LEAST_GAIN = 3,          /* in rhythm; less does not pay for playing the winners twice */
    LEAST_INEXACT_GAIN = 10, /* in states, where a rough win may be none */
    WORK_BETWEEN_POLLS = 1 << 16,
};

/* Disjoint sets of states. The head of each holds the steps that any of its states can take. */
typedef struct partition {
    const lw_automaton *table;
    uint32_t *heads, *next;
    uint32_t *pairs; /* that are still to be joined */
    size_t pair_count, pair_capacity, work;
    bool is_exact; /* no class has a step that wins from one state and goes on from another */
} partition;

typedef struct idling {
    int column;
    uint32_t ticks; /* after which the hero faces as it did */
} idling;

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

/* False if the job has stopped, here and below. */
static bool join(partition *all, uint32_t first, uint32_t second) {
    size_t width = (size_t)all->table->width;
    bool going = add_pair(all, first, second);
    while (going && all->pair_count) {
        uint32_t a = head_of(all, all->pairs[--all->pair_count]);
        uint32_t b = head_of(all, all->pairs[--all->pair_count]);
        all->heads[b] = a;
        for (size_t column = 0; going && a != b && column < width; column++) {
            uint32_t *kept = &all->next[a * width + column], other = all->next[b * width + column];
            if (*kept == LW_ID_LOST || other == LW_ID_LOST) {
                *kept |= other;
            } else if (*kept == LW_ID_WON || other == LW_ID_WON) {
                all->is_exact &= *kept == other;
                *kept = LW_ID_WON;
            } else if (*kept != other) {
                going = add_pair(all, *kept, other);
            }
        }
    }
    return going;
}

static bool join_by_waiting(partition *all, idling idle, uint32_t period) {
    const lw_automaton *table = all->table;
    size_t width = (size_t)table->width;
    memcpy(all->next, table->next, table->count * width * sizeof *all->next);
    all->is_exact = true;
    for (uint32_t id = 0; id < table->count; id++) {
        all->heads[id] = id;
    }
    for (uint32_t id = LW_ID_FIRST; id < table->count; id++) {
        uint32_t later = id;
        for (uint32_t tick = 0; tick < period * idle.ticks; tick++) {
            later = table->next[later * width + (size_t)idle.column];
        }
        if (later >= LW_ID_FIRST && !join(all, id, later)) {
            return false;
        }
    }
    /* Even where it always kills, for then it never matters when a word waits. */
    for (uint32_t id = LW_ID_FIRST; period * idle.ticks == 1 && id < table->count; id++) {
        uint32_t *waited = &all->next[id * width + (size_t)idle.column];
        *waited = *waited == LW_ID_LOST ? id : *waited;
    }
    return true;
}

static bool tabulate_classes(partition *all, int64_t ticks, lw_automaton *rough) {
    const lw_automaton *table = all->table;
    size_t width = (size_t)table->width;
    for (uint32_t id = LW_ID_FIRST; id < table->count; id++) {
        for (size_t at = id * width; all->heads[id] == id && at < (id + 1) * width; at++) {
            all->next[at] = head_of(all, all->next[at]);
        }
    }
    lw_automaton classes = {.job = table->job,
                            .width = table->width,
                            .count = table->count,
                            .start = head_of(all, table->start),
                            .next = all->next};
    return lw_tabulate(&classes, ticks, SIZE_MAX, false, rough);
}

/* Where waiting moves the hero's world, the classes run together and nearly every run wins. */
static bool is_worth_playing(const partition *all, const lw_automaton *rough) {
    const lw_automaton *table = all->table;
    return rough->rhythm * LEAST_GAIN <= table->rhythm &&
           (all->is_exact ||
            (rough->count <= table->count / LEAST_INEXACT_GAIN &&
             3 * rough->distance[rough->start] >= 2 * table->distance[table->start]));
}

/* The command that is likeliest only to let a tick pass. A wrong guess costs nothing but time. */
static idling idling_in(const lw_model *model, const lw_automaton *table) {
    int turner = -1;
    for (int command = 0; command < model->palette_size; command++) {
        const lw_model_command *offer = &model->commands[command];
        if (lw_model_turns_frames(model) && (offer->idle || offer->turn)) {
            return (idling){table->column_of[offer->in_frame[0]], 1};
        }
        if (offer->idle && !offer->turn) {
            return (idling){table->column_of[command], 1};
        }
        turner = offer->turn ? command : turner;
    }
    return (idling){table->column_of[LW_MAX(turner, 0)], 4};
}

bool lw_make_rough_table(const lw_model *model, const lw_automaton *table, int64_t ticks,
                         lw_automaton *rough) {
    lw_job *job = table->job;
    if (table->rhythm < LEAST_GAIN) {
        return true;
    }
    partition all = {.table = table,
                     .heads = lw_job_alloc(job, table->count, sizeof(uint32_t)),
                     .next = lw_job_alloc(job, table->count, table->width * sizeof(uint32_t))};
    uint32_t longest = LW_MIN(table->rhythm / LEAST_GAIN, LONGEST_PERIOD);
    for (uint32_t period = 1; period <= longest && !rough->count && !lw_job_should_stop(job);
         period++) {
        if (table->rhythm % period == 0 && join_by_waiting(&all, idling_in(model, table), period) &&
            tabulate_classes(&all, ticks, rough) && !is_worth_playing(&all, rough)) {
            lw_automaton_release(rough);
        }
    }
    lw_job_free(job, all.heads);
    lw_job_free(job, all.next);
    lw_job_free(job, all.pairs);
    return lw_job_stop_code(job) == LW_E_NONE;
}
