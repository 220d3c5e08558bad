/* Textures that a model names by path. Each file is decoded once, however often it is named. */
#ifndef ZOE_FORMATS_TEXTURE_H
#define ZOE_FORMATS_TEXTURE_H

#include "formats/source.h"
#include "formats/table.h"

/* Those of one model. Start with `zoe_textures textures = {{scratch}};`. */
typedef struct zoe_textures {
    zoe_table images; /* a file's path to its number in the draft */
    uint64_t texel_count;
} zoe_textures;

/* Finds and decodes an image that `from` names: PCX, or anything that stb reads. Adds its size to
 * `*texel_count`, which may not pass ZOE_MAX_TEXELS. */
bool zoe_image_open(const zoe_source *from, const char *reference, uint64_t *texel_count,
                    zoe_arena *arena, zoe_image *image, zoe_error *error);

/* Gives the draft that image, unless it is `known` already.
 * One that is missing or damaged is a warning, and `*image` is then ZOE_NONE. */
bool zoe_texture_add(const zoe_source *from, const char *reference, zoe_textures *known,
                     zoe_draft *draft, uint32_t *image, zoe_error *error);

/* Quake's engines take an image of any kind for the one named. Gives the reference, with another
 * extension if that is what exists, or NULL. Running out of memory fails the scratch arena. */
const char *zoe_texture_find_any_kind(const zoe_source *from, const char *reference);

#endif
