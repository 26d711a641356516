#include "search/astar.h"

lw_status lw_space_shortest(lw_space *space, lw_path *path) {
    return lw_astar(space, LW_NO_ALLOWANCE, path);
}

lw_status lw_path_find(const lw_model *model, const lw_origin *origin, lw_job *job, lw_path *path,
                       lw_error *error) {
    *path = (lw_path){0};
    lw_space space;
    lw_status status = lw_space_open(&space, model, origin, job, error);
    if (status == LW_OK) {
        status = lw_space_answer(&space, lw_space_shortest(&space, path), error);
    }
    if (status != LW_OK) {
        lw_path_release(path);
    }
    path->expanded = space.expanded;
    lw_space_close(&space);
    return status;
}
