#include "design/generate/board.h"

lw_status lw_board_copy(lw_attempt *attempt, const lw_board *from, lw_board *to) {
    lw_board_release(to);
    to->draft = lw_draft_copy(from->draft);
    to->plan = from->plan;
    to->rivals.count = 0;
    return to->draft ? LW_OK : lw_fail_memory(attempt->error);
}

lw_status lw_board_load(lw_attempt *attempt, lw_board *board) {
    lw_level_destroy(board->level);
    board->level = NULL;
    lw_status status = lw_level_create(board->draft, &board->level, attempt->error);
    return status == LW_INVALID ? LW_NO : status;
}

void lw_board_swap(lw_board *a, lw_board *b) {
    lw_board kept = *a;
    *a = *b;
    *b = kept;
}

void lw_board_release(lw_board *board) {
    lw_level_destroy(board->level);
    lw_draft_destroy(board->draft);
    board->level = NULL;
    board->draft = NULL;
}
