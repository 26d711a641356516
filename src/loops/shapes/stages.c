#include "loops/shapes/stages.h"

#include "base/memory.h"
#include "loopwright/shape.h"

enum { STAGES_BETWEEN_POLLS = 1 << 12 };

/* Stock that can no longer run out is forgotten, which merges stages. */
static uint32_t intern(lw_stages *stages, const lw_loop_shape *shape, lw_stage stage) {
    int free_slots = lw_free_slots(shape, stage.place, stages->length);
    for (int command = 0; command < LW_MAX_PALETTE; command++) {
        stage.left[command] = (uint8_t)LW_MIN(stage.left[command], free_slots);
    }
    return lw_table_intern(&stages->table, &stage);
}

static uint32_t stage_after(lw_stages *stages, const lw_loop_shape *shape, lw_stage stage,
                            int command, int turn) {
    bool is_free = lw_fixed_at(shape, stage.place) == LW_FREE_SLOT;
    if (stage.place == stages->length || !lw_slot_takes(shape, stage.place, command) ||
        (is_free && !stage.left[command]--)) {
        return LW_NO_ID;
    }
    stage.place++;
    stage.frame = (uint8_t)((stage.frame + turn) % 4);
    return intern(stages, shape, stage);
}

static bool count_letters(lw_stages *stages, size_t commands, lw_job *job) {
    uint32_t count = stages->table.count;
    lw_stage_letters *letters = stages->letters = lw_job_alloc(job, count, sizeof *letters);
    if (!letters) {
        return false;
    }
    letters->before = 1;
    for (uint32_t early = 0, late = count - 1; early < count; early++, late--) {
        const lw_stage *first = lw_stage_at(stages, early), *last = lw_stage_at(stages, late);
        letters[late].after[last->frame] = last->place == stages->length;
        for (size_t command = 0; command < commands; command++) {
            uint32_t next = stages->next[early * commands + command];
            if (next != LW_NO_ID) {
                letters[next].before |= letters[early].before
                                        << (~stages->pauses[first->frame] >> command & 1);
            }
            next = stages->next[late * commands + command];
            for (int net = 0; next != LW_NO_ID && net < 4; net++) {
                letters[late].after[net] |= letters[next].after[net]
                                            << (~stages->pauses[last->frame] >> command & 1);
            }
        }
    }
    return true;
}

bool lw_stages_make(lw_stages *stages, const lw_loop_shape *shape, int length,
                    const lw_alphabet *alphabet, lw_job *job) {
    *stages = (lw_stages){.length = length, .table = lw_table_of(job, sizeof(lw_stage))};
    size_t commands = (size_t)alphabet->palette_size, capacity = 0;
    lw_stage empty = {0};
    for (int command = 0; command < alphabet->palette_size; command++) {
        empty.left[command] = (uint8_t)lw_stock_left(shape, NULL, 0, command);
    }
    for (int at = 0; at < 4 * alphabet->palette_size; at++) {
        stages->pauses[at % 4] |=
            (uint16_t)((alphabet->letter_of[at / 4][at % 4] == LW_PAUSE) << at / 4);
    }
    intern(stages, shape, empty);
    for (uint32_t stage = 0; stage < stages->table.count; stage++) {
        if (!LW_JOB_RESERVE(job, stages->next, capacity, (stage + 1) * commands) ||
            ((stage + 1) % STAGES_BETWEEN_POLLS == 0 && lw_job_should_stop(job))) {
            return false;
        }
        stages->first_at[lw_stage_at(stages, stage)->place + 1] = stage + 1;
        for (int command = 0; command < alphabet->palette_size; command++) {
            stages->next[stage * commands + (size_t)command] = stage_after(
                stages, shape, *lw_stage_at(stages, stage), command, alphabet->turn_of[command]);
        }
    }
    return lw_job_stop_code(job) == LW_E_NONE && count_letters(stages, commands, job);
}

void lw_stages_release(lw_stages *stages, lw_job *job) {
    if (stages->table.job) {
        lw_table_release(&stages->table);
    }
    lw_job_free(job, stages->next);
    lw_job_free(job, stages->letters);
    *stages = (lw_stages){0};
}
