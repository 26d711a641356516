/* A level and the moments of a game, as JSON. */
#include "base/json.h"
#include "loopwright/shape.h"

enum { SENTENCE = 320 };

static void write_event(lw_json *json, const lw_level *level, const lw_event *event) {
    char text[SENTENCE];
    lw_json_object(json, NULL);
    lw_json_string(json, "type", lw_event_type_name(event->type));
    lw_json_int(json, "tick", event->tick);
    lw_json_string(json, "phase", lw_phase_name(event->phase));
    if (event->actor != LW_NOBODY) {
        lw_json_int(json, "actor", event->actor);
    }
    if (event->actor == LW_NOBODY && event->kind) {
        lw_json_string(json, "kind", event->kind->name);
    }
    if (event->other != LW_NOBODY) {
        lw_json_int(json, "other", event->other);
    }
    if (!lw_same_cell(event->from, LW_NOWHERE)) {
        lw_json_cell(json, "from", event->from);
    }
    if (!lw_same_cell(event->to, LW_NOWHERE)) {
        lw_json_cell(json, "to", event->to);
    }
    if (event->direction != LW_NO_DIRECTION) {
        lw_json_string(json, "direction", lw_direction_name(event->direction));
    }
    if (event->value || event->name || event->type == LW_EVENT_CHARGE) {
        lw_json_int(json, "value", event->value);
    }
    if (event->name) {
        lw_json_string(json, "name", event->name);
    }
    if (event->cause) {
        lw_json_string(json, "cause", event->cause->name);
    }
    if (event->matters) {
        lw_json_bool(json, "matters", true);
    }
    if (lw_event_describe(level, event, text, sizeof text)) {
        lw_json_string(json, "text", text);
    }
    lw_json_end_object(json);
}

void lw_json_events(lw_json *json, const char *key, const lw_level *level, const lw_event *events,
                    size_t count) {
    lw_json_array(json, key);
    for (size_t i = 0; i < count; i++) {
        write_event(json, level, &events[i]);
    }
    lw_json_end_array(json);
}

static void begin_kind(lw_json *json, const lw_kind *kind) {
    lw_json_object(json, NULL);
    lw_json_string(json, "name", kind->name);
    lw_json_string(json, "summary", kind->summary ? kind->summary : "");
}

static void write_offer(lw_json *json, const lw_offer *offer, int stock) {
    lw_json_object(json, NULL);
    lw_json_string(json, "name", offer->name);
    lw_json_string(json, "summary", offer->kind->summary ? offer->kind->summary : "");
    lw_json_int(json, "cost", offer->cost);
    lw_json_string(json, "kind", offer->kind->name);
    lw_json_string(json, "colour", *offer->colour ? offer->colour : NULL);
    lw_json_int_or_null(json, "mark", offer->mark);
    lw_json_int_or_null(json, "stock", stock < LW_MAX_LOOP ? stock : LW_UNLIMITED);
    lw_json_end_object(json);
}

void lw_json_level(lw_json *json, const char *key, const lw_level *level) {
    const lw_loop_shape *shape = &lw_level_model(level)->shape;
    const lw_level_info *info = lw_level_about(level);
    lw_json_object(json, key);
    lw_json_string(json, "name", info->name);
    lw_json_string(json, "author", info->author);
    lw_json_string(json, "hint", info->hint);
    lw_json_string(json, "point", info->point);
    lw_json_string(json, "mode", info->mode == LW_MODE_WALK ? "walk" : "loop");
    lw_json_int(json, "loop", info->max_loop);
    lw_json_int_or_null(json, "budget", info->budget);
    lw_json_int_or_null(json, "ticks", info->ticks);
    lw_json_int(json, "width", info->width);
    lw_json_int(json, "height", info->height);
    lw_json_array(json, "commands");
    for (int i = 0; i < info->palette_size; i++) {
        write_offer(json, &info->palette[i], lw_stock_of(shape, i));
    }
    lw_json_end_array(json);
    lw_json_array(json, "slots");
    for (int place = 0; place < shape->slot_count; place++) {
        lw_json_int(json, NULL, shape->slots[place]);
    }
    lw_json_end_array(json);
    lw_json_array(json, "goals");
    for (int i = 0; i < info->goal_count; i++) {
        begin_kind(json, info->goals[i]);
        lw_json_end_object(json);
    }
    lw_json_end_array(json);
    lw_json_end_object(json);
}

void lw_json_standing(lw_json *json, const char *key, const lw_level *level, const void *state) {
    const lw_level_info *info = lw_level_about(level);
    lw_json_object(json, key);
    lw_json_array(json, "goals");
    for (int i = 0; i < info->goal_count; i++) {
        lw_json_bool(json, NULL, lw_state_goal_met(level, state, i));
    }
    lw_json_end_array(json);
    lw_json_array(json, "aims");
    for (int i = 0; i < info->palette_size; i++) {
        lw_json_string(json, NULL, lw_direction_name(lw_state_aim(level, state, i)));
    }
    lw_json_end_array(json);
    lw_json_object(json, "counters");
    for (int i = 0; i < info->counter_count; i++) {
        lw_json_int(json, lw_level_counter_name(level, i), lw_state_counter(level, state, i));
    }
    lw_json_end_object(json);
    lw_json_end_object(json);
}
