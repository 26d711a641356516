/* A corral is floor that the hero cannot reach, with the crates that fence it in. Suppose that one
 * of them has to move, and that whichever is first can only go inward, by a push that the hero can
 * make now. That push is then in nobody's way, so if there is a win, one begins with such a push.
 * It need not be a shortest. */
#ifndef LW_RULES_CRATES_CORRAL_H
#define LW_RULES_CRATES_CORRAL_H

#include "rules/crates/board.h"

/* `from` has, for each direction, the cells that the hero can push from. If there is such a corral,
 * it keeps only those that push into the one that leaves fewest. */
void lw_keep_to_corral(const lw_crate_board *board, const lw_bitboard *crates, uint32_t hero,
                       lw_bitboard from[4]);

#endif
