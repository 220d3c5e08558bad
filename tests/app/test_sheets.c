/* Sprite exports, read back as an engine would read them. tests/engines runs the engines. */
#include "asset/draft.h"
#include "tests/support/arm.h"
#include "tests/support/program.h"

#define ARM "bake arm.glb --technique sprite --frame-rate 4 "

static const cJSON *member(const cJSON *object, const char *key)
{
    const cJSON *found = cJSON_GetObjectItemCaseSensitive(object, key);
    if (!found)
        stop_test("there is no \"%s\"", key);
    return found;
}

static const cJSON *frame_of(const char *file, const char *name)
{
    return member(member(parsed((const char *)file_bytes(file).data), "frames"), name);
}

/* The colour at a position on the frame's untrimmed canvas. */
static zoe_color pixel_of(const zoe_image *sheet, const cJSON *frame, double x, double y)
{
    const cJSON *at = member(frame, "frame"), *kept = member(frame, "spriteSourceSize");
    x = floor(x) - number_at(kept, "x");
    y = floor(y) - number_at(kept, "y");
    if (x < 0 || y < 0 || x >= number_at(at, "w") || y >= number_at(at, "h"))
        return 0;
    const zoe_color color =
        zoe_image_at(sheet, (uint32_t)(x + number_at(at, "x")), (uint32_t)(y + number_at(at, "y")));
    return zoe_color_channel(color, ZOE_ALPHA) ? color : 0;
}

static zoe_vec2 pivot_of(const cJSON *frame)
{
    const cJSON *pivot = member(frame, "pivot"), *size = member(frame, "sourceSize");
    return (zoe_vec2){(float)round(number_at(pivot, "x") * number_at(size, "w")),
                      (float)round(number_at(pivot, "y") * number_at(size, "h"))};
}

static int setup(void **state)
{
    const int status = program_setup(state);
    zoe_draft draft = arm_draft(1);
    save_draft(&draft, "arm.glb");
    zoe_draft_destroy(&draft);
    return status;
}

TEST(a_grid_has_a_row_for_each_clip_and_direction_and_cuts_nothing_off)
{
    const outcome run =
        zoetrope(ARM "--clip all --directions 2 --grid 24x32 --outline ff00ff --out grid.json");
    assert_null(strstr(run.err, "warning"));
    const zoe_image sheet = file_image("grid.png");
    assert_int_equal(sheet.width, 4 * 24);
    assert_int_equal(sheet.height, 4 * 32);
    const cJSON *at = member(frame_of("grid.json", "swing_1_003"), "frame");
    assert_true(number_at(at, "x") == 72 && number_at(at, "y") == 64 && number_at(at, "w") == 24);
    /* The outline is closed: no other colour touches a clear pixel or the edge of a cell. */
    uint32_t inside = 0;
    for (uint32_t y = 0; y < sheet.height; y++)
        for (uint32_t x = 0; x < sheet.width; x++) {
            const zoe_color color = zoe_image_at(&sheet, x, y);
            if (color >> 24 == 0 || color == ZOE_RGB(255, 0, 255))
                continue;
            require(x % 24 > 0 && x % 24 < 23 && y % 32 > 0 && y % 32 < 31);
            assert_true((zoe_image_at(&sheet, x - 1, y) & zoe_image_at(&sheet, x + 1, y) &
                         zoe_image_at(&sheet, x, y - 1) & zoe_image_at(&sheet, x, y + 1)) >>
                        24);
            inside++;
        }
    assert_true(inside > 300);
    assert_contains(zoetrope(ARM "--grid 8x8 --sprite-height 40 --out grid.json").err,
                    "cut some frames off");
}

TEST(a_given_palette_is_the_pngs_own_in_its_order)
{
    sandbox_put_text(program_box(), "two.hex", "0000ff\nff0000\n");
    zoetrope_text(ARM "--directions 1 --palette two.hex --out two.json");
    const zoe_bytes png = file_bytes("two.png");
    assert_int_equal(png.data[25], 3); /* the colour type of an indexed PNG */
    size_t at = 0;
    while (at + 14 < png.size && memcmp(png.data + at, "PLTE", 4) != 0)
        at++;
    assert_memory_equal(png.data + at - 1, "\x09PLTE\0\0\xff\xff\0\0", 11);
}

TEST(a_locator_is_where_an_orthographic_camera_sees_it)
{
    zoetrope_text(ARM "--clip bend --directions 2 --sprite-yaw 30 --sprite-pitch 20 --orthographic "
                      "--sprite-height 40 --out tip.json");
    const double bend = ZOE_PI / 2 * 0.625, pitch = 20 * ZOE_DEGREE; /* halfway through frame 2 */
    for (int d = 0; d < 2; d++) {
        const cJSON *frame = frame_of("tip.json", d ? "bend_2_002" : "bend_1_002");
        const cJSON *tip = member(member(frame, "locators"), "tip");
        const double yaw = (30 + 180.0 * d) * ZOE_DEGREE, x = -20 * sin(bend),
                     y = 20 + 20 * cos(bend);
        assert_near(number_at(tip, "x") - pivot_of(frame).x, x * cos(yaw), 0.05);
        assert_near(number_at(tip, "y") - pivot_of(frame).y,
                    x * sin(yaw) * sin(pitch) - y * cos(pitch), 0.05);
        assert_true((number_at(tip, "angle") > 0) == d && (number_at(tip, "depth") > 5) == d);
    }
}

TEST(normals_point_out_of_the_picture_also_where_it_is_flipped)
{
    zoetrope_text(
        ARM "--clip rest --directions 4 --mirror --sprite-height 80 --normal-map --out lit.json");
    const zoe_image colors = file_image("lit.png"), normals = file_image("lit_n.png");
    require(colors.width == normals.width && colors.height == normals.height);
    for (uint32_t i = 0; i < colors.width * colors.height; i++)
        assert_int_equal(colors.texels[i] >> 24, normals.texels[i] >> 24);
    for (int d = 1; d <= 4; d++) {
        const cJSON *frame = frame_of("lit.json", zoe_format(program_arena(), "rest_%d_000", d));
        for (int x = -6; x < 6; x++) { /* across a cylinder whose radius is 8 pixels */
            const zoe_color n = pixel_of(&normals, frame, pivot_of(frame).x + (float)x, 40);
            assert_near(zoe_color_channel(n, ZOE_RED) / 127.5 - 1, (x + 0.5) / 8, 0.12);
            assert_near(zoe_color_channel(n, ZOE_GREEN), 128, 3);
        }
    }
}

TEST(pieces_that_are_baked_apart_add_up_to_the_whole)
{
    const char *names[] = {"whole", "body", "prop"}, *flags[] = {"", "--hide arm", "--only arm"};
    zoe_image sheets[3];
    for (int i = 0; i < 3; i++) {
        zoetrope_text(
            "bake --attach arm.glb@hand.R.grip %s --technique sprite --clip wave --frame-rate 2 "
            "--directions 2 --grid 64x64 --out %s.json",
            flags[i], names[i]);
        sheets[i] = file_image(zoe_format(program_arena(), "%s.png", names[i]));
        require(sheets[i].width == sheets[0].width && sheets[i].height == sheets[0].height);
    }
    uint32_t covered = 0, different = 0;
    for (uint32_t i = 0; i < sheets->width * sheets->height; i++) {
        covered += sheets[0].texels[i] >> 31;
        different += (sheets[0].texels[i] ^ (sheets[1].texels[i] | sheets[2].texels[i])) >> 31;
    }
    assert_true(covered > 500 && different < covered / 50);
}

TEST(pages_stay_under_the_limit_and_open_as_one_sheet)
{
    const char *flags[] = {"", "--grid 16x16", "--engine phaser"};
    for (int i = 0; i < 3; i++) {
        zoetrope_text(ARM "--clip all --once bend --sprite-height 8 %s --out one.json", flags[i]);
        zoetrope_text(ARM
                      "--clip all --once bend --sprite-height 8 %s --max-sheet 40 --out paged.json",
                      flags[i]);
        const zoe_image page = file_image("paged-1.png");
        assert_true(page.width <= 40 && page.height <= 40);
        zoetrope_text("bake one.json --technique sprite --clip all --out a.json");
        zoetrope_text("bake paged.json --technique sprite --clip all --out b.json");
        assert_true(files_equal("a.png", "b.png"));
        assert_true(cJSON_IsFalse(
            member(item_at(zoetrope_json("info paged.json --json"), "clips", 0), "loop")));
    }
    assert_refused(1, ARM "--max-sheet 16 --out no.json", "--max-sheet");
}

TEST(gamemaker_gets_strips_with_safe_names)
{
    zoetrope_text(ARM "--cut '../a b=bend' --clip '../a b' --directions 2 --grid 20x30 --engine "
                      "gamemaker --out gm.png");
    const zoe_image strip = file_image("gm____a_b_2_strip4.png");
    assert_true(strip.width == 80 && strip.height == 30);
}

TEST(rpg_makers_rows_face_down_left_right_and_up)
{
    zoetrope_text(ARM "--clip rest --grid 20x40 --engine rpgmaker --out hero.png");
    const zoe_image sheet = file_image("$hero.png");
    require(sheet.width == 60 && sheet.height == 160);
    /* The arm is red on its own left. That side shows when it faces the left of the screen. */
    const char *const red[] = {"-+", "++", "--", "+-"};
    for (uint32_t i = 0; i < 8; i++) {
        const zoe_color color = zoe_image_at(&sheet, 30 - 3 + 5 * (i % 2), 40 * (i / 2) + 20);
        assert_int_equal(zoe_color_channel(color, ZOE_RED) > zoe_color_channel(color, ZOE_BLUE),
                         red[i / 2][i % 2] == '+');
    }
    assert_refused(2, ARM "--directions 2 --engine rpgmaker --out no.png", "--directions 4");
    assert_refused(2, ARM "--engine phaser --out no.zoe", ".json");
}

/* Bakes an unlit square with this texture, 32 pixels tall. */
static zoe_image sprite_of_square(zoe_image texture, zoe_blend blend)
{
    zoe_draft draft = zoe_draft_create(&zoe_heap);
    draft.images = &texture;
    draft.materials =
        &(zoe_material){.color = ZOE_WHITE, .blend = blend, .cutoff = 128, .unlit = true};
    draft.meshes = &(zoe_draft_mesh){
        .vertex_count = 4,
        .triangle_count = 2,
        .indices = (uint32_t[]){0, 1, 2, 2, 1, 3},
        .positions = {1, .vectors = (zoe_vec3[]){{-1, 0, 0}, {1, 0, 0}, {-1, 2, 0}, {1, 2, 0}}},
        .uvs = (zoe_vec2[]){{0, 1}, {1, 1}, {0, 0}, {1, 0}}};
    draft.parts = &(zoe_part){0, ZOE_NONE, ZOE_NONE};
    draft.image_count = draft.material_count = draft.mesh_count = draft.part_count = 1;
    sandbox_save(program_box(), sandbox_hold(program_box(), finish_draft(&draft)), "square.zoe",
                 NULL);
    zoetrope_text(
        "bake square.zoe --technique sprite --directions 1 --sprite-height 32 --out square.json");
    return file_image("square.png");
}

TEST(a_fine_texture_becomes_an_even_colour)
{
    static zoe_color texels[500 * 500];
    for (uint32_t i = 0; i < ZOE_COUNT(texels); i++)
        texels[i] = (i + i / 500) % 2 ? ZOE_WHITE : ZOE_BLACK;
    const zoe_image sprite = sprite_of_square((zoe_image){500, 500, texels}, ZOE_BLEND_OPAQUE);
    require(sprite.width == 32 && sprite.height == 32);
    for (uint32_t i = 0; i < 32 * 32; i++)
        assert_near(zoe_color_channel(sprite.texels[i], ZOE_GREEN), 128, 8);
}

TEST(a_cut_out_has_no_dark_halo)
{
    zoe_color texels[8 * 8] = {0};
    for (uint32_t i = 0; i < 16; i++)
        texels[(2 + i / 4) * 8 + 2 + i % 4] = ZOE_WHITE;
    const zoe_image sprite = sprite_of_square((zoe_image){8, 8, texels}, ZOE_BLEND_MASK);
    require(sprite.width == 16);
    for (uint32_t i = 0; i < sprite.width * sprite.height; i++)
        assert_true(sprite.texels[i] >> 24 == 0 || sprite.texels[i] == ZOE_WHITE);
}

TEST(the_starting_angle_and_clips_that_play_once_survive_a_file)
{
    const char *files[] = {"side.zoe", "side.json"};
    zoetrope_text("convert arm.glb --once bend --out once.glb");
    for (int i = 0; i < 2; i++) {
        zoetrope_text("bake once.glb --technique sprite --clip bend --sprite-height 8 --sprite-yaw "
                      "45 --out %s",
                      files[i]);
        const zoe_model *model = sandbox_load(program_box(), files[i]);
        assert_true(model->atlas.yaw_degrees == 45 && model->clips->once);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grid_has_a_row_for_each_clip_and_direction_and_cuts_nothing_off),
        cmocka_unit_test(a_given_palette_is_the_pngs_own_in_its_order),
        cmocka_unit_test(a_locator_is_where_an_orthographic_camera_sees_it),
        cmocka_unit_test(normals_point_out_of_the_picture_also_where_it_is_flipped),
        cmocka_unit_test(pieces_that_are_baked_apart_add_up_to_the_whole),
        cmocka_unit_test(pages_stay_under_the_limit_and_open_as_one_sheet),
        cmocka_unit_test(gamemaker_gets_strips_with_safe_names),
        cmocka_unit_test(rpg_makers_rows_face_down_left_right_and_up),
        cmocka_unit_test(a_fine_texture_becomes_an_even_colour),
        cmocka_unit_test(a_cut_out_has_no_dark_halo),
        cmocka_unit_test(the_starting_angle_and_clips_that_play_once_survive_a_file),
    };
    return cmocka_run_group_tests(tests, setup, program_teardown);
}
