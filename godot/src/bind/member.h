/* One method, property, signal or constant of a class. */
#ifndef GD_BIND_MEMBER_H
#define GD_BIND_MEMBER_H

#include "bind/value.h"

/* `arguments` have their declared types, except that an object may be null, freed or of any class.
 * Returning nil gives the empty value of the declared type. */
typedef gd_value gd_method(void *instance, const gd_value *arguments);

typedef struct gd_member {
    /* One of:  func NAME(ARGUMENT: TYPE = DEFAULT, ...) -> TYPE    (or static or virtual func)
     *          signal NAME(ARGUMENT: TYPE, ...)
     *          var NAME: TYPE = DEFAULT
     *          const NAME: ENUM = VALUE */
    const char *declaration;
    const char *help;   /* in the editor's BBCode */
    gd_method *method;  /* for a var, optional: called after it is set */
    size_t field;       /* a var's gd_value in the instance, which the binding sets up and frees */
    double least, most; /* a numeric var's range, if they differ */
} gd_member;

#endif
