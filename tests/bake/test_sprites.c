#include "bake/bake.h"
#include "tests/support/arm.h"
#include "tests/support/check.h"

static zoe_cell cell_at(const zoe_model *sprites, uint32_t frame, uint32_t direction)
{
    return sprites->atlas.cells[frame * sprites->atlas.direction_count + direction];
}

static zoe_color texel_at(const zoe_model *sprites, zoe_cell cell, uint32_t x, uint32_t y)
{
    return zoe_image_at(&sprites->images[cell.image],
                        cell.x + (cell.mirrored ? cell.width - 1 - x : x), cell.y + y);
}

static bool is_red(const zoe_model *sprites, zoe_cell cell, uint32_t x)
{
    const zoe_color color = texel_at(sprites, cell, x, cell.height / 2u);
    return zoe_color_channel(color, ZOE_RED) > zoe_color_channel(color, ZOE_BLUE);
}

static zoe_model *arm_sprites(zoe_clip_set clips, zoe_bake_choices choices)
{
    zoe_model *arm = arm_model(1);
    zoe_model *sprites = must_bake(arm, (zoe_bake_options){ZOE_SPRITE, clips, choices});
    zoe_model_destroy(arm);
    return sprites;
}

TEST(the_rest_pose_is_as_tall_as_asked_and_stands_on_the_anchor)
{
    zoe_model *sprites = arm_sprites(ONLY_CLIP(ZOE_REST), (zoe_bake_choices){.height = 40});
    assert_int_equal(sprites->frame_count, 1);
    assert_int_equal(sprites->clip_count, 0);
    assert_int_equal(sprites->atlas.direction_count, 8);
    assert_near(sprites->atlas.texel_size, 2.0 / 40, 1e-6);
    for (uint32_t direction = 0; direction < 8; direction++) {
        const zoe_cell cell = cell_at(sprites, 0, direction);
        assert_int_equal(cell.height, 40);
        assert_int_equal(cell.top, -40);
        assert_int_equal(cell.width, 8);
        assert_int_equal(cell.left, -4);
    }
    zoe_model_destroy(sprites);
}

TEST(a_quarter_turn_shows_the_side_toward_positive_x)
{
    zoe_model *sprites =
        arm_sprites(ONLY_CLIP(ZOE_REST), (zoe_bake_choices){.directions = 4, .height = 40});
    assert_true(is_red(sprites, cell_at(sprites, 0, 0), 7));
    assert_false(is_red(sprites, cell_at(sprites, 0, 0), 0));
    assert_true(is_red(sprites, cell_at(sprites, 0, 1), 4));
    assert_false(is_red(sprites, cell_at(sprites, 0, 3), 4));
    zoe_model_destroy(sprites);
}

TEST(a_pitched_camera_foreshortens)
{
    zoe_model *sprites =
        arm_sprites(ONLY_CLIP(ZOE_REST),
                    (zoe_bake_choices){.directions = 1, .height = 40, .pitch_degrees = 60});
    /* The tube is open, so only its near wall shows: half its length, and one radius of rim. */
    assert_near(cell_at(sprites, 0, 0).height, 40 * 0.5 + 4 * sqrt(0.75), 1.5);
    zoe_model_destroy(sprites);
}

TEST(what_holds_still_keeps_its_texels_while_the_cell_changes)
{
    zoe_model *sprites =
        arm_sprites(ONLY_CLIP(ARM_BEND),
                    (zoe_bake_choices){.frames_per_second = 5, .directions = 1, .height = 40});
    assert_int_equal(sprites->frame_count, 6);
    const zoe_cell rest = cell_at(sprites, 0, 0);
    for (uint32_t frame = 1; frame < sprites->frame_count; frame++) {
        const zoe_cell cell = cell_at(sprites, frame, 0);
        assert_true(cell.left < rest.left);
        assert_int_equal(cell.top + cell.height, 0);
        for (uint32_t x = 0; x < rest.width; x++) {
            const zoe_color now =
                texel_at(sprites, cell, x + (uint32_t)(rest.left - cell.left), cell.height - 1u);
            const zoe_color then = texel_at(sprites, rest, x, rest.height - 1u);
            assert_int_equal(zoe_color_channel(now, ZOE_ALPHA), 255);
            assert_near(zoe_color_channel(now, ZOE_RED), zoe_color_channel(then, ZOE_RED), 12);
        }
    }
    zoe_model_destroy(sprites);
}

TEST(mirrored_directions_share_a_rectangle_and_flip_about_the_anchor)
{
    zoe_model *sprites =
        arm_sprites(ONLY_CLIP(ARM_BEND),
                    (zoe_bake_choices){.frames_per_second = 1, .mirror = true, .height = 20});
    for (uint32_t direction = 1; direction < 4; direction++) {
        const zoe_cell own = cell_at(sprites, 1, direction),
                       twin = cell_at(sprites, 1, 8 - direction);
        assert_true(!own.mirrored && twin.mirrored && own.x == twin.x && own.y == twin.y);
        assert_int_equal(twin.left, -(own.left + own.width));
    }
    zoe_model_destroy(sprites);
}

TEST(a_clip_that_comes_twice_adds_no_frames)
{
    const zoe_bake_choices choices = {.frames_per_second = 4, .directions = 2, .height = 16};
    zoe_model *once = arm_sprites(ONLY_CLIP(ARM_BEND), choices);
    zoe_model *twice = arm_sprites((zoe_clip_set){2, (uint32_t[]){ARM_BEND, ARM_BEND}}, choices);
    assert_int_equal(twice->clip_count, 2);
    assert_int_equal(twice->frame_count, once->frame_count);
    assert_int_equal(twice->images->width, once->images->width);
    assert_int_equal(twice->images->height, once->images->height);
    zoe_model_destroy(twice);
    zoe_model_destroy(once);
}

TEST(a_palette_has_no_more_colours_than_asked)
{
    zoe_model *sprites =
        arm_sprites(ONLY_CLIP(ZOE_REST), (zoe_bake_choices){.colors = 4, .height = 32});
    const zoe_image *page = sprites->images;
    require(page->indices);
    for (size_t i = 0; i < (size_t)page->width * page->height; i++)
        assert_in_range(page->indices[i], 0, 3);
    assert_int_equal(zoe_color_channel(page->palette[3], ZOE_ALPHA), 0);
    zoe_model_destroy(sprites);
}

TEST(a_translucent_surface_becomes_solid_in_its_own_colour)
{
    zoe_draft draft = arm_draft(1);
    draft.materials = &(zoe_material){.color = ZOE_RGBA(200, 100, 50, 110),
                                      .image = ZOE_NONE,
                                      .blend = ZOE_BLEND_ALPHA,
                                      .unlit = true};
    draft.material_count = 1;
    draft.meshes[0].material = 0;
    draft.meshes[0].colors = NULL;
    zoe_model *ghost = finish_draft(&draft);
    zoe_model *sprites =
        must_bake(ghost, (zoe_bake_options){ZOE_SPRITE, ONLY_CLIP(ZOE_REST), {.height = 20}});
    require(cell_at(sprites, 0, 0).height == 20);
    const zoe_color color = texel_at(sprites, cell_at(sprites, 0, 0), 1, 10);
    assert_near(zoe_color_channel(color, ZOE_RED), 200, 4);
    assert_int_equal(zoe_color_channel(color, ZOE_ALPHA), 255);
    zoe_model_destroy(sprites);
    zoe_model_destroy(ghost);
}

TEST(every_look_leaves_a_cut_out)
{
    zoe_model *arm = arm_model(1);
    for (const zoe_look *look = zoe_looks; look < zoe_looks + ZOE_LOOK_COUNT; look++) {
        const zoe_bake_options options = {ZOE_SPRITE,
                                          ONLY_CLIP(ARM_BEND),
                                          {.frames_per_second = 1, .directions = 1, .height = 40},
                                          look};
        zoe_model *sprites = must_bake(arm, options);
        const zoe_cell cell = cell_at(sprites, 1, 0);
        assert_near(cell.height, 20 + 24 * sqrt(0.5), 2);
        assert_int_equal(zoe_color_channel(texel_at(sprites, cell, 0, cell.height - 1u), ZOE_ALPHA),
                         0);
        zoe_model_destroy(sprites);
    }
    zoe_model_destroy(arm);
}

TEST(sprites_from_sprites_are_the_same_pictures)
{
    zoe_model *first =
        arm_sprites((zoe_clip_set){0},
                    (zoe_bake_choices){.frames_per_second = 3, .height = 20, .colors = 1000});
    zoe_model *second = must_bake(first, (zoe_bake_options){ZOE_SPRITE, ONLY_CLIP(ARM_BEND)});
    assert_int_equal(second->clips[0].frame_key_count, 3);
    for (uint32_t i = 0; i < 3 * 8; i++) {
        const zoe_cell a = cell_at(first, first->clips[ARM_BEND].frame_keys[i / 8].frame, i % 8);
        const zoe_cell b = cell_at(second, second->clips[0].frame_keys[i / 8].frame, i % 8);
        require(a.width == b.width && a.height == b.height && a.left == b.left && a.top == b.top);
        for (uint32_t at = 0; at < (uint32_t)a.width * a.height; at++)
            assert_int_equal(texel_at(first, a, at % a.width, at / a.width),
                             texel_at(second, b, at % a.width, at / a.width));
    }
    zoe_model_destroy(second);
    zoe_model_destroy(first);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_rest_pose_is_as_tall_as_asked_and_stands_on_the_anchor),
        cmocka_unit_test(a_quarter_turn_shows_the_side_toward_positive_x),
        cmocka_unit_test(a_pitched_camera_foreshortens),
        cmocka_unit_test(what_holds_still_keeps_its_texels_while_the_cell_changes),
        cmocka_unit_test(mirrored_directions_share_a_rectangle_and_flip_about_the_anchor),
        cmocka_unit_test(a_clip_that_comes_twice_adds_no_frames),
        cmocka_unit_test(a_palette_has_no_more_colours_than_asked),
        cmocka_unit_test(a_translucent_surface_becomes_solid_in_its_own_colour),
        cmocka_unit_test(every_look_leaves_a_cut_out),
        cmocka_unit_test(sprites_from_sprites_are_the_same_pictures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
