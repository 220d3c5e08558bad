#include "tests/support/drawing.h"

void easel_open(easel *e, int32_t width, int32_t height)
{
    e->arena = zoe_arena_create(&zoe_heap);
    e->picture = zoe_picture_create(&e->arena, width, height);
    e->scene = (zoe_scene){.camera = {ZOE_AFFINE_IDENTITY, 1, 0.125f, 1000},
                           .sky_top = ZOE_BLACK,
                           .sky_bottom = ZOE_BLACK,
                           .scenery = e->batches};
    require(e->picture.pixels);
}

void easel_close(easel *e)
{
    zoe_arena_destroy(&e->arena);
}

zoe_vec3 easel_point(const easel *e, float x, float y, float depth)
{
    const float width = (float)e->picture.width, height = (float)e->picture.height;
    return (zoe_vec3){(x - width / 2) / height * depth, (height / 2 - y) / height * depth, -depth};
}

zoe_batch *easel_triangles(easel *e, const corner *corners, uint32_t count, zoe_material material,
                           const zoe_image *image)
{
    const size_t stride = zoe_padded(count);
    float *positions = ZOE_NEW(&e->arena, float, 3 * stride),
          *uvs = ZOE_NEW(&e->arena, float, 2 * stride);
    zoe_color *colors = ZOE_NEW(&e->arena, zoe_color, stride);
    uint16_t *indices = ZOE_NEW(&e->arena, uint16_t, count);
    require(positions && uvs && colors && indices &&
            e->scene.scenery_count < ZOE_COUNT(e->batches));
    for (uint32_t v = 0; v < count; v++) {
        zoe_planes_set(positions, count, v, corners[v].position);
        uvs[v] = corners[v].uv.x;
        uvs[stride + v] = corners[v].uv.y;
        colors[v] = corners[v].color ? corners[v].color : ZOE_WHITE;
        indices[v] = (uint16_t)v;
    }
    zoe_batch *batch = &e->batches[e->scene.scenery_count++];
    *batch = (zoe_batch){
        .model_from_mesh = ZOE_AFFINE_IDENTITY,
        .material = ZOE_COPY(&e->arena, &material, 1),
        .triangles = {count, count / 3, {.narrow = indices}, positions, NULL, uvs, colors, image}};
    return batch;
}

zoe_batch *easel_wall(easel *e, float depth, zoe_vec2 low, zoe_vec2 high, zoe_material material,
                      const zoe_image *image)
{
    static const int order[6] = {0, 2, 1, 1, 2, 3};
    corner corners[6];
    for (int i = 0; i < 6; i++) {
        const bool right = order[i] & 1, below = order[i] & 2;
        corners[i] = (corner){easel_point(e, right ? (float)e->picture.width : 0,
                                          below ? (float)e->picture.height : 0, depth),
                              {right ? high.x : low.x, below ? high.y : low.y}};
    }
    return easel_triangles(e, corners, 6, material, image);
}

void render_with(const zoe_scene *scene, const zoe_picture *picture, zoe_simd simd,
                 zoe_workers *workers)
{
    zoe_error error = {0};
    zoe_renderer *renderer = zoe_renderer_create(&zoe_heap, workers, simd);
    require(renderer);
    require_ok(zoe_render(renderer, scene, picture, &error), error);
    zoe_renderer_destroy(renderer);
}

void require_same_pixels(const zoe_picture *a, const zoe_picture *b)
{
    for (int32_t y = 0; y < a->height; y++)
        if (memcmp(zoe_picture_row(a, y), zoe_picture_row(b, y),
                   (size_t)a->width * zoe_pixel_bytes(a->format)) != 0)
            stop_test("the pictures differ in row %d", y);
}

void easel_draw(easel *e)
{
    const zoe_picture other = zoe_picture_create(&e->arena, e->picture.width, e->picture.height);
    require(other.pixels);
    render_with(&e->scene, &e->picture, ZOE_SCALAR, NULL);
    for (zoe_simd simd = ZOE_SCALAR + 1; simd < ZOE_SIMD_COUNT; simd++)
        if (zoe_simd_available(simd)) {
            render_with(&e->scene, &other, simd, NULL);
            require_same_pixels(&e->picture, &other);
        }
}

zoe_color pixel_at(const zoe_picture *picture, int32_t x, int32_t y)
{
    return ((const zoe_color *)zoe_picture_row(picture, y))[x];
}

zoe_image random_image(zoe_arena *arena, uint32_t *seed, uint32_t width, uint32_t height)
{
    zoe_color *texels = ZOE_NEW(arena, zoe_color, (size_t)width * height);
    require(texels);
    for (uint32_t i = 0; i < width * height; i++)
        texels[i] = zoe_random_below(seed, 1 << 24) | ZOE_BLACK;
    return (zoe_image){.width = width, .height = height, .texels = texels};
}
