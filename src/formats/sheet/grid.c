/* Reads a sheet that has no JSON: equal cells, from left to right and top to bottom. Artists either
 * give each action a row or let one action fill several rows, so there is a clip for the whole
 * sheet and one for each row. */
#include "formats/sheet/sheet.h"

#include "asset/validate.h"
#include "formats/image/image.h"

static bool is_blank(const zoe_image *image, zoe_cell cell)
{
    for (uint32_t y = 0; y < cell.height; y++)
        for (uint32_t x = 0; x < cell.width; x++)
            if (zoe_color_channel(zoe_image_at(image, cell.x + x, cell.y + y), ZOE_ALPHA))
                return false;
    return true;
}

/* Makes a clip of the frames from `first` to the draft's last frame. */
static bool fill_clip(zoe_draft *draft, const char *name, uint32_t first, zoe_draft_clip *clip)
{
    const uint32_t count = draft->frame_count - first;
    *clip = (zoe_draft_clip){.name = name,
                             .duration_seconds = (float)count * ZOE_SHEET_FRAME_SECONDS,
                             .frame_key_count = count,
                             .frame_keys = ZOE_TAKE(&draft->arena, zoe_frame_key, count)};
    for (uint32_t i = 0; clip->frame_keys && i < count; i++)
        clip->frame_keys[i] = (zoe_frame_key){(float)i * ZOE_SHEET_FRAME_SECONDS, first + i};
    return name && clip->frame_keys;
}

/* Blank cells at the end of a row are padding; others are frames. */
static bool cut(zoe_draft *draft, zoe_cell cell, uint32_t columns, uint32_t rows)
{
    zoe_cell *cells = ZOE_NEW(&draft->arena, zoe_cell, columns * rows);
    draft->clips = ZOE_NEW(&draft->arena, zoe_draft_clip, rows + 1);
    if (!cells || !draft->clips)
        return false;
    draft->atlas = (zoe_atlas){.direction_count = 1, .cells = cells, .texel_size = 1};
    draft->clip_count = 1;
    for (uint32_t row = 0; row < rows; row++) {
        const uint32_t first = draft->frame_count;
        for (uint32_t column = 0; column < columns; column++) {
            cell.x = (uint16_t)(column * cell.width);
            cell.y = (uint16_t)(row * cell.height);
            cells[first + column] = cell;
            if (!is_blank(draft->images, cell))
                draft->frame_count = first + column + 1;
        }
        if (draft->frame_count > first && rows > 1 && columns > 1 &&
            !fill_clip(draft, zoe_format(&draft->arena, "row%u", row + 1), first,
                       &draft->clips[draft->clip_count++]))
            return false;
    }
    return fill_clip(draft, "all", 0, &draft->clips[0]);
}

bool zoe_grid_read(const zoe_source *source, zoe_draft *draft, zoe_error *error)
{
    const uint32_t width = source->options.cell_width, height = source->options.cell_height;
    if (!width || !height)
        return zoe_fail(error, ZOE_BAD_INPUT,
                        "an image is not a model; open its sheet's .json, or give the size of "
                        "its cells, as in --cell 32x48");
    zoe_image image;
    if (!zoe_image_decode(source->bytes, &draft->arena, &image, error))
        return false;
    const uint32_t columns = image.width / width, rows = image.height / height;
    if (!columns || !rows)
        return zoe_fail(error, ZOE_BAD_INPUT, "a cell of %ux%u is larger than the image, %ux%u",
                        width, height, image.width, image.height);
    if (!zoe_validate_count(columns * rows, ZOE_MAX_FRAMES, "cells", error))
        return false;
    if (image.width % width || image.height % height)
        zoe_warn(error, "cells of %ux%u do not divide the image, %ux%u; its edge is left out",
                 width, height, image.width, image.height);

    draft->technique = ZOE_SPRITE;
    draft->images = ZOE_COPY(&draft->arena, &image, draft->image_count = 1);
    const zoe_cell cell = {.width = (uint16_t)width,
                           .height = (uint16_t)height,
                           .left = (int16_t)(-(int32_t)width / 2),
                           .top = (int16_t)(-(int32_t)height)};
    return (draft->images && cut(draft, cell, columns, rows)) || zoe_fail_memory(error);
}
