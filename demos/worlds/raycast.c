/* Ray casting on a grid, as in Wolfenstein 3D (1992).
 * Every wall is a cube of one height, and the eye is level and halfway up. So all the pixels in a
 * column of the screen see the same wall at the same depth, and one ray on a flat map is enough:
 *
 *     height of the wall in pixels = focal length / depth
 *
 * The depths of the columns then hide the characters, which are sprites. */
#include "demos/worlds/raycast.h"

#include "demos/worlds/world.h"

enum { SIDE = 13, GUARDS = 8, LIGHT_LEVELS = 12 };

#define EYE_HEIGHT 0.5f

static const char *const maze[SIDE] = {
    "SSBSSBSSRRRRR", /**/
    "S.......R...R", /**/
    "B...........R", /**/
    "S..W.W......R", /**/
    "S.......R...R", /**/
    "B..W.W..RR.RR", /**/
    "S.......RW.WR", /**/
    "SS..SBSSM...M", /**/
    "MW..WMMMM...M", /**/
    "M...........M", /**/
    "M.....M.....M", /**/
    "M...........M", /**/
    "MMMWMMMWMMMMM",
};

static const zoe_vec2 tour[] = {{2.2f, 5.8f},  {1.9f, 2.1f}, {6, 2.2f}, {10.6f, 2.6f}, {10.5f, 6},
                                {10.6f, 9.5f}, {6.5f, 9.4f}, {3, 9.7f}, {3.1f, 7.4f}};

/* Each guard walks round a circle: x, z and the radius, which is negative for the other way. */
static const zoe_vec3 beats[GUARDS] = {
    {5.5f, 3.5f, 0.9f},  {3.5f, 3.5f, -0.9f}, {7, 1.65f, 0.35f},   {11.3f, 4, -0.4f},
    {6.5f, 10.5f, 0.9f}, {11.3f, 8.4f, 0.4f}, {1.8f, 9.9f, -0.5f}, {9.9f, 10.9f, 0.6f}};

typedef struct lesson {
    zoe_control *rays, *field_of_view, *column, *fisheye, *depth_test;
    zoe_cast cast;
    zoe_texture_set textures;
} lesson;

/* A digital differential analyser (DDA). The ray crosses the lines x = 0, 1, 2... at even
 * intervals, and the lines z = 0, 1, 2... at other even intervals. Take whichever crossing comes
 * next, until the cell behind it is a wall. */
zoe_grid_hit zoe_grid_cast(const char *const *rows, zoe_vec3 start, zoe_vec3 ray,
                           uint32_t max_steps)
{
    int32_t x = (int32_t)start.x, z = (int32_t)start.z;
    const float interval_x = 1 / zoe_max(fabsf(ray.x), 1e-20f);
    const float interval_z = 1 / zoe_max(fabsf(ray.z), 1e-20f);
    float next_x = interval_x * (ray.x < 0 ? start.x - (float)x : (float)x + 1 - start.x);
    float next_z = interval_z * (ray.z < 0 ? start.z - (float)z : (float)z + 1 - start.z);
    zoe_grid_hit hit = {.cell = '.'};
    for (; hit.cell == '.' && hit.steps < max_steps; hit.steps++) {
        hit.faces_x = next_x < next_z;
        if (hit.faces_x) {
            hit.depth = next_x;
            next_x += interval_x;
            x += ray.x < 0 ? -1 : 1;
        } else {
            hit.depth = next_z;
            next_z += interval_z;
            z += ray.z < 0 ? -1 : 1;
        }
        hit.cell = rows[z][x];
    }
    const zoe_vec3 point = zoe_vec3_add_scaled(start, ray, hit.depth);
    hit.u = zoe_fraction(hit.faces_x ? point.z : point.x);
    return hit;
}

static zoe_pattern pattern_of(char cell)
{
    return cell == 'S'   ? ZOE_BLUE_STONE
           : cell == 'B' ? ZOE_BANNER
           : cell == 'R' ? ZOE_RED_BRICK
           : cell == 'W' ? ZOE_PLANKS
                         : ZOE_MOSSY_STONE;
}

static float light_at(float depth)
{
    return floorf(LIGHT_LEVELS * 1.3f / (1 + 0.14f * depth)) / LIGHT_LEVELS;
}

/* Wolfenstein filled the floor and the ceiling with one colour each. Their depth depends only on
 * the row, so a pattern costs little more. */
static zoe_vec3 floor_or_ceiling(zoe_vec3 point, bool is_floor)
{
    if (is_floor) {
        const bool odd = ((int32_t)floorf(2 * point.x) + (int32_t)floorf(2 * point.z)) & 1;
        return zoe_rgb(odd ? 0xa89880 : 0x786858);
    }
    return zoe_rgb(fabsf(zoe_fraction(point.z) - 0.5f) > 0.4f ? 0x583820 : 0x302838);
}

static void draw_column(const lesson *self, const zoe_screen *screen, const zoe_pinhole *camera,
                        int32_t x, zoe_vec3 ray)
{
    const zoe_grid_hit hit = zoe_grid_cast(maze, camera->eye, ray, UINT32_MAX);
    /* The ray is one unit long along the line of sight, so its depth needs no correction. */
    const float stretch = zoe_is_on(self->fisheye) ? zoe_vec3_length(ray) : 1;
    const float depth = hit.depth * stretch;
    const float wall_light = light_at(depth) * (hit.faces_x ? 0.75f : 1);
    for (int32_t y = 0; y < screen->height; y++) {
        const float slope = ((float)y + 0.5f - camera->centre.y) / camera->focal_length;
        const float v = EYE_HEIGHT + slope * depth;
        const int32_t at = y * screen->width + x;
        zoe_vec3 color;
        if (v >= 0 && v < 1) {
            color = zoe_vec3_scale(zoe_texel_at(&self->textures, pattern_of(hit.cell), hit.u, v),
                                   wall_light);
        } else {
            const float reach = EYE_HEIGHT / fabsf(slope);
            const zoe_vec3 point = zoe_vec3_add_scaled(camera->eye, ray, reach / stretch);
            color = zoe_vec3_scale(floor_or_ceiling(point, slope > 0), light_at(reach));
        }
        screen->colors[at] = zoe_rgb_pack(color);
        /* The whole column takes the wall's depth. The floor's own would cut off a sprite's feet.
         */
        screen->depths[at] = depth;
    }
}

static int32_t ray_count(const lesson *self, const zoe_screen *screen)
{
    static const int32_t counts[] = {INT32_MAX, 48, 12};
    return ZOE_MIN(counts[zoe_chosen(self->rays)], screen->width);
}

/* With fewer rays than columns, neighbouring columns share one. */
static zoe_vec3 ray_of(const lesson *self, const zoe_screen *screen, const zoe_pinhole *camera,
                       int32_t x)
{
    const int32_t count = ray_count(self, screen), index = x * count / screen->width;
    return zoe_pinhole_ray(camera, ((float)index + 0.5f) * (float)screen->width / (float)count,
                           camera->centre.y);
}

static bool draw_guards(zoe_stage *stage, lesson *self, const zoe_screen *screen,
                        const zoe_pinhole *camera, zoe_error *error)
{
    for (uint32_t i = 0; i < GUARDS; i++) {
        const float way = beats[i].z < 0 ? -1.0f : 1.0f;
        const float angle =
            way * 2 * ZOE_PI * stage->seconds / stage->loop_seconds + 2.1f * (float)i;
        const zoe_vec3 position = zoe_vec3_add_scaled((zoe_vec3){beats[i].x, 0, beats[i].y},
                                                      zoe_direction_of(angle), fabsf(beats[i].z));
        if (!zoe_cast_place(stage, &self->cast, i, position, angle + way * ZOE_PI / 2, error))
            return false;
    }
    if (!zoe_is_on(self->depth_test))
        zoe_screen_clear_depths(screen);
    zoe_draw_desc desc = zoe_cast_draw_desc(&self->cast, screen, camera);
    desc.fog_start = 2;
    desc.fog_end = 18;
    desc.fog_color = 0x100c18ff;
    return zoe_cast_check(&self->cast, zoe_draw(self->cast.context, &desc), error);
}

static void draw_map(zoe_stage *stage, const lesson *self, zoe_rect rect, const zoe_screen *screen,
                     const zoe_pinhole *camera, int32_t marked)
{
    const zoe_vec3 marked_ray = ray_of(self, screen, camera, marked);
    const zoe_grid_hit hit = zoe_grid_cast(maze, camera->eye, marked_ray, UINT32_MAX);
    const float depth = hit.depth * (zoe_is_on(self->fisheye) ? zoe_vec3_length(marked_ray) : 1);
    const zoe_readout readouts[] = {
        {ZOE_READOUT_TEXT, "Grid lines crossed", zoe_stage_format(stage, "%u", hit.steps)},
        {ZOE_READOUT_TEXT, zoe_is_on(self->fisheye) ? "Length of the ray" : "Depth",
         zoe_stage_format(stage, "%.2f", (double)depth)},
        {ZOE_READOUT_TEXT, "Wall height",
         zoe_stage_format(stage, "%.0f pixels", (double)(camera->focal_length / depth))}};
    rect = zoe_stage_panel(
        stage, &(zoe_panel){rect, "The map", "and the marked ray", ZOE_AMBER,
                            "The grid from above, with the rays that fan out from the eye",
                            .readout_count = ZOE_COUNT(readouts), .readouts = readouts});
    const zoe_map map = zoe_map_fit(stage, rect, (zoe_rect){0, 0, SIDE, SIDE});
    for (int z = 0; z < SIDE; z++)
        for (int x = 0; x < SIDE; x++) {
            const zoe_vec3 wall =
                zoe_texel_at(&self->textures, pattern_of(maze[z][x]), 0.1f, 0.06f);
            const zoe_rect cell = zoe_map_rect(&map, (zoe_rect){(float)x, (float)z, 1, 1});
            zoe_draw_box(&map.canvas, zoe_rect_inset(cell, 0.5f, 0.5f), 0,
                         maze[z][x] == '.' ? ZOE_BACKDROP : zoe_rgb_pack(wall));
        }
    const zoe_vec2 eye = zoe_map_point(&map, camera->eye);
    const int32_t shown = ZOE_MIN(ray_count(self, screen), 64);
    for (int32_t i = 0; i < shown; i++) {
        const zoe_vec3 ray = ray_of(self, screen, camera, (2 * i + 1) * screen->width / shown / 2);
        const float reach = zoe_grid_cast(maze, camera->eye, ray, UINT32_MAX).depth;
        zoe_draw_line(&map.canvas, eye,
                      zoe_map_point(&map, zoe_vec3_add_scaled(camera->eye, ray, reach)), 1,
                      zoe_faded(ZOE_AMBER, 0.55f));
    }
    for (uint32_t i = 0; i < GUARDS; i++)
        zoe_draw_spot(&map.canvas, zoe_map_point(&map, self->cast.positions[i]), 3, ZOE_MINT);
    for (uint32_t steps = hit.steps; steps > 0; steps--) {
        const float reach = zoe_grid_cast(maze, camera->eye, marked_ray, steps).depth;
        const zoe_vec2 at =
            zoe_map_point(&map, zoe_vec3_add_scaled(camera->eye, marked_ray, reach));
        if (steps == hit.steps)
            zoe_draw_line(&map.canvas, eye, at, 1.5f, ZOE_WHITE);
        zoe_draw_spot(&map.canvas, at, 2, ZOE_WHITE);
    }
    zoe_draw_spot(&map.canvas, eye, 3.5f, ZOE_AMBER);
}

static const char *caption_for(const lesson *self)
{
    if (zoe_is_on(self->fisheye))
        return "Rays at the sides are longer, even to a flat wall. Divide by that length and the "
               "walls bulge. The right divisor is the depth along the line of sight.";
    if (!zoe_is_on(self->depth_test))
        return "Without the depth of each column, nothing tells a sprite that it is behind a "
               "wall. The guards in other rooms show through.";
    if (zoe_chosen(self->rays))
        return "With fewer rays, the strips are plain to see. Each is one column of a texture, "
               "scaled to the focal length divided by the depth.";
    return "One ray for each column steps from grid line to grid line until it meets a wall. The "
           "farther the wall, the shorter it is drawn. The same depth hides the sprites.";
}

static bool draw(zoe_stage *stage, void *state, zoe_error *error)
{
    lesson *self = state;
    stage->caption = caption_for(self);
    zoe_rect side;
    const zoe_rect rect = zoe_world_panel(stage, &side, "One ray for each column",
                                          "A castle of square rooms, with sprite guards");
    zoe_screen screen;
    if (!zoe_screen_create(stage, &screen, rect, ZOE_WORLD_ROWS, 0))
        return zoe_fail_memory(error);
    const float laps = stage->seconds / stage->loop_seconds;
    zoe_vec3 eye = zoe_route_at(tour, ZOE_COUNT(tour), laps).position;
    const zoe_vec3 ahead = zoe_route_at(tour, ZOE_COUNT(tour), laps + 0.13f).position;
    const float yaw = zoe_yaw_of(zoe_vec3_sub(ahead, eye)) + stage->orbit.yaw_radians;
    eye.y = EYE_HEIGHT;
    const zoe_pinhole camera = zoe_pinhole_create(&screen, eye, zoe_direction_of(yaw),
                                                  self->field_of_view->value * ZOE_DEGREE);
    for (int32_t x = 0; x < screen.width; x++)
        draw_column(self, &screen, &camera, x, ray_of(self, &screen, &camera, x));
    if (!draw_guards(stage, self, &screen, &camera, error))
        return false;
    zoe_screen_show(stage, &screen);
    const int32_t marked = (int32_t)(self->column->value * (float)(screen.width - 1));
    zoe_screen_mark_column(stage, &screen, marked);
    draw_map(stage, self, side, &screen, &camera, marked);
    return true;
}

static bool create(zoe_stage *stage, void *state, zoe_error *error)
{
    lesson *self = state;
    zoe_world_begin(stage, 14);
    stage->help = "Drag to look around.";
    self->rays = zoe_stage_control(
        stage, &(zoe_control){ZOE_CHOICE, "Rays", ZOE_CHOICES("All", "48", "12"), .key = 'n',
                              ZOE_SCRIPT({0, 0}, {4, 1}, {5.5f, 2}, {7, 0})});
    self->field_of_view =
        zoe_stage_control(stage, &(zoe_control){ZOE_SLIDER, "Field of view", 58, .low = 30,
                                                .high = 100, .step = 1, .unit = "°", .key = 'v'});
    self->column = zoe_stage_control(
        stage, &(zoe_control){ZOE_SLIDER, "Marked column", 0.8f, .unit = "%", .key = 'c'});
    self->fisheye = zoe_stage_control(
        stage, &(zoe_control){ZOE_TOGGLE, "Divide by ray length", .key = 'f', .color = ZOE_BAD,
                              ZOE_SCRIPT({0, 0}, {7.5f, 1}, {10, 0})});
    self->depth_test =
        zoe_stage_control(stage, &(zoe_control){ZOE_TOGGLE, "Walls hide sprites", .key = 'd',
                                                ZOE_SCRIPT({0, 1}, {10.5f, 0}, {13, 1})});
    zoe_texture_set_paint(&self->textures);
    const zoe_cast_options options = {GUARDS,
                                      0.74f,
                                      "walk",
                                      ZOE_SPRITE,
                                      {.directions = 8, .height = 80, .frames_per_second = 8},
                                      ZOE_CARD_UPRIGHT};
    return zoe_cast_create(stage, &self->cast, &options, error);
}

static void destroy(void *state)
{
    zoe_cast_destroy(&((lesson *)state)->cast);
}

const zoe_show_kind zoe_raycast_lesson = {"raycast",
                                          "Ray casting",
                                          "One ray for each column, on a grid",
                                          sizeof(lesson),
                                          create,
                                          draw,
                                          destroy,
                                          zoe_subject_worlds,
                                          1.5f};
