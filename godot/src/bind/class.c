#include "bind/class.h"

#include "bind/dispatch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Every binding that Godot holds, to free with the last class. */
static gd_binding *bindings;
static int class_count;

/* ---- Instances ---- */

static void finish_construction(GDExtensionObjectPtr object) {
    const int64_t notification_hash = 4023243586, postinitialize = 0;
    gd_value owner = gd_name("Object"), method = gd_name("notification");
    GDExtensionBool reversed = false;
    godot.object_method_bind_ptrcall(
        godot.classdb_get_method_bind(gd_inside(&owner), gd_inside(&method), notification_hash),
        object, (GDExtensionConstTypePtr[]){&postinitialize, &reversed}, NULL);
}

static GDExtensionObjectPtr create_instance(void *user, GDExtensionBool should_finish) {
    static const GDExtensionInstanceBindingCallbacks no_callbacks = {0};
    const gd_class *type = user;
    gd_instance *instance = calloc(1, type->size);
    if (!instance) {
        return NULL;
    }
    size_t mark = gd_pool_mark();
    for (const gd_member *member = type->members; member->declaration; member++) {
        if (member->field) {
            gd_keep(gd_field_of(instance, member), gd_parse(strchr(member->declaration, '=') + 1));
        }
    }
    gd_value name = gd_name(type->name), parent = gd_name(type->parent);
    *instance = (gd_instance){type, godot.classdb_construct_object2(gd_inside(&parent))};
    godot.object_set_instance(instance->object, gd_inside(&name), instance);
    godot.object_set_instance_binding(instance->object, godot.library, instance, &no_callbacks);
    if (should_finish) {
        finish_construction(instance->object);
    }
    gd_pool_drain(mark);
    return instance->object;
}

static void free_instance(void *user, GDExtensionClassInstancePtr instance) {
    const gd_class *type = user;
    size_t mark = gd_pool_mark();
    if (type->release) {
        type->release(instance);
    }
    for (const gd_member *member = type->members; member->declaration; member++) {
        if (member->field) {
            gd_keep(gd_field_of(instance, member), GD_NIL);
        }
    }
    gd_pool_drain(mark);
    free(instance);
}

void *gd_instance_of(gd_value value, const gd_class *type) {
    GDExtensionObjectPtr object = gd_to_object(value);
    gd_instance *instance =
        object ? godot.object_get_instance_binding(object, godot.library, NULL) : NULL;
    return instance && instance->type == type ? instance : NULL;
}

gd_value gd_new(const gd_class *type) {
    return gd_object(create_instance((void *)type, true));
}

/* ---- Registration ---- */

/* A signature in Godot's terms. It points into itself. */
typedef struct description {
    GDExtensionPropertyInfo self, parameters[GD_MOST_PARAMETERS];
    GDExtensionClassMethodArgumentMetadata metadata[GD_MOST_PARAMETERS];
    gd_value storage[GD_MOST_PARAMETERS + 1][3];
} description;

static void describe(const gd_signature *signature, description *info) {
    *info = (description){0};
    info->self = gd_describe_parameter(signature->self, info->storage[GD_MOST_PARAMETERS]);
    for (int i = 0; i < signature->count; i++) {
        info->parameters[i] = gd_describe_parameter(signature->parameters[i], info->storage[i]);
    }
}

/* Typed GDScript hands a freed node over as a dangling pointer, unless the method is variadic. */
static bool takes_node(const gd_signature *signature) {
    bool found = false;
    for (int i = 0; i < signature->count; i++) {
        const char *type_name = signature->parameters[i].type_name;
        found |= strcmp(type_name, "TileMapLayer") == 0 || strcmp(type_name, "Node") == 0;
    }
    return found;
}

static void register_method(void *owner, const gd_member *member, const gd_signature *signature,
                            gd_access access) {
    description info;
    describe(signature, &info);
    gd_binding *bound = malloc(sizeof *bound);
    if (!bound) {
        return;
    }
    *bound = (gd_binding){.member = member,
                          .access = access,
                          .count = signature->count,
                          .returns = strcmp(signature->self.type_name, "void") != 0,
                          .result = info.self.type,
                          .element = gd_element_named(signature->self.type_name),
                          .next = bindings};
    bindings = bound;
    GDExtensionVariantPtr fallbacks[GD_MOST_PARAMETERS];
    for (int i = 0; i < signature->count; i++) {
        bound->types[i] = info.parameters[i].type;
        fallbacks[i] = &bound->fallbacks[i];
        if (signature->parameters[i].fallback) {
            gd_keep(&bound->fallbacks[i], gd_parse(signature->parameters[i].fallback));
        } else {
            bound->required++;
        }
    }
    GDExtensionClassMethodInfo method = {
        .name = info.self.name,
        .method_userdata = bound,
        .call_func = gd_dispatch_variants,
        .ptrcall_func = gd_dispatch_pointers,
        .method_flags = GDEXTENSION_METHOD_FLAG_NORMAL |
                        (signature->keyword == GD_STATIC ? GDEXTENSION_METHOD_FLAG_STATIC : 0) |
                        (takes_node(signature) ? GDEXTENSION_METHOD_FLAG_VARARG : 0),
        .has_return_value = bound->returns,
        .return_value_info = &info.self,
        .argument_count = (uint32_t)bound->count,
        .arguments_info = info.parameters,
        .arguments_metadata = info.metadata,
        .default_argument_count = (uint32_t)(bound->count - bound->required),
        .default_arguments = fallbacks + bound->required,
    };
    godot.classdb_register_extension_class_method(godot.library, owner, &method);
}

static void register_property(void *owner, const gd_member *member, gd_parameter property,
                              const GDExtensionPropertyInfo *info) {
    char getter[64], setter[64];
    snprintf(getter, sizeof getter, "get_%s", property.name);
    snprintf(setter, sizeof setter, "set_%s", property.name);
    gd_signature get = {.self = {getter, property.type_name, NULL}};
    gd_signature set = {.self = {setter, "void", NULL},
                        .parameters = {{"value", property.type_name, NULL}},
                        .count = 1};
    register_method(owner, member, &get, GD_GETS);
    register_method(owner, member, &set, GD_SETS);
    gd_value get_name = gd_name(getter), set_name = gd_name(setter);
    godot.classdb_register_extension_class_property(godot.library, owner, info,
                                                    gd_inside(&set_name), gd_inside(&get_name));
}

static void register_member(void *owner, const gd_member *member) {
    gd_signature signature = gd_signature_parse(member->declaration);
    description info;
    describe(&signature, &info);
    switch (signature.keyword) {
    case GD_FUNC:
    case GD_STATIC:
        register_method(owner, member, &signature, GD_CALLS);
        break;
    case GD_VIRTUAL:
        godot.classdb_register_extension_class_virtual_method(
            godot.library, owner,
            &(GDExtensionClassVirtualMethodInfo){.name = info.self.name,
                                                 .method_flags = GDEXTENSION_METHOD_FLAG_VIRTUAL,
                                                 .return_value = info.self,
                                                 .argument_count = (uint32_t)signature.count,
                                                 .arguments = info.parameters,
                                                 .arguments_metadata = info.metadata});
        break;
    case GD_SIGNAL:
        godot.classdb_register_extension_class_signal(godot.library, owner, info.self.name,
                                                      info.parameters, signature.count);
        break;
    case GD_VAR:
        register_property(owner, member, signature.self, &info.self);
        break;
    case GD_CONST:
        godot.classdb_register_extension_class_integer_constant(
            godot.library, owner, info.self.class_name, info.self.name,
            gd_to_int(gd_parse(signature.self.fallback)), false);
        break;
    }
}

void gd_class_register(const gd_class *type) {
    gd_value name = gd_name(type->name), parent = gd_name(type->parent);
    GDExtensionClassCreationInfo5 info = {.is_exposed = type->help != NULL,
                                          .create_instance_func = create_instance,
                                          .free_instance_func = free_instance,
                                          .get_virtual_func = type->find_override,
                                          .class_userdata = (void *)type};
    godot.classdb_register_extension_class5(godot.library, gd_inside(&name), gd_inside(&parent),
                                            &info);
    for (const gd_member *member = type->members; member->declaration; member++) {
        register_member(gd_inside(&name), member);
    }
    class_count++;
}

void gd_class_unregister(const gd_class *type) {
    gd_value name = gd_name(type->name);
    godot.classdb_unregister_extension_class(godot.library, gd_inside(&name));
    class_count--;
    while (!class_count && bindings) {
        gd_binding *bound = bindings;
        bindings = bound->next;
        for (int i = 0; i < bound->count; i++) {
            gd_keep(&bound->fallbacks[i], GD_NIL);
        }
        free(bound);
    }
}
