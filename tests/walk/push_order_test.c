/* Pushes that do not affect each other are one story in any order. The oracle plays every shortest
 * walk, and tells each story in its least order by swapping neighbours. */
#include "base/hash.h"
#include "model/model.h"
#include "model/state_table.h"
#include "model/story.h"
#include "support/walks.h"

enum { LEVELS = 240, LONGEST = 12, MOST_EVENTS = 64, LARGEST_STATE = 128, SIDE = 5 };

typedef struct happening {
    int32_t type, direction, value;
    lw_cell from;
    lw_cell push[2]; /* nowhere, unless it is part of one */
} happening;

typedef struct moment {
    uint32_t state[LARGEST_STATE / 4];
    happening story[MOST_EVENTS];
    int count, ticks;
} moment;

typedef struct oracle {
    const lw_model *model;
    void *context;
    lw_events events;
    int shortest;
    lw_table hopeless, orders, stories;
} oracle;

static bool may_swap(const happening *a, const happening *b) {
    bool may = a->push[0].x >= 0 && b->push[0].x >= 0;
    for (int i = 0; i < 4; i++) {
        may &= !lw_same_cell(a->push[i / 2], b->push[i % 2]);
    }
    return may;
}

static uint64_t least_order(moment run) {
    happening *story = run.story;
    for (int place = 0; place < run.count; place++) {
        int least = place;
        for (int i = place + 1; i < run.count; i++) {
            bool comes_forward = memcmp(&story[i], &story[least], sizeof *story) < 0;
            for (int passed = place; passed < i; passed++) {
                comes_forward &= may_swap(&story[passed], &story[i]);
            }
            least = comes_forward ? i : least;
        }
        happening moved = story[least];
        memmove(&story[place + 1], &story[place], (size_t)(least - place) * sizeof *story);
        story[place] = moved;
    }
    return lw_hash(story, (size_t)run.count * sizeof *story);
}

static lw_step play(oracle *self, moment *now, int command) {
    self->events.count = 0;
    lw_step result = self->model->play(self->context, now->state, command, &self->events);
    lw_credit_switches(self->events.items, self->events.count);
    const lw_event *push = NULL;
    for (size_t i = 0; i < self->events.count; i++) {
        const lw_event *event = &self->events.items[i];
        if (event->matters) {
            push = event->type == LW_EVENT_PUSH          ? event
                   : push && push->actor == event->actor ? push
                                                         : NULL;
            assert_true(now->count < MOST_EVENTS);
            now->story[now->count++] =
                (happening){(int32_t)event->type,
                            event->direction,
                            (int32_t)event->value,
                            event->from,
                            {push ? push->from : LW_NOWHERE,
                             push ? lw_neighbour(push->from, push->direction) : LW_NOWHERE}};
        }
    }
    now->ticks++;
    return result;
}

static bool try_every_walk(oracle *self, const moment *now) {
    uint64_t visit = lw_hash(now->state, sizeof now->state) + (uint64_t)now->ticks;
    if (now->ticks == self->shortest || lw_table_find(&self->hopeless, &visit) != LW_NO_ID) {
        return false;
    }
    bool can_win = false;
    for (int command = 0; command < self->model->palette_size; command++) {
        moment next = *now;
        lw_step result = play(self, &next, command);
        if (result == LW_STEP_WON) {
            lw_table_intern(&self->stories, &(uint64_t){least_order(next)});
            lw_table_intern(&self->orders, &(uint64_t){lw_hash(next.story, sizeof next.story)});
        }
        can_win |=
            result == LW_STEP_WON || (result == LW_STEP_GOES_ON && try_every_walk(self, &next));
    }
    if (!can_win) {
        lw_table_intern(&self->hopeless, &visit);
    }
    return can_win;
}

static moment start_of(const lw_model *model) {
    moment start = {0};
    assert_true(model->state_size <= LARGEST_STATE);
    memcpy(start.state, model->start, model->state_size);
    return start;
}

static int free_place(lw_random *random, const char *map, int margin) {
    for (;;) {
        int x = margin + lw_random_below(random, SIDE - 2 * margin);
        int y = margin + lw_random_below(random, SIDE - 2 * margin);
        if (map[y * (SIDE + 1) + x] == '.') {
            return y * (SIDE + 1) + x;
        }
    }
}

static lw_level *random_store_room(uint64_t seed) {
    static const char *const extras[] = {"t", "#", "$t", "aA", "11", "_t"};
    lw_random random = {seed};
    char map[] = ".....\n.....\n.....\n.....\n.....\n";
    for (int crates = 2 + (seed % 3 == 0); crates--;) {
        map[free_place(&random, map, 1)] = 'o';
        map[free_place(&random, map, 0)] = 't';
    }
    map[free_place(&random, map, 0)] = '@';
    for (const char *glyph = extras[seed / 3 % LW_COUNT_OF(extras)]; *glyph; glyph++) {
        map[free_place(&random, map, 0)] = *glyph;
    }
    char text[200];
    snprintf(text, sizeof text,
             "mode: walk\ncommands: up right down left\nticks: %d\nmap:\n%s\nlegend:\nt = target\n",
             LONGEST, map);
    return test_level(text);
}

/* Each story that is listed is another to the oracle, and to the keys that intent is judged by. */
static void check_listed(oracle *self, const lw_level *level, const lw_stories *stories) {
    lw_table told = lw_table_of(test_job(), sizeof(uint64_t));
    lw_table keys = lw_table_of(test_job(), sizeof(uint64_t));
    for (size_t i = 0; i < stories->count; i++) {
        lw_commands walk = {stories->items[i].commands, stories->steps};
        moment run = start_of(self->model);
        for (size_t tick = 0; tick < walk.count; tick++) {
            play(self, &run, walk.items[tick]);
        }
        uint64_t key;
        assert_int_equal(lw_way_key(level, walk, test_job(), &key, NULL), LW_OK);
        assert_int_equal(lw_table_intern(&keys, &key), i);
        assert_int_equal(lw_table_intern(&told, &(uint64_t){least_order(run)}), i);
    }
    lw_table_release(&told);
    lw_table_release(&keys);
}

static void stories_agree_with_swapping_pushes_by_hand(void **unused) {
    int merged = 0;
    int several = 0;
    for (uint64_t seed = 0; seed < LEVELS; seed++) {
        lw_level *level = random_store_room(seed);
        const lw_model *model = lw_level_model(level);
        lw_stories stories;
        if (lw_path_stories(model, NULL, LW_DEFAULT_STORY_CAP, test_job(), &stories, NULL) ==
            LW_OK) {
            lw_table none = lw_table_of(test_job(), sizeof(uint64_t));
            oracle self = {model, NULL, {0}, (int)stories.steps, none, none, none};
            lw_model_open(model, test_job(), &self.context);
            moment start = start_of(model);
            try_every_walk(&self, &start);
            assert_int_equal(stories.count, self.stories.count);
            check_listed(&self, level, &stories);
            merged += self.stories.count < self.orders.count;
            several += self.stories.count > 1;
            lw_table_release(&self.hopeless);
            lw_table_release(&self.orders);
            lw_table_release(&self.stories);
            lw_events_release(&self.events);
            lw_model_close(model, self.context);
        }
        lw_stories_release(&stories);
        lw_level_destroy(level);
    }
    assert_true(merged >= 10 && several >= 10);
}

static void either_order_is_the_stated_solution(void **unused) {
    lw_level *level = test_level("mode: walk\nroutes: 1\nsolution: left right right\n"
                                 "solution: right left left\nmap:\nto@ot\n\nlegend:\nt = target\n");
    uint64_t keys[2];
    for (int i = 0; i < 2; i++) {
        lw_commands stated = lw_level_about(level)->solutions[i];
        assert_int_equal(lw_way_key(level, stated, test_job(), &keys[i], NULL), LW_OK);
    }
    assert_int_equal(keys[0], keys[1]);
    lw_check_report report;
    assert_int_equal(lw_check(level, NULL, test_job(), &report, NULL), LW_OK);
    lw_check_release(&report);
    lw_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stories_agree_with_swapping_pushes_by_hand),
        cmocka_unit_test(either_order_is_the_stated_solution),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
