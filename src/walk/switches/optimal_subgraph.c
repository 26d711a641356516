#include "walk/switches/optimal_subgraph.h"

#include <stdlib.h>

bool lw_optimal_subgraph_add(lw_optimal_subgraph *subgraph, lw_job *job, lw_optimal_edge edge) {
    if (!LW_JOB_RESERVE(job, subgraph->edges, subgraph->capacity, subgraph->count + 1)) {
        return false;
    }
    subgraph->edges[subgraph->count++] = edge;
    return true;
}

static int latest_first(const void *a, const void *b) {
    uint32_t first = ((const lw_optimal_edge *)a)->arrives;
    uint32_t second = ((const lw_optimal_edge *)b)->arrives;
    return (first < second) - (first > second);
}

static bool add_states(lw_switch_graph *graph, const lw_optimal_edge *edge, uint8_t *commands) {
    lw_state_graph *states = graph->states;
    const lw_link *link = &graph->links[edge->link];
    lw_switch_graph_spell(graph, link, commands);
    void *state = lw_state_graph_copy(states, LW_ORIGIN_STATE);
    graph->declared.arrange(states->context, state, lw_switch_graph_cell(graph, link->source),
                            edge->switches);
    for (uint32_t step = 0; step < link->length; step++) {
        if (lw_state_graph_step(states, state, commands[step]) == LW_STEP_GOES_ON &&
            lw_state_graph_intern(states, state) == LW_NO_ID) {
            return false;
        }
    }
    return !lw_job_should_stop(states->job);
}

bool lw_optimal_subgraph_restrict(lw_optimal_subgraph *subgraph, lw_switch_graph *graph,
                                  uint32_t visit_count) {
    lw_job *job = graph->states->job;
    qsort(subgraph->edges, subgraph->count, sizeof *subgraph->edges, latest_first);
    bool *leads_to_win = lw_job_alloc(job, visit_count, sizeof *leads_to_win);
    uint8_t *commands = lw_job_alloc(job, subgraph->edges[0].arrives, 1);
    bool fine = leads_to_win && commands;
    for (size_t i = 0; fine && i < subgraph->count; i++) {
        const lw_optimal_edge *edge = &subgraph->edges[i];
        if (edge->to == LW_TO_WIN || leads_to_win[edge->to]) {
            leads_to_win[edge->from] = true;
            fine = add_states(graph, edge, commands);
        }
    }
    graph->states->is_restricted = true;
    lw_job_free(job, leads_to_win);
    lw_job_free(job, commands);
    return fine;
}
