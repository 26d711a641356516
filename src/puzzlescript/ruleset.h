/* A game as a ruleset. */
#ifndef LW_PUZZLESCRIPT_RULESET_H
#define LW_PUZZLESCRIPT_RULESET_H

#include "puzzlescript/game.h"

/* The `user` of the ruleset. All but the sprites live in the game's arena. */
typedef struct lw_ps_ruleset {
    lw_ps_game *game;
    lw_kind *kinds;       /* for each object */
    lw_named_rule *rules; /* for each source */
    char *sprites;
} lw_ps_ruleset;

/* Takes over the game whether or not it succeeds. */
lw_status lw_ps_registry_create(lw_ps_game *game, lw_registry **registry, lw_error *error);

/* The input that a command gives before any turn is counted, or LW_PS_INPUTS for none. */
int lw_ps_input_of(const lw_kind *command);

/* The ruleset's callbacks. */
lw_status lw_ps_build(void *user, lw_level *level, lw_model *model, lw_error *error);
lw_status lw_ps_read(void *user, const char *text, size_t size, lw_draft **draft, lw_error *error);
char *lw_ps_write_alone(void *user, const lw_draft *draft);

/* An SVG sheet, for free(); NULL when out of memory. */
char *lw_ps_sprites(const lw_ps_game *game);

#endif
