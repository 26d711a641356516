/* Godot's Transform2D. */
#ifndef LW_FORMATS_GODOT_SCENE_TRANSFORM_H
#define LW_FORMATS_GODOT_SCENE_TRANSFORM_H

typedef struct lw_vector2 {
    double x, y;
} lw_vector2;

/* Where one step across and one step down lead, and where (0, 0) is. */
typedef struct lw_affine {
    lw_vector2 across, down, origin;
} lw_affine;

#define LW_IDENTITY ((lw_affine){{1, 0}, {0, 1}, {0, 0}})

lw_affine lw_affine_of(lw_vector2 position, double rotation, lw_vector2 scale);
lw_vector2 lw_affine_apply(lw_affine transform, lw_vector2 point);
/* `inner`, and then `outer`. */
lw_affine lw_affine_join(lw_affine outer, lw_affine inner);
/* Of one that flattens the plane, it has no finite numbers. */
lw_affine lw_affine_inverse(lw_affine transform);

#endif
