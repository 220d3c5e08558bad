/* Writing packs, and playing them in place or loaded. */
#include "assets/character.h"
#include "bake/bake.h"
#include "tests/pack/fixtures.h"
#include "tests/support/poses.h"
#include "tests/support/sandbox.h"

static zoe_bytes pack_of(const zoe_model *model)
{
    zoe_error error = {0};
    zoe_buffer out = {&arena};
    require_ok(zoe_pack_write(model, &out, &error), error);
    return zoe_buffer_bytes(&out);
}

static zoe_picture render_in_look(const zoe_model *model, const zoe_look *look)
{
    zoe_error error = {0};
    zoe_actor actor;
    require(zoe_actor_create(&actor, model, &arena));
    zoe_actor_pose_clip(&actor, 0, 0.3f, zoe_simd_best());
    zoe_scene scene = {.camera = zoe_camera_orbit((zoe_vec3){0, 0.7f, 0}, 2.5f, 0.5f, 0.2f, 1.5f),
                       .actor_count = 1,
                       .actors = &actor};
    zoe_look_apply(look, NULL, 2.5f, &scene);
    zoe_renderer *renderer = zoe_renderer_create(&zoe_heap, NULL, zoe_simd_best());
    const zoe_picture picture = zoe_picture_create(&arena, 48, 48);
    require_ok(zoe_render(renderer, &scene, &picture, &error), error);
    zoe_renderer_destroy(renderer);
    uint32_t covered = 0;
    for (int32_t i = 0; i < picture.width * picture.height; i++)
        covered += ((const zoe_color *)picture.pixels)[i] != scene.sky_top;
    assert_in_range(covered, 100, 1500);
    return picture;
}

static void check_round_trip(sandbox *box, const zoe_model *model)
{
    sandbox_save(box, model, "hero.zoe", NULL);
    const zoe_bytes file = sandbox_get(box, "hero.zoe");
    const zoe_cost cost = zoe_backend_for(model->technique)->cost(model);
    assert_int_equal(zoe_cost_bytes(cost) + cost.textures, file.size);

    const zoe_model *loaded = sandbox_load(box, "hero.zoe");
    const zoe_bytes again = pack_of(loaded);
    assert_int_equal(again.size, file.size);
    assert_memory_equal(again.data, file.data, file.size);
    for (size_t i = 0; i < ZOE_LOOK_COUNT; i++) {
        const zoe_picture before = render_in_look(model, &zoe_looks[i]);
        assert_memory_equal(before.pixels, render_in_look(loaded, &zoe_looks[i]).pixels,
                            before.pitch * (size_t)before.height);
    }
}

TEST(a_pack_costs_what_was_said_and_draws_like_its_model_in_every_look)
{
    sandbox *box = sandbox_open();
    const zoe_model *source = sandbox_hold(box, zoe_character_create(&zoe_heap, &box->error));
    const uint32_t run = zoe_model_find_clip(source, "run");
    for (zoe_technique technique = 0; technique < ZOE_TECHNIQUE_COUNT; technique++) {
        const zoe_bake_options options = {
            .technique = technique,
            .clips = {1, &run},
            .choices = {.frames_per_second = 5, .directions = 4, .height = 32},
            .simd = zoe_simd_best()};
        check_round_trip(box, sandbox_hold(box, zoe_bake(source, &options, &box->error)));
    }
    sandbox_close(box);
}

static bool lies_in(zoe_bytes bytes, const void *piece)
{
    return (uintptr_t)piece - (uintptr_t)bytes.data < bytes.size;
}

TEST(opening_copies_nothing_and_takes_exactly_the_memory_that_it_said)
{
    for (zoe_technique technique = 0; technique < ZOE_TECHNIQUE_COUNT; technique++) {
        zoe_error error = {0};
        const zoe_bytes pack = fixture(technique);
        const size_t bytes = zoe_arena_overhead() + zoe_pack_memory_needed(pack.data, pack.size);
        zoe_arena less = zoe_arena_fixed(ZOE_TAKE(&arena, char, bytes - 1), bytes - 1);
        assert_null(zoe_pack_open(pack.data, pack.size, &less, &error));
        assert_int_equal(error.cause, ZOE_NO_MEMORY);

        zoe_arena enough = zoe_arena_fixed(ZOE_TAKE(&arena, char, bytes), bytes);
        const zoe_model *model = zoe_pack_open(pack.data, pack.size, &enough, &error);
        require_ok(model, error);
        assert_true(lies_in(pack, model->clips->name) && lies_in(pack, model->clips->tracks));
        assert_true(lies_in(pack, technique == ZOE_SPRITE ? model->images->indices
                                                          : model->meshes->positions.planes));
    }
}

TEST(a_pack_loads_as_a_draft_that_keeps_no_pointer_into_the_file)
{
    for (zoe_technique technique = ZOE_RIGID; technique < ZOE_TECHNIQUE_COUNT; technique++) {
        zoe_error error = {0};
        zoe_draft draft = zoe_draft_create(&zoe_heap);
        const zoe_bytes pack = fixture(technique);
        uint8_t *odd = ZOE_TAKE(&arena, uint8_t, pack.size + 1) + 1;
        memcpy(odd, pack.data, pack.size);
        require_ok(zoe_load_draft(&(zoe_load){.bytes = {odd, pack.size}}, &draft, &error), error);
        memset(odd, 0, pack.size);
        zoe_model *built = zoe_model_build(&draft, &error);
        zoe_draft_destroy(&draft);
        const zoe_model *opened = zoe_pack_open(pack.data, pack.size, &arena, &error);
        require_ok(built && opened && poses_alike(built, opened, &error), error);
        zoe_model_destroy(built);
    }
}

TEST(any_allocation_may_fail)
{
    sandbox *box = sandbox_open();
    sandbox_put(box, "part.zoe", fixture(ZOE_RIGID));
    sandbox_starve_load(box, "part.zoe");
    sandbox_starve_save(box, sandbox_load(box, "part.zoe"), "part.h", NULL);
    sandbox_close(box);
}

static const char *header_for(const char *path)
{
    zoe_error error = {0};
    zoe_buffer out = {&arena};
    const zoe_bytes pack = fixture(ZOE_VERTEX);
    require_ok(zoe_pack_write_c(pack, ZOE_VERTEX, path, &out, &error), error);
    return (const char *)out.data;
}

TEST(the_c_array_is_aligned_and_holds_the_same_bytes)
{
    const zoe_bytes pack = fixture(ZOE_VERTEX);
    const char *text = header_for("hero.h");
    assert_contains(text, "alignas(4) static const unsigned char hero_pack[");
    char *at = strchr(text, '{');
    for (size_t i = 0; i < pack.size; i++)
        assert_int_equal(strtoul(at + 1, &at, 16), pack.data[i]);
    assert_string_equal(at, ",\n};\n\n#endif\n");
}

TEST(any_file_name_gives_a_plain_identifier)
{
    static const char *const names[][2] = {
        {"art.v2/Sir Robin-2.final.h", " Sir_Robin_2_final_pack["},
        {"3d.h", " model_3d_pack["},
        {"int.h", " int_pack["},
        {"__x__.h", " x_pack["},
        {".h", " model_pack["},
        {"\xe5\x8b\x87.h", " model_pack["},
        {"a*\n#error \"%s\\.h", " a_error_s_pack["},
    };
    for (size_t i = 0; i < ZOE_COUNT(names); i++) {
        const char *text = header_for(names[i][0]);
        assert_contains(text, names[i][1]);
        assert_null(strstr(text, "#error"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pack_costs_what_was_said_and_draws_like_its_model_in_every_look),
        cmocka_unit_test(opening_copies_nothing_and_takes_exactly_the_memory_that_it_said),
        cmocka_unit_test(a_pack_loads_as_a_draft_that_keeps_no_pointer_into_the_file),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(the_c_array_is_aligned_and_holds_the_same_bytes),
        cmocka_unit_test(any_file_name_gives_a_plain_identifier),
    };
    return cmocka_run_group_tests(tests, open_arena, close_arena);
}
