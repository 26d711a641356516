/* Stories and doomed states, against trying every walk. */
#include "base/hash.h"
#include "model/model.h"
#include "model/state_table.h"
#include "support/walks.h"

enum { LONGEST = 5, LARGEST_STATE = 128 };

typedef struct moment {
    uint32_t state[LARGEST_STATE / 4];
    lw_tally tally;
    uint64_t story;
} moment;

typedef struct trial {
    const lw_model *model;
    void *context;
    lw_table stories, states, winnable;
} trial;

static moment start_of(const lw_model *model) {
    moment now = {0};
    assert_true(model->state_size <= LARGEST_STATE);
    memcpy(now.state, model->start, model->state_size);
    return now;
}

static lw_step play(const trial *self, moment *now, int command) {
    const lw_model *model = self->model;
    const uint64_t *beats;
    size_t count;
    lw_step result = model->narrate(self->context, now->state, command, &beats, &count);
    for (size_t i = 0; i < count; i++) {
        now->story = lw_hash((uint64_t[]){now->story, beats[i]}, 2 * sizeof(uint64_t));
    }
    now->tally.ticks++;
    now->tally.spent += model->commands[command].cost;
    bool over = (model->has_budget && now->tally.spent >= model->budget) ||
                now->tally.ticks >= model->ticks;
    return result == LW_STEP_GOES_ON && over ? LW_STEP_LOST : result;
}

/* Tries every walk, noting the stories of those that win at tick `shortest`. */
static bool try_every_walk(trial *self, const moment *now, int shortest) {
    bool can_win = false;
    for (int command = 0; command < self->model->palette_size; command++) {
        moment next = *now;
        lw_step result = play(self, &next, command);
        if (result == LW_STEP_WON && next.tally.ticks == shortest) {
            lw_table_intern(&self->stories, &next.story);
        }
        can_win |= result == LW_STEP_WON ||
                   (result == LW_STEP_GOES_ON && try_every_walk(self, &next, shortest));
    }
    lw_table_intern(&self->states, now->state);
    if (can_win) {
        lw_table_intern(&self->winnable, now->state);
    }
    return can_win;
}

static moment play_path(const trial *self, const lw_path *path, size_t steps) {
    moment now = start_of(self->model);
    for (size_t tick = 0; tick < steps; tick++) {
        assert_int_not_equal(play(self, &now, path->commands[tick]), LW_STEP_LOST);
    }
    return now;
}

static void check_stories(const trial *self, size_t cap, int shortest) {
    lw_stories stories;
    lw_table told = lw_table_of(test_job(), sizeof(uint64_t));
    assert_int_equal(lw_path_stories(self->model, NULL, cap, test_job(), &stories, NULL),
                     shortest > 0 ? LW_OK : LW_NO);
    assert_int_equal(stories.count, LW_MIN(cap, self->stories.count));
    assert_int_equal(stories.capped, self->stories.count > cap);
    for (size_t i = 0; i < stories.count; i++) {
        assert_int_equal(stories.items[i].steps, shortest);
        assert_true(test_path_wins(self->model, NULL, &stories.items[i]));
        uint64_t story = play_path(self, &stories.items[i], stories.steps).story;
        assert_int_equal(lw_table_intern(&told, &story), i);
    }
    lw_table_release(&told);
    lw_stories_release(&stories);
}

static size_t check_dooms(const trial *self) {
    lw_dooms dooms;
    assert_int_equal(lw_path_dooms(self->model, NULL, 4, test_job(), &dooms, NULL),
                     self->winnable.count ? LW_OK : LW_NO);
    assert_int_equal(dooms.states, self->states.count);
    assert_int_equal(dooms.doomed, self->states.count - self->winnable.count);
    for (size_t i = 0; i < dooms.count; i++) {
        const lw_path *mistake = &dooms.items[i];
        moment before = play_path(self, mistake, mistake->steps - 1);
        moment after = play_path(self, mistake, mistake->steps);
        assert_int_not_equal(lw_table_find(&self->winnable, before.state), LW_NO_ID);
        assert_int_equal(lw_table_find(&self->winnable, after.state), LW_NO_ID);
        assert_true(!i || mistake[-1].steps <= mistake->steps);
    }
    size_t count = dooms.count;
    lw_dooms_release(&dooms);
    return count;
}

static void agrees_with_trying_every_walk(void **unused) {
    int with_choice = 0;
    int with_mistakes = 0;
    for (uint64_t seed = 0; seed < 900; seed++) {
        lw_level *level = test_random_level(seed, RANDOM_WALK);
        lw_model model = *lw_level_model(level);
        model.has_tick_limit = true;
        model.ticks = LONGEST - (model.palette_size > 5);
        model.budget %= 8;
        model.commute = NULL; /* push_order_test.c has that */
        trial self = {&model, NULL, lw_table_of(test_job(), sizeof(uint64_t)),
                      lw_table_of(test_job(), model.state_size),
                      lw_table_of(test_job(), model.state_size)};
        lw_model_open(&model, test_job(), &self.context);
        int shortest = test_fewest_ticks(&model, NULL, UINT32_MAX);
        moment start = start_of(&model);
        try_every_walk(&self, &start, shortest);
        check_stories(&self, 1, shortest);
        check_stories(&self, LW_DEFAULT_STORY_CAP, shortest);
        with_mistakes += check_dooms(&self) > 0;
        with_choice += self.stories.count > 1;
        lw_table_release(&self.stories);
        lw_table_release(&self.states);
        lw_table_release(&self.winnable);
        lw_model_close(&model, self.context);
        lw_level_destroy(level);
    }
    assert_true(with_choice > 10 && with_mistakes > 50);
}

static lw_status explore(void *level) {
    const lw_model *model = lw_level_model(level);
    lw_job *job = lw_job_create(NULL);
    lw_stories stories = {0};
    lw_dooms dooms = {0};
    lw_status status = LW_STOPPED;
    if (job && lw_path_stories(model, NULL, 5, job, &stories, NULL) == LW_OK &&
        lw_path_dooms(model, NULL, 5, job, &dooms, NULL) == LW_OK) {
        assert_int_equal(stories.count, 2);
        status = LW_OK;
    }
    lw_stories_release(&stories);
    lw_dooms_release(&dooms);
    lw_job_destroy(job);
    return status;
}

static void survives_failed_allocations(void **unused) {
    lw_level *level = test_level("mode: walk\nmap:\n~@a\n#.X\n");
    assert_int_equal(explore(level), LW_OK);
    test_each_allocation_failing(explore, level);
    lw_level_destroy(level);
}

static void a_graph_loses_no_story(void **unused) {
    int several = 0;
    for (uint64_t seed = 1; seed <= 60; seed++) {
        char *text = test_switch_maze(seed, 4, 7, 4);
        lw_level *level = test_level(text);
        lw_model models[] = {*lw_level_model(level), *lw_level_model(level)};
        models[1].graph = NULL;
        lw_stories stories[2];
        for (int i = 0; i < 2; i++) {
            assert_in_range(lw_path_stories(&models[i], NULL, 100, test_job(), &stories[i], NULL),
                            LW_OK, LW_NO);
        }
        assert_int_equal(stories[0].count, stories[1].count);
        for (size_t i = 0; i < stories[0].count; i++) {
            assert_int_equal(stories[0].items[i].steps, stories[1].steps);
            assert_true(test_path_wins(&models[1], NULL, &stories[0].items[i]));
        }
        several += stories[0].count > 1;
        lw_stories_release(&stories[0]);
        lw_stories_release(&stories[1]);
        lw_level_destroy(level);
        free(text);
    }
    assert_true(several >= 5);
}

static lw_status tell_stories(void *level) {
    lw_job *job = lw_job_create(NULL);
    lw_stories stories = {0};
    lw_status status =
        job ? lw_path_stories(lw_level_model(level), NULL, 10, job, &stories, NULL) : LW_STOPPED;
    lw_stories_release(&stories);
    lw_job_destroy(job);
    return status;
}

static void stories_on_a_graph_survive_failed_allocations(void **unused) {
    char text[1200];
    snprintf(text, sizeof text, "mode: walk\nmap:\n@a\nb.AX\n%1100s\n", "#");
    lw_level *level = test_level(text);
    assert_int_equal(tell_stories(level), LW_OK);
    test_each_allocation_failing(tell_stories, level);
    lw_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_trying_every_walk),
        cmocka_unit_test(a_graph_loses_no_story),
        cmocka_unit_test(stories_on_a_graph_survive_failed_allocations),
        cmocka_unit_test(survives_failed_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
