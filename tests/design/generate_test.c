/* The generator's promises, held against plain simulation of every loop. */
#include "base/hash.h"
#include "design/census.h"
#include "design/change.h"
#include "design/ways/ways.h"
#include "loopwright/shape.h"
#include "support/support.h"

static lw_generated generate(lw_generate_options options) {
    lw_generated generated;
    lw_error error;
    options.effort = options.effort ? options.effort : 1;
    if (lw_generate(test_registry(), &options, test_job(), &generated, &error) != LW_OK) {
        fail_msg("with %s: %s", options.with ? options.with : "nothing", error.message);
    }
    return generated;
}

typedef struct census {
    int shortest, wins, loops;
    uint64_t route; /* of the first win */
    bool other_routes;
} census;

static census play_every_loop(const lw_level *level) {
    const lw_level_info *info = lw_level_about(level);
    lw_context *context = lw_context_create(level, test_job());
    census found = {0};
    for (int length = 1; length <= info->max_loop; length++) {
        uint8_t loop[LW_MAX_LOOP] = {0};
        do {
            lw_run run;
            if (!lw_shape_allows(lw_level_model(level), loop, (size_t)length)) {
                continue;
            }
            found.loops++;
            if (lw_run_commands(context, loop, (size_t)length, NULL, &run, NULL) == LW_OK) {
                uint64_t route = lw_hash(run.route, run.route_length * sizeof *run.route);
                if (!found.wins++) {
                    found.shortest = length;
                    found.route = route;
                }
                found.other_routes |= route != found.route;
            }
            lw_run_release(&run);
        } while (test_next_loop(loop, length, info->palette_size));
    }
    lw_context_destroy(context);
    return found;
}

static bool solution_wins(const lw_level *level) {
    const char *solution = lw_draft_get(lw_level_draft(level), "solution", 0);
    return test_run(level, solution, NULL).outcome == LW_WON;
}

static void expect_needed(const lw_level *level, census with, lw_cell cell, const lw_piece *piece) {
    lw_draft *draft = lw_draft_copy(lw_level_draft(level));
    lw_change removal = lw_removal(draft, cell, piece);
    assert_int_equal(lw_change_apply(draft, &removal, NULL), LW_OK);
    assert_int_equal(lw_draft_set(draft, "requires", NULL, NULL), LW_OK);
    lw_level *bare = NULL;
    if (lw_level_create(draft, &bare, NULL) == LW_OK && solution_wins(bare)) {
        census without = play_every_loop(bare);
        assert_true(without.shortest < with.shortest || without.other_routes ||
                    without.route != with.route);
    }
    lw_level_destroy(bare);
    lw_draft_destroy(draft);
}

static void expect_promises_kept(const lw_level *level, int loop) {
    census found = play_every_loop(level);
    assert_int_equal(found.shortest, loop);
    assert_false(found.other_routes);
    assert_true(found.wins * 50 <= found.loops);
    assert_true(solution_wins(level));
    const lw_draft *draft = lw_level_draft(level);
    lw_materials materials = lw_materials_of(draft);
    for (int i = 0; i < lw_draft_width(draft) * lw_draft_height(draft) * 3; i++) {
        lw_cell cell = lw_cell_at(i / 3 % lw_draft_width(draft), i / 3 / lw_draft_width(draft));
        const lw_piece *piece = lw_draft_piece_on(draft, cell, i % 3);
        if (piece && lw_is_removable(&materials, draft, cell, piece)) {
            expect_needed(level, found, cell, piece);
        }
    }
}

static void expect_passes_check(const lw_level *level) {
    lw_check_report report;
    assert_int_equal(lw_check(level, NULL, test_job(), &report, NULL), LW_OK);
    lw_check_release(&report);
}

static bool has_kind(const lw_level *level, const lw_kind *kind) {
    const lw_level_info *info = lw_level_about(level);
    bool found = false;
    for (int i = 0; i < info->width * info->height; i++) {
        const lw_part *tile = lw_level_tile(level, lw_cell_at(i % info->width, i / info->width));
        const lw_part *actor = lw_level_actor(level, i);
        found |= (tile && tile->kind == kind) || (actor && actor->kind == kind);
    }
    for (int i = 0; i < info->goal_count; i++) {
        found |= info->goals[i] == kind;
    }
    for (size_t i = 0; i < info->solutions[0].count; i++) {
        found |= info->palette[info->solutions[0].items[i]].kind == kind;
    }
    return found;
}

static void every_kind_can_be_asked_for(void **unused) {
    for (int i = 0; i < lw_registry_count(test_registry()); i++) {
        const lw_kind *kind = lw_registry_kind(test_registry(), i);
        int loop = kind->category == LW_COMMAND && !kind->run ? 4 : 3;
        lw_generated generated = generate((lw_generate_options){
            .seed = (uint64_t)i, .loop = loop, .width = 8, .height = 7, .with = kind->name});
        const lw_level *level = generated.items[0].level;
        assert_true(has_kind(level, kind));
        expect_promises_kept(level, loop);
        expect_passes_check(level);
        lw_generated_release(&generated);
    }
}

/* Tries every walk of up to `ticks` steps. */
static bool some_walk_wins(const lw_level *level, lw_context *context, const void *state,
                           int ticks) {
    const lw_level_info *info = lw_level_about(level);
    bool wins = false;
    for (int command = 0; ticks && !wins && command < info->palette_size; command++) {
        void *next = lw_duplicate(state, info->state_size);
        lw_tally tally = {0};
        lw_outcome outcome = lw_tick(context, next, &tally, command, NULL);
        wins = outcome == LW_WON ||
               (outcome == LW_UNFINISHED && some_walk_wins(level, context, next, ticks - 1));
        free(next);
    }
    return wins;
}

static void walks_are_as_long_as_asked(void **unused) {
    static const char *const withs[] = {"plate action=latch", "villager", "ice,gem", "rune"};
    for (size_t i = 0; i < LW_COUNT_OF(withs); i++) {
        lw_generated generated = generate((lw_generate_options){
            .mode = LW_MODE_WALK, .steps = 7, .width = 7, .height = 7, .with = withs[i]});
        const lw_level *level = generated.items[0].level;
        lw_context *context = lw_context_create(level, test_job());
        assert_true(solution_wins(level));
        assert_false(some_walk_wins(level, context, lw_level_start(level), 6));
        assert_true(i || strstr(generated.items[0].text, "action=latch"));
        expect_passes_check(level);
        lw_context_destroy(context);
        lw_generated_release(&generated);
    }
}

/* Few such levels exist, so some come out twice and have to be made again. */
static const lw_generate_options cramped = {
    .seed = 5, .count = 12, .loop = 2, .width = 5, .height = 5, .without = "gem", .effort = 1};

static void threads_and_shards_change_nothing(void **unused) {
    lw_generated whole = generate(cramped);
    lw_generated parts[3];
    const char *made[12];
    bool remade = false;
    for (int i = 0; i < 3; i++) {
        lw_generate_options options = cramped;
        options.shard = i + 1;
        options.shards = 3;
        parts[i] = generate(options);
        for (size_t j = 0; j < parts[i].count; j++) {
            made[parts[i].items[j].number] = parts[i].items[j].text;
        }
    }
    lw_generate_options joining = cramped;
    joining.made = made;
    lw_generated joined = generate(joining);
    lw_generated threaded;
    lw_job *job = lw_job_create(&(lw_job_options){.threads = 3, .vector = LW_VECTOR_PORTABLE});
    assert_int_equal(lw_generate(test_registry(), &cramped, job, &threaded, NULL), LW_OK);
    for (int i = 0; i < cramped.count; i++) {
        assert_string_equal(joined.items[i].text, whole.items[i].text);
        assert_string_equal(threaded.items[i].text, whole.items[i].text);
        remade |= strcmp(made[i], whole.items[i].text) != 0;
        for (int j = 0; j < i; j++) {
            assert_true(lw_draft_fingerprint(lw_level_draft(whole.items[i].level)) !=
                        lw_draft_fingerprint(lw_level_draft(whole.items[j].level)));
        }
    }
    assert_true(remade);
    for (int i = 0; i < 3; i++) {
        lw_generated_release(&parts[i]);
    }
    lw_generated_release(&whole);
    lw_generated_release(&joined);
    lw_generated_release(&threaded);
    lw_job_destroy(job);
}

static void fingerprints_ignore_only_rotation_and_mirroring(void **unused) {
    lw_level *level = test_level("map:\n @.>\n.e#.\n");
    lw_level *other = test_level("map:\n @.>\n.#e.\n");
    uint64_t fingerprint = lw_draft_fingerprint(lw_level_draft(level));
    assert_true(fingerprint != lw_draft_fingerprint(lw_level_draft(other)));
    for (int i = 0; i < 8; i++) {
        lw_draft *draft = lw_draft_copy(lw_level_draft(level));
        assert_int_equal(lw_draft_transform(draft, i % 4, i >= 4, NULL), LW_OK);
        assert_int_equal(lw_draft_resize(draft, 9, 9, 2, 1, NULL), LW_OK);
        assert_true(lw_draft_fingerprint(draft) == fingerprint);
        lw_draft_destroy(draft);
    }
    lw_level_destroy(level);
    lw_level_destroy(other);
}

static void a_sketch_keeps_its_pieces_keys_and_locked_floor(void **unused) {
    const char *text = "name: Mine\nloop: 3\nsolution: right right up\n; A remark.\nmap:\n"
                       "#########\n#.......#\n#.......#\n#....e..#\n#@......#\n#########\n";
    lw_draft *sketch;
    assert_int_equal(lw_draft_read(test_registry(), text, strlen(text), &sketch, NULL), LW_OK);
    lw_cell locked[] = {{1, 1}, {2, 1}, {1, 2}, {2, 2}, {3, 3}, {4, 3}};
    lw_generated generated =
        generate((lw_generate_options){.count = 3, .sketch = sketch, .locked = "1,1-2,2 3,3 4,3"});
    for (size_t i = 0; i < generated.count; i++) {
        const lw_draft *draft = lw_level_draft(generated.items[i].level);
        assert_string_equal(lw_draft_get(draft, "name", 0), "Mine");
        assert_string_equal(lw_draft_get(draft, "solution", 0), "right right up");
        assert_non_null(strstr(generated.items[i].text, "; A remark."));
        assert_string_equal(lw_draft_glyph(draft, lw_cell_at(1, 4)), "@");
        assert_string_equal(lw_draft_glyph(draft, lw_cell_at(5, 3)), "e");
        for (size_t j = 0; j < LW_COUNT_OF(locked); j++) {
            assert_string_equal(lw_draft_glyph(draft, locked[j]), ".");
        }
        assert_false(play_every_loop(generated.items[i].level).other_routes);
    }
    lw_generated_release(&generated);
    lw_draft_destroy(sketch);
}

static void shaped_loops_keep_the_promises(void **unused) {
    static const struct {
        lw_generate_options options;
        int loop;
        const char *line;
    } cases[] = {
        {{.slots = "? right ? cw ?", .with = "ice"}, 5, "slots: ? right ? cw ?\n"},
        {{.stock = "up=1 cw=0"}, 4, "stock: up=1 cw=0\n"},
        {{.loop = 6, .gaps = 3}, 6, "slots: "},
        {{.loop = 5, .ordered = true}, 5, "stock: "},
        {{.with = "paint"}, 4, "@red"},
        {{.loop = 5, .two_rooms = true}, 5, "slots: ? ? ? ? cw@red\n"},
    };
    for (size_t i = 0; i < LW_COUNT_OF(cases); i++) {
        lw_generated made = generate(cases[i].options);
        const lw_level *level = made.items[0].level;
        assert_non_null(strstr(made.items[0].text, cases[i].line));
        if (cases[i].options.gaps) {
            assert_int_equal(lw_free_slots(&lw_level_model(level)->shape, 0, 6), 3);
        }
        expect_promises_kept(level, cases[i].loop);
        expect_passes_check(level);
        lw_generated_release(&made);
    }
}

static bool solution_shows(const lw_level *level, lw_event_type type, const char *kind) {
    lw_events events = {0};
    test_run(level, lw_draft_get(lw_level_draft(level), "solution", 0), &events);
    bool shows = false;
    for (size_t i = 0; i < events.count; i++) {
        const lw_event *event = &events.items[i];
        shows |= event->type == type && event->kind && strcmp(event->kind->name, kind) == 0;
    }
    lw_events_release(&events);
    return shows;
}

static void an_idea_happens_and_is_stated(void **unused) {
    static const struct {
        lw_generate_options options;
        lw_event_type type;
        const char *kind;
    } cases[] = {
        {{.idea = "a crate goes through a rune"}, LW_EVENT_TELEPORT, "crate"},
        {{.idea = "a chaser is killed by spikes", .loop = 3}, LW_EVENT_DEATH, "chaser"},
        {{.idea = "a crate is teleported",
          .mode = LW_MODE_WALK,
          .steps = 6,
          .width = 7,
          .height = 6},
         LW_EVENT_TELEPORT,
         "crate"},
    };
    for (size_t i = 0; i < LW_COUNT_OF(cases); i++) {
        lw_generated made = generate(cases[i].options);
        const lw_level *level = made.items[0].level;
        assert_string_equal(lw_draft_get(lw_level_draft(level), "requires", 0),
                            cases[i].options.idea);
        assert_true(solution_shows(level, cases[i].type, cases[i].kind));
        expect_passes_check(level);
        lw_generated_release(&made);
    }
}

static void more_effort_leaves_less_to_guess(void **unused) {
    lw_generated first = generate((lw_generate_options){.count = 5, .loop = 5, .effort = 1});
    lw_generated best = generate((lw_generate_options){.count = 5, .loop = 5, .effort = 4});
    double gain = 0;
    for (size_t i = 0; i < best.count; i++) {
        gain += first.items[i].guesswork - best.items[i].guesswork;
        assert_true(best.items[i].reasoning > 5);
    }
    assert_true(gain / (double)best.count > 0.5);
    lw_generated_release(&first);
    lw_generated_release(&best);
}

static void a_large_map_is_no_empty_hall(void **unused) {
    lw_generated made = generate((lw_generate_options){.count = 2, .width = 20, .height = 16});
    for (size_t i = 0; i < made.count; i++) {
        const lw_draft *draft = lw_level_draft(made.items[i].level);
        lw_events events = {0};
        lw_run run = test_run(made.items[i].level, lw_draft_get(draft, "solution", 0), &events);
        int floor = 0;
        lw_cell least = run.player;
        lw_cell most = run.player;
        for (const lw_event *event = events.items; event < events.items + events.count; event++) {
            lw_cell cell = event->type == LW_EVENT_MOVE ? event->from : run.player;
            least = lw_cell_at(LW_MIN(least.x, cell.x), LW_MIN(least.y, cell.y));
            most = lw_cell_at(LW_MAX(most.x, cell.x), LW_MAX(most.y, cell.y));
        }
        lw_events_release(&events);
        assert_true(most.x - least.x >= 14 && most.y - least.y >= 10);
        for (int at = 0; at < 20 * 16; at++) {
            floor += strcmp(lw_draft_glyph(draft, lw_cell_at(at % 20, at / 20)), ".") == 0;
        }
        assert_true(lw_draft_width(draft) == 20 && lw_draft_height(draft) == 16);
        assert_true(floor < 4 * run.tally.ticks && floor < 20 * 16 / 3);
    }
    lw_generated_release(&made);
}

static void the_difficulty_is_as_asked(void **unused) {
    for (int difficulty = 2; difficulty <= 5; difficulty++) {
        lw_generated generated = generate((lw_generate_options){
            .difficulty = difficulty, .mode = difficulty == 4 ? LW_MODE_WALK : LW_MODE_LOOP});
        lw_analysis analysis;
        assert_int_equal(lw_analyze(generated.items[0].level, NULL, LW_ANALYZE_DIFFICULTY,
                                    test_job(), &analysis, NULL),
                         LW_OK);
        assert_float_equal(analysis.difficulty.score, difficulty, 1.001);
        lw_analysis_release(&analysis);
        lw_generated_release(&generated);
    }
}

static void impossible_requests_say_why(void **unused) {
    static const struct {
        lw_generate_options options;
        lw_code code;
        const char *words;
    } cases[] = {
        {{.with = "portl"}, LW_E_UNKNOWN_NAME, "'portal'"},
        {{.with = "plate action=stomp"}, LW_E_BAD_VALUE, "stomp"},
        {{.with = "plate", .without = "platform"}, LW_E_BAD_VALUE, "without 'platform'"},
        {{.without = "enemie"}, LW_E_UNKNOWN_NAME, "'enemy'"},
        {{.loop = 1}, LW_E_BAD_VALUE, "trivial"},
        {{.loop = 2, .commands = "up down"}, LW_E_BAD_VALUE, "trivial"},
        {{.loop = 2, .with = "dash,jump,cw"}, LW_E_BAD_VALUE, "cannot hold"},
        {{.idea = "a crate goes through a runne"}, LW_E_UNKNOWN_NAME, "'rune'"},
        {{.idea = "a crate is pushed", .without = "crate"}, LW_E_BAD_VALUE, "ruled out"},
        {{.loop = 4, .gaps = 5}, LW_E_BAD_VALUE, "5 gaps"},
        {{.loop = 4, .slots = "? ?"}, LW_E_BAD_VALUE, "a slot for each"},
        {{.width = 99}, LW_E_BAD_VALUE, "width"},
        {{.mode = LW_MODE_WALK, .steps = 40, .width = 5, .height = 5}, LW_E_GAVE_UP, "larger map"},
    };
    for (size_t i = 0; i < LW_COUNT_OF(cases); i++) {
        lw_generated generated;
        lw_error error;
        assert_true(lw_generate(test_registry(), &cases[i].options, test_job(), &generated,
                                &error) > LW_NO);
        assert_int_equal(error.code, cases[i].code);
        assert_non_null(strstr(error.message, cases[i].words));
        assert_int_equal(generated.count, 0);
        lw_generated_release(&generated);
    }
}

static void spring(lw_world *world, const lw_part *self, int actor, int direction) {
    lw_world_leap(world, actor, direction, 2);
}

static void a_hosts_own_kind_can_be_asked_for(void **unused) {
    static const lw_kind kind = {
        .name = "spring", .category = LW_TILE, .summary = "Boing.", .enter = spring};
    lw_registry *registry = lw_registry_create();
    assert_int_equal(lw_registry_add(registry, &kind, NULL), LW_OK);
    lw_generated generated;
    lw_generate_options options = {.loop = 3, .with = "spring", .effort = 1};
    assert_int_equal(lw_generate(registry, &options, test_job(), &generated, NULL), LW_OK);
    assert_true(has_kind(generated.items[0].level, &kind));
    expect_promises_kept(generated.items[0].level, 3);
    lw_generated_release(&generated);
    lw_registry_destroy(registry);
}

static int count_of(const lw_generated_level *made, const char *name) {
    return lw_count_pieces(lw_level_draft(made->level), lw_registry_find(test_registry(), name),
                           NULL);
}

static void nothing_is_added_that_is_ruled_out_or_needless(void **unused) {
    lw_generated plain =
        generate((lw_generate_options){.count = 4, .loop = 3, .with = "ice", .without = "flip"});
    for (size_t i = 0; i < plain.count; i++) {
        assert_int_equal(count_of(&plain.items[i], "enemy"), 0);
        assert_non_null(strstr(plain.items[i].text, "commands: up down left right cw ccw\n"));
    }
    lw_generated shut_in = generate((lw_generate_options){.loop = 3, .without = "exit, enemy"});
    assert_int_equal(count_of(shut_in.items, "exit") + count_of(shut_in.items, "enemy"), 0);
    lw_generated_release(&plain);
    lw_generated_release(&shut_in);
}

/* No piece is clutter, so each of them decides the walk. */
static void a_walk_with_crumble_has_several(void **unused) {
    lw_generated made = generate((lw_generate_options){
        .count = 3, .mode = LW_MODE_WALK, .steps = 16, .with = "crumble", .effort = 2});
    for (size_t i = 0; i < made.count; i++) {
        assert_true(count_of(&made.items[i], "crumble") >= 3);
    }
    lw_generated_release(&made);
}

static void walks_are_not_padded_with_closing_waits(void **unused) {
    lw_generated made = generate((lw_generate_options){
        .seed = 2, .count = 3, .mode = LW_MODE_WALK, .steps = 10, .with = "villager,plate"});
    for (size_t i = 0; i < made.count; i++) {
        lw_commands walk = lw_level_about(made.items[i].level)->solutions[0];
        size_t active = lw_active_steps(made.items[i].level, walk);
        assert_true(active >= 10 && walk.count - active <= 3);
    }
    lw_generated_release(&made);
}

static void a_command_that_moves_only_others_can_be_asked_for(void **unused) {
    lw_generate_options options = {
        .steps = 6, .width = 6, .height = 6, .with = "bark", .effort = 1};
    lw_generated made;
    assert_int_equal(lw_generate(test_sheepdog_registry(), &options, test_job(), &made, NULL),
                     LW_OK);
    assert_non_null(
        strstr(lw_draft_get(lw_level_draft(made.items[0].level), "solution", 0), "bark"));
    expect_passes_check(made.items[0].level);
    lw_generated_release(&made);
}

static void a_stopped_run_gives_its_best_so_far(void **unused) {
    lw_job *job = lw_job_create(&(lw_job_options){.timeout_seconds = 0.6});
    lw_generate_options options = {.loop = 3, .with = "gem", .effort = LW_MAX_EFFORT};
    lw_generated made;
    assert_int_equal(lw_generate(test_registry(), &options, job, &made, NULL), LW_STOPPED);
    assert_int_equal(made.count, 1);
    expect_promises_kept(made.items[0].level, 3);
    lw_generated_release(&made);
    lw_job_destroy(job);
}

static lw_status generate_with_own_job(void *options) {
    lw_job *job = lw_job_create(&(lw_job_options){.threads = 1});
    lw_generated generated = {0};
    lw_status status =
        job ? lw_generate(test_registry(), options, job, &generated, NULL) : LW_STOPPED;
    lw_generated_release(&generated);
    lw_job_destroy(job);
    return status;
}

static void failed_allocations_are_survived(void **unused) {
    lw_generate_options options = {.loop = 3, .with = "gem", .effort = 1};
    test_some_allocations_failing(generate_with_own_job, &options, 401);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_can_be_asked_for),
        cmocka_unit_test(walks_are_as_long_as_asked),
        cmocka_unit_test(threads_and_shards_change_nothing),
        cmocka_unit_test(fingerprints_ignore_only_rotation_and_mirroring),
        cmocka_unit_test(a_sketch_keeps_its_pieces_keys_and_locked_floor),
        cmocka_unit_test(shaped_loops_keep_the_promises),
        cmocka_unit_test(an_idea_happens_and_is_stated),
        cmocka_unit_test(more_effort_leaves_less_to_guess),
        cmocka_unit_test(a_large_map_is_no_empty_hall),
        cmocka_unit_test(a_walk_with_crumble_has_several),
        cmocka_unit_test(the_difficulty_is_as_asked),
        cmocka_unit_test(impossible_requests_say_why),
        cmocka_unit_test(a_hosts_own_kind_can_be_asked_for),
        cmocka_unit_test(nothing_is_added_that_is_ruled_out_or_needless),
        cmocka_unit_test(walks_are_not_padded_with_closing_waits),
        cmocka_unit_test(a_command_that_moves_only_others_can_be_asked_for),
        cmocka_unit_test(a_stopped_run_gives_its_best_so_far),
        cmocka_unit_test(failed_allocations_are_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
