/* Draws the terminal game. */
#ifndef CLI_TERMINAL_SCREEN_H
#define CLI_TERMINAL_SCREEN_H

#include "loopwright/loopwright.h"

/* The key for each place in a palette. */
#define CLI_PALETTE_KEYS "1234567890ABCDEF"

typedef struct cli_scene {
    lw_game *game;
    const lw_theme *theme;
    const char *title, *chapter;
    int number, level_count;
    bool optional;
    uint8_t chosen[LW_MAX_LOOP]; /* the loop so far, up to its first empty slot */
    size_t chosen_count;
    bool running;     /* the loop, or a real-time walk's clock */
    bool hinted;      /* the level's own hint has been given */
    lw_commands plan; /* that hints lead along */
    char advice[400]; /* a hint, or "" */
} cli_scene;

/* One level in the list of them. */
typedef struct cli_row {
    int number;
    const char *chapter;
    char name[120], needs[100];
    bool begins_chapter, optional, open, solved;
} cli_row;

/* Returns false when the terminal cannot be used. */
bool cli_screen_open(void);
void cli_screen_close(void);

void cli_draw_scene(const cli_scene *scene);

/* At least 1. */
int cli_rows_that_fit(void);
void cli_draw_rows(const char *title, const cli_row *rows, int count, int picked);

/* A page of the story. */
void cli_draw_page(const char *title, const char *text);

#endif
