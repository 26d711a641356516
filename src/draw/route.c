/* A run as a line over the board, traced from its events. */
#include "draw/overlay.h"
#include "model/state_table.h"

#include <stdlib.h>

enum { MIN_DETAIL_PIXELS = 20, ARC_STEPS = 12, MAX_LEGS = 200000, MAX_DEATHS = 1000 };

typedef struct leg {
    lw_cell from, to;
    int direction; /* LW_NO_DIRECTION for a teleport */
    int arrival;   /* the direction of the leg before */
} leg;

typedef struct trace {
    lw_table legs; /* each once, however many laps repeat it */
    leg last;
    lw_cell deaths[MAX_DEATHS]; /* of others, in order */
    int death_count;
} trace;

static leg leg_at(const trace *way, uint32_t index) {
    return *(const leg *)lw_table_key(&way->legs, index);
}

static lw_status follow(trace *way, const lw_events *events, lw_error *error) {
    for (size_t i = 0; i < events->count; i++) {
        const lw_event *event = &events->items[i];
        bool moves = event->type == LW_EVENT_MOVE && event->direction != LW_NO_DIRECTION;
        bool is_hero = event->kind && event->kind->role == LW_PLAYER;
        if (event->type == LW_EVENT_DEATH && !is_hero && way->death_count < MAX_DEATHS) {
            way->deaths[way->death_count++] = event->from;
        } else if (is_hero && (event->type == LW_EVENT_MOVE || event->type == LW_EVENT_TELEPORT)) {
            leg step = {event->from, event->to, moves ? event->direction : LW_NO_DIRECTION,
                        way->last.direction};
            if (!lw_same_cell(way->last.to, step.from)) {
                step.arrival = LW_NO_DIRECTION; /* the leg before was another hero's */
            }
            way->last = step;
            if (lw_table_intern(&way->legs, &step) == LW_NO_ID) {
                return lw_job_fail(way->legs.job, error);
            }
        }
    }
    return LW_OK;
}

static lw_status trace_run(trace *way, lw_runner *runner, lw_error *error) {
    way->last = (leg){.to = runner->run.player, .direction = LW_NO_DIRECTION};
    lw_events events = {.without_looks = true};
    lw_status status = LW_OK;
    /* One tick can slide far, so the legs are bounded as well as the ticks. */
    while (status == LW_OK && runner->run.tally.ticks < LW_MAX_DRAWN_TICKS &&
           way->legs.count < MAX_LEGS) {
        events.count = 0;
        status = lw_runner_tick(runner, &events, error);
        status = status == LW_OK ? follow(way, &events, error) : status;
    }
    /* Where circles are cut short, one more lap joins the route's end to its start. */
    lw_run run = runner->run;
    bool is_cut = status == LW_NO && run.circles && run.outcome != LW_STUCK &&
                  lw_limit_outcome(runner->model, run.tally) == LW_UNFINISHED;
    for (size_t i = 0; is_cut && status <= LW_NO && i < runner->commands.count; i++) {
        events.count = 0;
        lw_runner_step(runner, runner->state, &run.tally, runner->commands.items[i], &events);
        status = follow(way, &events, error);
    }
    lw_events_release(&events);
    return status == LW_NO ? LW_OK : status;
}

/* Legs keep to the right, like traffic, so that a way out and a way back both show. */
static lw_point in_lane(const lw_board *board, lw_cell cell, int direction, double ahead) {
    lw_point centre = lw_cell_centre(board, cell);
    if (direction == LW_NO_DIRECTION) {
        return centre;
    }
    return lw_toward(lw_toward(centre, (direction + 1) % 4, 0.11 * board->cell), direction,
                     ahead * board->cell);
}

/* Joins legs into as few lines as it can. `points` has room for two for each leg, and one more. */
static void add_walked(lw_picture *picture, const lw_board *board, const trace *way,
                       lw_point *points, lw_pen pen) {
    size_t count = 0;
    leg before = {0};
    for (uint32_t i = 0; i < way->legs.count; i++) {
        leg step = leg_at(way, i);
        bool joined =
            count && lw_same_cell(before.to, step.from) && before.direction == step.arrival;
        before = step;
        if (!joined || step.direction == LW_NO_DIRECTION) {
            lw_add_line(picture, points, count, pen);
            count = 0;
        }
        if (step.direction == LW_NO_DIRECTION) {
            continue;
        }
        if (!count) {
            points[count++] = in_lane(board, step.from, step.arrival, -0.17);
        }
        if (step.arrival != step.direction) {
            points[count++] = in_lane(board, step.from, step.direction, 0.17);
        } else if (joined) {
            count--;
        }
        points[count++] = in_lane(board, step.to, step.direction, -0.17);
    }
    lw_add_line(picture, points, count, pen);
}

static void add_arrowhead(lw_picture *picture, const lw_board *board, leg step, lw_pen pen) {
    lw_point tip = in_lane(board, step.to, step.direction, -0.44);
    lw_point back = lw_toward(tip, step.direction, -0.11 * board->cell);
    lw_point barbs[] = {lw_toward(back, (step.direction + 1) % 4, 0.1 * board->cell), tip,
                        lw_toward(back, (step.direction + 3) % 4, 0.1 * board->cell)};
    lw_add_line(picture, barbs, LW_COUNT_OF(barbs), pen);
}

/* It bows to the right, clear of walked legs and of a teleport back. */
static void add_teleport(lw_picture *picture, const lw_board *board, leg step, lw_pen pen) {
    lw_point from = lw_cell_centre(board, step.from);
    lw_point to = lw_cell_centre(board, step.to);
    double bow = 1.2 / LW_MAX(abs(step.to.x - step.from.x) + abs(step.to.y - step.from.y), 3);
    lw_point pull = lw_between(from, to, 0.5);
    pull = (lw_point){pull.x - (to.y - from.y) * bow, pull.y + (to.x - from.x) * bow};
    lw_point curve[ARC_STEPS + 1];
    for (int i = 0; i <= ARC_STEPS; i++) {
        double share = (double)i / ARC_STEPS;
        curve[i] = lw_between(lw_between(from, pull, share), lw_between(pull, to, share), share);
    }
    lw_add_line(picture, curve, LW_COUNT_OF(curve), pen);
}

static void add_legs(lw_picture *picture, const lw_board *board, const trace *way) {
    double width = LW_MAX(board->cell * 0.07, 2);
    lw_pen pens[] = {{lw_colour_for(picture, LW_COLOUR_BACKGROUND), width * 1.9, 0},
                     {lw_colour_for(picture, LW_COLOUR_TRAIL), width, 0}};
    lw_point *points = lw_picture_alloc(picture, 2 * (size_t)way->legs.count + 1, sizeof *points);
    for (size_t layer = 0; points && layer < LW_COUNT_OF(pens); layer++) {
        add_walked(picture, board, way, points, pens[layer]);
        for (uint32_t i = 0; i < way->legs.count; i++) {
            leg step = leg_at(way, i);
            if (step.direction == LW_NO_DIRECTION) {
                add_teleport(
                    picture, board, step,
                    (lw_pen){lw_colour_for(picture, layer ? LW_COLOUR_MAGIC : LW_COLOUR_BACKGROUND),
                             pens[layer].width * 0.8, width * 1.8});
            } else if (board->cell >= MIN_DETAIL_PIXELS) {
                add_arrowhead(picture, board, step, pens[layer]);
            }
        }
    }
}

static void add_deaths(lw_picture *picture, const lw_board *board, const trace *way) {
    double side = board->cell * 0.36;
    for (int i = 0; i < way->death_count; i++) {
        /* Later deaths in one cell go further along its top. */
        int earlier = 0;
        for (int j = 0; j < i; j++) {
            earlier += lw_same_cell(way->deaths[j], way->deaths[i]);
        }
        lw_box cell = lw_cell_box(board, way->deaths[i]);
        lw_box badge = lw_square(cell.x + earlier * side * 0.9, cell.y, side);
        lw_add_panel(picture, badge, side / 2, lw_colour_for(picture, LW_COLOUR_TEXT));
        lw_add_outline(picture, badge, side / 2,
                       (lw_pen){lw_colour_for(picture, LW_COLOUR_BACKGROUND), side / 12, 0});
        lw_add_text(picture, (lw_point){lw_centre(badge).x, badge.y + side * 0.72},
                    (lw_font){side * 0.6, lw_colour_for(picture, LW_COLOUR_BACKGROUND), true,
                              LW_ALIGN_MIDDLE},
                    "%d", i + 1);
    }
}

lw_status lw_add_route(lw_picture *picture, const lw_board *board, lw_runner *runner,
                       lw_outcome outcome, lw_error *error) {
    trace way = {.legs = lw_table_of(runner->job, sizeof(leg))};
    lw_status status = trace_run(&way, runner, error);
    if (status == LW_OK) {
        double side = lw_piece_side(board);
        lw_colour colour =
            lw_colour_for(picture, outcome == LW_WON ? LW_COLOUR_SAFE : LW_COLOUR_DANGER);
        add_legs(picture, board, &way);
        if (!lw_same_cell(way.last.to, LW_NOWHERE)) {
            lw_add_outline(picture,
                           lw_square_around(lw_cell_centre(board, way.last.to), side * 0.93),
                           side / 6, (lw_pen){colour, LW_MAX(side * 0.06, 2), 0});
        }
        lw_add_figures(picture, board, LW_AT_REST);
        if (board->cell >= MIN_DETAIL_PIXELS) {
            add_deaths(picture, board, &way);
        }
    }
    lw_table_release(&way.legs);
    return status;
}
