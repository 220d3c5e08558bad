/* The desktop's answer for the browser test: raw RGBA pixels of a show, paused at a time, after
 * some keys. It shares no code with src/web, and uses the widest instruction set and all threads.
 *     desktop SHOW SECONDS WIDTH HEIGHT KEYS [MODEL] */
#include "demos/demos.h"
#include "formats/load.h"
#include "formats/path.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const zoe_show_kind *kind_named(const char *name)
{
    const zoe_show_kind *const kinds[] = {&zoe_compare_show, &zoe_view_show, &zoe_lesson_menu};
    for (size_t i = 0; i < ZOE_COUNT(kinds); i++)
        if (strcmp(kinds[i]->name, name) == 0)
            return kinds[i];
    return zoe_lesson_find(name);
}

static bool settle(zoe_show *show, const zoe_picture *picture, zoe_error *error)
{
    do {
        if (!zoe_show_draw(show, picture, error))
            return false;
    } while (!zoe_show_is_idle(show));
    return true;
}

static bool play(zoe_show *show, float seconds, const char *keys, const zoe_picture *picture,
                 zoe_error *error)
{
    zoe_show_handle(show, &(zoe_event){ZOE_KEY, .key = ' '});
    zoe_show_seek(show, seconds);
    bool ok = settle(show, picture, error);
    for (; ok && *keys; keys++) {
        zoe_show_handle(show, &(zoe_event){ZOE_KEY, .key = *keys});
        ok = settle(show, picture, error);
    }
    return ok;
}

int main(int count, char **words)
{
    if (count < 6 || !kind_named(words[1]))
        return 2;
    zoe_error error = {0};
    zoe_arena arena = zoe_arena_create(&zoe_heap);
    zoe_model *model = count > 6 ? zoe_load_model(&(zoe_load){words[6]}, &zoe_heap, &error) : NULL;
    const zoe_show_settings settings = {
        model, model ? zoe_path_name(words[6]) : NULL, .simd = zoe_simd_best(),
        .workers = zoe_workers_create(&zoe_heap, 0), .interactive = true};
    const zoe_picture picture = zoe_picture_create(&arena, (int32_t)strtol(words[3], NULL, 10),
                                                   (int32_t)strtol(words[4], NULL, 10));
    zoe_show *show = error.cause ? NULL : zoe_show_create(kind_named(words[1]), &settings, &error);
    const bool ok = show && picture.pixels &&
                    play(show, strtof(words[2], NULL), words[5], &picture, &error) &&
                    fwrite(picture.pixels, picture.pitch * (size_t)picture.height, 1, stdout) == 1;
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    zoe_show_destroy(show);
    zoe_workers_destroy(settings.workers);
    zoe_model_destroy(model);
    zoe_arena_destroy(&arena);
    return !ok;
}
