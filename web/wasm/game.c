/* One level being played. */
#include "base/clock.h"
#include "base/memory.h"
#include "calls.h"
#include "explain.h"
#include "scene.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* These calls run on the page's own thread, so each may take only so long. */
#define SECONDS_A_CALL 4.0

typedef struct session {
    lw_level *level;
    lw_job *job;
    lw_game *game;
    web_scene scene;
    double deadline;
} session;

static bool in_time(void *user, const lw_progress *progress) {
    (void)progress;
    return lw_now() < ((session *)user)->deadline;
}

static session *resume(const web_call *call) {
    session *open = web_handle(call, 0);
    open->deadline = lw_now() + SECONDS_A_CALL;
    return open;
}

static void close_session(session *open) {
    lw_scene_destroy(open->scene.scene);
    lw_game_destroy(open->game);
    lw_job_destroy(open->job);
    lw_level_destroy(open->level);
    free(open);
}

static bool facing_matters(const lw_level *level) {
    const lw_level_info *info = lw_level_about(level);
    lw_look hero = lw_state_actor(level, lw_level_start(level), info->actor_count - 1);
    if (!hero.kind) {
        return false;
    }
    bool matters = hero.direction != LW_UP;
    for (int i = 0; i < info->palette_size; i++) {
        matters |= info->palette[i].kind->turn || info->palette[i].kind->direction == LW_AHEAD;
    }
    for (int i = 0; i < info->width * info->height && !matters; i++) {
        const lw_part *tile = lw_level_tile(level, lw_cell_at(i % info->width, i / info->width));
        matters = tile && tile->kind->flags & LW_TURNS_PLAYER;
    }
    return matters;
}

lw_status web_game_open(web_call *call) {
    session *open = calloc(1, sizeof *open);
    if (!open) {
        return lw_fail_memory(call->error);
    }
    lw_job_options options = web_job_options();
    options.on_progress = in_time;
    options.user = open;
    lw_status status = web_level(call, 0, &open->level);
    if (status == LW_OK) {
        open->job = lw_job_create(&options);
        open->game = open->job ? lw_game_create(open->level, open->job) : NULL;
        status = open->game ? web_scene_open(&open->scene, open->level, call->error)
                            : lw_fail_memory(call->error);
    }
    if (status != LW_OK) {
        close_session(open);
        return status;
    }
    lw_json_object(call->json, NULL);
    web_json_handle(call->json, "handle", open);
    lw_json_level(call->json, "level", open->level);
    web_json_ground(call->json, "ground", &open->scene);
    lw_json_bool(call->json, "turns", facing_matters(open->level));
    lw_json_int(call->json, "clock", lw_level_clock(open->level));
    web_json_legend(call->json, open->level);
    web_json_rhythms(call->json, open->level);
    lw_json_end_object(call->json);
    return LW_OK;
}

lw_status web_game_close(web_call *call) {
    close_session(web_handle(call, 0));
    return LW_OK;
}

static lw_status write_plans(lw_json *json, const lw_game_view *view, lw_error *error) {
    lw_json_array(json, "plans");
    for (int actor = 0; actor < lw_level_about(view->level)->actor_count; actor++) {
        lw_look look = lw_state_actor(view->level, view->state, actor);
        if (!look.kind || look.kind->role != LW_VILLAGER || view->outcome != LW_UNFINISHED) {
            continue;
        }
        lw_cell *cells = NULL;
        size_t count = 0;
        lw_status status =
            lw_villager_plan(view->context, view->state, actor, &cells, &count, error);
        if (status > LW_NO) {
            return status;
        }
        lw_json_object(json, NULL);
        lw_json_int(json, "actor", actor);
        lw_json_cells(json, "cells", cells, count);
        lw_json_end_object(json);
        lw_free(cells);
    }
    lw_json_end_array(json);
    return LW_OK;
}

static lw_status write_view(web_call *call, session *open) {
    lw_game_view view = lw_game_now(open->game);
    lw_json *json = call->json;
    char why[320], hash[20];
    lw_outcome_describe(view.level, view.outcome, view.events, view.event_count, why, sizeof why);
    snprintf(hash, sizeof hash, "%016" PRIx64, lw_state_hash(view.level, view.state));
    lw_json_object(json, NULL);
    lw_json_int(json, "tick", view.tally.ticks);
    lw_json_int(json, "spent", view.tally.spent);
    lw_json_int(json, "length", view.length);
    lw_json_string(json, "outcome", lw_outcome_name(view.outcome));
    lw_json_string(json, "why", why);
    lw_json_string(json, "message", lw_game_message(open->game));
    lw_json_string(json, "hash", hash);
    lw_json_array(json, "commands");
    for (size_t i = 0; i < view.command_count; i++) {
        lw_json_int(json, NULL, view.commands[i]);
    }
    lw_json_end_array(json);
    web_json_follow(json, &open->scene, &view);
    lw_json_standing(json, "standing", view.level, view.state);
    lw_json_events(json, "events", view.level, view.events, view.event_count);
    LW_TRY(write_plans(json, &view, call->error));
    lw_json_end_object(json);
    return LW_OK;
}

/* The beat comes in thousandths. */
lw_status web_game_frame(web_call *call) {
    web_json_frame(call->json, NULL, &resume(call)->scene, (double)web_int(call, 1) / 1000);
    return LW_OK;
}

lw_status web_game_restart(web_call *call) {
    session *open = resume(call);
    lw_commands commands;
    LW_TRY(web_commands(call, 1, open->level, &commands));
    lw_status status = lw_game_restart(open->game, commands.items, commands.count, call->error);
    if (lw_level_about(open->level)->mode == LW_MODE_WALK) {
        for (size_t i = 0; i < commands.count && status == LW_OK; i++) {
            status = lw_game_play(open->game, commands.items[i], call->error);
        }
    }
    lw_commands_release(&commands);
    LW_TRY(status > LW_NO ? status : lw_game_seek(open->game, 0, call->error));
    return write_view(call, open);
}

lw_status web_game_seek(web_call *call) {
    session *open = resume(call);
    LW_TRY(lw_game_seek(open->game, web_int(call, 1), call->error));
    return write_view(call, open);
}

lw_status web_game_play(web_call *call) {
    session *open = resume(call);
    LW_TRY(lw_game_play(open->game, (int)web_int(call, 1), call->error));
    return write_view(call, open);
}

lw_status web_game_pass_time(web_call *call) {
    session *open = resume(call);
    LW_TRY(lw_game_pass_time(open->game, call->error));
    return write_view(call, open);
}

lw_status web_game_undo(web_call *call) {
    session *open = resume(call);
    LW_TRY(lw_game_undo(open->game, call->error));
    return write_view(call, open);
}

static lw_cell cell_argument(const web_call *call) {
    return lw_cell_at((int)web_int(call, 1), (int)web_int(call, 2));
}

lw_status web_game_path(web_call *call) {
    lw_game_view view = lw_game_now(resume(call)->game);
    lw_origin origin = {view.state, view.tally};
    lw_quiet_path path;
    lw_status status =
        lw_quiet_path_find(view.level, &origin, cell_argument(call), call->job, &path, call->error);
    lw_json_object(call->json, NULL);
    lw_json_array(call->json, "commands");
    for (size_t i = 0; i < path.commands.count; i++) {
        lw_json_int(call->json, NULL, path.commands.items[i]);
    }
    lw_json_end_array(call->json);
    lw_json_string(call->json, "reason", path.reason);
    lw_json_cell(call->json, "obstacle", path.obstacle);
    lw_json_end_object(call->json);
    lw_quiet_path_release(&path);
    return status;
}

lw_status web_game_ask(web_call *call) {
    lw_game_view view = lw_game_now(resume(call)->game);
    return web_json_cell(call->json, view.level, view.state, cell_argument(call), call->error);
}

lw_status web_game_routine(web_call *call) {
    lw_game_view view = lw_game_now(resume(call)->game);
    lw_events routine = {.without_looks = true};
    lw_status status = lw_routine_find(view.level, view.state, call->job, &routine, call->error);
    lw_json_events(call->json, NULL, view.level, routine.items, routine.count);
    lw_events_release(&routine);
    return status;
}
