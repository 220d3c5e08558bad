/* zoetrope-import, and how its failures reach the user. */
#include "formats/fbx_binds.h"
#include "tests/support/loading.h"
#include "tests/support/poses.h"
#include "tests/support/samples.h"

#include <sys/stat.h>
#include <unistd.h>

/* Skips the test where Assimp is missing. */
static zoe_load through_assimp(sandbox *box, const char *path)
{
    const char *build = getenv("ZOE_BUILD");
    const char *program = zoe_format(&box->arena, "%s/zoetrope-import", build ? build : "build");
    if (access(program, X_OK) != 0)
        skip();
    return (zoe_load){path, .options.importer = program};
}

static zoe_load through_script(sandbox *box, const char *script)
{
    const char *program =
        placed_text(box, "mock", zoe_format(&box->arena, "#!/bin/sh\n%s\n", script));
    require(chmod(program, 0700) == 0);
    return (zoe_load){placed_text(box, "hero.fbx", "?"), .options.importer = program};
}

static void note_path(void *list, const char *path)
{
    zoe_buffer_print(list, "%s\n", path);
}

SANDBOX_TEST(a_z_up_fbx_poses_as_it_did_in_blender)
{
    zoe_load file = through_assimp(box, "tests/formats/imported/StubZup.fbx");
    zoe_model *model = zoe_load_model(&file, &zoe_heap, &box->error);
    require_ok(model && matches_reference(model, "tests/formats/imported/Stub", &(pose_tally){0},
                                          &box->error),
               box->error);
    assert_true(model->image_count == 1 && model->weight_count == 1);
    assert_true(zoe_model_vertex_count(model) < 3 * zoe_model_triangle_count(model));
    zoe_model_destroy(model);
}

SANDBOX_TEST(a_lone_obj_finds_its_files_and_no_shell_sees_its_name)
{
    zoe_buffer opened = {&box->arena};
    zoe_load file = through_assimp(
        box, placed_text(box, "模 型/-a 'b' $c;.OBJ",
                         "\xef\xbb\xbfmtllib C:\\art\\Paint.mtl\r\nusemtl red\r\nv 0 0 0\r\n"
                         "v 1 0 0\r\nv 0 1 0\r\nvt 0 0.25\r\nf 1/1 2/1 3/1\r\n"));
    file.options.opened = note_path;
    file.options.user = &opened;
    placed_text(box, "模 型/paint.MTL", "newmtl red\nmap_Kd maps\\red.ppm \n");
    const char *texture = placed_text(box, "模 型/Maps/Red.ppm", "P6 1 1 255 abc");
    const zoe_draft *draft = loaded_draft(box, &file);
    require(draft->image_count == 1);
    assert_int_equal(draft->images->texels[0], ZOE_RGB('a', 'b', 'c'));
    assert_near(draft->meshes->uvs->y, 0.75, 0);
    assert_contains((char *)opened.data, texture);
}

SANDBOX_TEST(a_lone_obj_says_what_is_wrong_with_its_files)
{
    const zoe_load file = through_assimp(
        box, placed_text(box, "a.obj", "mtllib b.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"));
    loaded_draft(box, &file);
    assert_contains(box->warnings, "cannot find \"b.mtl\"");
    const zoe_bytes wide = {(const uint8_t *)"\xff\xfe#\0 \0w\0i\0d\0e\0 \0t\0\n\0", 20};
    placed(box, "b.mtl", wide);
    require_refusal(box, &file, ZOE_BAD_INPUT, "b.mtl: the text is UTF-16");
    placed(box, "a.obj", wide);
    require_refusal(box, &file, ZOE_BAD_INPUT, "a.obj: the text is UTF-16");
}

SANDBOX_TEST(an_smd_stands_upright)
{
    const zoe_load file = through_assimp(
        box, placed_text(box, "flag.smd",
                         "version 1\nnodes\n0 \"root\" -1\nend\nskeleton\ntime 0\n"
                         "0 0 0 0 0 0 0\nend\ntriangles\ncloth.bmp\n0 0 0 0 0 -1 0 0 0\n"
                         "0 1 0 0 0 -1 0 0 0\n0 0 0 5 0 -1 0 0 0\nend\n"));
    zoe_model *model = zoe_model_build(loaded_draft(box, &file), &box->error);
    require_ok(model, box->error);
    const point_cloud cloud = posed_points(model, ZOE_REST, 0, ZOE_SCALAR, &box->arena);
    assert_vec3_near(cloud.box.max, ((zoe_vec3){1, 5, 0}), 1e-5);
    assert_contains(box->warnings, "cloth.bmp");
    zoe_model_destroy(model);
}

SANDBOX_TEST(assimps_refusal_is_passed_on)
{
    const zoe_load file = through_assimp(box, placed_text(box, "face.dae", "<COLLADA><morph"));
    require_refusal(box, &file, ZOE_BAD_INPUT, "face.dae: Assimp cannot read a DAE with morph");
}

SANDBOX_TEST(a_missing_importer_names_the_package)
{
    zoe_load file = through_script(box, "exit 127");
    require_refusal(box, &file, ZOE_UNSUPPORTED, "libassimp-dev");
    file.options.importer = sandbox_path(box, "absent");
    require_refusal(box, &file, ZOE_UNSUPPORTED, "libassimp-dev");
    file.bytes = text_bytes("?");
    require_refusal(box, &file, ZOE_UNSUPPORTED, "only from a file");
}

SANDBOX_TEST(an_importer_that_crashes_or_babbles_gives_one_line)
{
    const char *const cases[][2] = {
        {"ulimit -c 0; kill -SEGV $$", "hero.fbx: Assimp crashed on this file"},
        {"exit 0", "gave no reason"},
        {"echo nonsense", "the GLB from zoetrope-import"},
        {"yes | head -c 200000 >&2; echo 'error: the last word' >&2; exit 1", ": the last word"},
    };
    for (size_t i = 0; i < ZOE_COUNT(cases); i++) {
        const zoe_load file = through_script(box, cases[i][0]);
        require_refusal(box, &file, ZOE_BAD_INPUT, cases[i][1]);
    }
}

SANDBOX_TEST(an_fbx_whose_mesh_moved_after_binding_poses_as_in_blender)
{
    box->options = through_assimp(box, NULL).options;
    require_ok(matches_reference(loaded_sample(box, "imported/StubPivot.fbx"),
                                 "tests/formats/imported/StubPivot", &(pose_tally){0}, &box->error),
               box->error);
}

SANDBOX_TEST(an_fbx_opacity_map_cuts_out_the_texture)
{
    box->options = through_assimp(box, NULL).options;
    for (int i = 0; i < 2; i++) {
        const zoe_model *model = loaded_sample(box, i ? "reported/fbx_opacity/in_alpha.fbx"
                                                      : "reported/fbx_opacity/own_map.fbx");
        const zoe_material *material = &model->materials[model->meshes->material];
        require(model->image_count == 1 && material->blend == ZOE_BLEND_MASK);
        assert_int_equal(zoe_color_channel(zoe_image_at(model->images, 0, 0), ZOE_ALPHA), 0);
        assert_int_equal(zoe_color_channel(zoe_image_at(model->images, 8, 8), ZOE_ALPHA), 255);
    }
}

/* Assimp's own test model, from the package assimp-testmodels, is a man who stands upright. */
SANDBOX_TEST(a_half_life_model_stands_and_faces_front)
{
    const zoe_load file = through_assimp(box, "/usr/share/assimp/models/MDL/MDL (HL1)/man.mdl");
    if (access(file.path, R_OK) != 0)
        skip();
    const zoe_model *model = sandbox_hold(box, zoe_load_model(&file, &zoe_heap, &box->error));
    const zoe_vec3 size =
        zoe_box_size(posed_points(model, ZOE_REST, 0, ZOE_SCALAR, &box->arena).box);
    assert_true(size.y > 2 * size.x && size.x > 1.5f * size.z);
}

SANDBOX_TEST(a_text_fbx_gives_its_bind_matrices_by_mesh_and_bone)
{
    const zoe_source source = {.bytes = text_bytes(TEXT_FBX), .scratch = &box->arena};
    zoe_fbx_binds binds;
    require(zoe_fbx_read_binds(&source, &binds));
    const zoe_affine *matrix = zoe_fbx_find_bind(&binds, "Body", "rig:hips");
    require(matrix);
    assert_vec3_near(matrix->origin, ((zoe_vec3){4, 5, -6}), 0);
    assert_null(zoe_fbx_find_bind(&binds, "rig:hips", "Body"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandbox_test(a_z_up_fbx_poses_as_it_did_in_blender),
        sandbox_test(a_lone_obj_finds_its_files_and_no_shell_sees_its_name),
        sandbox_test(a_lone_obj_says_what_is_wrong_with_its_files),
        sandbox_test(an_smd_stands_upright),
        sandbox_test(assimps_refusal_is_passed_on),
        sandbox_test(a_missing_importer_names_the_package),
        sandbox_test(an_importer_that_crashes_or_babbles_gives_one_line),
        sandbox_test(an_fbx_whose_mesh_moved_after_binding_poses_as_in_blender),
        sandbox_test(an_fbx_opacity_map_cuts_out_the_texture),
        sandbox_test(a_half_life_model_stands_and_faces_front),
        sandbox_test(a_text_fbx_gives_its_bind_matrices_by_mesh_and_bone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
