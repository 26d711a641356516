#include "support/design_oracle.h"

#include "base/hash.h"

lw_level *test_level_with(const lw_level *level, const char *key, const char *value) {
    lw_draft *draft = lw_draft_copy(lw_level_draft(level));
    lw_level *changed = NULL;
    assert_non_null(draft);
    assert_int_equal(lw_draft_set(draft, key, value, NULL), LW_OK);
    assert_int_equal(lw_level_create(draft, &changed, NULL), LW_OK);
    lw_draft_destroy(draft);
    return changed;
}

lw_level *test_small_level(uint64_t seed) {
    bool walks = seed % 3 == 0;
    lw_level *level = test_random_level(seed, walks ? RANDOM_WALK : 0);
    char limit[8];
    snprintf(limit, sizeof limit, "%d", walks ? ORACLE_TICKS : ORACLE_LOOP);
    lw_level *small = test_level_with(level, walks ? "ticks" : "loop", limit);
    lw_level_destroy(level);
    return small;
}

static bool play(lw_context *context, lw_commands commands, lw_events *events, lw_run *run) {
    lw_status status = lw_run_commands(context, commands.items, commands.count, events, run, NULL);
    assert_in_range(status, LW_OK, LW_NO);
    return status == LW_OK;
}

bool test_wins(const lw_level *level, lw_commands commands) {
    lw_context *context = lw_context_create(level, test_job());
    lw_run run;
    bool wins = play(context, commands, NULL, &run);
    lw_run_release(&run);
    lw_context_destroy(context);
    return wins;
}

void test_each_win(const lw_level *level, test_win_visitor *visit, void *user) {
    const lw_level_info *info = lw_level_about(level);
    bool walks = info->mode == LW_MODE_WALK;
    int longest = walks ? (int)info->ticks : info->max_loop;
    assert_in_range(longest, 1, LW_MAX_LOOP);
    lw_context *context = lw_context_create(level, test_job());
    lw_events events = {.without_looks = true};
    for (int length = 1; length <= longest; length++) {
        uint8_t items[LW_MAX_LOOP] = {0};
        lw_commands commands = {items, (size_t)length};
        do {
            lw_run run = {0};
            bool fits = walks || lw_shape_allows(lw_level_model(level), items, commands.count);
            if (fits && play(context, commands, NULL, &run) &&
                (!walks || run.tally.ticks == length)) {
                lw_run_release(&run);
                events.count = 0;
                play(context, commands, &events, &run);
                visit(user, commands, &run, &events);
            }
            lw_run_release(&run);
        } while (test_next_loop(items, length, info->palette_size));
    }
    lw_events_release(&events);
    lw_context_destroy(context);
}

static uint64_t hash_story(const lw_level *level, lw_commands walk) {
    const lw_model *model = lw_level_model(level);
    void *context = model->open(model->rules, test_job());
    void *state = lw_duplicate(model->start, model->state_size);
    uint64_t story = 1;
    for (size_t i = 0; i < walk.count; i++) {
        const uint64_t *beats;
        size_t count;
        model->narrate(context, state, walk.items[i], &beats, &count);
        for (size_t beat = 0; beat < count; beat++) {
            story = lw_hash(&story, sizeof story) + beats[beat];
        }
    }
    free(state);
    model->close(context);
    return story;
}

bool test_truth_has_way(const test_truth *truth, uint64_t way) {
    for (size_t i = 0; i < truth->way_count; i++) {
        if (truth->ways[i] == way) {
            return true;
        }
    }
    return false;
}

typedef struct tally {
    const lw_level *level;
    test_truth truth;
} tally;

static void count_win(void *user, lw_commands commands, const lw_run *run,
                      const lw_events *events) {
    (void)events;
    tally *self = user;
    test_truth *truth = &self->truth;
    bool walks = lw_level_about(self->level)->mode == LW_MODE_WALK;
    truth->shortest = truth->shortest ? truth->shortest : commands.count;
    if (walks && commands.count > truth->shortest) {
        return;
    }
    truth->wins += !walks;
    uint64_t way = walks ? hash_story(self->level, commands)
                         : lw_hash(run->route, run->route_length * sizeof *run->route);
    if (!test_truth_has_way(truth, way)) {
        assert_true(truth->way_count < ORACLE_MOST_WAYS);
        truth->ways[truth->way_count++] = way;
    }
}

test_truth test_find_truth(const lw_level *level) {
    tally self = {.level = level};
    test_each_win(level, count_win, &self);
    return self.truth;
}
