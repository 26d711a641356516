#include "work/hurry.h"

#include "base/memory.h"
#include "bind/collection.h"

#include <string.h>

/* Time and the physics rate go up together, so a physics frame has its usual delta. */
enum { SPEED = 1000 };

static const struct {
    gd_hurry from;
    const char *singleton, *property;
    double times, plus;
} settings[] = {
    {GD_HURRY_FRAMES, "OS", "low_processor_usage_mode_sleep_usec", 0, 0},
    {GD_HURRY_FRAMES, "Engine", "max_fps", 0, 0},
    {GD_HURRY_RATE, "Engine", "max_physics_steps_per_frame", 0, 1},
    {GD_HURRY_RATE, "Engine", "physics_ticks_per_second", SPEED, 0},
    {GD_HURRY_TIME, "Engine", "time_scale", SPEED, 0},
};

static gd_hurry current;
static double usual[LW_COUNT_OF(settings)];

static bool is_unwatched(void) {
    gd_value engine = gd_singleton("Engine");
    return strcmp(gd_to_chars(gd_ask(gd_singleton("DisplayServer"), "get_name")), "headless") ==
               0 &&
           !gd_to_bool(gd_ask(engine, "is_editor_hint")) &&
           gd_to_object(gd_ask(gd_ask(engine, "get_main_loop"), "get_script"));
}

void gd_hurry_set(gd_hurry hurry) {
    /* The frame after the rate changes may have a slightly negative delta, which the time scale
     * would make into seconds. */
    hurry = hurry == GD_HURRY_TIME && current < GD_HURRY_RATE ? GD_HURRY_RATE : hurry;
    if (hurry == current || (current == GD_NO_HURRY && !is_unwatched())) {
        return;
    }
    for (size_t i = 0; i < LW_COUNT_OF(settings); i++) {
        gd_value owner = gd_singleton(settings[i].singleton), name = gd_name(settings[i].property);
        bool was_on = current >= settings[i].from, is_on = hurry >= settings[i].from;
        if (is_on && !was_on) {
            usual[i] = gd_to_float(gd_get(owner, name));
        }
        if (is_on != was_on) {
            GD_CALL(owner, "set", name,
                    gd_float(is_on ? usual[i] * settings[i].times + settings[i].plus : usual[i]));
        }
    }
    current = hurry;
}
