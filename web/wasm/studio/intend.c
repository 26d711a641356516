/* The star beside a way: a level's text goes in, and comes back changed. */
#include "calls.h"

lw_status web_intend(web_call *call) {
    lw_level *level;
    LW_TRY(web_level(call, 0, &level));
    lw_commands commands = {0};
    lw_draft *draft = NULL;
    lw_status status = lw_commands_read(level, web_text(call, 1), &commands, call->error);
    if (status == LW_OK) {
        status = lw_intend(level, commands, web_int(call, 2), call->job, &draft, call->error);
    }
    if (status == LW_OK) {
        status = web_answer_text(call, lw_draft_write(draft));
    }
    lw_draft_destroy(draft);
    lw_commands_release(&commands);
    lw_level_destroy(level);
    return status == LW_NO ? lw_fail(call->error, LW_E_BAD_VALUE, "that does not win") : status;
}
