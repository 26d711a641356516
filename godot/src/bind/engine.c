#include "bind/engine.h"

gd_engine godot;

bool gd_engine_load(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library) {
    godot = (gd_engine){.library = library, .main_thread = pthread_self()};
    bool complete = true;
#define LOAD(type, name)                                                                           \
    godot.name = (GDExtensionInterface##type)(void (*)(void))find(#name);                          \
    complete &= godot.name != NULL;
    GD_FUNCTIONS(LOAD)
    for (int type = GD_TYPE(BOOL); complete && type < GD_TYPE(VARIANT_MAX); type++) {
        godot.wrap[type] = godot.get_variant_from_type_constructor((gd_type)type);
        godot.inside[type] = godot.variant_get_ptr_internal_getter((gd_type)type);
    }
    godot.find = find;
    return complete;
}
