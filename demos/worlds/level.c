#include "demos/worlds/level.h"

const zoe_level_lamp zoe_level_lamps[ZOE_LEVEL_LAMPS] = {
    {{5, 1.9f, 1.2f}, 0xffb060, 9},    {{1.2f, 1.9f, 5}, 0xffb060, 8},
    {{8.6f, 2.6f, 8.2f}, 0xff9850, 6}, {{13, 2.8f, 4.5f}, 0xff4020, 5},
    {{21.4f, 1.9f, 3}, 0x58b0ff, 11},  {{19.5f, 2.8f, 11.5f}, 0xb868ff, 6},
    {{21.5f, 1.7f, 19}, 0x70ff90, 10}, {{11, 2.8f, 17.8f}, 0xffe8b0, 7},
    {{3.8f, 2.4f, 16}, 0xff6830, 7},
};

/* Each corner gives the pattern of the wall that starts at it. */
typedef struct corner {
    float x, z;
    zoe_pattern pattern;
} corner;

#define STONE ZOE_SANDSTONE
#define METAL ZOE_METAL_PLATES
#define MOSS ZOE_MOSSY_STONE
#define BRICK ZOE_RED_BRICK

/* Three rooms joined in a ring. The outer wall runs clockwise on the map. */
static const corner outside[] = {{0, 2, STONE},     {2, 0, STONE},  {8, 0, STONE},   {10, 2, STONE},
                                 {10, 3, BRICK},    {15, 3, METAL}, {15, 0, METAL},  {23, 0, METAL},
                                 {23, 8, METAL},    {21, 8, METAL}, {21, 14, MOSS},  {23, 14, MOSS},
                                 {23, 21, MOSS},    {15, 21, MOSS}, {15, 19, BRICK}, {6, 19, BRICK},
                                 {3, 16.5f, BRICK}, {3, 10, STONE}, {2, 10, STONE},  {0, 8, STONE}};

/* The solid block in the middle runs the other way. */
static const corner inside[] = {{10, 6, STONE},  {10, 8, STONE}, {8, 10, STONE}, {6, 10, BRICK},
                                {6, 15, BRICK},  {7, 16, BRICK}, {15, 16, MOSS}, {15, 14, MOSS},
                                {18, 14, METAL}, {18, 8, METAL}, {15, 8, METAL}, {15, 6, BRICK}};

static const zoe_vec2 pillars[] = {{3, 3}, {7, 3}, {3, 7}, {7, 7}, {20, 4}, {20, 18}};

static uint32_t add_loop(zoe_wall *walls, uint32_t count, const corner *corners, uint32_t sides)
{
    for (uint32_t i = 0; i < sides; i++) {
        const corner from = corners[i], to = corners[(i + 1) % sides];
        walls[count++] = (zoe_wall){{from.x, 0, from.z}, {to.x, 0, to.z}, from.pattern};
    }
    return count;
}

static bool build_tree(zoe_bsp *tree)
{
    zoe_wall walls[ZOE_BSP_MAX_WALLS];
    uint32_t count = add_loop(walls, 0, outside, ZOE_COUNT(outside));
    count = add_loop(walls, count, inside, ZOE_COUNT(inside));
    for (size_t i = 0; i < ZOE_COUNT(pillars); i++) {
        const float x = pillars[i].x, z = pillars[i].y, half = 0.4f;
        const zoe_pattern pattern = x < 10 ? BRICK : ZOE_BLUE_STONE;
        const corner square[] = {{x - half, z - half, pattern},
                                 {x - half, z + half, pattern},
                                 {x + half, z + half, pattern},
                                 {x + half, z - half, pattern}};
        count = add_loop(walls, count, square, ZOE_COUNT(square));
    }
    return zoe_bsp_build(tree, walls, count);
}

/* Lambert's law for each lamp that the point can see. This is the slow part, and is done once. */
static zoe_vec3 light_at(const zoe_bsp *tree, zoe_vec3 point, zoe_vec3 normal)
{
    zoe_vec3 light = {0};
    for (uint32_t i = 0; i < ZOE_LEVEL_LAMPS; i++) {
        const zoe_level_lamp *lamp = &zoe_level_lamps[i];
        const zoe_vec3 ray = zoe_vec3_sub(lamp->position, point);
        const float falloff = 1 - zoe_vec3_length(ray) / lamp->range;
        const float facing = zoe_vec3_dot(normal, zoe_vec3_normalize(ray));
        uint64_t passed = 0;
        if (falloff > 0 && facing > 0 && zoe_bsp_trace(tree, point, lamp->position, &passed))
            light = zoe_vec3_add_scaled(light, zoe_rgb(lamp->color),
                                        (0.9f + 1.3f * facing) * falloff * falloff);
    }
    return light;
}

/* Four samples soften the edges of shadows. */
static zoe_vec3 bake_luxel(const zoe_bsp *tree, const zoe_face *face, zoe_vec2 place)
{
    const zoe_vec3 centre =
        zoe_vec3_add_scaled(zoe_polygon_centre(&face->polygon), face->normal, 0.02f);
    zoe_vec3 light = zoe_rgb(0x34344c);
    for (int sample = 0; sample < 4; sample++) {
        const float across = place.x + (sample & 1 ? 0.25f : -0.25f) * ZOE_LUXEL;
        const float down = place.y + (sample & 2 ? 0.25f : -0.25f) * ZOE_LUXEL;
        zoe_vec3 point =
            zoe_vec3_add_scaled(centre, face->across, across - zoe_vec3_dot(centre, face->across));
        point = zoe_vec3_add_scaled(point, face->down, down - zoe_vec3_dot(centre, face->down));
        /* A luxel at the rim may lie inside a wall, and would leak its darkness onto the face. */
        for (int tries = 0; tries < 40 && zoe_bsp_locate(tree, point) == ZOE_BSP_SOLID; tries++)
            point = zoe_vec3_lerp(point, centre, 0.05f);
        light = zoe_vec3_add_scaled(light, light_at(tree, point, face->normal), 0.25f);
    }
    return light;
}

static bool bake_face(const zoe_bsp *tree, zoe_face *face, zoe_arena *arena)
{
    zoe_box extent = ZOE_BOX_EMPTY;
    for (uint32_t i = 0; i < face->polygon.count; i++) {
        const zoe_vec3 point = face->polygon.corners[i];
        extent = zoe_box_include(extent, (zoe_vec3){zoe_vec3_dot(point, face->across),
                                                    zoe_vec3_dot(point, face->down), 0});
    }
    /* All faces in one plane share a grid, so that no seam shows where the tree has cut them. */
    face->first = (zoe_vec2){floorf(extent.min.x / ZOE_LUXEL) * ZOE_LUXEL,
                             floorf(extent.min.y / ZOE_LUXEL) * ZOE_LUXEL};
    face->columns = 2 + (int32_t)((extent.max.x - face->first.x) / ZOE_LUXEL);
    face->rows = 2 + (int32_t)((extent.max.y - face->first.y) / ZOE_LUXEL);
    face->luxels = ZOE_TAKE(arena, zoe_vec3, (size_t)(face->columns * face->rows));
    for (int32_t row = 0; face->luxels && row < face->rows; row++)
        for (int32_t column = 0; column < face->columns; column++)
            face->luxels[row * face->columns + column] =
                bake_luxel(tree, face,
                           (zoe_vec2){face->first.x + (float)column * ZOE_LUXEL,
                                      face->first.y + (float)row * ZOE_LUXEL});
    return face->luxels;
}

bool zoe_level_compile(zoe_level *level, zoe_arena *arena)
{
    const zoe_bsp *tree = &level->tree;
    const zoe_vec3 up = {0, ZOE_LEVEL_HEIGHT, 0};
    bool ok = build_tree(&level->tree);
    for (uint32_t i = 0; ok && i < tree->wall_count; i++) {
        const zoe_wall *wall = &tree->walls[i];
        level->walls[i] = (zoe_face){
            {4, {wall->from, wall->to, zoe_vec3_add(wall->to, up), zoe_vec3_add(wall->from, up)}},
            zoe_wall_normal(wall),
            zoe_vec3_normalize(zoe_vec3_sub(wall->to, wall->from)),
            {0, -1, 0},
            (zoe_pattern)wall->material};
        ok = bake_face(tree, &level->walls[i], arena);
    }
    for (uint32_t i = 0; ok && i < tree->leaf_count; i++) {
        zoe_face *floor = &level->floors[i], *ceiling = &level->ceilings[i];
        *floor = (zoe_face){tree->leaves[i].floor, {0, 1, 0}, {1, 0, 0}, {0, 0, 1}, ZOE_FLAGSTONES};
        *ceiling = (zoe_face){floor->polygon, {0, -1, 0}, {1, 0, 0}, {0, 0, 1}, METAL};
        for (uint32_t c = 0; c < ceiling->polygon.count; c++)
            ceiling->polygon.corners[c].y = ZOE_LEVEL_HEIGHT;
        ok = bake_face(tree, floor, arena) && bake_face(tree, ceiling, arena);
    }
    return ok;
}

zoe_vec3 zoe_face_light(const zoe_face *face, zoe_vec2 place, bool blend)
{
    const float x =
        zoe_clamp((place.x - face->first.x) / ZOE_LUXEL, 0, (float)face->columns - 1.001f);
    const float y = zoe_clamp((place.y - face->first.y) / ZOE_LUXEL, 0, (float)face->rows - 1.001f);
    const int32_t column = (int32_t)x, row = (int32_t)y;
    const float across = x - (float)column, down = y - (float)row;
    const zoe_vec3 *upper = &face->luxels[row * face->columns + column],
                   *lower = upper + face->columns;
    if (!blend)
        return (down < 0.5f ? upper : lower)[across >= 0.5f];
    return zoe_vec3_lerp(zoe_vec3_lerp(upper[0], upper[1], across),
                         zoe_vec3_lerp(lower[0], lower[1], across), down);
}
