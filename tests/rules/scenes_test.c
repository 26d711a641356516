/* One small scene for each rule in docs/rules.md. */
#include "base/buffer.h"
#include "support/support.h"

typedef struct scene {
    const char *rule, *level, *commands;
    lw_outcome outcome;
    int ticks, x, y; /* the hero's cell at the end; -1 if dead */
} scene;

#define WALK "mode: walk\ncommands: up right down left cw ccw flip wait dash jump strike\n"
#define EAST "\nlegend:\n@ = player facing=right\n"
#define DEAD -1, -1

static const scene scenes[] = {
    {"a winning command is free", "budget: 2\nmap:\n@.e", "right", LW_WON, 2, 2, 0},
    {"the budget ends a run at 0", "budget: 2\nmap:\n@..e", "right", LW_BUDGET_EXHAUSTED, 2, 2, 0},
    {"a budget of 0 allows one tick", "budget: 0\nmap:\n@e", "right", LW_WON, 1, 1, 0},
    {"a free loop is stuck", "budget: 5\ncommands: up=0\nmap:\n@e", "up", LW_STUCK, 1, 0, 0},
    {"the last tick can win", "ticks: 2\nmap:\n@.e", "right", LW_WON, 2, 2, 0},
    {"timeout outranks unfinished", WALK "ticks: 1\nmap:\n@.e", "right", LW_TIMED_OUT, 1, 1, 0},
    {"turns turn moves", WALK "map:\n@.\n.e", "cw up right", LW_WON, 3, 1, 1},
    {"void blocks", WALK "map:\n@ e", "right right", LW_UNFINISHED, 2, 0, 0},
    {"all goals hold at once", WALK "map:\n@Xe", "right right left", LW_WON, 3, 1, 0},

    {"every crate is stowed", WALK "map:\nto@ot\nlegend:\nt = target", "left right right", LW_WON,
     3, 3, 0},
    {"a crate may be left over", WALK "goal: fill\nmap:\noto@ot\nlegend:\nt = target",
     "left right right", LW_WON, 3, 4, 0},
    {"a target may stay empty", WALK "map:\n@ott\nlegend:\nt = target", "right", LW_WON, 1, 1, 0},
    {"a crate can leave its target", WALK "map:\n@c.\not.\nlegend:\nt = target\nc = crate + target",
     "right", LW_UNFINISHED, 1, 1, 0},
    {"a target ends a crate's slide", WALK "map:\n@o__t.\nlegend:\nt = target", "right", LW_WON, 1,
     1, 0},

    {"a slide picks up a gem", WALK "map:\n@g_.\nlegend:\ng = gem + ice", "right", LW_WON, 1, 3, 0},
    {"a gem is picked up before a teleport", WALK "map:\n@g#1\nlegend:\ng = portal pair=1 + gem",
     "right", LW_WON, 1, 3, 0},
    {"a teleport picks up no gem", WALK "map:\n@1#g\nlegend:\ng = portal pair=1 + gem", "right",
     LW_UNFINISHED, 1, 3, 0},
    {"crumble collapses under a key", WALK "map:\n@kKe\nlegend:\nk = key + crumble",
     "right right left", LW_UNFINISHED, 3, 2, 0},
    {"a plate works under a gem", WALK "map:\n@gAX\nlegend:\ng = gem + plate channel=a",
     "right right right", LW_WON, 3, 3, 0},
    {"a crate leaves a gem lying", WALK "map:\n@g.\nlegend:\ng = crate + gem + crumble", "right",
     LW_UNFINISHED, 1, 0, 0},

    {"a chaser kills a villager in its way", WALK "goal: escape\nmap:\nX@..&H", "wait",
     LW_VILLAGER_DIED, 1, 1, 0},
    {"crumble falls behind a pushed crate", WALK "map:\n@c.e\nlegend:\nc = crate + crumble",
     "right right", LW_UNFINISHED, 2, 0, 0},
    {"a locked door guards its crate", WALK "map:\n@c.e\nlegend:\nc = crate + door", "right",
     LW_UNFINISHED, 1, 0, 0},
    {"pushing onto a door spends the key", WALK "map:\n@kc.\n##K#\n##e#\nlegend:\nc = crate + door",
     "right right down", LW_UNFINISHED, 3, 2, 0},
    {"a slide after a jump pushes", WALK "map:\n@ _o.e" EAST, "jump", LW_UNFINISHED, 1, 3, 0},
    {"a slide ends on a portal that is held up",
     WALK "map:\n@_1_.#c#e\nlegend:\nc = crate + portal pair=1", "right", LW_UNFINISHED, 1, 2, 0},
    {"a raised platform stops shots",
     WALK "map:\ns@\nlegend:\ns = sentry facing=right pattern=1\n@ = player + platform channel=a",
     "wait wait", LW_UNFINISHED, 2, 1, 0},
    {"stepping off ice is no slide", WALK "map:\n@1#1.e\nlegend:\n@ = player + ice", "wait right",
     LW_UNFINISHED, 2, 3, 0},

    {"a portal teleports once", WALK "map:\n@1#1e", "right wait", LW_UNFINISHED, 2, 3, 0},
    {"an occupied twin does nothing", WALK "map:\n@1#p\nlegend:\np = enemy + portal pair=1",
     "right", LW_UNFINISHED, 1, 1, 0},
    {"a rune crosses void", WALK "map:\n@* #*.*e", "right", LW_UNFINISHED, 1, 4, 0},
    {"a toggle undoes itself", WALK "map:\n@a.Ae", "right left right right right", LW_UNFINISHED, 5,
     2, 0},
    {"a latch stays", WALK "map:\n@aAe\nlegend:\na = plate channel=a action=latch",
     "right left right right right", LW_WON, 5, 3, 0},
    {"a hold plate lets go", WALK "map:\n@a.Ae\nlegend:\na = plate channel=a action=hold",
     "right right right", LW_UNFINISHED, 3, 2, 0},
    {"spikes kill on entry", WALK "map:\n@!e", "wait wait right", LW_PLAYER_DIED, 3, DEAD},
    {"spikes kill as they rise", WALK "map:\n@!e", "wait right right", LW_PLAYER_DIED, 3, DEAD},
    {"two 0s cross spikes", WALK "map:\n@!e", "right right", LW_WON, 2, 2, 0},
    {"spikes defeat enemies", WALK "map:\n@p\nlegend:\np = enemy + spikes", "wait wait wait",
     LW_WON, 3, 0, 0},
    {"crumble collapses", WALK "map:\ne@~.", "right right left", LW_UNFINISHED, 3, 3, 0},
    {"a conveyor kills", WALK "map:\n@>e", "right left", LW_WON, 2, 2, 0},
    {"a turntable turns", WALK "map:\n@)e", "right up", LW_WON, 2, 2, 0},
    {"a patrol kills", WALK "map:\n@.p\nlegend:\np = patrol loop=left", "wait wait", LW_PLAYER_DIED,
     2, DEAD},
    {"an echo turns with the hero", WALK "map:\n@p\nlegend:\np = echo loop=up", "ccw wait",
     LW_PLAYER_DIED, 2, DEAD},
    {"a shield refuses", WALK "map:\n@g\nlegend:\ng = guard facing=left", "right", LW_UNFINISHED, 1,
     0, 0},
    {"a guard turns away", WALK "map:\n@g\nlegend:\ng = guard facing=left loop=cw", "right", LW_WON,
     1, 1, 0},

    {"ice slides to the first other tile", WALK "map:\n@__..e", "right", LW_UNFINISHED, 1, 3, 0},
    {"a wall ends a slide on ice", WALK "map:\n@__#e", "right", LW_UNFINISHED, 1, 2, 0},
    {"a slide kills", WALK "map:\n@__e", "right", LW_WON, 1, 3, 0},
    {"a slide goes through a portal", WALK "map:\n@_1#1_..e", "right", LW_UNFINISHED, 1, 6, 0},
    {"a walk does not", WALK "map:\n@1#1_..e", "right", LW_UNFINISHED, 1, 3, 0},
    {"an endless slide stops at the portal", WALK "map:\n1p_1#e\nlegend:\np = player + ice",
     "right", LW_UNFINISHED, 1, 0, 0},
    {"a gate admits one way", WALK "map:\ne@g.\nlegend:\ng = gate to=right", "right right left",
     LW_UNFINISHED, 3, 3, 0},
    {"a door needs a key", WALK "map:\n@Ke", "right", LW_UNFINISHED, 1, 0, 0},
    {"a key opens one door", WALK "map:\n@kKKe", "right right right", LW_UNFINISHED, 3, 2, 0},
    {"a door stays open, a key is taken once", WALK "map:\n@kKKe", "right right left right right",
     LW_UNFINISHED, 5, 2, 0},
    {"gems are all to be collected", WALK "map:\n@$$", "right left right right", LW_WON, 4, 2, 0},
    {"a crate stops at a crate", WALK "map:\n@o.o.e", "right right", LW_UNFINISHED, 2, 1, 0},
    {"a crate does not kill", WALK "map:\n@oe.", "right", LW_UNFINISHED, 1, 0, 0},
    {"a crate holds a plate", WALK "map:\n@oh\n.AX\nlegend:\nh = plate channel=a action=hold",
     "right left down right right", LW_WON, 5, 2, 1},
    {"a crate slides off alone", WALK "map:\n@o__.#e", "right right right", LW_UNFINISHED, 3, 3, 0},
    {"a pusher does not follow onto collapsed crumble",
     WALK "map:\n@p.e\nlegend:\np = crate + crumble", "right", LW_UNFINISHED, 1, 0, 0},
    {"a chaser goes around walls", WALK "map:\n@#H\n...", "wait wait wait wait", LW_PLAYER_DIED, 4,
     DEAD},
    {"a chaser is blind to pits", WALK "map:\n@pH\n...\nlegend:\np = spikes pattern=1", "wait",
     LW_WON, 1, 0, 0},
    {"a chaser's tie goes up before left", WALK "map:\n@p\n.H\nlegend:\np = spikes pattern=1",
     "wait", LW_WON, 1, 0, 0},
    {"a chaser does not foresee a plate", WALK "map:\n@AHa", "wait wait wait wait wait",
     LW_UNFINISHED, 5, 0, 0},
    {"a sentry shoots over void on its beat", WALK "map:\n@ .s\nlegend:\ns = sentry facing=left",
     "wait wait wait wait", LW_PLAYER_DIED, 4, DEAD},
    {"a crate stops a shot", WALK "map:\n@o.s\nlegend:\ns = sentry facing=left pattern=1",
     "wait wait", LW_UNFINISHED, 2, 0, 0},
    {"a sentry kills villagers", WALK "map:\n@#&.s#X\nlegend:\ns = sentry facing=left pattern=1",
     "wait", LW_VILLAGER_DIED, 1, 0, 0},
    {"armour takes two hits", WALK "map:\n@E", "right right", LW_WON, 2, 1, 0},
    {"a dash runs to the wall", WALK "map:\n@e$..#" EAST, "dash", LW_WON, 1, 4, 0},
    {"a dash between portals ends", WALK "map:\n1@.1#e" EAST, "dash", LW_UNFINISHED, 1, 0, 0},
    {"a jump clears a gap", WALK "map:\n@ e" EAST, "jump", LW_WON, 1, 2, 0},
    {"a jump clears a head", WALK "map:\n@e." EAST, "jump", LW_UNFINISHED, 1, 2, 0},
    {"a wall refuses a jump", WALK "map:\n@#e" EAST, "jump", LW_UNFINISHED, 1, 0, 0},
    {"a jump pushes nothing", WALK "map:\n@.o.e" EAST, "jump", LW_UNFINISHED, 1, 0, 0},
    {"a strike stays put", WALK "map:\n@e" EAST, "strike", LW_WON, 1, 0, 0},
    {"a villager walks out", WALK "map:\n@#&.X", "wait wait", LW_WON, 2, 0, 0},
};

static void every_scene_plays_as_the_rules_say(void **unused) {
    for (const scene *want = scenes; want < scenes + LW_COUNT_OF(scenes); want++) {
        lw_level *level = test_level(want->level);
        lw_run got = test_run(level, want->commands, NULL);
        if (got.outcome != want->outcome || got.tally.ticks != want->ticks ||
            !lw_same_cell(got.player, lw_cell_at(want->x, want->y))) {
            fail_msg("%s: %s after %d ticks at %d,%d", want->rule, lw_outcome_name(got.outcome),
                     (int)got.tally.ticks, got.player.x, got.player.y);
        }
        lw_level_destroy(level);
    }
}

static void a_villager_tells_each_change_of_mind_once(void **unused) {
    lw_level *level = test_level(WALK "map:\n@a#&A..X");
    lw_events events = {0};
    lw_buffer told = {0};
    assert_int_equal(test_run(level, "wait wait right wait wait wait wait", &events).outcome,
                     LW_WON);
    for (const lw_event *event = events.items; event < events.items + events.count; event++) {
        if (event->type >= LW_EVENT_SETS_OFF && event->type <= LW_EVENT_LEAVES) {
            lw_buffer_format(&told, "%d:%s(%d) ", (int)event->tick, lw_event_type_name(event->type),
                             (int)event->value);
        }
    }
    assert_string_equal(told.text, "0:stuck(0) 3:sets_off(4) 6:leaves(0) ");
    lw_buffer_release(&told);
    lw_events_release(&events);
    lw_level_destroy(level);
}

static void rhythms_with_no_small_common_period_still_run(void **unused) {
    static const int primes[] = {211, 223, 227, 229, 233, 239, 241, 199, 197, 193};
    lw_buffer text = {0};
    lw_buffer_text(&text, "map:\n@.e#0123456789\nlegend:\n");
    for (int i = 0; i < 10; i++) {
        lw_buffer_format(&text, "%d = spikes pattern=%0*d\n", i, primes[i], 1);
    }
    lw_level *level = test_level(text.text);
    assert_int_equal(test_run(level, "right", NULL).outcome, LW_WON);
    lw_level_destroy(level);
    lw_buffer_release(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_scene_plays_as_the_rules_say),
        cmocka_unit_test(a_villager_tells_each_change_of_mind_once),
        cmocka_unit_test(rhythms_with_no_small_common_period_still_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
