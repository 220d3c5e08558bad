/* A damaged pack is either refused with a message that names the cause, or is safe to play. */
#include "asset/pack/stored.h"
#include "scene/renderer.h"
#include "tests/pack/fixtures.h"

static uint8_t *copy_of(zoe_bytes bytes, size_t room)
{
    uint8_t *copy = ZOE_NEW(&arena, uint8_t, bytes.size + room);
    require(copy);
    return memcpy(copy, bytes.data, bytes.size);
}

static zoe_error refusal(const void *pack, size_t size)
{
    zoe_error error = {0};
    const zoe_arena_mark mark = zoe_arena_save(&arena);
    assert_null(zoe_pack_open(pack, size, &arena, &error));
    zoe_arena_rewind(&arena, mark);
    assert_int_not_equal(error.cause, ZOE_NO_FAILURE);
    return error;
}

#define assert_refused(pack, size, words)                                                          \
    do {                                                                                           \
        const zoe_error error_ = refusal(pack, size);                                              \
        assert_contains(error_.message, words);                                                    \
    } while (0)

static void set_word(uint8_t *pack, size_t at, uint32_t value)
{
    memcpy(pack + at, &value, sizeof value);
}

TEST(the_checksum_is_the_usual_crc_32)
{
    assert_int_equal(zoe_pack_checksum("123456789", 9), 0xcbf43926);
}

TEST(any_one_flipped_bit_is_noticed)
{
    const zoe_bytes bytes = fixture(ZOE_MORPH);
    uint8_t *pack = copy_of(bytes, 0);
    for (size_t bit = 0; bit < 8 * bytes.size; bit++) {
        pack[bit / 8] ^= (uint8_t)(1 << bit % 8);
        refusal(pack, bytes.size);
        pack[bit / 8] = bytes.data[bit / 8];
    }
}

TEST(a_pack_cut_short_is_refused_even_with_a_new_checksum)
{
    for (zoe_technique technique = 0; technique < ZOE_TECHNIQUE_COUNT; technique++) {
        const zoe_bytes bytes = fixture(technique);
        for (size_t size = 4; size < bytes.size; size += 2) {
            uint8_t *pack = copy_of((zoe_bytes){bytes.data, size}, 0);
            assert_refused(pack, size, "cut short");
            assert_int_equal(zoe_pack_memory_needed(pack, size), 0);
            zoe_pack_update_header(pack, size);
            refusal(pack, size);
        }
    }
}

TEST(each_mistake_is_named)
{
    const zoe_bytes bytes = fixture(ZOE_RIGID);
    assert_refused(NULL, 0, "not a Zoetrope pack");
    assert_refused("glTF and so on", 14, "not a Zoetrope pack");

    uint8_t *pack = copy_of(bytes, 1);
    memmove(pack + 1, pack, bytes.size);
    assert_refused(pack + 1, bytes.size, "multiple of 4");

    pack = copy_of(bytes, 0);
    memmove(pack + 4, pack + 5, bytes.size - 5); /* CR LF has become LF */
    assert_refused(pack, bytes.size - 1, "copied as text");

    pack = copy_of(bytes, 0);
    pack[bytes.size / 2]++;
    assert_refused(pack, bytes.size, "checksum");
    set_word(pack, offsetof(zoe_pack_header, version), 2);
    assert_refused(pack, bytes.size, "zoetrope_embedded.h");
    set_word(pack, offsetof(zoe_pack_header, version), 3);
    assert_refused(pack, bytes.size, "version 3");
    assert_int_equal(refusal(pack, bytes.size).cause, ZOE_UNSUPPORTED);

    /* 257 would be read as 1 in an enum of one byte. */
    pack = copy_of(bytes, 0);
    set_word(pack, sizeof(zoe_pack_header), 257);
    zoe_pack_update_header(pack, bytes.size);
    assert_refused(pack, bytes.size, "no known technique");
}

TEST(unknown_blocks_and_bytes_past_the_end_are_passed_over)
{
    const zoe_bytes bytes = fixture(ZOE_SKINNED);
    zoe_error error = {0};
    uint8_t *pack = copy_of(bytes, 32);
    memset(pack + bytes.size, 0xff, 32); /* as in erased flash */
    require_ok(zoe_pack_open(pack, bytes.size + 31, &arena, &error), error);

    set_word(pack, bytes.size + 4, 5);
    zoe_pack_update_header(pack, bytes.size + 16);
    require_ok(zoe_pack_open(pack, bytes.size + 16, &arena, &error), error);
    zoe_pack_update_header(pack, bytes.size + 12);
    assert_refused(pack, bytes.size + 12, "past the end");
}

TEST(a_clip_that_does_not_loop_is_kept_in_a_block_of_version_1)
{
    const zoe_bytes bytes = fixture(ZOE_RIGID);
    zoe_error error = {0};
    uint8_t *pack = copy_of(bytes, 12);
    memcpy(pack + bytes.size, (uint8_t[]){'O', 'N', 'C', 'E', 4, 0, 0, 0, 1}, 9);
    zoe_pack_update_header(pack, bytes.size + 12);
    const zoe_model *model = zoe_pack_open(pack, bytes.size + 12, &arena, &error);
    require_ok(model, error);
    assert_true(model->clips[0].once);
    zoe_buffer out = {&arena};
    require_ok(zoe_pack_write(model, &out, &error), error);
    assert_int_equal(out.size, bytes.size + 12);
    assert_memory_equal(out.data, pack, out.size);

    set_word(pack, bytes.size + 4, 0);
    zoe_pack_update_header(pack, bytes.size + 8);
    assert_refused(pack, bytes.size + 8, "does not match the clips");
}

static void play(const zoe_model *model, zoe_renderer *renderer)
{
    zoe_error error = {0};
    zoe_actor actor;
    require(zoe_actor_create(&actor, model, &arena));
    zoe_actor_pose_clip(&actor, model->clip_count ? 0 : ZOE_REST, 0.6f, zoe_simd_best());
    const zoe_scene scene = {.camera = zoe_camera_orbit((zoe_vec3){1, 0, 0}, 5, 0, 0, 1),
                             .actor_count = 1,
                             .actors = &actor};
    const zoe_picture picture = zoe_picture_create(&arena, 16, 8);
    require_ok(zoe_render(renderer, &scene, &picture, &error), error);
}

/* Under the sanitizers, this is the test that no count or index is trusted. */
TEST(a_pack_with_any_word_changed_and_a_new_checksum_is_refused_or_plays)
{
    static const uint32_t values[] = {0, 1, 3, 0x10000, 0x40000001, 0x7f7fffff, ZOE_NONE - 3};
    zoe_renderer *renderer = zoe_renderer_create(&zoe_heap, NULL, zoe_simd_best());
    uint32_t played = 0, refused = 0;
    for (zoe_technique technique = 0; technique < ZOE_TECHNIQUE_COUNT; technique++) {
        const zoe_bytes bytes = fixture(technique);
        for (size_t i = 0; i < bytes.size / 4 * ZOE_COUNT(values); i++) {
            zoe_error error = {0};
            const zoe_arena_mark mark = zoe_arena_save(&arena);
            uint8_t *pack = copy_of(bytes, 0);
            set_word(pack, i / ZOE_COUNT(values) * 4, values[i % ZOE_COUNT(values)]);
            zoe_pack_update_header(pack, bytes.size);
            const zoe_model *model = zoe_pack_open(pack, bytes.size, &arena, &error);
            if (model)
                play(model, renderer);
            else
                assert_true(error.cause == ZOE_BAD_INPUT || error.cause == ZOE_PAST_LIMIT);
            ++*(model ? &played : &refused);
            zoe_arena_rewind(&arena, mark);
        }
    }
    assert_true(played > 1000 && refused > 1000);
    zoe_renderer_destroy(renderer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_checksum_is_the_usual_crc_32),
        cmocka_unit_test(any_one_flipped_bit_is_noticed),
        cmocka_unit_test(a_pack_cut_short_is_refused_even_with_a_new_checksum),
        cmocka_unit_test(each_mistake_is_named),
        cmocka_unit_test(unknown_blocks_and_bytes_past_the_end_are_passed_over),
        cmocka_unit_test(a_clip_that_does_not_loop_is_kept_in_a_block_of_version_1),
        cmocka_unit_test(a_pack_with_any_word_changed_and_a_new_checksum_is_refused_or_plays),
    };
    return cmocka_run_group_tests(tests, open_arena, close_arena);
}
