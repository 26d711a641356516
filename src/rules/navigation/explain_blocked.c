/* Why a trip cannot be made: find the way that a designer would try, walk it by the rules, and say
 * what goes wrong first. */
#include "level/registry.h"
#include "model/model.h"
#include "rules/navigation/forecast.h"
#include "rules/navigation/point_path.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* How much a way may overlook, each including those before it. */
typedef enum licence { NOTHING, HAZARDS, BLOCKS, TELEPORTS } licence;

typedef struct inquiry {
    lw_point_path query;
    licence overlooks;
    lw_world world;
    lw_events events;
    lw_obstacle *obstacle;
} inquiry;

#define SAY(self, ...)                                                                             \
    snprintf((self)->obstacle->reason, sizeof(self)->obstacle->reason, __VA_ARGS__)

static const char *noun_for(const lw_layout *layout, int actor) {
    return actor == lw_player_of(layout) ? "hero" : layout->actors[actor].part.kind->name;
}

static bool looks_passable(const inquiry *self, const lw_tile *tile, lw_cell cell, int direction) {
    if (!tile || tile->part.kind->flags & LW_SOLID) {
        return false;
    }
    int actor = self->query.trip.actor;
    int other = lw_occupant(&self->world, cell);
    if (lw_tile_blocks(&self->world, tile, actor, direction) ||
        (other != LW_NOBODY && other != actor)) {
        return self->overlooks >= BLOCKS;
    }
    return self->overlooks >= HAZARDS || !(tile->part.kind->harm || tile->part.kind->carry);
}

/* A step on the board as it stands, where the state is only a cell. */
static lw_step glance(void *scratch, void *state, int direction) {
    const inquiry *self = scratch;
    lw_cell *at = state;
    lw_cell cell = lw_neighbour(*at, direction);
    const lw_tile *tile = lw_tile_at(self->world.layout, cell);
    if (!looks_passable(self, tile, cell, direction)) {
        return LW_STEP_LOST;
    }
    const lw_kind *kind = tile->part.kind;
    bool teleports = kind->leads_to && self->overlooks < TELEPORTS;
    lw_cell landing = teleports ? kind->leads_to(&tile->part, direction) : LW_NOWHERE;
    *at = lw_tile_at(self->world.layout, landing) ? landing : cell;
    lw_cell to = self->query.trip.to;
    bool arrived = lw_same_cell(to, LW_NOWHERE) ? kind->flags & LW_WAY_OUT : lw_same_cell(*at, to);
    return arrived ? LW_STEP_WON : LW_STEP_GOES_ON;
}

static lw_cell glanced_cell(void *scratch, const void *state) {
    (void)scratch;
    return *(const lw_cell *)state;
}

static uint32_t glanced_estimate(void *scratch, const void *state) {
    return lw_point_path_bound(&((inquiry *)scratch)->query, *(const lw_cell *)state);
}

static lw_status find_likely_way(inquiry *self, lw_cell start, lw_path *way, lw_error *error) {
    lw_model model = lw_trip_commands();
    model.palette_size = LW_TRIP_WAIT;
    model.rules = self;
    model.state_size = sizeof start;
    model.start = &start;
    model.step = glance;
    model.cell = glanced_cell;
    model.estimate = glanced_estimate;
    for (self->overlooks = NOTHING;; self->overlooks++) {
        lw_status status = lw_path_find(&model, NULL, self->query.scratch->job, way, error);
        if (status != LW_NO || self->overlooks == TELEPORTS) {
            return status;
        }
    }
}

/* The last event of this type, from the `first` on, about an actor (or LW_NOBODY for any). */
static const lw_event *last_event(const inquiry *self, size_t first, lw_event_type type,
                                  int actor) {
    for (size_t i = self->events.count; i-- > first;) {
        const lw_event *event = &self->events.items[i];
        if (event->type == type && (actor == LW_NOBODY || event->actor == actor)) {
            return event;
        }
    }
    return NULL;
}

static const lw_event *last_change(const inquiry *self, const char *channel) {
    for (size_t i = self->events.count; i--;) {
        const lw_event *event = &self->events.items[i];
        if (event->type == LW_EVENT_CHANNEL && strcmp(event->name, channel) == 0) {
            return event;
        }
    }
    return NULL;
}

static const char *cause_of(const lw_event *event) {
    return event->cause ? event->cause->name : "level";
}

static void blame_tile(inquiry *self, const lw_event *blocked) {
    const lw_layout *layout = self->world.layout;
    const lw_part *tile = lw_tile_part(layout, blocked->to);
    const char *name = tile->kind->name;
    const char *variant = tile->kind->variant ? tile->kind->variant(&self->world, tile) : NULL;
    int option = lw_kind_option_of_type(tile->kind, LW_OPTION_CHANNEL);
    lw_cell at = blocked->to;
    if (option < 0) {
        SAY(self, "the %s at %d,%d does not let the %s in going %s, and there is no way round it",
            name, at.x, at.y, noun_for(layout, blocked->actor),
            lw_direction_name(blocked->direction));
        return;
    }
    const char *channel = layout->channels[tile->option[option]].name;
    const lw_event *change = last_change(self, channel);
    if (change) {
        self->obstacle->cause = change->from;
        SAY(self,
            "the way looks open, but the %s at %d,%d on it turns channel %.60s %s, and the %s "
            "at %d,%d is then %s",
            cause_of(change), change->from.x, change->from.y, channel, change->value ? "on" : "off",
            name, at.x, at.y, variant ? variant : "shut");
    } else {
        SAY(self,
            "the %s at %d,%d is %s, and nothing that the %s can do with channel %.60s opens a way",
            name, at.x, at.y, variant ? variant : "shut", noun_for(layout, blocked->actor),
            channel);
    }
}

/* Says what happened, from the `first` event on, that took the actor off its way. */
static void blame(inquiry *self, size_t first) {
    const lw_layout *layout = self->world.layout;
    int actor = self->query.trip.actor;
    const char *who = noun_for(layout, actor);
    lw_cell place = lw_world_place(&self->world, actor);
    const lw_event *event = last_event(self, first, LW_EVENT_DEATH, actor);
    for (int other = layout->role_start[LW_VILLAGER];
         !event && actor == lw_player_of(layout) && other < actor; other++) {
        event = last_event(self, first, LW_EVENT_DEATH, other);
    }
    if (event) {
        self->obstacle->at = event->from;
        SAY(self, "the %s is killed by the %s at %d,%d, and no other way or timing gets through",
            noun_for(layout, event->actor),
            event->other == LW_NOBODY ? cause_of(event) : noun_for(layout, event->other),
            event->from.x, event->from.y);
    } else if ((event = last_event(self, first, LW_EVENT_LEAVES, actor))) {
        self->obstacle->at = event->from;
        SAY(self, "the %s leaves by the %s at %d,%d on the way", who, cause_of(event),
            event->from.x, event->from.y);
    } else if ((event = last_event(self, first, LW_EVENT_BLOCKED, actor)) &&
               event->other != LW_NOBODY) {
        self->obstacle->at = event->to;
        SAY(self, "the %s at %d,%d is in the way, and the %s cannot get past",
            noun_for(layout, event->other), event->to.x, event->to.y, who);
    } else if (event && event->cause && event->cause->blocks) {
        self->obstacle->at = event->to;
        blame_tile(self, event);
    } else {
        for (size_t i = first; i < self->events.count; i++) {
            event = &self->events.items[i];
            bool moved = event->type == LW_EVENT_MOVE || event->type == LW_EVENT_TELEPORT;
            if (moved && event->actor == actor && event->cause &&
                event->cause->category == LW_TILE) {
                self->obstacle->at = event->from;
                SAY(self, "the %s at %d,%d takes the %s off the way, to %d,%d", cause_of(event),
                    event->from.x, event->from.y, who, place.x, place.y);
                return;
            }
        }
    }
}

/* Walks the way until the actor is no longer on it, recording what really happens in `tried`. */
static void walk(inquiry *self, const lw_path *way, lw_path *tried) {
    lw_world *world = &self->world;
    int actor = self->query.trip.actor;
    tried->cells[0] = way->cells[0];
    for (size_t along = 0; along < way->steps;) {
        size_t first = self->events.count;
        int command = (way->commands[along] - lw_world_facing(world, actor)) & 3;
        world->cause = NULL;
        bool goes_on = lw_point_path_move(&self->query, world, command);
        lw_cell place = lw_world_place(world, actor);
        do {
            along++;
        } while (along <= way->steps && !lw_same_cell(way->cells[along], place));
        if (lw_is_present(world, actor) && !lw_same_cell(place, tried->cells[tried->steps])) {
            tried->commands[tried->steps++] = (uint8_t)command;
            tried->cells[tried->steps] = place;
        }
        if (!goes_on || along > way->steps) {
            blame(self, first);
            return;
        }
    }
    if (self->query.trip.in_play) {
        SAY(self, "the hero cannot get there with this level's commands before the run ends");
    }
}

lw_obstacle lw_obstacle_of_walls(lw_cell from, lw_cell to) {
    lw_obstacle obstacle = {.at = LW_NOWHERE, .cause = LW_NOWHERE};
    snprintf(obstacle.reason, sizeof obstacle.reason, "walls or void cut %d,%d off from %d,%d",
             to.x, to.y, from.x, from.y);
    return obstacle;
}

static lw_status investigate(inquiry *self, lw_error *error) {
    lw_point_path *query = &self->query;
    lw_world *world = &self->world;
    const lw_layout *layout = query->layout;
    int actor = query->trip.actor;
    *world = (lw_world){.layout = layout, .state = query->start, .scratch = query->scratch};
    for (int channel = 0; channel < layout->channel_count; channel++) {
        query->scratch->shown_channels[channel] = lw_world_channel(world, channel);
    }
    world->events = &self->events;
    SAY(self, "no sequence of moves takes the %s there", noun_for(layout, actor));
    if (actor != lw_player_of(layout)) {
        lw_await_turn(world, actor);
    }
    lw_cell start = lw_world_place(world, actor);
    if (!lw_is_present(world, actor)) {
        blame(self, 0);
        return LW_OK;
    }
    lw_path way;
    lw_status status = find_likely_way(self, start, &way, error);
    lw_cell to = query->trip.to;
    if (status == LW_NO && !lw_same_cell(to, LW_NOWHERE)) {
        *self->obstacle = lw_obstacle_of_walls(start, to);
    } else if (status == LW_NO) {
        SAY(self,
            lw_level_has_flags(layout->level, LW_WAY_OUT)
                ? "walls or void cut %d,%d off from every exit"
                : "there is no exit for %d,%d to lead to",
            start.x, start.y);
    } else if (status == LW_OK) {
        lw_path *tried = &self->obstacle->tried;
        tried->commands = malloc(way.steps);
        tried->cells = malloc((way.steps + 1) * sizeof *tried->cells);
        if (tried->commands && tried->cells) {
            walk(self, &way, tried);
        } else {
            status = lw_fail_memory(error);
        }
    }
    lw_path_release(&way);
    return status == LW_NO ? LW_OK : status;
}

lw_status lw_trip_explain(const lw_level *level, const lw_trip *trip, lw_job *job,
                          lw_obstacle *obstacle, lw_error *error) {
    *obstacle = (lw_obstacle){.at = LW_NOWHERE, .cause = LW_NOWHERE};
    inquiry self = {.obstacle = obstacle, .events.without_looks = true};
    lw_status status = lw_point_path_begin(&self.query, level, trip, job, error);
    if (status == LW_OK) {
        status = investigate(&self, error);
    }
    if (status == LW_OK && self.world.failed) {
        status = lw_model_fail(job, error);
    }
    lw_events_release(&self.events);
    lw_point_path_end(&self.query);
    return status;
}

void lw_obstacle_release(lw_obstacle *obstacle) {
    lw_path_release(&obstacle->tried);
}
