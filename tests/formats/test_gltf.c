/* Reading glTF. Poses are checked against the references in cases/. */
#include "formats/io/folder.h"
#include "tests/support/gltf_document.h"
#include "tests/support/loading.h"
#include "tests/support/poses.h"

#include <unistd.h>

/* The square as a strip, with further attributes and members. */
#define SQUARE(attributes, more)                                                                   \
    "'meshes':[{'primitives':[{" more "'mode':5,'attributes':{" attributes "'POSITION':0}}]}]"

static const zoe_draft *load(sandbox *box, const gltf_document *document, const char *members)
{
    return loaded_draft(box, &(zoe_load){.bytes = document_glb(document, members)});
}

static zoe_vec3 corner(const zoe_draft_mesh *mesh, uint32_t i)
{
    return mesh->positions.vectors[mesh->indices[i]];
}

SANDBOX_TEST(every_case_poses_like_its_reference)
{
    zoe_folder cases;
    pose_tally tally = {0};
    require(zoe_folder_beside("tests/formats/cases/", &box->arena, &cases));
    for (size_t i = 0; i < cases.count; i++) {
        const char *name = cases.names[i];
        if (name[0] == '.')
            continue;
        const char *stem = zoe_format(&box->arena, "tests/formats/cases/%s/%s", name, name);
        const zoe_load file = {zoe_format(&box->arena, "%s.gltf", stem)};
        zoe_model *model = zoe_load_model(&file, &zoe_heap, &box->error);
        if (!model || !matches_reference(model, stem, &tally, &box->error))
            stop_test("%s: %s", name, box->error.message);
        zoe_model_destroy(model);
    }
    assert_true(tally.rows > 1000);
}

SANDBOX_TEST(strips_and_fans_face_one_way_and_get_flat_normals)
{
    gltf_document document = document_begin(&box->arena);
    DOCUMENT_ADD(&document, 1, GLTF_UNSIGNED_SHORT, "", uint16_t, 0, 1, 3, 2);
    const zoe_draft *draft = load(box, &document,
                                  "'meshes':[{'primitives':[{'mode':5,'attributes':{'POSITION':0}},"
                                  "{'mode':1,'attributes':{'POSITION':0}},"
                                  "{'mode':6,'indices':1,'attributes':{'POSITION':0}}]}]");
    assert_int_equal(draft->part_count, 2);
    assert_contains(box->warnings, "lines are left out");
    for (const zoe_draft_mesh *mesh = draft->meshes; mesh < draft->meshes + 2; mesh++) {
        assert_int_equal(mesh->triangle_count, 2);
        for (uint32_t i = 0; i < 6; i += 3) {
            const zoe_vec3 area =
                zoe_vec3_cross(zoe_vec3_sub(corner(mesh, i + 1), corner(mesh, i)),
                               zoe_vec3_sub(corner(mesh, i + 2), corner(mesh, i)));
            assert_vec3_near(area, ((zoe_vec3){0, 0, 1}), 0);
            assert_vec3_near(mesh->normals.vectors[mesh->indices[i]], area, 1e-6);
        }
    }
}

SANDBOX_TEST(quantised_and_interleaved_attributes_are_unpacked)
{
    gltf_document document = document_begin(&box->arena);
    DOCUMENT_ADD(&document, 1, GLTF_BYTE, "", int8_t, -128, 0, 0, 9, 127, 0, 0, 9, 0, 64, 0);
    const zoe_draft *draft =
        load(box, &document,
             "'bufferViews':[{'buffer':0,'byteOffset':48,'byteLength':11,'byteStride':4}],"
             "'accessors':[{'bufferView':0,'type':'VEC3','componentType':5120,'count':3,"
             "'normalized':true}],'extensionsRequired':['KHR_mesh_quantization']," SQUARE("", ""));
    assert_vec3_near(corner(draft->meshes, 0), ((zoe_vec3){-1, 0, 0}), 0);
    assert_vec3_near(corner(draft->meshes, 1), ((zoe_vec3){1, 0, 0}), 0);
    assert_vec3_near(corner(draft->meshes, 2), ((zoe_vec3){0, 64.0f / 127, 0}), 0);
}

SANDBOX_TEST(a_primitive_takes_only_the_vertices_that_it_uses)
{
    gltf_document document = document_begin(&box->arena);
    DOCUMENT_ADD(&document, 1, GLTF_UNSIGNED_INT, "", uint32_t, 3, 2, 1);
    const zoe_draft *draft = load(box, &document, SQUARE("'NORMAL':0,", "'indices':1,"));
    assert_int_equal(draft->meshes->vertex_count, 3);
    assert_vec3_near(corner(draft->meshes, 0), ((zoe_vec3){1, 1, 0}), 0);
}

TEST(every_srgb_level_follows_the_formula_and_comes_back)
{
    zoe_gamma gamma;
    zoe_gamma_fill(&gamma);
    for (uint32_t level = 0; level < 256; level++) {
        const zoe_color color = ZOE_RGBA(level, 0, 255, level);
        const double x = level / 255.0;
        float linear[4];
        zoe_color_to_linear(&gamma, color, linear);
        assert_near(linear[0], x <= 0.04045 ? x / 12.92 : pow((x + 0.055) / 1.055, 2.4), 1e-7);
        assert_int_equal(zoe_color_from_linear(&gamma, linear), color);
    }
}

SANDBOX_TEST(materials_and_names_are_read)
{
    const zoe_draft *draft =
        loaded_draft(box, &(zoe_load){.bytes = document_of_everything(&box->arena)});
    const zoe_material *material = draft->materials;
    assert_int_equal(material->color, ZOE_RGB(255, 188, 255));
    assert_int_equal(draft->meshes->colors[0], ZOE_RGBA(128, 229, 0, 0));
    assert_true(material->blend == ZOE_BLEND_MASK && material->cutoff == 51);
    assert_true(material->double_sided && material->unlit && material->pixelated);
    assert_true(material->wrap_u == ZOE_WRAP_MIRROR && material->wrap_v == ZOE_WRAP_REPEAT);
    assert_int_equal(draft->images[material->image].texels[0], ZOE_RGB(255, 0, 0));
    assert_string_equal(draft->clips->name, "kick");

    /* Two nodes share the mesh. One has the mesh's default weights, and one its own. */
    assert_int_equal(draft->weight_count, 4);
    assert_string_equal(draft->weights[3].name, "tall");
    assert_true(draft->weights[0].rest == 0.5f && draft->weights[3].rest == 1);
}

/* The extension's own example: the image's lower left quadrant, turned a quarter clockwise. */
SANDBOX_TEST(a_texture_transform_moves_the_chosen_coordinates)
{
    gltf_document document = document_begin(&box->arena);
    DOCUMENT_FLOATS(&document, 2, 0, 0, 1, 0, 0, 1, 1, 1);
    const zoe_draft *draft =
        load(box, &document,
             "'textures':[{}],'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0,"
             "'extensions':{'KHR_texture_transform':{'texCoord':1,'offset':[0,1],"
             "'rotation':1.57079632679,'scale':[0.5,0.5]}}}}}]," SQUARE(
                 "'NORMAL':0,'TEXCOORD_1':1,", "'material':0,"));
    const zoe_vec2 expected[] = {{0, 1}, {0, 0.5f}, {0.5f, 1}, {0.5f, 0.5f}};
    for (size_t v = 0; v < 4; v++) {
        assert_near(draft->meshes->uvs[v].x, expected[v].x, 1e-5);
        assert_near(draft->meshes->uvs[v].y, expected[v].y, 1e-5);
    }
}

SANDBOX_TEST(only_the_chosen_scene_is_drawn)
{
    const gltf_document document = document_begin(&box->arena);
    const zoe_draft *draft =
        load(box, &document,
             "'scene':1,'scenes':[{'nodes':[0]},{'nodes':[2]}],"
             "'nodes':[{'mesh':0},{'mesh':0},{'children':[1]}]," SQUARE("", ""));
    assert_int_equal(draft->part_count, 1);
    assert_int_equal(draft->parts->node, 1);
}

SANDBOX_TEST(the_draft_keeps_the_faults_that_the_doctor_looks_for)
{
    gltf_document document = document_begin(&box->arena);
    DOCUMENT_FLOATS(&document, 4, 0.5f, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    DOCUMENT_ADD(&document, 4, GLTF_UNSIGNED_BYTE, "", uint8_t, 0, 99, [15] = 0);
    DOCUMENT_FLOATS(&document, 16, 1, 0, 0, 5, 0, 1, 0, 6, 0, 0, 1, 7, 0, 0, 0, 1);
    const zoe_draft *draft = load(box, &document,
                                  "'nodes':[{'mesh':0,'skin':0}],"
                                  "'skins':[{'joints':[0],'inverseBindMatrices':3}]," SQUARE(
                                      "'NORMAL':0,'WEIGHTS_0':1,'JOINTS_0':2,", ""));
    assert_true(draft->meshes->weights[0] == 0.5f && draft->meshes->weights[4] == 0);
    require(draft->skins->bottom_rows);
    assert_vec3_near(draft->skins->bottom_rows[0], ((zoe_vec3){5, 6, 7}), 0);
}

/* ---- Files that a model names ---- */

static zoe_load model_naming(sandbox *box, const char *buffer, const char *image)
{
    const gltf_document document = document_begin(&box->arena);
    const char *members = zoe_format(
        &box->arena,
        "'buffers':[{'uri':'%s','byteLength':48}],'images':[{'uri':'%s'}],'textures':[{'source':0}]"
        ","
        "'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}]," SQUARE(
            "", "'material':0,"),
        buffer, image);
    placed(box, "model/网 格.bin", zoe_buffer_bytes(&document.binary));
    return (zoe_load){placed(box, "model/A.GLTF", document_glb(&document, members))};
}

SANDBOX_TEST(a_missing_or_damaged_texture_warns_and_draws)
{
    const zoe_load file = model_naming(box, "网%20格.BIN", "C:\\\\art\\\\Skin.png");
    loaded_draft(box, &file);
    assert_contains(box->warnings, "cannot find \"C:\\art\\Skin.png\"");
    placed_text(box, "model/skin.png", "a secret");
    const zoe_draft *draft = loaded_draft(box, &file);
    assert_contains(box->warnings, "kin.png: not an image"); /* Windows finds either spelling */
    assert_true(draft->image_count == 0 && draft->materials->image == ZOE_NONE);

    placed_text(box, "model/skin.png", "P6 1 1 255 abc");
    draft = loaded_draft(box, &file);
    assert_int_equal(draft->images->texels[0], ZOE_RGB('a', 'b', 'c'));
}

SANDBOX_TEST(a_buffer_cannot_be_another_of_the_users_files)
{
    const char *secret = "................................................";
    const char *outside = placed_text(box, "secret.bin", secret);
    placed_text(box, "model/notes.txt", secret);
#ifdef _WIN32 /* where making a link needs a privilege */
    const char *const uris[] = {"../secret.bin", "..\\\\secret.bin", "notes.txt"};
    char *with_slashes = zoe_arena_text(&box->arena, outside);
    for (char *slash = with_slashes; (slash = strchr(slash, '\\'));)
        *slash = '/';
    outside = with_slashes;
#else
    require(symlink(outside, sandbox_path(box, "model/link.bin")) == 0);
    const char *const uris[] = {"../secret.bin", "%2e%2e/secret.bin", "notes.txt", "link.bin"};
#endif
    for (size_t i = 0; i < ZOE_COUNT(uris); i++) {
        const zoe_load file = model_naming(box, uris[i], "");
        require_refusal(box, &file, ZOE_UNSUPPORTED, "will not read");
    }
    const zoe_load file = model_naming(box, outside, "");
    require_refusal(box, &file, ZOE_IO_FAILED, "cannot find");
}

/* ---- Refusals ---- */

#define ANIMATED(sampler)                                                                          \
    "'nodes':[{'mesh':0}],'animations':[{'samplers':[{" sampler "}],"                              \
    "'channels':[{'sampler':0,'target':{'node':0,'path':'scale'}}]}]," SQUARE("", "")

SANDBOX_TEST(damage_is_named_by_its_place)
{
    gltf_document document = document_begin(&box->arena);
    DOCUMENT_ADD(&document, 1, GLTF_UNSIGNED_BYTE, "", uint8_t, 0, 1, 4);
    DOCUMENT_FLOATS(&document, 3, 0, 0, 1, 0, NAN, 1, 0, 0, 1, 0, 0, 1);
    DOCUMENT_FLOATS(&document, 1, 0, 1, 3, 2);
    const char *const cases[][2] = {
        {SQUARE("", "'indices':1,"), "meshes[0].primitives[0]: index 2 is 4"},
        {SQUARE("'NORMAL':2,", ""), "accessors[2]: element 1 is not a finite number"},
        {SQUARE("'NORMAL':1,", ""), "NORMAL: accessors[1] is SCALAR, but must be VEC3"},
        {SQUARE("", "'material':0,"), "\"material\" is 0, but there are none"},
        {"'nodes':[{'children':[1]},{'children':[0]}]", "cycle"},
        {"'nodes':[{'children':[2]},{'children':[2]},{}]", "nodes[1]: its child 2 already has"},
        {"'nodes':[{'scale':[1,1e999,1]}]", "nodes[0]: \"scale\" must be a list of 3 finite"},
        {"'nodes':[7]", "nodes[0] must be an object"},
        {"'buffers':[{'byteLength':4000}]," SQUARE("", ""), "buffers[0]: the data is cut short"},
        {"'buffers':[{'byteLength':8}]," SQUARE("", ""), "bufferViews[0] runs past the end"},
        {"'buffers':[{'byteLength':8,'uri':'data:;base64,A!'}]," SQUARE("", ""), "character 15"},
        {"'accessors':[{'bufferView':0,'type':'VEC3','componentType':5126,'count':4000000000}]"
         "," SQUARE("", ""),
         "accessors[0]: its 4000000000 elements run past"},
        {ANIMATED("'input':1,'output':0"), "animations[0]: samplers[0]: its 3 keys need 3 outputs"},
        {ANIMATED("'input':3,'output':0"), "time runs backwards"},
        {ANIMATED("'input':3,'output':0,'interpolation':'SOFT'"), "cannot be \"SOFT\""},
    };
    for (size_t i = 0; i < ZOE_COUNT(cases); i++) {
        require_refusal(box, &(zoe_load){"bad.glb", document_glb(&document, cases[i][0])},
                        ZOE_BAD_INPUT, cases[i][1]);
        assert_memory_equal(box->error.message, "bad.glb: ", 9);
    }
}

SANDBOX_TEST(what_we_lack_is_named_with_a_remedy)
{
    const gltf_document document = document_begin(&box->arena);
    const char *const cases[][2] = {
        {"'extensionsRequired':['KHR_gaussian_splatting']",
         "KHR_gaussian_splatting, which Zoetrope lacks; export it again without"},
        {"'asset':{'version':'1.0'}", "glTF 1.0; export it again as glTF 2.0"},
        {"'nodes':[{}]", "no triangles"},
    };
    for (size_t i = 0; i < ZOE_COUNT(cases); i++)
        require_refusal(box, &(zoe_load){.bytes = document_glb(&document, cases[i][0])},
                        ZOE_UNSUPPORTED, cases[i][1]);
    require_refusal(box, &(zoe_load){"a.blend", text_bytes("BLENDER")}, ZOE_UNSUPPORTED, ".fbx");
}

SANDBOX_TEST(a_glb_cut_short_anywhere_is_refused)
{
    const zoe_bytes whole = document_of_everything(&box->arena);
    for (size_t size = 0; size < whole.size; size += 1 + size / 16)
        require_refusal(box, &(zoe_load){"cut.glb", {whole.data, size}}, ZOE_BAD_INPUT,
                        "cut.glb: ");
    assert_contains(box->error.message, "cut short");
}

static void *allocate_little(void *user, size_t bytes)
{
    return (*(size_t *)user += bytes) < 64 << 20 ? zoe_heap.allocate(NULL, bytes) : NULL;
}

static const char *repeated(sandbox *box, const char *item, uint32_t count)
{
    zoe_buffer list = {&box->arena};
    for (uint32_t i = 0; i < count; i++)
        zoe_buffer_print(&list, "%s%s", i ? "," : "", item);
    return (const char *)list.data;
}

/* An accessor with no view is as long as it likes, and any number of things may share one. */
SANDBOX_TEST(a_small_file_that_asks_for_too_much_is_refused_before_memory_is_spent)
{
#define ZEROS(type, count) "{'type':'" type "','componentType':5126,'count':" #count "}"
    const gltf_document document = document_begin(&box->arena);
    const char *const cases[][2] = {
        {"'accessors':[" ZEROS("VEC3", 4000000000) "]," SQUARE("", ""), "vertices"},
        {zoe_format(&box->arena,
                    "'accessors':[" ZEROS("VEC3", 100000) "],'nodes':[%s]," SQUARE("", ""),
                    repeated(box, "{'mesh':0}", 100)),
         "triangles"},
        {zoe_format(&box->arena,
                    "'accessors':[" ZEROS("VEC3", 30000) "]," SQUARE("", "'targets':[%s],"),
                    repeated(box, "{'POSITION':0}", 1000)),
         "morph targets"},
        {"'accessors':[" ZEROS("VEC3", 3) "," ZEROS("SCALAR", 90000000) "," ZEROS(
             "VEC3", 90000000) "]," ANIMATED("'input':1,'output':2"),
         "animation keys"},
        {zoe_format(&box->arena, "'animations':[%s]", repeated(box, "{}", ZOE_MAX_CLIPS + 1)),
         "animations"},
    };
    for (size_t i = 0; i < ZOE_COUNT(cases); i++) {
        const zoe_allocator little = {allocate_little, zoe_heap.release, &(size_t){0}};
        const zoe_load file = {.bytes = document_glb(&document, cases[i][0])};
        assert_null(zoe_load_model(&file, &little, &box->error));
        assert_contains(box->error.message, cases[i][1]);
        assert_int_equal(box->error.cause, ZOE_PAST_LIMIT);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandbox_test(every_case_poses_like_its_reference),
        sandbox_test(strips_and_fans_face_one_way_and_get_flat_normals),
        sandbox_test(quantised_and_interleaved_attributes_are_unpacked),
        sandbox_test(a_primitive_takes_only_the_vertices_that_it_uses),
        cmocka_unit_test(every_srgb_level_follows_the_formula_and_comes_back),
        sandbox_test(materials_and_names_are_read),
        sandbox_test(a_texture_transform_moves_the_chosen_coordinates),
        sandbox_test(only_the_chosen_scene_is_drawn),
        sandbox_test(the_draft_keeps_the_faults_that_the_doctor_looks_for),
        sandbox_test(a_missing_or_damaged_texture_warns_and_draws),
        sandbox_test(a_buffer_cannot_be_another_of_the_users_files),
        sandbox_test(damage_is_named_by_its_place),
        sandbox_test(what_we_lack_is_named_with_a_remedy),
        sandbox_test(a_glb_cut_short_anywhere_is_refused),
        sandbox_test(a_small_file_that_asks_for_too_much_is_refused_before_memory_is_spent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
