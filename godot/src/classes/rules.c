#include "base/hash.h"
#include "own_rules/machine/machine.h"

#include <string.h>

static gd_value win(void *instance, const gd_value *arguments) {
    ((gd_rules *)instance)->has_won = true;
    return GD_NIL;
}

static gd_value lose(void *instance, const gd_value *arguments) {
    ((gd_rules *)instance)->has_lost = true;
    return GD_NIL;
}

static gd_value note(void *instance, const gd_value *arguments) {
    gd_rules *self = instance;
    const char *text = gd_to_chars(arguments[0]);
    uint64_t link[] = {self->notes, lw_hash(text, strlen(text))};
    self->notes = lw_hash(link, sizeof link) | 1;
    return GD_NIL;
}

static gd_value forget_steps(void *instance, const gd_value *arguments) {
    gd_rules *self = instance;
    self->times_forgotten++;
    gd_machine_destroy(self->remembered);
    self->remembered = NULL;
    return GD_NIL;
}

static void release(void *instance) {
    gd_rules *self = instance;
    forget_steps(self, NULL);
    gd_keep(&self->awaited, GD_NIL);
    gd_keep(&self->owed_undos, GD_NIL);
}

static const gd_member members[] = {
    {"const FRAMES_AUTO: Frames = 0",
     .help = "Frames pass between commands if the rules are seen to need them."},
    {"const FRAMES_ALWAYS: Frames = 1", .help = "They always do."},
    {"const FRAMES_NEVER: Frames = 2",
     .help =
         "The rules promise that the bodies, tweens and timers that they use are only for show."},
    {"var frames: LoopwrightRules.Frames = 0",
     "Whether physics, tweens, timers and deferred calls get real frames to finish in after each "
     "command. "
     "Only a task in the background can give them; one that runs at once refuses such rules.",
     .field = offsetof(gd_rules, frames), .most = GD_FRAMES_NEVER},
    {"var remembers_steps: bool = false",
     "Keeps what each command does in each state from one query or hint to the next. Call [method "
     "forget_steps] when anything outside the state changes that.",
     .field = offsetof(gd_rules, remembers_steps)},
    {"func forget_steps()", "Makes the next query ask for every step afresh.",
     .method = forget_steps},
    {"var budget: int = -1",
     "A run is lost once its commands have cost this much; the winning one is free. -1 is no "
     "limit. "
     "A level's [code]budget[/code] replaces it.",
     .field = offsetof(gd_rules, budget), .least = -1, .most = 1e9},
    {"var tick_limit: int = -1",
     "A run that has not won after this many ticks is lost. -1 is no limit. A level's "
     "[code]ticks[/code] replaces it.",
     .field = offsetof(gd_rules, tick_limit), .least = -1, .most = 1e9},
    {"func win()", "Call it during a tick that wins.", .method = win},
    {"func lose()",
     "Call it during a tick that loses. It outranks [method win], and the state is then ignored.",
     .method = lose},
    {"func note(happening: Variant)",
     "Says that something happened in this tick that matters, such as a kill. In walk mode, "
     "shortest solutions with the same notes count as one route.",
     .method = note},
    {"virtual func _commands() -> Variant",
     .help = "Required. An [Array] of 1 to 16 command names, or a [Dictionary] from each name to "
             "its cost. A level's own [code]commands[/code] line replaces both the list and the "
             "costs. It may be called before [method _build]."},
    {"virtual func _start() -> Variant",
     .help = "The first state, for rules with [code]_step(state, command)[/code]."},
    {"virtual func _key() -> Variant",
     .help = "The present state as plain data, for rules with [method _execute]. It must hold all "
             "that later commands depend on."},
    {"virtual func _execute(command: StringName)",
     .help = "Runs one tick on the game's own objects. It may await; see [member frames]."},
    {"virtual func _undo(command: StringName)",
     .help = "Takes back the latest [method _execute] that is not yet undone, even one that won, "
             "lost or was blocked."},
    {"virtual func _turns() -> Dictionary",
     .help = "Optional, for speed. The commands that only turn later moves, each with its quarter "
             "turns clockwise: [code]{cw = 1, ccw = -1}[/code]. If time passes during a turn, add "
             "a command that only waits, with 0; it need not be among [method _commands]."},
    {"virtual func _compass() -> Array",
     .help = "With [method _turns]: the commands that turns redirect, in clockwise fours. By "
             "default up, right, down and left."},
    {"virtual func _build(level: LoopwrightLevel) -> bool",
     .help = "Reads a map into a new instance. Returns [code]false[/code] for a map that the game "
             "does not allow, which a suggested edit may be."},
    {"virtual func _kinds() -> Dictionary",
     .help = "Optional. Pieces that levels may hold beside the built-in ones: [code]{spring = "
             "{category = \"tile\", glyph = \"s\", looks_like = \"rune\", options = {power = "
             "2}}}[/code]. Every key is optional. An option's default makes it a number, a "
             "direction or a word."},
    {0},
};

const gd_class gd_rules_class = {
    .name = "LoopwrightRules",
    .parent = "RefCounted",
    .brief = "Extend it to solve a game with rules of its own.",
    .help =
        "Define [method _commands], and then either [method _start] and [code]_step(state, "
        "command: "
        "StringName)[/code], which returns the next state; or [method _key], [method _execute] and "
        "[method _undo]. A state is any plain value, such as an [int], a [Vector3i] or a "
        "[PackedByteArray]. Leave the budget and the tick count out of it.\n"
        "Define [code]_cell(state) -> Vector2i[/code], the player's cell, for routes and paths. "
        "Also optional are [code]_estimate(state) -> int[/code], at most the ticks to a win; "
        "[code]_distance(state, cell) -> int[/code], the same to a cell (both negative for never); "
        "and [code]_pieces(state) -> Dictionary[/code], the cells of each kind that moves, for "
        "drawing and events. "
        "Add [method _build] and set the script as a level's [member LoopwrightLevel.rules] for "
        "games, hints, checks, suggestions and the dock.\n"
        "Each state and command is asked for once and remembered, apart from [member "
        "LoopwrightSolver.spot_checks]. Any error that the script raises ends the search.",
    .size = sizeof(gd_rules),
    .release = release,
    .members = members,
};
