/* Sheets that come in sets of packs, partial exports, and tags that repeat. */
#include "tests/support/loading.h"

#define RED ZOE_RGB(255, 0, 0)
#define GREEN ZOE_RGB(0, 255, 0)
#define BLUE ZOE_RGB(0, 0, 255)
#define YELLOW ZOE_RGB(255, 255, 0)

/* The colour in the middle of what a clip shows at one of its frame keys; 0 if that is blank. */
static zoe_color shown(const zoe_model *model, uint32_t clip, uint32_t key)
{
    require(clip < model->clip_count && key < model->clips[clip].frame_key_count);
    const zoe_cell cell = model->atlas.cells[model->clips[clip].frame_keys[key].frame];
    return cell.width ? zoe_image_at(&model->images[cell.image], cell.x + cell.width / 2u,
                                     cell.y + cell.height / 2u)
                      : 0;
}

/* `names` are of up to three frames: red, green and blue. */
static const char *put_sheet(sandbox *box, const char *const *names, const char *tags)
{
    zoe_buffer json = {&box->arena};
    sandbox_put_png(box, "a.png", &(zoe_image){3, 1, (zoe_color[]){RED, GREEN, BLUE}});
    for (int i = 0; names[i]; i++)
        zoe_buffer_print(&json, "%s'%s.aseprite':{'frame':{'x':%d,'y':0,'w':1,'h':1}}",
                         i ? "," : "{'frames':{", names[i], i);
    zoe_buffer_print(&json, "},'meta':{'frameTags':[%s]}}", tags);
    sandbox_put_json(box, "a.json", (char *)json.data);
    return "a.json";
}

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

SANDBOX_TEST(any_pack_of_a_set_opens_the_whole)
{
    for (int first = 0; first < 2; first++) {
        const zoe_model *model =
            loaded_sample(box, zoe_format(&box->arena, "reported/multipack/named-%d.json", first));
        const zoe_color expected[] = {RED, GREEN, BLUE, YELLOW};
        assert_near(model->clips->duration_seconds, 0.4, 1e-6);
        for (uint32_t i = 0; i < 4; i++)
            assert_int_equal(shown(model, 0, i), expected[i]);
    }
    sandbox_put_json(box, "a.json", "{'meta':{'related_multi_packs':['a.json','gone.json']}}");
    assert_contains(sandbox_refusal(box, "a.json"), "cannot find \"gone.json\"");
}

SANDBOX_TEST(frames_left_out_as_empty_come_back_blank)
{
    const zoe_model *model = loaded_sample(box, "reported/ignore_empty/sheet.json");
    assert_true(shown(model, 0, 0) == RED && shown(model, 0, 1) == 0 &&
                shown(model, 0, 2) == GREEN);
    assert_true(shown(model, 1, 0) == BLUE && shown(model, 1, 1) == YELLOW);
    model = sandbox_load(box, put_sheet(box, NAMES("a 0", "a 1"), "{'name':'t','from':0,'to':2}"));
    assert_true(shown(model, 0, 1) == GREEN && shown(model, 0, 2) == 0);
    sandbox_starve_load(box, "a.json");
}

SANDBOX_TEST(an_export_of_one_tag_has_only_that_clip)
{
    const char *unequal = "{'name':'idle','from':0,'to':2},{'name':'walk','from':3,'to':4}";
    const zoe_model *model = sandbox_load(box, put_sheet(box, NAMES("a 0", "a 1"), unequal));
    assert_true(model->clip_count == 1 && shown(model, 0, 0) == RED);
    assert_string_equal(model->clips->name, "walk");
    assert_contains(box->warnings, "no frame of the tag \"idle\"");

    const char *equal = "{'name':'idle','from':0,'to':1},{'name':'walk','from':2,'to':3}";
    assert_contains(sandbox_refusal(box, put_sheet(box, NAMES("a 0", "a 1"), equal)), "which");
    model = sandbox_load(box, put_sheet(box, NAMES("a #walk 0", "a #walk 1"), equal));
    assert_string_equal(model->clips->name, "walk");
}

SANDBOX_TEST(a_tag_that_repeats_plays_so_many_times_and_stops)
{
    const zoe_model *model =
        sandbox_load(box, put_sheet(box, NAMES("a 0", "a 1", "a 2"),
                                    "{'from':0,'to':1,'repeat':'3'},{'from':0,'to':2},"
                                    "{'from':0,'to':2,'repeat':'2','direction':'pingpong'}"));
    assert_true(model->clips[0].once && !model->clips[1].once);
    assert_near(model->clips[0].duration_seconds, 0.6, 1e-6);
    assert_int_equal(shown(model, 0, 5), GREEN);
    assert_int_equal(model->clips[2].frame_key_count, 5);
    assert_true(shown(model, 2, 2) == BLUE && shown(model, 2, 4) == RED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandbox_test(any_pack_of_a_set_opens_the_whole),
        sandbox_test(frames_left_out_as_empty_come_back_blank),
        sandbox_test(an_export_of_one_tag_has_only_that_clip),
        sandbox_test(a_tag_that_repeats_plays_so_many_times_and_stops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
