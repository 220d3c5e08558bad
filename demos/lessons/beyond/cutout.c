/* A cut-out puppet, as in Rayman (1995) and in today's Spine.
 * Each limb is one flat picture, painted once from the side. A key is only where that picture lies
 * and how far it is turned, so clips are tiny and can be interpolated, unlike a sprite's frames.
 * It has one point of view, and a limb cannot swing toward the camera. */
#include "demos/lessons/beyond/beyond.h"

#define LAYER_GAP 0.03f /* the share of its real thickness that the puppet keeps */

/* The puppet lies in the plane x = 0. */
typedef struct key {
    float z, y, radians;
} key;

typedef struct piece {
    uint32_t width, height;
    uint8_t *texels;
    float layer;
    key keys[ZOE_SURVEY_FRAMES];
} piece;

typedef struct puppet {
    float seconds, texel_size;
    uint32_t count;
    piece *pieces;
} puppet;

static void build(void *user, zoe_context *context, const zoe_pose_info *pose)
{
    static const float corners[] = {0, 1, 1, 0, -1, 1, 0, -1, -1, 0, 1, -1};
    static const float uvs[] = {1, 0, 1, 1, 0, 1, 0, 0};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    const puppet *self = user;
    const float frame = zoe_frame_of(pose, self->seconds), t = frame - floorf(frame);
    const float spread = zoe_spread_of(pose);
    for (uint32_t i = 0; i < self->count; i++) {
        const piece *part = &self->pieces[i];
        const key a = part->keys[(uint32_t)frame],
                  b = part->keys[((uint32_t)frame + 1) % ZOE_SURVEY_FRAMES];
        const float angle = a.radians + t * remainderf(b.radians - a.radians, 2 * ZOE_PI);
        const zoe_vec3 up = {0, zoe_cos(angle), zoe_sin(angle)}, ahead = {0, -up.z, up.y};
        const zoe_vec3 place = {part->layer * (LAYER_GAP + 1.2f * spread), zoe_lerp(a.y, b.y, t),
                                zoe_lerp(a.z, b.z, t) * (1 + 0.5f * spread)};
        const float half = self->texel_size / 2 * (1 - 0.35f * spread);
        float matrix[16];
        zoe_affine_to_columns((zoe_affine){{half, 0, 0},
                                           zoe_vec3_scale(up, half * (float)part->height),
                                           zoe_vec3_scale(ahead, half * (float)part->width),
                                           place},
                              matrix);
        const zoe_mesh_desc card = {sizeof card,
                                    4,
                                    2,
                                    corners,
                                    .uvs = uvs,
                                    .indices = indices,
                                    .texels = part->texels,
                                    .texture_width = part->width,
                                    .texture_height = part->height,
                                    .edge_u = ZOE_EDGE_CLAMP,
                                    .edge_v = ZOE_EDGE_CLAMP,
                                    .surface = ZOE_SURFACE_CUTOUT,
                                    .double_sided = true,
                                    .unlit = true,
                                    .pixelated = true};
        zoe_emit(context, ZOE_DESC(zoe_piece_desc, .mesh = &card, .matrix = matrix));
    }
}

/* A triangle that spans a joint is painted on both pieces, so that they overlap there. */
static bool belongs(const zoe_surfel *surfel, uint32_t node)
{
    return surfel->nodes[0] == node || surfel->nodes[1] == node || surfel->nodes[2] == node;
}

static void add_outline(piece *part)
{
    const uint32_t row = 4 * part->width;
    for (uint32_t at = row; at < row * (part->height - 1); at += 4) {
        uint8_t *texel = &part->texels[at];
        const uint8_t *neighbours[] = {texel - 4, texel + 4, texel - row, texel + row};
        for (int i = 0; i < 4 && texel[3] == 0; i++)
            if (neighbours[i][3] == 255) {
                for (int c = 0; c < 3; c++)
                    texel[c] = (uint8_t)(neighbours[i][c] / 2);
                texel[3] = 254;
            }
    }
}

/* Paints the node's surfels as seen from +X, with a depth buffer. */
static bool paint(const zoe_survey *survey, uint32_t node, zoe_box box, float texel_size,
                  piece *part)
{
    const zoe_vec3 size = zoe_box_size(box), centre = zoe_box_centre(box);
    part->width = 5 + (uint32_t)(size.z / texel_size);
    part->height = 5 + (uint32_t)(size.y / texel_size);
    part->texels = ZOE_NEW(survey->arena, uint8_t, 4 * part->width * part->height);
    const zoe_arena_mark mark = zoe_arena_save(survey->arena);
    float *depths = ZOE_NEW(survey->arena, float, part->width * part->height);
    if (!part->texels || !depths)
        return false;
    for (uint32_t i = 0; i < survey->surfel_count; i++) {
        const zoe_surfel *surfel = &survey->surfels[i];
        if (!belongs(surfel, node))
            continue;
        const zoe_vec3 from_centre =
            zoe_vec3_scale(zoe_vec3_sub(surfel->position, centre), 1 / texel_size);
        const uint32_t at = (uint32_t)((float)part->height / 2 - from_centre.y) * part->width +
                            (uint32_t)((float)part->width / 2 + from_centre.z);
        uint8_t *texel = &part->texels[4 * at];
        if (texel[3] && surfel->position.x <= depths[at])
            continue;
        depths[at] = surfel->position.x;
        const float light = surfel->normal.y < -0.45f ? 210 : 255;
        texel[0] = (uint8_t)(light * surfel->color.x);
        texel[1] = (uint8_t)(light * surfel->color.y);
        texel[2] = (uint8_t)(light * surfel->color.z);
        texel[3] = 255;
    }
    zoe_arena_rewind(survey->arena, mark);
    add_outline(part);
    return true;
}

/* Of each frame's motion, keep the part that shows from the side. */
static void flatten_motion(const zoe_survey *survey, uint32_t node, zoe_vec3 centre, piece *part)
{
    const zoe_affine back = zoe_affine_inverse(survey->world_from_node[node]);
    for (uint32_t frame = 0; frame < ZOE_SURVEY_FRAMES; frame++) {
        const zoe_affine move =
            zoe_affine_mul(survey->world_from_node[frame * survey->node_count + node], back);
        const zoe_vec3 place = zoe_affine_point(move, centre);
        part->keys[frame] =
            (key){place.z, place.y, zoe_atan2(move.y.z - move.z.y, move.y.y + move.z.z)};
    }
}

zoe_status zoe_cutout_bake(const zoe_survey *survey, uint32_t detail, zoe_beyond_model *made)
{
    puppet *self = ZOE_NEW(survey->arena, puppet, 1);
    piece *pieces = ZOE_NEW(survey->arena, piece, survey->node_count);
    if (!self || !pieces)
        return ZOE_ERROR_MEMORY;
    *self = (puppet){zoe_model_clip_seconds(survey->model, 0), 1 / (50 * (float)detail), 0, pieces};
    size_t bytes = 0;
    for (uint32_t node = 0; node < survey->node_count; node++) {
        zoe_box box = ZOE_BOX_EMPTY;
        for (uint32_t i = 0; i < survey->surfel_count; i++)
            if (belongs(&survey->surfels[i], node))
                box = zoe_box_include(box, survey->surfels[i].position);
        if (zoe_box_is_empty(box))
            continue;
        piece *part = &pieces[self->count++];
        if (!paint(survey, node, box, self->texel_size, part))
            return ZOE_ERROR_MEMORY;
        part->layer = zoe_box_centre(box).x + 0.001f * (float)self->count;
        flatten_motion(survey, node, zoe_box_centre(box), part);
        bytes += 3 * sizeof(uint32_t) + sizeof part->keys + 4 * part->width * part->height;
    }
    made->piece_count = self->count;
    return zoe_model_load_custom(
        survey->context,
        ZOE_DESC(zoe_custom_desc, .build = build, .user = self, .clips = (const char *[]){"clip"},
                 .clip_seconds = &self->seconds, .clip_count = 1, .bytes = bytes),
        &made->model);
}
