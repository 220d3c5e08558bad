/* Sprite sheets in and out. In the test picture, a texel's red and green are its column and row. */
#include "formats/image/image.h"
#include "formats/io/json.h"
#include "tests/support/check.h"
#include "tests/support/sandbox.h"

#define AT(x, y) ZOE_RGB(x, y, 0)

/* One texel of the top row. */
#define CELL_0 "'frame':{'x':0,'y':0,'w':1,'h':1}"
#define CELL_1 "'frame':{'x':1,'y':0,'w':1,'h':1}"
#define CELL_2 "'frame':{'x':2,'y':0,'w':1,'h':1}"
#define CELL_3 "'frame':{'x':3,'y':0,'w':1,'h':1}"

static zoe_image test_picture(sandbox *box)
{
    zoe_color *texels = ZOE_NEW(&box->arena, zoe_color, 8 * 4);
    require(texels);
    for (uint32_t i = 0; i < 8 * 4; i++)
        texels[i] = i % 8 >= 6 && i / 8 >= 2 ? 0 : AT(i % 8, i / 8);
    return (zoe_image){8, 4, texels};
}

static sandbox *open_with_picture(void)
{
    sandbox *box = sandbox_open();
    const zoe_image picture = test_picture(box);
    sandbox_put_png(box, "a.png", &picture);
    return box;
}

static const zoe_model *load_json(sandbox *box, const char *text)
{
    sandbox_put_json(box, "a.json", text);
    return sandbox_load(box, "a.json");
}

static const char *refusal(sandbox *box, const char *text)
{
    sandbox_put_json(box, "a.json", text);
    return sandbox_refusal(box, "a.json");
}

static zoe_cell cell_at(const zoe_model *model, uint32_t clip, float seconds, uint32_t direction)
{
    const zoe_clip *own = &model->clips[clip];
    uint32_t frame_key = 0;
    while (frame_key + 1 < own->frame_key_count &&
           own->frame_keys[frame_key + 1].seconds <= seconds)
        frame_key++;
    return model->atlas
        .cells[own->frame_keys[frame_key].frame * model->atlas.direction_count + direction];
}

/* What is drawn so far right of and below the anchor. */
static zoe_color drawn(const zoe_model *model, zoe_cell cell, int x, int y)
{
    const uint32_t across = (uint32_t)(x - cell.left), down = (uint32_t)(y - cell.top);
    if (across >= cell.width || down >= cell.height)
        return 0;
    return zoe_image_at(&model->images[cell.image],
                        cell.x + (cell.mirrored ? cell.width - 1 - across : across), cell.y + down);
}

/* Each digit is the column at which a frame starts. */
static void assert_clip(const zoe_model *model, uint32_t clip, const char *name,
                        const char *columns)
{
    assert_string_equal(model->clips[clip].name, name);
    assert_int_equal(model->clips[clip].frame_key_count, strlen(columns));
    for (size_t i = 0; columns[i]; i++)
        assert_int_equal(model->atlas.cells[model->clips[clip].frame_keys[i].frame].x,
                         columns[i] - '0');
}

TEST(tags_give_clips_in_each_direction_with_their_durations)
{
    sandbox *box = open_with_picture();
    const zoe_model *model = load_json(
        box, "\xef\xbb\xbf{'frames':{"
             "'9':{" CELL_0 ",'duration':50},'1':{" CELL_1 ",'duration':250},\r\n"
             "'5':{" CELL_2 "},'0':{" CELL_3 "}},"
             "'meta':{'image':'C:\\\\art\\\\A.PNG','frameTags':[{'name':'走','from':0,'to':2},"
             "{'name':'b','from':1,'to':3,'direction':'reverse'},"
             "{'name':'c','from':0,'to':3,'direction':'pingpong'},"
             "{'name':'d','from':0,'to':2,'direction':'pingpong_reverse'},"
             "{'name':'e','from':3,'to':3,'direction':'pingpong'}]}}");
    assert_int_equal(model->technique, ZOE_SPRITE);
    assert_clip(model, 0, "走", "012");
    assert_clip(model, 1, "b", "321");
    assert_clip(model, 2, "c", "012321");
    assert_clip(model, 3, "d", "2101");
    assert_clip(model, 4, "e", "3");
    assert_near(model->clips[0].frame_keys[2].seconds, 0.3, 1e-6);
    assert_near(model->clips[2].duration_seconds, 0.85, 1e-6);
    sandbox_starve_load(box, "a.json");
    sandbox_close(box);
}

TEST(without_tags_clips_come_from_animations_or_names)
{
#define FRAMES                                                                                     \
    "'frames':[{'filename':'walk_10.png'," CELL_0 "},{'filename':'jump/1'," CELL_1 "},"            \
    "{'filename':'walk_9.png'," CELL_2 "}]"
    sandbox *box = open_with_picture();
    const zoe_model *model = load_json(box, "{" FRAMES "}");
    assert_clip(model, 0, "walk", "20");
    assert_clip(model, 1, "jump", "1");
    assert_clip(load_json(box, "{'textures':[{'image':'a.png'," FRAMES "}],'meta':{}}"), 0, "walk",
                "20");
    sandbox_starve_load(box, "a.json");
    assert_clip(load_json(box, "{" FRAMES ",'animations':{'mix':['jump/1','walk_10.png']}}"), 0,
                "mix", "10");
    assert_contains(refusal(box, "{" FRAMES ",'animations':{'mix':['x']}}"),
                    "there is no frame \"x\"");
    sandbox_close(box);
}

TEST(trimmed_and_rotated_frames_stand_on_their_pivot)
{
    sandbox *box = open_with_picture();
    const zoe_model *model = load_json(
        box, "{'frames':[{'frame':{'x':1,'y':1,'w':2,'h':3},'trimmed':true,"
             "'spriteSourceSize':{'x':4,'y':5,'w':2,'h':3},'sourceSize':{'w':6,'h':10}},"
             "{'frame':{'x':1,'y':1,'w':2,'h':3},'rotated':true,'pivot':{'x':0,'y':0}}]}");
    assert_int_equal(drawn(model, model->atlas.cells[0], 4 - 3, 5 - 10), AT(1, 1));
    assert_int_equal(drawn(model, model->atlas.cells[0], 5 - 3, 7 - 10), AT(2, 3));
    /* Turned clockwise, the top left corner lies at the top right. */
    assert_int_equal(drawn(model, model->atlas.cells[1], 0, 0), AT(3, 1));
    assert_int_equal(drawn(model, model->atlas.cells[1], 1, 2), AT(1, 2));
    sandbox_starve_load(box, "a.json");

    model =
        load_json(box, "{'frames':[{'frame':{'x':0,'y':0,'w':4,'h':4}}],'meta':{'slices':[{'keys':"
                       "[{'bounds':{'x':1,'y':1},'pivot':{'x':2,'y':0}}]}]}}");
    assert_int_equal(drawn(model, model->atlas.cells[0], 0, 0), AT(3, 1));
    sandbox_close(box);
}

TEST(a_faulty_sheet_is_refused_with_its_place)
{
    sandbox *box = open_with_picture();
    assert_contains(refusal(box, "{'asset':{}}"), "not a sprite sheet");
    assert_contains(refusal(box, "{'frames':{'a':{'frame':{'x':8,'y':0,'w':1,'h':1}}}}"),
                    "frame 0, \"a\": it lies outside");
    assert_contains(refusal(box, "{'frames':[{}]}"), "no \"frame\"");
    assert_contains(refusal(box, "{'frames':[{" CELL_0 ",'duration':'1,5'}]}"), "\"duration\"");
    assert_contains(refusal(box, "{'frames':[{" CELL_0
                                 "}],'meta':{'frameTags':[{'name':'t','from':0,'to':1}]}}"),
                    "tag \"t\": \"to\" is 1");
    assert_contains(
        refusal(box, "{'frames':[{" CELL_0 "},{" CELL_1 "}],'meta':{'zoetrope':{"
                     "'clips':['t']},'frameTags':[{'from':0,'to':1,'direction':'reverse'}]}}"),
        "no longer match");
    sandbox_put_json(box, "b.json", "{'frames':[{" CELL_0 "}],'meta':{'image':'gone.png'}}");
    assert_contains(sandbox_refusal(box, "b.json"), "cannot find \"gone.png\"");
    sandbox_close(box);
}

TEST(a_grid_plays_whole_and_by_rows_without_its_padding)
{
    sandbox *box = open_with_picture();
    assert_contains(sandbox_refusal(box, "a.png"), "--cell");
    box->options = (zoe_load_options){2, 2};
    const zoe_model *model = sandbox_load(box, "a.png");
    assert_clip(model, 0, "all", "0246024");
    assert_clip(model, 2, "row2", "024");
    assert_int_equal(drawn(model, cell_at(model, 2, 0.15f, 0), 0, -1), AT(3, 3));
    sandbox_starve_load(box, "a.png");
    box->options = (zoe_load_options){3, 4};
    assert_int_equal(sandbox_load(box, "a.png")->frame_count, 2);
    assert_contains(box->warnings, "do not divide");
    box->options = (zoe_load_options){9, 4};
    assert_contains(sandbox_refusal(box, "a.png"), "larger than the image");
    sandbox_close(box);
}

/* Three frames from eight directions, those from the right mirrored; the last frame is empty from
 * behind. Two clips share a name, and one ends on a frame key that has no time of its own. */
static const zoe_model *turning_sprite(sandbox *box)
{
    zoe_cell cells[3 * 8];
    for (uint16_t i = 0; i < 3 * 8; i++) {
        const uint16_t d = i % 8, mirrored = d > 4;
        cells[i] = (zoe_cell){
            mirrored ? 8 - d : d, i / 8, i == 20 ? 0 : 2, 2, mirrored ? -3 : 1, -4, 0, mirrored};
    }
    zoe_image picture = test_picture(box);
    zoe_draft_clip clips[] = {
        {"走 <1>", 1.0f / 3, 0, 3, NULL, (zoe_frame_key[]){{0, 0}, {1.0f / 9, 2}, {1.0f / 3, 0}}},
        {"走 <1>", 0.5f, 0, 2, NULL, (zoe_frame_key[]){{0, 2}, {0.5f, 1}}}};
    const zoe_draft draft = {zoe_arena_create(&zoe_heap),
                             ZOE_SPRITE,
                             .image_count = 1,
                             .clip_count = 2,
                             .frame_count = 3,
                             .images = &picture,
                             .clips = clips,
                             .atlas = {8, cells, {0.1f, 0.2f, 0.3f}, 0.03f}};
    return sandbox_hold(box, zoe_model_build(&draft, &box->error));
}

TEST(our_sheet_comes_back_with_its_clips_times_and_directions)
{
    sandbox *box = sandbox_open();
    const zoe_model *model = turning_sprite(box);
    sandbox_save(box, model, "out.json", NULL);
    const zoe_model *back = sandbox_load(box, "out.json");
    assert_true(back->clip_count == 2 && back->atlas.direction_count == 8);
    assert_near(back->atlas.texel_size, 0.03f, 0);
    assert_vec3_near(back->atlas.anchor, model->atlas.anchor, 0);
    const float times[2][3] = {{0, 0.11f, 0.112f}, {0, 0.498f, 0.5f}};
    for (uint32_t i = 0; i < 2 * 3 * 8; i++) {
        const uint32_t c = i / 24;
        assert_string_equal(back->clips[c].name, "走 <1>");
        assert_near(back->clips[c].duration_seconds, model->clips[c].duration_seconds, 5e-4);
        const zoe_cell a = cell_at(model, c, times[c][i / 8 % 3], i % 8);
        const zoe_cell b = cell_at(back, c, times[c][i / 8 % 3], i % 8);
        for (int at = 0; at < 100; at++)
            assert_int_equal(drawn(back, b, at % 10 - 5, at / 10 - 5),
                             drawn(model, a, at % 10 - 5, at / 10 - 5));
    }
    sandbox_starve_load(box, "out.json");
    sandbox_starve_save(box, model, "out.json", &(zoe_save_options){.doom_frames = true});
    sandbox_close(box);
}

TEST(our_sheet_survives_a_tool_that_reorders_its_frames)
{
    sandbox *box = sandbox_open();
    sandbox_save(box, turning_sprite(box), "out.json", NULL);
    const zoe_model *before = sandbox_load(box, "out.json");
    cJSON *root = zoe_json_parse(sandbox_get(box, "out.json"), &box->error);
    cJSON *frames = cJSON_GetObjectItem(root, "frames");
    for (int i = 0; i < 5; i++)
        cJSON_AddItemToArray(frames, cJSON_DetachItemViaPointer(frames, frames->child));
    char *text = cJSON_Print(root);
    sandbox_put_text(box, "out.json", text);
    cJSON_free(text);
    cJSON_Delete(root);
    const zoe_model *after = sandbox_load(box, "out.json");
    assert_int_equal(after->frame_count, before->frame_count);
    assert_memory_equal(after->atlas.cells, before->atlas.cells,
                        8 * before->frame_count * sizeof(zoe_cell));
    assert_near(after->clips[0].frame_keys[1].seconds, before->clips[0].frame_keys[1].seconds, 0);
    sandbox_close(box);
}

TEST(a_hash_whose_keys_were_sorted_is_refused_if_that_may_have_moved_frames)
{
#define TAGS "'meta':{'frameTags':[{'name':'all','from':0,'to':2}]}}"
#define SORTED "'duration':100,"
    sandbox *box = open_with_picture();
    assert_contains(refusal(box, "{'frames':{'a 1.ase':{" CELL_0 "},'a 10.ase':{" CELL_2
                                 "},'a 2.ase':{" CELL_1 "}}," TAGS),
                    "sorted the keys");
    assert_contains(refusal(box, "{'frames':{'idle 0':{" SORTED CELL_2 "},'walk 0':{" CELL_0
                                 "},'walk 1':{" CELL_1 "}}," TAGS),
                    "sorted the keys");
    assert_clip(load_json(box, "{'frames':{'a 0':{" SORTED CELL_0 "},'a 1':{" CELL_1
                               "},'a 2':{" CELL_2 "}}," TAGS),
                0, "all", "012");
    assert_clip(load_json(box, "{'frames':{'idle 0':{" CELL_2 "},'walk 0':{" CELL_0
                               "},'walk 1':{" CELL_1 "}}," TAGS),
                0, "all", "201");
    sandbox_close(box);
}

TEST(pixi_and_aseprite_loaders_find_the_same_frames)
{
    sandbox *box = sandbox_open();
    sandbox_save(box, turning_sprite(box), "out.json", NULL);
    cJSON *root = zoe_json_parse(sandbox_get(box, "out.json"), &box->error);
    const cJSON *frame = zoe_json_first(root, "frames"), *meta = zoe_json_get(root, "meta");
    assert_string_equal(zoe_json_text(meta, "scale", ""), "1");
    int position = 0, tags = 0;
    for (const cJSON *tag = zoe_json_first(meta, "frameTags"); tag; tag = tag->next, tags++) {
        assert_int_equal(zoe_json_get(tag, "from")->valueint, position);
        const cJSON *item =
            zoe_json_first(zoe_json_get(root, "animations"), zoe_json_text(tag, "name", ""));
        for (; item && frame; item = item->next, frame = frame->next, position++) {
            assert_ptr_equal(zoe_json_get(zoe_json_get(root, "frames"), item->valuestring), frame);
            assert_non_null(zoe_json_get(frame, "anchor"));
        }
        assert_int_equal(zoe_json_get(tag, "to")->valueint, position - 1);
    }
    assert_true(tags == 2 * 8 && !frame);
    cJSON_Delete(root);
    sandbox_close(box);
}

TEST(doom_frames_pair_mirrored_views_and_carry_their_pivot)
{
    sandbox *box = sandbox_open();
    const zoe_model *model = turning_sprite(box);
    zoe_files files = {&box->arena};
    require_ok(
        zoe_save_to_files(model, "art/my imp.json", &(zoe_save_options){true}, &files, &box->error),
        box->error);
    static const char *const names[] = {"art/MYIMA1.png",   "art/MYIMA2A8.png", "art/MYIMA3A7.png",
                                        "art/MYIMA4A6.png", "art/MYIMA5.png",   "art/MYIMB1.png"};
    assert_int_equal(files.count, 3 * 5 + 2);
    for (size_t i = 0; i < ZOE_COUNT(names); i++)
        assert_string_equal(files.items[i].path, names[i]);

    /* The pair is widened to 3 on each side of the pivot. The checksum is zlib's. */
    zoe_image pair;
    require_ok(zoe_image_decode(files.items[1].bytes, &box->arena, &pair, &box->error), box->error);
    assert_true(pair.width == 6 && zoe_image_at(&pair, 3 + 1, 0) == AT(1, 0));
    assert_memory_equal(files.items[1].bytes.data + 37, "grAb\0\0\0\3\0\0\0\4\xc2\x71\xd3\xaf", 16);
    sandbox_close(box);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tags_give_clips_in_each_direction_with_their_durations),
        cmocka_unit_test(without_tags_clips_come_from_animations_or_names),
        cmocka_unit_test(trimmed_and_rotated_frames_stand_on_their_pivot),
        cmocka_unit_test(a_faulty_sheet_is_refused_with_its_place),
        cmocka_unit_test(a_grid_plays_whole_and_by_rows_without_its_padding),
        cmocka_unit_test(our_sheet_comes_back_with_its_clips_times_and_directions),
        cmocka_unit_test(our_sheet_survives_a_tool_that_reorders_its_frames),
        cmocka_unit_test(a_hash_whose_keys_were_sorted_is_refused_if_that_may_have_moved_frames),
        cmocka_unit_test(pixi_and_aseprite_loaders_find_the_same_frames),
        cmocka_unit_test(doom_frames_pair_mirrored_views_and_carry_their_pivot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
