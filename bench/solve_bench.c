/* Times the solver beside plain simulation of every loop, on the levels in bench/levels and, when
 * it is there, on level 14 of the game Forgotten Paths. */
#include "base/job.h"
#include "support/support.h"

enum { SIMULATED_LENGTH = 5, SMALL_LEVELS = 200 };

static const char jam_path[] = "../shared/levels/jam/14.level";
/* Most designers have no AVX-512. */
static const lw_job_options usual_machine = {.vector = LW_VECTOR_AVX2};

typedef struct timing {
    double seconds;
    size_t memory;
    lw_solution solution; /* released */
} timing;

static timing time_solve(const lw_level *level, lw_solve_options options, lw_job_options limits) {
    timing result;
    lw_error error;
    double began = lw_now();
    lw_job *job = lw_job_create(&limits);
    if (lw_solve(lw_level_model(level), &options, job, &result.solution, &error) > LW_NO) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
    lw_solution_release(&result.solution);
    result.memory = lw_job_peak_memory(job);
    lw_job_destroy(job);
    result.seconds = lw_now() - began;
    return result;
}

static lw_solve_options everything(int max_loop) {
    return (lw_solve_options){
        .max_loop = max_loop, .count = true, .best = true, .max_routes = LW_DEFAULT_ROUTES};
}

static double loops_up_to(const lw_level *level, int max_loop) {
    double loops = 0;
    for (int length = 1; length <= max_loop; length++) {
        loops += (double)lw_loops_of_length(lw_level_about(level)->palette_size, length);
    }
    return loops;
}

/* Loops a second. Ends the program unless the solver agrees. */
static double simulation_rate(const lw_level *level, int length, const lw_solution *solution) {
    double began = lw_now();
    if (test_count_wins(level, length) != solution->by_length[length - 1]) {
        fputs("the solver and plain simulation disagree\n", stderr);
        exit(1);
    }
    return (double)lw_loops_of_length(lw_level_about(level)->palette_size, length) /
           (lw_now() - began);
}

static void time_level(const char *text, int max_loop, int simulated_length) {
    lw_level *level = test_level(text);
    max_loop = max_loop ? max_loop : lw_level_about(level)->max_loop;
    lw_solve_options count = {.max_loop = max_loop, .count = true};
    timing best = time_solve(level, count, usual_machine);
    timing portable = time_solve(level, count, (lw_job_options){.vector = LW_VECTOR_PORTABLE});
    timing whole = time_solve(level, everything(max_loop), usual_machine);
    double simulated =
        loops_up_to(level, max_loop) / simulation_rate(level, simulated_length, &best.solution);
    printf("%-10s %6d %10.1f %10.1f %10.1f %8.1f %12.3g\n", lw_level_about(level)->name, max_loop,
           best.seconds * 1e3, portable.seconds * 1e3, whole.seconds * 1e3,
           (double)whole.memory / (1 << 20), simulated);
    lw_level_destroy(level);
}

static void time_small_levels(int max_loop) {
    double seconds = 0;
    for (uint64_t seed = 0; seed < SMALL_LEVELS; seed++) {
        lw_level *level = test_random_level(seed, RANDOM_ROOMY | RANDOM_NO_VILLAGERS);
        seconds += time_solve(level, (lw_solve_options){.max_loop = max_loop, .max_routes = 1},
                              (lw_job_options){.threads = 1, .vector = usual_machine.vector})
                       .seconds;
        lw_level_destroy(level);
    }
    printf("exactly one route? random levels at length %d: %.0f us each\n", max_loop,
           seconds / SMALL_LEVELS * 1e6);
}

static void time_jam(const char *text) {
    enum { REPEATS = 200, LONG_LOOP = 16 };
    double began = lw_now();
    for (int i = 0; i < REPEATS; i++) {
        lw_level *level = test_level(text);
        time_solve(level, everything(lw_level_about(level)->max_loop), usual_machine);
        lw_level_destroy(level);
    }
    printf("jam 14, from text to routes: %.2f ms\n", (lw_now() - began) / REPEATS * 1e3);
    lw_level *level = test_level(text);
    timing count =
        time_solve(level, (lw_solve_options){.max_loop = LONG_LOOP, .count = true}, usual_machine);
    printf("jam 14, counted to length %d: %.2f s in %.1f MiB\n", LONG_LOOP, count.seconds,
           (double)count.memory / (1 << 20));
    lw_level_destroy(level);
}

int main(void) {
    static const char *const names[] = {"cellar", "mill",  "toll",     "mirror",   "warehouse",
                                        "hunted", "horde", "thin-ice", "clockwork"};
    printf("%-10s %6s %10s %10s %10s %8s %12s\n", "level", "length", "count ms", "portable",
           "routes ms", "MiB", "simulated s");
    for (size_t i = 0; i < LW_COUNT_OF(names); i++) {
        char path[64];
        snprintf(path, sizeof path, "bench/levels/%s.level", names[i]);
        char *text = test_read_file(path);
        if (!text) {
            fprintf(stderr, "cannot read %s\n", path);
            return 1;
        }
        /* Simulating one loop of the last level can take a hundred thousand ticks. */
        time_level(text, 0, i + 1 < LW_COUNT_OF(names) ? SIMULATED_LENGTH : 3);
        free(text);
    }
    char *jam = test_read_file(jam_path);
    if (jam) {
        time_level(jam, 12, SIMULATED_LENGTH);
        time_jam(jam);
    }
    free(jam);
    for (int max_loop = 4; max_loop <= 7; max_loop++) {
        time_small_levels(max_loop);
    }
    return 0;
}
