/* Chooses a search for the shortest win, and has it take turns with the search for any. */
#include "walk/shortest.h"

#include "base/memory.h"
#include "walk/astar.h"
#include "walk/search/numbered_search.h"
#include "walk/search/optimal_states.h"
#include "walk/search/quick_search.h"
#include "walk/switches/switch_race.h"

enum {
    FIRST_TURN = 512, /* nodes; enough to prove most small levels outright */
    UNEQUAL_SHARE = 16,
    LEAD_FOR_ANY_WIN = 1 << 21, /* nodes, up to which the quick search has the larger share */
    LEAD_FOR_AN_EARLY_WIN = 1 << 18,
};
#define PATIENCE_SECONDS 0.2 /* before a quick win is sought unasked */

typedef struct inquiry {
    lw_state_graph *states;
    lw_path_options options;
    lw_best_path *best;
    double began;

    lw_shortest_search proof;
    lw_numbered_search numbered; /* in its place, if this has a model */
    bool proves_by_astar;
    lw_quick_search quick;
    bool seeks_quick_win;
} inquiry;

static bool keeps_to_limits(const lw_state_graph *states, const lw_path *path) {
    return path->steps <= states->max_ticks && lw_state_graph_spare(states, path, true) >= 0;
}

/* Takes over a win, and keeps it if it is the best so far. */
static void offer(inquiry *self, lw_path *path) {
    lw_best_path *best = self->best;
    if (!keeps_to_limits(self->states, path) ||
        (best->path.commands && best->path.steps <= path->steps)) {
        lw_path_release(path);
        return;
    }
    lw_path_release(&best->path);
    best->path = *path;
    best->path.method = self->states->method;
    best->is_shortest = path->steps <= best->at_least;
    if (self->options.on_win) {
        self->options.on_win(self->options.user, best);
    }
}

/* Only A* over the state graph weighs prices. It also spares a model that may be slow the ticks
 * that the graph has, or will need. */
static bool begin_proof(inquiry *self) {
    lw_state_graph *states = self->states;
    const lw_model *model = states->model;
    if (model->is_numbered && !model->thread_safe && !model->estimate && !model->bound &&
        !model->abridge && !states->has_prices) {
        self->numbered = (lw_numbered_search){.model = model,
                                              .context = states->context,
                                              .job = states->job,
                                              .start = *(const uint32_t *)states->origin,
                                              .max_ticks = states->max_ticks,
                                              .idle = states->idle};
        return true;
    }
    self->proves_by_astar =
        !states->model->thread_safe && (states->wants_all_shortest || states->expanded);
    if (!self->proves_by_astar && !lw_shortest_search_begin(&self->proof, states)) {
        return false;
    }
    self->proves_by_astar |= states->has_prices && !self->proof.game.is_abridged;
    return true;
}

static lw_status prove(inquiry *self, uint64_t allowance, lw_path *path) {
    lw_state_graph *states = self->states;
    if (self->numbered.model) {
        states->method = LW_PATH_ASTAR;
        states->expanded -= self->numbered.expanded;
        lw_status status = lw_numbered_search_run(&self->numbered, allowance, path);
        states->expanded += self->numbered.expanded;
        self->best->at_least = LW_MAX(self->best->at_least, self->numbered.depth + 1);
        return status;
    }
    if (!self->proves_by_astar) {
        lw_status status = lw_shortest_search_run(&self->proof, allowance, path);
        self->best->at_least = LW_MAX(self->best->at_least, self->proof.at_least);
        if (status != LW_OK || keeps_to_limits(states, path)) {
            return status;
        }
        lw_path_release(path);
        lw_shortest_search_release(&self->proof);
        self->proves_by_astar = true;
    }
    return lw_astar(states, allowance, path);
}

/* The nodes that the quick search may have expanded when the proof has had this many. */
static uint64_t quick_allowance(const inquiry *self, uint64_t proof_allowance) {
    if (self->options.any || self->options.on_win) {
        /* Where it has nothing to guide it, it must not starve a proof that would succeed. */
        uint64_t lead = self->options.any ? LEAD_FOR_ANY_WIN : LEAD_FOR_AN_EARLY_WIN;
        uint64_t later = self->options.any ? proof_allowance : proof_allowance / 2;
        return LW_MAX(LW_MIN(proof_allowance * UNEQUAL_SHARE, lead), later);
    }
    const lw_job *job = self->states->job;
    double limit = job->options.timeout_seconds;
    bool is_slow = lw_now() - self->began >
                       (limit > 0 ? LW_MIN(limit / 8, PATIENCE_SECONDS) : PATIENCE_SECONDS) ||
                   lw_job_memory_left(job) < job->options.memory_bytes / 8 * 7;
    return is_slow ? proof_allowance / UNEQUAL_SHARE : 0;
}

/* LW_NO if the quick search has run out of states. */
static lw_status seek_early_win(inquiry *self, uint64_t proof_allowance) {
    lw_path path = {0};
    lw_status status = LW_STOPPED;
    uint64_t allowance = self->seeks_quick_win ? quick_allowance(self, proof_allowance) : 0;
    if (self->proof.has_win) {
        bool is_traced =
            lw_searched_game_trace(&self->proof.game, self->proof.stores, self->proof.best, &path);
        status = is_traced ? LW_OK : LW_STOPPED;
    } else if (allowance &&
               (self->quick.game.states || lw_quick_search_begin(&self->quick, self->states))) {
        status = lw_quick_search_run(&self->quick, allowance, &path);
    }
    if (status == LW_NO && !self->quick.met_tick_limit) {
        return LW_NO;
    }
    if (status != LW_STOPPED) {
        self->seeks_quick_win = false;
        lw_quick_search_release(&self->quick);
    }
    if (status == LW_OK) {
        offer(self, &path);
    } else {
        lw_path_release(&path);
    }
    return self->options.any && self->best->path.commands ? LW_OK : LW_STOPPED;
}

static bool is_plainly_dead(inquiry *self) {
    lw_state_graph *states = self->states;
    uint32_t bound = lw_state_graph_estimate(states, LW_ORIGIN_STATE);
    if (bound != LW_NEVER) {
        self->best->at_least = bound;
    } else if (states->model->explain) {
        states->model->explain(states->context, lw_state_graph_copy(states, LW_ORIGIN_STATE),
                               &self->best->dead_end);
    }
    return bound == LW_NEVER;
}

/* Fills in `shortest` if it comes to a proof. */
static lw_status take_turns(inquiry *self, lw_path *shortest) {
    lw_state_graph *states = self->states;
    lw_status status = lw_switch_race(states, shortest);
    if (status != LW_NO && !lw_is_undecided(states, status)) {
        return status;
    }
    if (is_plainly_dead(self) || status == LW_NO) {
        return LW_NO;
    }
    if (!begin_proof(self)) {
        return LW_STOPPED;
    }
    bool pauses = self->seeks_quick_win;
    for (uint64_t allowance = FIRST_TURN; lw_is_undecided(states, status); allowance *= 2) {
        status = prove(self, pauses ? allowance : LW_NO_ALLOWANCE, shortest);
        if (lw_is_undecided(states, status)) {
            status = seek_early_win(self, allowance);
        }
    }
    return status;
}

static lw_status inquire(inquiry *self) {
    lw_state_graph *states = self->states;
    lw_best_path *best = self->best;
    if (states->model->starts_won && states->origin == states->model->start) {
        best->is_shortest = true;
        bool fine = lw_path_begin(&best->path, 0, states->job) &&
                    lw_state_graph_finish_path(states, &best->path, true);
        return fine ? LW_OK : LW_STOPPED;
    }
    lw_path shortest = {0};
    lw_status status = take_turns(self, &shortest);
    if (status == LW_OK && shortest.commands) {
        lw_path_release(&best->path);
        best->path = shortest;
        best->path.method = states->method;
        best->at_least = shortest.steps;
        if (self->numbered.model && states->wants_all_shortest) {
            lw_numbered_search_restrict(&self->numbered, states);
        } else if (self->proof.keeps_ties && !self->proves_by_astar) {
            lw_restrict_to_optimal_states(&self->proof);
        }
    } else {
        lw_path_release(&shortest);
    }
    best->is_shortest = best->path.commands && best->path.steps <= best->at_least;
    lw_shortest_search_release(&self->proof);
    lw_numbered_search_release(&self->numbered);
    lw_quick_search_release(&self->quick);
    return status;
}

lw_status lw_shortest_walk(lw_state_graph *states, lw_path *path) {
    lw_best_path best = {0};
    lw_status status = inquire(&(inquiry){.states = states, .best = &best});
    *path = best.path;
    return status;
}

static lw_status search(const lw_model *model, const lw_origin *origin, inquiry asked, lw_job *job,
                        lw_error *error) {
    lw_state_graph states;
    lw_path *path = &asked.best->path;
    *asked.best = (lw_best_path){.dead_end.at = LW_NOWHERE};
    asked.states = &states;
    lw_status status = lw_state_graph_open(&states, model, origin, job, error);
    if (status == LW_OK) {
        status = lw_state_graph_answer(&states, inquire(&asked), error);
    }
    if (status == LW_INVALID) {
        lw_path_release(path);
    }
    path->expanded = states.expanded;
    path->method = path->commands ? path->method : states.method;
    lw_state_graph_close(&states);
    return status;
}

lw_status lw_path_find(const lw_model *model, const lw_origin *origin, lw_job *job, lw_path *path,
                       lw_error *error) {
    lw_best_path best;
    lw_status status = search(model, origin, (inquiry){.best = &best}, job, error);
    *path = best.path;
    if (status != LW_OK) {
        lw_path_release(path);
        *path = (lw_path){.expanded = best.path.expanded, .method = best.path.method};
    }
    return status;
}

lw_status lw_path_search(const lw_model *model, const lw_origin *origin,
                         const lw_path_options *options, lw_job *job, lw_best_path *best,
                         lw_error *error) {
    inquiry asked = {
        .options = options ? *options : (lw_path_options){0}, .best = best, .began = lw_now()};
    asked.seeks_quick_win =
        asked.options.any || asked.options.on_win || (model && model->thread_safe);
    return search(model, origin, asked, job, error);
}
