/* A layer's or chunk's tile ids, in each of Tiled's encodings. */
#ifndef LW_FORMATS_LAYER_DATA_H
#define LW_FORMATS_LAYER_DATA_H

#include "formats/tiled/syntax/element.h"

/* `holder` is the <data> element or a chunk in it. Exactly `count` ids must be there, so packed
 * data never unpacks to more than its layer's size. */
lw_status lw_layer_decode(const lw_element *holder, uint32_t *ids, size_t count, lw_error *error);

/* In the encoding that it had and, if it has not been resized, with the same spacing. */
void lw_layer_encode(lw_tree *tree, lw_element *holder, const uint32_t *ids, int width, int height,
                     bool is_same_shape);

#endif
