#include "walk/search/game.h"

#include "base/memory.h"
#include "model/model.h"

#include <stdlib.h>

static bool context_for(lw_searched_game *game, int thread, void **context) {
    const lw_state_graph *states = game->states;
    if (thread && !game->contexts[thread] &&
        !lw_model_open(states->model, states->job, &game->contexts[thread])) {
        return false;
    }
    *context = thread ? game->contexts[thread] : states->context;
    return true;
}

static void list_ticks(void *rules, int thread, const void *state, lw_moves *moves) {
    lw_searched_game *game = rules;
    const lw_model *model = game->states->model;
    void *context;
    if (!context_for(game, thread, &context)) {
        return;
    }
    for (int i = 0; i < game->moves.command_count; i++) {
        int command = game->moves.commands[i];
        moves->from.command = (unsigned)command & 0xf;
        uint8_t *next = lw_moves_append(moves, 1);
        if (!next) {
            return;
        }
        lw_copy_state(next, state, model->state_size);
        lw_step result = model->step(context, next, command);
        moves->count -= result != LW_STEP_GOES_ON || lw_same_state(next, state, model->state_size);
        if (result == LW_STEP_WON) {
            moves->cell = model->cell ? model->cell(context, next) : LW_NOWHERE;
            lw_moves_add_win(moves, 1);
            return;
        }
        if (result == LW_STEP_STOPPED) {
            lw_job_stop(moves->job, LW_E_RULES);
            return;
        }
    }
}

static lw_bounds bound_ticks(void *rules, int thread, const void *state) {
    lw_searched_game *game = rules;
    void *context;
    bool is_open = context_for(game, thread, &context);
    return (lw_bounds){is_open ? lw_model_bound(game->states->model, context, state) : 1, 0};
}

static lw_bounds guess_ticks(void *rules, int thread, const void *state) {
    lw_searched_game *game = rules;
    lw_bounds bounds = bound_ticks(rules, thread, state);
    void *context;
    if (bounds.ahead != LW_NEVER && context_for(game, thread, &context)) {
        uint32_t guess = game->states->model->guess(context, state);
        bounds.ahead = LW_MAX(bounds.ahead, guess);
    }
    return bounds;
}

bool lw_searched_game_open(lw_searched_game *game, lw_state_graph *states, bool for_any_win) {
    const lw_model *model = states->model;
    *game = (lw_searched_game){.states = states,
                               .threads = model->thread_safe ? lw_job_threads(states->job) : 1};
    game->is_abridged =
        model->abridge &&
        model->abridge(states->context, lw_state_graph_copy(states, LW_ORIGIN_STATE), for_any_win,
                       &game->moves);
    if (!game->is_abridged) {
        game->moves =
            (lw_abridgement){.rules = game,
                             .state_size = model->state_size,
                             .start = states->origin,
                             .command_count = model->palette_size,
                             .moves = list_ticks,
                             .bounds = model->bound || model->estimate ? bound_ticks : NULL};
        game->moves.bounds = for_any_win && model->guess ? guess_ticks : game->moves.bounds;
        for (int i = 0; i < model->palette_size; i++) {
            game->moves.commands[i] = (uint8_t)lw_idle_first(states->idle, i);
        }
        game->contexts = lw_job_alloc(states->job, (size_t)game->threads, sizeof *game->contexts);
    }
    return lw_job_stop_code(states->job) == LW_E_NONE;
}

void lw_searched_game_close(lw_searched_game *game) {
    if (game->moves.release) {
        game->moves.release(game->moves.rules);
    }
    if (game->contexts) {
        for (int thread = 1; thread < game->threads; thread++) {
            lw_model_close(game->states->model, game->contexts[thread]);
        }
        lw_job_free(game->states->job, game->contexts);
    }
    *game = (lw_searched_game){0};
}

static size_t count_run(const lw_node_store *store, uint32_t id) {
    size_t count = 0;
    for (; id != LW_NO_ID; id = lw_node_at(store, id)->arrival.parent) {
        count++;
    }
    return count;
}

/* The nodes have all that a path needs, so no tick is run again. */
static bool trace_ticks(lw_state_graph *states, const lw_node_store *store, lw_found_win win,
                        lw_path *path) {
    const lw_model *model = states->model;
    size_t steps = count_run(store, win.last.parent);
    if (!lw_path_begin(path, steps, states->job)) {
        return false;
    }
    if (model->cell) {
        path->cells = malloc((steps + 1) * sizeof *path->cells);
        if (!path->cells) {
            lw_job_stop(states->job, LW_E_MEMORY);
            return false;
        }
        path->cells[steps] = win.cell;
    }
    for (lw_arrival at = win.last; steps--;) {
        const lw_node *before = lw_node_at(store, at.parent);
        path->commands[steps] = at.command;
        if (model->cell) {
            path->cells[steps] = model->cell(
                states->context, memcpy(states->scratch, before->state, model->state_size));
        }
        at = before->arrival;
    }
    return true;
}

bool lw_searched_game_trace(lw_searched_game *game, const lw_node_store stores[2], lw_found_win win,
                            lw_path *path) {
    lw_state_graph *states = game->states;
    if (!game->is_abridged) {
        return trace_ticks(states, &stores[LW_FORWARD], win, path);
    }
    const lw_abridgement *moves = &game->moves;
    size_t ahead = count_run(&stores[LW_FORWARD], win.last.parent);
    size_t count = ahead + count_run(&stores[LW_BACKWARD], win.rest);
    uint8_t *chain = lw_job_alloc(states->job, count, moves->state_size);
    if (!chain) {
        return false;
    }
    uint32_t ids[2] = {win.last.parent, win.rest};
    for (size_t i = 0; i < count; i++) {
        bool backward = i >= ahead;
        const lw_node *node = lw_node_at(&stores[backward], ids[backward]);
        memcpy(chain + (backward ? i : ahead - 1 - i) * moves->state_size, node->state,
               moves->state_size);
        ids[backward] = node->arrival.parent;
    }
    bool fine = lw_path_begin(path, moves->spell(moves->rules, chain, count, NULL), states->job) &&
                moves->spell(moves->rules, chain, count, path->commands) == path->steps &&
                lw_job_stop_code(states->job) == LW_E_NONE;
    lw_job_free(states->job, chain);
    for (size_t i = 0; fine && i < path->steps; i++) {
        path->commands[i] = moves->commands[path->commands[i]];
    }
    return fine && lw_state_graph_finish_path(states, path, true);
}
