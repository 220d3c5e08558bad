/* The sword, the hat and the flag; and all the built-in models when memory runs out. */
#include "assets/character.h"
#include "assets/props.h"
#include "tests/support/check.h"

static zoe_vec3 vertex_at(const zoe_model *model, uint32_t frame, uint32_t vertex)
{
    return zoe_shapes_at(&model->meshes->positions, model->meshes->vertex_count, frame, vertex);
}

static zoe_box bounds_of(const zoe_model *model)
{
    zoe_box box = ZOE_BOX_EMPTY;
    for (uint32_t v = 0; v < model->meshes->vertex_count; v++)
        box = zoe_box_include(box, vertex_at(model, 0, v));
    return box;
}

static zoe_model *flag_of(uint32_t frames, uint32_t bits)
{
    zoe_error error = {0};
    zoe_model *flag = zoe_flag_create(&zoe_heap, frames, bits, &error);
    require_ok(flag, error);
    return flag;
}

TEST(the_sword_and_the_hat_stand_up_from_their_origins)
{
    zoe_error error = {0};
    zoe_model *props[] = {zoe_sword_create(&zoe_heap, &error), zoe_hat_create(&zoe_heap, &error)};
    for (size_t i = 0; i < ZOE_COUNT(props); i++) {
        require_ok(props[i], error);
        const zoe_box box = bounds_of(props[i]);
        assert_int_equal(props[i]->technique, ZOE_RIGID);
        assert_near(zoe_box_centre(box).x, 0, 1e-5);
        assert_near(zoe_box_centre(box).z, 0, 1e-5);
        assert_true(box.min.y < 0 && box.max.y > -3 * box.min.y);
        zoe_model_destroy(props[i]);
    }
}

TEST(the_flag_loops_through_the_frames_asked_for)
{
    for (uint32_t frames = 1; frames < 30; frames += 11) {
        zoe_model *flag = flag_of(frames, 16);
        const zoe_clip *clip = flag->clips;
        assert_int_equal(flag->technique, ZOE_VERTEX);
        assert_int_equal(flag->frame_count, frames);
        assert_int_equal(flag->meshes->positions.bits, 16);
        assert_int_equal(clip->frame_keys[clip->frame_key_count - 1].frame,
                         clip->frame_keys[0].frame);
        assert_near(clip->duration_seconds, ZOE_FLAG_SECONDS, 0);
        assert_near(bounds_of(flag).max.y, ZOE_FLAG_HEIGHT, 1e-4);
        zoe_model_destroy(flag);
    }
}

static float surface_area(const zoe_model *model, uint32_t frame)
{
    float area = 0;
    for (size_t t = 0; t < model->meshes->triangle_count; t++) {
        zoe_vec3 p[3];
        for (size_t i = 0; i < 3; i++)
            p[i] = vertex_at(model, frame, zoe_index_at(model->meshes->indices, 3 * t + i));
        area += zoe_vec3_length(zoe_vec3_cross(zoe_vec3_sub(p[1], p[0]), zoe_vec3_sub(p[2], p[0])));
    }
    return area / 2;
}

TEST(the_cloth_flies_without_stretching_and_the_pole_stands_still)
{
    zoe_model *flag = flag_of(8, 32);
    for (uint32_t frame = 1; frame < 8; frame++) {
        float furthest = 0;
        for (uint32_t v = 0; v < flag->meshes->vertex_count; v++) {
            const zoe_vec3 rest = vertex_at(flag, 0, v);
            const float moved = zoe_vec3_distance(vertex_at(flag, frame, v), rest);
            require(moved == 0 || rest.x > 0.05f);
            furthest = zoe_max(furthest, moved);
        }
        assert_true(furthest > 0.05f);
        assert_near(surface_area(flag, frame) / surface_area(flag, 0), 1, 0.04);
    }
    zoe_model_destroy(flag);
}

TEST(a_flag_that_cannot_be_stored_is_refused)
{
    static const uint32_t requests[][2] = {{0, 8}, {ZOE_FLAG_MAX_FRAMES + 1, 8}, {4, 12}};
    for (size_t i = 0; i < ZOE_COUNT(requests); i++) {
        zoe_error error = {0};
        assert_null(zoe_flag_create(&zoe_heap, requests[i][0], requests[i][1], &error));
        assert_int_equal(error.cause, ZOE_BAD_USAGE);
    }
}

static zoe_model *create_small_flag(const zoe_allocator *allocator, zoe_error *error)
{
    return zoe_flag_create(allocator, 4, 8, error);
}

TEST(any_allocation_may_fail)
{
    zoe_model *(*const makers[])(const zoe_allocator *, zoe_error *) = {
        zoe_character_create, zoe_sword_create, zoe_hat_create, create_small_flag};
    for (size_t i = 0; i < ZOE_COUNT(makers); i++)
        for (long refuse = 1, done = 0; !done; refuse++) {
            counting_heap heap = {.refuse = refuse};
            const zoe_allocator allocator = counting_allocator(&heap);
            zoe_error error = {0};
            zoe_model *model = makers[i](&allocator, &error);
            done = heap.requests < refuse;
            assert_true(done ? model != NULL : !model && error.cause == ZOE_NO_MEMORY);
            zoe_model_destroy(model);
            assert_int_equal(heap.live, 0);
        }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sword_and_the_hat_stand_up_from_their_origins),
        cmocka_unit_test(the_flag_loops_through_the_frames_asked_for),
        cmocka_unit_test(the_cloth_flies_without_stretching_and_the_pole_stands_still),
        cmocka_unit_test(a_flag_that_cannot_be_stored_is_refused),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
