#include "formats/texture.h"

#include "asset/validate.h"
#include "formats/image.h"
#include "formats/path.h"
#include "formats/quake/pcx.h"
#include "formats/reading.h"

#define UNUSABLE (ZOE_NONE - 1)

typedef struct zoe_texture_file {
    zoe_bytes bytes;
    const char *name;
    uint32_t image;
} zoe_texture_file;

bool zoe_texture_reserve(zoe_textures *textures, zoe_bytes bytes, const char *name,
                         zoe_draft *draft, uint32_t *image, zoe_error *error)
{
    zoe_image size;
    if (!(zoe_is_pcx(bytes) ? zoe_pcx_measure : zoe_image_measure)(bytes, &size, error))
        return zoe_fail_in(error, "%s", name);
    textures->texel_count += (uint64_t)size.width * size.height;
    if (!zoe_validate_count(textures->texel_count, ZOE_MAX_TEXELS, "texels in all textures", error))
        return false;
    zoe_arena *scratch = textures->paths.arena;
    const zoe_texture_file file = {bytes, zoe_arena_text(scratch, name), draft->image_count};
    if (!file.name || !ZOE_APPEND(scratch, textures->files, textures->file_count) ||
        !ZOE_APPEND(&draft->arena, draft->images, draft->image_count))
        return zoe_fail_memory(error);
    textures->files[textures->file_count++] = file;
    *image = draft->image_count++;
    draft->images[*image] = size;
    return true;
}

bool zoe_texture_add(const zoe_source *from, const char *reference, zoe_textures *textures,
                     zoe_draft *draft, uint32_t *image, zoe_error *error)
{
    const char *path = zoe_path_find(from->path, reference, from->scratch);
    const char *key = path ? path : zoe_arena_text(from->scratch, reference);
    if (from->scratch->failed)
        return zoe_fail_memory(error);
    *image = zoe_table_find(&textures->paths, 0, key);
    if (*image == ZOE_NONE) {
        zoe_source file;
        *image = UNUSABLE;
        const bool usable =
            zoe_source_open(from, reference, &file, error) &&
            zoe_texture_reserve(textures, file.bytes, file.path, draft, image, error);
        if (!usable && !zoe_forgive_texture(error))
            return false;
        if (zoe_table_put(&textures->paths, 0, key, *image) == ZOE_NONE)
            return zoe_fail_memory(error);
    }
    *image = *image == UNUSABLE ? ZOE_NONE : *image;
    return true;
}

static bool drop_images_without_texels(zoe_draft *draft, zoe_arena *scratch)
{
    uint32_t *numbers = ZOE_TAKE(scratch, uint32_t, draft->image_count);
    if (!numbers)
        return false;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < draft->image_count; i++) {
        numbers[i] = draft->images[i].texels ? kept : ZOE_NONE;
        if (draft->images[i].texels)
            draft->images[kept++] = draft->images[i];
    }
    draft->image_count = kept;
    for (uint32_t m = 0; m < draft->material_count; m++)
        if (draft->materials[m].image != ZOE_NONE)
            draft->materials[m].image = numbers[draft->materials[m].image];
    return true;
}

bool zoe_textures_decode(const zoe_textures *textures, bool essential, zoe_draft *draft,
                         zoe_error *error)
{
    for (uint32_t i = 0; i < textures->file_count; i++) {
        const zoe_texture_file *file = &textures->files[i];
        zoe_image image;
        if ((zoe_is_pcx(file->bytes) ? zoe_pcx_decode : zoe_image_decode)(
                file->bytes, &draft->arena, &image, error)) {
            draft->images[file->image] = image;
            continue;
        }
        zoe_error_locate(error, "%s", file->name);
        if (essential || !zoe_forgive_texture(error))
            return false;
    }
    return drop_images_without_texels(draft, textures->paths.arena) || zoe_fail_memory(error);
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
