/* The least that a game needs: load a level, find a loop that wins, and play it from its events. */
#include <loopwright/loopwright.h>

#include <stdio.h>
#include <string.h>

static const char text[] = "loop: 3\n"
                           "map:\n"
                           "@.#\n"
                           "#.e\n"
                           "##X\n";

static lw_status play(lw_game *game, const lw_loop *loop, lw_error *error) {
    lw_status status = lw_game_restart(game, loop->commands, (size_t)loop->length, error);
    while (status == LW_OK && lw_game_now(game).outcome == LW_UNFINISHED) {
        status = lw_game_step(game, error);
        lw_game_view now = lw_game_now(game);
        for (size_t i = 0; i < now.event_count; i++) {
            char sentence[200];
            if (lw_event_describe(now.level, &now.events[i], sentence, sizeof sentence)) {
                puts(sentence); /* where a game would start an animation */
            }
        }
    }
    puts(lw_outcome_name(lw_game_now(game).outcome));
    return status == LW_OK && lw_game_now(game).outcome != LW_WON ? LW_NO : status;
}

int main(void) {
    lw_registry *registry = lw_registry_create();
    lw_job *job = lw_job_create(NULL);
    lw_level *level = NULL;
    lw_game *game = NULL;
    lw_win win;
    lw_error error = {.message = "out of memory"};
    lw_status status =
        registry && job ? lw_level_read(registry, text, strlen(text), &level, &error) : LW_STOPPED;
    if (status == LW_OK) {
        lw_win_filter any = {.max_loop = lw_level_about(level)->max_loop};
        status = lw_first_win(lw_level_model(level), &any, job, &win, &error);
    }
    if (status == LW_OK) {
        game = lw_game_create(level, job);
        status = game ? play(game, &win.loop, &error) : LW_STOPPED;
    }
    if (status > LW_NO) {
        fprintf(stderr, "%d:%d: %s\n", error.line, error.column, error.message);
    }
    lw_game_destroy(game);
    lw_level_destroy(level);
    lw_job_destroy(job);
    lw_registry_destroy(registry);
    return (int)status;
}
