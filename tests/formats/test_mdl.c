/* Quake 1's MDL. */
#include "tests/support/loading.h"
#include "tests/support/probes.h"
#include "tests/support/quake_files.h"

SANDBOX_TEST(named_frames_make_a_clip)
{
    const zoe_model *model = loaded_sample(box, "reported/quake_mdl/model.mdl");
    require(model->clip_count == 1 && model->image_count == 1);
    assert_true(model->technique == ZOE_VERTEX && model->frame_count == 4);
    assert_string_equal(model->clips->name, "run");
    assert_int_equal(model->images->texels[0], ZOE_RGB(235, 235, 235));
}

SANDBOX_TEST(a_group_loops_at_its_own_times)
{
    sandbox_put(box, "a.mdl", small_mdl(&box->arena));
    const zoe_model *model = sandbox_load(box, "a.mdl");
    require(model->clip_count == 2);
    assert_string_equal(model->clips[0].name, "stand");
    assert_string_equal(model->clips[1].name, "flame");
    assert_near(model->clips[1].duration_seconds, 1, 0);
    /* Quake's X is our Z. The first vertex is 0, 1 and 2 steps of 2 along it, from 10. */
    assert_near(distance_to_pose(model, 0, 0, (zoe_vec3){20, 30, 10}), 0, 1e-4);
    assert_near(distance_to_pose(model, 1, 0.25f, (zoe_vec3){20, 30, 14}), 0, 1e-4);
    assert_near(distance_to_pose(model, 1, 0.625f, (zoe_vec3){20, 30, 13}), 0, 1e-4);
    assert_contains(box->warnings, "the skin is animated");
    sandbox_cut_short(box, "a.mdl", "a.mdl");
}

SANDBOX_TEST(a_seam_vertex_has_a_place_in_both_halves_of_the_skin)
{
    const zoe_draft *draft = loaded_draft(box, &(zoe_load){.bytes = small_mdl(&box->arena)});
    const zoe_draft_mesh *mesh = draft->meshes;
    assert_int_equal(mesh->vertex_count, 4);
    assert_near(mesh->uvs[mesh->indices[0]].x, 0.5 / 4, 0);
    assert_near(mesh->uvs[mesh->indices[3]].x, 2.5 / 4, 0);
    assert_int_equal(draft->materials->blend, ZOE_BLEND_MASK);
    assert_int_equal(zoe_color_channel(draft->images->texels[3], ZOE_ALPHA), 0);
}

SANDBOX_TEST(a_game_may_bring_its_own_palette)
{
    const uint8_t palette[768] = {[3] = 7, 8, 9};
    sandbox_put(box, "gfx/palette.lmp", (zoe_bytes){palette, sizeof palette});
    sandbox_put(box, "progs/a.mdl", small_mdl(&box->arena));
    assert_int_equal(sandbox_load(box, "progs/a.mdl")->images->texels[1], ZOE_RGB(7, 8, 9));
    sandbox_starve_load(box, "progs/a.mdl");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandbox_test(named_frames_make_a_clip),
        sandbox_test(a_group_loops_at_its_own_times),
        sandbox_test(a_seam_vertex_has_a_place_in_both_halves_of_the_skin),
        sandbox_test(a_game_may_bring_its_own_palette),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
