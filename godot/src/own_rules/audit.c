/* Spot checks of a script's promises, after a search has relied on them. */
#include "base/buffer.h"
#include "base/random.h"
#include "own_rules/machine.h"

enum { RUN_TICKS = 16 };

/* Plays known edges again in a new order, which also brings out anything that a key leaves out. */
static lw_status check_determinism(gd_machine *machine, int64_t ticks, lw_random *random,
                                   lw_error *error) {
    uint32_t state = 0;
    for (int64_t tick = 0; tick < ticks; tick++) {
        int count = machine->palette.count, command = lw_random_below(random, count);
        for (int i = 0; i < count && !gd_machine_edge(machine, state, command)->is_known; i++) {
            command = (command + 1) % count;
        }
        gd_edge edge = *gd_machine_edge(machine, state, command);
        if (edge.is_known) {
            LW_TRY(gd_machine_confirm(machine, state, command, error));
        }
        bool goes_on = edge.is_known && edge.outcome == LW_STEP_GOES_ON;
        /* Now and then from anywhere, since a random run stays near the start. */
        if (!goes_on || tick % RUN_TICKS == RUN_TICKS - 1) {
            state = (uint32_t)lw_random_below(random, (int)machine->count);
            state = machine->states[state].depth ? state : 0;
        } else {
            state = edge.next;
        }
    }
    return LW_OK;
}

/* Plays one random run twice: as it is, and with its turns folded into its moves. */
static lw_status check_turns(gd_machine *machine, lw_random *random, lw_buffer *run,
                             lw_error *error) {
    uint32_t real = 0, folded = 0;
    for (int tick = 0, frame = 0; tick < RUN_TICKS; tick++) {
        int command = lw_random_below(random, machine->palette.size);
        const lw_model_command *declared = &machine->palette.commands[command];
        lw_buffer_format(run, "%s%s", tick ? " " : "", declared->name);
        LW_TRY(gd_machine_learn(machine, real, command, error));
        LW_TRY(gd_machine_learn(machine, folded, declared->in_frame[frame], error));
        gd_edge is = *gd_machine_edge(machine, real, command);
        gd_edge promised = *gd_machine_edge(machine, folded, declared->in_frame[frame]);
        real = is.next;
        folded = promised.next;
        frame = (frame + declared->turn) % 4;
        if (is.outcome != promised.outcome ||
            !lw_same_cell(machine->states[real].cell, machine->states[folded].cell)) {
            return lw_fail(error, LW_E_RULES,
                           "the rules do not turn as _turns() says, when playing '%s'; if time "
                           "passes in a turn, also list a command that only waits, with 0",
                           run->failed ? "" : run->text);
        }
        if (is.outcome != LW_STEP_GOES_ON) {
            break;
        }
    }
    return LW_OK;
}

lw_status gd_machine_audit(gd_machine *machine, int64_t ticks, lw_error *error) {
    lw_random random = {0};
    lw_status status = check_determinism(machine, ticks, &random, error);
    for (; status == LW_OK && machine->palette.has_turns && ticks > 0; ticks -= RUN_TICKS) {
        lw_buffer run = {0};
        status = check_turns(machine, &random, &run, error);
        lw_buffer_release(&run);
    }
    return status;
}
