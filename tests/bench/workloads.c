#include "tests/bench/workloads.h"

#include "asset/draft.h"
#include "core/random.h"
#include "tests/bench/harness.h"

#define NEW(arena, type, count) ((type *)bench_take(arena, count, sizeof(type)))

static zoe_image *make_texture(zoe_arena *arena, bool discs)
{
    zoe_color *texels = NEW(arena, zoe_color, 256 * 256);
    for (int y = 0; y < 256; y++)
        for (int x = 0; x < 256; x++) {
            const float dx = (float)(x % 32) - 15.5f, dy = (float)(y % 32) - 15.5f;
            const bool clear = discs && dx * dx + dy * dy > 15 * 15;
            texels[y * 256 + x] = ZOE_RGBA(x, y, (x / 16 + y / 16) % 2 ? 230 : 60, clear ? 0 : 255);
        }
    zoe_image *image = NEW(arena, zoe_image, 1);
    *image = (zoe_image){.width = 256, .height = 256, .texels = texels};
    return image;
}

static void add_ellipsoid(zoe_draft_mesh *mesh, zoe_vec3 centre, zoe_vec3 radii, uint32_t columns,
                          uint32_t rows)
{
    for (uint32_t row = 0; row <= rows; row++)
        for (uint32_t column = 0; column <= columns; column++) {
            const uint32_t v = mesh->vertex_count++, below = v + columns + 1;
            const zoe_vec2 uv = {(float)column / (float)columns, (float)row / (float)rows};
            const float ring = zoe_sin(uv.y * ZOE_PI), around = uv.x * 2 * ZOE_PI;
            const zoe_vec3 unit = {ring * zoe_sin(around), zoe_cos(uv.y * ZOE_PI),
                                   ring * zoe_cos(around)};
            mesh->uvs[v] = uv;
            mesh->positions.vectors[v] = zoe_vec3_add(
                centre, (zoe_vec3){unit.x * radii.x, unit.y * radii.y, unit.z * radii.z});
            mesh->normals.vectors[v] = zoe_vec3_normalize(
                (zoe_vec3){unit.x / radii.x, unit.y / radii.y, unit.z / radii.z});
            if (row == rows || column == columns)
                continue;
            const uint32_t quad[6] = {v, below, below + 1, v, below + 1, v + 1};
            for (uint32_t i = 0; i < 6; i++)
                mesh->indices[3 * mesh->triangle_count + i] = quad[i];
            mesh->triangle_count += 2;
        }
}

static zoe_model *make_figure(zoe_image *texture, uint32_t columns, uint32_t rows)
{
    static const zoe_vec3 limbs[6][2] = {
        {{0, 0.2f, 0}, {0.3f, 0.45f, 0.2f}},          {{0, 0.8f, 0}, {0.18f, 0.2f, 0.18f}},
        {{-0.4f, 0.2f, 0}, {0.1f, 0.4f, 0.1f}},       {{0.4f, 0.2f, 0}, {0.1f, 0.4f, 0.1f}},
        {{-0.16f, -0.55f, 0}, {0.14f, 0.45f, 0.14f}}, {{0.16f, -0.55f, 0}, {0.14f, 0.45f, 0.14f}}};
    zoe_draft draft = zoe_draft_create(&zoe_heap);
    const size_t vertices = ZOE_COUNT(limbs) * (columns + 1) * (rows + 1);
    zoe_draft_mesh mesh = {
        .indices = NEW(&draft.arena, uint32_t, 6 * vertices),
        .positions = {.count = 1, .vectors = NEW(&draft.arena, zoe_vec3, vertices)},
        .normals = {.count = 1, .vectors = NEW(&draft.arena, zoe_vec3, vertices)},
        .uvs = NEW(&draft.arena, zoe_vec2, vertices)};
    for (size_t i = 0; i < ZOE_COUNT(limbs); i++)
        add_ellipsoid(&mesh, limbs[i][0], limbs[i][1], columns, rows);
    draft.technique = ZOE_RIGID;
    draft.image_count = draft.material_count = draft.mesh_count = draft.part_count = 1;
    draft.images = texture;
    draft.materials = &(zoe_material){.color = ZOE_WHITE};
    draft.meshes = &mesh;
    draft.parts = &(zoe_part){.node = ZOE_NONE, .skin = ZOE_NONE};
    zoe_error error = {0};
    zoe_model *model = zoe_model_build(&draft, &error);
    bench_require(model != NULL, &error);
    zoe_draft_destroy(&draft);
    return model;
}

static void place_figures(workload *w, zoe_scene *scene, int frame, bool crowd)
{
    static const zoe_mix rest = {0};
    scene->actor_count = crowd ? 200 : 1;
    scene->actors = NEW(&w->arena, zoe_actor, scene->actor_count);
    for (int n = 0; n < (int)scene->actor_count; n++) {
        const int i = n % 20, j = n / 20, yaw = (crowd ? 37 * n : 10) + 45 * frame;
        const zoe_vec3 in_crowd = {((float)i - 9.5f) * 1.25f, ((float)j - 4.5f) * 1.8f,
                                   (float)(-20 - (i + j) % 3)};
        zoe_actor *actor = &scene->actors[n];
        bench_require(zoe_actor_create(actor, w->figure, &w->arena), NULL);
        actor->mix = &rest;
        actor->world_from_model = zoe_affine_placed(crowd ? in_crowd : (zoe_vec3){0, 0, -2.3f},
                                                    (float)yaw * ZOE_DEGREE, 1);
    }
}

static void place_quads(workload *w, zoe_scene *scene)
{
    static const uint16_t indices[6] = {0, 2, 1, 1, 2, 3};
    zoe_batch *quads = NEW(&w->arena, zoe_batch, 8);
    const float aspect = (float)w->width / (float)w->height;
    for (int k = 0; k < 8; k++) {
        float *positions = NEW(&w->arena, float, 3 * ZOE_MAX_LANES);
        float *uvs = NEW(&w->arena, float, 2 * ZOE_MAX_LANES);
        zoe_color *colors = NEW(&w->arena, zoe_color, ZOE_MAX_LANES);
        for (uint32_t v = 0; v < 4; v++) {
            const float right = v & 1 ? 1.0f : 0.0f, low = v & 2 ? 1.0f : 0.0f;
            const float depth = 40 * powf(0.7f, (float)k) * (1 + 0.3f * right),
                        bright = 1 - right / 2;
            zoe_planes_set(
                positions, 4, v,
                (zoe_vec3){(right - 0.5f) * aspect * depth, (0.5f - low) * depth, -depth});
            uvs[v] = (float)k / 8 + 4 * right;
            uvs[ZOE_MAX_LANES + v] = 2 * low;
            colors[v] = zoe_color_from_floats(bright, bright, bright, 1);
        }
        quads[k] = (zoe_batch){
            .model_from_mesh = ZOE_AFFINE_IDENTITY,
            .triangles = {4, 2, {.narrow = indices}, positions, NULL, uvs, colors, w->texture}};
    }
    scene->scenery = quads;
    scene->scenery_count = 8;
}

static void place_sprites(workload *w, zoe_scene *scene)
{
    enum { COUNT = 5000 };
    zoe_sprite *sprites = NEW(&w->arena, zoe_sprite, COUNT);
    uint32_t seed = 1;
    for (int n = 0; n < COUNT; n++) {
        const float depth = 12 + 6 * zoe_random(&seed);
        const float x = 1.2f * depth * (zoe_random(&seed) - 0.5f);
        const float y = 0.9f * depth * (zoe_random(&seed) - 0.5f);
        const zoe_cell cell = {
            (uint16_t)(n % 8 * 32), (uint16_t)(n / 8 % 8 * 32), 32, 32, -16, -16};
        sprites[n] = (zoe_sprite){{x, y, -depth}, 1.0f / 32, w->texture, cell};
    }
    zoe_batch *batch = NEW(&w->arena, zoe_batch, 1);
    *batch = (zoe_batch){
        .model_from_mesh = ZOE_AFFINE_IDENTITY, .sprite_count = COUNT, .sprites = sprites};
    scene->scenery = batch;
    scene->scenery_count = 1;
}

void workload_create(workload *w, workload_kind kind)
{
    const bool fill = kind == FILL || kind == FILL_BILINEAR,
               hero = kind == HERO_320 || kind == HERO_640;
    *w = (workload){.width = fill               ? 1280
                             : kind == HERO_320 ? 320
                                                : 640,
                    .height = fill               ? 720
                              : kind == HERO_320 ? 240
                                                 : 480,
                    .frame_count = hero            ? 8
                                   : kind == CROWD ? 2
                                                   : 1,
                    .arena = zoe_arena_create(&zoe_heap)};
    zoe_image *texture = make_texture(&w->arena, kind == SPRITES);
    w->texture = texture;
    if (hero || kind == CROWD)
        w->figure = make_figure(texture, hero ? 26 : 12, hero ? 16 : 7);
    for (int frame = 0; frame < (int)w->frame_count; frame++) {
        zoe_scene *scene = &w->frames[frame];
        *scene = (zoe_scene){.camera = {.view_from_world = ZOE_AFFINE_IDENTITY,
                                        .focal_length = 1,
                                        .near = 1,
                                        .far = 100},
                             .light = {zoe_vec3_normalize((zoe_vec3){1, 1, 1}),
                                       {0.3f, 0.3f, 0.3f},
                                       {0.7f, 0.65f, 0.6f}},
                             .style.filter = kind == FILL_BILINEAR ? ZOE_BILINEAR : ZOE_NEAREST,
                             .sky_top = ZOE_BLACK,
                             .sky_bottom = ZOE_BLACK,
                             .keep_order = true};
        if (w->figure)
            place_figures(w, scene, frame, kind == CROWD);
        else if (fill)
            place_quads(w, scene);
        else
            place_sprites(w, scene);
    }
}

void workload_destroy(workload *w)
{
    zoe_model_destroy(w->figure);
    zoe_arena_destroy(&w->arena);
}
