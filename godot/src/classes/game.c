#include "classes/game.h"

#include "loopwright/json.h"
#include "loopwright/quiet_path.h"
#include "own_rules/host.h"
#include "own_rules/ruleset.h"

#include <stdlib.h>
#include <string.h>

enum { SENTENCE = 320 };

static void release(void *instance) {
    gd_game *self = instance;
    gd_scene_close(&self->scene);
    lw_game_destroy(self->game);
    lw_job_destroy(self->job);
    gd_lease_close(&self->lease);
    gd_loaded_release(self->loaded);
    *self = (gd_game){.base = self->base};
}

static lw_status begin(gd_game *self, gd_value level, const char *loop, lw_error *error) {
    LW_TRY(gd_level_borrow(level, &self->loaded, error));
    LW_TRY(gd_lease_open(&self->lease, self->loaded, error));
    const lw_level *played = self->lease.level;
    self->job = lw_job_create(NULL);
    self->game = self->job ? lw_game_create(played, self->job) : NULL;
    if (!self->game || !gd_scene_open(&self->scene, played, gd_get(level, gd_text("theme")))) {
        return lw_fail_memory(error);
    }
    if (!*loop) {
        return LW_OK;
    }
    if (lw_level_about(played)->mode == LW_MODE_WALK) {
        return lw_fail(error, LW_E_ARGUMENT, "a level in walk mode takes its commands in tick()");
    }
    lw_commands commands;
    LW_TRY(lw_commands_read(played, loop, &commands, error));
    lw_status status = lw_game_restart(self->game, commands.items, commands.count, error);
    lw_commands_release(&commands);
    return status;
}

static gd_value start(void *instance, const gd_value *arguments) {
    gd_game *self = instance, fresh = {.base = self->base};
    lw_error error;
    const char *loop = gd_to_chars(GD_CALL(gd_text(" "), "join", arguments[1]));
    lw_status status = begin(&fresh, arguments[0], loop, &error);
    release(status == LW_OK ? self : &fresh);
    if (status == LW_OK) {
        *self = fresh;
    }
    return gd_error_code(status, NULL, &error);
}

static lw_status move_live_rules(void *user, lw_error *error) {
    const gd_game *self = user;
    const gd_model_rules *rules = gd_model_rules_of(self->lease.level);
    const uint32_t *state = lw_game_now(self->game).state;
    return rules ? gd_machine_travel(rules->machine, *state, error) : LW_OK;
}

/* Brings the scene, and any objects that live rules have, up to the game, by way of the latest tick
 * or in one jump. */
static void follow(gd_game *self, bool animates) {
    lw_game_view view = lw_game_now(self->game);
    if (self->scene.scene && !lw_scene_advance(self->scene.scene, view.state, view.events,
                                               animates ? view.event_count : 0)) {
        lw_scene_destroy(self->scene.scene);
        self->scene.scene = NULL;
    }
    gd_host_call(move_live_rules, self);
}

/* False, after saying so, if the game has not been started. */
static bool look(const gd_game *self, lw_game_view *view) {
    if (!self->game) {
        gd_refuse(GD_FAILED, "the game has no level; call start() first");
        return false;
    }
    *view = lw_game_now(self->game);
    return true;
}

static lw_status play(gd_game *self, const char *name, lw_error *error) {
    if (!*name) {
        return lw_game_step(self->game, error);
    }
    lw_commands commands;
    LW_TRY(lw_commands_read(self->lease.level, name, &commands, error));
    lw_status status = commands.count == 1
                           ? lw_game_play(self->game, commands.items[0], error)
                           : lw_fail(error, LW_E_ARGUMENT, "a tick takes one command");
    lw_commands_release(&commands);
    return status;
}

static gd_value tick(void *instance, const gd_value *arguments) {
    gd_game *self = instance;
    lw_game_view view;
    if (!look(self, &view)) {
        return GD_NIL;
    }
    lw_error error;
    lw_status status = play(self, gd_to_chars(arguments[0]), &error);
    follow(self, status == LW_OK);
    if (status > LW_NO) {
        gd_print_failure(NULL, &error);
    }
    gd_report built;
    lw_json *json = gd_report_begin(&built);
    if (status == LW_OK) {
        view = lw_game_now(self->game);
        lw_json_events(json, NULL, view.level, view.events, view.event_count);
    }
    return gd_typed_array(GD_TYPE(DICTIONARY), gd_report_end(&built));
}

static gd_value seek(void *instance, const gd_value *arguments) {
    gd_game *self = instance;
    lw_game_view view;
    lw_error error;
    if (!look(self, &view)) {
        return GD_NIL;
    }
    if (lw_game_seek(self->game, LW_MAX(gd_to_int(arguments[0]), 0), &error) > LW_NO) {
        gd_print_failure(NULL, &error);
    }
    follow(self, false);
    return gd_bool(lw_game_now(self->game).tally.ticks != view.tally.ticks);
}

static gd_value undo(void *instance, const gd_value *arguments) {
    lw_game_view view;
    return look(instance, &view) ? seek(instance, (gd_value[]){gd_int(view.tally.ticks - 1)})
                                 : GD_NIL;
}

static gd_value get_tick(void *instance, const gd_value *arguments) {
    lw_game_view view;
    return look(instance, &view) ? gd_int(view.tally.ticks) : GD_NIL;
}

static gd_value get_spent(void *instance, const gd_value *arguments) {
    lw_game_view view;
    return look(instance, &view) ? gd_int(view.tally.spent) : GD_NIL;
}

static gd_value get_outcome(void *instance, const gd_value *arguments) {
    lw_game_view view;
    return look(instance, &view) ? gd_int(view.outcome) : GD_NIL;
}

static gd_value describe_outcome(void *instance, const gd_value *arguments) {
    lw_game_view view;
    char text[SENTENCE] = "";
    if (look(instance, &view)) {
        lw_outcome_describe(view.level, view.outcome, view.events, view.event_count, text,
                            sizeof text);
    }
    return gd_text(text);
}

static gd_value get_player_cell(void *instance, const gd_value *arguments) {
    lw_game_view view;
    return gd_cell(look(instance, &view) ? view.hero : LW_NOWHERE);
}

static gd_machine *machine_of(const gd_game *self) {
    const gd_model_rules *rules = self->game ? gd_model_rules_of(self->lease.level) : NULL;
    return rules ? rules->machine : NULL;
}

static gd_value get_rules(void *instance, const gd_value *arguments) {
    const gd_machine *machine = machine_of(instance);
    return machine ? machine->object : GD_NIL;
}

static gd_value get_state(void *instance, const gd_value *arguments) {
    const gd_game *self = instance;
    gd_machine *machine = machine_of(self);
    return machine ? gd_machine_state(machine, *(const uint32_t *)lw_game_now(self->game).state)
                   : GD_NIL;
}

static gd_value find_quiet_path(void *instance, const gd_value *arguments) {
    const gd_game *self = instance;
    lw_game_view view;
    if (!look(self, &view)) {
        return GD_NIL;
    }
    lw_quiet_path path = {0};
    lw_error error;
    lw_job *job = lw_job_create(NULL);
    lw_origin now = {view.state, view.tally};
    lw_status status =
        view.outcome != LW_UNFINISHED ? lw_fail(&error, LW_E_ARGUMENT, "the game has ended")
        : job ? lw_quiet_path_find(view.level, &now, gd_to_cell(arguments[0]), job, &path, &error)
              : lw_fail_memory(&error);
    gd_report built;
    lw_json *json = gd_report_begin(&built);
    lw_json_object(json, NULL);
    lw_json_string(json, "reason", path.reason);
    lw_json_array(json, "commands");
    for (size_t i = 0; i < path.commands.count; i++) {
        lw_json_string(json, NULL,
                       lw_level_model(view.level)->commands[path.commands.items[i]].name);
    }
    lw_json_end_array(json);
    lw_json_end_object(json);
    lw_quiet_path_release(&path);
    lw_job_destroy(job);
    return gd_answer(status, gd_report_end(&built), &error);
}

static gd_value report(const gd_game *self,
                       void (*write)(lw_json *json, const char *key, const lw_level *level,
                                     const void *state)) {
    lw_game_view view;
    gd_report built;
    lw_json *json = gd_report_begin(&built);
    if (look(self, &view)) {
        write(json, NULL, view.level, view.state);
    }
    return gd_report_end(&built);
}

static gd_value get_board(void *instance, const gd_value *arguments) {
    return report(instance, lw_json_board);
}

static gd_value get_standing(void *instance, const gd_value *arguments) {
    return report(instance, lw_json_standing);
}

static gd_value get_beats(void *instance, const gd_value *arguments) {
    const gd_game *self = instance;
    lw_game_view view;
    return look(self, &view) && self->scene.scene
               ? gd_int((int64_t)(lw_scene_beats(self->scene.scene) + 0.5))
               : GD_NIL;
}

static gd_value get_sprites(void *instance, const gd_value *arguments) {
    const gd_game *self = instance;
    lw_game_view view;
    if (!look(self, &view) || !self->scene.scene) {
        return GD_NIL;
    }
    double time = gd_to_float(arguments[0]);
    return gd_sprites_of(&self->scene, time >= 0 && time < 1
                                           ? time * lw_scene_beats(self->scene.scene)
                                           : LW_AT_REST);
}

/* These methods may come to call a script, which may call back or free the game. */
static gd_value alone(gd_method *method, gd_game *self, const gd_value *arguments) {
    if (self->is_busy) {
        gd_refuse(GD_ERR_BUSY, "a game's rules cannot use the game while it calls them");
        return GD_NIL;
    }
    gd_object(self->base.object);
    self->is_busy = true;
    gd_value result = method(self, arguments);
    self->is_busy = false;
    return result;
}

#define GUARDED(method)                                                                            \
    static gd_value guarded_##method(void *instance, const gd_value *arguments) {                  \
        return alone(method, instance, arguments);                                                 \
    }
GUARDED(start)
GUARDED(tick)
GUARDED(undo)
GUARDED(seek)
GUARDED(get_board)
GUARDED(find_quiet_path)

static const gd_member members[] = {
    {"const OUTCOME_UNFINISHED: Outcome = 0", .help = "The run goes on."},
    {"const OUTCOME_WON: Outcome = 1", .help = "Every goal is met."},
    {"const OUTCOME_PLAYER_DIED: Outcome = 2", .help = "The player was killed."},
    {"const OUTCOME_VILLAGER_DIED: Outcome = 3", .help = "A villager was killed."},
    {"const OUTCOME_BUDGET_EXHAUSTED: Outcome = 4", .help = "The budget ran out."},
    {"const OUTCOME_TIMED_OUT: Outcome = 5", .help = "The tick limit was reached."},
    {"const OUTCOME_STUCK: Outcome = 6", .help = "The loop is proved never to win."},
    {"const OUTCOME_CUT_SHORT: Outcome = 7", .help = "Memory ran out before the run ended."},
    {"const OUTCOME_LOST: Outcome = 8", .help = "A script or a PuzzleScript rule lost the run."},
    {"func start(level: LoopwrightLevel, loop: PackedStringArray = PackedStringArray()) -> Error",
     "Begins a level afresh; in loop mode, with the commands to repeat. A failure leaves the game "
     "as it was.",
     .method = guarded_start},
    {"func tick(command: String = \"\") -> Array[Dictionary]",
     "Plays one tick: in walk mode this command, and with none the loop's next or the next that "
     "was undone. Returns its events, or none if the run has ended. Each has a type, tick and "
     "phase, and where they apply actor, other, from, to, direction, name, value, cause and text.",
     .method = guarded_tick},
    {"func undo() -> bool", "Goes back one tick. Returns false at the start.",
     .method = guarded_undo},
    {"func seek(tick: int) -> bool",
     "Goes to the moment after so many ticks, or as near as it can. Returns whether it moved.",
     .method = guarded_seek},
    {"func get_tick() -> int", "How many ticks have been played.", .method = get_tick},
    {"func get_spent() -> int", "How much of the budget has been used.", .method = get_spent},
    {"func get_outcome() -> LoopwrightGame.Outcome", "How the run stands.", .method = get_outcome},
    {"func describe_outcome() -> String", "The same in English, with its cause.",
     .method = describe_outcome},
    {"func get_player_cell() -> Vector2i",
     "Where the hero stands; (-1, -1) once dead, or if the rules do not say.",
     .method = get_player_cell},
    {"func find_quiet_path(to: Vector2i) -> Dictionary",
     "For click-to-walk that never solves the puzzle: the [code]commands[/code] that reach a cell "
     "with nothing happening before the last, or the [code]reason[/code] that there are none.",
     .method = guarded_find_quiet_path},
    {"func get_rules() -> LoopwrightRules",
     "The instance of the level's [member LoopwrightLevel.rules] that this game is played on, or "
     "null.",
     .method = get_rules},
    {"func get_state() -> Variant", "The state of those rules now, or null.", .method = get_state},
    {"func get_board() -> Dictionary",
     "For drawing with your own art: [code]looks[/code] (kind, variant, direction, mark), "
     "[code]tiles[/code] (an index into those for each cell, row by row; -1 for void) and "
     "[code]actors[/code] (a look with a cell for each; null once gone).",
     .method = guarded_get_board},
    {"func get_standing() -> Dictionary",
     "[code]goals[/code] (whether each is met), [code]aims[/code] (where each command points now) "
     "and [code]counters[/code].",
     .method = get_standing},
    {"func get_sprites(time: float = 1.0) -> PackedFloat32Array",
     "How to draw the game at a [param time] from 0 to 1 through the latest [method tick]. See "
     "[LoopwrightSprites].",
     .method = get_sprites},
    {"func get_beats() -> int", "How long that animation is, to the nearest step of an actor.",
     .method = get_beats},
    {0},
};

_Static_assert(LW_WON == 1 && LW_LOST == 8, "the constants above are lw_outcome's");

const gd_class gd_game_class = {
    .name = "LoopwrightGame",
    .parent = "RefCounted",
    .brief = "A level being played, with undo.",
    .help = "Call [method start], and then [method tick] until [method get_outcome] changes. The "
            "events are all that is needed to animate a tick.",
    .size = sizeof(gd_game),
    .release = release,
    .members = members,
};
