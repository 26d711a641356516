/* Where Godot loads the add-on. */
#include "classes/classes.h"
#include "classes/game.h"
#include "classes/sprites.h"
#include "own_rules/machine/state_bytes.h"
#include "own_rules/script/frames.h"
#include "own_rules/script/script.h"
#include "work/threads.h"
#include "work/worker.h"

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

static const gd_class *const classes[] = {
    &gd_level_class,      &gd_pack_class,  &gd_game_class,    &gd_solver_class,
    &gd_pathfinder_class, &gd_rules_class, &gd_sprites_class, &gd_watch_class,
};

static void initialize(void *user, GDExtensionInitializationLevel level) {
    size_t mark = gd_pool_mark();
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        for (size_t i = 0; i < LW_COUNT_OF(classes); i++) {
            gd_class_register(classes[i]);
        }
        gd_state_bytes_prepare();
        gd_threads_set_cores((int)gd_to_int(gd_ask(gd_singleton("OS"), "get_processor_count")));
        godot.register_main_loop_callbacks(
            godot.library, &(GDExtensionMainLoopCallbacks){.frame_func = gd_workers_tend,
                                                           .shutdown_func = gd_workers_abandon});
    } else if (level == GDEXTENSION_INITIALIZATION_EDITOR &&
               gd_to_bool(gd_ask(gd_singleton("Engine"), "is_editor_hint"))) {
        for (size_t i = 0; i < LW_COUNT_OF(classes); i++) {
            gd_class_load_help(classes[i]);
        }
    }
    gd_pool_drain(mark);
}

static void deinitialize(void *user, GDExtensionInitializationLevel level) {
    if (level != GDEXTENSION_INITIALIZATION_SCENE) {
        return;
    }
    size_t mark = gd_pool_mark();
    gd_workers_abandon();
    gd_script_stop_watching();
    gd_physics_forget();
    gd_pool_drain(mark);
    for (size_t i = LW_COUNT_OF(classes); i > 0; i--) {
        gd_class_unregister(classes[i - 1]);
    }
    gd_pool_drain(mark);
}

EXPORTED GDExtensionBool lw_godot_init(GDExtensionInterfaceGetProcAddress find,
                                       GDExtensionClassLibraryPtr library,
                                       GDExtensionInitialization *initialization) {
    *initialization = (GDExtensionInitialization){
        .minimum_initialization_level = GDEXTENSION_INITIALIZATION_SCENE,
        .initialize = initialize,
        .deinitialize = deinitialize,
    };
    return gd_engine_load(find, library);
}
