/* A pre-rendered backdrop, as in Final Fantasy VII (1997) and Resident Evil (1996).
 * If the camera never moves, the scenery need be drawn only once, by a renderer that may take
 * hours. The game stores that picture, its depths and its camera. Each frame is then:
 *
 *     copy the picture and its depths, and draw the characters with the same camera
 *
 * Those games stored the depths coarsely, as cut-out layers. The floor is divided into zones, and
 * the game cuts to another picture when the character crosses into another zone. */
#include "demos/worlds/courtyard.h"

#include <string.h>

enum { SHOTS = 3, ROWS = 380 };

typedef struct shot {
    zoe_vec3 eye, target;
    float field_of_view_degrees;
} shot;

static const shot shots[SHOTS] = {{{-1.6f, 3.3f, 7.5f}, {0.9f, 1, 1}, 38},
                                  {{5, 5.8f, 2.8f}, {0.8f, 0.5f, -1}, 44},
                                  {{-7.3f, 1.9f, 2.3f}, {-1.5f, 1.2f, -0.4f}, 42}};

static const zoe_color shot_colors[SHOTS] = {ZOE_AMBER, ZOE_AZURE, ZOE_VIOLET};

/* A picture is rendered when it is first needed, and again if the panel changes its size. */
typedef struct backdrop {
    zoe_screen stored;
    size_t capacity; /* in pixels */
    uint32_t rays;
} backdrop;

typedef struct lesson {
    zoe_control *by_zone, *shot, *depth_test, *same_lamps, *zoom;
    zoe_cast cast;
    zoe_courtyard yard;
    backdrop backdrops[SHOTS];
} lesson;

/* The zones are three equal sectors round the well. */
static uint32_t zone_of(zoe_vec3 position)
{
    return (uint32_t)(SHOTS * zoe_fraction(zoe_yaw_of(position) / (2 * ZOE_PI) + 0.11f)) % SHOTS;
}

static zoe_pinhole camera_of(const zoe_screen *screen, uint32_t index, float zoom)
{
    const shot *view = &shots[index];
    zoe_pinhole camera =
        zoe_pinhole_create(screen, view->eye, zoe_vec3_sub(view->target, view->eye),
                           view->field_of_view_degrees * ZOE_DEGREE);
    camera.focal_length *= zoom;
    return camera;
}

static bool copy_backdrop(zoe_stage *stage, lesson *self, uint32_t index, const zoe_screen *screen)
{
    backdrop *picture = &self->backdrops[index];
    zoe_screen *stored = &picture->stored;
    const size_t count = (size_t)screen->width * (size_t)screen->height;
    if (stored->width != screen->width || stored->height != screen->height) {
        if (count > picture->capacity) {
            /* Growing by half at a time bounds the waste while a window is being resized. */
            const size_t capacity = ZOE_MAX(count, picture->capacity * 3 / 2);
            zoe_color *colors = ZOE_TAKE(&stage->arena, zoe_color, capacity);
            float *depths = ZOE_TAKE(&stage->arena, float, capacity);
            if (!colors || !depths)
                return false;
            *picture = (backdrop){{.colors = colors, .depths = depths}, capacity};
        }
        stored->width = screen->width;
        stored->height = screen->height;
        const zoe_pinhole camera = camera_of(stored, index, 1);
        picture->rays = zoe_courtyard_render(&self->yard, stored, &camera);
    }
    memcpy(screen->colors, stored->colors, count * sizeof *screen->colors);
    memcpy(screen->depths, stored->depths, count * sizeof *screen->depths);
    return true;
}

static bool draw_character(const lesson *self, const zoe_screen *screen, uint32_t index,
                           zoe_error *error)
{
    if (!zoe_is_on(self->depth_test))
        zoe_screen_clear_depths(screen);
    const zoe_pinhole camera = camera_of(screen, index, self->zoom->value);
    zoe_draw_desc desc = zoe_cast_draw_desc(&self->cast, screen, &camera);
    desc.style = "shadow=blob";
    desc.shadows = true;
    desc.floor_y = 0.02f;
    if (zoe_is_on(self->same_lamps)) {
        desc.lamps = zoe_courtyard_lamps;
        desc.lamp_count = ZOE_COURTYARD_LAMPS;
        desc.ambient = zoe_rgb_public(zoe_vec3_scale(zoe_rgb(ZOE_COURTYARD_AMBIENT), 1.6f));
    }
    return zoe_cast_check(&self->cast, zoe_draw(self->cast.context, &desc), error);
}

/* This overwrites the screen's colours. */
static void draw_depths(zoe_stage *stage, zoe_rect rect, const zoe_screen *screen)
{
    rect =
        zoe_stage_panel(stage, &(zoe_panel){rect, "The depths", "near is light",
                                            .description = "The depth buffer, in shades of grey"});
    for (int32_t i = 0; i < screen->width * screen->height; i++) {
        const float light = zoe_clamp(1.25f - screen->depths[i] / 12, 0.04f, 1);
        screen->colors[i] = zoe_rgb_pack((zoe_vec3){light, light, light});
    }
    const zoe_rect bounds = {0, 0, (float)screen->width, (float)screen->height};
    const zoe_map map = zoe_map_fit(stage, rect, bounds);
    const zoe_image image = {(uint32_t)screen->width, (uint32_t)screen->height, screen->colors};
    zoe_draw_image(&map.canvas, zoe_map_rect(&map, bounds), &image,
                   (zoe_area){0, 0, screen->width, screen->height});
}

static void draw_zones(zoe_stage *stage, const lesson *self, zoe_rect rect,
                       const zoe_screen *screen, uint32_t current)
{
    enum { WEDGES = 8 * SHOTS };
    const zoe_readout rays = {
        ZOE_READOUT_TEXT, "Rays, traced once",
        zoe_stage_format(stage, "%.1f million", self->backdrops[current].rays / 1e6)};
    rect = zoe_stage_panel(
        stage, &(zoe_panel){rect, "The zones",
                            .description = "The yard from above, with a camera for each zone",
                            .readout_count = 1, .readouts = &rays});
    const zoe_map map = zoe_map_fit(stage, rect, (zoe_rect){-8, -6, 15, 14.5f});
    for (int i = 0; i < WEDGES; i++) {
        zoe_vec3 rim[2];
        for (int end = 0; end < 2; end++)
            rim[end] = zoe_vec3_scale(
                zoe_direction_of(2 * ZOE_PI * ((float)(i + end) / WEDGES - 0.11f)), 4);
        const zoe_color color = shot_colors[zone_of(zoe_vec3_add(rim[0], rim[1]))];
        zoe_draw_triangle(&map.canvas, map.origin, zoe_map_point(&map, rim[0]),
                          zoe_map_point(&map, rim[1]), zoe_color_lerp(ZOE_CARD, color, 0.4f));
    }
    for (uint32_t i = 1; i < self->yard.solid_count; i++) {
        const zoe_solid *solid = &self->yard.solids[i];
        const zoe_vec3 size = zoe_box_size(solid->box);
        const zoe_rect plan =
            zoe_map_rect(&map, (zoe_rect){solid->box.min.x, solid->box.min.z, size.x, size.z});
        if (solid->box.min.y == 0)
            zoe_draw_box(&map.canvas, plan, solid->shape == ZOE_CYLINDER ? plan.width / 2 : 0,
                         ZOE_DARK_TILE);
    }
    for (uint32_t i = 0; i < SHOTS; i++) {
        const zoe_pinhole camera = camera_of(screen, i, 1);
        zoe_map_camera(&map, &camera, i == current ? 9 : 1.5f, shot_colors[i]);
    }
    zoe_draw_spot(&map.canvas, zoe_map_point(&map, self->cast.positions[0]), 3.5f, ZOE_MINT);
}

static const char *caption_for(const lesson *self)
{
    if (fabsf(self->zoom->value - 1) > 0.02f)
        return "The character must be drawn with the very camera that took the picture. With "
               "another lens, the feet leave the ground and the wrong things hide them.";
    if (!zoe_is_on(self->depth_test))
        return "Without its depths the backdrop is only a picture. The character is drawn over the "
               "well, the barrels and the columns, even when walking behind them.";
    if (!zoe_is_on(self->same_lamps))
        return "The picture's light is painted in, and does not reach the character. Under other "
               "lamps than the picture's, the character looks pasted on.";
    return "The scenery was ray traced once, with its depths. Each frame copies both and draws "
           "only "
           "a character of rigid parts. The camera cuts between zones, but can never move.";
}

static bool draw(zoe_stage *stage, void *state, zoe_error *error)
{
    lesson *self = state;
    stage->caption = caption_for(self);
    const float angle = 2 * ZOE_PI * (stage->seconds / stage->loop_seconds - 0.11f) + 0.01f;
    const zoe_vec3 position = zoe_vec3_scale(zoe_direction_of(angle), 2.3f);
    self->shot->disabled = zoe_is_on(self->by_zone);
    const uint32_t index = zoe_is_on(self->by_zone) ? zone_of(position) : zoe_chosen(self->shot);
    zoe_rect side;
    const zoe_rect rect = zoe_world_panel(stage, &side, "A stored picture, and a live character",
                                          "A character walks round a well in a village at dusk");
    zoe_screen screen;
    if (!zoe_screen_create(stage, &screen, rect, ROWS, 0) ||
        !copy_backdrop(stage, self, index, &screen))
        return zoe_fail_memory(error);
    if (!zoe_cast_place(stage, &self->cast, 0, position, angle + ZOE_PI / 2, error) ||
        !draw_character(self, &screen, index, error))
        return false;
    zoe_screen_show(stage, &screen);
    const zoe_rect upper = zoe_cut_top(&side, 0.42f * side.height);
    zoe_cut_top(&side, ZOE_GAP);
    draw_depths(stage, upper, &screen);
    draw_zones(stage, self, side, &screen, index);
    return true;
}

static bool create(zoe_stage *stage, void *state, zoe_error *error)
{
    lesson *self = state;
    zoe_world_begin(stage, 16);
    stage->film_rate = 25;
    self->by_zone =
        zoe_stage_control(stage, &(zoe_control){ZOE_TOGGLE, "Cut between zones", 1, .key = 'c'});
    self->shot = zoe_stage_control(
        stage, &(zoe_control){ZOE_CHOICE, "Fixed shot", ZOE_CHOICES("1", "2", "3"), .key = 's'});
    self->depth_test =
        zoe_stage_control(stage, &(zoe_control){ZOE_TOGGLE, "Use the depths", .key = 'd',
                                                ZOE_SCRIPT({0, 1}, {13.8f, 0})});
    self->same_lamps =
        zoe_stage_control(stage, &(zoe_control){ZOE_TOGGLE, "Use the same lamps", .key = 'l',
                                                ZOE_SCRIPT({0, 1}, {5.4f, 0}, {7.6f, 1})});
    self->zoom = zoe_stage_control(
        stage, &(zoe_control){ZOE_SLIDER, "Character's lens", .low = 0.5f, .high = 1.5f,
                              .step = 0.01f, .unit = "%", .key = 'z',
                              ZOE_SCRIPT({0, 1}, {8, 1}, {8.6f, 1.4f}, {10, 1.4f}, {10.6f, 1})});
    zoe_courtyard_build(&self->yard);
    const zoe_cast_options options = {1, 1.45f, "walk", ZOE_RIGID};
    return zoe_cast_create(stage, &self->cast, &options, error);
}

static void destroy(void *state)
{
    zoe_cast_destroy(&((lesson *)state)->cast);
}

const zoe_show_kind zoe_backdrop_lesson = {"backdrop",
                                           "Backdrops",
                                           "A pre-rendered picture with depths",
                                           sizeof(lesson),
                                           create,
                                           draw,
                                           destroy,
                                           zoe_subject_worlds,
                                           1};
