/* The packs in version_1/ must always open, so never change them. They were assembled from
 * docs/pack.md and not by our writer. The meshes are the triangle below, and each has one clip of
 * one second, whose poses are worked out here. */
#include "scene/actor.h"
#include "tests/pack/fixtures.h"
#include "tests/support/poses.h"

#define RED ZOE_RGB(255, 0, 0)
#define GREEN ZOE_RGB(0, 255, 0)
#define BLUE ZOE_RGB(0, 0, 255)

static const zoe_vec3 triangle[3] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};

static const zoe_model *open_fixture(zoe_technique technique)
{
    zoe_error error = {0};
    const zoe_bytes bytes = fixture(technique);
    const zoe_model *model = zoe_pack_open(bytes.data, bytes.size, &arena, &error);
    require_ok(model, error);
    assert_int_equal(model->technique, technique);
    assert_int_equal(zoe_model_find_clip(model, "move"), 0);
    assert_near(model->clips[0].duration_seconds, 1, 0);
    return model;
}

static const zoe_model *check_poses(zoe_technique technique, zoe_vec3 (*move)(zoe_vec3, float))
{
    const zoe_model *model = open_fixture(technique);
    for (int step = 0; step <= 4; step++) {
        const float seconds = (float)step / 4;
        const point_cloud cloud = posed_points(model, 0, seconds, zoe_simd_best(), &arena);
        require(cloud.points && cloud.count == 3);
        for (int v = 0; v < 3; v++)
            assert_vec3_near(cloud.points[v], move(triangle[v], seconds), 1e-4);
    }
    return model;
}

static zoe_vec3 quarter_turn(zoe_vec3 p, float t)
{
    const float sine = sinf(t * ZOE_PI / 2), cosine = cosf(t * ZOE_PI / 2);
    return (zoe_vec3){2 + p.x * cosine - p.y * sine, p.x * sine + p.y * cosine, 1};
}

TEST(the_rigid_part_turns_about_its_pivot_and_keeps_its_material)
{
    const zoe_model *model = check_poses(ZOE_RIGID, quarter_turn);
    const zoe_material *paint = &model->materials[0];
    assert_string_equal(paint->name, "paint");
    assert_int_equal(paint->color, ZOE_RGB(0x40, 0x80, 0xc0));
    assert_true(paint->wrap_u == ZOE_WRAP_CLAMP && paint->wrap_v == ZOE_WRAP_MIRROR);
    assert_true(paint->blend == ZOE_BLEND_MASK && paint->cutoff == 100);
    assert_true(paint->double_sided && !paint->unlit && paint->pixelated);
    assert_int_equal(zoe_image_at(&model->images[paint->image], 0, 1), BLUE);
    assert_int_equal(model->meshes[0].colors[1], GREEN);
    assert_near(model->meshes[0].uvs[ZOE_MAX_LANES + 2], 0.5, 0);
    assert_int_equal(zoe_model_find_node(model, "arm"), 1);
}

static zoe_vec3 double_and_rise(zoe_vec3 p, float t)
{
    return (zoe_vec3){p.x * (1 + t), p.y * (1 + t), t};
}

TEST(the_vertex_frames_grow_and_rise)
{
    check_poses(ZOE_VERTEX, double_and_rise);
}

static zoe_vec3 lift_one_corner(zoe_vec3 p, float t)
{
    return (zoe_vec3){p.x, p.y, 2 * t * p.x};
}

TEST(the_morph_target_lifts_one_corner)
{
    const zoe_model *model = check_poses(ZOE_MORPH, lift_one_corner);
    assert_string_equal(model->weights[0].name, "smile");
    assert_near(model->weights[0].rest, 0.25, 0);
    assert_vec3_near(zoe_shapes_at(&model->meshes[0].normal_deltas, 3, 0, 2), triangle[2], 0);
}

/* The tip rises by 3 on a cubic with level tangents. Its weights are 0, 1 and 1/3. */
static zoe_vec3 follow_the_tip(zoe_vec3 p, float t)
{
    return (zoe_vec3){p.x, p.y, (p.x + p.y / 3) * 3 * (3 * t * t - 2 * t * t * t)};
}

TEST(the_skin_follows_its_joints_by_weight)
{
    check_poses(ZOE_SKINNED, follow_the_tip);
}

static zoe_sprite sprite_at(zoe_actor *actor, float seconds, float eye_z)
{
    zoe_geometry geometry;
    zoe_actor_pose_clip(actor, 0, seconds, ZOE_SCALAR);
    require(actor->backend->emit(actor->model, actor->state, &(zoe_view){.eye = {0, 0, eye_z}},
                                 &arena, &geometry));
    return geometry.batches[0].sprites[0];
}

TEST(the_sprite_flips_at_half_time_and_is_mirrored_from_behind)
{
    zoe_actor actor;
    require(zoe_actor_create(&actor, open_fixture(ZOE_SPRITE), &arena));
    const zoe_sprite early = sprite_at(&actor, 0.4f, 5), late = sprite_at(&actor, 0.6f, -5);
    assert_true(early.cell.width == 1 && early.cell.top == -2 && !early.cell.mirrored);
    assert_true(late.cell.width == 2 && late.cell.left == -1 && late.cell.mirrored);
    assert_int_equal(zoe_image_at(early.image, early.cell.x, early.cell.y), RED);
    assert_int_equal(zoe_image_at(late.image, late.cell.x, late.cell.y), GREEN);
    assert_vec3_near(late.anchor, ((zoe_vec3){0, 0.5f, 0}), 0);
    assert_near(late.texel_size, 0.25, 0);

    assert_true(actor.model->nodes[0].locator);
    assert_vec3_near(zoe_actor_locator(&actor, 0).origin, ((zoe_vec3){1, 2, 0}), 0);
    zoe_actor_pose_clip(&actor, 0, 0.4f, ZOE_SCALAR);
    assert_vec3_near(zoe_actor_locator(&actor, 0).origin, triangle[1], 0);
}

TEST(the_writer_gives_the_same_bytes)
{
    for (zoe_technique technique = 0; technique < ZOE_TECHNIQUE_COUNT; technique++) {
        zoe_error error = {0};
        zoe_buffer out = {&arena};
        const zoe_bytes bytes = fixture(technique);
        require_ok(zoe_pack_write(open_fixture(technique), &out, &error), error);
        assert_int_equal(out.size, bytes.size);
        assert_memory_equal(out.data, bytes.data, bytes.size);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_rigid_part_turns_about_its_pivot_and_keeps_its_material),
        cmocka_unit_test(the_vertex_frames_grow_and_rise),
        cmocka_unit_test(the_morph_target_lifts_one_corner),
        cmocka_unit_test(the_skin_follows_its_joints_by_weight),
        cmocka_unit_test(the_sprite_flips_at_half_time_and_is_mirrored_from_behind),
        cmocka_unit_test(the_writer_gives_the_same_bytes),
    };
    return cmocka_run_group_tests(tests, open_arena, close_arena);
}
