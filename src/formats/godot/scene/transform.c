#include "formats/godot/scene/transform.h"

#include <math.h>

lw_affine lw_affine_of(lw_vector2 position, double rotation, lw_vector2 scale) {
    return (lw_affine){{cos(rotation) * scale.x, sin(rotation) * scale.x},
                       {-sin(rotation) * scale.y, cos(rotation) * scale.y},
                       position};
}

static lw_vector2 turned(lw_affine by, lw_vector2 step) {
    return (lw_vector2){by.across.x * step.x + by.down.x * step.y,
                        by.across.y * step.x + by.down.y * step.y};
}

lw_vector2 lw_affine_apply(lw_affine transform, lw_vector2 point) {
    point = turned(transform, point);
    return (lw_vector2){point.x + transform.origin.x, point.y + transform.origin.y};
}

lw_affine lw_affine_join(lw_affine outer, lw_affine inner) {
    return (lw_affine){turned(outer, inner.across), turned(outer, inner.down),
                       lw_affine_apply(outer, inner.origin)};
}

lw_affine lw_affine_inverse(lw_affine transform) {
    double area = transform.across.x * transform.down.y - transform.across.y * transform.down.x;
    double factor = area != 0 ? 1 / area : NAN;
    lw_affine inverse = {.across = {transform.down.y * factor, -transform.across.y * factor},
                         .down = {-transform.down.x * factor, transform.across.x * factor}};
    inverse.origin = turned(inverse, (lw_vector2){-transform.origin.x, -transform.origin.y});
    return inverse;
}
