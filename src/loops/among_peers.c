#include "loops/among_peers.h"

#include "base/peers.h"
#include "loops/routes/route_set.h"
#include "loopwright/shape.h"

#include <string.h>

/* Fewer take about as long as it does to start the peers. */
#define LOOPS_FOR_PEERS 5000000

typedef struct shards {
    const lw_model *model;
    lw_job *job;
    lw_solution *sum;
    lw_route_set routes;
} shards;

bool lw_suits_peers(const lw_model *model, const lw_solve_options *options, const lw_job *job) {
    return job && lw_has_peers(job) && model && options && options->count && !options->best &&
           !options->shard && !options->shards && options->max_loop > 0 &&
           options->max_loop <= LW_MAX_LOOP && lw_model_validate(model, NULL) == LW_OK &&
           lw_shape_loops(model, options->max_loop) >= LOOPS_FOR_PEERS;
}

/* The result is the solution, and then each route with its cells. */
static lw_status solve_shard(void *user, lw_share share, lw_job *job, lw_buffer *result,
                             lw_error *error) {
    const shards *self = user;
    lw_solve_options options = self->sum->asked;
    options.shard = share.number + 1;
    options.shards = share.of;
    lw_solution part;
    lw_status status = lw_solve(self->model, &options, job, &part, error);
    lw_buffer_add(result, &part, sizeof part);
    for (size_t i = 0; !part.more_routes && i < part.route_count; i++) {
        lw_buffer_add(result, &part.routes[i], sizeof(lw_route));
        lw_buffer_add(result, part.routes[i].cells, part.routes[i].cell_count * sizeof(lw_cell));
    }
    lw_solution_release(&part);
    return status == LW_NO ? LW_OK : status;
}

static bool add_route(shards *self, lw_route route, lw_bytes_view *result) {
    lw_cell *cells = lw_job_alloc(self->job, route.cell_count + 1, sizeof *cells);
    route.cells = cells;
    bool added = cells && lw_take_bytes(result, cells, route.cell_count * sizeof *cells) &&
                 lw_route_set_merge(&self->routes, &(lw_route_set){.routes = &route, .count = 1});
    lw_job_free(self->job, cells);
    return added;
}

static bool add_shard(void *user, lw_share share, lw_bytes_view result) {
    shards *self = user;
    lw_solution *sum = self->sum;
    lw_solution part;
    if (!lw_take_bytes(&result, &part, sizeof part)) {
        return false;
    }
    for (int length = 0; length < part.lengths; length++) {
        sum->by_length[length] += part.by_length[length];
    }
    memcpy(sum->loops, part.loops, sizeof sum->loops);
    sum->wins += part.wins;
    sum->more_routes |= part.more_routes;
    sum->method = part.method > sum->method ? part.method : sum->method;
    sum->vector = part.vector;
    bool added = true;
    for (lw_route route; added && lw_take_bytes(&result, &route, sizeof route);) {
        added = add_route(self, route, &result);
    }
    return added;
}

/* Which routes fit under the cap must not depend on the shards, so one search lists them again. It
 * ends at the cap, which is usually long before the last length. */
static lw_status list_first_routes(const lw_model *model, lw_job *job, lw_solution *sum,
                                   lw_error *error) {
    lw_solve_options options = sum->asked;
    options.count = false;
    lw_solution first;
    lw_status status = lw_solve(model, &options, job, &first, error);
    sum->routes = first.routes;
    sum->route_count = first.route_count;
    sum->shortest = first.shortest;
    sum->more_routes = true;
    return status;
}

lw_status lw_solve_among_peers(const lw_model *model, const lw_solve_options *options, lw_job *job,
                               lw_solution *solution, lw_error *error) {
    *solution = (lw_solution){.asked = *options};
    shards self = {model, job, solution, lw_route_set_of(job)};
    lw_shared_work work = {lw_shape_loops(model, options->max_loop), solve_shard, add_shard, &self};
    lw_status status = lw_divide_work(&work, job, error);
    if (status == LW_OK && (solution->more_routes || self.routes.count > options->max_routes)) {
        status = list_first_routes(model, job, solution, error);
    } else if (status == LW_OK && !lw_route_set_publish(&self.routes, solution)) {
        status = lw_job_fail(job, error);
    }
    lw_route_set_release(&self.routes);
    if (status != LW_OK) {
        lw_solution_release(solution);
        *solution = (lw_solution){.asked = *options};
        return status;
    }
    solution->lengths = options->max_loop;
    solution->finished = true;
    return solution->wins ? LW_OK : LW_NO;
}
