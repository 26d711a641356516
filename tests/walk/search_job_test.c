/* Every way of searching a walk, under what a job may do to it: share it among threads, stop it,
 * or refuse it memory. */
#include "base/job.h"
#include "model/model.h"
#include "support/walks.h"

#define WALK(map)                                                                                  \
    "mode: walk\nmap:\n" map "\nlegend:\nt = target\np = plate channel=a action=hold\n"

/* Long enough for threads, tables and a quick win. */
static const char warehouse[] = WALK("..#....\n.t...o.\n.#ot...\n.oto#o.\n..t.@..\n#t.....");
static const char rink[] = WALK("..#...\n.t..o.\n.#o_..\n.o..#.\n..t.@.\n#t....");
static const char icy_warehouse[] =
    WALK("..#...._\n.t...o..\n.#ot....\n.oto#o_.\n..t.@...\n#t......");

static lw_path find_with(const lw_model *model, int threads) {
    lw_job *job = lw_job_create(&(lw_job_options){.threads = threads});
    job->began -= 1; /* a young job starts no threads */
    lw_path path;
    assert_int_equal(lw_path_find(model, NULL, job, &path, NULL), LW_OK);
    assert_true(test_path_wins(model, NULL, &path));
    assert_int_equal(atomic_load(&job->memory), 0);
    lw_job_destroy(job);
    return path;
}

enum { BY_PUSHES, BY_LONG_MOVES, BY_BOUNDED_TICKS, BY_TICKS, METHODS };

static lw_model model_for(int method, lw_level **level) {
    *level = test_level(method == BY_PUSHES       ? warehouse
                        : method == BY_LONG_MOVES ? icy_warehouse
                                                  : rink);
    lw_model model = *lw_level_model(*level);
    model.abridge = method < BY_BOUNDED_TICKS ? model.abridge : NULL;
    if (method == BY_TICKS) {
        model.bound = model.estimate = NULL;
    }
    return model;
}

static void any_number_of_threads_find_the_same_walk(void **unused) {
    for (int method = 0; method < METHODS; method++) {
        lw_level *level;
        lw_model model = model_for(method, &level);
        lw_path alone = find_with(&model, 1);
        lw_path shared = find_with(&model, 3);
        assert_in_range(alone.expanded, 600, 1000000);
        assert_int_equal(alone.expanded, shared.expanded);
        assert_int_equal(alone.steps, shared.steps);
        assert_memory_equal(alone.commands, shared.commands, alone.steps);
        lw_path_release(&alone);
        lw_path_release(&shared);
        lw_level_destroy(level);
    }
}

static void cancel(void *job, const lw_best_path *best) {
    lw_job_cancel(job);
}

static void a_stopped_search_keeps_its_win_and_its_bound(void **unused) {
    for (int method = 0; method < METHODS; method++) {
        lw_level *level;
        lw_model model = model_for(method, &level);
        lw_path shortest = find_with(&model, 1);
        lw_job *job = lw_job_create(NULL);
        lw_best_path best;
        lw_path_options options = {.on_win = cancel, .user = job};
        assert_int_equal(lw_path_search(&model, NULL, &options, job, &best, NULL), LW_STOPPED);
        assert_true(test_path_wins(&model, NULL, &best.path));
        assert_in_range(shortest.steps, best.at_least, best.path.steps);
        assert_true(best.at_least > 1 && !best.is_shortest);
        lw_path_release(&best.path);
        lw_path_release(&shortest);
        lw_job_destroy(job);
        lw_level_destroy(level);
    }
}

enum { SIDE = 60 };

static lw_step count_steps(void *tries, void *state, int command) {
    uint8_t *at = state;
    ((uint8_t(*)[SIDE][4])tries)[at[0]][at[1]][command]++;
    at[command / 2] =
        (uint8_t)LW_MAX(0, LW_MIN(at[command / 2] + (command % 2 ? 1 : -1), SIDE - 1));
    return at[0] == SIDE - 1 && at[1] == SIDE - 1 ? LW_STEP_WON : LW_STEP_GOES_ON;
}

static void slow_rules_are_asked_each_thing_once(void **unused) {
    static const lw_model_command commands[] = {
        {.name = "up"}, {.name = "down"}, {.name = "left"}, {.name = "right"}};
    static uint8_t tries[SIDE * SIDE * 4];
    lw_model model = {.rules = tries,
                      .state_size = 2,
                      .start = "\0",
                      .commands = commands,
                      .palette_size = 4,
                      .command_count = 4,
                      .step = count_steps};
    lw_job *job = lw_job_create(&(lw_job_options){.threads = 4});
    lw_best_path best;
    assert_int_equal(lw_path_search(&model, NULL, NULL, job, &best, NULL), LW_OK);
    assert_int_equal(best.path.steps, 2 * (SIDE - 1));
    for (size_t i = 0; i < sizeof tries; i++) {
        assert_true(tries[i] <= 1);
    }
    lw_path_release(&best.path);
    model.starts_won = true;
    assert_int_equal(lw_path_search(&model, NULL, NULL, job, &best, NULL), LW_OK);
    assert_true(best.path.commands && !best.path.steps && best.is_shortest);
    lw_path_release(&best.path);
    lw_job_destroy(job);
}

static lw_status find_any(void *model) {
    lw_job *job = lw_job_create(&(lw_job_options){.threads = 1});
    lw_best_path best = {0};
    lw_status status =
        job ? lw_path_search(model, NULL, &(lw_path_options){.any = true}, job, &best, NULL)
            : LW_STOPPED;
    lw_path_release(&best.path);
    lw_job_destroy(job);
    return status;
}

static void survives_failed_allocations(void **unused) {
    const char *texts[] = {warehouse, rink, WALK("@o_.t\n.$..e"), WALK("@op#\n....\n##.#\n##AX")};
    for (size_t i = 0; i < LW_COUNT_OF(texts); i++) {
        lw_level *level = test_level(texts[i]);
        test_each_allocation_failing(find_any, (void *)lw_level_model(level));
        lw_level_destroy(level);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_number_of_threads_find_the_same_walk),
        cmocka_unit_test(a_stopped_search_keeps_its_win_and_its_bound),
        cmocka_unit_test(slow_rules_are_asked_each_thing_once),
        cmocka_unit_test(survives_failed_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
