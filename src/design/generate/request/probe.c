/* Finds out what kinds do by playing random commands among them, since rules need not say. */
#include "design/generate/candidate.h"

#include "base/memory.h"
#include "model/runner.h"
#include "model/story.h"

#include <stdlib.h>

enum { MOST_MAPS = 60, MAPS_PLAYED = 12, RUNS_A_MAP = 6, TICKS_A_RUN = 40, LEAST_REACH = 3 };

/* On a large map the hero would seldom meet the pieces, so they are put close together. */
static void shrink_room(lw_attempt *attempt) {
    lw_cell_list *room = &attempt->room.cells;
    lw_cell centre = room->items[lw_random_below(&attempt->random, room->count)];
    int reach = LEAST_REACH + attempt->recipe->wanted_count / 2;
    int kept = 0;
    for (int i = 0; i < room->count; i++) {
        lw_cell cell = room->items[i];
        room->items[kept] = cell;
        kept += abs(cell.x - centre.x) + abs(cell.y - centre.y) <= reach;
    }
    room->count = kept;
}

static void learn_from(lw_recipe *recipe, const lw_events *events, const lw_run *run,
                       const lw_draft *draft) {
    bool lost = run->outcome == LW_LOST;
    lw_stack underfoot = lw_draft_stack(draft, lost ? run->player : LW_NOWHERE);
    for (size_t i = 0; i < events->count; i++) {
        for (lw_verb verb = 0; verb <= LW_VERB_HAPPEN; verb++) {
            recipe->verbs_seen |= (uint32_t)lw_verb_tells(verb, &events->items[i]) << verb;
        }
    }
    for (lw_wanted *wanted = recipe->wanted; wanted < recipe->wanted + recipe->wanted_count;
         wanted++) {
        for (const lw_event *event = events->items; event < events->items + events->count;
             event++) {
            bool is_its = event->kind == wanted->kind;
            wanted->moves |= is_its && event->type == LW_EVENT_MOVE;
            wanted->is_avoided |=
                event->type == LW_EVENT_DEATH && lw_event_agent(event) == wanted->kind;
            /* Where the rules name no killer, it is whatever stirred, or lay where the hero fell.
             */
            wanted->is_avoided |= lost && is_its && event->tick + 1 == run->tally.ticks;
        }
        for (int i = 0; i < underfoot.count; i++) {
            wanted->is_avoided |= underfoot.pieces[i]->kind == wanted->kind;
        }
    }
}

static lw_status play_at_random(lw_recipe *recipe, lw_attempt *attempt, const lw_level *level) {
    lw_runner runner;
    lw_status status =
        lw_runner_open(&runner, lw_level_model(level), false, attempt->job, attempt->error);
    runner.shows = true;
    for (int run = 0; status <= LW_NO && run < RUNS_A_MAP; run++) {
        uint8_t walk[TICKS_A_RUN];
        for (int i = 0; i < TICKS_A_RUN; i++) {
            walk[i] = (uint8_t)lw_random_below(&attempt->random, runner.model->palette_size);
        }
        attempt->events.count = 0;
        status = lw_runner_play(&runner, (lw_commands){walk, TICKS_A_RUN}, &attempt->events,
                                attempt->error);
        if (status <= LW_NO && attempt->events.count) {
            learn_from(recipe, &attempt->events, &runner.run, lw_level_draft(level));
        }
    }
    lw_runner_close(&runner);
    return status == LW_NO ? LW_OK : status;
}

static lw_status try_map(lw_recipe *recipe, lw_attempt *attempt, lw_candidate *candidate,
                         bool crowded) {
    LW_TRY(lw_lay_out_room(attempt, candidate));
    if (crowded) {
        shrink_room(attempt);
    }
    LW_TRY(lw_furnish(attempt, candidate));
    LW_TRY(lw_candidate_load(attempt, candidate));
    return play_at_random(recipe, attempt, candidate->level);
}

lw_status lw_probe(lw_recipe *recipe, lw_job *job, lw_level **level, lw_error *error) {
    lw_attempt attempt = {
        .recipe = recipe, .job = job, .error = error, .events = {.without_looks = true}};
    lw_fail(error, LW_E_BAD_VALUE, "the map has no room for all that is asked for");
    lw_status status = LW_NO;
    int played = 0;
    for (int i = 0; status <= LW_NO && i < MOST_MAPS && played < MAPS_PLAYED; i++) {
        lw_candidate candidate = {0};
        /* Some games accept little but what is like their own levels. */
        attempt.from_sample =
            !played && i >= MOST_MAPS - MAPS_PLAYED && lw_may_begin_as_sample(recipe);
        status = try_map(recipe, &attempt, &candidate, i < MOST_MAPS / 2);
        if (status == LW_OK && !played++) {
            lw_level_destroy(*level);
            *level = candidate.level;
            candidate.level = NULL;
        }
        lw_candidate_release(&candidate);
    }
    lw_events_release(&attempt.events);
    return status == LW_NO && played ? LW_OK : status;
}
