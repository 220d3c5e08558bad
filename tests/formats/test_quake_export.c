/* MD2 and MD3 exports, loaded again. `make exports-check` opens them in Assimp too. */
#include "assets/character.h"
#include "bake/bake.h"
#include "scene/actor.h"
#include "tests/support/check.h"
#include "tests/support/poses.h"
#include "tests/support/probes.h"
#include "tests/support/sandbox.h"

static const zoe_model *bake_character(sandbox *box, bool stepped)
{
    const zoe_model *source = sandbox_hold(box, zoe_character_create(&zoe_heap, &box->error));
    const uint32_t clips[] = {zoe_model_find_clip(source, "run"),
                              zoe_model_find_clip(source, "wave")};
    const zoe_bake_options options = {ZOE_VERTEX,
                                      {2, clips},
                                      {.frames_per_second = 7, .stepped = stepped},
                                      .simd = zoe_simd_best()};
    return sandbox_hold(box, zoe_bake(source, &options, &box->error));
}

/* A strip of triangles that drifts along Z, one unit in each of the frames. */
static zoe_draft strip_draft(uint32_t triangles, uint32_t frames)
{
    zoe_draft draft = zoe_draft_create(&zoe_heap);
    zoe_arena *arena = &draft.arena;
    const uint32_t count = triangles + 2;
    const zoe_draft_mesh mesh = {.vertex_count = count,
                                 .triangle_count = triangles,
                                 .material = ZOE_NONE,
                                 .indices = ZOE_NEW(arena, uint32_t, 3 * triangles),
                                 .positions = {frames, 0, ZOE_NEW(arena, zoe_vec3, count * frames)},
                                 .uvs = ZOE_NEW(arena, zoe_vec2, count)};
    const zoe_draft_clip clip = {"Take 001", .frame_key_count = frames,
                                 .frame_keys = ZOE_NEW(arena, zoe_frame_key, frames)};
    draft.technique = ZOE_VERTEX;
    draft.frame_count = frames;
    draft.meshes = ZOE_COPY(arena, &mesh, draft.mesh_count = 1);
    draft.parts = ZOE_COPY(arena, (&(zoe_part){0, ZOE_NONE, ZOE_NONE}), draft.part_count = 1);
    draft.clips = ZOE_COPY(arena, &clip, draft.clip_count = 1);
    require(!arena->failed);
    for (uint32_t c = 0; c < 3 * triangles; c++)
        mesh.indices[c] = c / 3 + c % 3;
    for (uint32_t f = 0; f < frames; f++) {
        clip.frame_keys[f] = (zoe_frame_key){(float)f / 30, f};
        for (uint32_t v = 0; v < count; v++)
            mesh.positions.vectors[f * count + v] =
                (zoe_vec3){(float)(v & ~1u), (float)(v % 2), (float)f};
    }
    return draft;
}

static const zoe_model *build(sandbox *box, zoe_draft *draft)
{
    const zoe_model *model = sandbox_hold(box, zoe_model_build(draft, &box->error));
    zoe_draft_destroy(draft);
    return model;
}

static const zoe_model *strip(sandbox *box, uint32_t triangles, uint32_t frames)
{
    zoe_draft draft = strip_draft(triangles, frames);
    return build(box, &draft);
}

static const zoe_model *round_trip(sandbox *box, const zoe_model *model, const char *name)
{
    sandbox_save(box, model, name, NULL);
    return sandbox_load(box, name);
}

/* `tolerance` is a share of the diagonal. */
static void assert_plays_alike(sandbox *box, const zoe_model *a, const zoe_model *b, float scale,
                               float tolerance)
{
    assert_int_equal(b->clip_count, a->clip_count);
    assert_int_equal(b->stepped, a->stepped);
    assert_int_equal(zoe_model_triangle_count(b), zoe_model_triangle_count(a));
    for (uint32_t i = 0; i < 4 * a->clip_count; i++) {
        const uint32_t c = i / 4;
        assert_string_equal(b->clips[c].name, a->clips[c].name);
        assert_near(b->clips[c].duration_seconds, a->clips[c].duration_seconds, 1e-5);
        const float seconds = 0.37f * (float)(i % 4) * a->clips[c].duration_seconds;
        const point_cloud from = posed_points(a, c, seconds, zoe_simd_best(), &box->arena);
        const point_cloud to = posed_points(b, c, seconds, zoe_simd_best(), &box->arena);
        require(from.points && to.points);
        for (uint32_t v = 0; v < from.count; v += 1 + from.count / 60) {
            float least = INFINITY;
            for (uint32_t w = 0; w < to.count; w++)
                least = zoe_min(
                    least, zoe_vec3_distance(zoe_vec3_scale(from.points[v], scale), to.points[w]));
            assert_near(least, 0, tolerance * zoe_box_diagonal(to.box));
        }
    }
}

static uint32_t word_at(zoe_bytes bytes, size_t offset)
{
    zoe_cursor in = {bytes};
    zoe_cursor_seek(&in, offset);
    return zoe_cursor_u32(&in);
}

TEST(the_character_comes_back_from_both_formats)
{
    sandbox *box = sandbox_open();
    for (int stepped = 0; stepped < 2; stepped++) {
        const zoe_model *baked = bake_character(box, stepped);
        assert_plays_alike(box, baked, round_trip(box, baked, "zoe.md2"), 1, 0.5f / 255);
        const zoe_model *back = round_trip(box, baked, "zoe.md3");
        assert_plays_alike(box, baked, back, 32, 3e-4f);

        zoe_actor before, after;
        require(zoe_actor_create(&before, baked, &box->arena) &&
                zoe_actor_create(&after, back, &box->arena));
        const float seconds = baked->clips[1].frame_keys[3].seconds + (stepped ? 0.01f : 0);
        zoe_actor_pose_clip(&before, 1, seconds, zoe_simd_best());
        zoe_actor_pose_clip(&after, 1, seconds, zoe_simd_best());
        const zoe_affine a = zoe_actor_locator(&before, zoe_model_find_node(baked, "hand.R.grip"));
        const zoe_affine b = zoe_actor_locator(&after, zoe_model_find_node(back, "hand.R.grip"));
        assert_vec3_near(b.origin, zoe_vec3_scale(a.origin, 32), stepped ? 1 : 1e-3);
        assert_vec3_near(b.x, zoe_vec3_normalize(a.x), stepped ? 0.1 : 1e-3);
    }
    sandbox_close(box);
}

TEST(md2_commands_draw_the_same_triangles)
{
    sandbox *box = sandbox_open();
    sandbox_save(box, strip(box, 5, 2), "a.md2", NULL);
    const zoe_bytes file = sandbox_get(box, "a.md2");
    assert_int_equal(word_at(file, 64), file.size);
    assert_int_equal(word_at(file, 60) + 4 * word_at(file, 36), file.size);
    zoe_cursor commands = {file, word_at(file, 60)};
    for (size_t c = 0; c < 15; c++) {
        assert_true(c % 3 || zoe_cursor_u32(&commands) == 3);
        const size_t corner = word_at(file, 52) + c / 3 * 12 + c % 3 * 2;
        const uint32_t texel =
            word_at(file, word_at(file, 48) + 4 * (word_at(file, corner + 6) & 0xffff));
        assert_near(zoe_cursor_float(&commands) * (float)word_at(file, 8), (texel & 0xffff) + 0.5,
                    1e-4);
        assert_near(zoe_cursor_float(&commands) * (float)word_at(file, 12), (texel >> 16) + 0.5,
                    1e-4);
        assert_int_equal(zoe_cursor_u32(&commands), word_at(file, corner) & 0xffff);
    }
    assert_true(zoe_cursor_u32(&commands) == 0 && commands.at == file.size);
    sandbox_close(box);
}

TEST(textures_keep_their_tint_and_repeats)
{
    sandbox *box = sandbox_open();
    zoe_draft draft = strip_draft(1, 1);
    const zoe_color texels[] = {ZOE_RGB(255, 255, 0), ZOE_RGB(0, 255, 255), ZOE_WHITE, ZOE_BLACK};
    draft.images = &(zoe_image){2, 2, texels};
    draft.materials = &(zoe_material){.color = ZOE_RGB(255, 0, 255)};
    draft.image_count = draft.material_count = 1;
    draft.meshes->material = 0;
    memcpy(draft.meshes->uvs, (zoe_vec2[]){{-0.75f, 0.25f}, {2.75f, 1.25f}, {0.25f, 0.75f}},
           3 * sizeof(zoe_vec2));
    const zoe_model *model = build(box, &draft);
    const zoe_vec3 places[] = {{0, 0, 0}, {0, 1, 0}, {2, 0, 0}};
    const zoe_color expected[] = {ZOE_RGB(255, 0, 0), ZOE_RGB(0, 0, 255), ZOE_RGB(255, 0, 255)};
    for (int i = 0; i < 6; i++) {
        const zoe_model *back = round_trip(box, model, i < 3 ? "a.md2" : "a.md3");
        const zoe_vec2 uv = uv_near(back, zoe_vec3_scale(places[i % 3], i < 3 ? 1 : 32));
        const zoe_image *image = back->images;
        assert_int_equal(zoe_image_at(image,
                                      (uint32_t)((uv.x - floorf(uv.x)) * (float)image->width),
                                      (uint32_t)((uv.y - floorf(uv.y)) * (float)image->height)),
                         expected[i % 3]);
        assert_vec3_near(first_face_normal(back), first_face_normal(model), 1e-3);
    }
    sandbox_starve_save(box, model, "a.md2", NULL);
    sandbox_starve_save(box, model, "a.md3", NULL);
    sandbox_close(box);
}

TEST(uneven_frame_keys_and_a_moving_part_are_sampled)
{
    sandbox *box = sandbox_open();
    zoe_draft draft = strip_draft(4, 3);
    draft.clips->frame_keys[2].seconds = 4.0f / 30;
    draft.nodes = &(zoe_node){"carrier", ZOE_NONE, {{1, 2, 3}, ZOE_QUAT_IDENTITY, {1, 1, 1}}};
    draft.node_count = 1;
    draft.parts->node = 0;
    const zoe_model *model = build(box, &draft), *back = round_trip(box, model, "a.md2");
    assert_int_equal(back->frame_count, 5);
    assert_plays_alike(box, model, back, 1, 0.5f / 255);
    sandbox_close(box);
}

TEST(md3_is_split_and_shrunk_to_what_the_engine_takes)
{
    sandbox *box = sandbox_open();
    const zoe_model *model = strip(box, 2500, 2), *back = round_trip(box, model, "a.md3");
    assert_int_equal(back->mesh_count, 3);
    for (uint32_t m = 0; m < back->mesh_count; m++)
        assert_in_range(back->meshes[m].vertex_count, 3, 999);
    assert_plays_alike(box, model, back, 1.0f / 8, 1e-4f);
    const zoe_bytes first = sandbox_get(box, "a.md3");
    sandbox_save(box, model, "a.md3", NULL);
    assert_contains(box->warnings, "scaled by 0.125");
    assert_memory_equal(sandbox_get(box, "a.md3").data, first.data, first.size);
    sandbox_close(box);
}

TEST(a_model_past_a_limit_is_refused_with_the_remedy)
{
    static const struct {
        const char *name, *words;
        uint32_t triangles, frames;
    } cases[] = {{"a.md2", "4096 triangles", 4097, 1}, {"a.md2", "2000 vertices", 1999, 1},
                 {"a.md2", "512 frames", 1, 513},      {"a.md2", "up to 2097152 bytes", 1100, 500},
                 {"a.md3", "1024 frames", 1, 1025},    {"a.md3", "32 surfaces", 32000, 1}};
    sandbox *box = sandbox_open();
    for (size_t i = 0; i < ZOE_COUNT(cases); i++) {
        const zoe_model *model = strip(box, cases[i].triangles, cases[i].frames);
        assert_false(
            zoe_save_to_files(model, cases[i].name, NULL, &(zoe_files){&box->arena}, &box->error));
        assert_int_equal(box->error.cause, ZOE_PAST_LIMIT);
        assert_contains(box->error.message, cases[i].words);
    }
    sandbox_close(box);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_character_comes_back_from_both_formats),
        cmocka_unit_test(md2_commands_draw_the_same_triangles),
        cmocka_unit_test(textures_keep_their_tint_and_repeats),
        cmocka_unit_test(uneven_frame_keys_and_a_moving_part_are_sampled),
        cmocka_unit_test(md3_is_split_and_shrunk_to_what_the_engine_takes),
        cmocka_unit_test(a_model_past_a_limit_is_refused_with_the_remedy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
