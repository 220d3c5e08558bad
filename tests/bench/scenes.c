#include "tests/bench/scenes.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define FIELD_OF_VIEW 0.7f

void scene_require(const real_scene *s, zoe_status status)
{
    if (status == ZOE_OK)
        return;
    fprintf(stderr, "\nbench: %s\n", zoe_context_message(s ? s->context : NULL));
    exit(1);
}

static void *allocate(size_t bytes)
{
    void *memory = calloc(1, bytes);
    scene_require(NULL, memory ? ZOE_OK : ZOE_ERROR_MEMORY);
    return memory;
}

static zoe_model *load_actor(const real_scene *s, const scene_plan *plan, const char *corpus)
{
    zoe_model *model = NULL;
    if (plan->model) {
        char path[4096];
        snprintf(path, sizeof path, "%s/gltf/%s/%s.glb", corpus, plan->model, plan->model);
        scene_require(s, zoe_model_load(s->context, ZOE_DESC(zoe_load_desc, .path = path), &model));
    } else {
        scene_require(s, zoe_model_load_builtin(s->context, "character", &model));
    }
    if (plan->technique)
        scene_require(s, zoe_model_bake(s->context, model,
                                        ZOE_DESC(zoe_bake_desc, .technique = plan->technique,
                                                 .clip_count = 1, .clips = &plan->clip),
                                        &model));
    return model;
}

/* Bricks with some noise, so that neighbouring texels differ as they do in a painted texture. */
static void paint_bricks(uint8_t *texels, uint32_t side)
{
    for (uint32_t y = 0; y < side; y++)
        for (uint32_t x = 0; x < side; x++, texels += 4) {
            const uint32_t along = x + y / 32 % 2 * 32, brick = along / 64 % 4 + y / 32 * 4;
            const bool mortar = along % 64 < 4 || y % 32 < 4;
            const uint32_t noise = ((x + y * side) * 2654435761u >> 28) + brick * 11 % 32;
            texels[0] = (uint8_t)((mortar ? 150 : 170) + noise);
            texels[1] = (uint8_t)((mortar ? 150 : 95) + noise);
            texels[2] = (uint8_t)((mortar ? 140 : 70) + noise);
            texels[3] = 255;
        }
}

/* A floor and three walls, each of 8 by 8 quads. The texture repeats four times across each. */
static zoe_model *make_room(const real_scene *s)
{
    enum { CELLS = 8, ROW = CELLS + 1, VERTICES = 4 * ROW * ROW, SIDE = 256 };
    /* A corner, the two edges from it, and the normal. */
    static const float faces[4][4][3] = {{{-4, 0, 4}, {8, 0, 0}, {0, 0, -8}, {0, 1, 0}},
                                         {{-4, 0, -4}, {8, 0, 0}, {0, 8, 0}, {0, 0, 1}},
                                         {{-4, 0, 4}, {0, 0, -8}, {0, 8, 0}, {1, 0, 0}},
                                         {{4, 0, -4}, {0, 0, 8}, {0, 8, 0}, {-1, 0, 0}}};
    float positions[VERTICES][3], normals[VERTICES][3], uvs[VERTICES][2];
    uint32_t indices[6 * VERTICES], index_count = 0;
    for (uint32_t v = 0; v < VERTICES; v++) {
        const uint32_t face = v / (ROW * ROW), column = v % ROW, row = v / ROW % ROW;
        const float across = (float)column / CELLS, up = (float)row / CELLS;
        for (int axis = 0; axis < 3; axis++) {
            positions[v][axis] =
                faces[face][0][axis] + across * faces[face][1][axis] + up * faces[face][2][axis];
            normals[v][axis] = faces[face][3][axis];
        }
        uvs[v][0] = 4 * across;
        uvs[v][1] = 4 * up;
        const uint32_t quad[6] = {v, v + 1, v + ROW + 1, v, v + ROW + 1, v + ROW};
        for (int i = 0; i < 6 && column < CELLS && row < CELLS; i++)
            indices[index_count++] = quad[i];
    }
    uint8_t *texels = allocate(4 * SIDE * SIDE);
    paint_bricks(texels, SIDE);
    const zoe_mesh_desc *mesh =
        ZOE_DESC(zoe_mesh_desc, .vertex_count = VERTICES, .triangle_count = index_count / 3,
                 .positions = *positions, .normals = *normals, .uvs = *uvs, .indices = indices,
                 .texels = texels, .texture_width = SIDE, .texture_height = SIDE);
    zoe_model *room = NULL;
    scene_require(s, zoe_model_load_mesh(s->context, mesh, &room));
    free(texels);
    return room;
}

static void add_room(real_scene *s)
{
    zoe_player **room = &s->players[s->draw.player_count++];
    scene_require(s, zoe_player_create(s->context, make_room(s), room));
    scene_require(s, zoe_player_configure(*room, ZOE_DESC(zoe_player_desc, .scenery = true)));
    s->draw.eye[1] = 2.4f;
    s->draw.eye[2] = 6;
    s->draw.target[1] = 0.6f;
}

/* Looks from the front and the right at a sphere of that radius, which just fills the picture. */
static void aim(zoe_draw_desc *draw, float height, float radius, float pitch)
{
    const float distance = radius / sinf(FIELD_OF_VIEW / 2), yaw = 0.5f;
    draw->target[1] = height;
    draw->eye[0] = distance * cosf(pitch) * sinf(yaw);
    draw->eye[1] = distance * sinf(pitch) + height;
    draw->eye[2] = distance * cosf(pitch) * cosf(yaw);
}

static void add_actors(real_scene *s, const scene_plan *plan, const zoe_model *model)
{
    zoe_model_info info = {.size = sizeof info};
    scene_require(s, zoe_model_describe(s->context, model, &info));
    const float height = info.max[1] - info.min[1], length = info.max[2] - info.min[2];
    const float spacing = 0.8f * height;
    const uint32_t side = (uint32_t)ceilf(sqrtf((float)plan->actor_count));
    for (uint32_t i = 0; i < plan->actor_count; i++) {
        const uint32_t row = i / side;
        const float middle = (float)(side - 1) / 2;
        const zoe_place_desc *place = ZOE_DESC(zoe_place_desc, .yaw_radians = 0.7f * (float)i,
                                               .position = {((float)(i % side) - middle) * spacing,
                                                            0, ((float)row - middle) * spacing});
        scene_require(s, zoe_player_create(s->context, model, &s->players[i]));
        scene_require(s, zoe_player_place(s->players[i], place));
        scene_require(s,
                      zoe_player_play(s->players[i], ZOE_DESC(zoe_play_desc, .clip = plan->clip)));
    }
    s->draw.player_count = s->actor_count = plan->actor_count;
    if (plan->in_room)
        add_room(s);
    else if (plan->actor_count == 1)
        aim(&s->draw, height / 2, fmaxf(0.62f * height, 0.45f * length), 0.17f);
    else
        aim(&s->draw, height / 2, 0.58f * spacing * (float)side, 0.5f);
}

real_scene *scene_create(const scene_plan *plan, const char *corpus, uint32_t thread_count)
{
    real_scene *s = allocate(sizeof *s);
    scene_require(s, zoe_context_create(ZOE_DESC(zoe_context_desc, .thread_count = thread_count),
                                        &s->context));
    s->draw = *ZOE_DESC(zoe_draw_desc, .pixels = allocate((size_t)4 * plan->width * plan->height),
                        .width = plan->width, .height = plan->height, .players = s->players,
                        .field_of_view_radians = FIELD_OF_VIEW, .light = {-0.41f, 0.6f, 0.687f},
                        .sky_top = 0x303c58ff);
    add_actors(s, plan, load_actor(s, plan, corpus));
    return s;
}

void scene_destroy(real_scene *s)
{
    zoe_context_destroy(s->context);
    free(s->draw.pixels);
    free(s);
}

void scene_seek(real_scene *s, uint32_t frame)
{
    for (uint32_t i = 0; i < s->actor_count; i++) {
        const float progress = (float)frame / SCENE_FRAMES + 0.37f * (float)i;
        scene_require(s, zoe_player_seek(s->players[i], 0, progress - floorf(progress)));
    }
}

void scene_draw(real_scene *s, uint32_t frame)
{
    scene_seek(s, frame);
    scene_require(s, zoe_draw(s->context, &s->draw));
}
