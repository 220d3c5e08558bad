#include "scene/preview.h"

#include "asset/fixed/codec.h"
#include "embedded/frame.h"

/* A pack is dropped when this many scenes have been drawn without it. */
enum { SCENES_KEPT = 64 };

/* The device has no orthographic camera. One that is this many picture heights away is near to it.
 */
#define DISTANT_FOCAL_LENGTH 12.0f

typedef struct cached_pack {
    struct cached_pack *next;
    zoe_arena arena; /* holds this struct */
    uint32_t serial, last_used;
    zoe_embedded_model model;
} cached_pack;

struct zoe_preview {
    zoe_arena home, frame;
    cached_pack *packs;
    uint32_t clock;
    zoe_embedded_scene scene;
};

zoe_preview *zoe_preview_create(const zoe_allocator *allocator)
{
    zoe_arena home = zoe_arena_create(allocator);
    zoe_preview *preview = ZOE_NEW(&home, zoe_preview, 1);
    if (preview)
        *preview = (zoe_preview){home, zoe_arena_create(allocator)};
    return preview;
}

static void drop_packs(zoe_preview *preview, bool all)
{
    for (cached_pack **link = &preview->packs; *link;) {
        cached_pack *pack = *link;
        if (all || pack->serial == 0 || preview->clock - pack->last_used > SCENES_KEPT) {
            *link = pack->next;
            zoe_arena_destroy(&pack->arena);
        } else {
            link = &pack->next;
        }
    }
}

void zoe_preview_destroy(zoe_preview *preview)
{
    drop_packs(preview, true);
    zoe_arena_destroy(&preview->frame);
    zoe_arena_destroy(&preview->home);
}

static const zoe_embedded_model *pack_of(zoe_preview *preview, const zoe_model *model,
                                         zoe_error *error)
{
    for (cached_pack *pack = preview->packs; pack && model->serial; pack = pack->next)
        if (pack->serial == model->serial) {
            pack->last_used = preview->clock;
            return &pack->model;
        }
    zoe_arena arena = zoe_arena_create(&preview->home.allocator);
    cached_pack *pack = ZOE_NEW(&arena, cached_pack, 1);
    const zoe_fixed_model *bytes = pack ? zoe_fixed_encode(model, &arena, error) : NULL;
    const char *problem = bytes ? zoe_embedded_open(&pack->model, bytes, bytes->header.size,
                                                    zoe_embedded_technique_of(bytes))
                                : NULL;
    if (!pack)
        (void)zoe_fail_memory(error);
    if (problem)
        zoe_error_set(error, ZOE_UNSUPPORTED, "%s", problem);
    if (!bytes || problem) {
        zoe_arena_destroy(&arena);
        return NULL;
    }
    *pack = (cached_pack){preview->packs, arena, model->serial, preview->clock, pack->model};
    preview->packs = pack;
    return &pack->model;
}

static zoe_fixed to_fixed(float value)
{
    return (zoe_fixed)floorf(zoe_clamp(value, -32767, 32767) * ZOE_FIXED_ONE + 0.5f);
}

static zoe_embedded_transform to_transform(zoe_affine m)
{
    float columns[16];
    zoe_affine_to_columns(m, columns);
    zoe_embedded_transform t;
    for (int i = 0; i < 12; i++)
        t.rows[i / 4][i % 4] = to_fixed(columns[i % 4 * 4 + i / 4]);
    return t;
}

static uint32_t milliseconds(float seconds)
{
    return (uint32_t)(zoe_clamp(seconds, 0, ZOE_MAX_CLIP_SECONDS) * 1000 + 0.5f);
}

static zoe_embedded_actor to_actor(const zoe_actor *actor, const zoe_embedded_model *model)
{
    const zoe_layer *layers = actor->heaviest;
    const float total = layers[0].weight + layers[1].weight;
    return (zoe_embedded_actor){model,
                                to_transform(actor->world_from_model),
                                (int32_t)layers[0].clip,
                                (int32_t)layers[1].clip,
                                milliseconds(layers[0].seconds),
                                milliseconds(layers[1].seconds),
                                ZOE_FIXED_ONE,
                                total > 0 ? (uint32_t)to_fixed(layers[1].weight / total) : 0};
}

static zoe_embedded_camera to_camera(const zoe_scene *scene)
{
    zoe_camera camera = scene->camera;
    if (camera.view_height > 0) {
        const zoe_vec3 subject =
            scene->actor_count ? scene->actors[0].world_from_model.origin : (zoe_vec3){0};
        const float distance = DISTANT_FOCAL_LENGTH * camera.view_height;
        camera.view_from_world.origin.z -=
            distance + zoe_affine_point(camera.view_from_world, subject).z;
        camera.focal_length = DISTANT_FOCAL_LENGTH;
        camera.near = distance / 4;
    }
    return (zoe_embedded_camera){to_transform(camera.view_from_world),
                                 to_fixed(camera.focal_length),
                                 ZOE_MAX(to_fixed(camera.near), 1),
                                 to_fixed(scene->style.pixel_aspect),
                                 to_fixed(camera.shift.x),
                                 to_fixed(camera.shift.y)};
}

static uint32_t to_flags(const zoe_style *style)
{
    return (style->hiding == ZOE_PAINTER ? ZOE_EMBEDDED_ORDERING_TABLE : 0u) |
           (style->mapping != ZOE_AFFINE ? ZOE_EMBEDDED_SUBDIVIDED : 0u) |
           (style->shading == ZOE_FLAT ? ZOE_EMBEDDED_FLAT : 0u) |
           (style->untextured ? ZOE_EMBEDDED_UNTEXTURED : 0u) |
           (style->snap ? ZOE_EMBEDDED_SNAP : 0u);
}

const zoe_embedded_scene *zoe_preview_scene(zoe_preview *preview, const zoe_scene *scene,
                                            int32_t width, int32_t height, zoe_error *error)
{
    preview->clock++;
    drop_packs(preview, false);
    zoe_arena_reset(&preview->frame);
    zoe_embedded_actor *actors = ZOE_TAKE(&preview->frame, zoe_embedded_actor, scene->actor_count);
    if (!actors) {
        (void)zoe_fail_memory(error);
        return NULL;
    }
    for (uint32_t i = 0; i < scene->actor_count; i++) {
        zoe_actor *actor = &scene->actors[i];
        if (actor->backend != zoe_backend_for(actor->model->technique)) {
            zoe_error_set(error, ZOE_UNSUPPORTED,
                          "the scanline rasterizer draws only the built-in techniques");
            return NULL;
        }
        const zoe_embedded_model *model = pack_of(preview, actor->model, error);
        if (!model)
            return NULL;
        if (actor->mix)
            zoe_actor_pose(actor, actor->mix, zoe_simd_best());
        actors[i] = to_actor(actor, model);
    }
    /* The device's lamp is white, and green stands best for brightness. */
    const zoe_light light = zoe_scene_light(scene);
    preview->scene = (zoe_embedded_scene){
        actors,
        (int32_t)scene->actor_count,
        width,
        height,
        ZOE_EMBEDDED_RGB565,
        to_flags(&scene->style),
        0,
        to_camera(scene),
        {to_fixed(light.direction.x), to_fixed(light.direction.y), to_fixed(light.direction.z)},
        to_fixed(light.ambient.y),
        to_fixed(light.diffuse.y)};
    return &preview->scene;
}

static void put_pixel(const zoe_scene *scene, const zoe_picture *picture, int32_t x, int32_t y,
                      uint32_t rgb565)
{
    /* A Game Boy Advance drops the lowest bit of green. */
    if (scene->style.color_depth != ZOE_TRUE_COLOR)
        rgb565 = (rgb565 & ~0x20u) | (rgb565 >> 5 & 0x20);
    const uint32_t r = rgb565 >> 11, g = rgb565 >> 5 & 63, b = rgb565 & 31;
    const uint32_t red = r << 3 | r >> 2, green = g << 2 | g >> 4, blue = b << 3 | b >> 2;
    const zoe_palette *palette = scene->style.palette;
    void *row = zoe_picture_row(picture, y);
    if (picture->format == ZOE_RGB565)
        ((uint16_t *)row)[x] = (uint16_t)rgb565;
    else if (picture->format == ZOE_INDEX8)
        ((uint8_t *)row)[x] = palette ? palette->nearest[zoe_color_cell(ZOE_RGB(red, green, blue))]
                                      : (uint8_t)((red & 0xe0) | (green >> 3 & 0x1c) | blue >> 6);
    else
        ((zoe_color *)row)[x] =
            picture->format == ZOE_RGBA8888 ? ZOE_RGB(red, green, blue) : ZOE_RGB(blue, green, red);
}

/* Tests and writes the picture's own depth. An ordering table leaves no depth to test. */
static bool passes_depth(const zoe_embedded_scene *device, const zoe_picture *picture, int32_t x,
                         int32_t y, uint32_t stored)
{
    if (!picture->depths || device->flags & ZOE_EMBEDDED_ORDERING_TABLE)
        return true;
    const float near = (float)device->camera.near_depth / ZOE_FIXED_ONE;
    const float depth = near * ZOE_DEPTH_RANGE / zoe_max((float)stored - ZOE_FARTHEST, 1);
    float *known = &picture->depths[(size_t)y * picture->depth_stride + (size_t)x];
    if (depth >= *known)
        return false;
    *known = depth;
    return true;
}

bool zoe_preview_draw(zoe_preview *preview, const zoe_scene *scene, const zoe_picture *picture,
                      zoe_error *error)
{
    const zoe_embedded_scene *device =
        zoe_preview_scene(preview, scene, picture->width, picture->height, error);
    if (!device)
        return false;
    const size_t bytes =
        zoe_embedded_memory_needed(device) + (size_t)64 * sizeof(uint32_t) * (size_t)picture->width;
    zoe_embedded_block *block = zoe_arena_take(&preview->frame, bytes, 1);
    if (!block)
        return zoe_fail_memory(error);
    const char *problem = zoe_embedded_prepare(device, block, bytes);
    if (problem)
        return zoe_fail(error, ZOE_PAST_LIMIT, "the scanline rasterizer cannot draw this: %s",
                        problem);
    const zoe_scanline_box drawn = block->frame.drawn;
    for (int32_t y = drawn.top; y < drawn.bottom; y++) {
        const zoe_band_pixel *pixel = zoe_scanline_row(&block->frame, y);
        for (int32_t x = drawn.left; x < drawn.right; x++, pixel++)
            if (pixel->depth && passes_depth(device, picture, x, y, pixel->depth))
                put_pixel(scene, picture, x, y, pixel->color);
    }
    return true;
}
