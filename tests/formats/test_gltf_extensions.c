/* glTF's extensions: those that we honour, those that we may ignore, and compression. */
#include "formats/gltf/gltf.h"
#include "formats/image/image.h"
#include "tests/support/gltf_document.h"
#include "tests/support/loading.h"
#include "tests/support/poses.h"
#include "tests/support/probes.h"

#define SQUARE "'meshes':[{'primitives':[{'mode':5,'attributes':{'POSITION':0}}]}],"
#define POINTER(sampler, path)                                                                     \
    "{'sampler':" #sampler ",'target':{'path':'pointer','extensions':{'KHR_animation_pointer':{"   \
    "'pointer':'" path "'}}}}"
#define HIDDEN "'extensions':{'KHR_node_visibility':{'visible':false}}"

static const zoe_model *load(sandbox *box, const gltf_document *document, const char *members)
{
    const zoe_load file = {.bytes = document_glb(document, members)};
    return sandbox_hold(box, zoe_model_build(loaded_draft(box, &file), &box->error));
}

static zoe_box box_at(sandbox *box, const zoe_model *model, uint32_t clip, float seconds)
{
    return posed_points(model, clip, seconds, ZOE_SCALAR, &box->arena).box;
}

SANDBOX_TEST(only_extensions_that_change_the_geometry_must_be_known)
{
    assert_int_equal(loaded_sample(box, "reported/required_lights/model.gltf")->part_count, 1);
    assert_string_equal(box->warnings, "");
    const gltf_document document = document_begin(&box->arena);
    load(box, &document,
         SQUARE "'extensionsRequired':['KHR_materials_transmission'],'materials':[{"
                "'emissiveFactor':[0,1,0],'extensions':{'KHR_materials_transmission':{"
                "'transmissionFactor':1}}}]");
    assert_contains(box->warnings, "emission is left out");
    assert_contains(box->warnings, "transmission is left out");
    const zoe_load unknown = {
        .bytes = document_glb(&document, SQUARE "'extensionsRequired':['VRMX_splats']")};
    require_refusal(box, &unknown, ZOE_UNSUPPORTED, "VRMX_splats");
}

SANDBOX_TEST(a_pointer_animates_nodes_and_single_weights)
{
    const zoe_model *model = loaded_sample(box, "reported/animation_pointer/model.gltf");
    assert_near(box_at(box, model, 0, 1).max.x, 6, 1e-5);

    gltf_document document = document_begin(&box->arena);
    DOCUMENT_FLOATS(&document, 1, 0, 2);
    model = load(box, &document,
                 "'meshes':[{'primitives':[{'mode':5,'attributes':{'POSITION':0},"
                 "'targets':[{},{'POSITION':0}]}]}],'nodes':[{'mesh':0}],'animations':[{"
                 "'samplers':[{'input':1,'output':1}],'channels':[" POINTER(
                     0, "/nodes/0/weights/1") "," POINTER(0, "/materials/0/alphaCutoff") "]}]");
    assert_near(box_at(box, model, 0, 1.5f).max.x, 2.5, 1e-5);
    assert_contains(box->warnings, "/materials/0/alphaCutoff");
}

SANDBOX_TEST(instances_are_placed_within_their_node)
{
    const zoe_model *model = loaded_sample(box, "reported/gpu_instances/model.gltf");
    assert_int_equal(zoe_model_triangle_count(model), 3);
    assert_near(box_at(box, model, ZOE_REST, 0).max.x, 7, 0);

    gltf_document document = document_begin(&box->arena);
    DOCUMENT_FLOATS(&document, 3, 2, 3, 1);
    DOCUMENT_FLOATS(&document, 4, 0, 0, 1, 0);
    model = load(box, &document,
                 SQUARE "'nodes':[{'mesh':0,'translation':[10,0,0],'extensions':{"
                        "'EXT_mesh_gpu_instancing':{'attributes':{'SCALE':1,'ROTATION':2}}}}]");
    assert_vec3_near(box_at(box, model, ZOE_REST, 0).min, ((zoe_vec3){8, -3, 0}), 1e-5);
}

SANDBOX_TEST(a_hidden_node_hides_its_children_until_a_clip_shows_it)
{
    gltf_document document = document_begin(&box->arena);
    DOCUMENT_FLOATS(&document, 1, 0, 1, 2);
    const char *nodes = SQUARE "'nodes':[{'mesh':0},{'children':[2]," HIDDEN "},"
                               "{'mesh':0,'scale':[5,5,5]}]";
    assert_int_equal(load(box, &document, nodes)->part_count, 1);

    DOCUMENT_ADD(&document, 1, GLTF_UNSIGNED_BYTE, "", uint8_t, 0, 1, 0);
    const zoe_model *model =
        load(box, &document,
             zoe_format(
                 &box->arena,
                 "%s,'animations':[{'samplers':[{'input':1,'output':2,'interpolation':'STEP'}],"
                 "'channels':[" POINTER(0, "/nodes/1/extensions/KHR_node_visibility/visible") "]}]",
                 nodes));
    assert_near(box_at(box, model, ZOE_REST, 0).max.x, 1, 0);
    assert_near(box_at(box, model, 0, 0.9f).max.x, 1, 0);
    assert_near(box_at(box, model, 0, 1.9f).max.x, 5, 0);
}

SANDBOX_TEST(a_vrm_0_avatar_is_turned_to_face_front)
{
    const zoe_model *model = loaded_sample(box, "reported/vrm0_facing/model.vrm");
    const zoe_box bounds = box_at(box, model, ZOE_REST, 0);
    assert_near(bounds.max.z, 0.3, 1e-5); /* the face stands out from a body that is 0.4 deep */
    assert_near(bounds.min.z, -0.2, 1e-5);
}

/* Compression rounds positions, so the poses agree only to a thousandth of the model's size. */
static void check_compressed(sandbox *box, const char *name, bool built_in, const char *package)
{
    if (!built_in) {
        const zoe_load file = {zoe_format(&box->arena, "tests/formats/%s", name)};
        require_refusal(box, &file, ZOE_UNSUPPORTED, package);
        return;
    }
    const zoe_model *plain = loaded_sample(box, "cases/morph_then_skin/morph_then_skin.gltf");
    const zoe_model *packed = loaded_sample(box, name);
    assert_int_equal(zoe_model_triangle_count(packed), zoe_model_triangle_count(plain));
    for (int step = 0; step < 4; step++) {
        const float seconds = plain->clips->duration_seconds * (float)step / 4;
        const point_cloud cloud = posed_points(plain, 0, seconds, ZOE_SCALAR, &box->arena);
        for (uint32_t v = 0; v < cloud.count; v++)
            assert_near(distance_to_pose(packed, 0, seconds, cloud.points[v]), 0,
                        2e-3 * zoe_box_diagonal(cloud.box));
    }
}

SANDBOX_TEST(compressed_geometry_poses_like_the_original)
{
    check_compressed(box, "compressed/meshopt.glb", zoe_gltf_reads_meshopt(),
                     "libmeshoptimizer-dev");
    check_compressed(box, "compressed/draco.glb", zoe_gltf_reads_draco(), "libdraco-dev");
}

SANDBOX_TEST(a_webp_texture_is_decoded)
{
    const gltf_document document = document_begin(&box->arena);
    const zoe_load file = {
        "tests/formats/compressed/model.glb",
        document_glb(
            &document,
            SQUARE "'extensionsRequired':['EXT_texture_webp'],'images':[{'uri':'two_colors.webp'}],"
                   "'textures':[{'extensions':{'EXT_texture_webp':{'source':0}}}],'materials':[{"
                   "'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}]")};
    const zoe_draft *draft = loaded_draft(box, &file);
    require(draft->image_count == zoe_image_reads_webp());
    if (draft->image_count)
        assert_int_equal(draft->images->texels[1], ZOE_RGB(200, 100, 50));
    else
        assert_contains(box->warnings, "libwebp-dev");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandbox_test(only_extensions_that_change_the_geometry_must_be_known),
        sandbox_test(a_pointer_animates_nodes_and_single_weights),
        sandbox_test(instances_are_placed_within_their_node),
        sandbox_test(a_hidden_node_hides_its_children_until_a_clip_shows_it),
        sandbox_test(a_vrm_0_avatar_is_turned_to_face_front),
        sandbox_test(compressed_geometry_poses_like_the_original),
        sandbox_test(a_webp_texture_is_decoded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
