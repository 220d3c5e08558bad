/* Opens our MD2 and MD3 of the built-in character in a reader that is not ours. */
#include "assets/character.h"
#include "bake/bake.h"
#include "tests/support/check.h"
#include "tests/support/poses.h"
#include "tests/support/sandbox.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

static const zoe_model *export_run(sandbox *box, const char *name)
{
    const zoe_model *source = sandbox_hold(box, zoe_character_create(&zoe_heap, &box->error));
    const uint32_t run = zoe_model_find_clip(source, "run");
    const zoe_bake_options options = {ZOE_VERTEX, {1, &run}, {.bits = 16}};
    const zoe_model *baked = sandbox_hold(box, zoe_bake(source, &options, &box->error));
    sandbox_save(box, baked, name, NULL);
    return baked;
}

/* Assimp leaves vertices in Quake's space, but turns the triangles counter-clockwise. */
static zoe_vec3 ours(struct aiVector3D v, float scale)
{
    return zoe_vec3_scale((zoe_vec3){v.y, v.z, v.x}, 1 / scale);
}

static void check_mesh(const struct aiMesh *mesh, const point_cloud *pose, float scale,
                       float tolerance)
{
    for (unsigned v = 0; v < mesh->mNumVertices; v++) {
        float least = INFINITY;
        for (uint32_t p = 0; p < pose->count; p++)
            least =
                zoe_min(least, zoe_vec3_distance(ours(mesh->mVertices[v], scale), pose->points[p]));
        assert_near(least, 0, tolerance * zoe_box_diagonal(pose->box));
    }
    /* Stored normals agree with the faces only if they and the winding are both right. */
    float agreement = 0;
    for (unsigned f = 0; f < mesh->mNumFaces; f++) {
        const unsigned *corners = mesh->mFaces[f].mIndices;
        const zoe_vec3 a = ours(mesh->mVertices[corners[0]], 1);
        const zoe_vec3 face = zoe_vec3_cross(zoe_vec3_sub(ours(mesh->mVertices[corners[1]], 1), a),
                                             zoe_vec3_sub(ours(mesh->mVertices[corners[2]], 1), a));
        agreement += zoe_vec3_dot(zoe_vec3_normalize(face), ours(mesh->mNormals[corners[0]], 1));
    }
    assert_near(agreement / (float)mesh->mNumFaces, 1, 0.3);
    assert_non_null(mesh->mTextureCoords[0]);
}

static void check_frame(sandbox *box, const zoe_model *model, const char *name, int frame,
                        float scale, float tolerance)
{
    struct aiPropertyStore *properties = aiCreatePropertyStore();
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_GLOBAL_KEYFRAME, frame);
    const struct aiScene *scene = aiImportFileExWithProperties(
        sandbox_path(box, name), aiProcess_ValidateDataStructure, NULL, properties);
    aiReleasePropertyStore(properties);
    if (!scene)
        stop_test("%s", aiGetErrorString());
    const point_cloud pose = posed_points(model, 0, model->clips->frame_keys[frame].seconds,
                                          zoe_simd_best(), &box->arena);
    uint32_t triangles = 0;
    for (unsigned m = 0; m < scene->mNumMeshes; m++) {
        check_mesh(scene->mMeshes[m], &pose, scale, tolerance);
        triangles += scene->mMeshes[m]->mNumFaces;
    }
    assert_int_equal(triangles, zoe_model_triangle_count(model));
    aiReleaseImport(scene);
}

TEST(assimp_reads_each_frame_of_our_md2)
{
    sandbox *box = sandbox_open();
    const zoe_model *model = export_run(box, "zoe.md2");
    for (uint32_t frame = 0; frame + 1 < model->clips->frame_key_count; frame++)
        check_frame(box, model, "zoe.md2", (int)frame, 1, 0.5f / 255);
    sandbox_close(box);
}

/* Of an MD3 it reads only the first. */
TEST(assimp_reads_our_md3)
{
    sandbox *box = sandbox_open();
    check_frame(box, export_run(box, "zoe.md3"), "zoe.md3", 0, 32, 3e-4f);
    sandbox_close(box);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(assimp_reads_each_frame_of_our_md2),
        cmocka_unit_test(assimp_reads_our_md3),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
