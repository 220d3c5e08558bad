#include "formats/sprites/rpgmaker.h"

#include <string.h>

bool zoe_rpgmaker_find_directions(const zoe_atlas *atlas, uint32_t directions[ZOE_RPGMAKER_ROWS],
                                  zoe_error *error)
{
    const uint32_t count = atlas->direction_count;
    if (count % ZOE_RPGMAKER_ROWS)
        return zoe_fail(
            error, ZOE_BAD_USAGE,
            "RPG Maker shows four directions, which %u do not include; give --directions 4", count);
    const float turns = -atlas->yaw_degrees / 360;
    const uint32_t front = (uint32_t)(zoe_clamp(turns - floorf(turns), 0, 1) * (float)count + 0.5f);
    for (uint32_t quarter = 0; quarter < ZOE_RPGMAKER_ROWS; quarter++)
        directions[quarter] = (front + quarter * (count / ZOE_RPGMAKER_ROWS)) % count;
    return true;
}

/* The width of the lowest quarter of the picture, where the feet are. */
static uint32_t stride_width(const zoe_model *model, zoe_cell cell)
{
    uint32_t left = cell.width, right = 0;
    for (uint32_t y = cell.height * 3u / 4; y < cell.height; y++)
        for (uint32_t x = 0; x < cell.width; x++)
            if (zoe_color_channel(zoe_image_at(&model->images[cell.image], cell.x + x, cell.y + y),
                                  ZOE_ALPHA)) {
                left = ZOE_MIN(left, x);
                right = ZOE_MAX(right, x + 1);
            }
    return right > left ? right - left : 0;
}

void zoe_rpgmaker_pick_frames(const zoe_model *model, uint32_t side_view, zoe_animation *animation)
{
    const zoe_atlas *atlas = &model->atlas;
    const uint32_t count = animation->count;
    uint32_t stride = 0, widest = 0, milliseconds = 0;
    for (uint32_t k = 0; k < count; k++) {
        const zoe_shown_frame *frame = &animation->frames[k];
        const uint32_t width =
            stride_width(model, atlas->cells[frame->frame * atlas->direction_count + side_view]);
        milliseconds += frame->milliseconds;
        if (width > widest) {
            widest = width;
            stride = k;
        }
    }
    if (count == ZOE_RPGMAKER_COLUMNS || count == 0)
        return;
    zoe_shown_frame picks[ZOE_RPGMAKER_COLUMNS];
    for (uint32_t i = 0; i < ZOE_RPGMAKER_COLUMNS; i++) {
        /* A clip that does not loop has no strides, so it shows its start, middle and end. */
        picks[i] = animation->frames[animation->once ? i * (count - 1) / 2
                                                     : (stride + (i * count + 2) / 4) % count];
        picks[i].milliseconds = ZOE_MAX(milliseconds / 4, 1u);
    }
    memcpy(animation->frames, picks, sizeof picks);
    animation->count = ZOE_RPGMAKER_COLUMNS;
}
