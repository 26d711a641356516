#include "loopwright/hint.h"
#include "loopwright/path.h"
#include "loopwright/solve.h"

lw_status lw_par_find(const lw_level *level, lw_job *job, lw_par *par, lw_error *error) {
    const lw_level_info *info = lw_level_about(level);
    lw_status status;
    lw_par found;
    if (info->mode == LW_MODE_WALK) {
        lw_path path;
        status = lw_path_find(lw_level_model(level), NULL, job, &path, error);
        found = (lw_par){(int64_t)path.steps, -1};
        lw_path_release(&path);
    } else {
        lw_solution solution;
        lw_solve_options options = {.max_loop = info->max_loop, .best = true};
        status = lw_solve(lw_level_model(level), &options, job, &solution, error);
        found = (lw_par){solution.shortest.loop.length, solution.cheapest.cost};
        lw_solution_release(&solution);
    }
    *par = status == LW_OK ? found : (lw_par){-1, -1};
    return status;
}

unsigned lw_medals_for(lw_par par, int64_t length, int64_t cost) {
    return (length <= par.length ? LW_MEDAL_SHORTEST : 0) |
           (cost <= par.cost ? LW_MEDAL_CHEAPEST : 0);
}

unsigned lw_medals_of(const lw_level *level) {
    bool loop = lw_level_about(level)->mode == LW_MODE_LOOP;
    return LW_MEDAL_SHORTEST | (loop ? LW_MEDAL_CHEAPEST : 0);
}
