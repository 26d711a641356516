/* One small scene for each thing that a PuzzleScript rule can say. */
#include "base/buffer.h"
#include "support/games.h"

#define PUSH "[ > Player | Solid ] -> [ > Player | > Solid ]\n"

/* AFTER is the board, "won" or "lost". */
enum { NAME, RULES, MAP, COMMANDS, AFTER, CONDITIONS, PRELUDE, PARTS };

// NOLINTBEGIN(bugprone-suspicious-missing-comma): rules are put together from pieces.
static const char *const scenes[][PARTS] = {
    {"a hero moves until blocked", "", "p.#", "right right", ".p#"},
    {"the edge blocks", "", "p.", "left up", "p."},
    {"every hero moves", "", "pp.\n..p", "right", ".pp\n..p"},
    {"a property stands for what matched", PUSH, "cpb.", "right", "c.pb"},
    {"a blocked push stops both", PUSH, "pc#", "right", "pc#"},
    {"a rule repeats", PUSH "[ > Solid | Solid ] -> [ > Solid | > Solid ]", "pcbc.", "right",
     ".pcbc"},
    {"pulling", "[ < Player | Crate ] -> [ < Player | < Crate ]", ".pc", "left", "pc."},
    {"to the side", "[ > Player ] [ Ball ] -> [ > Player ] [ v Ball ]", "p.b\n...", "right",
     ".p.\n..b"},
    {"a direction limits a rule", "vertical " PUSH, "pc.\nc..\n...", "right down", ".c.\np..\nc.."},
    {"moving copies a movement", "[ moving Player | Ball ] -> [ moving Player | moving Ball ]",
     "pb\n..", "down", "..\npb"},
    {"perpendicular", "[ perpendicular Player | Ball ] -> [ perpendicular Player | Crate ]",
     "pb\nb.", "right", "pb\nc."},
    {"stationary", PUSH "[ stationary Crate ] -> [ Ball ]", "pc.c", "right", ".pcb"},
    {"a movement that is left out stops", "[ left Player ] -> [ Player ]", ".p.", "left", ".p."},
    {"action", "[ action Player | Crate ] -> [ Player | Ball ]", "cp.c", "action", "bp.c"},
    {"no before", "[ > Player | Crate no Spot ] -> [ > Player | > Crate ]", "pc.t.",
     "right right right", "..pC."},
    {"no after", "late [ Player ] -> [ Player no Spot ]", "pt.m", "right right", "..pm"},
    {"an aggregate", "[ action Player | ] -> [ Player | Lamp ]\nlate [ Lamp ] -> [ Crate ]", "p.",
     "action", "pc"},
    {"a property over layers", "[ > Player | Anything ] -> [ Player | ]", "tpc", "left right",
     ".p."},
    {"a property moves to another cell", "[ > Player | Solid ] -> [ Solid | Player ]", "pbc",
     "right right", "bcp"},
    {"an ellipsis", "[ > Player | ... | Ball ] -> [ | ... | Player ]", "p.#.b", "right", "..#.p"},
    {"an ellipsis may be empty", "[ > Player | ... | Ball ] -> [ Player | ... | Crate ]", "pb",
     "right", "pc"},
    {"two ellipses",
     "right [ Player | ... | Wall | ... | Ball ] -> [ Player | ... | Wall | ... | ]", "pb#.b", "up",
     "pb#.."},
    {"several brackets", "late [ Player Target ] [ Wall ] -> [ Player Target ] [ ]", "pt#\n#..",
     "right", ".P.\n..."},
    {"late rules follow movement", PUSH "late [ Crate Target ] -> [ ]", "pct", "right", ".p."},
    {"rules run in order", "[ Ball ] -> [ Wall ]\n[ Crate ] -> [ Ball ]", "pc", "up", "pb"},
    {"a group runs until done", "[ Ball ] -> [ Wall ]\n+ [ Crate ] -> [ Ball ]", "pc", "up", "p#"},
    {"a loop runs until done", "startloop\n[ Ball ] -> [ Wall ]\n[ Crate ] -> [ Ball ]\nendloop",
     "pc", "up", "p#"},
    {"a group that never settles is cut off", "[ Ball ] -> [ Crate ]\n+ [ Crate ] -> [ Ball ]",
     "p.b", "right", ".pb"},
    {"without rigid a body tears",
     PUSH "+ [ moving Crate | Crate ] -> [ moving Crate | moving Crate ]", "pc.\n.c#", "right",
     ".pc\n.c#"},
    {"rigid holds it together",
     "rigid " PUSH "+ rigid [ moving Crate | Crate ] -> [ moving Crate | moving Crate ]",
     "pc.\n.c#", "right", "pc.\n.c#"},
    {"again", "down [ Ball | no Solid ] -> [ | Ball ]\nright [ Crate ] -> [ right Crate ] again",
     "pc..#", "up", "p..c#"},
    {"again without end is a loss",
     "[ Ball ] -> [ Wall ]\n[ Crate ] -> [ Ball ]\n"
     "[ Wall ] -> [ Crate ]\n[ Player ] -> again",
     "pb", "up", "lost"},
    {"cancel", "late [ Player Target ] -> cancel", "p.t", "right right", ".pt"},
    {"restart is a loss", "late [ Player Target ] -> restart", "pt", "right", "lost"},
    {"win", "late [ Player Target ] -> win", "pt", "right", "won"},
    {"restart overrides win", "late [ Player Target ] -> win\nlate [ Target ] -> restart", "pt",
     "right", "lost"},
    {"cancel overrides restart", "[ Player ] -> restart\n[ Target ] -> cancel", "pt", "right",
     "pt"},
    {"a message does not hold a tick up", "[ > Player ] -> message Off we go", "p..", "right right",
     "..p"},
    {"all on", PUSH, "2pct", "right", "won", "all Target on Crate"},
    {"all on, but for one", PUSH, "tpct", "right", "t.pC", "all Target on Crate"},
    {"some and no", "late [ Player Mark ] -> [ Player ]", "pmt", "right right", "won",
     "no Mark\nsome Player on Target"},
    {"a level that starts met takes a move", "", "1.", "", "P.", "some Player on Target"},
    {"require_player_movement", "[ Ball ] -> [ Crate ]", "pb", "right", "pb", NULL,
     "require_player_movement"},
    {"run_rules_on_level_start", "[ Ball ] -> [ Crate ]", "pb", "", "pc", NULL,
     "run_rules_on_level_start"},
    {"cw turns later moves", "", "p.\n..", "cw right", "..\np.", NULL,
     "(loopwright commands: right cw)"},
};
// NOLINTEND(bugprone-suspicious-missing-comma)

static lw_level *load(test_game game) {
    char *text = test_game_text(game);
    lw_level *level = test_level(text);
    free(text);
    return level;
}

static char *play(const lw_level *level, const char *names) {
    lw_commands commands;
    assert_int_equal(lw_commands_read(level, names, &commands, NULL), LW_OK);
    lw_context *context = lw_context_create(level, test_job());
    void *state = lw_duplicate(lw_level_start(level), lw_level_about(level)->state_size);
    lw_tally tally = {0};
    lw_outcome outcome = LW_UNFINISHED;
    for (size_t i = 0; i < commands.count && outcome == LW_UNFINISHED; i++) {
        outcome = lw_tick(context, state, &tally, commands.items[i], NULL);
    }
    char *after = outcome == LW_UNFINISHED ? test_game_board(level, state)
                                           : strdup(outcome == LW_WON ? "won" : "lost");
    free(state);
    lw_context_destroy(context);
    lw_commands_release(&commands);
    return after;
}

static void every_scene_plays_out(void **unused) {
    int wrong = 0;
    for (size_t i = 0; i < LW_COUNT_OF(scenes); i++) {
        const char *const *scene = scenes[i];
        lw_level *level =
            load((test_game){scene[PRELUDE], scene[RULES], scene[CONDITIONS], scene[MAP]});
        char *after = play(level, scene[COMMANDS]);
        if (strcmp(after, scene[AFTER]) != 0) {
            print_error("%s:\n%s\n", scene[NAME], after);
            wrong++;
        }
        free(after);
        lw_level_destroy(level);
    }
    assert_int_equal(wrong, 0);
}

static int count_of(char letter, const char *board) {
    int count = 0;
    for (; *board; board++) {
        count += *board == letter;
    }
    return count;
}

static void a_random_rule_replaces_one_match(void **unused) {
    lw_level *level =
        load((test_game){.rules = "random [ Ball ] -> [ Crate ]", .levels = "pbbbbbb"});
    char *after = play(level, "up up");
    assert_int_equal(count_of('c', after), 2);
    free(after);
    lw_level_destroy(level);
}

static const lw_error *no_verdict(const char *prelude, const char *rules, lw_level **level) {
    lw_level_destroy(*level);
    *level = load((test_game){prelude, rules, "some Player on Target", "pb.t\nm..."});
    return lw_level_model(*level)->no_verdict;
}

static void only_chance_that_affects_play_stops_a_verdict(void **unused) {
    lw_level *level = NULL;
    assert_null(no_verdict(NULL, "random [ Wall no Light ] -> [ Wall Light ]", &level));
    assert_null(no_verdict(NULL, "[ Light ] -> [ randomDir Light ]\n[ Ball ] -> [ Lamp ]", &level));
    assert_null(no_verdict(NULL, "[ Crate ] -> [ randomDir Crate ]", &level));
    assert_non_null(strstr(no_verdict(NULL, "[ Ball ] -> [ randomDir Ball ]", &level)->message,
                           "chance on line"));
    assert_non_null(no_verdict(NULL, "[ Mark ] -> [ random Spot ]", &level));
    assert_null(no_verdict(NULL, PUSH "[ Mark ] -> [ Mark random Solid ]", &level));
    assert_non_null(no_verdict(
        NULL, PUSH "[ Mark ] -> [ Mark random Solid ]\n[ Ball Target ] -> cancel", &level));
    assert_int_equal(no_verdict("realtime_interval 1", "[ Ball ] -> [ up Ball ]", &level)->line, 2);
    lw_level_destroy(level);
}

/* The events of a run that are part of its story. */
static void assert_story(const char *rules, const char *map, const char *expected) {
    lw_level *level = load((test_game){.rules = rules, .conditions = "no Player", .levels = map});
    lw_job *job = lw_job_create(NULL);
    lw_context *context = lw_context_create(level, job);
    void *state = lw_duplicate(lw_level_start(level), lw_level_about(level)->state_size);
    lw_events events = {0};
    lw_tally tally = {0};
    enum { RIGHT = 3 };
    lw_tick(context, state, &tally, RIGHT, &events);
    lw_buffer story = {0};
    lw_buffer_text(&story, "");
    for (size_t i = 0; i < events.count; i++) {
        char sentence[100];
        if (events.items[i].matters &&
            lw_event_describe(level, &events.items[i], sentence, sizeof sentence)) {
            lw_buffer_format(&story, "%s. ", sentence);
        }
    }
    assert_string_equal(story.text, expected);
    lw_buffer_release(&story);
    lw_events_release(&events);
    free(state);
    lw_context_destroy(context);
    lw_job_destroy(job);
    lw_level_destroy(level);
}

static void a_change_of_looks_is_no_part_of_the_story(void **unused) {
    assert_story(PUSH "[ Crate ] -> [ Ball ]", "p.c", "");
    assert_story(PUSH "[ Crate ] -> [ Ball ]\n[ > Player | Ball ] -> cancel", "p.c",
                 "the crate vanishes at 2,0. the ball appears at 2,0. ");
    assert_story(PUSH "late [ Crate Target ] -> [ Ball Target ]", "pct",
                 "the crate moves right to 2,0. ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_scene_plays_out),
        cmocka_unit_test(a_random_rule_replaces_one_match),
        cmocka_unit_test(only_chance_that_affects_play_stops_a_verdict),
        cmocka_unit_test(a_change_of_looks_is_no_part_of_the_story),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
