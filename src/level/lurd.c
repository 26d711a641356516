#include "level/lurd.h"

#include "base/error.h"
#include "level/registry.h"
#include "loopwright/level.h"
#include "model/runner.h"

#include <stdlib.h>
#include <string.h>

enum { DEEPEST_GROUP = 16, MOST_MOVES = 1000000 };

static const char letters[] = "urdlURDL";

/* Repeats what `out` holds from `start` on, until it is there `count` times. */
static bool repeat(lw_buffer *out, size_t start, size_t count, size_t most) {
    size_t size = out->size - start;
    if (out->size > most || (size && count - 1 > (most - out->size) / size)) {
        return false;
    }
    for (size_t i = 0; i < size * (count - 1) && !out->failed; i++) {
        char next = out->text[start + i];
        lw_buffer_add(out, &next, 1);
    }
    return true;
}

bool lw_expand_runs(lw_span text, size_t most, lw_buffer *out) {
    struct {
        size_t start, count;
    } groups[DEEPEST_GROUP + 1];
    int depth = 0;
    size_t count = 0;
    for (const char *at = text.at; at < text.at + text.size; at++) {
        if (*at >= '0' && *at <= '9') {
            count = count > most ? count : count * 10 + (size_t)(*at - '0');
            continue;
        }
        if (*at == ')' ? !depth || count : depth > DEEPEST_GROUP) {
            return false;
        }
        if (*at != ')') {
            groups[depth].start = out->size;
            groups[depth++].count = count ? count : 1;
            count = 0;
        }
        if (*at != '(') {
            lw_buffer_add(out, at, *at != ')');
            depth--;
            if (!repeat(out, groups[depth].start, groups[depth].count, most)) {
                return false;
            }
        }
    }
    return !depth && !count;
}

bool lw_is_lurd(lw_span text) {
    bool has_move = false;
    for (const char *at = text.at; at < text.at + text.size; at++) {
        if (!*at || !strchr("urdlURDL0123456789() \t\r\n", *at)) {
            return false;
        }
        has_move |= strchr(letters, *at) != NULL;
    }
    return has_move;
}

lw_status lw_lurd_read(lw_span text, char **names, lw_error *error) {
    lw_buffer joined = {0};
    lw_buffer moves = {0};
    lw_buffer out = {0};
    for (lw_span line; lw_next_line(&text, &line);) {
        for (lw_span word; lw_next_word(&line, &word);) {
            lw_buffer_add(&joined, word.at, word.size); /* a line may end inside a run */
        }
    }
    bool fits =
        joined.failed || lw_expand_runs((lw_span){joined.text, joined.size}, MOST_MOVES, &moves);
    out.failed = joined.failed || moves.failed;
    for (size_t i = 0; fits && !out.failed && i < moves.size; i++) {
        lw_buffer_text(&out, i ? " " : "");
        lw_buffer_text(&out,
                       lw_direction_name((int)(strchr(letters, moves.text[i]) - letters) & 3));
    }
    lw_buffer_release(&joined);
    lw_buffer_release(&moves);
    if (!fits) {
        return lw_fail(error, LW_E_SYNTAX,
                       "this walk's brackets do not match, a count has no move after it, or it has "
                       "over %d moves",
                       MOST_MOVES);
    }
    *names = lw_buffer_take(&out);
    return *names ? LW_OK : lw_fail_memory(error);
}

static lw_status spell(lw_runner *runner, lw_commands walk, lw_events *events, char *text,
                       lw_error *error) {
    runner->shows = runner->without_route = true;
    lw_runner_start(runner, walk);
    for (size_t i = 0; i < walk.count; i++) {
        int direction = lw_direction_of_word(runner->model->commands[walk.items[i]].name);
        events->count = 0;
        lw_status status =
            direction == LW_NO_DIRECTION ? LW_NO : lw_runner_tick(runner, events, error);
        if (status > LW_NO || direction == LW_NO_DIRECTION) {
            return status;
        }
        bool pushes = false;
        for (size_t j = 0; j < events->count; j++) {
            pushes |= events->items[j].type == LW_EVENT_PUSH;
        }
        text[i] = letters[direction + 4 * pushes];
    }
    return LW_OK;
}

lw_status lw_commands_write_lurd(const lw_model *model, lw_commands walk, char **text,
                                 lw_error *error) {
    lw_job *job = lw_job_create(&(lw_job_options){.threads = 1});
    *text = calloc(walk.count + 1, 1);
    lw_status status = job && *text ? LW_OK : lw_fail_memory(error);
    if (status == LW_OK) {
        lw_runner runner;
        lw_events events = {.without_looks = true};
        status = lw_runner_open(&runner, model, false, job, error);
        status = status == LW_OK ? spell(&runner, walk, &events, *text, error) : status;
        lw_events_release(&events);
        lw_runner_close(&runner);
    }
    lw_job_destroy(job);
    if (status != LW_OK) {
        free(*text);
        *text = NULL;
    }
    return status;
}
