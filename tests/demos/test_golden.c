/* Pins every lesson's picture at a moment of each of its ideas, as a hash in golden.txt.
 * A picture that differs is written under the build folder. With --record, all are, and so is a
 * new golden.txt. */
#include "core/hash.h"
#include "demos/demos.h"
#include "formats/image/image.h"
#include "formats/io/file.h"
#include "tests/viewer/pictures.h"

#include <inttypes.h>
#include <stdio.h>

#define GOLDEN "tests/demos/golden.txt"

enum { WIDTH = 480, HEIGHT = 270, MOST_MOMENTS = 5 };

/* In tenths of a second; a list ends at the first zero after its start. */
static const struct {
    const char *name;
    int moments[MOST_MOMENTS];
} lessons[] = {
    {"sprites", {20, 55, 170, 220}},
    {"rigid", {10, 50, 105}},
    {"vertex", {11, 53, 111}},
    {"morph", {5, 55, 105, 130}},
    {"skinning", {30, 72, 122, 220}},
    {"bindpose", {40, 90, 132, 186, 213}},
    {"blending", {30, 140, 200, 230}},
    {"ik", {25, 64, 150}},
    {"crowd", {40, 120}},
    {"eras", {10, 40, 150}},
    {"poses", {10, 63, 124, 160, 234}},
    {"raster", {36, 90, 170, 250, 270}},
    {"raycast", {15, 60, 85}},
    {"mode7", {8, 70}},
    {"backdrop", {20}},
    {"lightmap", {5, 50, 190}},
    {"terrain", {10, 35}},
    {"beyond", {14, 30}},
    {"lab", {80}},
    {"menu", {0}},
};
_Static_assert(ZOE_COUNT(lessons) == ZOE_LESSON_COUNT + 1, "every lesson has its moments");

static void keep_picture(zoe_arena *arena, const zoe_picture *picture, const char *name, int moment)
{
    const char *build = getenv("ZOE_BUILD");
    char path[1024];
    snprintf(path, sizeof path, "%s/tests/demos/%s-%d.png", build ? build : "build", name, moment);
    zoe_error error = {0};
    zoe_buffer png = {arena};
    require_ok(zoe_png_encode(&(zoe_image){WIDTH, HEIGHT, picture->pixels}, &png, &error) &&
                   zoe_file_write(path, (zoe_bytes){png.data, png.size}, &error),
               error);
    print_message("wrote %s\n", path);
}

/* Adds a line to `lines` for each picture. Keeps and counts those whose line is not in `golden`. */
static uint32_t draw_all(zoe_arena *arena, const char *golden, zoe_buffer *lines)
{
    uint32_t changed = 0;
    for (size_t i = 0; i < ZOE_COUNT(lessons); i++) {
        const zoe_show_kind *kind = zoe_lesson_find(lessons[i].name);
        zoe_show *show = open_show(kind ? kind : &zoe_lesson_menu, (zoe_show_settings){0});
        assert_string_equal(zoe_show_name(show), lessons[i].name);
        for (int m = 0; m < MOST_MOMENTS && (m == 0 || lessons[i].moments[m]); m++) {
            const int moment = lessons[i].moments[m];
            zoe_show_seek(show, (float)moment / 10);
            const zoe_picture picture = draw_show(show, arena, WIDTH, HEIGHT);
            char line[64];
            snprintf(line, sizeof line, "%s-%d %016" PRIx64 "\n", lessons[i].name, moment,
                     zoe_hash_words(0, picture.pixels, picture.pitch * HEIGHT));
            zoe_buffer_print(lines, "%s", line);
            if (!strstr(golden, line)) {
                keep_picture(arena, &picture, lessons[i].name, moment);
                changed++;
            }
        }
        zoe_show_destroy(show);
    }
    return changed;
}

TEST(every_lesson_draws_its_golden_pictures)
{
    zoe_error error = {0};
    zoe_bytes golden;
    require_ok(zoe_file_read(GOLDEN, *state, &golden, &error), error);
    zoe_buffer lines = {*state};
    const uint32_t changed = draw_all(*state, (const char *)golden.data, &lines);
    if (changed)
        stop_test("%u pictures have changed; if they are right, run `make golden`", changed);
    assert_int_equal(lines.size, golden.size);
}

TEST(record)
{
    zoe_error error = {0};
    zoe_buffer lines = {*state};
    draw_all(*state, "", &lines);
    require(!lines.failed);
    require_ok(zoe_file_write(GOLDEN, (zoe_bytes){lines.data, lines.size}, &error), error);
}

int main(int count, char **arguments)
{
    const struct CMUnitTest check[] = {cmocka_unit_test(every_lesson_draws_its_golden_pictures)};
    const struct CMUnitTest renew[] = {cmocka_unit_test(record)};
    if (count > 1 && strcmp(arguments[1], "--record") == 0)
        return cmocka_run_group_tests(renew, set_up, tear_down);
    return cmocka_run_group_tests(check, set_up, tear_down);
}
