/* The desktop's answer for the browser test: the raw RGBA pixels of a show's panels, in one state.
 * It shares no code with src/web, and uses the widest instruction set and all threads.
 *     desktop SHOW STATE WIDTHxHEIGHT... */
#include "demos/demos.h"
#include "viewer/host.h"

#include <stdio.h>
#include <string.h>

typedef struct pictures {
    uint32_t count, used;
    zoe_picture items[ZOE_MAX_PANELS];
} pictures;

static const zoe_show_kind *kind_named(const char *name)
{
    const zoe_show_kind *const kinds[] = {&zoe_compare_show, &zoe_view_show, &zoe_lesson_menu};
    for (size_t i = 0; i < ZOE_COUNT(kinds); i++)
        if (strcmp(kinds[i]->name, name) == 0)
            return kinds[i];
    return zoe_lesson_find(name);
}

static zoe_surface next_surface(void *user, uint32_t index, const zoe_panel *panel)
{
    (void)index, (void)panel;
    pictures *all = user;
    return all->used < all->count ? (zoe_surface){all->items[all->used++], 1} : (zoe_surface){0};
}

static bool settle(zoe_show *show, pictures *all, zoe_error *error)
{
    zoe_page page;
    do {
        all->used = 0;
        if (!zoe_show_draw_panels(show, next_surface, all, &page, error))
            return false;
    } while (page.busy);
    return true;
}

static bool create_pictures(pictures *all, char **sizes, zoe_arena *arena, zoe_error *error)
{
    for (zoe_size size; *sizes && all->count < ZOE_MAX_PANELS; sizes++) {
        if (!zoe_read_size("a picture", *sizes, 4096, &size, error))
            return false;
        all->items[all->count++] = zoe_picture_create(arena, size.width, size.height);
    }
    return !arena->failed || zoe_fail_memory(error);
}

int main(int count, char **words)
{
    if (count < 4 || !kind_named(words[1]))
        return 2;
    zoe_error error = {0};
    zoe_arena arena = zoe_arena_create(&zoe_heap);
    pictures all = {0};
    const zoe_show_settings settings = {.state = words[2],
                                        .simd = zoe_simd_best(),
                                        .workers = zoe_workers_create(&zoe_heap, 0),
                                        .interactive = true,
                                        .hosted = true};
    zoe_show *show = zoe_show_create(kind_named(words[1]), &settings, &error);
    bool ok =
        show && create_pictures(&all, words + 3, &arena, &error) && settle(show, &all, &error);
    for (const zoe_picture *picture = all.items; ok && picture < all.items + all.count; picture++)
        ok = fwrite(picture->pixels, picture->pitch * (size_t)picture->height, 1, stdout) == 1;
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    zoe_show_destroy(show);
    zoe_workers_destroy(settings.workers);
    zoe_arena_destroy(&arena);
    return !ok;
}
