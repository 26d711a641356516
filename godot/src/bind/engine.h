/* The functions of Godot's extension interface that the add-on uses. All came with 4.5 or before.
 */
#ifndef GD_BIND_ENGINE_H
#define GD_BIND_ENGINE_H

#include <gdextension_interface.h>
#include <pthread.h>
#include <stdbool.h>

#define GD_FUNCTIONS(X)                                                                            \
    X(PrintError, print_error)                                                                     \
    X(VariantNewCopy, variant_new_copy)                                                            \
    X(VariantDestroy, variant_destroy)                                                             \
    X(VariantCall, variant_call)                                                                   \
    X(VariantConstruct, variant_construct)                                                         \
    X(VariantDuplicate, variant_duplicate)                                                         \
    X(VariantStringify, variant_stringify)                                                         \
    X(VariantBooleanize, variant_booleanize)                                                       \
    X(VariantRecursiveHash, variant_recursive_hash)                                                \
    X(VariantHashCompare, variant_hash_compare)                                                    \
    X(VariantEvaluate, variant_evaluate)                                                           \
    X(VariantGetPtrBuiltinMethod, variant_get_ptr_builtin_method)                                  \
    X(CallableCustomCreate2, callable_custom_create2)                                              \
    X(PackedByteArrayOperatorIndex, packed_byte_array_operator_index)                              \
    X(PackedInt32ArrayOperatorIndex, packed_int32_array_operator_index)                            \
    X(PackedInt32ArrayOperatorIndexConst, packed_int32_array_operator_index_const)                 \
    X(VariantGet, variant_get)                                                                     \
    X(VariantGetType, variant_get_type)                                                            \
    X(VariantGetTypeName, variant_get_type_name)                                                   \
    X(VariantGetObjectInstanceId, variant_get_object_instance_id)                                  \
    X(VariantCanConvertStrict, variant_can_convert_strict)                                         \
    X(VariantGetPtrDestructor, variant_get_ptr_destructor)                                         \
    X(VariantGetPtrUtilityFunction, variant_get_ptr_utility_function)                              \
    X(GetVariantFromTypeConstructor, get_variant_from_type_constructor)                            \
    X(GetVariantToTypeConstructor, get_variant_to_type_constructor)                                \
    X(GetVariantGetInternalPtrFunc, variant_get_ptr_internal_getter)                               \
    X(StringNewWithUtf8Chars, string_new_with_utf8_chars)                                          \
    X(StringToUtf8Chars, string_to_utf8_chars)                                                     \
    X(StringNameNewWithUtf8Chars, string_name_new_with_utf8_chars)                                 \
    X(PackedByteArrayOperatorIndexConst, packed_byte_array_operator_index_const)                   \
    X(PackedFloat32ArrayOperatorIndex, packed_float32_array_operator_index)                        \
    X(ArrayOperatorIndex, array_operator_index)                                                    \
    X(DictionaryOperatorIndex, dictionary_operator_index)                                          \
    X(GlobalGetSingleton, global_get_singleton)                                                    \
    X(ObjectSetInstance, object_set_instance)                                                      \
    X(ObjectGetInstanceBinding, object_get_instance_binding)                                       \
    X(ObjectSetInstanceBinding, object_set_instance_binding)                                       \
    X(ObjectGetInstanceFromId, object_get_instance_from_id)                                        \
    X(ObjectGetInstanceId, object_get_instance_id)                                                 \
    X(ObjectHasScriptMethod, object_has_script_method)                                             \
    X(RefSetObject, ref_set_object)                                                                \
    X(ClassdbConstructObject2, classdb_construct_object2)                                          \
    X(ClassdbGetMethodBind, classdb_get_method_bind)                                               \
    X(ObjectMethodBindPtrcall, object_method_bind_ptrcall)                                         \
    X(ClassdbRegisterExtensionClass5, classdb_register_extension_class5)                           \
    X(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method)                \
    X(ClassdbRegisterExtensionClassVirtualMethod, classdb_register_extension_class_virtual_method) \
    X(ClassdbRegisterExtensionClassIntegerConstant,                                                \
      classdb_register_extension_class_integer_constant)                                           \
    X(ClassdbRegisterExtensionClassProperty, classdb_register_extension_class_property)            \
    X(ClassdbRegisterExtensionClassSignal, classdb_register_extension_class_signal)                \
    X(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)                         \
    X(RegisterMainLoopCallbacks, register_main_loop_callbacks)

#define GD_TYPE(name) GDEXTENSION_VARIANT_TYPE_##name
typedef GDExtensionVariantType gd_type;

typedef struct gd_engine {
#define GD_FIELD(type, name) GDExtensionInterface##type name;
    GD_FUNCTIONS(GD_FIELD)
#undef GD_FIELD
    GDExtensionInterfaceGetProcAddress find;
    GDExtensionClassLibraryPtr library;
    pthread_t main_thread;

    /* By type; NULL for nil. */
    GDExtensionVariantFromTypeConstructorFunc wrap[GD_TYPE(VARIANT_MAX)];
    GDExtensionVariantGetInternalPtrFunc inside[GD_TYPE(VARIANT_MAX)];
} gd_engine;

/* Written once, when Godot loads the library. */
extern gd_engine godot;

static inline bool gd_on_main_thread(void) {
    return pthread_equal(pthread_self(), godot.main_thread);
}

/* False if this Godot lacks one of the functions. */
bool gd_engine_load(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library);

#endif
