/* An .lmat file, for what a retro renderer can use of it. */
#ifndef ZOE_FORMATS_LAYA_MATERIAL_H
#define ZOE_FORMATS_LAYA_MATERIAL_H

#include "formats/texture.h"

typedef struct zoe_laya_material {
    zoe_material material;
    float tiling[4]; /* scale u, v; offset u, v */
    bool vertex_colors;
} zoe_laya_material;

#define ZOE_LAYA_MATERIAL_DEFAULT ((zoe_laya_material){ZOE_MATERIAL_DEFAULT, {1, 1, 0, 0}})

/* Adds its texture to the draft. */
bool zoe_laya_material_read(const zoe_source *source, zoe_textures *textures, zoe_draft *draft,
                            zoe_laya_material *out, zoe_error *error);

/* Gives a mesh the texture coordinates and colours that it has under this material. */
void zoe_laya_material_apply(const zoe_laya_material *material, zoe_draft_mesh *mesh);

#endif
