#include "formats/sheet/pieces.h"

#include "core/hash.h"
#include "formats/io/table.h"
#include "formats/shelves.h"

#define GAP 1 /* so that engines which filter do not bleed one frame into the next */

void zoe_cell_copy(const zoe_image *images, zoe_cell cell, bool rotated, zoe_color *to,
                   size_t stride)
{
    for (uint32_t y = 0; y < cell.height; y++)
        for (uint32_t x = 0; x < cell.width; x++) {
            const uint32_t across = cell.mirrored ? cell.width - 1 - x : x;
            to[y * stride + x] =
                zoe_image_at(&images[cell.image], cell.x + (rotated ? cell.height - 1 - y : across),
                             cell.y + (rotated ? across : y));
        }
}

static uint64_t key_of(zoe_cell cell, bool rotated)
{
    const uint64_t place =
        cell.x | (uint64_t)cell.y << 16 | (uint64_t)cell.width << 32 | (uint64_t)cell.height << 48;
    return zoe_hash(zoe_hash(0, place), 4u * cell.image + 2u * cell.mirrored + rotated);
}

bool zoe_cells_repack(const zoe_image *images, zoe_cell *cells, const bool *rotated, uint32_t count,
                      zoe_arena *arena, zoe_arena *scratch, zoe_image *sheet, zoe_error *error)
{
    zoe_table numbers = {scratch};
    uint32_t *pieces = ZOE_NEW(scratch, uint32_t, count), piece_count = 0;
    zoe_rectangle *places = ZOE_NEW(scratch, zoe_rectangle, count), whole;
    float area = 0;
    for (uint32_t i = 0; i < count && !scratch->failed; i++) {
        const uint64_t key = key_of(cells[i], rotated && rotated[i]);
        pieces[i] = zoe_table_put(&numbers, key, NULL, piece_count);
        if (pieces[i] != piece_count)
            continue;
        /* An empty frame gets one clear texel, since loaders reject a rectangle with no size. */
        const uint32_t width = ZOE_MAX(cells[i].width, 1u), height = ZOE_MAX(cells[i].height, 1u);
        places[piece_count++] = (zoe_rectangle){.width = width, .height = height};
        area += (float)(width + GAP) * (float)(height + GAP);
    }
    const uint32_t row_width = (uint32_t)zoe_min(1.1f * sqrtf(area), ZOE_MAX_IMAGE_SIDE);
    if (scratch->failed || !zoe_shelve(places, piece_count, row_width, GAP, scratch, &whole))
        return zoe_fail_memory(error);
    if (whole.height > ZOE_MAX_IMAGE_SIDE)
        return zoe_fail(error, ZOE_PAST_LIMIT,
                        "the frames do not fit a sheet of %u by %u; use fewer or smaller ones",
                        ZOE_MAX_IMAGE_SIDE, ZOE_MAX_IMAGE_SIDE);
    zoe_color *texels = ZOE_NEW(arena, zoe_color, (size_t)whole.width * whole.height);
    if (!texels)
        return zoe_fail_memory(error);

    for (uint32_t i = 0, copied = 0; i < count; i++) {
        const zoe_rectangle to = places[pieces[i]];
        if (pieces[i] == copied) {
            zoe_cell_copy(images, cells[i], rotated && rotated[i],
                          texels + (size_t)to.y * whole.width + to.x, whole.width);
            copied++;
        }
        cells[i] = (zoe_cell){(uint16_t)to.x,      (uint16_t)to.y, (uint16_t)to.width,
                              (uint16_t)to.height, cells[i].left,  cells[i].top};
    }
    *sheet = (zoe_image){whole.width, whole.height, texels};
    return true;
}
