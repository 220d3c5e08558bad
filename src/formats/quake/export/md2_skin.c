#include "formats/quake/export/md2_skin.h"

#include "asset/palette.h"
#include "formats/quake/palettes.h"
#include "formats/quake/quake.h"
#include "formats/shelves.h"

/* Quake 2 refuses a skin over 640 by 480, or with more than ZOE_MD2_MAX_SKIN_TEXELS. */
enum { SKIN_WIDTH = 512, SKIN_HEIGHT = 480 };
/* Its OpenGL renderer overwrites the area of one colour that touches the first texel, unless that
 * texel has this index. So the tiles leave the first row and column free. */
enum { TRANSPARENT_INDEX = 255, MARGIN = 1 };
enum { SWATCH = 4, GAP = 2, SMALL_IMAGE = 128, SAMPLES = 2 };

/* The rectangle of a material's texture that is used, in whole texels. */
typedef struct region {
    const zoe_material *material;
    const zoe_image *image; /* or NULL */
    zoe_box used;           /* z is unused; empty if the material is */
} region;

static zoe_vec3 texel_at(const region *from, zoe_vec2 uv)
{
    if (!from->image)
        return (zoe_vec3){0};
    return (zoe_vec3){zoe_clamp(uv.x, -1000, 1000) * (float)from->image->width,
                      zoe_clamp(uv.y, -1000, 1000) * (float)from->image->height};
}

static void find_regions(const zoe_frame_export *frame_export, region *regions)
{
    const zoe_draft *draft = &frame_export->draft;
    for (uint32_t m = 0; m < draft->material_count; m++) {
        const uint32_t image = draft->materials[m].image;
        regions[m] = (region){&draft->materials[m],
                              image == ZOE_NONE ? NULL : &draft->images[image], ZOE_BOX_EMPTY};
    }
    for (uint32_t c = 0; c < 3 * frame_export->triangle_count; c++) {
        const zoe_frame_export_triangle *triangle = &frame_export->triangles[c / 3];
        region *own = &regions[triangle->material];
        const zoe_vec3 at = texel_at(own, frame_export->vertices[triangle->corners[c % 3]].uv);
        const zoe_vec3 corner = {floorf(at.x), floorf(at.y)};
        own->used = zoe_box_union(own->used, (zoe_box){corner, {corner.x + 1, corner.y + 1}});
    }
}

static zoe_rectangle tile_size(const region *from, float scale)
{
    if (zoe_box_is_empty(from->used))
        return (zoe_rectangle){0};
    if (!from->image)
        return (zoe_rectangle){.width = SWATCH, .height = SWATCH};
    /* Corners snap to texels, so a small texture is enlarged to keep them near their place. */
    const uint32_t side = ZOE_MAX(from->image->width, from->image->height);
    const uint32_t zoom = ZOE_MAX(SMALL_IMAGE / side, 1);
    const zoe_vec3 size = zoe_vec3_scale(zoe_box_size(from->used), scale * (float)zoom);
    return (zoe_rectangle){.width = (uint32_t)zoe_clamp(size.x + 0.5f, 1, 2 * SKIN_WIDTH),
                           .height = (uint32_t)zoe_clamp(size.y + 0.5f, 1, 2 * SKIN_HEIGHT)};
}

/* At full size if the tiles fit, or else smaller and smaller. At one texel each, they always do.
 * Sets the skin's size and scale. */
static bool lay_out(zoe_draft *draft, const region *regions, zoe_rectangle *tiles,
                    zoe_md2_skin *skin)
{
    zoe_image *size = &skin->indexed;
    for (skin->scale = 1; true; skin->scale *= 0.95f) {
        for (uint32_t m = 0; m < draft->material_count; m++)
            tiles[m] = tile_size(&regions[m], skin->scale);
        const zoe_arena_mark mark = zoe_arena_save(&draft->arena);
        const uint32_t gap = skin->scale > 1e-3f ? GAP : 0;
        zoe_rectangle whole;
        if (!zoe_shelve(tiles, draft->material_count, SKIN_WIDTH - MARGIN, gap, &draft->arena,
                        &whole))
            return false;
        zoe_arena_rewind(&draft->arena, mark);
        *size = (zoe_image){(whole.width + MARGIN + 3) / 4 * 4, whole.height + MARGIN};
        if (size->width <= SKIN_WIDTH && size->height <= SKIN_HEIGHT &&
            size->width * size->height <= ZOE_MD2_MAX_SKIN_TEXELS)
            break;
    }
    for (uint32_t m = 0; m < draft->material_count; m++) {
        tiles[m].x += MARGIN;
        tiles[m].y += MARGIN;
    }
    return true;
}

static uint32_t wrap(float texel, uint32_t size, zoe_wrap mode)
{
    if (mode == ZOE_WRAP_CLAMP)
        return (uint32_t)zoe_clamp(texel, 0, (float)size - 1);
    const int32_t period = (int32_t)(mode == ZOE_WRAP_MIRROR ? 2 * size : size);
    const uint32_t at = (uint32_t)(((int32_t)floorf(texel) % period + period) % period);
    return at < size ? at : 2 * size - 1 - at;
}

/* The mean of a few samples, since the tile may be smaller than the region. */
static zoe_color tile_color(const region *from, zoe_rectangle tile, uint32_t x, uint32_t y)
{
    zoe_color mean = ZOE_WHITE;
    for (uint32_t i = 0; from->image && i < SAMPLES * SAMPLES; i++) {
        const uint32_t column = SAMPLES * x + i % SAMPLES, row = SAMPLES * y + i / SAMPLES;
        const float across = ((float)column + 0.5f) / (float)(SAMPLES * tile.width);
        const float down = ((float)row + 0.5f) / (float)(SAMPLES * tile.height);
        const float s = zoe_lerp(from->used.min.x, from->used.max.x, across);
        const float t = zoe_lerp(from->used.min.y, from->used.max.y, down);
        const zoe_color texel =
            zoe_image_at(from->image, wrap(s, from->image->width, from->material->wrap_u),
                         wrap(t, from->image->height, from->material->wrap_v));
        mean = zoe_color_lerp(mean, texel, 1 / (float)(i + 1));
    }
    return zoe_color_mul(mean, from->material->color) | ZOE_BLACK;
}

/* With its edge repeated into the gap, for engines that filter. */
static void paint_tile(const region *from, zoe_rectangle tile, uint32_t border,
                       const zoe_image *skin, zoe_color *colors)
{
    const uint32_t right = tile.x + tile.width, bottom = tile.y + tile.height;
    for (uint32_t y = tile.y - ZOE_MIN(tile.y, border); y < ZOE_MIN(bottom + border, skin->height);
         y++)
        for (uint32_t x = tile.x - ZOE_MIN(tile.x, border);
             x < ZOE_MIN(right + border, skin->width); x++)
            colors[(size_t)y * skin->width + x] =
                tile_color(from, tile, ZOE_MIN(ZOE_MAX(x, tile.x), right - 1) - tile.x,
                           ZOE_MIN(ZOE_MAX(y, tile.y), bottom - 1) - tile.y);
}

static uint32_t place_in_tile(const region *from, zoe_rectangle tile, zoe_vec2 uv)
{
    const zoe_vec3 size = zoe_box_size(from->used);
    const zoe_vec3 at =
        from->image ? zoe_vec3_sub(texel_at(from, uv), from->used.min) : zoe_vec3_scale(size, 0.5f);
    const float x = zoe_clamp(at.x / size.x * (float)tile.width, 0, (float)tile.width - 1);
    const float y = zoe_clamp(at.y / size.y * (float)tile.height, 0, (float)tile.height - 1);
    return (tile.x + (uint32_t)x) | (tile.y + (uint32_t)y) << 16;
}

/* Entry 255 stays unused: to Quake 2 it is transparent. */
static uint8_t nearest_entry(const zoe_color *palette, zoe_color color)
{
    uint8_t nearest = 0;
    int32_t least = INT32_MAX;
    for (int i = 0; i < TRANSPARENT_INDEX; i++) {
        const int32_t distance = zoe_color_error(palette[i], color);
        nearest = distance < least ? (uint8_t)i : nearest;
        least = ZOE_MIN(least, distance);
    }
    return nearest;
}

/* The game ignores a PCX's palette and uses its own. Other programs do better with a fitted one. */
static bool reduce_colors(const zoe_color *colors, bool for_game, zoe_arena *arena, zoe_image *skin)
{
    const size_t count = (size_t)skin->width * skin->height;
    zoe_palette *palette = ZOE_NEW(arena, zoe_palette, 1);
    zoe_histogram *histogram = ZOE_NEW(arena, zoe_histogram, !for_game);
    uint8_t *indices = ZOE_TAKE(arena, uint8_t, count);
    if (!histogram || !palette || !indices)
        return false;
    if (for_game) {
        zoe_quake2_palette(palette->colors);
    } else {
        zoe_histogram_add(histogram, colors, count, 1);
        if (!zoe_palette_fit(palette, histogram, TRANSPARENT_INDEX, arena))
            return false;
        palette->colors[TRANSPARENT_INDEX] = colors[0];
    }
    for (size_t i = 0; i < count; i++)
        indices[i] = i > 0 && colors[i] == colors[i - 1] ? indices[i - 1]
                     : for_game                          ? nearest_entry(palette->colors, colors[i])
                                : palette->nearest[zoe_color_cell(colors[i])];
    indices[0] = TRANSPARENT_INDEX;
    skin->indices = indices;
    skin->palette = palette->colors;
    return true;
}

bool zoe_md2_paint_skin(zoe_frame_export *frame_export, zoe_md2_skin *skin, uint32_t *texels,
                        zoe_error *error)
{
    zoe_arena *arena = &frame_export->draft.arena;
    const uint32_t count = frame_export->draft.material_count;
    region *regions = ZOE_NEW(arena, region, count);
    zoe_rectangle *tiles = ZOE_NEW(arena, zoe_rectangle, count);
    if (!regions || !tiles)
        return zoe_fail_memory(error);
    find_regions(frame_export, regions);
    if (!lay_out(&frame_export->draft, regions, tiles, skin))
        return zoe_fail_memory(error);

    zoe_image *image = &skin->indexed;
    zoe_color *colors = ZOE_TAKE(arena, zoe_color, (size_t)image->width * image->height);
    if (!colors)
        return zoe_fail_memory(error);
    for (uint32_t i = 0; i < image->width * image->height; i++)
        colors[i] = ZOE_BLACK;
    skin->full_color = (zoe_image){image->width, image->height, colors};
    /* Borders first, so that where there is no gap a tile covers its neighbour's. */
    for (uint32_t border = 2; border-- > 0;)
        for (uint32_t m = 0; m < count; m++)
            if (tiles[m].width)
                paint_tile(&regions[m], tiles[m], border, image, colors);
    for (uint32_t c = 0; c < 3 * frame_export->triangle_count; c++) {
        const uint32_t m = frame_export->triangles[c / 3].material,
                       v = frame_export->triangles[c / 3].corners[c % 3];
        texels[v] = place_in_tile(&regions[m], tiles[m], frame_export->vertices[v].uv);
    }
    return reduce_colors(colors, frame_export->engine == ZOE_QUAKE2, arena, image) ||
           zoe_fail_memory(error);
}
