/* Mode 7 of the Super Nintendo, as in Super Mario Kart (1992).
 * The hardware can only rotate and scale one flat picture: along a row of the screen, it adds a
 * fixed step to the position that it reads. But the game may change that step between rows. Every
 * pixel in one row sees a flat floor at the same depth, so that is enough for true perspective:
 *
 *     depth = camera height / slope of the row's ray
 *     step  = depth / focal length
 *
 * The picture holds palette indices. Rotating a few palette entries moves the water and the arrows
 * and writes no pixel. The racers are sprites, scaled by 1 / depth. */
#include "demos/worlds/world.h"

enum { SIDE = 512, RACERS = 5, CYCLE = 8 };

/* Palette indices. WATER and ARROW each begin a range that is cycled. */
enum { GRASS, DARK_GRASS, FLOWER, SAND, DARK_SAND, ROAD, DARK_ROAD, RED, WHITE, BLACK, FOAM };
enum { WATER = 16, ARROW = WATER + CYCLE, COLORS = ARROW + CYCLE };

#define METRES 36.0f /* across the map, whose centre is the origin */
#define HALF_ROAD 1.7f

typedef struct lesson {
    zoe_control *height, *row, *per_row, *cycling;
    zoe_cast cast;
    uint8_t map[SIDE][SIDE];
} lesson;

/* ---- The art ---- */

static float track_radius(float angle)
{
    return 10 + 1.5f * zoe_sin(2 * angle + 1) + 0.9f * zoe_cos(3 * angle);
}

static zoe_vec3 track_point(float angle, float outward)
{
    return zoe_vec3_scale(zoe_direction_of(angle), track_radius(angle) + outward);
}

static int road_index(float laps, float across, float speckle)
{
    if (fabsf(across) > HALF_ROAD)
        return (int32_t)(laps * 80) & 1 ? RED : WHITE;
    if (laps < 0.018f)
        return ((int32_t)(laps / 0.006f) + (int32_t)(2.5f * across + 8)) & 1 ? BLACK : WHITE;
    const float along_pad = zoe_fraction(4 * laps + 0.5f) * 16 + fabsf(across);
    if (fabsf(across) < 0.8f && along_pad > 1 && along_pad < 4)
        return ARROW + (int32_t)(along_pad * 6) % CYCLE;
    if (fabsf(across) < 0.06f && (int32_t)(laps * 60) & 1)
        return WHITE;
    return speckle < 0.06f ? DARK_ROAD : ROAD;
}

static int map_index(int32_t column, int32_t row)
{
    const float u = ((float)column + 0.5f) / SIDE, v = ((float)row + 0.5f) / SIDE;
    const float x = (u - 0.5f) * METRES, z = (v - 0.5f) * METRES, angle = zoe_atan2(x, z);
    const float across = sqrtf(x * x + z * z) - track_radius(angle);
    const float speckle = zoe_cell_random(column / 2, row / 2);
    if (fabsf(across) < HALF_ROAD + 0.35f)
        return road_index(zoe_fraction(angle / (2 * ZOE_PI)), across, speckle);
    const float to_sea = 2.9f + 2.6f * zoe_noise(u, v, 8, 1) - fabsf(across);
    if (to_sea > 0.9f)
        return speckle < 0.02f ? FLOWER : (column / 16 + row / 16) & 1 ? GRASS : DARK_GRASS;
    if (to_sea > 0)
        return to_sea < 0.2f ? DARK_SAND : SAND;
    if (to_sea > -0.15f)
        return FOAM;
    /* Neighbouring bands have neighbouring indices, so cycling makes the bands travel. Near the
     * shore they follow it. Farther out they must repeat, as the edge of the map does. */
    const float ripple = 16 * v + 0.3f * zoe_sin(32 * ZOE_PI * u);
    return WATER + (int32_t)(CYCLE * zoe_fraction(to_sea > -1.4f ? to_sea / 1.4f : ripple)) % CYCLE;
}

static void make_palette(zoe_color palette[256], uint32_t shift)
{
    static const uint32_t fixed[WATER] = {0x58c048, 0x44a840, 0xfff070, 0xf4dc98,
                                          0xd8b878, 0x6c7080, 0x5c6070, 0xe83838,
                                          0xf8f8f8, 0x202028, 0xe0f8ff};
    static const uint32_t water[CYCLE] = {0x2078d8, 0x2078d8, 0x2884e0, 0x2884e0,
                                          0x3898e8, 0x58b8f0, 0xa8e4ff, 0x3898e8};
    static const uint32_t arrow[CYCLE] = {0xc02010, 0xe03810, 0xf86010, 0xff8818,
                                          0xffb020, 0xffd830, 0xfff880, 0xffffff};
    for (uint32_t i = 0; i < 256; i++) {
        const uint32_t turned = (i + CYCLE - shift % CYCLE) % CYCLE;
        palette[i] = zoe_rgb_pack(zoe_rgb(i < WATER   ? fixed[i]
                                          : i < ARROW ? water[turned]
                                                      : arrow[turned]));
    }
}

/* Above the horizon the console switches to ordinary layers, which scroll as the camera turns. */
static zoe_color sky_color(zoe_vec3 ray)
{
    const float turn = zoe_yaw_of(ray) / (2 * ZOE_PI);
    const float rise = ray.y / sqrtf(ray.x * ray.x + ray.z * ray.z);
    const float hill = 0.075f * fabsf(zoe_sin(14 * ZOE_PI * turn)) * zoe_noise(turn, 0, 16, 1);
    const float peak = 0.3f * zoe_noise(turn, 0.4f, 32, 2) - 0.06f;
    if (rise < hill)
        return zoe_rgb_pack(zoe_rgb(hill - rise < 0.008f ? 0x88d868 : 0x389858));
    if (rise < peak)
        return zoe_rgb_pack(
            zoe_rgb(rise > 0.1f + 0.008f * zoe_sin(400 * ZOE_PI * turn) ? 0xf0f4ff : 0x8890d8));
    if (rise > 0.12f && zoe_noise(turn, rise / 1.5f, 32, 2) > 0.7f)
        return ZOE_WHITE;
    return zoe_rgb_pack(
        zoe_vec3_lerp(zoe_rgb(0xc8f0ff), zoe_rgb(0x4898f8), zoe_min(floorf(rise * 28) / 8, 1)));
}

/* ---- The method ---- */

/* What the game writes to the hardware before one row is drawn. */
typedef struct row_setting {
    zoe_vec3 start, step; /* on the ground, in metres */
    float depth;          /* INFINITY if the row is above the horizon */
} row_setting;

static float centre_depth(const zoe_pinhole *camera)
{
    return camera->eye.y / -camera->forward.y;
}

static row_setting setting_for(const lesson *self, const zoe_pinhole *camera, int32_t y)
{
    zoe_vec3 origin = camera->eye, ray = zoe_pinhole_ray(camera, 0.5f, (float)y + 0.5f);
    if (!zoe_is_on(self->per_row)) {
        /* One scale for every row is a parallel projection. */
        origin =
            zoe_vec3_add_scaled(origin, zoe_vec3_sub(ray, camera->forward), centre_depth(camera));
        ray = camera->forward;
    }
    if (ray.y > -1e-3f)
        return (row_setting){.depth = INFINITY};
    const float depth = origin.y / -ray.y;
    const float scale = zoe_is_on(self->per_row) ? depth : centre_depth(camera);
    return (row_setting){zoe_vec3_add_scaled(origin, ray, depth),
                         zoe_vec3_scale(camera->right, scale / camera->focal_length), depth};
}

/* All that the hardware does. The position is in texels, with 16 bits of fraction. */
static void draw_row(const lesson *self, const zoe_color palette[256], row_setting row,
                     zoe_color *pixels, int32_t width)
{
    const float fixed = 65536.0f * SIDE / METRES;
    int64_t u = (int64_t)((row.start.x + METRES / 2) * fixed);
    int64_t v = (int64_t)((row.start.z + METRES / 2) * fixed);
    const int64_t du = (int64_t)(row.step.x * fixed), dv = (int64_t)(row.step.z * fixed);
    for (int32_t x = 0; x < width; x++, u += du, v += dv) {
        const uint64_t column = (uint64_t)u >> 16, line = (uint64_t)v >> 16;
        /* Outside the map, one tile of sea from its corner repeats. */
        const uint64_t wrap = column < SIDE && line < SIDE ? SIDE : SIDE / 16;
        pixels[x] = palette[self->map[line % wrap][column % wrap]];
    }
}

static bool draw_racers(zoe_stage *stage, lesson *self, const zoe_screen *screen,
                        const zoe_pinhole *camera, float angle, zoe_error *error)
{
    for (uint32_t i = 0; i < RACERS; i++) {
        const float place = (float)i, swerve = i ? zoe_sin(2 * angle + 2.4f * place) : 0;
        const float at = angle + 0.17f * place + 0.07f * swerve;
        const float lane = i ? (i & 1 ? 0.9f : -0.9f) + 0.3f * swerve : 0;
        const zoe_vec3 position = track_point(at, lane);
        const zoe_vec3 heading = zoe_vec3_sub(track_point(at + 0.05f, lane), position);
        if (!zoe_cast_place(stage, &self->cast, i, position, zoe_yaw_of(heading), error))
            return false;
    }
    /* Sprites always lie over the floor, so they need its depths only among themselves. */
    zoe_screen_clear_depths(screen);
    zoe_draw_desc desc = zoe_cast_draw_desc(&self->cast, screen, camera);
    desc.style = "shadow=blob";
    desc.shadows = true;
    if (!zoe_is_on(self->per_row))
        desc.view_height = centre_depth(camera) * (float)screen->height / camera->focal_length;
    return zoe_cast_check(&self->cast, zoe_draw(self->cast.context, &desc), error);
}

/* ---- The lesson ---- */

static void draw_map(zoe_stage *stage, const lesson *self, zoe_rect rect, const zoe_screen *screen,
                     const zoe_pinhole *camera, const zoe_color palette[256], int32_t marked)
{
    const row_setting chosen = setting_for(self, camera, marked);
    const float texels = zoe_vec3_length(chosen.step) * SIDE / METRES;
    const zoe_readout step = {
        ZOE_READOUT_TEXT, "Texels for each pixel",
        chosen.depth < INFINITY ? zoe_stage_format(stage, "%.2f", (double)texels) : "sky"};
    rect = zoe_stage_panel(stage, &(zoe_panel){rect, "The map", "and the rows", ZOE_AMBER,
                                               "The track from above. Each row of the screen is "
                                               "a line across it.",
                                               .readout_count = 1, .readouts = &step});
    const zoe_rect bounds = {-METRES / 2, -METRES / 2, METRES, METRES};
    zoe_map map = zoe_map_fit(stage, rect, bounds);
    map.canvas = zoe_canvas_within(&map.canvas, zoe_map_rect(&map, bounds));
    const zoe_image image = {SIDE, SIDE, .indices = self->map[0], .palette = palette};
    zoe_draw_image(&map.canvas, zoe_map_rect(&map, bounds), &image, (zoe_area){0, 0, SIDE, SIDE});
    for (int32_t y = 0; y < screen->height; y++) {
        const row_setting row = setting_for(self, camera, y);
        if (row.depth > 2 * METRES || (y % 8 && y != marked))
            continue;
        const zoe_vec3 end = zoe_vec3_add_scaled(row.start, row.step, (float)screen->width);
        zoe_draw_line(&map.canvas, zoe_map_point(&map, row.start), zoe_map_point(&map, end),
                      y == marked ? 3 : 1, y == marked ? ZOE_WHITE : ZOE_BACKDROP);
    }
    zoe_draw_spot(&map.canvas, zoe_map_point(&map, camera->eye), 3.5f, ZOE_AMBER);
}

static void draw_palette(zoe_stage *stage, zoe_rect rect, const zoe_color palette[256])
{
    rect = zoe_stage_panel(
        stage, &(zoe_panel){rect, "The palette",
                            .description = "Fixed colours, and below them two cycled ranges"});
    rect = zoe_rect_inset(rect, 8, 4);
    for (uint32_t i = 0; i < COLORS; i++)
        if (i <= FOAM || i >= WATER)
            zoe_draw_box(&stage->canvas, zoe_rect_cell(rect, WATER, 2, 2, i), 2, palette[i]);
}

static bool draw(zoe_stage *stage, void *state, zoe_error *error)
{
    lesson *self = state;
    stage->caption =
        !zoe_is_on(self->per_row)
            ? "With one scale for the whole screen, the hardware only turns and squashes a flat "
              "picture. There is no horizon, and far racers are as large as near ones."
        : !zoe_is_on(self->cycling)
            ? "With the palette held still, the sea and the arrows stop. The map never changes: "
              "all of their motion came from moving 16 colours."
            : "Each row of the screen is a straight line across a flat map. Higher rows are "
              "farther away, so they take longer steps. Cycling the palette moves the sea.";
    zoe_rect side;
    const zoe_rect rect = zoe_world_panel(stage, &side, "One scale for each row",
                                          "Sprites race round an island track");
    zoe_screen screen;
    if (!zoe_screen_create(stage, &screen, rect, ZOE_WORLD_ROWS, 0))
        return zoe_fail_memory(error);
    const float angle = 2 * ZOE_PI * stage->seconds / stage->loop_seconds;
    const zoe_vec3 leader = track_point(angle, 0);
    const zoe_vec3 ahead = zoe_direction_of(
        zoe_yaw_of(zoe_vec3_sub(track_point(angle + 0.3f, 0), leader)) + stage->orbit.yaw_radians);
    zoe_vec3 eye = zoe_vec3_add_scaled(leader, ahead, -4);
    eye.y = self->height->value;
    const zoe_vec3 target = zoe_vec3_add_scaled(leader, ahead, 8 / eye.y);
    const zoe_pinhole camera =
        zoe_pinhole_create(&screen, eye, zoe_vec3_sub(target, eye), 50 * ZOE_DEGREE);

    zoe_color palette[256];
    make_palette(palette, zoe_is_on(self->cycling) ? 1 + (uint32_t)(stage->seconds * 10) : 0);
    for (int32_t y = 0; y < screen.height; y++) {
        zoe_color *pixels = &screen.colors[y * screen.width];
        const row_setting row = setting_for(self, &camera, y);
        if (row.depth < INFINITY)
            draw_row(self, palette, row, pixels, screen.width);
        else
            for (int32_t x = 0; x < screen.width; x++)
                pixels[x] = sky_color(zoe_pinhole_ray(&camera, (float)x + 0.5f, (float)y + 0.5f));
    }
    if (!draw_racers(stage, self, &screen, &camera, angle, error))
        return false;
    zoe_screen_show(stage, &screen);
    const int32_t marked = (int32_t)(self->row->value * (float)(screen.height - 1));
    zoe_screen_mark_row(stage, &screen, marked);
    const zoe_rect strip = zoe_cut_bottom(&side, 66);
    zoe_cut_bottom(&side, ZOE_GAP);
    draw_map(stage, self, side, &screen, &camera, palette, marked);
    draw_palette(stage, strip, palette);
    return true;
}

static bool create(zoe_stage *stage, void *state, zoe_error *error)
{
    lesson *self = state;
    zoe_world_begin(stage, 12);
    stage->help = "Drag to look around.";
    self->height = zoe_stage_control(
        stage, &(zoe_control){ZOE_SLIDER, "Camera height", .low = 1, .high = 8, .unit = " m",
                              .key = 'c', ZOE_SCRIPT({0, 2}, {4, 2}, {6, 6}, {8.5f, 6}, {10, 2})});
    self->row =
        zoe_stage_control(stage, &(zoe_control){ZOE_SLIDER, "Marked row", .unit = "%", .key = 'm',
                                                ZOE_SCRIPT({0, 0.95f}, {4, 0.42f}, {8, 0.95f})});
    self->per_row =
        zoe_stage_control(stage, &(zoe_control){ZOE_TOGGLE, "Scale each row", .key = 's',
                                                ZOE_SCRIPT({0, 1}, {6, 0}, {8.5f, 1})});
    self->cycling =
        zoe_stage_control(stage, &(zoe_control){ZOE_TOGGLE, "Cycle the palette", .key = 'y',
                                                ZOE_SCRIPT({0, 1}, {9.5f, 0}, {11.5f, 1})});
    for (int32_t row = 0; row < SIDE; row++)
        for (int32_t column = 0; column < SIDE; column++)
            self->map[row][column] = (uint8_t)map_index(column, row);
    const zoe_cast_options options = {
        RACERS,
        1.4f,
        "run walk",
        ZOE_SPRITE,
        {.directions = 16, .height = 64, .frames_per_second = 12, .pitch_degrees = 15}};
    return zoe_cast_create(stage, &self->cast, &options, error);
}

static void destroy(void *state)
{
    zoe_cast_destroy(&((lesson *)state)->cast);
}

const zoe_show_kind zoe_mode7_lesson = {"mode7",
                                        "Mode 7",
                                        "A flat map, scaled row by row",
                                        sizeof(lesson),
                                        create,
                                        draw,
                                        destroy,
                                        zoe_subject_worlds,
                                        0.8f};
