/* A BSP tree and light maps, as in Quake (1996). Nearly all the work is done before the game runs.
 * bsp.c cuts the level into convex leaves, and lists for each leaf those that can be seen from it.
 * level.c traces the lamps' light, with shadows, into a coarse grid on every face. A frame is then:
 *
 *     for each leaf that the eye's leaf can see, in the tree's order from far to near:
 *         pixel = texture * light map
 *
 * The walls need no depth test. They only write depths, for the characters that follow. Those are
 * per-vertex frames, and take their light from the light map under their feet. */
#include "demos/worlds/level.h"
#include "demos/worlds/world.h"

enum { WALKERS = 6, GLOW_SIDE = 16 };
enum { LIT, TEXTURE_ONLY, LIGHT_ONLY, LEAF_COLORS };

#define TOUR_SECONDS 14.0f
#define NEAR_DEPTH 0.1f
#define TEXTURE_METRES 1.8f

static const zoe_vec2 tour[] = {{4.5f, 10},  {5, 4.8f},   {11, 4.5f},     {18, 4.5f},
                                {19.7f, 10}, {18.6f, 17}, {11.5f, 17.5f}, {4.5f, 17}};

/* Each walker goes round a circle: x, z and the radius. */
static const zoe_vec3 beats[WALKERS] = {{7, 3, 1.1f},   {3, 3, 1.1f},         {20, 4, 1.2f},
                                        {20, 18, 1.2f}, {16.4f, 19.6f, 0.8f}, {7, 7, 1.1f}};

typedef struct lesson {
    zoe_control *surface, *share, *ordered, *culled;
    zoe_cast cast;
    zoe_level level;
    zoe_texture_set textures;
    uint32_t glow[GLOW_SIDE * GLOW_SIDE];
} lesson;

typedef struct frame {
    zoe_screen screen;
    zoe_pinhole camera;
    uint32_t eye_leaf;
    uint64_t drawn;  /* a bit for each leaf */
    uint32_t pixels; /* written, counting each time */
    uint32_t count, order[ZOE_BSP_MAX_LEAVES];
} frame;

static zoe_color leaf_color(uint32_t leaf)
{
    static const zoe_color colors[] = {ZOE_AMBER, ZOE_AZURE, ZOE_CORAL, ZOE_MINT, ZOE_VIOLET};
    return zoe_color_lerp(colors[leaf % 5], ZOE_SKY, 0.25f * (float)(leaf % 3));
}

static zoe_color shade(const lesson *self, const zoe_face *face, uint32_t leaf, zoe_vec3 point)
{
    const uint32_t surface = zoe_chosen(self->surface);
    if (surface == LEAF_COLORS)
        return zoe_color_lerp(leaf_color(leaf), ZOE_BLACK,
                              0.3f - 0.3f * face->normal.y - 0.12f * face->normal.x);
    const zoe_vec2 place = {zoe_vec3_dot(point, face->across), zoe_vec3_dot(point, face->down)};
    if (surface == LIGHT_ONLY)
        return zoe_rgb_pack(zoe_vec3_scale(zoe_face_light(face, place, false), 0.65f));
    const zoe_vec3 texel = zoe_texel_at(&self->textures, face->pattern, place.x / TEXTURE_METRES,
                                        place.y / TEXTURE_METRES);
    return zoe_rgb_pack(surface == LIT ? zoe_rgb_mul(texel, zoe_face_light(face, place, true))
                                       : texel);
}

/* Finds where a row of pixel centres crosses a convex outline. */
static void span_of(const zoe_vec2 *corners, uint32_t count, float y, float *left, float *right)
{
    *left = INFINITY;
    *right = -INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        const zoe_vec2 a = corners[i], b = corners[(i + 1) % count];
        if ((a.y <= y) != (b.y <= y)) {
            const float x = zoe_lerp(a.x, b.x, (y - a.y) / (b.y - a.y));
            *left = zoe_min(*left, x);
            *right = zoe_max(*right, x);
        }
    }
}

static void draw_face(const lesson *self, frame *now, const zoe_face *face, uint32_t leaf)
{
    const zoe_pinhole *camera = &now->camera;
    const zoe_screen *screen = &now->screen;
    const float height =
        zoe_vec3_dot(face->normal, zoe_vec3_sub(camera->eye, face->polygon.corners[0]));
    if (height <= 0)
        return; /* it faces away */
    const zoe_polygon clipped = zoe_polygon_clip(
        &face->polygon, camera->forward, zoe_vec3_dot(camera->forward, camera->eye) + NEAR_DEPTH);
    zoe_vec2 corners[ZOE_BSP_MAX_CORNERS];
    for (uint32_t i = 0; i < clipped.count; i++) {
        const zoe_vec3 ray = zoe_vec3_sub(clipped.corners[i], camera->eye);
        const float scale = camera->focal_length / zoe_vec3_dot(ray, camera->forward);
        corners[i] = (zoe_vec2){camera->centre.x + scale * zoe_vec3_dot(ray, camera->right),
                                camera->centre.y - scale * zoe_vec3_dot(ray, camera->up)};
    }
    for (int32_t y = 0; y < screen->height; y++) {
        float left, right;
        span_of(corners, clipped.count, (float)y + 0.5f, &left, &right);
        /* The tree cuts edges at different places in neighbouring faces. A slight overlap closes
         * the cracks that rounding would leave there. */
        const int32_t first = (int32_t)ceilf(zoe_clamp(left - 0.52f, 0, (float)screen->width));
        const int32_t end = (int32_t)ceilf(zoe_clamp(right - 0.48f, 0, (float)screen->width));
        for (int32_t x = first; x < end; x++) {
            const zoe_vec3 ray = zoe_pinhole_ray(camera, (float)x + 0.5f, (float)y + 0.5f);
            const float depth = height / zoe_max(-zoe_vec3_dot(face->normal, ray), 1e-4f);
            screen->depths[y * screen->width + x] = depth;
            screen->colors[y * screen->width + x] =
                shade(self, face, leaf, zoe_vec3_add_scaled(camera->eye, ray, depth));
            now->pixels++;
        }
    }
}

static void draw_level(const lesson *self, frame *now)
{
    const zoe_level *level = &self->level;
    const zoe_bsp *tree = &level->tree;
    uint32_t order[ZOE_BSP_MAX_LEAVES];
    zoe_bsp_far_to_near(tree, now->camera.eye, order);
    now->eye_leaf = order[tree->leaf_count - 1];
    for (uint32_t i = 0; i < tree->leaf_count; i++) {
        const uint32_t leaf = order[zoe_is_on(self->ordered) ? i : tree->leaf_count - 1 - i];
        if (!zoe_is_on(self->culled) || tree->leaves[now->eye_leaf].visible >> leaf & 1)
            now->order[now->count++] = leaf;
    }
    now->count = (uint32_t)((float)now->count * self->share->value + 0.5f);

    /* A whole frame covers every pixel, and would need no clearing. */
    zoe_screen_clear_depths(&now->screen);
    for (int32_t i = 0; i < now->screen.width * now->screen.height; i++)
        now->screen.colors[i] = ZOE_BACKDROP;
    for (uint32_t i = 0; i < now->count; i++) {
        const uint32_t leaf = now->order[i];
        now->drawn |= (uint64_t)1 << leaf;
        /* A leaf is convex, so its own faces cannot hide one another. */
        draw_face(self, now, &level->floors[leaf], leaf);
        draw_face(self, now, &level->ceilings[leaf], leaf);
        for (uint32_t w = 0; w < tree->leaves[leaf].wall_count; w++)
            draw_face(self, now, &level->walls[tree->leaves[leaf].first_wall + w], leaf);
    }
}

static bool is_drawn(const frame *now, uint32_t leaf)
{
    return leaf != ZOE_BSP_SOLID && now->drawn >> leaf & 1;
}

/* Each walker has its own light, so each takes a call. The lamps' glows come last. */
static bool draw_walkers(zoe_stage *stage, lesson *self, const frame *now, zoe_error *error)
{
    zoe_cast *cast = &self->cast;
    const zoe_bsp *tree = &self->level.tree;
    zoe_draw_desc desc = zoe_cast_draw_desc(cast, &now->screen, &now->camera);
    for (uint32_t i = 0; i < WALKERS; i++) {
        const float angle = 6 * ZOE_PI * stage->seconds / stage->loop_seconds + 1.9f * (float)i + 4;
        const zoe_vec3 at = zoe_vec3_add_scaled((zoe_vec3){beats[i].x, 0, beats[i].y},
                                                zoe_direction_of(angle), beats[i].z);
        if (!zoe_cast_place(stage, cast, i, at, angle + ZOE_PI / 2, error))
            return false;
        const uint32_t leaf = zoe_bsp_locate(tree, at);
        if (!is_drawn(now, leaf))
            continue;
        const zoe_vec3 light =
            zoe_face_light(&self->level.floors[leaf], (zoe_vec2){at.x, at.z}, true);
        const zoe_lamp lamp = {{-0.4f, 1, 0.5f},
                               .color = zoe_rgb_public(zoe_vec3_scale(light, 0.5f))};
        desc.players = &cast->players[i];
        desc.player_count = desc.lamp_count = 1;
        desc.lamps = &lamp;
        desc.ambient = zoe_rgb_public(zoe_vec3_add_scaled(zoe_rgb(0x383838), light, 0.5f));
        if (!zoe_cast_check(cast, zoe_draw(cast->context, &desc), error))
            return false;
    }
    zoe_quad glows[ZOE_LEVEL_LAMPS];
    desc.player_count = desc.lamp_count = 0;
    desc.lamps = NULL;
    desc.quads = glows;
    for (uint32_t i = 0; i < ZOE_LEVEL_LAMPS; i++) {
        const zoe_vec3 at = zoe_level_lamps[i].position;
        if (is_drawn(now, zoe_bsp_locate(tree, at)))
            glows[desc.quad_count++] =
                (zoe_quad){self->glow,
                           GLOW_SIDE,
                           GLOW_SIDE,
                           {at.x, at.y, at.z},
                           0.9f,
                           .color = zoe_rgb_public(zoe_vec3_lerp(zoe_rgb(zoe_level_lamps[i].color),
                                                                 zoe_rgb(0xffffff), 0.5f)),
                           .surface = ZOE_SURFACE_ADDITIVE};
    }
    return zoe_cast_check(cast, zoe_draw(cast->context, &desc), error);
}

/* ---- The lesson ---- */

/* By leaf, or else from blue for the first one drawn to red for the last. */
static zoe_color map_color(const lesson *self, const frame *now, uint32_t leaf)
{
    for (uint32_t i = 0; i < now->count; i++)
        if (now->order[i] == leaf)
            return zoe_chosen(self->surface) == LEAF_COLORS
                       ? leaf_color(leaf)
                       : zoe_color_lerp(zoe_heat_color((float)(i + 1) / (float)now->count),
                                        ZOE_CARD, 0.3f);
    return ZOE_GROOVE;
}

static void draw_map(zoe_stage *stage, const lesson *self, zoe_rect rect, const frame *now)
{
    const zoe_bsp *tree = &self->level.tree;
    const double overdraw = (double)now->pixels / (now->screen.width * now->screen.height);
    const zoe_readout readouts[] = {
        {ZOE_READOUT_TEXT, "Leaves drawn",
         zoe_stage_format(stage, "%u of %u", now->count, tree->leaf_count)},
        {ZOE_READOUT_TEXT, "Writes for each pixel", zoe_stage_format(stage, "%.2f", overdraw)}};
    rect = zoe_stage_panel(
        stage,
        &(zoe_panel){rect, "The leaves",
                     zoe_chosen(self->surface) == LEAF_COLORS ? NULL : "red is drawn last",
                     .description = "The level from above. Leaves that are not drawn are grey.",
                     .readout_count = ZOE_COUNT(readouts), .readouts = readouts});
    const zoe_map map = zoe_map_fit(stage, rect, (zoe_rect){0, 0, 23, 21});
    for (uint32_t leaf = 0; leaf < tree->leaf_count; leaf++) {
        const zoe_polygon *floor = &tree->leaves[leaf].floor;
        zoe_vec2 at[ZOE_BSP_MAX_CORNERS];
        for (uint32_t i = 0; i < floor->count; i++)
            at[i] = zoe_map_point(&map, floor->corners[i]);
        const zoe_color color = map_color(self, now, leaf);
        for (uint32_t i = 2; i < floor->count; i++) {
            zoe_draw_triangle(&map.canvas, at[0], at[i - 1], at[i], color);
            zoe_draw_line(&map.canvas, at[0], at[i], 1, color); /* hides the seam */
        }
        for (uint32_t i = 0; i < floor->count; i++)
            zoe_draw_line(&map.canvas, at[i], at[(i + 1) % floor->count], 1, ZOE_BACKDROP);
    }
    for (uint32_t i = 0; i < tree->wall_count; i++)
        zoe_draw_line(&map.canvas, zoe_map_point(&map, tree->walls[i].from),
                      zoe_map_point(&map, tree->walls[i].to), 1, ZOE_SOFT_INK);
    zoe_map_camera(&map, &now->camera, 3, ZOE_WHITE);
}

typedef struct branch {
    zoe_vec2 at;
    bool holds_eye;
} branch;

/* Nodes with a solid side are left out: they only close a leaf. */
static branch draw_branch(const zoe_stage *stage, const lesson *self, const frame *now,
                          zoe_rect rect, uint32_t index, float level)
{
    const zoe_bsp *tree = &self->level.tree;
    const zoe_bsp_node *node = &tree->nodes[index];
    const float down = 1 - 1 / (1 + 0.35f * level);
    if (node->leaf != ZOE_NONE) {
        const zoe_vec2 at =
            zoe_rect_point(rect, ((float)node->leaf + 0.5f) / (float)tree->leaf_count, 1);
        zoe_draw_box(&stage->canvas, (zoe_rect){at.x - 2.5f, at.y, 5, 8}, 1,
                     map_color(self, now, node->leaf));
        return (branch){at, node->leaf == now->eye_leaf};
    }
    if (node->back == ZOE_BSP_SOLID)
        return draw_branch(stage, self, now, rect, node->front, level);
    const branch sides[] = {draw_branch(stage, self, now, rect, node->front, level + 1),
                            draw_branch(stage, self, now, rect, node->back, level + 1)};
    const zoe_vec2 at = {(sides[0].at.x + sides[1].at.x) / 2, zoe_rect_point(rect, 0, down).y};
    for (int i = 0; i < 2; i++)
        zoe_draw_line(&stage->canvas, at, sides[i].at, sides[i].holds_eye ? 2 : 1,
                      sides[i].holds_eye ? ZOE_WHITE : ZOE_DARK_TILE);
    return (branch){at, sides[0].holds_eye || sides[1].holds_eye};
}

static const char *caption_for(const lesson *self)
{
    if (!zoe_is_on(self->ordered))
        return "The walls are drawn with no depth test, so their order is everything. Walk the "
               "tree the other way, and far rooms are painted over near ones.";
    if (self->share->value < 0.995f)
        return "At each cut in the tree, the side away from the eye is drawn first. That gives a "
               "correct order from any place, with no sorting.";
    if (!zoe_is_on(self->culled))
        return "Without the list of leaves that can be seen from here, the whole level is drawn. "
               "The picture is the same, but more of it is painted over.";
    static const char *const captions[] = {
        [LIT] = "Each pixel is a texture times a light map, which was traced beforehand with its "
                "shadows. Grey leaves on the map cannot be seen from here, and are skipped.",
        [TEXTURE_ONLY] = "The textures alone. They repeat every two steps and hold no light, so a "
                         "few small ones cover the whole level.",
        [LIGHT_ONLY] = "The light maps alone, with no blending. Each face has its own, with one "
                       "sample for every 30 cm. No lamp can move, and no character casts a shadow.",
        [LEAF_COLORS] = "The tree cuts the level along its walls until every piece is convex. Each "
                        "colour is one such leaf. The white path in the tree leads to the eye."};
    return captions[zoe_chosen(self->surface)];
}

static bool draw(zoe_stage *stage, void *state, zoe_error *error)
{
    lesson *self = state;
    stage->caption = caption_for(self);
    zoe_rect side;
    const zoe_rect rect = zoe_world_panel(stage, &side, "Leaves, from far to near",
                                          "Stone halls with coloured lamps and shadows");
    frame now = {0};
    if (!zoe_screen_create(stage, &now.screen, rect, ZOE_WORLD_ROWS, 0))
        return zoe_fail_memory(error);
    /* The tour ends early, and the order of drawing is then shown from its start. */
    const float toured = zoe_min(stage->seconds / TOUR_SECONDS, 1);
    const float laps = zoe_lerp(toured, zoe_smoothstep(0, 1, toured), 0.4f);
    zoe_vec3 eye = zoe_route_at(tour, ZOE_COUNT(tour), laps - 0.06f).position;
    const zoe_vec3 ahead = zoe_route_at(tour, ZOE_COUNT(tour), laps + 0.05f).position;
    zoe_vec3 forward =
        zoe_direction_of(zoe_yaw_of(zoe_vec3_sub(ahead, eye)) + stage->orbit.yaw_radians);
    forward.y = -0.03f - 0.7f * stage->orbit.pitch_radians;
    eye.y = 1.4f;
    now.camera = zoe_pinhole_create(&now.screen, eye, forward, 62 * ZOE_DEGREE);
    draw_level(self, &now);
    if (!draw_walkers(stage, self, &now, error))
        return false;
    zoe_screen_show(stage, &now.screen);

    zoe_rect lower = zoe_cut_bottom(&side, 0.27f * side.height);
    zoe_cut_bottom(&side, ZOE_GAP);
    draw_map(stage, self, side, &now);
    lower = zoe_stage_panel(
        stage, &(zoe_panel){lower, "The tree",
                            .description = "Its cuts and leaves, and the path to the eye's leaf"});
    lower = zoe_rect_inset(lower, 8, 2);
    zoe_cut_bottom(&lower, 12);
    draw_branch(stage, self, &now, lower, 0, 0);
    return true;
}

static void paint_glow(uint32_t *texels)
{
    for (int y = 0; y < GLOW_SIDE; y++)
        for (int x = 0; x < GLOW_SIDE; x++) {
            const zoe_vec3 off = {(float)(2 * x + 1) / GLOW_SIDE - 1,
                                  (float)(2 * y + 1) / GLOW_SIDE - 1, 0};
            const float glow = zoe_max(1 - zoe_vec3_length(off), 0);
            texels[y * GLOW_SIDE + x] = zoe_faded(ZOE_WHITE, 2.4f * glow * glow);
        }
}

static bool create(zoe_stage *stage, void *state, zoe_error *error)
{
    lesson *self = state;
    zoe_world_begin(stage, 26);
    stage->help = "Drag to look around.";
    self->surface = zoe_stage_control(
        stage, &(zoe_control){ZOE_CHOICE, "Surface", .key = 's',
                              ZOE_CHOICES("Texture × light", "Texture", "Light map", "Leaves"),
                              ZOE_SCRIPT({0, LIT}, {3, TEXTURE_ONLY}, {4.6f, LIGHT_ONLY}, {7, LIT},
                                         {8.6f, LEAF_COLORS}, {20.4f, LIT})});
    self->share = zoe_stage_control(
        stage, &(zoe_control){ZOE_SLIDER, "Stop drawing at", .unit = "%", .key = 'n',
                              ZOE_SCRIPT({0, 1}, {16.3f, 1}, {16.4f, 0.1f}, {20.4f, 1})});
    self->culled =
        zoe_stage_control(stage, &(zoe_control){ZOE_TOGGLE, "Skip hidden leaves", .key = 'v',
                                                ZOE_SCRIPT({0, 1}, {21, 0})});
    self->ordered = zoe_stage_control(stage, &(zoe_control){ZOE_TOGGLE, "Far to near", .key = 'o',
                                                            ZOE_SCRIPT({0, 1}, {23.5f, 0})});
    zoe_texture_set_paint(&self->textures);
    paint_glow(self->glow);
    if (!zoe_level_compile(&self->level, &stage->arena))
        return zoe_fail_memory(error);
    const zoe_cast_options options = {
        WALKERS, 1.6f, "walk", ZOE_VERTEX, {.frames_per_second = 10, .bits = 8, .stepped = true}};
    return zoe_cast_create(stage, &self->cast, &options, error);
}

static void destroy(void *state)
{
    zoe_cast_destroy(&((lesson *)state)->cast);
}

const zoe_show_kind zoe_lightmap_lesson = {"lightmap",
                                           "BSP and light maps",
                                           "Order, visibility and light, computed once",
                                           sizeof(lesson),
                                           create,
                                           draw,
                                           destroy,
                                           zoe_subject_worlds,
                                           0.5f};
