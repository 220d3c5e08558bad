#include "formats/texture.h"

#include "asset/validate.h"
#include "formats/image/image.h"
#include "formats/io/path.h"
#include "formats/quake/pcx.h"
#include "formats/reading.h"

#define UNUSABLE (ZOE_NONE - 1)

typedef struct zoe_texture_file {
    zoe_bytes bytes;
    const char *name;
    uint32_t image;
} zoe_texture_file;

typedef struct zoe_opacity_map {
    uint32_t material, image;
} zoe_opacity_map;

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
        if (!usable && !zoe_skip_texture(error))
            return false;
        if (zoe_table_put(&textures->paths, 0, key, *image) == ZOE_NONE)
            return zoe_fail_memory(error);
    }
    *image = *image == UNUSABLE ? ZOE_NONE : *image;
    return true;
}

/* ---- Opacity maps ---- */

bool zoe_texture_set_opacity(zoe_textures *textures, uint32_t material, uint32_t image,
                             zoe_error *error)
{
    if (image == ZOE_NONE)
        return true;
    if (!ZOE_APPEND(textures->paths.arena, textures->opacity_maps, textures->opacity_map_count))
        return zoe_fail_memory(error);
    textures->opacity_maps[textures->opacity_map_count++] = (zoe_opacity_map){material, image};
    return true;
}

static bool has_alpha(const zoe_image *image)
{
    for (size_t i = 0; i < (size_t)image->width * image->height; i++)
        if (zoe_color_channel(image->texels[i], ZOE_ALPHA) < 255)
            return true;
    return false;
}

/* The texel of `image` at the same place as (x, y) in `larger`. */
static zoe_color stretched_texel(const zoe_image *image, const zoe_image *larger, uint32_t x,
                                 uint32_t y)
{
    return zoe_image_at(image, x * image->width / larger->width,
                        y * image->height / larger->height);
}

/* Adds the merged image to the draft. `same` says that the map is the colour texture itself. */
static bool merge_opacity(const zoe_image *color, const zoe_image *map, bool same, zoe_draft *draft,
                          uint64_t *texel_count, zoe_error *error)
{
    zoe_image merged = {ZOE_MAX(color->width, map->width), ZOE_MAX(color->height, map->height)};
    const size_t count = (size_t)merged.width * merged.height;
    if (!zoe_validate_count(*texel_count += count, ZOE_MAX_TEXELS, "texels in all textures", error))
        return false;
    zoe_color *texels = ZOE_TAKE(&draft->arena, zoe_color, count);
    if (!texels || !ZOE_APPEND(&draft->arena, draft->images, draft->image_count))
        return zoe_fail_memory(error);
    merged.texels = texels;
    const int channel = same || has_alpha(map) ? ZOE_ALPHA : ZOE_GREEN;
    for (uint32_t y = 0; y < merged.height; y++)
        for (uint32_t x = 0; x < merged.width; x++)
            *texels++ = (stretched_texel(color, &merged, x, y) & ~ZOE_BLACK) |
                        zoe_color_channel(stretched_texel(map, &merged, x, y), channel) << 24;
    draft->images[draft->image_count++] = merged;
    return true;
}

/* A cutout is partly transparent only along its edges. It is cheaper to draw than a blend. */
static zoe_blend blend_for(const zoe_image *image)
{
    size_t hidden = 0, partial = 0, solid = 0;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        const uint32_t alpha = zoe_color_channel(image->texels[i], ZOE_ALPHA);
        ++*(alpha < 16 ? &hidden : alpha < 240 ? &partial : &solid);
    }
    return partial > hidden || partial > solid ? ZOE_BLEND_ALPHA
           : hidden                            ? ZOE_BLEND_MASK
                                               : ZOE_BLEND_OPAQUE;
}

static bool apply_opacity_maps(const zoe_textures *textures, zoe_draft *draft, zoe_error *error)
{
    const zoe_image white = {1, 1, &(zoe_color){ZOE_WHITE}};
    zoe_table merged = {textures->paths.arena}; /* materials often share both of their images */
    zoe_table blends = merged;
    uint64_t texel_count = textures->texel_count;
    for (uint32_t i = 0; i < textures->opacity_map_count; i++) {
        const zoe_opacity_map *use = &textures->opacity_maps[i];
        zoe_material *material = &draft->materials[use->material];
        const zoe_image map = draft->images[use->image];
        if (!map.texels)
            continue;
        const bool textured = material->image != ZOE_NONE && draft->images[material->image].texels;
        const zoe_image color = textured ? draft->images[material->image] : white;
        const uint32_t image = zoe_table_put(&merged, (uint64_t)material->image << 32 | use->image,
                                             NULL, draft->image_count);
        if (image == ZOE_NONE)
            return zoe_fail_memory(error);
        if (image == draft->image_count) {
            if (!merge_opacity(&color, &map, material->image == use->image, draft, &texel_count,
                               error))
                return false;
            if (zoe_table_put(&blends, image, NULL, blend_for(&draft->images[image])) == ZOE_NONE)
                return zoe_fail_memory(error);
        }
        material->image = image;
        if (material->blend != ZOE_BLEND_ALPHA)
            material->blend = (zoe_blend)zoe_table_find(&blends, image, NULL);
    }
    return true;
}

/* ---- Decoding ---- */

/* Drops the images that are damaged and, if `only_used`, those that no material has. */
static bool drop_images(zoe_draft *draft, bool only_used, zoe_arena *scratch)
{
    uint32_t *numbers = ZOE_TAKE(scratch, uint32_t, draft->image_count);
    bool *used = ZOE_NEW(scratch, bool, draft->image_count);
    if (!numbers || !used)
        return false;
    for (uint32_t m = 0; m < draft->material_count; m++)
        if (draft->materials[m].image != ZOE_NONE)
            used[draft->materials[m].image] = true;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < draft->image_count; i++) {
        numbers[i] = draft->images[i].texels && (used[i] || !only_used) ? kept : ZOE_NONE;
        if (numbers[i] != ZOE_NONE)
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
        if (essential || !zoe_skip_texture(error))
            return false;
    }
    return apply_opacity_maps(textures, draft, error) &&
           (drop_images(draft, textures->opacity_map_count > 0, textures->paths.arena) ||
            zoe_fail_memory(error));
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
