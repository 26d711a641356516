#include "draw/animation/actor_poses.h"

#include <stdlib.h>

typedef struct pose {
    lw_point at;
    double scale, degrees;
} pose;

void lw_cast_begin(lw_cast *cast, const lw_board *board) {
    cast->count = lw_level_about(board->level)->actor_count;
    for (int i = 0; i < cast->count; i++) {
        cast->looks[i] = lw_start_actor(board, i);
        cast->dead[i] = false;
    }
}

void lw_cast_apply(lw_cast *cast, const lw_event *event) {
    switch (event->type) {
    case LW_EVENT_MOVE:
    case LW_EVENT_TELEPORT:
        cast->looks[event->actor].cell = event->to;
        break;
    case LW_EVENT_TURN:
        cast->looks[event->actor].direction = event->direction;
        break;
    case LW_EVENT_ACTOR_LOOK:
        cast->looks[event->actor].variant = event->name;
        break;
    case LW_EVENT_DEATH:
    case LW_EVENT_LEAVES:
        cast->looks[event->actor].kind = NULL;
        cast->dead[event->actor] = event->type == LW_EVENT_DEATH;
        break;
    default:
        break;
    }
}

static double eased(double time) {
    return time * time * (3 - 2 * time);
}

/* From 0 up to 1 and back. */
static double arch(double time) {
    return 4 * time * (1 - time);
}

/* Stays at 0 until a mover is about to arrive. */
static double late(double time) {
    return time < 0.4 ? 0 : (time - 0.4) / 0.6;
}

static void act(pose *actor, const lw_board *board, const lw_event *event, double time) {
    lw_point to = lw_cell_centre(board, event->to);
    switch (event->type) {
    case LW_EVENT_MOVE: {
        bool leaps = abs(event->to.x - event->from.x) + abs(event->to.y - event->from.y) > 1;
        actor->at = lw_between(actor->at, to, eased(time));
        actor->at.y -= arch(time) * board->cell * (leaps ? 0.45 : 0.08);
        break;
    }
    case LW_EVENT_BLOCKED:
    case LW_EVENT_ATTACK:
        actor->at = lw_toward(actor->at, event->direction, arch(time) * board->cell * 0.2);
        break;
    case LW_EVENT_TELEPORT:
        actor->at = time < 0.5 ? actor->at : to;
        actor->scale = 1 - arch(time);
        break;
    case LW_EVENT_TURN: {
        int quarters = (int)(event->value & 3);
        actor->degrees = eased(time) * 90 * (quarters == 3 ? -1 : quarters);
        break;
    }
    case LW_EVENT_DEATH:
        actor->scale = 1 - late(time);
        break;
    case LW_EVENT_LEAVES:
        actor->scale = 1 - time;
        break;
    default:
        break;
    }
}

static void add_flash(lw_picture *picture, const lw_board *board, const char *effect, lw_cell cell,
                      double scale) {
    lw_add_icon(picture, "effect", effect,
                lw_square_around(lw_cell_centre(board, cell), lw_piece_side(board) * scale));
}

static void add_effect(lw_picture *picture, const lw_board *board, const lw_event *event,
                       double time) {
    switch (event->type) {
    case LW_EVENT_ATTACK: {
        lw_point from = lw_cell_centre(board, event->from);
        lw_point to = lw_cell_centre(board, event->to);
        lw_point bolt[] = {lw_between(from, to, late(time)), lw_between(from, to, time)};
        lw_add_line(picture, bolt, 2, (lw_pen){LW_DANGER, board->cell * 0.18, 0});
        lw_add_line(picture, bolt, 2, (lw_pen){LW_CREAM, board->cell * 0.07, 0});
        break;
    }
    case LW_EVENT_WOUND:
    case LW_EVENT_DEATH:
        add_flash(picture, board, "burst", event->from, 1.15 * arch(late(time)));
        break;
    case LW_EVENT_TELEPORT:
        add_flash(picture, board, "sparkle", event->from, arch(time));
        add_flash(picture, board, "sparkle", event->to, arch(time));
        break;
    case LW_EVENT_PICKUP:
    case LW_EVENT_SPEND:
    case LW_EVENT_LEAVES:
        add_flash(picture, board, "sparkle", event->from, arch(late(time)));
        break;
    default:
        break;
    }
}

void lw_add_cast(lw_picture *picture, const lw_board *board, const lw_cast *cast,
                 const lw_cue *cues, size_t count, double time) {
    pose *poses = lw_picture_alloc(picture, (size_t)cast->count, sizeof *poses);
    if (!poses) {
        return;
    }
    for (int i = 0; i < cast->count; i++) {
        poses[i] = (pose){lw_cell_centre(board, cast->looks[i].cell), 1, 0};
    }
    for (size_t i = 0; i < count; i++) {
        if (cues[i].event->actor != LW_NOBODY) {
            act(&poses[cues[i].event->actor], board, cues[i].event, time);
        }
    }
    for (int i = 0; i < cast->count; i++) {
        if (cast->looks[i].kind) {
            lw_add_piece(picture, lw_look_sprite(picture, cast->looks[i]), cast->looks[i],
                         lw_square_around(poses[i].at, lw_piece_side(board) * poses[i].scale),
                         poses[i].degrees);
        }
    }
    for (size_t i = 0; i < count; i++) {
        add_effect(picture, board, cues[i].event, time);
    }
}
