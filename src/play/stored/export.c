#include "loopwright/export.h"

#include "base/base64.h"
#include "base/job.h"
#include "base/json.h"
#include "loopwright/path.h"
#include "loopwright/play.h"
#include "loopwright/solve.h"

#include <string.h>

/* web/index.html has this title, and web/src/editions/game.ts looks for the scripts. */
#define TITLE "<title>Loopwright</title>"

static lw_status play_stated_solutions(const lw_level *level, lw_job *job, lw_error *error) {
    const lw_level_info *info = lw_level_about(level);
    lw_context *context = lw_context_create(level, job);
    lw_status status = context ? LW_NO : lw_fail_memory(error);
    for (int i = 0; i < info->solution_count && status == LW_NO; i++) {
        lw_run run = {0};
        lw_commands solution = info->solutions[i];
        status = lw_run_commands(context, solution.items, solution.count, NULL, &run, error);
        lw_run_release(&run);
    }
    lw_context_destroy(context);
    return status;
}

static lw_status search_for_a_win(const lw_level *level, lw_job *job, lw_error *error) {
    const lw_level_info *info = lw_level_about(level);
    if (info->mode == LW_MODE_LOOP) {
        lw_win win;
        lw_win_filter filter = {.max_loop = info->max_loop};
        return lw_first_win(lw_level_model(level), &filter, job, &win, error);
    }
    lw_best_path best = {0};
    lw_status status = lw_path_search(lw_level_model(level), NULL, &(lw_path_options){.any = true},
                                      job, &best, error);
    lw_path_release(&best.path);
    return status;
}

static bool goes_on(void *job, const lw_progress *progress) {
    (void)progress;
    return !lw_job_should_stop(job);
}

static lw_status find_a_win(const lw_level *level, lw_job *job, lw_error *error) {
    LW_TRY(lw_model_validate(lw_level_model(level), error));
    lw_job_options options = job->options;
    options.timeout_seconds = LW_EXPORT_SECONDS_A_LEVEL;
    options.on_progress = goes_on;
    options.user = job;
    lw_job *part = lw_job_create(&options);
    lw_status status = part ? play_stated_solutions(level, part, error) : lw_fail_memory(error);
    if (status == LW_NO) {
        status = search_for_a_win(level, part, error);
    }
    lw_job_destroy(part);
    return status == LW_STOPPED && lw_job_should_stop(job) ? lw_job_fail(job, error) : status;
}

lw_status lw_export_check(const lw_pack *pack, int index, const lw_registry *registry, lw_job *job,
                          lw_error *error) {
    lw_level *level;
    LW_TRY(lw_pack_load(pack, index, registry, &level, error));
    lw_status status = find_a_win(level, job, error);
    lw_level_destroy(level);
    return status;
}

/* A game of one level goes by that level's name. */
static lw_status write_title(lw_buffer *out, const lw_pack *pack, const lw_registry *registry,
                             lw_error *error) {
    lw_level *only = NULL;
    if (lw_pack_about(pack).level_count == 1) {
        LW_TRY(lw_pack_load(pack, 0, registry, &only, error));
    }
    const char *name = only ? lw_level_about(only)->name : "";
    lw_buffer_text(out, "<title>");
    lw_buffer_xml(out, *name ? name : lw_pack_about(pack).title);
    lw_buffer_text(out, "</title>\n");
    lw_level_destroy(only);
    return LW_OK;
}

static void write_theme(lw_buffer *out, const lw_theme *theme) {
    if (theme && (theme->sprites || theme->colours || theme->name_count || theme->sound_count ||
                  theme->picture.size)) {
        lw_buffer_text(out, "<script type=\"application/json\" id=\"exported-theme\">");
        lw_json json = {.out = *out};
        lw_json_theme(&json, NULL, theme);
        *out = json.out;
        lw_buffer_text(out, "</script>");
    }
}

lw_status lw_export_page(const char *page, const lw_pack *pack, const lw_registry *registry,
                         const void *deflated, size_t size, char **html, lw_error *error) {
    return lw_export_themed_page(page, pack, NULL, registry, deflated, size, html, error);
}

lw_status lw_export_themed_page(const char *page, const lw_pack *pack, const lw_theme *theme,
                                const lw_registry *registry, const void *deflated, size_t size,
                                char **html, lw_error *error) {
    *html = NULL;
    const char *place = strstr(page, TITLE);
    if (!place) {
        return lw_fail(error, LW_E_ARGUMENT, "the page is not the game's HTML");
    }
    if (!lw_pack_about(pack).level_count) {
        return lw_fail(error, LW_E_MISSING, "it has no levels");
    }
    if (!*lw_pack_about(pack).title) {
        return lw_fail(error, LW_E_MISSING, "it has no title");
    }
    lw_buffer out = {0};
    lw_buffer_add(&out, page, (size_t)(place - page));
    lw_status status = write_title(&out, pack, registry, error);
    if (status != LW_OK) {
        lw_buffer_release(&out);
        return status;
    }
    lw_buffer_text(&out, "<script type=\"application/zlib\" id=\"exported-pack\">");
    lw_base64_encode(deflated, size, &out);
    lw_buffer_text(&out, "</script>");
    write_theme(&out, theme);
    lw_buffer_text(&out, place + strlen(TITLE));
    *html = lw_buffer_take(&out);
    return *html ? LW_OK : lw_fail_memory(error);
}
