/* An atlas of three frames in eight directions. A cell's x is its direction and its y its frame. */
#include "technique/backend.h"
#include "tests/support/check.h"
#include "tests/support/rigs.h"

enum { FRAMES = 3, DIRECTIONS = 8, SIDE = 16 };

typedef struct fixture {
    zoe_draft draft;
    zoe_model *model;
    void *state;
    zoe_box bounds;
} fixture;

static int set_up(void **state)
{
    fixture *f = *state = malloc(sizeof *f);
    zoe_draft *draft = &f->draft;
    *draft = chain_draft(1, 0, 2);
    zoe_cell cells[FRAMES * DIRECTIONS];
    for (int i = 0; i < FRAMES * DIRECTIONS; i++) {
        const uint16_t direction = (uint16_t)(i % DIRECTIONS), frame = (uint16_t)(i / DIRECTIONS);
        cells[i] = (zoe_cell){direction, frame, 4, 8, -1, -8, 0, direction == 2};
    }
    cells[FRAMES * DIRECTIONS - 1].width = 0;
    draft->technique = ZOE_SPRITE;
    draft->frame_count = FRAMES;
    draft->image_count = 1;
    draft->images = &(zoe_image){SIDE, SIDE, ZOE_NEW(&draft->arena, zoe_color, SIDE * SIDE)};
    draft->atlas = (zoe_atlas){DIRECTIONS, cells, {10, 0, 0}, 0.5f};
    draft->clips[0] =
        (zoe_draft_clip){.frame_key_count = 2, .frame_keys = (zoe_frame_key[]){{0, 0}, {0.5f, 1}}};
    draft->clips[1] =
        (zoe_draft_clip){.frame_key_count = 1, .frame_keys = (zoe_frame_key[]){{0, 2}}};
    add_channel(draft, 0, ZOE_PATH_TRANSLATION, 0, 2, (float[]){0, 1},
                (zoe_vec3[]){{0}, {8, 0, 0}});
    f->model = build_rig(draft);
    f->state = zoe_arena_take(&draft->arena, zoe_sprite_backend.state_size(f->model), 1);
    return 0;
}

static int tear_down(void **state)
{
    fixture *f = *state;
    zoe_model_destroy(f->model);
    zoe_draft_destroy(&f->draft);
    free(f);
    return 0;
}

static const zoe_batch *show(fixture *f, const zoe_mix *mix, float degrees, zoe_facing facing)
{
    const zoe_vec3 eye = {10 + sinf(degrees * ZOE_DEGREE), 3, cosf(degrees * ZOE_DEGREE)};
    const size_t bytes = zoe_arena_overhead() + zoe_sprite_backend.emit_size(f->model);
    zoe_arena arena = zoe_arena_fixed(zoe_arena_take(&f->draft.arena, bytes, 1), bytes);
    zoe_geometry geometry;
    f->bounds = zoe_sprite_backend.pose(f->model, mix, ZOE_SCALAR, f->state);
    require(zoe_sprite_backend.emit(f->model, f->state, &(zoe_view){ZOE_SCALAR, eye, facing},
                                    &arena, &geometry));
    return geometry.batches;
}

TEST(the_nearest_direction_is_shown)
{
    for (int d = 0; d < DIRECTIONS; d++)
        for (int off = -22; off <= 22; off += 22)
            assert_int_equal(show(*state, &(zoe_mix){0}, (float)(45 * d + off), ZOE_FACING_SCREEN)
                                 ->sprites->cell.x,
                             d);
}

TEST(a_direction_plus_one_is_dooms_rotation_digit)
{
    /* Bearings run counter-clockwise seen from above, and the actor's heading is 0. */
    for (int eye = 0; eye < 360; eye++) {
        const double viewer_to_actor = eye + 180;
        const int digit = 1 + (int)floor(fmod(viewer_to_actor + 202.5, 360) / 45);
        assert_int_equal(
            show(*state, &(zoe_mix){0}, (float)eye, ZOE_FACING_SCREEN)->sprites->cell.x + 1, digit);
    }
}

TEST(frames_hold_until_the_next_frame_key_and_tags_hold_with_them)
{
    fixture *f = *state;
    const float cases[][3] = {{0.49f, 0, 0}, {0.5f, 1, 4}, {0.99f, 1, 4}};
    for (size_t i = 0; i < ZOE_COUNT(cases); i++) {
        const zoe_batch *batch = show(f, MIX({0, cases[i][0], 1}), 0, ZOE_FACING_SCREEN);
        assert_near(batch->sprites->cell.y, cases[i][1], 0);
        assert_near(zoe_sprite_backend.locator(f->model, f->state, 0).origin.x, cases[i][2], 0);
    }
}

TEST(a_fade_cuts_to_the_heaviest_plain_layer)
{
    fixture *f = *state;
    const zoe_mix *early = MIX({0, 1, 0.6f}, {1, 0, 0.4f}, {1, 0, 1, .masked = true});
    assert_int_equal(show(f, early, 0, ZOE_FACING_SCREEN)->sprites->cell.y, 1);
    assert_near(zoe_sprite_backend.locator(f->model, f->state, 0).origin.x, 4, 0);
    assert_int_equal(
        show(f, MIX({0, 1, 0.4f}, {1, 0, 0.6f}), 0, ZOE_FACING_SCREEN)->sprites->cell.y, 2);
}

TEST(an_empty_cell_draws_nothing)
{
    const zoe_batch *batch = show(*state, MIX({1, 0, 1}), -45, ZOE_FACING_UPRIGHT);
    assert_int_equal(batch->sprite_count + batch->triangles.triangle_count, 0);
}

TEST(an_upright_card_turns_to_the_eye_and_a_fixed_one_does_not)
{
    fixture *f = *state;
    /* From +X, the right-hand side is -Z, and the cell is a mirrored one. */
    const zoe_triangles *card = &show(f, &(zoe_mix){0}, 90, ZOE_FACING_UPRIGHT)->triangles;
    assert_vec3_near(zoe_planes_at(card->positions, 4, 0), ((zoe_vec3){10, 4, 0.5f}), 1e-5);
    assert_vec3_near(zoe_planes_at(card->positions, 4, 3), ((zoe_vec3){10, 0, -1.5f}), 1e-5);
    assert_near(card->uvs[0] * SIDE, 2 + 4, 0);
    assert_near(f->bounds.max.y, 4, 1e-5);

    card = &show(f, &(zoe_mix){0}, 90, ZOE_FACING_FIXED)->triangles;
    assert_vec3_near(zoe_planes_at(card->positions, 4, 3), ((zoe_vec3){11.5f, 0, 0}), 1e-5);
    assert_near(card->uvs[0], 0, 0);
}

TEST(an_atlas_counts_as_animation_and_not_as_texture)
{
    const zoe_cost cost = zoe_sprite_backend.cost(((fixture *)*state)->model);
    assert_int_equal(cost.textures, 0);
    assert_true(cost.animation >= sizeof(zoe_color) * SIDE * SIDE);
}

int main(void)
{
#define FIXTURE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
    const struct CMUnitTest tests[] = {
        FIXTURE(the_nearest_direction_is_shown),
        FIXTURE(a_direction_plus_one_is_dooms_rotation_digit),
        FIXTURE(frames_hold_until_the_next_frame_key_and_tags_hold_with_them),
        FIXTURE(a_fade_cuts_to_the_heaviest_plain_layer),
        FIXTURE(an_empty_cell_draws_nothing),
        FIXTURE(an_upright_card_turns_to_the_eye_and_a_fixed_one_does_not),
        FIXTURE(an_atlas_counts_as_animation_and_not_as_texture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
