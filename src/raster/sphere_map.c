#include "raster/sphere_map.h"

const zoe_image *zoe_sphere_map_create(const zoe_light *light, zoe_arena *arena)
{
    enum { SIDE = ZOE_SPHERE_MAP_SIDE };
    zoe_color *texels = ZOE_TAKE(arena, zoe_color, SIDE * SIDE);
    const zoe_vec3 halfway =
        zoe_vec3_normalize(zoe_vec3_add(light->direction, (zoe_vec3){0, 0, 1}));
    for (int row = 0; texels && row < SIDE; row++)
        for (int column = 0; column < SIDE; column++) {
            const float x = (float)(2 * column + 1) / SIDE - 1, y = 1 - (float)(2 * row + 1) / SIDE;
            const zoe_vec3 normal = {x, y, sqrtf(zoe_max(1 - x * x - y * y, 0))};
            /* The map shows the lamp's highlight, and a blue sky at grazing angles. */
            const float lamp = zoe_smoothstep(0.88f, 1, zoe_vec3_dot(normal, halfway));
            const float sky = (1 - normal.z) * (1 - normal.z) * zoe_smoothstep(-0.6f, 0.6f, y);
            texels[row * SIDE + column] =
                zoe_color_from_floats(lamp + 0.4f * sky, lamp + 0.55f * sky, lamp + 0.8f * sky, 1);
        }
    const zoe_image image = {.width = SIDE, .height = SIDE, .texels = texels};
    return texels ? ZOE_COPY(arena, &image, 1) : NULL;
}
