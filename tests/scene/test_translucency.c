#include "scene/renderer.h"
#include "tests/support/arm.h"
#include "tests/support/check.h"

enum { SIDE = 32 };

/* A red square before a blue one, in the wrong order for blending. They are one mesh or two. */
static zoe_model *two_squares(uint32_t mesh_count, zoe_material material, zoe_image *image)
{
    zoe_vec3 positions[8];
    zoe_vec2 uvs[8];
    zoe_color colors[8];
    for (uint32_t v = 0; v < 8; v++) {
        positions[v] = (zoe_vec3){v & 1 ? 1.0f : -1.0f, (float)(v & 2), v & 4 ? -0.1f : 0.1f};
        uvs[v] = (zoe_vec2){(float)(v & 1), 0.5f};
        colors[v] = v & 4 ? ZOE_RGB(0, 0, 255) : ZOE_RGB(255, 0, 0);
    }
    uint32_t indices[] = {0, 1, 2, 2, 1, 3, 4, 5, 6, 6, 5, 7};
    zoe_draft_mesh meshes[2];
    for (size_t m = 0; m < 2; m++)
        meshes[m] = (zoe_draft_mesh){.vertex_count = 8,
                                     .triangle_count = 4 / mesh_count,
                                     .indices = indices + 6 * m,
                                     .positions = {1, .vectors = positions},
                                     .uvs = uvs,
                                     .colors = colors};
    zoe_draft draft = zoe_draft_create(&zoe_heap);
    material.image = image ? 0 : ZOE_NONE;
    material.unlit = material.pixelated = true;
    draft.images = image;
    draft.image_count = image != NULL;
    draft.materials = &material;
    draft.material_count = 1;
    draft.meshes = meshes;
    draft.parts = (zoe_part[]){{0, ZOE_NONE, ZOE_NONE}, {1, ZOE_NONE, ZOE_NONE}};
    draft.mesh_count = draft.part_count = mesh_count;
    return finish_draft(&draft);
}

/* Draws over white, in exactly the memory that the renderer asks for, and destroys the model. */
static void draw(zoe_model *model, float pitch, zoe_color pixels[SIDE * SIDE])
{
    zoe_arena arena = zoe_arena_create(&zoe_heap);
    zoe_error error = {0};
    zoe_actor actor;
    require(zoe_actor_create(&actor, model, &arena));
    const zoe_scene scene = {zoe_camera_orbit((zoe_vec3){0, 1, 0}, 5, 0, pitch, 1),
                             zoe_light_default(),
                             {.shadow = ZOE_PLANAR_SHADOW},
                             .sky_top = ZOE_WHITE,
                             .sky_bottom = ZOE_WHITE,
                             .actor_count = 1,
                             .actors = &actor};
    const size_t bytes = zoe_renderer_memory_needed(&scene, 0);
    zoe_renderer *renderer =
        zoe_renderer_create_in(zoe_arena_take(&arena, bytes, 1), bytes, zoe_simd_best());
    const zoe_picture picture = zoe_picture_create(&arena, SIDE, SIDE);
    require(renderer && picture.pixels);
    require_ok(zoe_render(renderer, &scene, &picture, &error), error);
    for (int32_t y = 0; y < SIDE; y++)
        memcpy(pixels + (size_t)y * SIDE, zoe_picture_row(&picture, y), SIDE * sizeof *pixels);
    zoe_arena_destroy(&arena);
    zoe_model_destroy(model);
}

TEST(the_nearer_translucent_surface_is_blended_last)
{
    for (uint32_t i = 0; i < 4; i++) {
        const uint32_t alpha = i < 2 ? 128 : 255;
        zoe_color pixels[SIDE * SIDE];
        draw(two_squares(
                 1 + i % 2,
                 (zoe_material){.color = ZOE_RGBA(255, 255, 255, alpha), .blend = ZOE_BLEND_ALPHA},
                 NULL),
             0, pixels);
        const zoe_color middle = pixels[SIDE * SIDE / 2 + SIDE / 2];
        assert_near(zoe_color_channel(middle, ZOE_RED), i < 2 ? 191 : 255, 2);
        assert_near(zoe_color_channel(middle, ZOE_BLUE), i < 2 ? 127 : 0, 2);
    }
}

TEST(a_cut_out_with_half_of_the_area_casts_half_of_the_shadow)
{
    uint32_t shaded[2] = {0};
    for (int i = 0; i < 2; i++) {
        zoe_color pixels[SIDE * SIDE];
        zoe_image image = {2, 1, (zoe_color[]){ZOE_WHITE, i ? 0 : ZOE_WHITE}};
        draw(two_squares(1,
                         (zoe_material){.color = ZOE_WHITE, .blend = ZOE_BLEND_MASK, .cutoff = 128},
                         &image),
             ZOE_PI / 2 - 0.01f, pixels);
        for (int p = 0; p < SIDE * SIDE; p++)
            shaded[i] += pixels[p] == ZOE_RGB(151, 151, 151);
    }
    assert_true(shaded[0] > 20);
    assert_near(shaded[1], 0.5 * shaded[0], 0.15 * shaded[0]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_nearer_translucent_surface_is_blended_last),
        cmocka_unit_test(a_cut_out_with_half_of_the_area_casts_half_of_the_shadow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
