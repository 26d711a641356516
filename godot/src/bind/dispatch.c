#include "bind/dispatch.h"

#include "bind/collection.h"
#include "bind/failure.h"

static void set_field(const gd_member *member, void *instance, gd_value value) {
    double number = gd_to_float(value);
    if (member->least != member->most && !(number >= member->least && number <= member->most)) {
        lw_error error;
        lw_fail(&error, LW_E_ARGUMENT, "%s cannot be %g; use a number from %.0f to %.0f",
                gd_signature_parse(member->declaration).self.name, number, member->least,
                member->most);
        gd_print_failure(NULL, &error);
        return;
    }
    gd_keep(gd_field_of(instance, member), value);
    if (member->method) {
        member->method(instance, &value);
    }
}

static gd_value invoke(const gd_binding *bound, void *instance, const gd_value *arguments) {
    if (bound->access == GD_SETS) {
        set_field(bound->member, instance, arguments[0]);
        return GD_NIL;
    }
    gd_value result = bound->access == GD_GETS ? *gd_field_of(instance, bound->member)
                                               : bound->member->method(instance, arguments);
    bool may_be_nil = bound->result == GD_TYPE(NIL) || bound->result == GD_TYPE(OBJECT);
    if (may_be_nil || gd_type_of(result) != GD_TYPE(NIL)) {
        return result;
    }
    return bound->element ? gd_typed_array(bound->element, GD_NIL)
                          : gd_construct(bound->result, NULL, 0);
}

static void give(GDExtensionVariantPtr slot, gd_value value) {
    godot.variant_destroy(slot);
    godot.variant_new_copy(slot, &value);
}

static bool convert(gd_value *value, gd_type wanted) {
    gd_type type = gd_type_of(*value);
    if (wanted == GD_TYPE(NIL) || type == wanted) {
        return true;
    }
    if (wanted == GD_TYPE(OBJECT)) {
        return type == GD_TYPE(NIL);
    }
    if (!godot.variant_can_convert_strict(type, wanted)) {
        return false;
    }
    *value = gd_construct(wanted, value, 1);
    return gd_type_of(*value) == wanted;
}

static GDExtensionCallError gather(const gd_binding *bound, const GDExtensionConstVariantPtr *given,
                                   GDExtensionInt count, gd_value *arguments) {
    if (count > bound->count) {
        return (GDExtensionCallError){GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS, 0, bound->count};
    }
    if (count < bound->required) {
        return (GDExtensionCallError){GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS, 0, bound->required};
    }
    for (int i = 0; i < bound->count; i++) {
        arguments[i] = i < count ? gd_take(given[i]) : bound->fallbacks[i];
        if (!convert(&arguments[i], bound->types[i])) {
            return (GDExtensionCallError){GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, i,
                                          (int32_t)bound->types[i]};
        }
    }
    return (GDExtensionCallError){GDEXTENSION_CALL_OK, 0, 0};
}

void gd_dispatch_variants(void *binding, GDExtensionClassInstancePtr instance,
                          const GDExtensionConstVariantPtr *given, GDExtensionInt count,
                          GDExtensionVariantPtr result, GDExtensionCallError *error) {
    size_t mark = gd_pool_mark();
    gd_value arguments[GD_MOST_PARAMETERS] = {0};
    *error = gather(binding, given, count, arguments);
    if (error->error == GDEXTENSION_CALL_OK) {
        give(result, invoke(binding, instance, arguments));
    }
    gd_pool_drain(mark);
}

/* The slot already holds an empty value of its type. */
static void give_native(GDExtensionTypePtr slot, gd_type type, gd_value value) {
    if (type == GD_TYPE(NIL)) {
        give(slot, value);
    } else if (type == GD_TYPE(OBJECT)) {
        godot.ref_set_object(slot, gd_to_object(value));
    } else {
        GDExtensionPtrDestructor destroy = godot.variant_get_ptr_destructor(type);
        if (destroy) {
            destroy(slot);
        }
        godot.get_variant_to_type_constructor(type)(slot, &value);
    }
}

void gd_dispatch_pointers(void *binding, GDExtensionClassInstancePtr instance,
                          const GDExtensionConstTypePtr *given, GDExtensionTypePtr result) {
    const gd_binding *bound = binding;
    size_t mark = gd_pool_mark();
    gd_value arguments[GD_MOST_PARAMETERS] = {0};
    for (int i = 0; i < bound->count; i++) {
        if (given[i]) {
            arguments[i] = bound->types[i] ? gd_wrap(bound->types[i], given[i]) : gd_take(given[i]);
        }
    }
    gd_value value = invoke(bound, instance, arguments);
    if (bound->returns && result) {
        give_native(result, bound->result, value);
    }
    gd_pool_drain(mark);
}
