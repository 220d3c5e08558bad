#include "asset/sprite_view.h"

/* The mirror image of the view from angle a is the view from -a. */
uint32_t zoe_mirror_direction(const zoe_atlas *atlas, uint32_t direction)
{
    const int32_t count = (int32_t)atlas->direction_count;
    const float steps = -2 * atlas->yaw_degrees / 360 * (float)count - (float)direction;
    const float whole = floorf(steps + 0.5f);
    if (!(fabsf(steps - whole) < 0.001f))
        return ZOE_NONE;
    return (uint32_t)(((int32_t)whole % count + count) % count);
}

zoe_affine zoe_sprite_view_from_model(const zoe_atlas *atlas, float yaw_radians)
{
    const float pitch = atlas->pitch_degrees * ZOE_DEGREE, level = zoe_cos(pitch);
    const float sine = zoe_sin(yaw_radians), cosine = zoe_cos(yaw_radians);
    const zoe_vec3 right = {cosine, 0, -sine};
    const zoe_vec3 back = {sine * level, zoe_sin(pitch), cosine * level};
    return zoe_affine_inverse(
        (zoe_affine){right, zoe_vec3_cross(right, back), back, atlas->anchor});
}
