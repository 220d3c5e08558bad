/* Tests tiny.h on the desktop. `make test-tiny` runs it on the microcontroller. */
#include "api/tiny/tiny.h"
#include "tests/pack/fixtures.h"

enum { WIDTH = 150, HEIGHT = 37, GUARD = 0x5a };

typedef struct screen {
    uint8_t pixels[WIDTH * HEIGHT * 2];
    int32_t rows;
} screen;

static void display(void *user, const zoe_picture *strip, int32_t top)
{
    screen *s = user;
    assert_int_equal(top, s->rows);
    s->rows += strip->height;
    require(s->rows <= HEIGHT);
    memcpy(s->pixels + (size_t)top * strip->pitch, strip->pixels,
           (size_t)strip->height * strip->pitch);
}

static zoe_tiny_setup setup_for(zoe_technique technique, screen *s)
{
    const zoe_bytes pack = fixture(technique);
    return (zoe_tiny_setup){.pack = pack.data,
                            .pack_size = pack.size,
                            .backend = zoe_backend_for(technique),
                            .width = WIDTH,
                            .height = HEIGHT,
                            .format = ZOE_RGB565,
                            .display = display,
                            .user = s};
}

static size_t needed_for(const zoe_tiny_setup *setup)
{
    zoe_error error = {0};
    char scratch[2000];
    const size_t bytes = zoe_tiny_memory_needed(setup, scratch, sizeof scratch, &error);
    require_ok(bytes, error);
    return bytes;
}

static void check_strips(zoe_tiny_setup setup, size_t misalignment)
{
    zoe_error error = {0};
    screen strips = {0}, whole = {0}, blank = {0};
    setup.user = &strips;
    const size_t bytes = needed_for(&setup);
    uint8_t *memory = ZOE_TAKE(&arena, uint8_t, misalignment + bytes + 1) + misalignment;
    memset(memory, GUARD, bytes + 1);
    zoe_tiny *tiny = zoe_tiny_open(&setup, memory, bytes, &error);
    require_ok(tiny && zoe_tiny_draw(tiny, &error), error);
    assert_int_equal(strips.rows, HEIGHT);
    assert_int_equal(memory[bytes], GUARD);

    zoe_renderer *renderer = zoe_renderer_create(&zoe_heap, NULL, ZOE_SCALAR);
    const zoe_picture picture = {whole.pixels, WIDTH, HEIGHT, WIDTH * zoe_pixel_bytes(setup.format),
                                 setup.format};
    require_ok(zoe_render(renderer, &tiny->scene, &picture, &error), error);
    zoe_renderer_destroy(renderer);
    assert_memory_equal(strips.pixels, whole.pixels, sizeof whole.pixels);
    assert_memory_not_equal(strips.pixels, blank.pixels, sizeof blank.pixels);
}

TEST(strips_add_up_to_the_whole_picture_in_exactly_the_memory_that_was_asked_for)
{
    static const int32_t heights[] = {0, 1, 5, 1000};
    for (zoe_technique technique = 0; technique < ZOE_TECHNIQUE_COUNT; technique++) {
        zoe_tiny_setup setup = setup_for(technique, NULL);
        for (size_t i = 0; i < 4 * ZOE_COUNT(heights); i++) {
            setup.format = i & 1 ? ZOE_INDEX8 : ZOE_RGB565;
            setup.style.hiding = i & 2 ? ZOE_PAINTER : ZOE_DEPTH_16_BITS;
            setup.strip_height = heights[i / 4];
            check_strips(setup, 3 * i);
        }
    }
}

TEST(too_little_memory_is_an_error_that_says_how_much)
{
    const zoe_tiny_setup setup = setup_for(ZOE_SKINNED, NULL);
    const size_t needed = needed_for(&setup);
    zoe_error error = {0};
    for (size_t bytes = 0; bytes < needed; bytes += (needed - bytes + 15) / 16) {
        uint8_t *memory = malloc(bytes + 1);
        require(memory);
        memory[bytes] = GUARD;
        assert_null(zoe_tiny_open(&setup, memory, bytes, &error));
        assert_int_equal(error.cause, ZOE_NO_MEMORY);
        assert_int_equal(memory[bytes], GUARD);
        free(memory);
    }
    assert_contains(error.message, zoe_format(&arena, "needs %zu bytes", needed));
}

static void check_bad_usage(const zoe_tiny_setup *setup, const char *words)
{
    zoe_error error = {0};
    char memory[2000];
    assert_null(zoe_tiny_open(setup, memory, sizeof memory, &error));
    assert_int_equal(error.cause, ZOE_BAD_USAGE);
    assert_contains(error.message, words);
}

TEST(a_mistaken_setup_is_refused)
{
    zoe_tiny_setup setup = setup_for(ZOE_MORPH, NULL);
    setup.backend = &zoe_rigid_backend;
    check_bad_usage(&setup, "zoe_morph_backend");
    setup.width = 0;
    check_bad_usage(&setup, "sides");
    setup.display = NULL;
    check_bad_usage(&setup, "display");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            strips_add_up_to_the_whole_picture_in_exactly_the_memory_that_was_asked_for),
        cmocka_unit_test(too_little_memory_is_an_error_that_says_how_much),
        cmocka_unit_test(a_mistaken_setup_is_refused),
    };
    return cmocka_run_group_tests(tests, open_arena, close_arena);
}
