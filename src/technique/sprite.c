/* Sprites: a flipbook of pictures, drawn from a few directions beforehand, on a flat card.
 * Era:  Wolfenstein 3D (1992) and Doom (1993), and distant crowds ever since.
 * Cost: one rectangle to draw, but storage that grows with frames times directions times area.
 * Flaw: it is flat. It jumps from one direction to the next, keeps the light that it was drawn in,
 *       and cannot blend: a fade cuts to the heaviest layer. */
#include "technique/sprite.h"

#include "anim/keys.h"
#include "asset/root_motion.h"
#include "technique/cost.h"
#include "technique/nodes.h"

#define CAPABILITIES ZOE_CAN_LOCATE

/* In the state, this comes after the nodes. */
typedef struct flipbook {
    uint32_t frame;
    uint32_t carrier; /* the node that moves and turns the sprite, or ZOE_NONE */
} flipbook;

static size_t state_size(const zoe_model *model)
{
    return zoe_nodes_size(model) + sizeof(flipbook);
}

static const zoe_cell *cells_of_frame(const zoe_atlas *atlas, uint32_t frame)
{
    return atlas->cells + (size_t)frame * atlas->direction_count;
}

/* Of layers with equal weights it takes the later, which is the target of a fade. */
static zoe_layer heaviest_layer(const zoe_mix *mix)
{
    zoe_layer heaviest = {.clip = ZOE_REST};
    for (uint32_t i = 0; i < mix->layer_count; i++)
        if (zoe_layer_is_averaged(&mix->layers[i]) && mix->layers[i].weight >= heaviest.weight)
            heaviest = mix->layers[i];
    return heaviest;
}

zoe_box zoe_cells_bounds(const zoe_cell *cells, uint32_t count, zoe_vec3 anchor, float texel_size)
{
    int32_t across = 0, above = 0, below = 0;
    for (uint32_t i = 0; i < count; i++) {
        across = ZOE_MAX(across, ZOE_MAX(-cells[i].left, cells[i].left + cells[i].width));
        above = ZOE_MAX(above, -cells[i].top);
        below = ZOE_MAX(below, cells[i].top + cells[i].height);
    }
    const zoe_vec3 low = {(float)across, (float)below, (float)across};
    const zoe_vec3 high = {(float)across, (float)above, (float)across};
    return (zoe_box){zoe_vec3_add_scaled(anchor, low, -texel_size),
                     zoe_vec3_add_scaled(anchor, high, texel_size)};
}

static zoe_box pose(const zoe_model *model, const zoe_mix *mix, zoe_simd simd, void *state)
{
    const zoe_layer layer = heaviest_layer(mix);
    zoe_nodes_pose(model, &(zoe_mix){.layer_count = 1, .layers = &layer}, CAPABILITIES, simd,
                   state);
    flipbook *book = (void *)((char *)state + zoe_nodes_size(model));
    *book = (flipbook){zoe_flip_at(model, layer.clip, layer.seconds).frames.from,
                       zoe_model_root_carrier(model)};
    const zoe_atlas *atlas = &model->atlas;
    const zoe_affine carrier = zoe_nodes_locator(model, state, book->carrier);
    return zoe_cells_bounds(cells_of_frame(atlas, book->frame), atlas->direction_count,
                            zoe_affine_point(carrier, atlas->anchor), atlas->texel_size);
}

static uint32_t nearest_direction(const zoe_atlas *atlas, zoe_vec3 to_eye)
{
    const float turns = zoe_atan2(to_eye.x, to_eye.z) / (2 * ZOE_PI) - atlas->yaw_degrees / 360;
    const uint32_t count = atlas->direction_count;
    return (uint32_t)(zoe_clamp(turns - floorf(turns), 0, 1) * (float)count + 0.5f) % count;
}

/* A sprite that does not follow the screen is two ordinary triangles. */
typedef struct card {
    float positions[3][ZOE_MAX_LANES], uvs[2][ZOE_MAX_LANES];
    zoe_material material;
} card;

static bool emit_card(const zoe_sprite *sprite, zoe_vec3 right, zoe_arena *arena, zoe_batch *batch)
{
    static const uint16_t corners[] = {0, 2, 1, 1, 2, 3};
    card *made = ZOE_NEW(arena, card, 1);
    if (!made)
        return false;
    const zoe_cell *cell = &sprite->cell;
    for (uint32_t i = 0; i < 4; i++) {
        const int32_t x = i & 1 ? cell->width : 0, y = i & 2 ? cell->height : 0;
        zoe_vec3 corner = zoe_vec3_add_scaled(sprite->anchor, right,
                                              (float)(cell->left + x) * sprite->texel_size);
        corner.y -= (float)(cell->top + y) * sprite->texel_size;
        zoe_planes_set(made->positions[0], 4, i, corner);
        const int32_t u = cell->x + (cell->mirrored ? cell->width - x : x);
        made->uvs[0][i] = (float)u / (float)sprite->image->width;
        made->uvs[1][i] = (float)(cell->y + y) / (float)sprite->image->height;
    }
    made->material = batch->material ? *batch->material : ZOE_MATERIAL_DEFAULT;
    made->material.blend = batch->material ? batch->material->blend : ZOE_BLEND_MASK;
    made->material.wrap_u = made->material.wrap_v = ZOE_WRAP_CLAMP;
    made->material.double_sided = made->material.unlit = made->material.pixelated = true;
    batch->material = &made->material;
    batch->triangles = (zoe_triangles){.vertex_count = 4,
                                       .triangle_count = 2,
                                       .indices.narrow = corners,
                                       .positions = made->positions[0],
                                       .uvs = made->uvs[0],
                                       .image = sprite->image};
    return true;
}

static zoe_vec3 toward_eye(const zoe_view *view, zoe_vec3 anchor)
{
    return view->facing == ZOE_FACING_FIXED ? (zoe_vec3){0, 0, 1} : zoe_vec3_sub(view->eye, anchor);
}

bool zoe_sprite_face(const zoe_sprite *sprite, const zoe_view *view, zoe_arena *arena,
                     zoe_batch *batch)
{
    const bool follows_screen = view->facing == ZOE_FACING_SCREEN;
    batch->sprite_count = follows_screen;
    batch->sprites = sprite;
    if (follows_screen)
        return true;
    const zoe_vec3 to_eye = toward_eye(view, sprite->anchor);
    return emit_card(sprite, zoe_vec3_normalize((zoe_vec3){to_eye.z, 0, -to_eye.x}), arena, batch);
}

static bool emit(const zoe_model *model, const void *state, const zoe_view *view, zoe_arena *arena,
                 zoe_geometry *geometry)
{
    zoe_batch *batch = ZOE_TAKE(arena, zoe_batch, 1);
    zoe_sprite *sprite = ZOE_TAKE(arena, zoe_sprite, 1);
    if (!batch || !sprite)
        return false;
    *geometry = (zoe_geometry){1, batch};
    *batch = (zoe_batch){.model_from_mesh = ZOE_AFFINE_IDENTITY,
                         .material = model->material_count ? model->materials : NULL};

    const zoe_atlas *atlas = &model->atlas;
    const flipbook *book = (const void *)((const char *)state + zoe_nodes_size(model));
    const zoe_affine carrier = zoe_nodes_locator(model, state, book->carrier);
    const zoe_vec3 anchor = zoe_affine_point(carrier, atlas->anchor);
    /* The pictures were taken in the carrier's space, so the direction is chosen there. */
    const zoe_vec3 to_eye = toward_eye(view, anchor);
    const zoe_vec3 in_carrier = {zoe_vec3_dot(carrier.x, to_eye), 0,
                                 zoe_vec3_dot(carrier.z, to_eye)};
    const zoe_cell *cell =
        cells_of_frame(atlas, book->frame) + nearest_direction(atlas, in_carrier);
    if (cell->width == 0)
        return true;
    *sprite = (zoe_sprite){anchor, atlas->texel_size, &model->images[cell->image], *cell};
    return zoe_sprite_face(sprite, view, arena, batch);
}

static size_t emit_size(const zoe_model *model)
{
    (void)model;
    return zoe_arena_footprint(sizeof(zoe_batch)) + zoe_arena_footprint(sizeof(zoe_sprite)) +
           zoe_arena_footprint(sizeof(card));
}

const zoe_backend zoe_sprite_backend = {
    .technique = ZOE_SPRITE,
    .capabilities = CAPABILITIES,
    .state_size = state_size,
    .pose = pose,
    .emit = emit,
    .emit_size = emit_size,
    .locator = zoe_nodes_locator,
    .cost = zoe_model_cost,
};
