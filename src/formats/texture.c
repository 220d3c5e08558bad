#include "formats/texture.h"

#include "asset/validate.h"
#include "formats/image.h"
#include "formats/path.h"
#include "formats/quake/pcx.h"
#include "formats/reading.h"

#define UNUSABLE (ZOE_NONE - 1)

bool zoe_image_open(const zoe_source *from, const char *reference, uint64_t *texel_count,
                    zoe_arena *arena, zoe_image *image, zoe_error *error)
{
    zoe_source file;
    if (!zoe_source_open(from, reference, &file, error))
        return false;
    if (!(zoe_is_pcx(file.bytes) ? zoe_pcx_decode : zoe_image_decode)(file.bytes, arena, image,
                                                                      error))
        return zoe_fail_in(error, "%s", file.path);
    *texel_count += (uint64_t)image->width * image->height;
    return zoe_validate_count(*texel_count, ZOE_MAX_TEXELS, "texels in all textures", error);
}

bool zoe_texture_add(const zoe_source *from, const char *reference, zoe_textures *known,
                     zoe_draft *draft, uint32_t *image, zoe_error *error)
{
    const char *path = zoe_path_find(from->path, reference, from->scratch);
    const char *key = path ? path : zoe_arena_text(from->scratch, reference);
    if (from->scratch->failed)
        return zoe_fail_memory(error);
    *image = zoe_table_find(&known->images, 0, key);
    if (*image == ZOE_NONE) {
        zoe_image decoded;
        *image = UNUSABLE;
        if (zoe_image_open(from, reference, &known->texel_count, &draft->arena, &decoded, error)) {
            if (!ZOE_APPEND(&draft->arena, draft->images, draft->image_count))
                return zoe_fail_memory(error);
            *image = draft->image_count++;
            draft->images[*image] = decoded;
        } else if (!zoe_forgive_texture(error)) {
            return false;
        }
        if (zoe_table_put(&known->images, 0, key, *image) == ZOE_NONE)
            return zoe_fail_memory(error);
    }
    *image = *image == UNUSABLE ? ZOE_NONE : *image;
    return true;
}

const char *zoe_texture_find_any_kind(const zoe_source *from, const char *reference)
{
    static const char *const kinds[] = {".tga", ".jpg", ".png", ".pcx", ".bmp", ".jpeg"};
    const char *name = reference;
    for (size_t i = 0; name && !zoe_path_find(from->path, name, from->scratch); i++)
        name =
            i < ZOE_COUNT(kinds) ? zoe_path_with_ending(reference, kinds[i], from->scratch) : NULL;
    return name;
}
