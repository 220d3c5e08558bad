/* The built-in character's skin, rig and face. */
#include "assets/character.h"
#include "tests/support/check.h"

static const zoe_draft *draft_of(void **state)
{
    return *state;
}

static int make_draft(void **state)
{
    static zoe_draft draft;
    zoe_error error = {0};
    draft = zoe_draft_create(&zoe_heap);
    *state = &draft;
    return !zoe_character_draft(&draft, &error);
}

static int destroy_draft(void **state)
{
    zoe_draft_destroy(*state);
    return 0;
}

/* For each vertex, the first at the same place. The caller frees it. */
static uint32_t *weld(const zoe_draft_mesh *mesh)
{
    uint32_t *first = calloc(mesh->vertex_count, sizeof *first);
    require(first);
    const zoe_vec3 *p = mesh->positions.vectors;
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        while (zoe_vec3_distance(p[v], p[first[v]]) > 0)
            first[v]++;
    return first;
}

TEST(she_is_one_small_textured_mesh_standing_on_the_floor)
{
    const zoe_draft *draft = draft_of(state);
    const zoe_draft_mesh *mesh = draft->meshes;
    assert_int_equal(draft->mesh_count, 1);
    assert_int_equal(draft->materials[mesh->material].blend, ZOE_BLEND_OPAQUE);
    assert_in_range(mesh->triangle_count, 700, 1500);
    assert_in_range(mesh->vertex_count, 350, 899);

    zoe_box box = ZOE_BOX_EMPTY;
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        box = zoe_box_include(box, mesh->positions.vectors[v]);
        assert_near(mesh->uvs[v].x, 0.5, 0.5);
        assert_near(mesh->uvs[v].y, 0.5, 0.5);
    }
    assert_near(box.min.y, 0, 1e-6);
    assert_near(box.max.y, ZOE_CHARACTER_HEIGHT, 0.03);
    assert_near(box.min.x, -box.max.x, 0);

    const zoe_image *image = draft->images;
    assert_true(256 % image->width == 0 && 256 % image->height == 0);
    for (uint32_t i = 0; i < image->width * image->height; i++)
        require(zoe_color_channel(image->texels[i], ZOE_ALPHA) == 255);
}

TEST(the_skin_is_one_closed_surface_facing_out)
{
    const zoe_draft_mesh *mesh = draft_of(state)->meshes;
    const uint32_t count = mesh->vertex_count;
    uint32_t *first = weld(mesh);
    uint8_t *edges = calloc(count, count), *reached = calloc(count, 1);
    require(edges && reached);
    float volume = 0;
    for (uint32_t t = 0; t < mesh->triangle_count; t++) {
        const uint32_t *c = &mesh->indices[3 * t];
        const zoe_vec3 *p = mesh->positions.vectors;
        volume += zoe_vec3_dot(zoe_vec3_cross(p[c[0]], p[c[1]]), p[c[2]]) / 6;
        for (uint32_t i = 0; i < 3; i++)
            edges[first[c[i]] * count + first[c[(i + 1) % 3]]]++;
    }
    assert_true(volume > 0.05f);

    /* Each edge is walked once each way, and from one point edges lead to all the others. */
    reached[0] = 1;
    uint32_t reached_count = 1, point_count = 0;
    for (uint32_t before = 0; before < reached_count;) {
        before = reached_count;
        for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++) {
            const uint32_t a = first[mesh->indices[i]];
            const uint32_t b = first[mesh->indices[i % 3 == 2 ? i - 2 : i + 1]];
            require(a != b && edges[a * count + b] == 1 && edges[b * count + a] == 1);
            reached_count += reached[a] && !reached[b];
            reached[b] |= reached[a];
        }
    }
    for (uint32_t v = 0; v < count; v++)
        point_count += first[v] == v;
    assert_int_equal(reached_count, point_count);
    /* Euler's formula for a sphere, V - E + F = 2, with E = 3F / 2. */
    assert_int_equal(point_count, 2 + mesh->triangle_count / 2);
    free(reached);
    free(edges);
    free(first);
}

TEST(seams_cannot_open)
{
    const zoe_draft_mesh *mesh = draft_of(state)->meshes;
    const uint32_t n = mesh->influence_count;
    uint32_t *first = weld(mesh);
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        assert_memory_equal(&mesh->joints[v * n], &mesh->joints[first[v] * n],
                            n * sizeof(uint16_t));
        assert_memory_equal(&mesh->weights[v * n], &mesh->weights[first[v] * n], n * sizeof(float));
        for (uint32_t t = 0; t < ZOE_EXPRESSION_COUNT; t++) {
            const zoe_vec3 *deltas = mesh->position_deltas.vectors + t * mesh->vertex_count;
            assert_vec3_near(deltas[v], deltas[first[v]], 0);
        }
    }
    free(first);
}

TEST(weights_add_up_and_every_joint_blends_with_another)
{
    const zoe_draft_mesh *mesh = draft_of(state)->meshes;
    assert_int_equal(mesh->influence_count, 4);
    bool blends[ZOE_JOINT_COUNT] = {0};
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        float sum = 0;
        for (uint32_t i = 4 * v; i < 4 * v + 4; i++) {
            require(mesh->joints[i] < ZOE_JOINT_COUNT && mesh->weights[i] >= 0);
            sum += mesh->weights[i];
            blends[mesh->joints[i]] |= mesh->weights[i] > 0.1f && mesh->weights[i] < 0.9f;
        }
        assert_near(sum, 1, 1e-5);
    }
    for (uint32_t joint = 0; joint < ZOE_JOINT_COUNT; joint++)
        if (!blends[joint])
            stop_test("%s has only hard weights", draft_of(state)->nodes[joint].name);
}

TEST(the_rest_pose_is_the_bind_pose)
{
    const zoe_draft *draft = draft_of(state);
    zoe_affine model_from_joint[ZOE_JOINT_COUNT];
    for (uint32_t j = 0; j < ZOE_JOINT_COUNT; j++) {
        const zoe_node *node = &draft->nodes[j];
        require(j == 0 || node->parent < j);
        model_from_joint[j] =
            zoe_affine_mul(j ? model_from_joint[node->parent] : ZOE_AFFINE_IDENTITY,
                           zoe_affine_from_transform(node->rest));
        const zoe_affine palette =
            zoe_affine_mul(model_from_joint[j], draft->skins->joint_from_mesh[j]);
        const zoe_vec3 point = {0.3f, 1.1f, -0.7f};
        assert_vec3_near(zoe_affine_point(palette, point), point, 1e-5);
    }
}

/* Twice a triangle's area as seen from the front, with one morph target in full. */
static float area_from_front(const zoe_draft_mesh *mesh, uint32_t triangle, const zoe_vec3 *deltas)
{
    zoe_vec3 p[3];
    for (uint32_t i = 0; i < 3; i++) {
        const uint32_t v = mesh->indices[3 * triangle + i];
        p[i] = zoe_vec3_add(mesh->positions.vectors[v], deltas[v]);
    }
    return zoe_vec3_cross(zoe_vec3_sub(p[1], p[0]), zoe_vec3_sub(p[2], p[0])).z;
}

TEST(expressions_are_bold_and_do_not_fold_the_face)
{
    const zoe_draft_mesh *mesh = draft_of(state)->meshes;
    assert_int_equal(mesh->position_deltas.count, ZOE_EXPRESSION_COUNT);
    for (uint32_t target = 0; target < ZOE_EXPRESSION_COUNT; target++) {
        const zoe_vec3 *deltas = mesh->position_deltas.vectors + target * mesh->vertex_count;
        float furthest = 0;
        for (uint32_t t = 0; t < mesh->triangle_count; t++) {
            float least_z = INFINITY, moved = 0;
            for (uint32_t i = 3 * t; i < 3 * t + 3; i++) {
                least_z = zoe_min(least_z, mesh->positions.vectors[mesh->indices[i]].z);
                moved = zoe_max(moved, zoe_vec3_length(deltas[mesh->indices[i]]));
            }
            furthest = zoe_max(furthest, moved);
            /* The jaw's underside, further back, faces away to begin with. */
            if (moved > 0 && least_z > 0.065f && area_from_front(mesh, t, deltas) < -1e-5f)
                stop_test("target %u folds triangle %u", target, t);
        }
        assert_true(furthest > 0.03f);
    }
}

TEST(names_match_the_header)
{
    static const char *const clips[] = {"idle", "walk", "run", "wave", "jump"};
    static const char *const weights[] = {"happy", "angry", "surprised", "blink"};
    static const char *const locators[] = {"hand.L.grip", "hand.R.grip", "head.top"};
    zoe_error error = {0};
    zoe_model *model = zoe_character_create(&zoe_heap, &error);
    require_ok(model, error);
    for (uint32_t i = 0; i < ZOE_COUNT(clips); i++)
        assert_int_equal(zoe_model_find_clip(model, clips[i]), ZOE_CLIP_IDLE + i);
    for (uint32_t i = 0; i < ZOE_COUNT(weights); i++)
        assert_int_equal(zoe_model_find_weight(model, weights[i]), ZOE_FACE_HAPPY + i);
    for (uint32_t i = 0; i < ZOE_COUNT(locators); i++) {
        assert_int_equal(zoe_model_find_node(model, locators[i]), ZOE_LOCATOR_GRIP_L + i);
        assert_true(model->nodes[ZOE_LOCATOR_GRIP_L + i].locator);
    }
    assert_int_equal(zoe_model_find_node(model, "upper_arm.R"), ZOE_JOINT_UPPER_ARM_R);
    zoe_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(she_is_one_small_textured_mesh_standing_on_the_floor),
        cmocka_unit_test(the_skin_is_one_closed_surface_facing_out),
        cmocka_unit_test(seams_cannot_open),
        cmocka_unit_test(weights_add_up_and_every_joint_blends_with_another),
        cmocka_unit_test(the_rest_pose_is_the_bind_pose),
        cmocka_unit_test(expressions_are_bold_and_do_not_fold_the_face),
        cmocka_unit_test(names_match_the_header),
    };
    return cmocka_run_group_tests(tests, make_draft, destroy_draft);
}
