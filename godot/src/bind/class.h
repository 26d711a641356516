/* A class is a table. Its members are declared as in GDScript, and the same rows give Godot the
 * typed signatures, the checks on arguments, and the pages of the editor's help. */
#ifndef GD_BIND_CLASS_H
#define GD_BIND_CLASS_H

#include "bind/collection.h"
#include "bind/failure.h"
#include "bind/member.h"

typedef struct gd_class {
    const char *name, *parent;
    const char *brief, *help; /* a class with no help is hidden */
    size_t size;              /* of an instance, which starts with a gd_instance, and zeroed */
    void (*release)(void *instance);
    GDExtensionClassGetVirtual2 find_override; /* of the parent's virtual methods */
    const gd_member *members;                  /* ends with an empty row */
} gd_class;

typedef struct gd_instance {
    const gd_class *type;
    GDExtensionObjectPtr object;
} gd_instance;

void gd_class_register(const gd_class *type);
void gd_class_unregister(const gd_class *type);
void gd_class_load_help(const gd_class *type);

/* NULL unless the value is a live object of this class. */
void *gd_instance_of(gd_value value, const gd_class *type);

/* A new object, or nil. */
gd_value gd_new(const gd_class *type);

#endif
