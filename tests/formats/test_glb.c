/* Writing GLB. `make validate` sets ZOE_WRITTEN, and gives the files to Khronos's validator. */
#include "assets/character.h"
#include "formats/gltf/gltf.h"
#include "formats/save.h"
#include "tests/support/gltf_document.h"
#include "tests/support/loading.h"
#include "tests/support/poses.h"
#include "tests/support/rigs.h"

static zoe_bytes write_glb(sandbox *box, const zoe_draft *draft)
{
    zoe_buffer out = {&box->arena};
    require_ok(zoe_draft_check(draft, &box->error), box->error);
    require_ok(zoe_glb_write(draft, &out, &box->error), box->error);
    return zoe_buffer_bytes(&out);
}

/* Requires that the GLB poses like the draft, which it destroys, and returns what was read back. */
static const zoe_draft *round_trip(sandbox *box, zoe_draft *draft, const char *name)
{
    const zoe_bytes glb = write_glb(box, draft);
    const char *keep = getenv("ZOE_WRITTEN");
    require(!keep ||
            zoe_file_write(zoe_format(&box->arena, "%s/%s.glb", keep, name), glb, &box->error));
    const zoe_draft *back = loaded_draft(box, &(zoe_load){.bytes = glb});
    zoe_model *before = build_rig(draft), *after = build_rig(back);
    require_ok(poses_alike(before, after, &box->error), box->error);
    zoe_model_destroy(before);
    zoe_model_destroy(after);
    zoe_draft_destroy(draft);
    return back;
}

static zoe_vec3 *random_vectors(zoe_draft *draft, uint32_t count, uint32_t *seed)
{
    zoe_vec3 *vectors = ZOE_TAKE(&draft->arena, zoe_vec3, count);
    for (uint32_t i = 0; i < count; i++)
        vectors[i] = random_vec3(seed, 1);
    return vectors;
}

/* One triangle with so many frames, on no node. */
static zoe_draft_mesh *add_triangle(zoe_draft *draft, uint32_t frames, uint32_t *seed)
{
    draft->meshes = ZOE_NEW(&draft->arena, zoe_draft_mesh, draft->mesh_count = 1);
    draft->parts = ZOE_NEW(&draft->arena, zoe_part, 3);
    draft->parts[draft->part_count++] = (zoe_part){0, ZOE_NONE, ZOE_NONE};
    *draft->meshes = (zoe_draft_mesh){NULL,
                                      3,
                                      1,
                                      ZOE_NONE,
                                      ZOE_COPY(&draft->arena, ((uint32_t[]){0, 1, 2}), 3),
                                      {frames, .vectors = random_vectors(draft, 3 * frames, seed)}};
    return draft->meshes;
}

SANDBOX_TEST(the_character_keeps_its_poses_texture_and_names)
{
    zoe_draft draft = zoe_draft_create(&zoe_heap);
    require(zoe_character_draft(&draft, &box->error));
    const zoe_draft source = draft;
    const zoe_image *image = source.images;
    const zoe_color texel = zoe_image_at(image, image->width / 3, image->height / 3);
    const uint32_t weight_count = source.weight_count;

    const zoe_draft *back = round_trip(box, &draft, "character");
    assert_int_equal(zoe_image_at(back->images, back->images->width / 3, back->images->height / 3),
                     texel);
    assert_int_equal(back->weight_count, weight_count);
    zoe_model *model = build_rig(back);
    assert_int_not_equal(zoe_model_find_weight(model, "blink"), ZOE_NONE);
    assert_true(model->nodes[zoe_model_find_node(model, "head.top")].locator);
    zoe_model_destroy(model);
}

SANDBOX_TEST(materials_survive_and_the_bytes_repeat)
{
    zoe_draft draft = zoe_draft_create(&zoe_heap);
    require(zoe_load_draft(&(zoe_load){.bytes = document_of_everything(&box->arena)}, &draft,
                           &box->error));
    const zoe_bytes first = write_glb(box, &draft), second = write_glb(box, &draft);
    assert_int_equal(first.size, second.size);
    assert_memory_equal(first.data, second.data, first.size);

    const zoe_material was = *draft.materials;
    const zoe_color color = draft.meshes->colors[0];
    const zoe_draft *back = round_trip(box, &draft, "everything");
    const zoe_material now = *back->materials;
    assert_true(now.color == was.color && now.blend == was.blend && now.cutoff == was.cutoff);
    assert_true(now.wrap_u == was.wrap_u && now.double_sided && now.unlit && now.pixelated);
    assert_int_equal(back->meshes->colors[0], color);
}

SANDBOX_TEST(frames_become_morph_targets_and_tags_stay_locators)
{
    for (uint32_t stepped = 0, seed = 1; stepped < 2; stepped++) {
        zoe_draft draft = chain_draft(1, 1, 2);
        add_triangle(&draft, draft.frame_count = 4, &seed);
        draft.technique = ZOE_VERTEX;
        draft.stepped = stepped;
        draft.nodes->locator = true;
        draft.clips[0] = (zoe_draft_clip){
            "run", 1, .frame_key_count = 4,
            .frame_keys = (zoe_frame_key[]){{0, 3}, {0.2f, 0}, {0.5f, 1}, {0.8f, 2}}};
        draft.clips[1] = (zoe_draft_clip){"stand", 1, .frame_key_count = 1,
                                          .frame_keys = (zoe_frame_key[]){{0, 0}}};
        const zoe_draft *back = round_trip(box, &draft, stepped ? "stepped" : "frames");
        assert_true(back->technique == ZOE_MORPH && back->weight_count == 3 &&
                    back->nodes->locator);
    }
}

SANDBOX_TEST(weights_with_their_own_times_and_interpolations_merge_exactly)
{
    for (uint32_t mix = 0, seed = 1; mix < 9; mix++) {
        zoe_draft draft = chain_draft(1, 1, 1);
        add_triangle(&draft, 1, &seed)->position_deltas =
            (zoe_draft_shapes){3, .vectors = random_vectors(&draft, 9, &seed)};
        draft.technique = ZOE_MORPH;
        draft.weight_count = 3;
        draft.weights = (zoe_morph_weight[]){{"a", 0}, {"b", 0}, {"still", 0.7f}};
        draft.clips->duration_seconds = 1.2f;
        add_channel(&draft, 0, ZOE_PATH_WEIGHT, 0, 3, (float[]){0, 0.4f, 1},
                    random_vectors(&draft, 1, &seed));
        add_channel(&draft, 0, ZOE_PATH_WEIGHT, 1, 4, (float[]){0.1f, 0.6f, 0.6f, 0.95f},
                    random_vectors(&draft, 2, &seed));
        for (uint32_t c = 0; c < 2; c++) {
            draft.clips->channels[c].interpolation = (zoe_interpolation)(c ? mix / 3 : mix % 3);
            draft.clips->channels[c].values = &random_vectors(&draft, 4, &seed)->x;
        }
        round_trip(box, &draft, zoe_format(&box->arena, "weights%u", mix));
    }
}

SANDBOX_TEST(what_gltf_forbids_is_mended_without_changing_the_pose)
{
    uint32_t seed = 1;
    zoe_draft draft = tree_draft(4, 3, &seed);
    zoe_draft_mesh *mesh = add_triangle(&draft, 1, &seed);
    draft.technique = ZOE_SKINNED;
    /* A normal of no length; a joint twice on a vertex; sums of 3 and of 0; a fifth influence. */
    mesh->normals = (zoe_draft_shapes){1, .vectors = (zoe_vec3[]){{0, 0, 0}, {0, 5, 0}, {1, 0, 0}}};
    mesh->influence_count = 5;
    mesh->joints = (uint16_t[15]){1, 1, 2, [10] = 0, 1, 2, 3, 4};
    mesh->weights = (float[15]){1, 1, 1, [10] = 0.1f, 0.2f, 0.3f, 0.2f, 0.2f};
    /* A node twice in a skin, joints with no common root, and two meshes on one node. */
    zoe_affine binds[5];
    for (size_t j = 0; j < 5; j++)
        binds[j] = zoe_affine_placed(random_vec3(&seed, 1), 1, 1);
    draft.nodes[3].parent = ZOE_NONE;
    draft.skin_count = 1;
    draft.skins = &(zoe_skin){5, (uint32_t[]){0, 1, 2, 3, 1}, binds};
    draft.parts[0] = (zoe_part){0, 2, 0};
    draft.parts[draft.part_count++] = (zoe_part){0, 2, ZOE_NONE};
    /* Two keys at one time; a cubic channel with one key; a clip with no channel. */
    add_channel(&draft, 0, ZOE_PATH_TRANSLATION, 1, 4, (float[]){0, 0.5f, 0.5f, 1},
                random_vectors(&draft, 4, &seed));
    zoe_channel *cubic = add_channel(&draft, 1, ZOE_PATH_SCALE, 2, 1, (float[]){0}, (float[3]){0});
    cubic->interpolation = ZOE_CUBIC;
    cubic->values = &random_vectors(&draft, 3, &seed)->x;
    draft.clips[2].duration_seconds = 2;
    round_trip(box, &draft, "mended");
}

static void *allocate_and_add_up(void *total, size_t bytes)
{
    *(size_t *)total += bytes;
    return zoe_heap.allocate(NULL, bytes);
}

SANDBOX_TEST(many_frames_are_written_without_a_spare_copy)
{
    enum { VERTICES = 3000, FRAMES = 40 };
    zoe_draft draft = zoe_draft_create(&zoe_heap);
    zoe_draft_mesh *mesh = add_triangle(&draft, draft.frame_count = FRAMES, &(uint32_t){1});
    draft.technique = ZOE_VERTEX;
    mesh->vertex_count = VERTICES;
    mesh->positions.vectors = ZOE_NEW(&draft.arena, zoe_vec3, VERTICES * FRAMES);
    mesh->normals = mesh->positions;

    size_t total = 0;
    zoe_arena arena =
        zoe_arena_create(&(zoe_allocator){allocate_and_add_up, zoe_heap.release, &total});
    zoe_buffer out = {&arena};
    require_ok(zoe_glb_write(&draft, &out, &box->error), box->error);
    assert_in_range(total, out.size, 2 * out.size);
    zoe_arena_destroy(&arena);
    zoe_draft_destroy(&draft);
}

SANDBOX_TEST(a_wrong_extension_lists_the_right_ones)
{
    assert_true(zoe_save_check("OUT.GLB", ZOE_SKINNED, &box->error));
    assert_false(zoe_save_check("out.glb", ZOE_SPRITE, &box->error));
    assert_int_equal(box->error.cause, ZOE_BAD_USAGE);
    assert_contains(box->error.message, ".json");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandbox_test(the_character_keeps_its_poses_texture_and_names),
        sandbox_test(materials_survive_and_the_bytes_repeat),
        sandbox_test(frames_become_morph_targets_and_tags_stay_locators),
        sandbox_test(weights_with_their_own_times_and_interpolations_merge_exactly),
        sandbox_test(what_gltf_forbids_is_mended_without_changing_the_pose),
        sandbox_test(many_frames_are_written_without_a_spare_copy),
        sandbox_test(a_wrong_extension_lists_the_right_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
