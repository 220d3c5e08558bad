#include "scene/look.h"

#include <string.h>

#define PHOSPHOR ZOE_RGB(110, 255, 170)
#define TUBE ZOE_RGB(4, 10, 8)

/* Every era's screen was 4:3, whatever its pixels. */
#define PIXEL_ASPECT(width, height) (4.0f * (height) / (3.0f * (width)))

const zoe_look zoe_looks[ZOE_LOOK_COUNT] = {
    {"clean",
     "Clean",
     "True colour, filtered textures and a depth buffer",
     640,
     480,
     {.filter = ZOE_BILINEAR, .shadow = ZOE_PLANAR_SHADOW}},
    {"wireframe",
     "Wireframe, 1984",
     "Only edges, with hidden lines removed",
     640,
     480,
     {.shading = ZOE_WIREFRAME, .wire_color = PHOSPHOR}},
    {"flat",
     "Flat shading, 1993",
     "One colour for each triangle, drawn far to near",
     496,
     384,
     {.shading = ZOE_FLAT,
      .untextured = true,
      .hiding = ZOE_PAINTER,
      .subdivide = true,
      .shadow = ZOE_PLANAR_SHADOW,
      .pixel_aspect = PIXEL_ASPECT(496, 384)}},
    {"doom",
     "Doom, 1993",
     "Tall pixels, 256 colours, and light that fades with distance",
     320,
     200,
     {.translucency = ZOE_BLEND_STIPPLE, .pixel_aspect = PIXEL_ASPECT(320, 200)},
     .fog_start = 0.75f,
     .fog_end = 3.5f,
     .light_rows = 32,
     .brightest = 1,
     .row_step = 1.0f / 32},
    {"saturn",
     "Saturn-like, 1994",
     "Affine textures, no depth buffer, stipple for transparency",
     320,
     224,
     {.mapping = ZOE_AFFINE,
      .hiding = ZOE_PAINTER,
      .color_depth = ZOE_15_BITS,
      .shadow = ZOE_PLANAR_SHADOW,
      .translucency = ZOE_BLEND_STIPPLE,
      .snap = true,
      .subdivide = true,
      .texel_limit = 256 * 256,
      .pixel_aspect = PIXEL_ASPECT(320, 224)}},
    {"ps1",
     "PlayStation, 1994",
     "Vertices that snap, textures that swim, dithered 15-bit colour",
     320,
     240,
     {.mapping = ZOE_AFFINE,
      .hiding = ZOE_PAINTER,
      .color_depth = ZOE_15_BITS_PS1_DITHER,
      .shadow = ZOE_BLOB_SHADOW,
      .translucency = ZOE_BLEND_HALF,
      .snap = true,
      .subdivide = true,
      .texel_limit = 256 * 256}},
    {"quake",
     "Quake, 1996",
     "256 colours through a light table, and a divide every 16 pixels",
     320,
     200,
     {.mapping = ZOE_SUBDIVIDED,
      .hiding = ZOE_DEPTH_16_BITS,
      .translucency = ZOE_BLEND_STIPPLE,
      .mipmaps = true,
      .snap = true,
      .pixel_aspect = PIXEL_ASPECT(320, 200)},
     .light_rows = 64,
     .brightest = 2,
     .row_step = 2.0f / 63},
    {"n64",
     "Nintendo 64, 1996",
     "Tiny textures under a three-point filter, fog, and a soft picture",
     320,
     240,
     {.filter = ZOE_THREE_POINT,
      .color_depth = ZOE_15_BITS_N64_DITHER,
      .shadow = ZOE_BLOB_SHADOW,
      .mipmaps = true,
      .soften = true,
      .texel_limit = 64 * 64},
     .fog_start = 1,
     .fog_end = 3},
};

bool zoe_look_is_coarse(const zoe_look *look)
{
    return look->height > 0 && strcmp(look->name, zoe_looks[0].name) != 0;
}

const zoe_look *zoe_look_find(const char *name)
{
    for (size_t i = 0; i < ZOE_LOOK_COUNT; i++)
        if (strcmp(zoe_looks[i].name, name) == 0)
            return &zoe_looks[i];
    return NULL;
}

void zoe_look_apply(const zoe_look *look, const zoe_palette *palette, float subject_distance,
                    zoe_scene *scene)
{
    scene->style = look->style;
    scene->style.palette = look->light_rows ? palette : NULL;
    scene->style.fog_start = look->fog_start * subject_distance;
    scene->style.fog_end = look->fog_end * subject_distance;
    scene->style.fog_color = zoe_color_lerp(scene->sky_top, scene->sky_bottom, 0.5f);
    if (look->style.shading == ZOE_WIREFRAME)
        scene->sky_top = scene->sky_bottom = TUBE;
}

/* A light table needs darker versions of each colour, so each one is counted at several levels of
 * brightness. */
static void add_ramps(zoe_histogram *histogram, const zoe_color *colors, size_t count)
{
    for (uint32_t level = 0; level <= 255; level += 17)
        for (size_t i = 0; i < count; i++) {
            const zoe_color dimmed = zoe_color_mul(colors[i], ZOE_RGB(level, level, level));
            zoe_histogram_add(histogram, &dimmed, 1, level == 255 ? 16 : 1 + level / 64);
        }
}

bool zoe_look_fit_palette(const zoe_look *look, const zoe_scene *scene, zoe_renderer *renderer,
                          zoe_arena *scratch, zoe_palette *palette, zoe_error *error)
{
    enum { WIDTH = 128, HEIGHT = 96 };
    const zoe_arena_mark mark = zoe_arena_save(scratch);
    zoe_histogram *histogram = ZOE_NEW(scratch, zoe_histogram, 1);
    const zoe_picture picture = zoe_picture_create(scratch, WIDTH, HEIGHT);
    if (!histogram || !picture.pixels)
        return zoe_fail_memory(error);
    zoe_scene unlit = *scene;
    unlit.style = (zoe_style){0};
    unlit.light = (zoe_light){.ambient = {1, 1, 1}};
    unlit.keep_picture = false;
    if (!zoe_render(renderer, &unlit, &picture, error))
        return false;
    add_ramps(histogram, picture.pixels, (size_t)WIDTH * HEIGHT);
    /* The camera will move, so also count texels that it may not see now. */
    for (uint32_t a = 0; a < scene->actor_count && a < 16; a++) {
        const zoe_model *model = scene->actors[a].model;
        for (uint32_t i = 0; i < model->image_count && i < 4; i++) {
            const zoe_image *image = &model->images[i];
            zoe_color samples[256];
            for (uint32_t s = 0; s < ZOE_COUNT(samples); s++)
                samples[s] =
                    zoe_image_at(image, s % 16 * image->width / 16, s / 16 * image->height / 16);
            add_ramps(histogram, samples, ZOE_COUNT(samples));
        }
    }
    if (!zoe_palette_fit(palette, histogram, 256, scratch))
        return zoe_fail_memory(error);
    zoe_palette_add_light_table(palette, look->light_rows, look->brightest, look->row_step);
    zoe_arena_rewind(scratch, mark);
    return true;
}
