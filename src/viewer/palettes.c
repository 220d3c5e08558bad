/* The 256 colours of an 8-bit look. Choosing them from the frame at hand would make a picture
 * depend on which frame came first. So they are chosen from a portrait that depends only on its
 * key: each model at rest, from the front and from behind, over a floor and swatches of the
 * scenery. */
#include "viewer/scenery.h"
#include "viewer/viewer_internal.h"

#include <string.h>

enum { PALETTES = 4, PALETTE_MODELS = 6, SWATCHES = 64, SWATCHES_PER_BATCH = 8 };

typedef struct palette_key {
    zoe_look look;
    const zoe_model *models[PALETTE_MODELS];
    zoe_color swatches[SWATCHES];
} palette_key;

struct zoe_palette_cache {
    palette_key keys[PALETTES];
    zoe_palette palettes[PALETTES];
    uint32_t next;
};

static void list_models(const zoe_viewport *viewport, const zoe_model *models[PALETTE_MODELS])
{
    models[0] = viewport->palette_model;
    for (uint32_t i = 0; i < viewport->actor_count && !viewport->palette_model; i++) {
        uint32_t place = 0;
        while (place < PALETTE_MODELS && models[place] &&
               models[place] != viewport->actors[i].model)
            place++;
        if (place < PALETTE_MODELS)
            models[place] = viewport->actors[i].model;
    }
}

static zoe_color sample(const zoe_batch *batch, uint32_t which)
{
    const zoe_triangles *triangles = &batch->triangles;
    const zoe_image *image = triangles->image;
    zoe_color color = batch->material ? batch->material->color : ZOE_WHITE;
    if (triangles->colors)
        color = zoe_color_mul(
            color, triangles->colors[which * triangles->vertex_count / SWATCHES_PER_BATCH]);
    if (image)
        color = zoe_color_mul(color, zoe_image_at(image, which * image->width / SWATCHES_PER_BATCH,
                                                  which * 3 % SWATCHES_PER_BATCH * image->height /
                                                      SWATCHES_PER_BATCH));
    return color;
}

static void list_swatches(const zoe_viewport *viewport, zoe_color swatches[SWATCHES])
{
    uint32_t count = 0;
    for (uint32_t b = 0; b < viewport->scenery_count; b++) {
        const zoe_batch *batch = &viewport->scenery[b];
        for (uint32_t i = 0; i < SWATCHES_PER_BATCH && batch->triangles.triangle_count; i++) {
            const zoe_color color = sample(batch, i);
            if (count < SWATCHES && (count == 0 || swatches[count - 1] != color))
                swatches[count++] = color;
        }
    }
}

/* In a row across the unit box. */
static bool line_up(zoe_stage *stage, const palette_key *key, zoe_scene *scene)
{
    uint32_t count = 0;
    while (count < 2 * PALETTE_MODELS && key->models[count / 2])
        count += 2;
    for (uint32_t i = 0; i < count; i++) {
        zoe_actor *actor = &scene->actors[scene->actor_count];
        if (!zoe_actor_create(actor, key->models[i / 2], &stage->frame))
            return false;
        const zoe_box box = zoe_actor_tight_bounds(actor, stage->settings.simd, &stage->frame);
        if (!(zoe_box_diagonal(box) > 0))
            continue;
        const zoe_vec3 place = {((float)i + 0.5f) / (float)count - 0.5f, 0.5f, 0};
        zoe_affine *placed = &actor->world_from_model;
        *placed = zoe_affine_placed(place, (float)(i % 2) * ZOE_PI,
                                    2 / (float)count / zoe_box_diagonal(box));
        placed->origin = zoe_affine_point(*placed, zoe_vec3_scale(zoe_box_centre(box), -1));
        scene->actor_count++;
    }
    return true;
}

static bool fit_palette(zoe_stage *stage, const palette_key *key, zoe_palette *palette,
                        zoe_error *error)
{
    const zoe_box unit = {{-0.5f, 0, -0.5f}, {0.5f, 1, 0.5f}};
    const zoe_image swatches = {8, SWATCHES / 8, key->swatches};
    const zoe_sprite card = {{0, 0.5f, -1}, 0.2f, &swatches, {0, 0, 8, SWATCHES / 8, -4, -3}};
    zoe_batch scenery[2] = {[1] = {ZOE_AFFINE_IDENTITY, .sprite_count = 1, .sprites = &card}};
    zoe_actor actors[2 * PALETTE_MODELS];
    zoe_scene scene = {.camera = zoe_camera_orbit(zoe_box_centre(unit), 3, 0, 0.3f, 2),
                       .sky_top = ZOE_SKY,
                       .sky_bottom = ZOE_SKY,
                       .scenery_count = ZOE_COUNT(scenery),
                       .scenery = scenery,
                       .actors = actors};
    if (!zoe_floor_batch(stage, unit, &scene, &scenery[0]) || !line_up(stage, key, &scene))
        return zoe_fail_memory(error);
    return zoe_look_fit_palette(&key->look, &scene, stage->renderer, &stage->frame, palette, error);
}

const zoe_palette *zoe_viewport_palette(zoe_stage *stage, const zoe_viewport *viewport,
                                        const zoe_look *look, zoe_error *error)
{
    zoe_viewer *viewer = zoe_viewer_of(stage);
    if (!viewer->palettes)
        viewer->palettes = ZOE_NEW(&stage->arena, struct zoe_palette_cache, 1);
    struct zoe_palette_cache *cache = viewer->palettes;
    if (!cache) {
        (void)zoe_fail_memory(error);
        return NULL;
    }
    palette_key key;
    memset(&key, 0, sizeof key);
    memcpy(&key.look, look, sizeof *look);
    list_models(viewport, key.models);
    list_swatches(viewport, key.swatches);
    for (uint32_t i = 0; i < PALETTES; i++)
        if (memcmp(&cache->keys[i], &key, sizeof key) == 0)
            return &cache->palettes[i];

    const uint32_t slot = cache->next++ % PALETTES;
    memset(&cache->keys[slot], 0, sizeof key);
    if (!fit_palette(stage, &key, &cache->palettes[slot], error))
        return NULL;
    memcpy(&cache->keys[slot], &key, sizeof key);
    return &cache->palettes[slot];
}
