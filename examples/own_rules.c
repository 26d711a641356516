/* The solver on rules that are no level: two jugs, of five litres and of three, and a machine that
 * repeats a short list of commands. Which lists leave exactly four litres in the large jug? */
#include <loopwright/solve.h>

#include <inttypes.h>
#include <stdio.h>

enum { FILL, POUR, DRAIN, COMMANDS };
enum { LARGE = 5, SMALL = 3, WANTED = 4 };

typedef struct jugs {
    uint8_t large, small;
} jugs;

static lw_step step(void *rules, void *state, int command) {
    (void)rules;
    jugs *now = state;
    if (command == FILL) {
        now->small = SMALL;
    } else if (command == POUR) {
        int poured = now->small < LARGE - now->large ? now->small : LARGE - now->large;
        now->small -= poured;
        now->large += poured;
    } else if (now->large == LARGE) {
        now->large = 0; /* the drain opens only under a full jug */
    }
    return now->large == WANTED ? LW_STEP_WON : LW_STEP_GOES_ON;
}

/* Optional. Loops that pass through the same cells are one route; here a cell is the water levels.
 */
static lw_cell levels_of(void *rules, const void *state) {
    (void)rules;
    const jugs *now = state;
    return lw_cell_at(now->large, now->small);
}

static const lw_model_command commands[COMMANDS] = {
    [FILL] = {.name = "fill", .cost = 3},
    [POUR] = {.name = "pour", .cost = 1},
    [DRAIN] = {.name = "drain", .cost = 1},
};

static void print_win(const char *title, const lw_win *win) {
    printf("%s:", title);
    for (int i = 0; i < win->loop.length; i++) {
        printf(" %s", commands[win->loop.commands[i]].name);
    }
    printf(" (%" PRId64 " ticks, cost %" PRId64 ")\n", win->ticks, win->cost);
}

int main(void) {
    const lw_model model = {.state_size = sizeof(jugs),
                            .start = &(jugs){0},
                            .commands = commands,
                            .palette_size = COMMANDS,
                            .command_count = COMMANDS,
                            .has_budget = true,
                            .budget = 40,
                            .step = step,
                            .cell = levels_of};
    const lw_solve_options options = {
        .max_loop = 10, .count = true, .best = true, .max_routes = LW_DEFAULT_ROUTES};
    lw_job *job = lw_job_create(NULL);
    lw_solution solution;
    lw_error error;
    lw_status status = lw_solve(&model, &options, job, &solution, &error);
    if (status == LW_OK) {
        printf("%" PRIu64 " loops win, by %zu routes.\n", solution.wins, solution.route_count);
        print_win("shortest", &solution.shortest);
        print_win("fastest", &solution.fastest);
    } else if (status != LW_NO) {
        fprintf(stderr, "%s\n", error.message);
    }
    /* Fill, pour, fill, pour, drain, pour, fill, pour is the quickest way there is. */
    bool as_expected = status == LW_OK && solution.fastest.ticks == 8;
    lw_solution_release(&solution);
    lw_job_destroy(job);
    return as_expected ? 0 : 1;
}
