/* Divides the caller's block, and fills it with one frame:
 *     header | batches | projected vertices | list of items, then the band
 * The last stretch is also the back ends' scratch memory, because they finish before the list
 * begins. */
#include "embedded/frame.h"

/* These are enough on a 64-bit machine, so the desktop asks for the same size as a device. */
enum { HEADER_BYTES = 144, BATCH_BYTES = 96 };
_Static_assert(sizeof(zoe_embedded_block) <= HEADER_BYTES &&
                   sizeof(zoe_scanline_batch) <= BATCH_BYTES,
               "the block must have room");

#define SCANLINE_FLAGS (ZOE_EMBEDDED_SNAP - 1u)
_Static_assert((int)ZOE_EMBEDDED_ORDERING_TABLE == ZOE_SCANLINE_SORTED &&
                   (int)ZOE_EMBEDDED_SUBDIVIDED == ZOE_SCANLINE_SUBDIVIDED &&
                   (int)ZOE_EMBEDDED_FLAT == ZOE_SCANLINE_FLAT &&
                   (int)ZOE_EMBEDDED_UNTEXTURED == ZOE_SCANLINE_UNTEXTURED &&
                   (int)ZOE_EMBEDDED_UNLIT == ZOE_SCANLINE_UNLIT,
               "back ends pass these flags on as they are");

zoe_embedded_scene zoe_embedded_scene_of(const zoe_embedded_actor *actors, int32_t actor_count,
                                         int32_t width, int32_t height)
{
    zoe_embedded_scene scene = {
        .actors = actors,
        .actor_count = actor_count,
        .width = width,
        .height = height,
        .format = ZOE_EMBEDDED_RGB565,
        .background = 0x283048,
        .light_direction = {ZOE_FIXED(-0.41), ZOE_FIXED(0.6), ZOE_FIXED(0.687)},
        .ambient = ZOE_FIXED(0.48),
        .diffuse = ZOE_FIXED(0.59)};
    if (actor_count > 0 && actors->model)
        scene.camera = zoe_embedded_frame(actors->model, width, height, 0, ZOE_ANGLE(8.6));
    return scene;
}

zoe_scanline_texture zoe_embedded_texture(const zoe_fixed_model *model, uint32_t texture)
{
    if (texture == ZOE_FIXED_NONE)
        return (zoe_scanline_texture){0};
    const zoe_fixed_texture *t =
        ZOE_FIXED_ITEMS(model, zoe_fixed_texture, model->textures) + texture;
    return (zoe_scanline_texture){ZOE_FIXED_AT(model, uint8_t, t->texels),
                                  ZOE_FIXED_AT(model, uint32_t, t->palette),
                                  t->width,
                                  (uint8_t)t->bits,
                                  (uint8_t)zoe_log2(t->width),
                                  (uint8_t)(32 - zoe_log2(t->width)),
                                  (uint8_t)(32 - zoe_log2(t->height))};
}

static bool is_shown(const zoe_embedded_actor *actor)
{
    return actor->model && actor->model->pack;
}

enum { MOST_BATCHES = 65535, MOST_ELEMENTS = 1 << 24 };

static zoe_embedded_needs needs_of(const zoe_embedded_scene *scene)
{
    zoe_embedded_needs sum = {0};
    for (int32_t i = 0; i < scene->actor_count && sum.items + sum.vertices <= MOST_ELEMENTS; i++) {
        const zoe_embedded_model *model = scene->actors[i].model;
        if (!is_shown(&scene->actors[i]))
            continue;
        const zoe_embedded_needs needs = model->technique->needs(model->pack);
        sum.batches += needs.batches;
        sum.vertices += needs.vertices < MOST_ELEMENTS ? needs.vertices : MOST_ELEMENTS;
        sum.items += needs.items < MOST_ELEMENTS ? needs.items : MOST_ELEMENTS;
        sum.scratch_bytes =
            needs.scratch_bytes > sum.scratch_bytes ? needs.scratch_bytes : sum.scratch_bytes;
    }
    return sum;
}

static const char *check_scene(const zoe_embedded_scene *scene, zoe_embedded_needs needs)
{
    if (scene->width < 1 || scene->height < 1 || scene->width > ZOE_EMBEDDED_MAX_SIDE ||
        scene->height > ZOE_EMBEDDED_MAX_SIDE)
        return "a picture's sides must be from 1 to 2000 pixels";
    if (scene->format > ZOE_EMBEDDED_MONO)
        return "the scene's format is not a zoe_embedded_format";
    if (needs.batches > MOST_BATCHES || needs.items + needs.vertices > MOST_ELEMENTS)
        return "the scene has too many parts or triangles";
    if (needs.batches && (scene->camera.focal_length <= 0 || scene->camera.near_depth <= 0))
        return "the camera needs a focal length and a near depth";
    return NULL;
}

static size_t bytes_for(const zoe_embedded_scene *scene, zoe_embedded_needs needs)
{
    const size_t drawing =
        zoe_scanline_bytes(needs.items, scene->width, scene->flags & ZOE_EMBEDDED_ORDERING_TABLE);
    return HEADER_BYTES + needs.batches * BATCH_BYTES + needs.vertices * sizeof(zoe_screen_vertex) +
           (drawing > needs.scratch_bytes ? drawing : needs.scratch_bytes);
}

size_t zoe_embedded_memory_needed(const zoe_embedded_scene *scene)
{
    const zoe_embedded_needs needs = needs_of(scene);
    return check_scene(scene, needs) ? HEADER_BYTES : bytes_for(scene, needs);
}

const char *zoe_embedded_prepare(const zoe_embedded_scene *scene, void *block, size_t block_bytes)
{
    zoe_embedded_block *header = block;
    if (!header || (uintptr_t)header % sizeof(void *))
        return "the block must be aligned like a pointer";
    if (block_bytes >= sizeof header->ready)
        *(uint32_t *)block = 0;
    const zoe_embedded_needs needs = needs_of(scene);
    const char *problem = check_scene(scene, needs);
    if (problem)
        return problem;
    if (block_bytes < bytes_for(scene, needs))
        return "the block is too small; see zoe_embedded_memory_needed()";

    *header = (zoe_embedded_block){ZOE_BLOCK_READY,
                                   scene->format,
                                   scene->flags,
                                   scene->color_map,
                                   {.width = scene->width,
                                    .height = scene->height,
                                    .background = zoe_rgb565_of(scene->background),
                                    .batches = (void *)(header + 1)}};
    zoe_embedded_output out = {&header->frame, (void *)(header->frame.batches + needs.batches),
                               NULL, scene->flags & SCANLINE_FLAGS};
    out.scratch = out.vertices + needs.vertices;
    for (const zoe_embedded_actor *actor = scene->actors;
         scene->actor_count > 0 && actor < scene->actors + scene->actor_count; actor++) {
        zoe_fixed_view view;
        if (is_shown(actor) && zoe_embedded_view(scene, actor, &view))
            actor->model->technique->emit(&view, actor->model->technique->deformer, &out);
    }
    zoe_scanline_list(&header->frame, scene->flags & ZOE_EMBEDDED_ORDERING_TABLE, out.scratch,
                      block_bytes - (size_t)((char *)out.scratch - (char *)header));
    return NULL;
}
