/* Takes Godot's two kinds of call to a member's C function. */
#ifndef GD_BIND_DISPATCH_H
#define GD_BIND_DISPATCH_H

#include "bind/member.h"
#include "bind/signature.h"

typedef enum gd_access { GD_CALLS, GD_GETS, GD_SETS } gd_access;

/* The `binding` of the functions below. */
typedef struct gd_binding {
    const gd_member *member;
    gd_access access;
    int count, required;
    gd_type types[GD_MOST_PARAMETERS];
    gd_value fallbacks[GD_MOST_PARAMETERS];
    bool returns;
    gd_type result, element;
    struct gd_binding *next;
} gd_binding;

/* From untyped code: checks and converts the arguments. */
void gd_dispatch_variants(void *binding, GDExtensionClassInstancePtr instance,
                          const GDExtensionConstVariantPtr *given, GDExtensionInt count,
                          GDExtensionVariantPtr result, GDExtensionCallError *error);

/* From typed code: the arguments are all there, in the engine's own layout. */
void gd_dispatch_pointers(void *binding, GDExtensionClassInstancePtr instance,
                          const GDExtensionConstTypePtr *given, GDExtensionTypePtr result);

static inline gd_value *gd_field_of(void *instance, const gd_member *member) {
    return (gd_value *)((char *)instance + member->field);
}

#endif
