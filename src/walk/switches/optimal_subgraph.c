#include "walk/switches/optimal_subgraph.h"

#include <stdlib.h>

bool lw_corridor_add(lw_corridor *corridor, lw_job *job, lw_passage passage) {
    if (!LW_JOB_RESERVE(job, corridor->passages, corridor->capacity, corridor->count + 1)) {
        return false;
    }
    corridor->passages[corridor->count++] = passage;
    return true;
}

static int latest_first(const void *a, const void *b) {
    uint32_t first = ((const lw_passage *)a)->arrives;
    uint32_t second = ((const lw_passage *)b)->arrives;
    return (first < second) - (first > second);
}

static bool pave(lw_circuit *circuit, const lw_passage *passage, uint8_t *commands) {
    lw_space *space = circuit->space;
    const lw_link *link = &circuit->links[passage->link];
    lw_circuit_spell(circuit, link, commands);
    void *state = lw_space_copy(space, LW_ORIGIN_STATE);
    circuit->graph.arrange(space->context, state, lw_circuit_cell(circuit, link->source),
                           passage->switches);
    for (uint32_t step = 0; step < link->length; step++) {
        if (lw_space_step(space, state, commands[step]) == LW_STEP_GOES_ON &&
            lw_space_intern(space, state) == LW_NO_ID) {
            return false;
        }
    }
    return !lw_job_should_stop(space->job);
}

bool lw_corridor_fence(lw_corridor *corridor, lw_circuit *circuit, uint32_t visit_count) {
    lw_job *job = circuit->space->job;
    qsort(corridor->passages, corridor->count, sizeof *corridor->passages, latest_first);
    bool *leads_to_win = lw_job_alloc(job, visit_count, sizeof *leads_to_win);
    uint8_t *commands = lw_job_alloc(job, corridor->passages[0].arrives, 1);
    bool fine = leads_to_win && commands;
    for (size_t i = 0; fine && i < corridor->count; i++) {
        const lw_passage *passage = &corridor->passages[i];
        if (passage->to == LW_TO_WIN || leads_to_win[passage->to]) {
            leads_to_win[passage->from] = true;
            fine = pave(circuit, passage, commands);
        }
    }
    circuit->space->fenced = true;
    lw_job_free(job, leads_to_win);
    lw_job_free(job, commands);
    return fine;
}
