/* MD2, MD3 and PCX files, written here byte by byte in Quake's space: X forward, Y left, Z up. */
#include "formats/quake/pcx.h"
#include "scene/actor.h"
#include "tests/support/check.h"
#include "tests/support/probes.h"
#include "tests/support/sandbox.h"

#include <stdio.h>

#define WORDS(out, ...)                                                                            \
    put_words(out, (uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}) / 4)
#define FLOATS(out, ...) put_floats(out, (float[]){__VA_ARGS__}, sizeof((float[]){__VA_ARGS__}) / 4)
#define assert_has_point(model, clip, seconds, ...)                                                \
    assert_near(distance_to_pose(model, clip, seconds, (zoe_vec3){__VA_ARGS__}), 0, 2e-3)

static void put_words(zoe_buffer *out, const uint32_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        zoe_buffer_u32(out, words[i]);
}

static void put_floats(zoe_buffer *out, const float *floats, size_t count)
{
    for (size_t i = 0; i < count; i++)
        zoe_buffer_float(out, floats[i]);
}

static void put_name(zoe_buffer *out, const char *name, size_t size)
{
    zoe_buffer_add(out, name, strlen(name));
    zoe_buffer_extend(out, size - strlen(name));
}

static void put_flat_png(sandbox *box, const char *name, zoe_color color)
{
    sandbox_put_png(box, name, &(zoe_image){1, 1, &color});
}

static zoe_color skin_color(const zoe_model *model, uint32_t mesh)
{
    const uint32_t image = model->materials[model->meshes[mesh].material].image;
    require(image != ZOE_NONE);
    return zoe_image_at(&model->images[image], 0, 0);
}

/* ---- MD2 ---- */

static const struct {
    const char *name;
    float forward;
} md2_frames[] = {{"run1", 0},    {"run2", 4},    {"run3", 2},    {"pain101", 0}, {"pain102", 1},
                  {"pain201", 0}, {"death01", 0}, {"death02", 3}, {"death03", 6}};

/* One triangle that faces forward, with its tip 20 units up. */
static void write_md2(sandbox *box, const char *name, const char *skin)
{
    const uint32_t frames = ZOE_COUNT(md2_frames), end = 156 + 52 * frames;
    zoe_buffer out = {&box->arena};
    WORDS(&out, 0x32504449, 8, 8, 4, 52, *skin != 0, 3, 3, 1, 0, frames, 68, 132, 144, 156, end,
          end);
    put_name(&out, skin, 64);
    WORDS(&out, 7 | 3 << 16, 0, 1 | 2 << 16);
    WORDS(&out, 0 | 1 << 16, 2 | 1 << 16, 2 | 0 << 16);
    for (uint32_t f = 0; f < frames; f++) {
        FLOATS(&out, 1, 0.5f, 2, md2_frames[f].forward, 0, 0);
        put_name(&out, md2_frames[f].name, 16);
        WORDS(&out, 0, 10 << 16, 6 << 8);
    }
    sandbox_put(box, name, zoe_buffer_bytes(&out));
}

TEST(md2_comes_into_our_space_with_its_texels)
{
    sandbox *box = sandbox_open();
    write_md2(box, "A.MD2", "");
    const zoe_model *model = sandbox_load(box, "A.MD2");
    assert_int_equal(model->technique, ZOE_VERTEX);
    assert_int_equal(model->meshes->positions.bits, 8);
    assert_has_point(model, 0, 0.05f, 0, 20, 2);
    assert_has_point(model, 0, 0.1f, 3, 0, 4);
    assert_vec3_near(first_face_normal(model), ((zoe_vec3){0, 0, 1}), 1e-6);
    assert_near(uv_near(model, (zoe_vec3){0, 20, 0}).x, 1.5 / 8, 1e-6);
    assert_near(uv_near(model, (zoe_vec3){3, 0, 0}).y, 3.5 / 4, 1e-6);
    sandbox_close(box);
}

TEST(md2_clips_come_from_frame_names_and_only_cycles_close)
{
    sandbox *box = sandbox_open();
    write_md2(box, "a.md2", "");
    const zoe_model *model = sandbox_load(box, "a.md2");
    static const char *const names[] = {"run", "pain1", "pain2", "death"};
    assert_int_equal(model->clip_count, ZOE_COUNT(names));
    for (uint32_t c = 0; c < ZOE_COUNT(names); c++)
        assert_string_equal(model->clips[c].name, names[c]);
    assert_near(model->clips[0].duration_seconds, 0.3, 1e-6);
    assert_has_point(model, 0, 0.25f, 0, 20, 1);
    assert_has_point(model, 3, 0.25f, 0, 20, 6);
    sandbox_close(box);
}

TEST(a_list_beside_the_model_replaces_the_names)
{
    sandbox *box = sandbox_open();
    write_md2(box, "a.md2", "");
    sandbox_put_text(box, "a.md2.cfg",
                     "\xef\xbb\xbf/* two\rclips */\r6 -3 0 2 // 起立 up\r\n0 3 2 1.0");
    const zoe_model *model = sandbox_load(box, "a.md2");
    assert_string_equal(model->clips[0].name, "起立 up");
    assert_has_point(model, 0, 0.25f, 0, 20, 4.5f);
    assert_has_point(model, 1, 3, 0, 20, 4);
    sandbox_put_text(box, "a.md2.cfg", "stepped");
    model = sandbox_load(box, "a.md2");
    assert_true(model->stepped && model->clip_count == 4); /* with no rows, the names still serve */
    sandbox_put_text(box, "a.md2.cfg", "0 3 0 10\n8 2 0 10\n");
    assert_contains(sandbox_refusal(box, "a.md2"), "a.md2.cfg: clip 1 runs past");
    sandbox_put_text(box, "a.md2.cfg", "\n0 3 0 7,5\n");
    assert_contains(sandbox_refusal(box, "a.md2"), "line 2: \"7,5\" is not a finite number");
    sandbox_put_text(box, "a.md2.cfg", "0 3 0 10\nO 3 0 10\n");
    assert_contains(sandbox_refusal(box, "a.md2"), "line 2: \"O\" is not a number");
    sandbox_close(box);
}

TEST(md2_skins_are_found_as_artists_leave_them)
{
    sandbox *box = sandbox_open();
    write_md2(box, "a.md2", "C:\\quake2\\models\\Skin.pcx");
    assert_int_equal(sandbox_load(box, "a.md2")->image_count, 0);
    assert_contains(box->warnings, "Skin.pcx");
    put_flat_png(box, "a2.png", ZOE_RGB(1, 0, 0));
    assert_int_equal(skin_color(sandbox_load(box, "a.md2"), 0), ZOE_RGB(1, 0, 0));
    put_flat_png(box, "SKIN.PNG", ZOE_RGB(2, 0, 0));
    assert_int_equal(skin_color(sandbox_load(box, "a.md2"), 0), ZOE_RGB(2, 0, 0));

    write_md2(box, "player/tris.md2", "");
    put_flat_png(box, "player/a_i.png", ZOE_BLACK);
    put_flat_png(box, "player/weapon.png", ZOE_BLACK);
    put_flat_png(box, "player/zed.png", ZOE_RGB(3, 0, 0));
    assert_int_equal(skin_color(sandbox_load(box, "player/tris.md2"), 0), ZOE_RGB(3, 0, 0));
    sandbox_starve_load(box, "a.md2");
    sandbox_cut_short(box, "a.md2", "a.md2");
    sandbox_close(box);
}

TEST(pcx_has_runs_padding_and_either_depth)
{
    uint8_t file[128 + 6 + 769] = {
        10, 5, 1, 8, [8] = 2, [10] = 1, [65] = 1, [66] = 4,
        /* Two rows of three and one spare; a run crosses between them. */
        [128] = 1, 0xc5, 2, 0xc1, 0xc0, 0, 12, [135 + 3] = 10, 20, 30, 40, 50, 60,
        [135 + 3 * 0xc0] = 7, 8, 9};
    zoe_arena arena = zoe_arena_create(&zoe_heap);
    zoe_error error = {0};
    zoe_image image;
    require_ok(zoe_pcx_decode((zoe_bytes){file, sizeof file}, &arena, &image, &error), error);
    const zoe_color a = ZOE_RGB(10, 20, 30), b = ZOE_RGB(40, 50, 60);
    assert_true(image.width == 3 && image.height == 2);
    assert_memory_equal(image.texels, ((zoe_color[]){a, b, b, b, b, ZOE_RGB(7, 8, 9)}),
                        6 * sizeof a);
    assert_false(zoe_pcx_decode((zoe_bytes){file, sizeof file - 4}, &arena, &image, &error));

    const uint8_t deep[] = {10, 5, 1, 8, [65] = 3, [66] = 2, [128] = 1, 0, 2, 0, 3, 0};
    require_ok(zoe_pcx_decode((zoe_bytes){deep, sizeof deep}, &arena, &image, &error), error);
    assert_int_equal(image.texels[0], ZOE_RGB(1, 2, 3));
    zoe_arena_destroy(&arena);
}

/* ---- MD3 ---- */

typedef struct tag {
    const char *name;
    float up;
    bool turned; /* a quarter turn to the left */
} tag;

/* One triangle that faces forward, with its tip 2 units up, and as far forward as its frame's
 * number. Its normals point left. */
static void write_md3(sandbox *box, const char *name, uint32_t frames, const tag *tags,
                      uint32_t count)
{
    zoe_buffer out = {&box->arena};
    const uint32_t surface = 108 + (56 + 112 * count) * frames, size = 212 + 24 * frames;
    WORDS(&out, 0x33504449, 15);
    put_name(&out, name, 64);
    WORDS(&out, 0, frames, count, 1, 0, 108, 108 + 56 * frames, surface, surface + size);
    zoe_buffer_extend(&out, 56 * (size_t)frames);
    for (uint32_t i = 0; i < frames * count; i++) {
        const float s = tags[i % count].turned, c = 1 - s;
        const uint32_t frame = i / count;
        put_name(&out, tags[i % count].name, 64);
        FLOATS(&out, (float)frame, 0, tags[i % count].up, c, s, 0, -s, c, 0, 0, 0, 1);
    }
    WORDS(&out, 0x33504449);
    put_name(&out, "Body_1", 64);
    WORDS(&out, 0, frames, 1, 3, 1, 176, 108, 188, 212, size);
    put_name(&out, "models/own.tga", 68);
    WORDS(&out, 0, 1, 2);
    FLOATS(&out, 0, 0, 0.25f, 0.75f, 1, 1);
    for (uint32_t f = 0, left = 0x4040u << 16; f < frames; f++)
        WORDS(&out, 64 * f, left, 64 * f, 128 | left, 64 * f | 64 << 16, left);
    sandbox_put(box, name, zoe_buffer_bytes(&out));
}

/* Row r starts at frame r and has two. The torso's seven rows are missing from the legs. */
static sandbox *open_player(void)
{
    sandbox *box = sandbox_open();
    write_md3(box, "Lower.md3", 19, (tag[]){{"tag_torso", 10, true}}, 1);
    write_md3(box, "UPPER.MD3", 14, (tag[]){{"tag_torso"}, {"tag_head", 20}, {"tag_weapon", 5}}, 3);
    write_md3(box, "head.md3", 1, (tag[]){{"tag_head"}}, 1);
    zoe_buffer list = {&box->arena};
    zoe_buffer_print(&list, "# 角色\r\nsex f\r\nheadoffset 0 0 -1\r\n");
    for (int r = 0; r < 25; r++)
        zoe_buffer_print(&list, "%d\t2\t0\t10\t// a comment\r\n", r);
    sandbox_put(box, "animation.cfg", zoe_buffer_bytes(&list));
    sandbox_put_text(box, "lower_blue.skin", "body,gone.tga");
    sandbox_put_text(box, "lower_default.skin",
                     "tag_torso,\r\nbody , models/players/x/legs.tga\r\n");
    put_flat_png(box, "legs.png", ZOE_RGB(1, 0, 0));
    put_flat_png(box, "own.png", ZOE_RGB(2, 0, 0));
    return box;
}

TEST(a_lone_md3_has_its_frames_normals_and_shader)
{
    sandbox *box = open_player();
    const zoe_model *model = sandbox_load(box, "UPPER.MD3");
    assert_int_equal(model->frame_count, 14);
    assert_has_point(model, 0, 2.5f / 15, 0, 2, 2.5f);
    assert_vec3_near(first_face_normal(model), ((zoe_vec3){0, 0, 1}), 1e-6);
    assert_vec3_near(zoe_shapes_at(&model->meshes->normals, 3, 0, 0), ((zoe_vec3){1, 0, 0}), 0.01);
    assert_near(uv_near(model, (zoe_vec3){0, 2, 0}).y, 0.75, 0);
    assert_int_equal(skin_color(model, 0), ZOE_RGB(2, 0, 0));
    sandbox_cut_short(box, "head.md3", "head.md3");
    sandbox_close(box);
}

TEST(lower_md3_assembles_the_player_on_its_tags)
{
    sandbox *box = open_player();
    const zoe_model *model = sandbox_load(box, "Lower.md3");
    assert_string_equal(box->warnings, "");
    assert_true(model->clip_count == 25 && model->mesh_count == 3 && model->node_count == 3);
    assert_true(skin_color(model, 0) == ZOE_RGB(1, 0, 0) &&
                skin_color(model, 1) == ZOE_RGB(2, 0, 0));

    /* Row 15 is the legs' frame 8, under the torso's frame 11. The torso's forward is our +X. */
    const uint32_t run = zoe_model_find_clip(model, "LEGS_RUN");
    assert_has_point(model, run, 0.05f, 0, 2, 8.5f);
    assert_has_point(model, run, 0.05f, 11, 12, 8.5f);
    assert_has_point(model, run, 0.05f, 11, 32, 8.5f);
    /* Row 7 is the torso's frame 7, on the legs' frame 15. */
    const uint32_t attack = zoe_model_find_clip(model, "TORSO_ATTACK");
    assert_has_point(model, attack, 0.1f, 8, 12, 15);
    assert_has_point(model, zoe_model_find_clip(model, "BOTH_DEATH2"), 0, 2, 12, 2);
    assert_has_point(model, ZOE_REST, 0, 11, 12, 15);

    zoe_actor actor;
    require(zoe_actor_create(&actor, model, &box->arena));
    zoe_actor_pose_clip(&actor, attack, 0.05f, zoe_simd_best());
    const zoe_affine weapon = zoe_actor_locator(&actor, zoe_model_find_node(model, "tag_weapon"));
    assert_vec3_near(weapon.origin, ((zoe_vec3){7.5f, 15, 15}), 1e-4);
    assert_vec3_near(weapon.z, ((zoe_vec3){1, 0, 0}), 1e-4);
    sandbox_starve_load(box, "Lower.md3");
    sandbox_close(box);
}

TEST(a_player_with_something_missing_says_what)
{
    sandbox *box = open_player();
    write_md3(box, "UPPER.MD3", 3, (tag[]){{"tag_torso"}}, 1);
    assert_int_equal(sandbox_load(box, "Lower.md3")->mesh_count, 2);
    assert_contains(box->warnings, "there is no tag_head");
    assert_contains(box->warnings, "frames that the model lacks");
    sandbox_put_text(box, "animation.cfg", "0 1 0 10\n");
    assert_contains(sandbox_refusal(box, "Lower.md3"), "has 1 rows, but a player needs 25");
    remove(sandbox_path(box, "animation.cfg"));
    assert_int_equal(sandbox_load(box, "Lower.md3")->clip_count, 1);
    assert_contains(box->warnings, "there is no animation.cfg");
    sandbox_close(box);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(md2_comes_into_our_space_with_its_texels),
        cmocka_unit_test(md2_clips_come_from_frame_names_and_only_cycles_close),
        cmocka_unit_test(a_list_beside_the_model_replaces_the_names),
        cmocka_unit_test(md2_skins_are_found_as_artists_leave_them),
        cmocka_unit_test(pcx_has_runs_padding_and_either_depth),
        cmocka_unit_test(a_lone_md3_has_its_frames_normals_and_shader),
        cmocka_unit_test(lower_md3_assembles_the_player_on_its_tags),
        cmocka_unit_test(a_player_with_something_missing_says_what),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
