/* A model's textures, in two steps. While the model is read each is only measured, so that too many
 * texels are refused before any is decoded. The last step of the reader decodes them all. */
#ifndef ZOE_FORMATS_TEXTURE_H
#define ZOE_FORMATS_TEXTURE_H

#include "formats/io/table.h"
#include "formats/source.h"

/* Start with `zoe_textures textures = {{scratch}};`. */
typedef struct zoe_textures {
    zoe_table paths; /* to numbers in the draft, so that a file named twice is read once */
    struct zoe_texture_file *files;
    struct zoe_opacity_map *opacity_maps;
    uint32_t file_count, opacity_map_count;
    uint64_t texel_count;
} zoe_textures;

/* Gives the draft an image with a size and, so far, no texels. The bytes, which are borrowed, are
 * PCX or anything that stb reads. Messages begin with `name`. */
bool zoe_texture_reserve(zoe_textures *textures, zoe_bytes bytes, const char *name,
                         zoe_draft *draft, uint32_t *image, zoe_error *error);

/* The same for a file that `from` names. One that is missing or no image is a warning, and `*image`
 * is then ZOE_NONE. */
bool zoe_texture_add(const zoe_source *from, const char *reference, zoe_textures *textures,
                     zoe_draft *draft, uint32_t *image, zoe_error *error);

/* Notes that an image, which may be ZOE_NONE, says how opaque a material is: by its alpha if it has
 * any, or else by its brightness. Decoding merges it into the alpha of the material's texture. */
bool zoe_texture_set_opacity(zoe_textures *textures, uint32_t material, uint32_t image,
                             zoe_error *error);

/* Unless they are `essential`, a damaged one is a warning: it leaves the draft, and the materials
 * that had it have none. */
bool zoe_textures_decode(const zoe_textures *textures, bool essential, zoe_draft *draft,
                         zoe_error *error);

/* Quake's engines take an image of any kind for the one named. Gives the reference, with another
 * extension if that is what exists, or NULL. Running out of memory fails the scratch arena. */
const char *zoe_texture_find_any_kind(const zoe_source *from, const char *reference);

#endif
