/* Takes a game with rules of its own through every tool, by the public API alone. */
#include "sheepdog.h"

#include <loopwright/image.h>
#include <loopwright/loopwright.h>

#include <stdio.h>
#include <string.h>

/* The designer means the dog to bark across the gap, but it can also walk up behind the sheep. */
static const char text[] = "name: Across the ditch\n"
                           "solution: down bark bark\n"
                           "requires: bark\n"
                           "map:\n"
                           "########\n"
                           "#d.....#\n"
                           "#...s.O#\n"
                           "#......#\n"
                           "########\n";

#define TRY(call)                                                                                  \
    do {                                                                                           \
        lw_status tried = (call);                                                                  \
        if (tried != LW_OK) {                                                                      \
            return tried;                                                                          \
        }                                                                                          \
    } while (0)

/* Goes wrong, takes it back, and then follows hints to the end. */
static lw_status play_by_hints(lw_game *game, lw_job *job, lw_error *error) {
    TRY(lw_game_play(game, LW_RIGHT, error));
    TRY(lw_game_seek(game, 0, error));
    for (lw_game_view now; (now = lw_game_now(game)).outcome == LW_UNFINISHED;) {
        uint8_t walk[100];
        memcpy(walk, now.commands, (size_t)now.tally.ticks);
        lw_hint hint;
        TRY(lw_hint_find(now.level, (lw_commands){walk, (size_t)now.tally.ticks}, job, &hint,
                         error));
        puts(hint.text);
        TRY(lw_game_play(game, hint.command, error));
    }
    return lw_game_now(game).outcome == LW_WON ? LW_OK : LW_NO;
}

static lw_status play(const lw_level *level, lw_job *job, lw_error *error) {
    lw_game *game = lw_game_create(level, job);
    lw_status status = game ? play_by_hints(game, job, error) : LW_STOPPED;
    lw_game_destroy(game);
    return status;
}

static lw_status animate(const lw_level *level, const char *path, lw_job *job, lw_error *error) {
    lw_bytes gif;
    TRY(lw_draw_gif(level, lw_level_about(level)->solutions, NULL, job, &gif, NULL, error));
    FILE *file = fopen(path, "wb");
    bool written = file && fwrite(gif.data, 1, gif.size, file) == gif.size;
    written = file && fclose(file) == 0 && written;
    lw_free(gif.data);
    printf("%s %s\n", written ? "Wrote" : "Could not write", path);
    return written ? LW_OK : LW_NO;
}

static lw_status check(const lw_level *level, lw_job *job, lw_error *error) {
    lw_check_report report;
    lw_status status = lw_check(level, NULL, job, &report, error);
    for (size_t i = 0; i < report.fault_count; i++) {
        puts(report.faults[i].message);
    }
    lw_check_release(&report);
    return status;
}

/* The level fails its check, and the best suggestion passes. */
static lw_status tighten(const lw_level *level, lw_job *job, lw_error *error) {
    lw_status status = check(level, job, error);
    if (status != LW_NO) {
        return status == LW_OK ? LW_NO : status;
    }
    lw_suggestions found;
    status = lw_suggest(level, NULL, NULL, job, &found, error);
    if (status == LW_OK && found.count) {
        puts(found.items[0].changes[0].summary);
        status = check(found.items[0].level, job, error);
    }
    status = status == LW_OK && !found.count ? LW_NO : status;
    lw_suggestions_release(&found);
    return status;
}

static lw_status generate(const lw_registry *registry, lw_job *job, lw_error *error) {
    lw_generate_options options = {.seed = 1, .mode = LW_MODE_WALK, .steps = 8, .with = "sheep"};
    lw_generated made;
    lw_status status = lw_generate(registry, &options, job, &made, error);
    if (status == LW_OK) {
        fputs(made.items[0].text, stdout);
        status = check(made.items[0].level, job, error);
    }
    lw_generated_release(&made);
    return status;
}

static lw_status use_every_tool(const lw_level *level, lw_job *job, lw_error *error) {
    TRY(play(level, job, error));
    TRY(animate(level, "sheepdog.gif", job, error));
    TRY(tighten(level, job, error));
    return generate(lw_draft_registry(lw_level_draft(level)), job, error);
}

int main(void) {
    lw_registry *registry = NULL;
    lw_level *level = NULL;
    lw_job *job = lw_job_create(NULL);
    lw_error error = {.message = "out of memory"};
    lw_status status =
        job ? lw_registry_create_for(&sheepdog_ruleset, &registry, &error) : LW_STOPPED;
    if (status == LW_OK) {
        status = lw_level_read(registry, text, strlen(text), &level, &error);
    }
    if (status == LW_OK) {
        status = use_every_tool(level, job, &error);
    }
    if (status > LW_NO) {
        fprintf(stderr, "%d:%d: %s\n", error.line, error.column, error.message);
    }
    lw_level_destroy(level);
    lw_job_destroy(job);
    lw_registry_destroy(registry);
    return (int)status;
}
