/* A height field drawn in columns, as in Comanche (1992) and Outcast (1999).
 * The land is two pictures: a height and a colour for each cell, with the sunlight painted in.
 * For each column of the screen, walk along the map from near to far, and project each sample:
 *
 *     row = horizon + focal length * (eye height - height) / depth
 *
 * A sample that reaches above all the nearer ones paints the rows between, so each pixel is written
 * once. The camera cannot tilt, since columns must stay upright: it looks down by moving the
 * horizon up. The characters are skinned meshes, hidden by the depths of the samples. */
#include "demos/worlds/world.h"

enum { SIDE = 512, RUNNERS = 3, STONES = 7 };

#define CELL 0.2f /* metres; the map repeats, and the origin is at its centre */
#define TRAIL_RADIUS 4.4f
#define NEAR_DEPTH 1.0f
#define HAZE 0xf4d8c0

typedef struct lesson {
    zoe_control *distance, *growth, *column, *smooth, *depth_test;
    zoe_cast cast;
    float heights[SIDE][SIDE];
    zoe_color colors[SIDE][SIDE];
} lesson;

/* ---- The art: an island with a stone circle, in a lake among mountains ---- */

static zoe_vec3 cell_centre(int32_t column, int32_t row)
{
    return (zoe_vec3){((float)column + 0.5f - SIDE / 2.0f) * CELL, 0,
                      ((float)row + 0.5f - SIDE / 2.0f) * CELL};
}

static float stone_height(zoe_vec3 point)
{
    if (zoe_vec3_length(point) > 3)
        return 0;
    const float stone = floorf(zoe_yaw_of(point) / (2 * ZOE_PI) * STONES + 0.5f);
    const zoe_vec3 centre = zoe_vec3_scale(zoe_direction_of(stone * 2 * ZOE_PI / STONES), 2.3f);
    const float away = zoe_vec3_distance(point, centre);
    return away < 0.36f ? 1.5f + 0.6f * zoe_cell_random((int32_t)stone, 3) - 2 * away * away : 0;
}

/* Below zero is the bed of the lake. */
static float land_height(int32_t column, int32_t row)
{
    const float u = (float)column / SIDE, v = (float)row / SIDE;
    const float radius = zoe_vec3_length(cell_centre(column, row));
    const float rough = zoe_noise(u, v, 16, 5), shore = radius + 9 * (rough - 0.5f);
    const float ridge = 1 - fabsf(2 * zoe_noise(u, v, 8, 2) - 1);
    const float island =
        1.7f * zoe_smoothstep(11.5f, 3, zoe_lerp(radius, shore, zoe_smoothstep(4, 8, radius)));
    const float mountains = zoe_smoothstep(15, 46, shore) * (1 + 11 * ridge * ridge + 7 * rough);
    return island + mountains - 0.5f;
}

static float cell_height(const lesson *self, int32_t column, int32_t row)
{
    return self->heights[row & (SIDE - 1)][column & (SIDE - 1)];
}

static zoe_vec3 ground_color(int32_t column, int32_t row, float height, float flatness)
{
    const zoe_vec3 point = cell_centre(column, row);
    const float patches = zoe_noise((float)column / SIDE, (float)row / SIDE, 64, 2);
    if (height <= 0)
        return zoe_vec3_lerp(zoe_rgb(0x78d8d0), zoe_rgb(0x3880b8),
                             zoe_smoothstep(0, -0.6f, land_height(column, row) + 0.15f * patches));
    if (stone_height(point) > 0)
        return zoe_vec3_scale(zoe_rgb(0xb8b0b0), 0.8f + 0.3f * zoe_cell_random(column, row));
    if (height < 0.16f || fabsf(zoe_vec3_length(point) - TRAIL_RADIUS) < 0.25f + 0.4f * patches)
        return zoe_rgb(0xe0c490);
    if (height + 4 * patches > 12.5f)
        return zoe_rgb(0xffffff);
    const zoe_vec3 grass = zoe_vec3_lerp(zoe_rgb(0x3c8040), zoe_rgb(0x98c050), patches);
    return zoe_vec3_lerp(grass, zoe_rgb(0x988078),
                         zoe_smoothstep(0.3f, 0.6f, 0.6f * (1 - flatness) + height / 24));
}

/* The sun is toward -X, so a shadow's top edge sinks by a fixed amount with each cell of a row. */
static void paint_land(lesson *self)
{
    const zoe_vec3 sun = zoe_vec3_normalize((zoe_vec3){-1, 0.7f, 0});
    for (int32_t row = 0; row < SIDE; row++)
        for (int32_t column = 0; column < SIDE; column++)
            self->heights[row][column] =
                zoe_max(land_height(column, row), 0) + stone_height(cell_centre(column, row));
    for (int32_t row = 0; row < SIDE; row++) {
        float shadow_top = 0;
        for (int32_t column = -SIDE / 4; column < SIDE; column++) {
            const float height = cell_height(self, column, row);
            shadow_top = zoe_max(shadow_top + CELL * sun.y / sun.x, height);
            if (column < 0)
                continue;
            const zoe_vec3 normal = zoe_vec3_normalize((zoe_vec3){
                cell_height(self, column - 1, row) - cell_height(self, column + 1, row), 2 * CELL,
                cell_height(self, column, row - 1) - cell_height(self, column, row + 1)});
            const float sunlight = zoe_max(zoe_vec3_dot(normal, sun), 0) *
                                   zoe_smoothstep(0.3f, 0, shadow_top - height);
            const zoe_vec3 light =
                zoe_vec3_add_scaled(zoe_rgb(0x8890b8), zoe_rgb(0xc0a060), sunlight);
            self->colors[row][column] =
                zoe_rgb_pack(zoe_rgb_mul(ground_color(column, row, height, normal.y), light));
        }
    }
}

/* ---- The method ---- */

typedef struct sample {
    float height;
    zoe_color color;
} sample;

static sample sample_at(const lesson *self, zoe_vec3 point, bool smooth)
{
    const float shift = SIDE / 2.0f - (smooth ? 0.5f : 0);
    const float x = point.x / CELL + shift, z = point.z / CELL + shift;
    const int32_t column = (int32_t)floorf(x), row = (int32_t)floorf(z), wrap = SIDE - 1;
    if (!smooth)
        return (sample){cell_height(self, column, row), self->colors[row & wrap][column & wrap]};
    const float across = x - (float)column, down = z - (float)row;
    sample rows[2];
    for (int32_t i = 0; i < 2; i++) {
        const zoe_color *colors = self->colors[(row + i) & wrap];
        rows[i] =
            (sample){zoe_lerp(cell_height(self, column, row + i),
                              cell_height(self, column + 1, row + i), across),
                     zoe_color_lerp(colors[column & wrap], colors[(column + 1) & wrap], across)};
    }
    return (sample){zoe_lerp(rows[0].height, rows[1].height, down),
                    zoe_color_lerp(rows[0].color, rows[1].color, down)};
}

/* Far cells are smaller than a pixel, so the steps grow with the depth. */
static float next_depth(const lesson *self, float depth)
{
    return depth * (1 + self->growth->value);
}

static int32_t row_of(const zoe_pinhole *camera, float height, float depth)
{
    return (int32_t)ceilf(camera->centre.y - 0.5f +
                          camera->focal_length * (camera->eye.y - height) / depth);
}

static void draw_column(const lesson *self, const zoe_screen *screen, const zoe_pinhole *camera,
                        int32_t x)
{
    const zoe_vec3 ray = zoe_pinhole_ray(camera, (float)x + 0.5f, camera->centre.y);
    const zoe_color haze = zoe_rgb_pack(zoe_rgb(HAZE));
    int32_t painted = screen->height; /* this row and those below it are done */
    float depth = NEAR_DEPTH;
    while (depth < self->distance->value && painted > 0) {
        const sample land =
            sample_at(self, zoe_vec3_add_scaled(camera->eye, ray, depth), zoe_is_on(self->smooth));
        const int32_t top = ZOE_MAX(row_of(camera, land.height, depth), 0);
        if (top < painted) {
            const zoe_color color = zoe_color_lerp(land.color, haze, depth / (depth + 110));
            for (; painted > top; painted--) {
                screen->colors[(painted - 1) * screen->width + x] = color;
                screen->depths[(painted - 1) * screen->width + x] = depth;
            }
        }
        depth = next_depth(self, depth);
    }
    for (int32_t y = 0; y < painted; y++) {
        const float rise = (camera->centre.y - (float)y) / camera->focal_length;
        screen->colors[y * screen->width + x] = zoe_rgb_pack(
            zoe_vec3_lerp(zoe_rgb(HAZE), zoe_rgb(0x5890e0), zoe_clamp(2.6f * rise, 0, 1)));
        screen->depths[y * screen->width + x] = INFINITY;
    }
}

static bool draw_runners(zoe_stage *stage, lesson *self, const zoe_screen *screen,
                         const zoe_pinhole *camera, float angle, zoe_error *error)
{
    for (uint32_t i = 0; i < RUNNERS; i++) {
        const float at = angle + 2 * ZOE_PI * (float)i / RUNNERS + 0.5f * (float)(i == 1);
        zoe_vec3 position = zoe_vec3_scale(zoe_direction_of(at), TRAIL_RADIUS);
        position.y = sample_at(self, position, true).height + 0.04f;
        if (!zoe_cast_place(stage, &self->cast, i, position, at + ZOE_PI / 2, error) ||
            !zoe_cast_check(&self->cast,
                            zoe_player_set_shadow_height(self->cast.players[i], position.y), error))
            return false;
    }
    if (!zoe_is_on(self->depth_test))
        zoe_screen_clear_depths(screen);
    zoe_draw_desc desc = zoe_cast_draw_desc(&self->cast, screen, camera);
    desc.lamps = &(zoe_lamp){{-1, 0.7f, 0}, .color = 0xc0a060ff};
    desc.lamp_count = 1;
    desc.ambient = 0xb0b0c8ff;
    desc.style = "shadow=blob";
    desc.shadows = true;
    return zoe_cast_check(&self->cast, zoe_draw(self->cast.context, &desc), error);
}

/* ---- The lesson ---- */

static void draw_map(zoe_stage *stage, const lesson *self, zoe_rect rect, const zoe_pinhole *camera,
                     zoe_vec3 ray)
{
    rect = zoe_stage_panel(
        stage, &(zoe_panel){rect, "The colour map",
                            .description = "The land from above, with the view's edges"});
    const zoe_rect bounds = {-SIDE * CELL / 2, -SIDE * CELL / 2, SIDE * CELL, SIDE * CELL};
    zoe_map map = zoe_map_fit(stage, rect, bounds);
    map.canvas = zoe_canvas_within(&map.canvas, zoe_map_rect(&map, bounds));
    zoe_draw_image(&map.canvas, zoe_map_rect(&map, bounds),
                   &(zoe_image){SIDE, SIDE, self->colors[0]}, (zoe_area){0, 0, SIDE, SIDE});
    const zoe_vec3 end = zoe_vec3_add_scaled(camera->eye, ray, self->distance->value);
    zoe_draw_line(&map.canvas, zoe_map_point(&map, camera->eye), zoe_map_point(&map, end), 2,
                  ZOE_WHITE);
    zoe_map_camera(&map, camera, self->distance->value, ZOE_AMBER);
}

/* The samples of one column from the side. Those that painted nothing are grey. */
static void draw_profile(zoe_stage *stage, const lesson *self, zoe_rect rect,
                         const zoe_pinhole *camera, zoe_vec3 ray)
{
    rect = zoe_stage_panel(stage, &(zoe_panel){rect, "One column", "grey is hidden",
                                               .description = "Its samples, seen from the side"});
    const zoe_canvas canvas = zoe_canvas_within(&stage->canvas, rect);
    rect = zoe_rect_inset(rect, 8, 4);
    const float far = self->distance->high, tallest = 20;
    float steepest = -INFINITY, depth = NEAR_DEPTH;
    while (depth < self->distance->value) {
        const sample land =
            sample_at(self, zoe_vec3_add_scaled(camera->eye, ray, depth), zoe_is_on(self->smooth));
        const float slope = (land.height - camera->eye.y) / depth;
        zoe_draw_line(&canvas, zoe_rect_point(rect, depth / far, 1),
                      zoe_rect_point(rect, depth / far, 0.94f - land.height / tallest), 1.6f,
                      slope > steepest ? land.color : ZOE_GROOVE);
        steepest = zoe_max(steepest, slope);
        depth = next_depth(self, depth);
    }
    const float eye = 0.94f - camera->eye.y / tallest;
    zoe_draw_line(&canvas, zoe_rect_point(rect, 0, eye),
                  zoe_rect_point(rect, 1, eye - steepest * far / tallest), 1, ZOE_AMBER);
    zoe_draw_spot(&canvas, zoe_rect_point(rect, 0, eye), 3.5f, ZOE_AMBER);
}

static const char *caption_for(const lesson *self)
{
    if (!zoe_is_on(self->depth_test))
        return "Each painted pixel also keeps the depth of its sample. Without those depths, the "
               "runners on the far side show through the stones.";
    if (self->growth->value > 0.03f)
        return "Longer steps take fewer samples. The land breaks into slices, and the steps jump "
               "over thin things, such as the stones.";
    if (self->distance->value < 60)
        return "The land is painted from near to far. A sample shows only where it rises above "
               "everything before it, so no pixel is painted twice.";
    return zoe_is_on(self->smooth)
               ? "Blending the four nearest cells hides the grid, as Outcast did. There are still "
                 "no triangles in the land: only a height and a colour for each cell."
               : "Each column of the screen walks across a map of heights, and draws every cell as "
                 "an upright bar. One height for each cell allows no caves and no bridges.";
}

static bool draw(zoe_stage *stage, void *state, zoe_error *error)
{
    lesson *self = state;
    stage->caption = caption_for(self);
    zoe_rect side;
    const zoe_rect rect = zoe_world_panel(stage, &side, "Columns, from near to far",
                                          "Runners circle standing stones on an island");
    zoe_screen screen;
    if (!zoe_screen_create(stage, &screen, rect, ZOE_WORLD_ROWS, 0.14f))
        return zoe_fail_memory(error);
    const float angle = 2 * ZOE_PI * stage->seconds / stage->loop_seconds;
    const zoe_vec3 outward = zoe_direction_of(angle + 0.25f + stage->orbit.yaw_radians);
    zoe_vec3 eye = zoe_vec3_scale(outward, 8.8f);
    eye.y = 3.1f;
    const zoe_pinhole camera =
        zoe_pinhole_create(&screen, eye, zoe_vec3_scale(outward, -1), 56 * ZOE_DEGREE);
    for (int32_t x = 0; x < screen.width; x++)
        draw_column(self, &screen, &camera, x);
    if (!draw_runners(stage, self, &screen, &camera, angle, error))
        return false;
    zoe_screen_show(stage, &screen);
    const int32_t marked = (int32_t)(self->column->value * (float)(screen.width - 1));
    zoe_screen_mark_column(stage, &screen, marked);
    const zoe_vec3 ray = zoe_pinhole_ray(&camera, (float)marked + 0.5f, camera.centre.y);
    const zoe_rect lower = zoe_cut_bottom(&side, 0.36f * side.height);
    zoe_cut_bottom(&side, ZOE_GAP);
    draw_map(stage, self, side, &camera, ray);
    draw_profile(stage, self, lower, &camera, ray);
    return true;
}

static bool create(zoe_stage *stage, void *state, zoe_error *error)
{
    lesson *self = state;
    zoe_world_begin(stage, 12);
    stage->help = "Drag to fly round the island.";
    self->distance = zoe_stage_control(
        stage,
        &(zoe_control){ZOE_SLIDER, "Draw as far as", .low = 4, .high = 70, .step = 1, .unit = " m",
                       .key = 'f', ZOE_SCRIPT({0, 70}, {4.6f, 70}, {5, 6}, {7.6f, 70})});
    self->growth =
        zoe_stage_control(stage, &(zoe_control){ZOE_SLIDER, "Each step grows by", .low = 0.01f,
                                                .high = 0.15f, .unit = "%", .key = 'g',
                                                ZOE_SCRIPT({0, 0.01f}, {7.6f, 0.01f}, {8.4f, 0.12f},
                                                           {9.6f, 0.12f}, {10, 0.01f})});
    self->column = zoe_stage_control(
        stage, &(zoe_control){ZOE_SLIDER, "Marked column", 0.86f, .unit = "%", .key = 'c'});
    self->smooth =
        zoe_stage_control(stage, &(zoe_control){ZOE_TOGGLE, "Blend the cells", .key = 'b',
                                                ZOE_SCRIPT({0, 0}, {2.4f, 1}, {4.8f, 0})});
    self->depth_test =
        zoe_stage_control(stage, &(zoe_control){ZOE_TOGGLE, "Land hides runners", .key = 'd',
                                                ZOE_SCRIPT({0, 1}, {10, 0})});
    paint_land(self);
    const zoe_cast_options options = {RUNNERS, 1.45f, "run walk", ZOE_SKINNED};
    return zoe_cast_create(stage, &self->cast, &options, error);
}

static void destroy(void *state)
{
    zoe_cast_destroy(&((lesson *)state)->cast);
}

const zoe_show_kind zoe_terrain_lesson = {"terrain",
                                          "Voxel terrain",
                                          "A map of heights, drawn in columns",
                                          sizeof(lesson),
                                          create,
                                          draw,
                                          destroy,
                                          zoe_subject_worlds,
                                          1};
