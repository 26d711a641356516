/* What a request is about. */
#include "service/request.h"

lw_status lw_request_need_level(const lw_request *request, lw_error *error) {
    return request->level ? LW_OK
                          : lw_fail(error, LW_E_ARGUMENT, "%s needs a level", request->name);
}

lw_status lw_report_find_model(lw_report *report, lw_error *error) {
    const lw_request *request = &report->request;
    const lw_level *level = request->game ? lw_game_now(request->game).level : request->level;
    report->model = level ? lw_level_model(level) : request->model;
    return report->model ? LW_OK : lw_request_need_level(request, error);
}
