/* The classes that no other file looks into. */
#ifndef GD_CLASSES_CLASSES_H
#define GD_CLASSES_CLASSES_H

#include "bind/class.h"

extern const gd_class gd_pack_class, gd_pathfinder_class, gd_solver_class;

#endif
