/* Every winning loop, in order. The beginnings of loops are taken one at a time, each against all
 * endings at once, and only the wins of one beginning are ever held. */
#include "loops/passes.h"

#include "base/memory.h"
#include "loops/words/spelling.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ENDINGS = 20000, WINS_BETWEEN_POLLS = 64 };

typedef struct ending {
    uint64_t commands; /* four bits each, the last one lowest */
    int64_t ticks;
} ending;

typedef struct stream {
    lw_solver solver;
    const lw_win_filter *filter;
    bool (*visit)(void *user, const lw_win *win);
    void *user;
    bool found_any;

    /* The length in hand. */
    lw_word_search searches[4];
    lw_batches seconds[4]; /* by net turn */
    lw_halves beginning;   /* one word, which is rewritten */
    uint8_t letters[LW_MAX_LOOP];
    uint32_t code[LW_MAX_PIECES];
    int frame;
    lw_speller speller;
    int64_t ticks; /* of the words being spelt */
    ending *endings;
    size_t ending_count;
} stream;

static void keep_ending(void *user, const lw_loop *loop) {
    stream *out = user;
    ending *kept = &out->endings[out->ending_count++];
    *kept = (ending){.ticks = out->ticks};
    for (int place = out->beginning.length; place < loop->length; place++) {
        kept->commands = kept->commands << 4 | loop->commands[place];
    }
}

static bool spell_wins(void *user, const lw_wins *wins) {
    stream *out = user;
    out->ticks = wins->steps;
    out->speller.net = wins->search->net;
    for (uint32_t i = 0; i < wins->counts[1]; i++) {
        lw_wins_word(wins, 0, wins->halves[1][i], out->speller.word);
        lw_spell(&out->speller, out->beginning.length, out->frame);
    }
    return true;
}

static int simpler_first(const void *left, const void *right) {
    const ending *a = left, *b = right;
    return (a->commands > b->commands) - (a->commands < b->commands);
}

static bool visit_endings(stream *out) {
    qsort(out->endings, out->ending_count, sizeof *out->endings, simpler_first);
    lw_loop loop = out->speller.loop;
    for (size_t i = 0; i < out->ending_count; i++) {
        uint64_t commands = out->endings[i].commands;
        for (int place = loop.length; place-- > out->beginning.length; commands >>= 4) {
            loop.commands[place] = commands & 15;
        }
        lw_win win = lw_win_of(out->solver.model, &loop, out->endings[i].ticks);
        out->found_any = true;
        if (!out->visit(out->user, &win) ||
            ((i + 1) % WINS_BETWEEN_POLLS == 0 && lw_job_should_stop(out->solver.job))) {
            return false;
        }
    }
    return true;
}

/* False once there is nothing more to do, here and below. */
static bool finish_beginning(stream *out, int frame) {
    lw_splitter *splitter = lw_solver_splitter(&out->solver, 0);
    const uint32_t only_word = 0;
    lw_batch first = {.halves = &only_word,
                      .count = 1,
                      .frames = 1U << frame,
                      .cost = lw_half_cost(out->searches, 0, only_word, out->beginning.length)};
    if (out->searches->multi_step) {
        lw_encode_word(out->searches->multi_step, out->letters, out->beginning.length, out->code);
    }
    out->frame = frame;
    out->ending_count = 0;
    for (int net = 0; net < 4; net++) {
        for (size_t second = 0; second < out->seconds[net].count; second++) {
            if (!lw_split(splitter, &out->searches[net], &first,
                          &out->seconds[net].items[second])) {
                return false;
            }
        }
    }
    return visit_endings(out) && !lw_job_should_stop(out->solver.job);
}

/* Plays from the start each time, since a lazy automaton may have renumbered its states. */
static bool may_win_after(stream *out, int letters) {
    lw_automaton *automaton = out->solver.automaton;
    uint32_t state = automaton->start;
    for (int place = 0; place < letters; place++) {
        int column = out->solver.alphabet.letters[out->letters[place]].column[0];
        state = lw_automaton_step(automaton, state, column);
    }
    return lw_automaton_may_win(automaton, state, out->solver.limits.ticks - letters);
}

static bool try_beginnings(stream *out, int place, int frame) {
    if (!may_win_after(out, place)) {
        return !lw_job_should_stop(out->solver.job);
    }
    if (place == out->beginning.length) {
        return finish_beginning(out, frame);
    }
    const lw_alphabet *alphabet = &out->solver.alphabet;
    const lw_loop *prefix = &out->filter->prefix;
    const lw_loop_shape *shape = out->solver.shape;
    for (int command = 0; command < alphabet->palette_size; command++) {
        if (place < prefix->length && command != prefix->commands[place]) {
            continue;
        }
        out->speller.loop.commands[place] = (uint8_t)command;
        if (shape && (!lw_slot_takes(shape, place, command) ||
                      lw_stock_left(shape, out->speller.loop.commands, place + 1, command) < 0)) {
            continue;
        }
        out->letters[place] = alphabet->letter_of[command][frame];
        if (!try_beginnings(out, place + 1, (frame + alphabet->turn_of[command]) % 4)) {
            return false;
        }
    }
    return true;
}

/* At most, for the last `letters` places of a loop. */
static uint64_t count_endings(const lw_model *model, int length, int letters) {
    return lw_loops_of_length(model->palette_size,
                              lw_free_slots(&model->shape, length - letters, length));
}

static int ending_length(const stream *out, int length) {
    int letters = LW_MIN(length - out->filter->prefix.length, LW_PIECE_LETTERS);
    while (count_endings(out->solver.model, length, letters) > MOST_ENDINGS) {
        letters--;
    }
    return letters;
}

static bool prepare_searches(stream *out, int length) {
    lw_solver *solver = &out->solver;
    lw_halves *seconds = lw_solver_halves(solver, 1, ending_length(out, length));
    if (!seconds) {
        return false;
    }
    int first_length = length - seconds->length;
    out->beginning =
        (lw_halves){.length = first_length,
                    .count = 1,
                    .letters = out->letters,
                    .codes = {out->code, lw_pieces_in(first_length) > 1 ? out->code + 1 : NULL}};
    const lw_multi_step_table *multi_step = first_length <= LW_MAX_PIECES * LW_PIECE_LETTERS
                                                ? lw_solver_multi_step(solver, seconds->count)
                                                : NULL;
    out->endings =
        lw_job_alloc(solver->job, (size_t)count_endings(solver->model, length, seconds->length),
                     sizeof *out->endings);
    bool done = out->endings && (!multi_step || lw_halves_encode(seconds, multi_step, solver->job));
    for (int net = 0; done && net < (solver->alphabet.turns ? 4 : 1); net++) {
        out->searches[net] = (lw_word_search){.alphabet = &solver->alphabet,
                                              .sides = {&out->beginning, seconds},
                                              .net = net,
                                              .most_steps = solver->limits.ticks,
                                              .budget = solver->limits.budget,
                                              .listener = {.on_wins = spell_wins, .user = out}};
        lw_word_search_prepare(&out->searches[net], solver->automaton, multi_step);
        done = lw_batches_of(seconds, net, false, solver->job, &out->seconds[net]);
    }
    return done;
}

static bool stream_length(stream *out, int length) {
    lw_solver *solver = &out->solver;
    if (solver->shape && !lw_shape_loops(solver->model, length)) {
        return true;
    }
    int free_letters = length - out->filter->prefix.length;
    if (!lw_solver_tabulate(solver, free_letters, SIZE_MAX)) {
        return false;
    }
    lw_solver_plan(solver, solver->rules, (lw_alphabet_options){0}, solver->max_loop);
    char name[32];
    snprintf(name, sizeof name, "length %d", length);
    lw_job_report(solver->job, name, -1);
    out->speller = (lw_speller){.alphabet = &solver->alphabet,
                                .shape = solver->shape,
                                .moves = length,
                                .visit = keep_ending,
                                .user = out,
                                .loop = {.length = length}};
    bool going = prepare_searches(out, length) && try_beginnings(out, 0, 0);
    for (int net = 0; net < 4; net++) {
        lw_batches_release(&out->seconds[net], solver->job);
    }
    lw_job_free(solver->job, out->endings);
    out->endings = NULL;
    return going;
}

static lw_status check_filter(const lw_model *model, const lw_win_filter *filter, lw_error *error) {
    bool fits = filter->prefix.length >= 0 && filter->prefix.length <= LW_MAX_LOOP;
    for (int place = 0; fits && place < filter->prefix.length; place++) {
        fits = filter->prefix.commands[place] < model->palette_size;
    }
    return fits ? LW_OK
                : lw_fail(error, LW_E_ARGUMENT, "a prefix is at most %d commands of the palette",
                          LW_MAX_LOOP);
}

lw_status lw_each_win(const lw_model *model, const lw_win_filter *filter, lw_job *job,
                      bool (*visit)(void *user, const lw_win *win), void *user, lw_error *error) {
    if (!filter || !visit) {
        return lw_fail(error, LW_E_ARGUMENT, "lw_each_win needs a filter and a callback");
    }
    LW_TRY(lw_check_search(model, filter->max_loop, job, error));
    LW_TRY(check_filter(model, filter, error));
    stream out = {.filter = filter, .visit = visit, .user = user};
    /* Sizes its tables by the commands that are left to choose. */
    int free_letters = LW_MAX(filter->max_loop - filter->prefix.length, 1);
    bool going = lw_solver_open(&out.solver, model, free_letters, false, job);
    for (int length = LW_MAX(LW_MAX(filter->min_loop, filter->prefix.length), 1);
         going && length <= filter->max_loop; length++) {
        going = stream_length(&out, length);
    }
    lw_solver_close(&out.solver);
    if (!going && lw_job_stop_code(job) != LW_E_NONE) {
        return lw_job_fail(job, error);
    }
    return out.found_any ? LW_OK : LW_NO;
}

static bool keep_first(void *first, const lw_win *win) {
    *(lw_win *)first = *win;
    return false;
}

lw_status lw_first_win(const lw_model *model, const lw_win_filter *filter, lw_job *job, lw_win *win,
                       lw_error *error) {
    if (!win) {
        return lw_fail(error, LW_E_ARGUMENT, "lw_first_win needs a win to fill in");
    }
    *win = (lw_win){0};
    return lw_each_win(model, filter, job, keep_first, win, error);
}
