/* A script's commands and turns, as a model declares them. */
#ifndef GD_OWN_RULES_MACHINE_PALETTE_H
#define GD_OWN_RULES_MACHINE_PALETTE_H

#include "base/memory.h"
#include "bind/value.h"
#include "loopwright/model.h"

enum { GD_MOST_COMMANDS = LW_MAX_PALETTE + 1 };

/* Start from {0}, and release whatever the answer. */
typedef struct gd_palette {
    int size;  /* the player's commands */
    int count; /* with one more, if need be, for what a turn does besides turning */
    bool has_turns;
    lw_model_command commands[GD_MOST_COMMANDS];
    gd_value names[GD_MOST_COMMANDS]; /* nil for a command that changes nothing */
    lw_arena arena;
} gd_palette;

lw_status gd_palette_read(gd_palette *palette, gd_value rules, lw_error *error);
/* A command by its name, or -1. */
int gd_palette_find(const gd_palette *palette, gd_value name);
void gd_palette_release(gd_palette *palette);

#endif
