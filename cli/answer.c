#include "answer.h"

#include "files/level_files.h"

lw_status cli_load_subject(cli_app *app) {
    LW_TRY(cli_load_level(app, app->args[0], &app->level));
    app->request.level = app->level;
    return LW_OK;
}

lw_status cli_show_report(cli_app *app, const lw_report *report, cli_teller *tell, void *user) {
    cli_clear_progress(app);
    if (!report->has_findings) {
        return LW_OK;
    }
    return app->json ? cli_print_json(app, lw_report_json(report), LW_OK) : tell(app, report, user);
}

lw_status cli_report_served(cli_app *app, const char *path, lw_status status,
                            const lw_error *error) {
    return status == LW_INVALID && error->code == LW_E_ARGUMENT
               ? cli_misuse(app, "%s", error->message)
               : cli_report(app, path, status, error);
}

lw_status cli_answer(cli_app *app, cli_teller *tell, void *user) {
    lw_report report;
    lw_error error;
    lw_status status = lw_serve(&app->request, app->job, &report, &error);
    lw_status shown = cli_show_report(app, &report, tell, user);
    lw_report_release(&report);
    LW_TRY(shown);
    return cli_report_served(app, app->arg_count ? app->args[0] : NULL, status, &error);
}
