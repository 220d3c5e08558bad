/* Numbered OBJ files as per-vertex animation. */
#include "anim/mix.h"
#include "tests/support/check.h"
#include "tests/support/probes.h"
#include "tests/support/sandbox.h"

/* A textured quad in the XY plane at depth `z`, and a plain triangle by negative indices. */
static void write_frame(sandbox *box, const char *name, int z)
{
    sandbox_put_text(box, name,
                     zoe_format(&box->arena,
                                "\xef\xbb\xbf# a frame\r\nmtllib my walk.mtl\r\no 身体\r\n"
                                "v 0 0 %d\rv 1 0 %d # two\nv\t1 \\\n 1 %d\r\nv 0 1e0 %d 1 0 0\r\n"
                                "vt 0.25 0.125\r\nvn 0 %d 4\r\nusemtl skin #1\r\ns off\r\n"
                                "f 1/1/1 2/1/1 3/1/1 4/1/1\r\nusemtl glass\r\nf -1//1 -2//1 -3//1",
                                z, z, z, z, z));
}

static sandbox *open_sequence(void)
{
    sandbox *box = sandbox_open();
    write_frame(box, "walk_8.obj", 0);
    write_frame(box, "walk_10.OBJ", 3);
    write_frame(box, "walk_14.obj", 9);
    write_frame(box, "walker_9.obj", 100);
    sandbox_put_text(
        box, "my walk.mtl",
        "newmtl unused\nKd spectral x\nnewmtl skin #1\nKd 0 0 0\n"
        "map_Kd -s 1 1 1 -clamp on C:\\art\\My Skin.png\nnewmtl glass\nd 0.2\nKd 1 0 1\n");
    sandbox_put_png(box, "my skin.png", &(zoe_image){1, 1, &(zoe_color){ZOE_RGB(1, 2, 3)}});
    return box;
}

TEST(any_frame_opens_the_sequence_in_the_order_and_pace_of_its_numbers)
{
    sandbox *box = open_sequence();
    const zoe_model *model = sandbox_load(box, "walk_10.OBJ");
    assert_true(model->technique == ZOE_VERTEX && model->frame_count == 3);
    assert_string_equal(model->clips->name, "walk");
    assert_near(model->clips->duration_seconds, 8.0 / 24, 1e-6);
    assert_near(distance_to_pose(model, 0, 1.0f / 24, (zoe_vec3){1, 1, 1.5f}), 0, 1e-5);
    assert_near(distance_to_pose(model, 0, 4.0f / 24, (zoe_vec3){1, 1, 6}), 0, 1e-5);
    assert_vec3_near(zoe_shapes_at(&model->meshes->normals, 4, 0, 0), ((zoe_vec3){0, 0.6f, 0.8f}),
                     1e-6);
    assert_near(distance_to_pose(model, ZOE_REST, 0, (zoe_vec3){1, 1, 3}), 0, 0);
    assert_contains(box->warnings,
                    "playing 3 numbered files as frames, with walk_10.OBJ as the rest");
    sandbox_starve_load(box, "walk_10.OBJ");
    sandbox_close(box);
}

TEST(faces_materials_and_colours_are_read)
{
    sandbox *box = open_sequence();
    box->options.importer = "/nonexistent"; /* or a lone file would go to Assimp */
    const zoe_model *model = sandbox_load(box, "walker_9.obj");
    assert_true(model->frame_count == 1 && model->mesh_count == 2);
    assert_int_equal(zoe_model_triangle_count(model), 3);
    assert_vec3_near(first_face_normal(model), ((zoe_vec3){0, 0, 1}), 1e-6);
    assert_near(uv_near(model, (zoe_vec3){0}).y, 0.875, 0);
    assert_true(model->materials[0].color == ZOE_WHITE && model->materials[0].image == 0);
    assert_int_equal(model->materials[1].color, ZOE_RGBA(255, 0, 255, 51));
    assert_int_equal(model->materials[1].blend, ZOE_BLEND_ALPHA);
    assert_int_equal(model->meshes[1].colors[zoe_index_at(model->meshes[1].indices, 0)],
                     ZOE_RGB(255, 0, 0));
    sandbox_close(box);
}

TEST(a_neighbour_that_does_not_match_is_left_out_with_the_reason)
{
    static const char *const cases[][2] = {
        {"v 0 0 0\nv 1,5 0 0", "walk_14.obj: line 2: \"1,5\" is not a finite number; write"},
        {"v 0 0 nan", "\"nan\" is not a finite number"},
        {"v 0 0", "a number is missing"},
        {"v 0 0 0\nf 1 1 2", "line 2: the corner \"2\""},
        {"v 0 0 0\nf 1 1/1 1", "the corner \"1/1\""},
        {"v 0 0 0\nf 1 1", "three corners"},
        {"v 0 0 0", "no faces"},
        {"v 0 0 0\nf 1 1 1", "walk_14.obj: it has 1 vertices and 1 triangles, not 4 and 3"},
        {"\xff\xfev", "UTF-16"}};
    sandbox *box = open_sequence();
    for (size_t i = 0; i < ZOE_COUNT(cases); i++) {
        sandbox_put_text(box, "walk_14.obj", cases[i][0]);
        assert_int_equal(sandbox_load(box, "walk_8.obj")->frame_count, 2);
        assert_contains(box->warnings, cases[i][1]);
    }
    write_frame(box, "walk_14.obj", 0);
    write_frame(box, "walk_014.obj", 0);
    assert_int_equal(sandbox_load(box, "walk_8.obj")->frame_count, 3);
    assert_contains(box->warnings, "already a frame 14");
    sandbox_close(box);
}

TEST(numbered_props_of_different_shapes_open_alone)
{
    sandbox *box = sandbox_open();
    box->options.importer = "/nonexistent";
    sandbox_put_text(box, "crate1.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nf 1 2 4 3\n");
    sandbox_put_text(box, "crate2.obj", "v 0 0 0\nv 5 0 0\nv 0 5 0\nf 1 2 3\n");
    const zoe_model *model = sandbox_load(box, "crate2.obj");
    assert_true(model->clip_count == 0 && !box->warnings[0]);
    assert_near(distance_to_pose(model, ZOE_REST, 0, (zoe_vec3){5, 0, 0}), 0, 0);
    sandbox_put_text(box, "crate2.obj", "v 0 0 0\nv 1,5 0 0");
    assert_contains(sandbox_refusal(box, "crate2.obj"), "line 2");
    sandbox_close(box);
}

TEST(transparency_and_quoted_map_names_are_honoured)
{
    sandbox *box = open_sequence();
    sandbox_put_png(box, "holes.png", &(zoe_image){2, 1, (zoe_color[]){ZOE_BLACK, ZOE_WHITE}});
    sandbox_put_text(box, "my walk.mtl",
                     "newmtl skin #1\nd 1\nTr 0.5\nmap_Kd \"My Skin.png\"\nmap_d holes.png\n"
                     "newmtl glass\nTr 0.8\n");
    const zoe_model *model = sandbox_load(box, "walk_8.obj");
    require(model->image_count == 1 && model->images->width == 2);
    assert_int_equal(model->images->texels[0], ZOE_RGBA(1, 2, 3, 0));
    assert_int_equal(model->images->texels[1], ZOE_RGB(1, 2, 3));
    assert_true(model->materials[0].blend == ZOE_BLEND_MASK &&
                model->materials[0].color == ZOE_WHITE);
    assert_int_equal(model->materials[1].color, ZOE_RGBA(255, 255, 255, 51));
    sandbox_starve_load(box, "walk_8.obj");
    sandbox_close(box);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_frame_opens_the_sequence_in_the_order_and_pace_of_its_numbers),
        cmocka_unit_test(faces_materials_and_colours_are_read),
        cmocka_unit_test(a_neighbour_that_does_not_match_is_left_out_with_the_reason),
        cmocka_unit_test(numbered_props_of_different_shapes_open_alone),
        cmocka_unit_test(transparency_and_quoted_map_names_are_honoured),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
