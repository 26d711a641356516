/* Requirements against plain search. A run is reduced to a string with a letter for each time that
 * one of two things happens, and each sentence is read as a condition on that string. */
#include "model/state_table.h"
#include "support/design_oracle.h"
#include "support/walks.h"

enum { LONGEST_HISTORY = 11, MOST_STATES = 3000, MOST_STATE_BYTES = 96, LEVELS = 260 };

typedef struct thing {
    lw_event_type type;
    const lw_kind *actor, *by;
    char text[100];
} thing;

/* False for an event that these tests have no sentence for. */
static bool thing_in(const lw_event *event, thing *found) {
    static const char *const phrases[LW_EVENT_CUSTOM] = {
        [LW_EVENT_COMMAND] = "uses",          [LW_EVENT_MOVE] = "is moved by",
        [LW_EVENT_BLOCKED] = "is stopped by", [LW_EVENT_TELEPORT] = "is teleported by",
        [LW_EVENT_TURN] = "is turned by",     [LW_EVENT_DEATH] = "is killed by",
        [LW_EVENT_PUSH] = "is pushed by",     [LW_EVENT_PICKUP] = "picks up",
        [LW_EVENT_WOUND] = "is wounded by",   [LW_EVENT_COLLAPSE] = "breaks"};
    *found =
        (thing){event->type, event->kind, event->other_kind ? event->other_kind : event->cause, ""};
    if (event->type >= LW_EVENT_CUSTOM || !phrases[event->type] || !found->by ||
        found->by == found->actor ||
        (found->by->category == LW_COMMAND) != (event->type == LW_EVENT_COMMAND)) {
        return false;
    }
    snprintf(found->text, sizeof found->text, "%s %s %s", found->actor->name, phrases[event->type],
             found->by->name);
    return true;
}

static bool is_thing(const thing *wanted, const lw_event *event) {
    return event->type == wanted->type && event->kind == wanted->actor &&
           (event->other_kind == wanted->by || event->cause == wanted->by);
}

/* No sentence below counts past 3, or looks further than four changes of letter. */
static void extend(char *history, const thing things[2], const lw_events *events) {
    for (size_t i = 0; i < events->count; i++) {
        for (int which = 0; which < 2; which++) {
            size_t size = strlen(history);
            const char *thrice = which ? "bbb" : "aaa";
            if (is_thing(&things[which], &events->items[i]) && size < LONGEST_HISTORY &&
                (size < 3 || strcmp(history + size - 3, thrice) != 0)) {
                history[size] = *thrice;
            }
        }
    }
}

/* Where the letter comes for the nth time, or past any history. */
static int nth(const char *history, char letter, int n) {
    for (int at = 0; history[at]; at++) {
        if (history[at] == letter && --n == 0) {
            return at;
        }
    }
    return 99;
}

static bool follows(const char *history, char first, int times, char second) {
    int at = nth(history, first, times);
    return at < 99 && strchr(history + at, second);
}

static const char *const sentences[] = {"%s",
                                        "%s at least twice",
                                        "never %s",
                                        "%s at most once",
                                        "%s exactly twice",
                                        "%s before %s",
                                        "%s after %s",
                                        "%s then %s",
                                        "%s twice then %s",
                                        "never %s then %s",
                                        "never %s before %s",
                                        "never %s after %s",
                                        "%s twice before %s"};

static bool keeps(size_t sentence, const char *h) {
    int a = nth(h, 'a', 1);
    int b = nth(h, 'b', 1);
    int a2 = nth(h, 'a', 2);
    const bool answers[] = {a < 99,
                            a2 < 99,
                            a == 99,
                            a2 == 99,
                            a2 < 99 && nth(h, 'a', 3) == 99,
                            a < b && b < 99,
                            b < a && a < 99,
                            follows(h, 'a', 1, 'b'),
                            follows(h, 'a', 2, 'b'),
                            !follows(h, 'a', 1, 'b'),
                            a == 99 || b < a,
                            !follows(h, 'b', 1, 'a'),
                            a2 < b && b < 99};
    return answers[sentence];
}

typedef struct oracle {
    thing things[2];
    lw_random random;
    int offered;
    bool is_broken[LW_COUNT_OF(sentences)];
} oracle;

static void offer_things(void *user, lw_commands commands, const lw_run *run,
                         const lw_events *events) {
    (void)commands, (void)run;
    oracle *self = user;
    for (size_t i = 0; i < events->count; i++) {
        thing found;
        /* Commands are everywhere, so they are offered less often. */
        if (!thing_in(&events->items[i], &found) ||
            (found.type == LW_EVENT_COMMAND && lw_random_below(&self->random, 8))) {
            continue;
        }
        int which = lw_random_below(&self->random, 2);
        const thing *incumbent = &self->things[!which];
        if (incumbent->type != found.type || incumbent->actor != found.actor || !incumbent->by ||
            (found.type == LW_EVENT_COMMAND && incumbent->by != found.by)) {
            self->things[which] = found;
        }
    }
}

static void judge_history(oracle *self, const char *history) {
    for (size_t i = 0; i < LW_COUNT_OF(sentences); i++) {
        self->is_broken[i] |= !keeps(i, history);
    }
}

static void judge_win(void *user, lw_commands commands, const lw_run *run,
                      const lw_events *events) {
    (void)commands, (void)run;
    oracle *self = user;
    char history[LONGEST_HISTORY + 1] = "";
    extend(history, self->things, events);
    judge_history(self, history);
}

typedef struct moment {
    uint32_t state[MOST_STATE_BYTES / 4];
    lw_tally tally;
    char history[16];
} moment;

/* Walks of any length, breadth first. False if the level is too large for that. */
static bool judge_walks(oracle *self, const lw_level *level) {
    const lw_level_info *info = lw_level_about(level);
    if (info->state_size > MOST_STATE_BYTES) {
        return false;
    }
    lw_context *context = lw_context_create(level, test_job());
    lw_table seen = lw_table_of(test_job(), sizeof(moment));
    lw_events events = {.without_looks = true};
    moment now = {0};
    memcpy(now.state, lw_level_start(level), info->state_size);
    lw_table_intern(&seen, &now);
    for (uint32_t id = 0; id < seen.count && seen.count < MOST_STATES; id++) {
        for (int command = 0; command < info->palette_size; command++) {
            memcpy(&now, lw_table_key(&seen, id), sizeof now);
            events.count = 0;
            lw_outcome outcome = lw_tick(context, now.state, &now.tally, command, &events);
            extend(now.history, self->things, &events);
            now.tally.ticks *= info->ticks != LW_UNLIMITED;
            now.tally.spent *= info->budget != LW_UNLIMITED;
            if (outcome == LW_WON) {
                judge_history(self, now.history);
            } else if (outcome == LW_UNFINISHED) {
                lw_table_intern(&seen, &now);
            }
        }
    }
    bool finished = seen.count < MOST_STATES;
    lw_events_release(&events);
    lw_table_release(&seen);
    lw_context_destroy(context);
    return finished;
}

static bool example_breaks(const lw_level *level, const oracle *truth, size_t sentence,
                           lw_commands commands) {
    lw_context *context = lw_context_create(level, test_job());
    lw_events events = {0};
    lw_run run;
    assert_int_equal(lw_run_commands(context, commands.items, commands.count, &events, &run, NULL),
                     LW_OK);
    char history[LONGEST_HISTORY + 1] = "";
    extend(history, truth->things, &events);
    lw_run_release(&run);
    lw_events_release(&events);
    lw_context_destroy(context);
    return !keeps(sentence, history);
}

static void check_sentence(const lw_level *level, const oracle *truth, size_t sentence,
                           uint64_t seed) {
    /* A second entry makes a loop level's search keep to its routes. */
    char line[400];
    const char *cut = strstr(sentences[sentence], "%s");
    const char *second = strstr(cut + 2, "%s");
    snprintf(line, sizeof line, "%.*s%s%.*s%s%s", (int)(cut - sentences[sentence]),
             sentences[sentence], truth->things[0].text,
             second ? (int)(second - cut - 2) : (int)strlen(cut + 2), cut + 2,
             second ? truth->things[1].text : "", seed % 2 ? ", never \"unheard of\"" : "");
    lw_level *required = test_level_with(level, "requires", line);
    lw_check_report report;
    lw_status status = lw_check(required, NULL, test_job(), &report, NULL);
    if (status != (truth->is_broken[sentence] ? LW_NO : LW_OK)) {
        fail_msg("seed %d: check answered %d to\n%s", (int)seed, status,
                 lw_draft_write(lw_level_draft(required)));
    }
    for (size_t i = 0; i < report.fault_count; i++) {
        assert_true(example_breaks(level, truth, sentence, report.faults[i].example.commands));
    }
    lw_check_release(&report);
    lw_level_destroy(required);
}

static void agree_with_plain_search(unsigned flags) {
    int answers[LW_COUNT_OF(sentences)][2] = {{0}};
    for (uint64_t seed = 0; seed < LEVELS; seed++) {
        lw_level *level = test_random_level(seed, flags | RANDOM_STACKS);
        lw_level *small = test_level_with(level, flags ? "ticks" : "loop", "3");
        oracle truth = {.random = {seed}};
        test_each_win(small, offer_things, &truth);
        bool is_judged = truth.things[0].by && truth.things[1].by;
        if (is_judged && flags) {
            is_judged = judge_walks(&truth, level);
        } else if (is_judged) {
            test_each_win(small, judge_win, &truth);
        }
        for (size_t i = 0; is_judged && i < LW_COUNT_OF(sentences); i++) {
            check_sentence(flags ? level : small, &truth, i, seed);
            answers[i][truth.is_broken[i]]++;
        }
        lw_level_destroy(small);
        lw_level_destroy(level);
    }
    int kept = 0;
    for (size_t i = 0; i < LW_COUNT_OF(sentences); i++) {
        assert_true(answers[i][true] > 0);
        kept += answers[i][false];
    }
    assert_true(kept > 30);
}

static void loops_agree_with_plain_search(void **state) {
    (void)state;
    agree_with_plain_search(0);
}

static void walks_of_any_length_agree_with_plain_search(void **state) {
    (void)state;
    agree_with_plain_search(RANDOM_WALK);
}

/* What analyze says of a happening is what check says once its line is in the level. */
static void analyze_and_check_agree_on_each_happening(void **state) {
    (void)state;
    int answers[2] = {0};
    for (uint64_t seed = 0; seed < LEVELS; seed++) {
        lw_level *level = test_small_level(seed);
        lw_analysis analysis;
        assert_in_range(lw_analyze(level, NULL, LW_ANALYZE_HAPPENINGS, test_job(), &analysis, NULL),
                        LW_OK, LW_NO);
        for (size_t i = 0; i < analysis.happening_count; i++) {
            const lw_happening_need *need = &analysis.happenings[i];
            lw_level *required = test_level_with(level, "requires", need->line);
            lw_check_report report;
            assert_int_equal(lw_check(required, NULL, test_job(), &report, NULL),
                             need->answer.bypassed ? LW_NO : LW_OK);
            assert_true(!need->answer.bypassed || test_wins(level, need->answer.example.commands));
            answers[need->answer.bypassed]++;
            lw_check_release(&report);
            lw_level_destroy(required);
        }
        lw_analysis_release(&analysis);
        lw_level_destroy(level);
    }
    assert_true(answers[false] > 30 && answers[true] > 30);
}

static size_t steps_to_break(const lw_level *level, const char *line) {
    lw_level *required = test_level_with(level, "requires", line);
    lw_check_report report;
    assert_in_range(lw_check(required, NULL, test_job(), &report, NULL), LW_OK, LW_NO);
    size_t steps = report.fault_count ? report.faults[0].example.commands.count : 0;
    lw_check_release(&report);
    lw_level_destroy(required);
    return steps;
}

/* A plain happening is searched for on a maze's switch graph. With an order that changes nothing,
 * it is searched for state by state. */
static void switch_mazes_agree_with_the_search_of_states(void **state) {
    (void)state;
    static const char *const lines[] = {"the hero enters floor",         "the hero enters a gate",
                                        "the hero switches off a plate", "platform",
                                        "the hero is teleported",        "the hero moves left"};
    int broken = 0;
    for (uint64_t seed = 0; seed < 12; seed++) {
        char *text = test_switch_maze(seed, 5, 6, 5);
        lw_level *level = test_level(text);
        for (size_t i = 0; i < LW_COUNT_OF(lines); i++) {
            char ordered[100];
            snprintf(ordered, sizeof ordered, "%s before the hero enters an exit", lines[i]);
            size_t steps = steps_to_break(level, lines[i]);
            assert_int_equal(steps, steps_to_break(level, ordered));
            broken += steps > 0;
        }
        lw_level_destroy(level);
        free(text);
    }
    assert_true(broken > 5);
}

static void another_ruleset_is_held_to_the_events_of_its_looks(void **state) {
    (void)state;
    static const char text[] = "map:\nd.s.O\n.....\n";
    lw_level *level;
    assert_int_equal(lw_level_read(test_sheepdog_registry(), text, strlen(text), &level, NULL),
                     LW_OK);
    assert_int_equal(steps_to_break(level, "the hero barks before a sheep enters a pen"), 2);
    assert_int_equal(steps_to_break(level, "a sheep moves twice, a sheep enters a pen"), 0);
    assert_true(steps_to_break(level, "the dog never moves down") > 2);
    lw_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loops_agree_with_plain_search),
        cmocka_unit_test(walks_of_any_length_agree_with_plain_search),
        cmocka_unit_test(analyze_and_check_agree_on_each_happening),
        cmocka_unit_test(switch_mazes_agree_with_the_search_of_states),
        cmocka_unit_test(another_ruleset_is_held_to_the_events_of_its_looks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
