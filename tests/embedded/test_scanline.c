/* The scanline rasterizer against formulas, and against the floating-point renderer. */
#include "assets/character.h"
#include "tests/embedded/fixtures.h"
#include "tests/support/drawing.h"

static zoe_arena arena;

typedef struct sheet {
    uint32_t count;
    zoe_vec3 positions[3 * 64];
    zoe_vec2 uvs[3 * 64];
} sheet;

/* Loose triangles that are white, or textured, and unlit. */
static zoe_model *model_of(sheet *triangles, const zoe_image *image, zoe_blend blend)
{
    uint32_t indices[3 * 64];
    for (uint32_t i = 0; i < triangles->count; i++)
        indices[i] = i;
    zoe_draft draft = zoe_draft_create(&zoe_heap);
    zoe_image picture = image ? *image : (zoe_image){0};
    zoe_material material = {"",
                             ZOE_WHITE,
                             image ? 0 : ZOE_NONE,
                             .blend = blend,
                             .cutoff = 128,
                             .double_sided = true,
                             .unlit = true,
                             .pixelated = true};
    zoe_draft_mesh mesh = {"",
                           triangles->count,
                           triangles->count / 3,
                           0,
                           indices,
                           {1, 0, triangles->positions},
                           .uvs = triangles->uvs};
    zoe_part part = {0, ZOE_NONE, ZOE_NONE};
    draft.technique = ZOE_RIGID;
    draft.image_count = image != NULL;
    draft.material_count = draft.mesh_count = draft.part_count = 1;
    draft.images = &picture;
    draft.materials = &material;
    draft.meshes = &mesh;
    draft.parts = &part;
    return finish_draft(&draft);
}

static void add_corner(sheet *s, zoe_vec3 position, float u, float v)
{
    s->uvs[s->count] = (zoe_vec2){u, v};
    s->positions[s->count++] = position;
}

static void add_quad(sheet *s, zoe_vec3 origin, zoe_vec3 across, zoe_vec3 up, float repeats)
{
    static const float corners[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    for (int i = 0; i < 6; i++)
        add_corner(s,
                   zoe_vec3_add_scaled(zoe_vec3_add_scaled(origin, across, corners[i][0]), up,
                                       corners[i][1]),
                   corners[i][0] * repeats, corners[i][1] * repeats);
}

/* Seen from the origin, with a focal length of one picture height. */
static void draw_from_origin(const zoe_model *model, uint32_t flags, uint16_t *pixels)
{
    const zoe_embedded_model opened = open_model(model, &arena);
    const zoe_embedded_actor actor = zoe_embedded_actor_of(&opened);
    zoe_embedded_scene scene = zoe_embedded_scene_of(&actor, 1, WIDTH, HEIGHT);
    scene.camera = (zoe_embedded_camera){zoe_embedded_place(0, 0, 0, 0, ZOE_FIXED(1)), ZOE_FIXED(1),
                                         ZOE_FIXED(0.125)};
    scene.background = 0;
    scene.flags = flags;
    draw_whole(&scene, pixels);
}

static zoe_vec3 behind_pixel(float x, float y, float depth)
{
    return (zoe_vec3){(x - WIDTH / 2.0f) * depth / HEIGHT, (HEIGHT / 2.0f - y) * depth / HEIGHT,
                      -depth};
}

TEST(a_rectangle_covers_the_pixel_centres_on_its_top_and_left_sides)
{
    sheet s = {0};
    add_quad(&s, behind_pixel(10.5f, 60.5f, 2.5f), (zoe_vec3){1, 0, 0}, (zoe_vec3){0, 1, 0},
             1); /* 32 pixels each way */
    zoe_model *model = model_of(&s, NULL, ZOE_BLEND_OPAQUE);
    uint16_t pixels[PIXELS] = {0};
    draw_from_origin(model, 0, pixels);
    for (int32_t i = 0; i < PIXELS; i++) {
        const int32_t x = i % WIDTH, y = i / WIDTH;
        assert_int_equal(pixels[i], x >= 10 && x < 42 && y >= 28 && y < 60 ? 0xffff : 0);
    }
    zoe_model_destroy(model);
}

/* The rim lies far outside the picture, and in every second fan partly behind the eye. */
TEST(a_fan_leaves_no_gap_even_when_it_is_clipped)
{
    for (uint32_t seed = 1, round = 0; round < 60; round++) {
        const zoe_vec3 hub = behind_pixel(zoe_random_between(&seed, 0, WIDTH),
                                          zoe_random_between(&seed, 0, HEIGHT), 2);
        const float radius = round % 3 ? 60 : 9, slope = round % 2 ? 0.4f : 0;
        zoe_vec3 rim[48];
        for (uint32_t i = 0; i < ZOE_COUNT(rim); i++) {
            const float angle = ((float)i + zoe_random_between(&seed, 0, 0.99f)) * 2 * ZOE_PI / 48;
            rim[i] = zoe_vec3_add_scaled(
                hub, (zoe_vec3){zoe_cos(angle), zoe_sin(angle), slope * zoe_sin(angle)}, radius);
        }
        sheet s = {0};
        for (uint32_t i = 0; i < 3 * ZOE_COUNT(rim); i++)
            add_corner(&s, i % 3 ? rim[(i / 3 + i % 3) % ZOE_COUNT(rim)] : hub, 0, 0);
        zoe_model *model = model_of(&s, NULL, ZOE_BLEND_OPAQUE);
        uint16_t pixels[PIXELS] = {0};
        draw_from_origin(model, round % 4 == 3 ? ZOE_EMBEDDED_ORDERING_TABLE : 0, pixels);
        for (int32_t i = 0; i < PIXELS; i++)
            if (pixels[i] != 0xffff)
                stop_test("fan %u has a gap at %d, %d", round, i % WIDTH, i / WIDTH);
        zoe_model_destroy(model);
    }
}

/* A ray through each pixel says which square of a chequered floor it sees. */
static uint32_t wrong_floor_pixels(const uint16_t *pixels)
{
    uint32_t wrong = 0;
    for (int32_t y = HEIGHT / 2 + 11; y < HEIGHT; y++)
        for (int32_t x = 0; x < WIDTH; x++) {
            const double depth = HEIGHT / (y + 0.5 - HEIGHT / 2.0),
                         across = (x + 0.5 - WIDTH / 2.0) * depth / HEIGHT;
            wrong += pixels[y * WIDTH + x] !=
                     (((int)(across + 8) + (int)(depth + 8)) % 2 ? 0x001f : 0xf800);
        }
    return wrong;
}

TEST(subdivided_mapping_follows_perspective_through_the_near_plane)
{
    const zoe_color red = ZOE_RGB(255, 0, 0), blue = ZOE_RGB(0, 0, 255);
    sheet s = {0};
    add_quad(&s, (zoe_vec3){-8, -1, 8}, (zoe_vec3){16, 0, 0}, (zoe_vec3){0, 0, -16}, 8);
    zoe_model *model =
        model_of(&s, &(zoe_image){2, 2, (zoe_color[]){red, blue, blue, red}}, ZOE_BLEND_OPAQUE);
    uint16_t pixels[PIXELS] = {0};
    draw_from_origin(model, ZOE_EMBEDDED_SUBDIVIDED, pixels);
    assert_in_range(wrong_floor_pixels(pixels), 0, 90);
    draw_from_origin(model, 0, pixels);
    assert_in_range(wrong_floor_pixels(pixels), 800, PIXELS);
    zoe_model_destroy(model);
}

TEST(each_kind_of_texel_is_drawn_as_it_is_and_cut_out)
{
    const uint32_t color_counts[] = {15, 200, 1024}, bits[] = {4, 8, 16};
    for (size_t kind = 0; kind < ZOE_COUNT(bits); kind++) {
        zoe_color texels[32 * 32];
        for (uint32_t i = 0; i < ZOE_COUNT(texels); i++) {
            const uint32_t n = i % color_counts[kind];
            texels[i] = i % 7 ? ZOE_RGB(n % 32 * 255 / 31, 255, n / 32 * 255 / 31) : 0;
        }
        sheet s = {0};
        add_quad(&s, behind_pixel(20, 10, 2.5f), (zoe_vec3){1, 0, 0}, (zoe_vec3){0, -1, 0}, 1);
        zoe_model *model = model_of(&s, &(zoe_image){32, 32, texels}, ZOE_BLEND_MASK);
        const zoe_fixed_model *pack = open_model(model, &arena).pack;
        assert_int_equal(ZOE_FIXED_ITEMS(pack, zoe_fixed_texture, pack->textures)->bits,
                         bits[kind]);
        uint16_t pixels[PIXELS] = {0};
        draw_from_origin(model, kind % 2 ? ZOE_EMBEDDED_ORDERING_TABLE : 0, pixels);
        for (uint32_t i = 0; i < ZOE_COUNT(texels); i++) {
            const uint32_t n = i % color_counts[kind];
            assert_int_equal(pixels[(10 + i / 32) * WIDTH + 20 + i % 32],
                             i % 7 ? n % 32 << 11 | 0x7e0 | n / 32 : 0);
        }
        zoe_model_destroy(model);
    }
}

static uint32_t differing_pixels(const zoe_picture *a, const zoe_picture *b, uint32_t *covered)
{
    uint32_t count = 0;
    for (int32_t i = 0; i < a->width * a->height; i++) {
        const zoe_color one = ((zoe_color *)a->pixels)[i], other = ((zoe_color *)b->pixels)[i];
        bool differs = false;
        for (int c = 0; c < 4; c++)
            differs |= abs((int)zoe_color_channel(one, c) - (int)zoe_color_channel(other, c)) > 20;
        count += differs;
        *covered += one != 0;
    }
    return count;
}

static void compare_with_floats(const zoe_model *model, zoe_style style, uint32_t most_percent)
{
    const zoe_layer layers[] = {{0, 0.41f, 0.7f}, {1, 0.23f, 0.3f}};
    zoe_actor actor;
    require(zoe_actor_create(&actor, model, &arena));
    zoe_actor_pose(&actor, &(zoe_mix){2, 0, layers}, zoe_simd_best());
    actor.world_from_model = zoe_affine_placed((zoe_vec3){0.3f, 0, -0.2f}, 0.5f, 1.25f);
    uint32_t different = 0, covered = 0;
    for (int view = 0; view < 3; view++) {
        zoe_scene scene = {
            zoe_camera_orbit((zoe_vec3){0, 0.8f, 0}, 3.2f, 2.1f * (float)view, 0.3f, 1.5f),
            {{0.6f, 0.48f, 0.64f}, {0.4f, 0.4f, 0.4f}, {0.6f, 0.6f, 0.6f}},
            style,
            .actor_count = 1,
            .actors = &actor};
        scene.camera.shift = (zoe_vec2){0.05f, -0.03f};
        const zoe_picture expected = zoe_picture_create(&arena, 240, 200),
                          actual = zoe_picture_create(&arena, 240, 200);
        render_with(&scene, &expected, zoe_simd_best(), NULL);
        scene.style.rasterizer = ZOE_SCANLINE_RASTERIZER;
        render_with(&scene, &actual, zoe_simd_best(), NULL);
        different += differing_pixels(&expected, &actual, &covered);
    }
    if (covered < 6000 || different * 100 > covered * most_percent)
        stop_test("%s: %u of %u pixels differ", zoe_technique_name(model->technique), different,
                  covered);
}

TEST(every_technique_and_switch_looks_as_it_does_in_floating_point)
{
    zoe_error error = {0};
    zoe_model *source = zoe_character_create(&zoe_heap, &error);
    require_ok(source, error);
    for (uint32_t t = 0; t < ZOE_TECHNIQUE_COUNT; t++) {
        zoe_model *baked = must_bake(
            source, (zoe_bake_options){
                        t,
                        {2, (const uint32_t[]){1, 2}},
                        {.frames_per_second = 4, .directions = 6, .height = 32, .mirror = true}});
        compare_with_floats(baked, (zoe_style){.mapping = ZOE_AFFINE}, 3);
        zoe_model_destroy(baked);
    }
    compare_with_floats(source, (zoe_style){0}, 3);
    compare_with_floats(source, (zoe_style){.shading = ZOE_FLAT, .untextured = true}, 25);
    compare_with_floats(source, (zoe_style){.mapping = ZOE_AFFINE, .hiding = ZOE_PAINTER}, 5);
    zoe_model_destroy(source);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rectangle_covers_the_pixel_centres_on_its_top_and_left_sides),
        cmocka_unit_test(a_fan_leaves_no_gap_even_when_it_is_clipped),
        cmocka_unit_test(subdivided_mapping_follows_perspective_through_the_near_plane),
        cmocka_unit_test(each_kind_of_texel_is_drawn_as_it_is_and_cut_out),
        cmocka_unit_test(every_technique_and_switch_looks_as_it_does_in_floating_point),
    };
    arena = zoe_arena_create(&zoe_heap);
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    zoe_arena_destroy(&arena);
    return failures;
}
