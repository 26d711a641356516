#include "terminal/level_session.h"

#include "base/clock.h"
#include "base/memory.h"

#include <curses.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

enum { DELETE = 127 };
#define MEMORY_FOR_A_HINT ((size_t)256 << 20) /* no key is read until its search ends */

int cli_read_key(int milliseconds, lw_job *job) {
    timeout(milliseconds);
    int key = getch();
    struct pollfd input = {.fd = STDIN_FILENO};
    bool hung_up = key == ERR && poll(&input, 1, 0) > 0;
    if (hung_up || lw_job_should_stop(job)) {
        return 'q';
    }
    return key == KEY_ENTER || key == '\r' ? '\n' : key;
}

bool cli_show_page(const char *title, const char *text, lw_job *job) {
    int key = KEY_RESIZE;
    while (*text && (key == ERR || key == KEY_RESIZE)) {
        cli_draw_page(title, text);
        key = cli_read_key(CLI_TICK_MILLISECONDS, job);
    }
    return key != 'q';
}

/* In a loop an arrow is the command of that name; in a walk it is the one that goes that way. */
static int command_for(const lw_game_view *view, int key) {
    static const int arrows[] = {KEY_UP, KEY_RIGHT, KEY_DOWN, KEY_LEFT};
    const lw_level_info *info = lw_level_about(view->level);
    bool walks = info->mode == LW_MODE_WALK;
    for (int i = 0; i < info->palette_size; i++) {
        int direction = LW_UP;
        while (direction <= LW_LEFT &&
               strcmp(info->palette[i].name, lw_direction_name(direction)) != 0) {
            direction++;
        }
        bool is_move = direction <= LW_LEFT;
        direction = is_move && walks ? lw_state_aim(view->level, view->state, i) : direction;
        bool acts = strcmp(info->palette[i].name, "action") == 0;
        if (key == CLI_PALETTE_KEYS[i] ||
            (is_move && direction >= LW_UP && key == arrows[direction]) || (acts && key == 'x') ||
            (walks && key == ' ' && (acts || lw_level_model(view->level)->commands[i].idle))) {
            return i;
        }
    }
    return -1;
}

/* Writes in the fixed slots that come next, and gives the game the loop if that makes it one. */
static lw_status take_loop(cli_scene *scene, lw_error *error) {
    const lw_model *model = lw_level_model(lw_game_now(scene->game).level);
    for (int fixed;
         (fixed = lw_fixed_at(&model->shape, (int)scene->chosen_count)) != LW_FREE_SLOT;) {
        scene->chosen[scene->chosen_count++] = (uint8_t)fixed;
    }
    bool is_loop = lw_shape_allows(model, scene->chosen, scene->chosen_count);
    scene->running = false;
    return lw_game_restart(scene->game, scene->chosen, is_loop ? scene->chosen_count : 0, error);
}

static lw_status edit_loop(cli_scene *scene, int key, lw_error *error) {
    lw_game_view view = lw_game_now(scene->game);
    const lw_level_info *info = lw_level_about(view.level);
    const lw_loop_shape *shape = &lw_level_model(view.level)->shape;
    int command = command_for(&view, key), length = (int)scene->chosen_count;
    if (command >= 0 && length < info->max_loop) {
        if (lw_stock_left(shape, scene->chosen, length, command) < 1) {
            snprintf(scene->advice, sizeof scene->advice, "There is no \"%s\" left.",
                     info->palette[command].name);
            return LW_OK;
        }
        scene->chosen[length++] = (uint8_t)command;
    } else if ((key == KEY_BACKSPACE || key == DELETE || key == '\b') && length) {
        do {
            length--;
        } while (length && lw_fixed_at(shape, length) != LW_FREE_SLOT);
    } else {
        return LW_OK;
    }
    scene->chosen_count = (size_t)length;
    return take_loop(scene, error);
}

static lw_status steer_loop(cli_scene *scene, int key, lw_error *error) {
    if (key == '\n' && scene->chosen_count && !lw_game_now(scene->game).command_count) {
        snprintf(scene->advice, sizeof scene->advice, "Fill every slot first.");
        return LW_OK;
    }
    if (key == '\n') {
        scene->running = !scene->running;
        bool has_ended = lw_game_now(scene->game).outcome != LW_UNFINISHED;
        return has_ended ? lw_game_seek(scene->game, 0, error) : LW_OK;
    }
    if (key == ' ' || (key == ERR && scene->running)) {
        lw_status status = lw_game_step(scene->game, error);
        scene->running =
            key == ERR && status == LW_OK && lw_game_now(scene->game).outcome == LW_UNFINISHED;
        return status;
    }
    return edit_loop(scene, key, error);
}

/* The designer's hint first, unless the walk is doomed, and from then on a step from the player's
 * own commands. */
static void advise(cli_scene *scene, lw_job *job) {
    lw_game_view view = lw_game_now(scene->game);
    const lw_level_info *info = lw_level_about(view.level);
    bool walks = info->mode == LW_MODE_WALK;
    bool has_words = !scene->hinted && *info->hint;
    size_t count = walks ? (size_t)view.tally.ticks : scene->chosen_count;
    lw_hint step;
    lw_status status = LW_STOPPED;
    if (!has_words || (walks && count)) {
        lw_job *part = lw_job_create_part(job, 0, MEMORY_FOR_A_HINT);
        lw_commands played = {lw_duplicate(walks ? view.commands : scene->chosen, count), count};
        if (part && played.items) {
            status = lw_hint_along(view.level, played, &scene->plan, part, &step, NULL);
        }
        lw_commands_release(&played);
        lw_job_destroy(part);
    }
    has_words &= status > LW_NO || (status == LW_OK && step.type != LW_HINT_CUT);
    scene->hinted |= has_words;
    const lw_error *no_verdict = lw_level_model(view.level)->no_verdict;
    char *named = status <= LW_NO ? lw_theme_reword(scene->theme, view.level, step.text) : NULL;
    snprintf(scene->advice, sizeof scene->advice, "%s",
             has_words    ? info->hint
             : named      ? named
             : no_verdict ? no_verdict->message
                          : "The search for a hint was stopped.");
    lw_free(named);
}

/* It stays until the next key, however fast a clock is. */
static void pass_on_message(cli_scene *scene) {
    const char *message = lw_game_message(scene->game);
    if (message) {
        snprintf(scene->advice, sizeof scene->advice, "%s", message);
    }
}

static lw_status steer(cli_scene *scene, int key, lw_job *job, cli_exit *exit, lw_error *error) {
    lw_game_view view = lw_game_now(scene->game);
    const lw_level_info *info = lw_level_about(view.level);
    if (key != ERR && key != KEY_RESIZE) {
        *scene->advice = 0;
    }
    if (key == 'q' || key == 'n' || key == 'p') {
        *exit = key == 'q' ? CLI_QUITS : key == 'n' ? CLI_NEXT : CLI_PREVIOUS;
    } else if (key == 'l') {
        *exit = CLI_LISTS;
    } else if (key == '\n' && view.outcome == LW_WON) {
        *exit = CLI_WON;
    } else if (key == 'h') {
        advise(scene, job);
    } else if (key == 'u' || key == 'y' || key == 'r') {
        scene->running = key == 'r' && lw_level_clock(view.level);
        return key == 'u' ? lw_game_undo(scene->game, error)
                          : lw_game_seek(scene->game, key == 'r' ? 0 : view.tally.ticks + 1, error);
    } else if (info->mode == LW_MODE_LOOP) {
        return steer_loop(scene, key, error);
    } else if (command_for(&view, key) >= 0) {
        scene->running = lw_level_clock(view.level) > 0;
        lw_status status = lw_game_play(scene->game, command_for(&view, key), error);
        pass_on_message(scene);
        return status;
    }
    return LW_OK;
}

/* Plays the clock's tick if it is due, and says in `patience` how long to wait for a key. */
static lw_status keep_time(cli_scene *scene, double *due, int *patience, lw_error *error) {
    double interval = lw_level_clock(lw_game_now(scene->game).level) / 1000.0;
    double now = lw_now();
    bool runs = interval > 0 && scene->running;
    lw_status status = runs && now >= *due ? lw_game_pass_time(scene->game, error) : LW_NO;
    if (status == LW_OK) {
        pass_on_message(scene);
    }
    *due = runs && now < *due ? *due : now + interval;
    *patience = runs ? LW_MIN(1 + (int)(1000 * (*due - now)), CLI_TICK_MILLISECONDS)
                     : CLI_TICK_MILLISECONDS;
    return status;
}

lw_status cli_play_stage(cli_scene *scene, lw_job *job, cli_exit *exit, lw_error *error) {
    lw_game_view view = lw_game_now(scene->game);
    bool is_unwritten = lw_level_about(view.level)->mode == LW_MODE_LOOP && !view.command_count;
    lw_status status = is_unwritten ? take_loop(scene, error) : LW_OK;
    scene->running |= lw_level_clock(view.level) > 0;
    double due = lw_now() + lw_level_clock(view.level) / 1000.0;
    int patience = 0;
    for (*exit = CLI_STAYS; *exit == CLI_STAYS && status <= LW_NO;) {
        cli_draw_scene(scene);
        bool had_won = lw_game_now(scene->game).outcome == LW_WON;
        status = steer(scene, cli_read_key(patience, job), job, exit, error);
        if (status <= LW_NO && *exit == CLI_STAYS) {
            status = keep_time(scene, &due, &patience, error);
        }
        if (!had_won && lw_game_now(scene->game).outcome == LW_WON) {
            *exit = CLI_JUST_WON;
        }
    }
    lw_commands_release(&scene->plan);
    return status == LW_NO ? LW_OK : status;
}
