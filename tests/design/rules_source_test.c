/* The design tools on a studio's own rules, in which every move slides until it is blocked. */
#include "base/job.h"
#include "support/design_oracle.h"

#include <pthread.h>

typedef struct studio {
    pthread_t thread;
    bool left_thread;
    int built, released;
    int fail_after; /* builds; 0 for never */
} studio;

typedef struct sliding {
    lw_model model;
    studio *owner;
    const lw_draft *draft;
    lw_cell start;
} sliding;

static bool is_tile(const sliding *rules, lw_cell cell, const char *name) {
    const lw_piece *tile = lw_draft_tile(rules->draft, cell);
    return tile && strcmp(tile->text, name) == 0;
}

static lw_step slide(void *context, void *state, int command) {
    sliding *rules = context;
    lw_cell *at = state;
    rules->owner->left_thread |= !pthread_equal(pthread_self(), rules->owner->thread);
    for (lw_cell next = lw_neighbour(*at, command);
         lw_draft_tile(rules->draft, next) && !is_tile(rules, next, "wall");
         next = lw_neighbour(next, command)) {
        *at = next;
    }
    return is_tile(rules, *at, "exit") ? LW_STEP_WON : LW_STEP_GOES_ON;
}

static lw_cell player_cell(void *context, const void *state) {
    (void)context;
    return *(const lw_cell *)state;
}

static lw_status build(void *user, const lw_draft *draft, const lw_model **model, lw_error *error) {
    static const lw_model_command moves[] = {
        {.name = "up"}, {.name = "right"}, {.name = "down"}, {.name = "left"}};
    studio *owner = user;
    if (owner->fail_after && owner->built >= owner->fail_after) {
        return lw_fail(error, LW_E_RULES, "the script failed");
    }
    sliding *rules = calloc(1, sizeof *rules);
    *rules = (sliding){.owner = owner, .draft = draft};
    int width = lw_draft_width(draft);
    for (int at = 0; at < width * lw_draft_height(draft); at++) {
        lw_cell cell = lw_cell_at(at % width, at / width);
        rules->start = lw_draft_actor(draft, cell) ? cell : rules->start;
    }
    rules->model = (lw_model){.rules = rules,
                              .state_size = sizeof(lw_cell),
                              .start = &rules->start,
                              .commands = moves,
                              .palette_size = 4,
                              .command_count = 4,
                              .step = slide,
                              .cell = player_cell};
    owner->built++;
    *model = &rules->model;
    return LW_OK;
}

static void release(void *user, const lw_model *model) {
    ((studio *)user)->released++;
    free(model->rules);
}

typedef struct fixture {
    studio owner;
    lw_rules_source source;
    lw_job *job;
} fixture;

static int set_up(void **state) {
    fixture *self = *state = calloc(1, sizeof *self);
    self->owner.thread = pthread_self();
    self->source = (lw_rules_source){.user = &self->owner, .build = build, .release = release};
    self->job = lw_job_create(&(lw_job_options){.threads = 3});
    return 0;
}

static int tear_down(void **state) {
    fixture *self = *state;
    bool clean = self->owner.built == self->owner.released && !self->owner.left_thread;
    lw_job_destroy(self->job);
    free(self);
    return !clean;
}

#define RINK "loop: 2\ncommands: left down right\nmap:\n@..*\n....\n...X\n"

static lw_status check_text(fixture *self, const char *text) {
    lw_level *level = test_level(text);
    lw_check_report report;
    lw_status status = lw_check(level, &self->source, self->job, &report, NULL);
    lw_check_release(&report);
    lw_level_destroy(level);
    return status;
}

static void intent_is_judged_by_the_studios_rules(void **state) {
    assert_int_equal(check_text(*state, "ticks: 2\nsolution: right down\nroutes: 2\n" RINK), LW_OK);
    assert_int_equal(check_text(*state, "routes: 1\n" RINK), LW_NO);
    assert_int_equal(check_text(*state, "requires: right down exit\n" RINK), LW_OK);
    assert_int_equal(check_text(*state, "requires: rune\n" RINK), LW_NO);
    assert_int_equal(check_text(*state, "budget: 1\n" RINK), LW_NO);
    assert_int_equal(check_text(*state, "commands: right\nmap:\n@.X.\n"), LW_NO);
    assert_int_equal(check_text(*state, "commands: right cw\nmap:\n@.X\n"), LW_INVALID);
}

static void routes_and_suggestions_follow_them(void **state) {
    fixture *self = *state;
    lw_level *level = test_level("solution: right down\nroutes: 1\nrequires: rune\n" RINK);
    lw_analysis analysis;
    assert_int_equal(lw_analyze(level, &self->source, LW_ANALYZE_ALL, self->job, &analysis, NULL),
                     LW_OK);
    assert_int_equal(analysis.ways.count, 2);
    assert_int_equal(analysis.ways.items[0].run.route_length, 3);
    lw_analysis_release(&analysis);

    lw_suggestions found;
    lw_check_report report;
    assert_int_equal(lw_suggest(level, &self->source, NULL, self->job, &found, NULL), LW_OK);
    assert_string_equal(found.items[0].changes[0].text, "wall");
    assert_int_equal(lw_check(found.items[0].level, &self->source, self->job, &report, NULL),
                     LW_OK);
    lw_check_release(&report);
    lw_suggestions_release(&found);
    lw_level_destroy(level);
}

static void a_failure_in_the_rules_ends_the_tool(void **state) {
    fixture *self = *state;
    self->owner.fail_after = 20;
    lw_level *level = test_level(RINK);
    lw_suggestions found;
    lw_error error;
    assert_int_equal(lw_suggest(level, &self->source, NULL, self->job, &found, &error), LW_INVALID);
    assert_string_equal(error.message, "the script failed");
    lw_suggestions_release(&found);
    lw_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(intent_is_judged_by_the_studios_rules, set_up, tear_down),
        cmocka_unit_test_setup_teardown(routes_and_suggestions_follow_them, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_failure_in_the_rules_ends_the_tool, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
