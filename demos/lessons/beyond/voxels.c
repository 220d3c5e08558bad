/* Voxel frames, as in Blade Runner (1997).
 * A frame is a grid of coloured cubes: a sprite with a third dimension, which can be seen from any
 * side. Like a sprite, it is stored again for every frame, and cannot be interpolated. Only the
 * cubes of the surface are kept, so the bytes grow with the square of the resolution. */
#include "demos/lessons/beyond/beyond.h"

#include <string.h>

#define REACH 1.0f /* the grid goes this far each way from its centre, (0, 0.5, 0) */

typedef struct voxel {
    uint8_t at[3], color[3];
    uint8_t faces; /* a bit for each side that has no neighbour */
} voxel;

typedef struct flipbook {
    float seconds;
    int32_t side;
    uint32_t counts[ZOE_SURVEY_FRAMES];
    voxel *frames[ZOE_SURVEY_FRAMES];
    /* Room for the triangles of one frame. */
    zoe_vec3 *positions, *normals;
    uint8_t *colors;
    uint32_t *indices;
} flipbook;

static const zoe_vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

static void add_face(const flipbook *self, uint32_t quad, const voxel *cube, int face, float shrink)
{
    static const uint32_t order[] = {0, 1, 2, 0, 2, 3};
    const float size = 2 * REACH / (float)self->side, sign = face & 1 ? 1.0f : -1.0f;
    const zoe_vec3 normal = zoe_vec3_scale(axes[face / 2], sign);
    const zoe_vec3 across = axes[(face / 2 + 1) % 3], up = zoe_vec3_cross(normal, across);
    const zoe_vec3 centre =
        zoe_vec3_add_scaled((zoe_vec3){size / 2 - REACH, size / 2 - REACH + 0.5f, size / 2 - REACH},
                            (zoe_vec3){cube->at[0], cube->at[1], cube->at[2]}, size);
    for (uint32_t i = 0; i < 4; i++) {
        const zoe_vec3 corner = zoe_vec3_add_scaled(
            zoe_vec3_add_scaled(normal, across, i == 1 || i == 2 ? 1 : -1), up, i < 2 ? -1 : 1);
        self->positions[4 * quad + i] = zoe_vec3_add_scaled(centre, corner, shrink * size / 2);
        self->normals[4 * quad + i] = normal;
        memcpy(&self->colors[16 * quad + 4 * i], cube->color, 3);
        self->colors[16 * quad + 4 * i + 3] = 255;
    }
    for (uint32_t i = 0; i < 6; i++)
        self->indices[6 * quad + i] = 4 * quad + order[i];
}

static void build(void *user, zoe_context *context, const zoe_pose_info *pose)
{
    const flipbook *self = user;
    const uint32_t frame = (uint32_t)zoe_frame_of(pose, self->seconds);
    const float spread = zoe_spread_of(pose);
    uint32_t quads = 0;
    for (uint32_t i = 0; i < self->counts[frame]; i++)
        for (int face = 0; face < 6; face++)
            if (spread > 0 || self->frames[frame][i].faces >> face & 1)
                add_face(self, quads++, &self->frames[frame][i], face, 1 - 0.6f * spread);
    const zoe_mesh_desc mesh = {sizeof mesh,
                                4 * quads,
                                2 * quads,
                                (const float *)self->positions,
                                (const float *)self->normals,
                                .colors = self->colors,
                                .indices = self->indices};
    if (quads)
        zoe_emit(context, ZOE_DESC(zoe_piece_desc, .mesh = &mesh));
}

/* ---- Baking ---- */

/* A cell takes the colour of the surfel that is nearest to its centre. An average would blur. */
typedef struct cell {
    uint8_t color[3];
    uint8_t score; /* 0 if the cell is empty */
} cell;

typedef struct grid {
    int32_t side;
    cell *cells;
    uint32_t filled;
} grid;

static void fill_cell(void *user, const zoe_surfel *surfel)
{
    grid *space = user;
    const float place[] = {surfel->position.x, surfel->position.y - 0.5f, surfel->position.z};
    int32_t index = 0;
    float score = 255;
    for (int axis = 2; axis >= 0; axis--) {
        const float along = (place[axis] + REACH) / (2 * REACH) * (float)space->side;
        if (!(along >= 1 && along < (float)space->side - 1))
            return; /* the outermost cells stay empty, so that every cube has six neighbours */
        index = index * space->side + (int32_t)along;
        score -= 160 * fabsf(along - floorf(along) - 0.5f);
    }
    cell *target = &space->cells[index];
    space->filled += target->score == 0;
    if ((uint8_t)score > target->score)
        *target = (cell){{(uint8_t)(255 * surfel->color.x), (uint8_t)(255 * surfel->color.y),
                          (uint8_t)(255 * surfel->color.z)},
                         (uint8_t)score};
}

static uint32_t list_voxels(const grid *space, voxel *voxels)
{
    const int32_t side = space->side, strides[] = {1, side, side * side};
    uint32_t count = 0;
    for (int32_t i = 0; i < side * side * side; i++) {
        const cell *here = &space->cells[i];
        if (here->score == 0)
            continue;
        voxel cube = {{(uint8_t)(i % side), (uint8_t)(i / side % side), (uint8_t)(i / side / side)},
                      {here->color[0], here->color[1], here->color[2]}};
        for (int face = 0; face < 6; face++)
            if (here[face & 1 ? strides[face / 2] : -strides[face / 2]].score == 0)
                cube.faces |= (uint8_t)(1 << face);
        if (cube.faces)
            voxels[count++] = cube;
    }
    return count;
}

static zoe_status bake_frames(const zoe_survey *survey, flipbook *self, zoe_arena *scratch)
{
    const size_t count = (size_t)self->side * (size_t)self->side * (size_t)self->side;
    for (uint32_t frame = 0; frame < ZOE_SURVEY_FRAMES; frame++) {
        zoe_arena_reset(scratch);
        grid space = {self->side, ZOE_NEW(scratch, cell, count)};
        if (!space.cells)
            return ZOE_ERROR_MEMORY;
        const zoe_status status =
            zoe_survey_scan(survey, frame, REACH / (float)self->side, fill_cell, &space);
        self->frames[frame] = ZOE_TAKE(survey->arena, voxel, space.filled);
        if (status != ZOE_OK || !self->frames[frame])
            return status ? status : ZOE_ERROR_MEMORY;
        self->counts[frame] = list_voxels(&space, self->frames[frame]);
    }
    return ZOE_OK;
}

zoe_status zoe_voxels_bake(const zoe_survey *survey, uint32_t detail, zoe_beyond_model *made)
{
    flipbook *self = ZOE_NEW(survey->arena, flipbook, 1);
    if (!self)
        return ZOE_ERROR_MEMORY;
    *self = (flipbook){zoe_model_clip_seconds(survey->model, 0), 40 * (int32_t)detail};
    zoe_arena scratch = zoe_arena_create(&survey->arena->allocator);
    const zoe_status status = bake_frames(survey, self, &scratch);
    zoe_arena_destroy(&scratch);
    size_t most = 0, total = 0;
    for (uint32_t frame = 0; frame < ZOE_SURVEY_FRAMES; frame++) {
        most = ZOE_MAX(most, self->counts[frame]);
        total += self->counts[frame];
    }
    self->positions = ZOE_TAKE(survey->arena, zoe_vec3, 24 * most);
    self->normals = ZOE_TAKE(survey->arena, zoe_vec3, 24 * most);
    self->colors = ZOE_TAKE(survey->arena, uint8_t, 96 * most);
    self->indices = ZOE_TAKE(survey->arena, uint32_t, 36 * most);
    if (status != ZOE_OK || survey->arena->failed)
        return status ? status : ZOE_ERROR_MEMORY;
    made->piece_count = (uint32_t)(total / ZOE_SURVEY_FRAMES);
    return zoe_model_load_custom(survey->context,
                                 ZOE_DESC(zoe_custom_desc, .build = build, .user = self,
                                          .clips = (const char *[]){"clip"},
                                          .clip_seconds = &self->seconds, .clip_count = 1,
                                          .bytes = total * sizeof(voxel) + sizeof self->counts),
                                 &made->model);
}
