#include "level/intent/requirement.h"
#include "support/support.h"

#define MAP "\nmap:\n@X\n"

static lw_status load(const char *line, lw_level **level, lw_error *error) {
    char text[600];
    snprintf(text, sizeof text, "requires: %s" MAP, line);
    return lw_level_read(test_registry(), text, strlen(text), level, error);
}

static void write_kinds(lw_buffer *out, const char *label, const lw_kind_list *kinds) {
    for (int i = 0; i < kinds->count; i++) {
        lw_buffer_format(out, "%s%s", i ? "|" : label, kinds->any_of[i]->name);
    }
}

static const char *verb_name(lw_verb verb) {
    static const char *const names[] = {"kill",  "wound",  "teleport", "push",   "move",   "turn",
                                        "stop",  "attack", "pick",     "open",   "break",  "on",
                                        "off",   "leave",  "appear",   "vanish", "change", "switch",
                                        "enter", "use",    "happen"};
    return names[verb];
}

/* Such as "never kill(chaser by spikes) > use( by key)*2; ...": '>' is in turn, '<' not sooner. */
static void expect_meaning(const char *line, const char *expected) {
    lw_level *level;
    lw_error error;
    if (load(line, &level, &error) != LW_OK) {
        fail_msg("%s: %s", line, error.message);
    }
    const lw_level_info *info = lw_level_about(level);
    lw_buffer out = {0};
    for (int i = 0; i < info->required_count; i++) {
        const lw_requirement *entry = &info->required[i];
        lw_buffer_format(&out, "%s%s", i ? "; " : "", entry->never ? "never " : "");
        for (int at = 0; at < entry->count; at++) {
            const lw_happening *happening = &entry->happenings[at];
            const char *link = entry->ordering == LW_IN_TURN ? " > " : " < ";
            lw_buffer_format(&out, "%s%s(", at ? link : "", verb_name(happening->verb));
            write_kinds(&out, "", &happening->actor);
            write_kinds(&out, ":", &happening->other);
            write_kinds(&out, "+", &happening->means);
            lw_buffer_format(&out, "%s%s)", happening->name ? "=" : "",
                             happening->name ? happening->name : "");
            if (happening->times != 1) {
                lw_buffer_format(&out, "%d", happening->times);
            }
        }
    }
    char *meaning = lw_buffer_take(&out);
    assert_string_equal(meaning, expected);
    free(meaning);
    lw_level_destroy(level);
}

static void lists_of_kinds_are_uses(void **state) {
    (void)state;
    expect_meaning("portal cw|ccw | flip", "use(:portal); use(:cw|ccw|flip)");
    expect_meaning("Player, JUMP,, up", "use(:player); use(:jump); use(:up)");
    expect_meaning("player jump", "use(:player); use(:jump)");
    expect_meaning("key door, a crate is pushed", "use(:key); use(:door); push(crate)");
}

static void one_thing_can_be_said_in_many_ways(void **state) {
    (void)state;
    static const char *const said[][8] = {
        {"teleport(crate:rune)", "a crate is teleported by a rune", "A rune teleports a crate.",
         "crate  teleported by rune", "crates must get teleported by the runes",
         "the crate teleports through a rune"},
        {"teleport(crate:rune)", "a crate goes through a rune", "a crate is pushed through a rune"},
        {"enter(player:door)", "the hero passes through a door"},
        {"kill(chaser:spikes)", "a chaser is killed by spikes", "spikes kill a chaser",
         "the chaser dies on a spike", "Chasers died by spikes"},
        {"kill(chaser)", "a chaser dies", "chaser killed", "something kills a chaser"},
        {"kill(:spikes)", "spikes kill", "someone is killed by spikes"},
        {"kill(guard|patrol:player+strike)", "the hero kills a guard or a patrol with strike",
         "guard|patrol is killed by the player using strike"},
        {"enter(crate:plate)", "a crate enters a plate", "a crate is pushed onto a plate",
         "the hero pushes a crate on to a plate", "a plate is pressed by a crate",
         "a crate moves onto a plate", "crate steps on plate"},
        {"open(:door)", "a door opens", "a door is opened", "someone unlocks a door"},
        {"move(player:ice)", "the hero slides on ice", "the hero is carried by ice",
         "ice moves the hero"},
        {"stop(chaser:crate)", "a chaser is stopped by a crate", "a crate blocks a chaser"},
        {"on(crate:plate=b)", "a crate switches on plate \"b\"", "a crate turns on plate “b”",
         "plate 'b' is switched on by a crate"},
        {"happen(=rule 12)", "\"rule 12\" fires", "\"rule 12\" is used", "\"rule 12\""},
        {"use(:wait)", "the hero waits", "the hero uses wait", "wait is used",
         "every win uses wait"},
        {"use(:left)", "the hero moves left"},
        {"pick(player:gem)3", "the hero picks up a gem at least 3 times",
         "the hero collects gems, three times", "hero takes gem more than twice",
         "a gem is picked up by the hero 3 times or more"},
        {"never push(crate)", "a crate is never pushed", "no crate is pushed", "never push a crate",
         "nobody pushes a crate", "crates aren't pushed", "a crate is pushed 0 times"},
        {"never use(:jump)3", "the hero jumps at most twice", "jump fewer than 3 times",
         "the hero doesn't jump 3 times", "jump no more than twice", "jump at most 2"},
        {"use(:jump); never use(:jump)2", "the hero jumps exactly once"},
        {"pick(player:key) < enter(player:ice)", "the hero takes a key before the hero enters ice",
         "the hero takes a key, before entering ice", "the hero enters ice after taking a key"},
        {"use(:key) > use(:door) > use(:gem)", "key then door then gem",
         "key, then door, and then gem"},
        {"never use(:key) > use(:ice)", "never key then ice", "never ice after key"},
        {"never use(:key) < use(:ice)", "never ice before key", "no ice until key"},
        {"push(crate); kill(chaser)", "a crate is pushed and a chaser dies",
         "a crate is pushed; a chaser dies."},
    };
    for (size_t i = 0; i < LW_COUNT_OF(said); i++) {
        for (size_t way = 1; way < LW_COUNT_OF(said[i]) && said[i][way]; way++) {
            expect_meaning(said[i][way], said[i][0]);
        }
    }
}

static void a_mistake_gets_its_place_and_reason(void **state) {
    (void)state;
    static const char *const mistakes[][3] = {
        {"portl", "portl", "did you mean 'portal'?"},
        {"portal gme", "gme", "did you mean 'gem'?"},
        {"a crate is telepoted by a rune", "telepoted", "did you mean 'teleported'?"},
        {"a crate is levitated", "levitated", "try enters"},
        {"a crate is pushed by", "", "a kind is missing"},
        {"a crate is", "", "what happens is missing"},
        {"cw|", "", "a kind is missing"},
        {"a rune is teleported by a crate", "a rune", "wrong way round"},
        {"the hero enters a crate", "the hero", "only tiles and items"},
        {"a patrol jumps", "a patrol", "only the hero's commands"},
        {"the hero picks up 2 gems", "2 gems", "happenings are counted"},
        {"an armoured enemy dies", "enemy", "or a comma"},
        {"a crate goes through a rune or ice", "", "write 'enters' or"},
        {"no crate is pushed left", "left", "not understood"},
        {"key before door then gem", "door", "only one of"},
        {"key before never door", "never", "'never' goes once"},
        {"no crate is never pushed", "no crate", "'never' goes once"},
        {"never ice and portal", "and", "could mean two things"},
        {"key at most twice before door", "key", "of their own"},
        {"key 251 times", "251", "from 0 to 250"},
        {"a crate is pushed by the hero quickly", "quickly", "not understood"},
    };
    for (size_t i = 0; i < LW_COUNT_OF(mistakes); i++) {
        const char *line = mistakes[i][0];
        const char *place = *mistakes[i][1] ? strstr(line, mistakes[i][1]) : strchr(line, '\0');
        lw_level *level;
        lw_error error = {0};
        if (load(line, &level, &error) != LW_INVALID || !strstr(error.message, mistakes[i][2]) ||
            error.line != 1 || error.column != (int)strlen("requires: ") + 1 + (place - line)) {
            fail_msg("%s: column %d: %s", line, error.column, error.message);
        }
    }
}

static void turning_a_level_turns_its_commands_and_not_its_verbs(void **state) {
    (void)state;
    lw_level *level;
    assert_int_equal(load("up, the hero picks up a key before the hero moves up.", &level, NULL),
                     LW_OK);
    lw_draft *draft = lw_draft_copy(lw_level_draft(level));
    assert_int_equal(lw_draft_transform(draft, 1, false, NULL), LW_OK);
    assert_string_equal(lw_draft_get(draft, "requires", 0),
                        "right, the hero picks up a key before the hero moves right.");
    lw_draft_destroy(draft);
    lw_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lists_of_kinds_are_uses),
        cmocka_unit_test(one_thing_can_be_said_in_many_ways),
        cmocka_unit_test(a_mistake_gets_its_place_and_reason),
        cmocka_unit_test(turning_a_level_turns_its_commands_and_not_its_verbs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
