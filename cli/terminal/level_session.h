/* One level of the terminal game: keys in, a game's timeline out. */
#ifndef CLI_TERMINAL_LEVEL_SESSION_H
#define CLI_TERMINAL_LEVEL_SESSION_H

#include "terminal/screen.h"

typedef enum cli_exit {
    CLI_STAYS,
    CLI_JUST_WON,
    CLI_WON,
    CLI_NEXT,
    CLI_PREVIOUS,
    CLI_LISTS,
    CLI_QUITS
} cli_exit;

/* Plays until the player leaves the level, or until the moment of a win: then call it again. */
lw_status cli_play_stage(cli_scene *scene, lw_job *job, cli_exit *exit, lw_error *error);

enum { CLI_TICK_MILLISECONDS = 220 };

/* A key, or ERR after so long. Ctrl-C, --timeout and a closed terminal read as 'q'. */
int cli_read_key(int milliseconds, lw_job *job);

/* Shows a page until a key is pressed. Returns false if the player quits. */
bool cli_show_page(const char *title, const char *text, lw_job *job);

#endif
