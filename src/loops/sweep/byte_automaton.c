#include "loops/sweep/byte_automaton.h"

#include "base/memory.h"
#include "loops/automaton/tabulate.h"

enum {
    MOST_PLACES = LW_MAX_PLACES * LW_LONGEST_TOUR_RHYTHM,
    MOST_STATE_BYTES = 1 << 20, /* reading more would take too long between polls */
    MOST_SHRINKING = 4,         /* to be hoped for from dropping and merging states */
};

typedef struct place {
    uint8_t tick, number;
} place;

/* The marks that are in use, side by side. */
static uint8_t squeeze(uint32_t marks, uint32_t all_marks) {
    unsigned byte = 0;
    for (; all_marks; all_marks &= all_marks - 1) {
        byte = byte << 1 | ((marks & all_marks & -all_marks) != 0);
    }
    return (uint8_t)byte;
}

/* Returns the most places that any tick has, or gives up at one too many. */
static size_t number_places(const lw_automaton *table, place *places) {
    size_t last[LW_LONGEST_TOUR_RHYTHM] = {1}, most = 1, reached = 1;
    places[table->start].number = 1;
    uint32_t queue[MOST_PLACES] = {table->start};
    for (size_t turn = 0; turn < reached; turn++) {
        uint32_t id = queue[turn], tick = (places[id].tick + 1U) % table->rhythm;
        for (int column = 0; column < table->width; column++) {
            uint32_t next = table->next[id * (uint32_t)table->width + (uint32_t)column];
            if (next < LW_ID_FIRST || places[next].number) {
                continue;
            }
            most = LW_MAX(most, last[tick] + 1);
            if (most == LW_MAX_PLACES) {
                return most + 1;
            }
            places[next].tick = (uint8_t)tick;
            places[next].number = (uint8_t)++last[tick];
            queue[reached++] = next;
        }
    }
    return most + 1;
}

static void write_maps(const lw_automaton *table, const place *places, uint32_t all_marks,
                       lw_tour *tour) {
    for (uint32_t id = LW_ID_FIRST; id < table->count; id++) {
        for (int column = 0; places[id].number && column < tour->width; column++) {
            size_t at = id * (size_t)table->width + (size_t)column;
            uint8_t *entry = lw_tour_map(tour, places[id].tick, column) + places[id].number;
            entry[0] = places[table->next[at]].number;
            entry[tour->span] = squeeze(table->arrivals[at], all_marks);
        }
    }
}

static void lay_out(const lw_automaton *table, uint32_t all_marks, lw_tour *tour) {
    place *places = lw_job_alloc(table->job, table->count, sizeof *places);
    size_t count = places ? number_places(table, places) : SIZE_MAX;
    if (count <= LW_MAX_PLACES) {
        *tour = (lw_tour){.span = LW_PAGE,
                          .rhythm = (int)table->rhythm,
                          .width = table->width - 1,
                          .start = places[table->start].number,
                          .all_marks = squeeze(all_marks, all_marks)};
        while (tour->span < count) {
            tour->span *= 2;
        }
        size_t maps = (size_t)tour->rhythm * (size_t)tour->width;
        tour->maps = lw_alloc_lines(table->job, maps * 2 * tour->span, &tour->memory);
    }
    if (tour->maps) {
        write_maps(table, places, all_marks, tour);
    }
    lw_job_free(table->job, places);
}

void lw_tour_of(const lw_automaton *lazy, int64_t ticks, lw_tour *tour) {
    *tour = (lw_tour){0};
    if (lazy->width >= LW_MAX_MODEL_COMMANDS ||
        lazy->count > MOST_STATE_BYTES / lazy->states.key_size) {
        return;
    }
    lw_automaton core, table = {0};
    uint32_t all_marks;
    /* The state after the last step is kept too, or the marks of that step would go with it. */
    if (lw_drop_marks(lazy, &core, &all_marks) &&
        lw_tabulate(&core, ticks + 1, (size_t)MOST_PLACES * MOST_SHRINKING, true, &table) &&
        table.start != LW_ID_LOST && table.count <= table.rhythm * LW_MAX_PLACES * MOST_SHRINKING &&
        lw_minimise(&table) && table.rhythm <= LW_LONGEST_TOUR_RHYTHM) {
        lay_out(&table, all_marks, tour);
    }
    lw_automaton_release(&core);
    lw_automaton_release(&table);
}

void lw_tour_release(lw_tour *tour, lw_job *job) {
    lw_job_free(job, tour->memory);
    *tour = (lw_tour){0};
}
