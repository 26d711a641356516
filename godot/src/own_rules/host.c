#include "own_rules/host.h"

#include "own_rules/script/relay.h"

/* Across frames a tick takes real time, so rules that show no need of them get only so many. */
enum { TICKS_ACROSS_FRAMES = 24, PLAYS_ACROSS_FRAMES = 200 };

#define ALL_PLAYS UINT32_MAX

static _Thread_local gd_host *current;

gd_host *gd_host_now(void) {
    return current;
}

gd_host *gd_host_set(gd_host *host) {
    gd_host *former = current;
    current = host;
    return former;
}

typedef struct errand {
    gd_work *work;
    void *user;
    lw_error *error;
    lw_status status;
} errand;

/* The script may start a search or a game of its own, which this host has no part in. */
static bool run_errand(void *user) {
    errand *self = user;
    gd_host *host = gd_host_set(NULL);
    self->status = self->work(self->user, self->error);
    gd_host_set(host);
    return true;
}

lw_status gd_call_on_main(gd_work *work, void *user, lw_error *error) {
    errand self = {work, user, error, LW_OK};
    gd_relay_send(run_errand, &self);
    return self.status;
}

static lw_status call_here(gd_work *work, void *user, lw_error *error) {
    size_t mark = gd_pool_mark();
    lw_status status = work(user, error);
    gd_pool_drain(mark);
    return status;
}

static lw_status refuse_frames(lw_error *error, const char *advice) {
    lw_error cause = *error;
    return lw_fail(error, LW_E_RULES, "%s, so frames must pass between commands; %s", cause.message,
                   advice);
}

static lw_status record(lw_status status, lw_error *error) {
    gd_host *host = current;
    if (status > LW_NO && !host) {
        if (error->code == GD_E_NEEDS_FRAMES) {
            refuse_frames(error, "play such rules in their own scene");
        }
        gd_print_failure(NULL, error);
    } else if (status > LW_NO && host->status == LW_OK) {
        host->status = status;
        host->failure = *error;
        lw_job_stop(host->job, LW_E_RULES);
    }
    return status;
}

lw_status gd_host_call(gd_work *work, void *user) {
    lw_error error;
    bool is_paced = current && current->is_paced;
    return record((is_paced ? call_here : gd_call_on_main)(work, user, &error), &error);
}

static lw_status end_machine(void *machine, lw_error *error) {
    gd_machine_end(machine);
    return LW_OK;
}

bool gd_host_end(gd_machine *machine) {
    gd_host_call(end_machine, machine);
    return gd_to_bool(machine->rules->remembers_steps) && (!current || current->status == LW_OK);
}

static lw_status destroy_machine(void *machine, lw_error *error) {
    gd_machine_destroy(machine);
    return LW_OK;
}

void gd_host_destroy(gd_machine *machine) {
    if (machine->has_begun) {
        gd_host_end(machine);
    }
    gd_call_on_main(destroy_machine, machine, NULL);
}

/* ---- Searching ---- */

typedef struct inquiry {
    gd_machine *machine;
    gd_audit audit;
} inquiry;

static lw_status audit(void *user, lw_error *error) {
    inquiry *self = user;
    gd_machine_watch(self->machine);
    lw_status status = gd_machine_audit(self->machine, &self->audit, error);
    self->machine->is_watching = false;
    return status;
}

static void check_findings(gd_host *host, gd_machine *machine, gd_audit found) {
    inquiry self = {machine, found};
    bool may_use_frames = (machine->is_live || host->is_paced) &&
                          gd_to_int(machine->rules->frames) != GD_FRAMES_NEVER;
    self.audit.most_plays = ALL_PLAYS;
    self.audit.ticks = LW_MAX(host->spot_checks, may_use_frames ? TICKS_ACROSS_FRAMES : 0);
    if (!host->is_paced && self.audit.ticks) {
        gd_host_call(audit, &self);
    }
    if (may_use_frames && gd_on_worker() && host->status == LW_OK) {
        lw_error error;
        self.audit.ticks = TICKS_ACROSS_FRAMES;
        self.audit.most_plays = host->is_paced ? ALL_PLAYS : PLAYS_ACROSS_FRAMES;
        record(call_here(audit, &self, &error), &error);
    }
}

typedef struct trial {
    gd_machine *machine;
    int command;
} trial;

static lw_status open_trial(void *user, lw_error *error) {
    const trial *self = user;
    return gd_machine_open_trial(self->machine, self->command, error);
}

static lw_status close_trial(void *machine, lw_error *error) {
    return gd_machine_close_trial(machine, error);
}

/* A deferred move must be noticed before any command is undone in the frame that it was given in,
 * or it would land on the state that the undo has restored. */
static void look_for_deferred_moves(const gd_host *host, gd_machine *machine) {
    for (trial each = {machine, 0}; each.command < machine->palette.count; each.command++) {
        lw_error error;
        if (host->status == LW_OK && *machine->palette.commands[each.command].name &&
            !gd_machine_edge(machine, machine->start, each.command) &&
            gd_host_call(open_trial, &each) == LW_OK &&
            record(gd_frames_pass_one(&error), &error) == LW_OK) {
            gd_host_call(close_trial, machine);
        }
    }
}

static lw_status ask_running(void *running, lw_error *error) {
    *(int64_t *)running = gd_motion_now().running;
    return LW_OK;
}

static int64_t count_running(void) {
    int64_t running = 0;
    gd_call_on_main(ask_running, &running, NULL);
    return running;
}

static lw_status attempt(gd_host *host, gd_machine *machine, gd_search *search, void *user,
                         lw_error *error) {
    gd_audit found = {0};
    bool may_be_late =
        machine->is_live && !host->is_paced && gd_to_int(machine->rules->frames) == GD_FRAMES_AUTO;
    int64_t before = may_be_late ? count_running() : 0;
    if (may_be_late && gd_on_worker()) {
        look_for_deferred_moves(host, machine);
    }
    lw_status status = host->status == LW_OK ? search(user, &found, error) : host->status;
    /* Only the winning move may start it, and no sample of steps is sure to have that move. */
    if (status == LW_NO && host->status == LW_OK && may_be_late &&
        (machine->leaves_objects || count_running() > before)) {
        return lw_fail(error, GD_E_NEEDS_FRAMES,
                       "a command leaves a timer or another object behind, and `frames` is not "
                       "FRAMES_NEVER");
    }
    if (status <= LW_NO && host->status == LW_OK) {
        check_findings(host, machine, found);
    }
    if (host->status != LW_OK) {
        *error = host->failure;
        return host->status;
    }
    /* A hero that cannot move at all is rarer than a move that has not been waited for. */
    if (status == LW_NO && machine->is_live && machine->plays && machine->states.count == 1 &&
        gd_to_int(machine->rules->frames) != GD_FRAMES_NEVER) {
        return lw_fail(error, LW_E_RULES,
                       "no command changes the rules' _key(). If moves take time, use start(), and "
                       "have _execute() await any timer; if none can be made, set `frames` to "
                       "FRAMES_NEVER");
    }
    return status;
}

static lw_status restart_paced(void *machine, lw_error *error) {
    return gd_machine_restart_paced(machine, error);
}

static lw_status is_in_editor(void *user, lw_error *error) {
    return gd_to_bool(gd_ask(gd_singleton("Engine"), "is_editor_hint")) ? LW_OK : LW_NO;
}

lw_status gd_host_search(gd_machine *machine, gd_search *search, void *user, lw_error *error) {
    gd_host *host = current;
    if (!machine) {
        return search(user, &(gd_audit){0}, error);
    }
    machine->most_states = host->most_states;
    int64_t frames = gd_to_int(machine->rules->frames);
    lw_status status = frames == GD_FRAMES_ALWAYS
                           ? lw_fail(error, GD_E_NEEDS_FRAMES, "`frames` is FRAMES_ALWAYS")
                       : frames == GD_FRAMES_AUTO && (machine->is_physical || machine->is_paced)
                           ? lw_fail(error, GD_E_NEEDS_FRAMES, "the rules use physics or await")
                           : attempt(host, machine, search, user, error);
    bool needs_frames = status == LW_INVALID && error->code == GD_E_NEEDS_FRAMES;
    bool may_need_frames = status == LW_INVALID && error->code == GD_E_DIFFERS &&
                           machine->is_live && frames == GD_FRAMES_AUTO;
    if (needs_frames && !gd_on_worker()) {
        return refuse_frames(error, "use start() and await `finished`");
    }
    if (needs_frames && machine->is_physical &&
        gd_call_on_main(is_in_editor, NULL, NULL) == LW_OK) {
        return refuse_frames(error, "the editor runs no physics, so use check.gd");
    }
    if (!gd_on_worker() || (!needs_frames && !may_need_frames)) {
        return status;
    }
    host->is_paced = true;
    host->status = LW_OK;
    host->job = host->jobs[1];
    lw_error failure;
    lw_status restarted = machine->is_paced ? LW_OK : call_here(restart_paced, machine, &failure);
    if (restarted == LW_OK) {
        return attempt(host, machine, search, user, error);
    }
    *error = needs_frames ? failure : *error;
    return needs_frames ? restarted : status;
}
