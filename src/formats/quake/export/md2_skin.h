/* An MD2 has one skin of 256 colours, and no texture wrapping. So the part of each material that
 * the triangles use, repeats and tint included, is painted as a tile of one picture. */
#ifndef ZOE_FORMATS_QUAKE_EXPORT_MD2_SKIN_H
#define ZOE_FORMATS_QUAKE_EXPORT_MD2_SKIN_H

#include "formats/quake/export/frame_export.h"

typedef struct zoe_md2_skin {
    zoe_image indexed, full_color;
    float scale; /* below 1 if the textures had to shrink */
} zoe_md2_skin;

/* Paints the skin, and fills texels[vertex] with its column + 65536 * its row there. */
bool zoe_md2_paint_skin(zoe_frame_export *frame_export, zoe_md2_skin *skin, uint32_t *texels,
                        zoe_error *error);

#endif
