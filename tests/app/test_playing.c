/* info, pose, view and compare, through the real program. */
#include "tests/support/poses.h"
#include "tests/support/program.h"

#include <unistd.h>

#define RIG_VERTICES 114u /* it has no normals, so each of its 38 triangles gets its own three */

typedef struct rig_pose {
    zoe_vec3 at[RIG_VERTICES];
} rig_pose;

static rig_pose pose_of(const char *arguments)
{
    char *text = zoe_arena_text(program_arena(), zoetrope_text("pose %s", arguments));
    require(text);
    rig_pose pose;
    for (zoe_vec3 *p = pose.at; p < pose.at + RIG_VERTICES; p++) {
        float numbers[3];
        for (int axis = 0; axis < 3; axis++) {
            numbers[axis] = strtof(text, &text);
            assert_int_equal(*text++, axis < 2 ? '\t' : '\n');
        }
        *p = (zoe_vec3){numbers[0], numbers[1], numbers[2]};
    }
    assert_string_equal(text, "");
    return pose;
}

/* In any order. */
static float distance_between(rig_pose a, rig_pose b)
{
    float worst = 0;
    for (uint32_t i = 0; i < RIG_VERTICES; i++) {
        float nearest = INFINITY;
        for (uint32_t j = 0; j < RIG_VERTICES; j++)
            nearest = zoe_min(nearest, zoe_vec3_distance(a.at[i], b.at[j]));
        worst = zoe_max(worst, nearest);
    }
    return worst;
}

/* A joint at the origin that two clips slide along X and along Y, at one unit a second. */
static void save_sliders(void)
{
    zoe_draft draft = file_draft("rig.gltf");
    float times[] = {0, 1}, right[] = {0, 0, 0, 100, 0, 0}, up[] = {0, 0, 0, 0, 0, -100};
    zoe_channel channels[] = {
        {ZOE_PATH_TRANSLATION, ZOE_LINEAR, draft.skins[0].nodes[0], 2, times, right},
        {ZOE_PATH_TRANSLATION, ZOE_LINEAR, draft.skins[0].nodes[0], 2, times, up}};
    draft.clips = (zoe_draft_clip[]){{"right", 1, 1, .channels = channels},
                                     {"up", 1, 1, .channels = channels + 1}};
    draft.clip_count = 2;
    save_draft(&draft, "sliders.glb");
    zoe_draft_destroy(&draft);
}

static void assert_moved(const char *flags, rig_pose rest, float x, float y)
{
    for (uint32_t i = 0; i < RIG_VERTICES; i++)
        rest.at[i] = zoe_vec3_add(rest.at[i], (zoe_vec3){x, y, 0});
    const rig_pose pose = pose_of(zoe_format(program_arena(), "sliders.glb %s", flags));
    assert_near(distance_between(pose, rest), 0, 1e-4);
}

TEST(pose_prints_each_float_exactly)
{
    zoe_model *model = sandbox_load(program_box(), "rig.gltf");
    const point_cloud cloud = posed_points(model, 0, 0.7f, ZOE_SCALAR, program_arena());
    const rig_pose pose = pose_of("rig.gltf --clip bend --time 0.7");
    assert_memory_equal(pose.at, cloud.points, sizeof pose.at);
    const cJSON *last = item_at(zoetrope_json("pose rig.gltf --clip 0 --time 0.7 --json"),
                                "vertices", RIG_VERTICES - 1);
    assert_true((float)cJSON_GetArrayItem(last, 1)->valuedouble == pose.at[RIG_VERTICES - 1].y);
}

TEST(pose_holds_mixes_and_bakes_by_the_formulas)
{
    save_sliders();
    const rig_pose rest = pose_of("sliders.glb");
    assert_moved("--clip up --time 1e9", rest, 0, 1);
    assert_moved("--layer clip=right,time=1,weight=3 --layer clip=1,time=1", rest, 0.75f, 0.25f);
    assert_moved("--clip right --time 0.5 --layer clip=up,time=0.25,weight=2,additive", rest, 0.5f,
                 1.5f);
    assert_moved("--clip right --time 1 --layer clip=up,weight=0.5,mask=joint1 --technique skinned",
                 rest, 0.5f, 0.5f);
    assert_moved("--clip right --time 1 --layer clip=up,mask=joint2", rest, 1, 0);
    assert_moved("--clip up --time 0.5 --technique vertex --bits 32", rest, 0, 0.5f);

    const outcome lost =
        zoetrope("pose sliders.glb --technique vertex --layer clip=up,mask=joint2");
    assert_int_equal(lost.status, 0);
    assert_contains(lost.err, "cannot play a masked layer");
}

TEST(info_lists_clips_joints_and_sizes)
{
    const cJSON *info = zoetrope_json("info rig.gltf --json");
    assert_string_equal(text_at(info, "technique"), "skinned");
    assert_near(number_at(info, "vertices"), RIG_VERTICES, 0);
    assert_near(number_at(info, "triangles"), 38, 0);
    assert_near(number_at(item_at(info, "clips", 0), "seconds"), 2, 0);
    assert_int_equal(cJSON_GetArraySize(zoe_json_get(info, "joints")), 3);
    assert_near(number_at(item_at(info, "joints", 2), "parent"),
                number_at(item_at(info, "joints", 1), "index"), 0);
    const char *text = zoetrope_text("info");
    assert_contains(text, "s  walk\n");
    assert_contains(text, " head.top  (locator)\n");
}

TEST(names_from_files_cannot_steer_a_terminal_or_break_json)
{
    /* A screen wipe, a C1 code, a reversal of direction, a byte that is not UTF-8, and Chinese. */
    static const char name[] = "\\u001b[2J\\n\\u009b\\u202e\xff\\\"走";
    const char *rig = (const char *)file_bytes("rig.gltf").data, *clip = strstr(rig, "bend");
    require(clip);
    zoe_buffer odd = {program_arena()};
    zoe_buffer_print(&odd, "%.*s%s%s", (int)(clip - rig), rig, name, clip + strlen("bend"));
    sandbox_put(program_box(), "odd.gltf", zoe_buffer_bytes(&odd));

    const char *text = zoetrope_text("info odd.gltf");
    assert_contains(text, "\\x1b[2J\\x0a\\xc2\\x9b\\xe2\\x80\\xae");
    assert_contains(text, "\"走\n");
    assert_null(strchr(text, '\xff'));
    assert_refused(2, "pose odd.gltf --clip other", "\\xc2\\x9b\\xe2\\x80\\xae");

    const char *json = zoetrope_text("info odd.gltf --json");
    assert_null(strpbrk(json, "\x1b\xff"));
    assert_contains(text_at(item_at(parsed(json), "clips", 0), "name"), "\x1b[2J\n");
}

TEST(view_writes_exactly_its_size_and_the_same_pixels_however_it_is_run)
{
    static const char view[] = "view --size 37x53 --clip run --time 0.2";
    assert_string_equal(zoetrope_text("%s --out a.png --simd scalar --threads 1", view), "");
    zoetrope_text("%s --out B.PNG --threads 3", view);
    assert_int_equal(file_image("a.png").width, 37);
    assert_int_equal(file_image("a.png").height, 53);
    assert_true(files_equal("a.png", "B.PNG"));

    static const char *const changes[] = {"--style textures=off", "--overlay weights=head",
                                          "--technique rigid"};
    for (size_t i = 0; i < ZOE_COUNT(changes); i++) {
        zoetrope_text("%s %s --out c.png", view, changes[i]);
        assert_false(files_equal("a.png", "c.png"));
    }
}

/* Adds up the delays of the graphic control blocks, walking the file as GIF89a lays it out. */
static uint32_t gif_hundredths(zoe_bytes gif)
{
    zoe_cursor cursor = {gif, 10};
    uint32_t total = 0;
    uint8_t flags = zoe_cursor_u8(&cursor);
    zoe_cursor_take(&cursor, 2 + (flags & 128 ? 6u << (flags & 7) : 0), 1);
    for (uint8_t kind; (kind = zoe_cursor_u8(&cursor)) != ';' && !cursor.failed;) {
        if (kind == ',') {
            zoe_cursor_take(&cursor, 8, 1);
            flags = zoe_cursor_u8(&cursor);
            zoe_cursor_take(&cursor, 1 + (flags & 128 ? 6u << (flags & 7) : 0), 1);
        } else if (zoe_cursor_u8(&cursor) == 0xf9) {
            total += zoe_cursor_u16(&(zoe_cursor){gif, cursor.at + 2});
        }
        for (uint8_t size; (size = zoe_cursor_u8(&cursor)) != 0;)
            zoe_cursor_take(&cursor, size, 1);
    }
    assert_false(cursor.failed);
    return total;
}

TEST(a_gif_lasts_one_loop)
{
    zoetrope_text("view rig.gltf --size 16x12 --out loop.gif");
    assert_int_equal(gif_hundredths(file_bytes("loop.gif")), 200);
}

TEST(compare_measures_all_five_in_order)
{
    static const char *const names[] = {"sprite", "rigid", "vertex", "morph", "skinned"};
    const cJSON *result = zoetrope_json("rig.gltf --json --sprite-height 8 --frame-rate 2");
    for (int t = 0; t < 5; t++) {
        const cJSON *entry = item_at(result, "techniques", t);
        assert_string_equal(text_at(entry, "name"), names[t]);
        assert_near(number_at(entry, "bytes"),
                    number_at(entry, "geometry_bytes") + number_at(entry, "rig_bytes") +
                        number_at(entry, "animation_bytes"),
                    0);
        assert_true(number_at(entry, "pose_us") >= 0 && number_at(entry, "draw_us") > 0);
        assert_int_equal(number_at(entry, "pixel_error") < 0.001, t == 4);
        assert_int_equal(cJSON_IsTrue(zoe_json_get(zoe_json_get(entry, "capabilities"), "ik")),
                         t == 1 || t == 4);
    }
    assert_null(zoe_json_get(item_at(result, "techniques", 0), "rms_error"));
    assert_string_equal(text_at(result, "recommended"), "skinned");
}

TEST(with_no_display_compare_prints_its_tables_and_view_says_what_to_do)
{
    const outcome table = zoetrope("rig.gltf --clip rest");
    assert_int_equal(table.status, 0);
    assert_contains(table.err, "--out");
    assert_contains(table.out, "rig.gltf, the rest pose\n");
    assert_contains(
        table.out,
        "\nMask                         no         yes          no          no         yes\n");
    const outcome view = zoetrope("view rig.gltf");
    assert_int_equal(view.status, 1);
    assert_contains(view.err, "--out");
}

TEST(a_grid_is_cut_into_cells_and_gives_only_sprites)
{
    zoetrope_text("view rig.gltf --size 24x8 --out grid.png");
    assert_near(number_at(zoetrope_json("info grid.png --cell 8x8 --json"), "frames"), 3, 0);
    const cJSON *rigid = item_at(zoetrope_json("grid.png --cell 8x8 --json"), "techniques", 1);
    assert_true(cJSON_IsFalse(zoe_json_get(rigid, "available")));
    assert_non_null(zoe_json_get(rigid, "reason"));
    assert_refused(1, "pose grid.png --cell 8x8", "no vertices");
}

TEST(demo_lists_its_lessons_and_plays_one_on_the_users_model)
{
    static const char *const names[] = {"sprites",  "rigid",    "vertex",  "morph", "skinning",
                                        "bindpose", "blending", "ik",      "crowd", "eras",
                                        "poses",    "raster",   "raycast", "mode7", "backdrop",
                                        "lightmap", "terrain",  "beyond",  "lab"};
    const char *line = zoetrope_text("demo --list");
    for (size_t i = 0; i < ZOE_COUNT(names); i++) {
        assert_int_equal(strcspn(line, " "), strlen(names[i]));
        assert_memory_equal(line, names[i], strlen(names[i]));
        line += strcspn(line, "\n") + 1;
    }
    assert_string_equal(line, "");
    assert_refused(2, "demo voxels", "beyond or lab, not 'voxels'");
    zoetrope_text("demo bindpose --size 160x90 --out ours.png");
    zoetrope_text("demo bindpose rig.gltf --size 160x90 --out theirs.png");
    assert_int_equal(file_image("theirs.png").width, 160);
    assert_false(files_equal("ours.png", "theirs.png"));
}

TEST(no_output_replaces_an_input_under_any_name)
{
    zoetrope_text("view rig.gltf --size 16x8 --out hero.png");
    const zoe_bytes before = file_bytes("hero.png");
    require(symlink("hero.png", sandbox_path(program_box(), "link.png")) == 0);
    assert_refused(2, "view link.png --cell 8x8 --out ./hero.png", "read from this file");
    /* The sheet's picture would be hero.png. */
    assert_refused(2, "bake hero.png --cell 8x8 --technique sprite --out hero.json", "hero.png");
    assert_false(file_exists("hero.json"));
    assert_memory_equal(file_bytes("hero.png").data, before.data, before.size);

    zoetrope_text("bake hero.png --cell 8x8 --technique sprite --out sheet.json");
    assert_refused(2, "info sheet.json --cell 4x4", "cuts up an image");
    assert_refused(2, "view sheet.json --size 8x8 --out sheet.png", "read from this file");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pose_prints_each_float_exactly),
        cmocka_unit_test(pose_holds_mixes_and_bakes_by_the_formulas),
        cmocka_unit_test(info_lists_clips_joints_and_sizes),
        cmocka_unit_test(names_from_files_cannot_steer_a_terminal_or_break_json),
        cmocka_unit_test(view_writes_exactly_its_size_and_the_same_pixels_however_it_is_run),
        cmocka_unit_test(a_gif_lasts_one_loop),
        cmocka_unit_test(compare_measures_all_five_in_order),
        cmocka_unit_test(with_no_display_compare_prints_its_tables_and_view_says_what_to_do),
        cmocka_unit_test(a_grid_is_cut_into_cells_and_gives_only_sprites),
        cmocka_unit_test(demo_lists_its_lessons_and_plays_one_on_the_users_model),
        cmocka_unit_test(no_output_replaces_an_input_under_any_name),
    };
    return cmocka_run_group_tests(tests, program_setup, program_teardown);
}
