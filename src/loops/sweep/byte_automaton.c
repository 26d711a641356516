#include "loops/sweep/byte_automaton.h"

#include "base/memory.h"
#include "loops/automaton/tabulate.h"

enum {
    MOST_STATES = LW_MAX_BYTE_STATES * LW_LONGEST_SWEPT_RHYTHM,
    MOST_STATE_BYTES = 1 << 20, /* reading more would take too long between polls */
    MOST_SHRINKING = 4,         /* to be hoped for from dropping and merging states */
};

typedef struct position {
    uint8_t tick, number;
} position;

/* The progress bits that are in use, side by side. */
static uint8_t squeeze(uint32_t progress, uint32_t all_progress) {
    unsigned byte = 0;
    for (; all_progress; all_progress &= all_progress - 1) {
        byte = byte << 1 | ((progress & all_progress & -all_progress) != 0);
    }
    return (uint8_t)byte;
}

/* Returns the most states that any tick has, or gives up at one too many. */
static size_t number_states(const lw_automaton *table, position *positions) {
    size_t last[LW_LONGEST_SWEPT_RHYTHM] = {1}, most = 1, reached = 1;
    positions[table->start].number = 1;
    uint32_t queue[MOST_STATES] = {table->start};
    for (size_t turn = 0; turn < reached; turn++) {
        uint32_t id = queue[turn], tick = (positions[id].tick + 1U) % table->rhythm;
        for (int column = 0; column < table->width; column++) {
            uint32_t next = table->next[id * (uint32_t)table->width + (uint32_t)column];
            if (next < LW_ID_FIRST || positions[next].number) {
                continue;
            }
            most = LW_MAX(most, last[tick] + 1);
            if (most == LW_MAX_BYTE_STATES) {
                return most + 1;
            }
            positions[next].tick = (uint8_t)tick;
            positions[next].number = (uint8_t)++last[tick];
            queue[reached++] = next;
        }
    }
    return most + 1;
}

static void write_maps(const lw_automaton *table, const position *positions, uint32_t all_progress,
                       lw_byte_automaton *automaton) {
    for (uint32_t id = LW_ID_FIRST; id < table->count; id++) {
        for (int column = 0; positions[id].number && column < automaton->width; column++) {
            size_t at = id * (size_t)table->width + (size_t)column;
            uint8_t *entry =
                lw_byte_automaton_map(automaton, positions[id].tick, column) + positions[id].number;
            entry[0] = positions[table->next[at]].number;
            entry[automaton->span] = squeeze(table->arrivals[at], all_progress);
        }
    }
}

static void lay_out(const lw_automaton *table, uint32_t all_progress,
                    lw_byte_automaton *automaton) {
    position *positions = lw_job_alloc(table->job, table->count, sizeof *positions);
    size_t count = positions ? number_states(table, positions) : SIZE_MAX;
    if (count <= LW_MAX_BYTE_STATES) {
        *automaton = (lw_byte_automaton){.span = LW_PAGE,
                                         .blocks = (int)((count + LW_BLOCK - 1) / LW_BLOCK),
                                         .rhythm = (int)table->rhythm,
                                         .width = table->width - 1,
                                         .start = positions[table->start].number,
                                         .all_progress = squeeze(all_progress, all_progress)};
        while (automaton->span < count) {
            automaton->span *= 2;
        }
        size_t maps = (size_t)automaton->rhythm * (size_t)automaton->width;
        automaton->maps =
            lw_alloc_lines(table->job, maps * 2 * automaton->span, &automaton->memory);
    }
    if (automaton->maps) {
        write_maps(table, positions, all_progress, automaton);
    }
    lw_job_free(table->job, positions);
}

void lw_byte_automaton_of(const lw_automaton *lazy, int64_t ticks, uint32_t rhythm,
                          lw_byte_automaton *automaton) {
    *automaton = (lw_byte_automaton){0};
    if (lazy->width >= LW_MAX_MODEL_COMMANDS ||
        lazy->count > MOST_STATE_BYTES / lazy->states.key_size) {
        return;
    }
    lw_automaton core, table = {0};
    uint32_t all_progress;
    /* The state after the last step is kept too, or the progress bits of that step would go with
     * it. */
    if (lw_drop_progress_bits(lazy, (size_t)rhythm * LW_MAX_BYTE_STATES * MOST_SHRINKING, &core,
                              &all_progress) &&
        lw_tabulate(&core, ticks + 1, (size_t)MOST_STATES * MOST_SHRINKING, true, &table) &&
        table.start != LW_ID_LOST &&
        table.count <= table.rhythm * LW_MAX_BYTE_STATES * MOST_SHRINKING && lw_minimise(&table) &&
        table.rhythm <= LW_LONGEST_SWEPT_RHYTHM) {
        lay_out(&table, all_progress, automaton);
    }
    lw_automaton_release(&core);
    lw_automaton_release(&table);
}

void lw_byte_automaton_release(lw_byte_automaton *automaton, lw_job *job) {
    lw_job_free(job, automaton->memory);
    *automaton = (lw_byte_automaton){0};
}
