#include "own_rules/script/frames.h"

#include "base/hash.h"
#include "base/memory.h"
#include "own_rules/script/relay.h"
#include "own_rules/script/script.h"

#include <stdlib.h>

/* A body moves in one physics frame, rays and areas see it in the next, and their signals take
 * effect in the third. */
enum { STEADY_FRAMES = 3, MOST_FRAMES = 600, HASH_DEPTH = 0 };

enum { LONGEST_TIMER_FRAMES = 150 };

typedef struct nodes {
    GDObjectInstanceID *ids;
    size_t count, capacity;
} nodes;

/* Found again when the tree has changed. For the main thread. */
static struct {
    nodes physical, timed;
    GDObjectInstanceID tree;
    bool is_current;
} roster;

static gd_value main_loop(void) {
    return gd_on_main_thread() ? gd_ask(gd_singleton("Engine"), "get_main_loop") : GD_NIL;
}

static void outdate_roster(void *user, const GDExtensionConstVariantPtr *arguments,
                           GDExtensionInt count, GDExtensionVariantPtr result,
                           GDExtensionCallError *error) {
    error->error = GDEXTENSION_CALL_OK;
    roster.is_current = false;
}

static bool is_physical(gd_value node) {
    static const char *const classes[] = {
        "CollisionObject2D", "CollisionShape2D", "CollisionPolygon2D", "RayCast2D", "ShapeCast2D",
        "CollisionObject3D", "CollisionShape3D", "CollisionPolygon3D", "RayCast3D", "ShapeCast3D"};
    for (size_t i = 0; i < LW_COUNT_OF(classes); i++) {
        if (gd_is_a(node, classes[i])) {
            return true;
        }
    }
    return (gd_is_a(node, "TileMapLayer") || gd_is_a(node, "TileMap")) &&
           gd_to_int(gd_ask(gd_get(node, gd_name("tile_set")), "get_physics_layers_count"));
}

static void enrol(gd_value root, const char *class_name, nodes *list) {
    gd_value found = GD_CALL(root, "find_children", gd_text("*"), gd_text(class_name),
                             gd_bool(true), gd_bool(false));
    for (int64_t i = 0, count = gd_size(found); i < count; i++) {
        size_t mark = gd_pool_mark();
        gd_value node = gd_at(found, i);
        if ((list == &roster.timed || is_physical(node)) &&
            LW_RESERVE(list->ids, list->capacity, list->count + 1)) {
            list->ids[list->count++] = godot.variant_get_object_instance_id(&node);
        }
        gd_pool_drain(mark);
    }
}

uint64_t gd_physics_roster(void) {
    gd_value tree = main_loop();
    if (!gd_is_a(tree, "SceneTree")) {
        return 0;
    }
    if (roster.tree != godot.variant_get_object_instance_id(&tree)) {
        roster.tree = godot.variant_get_object_instance_id(&tree);
        GD_CALL(tree, "connect", gd_name("tree_changed"),
                gd_callable(outdate_roster, NULL, gd_to_object(tree)));
    }
    if (!roster.is_current) {
        gd_value root = gd_ask(tree, "get_root");
        roster.physical.count = roster.timed.count = 0;
        enrol(root, "Node2D", &roster.physical);
        enrol(root, "Node3D", &roster.physical);
        enrol(root, "Timer", &roster.timed);
        enrol(root, "AnimationPlayer", &roster.timed);
        enrol(root, "AnimatedSprite2D", &roster.timed);
        /* Until the root has entered it, the tree tells of no change. */
        roster.is_current = gd_to_bool(gd_ask(root, "is_inside_tree"));
    }
    const nodes *list = &roster.physical;
    return list->count ? lw_hash(list->ids, list->count * sizeof *list->ids) : 0;
}

void gd_physics_forget(void) {
    free(roster.physical.ids);
    free(roster.timed.ids);
    roster.physical = roster.timed = (nodes){0};
    roster.is_current = false;
}

static gd_value node_at(const nodes *list, size_t index) {
    return gd_object(godot.object_get_instance_from_id(list->ids[index]));
}

static bool will_end(gd_value node) {
    if (gd_is_a(node, "Timer")) {
        return !gd_to_bool(gd_ask(node, "is_stopped")) && gd_to_bool(gd_ask(node, "is_one_shot"));
    }
    if (!gd_to_bool(gd_ask(node, "is_playing"))) {
        return false;
    }
    if (gd_is_a(node, "AnimationPlayer")) {
        gd_value animation = GD_CALL(node, "get_animation", gd_ask(node, "get_current_animation"));
        return !gd_to_int(gd_ask(animation, "get_loop_mode"));
    }
    return !gd_to_bool(GD_CALL(gd_ask(node, "get_sprite_frames"), "get_animation_loop",
                               gd_ask(node, "get_animation")));
}

/* The roster must be current. The editor's own timers are no sign of anything. */
static int64_t count_running(void) {
    gd_value tree = main_loop();
    int64_t count = gd_size(gd_ask(tree, "get_processed_tweens"));
    bool is_in_game =
        gd_to_object(tree) && !gd_to_bool(gd_ask(gd_singleton("Engine"), "is_editor_hint"));
    for (size_t i = 0; is_in_game && i < roster.timed.count; i++) {
        size_t mark = gd_pool_mark();
        count += will_end(node_at(&roster.timed, i));
        gd_pool_drain(mark);
    }
    return count;
}

static uint64_t mix(uint64_t hash, gd_value value) {
    uint64_t pair[] = {hash, (uint64_t)godot.variant_recursive_hash(&value, HASH_DEPTH)};
    return lw_hash(pair, sizeof pair);
}

gd_motion gd_motion_now(void) {
    size_t outer = gd_pool_mark();
    gd_motion motion = {.physics = gd_physics_roster()};
    motion.running = count_running();
    if (motion.physics) {
        gd_value properties[] = {gd_name(roster.is_current ? "global_transform" : "transform"),
                                 gd_name("target_position"), gd_name("collision_layer"),
                                 gd_name("disabled"), gd_name("tile_map_data")};
        for (size_t i = 0; i < roster.physical.count; i++) {
            size_t mark = gd_pool_mark();
            gd_value node = node_at(&roster.physical, i);
            motion.physics = mix(motion.physics, gd_ask(node, "is_queued_for_deletion"));
            for (size_t j = 0; j < LW_COUNT_OF(properties); j++) {
                motion.physics = mix(motion.physics, gd_get(node, properties[j]));
            }
            gd_pool_drain(mark);
        }
    }
    gd_pool_drain(outer);
    return motion;
}

/* ---- Waiting ---- */

static lw_status wait_for(gd_errand *errand, void *user, lw_error *error) {
    return gd_relay_send(errand, user) ? LW_OK : lw_fail(error, LW_E_CANCELLED, "cancelled");
}

static bool is_next_frame(void *user) {
    return (*(int *)user)++;
}

lw_status gd_frames_pass_one(lw_error *error) {
    return wait_for(is_next_frame, &(int){0}, error);
}

static int64_t physics_frame(void) {
    return gd_to_int(gd_ask(gd_singleton("Engine"), "get_physics_frames"));
}

typedef struct settling {
    gd_value rules, key;
    int64_t running;
    int64_t first, steady_since; /* physics frames; `first` is negative until the first look */
    uint64_t hash;
    lw_status status;
    lw_error *error;
} settling;

static bool has_settled(void *user) {
    settling *self = user;
    int64_t now = physics_frame();
    gd_value key = GD_NIL;
    if (gd_type_of(self->key) != GD_TYPE(NIL)) {
        self->status = gd_without_frames(
            gd_script_call(self->rules, self->key, NULL, 0, &key, self->error), self->error);
    }
    uint64_t hash = mix(0, key);
    gd_physics_roster();
    int64_t running = count_running();
    self->first = self->first < 0 ? (self->steady_since = now) : self->first;
    bool is_late = now - self->first > MOST_FRAMES;
    if (hash != self->hash && is_late) {
        self->status = lw_fail(self->error, LW_E_RULES,
                               "the rules' _key() still changes %d physics frames after a command",
                               MOST_FRAMES);
    }
    /* What outlasts the limit is taken to go on for ever. */
    self->running = is_late ? running : LW_MIN(self->running, running);
    if (hash != self->hash || running > self->running) {
        self->steady_since = now;
    }
    self->hash = hash;
    return self->status != LW_OK || now - self->steady_since >= STEADY_FRAMES;
}

lw_status gd_frames_settle(gd_value rules, gd_value key, int64_t *running, lw_error *error) {
    settling self = {rules, key, *running, .first = -1, .error = error};
    LW_TRY(wait_for(has_settled, &self, error));
    *running = self.running;
    return self.status;
}

typedef struct outlasting {
    int64_t goal, count; /* of objects */
    int64_t first;       /* a physics frame; negative until the first look */
} outlasting;

static bool have_objects_gone(void *user) {
    outlasting *self = user;
    int64_t now = physics_frame();
    self->first = self->first < 0 ? now : self->first;
    self->count = gd_count_objects();
    return self->count <= self->goal || now - self->first > LONGEST_TIMER_FRAMES;
}

lw_status gd_frames_outlast_objects(int64_t *lasting, lw_error *error) {
    gd_objects call = gd_script_latest_objects();
    if (call.after - call.before <= *lasting) {
        return LW_OK;
    }
    outlasting self = {call.before + *lasting, .first = -1};
    LW_TRY(wait_for(have_objects_gone, &self, error));
    *lasting = LW_MAX(*lasting, LW_MIN(self.count, call.after) - call.before);
    return LW_OK;
}

lw_status gd_frames_outlast_all(lw_error *error) {
    return wait_for(have_objects_gone, &(outlasting){.first = -1}, error);
}
